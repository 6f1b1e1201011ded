/* SPDX-License-Identifier: MIT */

/* The heart of the builder: folding, rules and value numbering. */

#include "compiler/nir/nir_instr_set.h"
#include "compiler/nir/nir_private.h"

/* A rule's result is simplified in turn. This bounds the stack. */
#define MAX_RULE_DEPTH 16

void
nir_builder_move(nir_builder *b, nir_cursor cursor)
{
   b->cursor = cursor;
   b->values = (nir_instr_set){0};
   nir_builder_forget_variables(b);
}

nir_instr *
nir_builder_emit(nir_builder *b, const nir_instr *model, nir_def *const *src)
{
   assert(!nir_builder_has_jumped(b));

   nir_instr *instr =
      nir_instr_create(b->shader, model->op, model->type, model->num_srcs);
   memcpy(instr->const_index, model->const_index, sizeof(instr->const_index));
   for (unsigned i = 0; i < model->num_srcs; i++)
      instr->src[i] = src[i];

   instr->loc = b->loc;
   instr->exact = b->exact;
   instr->range = model->range;
   nir_instr_update_facts(instr);
   nir_instr_insert(b->shader, b->cursor, instr);
   return instr;
}

/* The entry for a value, which is emptied if what it holds is out of sight. */
static inline nir_def **
visible_entry(nir_builder *b, const nir_instr *model, nir_def *const *src)
{
   nir_def **entry = nir_instr_set_entry(b->shader->arena, &b->values, model,
                                         src, b->values.size ? 0 : 256);
   nir_def *found = *entry;

   if (found && found->block && nir_builder_can_see(b, found->block))
      found->exact |= b->exact;
   else
      *entry = NULL;
   return entry;
}

nir_def *
nir_builder_number(nir_builder *b, nir_instr *instr)
{
   nir_def **entry = visible_entry(b, instr, instr->src);
   return *entry ? *entry : (*entry = instr);
}

nir_def *
nir_builder_emit_value(nir_builder *b, const nir_instr *model,
                       nir_def *const *src)
{
   nir_def **entry = visible_entry(b, model, src);
   return *entry ? *entry : (*entry = nir_builder_emit(b, model, src));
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

nir_def *
nir_builder_simplify(nir_builder *b, nir_op op, nir_def *const *src)
{
   nir_def *result = NULL;
   bool may_fold = src[0]->rank == nir_rank_constant;

   for (unsigned i = 1; i < nir_op_infos[op].num_srcs; i++)
      may_fold |= nir_is_undef(src[i]);
   if (may_fold && (result = fold(b, op, src)))
      return result;

   if (b->rule_depth < MAX_RULE_DEPTH) {
      b->rule_depth++;
      result = nir_algebraic_rules(b, op, src);
      b->rule_depth--;
   }
   return result || !b->lower ? result : b->lower(b, op, src);
}

nir_def *
nir_build_alu(nir_builder *b, nir_op op, nir_def *x, nir_def *y, nir_def *z)
{
   nir_def *src[] = {x, y, z};
   nir_def *simpler = nir_builder_simplify(b, op, src);
   if (simpler)
      return simpler;

   nir_instr model = {
      .op = op,
      .type = alu_type(op, src),
      .num_srcs = nir_op_infos[op].num_srcs,
   };
   return nir_builder_emit_value(b, &model, src);
}

nir_def *
nir_flrp(nir_builder *b, nir_def *x, nir_def *y, nir_def *t)
{
   /* The sum below could round y. */
   if (nir_is_float(t, 1))
      return y;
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

/* Neighbours are paired level by level, which makes a balanced tree. */
nir_def *
nir_select_from_array(nir_builder *b, nir_def *const *values, unsigned count,
                      nir_def *index)
{
   nir_op less = index->type == nir_type_int ? nir_op_ilt : nir_op_flt;
   nir_def **tree =
      arena_memdup(b->shader->arena, values, count * sizeof(*values));

   for (unsigned width = 1; width < count; width *= 2) {
      for (unsigned i = 0; i + width < count; i += 2 * width) {
         nir_def *middle = nir_imm_index(b, index, i + width);
         nir_def *is_low = nir_build_alu(b, less, index, middle, NULL);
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
