/* SPDX-License-Identifier: MIT */

/* Folds v.zyx.xy into v.zy, and drops the swizzle of v.xyzw. Macros make such
 * chains, and loop analysis recognises a counter through one swizzle only.
 */

#include "compiler/glsl/lower/ir_passes.h"

static bool
is_identity(const struct ir_expr *swizzle)
{
   for (unsigned i = 0; i < swizzle->type->components; i++) {
      if (swizzle->swizzle[i] != i)
         return false;
   }
   return swizzle->type == swizzle->operands[0]->type;
}

static void
fold_expr(struct ir_expr **link)
{
   struct ir_expr *expr = *link;

   for (unsigned i = 0; i < expr->num_operands; i++) {
      if (expr->operands[i]->num_operands)
         fold_expr(&expr->operands[i]);
   }
   if (expr->op != ir_op_swizzle)
      return;

   const struct ir_expr *inner = expr->operands[0];
   if (inner->op == ir_op_swizzle) {
      for (unsigned i = 0; i < expr->type->components; i++)
         expr->swizzle[i] = inner->swizzle[expr->swizzle[i]];
      expr->operands[0] = inner->operands[0];
   }
   if (is_identity(expr))
      *link = expr->operands[0];
}

static void
fold_list(struct ir_stmt *list)
{
   ir_foreach_stmt(stmt, list) {
      if (stmt->expr)
         fold_expr(&stmt->expr);

      if (stmt->kind == ir_stmt_if) {
         fold_list(stmt->then_list);
         fold_list(stmt->else_list);
      } else if (stmt->kind == ir_stmt_loop) {
         if (stmt->loop->condition)
            fold_expr(&stmt->loop->condition);
         if (stmt->loop->step)
            fold_expr(&stmt->loop->step);
         fold_list(stmt->loop->body);
      }
   }
}

void
ir_opt_swizzle(const struct glsl_context *ctx,
               struct glsl_linked_shader *shader)
{
   util_dynarray_foreach(&shader->functions, function)
      fold_list((*function)->body);
}
