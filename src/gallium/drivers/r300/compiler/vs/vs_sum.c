/* SPDX-License-Identifier: MIT */

/* Chooses between dot products and MADs for up to four sums.
 *
 * Think of a table with a row for each sum and a column for each term. A dot
 * product takes up to four terms of one row, and a MAD takes one column.
 */

#include "vs_ir.h"

/* A sum's own terms, and the dot products that stand for some of them. */
#define MAX_TERMS (2 * RC_SUM_MAX_TERMS)

struct row {
   const struct vs_expr *expr;
   struct vs_src term[MAX_TERMS][2]; /* the second factor is 1 in an addend */
   unsigned num_terms;
   unsigned rest, addends; /* masks of terms; `rest` is left for MADs */

   struct vs_instr *dots[RC_SUM_MAX_TERMS];
   unsigned num_dots;

   /* The next row of the same length, and how many there are of that length. */
   const struct row *neighbour;
   unsigned num_alike;
   bool columns_split; /* its columns do not fit one MAD each */
};

static void
add_term(const struct vs_program *p, struct row *row, struct vs_src a,
         struct vs_src b)
{
   row->rest |= BITFIELD_BIT(row->num_terms);
   row->addends |= (b.value == &p->one) << row->num_terms;
   row->term[row->num_terms][0] = a;
   row->term[row->num_terms++][1] = b;
}

static bool
reads_loose(const struct vs_src term[2])
{
   return term[0].value->file == VS_FILE_LOOSE ||
          term[1].value->file == VS_FILE_LOOSE;
}

/* The two terms with which a chain of MADs can begin, as a mask; else 0. A
 * vector of constants is best kept from another, as the two need two registers.
 */
static unsigned
first_pair(const struct row *row, unsigned terms, bool *two_constants)
{
   unsigned fallback = 0;

   u_foreach_bit(i, terms & row->addends) {
      const struct vs_value *addend = row->term[i][0].value;
      unsigned products = terms & ~row->addends;

      u_foreach_bit(j, products ? products : terms & ~BITFIELD_BIT(i)) {
         if (vs_ports_conflict(addend, row->term[j][0].value) ||
             vs_ports_conflict(addend, row->term[j][1].value))
            continue;

         unsigned pair = BITFIELD_BIT(i) | BITFIELD_BIT(j);
         *two_constants =
            reads_loose(row->term[i]) && reads_loose(row->term[j]);
         if (!*two_constants)
            return pair;
         fallback = fallback ? fallback : pair;
      }
   }
   return fallback;
}

static unsigned
count_columns(const struct row *row, unsigned terms)
{
   unsigned count = util_bitcount(terms);
   bool two_constants = false;
   bool paired = first_pair(row, terms, &two_constants);

   return count -
          (paired && !(two_constants && row->num_alike > 2 && count > 2));
}

static enum vs_kinship
kinship(const struct vs_src s[2], const struct vs_src t[2])
{
   enum vs_kinship best = VS_UNRELATED;
   for (unsigned i = 0; i < 2 && best < VS_IDENTICAL; i++) {
      enum vs_kinship a = vs_kinship(s[0].value, t[i].value);
      enum vs_kinship b = a ? vs_kinship(s[1].value, t[!i].value) : a;
      best = MAX2(best, MIN2(a, b));
   }
   return best;
}

/* How close the terms of a dot product must be that begins with this term. The
 * same table serves dot(a, v), dot(b, v) and a * v.x + b * v.y, so this tells
 * which way the source's vectors run.
 */
static enum vs_kinship
kinship_needed(struct row *row, unsigned term)
{
   enum vs_kinship any = row->num_terms <= 4 ? VS_UNRELATED : VS_UNATTACHED;
   if (!row->neighbour || 2 * term >= row->expr->num_srcs)
      return any;

   enum vs_kinship column =
      kinship(row->term[term], row->neighbour->term[term]);
   row->columns_split |= column == VS_UNRELATED;
   return column == VS_IDENTICAL ? any : MAX2(column, VS_UNATTACHED);
}

/* Fills a dot product from `terms`, and returns those that it took. */
static unsigned
fill_dot(struct vs_program *p, struct row *row, struct vs_instr *dot,
         unsigned terms)
{
   unsigned products = terms & ~row->addends, taken = 0;
   enum vs_kinship needed =
      kinship_needed(row, __builtin_ctz(products ? products : terms));

   for (unsigned pass = 0; pass < 2; pass++) {
      u_foreach_bit(i, pass ? terms & row->addends : products) {
         struct vs_lane lane = {
            .src = {row->term[i][0], row->term[i][1], vs_src(&p->zero)}};
         taken |= vs_add_lane(p, dot, &lane, needed) << i;
      }
   }
   return taken;
}

/* Takes from a row the dot products that would pay if all rows alike did so. */
static void
plan_dots(struct vs_program *p, struct row *row)
{
   struct vs_instr *dot = NULL;

   for (unsigned untried = row->rest; untried & (untried - 1);) {
      unsigned mark = p->joins.count, before = count_columns(row, row->rest);
      if (before == 1)
         break;

      if (!dot)
         dot = vs_instr_create(p, VS_OP_DOT, row->expr->loc);
      unsigned taken = fill_dot(p, row, dot, untried);
      unsigned rest = row->rest & ~taken;
      unsigned after = util_bitcount(rest);
      untried &= ~taken;

      if (rest && before - MIN2(after, before) <=
                     (row->columns_split ? 0 : row->num_alike)) {
         vs_undo_joins(p, mark);
         dot->operands = (struct vs_operands){0};
         dot->num_lanes = 0;
         continue;
      }

      row->rest = rest;
      row->dots[row->num_dots++] = dot;
      dot->lane[0].dst =
         rest ? vs_value_create(p, VS_FILE_TEMP) : row->expr->dst;
      if (rest) {
         untried |= BITFIELD_BIT(row->num_terms);
         add_term(p, row, vs_src(dot->lane[0].dst), vs_src(&p->one));
      }
      dot = NULL;
   }
}

