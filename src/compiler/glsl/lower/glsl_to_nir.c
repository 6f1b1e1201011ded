/* SPDX-License-Identifier: MIT */

/* Statements, functions and whole shaders; also constant expressions, which
 * are whatever the builder folds them to.
 */

#include "compiler/glsl/lower/glsl_lower.h"
#include "compiler/glsl/lower/ir_loop_analysis.h"
#include "compiler/glsl/lower/to_nir.h"

static bool emit_list(struct to_nir *t, struct ir_stmt *list);

void
to_nir_check_size(struct to_nir *t, size_t scalars)
{
   t->num_scalars += scalars;
   if (t->num_scalars <= MAX_SCALARS && t->b.shader->num_defs <= NIR_MAX_INSTRS)
      return;

   diag_error(t->ctx->log, t->b.loc,
              "the shader is too large: the limits are %u scalar operations "
              "and %u scalars in variables",
              NIR_MAX_INSTRS, NIR_MAX_VAR_ELEMENTS);
   longjmp(t->too_large, 1);
}

static void
emit_effects(struct to_nir *t, const struct ir_expr *expr)
{
   nir_def *unused[MAX_BASIC_COMPONENTS];

   if (expr && expr->has_side_effects)
      to_nir_expr(t, expr, unused);
}

static bool
in_entry(const struct to_nir *t)
{
   return t->function->function->index == 0;
}

static void
emit_declaration(struct to_nir *t, const struct ir_stmt *stmt)
{
   const struct glsl_type *type = stmt->var->type;
   struct storage *storage = to_nir_storage(t, stmt->var);
   nir_def *small[MAX_BASIC_COMPONENTS];

   /* Memory is static, so NIR would keep the value from the last pass or call
    * alive. That is not worth a store for each element of a long array.
    */
   bool forget = storage->in_memory && (t->loop || !in_entry(t)) &&
                 (type->components <= MAX_BASIC_COMPONENTS ||
                  t->ctx->options->glsl_zero_init);

   if (stmt->expr)
      to_nir_write(t, storage, type, to_nir_expr(t, stmt->expr, small));
   else if (forget)
      to_nir_write(t, storage, type, NULL);
}

/* Like all that follow, returns whether control can reach what comes next. */
static bool
emit_if(struct to_nir *t, const struct ir_stmt *stmt)
{
   nir_def *condition = to_nir_scalar(t, stmt->expr);

   if (nir_is_const(condition))
      return emit_list(t, condition->value.u32 ? stmt->then_list
                                               : stmt->else_list);

   t->b.loc = stmt->loc;
   nir_if *nif = nir_push_if(&t->b, condition);
   bool goes_on = emit_list(t, stmt->then_list);
   nir_push_else(&t->b, nif);
   goes_on |= emit_list(t, stmt->else_list);
   nir_pop_if(&t->b, nif);
   return goes_on;
}

static bool
emit_jump(struct to_nir *t, nir_op op)
{
   nir_jump(&t->b, op);
   return false;
}

static bool
emit_loop_test(struct to_nir *t)
{
   if (!t->loop->condition)
      return true;

   nir_def *done = nir_inot(&t->b, to_nir_scalar(t, t->loop->condition));
   if (nir_is_const(done))
      return !done->value.u32 || emit_jump(t, nir_op_break);

   nir_if *nif = nir_push_if(&t->b, done);
   nir_jump(&t->b, nir_op_break);
   nir_pop_if(&t->b, nif);
   return true;
}

/* NIR's continue goes straight to the top, so each needs a copy of this. */
static bool
emit_end_of_pass(struct to_nir *t)
{
   emit_effects(t, t->loop->step);
   return !t->loop->is_do_while || emit_loop_test(t);
}

static void
emit_loop(struct to_nir *t, const struct ir_stmt *stmt)
{
   const struct ir_loop *outer = t->loop, *loop = stmt->loop;
   nir_loop *nloop = nir_push_loop(&t->b);

   nloop->info.loc = stmt->loc;
   if (loop->info) {
      nloop->info.trips = loop->info->trips;
      nloop->info.trip_count = loop->info->trip_count;
   }

   t->loop = loop;
   if ((loop->is_do_while || emit_loop_test(t)) && emit_list(t, loop->body))
      emit_end_of_pass(t);
   t->loop = outer;
   nir_pop_loop(&t->b, nloop);
}

static bool
emit_return(struct to_nir *t, const struct ir_stmt *stmt)
{
   nir_def *small[MAX_BASIC_COMPONENTS];

   if (stmt->expr) {
      nir_def **value = to_nir_expr(t, stmt->expr, small);
      to_nir_write(t, &t->function->result, stmt->expr->type, value);
   }

   bool is_nested = t->b.cursor.block->cf_node.list->parent;
   return is_nested && emit_jump(t, nir_op_return);
}

