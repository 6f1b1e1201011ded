/* SPDX-License-Identifier: MIT */

/* Turns NIR instructions into values, folding away all that the hardware does
 * for free in one lane: negation, absolute value, scaling and clamping.
 */

#include "fs_select.h"

#include <math.h>

/* A family forgets what lies more than 32 / FAMILY_SHIFT operations back, so
 * that a vector made of unlike parts is soon known for one again.
 */
#define FAMILY_SHIFT 5

/* Whether a value would be the next component after `last`. Components follow
 * each other directly, or are at least made by one operation of the source.
 */
static bool
continues_vector(const struct fs_selector *s, const struct fs_value *last,
                 const struct fs_value *value)
{
   if (last->family != value->family || last->num_siblings == 4)
      return false;
   if (last->index >= s->operation_start)
      return true;
   return last == value->prev &&
          (!last->sibling || last->sibling->loc != last->loc);
}

static void
find_siblings(struct fs_selector *s, struct fs_value *value)
{
   struct fs_value **recent =
      &s->recent[(value->family * 0x9e3779b1 >> 24) % FS_NUM_RECENT];
   struct fs_value *last = *recent;

   if (!value->prev || value->prev->loc != value->loc)
      s->operation_start = value->index;

   *recent = value;
   value->num_siblings = 1;
   value->vector = value->index + 1;
   if (!last || !continues_vector(s, last, value))
      return;

   unsigned count = last->num_siblings + 1;
   value->sibling = last;
   value->vector = last->vector;
   for (; value; value = value->sibling)
      value->num_siblings = count;
}

struct fs_value *
fs_append(struct fs_selector *s, struct fs_value *value)
{
   struct fs_block *block = s->p->last_block;

   fs_insert_after(block, block->last, value);
   value->index = s->p->num_indices++;
   value->ancestors = 1;
   uint32_t operands = 0;

   fs_foreach_src(src, value) {
      const struct fs_value *producer = fs_producer(src->value, block);

      operands = operands * 0x2f + src->value->family;
      if (producer && value->index - producer->index < 64)
         value->ancestors |= producer->ancestors
                             << (value->index - producer->index);
   }
   value->family = (operands << FAMILY_SHIFT) + value->op + 1;
   find_siblings(s, value);
   return value;
}

struct fs_value *
fs_append_move(struct fs_selector *s, struct fs_src src, source_loc loc)
{
   return fs_append(s, fs_move_create(s->p, src, loc));
}

static struct fs_selected
select_leaf(struct fs_program *p, const nir_def *def)
{
   if (def->op == nir_op_phi) {
      struct fs_value *phi = fs_value_create(p, FS_PHI, 0, def->loc);
      phi->family = fs_leaf_family(FS_PHI, def->block->first->index);
      return (struct fs_selected){phi};
   }
   if (nir_is_undef(def) || nir_is_float(def, 0))
      return (struct fs_selected){p->zero};

   struct rc_constant constant = rc_constant_for_def(def, false);
   bool neg = constant.negate;

   constant.negate = false;
   return (struct fs_selected){nir_is_const(def) && fabsf(def->value.f32) == 1
                                  ? p->one
                                  : fs_constant_create(p, constant),
                               neg};
}

struct fs_src
fs_select_src(struct fs_selector *s, const nir_def *def)
{
   struct fs_selected *selected = &s->defs[def->index];

   if (!selected->value)
      *selected = select_leaf(s->p, def);
   return (struct fs_src){selected->value, selected->neg, selected->abs};
}

/* The instruction behind a def, if its one user may change it. */
static struct fs_value *
changeable(const struct fs_selector *s, const nir_def *def)
{
   const struct fs_selected *selected = &s->defs[def->index];

   return selected->exclusive && !selected->abs && fs_is_alu(selected->value) &&
                selected->value->block == s->p->last_block
             ? selected->value
             : NULL;
}

