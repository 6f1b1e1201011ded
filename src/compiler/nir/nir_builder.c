/* SPDX-License-Identifier: MIT */

/* The heart of the builder: folding, rules and value numbering. */

#include "compiler/nir/nir_value_numbering.h"

/* A rule's result is simplified in turn. This bounds the stack. */
#define MAX_RULE_DEPTH 16

void
nir_builder_move(nir_builder *b, nir_cursor cursor)
{
   b->cursor = cursor;
   b->numbering = ++b->shader->num_numberings;
   nir_builder_forget_variables(b);
}

/* The caller fills in the sources and what follows from them. */
static inline nir_instr *
begin_instr(nir_builder *b, nir_op op, nir_type type, unsigned num_srcs)
{
   assert(!nir_builder_has_jumped(b));

   nir_instr *instr =
      nir_instr_allocate(b->shader, op, type, num_srcs, MAX2(num_srcs, 2));
   instr->loc = b->loc;
   instr->exact = b->exact;
   return instr;
}

nir_instr *
nir_builder_emit(nir_builder *b, const nir_instr *model, nir_def *const *src)
{
   nir_instr *instr = begin_instr(b, model->op, model->type, model->num_srcs);

   memcpy(instr->const_index, model->const_index, sizeof(instr->const_index));
   for (unsigned i = 0; i < model->num_srcs; i++) {
      instr->src[i] = src[i];
      instr->rank = MAX2(instr->rank, src[i]->rank);
   }
   instr->range =
      nir_op_is_alu(instr->op) ? nir_alu_range(instr->op, src) : model->range;

   nir_instr_insert(b->shader, b->cursor, instr);
   return instr;
}

nir_def *
nir_builder_emit_value(nir_builder *b, const nir_instr *model,
                       nir_def *const *src)
{
   nir_instr **chain = nir_chain_for(b->shader, model, src);
   nir_def *found =
      nir_chain_find(b, *chain, model->op, model->const_index, src);

   return found ? found
                : nir_chain_add(b, chain, nir_builder_emit(b, model, src));
}

nir_def *
nir_builder_emit_load(nir_builder *b, nir_op op, uint32_t base, unsigned range)
{
   nir_instr **chain = nir_load_chain(b->shader, op, base);
   uint32_t const_index[3] = {base};
   nir_def *found = nir_chain_find(b, *chain, op, const_index, NULL);
   if (found)
      return found;

   nir_instr *load = begin_instr(b, op, nir_type_float, 0);
   load->base = base;
   load->range = range;
   nir_instr_link(b->cursor, load);
   return nir_chain_add(b, chain, load);
}

static nir_type
alu_type(nir_op op, nir_def *const *src)
{
   return op == nir_op_bcsel ? src[1]->type : nir_op_infos[op].type;
}

/* An undef reads as zero, except as the choice of a select, where the other
 * choice does as well and is cheaper.
 */
static nir_def *
fold(nir_builder *b, nir_op op, nir_def *const *src)
{
   nir_const_value values[3] = {0};
   nir_def *defined[3] = {0};
   bool all_constant = true, any_undef = false;

   if (op == nir_op_bcsel && (nir_is_undef(src[1]) || nir_is_undef(src[2])))
      return src[nir_is_undef(src[1]) ? 2 : 1];

   for (unsigned i = 0; i < nir_op_infos[op].num_srcs; i++) {
      defined[i] =
         nir_is_undef(src[i]) ? nir_imm_zero(b, src[i]->type) : src[i];
      values[i] = defined[i]->value;
      all_constant &= nir_is_const(defined[i]);
      any_undef |= defined[i] != src[i];
   }

   if (all_constant)
      return nir_constant(b->shader, alu_type(op, src),
                          nir_eval_alu(op, values));
   if (any_undef)
      return nir_build_alu(b, op, defined[0], defined[1], defined[2]);
   return NULL;
}

/* To spare loops, the first of three sources stands in for missing ones. */
static inline nir_def *
simplify(nir_builder *b, nir_op op, nir_def *const *src)
{
   nir_def *result = NULL;

   if (unlikely(!src[0]->block || nir_is_undef(src[1]) ||
                nir_is_undef(src[2])) &&
       (result = fold(b, op, src)))
      return result;

   if (b->rule_depth < MAX_RULE_DEPTH) {
      b->rule_depth++;
      result = nir_algebraic_rules(b, op, src);
      b->rule_depth--;
   }
   return result || !b->rules ? result : b->rules(b, op, src);
}

nir_def *
nir_builder_simplify(nir_builder *b, const nir_instr *alu)
{
   nir_def *const *src = alu->src;

   return simplify(b, alu->op,
                   (nir_def *[]){src[0], src[alu->num_srcs > 1],
                                 src[alu->num_srcs > 2 ? 2 : 0]});
}

