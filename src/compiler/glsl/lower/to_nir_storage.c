/* SPDX-License-Identifier: MIT */

/* Finds the variables that need memory. Most do not, and keeping those as
 * defs saves NIR a store and a load for each scalar that is assigned.
 */

#include "compiler/glsl/lower/ir_writes.h"
#include "compiler/glsl/lower/to_nir.h"

static void
plan_write(struct to_nir *t, const struct ir_expr *target, unsigned depth)
{
   bool indexed = false;

   for (; target->op != ir_op_variable; target = target->operands[0])
      indexed |= target->op == ir_op_index && !target->operands[1]->is_constant;

   struct storage *storage = to_nir_storage(t, target->var);
   storage->in_memory |= indexed || depth != storage->depth;
}

static void
plan_expr(struct to_nir *t, const struct ir_expr *expr, unsigned depth)
{
   if (!expr || !expr->has_side_effects)
      return;

   for (unsigned i = 0; i < expr->num_operands; i++) {
      plan_expr(t, expr->operands[i],
                depth + ir_operand_is_conditional(expr, i));
      if (ir_operand_is_written(expr, i))
         plan_write(t, expr->operands[i], depth);
   }
}

static void
plan_declaration(struct to_nir *t, const struct ir_variable *var,
                 unsigned depth)
{
   struct storage *storage = to_nir_storage(t, var);

   storage->depth = depth;
   storage->in_memory |= var->type->components > MAX_BASIC_COMPONENTS;
}

/* Returns whether there is a return. */
static bool
plan_list(struct to_nir *t, struct ir_stmt *list, unsigned depth)
{
   bool returns = false;

   ir_foreach_stmt(stmt, list) {
      plan_expr(t, stmt->expr, depth);

      if (stmt->kind == ir_stmt_declare) {
         plan_declaration(t, stmt->var, depth);
      } else if (stmt->kind == ir_stmt_if) {
         returns |= plan_list(t, stmt->then_list, depth + 1);
         returns |= plan_list(t, stmt->else_list, depth + 1);
      } else if (stmt->kind == ir_stmt_loop) {
         plan_expr(t, stmt->loop->condition, depth + 1);
         plan_expr(t, stmt->loop->step, depth + 1);
         returns |= plan_list(t, stmt->loop->body, depth + 1);
      }
      returns |= stmt->kind == ir_stmt_return;
   }
   return returns;
}

/* Everything that passes between NIR's functions goes through memory. */
static void
plan_call(struct to_nir *t, const struct ir_function *function)
{
   t->function->result.in_memory = true;
   for (unsigned i = 0; i < function->num_params; i++)
      t->function->locals[i].in_memory = true;

   util_dynarray_foreach(&function->references, reference) {
      if ((*reference)->op == ir_op_variable)
         to_nir_storage(t, (*reference)->var)->in_memory = true;
   }
}

bool
to_nir_plan_storage(struct to_nir *t, const struct glsl_linked_shader *shader)
{
   struct arena *arena = t->ctx->arena;
   bool returns = false;

   t->globals = arena_array(arena, struct storage, shader->globals.count);
   t->functions =
      arena_array(arena, struct translated_function, shader->functions.count);

   for (unsigned i = 0; i < shader->functions.count; i++) {
      const struct ir_function *function = shader->functions.data[i];

      t->function = &t->functions[i];
      t->function->locals =
         arena_array(arena, struct storage, function->num_locals);
      returns = plan_list(t, function->body, 0);
      if (i + 1 < shader->functions.count)
         plan_call(t, function);
   }

   util_dynarray_foreach(&shader->globals, var) {
      plan_declaration(t, *var, 0);
      t->globals[(*var)->index].in_memory |= returns;
   }
   return returns;
}