struct fs_value *
fs_select_own(struct fs_selector *s, const nir_def *def, source_loc loc)
{
   struct fs_src src = fs_select_src(s, def);
   struct fs_value *value = changeable(s, def);

   return value && (!src.neg || fs_try_negate(value))
             ? value
             : fs_append_move(s, src, loc);
}

static struct fs_value *
emit_sum(struct fs_selector *s, const struct fs_src *factors,
         unsigned num_terms, source_loc loc)
{
   struct fs_value *value = fs_value_create(s->p, FS_SUM, 2 * num_terms, loc);

   fs_set_sum(s->p, value, factors, num_terms);
   return fs_append(s, value);
}

static void
select_factors(struct fs_selector *s, const nir_def *mul,
               struct fs_src factor[2])
{
   factor[0] = fs_select_src(s, mul->src[0]);
   factor[1] = fs_select_src(s, mul->src[1]);
}

static void
select_product(struct fs_selector *s, const nir_def *mul)
{
   struct fs_src factor[2];

   select_factors(s, mul, factor);
   fs_define(s, mul, emit_sum(s, factor, 1, mul->loc));
}

/* An exact sum reads the factors of an exact product, so they must not change.
 */
static void
select_fmul(struct fs_selector *s, const nir_def *mul)
{
   unsigned literal = nir_is_const(mul->src[1]);
   struct fs_value *value = changeable(s, mul->src[!literal]);
   struct fs_src factor[2];

   select_factors(s, mul, factor);
   if (value && !mul->exact && fs_try_scale(value, &factor[literal])) {
      fs_define(s, mul, value);
      s->defs[mul->index].neg = factor[0].neg != factor[1].neg;
   } else {
      fs_define(s, mul, emit_sum(s, factor, 1, mul->loc));
   }
}

/* A chain of MADs begins with a plain term. If a sum has none, this makes one
 * where that is cheaper than a multiplication.
 */
static void
find_plain_term(struct fs_selector *s, struct rc_sum *sum)
{
   for (unsigned i = 0; i < sum->num_terms; i++) {
      if (!sum->term[i].product)
         return;
   }

   for (unsigned i = 0; i < sum->num_terms; i++) {
      struct rc_term *term = &sum->term[i];
      const nir_def *mul = term->def;

      if (mul->num_uses > 1 && sum->num_terms == 2) {
         if (!s->defs[mul->index].value)
            select_product(s, mul);
         term->product = false;
         return;
      }
   }
}

static void
select_fadd(struct fs_selector *s, const nir_def *add)
{
   struct fs_src factors[2 * RC_SUM_MAX_TERMS], *factor = factors;
   struct rc_sum sum;

   rc_sum_flatten(s->sums, add, &sum);
   if (!add->exact)
      find_plain_term(s, &sum);

   for (unsigned i = 0; i < sum.num_terms; i++, factor += 2) {
      const struct rc_term *term = &sum.term[i];

      if (term->product) {
         select_factors(s, term->def, factor);
      } else {
         factor[0] = fs_select_src(s, term->def);
         factor[1] = (struct fs_src){s->p->one};
      }
      factor[1] = fs_negate(factor[1], term->negate);
   }
   fs_define(s, add, emit_sum(s, factors, sum.num_terms, add->loc));
}

static void
select_modifier(struct fs_selector *s, const nir_def *def)
{
   if (rc_sum_absorbs(s->sums, def->src[0]))
      return;

   struct fs_src src = fs_select_src(s, def->src[0]);
   if (def->op == nir_op_fneg) {
      src = fs_negate(src, true);
   } else {
      src = (struct fs_src){src.value, .abs = true};

      /* The lanes of a constant register can have a sign, but not this. */
      if (fs_is_constant(&src)) {
         fs_define(s, def, fs_append_move(s, src, def->loc));
         return;
      }
   }

   s->defs[def->index] = (struct fs_selected){
      src.value, src.neg, src.abs,
      s->defs[def->src[0]->index].exclusive && def->num_uses == 1};
}

