/* SPDX-License-Identifier: MIT */

/* Turns NIR into scalar expressions, with whole sums and with modifiers folded.
 *
 * This goes backwards, and a def gets an expression only if something has read
 * it by then. So what was folded into its readers drops out.
 */

#include "vs_from_nir.h"

static const uint8_t plain_ops[NIR_NUM_ALU_OPS] = {
   [nir_op_fmin] = VS_OP_MIN,         [nir_op_fmax] = VS_OP_MAX,
   [nir_op_slt] = VS_OP_SLT,          [nir_op_sge] = VS_OP_SGE,
   [nir_op_seq] = VS_OP_SEQ,          [nir_op_sne] = VS_OP_SNE,
   [nir_op_ffract] = VS_OP_FRC,       [nir_op_fcsel_ge] = VS_OP_MUX,
   [nir_op_frcp] = VS_OP_RCP,         [nir_op_frsq] = VS_OP_RSQ,
   [nir_op_fexp2] = VS_OP_EX2,        [nir_op_flog2] = VS_OP_LG2,
   [nir_op_fsin_reduced] = VS_OP_SIN, [nir_op_fcos_reduced] = VS_OP_COS,
};

bool
vs_is_computed(const nir_def *def)
{
   return vs_is_sum(def) || def->op == nir_op_fsat ||
          (nir_op_is_alu(def->op) && plain_ops[def->op]);
}

const nir_def *
vs_strip_modifiers(const nir_def *def, struct vs_src *src)
{
   for (; def->op == nir_op_fneg || def->op == nir_op_fabs; def = def->src[0]) {
      src->negate ^= def->op == nir_op_fneg && !src->abs;
      src->abs |= def->op == nir_op_fabs;
   }
   return def;
}

/* Whether `sum` is x - fract(x), with x as its source number `x`. */
static bool
is_floor(const nir_def *sum, unsigned x)
{
   const nir_def *other = sum->src[!x];
   return other->op == nir_op_fneg && other->src[0]->op == nir_op_ffract &&
          other->src[0]->src[0] == sum->src[x];
}

/* Takes from an index one step that the address unit makes for nothing: it
 * rounds down, and adds the register number. Returns NULL if there is none.
 */
static const nir_def *
simplify_index(const nir_def *index, struct vs_reg *reg)
{
   for (unsigned i = 0; index->op == nir_op_fadd && i < 2; i++) {
      const nir_def *offset = index->src[!i];
      if (is_floor(index, i))
         return index->src[i];
      if (!nir_is_const(offset))
         continue;

      float first = reg->index + offset->value.f32;
      if (first >= 0 && first < R300_VS_MAX_CONSTS &&
          offset->value.f32 == (int)offset->value.f32) {
         reg->index = first;
         return index->src[i];
      }
   }
   return NULL;
}

#define MAX_INDEX_STEPS 4

static void
give_address(struct vs_translator *t, const nir_def *load, struct vs_reg *reg)
{
   const nir_def *index = load->src[0], *simpler;
   for (unsigned i = 0;
        i < MAX_INDEX_STEPS && (simpler = simplify_index(index, reg)); i++)
      index = simpler;

   const nir_def *inner = vs_strip_modifiers(index, &reg->address);
   if (!vs_is_indexed(inner)) {
      reg->address = vs_read_def(t, index);
      return;
   }

   struct arena *arena = t->p->arena;
   if (!t->index_copies)
      t->index_copies =
         arena_array(arena, struct vs_value *, t->p->shader->num_defs);
   if (!t->index_copies[inner->index])
      t->index_copies[inner->index] = vs_value_create(t->p, VS_FILE_TEMP);
   reg->address.value = t->index_copies[inner->index];
}

static struct vs_value *
create_value(struct vs_program *p, const nir_def *def)
{
   if (def->op == nir_op_load_input)
      return vs_input(p, def->slot);
   if (rc_is_constant(def) || nir_is_undef(def))
      return vs_constant(p, def);
   return vs_value_create(p, VS_FILE_TEMP);
}