/* A discarded pixel may run on, so it is sent out of a loop that nothing else
 * is sure to end.
 */
static bool
emit_discard(struct to_nir *t)
{
   nir_discard(&t->b);
   return !t->loop ||
          (t->loop->info && t->loop->info->trips == nir_trips_exact) ||
          emit_jump(t, nir_op_break);
}

static bool
emit_stmt(struct to_nir *t, const struct ir_stmt *stmt)
{
   t->b.loc = stmt->loc;
   to_nir_check_size(t, 0);

   switch (stmt->kind) {
   case ir_stmt_expr:
      emit_effects(t, stmt->expr);
      return true;
   case ir_stmt_declare:
      emit_declaration(t, stmt);
      return true;
   case ir_stmt_if:
      return emit_if(t, stmt);
   case ir_stmt_loop:
      emit_loop(t, stmt);
      return true;
   case ir_stmt_break:
      return emit_jump(t, nir_op_break);
   case ir_stmt_continue:
      return emit_end_of_pass(t) && emit_jump(t, nir_op_continue);
   case ir_stmt_return:
      return emit_return(t, stmt);
   case ir_stmt_discard:
      return emit_discard(t);
   }
   UNREACHABLE("not a statement");
}

static bool
emit_list(struct to_nir *t, struct ir_stmt *list)
{
   ir_foreach_stmt(stmt, list) {
      if (!emit_stmt(t, stmt))
         return false;
   }
   return true;
}

static void
move_to_end(struct to_nir *t, nir_function *function)
{
   nir_builder_move(&t->b, nir_after_cf_list(&function->body));
}

static bool
has_invariant_output(const struct glsl_linked_shader *shader)
{
   util_dynarray_foreach(&shader->globals, var) {
      if ((*var)->mode == ir_var_shader_out && (*var)->invariant)
         return true;
   }
   return false;
}

static void
emit_shader(struct to_nir *t, const struct glsl_linked_shader *shader)
{
   nir_function *entry = t->b.shader->functions.data[0];
   bool main_returns = to_nir_plan_storage(t, shader);

   t->b.exact = has_invariant_output(shader);
   for (unsigned i = 0; i < shader->functions.count; i++) {
      bool is_entry = i + 1 == shader->functions.count && !main_returns;

      t->function = &t->functions[i];
      t->function->function =
         is_entry ? entry : nir_function_create(t->b.shader);
      move_to_end(t, t->function->function);
      emit_list(t, shader->functions.data[i]->body);
   }

   if (main_returns) {
      move_to_end(t, entry);
      nir_call(&t->b, t->function->function);
   }

   util_dynarray_foreach(&shader->globals, var) {
      if ((*var)->mode == ir_var_shader_out &&
          (*var)->location != IR_NO_LOCATION)
         to_nir_store_output(t, *var);
   }
}

static struct to_nir *
begin(const struct glsl_context *ctx, gl_shader_stage stage)
{
   struct to_nir *t = arena_new(ctx->arena, struct to_nir);
   nir_shader *nir = nir_shader_create(ctx->arena, stage);

   t->ctx = ctx;
   t->b = nir_builder_at(nir, nir_after_cf_list(nir_shader_body(nir)));
   return t;
}

nir_shader *
glsl_to_nir(const struct glsl_context *ctx, const struct glsl_program *program,
            gl_shader_stage stage)
{
   const struct glsl_linked_shader *shader = program->stages[stage];
   struct to_nir *t = begin(ctx, stage);
   nir_shader *nir = t->b.shader;

   t->program = program;
   if (setjmp(t->too_large))
      return NULL;

   nir->info.origin_upper_left = shader->origin_upper_left;
   nir->info.pixel_center_integer = shader->pixel_center_integer;
   emit_shader(t, shader);
   nir_assert_valid(nir);
   return nir;
}

static void
fold(const struct glsl_context *ctx, const struct ir_expr *expr,
     union ir_scalar *scalars)
{
   struct to_nir *t = begin(ctx, MESA_SHADER_VERTEX);
   nir_def *small[MAX_BASIC_COMPONENTS];

   t->b.loc = expr->loc;
   if (setjmp(t->too_large))
      return;

   nir_def **value = to_nir_expr(t, expr, small);
   for (unsigned i = 0; i < expr->type->components; i++) {
      assert(nir_is_const(value[i]));
      scalars[i].i = value[i]->value.i32;
   }
}

const union ir_scalar *
ir_evaluate(const struct glsl_context *ctx, const struct ir_expr *expr)
{
   if (expr->op == ir_op_constant)
      return expr->value;

   union ir_scalar *scalars =
      arena_array(ctx->arena, union ir_scalar, expr->type->components);
   fold(ctx, expr, scalars);
   return scalars;
}