static struct fs_value *
create_alu(struct fs_selector *s, const nir_def *def, enum fs_op op)
{
   struct fs_value *value = fs_value_create(s->p, op, def->num_srcs, def->loc);

   for (unsigned i = 0; i < def->num_srcs; i++)
      value->src[i] = fs_select_src(s, def->src[i]);
   return value;
}

static void
select_alu(struct fs_selector *s, const nir_def *def, enum fs_op op)
{
   struct fs_value *value = create_alu(s, def, op);
   struct fs_src *src = value->src;

   if (op == FS_CMP || op == FS_CND) {
      SWAP(src[0], src[1]);
      SWAP(src[1], src[2]);
   } else if (op == FS_RSQ) {
      /* What the hardware makes of a negative number is not known. */
      src[0] = (struct fs_src){src[0].value, .abs = true};
   } else if (def->num_srcs == 2 && fs_is_constant(&src[0])) {
      SWAP(src[0], src[1]);
   }
   fs_define(s, def, fs_append(s, value));
}

/* The hardware computes A * B + C, with A and C from different pixels. */
static void
select_derivative(struct fs_selector *s, const nir_def *def, enum fs_op op)
{
   struct fs_program *p = s->p;
   struct fs_value *value = create_alu(s, def, op);

   fs_read_across_quad(p, value->src[0].value);
   value->num_srcs = 3;
   value->src[2] = value->src[0];
   value->src[1] = (struct fs_src){p->one, .neg = true};
   if (!fs_has(p, R300_FEATURE_FS_DERIVATIVE_LITERAL))
      value->src[1] =
         (struct fs_src){fs_append_move(s, value->src[1], def->loc)};
   fs_define(s, def, fs_append(s, value));
}

void
fs_select_instr(struct fs_selector *s, const nir_instr *instr)
{
   static const enum fs_op ops[NIR_NUM_OPS] = {
      [nir_op_fmin] = FS_MIN,       [nir_op_fmax] = FS_MAX,
      [nir_op_fcsel_ge] = FS_CMP,   [nir_op_fcsel_gt_half] = FS_CND,
      [nir_op_ffract] = FS_FRC,     [nir_op_fexp2] = FS_EX2,
      [nir_op_flog2] = FS_LG2,      [nir_op_frcp] = FS_RCP,
      [nir_op_frsq] = FS_RSQ,       [nir_op_fsin_turns] = FS_SIN,
      [nir_op_fcos_turns] = FS_COS,
   };

   if (rc_sum_absorbs(s->sums, instr))
      return;

   switch (instr->op) {
   case nir_op_fadd:
      select_fadd(s, instr);
      break;
   case nir_op_fmul:
      select_fmul(s, instr);
      break;
   case nir_op_fneg:
   case nir_op_fabs:
      select_modifier(s, instr);
      break;
   case nir_op_fsat:
      fs_define(s, instr, fs_select_own(s, instr->src[0], instr->loc));
      s->defs[instr->index].value->saturate = true;
      break;
   case nir_op_fddx:
   case nir_op_fddy:
      select_derivative(s, instr, instr->op == nir_op_fddx ? FS_DDX : FS_DDY);
      break;
   case nir_op_load_input:
      fs_select_input(s, instr);
      break;
   case nir_op_tex:
      fs_select_tex(s, instr);
      break;
   case nir_op_tex_channel:
      fs_select_texel(s, instr);
      break;
   case nir_op_discard:
   case nir_op_discard_if:
      fs_select_discard(s, instr);
      break;
   case nir_op_store_output:
      fs_select_output(s, instr);
      break;
   default:
      /* The rest are selected with their users, or as control flow. */
      if (ops[instr->op])
         select_alu(s, instr, ops[instr->op]);
      else
         assert(instr->type != nir_type_float || rc_is_constant(instr) ||
                instr->op == nir_op_phi);
   }
}