static unsigned
own_terms(const struct row *row)
{
   return BITFIELD_MASK(row->expr->num_srcs / 2);
}

/* The rows are longest first. Gives dot products to as many of the first as
 * makes the total least. At a tie they are better than MADs: their results can
 * go to any register, and they can share a slot with the math engine.
 */
static void
choose_dots(struct vs_program *p, struct row **rows, unsigned count)
{
   unsigned least = UINT32_MAX, best = 0, best_mark = 0;
   unsigned num_dots = 0, columns_left = 0;

   for (unsigned i = 0;; i++) {
      unsigned columns = i < count ? count_columns(rows[i], rows[i]->rest) : 0;
      unsigned mark = p->joins.count;
      unsigned cost = num_dots + MAX2(columns_left, columns);

      bool go_on = columns > 1 && num_dots < least;
      if (go_on) {
         plan_dots(p, rows[i]);
         cost += rows[i]->columns_split * columns * (rows[i]->num_alike - 1);
      }
      if (cost <= least) {
         least = cost;
         best = i;
         best_mark = mark;
      }
      if (!go_on)
         break;

      num_dots += rows[i]->num_dots;
      columns = count_columns(rows[i], rows[i]->rest);
      columns_left = MAX2(columns_left, columns);
   }

   vs_undo_joins(p, best_mark);
   for (unsigned i = best; i < count; i++) {
      rows[i]->rest = own_terms(rows[i]);
      rows[i]->num_dots = 0;
   }
}

/* Takes the terms of the last MAD of a row, which writes `dst`. */
static struct vs_lane
take_last_mad(struct vs_program *p, struct row *row, unsigned pair,
              struct vs_value *dst)
{
   struct vs_lane lane = {.dst = dst, .src[2] = vs_src(&p->zero)};
   unsigned later = row->rest & ~pair;

   if (pair && !later) {
      unsigned addend = util_last_bit(pair & row->addends) - 1;
      lane.src[2] = row->term[addend][0];
      later = row->rest &= ~BITFIELD_BIT(addend);
   }

   unsigned last =
      util_last_bit(later & row->addends ? later & row->addends : later) - 1;
   lane.src[0] = row->term[last][0];
   lane.src[1] = row->term[last][1];
   row->rest &= ~BITFIELD_BIT(last);
   if (row->rest)
      lane.src[2] = vs_src(vs_value_create(p, VS_FILE_TEMP));
   return lane;
}

static void
select_columns(struct vs_program *p, struct row *rows, unsigned count)
{
   struct vs_expr model = *rows[0].expr;
   struct vs_value *dst[4];
   unsigned pair[4];

   for (unsigned i = 0; i < count; i++) {
      bool two_constants;
      pair[i] = first_pair(&rows[i], rows[i].rest, &two_constants);
      dst[i] = rows[i].expr->dst;
   }

   for (;; model.saturate = model.writes_phi = false) {
      struct vs_lane lanes[4];
      unsigned num_lanes = 0;

      for (unsigned i = 0; i < count; i++) {
         if (rows[i].rest) {
            lanes[num_lanes] = take_last_mad(p, &rows[i], pair[i], dst[i]);
            dst[i] = lanes[num_lanes++].src[2].value;
         }
      }
      if (!num_lanes)
         break;
      vs_select_lanes(p, &model, VS_OP_MAD, lanes, num_lanes);
   }
}

static void
select_dots(struct vs_program *p, const struct row *row)
{
   for (unsigned i = row->num_dots; i--;) {
      struct vs_instr *dot = row->dots[i];
      if (dot->lane[0].dst == row->expr->dst)
         vs_instr_inherit(dot, row->expr);
      util_dynarray_append(p->arena, &row->expr->block->instrs, dot);
   }
}

static void
init_row(struct vs_program *p, struct row *row, const struct vs_expr *expr)
{
   row->expr = expr;
   row->num_terms = row->rest = row->addends = row->num_dots = 0;
   row->neighbour = NULL;
   row->num_alike = 1;
   row->columns_split = false;

   for (unsigned s = 0; s < expr->num_srcs; s += 2)
      add_term(p, row, expr->src[s], expr->src[s + 1]);
}

void
vs_select_sums(struct vs_program *p, struct vs_expr *const *sums,
               unsigned count)
{
   struct row rows[4], *longest_first[4];

   for (unsigned i = 0; i < count; i++) {
      struct row *row = &rows[i];
      init_row(p, row, sums[i]);

      unsigned at = i;
      for (; at && longest_first[at - 1]->num_terms < row->num_terms; at--)
         longest_first[at] = longest_first[at - 1];
      longest_first[at] = row;

      for (struct row *other = rows; other < row; other++) {
         if (other->num_terms == row->num_terms) {
            other->neighbour = row;
            other->num_alike++;
            row->neighbour = other;
            row->num_alike++;
         }
      }
   }

   choose_dots(p, longest_first, count);
   select_columns(p, rows, count);
   for (unsigned i = count; i--;)
      select_dots(p, &rows[i]);
}
