/* SPDX-License-Identifier: MIT */

/* Operators, constructors and calls. Operands are evaluated left to right. */

#include "compiler/glsl/lower/ir_writes.h"
#include "compiler/glsl/lower/to_nir.h"

static void emit_expr(struct to_nir *t, const struct ir_expr *expr,
                      nir_def **result);

nir_def **
to_nir_expr(struct to_nir *t, const struct ir_expr *expr,
            nir_def *small[MAX_BASIC_COMPONENTS])
{
   nir_def **value = to_nir_alloc_value(t, expr->type, small);

   emit_expr(t, expr, value);
   return value;
}

nir_def *
to_nir_scalar(struct to_nir *t, const struct ir_expr *expr)
{
   nir_def *def;

   emit_expr(t, expr, &def);
   return def;
}

static void
emit_operand(struct to_nir *t, const struct ir_expr *expr,
             struct operand *operand)
{
   operand->type = expr->type;
   emit_expr(t, expr, operand->def);
}

static void
emit_arithmetic(nir_builder *b, enum ir_op op, const struct operand *x,
                const struct operand *y, nir_def **result)
{
   static const nir_op ops[][2] = {
      [ir_op_add] = {nir_op_fadd, nir_op_iadd},
      [ir_op_sub] = {nir_op_fadd, nir_op_iadd},
      [ir_op_mul] = {nir_op_fmul, nir_op_imul},
      [ir_op_div] = {nir_op_fdiv, nir_op_idiv},
   };
   bool is_int = x->type->base_type == GLSL_TYPE_INT;
   unsigned count = MAX2(x->type->components, y->type->components);

   if (op == ir_op_mul && MIN2(x->type->components, y->type->components) > 1 &&
       (glsl_type_is_matrix(x->type) || glsl_type_is_matrix(y->type))) {
      to_nir_matrix_product(b, x, y, result);
      return;
   }

   for (unsigned i = 0; i < count; i++) {
      nir_def *right = operand_component(y, i);
      if (op == ir_op_sub)
         right = is_int ? nir_ineg(b, right) : nir_fneg(b, right);
      result[i] = nir_build_alu(b, ops[op][is_int], operand_component(x, i),
                                right, NULL);
   }
}

static void
emit_binary(struct to_nir *t, const struct ir_expr *expr, nir_def **result)
{
   struct operand x, y;

   emit_operand(t, expr->operands[0], &x);
   emit_operand(t, expr->operands[1], &y);
   t->b.loc = expr->loc;
   emit_arithmetic(&t->b, expr->op, &x, &y, result);
}

static void
emit_negation(struct to_nir *t, const struct ir_expr *expr, nir_def **result)
{
   nir_op op = expr->type->base_type == GLSL_TYPE_FLOAT ? nir_op_fneg
               : expr->type->base_type == GLSL_TYPE_INT ? nir_op_ineg
                                                        : nir_op_inot;

   emit_expr(t, expr->operands[0], result);
   for (unsigned i = 0; i < expr->type->components; i++)
      result[i] = nir_build_alu(&t->b, op, result[i], NULL, NULL);
}

static nir_def *
emit_comparison(struct to_nir *t, const struct ir_expr *expr)
{
   nir_def *x_small[MAX_BASIC_COMPONENTS], *y_small[MAX_BASIC_COMPONENTS];
   nir_def **x = to_nir_expr(t, expr->operands[0], x_small);
   nir_def **y = to_nir_expr(t, expr->operands[1], y_small);
   nir_op join = expr->op == ir_op_equal ? nir_op_iand : nir_op_ior;

   t->b.loc = expr->loc;
   nir_def *result = to_nir_compare(&t->b, expr->op, x[0], y[0]);
   for (unsigned i = 1; i < expr->operands[0]->type->components; i++) {
      nir_def *next = to_nir_compare(&t->b, expr->op, x[i], y[i]);
      result = nir_build_alu(&t->b, join, result, next, NULL);
   }
   return result;
}

/* A NULL arm has the condition as its value, as in && and ||. */
static nir_def **
emit_arm(struct to_nir *t, const struct ir_expr *arm, bool condition,
         nir_def **small)
{
   if (arm)
      return to_nir_expr(t, arm, small);

   small[0] = nir_imm_bool(&t->b, condition);
   return small;
}