struct vs_src
vs_read_def(struct vs_translator *t, const nir_def *def)
{
   struct vs_src src = {0};
   def = vs_strip_modifiers(def, &src);
   src.negate ^= nir_is_const(def) && def->value.f32 < 0 && !src.abs;

   struct vs_value **value = &t->p->values[def->index];
   if (!*value)
      *value = create_value(t->p, def);
   else if (vs_is_indexed(def) && !(*value)->reg->address.value)
      give_address(t, def, (*value)->reg);

   src.value = *value;
   return src;
}

static struct vs_expr *
add_expr(struct vs_translator *t, enum vs_op op, struct vs_value *dst,
         const struct vs_src *src, unsigned num_srcs, source_loc loc)
{
   return vs_expr_create(t->p, t->block, op, dst, src, num_srcs, loc);
}

struct vs_expr *
vs_add_move(struct vs_translator *t, struct vs_value *dst, struct vs_src src,
            source_loc loc)
{
   struct vs_src term[] = {src, vs_src(&t->p->one)};
   return add_expr(t, VS_OP_SUM, dst, term, 2, loc);
}

void
vs_flatten(const struct vs_translator *t, const nir_def *def,
           struct rc_sum *sum)
{
   if (def->op == nir_op_fadd) {
      rc_sum_flatten(t->sums, def, sum);
   } else {
      sum->num_terms = 1;
      sum->term[0] = (struct rc_term){.def = def, .product = true};
   }
}

static void
copy_inputs(struct vs_program *p, struct vs_expr *expr)
{
   for (unsigned s = 0; s < expr->num_srcs; s++) {
      if (expr->src[s].value->file == VS_FILE_INPUT)
         vs_read_copy(p, expr, s);
   }
}

static struct vs_expr *
add_sum(struct vs_translator *t, const nir_def *def, struct vs_value *dst,
        bool negate)
{
   struct rc_sum sum;
   vs_flatten(t, def, &sum);
   if (def->exact && sum.num_terms == 2 && sum.term[1].product)
      SWAP(sum.term[0], sum.term[1]);

   struct vs_src src[2 * RC_SUM_MAX_TERMS];
   for (unsigned i = 0; i < sum.num_terms; i++) {
      const struct rc_term *term = &sum.term[i];
      struct vs_src *factors = &src[2 * i];

      factors[0] =
         vs_read_def(t, term->product ? term->def->src[0] : term->def);
      factors[0].negate ^= term->negate ^ negate;
      factors[1] =
         term->product ? vs_read_def(t, term->def->src[1]) : vs_src(&t->p->one);
   }
   if (!def->exact) {
      struct vs_expr *expr =
         add_expr(t, VS_OP_SUM, dst, src, 2 * sum.num_terms, def->loc);
      if (sum.num_terms > 2 && vs_dot_fit(t, &sum) == VS_DOT_OF_COPIED_INPUTS)
         copy_inputs(t->p, expr);
      return expr;
   }

   /* This must be one MAD, whatever else the program does. */
   if (sum.num_terms == 1)
      src[2] = vs_src(&t->p->zero);
   struct vs_expr *expr = add_expr(t, VS_OP_MAD, dst, src, 3, def->loc);
   expr->exact = true;
   return expr;
}

/* Without alternates, a select cannot read three temporaries. */
static struct vs_expr *
add_split_select(struct vs_translator *t, struct vs_value *dst,
                 const struct vs_src src[3], source_loc loc)
{
   struct vs_src zero = vs_src(&t->p->zero), one = vs_src(&t->p->one);
   struct vs_value *a = vs_value_create(t->p, VS_FILE_TEMP);
   struct vs_value *b = vs_value_create(t->p, VS_FILE_TEMP);

   struct vs_expr *sum =
      add_expr(t, VS_OP_SUM, dst,
               (struct vs_src[]){vs_src(a), one, vs_src(b), one}, 4, loc);
   add_expr(t, VS_OP_MUX, a, (struct vs_src[]){src[0], src[1], zero}, 3, loc);
   add_expr(t, VS_OP_MUX, b, (struct vs_src[]){src[0], zero, src[2]}, 3, loc);
   return sum;
}