nir_def *
nir_build_alu(nir_builder *b, nir_op op, nir_def *x, nir_def *y, nir_def *z)
{
   y = y ? y : x;
   z = z ? z : x;

   nir_def *src[] = {x, y, z};
   nir_instr **chain = &nir_newer_def(nir_newer_def(x, y), z)->chain;

   nir_def *result = simplify(b, op, src);
   if (result || (result = nir_chain_find(b, *chain, op, NULL, src)))
      return result;

   nir_instr *alu =
      begin_instr(b, op, alu_type(op, src), nir_op_infos[op].num_srcs);
   alu->src[0] = x;
   alu->src[1] = y;
   if (alu->num_srcs == 3)
      alu->src[2] = z;
   alu->rank = MAX2(MAX2(x->rank, y->rank), z->rank);
   alu->range = nir_alu_range(op, src);

   nir_instr_link(b->cursor, alu);
   return nir_chain_add(b, chain, alu);
}

nir_def *
nir_flrp(nir_builder *b, nir_def *x, nir_def *y, nir_def *t)
{
   /* The sum below could round y. */
   if (nir_is_float(t, 1))
      return y;
   if (t->op == nir_op_b2f && !b->exact)
      return nir_bcsel(b, t->src[0], y, x);
   return nir_fadd(b, x, nir_fmul(b, t, nir_fsub(b, y, x)));
}

nir_def *
nir_fdot(nir_builder *b, unsigned count, nir_def *const *x, nir_def *const *y)
{
   nir_def *sum = nir_fmul(b, x[0], y[0]);
   for (unsigned i = 1; i < count; i++)
      sum = nir_fadd(b, sum, nir_fmul(b, x[i], y[i]));
   return sum;
}

nir_def *
nir_convert(nir_builder *b, nir_def *x, nir_type type)
{
   if (x->type == type)
      return x;
   if (type == nir_type_bool) {
      nir_op unequal = x->type == nir_type_int ? nir_op_ine : nir_op_fneu;
      return nir_build_alu(b, unequal, x, nir_imm_zero(b, x->type), NULL);
   }

   if (x->type != nir_type_float)
      x = x->type == nir_type_int ? nir_i2f(b, x) : nir_b2f(b, x);
   return type == nir_type_int ? nir_f2i(b, x) : x;
}

/* Whether a bit of an index is clear, which floats can tell exactly. */
static nir_def *
lacks_bit(nir_builder *b, nir_def *index, unsigned bit)
{
   nir_def *scaled =
      nir_fmul_imm(b, nir_convert(b, index, nir_type_float), 0.5f / bit);
   nir_def *phase = nir_ffract(b, nir_fadd_imm(b, scaled, 0.25f / bit));

   return nir_fge(b, nir_imm_float(b, 0.5f), phase);
}

/* Neighbours are paired level by level. A level of many pairs tests one bit of
 * the index for all of them; near the top, comparing it is cheaper.
 */
nir_def *
nir_select_from_array(nir_builder *b, nir_def *const *values, unsigned count,
                      nir_def *index)
{
   nir_op less = index->type == nir_type_int ? nir_op_ilt : nir_op_flt;
   nir_def **tree =
      arena_memdup(b->shader->arena, values, count * sizeof(*values));

   for (unsigned width = 1; width < count; width *= 2) {
      nir_def *bit = count > 5 * width ? lacks_bit(b, index, width) : NULL;

      for (unsigned i = 0; i + width < count; i += 2 * width) {
         nir_def *is_low =
            bit ? bit
                : nir_build_alu(b, less, index,
                                nir_imm_index(b, index, i + width), NULL);
         tree[i] = nir_bcsel(b, is_low, tree[i], tree[i + width]);
      }
   }
   return tree[0];
}

nir_instr *
nir_jump(nir_builder *b, nir_op op)
{
   return nir_builder_emit(b, &(nir_instr){.op = op}, NULL);
}

nir_if *
nir_push_if(nir_builder *b, nir_def *condition)
{
   nir_if *nif = nir_if_create(b->shader, condition);
   nif->loc = b->loc;
   nir_cf_node_insert(b->shader, b->cursor, &nif->cf_node);
   b->cursor = nir_after_cf_list(&nif->then_list);
   return nif;
}

void
nir_push_else(nir_builder *b, nir_if *nif)
{
   b->cursor = nir_after_cf_list(&nif->else_list);
}

void
nir_pop_if(nir_builder *b, nir_if *nif)
{
   b->cursor = nir_after_cf_node(&nif->cf_node);
}

nir_def *
nir_if_phi(nir_builder *b, nir_def *then_def, nir_def *else_def)
{
   if (then_def == else_def)
      return then_def;

   nir_block *block = b->cursor.block;
   nir_if *nif = nir_cf_node_as_if(block->cf_node.prev);
   nir_instr *phi = nir_phi_create(b->shader, block, then_def->type);
   unsigned from_then =
      nir_block_pred_index(block, nir_last_block(&nif->then_list));

   phi->loc = b->loc;
   phi->src[from_then] = then_def;
   phi->src[!from_then] = else_def;
   return phi;
}

nir_loop *
nir_push_loop(nir_builder *b)
{
   nir_loop *loop = nir_loop_create(b->shader);
   loop->info.loc = b->loc;
   nir_cf_node_insert(b->shader, b->cursor, &loop->cf_node);
   b->cursor = nir_after_cf_list(&loop->body);
   nir_builder_forget_variables(b);
   return loop;
}

void
nir_pop_loop(nir_builder *b, nir_loop *loop)
{
   b->cursor = nir_after_cf_node(&loop->cf_node);
}