/* Arms with no side effects are both evaluated, which needs no branch. */
static void
emit_choice(struct to_nir *t, const struct ir_expr *expr,
            const struct ir_expr *if_true, const struct ir_expr *if_false,
            nir_def **result)
{
   nir_builder *b = &t->b;
   nir_def *condition = to_nir_scalar(t, expr->operands[0]);
   nir_def *x_small[MAX_BASIC_COMPONENTS], *y_small[MAX_BASIC_COMPONENTS];
   bool branches = (if_true && if_true->has_side_effects) ||
                   (if_false && if_false->has_side_effects);

   b->loc = expr->loc;
   nir_if *nif = branches ? nir_push_if(b, condition) : NULL;
   nir_def **x = emit_arm(t, if_true, true, x_small);
   if (nif)
      nir_push_else(b, nif);
   nir_def **y = emit_arm(t, if_false, false, y_small);
   if (nif)
      nir_pop_if(b, nif);

   b->loc = expr->loc;
   for (unsigned i = 0; i < expr->type->components; i++) {
      result[i] = nif         ? nir_if_phi(b, x[i], y[i])
                  : !if_true  ? nir_ior(b, condition, y[i])
                  : !if_false ? nir_iand(b, condition, x[i])
                              : nir_bcsel(b, condition, x[i], y[i]);
   }
}

static void
emit_assignment(struct to_nir *t, const struct ir_expr *expr, nir_def **result)
{
   struct deref target;

   to_nir_deref(t, expr->operands[0], &target);
   emit_expr(t, expr->operands[1], result);
   t->b.loc = expr->loc;
   to_nir_store(t, &target, result);
}

/* ++, -- and the compound assignments. */
static void
emit_update(struct to_nir *t, const struct ir_expr *expr, nir_def **result)
{
   struct operand old, change;
   struct deref target;

   to_nir_deref(t, expr->operands[0], &target);
   if (ir_op_is_increment(expr->op)) {
      change.type = glsl_scalar_type(expr->type->base_type);
      change.def[0] =
         nir_convert(&t->b, nir_imm_int(&t->b, 1), nir_type_for(expr->type));
   } else {
      emit_operand(t, expr->operands[1], &change);
   }

   t->b.loc = expr->loc;
   old.type = expr->type;
   to_nir_load(t, &target, old.def);
   emit_arithmetic(&t->b, ir_op_of_update(expr->op), &old, &change, result);
   to_nir_store(t, &target, result);

   if (expr->op == ir_op_post_inc || expr->op == ir_op_post_dec)
      memcpy(result, old.def, expr->type->components * sizeof(*result));
}

/* From a scalar or another matrix. What that lacks comes from the identity. */
static void
construct_matrix(nir_builder *b, const struct glsl_type *type,
                 const struct operand *from, nir_def **result)
{
   unsigned rows = from->type->vector_elements;
   bool from_scalar = glsl_type_is_scalar(from->type);

   for (unsigned column = 0; column < type->matrix_columns; column++) {
      for (unsigned row = 0; row < type->vector_elements; row++) {
         if (from_scalar && row == column)
            *result++ = nir_convert(b, from->def[0], nir_type_float);
         else if (column < from->type->matrix_columns && row < rows)
            *result++ = from->def[column * rows + row];
         else
            *result++ = nir_imm_float(b, row == column);
      }
   }
}

static void
construct_basic(struct to_nir *t, const struct ir_expr *expr, nir_def **result)
{
   unsigned count = 0, total = expr->type->components;
   struct operand part;

   for (unsigned i = 0; i < expr->num_operands; i++) {
      emit_operand(t, expr->operands[i], &part);
      t->b.loc = expr->loc;

      if (expr->num_operands == 1 && glsl_type_is_matrix(expr->type) &&
          !glsl_type_is_vector(part.type)) {
         construct_matrix(&t->b, expr->type, &part, result);
         return;
      }
      for (unsigned c = 0; c < part.type->components && count < total; c++)
         result[count++] =
            nir_convert(&t->b, part.def[c], nir_type_for(expr->type));
   }

   while (count < total)
      result[count++] = result[0];
}

static void
construct_aggregate(struct to_nir *t, const struct ir_expr *expr,
                    nir_def **result)
{
   for (unsigned i = 0; i < expr->num_operands; i++) {
      emit_expr(t, expr->operands[i], result);
      result += expr->operands[i]->type->components;
   }
}

struct argument {
   struct deref deref;
   nir_def **value;
};

static void
evaluate_argument(struct to_nir *t, const struct ir_expr *expr,
                  const struct ir_variable *param, struct argument *argument)
{
   if (param->mode == ir_var_function_in) {
      argument->value = to_nir_expr(t, expr, NULL);
      return;
   }

   to_nir_deref(t, expr, &argument->deref);
   argument->value = to_nir_alloc_value(t, expr->type, NULL);
   if (param->mode == ir_var_function_inout)
      to_nir_load(t, &argument->deref, argument->value);
}

