/* SPDX-License-Identifier: MIT */

#include "compiler/glsl/lower/ir_history.h"

#include "compiler/glsl/lower/ir_writes.h"

struct ir_region *
ir_history_enter(struct ir_history *history, const struct ir_loop *loop)
{
   struct ir_region *outer = history->region;

   history->region = arena_new(history->arena, struct ir_region);
   history->region->loop = loop;
   return outer;
}

void
ir_history_leave(struct ir_history *history, struct ir_region *outer)
{
   history->region->closed = true;
   history->region = outer;
}

static bool
is_tracked(const struct ir_variable *var)
{
   return var->type->matrix_columns == 1;
}

struct ir_scalar_ref
ir_find_scalar(const struct ir_expr *expr, unsigned lane)
{
   if (glsl_type_is_scalar(expr->type))
      lane = 0;

   if (expr->op == ir_op_swizzle) {
      lane = expr->swizzle[lane];
      expr = expr->operands[0];
   } else if (expr->op == ir_op_index &&
              expr->operands[1]->op == ir_op_constant) {
      lane = expr->operands[1]->value->i;
      expr = expr->operands[0];
   }

   bool found = expr->op == ir_op_variable && is_tracked(expr->var);
   return (struct ir_scalar_ref){found ? expr->var : NULL, lane};
}

static void
touch(struct ir_history *history, const struct ir_variable *var)
{
   struct ir_variable_history *known = ir_history_of(history, var);

   known->latest_time = ++history->time;
   if (!known->first_time)
      known->first_time = history->time;
}

static void
add_write(struct ir_history *history, struct ir_scalar_ref ref,
          struct ir_write write)
{
   const struct ir_write **latest =
      &ir_history_of(history, ref.var)->latest[ref.component];

   write.previous = *latest;
   write.region = history->region;
   write.time = history->time;
   *latest = arena_memdup(history->arena, &write, sizeof(write));
}

static void
add_writes(struct ir_history *history, const struct ir_variable *var,
           struct ir_write write)
{
   for (; is_tracked(var) && write.lane < var->type->components; write.lane++)
      add_write(history, (struct ir_scalar_ref){var, write.lane}, write);
}

static struct ir_write
write_of(const struct ir_history *history, const struct ir_expr *writer,
         const struct ir_expr *value)
{
   return (struct ir_write){
      .writer = writer,
      .value = value,
      .from_uniforms = value && ir_history_is_uniform(history, value),
   };
}

static void
record_write(struct ir_history *history, const struct ir_expr *writer,
             const struct ir_expr *target)
{
   const struct ir_expr *root = target;

   while (root->op != ir_op_variable)
      root = root->operands[0];
   touch(history, root->var);

   if (!ir_find_scalar(target, 0).var) {
      add_writes(history, root->var, (struct ir_write){0});
      return;
   }

   struct ir_write write = write_of(
      history, writer, writer->op == ir_op_assign ? writer->operands[1] : NULL);
   for (; write.lane < target->type->components; write.lane++)
      add_write(history, ir_find_scalar(target, write.lane), write);
}

static void
record_access(struct ir_history *history, const struct ir_expr *expr)
{
   if (glsl_type_is_array(expr->operands[0]->type) &&
       !expr->operands[1]->is_constant) {
      util_dynarray_append(
         history->arena, &history->accesses,
         (struct ir_access){expr, history->region, history->time});
   }
}

void
ir_history_expr(struct ir_history *history, const struct ir_expr *expr)
{
   const struct ir_loop *loop = history->region->loop;

   if (!expr || (!loop && !expr->has_side_effects))
      return;
   if (expr->op == ir_op_variable)
      util_dynarray_append(history->arena, &history->mentions, expr->var);

   for (unsigned i = 0; i < expr->num_operands; i++) {
      bool conditional = ir_operand_is_conditional(expr, i);
      struct ir_region *outer =
         conditional ? ir_history_enter(history, loop) : NULL;

      if (loop && i == 1 && expr->op == ir_op_index)
         record_access(history, expr);
      ir_history_expr(history, expr->operands[i]);
      if (conditional)
         ir_history_leave(history, outer);
   }

   if (expr->op == ir_op_call)
      history->latest_call = ++history->time;
   for (unsigned i = 0; i < expr->num_operands; i++) {
      if (ir_operand_is_written(expr, i))
         record_write(history, expr, expr->operands[i]);
   }
}

void
ir_history_declare(struct ir_history *history, const struct ir_stmt *stmt)
{
   touch(history, stmt->var);
   add_writes(history, stmt->var, write_of(history, NULL, stmt->expr));
}

/* Callees are walked first, so their writes are older than this function. */
bool
ir_history_may_be_clobbered(const struct ir_history *history,
                            const struct ir_variable *var, uint32_t time)
{
   uint32_t first_time = ir_history_of(history, var)->first_time;

   return first_time && first_time <= history->function_start &&
          history->latest_call > time;
}

bool
ir_history_is_unchanged(const struct ir_history *history,
                        const struct ir_variable *var, uint32_t time)
{
   return ir_history_of(history, var)->latest_time <= time &&
          !ir_history_may_be_clobbered(history, var, time);
}

bool
ir_history_is_invariant(const struct ir_history *history,
                        const struct ir_expr *expr, uint32_t time)
{
   if (expr->op == ir_op_variable)
      return ir_history_is_unchanged(history, expr->var, time);

   for (unsigned i = 0; i < expr->num_operands; i++) {
      if (!ir_history_is_invariant(history, expr->operands[i], time))
         return false;
   }
   return !expr->has_side_effects;
}

/* A write from outside the present loop might be overtaken, in a later pass,
 * by one that the walk has yet to meet.
 */
bool
ir_history_reaches(const struct ir_history *history,
                   const struct ir_variable *var, const struct ir_write *write)
{
   return write && !write->region->closed &&
          write->region->loop == history->region->loop &&
          !ir_history_may_be_clobbered(history, var, write->time);
}

static bool
variable_is_uniform(const struct ir_history *history,
                    const struct ir_variable *var)
{
   if (var->mode == ir_var_uniform)
      return !var->type->contains_sampler;

   for (unsigned i = 0; is_tracked(var) && i < var->type->components; i++) {
      const struct ir_write *write = ir_history_of(history, var)->latest[i];
      if (!ir_history_reaches(history, var, write) || !write->from_uniforms)
         return false;
   }
   return is_tracked(var);
}

bool
ir_history_is_uniform(const struct ir_history *history,
                      const struct ir_expr *expr)
{
   if (expr->op == ir_op_variable)
      return variable_is_uniform(history, expr->var);
   if (expr->has_side_effects)
      return false;

   for (unsigned i = 0; i < expr->num_operands; i++) {
      if (!ir_history_is_uniform(history, expr->operands[i]))
         return false;
   }
   return true;
}
