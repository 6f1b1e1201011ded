/* SPDX-License-Identifier: MIT */

/* Makes nodes of GLSL IR. Nothing here checks types. */

#pragma once

#include "compiler/glsl/ir.h"

/* The caller supplies the operands, with ir_add_operand(). */
static inline struct ir_expr *
ir_expr_create(struct arena *arena, enum ir_op op, const struct glsl_type *type,
               source_loc loc, uint32_t max_operands)
{
   struct ir_expr *expr = arena_alloc(
      arena, sizeof(*expr) + max_operands * sizeof(expr->operands[0]));
   bool writes = (op >= ir_op_pre_inc && op <= ir_op_post_dec) ||
                 (op >= ir_op_assign && op <= ir_op_div_assign) ||
                 op == ir_op_call;

   *expr = (struct ir_expr){
      .op = op,
      .is_constant = !writes && op != ir_op_variable,
      .has_side_effects = writes,
      .loc = loc,
      .type = type,
   };
   return expr;
}

static inline void
ir_add_operand(struct ir_expr *expr, struct ir_expr *operand)
{
   expr->operands[expr->num_operands++] = operand;
   expr->depth = MAX2(expr->depth, operand->depth + 1);
   expr->is_constant &= operand->is_constant;
   expr->has_side_effects |= operand->has_side_effects;
}

static inline struct ir_expr *
ir_constant(struct arena *arena, const struct glsl_type *type,
            const union ir_scalar *value, source_loc loc)
{
   struct ir_expr *expr = ir_expr_create(arena, ir_op_constant, type, loc, 0);

   expr->value = value;
   return expr;
}

static inline struct ir_expr *
ir_literal(struct arena *arena, enum glsl_base_type base_type,
           union ir_scalar scalar, source_loc loc)
{
   union ir_scalar *value = arena_alloc(arena, sizeof(*value));

   *value = scalar;
   return ir_constant(arena, glsl_scalar_type(base_type), value, loc);
}

static inline struct ir_expr *
ir_variable_ref(struct arena *arena, struct ir_variable *var, source_loc loc)
{
   struct ir_expr *expr =
      ir_expr_create(arena, ir_op_variable, var->type, loc, 0);

   expr->var = var;
   return expr;
}

static inline struct ir_expr *
ir_assign(struct arena *arena, struct ir_expr *target, struct ir_expr *value)
{
   struct ir_expr *expr =
      ir_expr_create(arena, ir_op_assign, target->type, value->loc, 2);

   ir_add_operand(expr, target);
   ir_add_operand(expr, value);
   return expr;
}

static inline struct ir_variable *
ir_variable_create(struct arena *arena, const char *name,
                   const struct glsl_type *type, enum ir_variable_mode mode,
                   source_loc loc)
{
   struct ir_variable *var = arena_alloc(arena, sizeof(*var));

   *var = (struct ir_variable){
      .name = name,
      .type = type,
      .loc = loc,
      .location = IR_NO_LOCATION,
      .mode = mode,
   };
   return var;
}

/* An array declared with [] owns its type, so this also reaches the
 * expressions that mention it.
 */
static inline void
ir_variable_set_length(struct ir_variable *var, uint32_t length)
{
   assert(glsl_type_is_unsized_array(var->type));
   glsl_array_set_length((struct glsl_type *)var->type, length);
}

/* Inserts a statement where `link` points: a list's head, or a `next`. */
static inline struct ir_stmt *
ir_insert_stmt(struct arena *arena, struct ir_stmt **link,
               enum ir_stmt_kind kind, struct ir_expr *expr, source_loc loc)
{
   struct ir_stmt *stmt = arena_alloc(arena, sizeof(*stmt));

   *stmt = (struct ir_stmt){kind, loc, *link, expr};
   stmt->then_list = stmt->else_list = NULL;
   return *link = stmt;
}
