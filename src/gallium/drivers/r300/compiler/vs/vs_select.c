/* SPDX-License-Identifier: MIT */

/* Turns a block's scalar expressions into vector instructions.
 *
 * This goes from the end of the block to its start. When it reaches a value,
 * its readers have their instructions, and have joined it with the values that
 * they read beside it. Those are computed together, which joins their operands
 * in turn. Scalars that have nothing to do with each other are left apart: the
 * scheduler packs them later, when that can no longer split a real vector.
 */

#include "vs_ir.h"

/* How far apart the components of one vector operation can stand. */
#define SIBLING_DISTANCE 12

struct bundle {
   struct vs_expr *expr[4];
   unsigned count;
   unsigned num_values; /* in the registers of the results */
};

static bool
can_accompany(const struct vs_expr *expr, const struct vs_expr *leader)
{
   return expr && !expr->selected && expr->op == leader->op &&
          expr->block == leader->block && expr->saturate == leader->saturate &&
          expr->writes_phi == leader->writes_phi &&
          (expr->writes_phi || !expr->dst->uses);
}

static void
take(struct bundle *bundle, struct vs_expr *expr)
{
   expr->selected = true;
   bundle->expr[bundle->count++] = expr;
}

static bool
has_register(const struct bundle *bundle, const struct vs_reg *reg)
{
   for (unsigned i = 0; i < bundle->count; i++) {
      if (bundle->expr[i]->dst->reg == reg)
         return true;
   }
   return false;
}

/* Takes an expression and what is ready in its register, if there is room. */
static void
take_register(struct bundle *bundle, struct vs_expr *expr)
{
   const struct vs_reg *reg = expr->dst->reg;
   if (!has_register(bundle, reg)) {
      if (bundle->num_values + reg->size > 4)
         return;
      bundle->num_values += reg->size;
   }
   take(bundle, expr);

   for (unsigned i = 0; i < reg->size; i++) {
      if (can_accompany(reg->member[i]->expr, expr))
         take(bundle, reg->member[i]->expr);
   }
}

/* Nothing joins the components of a vector that is only read a scalar at a
 * time, so they are found by their place in the source.
 */
static void
take_siblings(struct bundle *bundle, struct vs_expr *const *next,
              unsigned count)
{
   const struct vs_expr *leader = bundle->expr[0];

   for (unsigned i = 0; i < count && bundle->count < 4; i++) {
      if (next[i]->loc == leader->loc && can_accompany(next[i], leader) &&
          next[i]->num_srcs == leader->num_srcs && vs_is_temp(next[i]->dst))
         take_register(bundle, next[i]);
   }
}

void
vs_select_lanes(struct vs_program *p, const struct vs_expr *model,
                enum vs_op op, const struct vs_lane *lanes, unsigned count)
{
   vs_instr_array *instrs = &model->block->instrs;
   unsigned first = instrs->count;

   for (unsigned i = 0; i < count; i++) {
      unsigned at = first;
      while (at < instrs->count &&
             !vs_add_lane(p, instrs->data[at], &lanes[i], VS_UNATTACHED))
         at++;
      if (at == instrs->count)
         util_dynarray_append(p->arena, instrs,
                              vs_scalar_instr(p, op, lanes[i], model->loc));
   }

   for (unsigned at = first; at < instrs->count; at++)
      vs_instr_inherit(instrs->data[at], model);
}

static void
select_alike(struct vs_program *p, const struct bundle *bundle)
{
   struct vs_lane lanes[4];

   for (unsigned i = 0; i < bundle->count; i++) {
      const struct vs_expr *expr = bundle->expr[i];
      lanes[i].dst = expr->dst;
      for (unsigned s = 0; s < 3; s++)
         lanes[i].src[s] = s < expr->num_srcs ? expr->src[s] : vs_src(&p->zero);
   }
   vs_select_lanes(p, bundle->expr[0], bundle->expr[0]->op, lanes,
                   bundle->count);
}

static void
select_bundle(struct vs_program *p, const struct bundle *bundle)
{
   if (bundle->expr[0]->op == VS_OP_SUM)
      vs_select_sums(p, bundle->expr, bundle->count);
   else
      select_alike(p, bundle);

   for (unsigned i = 0; i < bundle->count; i++) {
      const struct vs_expr *expr = bundle->expr[i];
      for (unsigned s = 0; s < expr->num_srcs; s++)
         vs_awaited(expr->src[s].value)->uses--;
   }
}

void
vs_select(struct vs_program *p, struct vs_block *block)
{
   struct vs_expr **exprs = block->exprs.data;
   unsigned count = block->exprs.count;

   for (unsigned i = 0; i < count; i++) {
      /* A copy is listed after each of its readers, and waits for the last. */
      if (!can_accompany(exprs[i], exprs[i]))
         continue;

      struct bundle bundle = {0};
      take_register(&bundle, exprs[i]);
      if (vs_is_temp(exprs[i]->dst) && !vs_op_is_math(exprs[i]->op))
         take_siblings(&bundle, &exprs[i + 1],
                       MIN2(count - i - 1, SIBLING_DISTANCE));
      select_bundle(p, &bundle);
   }

   for (unsigned i = 0, j = block->instrs.count; i + 1 < j; i++, j--)
      SWAP(block->instrs.data[i], block->instrs.data[j - 1]);
}