static struct vs_expr *
add_operation(struct vs_translator *t, const nir_def *def, struct vs_value *dst,
              bool negate)
{
   if (vs_is_sum(def))
      return add_sum(t, def, dst, negate);

   struct vs_src src[3];
   unsigned num_reads = 0;
   for (unsigned s = 0; s < def->num_srcs; s++) {
      src[s] = vs_read_def(t, def->src[s]);
      num_reads += src[s].value->file != VS_FILE_SELECT;
   }

   if (num_reads == 3 && t->p->economy.alternates)
      return add_split_select(t, dst, src, def->loc);
   return add_expr(t, plain_ops[def->op], dst, src, def->num_srcs, def->loc);
}

const nir_def *
vs_clamped_operation(const struct vs_translator *t, const nir_def *sat)
{
   const nir_def *src = sat->src[0];
   return vs_only_used_here(t, src) && vs_is_computed(src) &&
                src->op != nir_op_fsat
             ? src
             : NULL;
}

void
vs_add_def(struct vs_translator *t, const nir_def *def, struct vs_value *dst,
           bool negate)
{
   if (def->op != nir_op_fsat)
      add_operation(t, def, dst, negate);
   else if (vs_clamped_operation(t, def))
      add_operation(t, def->src[0], dst, false)->saturate = true;
   else
      vs_add_move(t, dst, vs_read_def(t, def->src[0]), def->loc)->saturate =
         true;
}

static void
add_condition(struct vs_translator *t, struct vs_block *block)
{
   const nir_def *compare = block->nir_condition;
   block->condition = vs_read_def(t, compare->src[0]);

   if (compare->op == nir_op_feq || compare->op == nir_op_fneu) {
      bool equal = (compare->op == nir_op_feq) != block->inverted;
      block->test = equal ? VS_TEST_EQ : VS_TEST_NE;
   } else {
      bool less = (compare->op == nir_op_flt) != block->inverted;
      block->test = less ? VS_TEST_GT : VS_TEST_GE;
      block->condition.negate ^= less;
   }

   if (block->test != VS_TEST_NE &&
       !vs_has_feature(t->p, R300_FEATURE_VS_EXTRA_TESTS)) {
      static const uint8_t set_ops[] = {[VS_TEST_EQ] = VS_OP_SEQ,
                                        [VS_TEST_GT] = VS_OP_SLT,
                                        [VS_TEST_GE] = VS_OP_SGE};
      struct vs_src src[] = {block->condition, vs_src(&t->p->zero)};
      src[0].negate ^= block->test == VS_TEST_GT;

      block->condition = vs_src(vs_value_create(t->p, VS_FILE_TEMP));
      add_expr(t, set_ops[block->test], block->condition.value, src, 2,
               block->loc);
      block->test = VS_TEST_NE;
   }
}

static void
add_instr(struct vs_translator *t, const nir_instr *instr)
{
   struct vs_value *value = t->p->values[instr->index];

   if (value && vs_is_computed(instr))
      vs_add_def(t, instr, value, t->negated[instr->index]);
   else if (t->index_copies && t->index_copies[instr->index])
      vs_add_move(t, t->index_copies[instr->index], vs_read_def(t, instr),
                  instr->loc);
}

static void
add_block(struct vs_translator *t, struct vs_block *block)
{
   t->block = block;
   if (block->nir)
      vs_add_phi_writes(t, block->nir);
   if (block->nir_condition)
      add_condition(t, block);
   if (block->nir) {
      nir_foreach_instr_reverse(instr, block->nir)
         add_instr(t, instr);
   }
}

void
vs_from_nir(struct vs_program *p)
{
   struct vs_translator t = {
      .p = p,
      .sums = rc_find_sums(p->arena, p->shader),
      .negated = arena_array(p->arena, bool, p->shader->num_defs),
   };

   t.block = util_dynarray_top(&p->blocks);
   vs_add_outputs(&t);
   for (unsigned i = p->blocks.count; --i;)
      add_block(&t, p->blocks.data[i]);

   struct vs_block *literals = p->blocks.data[0];
   for (unsigned i = 0, j = literals->exprs.count; i + 1 < j; i++, j--)
      SWAP(literals->exprs.data[i], literals->exprs.data[j - 1]);
}