static void
copy_out(struct to_nir *t, struct storage *storage,
         const struct ir_variable *param, const struct argument *argument)
{
   const struct glsl_type *type = argument->deref.type;

   to_nir_read(t, storage, param->type, argument->value);
   for (unsigned i = 0; glsl_type_is_basic(type) && i < type->components; i++)
      argument->value[i] =
         nir_convert(&t->b, argument->value[i], nir_type_for(type));
   to_nir_store(t, &argument->deref, argument->value);
}

/* No argument is stored until all are evaluated: one may call the same
 * function, whose parameters are static.
 */
static void
emit_call(struct to_nir *t, const struct ir_expr *expr, nir_def **result)
{
   struct ir_variable *const *params = expr->function->params;
   struct translated_function *callee = &t->functions[expr->function->index];
   struct argument *arguments =
      arena_array(t->ctx->arena, struct argument, expr->num_operands);

   for (unsigned i = 0; i < expr->num_operands; i++)
      evaluate_argument(t, expr->operands[i], params[i], &arguments[i]);

   t->b.loc = expr->loc;
   for (unsigned i = 0; i < expr->num_operands; i++) {
      if (params[i]->mode != ir_var_function_out)
         to_nir_write(t, &callee->locals[i], params[i]->type,
                      arguments[i].value);
      else if (t->ctx->options->glsl_zero_init)
         to_nir_write(t, &callee->locals[i], params[i]->type, NULL);
   }

   nir_call(&t->b, callee->function);

   to_nir_read(t, &callee->result, expr->type, result);
   for (unsigned i = 0; i < expr->num_operands; i++) {
      if (params[i]->mode != ir_var_function_in)
         copy_out(t, &callee->locals[i], params[i], &arguments[i]);
   }
}

static void
emit_builtin(struct to_nir *t, const struct ir_expr *expr, nir_def **result)
{
   struct operand args[4];

   for (unsigned i = 0; i < expr->num_operands; i++)
      emit_operand(t, expr->operands[i], &args[i]);
   t->b.loc = expr->loc;
   to_nir_builtin(&t->b, expr, args, result);
}

static void
emit_sequence(struct to_nir *t, const struct ir_expr *expr, nir_def **result)
{
   nir_def *unused[MAX_BASIC_COMPONENTS];

   for (unsigned i = 0; i + 1 < expr->num_operands; i++)
      to_nir_expr(t, expr->operands[i], unused);
   emit_expr(t, expr->operands[expr->num_operands - 1], result);
}

static void
emit_read(struct to_nir *t, const struct ir_expr *expr, nir_def **result)
{
   struct deref deref;

   to_nir_deref(t, expr, &deref);
   t->b.loc = expr->loc;
   to_nir_load(t, &deref, result);
}

static void
emit_expr(struct to_nir *t, const struct ir_expr *expr, nir_def **result)
{
   switch ((enum ir_op)expr->op) {
   case ir_op_constant ... ir_op_index:
      emit_read(t, expr, result);
      break;
   case ir_op_neg:
   case ir_op_logic_not:
      emit_negation(t, expr, result);
      break;
   case ir_op_add ... ir_op_div:
      emit_binary(t, expr, result);
      break;
   case ir_op_less ... ir_op_nequal:
   case ir_op_logic_xor:
      *result = emit_comparison(t, expr);
      break;
   case ir_op_logic_and:
      emit_choice(t, expr, expr->operands[1], NULL, result);
      break;
   case ir_op_logic_or:
      emit_choice(t, expr, NULL, expr->operands[1], result);
      break;
   case ir_op_conditional:
      emit_choice(t, expr, expr->operands[1], expr->operands[2], result);
      break;
   case ir_op_assign:
      emit_assignment(t, expr, result);
      break;
   case ir_op_pre_inc ... ir_op_post_dec:
   case ir_op_add_assign ... ir_op_div_assign:
      emit_update(t, expr, result);
      break;
   case ir_op_sequence:
      emit_sequence(t, expr, result);
      break;
   case ir_op_construct:
      if (glsl_type_is_basic(expr->type))
         construct_basic(t, expr, result);
      else
         construct_aggregate(t, expr, result);
      break;
   case ir_op_call:
      emit_call(t, expr, result);
      break;
   case ir_op_builtin:
      emit_builtin(t, expr, result);
      break;
   }
}
