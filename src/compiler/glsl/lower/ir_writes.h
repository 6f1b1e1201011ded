/* SPDX-License-Identifier: MIT */

/* What an expression does with each of its operands. */

#pragma once

#include "compiler/glsl/ir.h"

static inline bool
ir_op_is_increment(enum ir_op op)
{
   return op >= ir_op_pre_inc && op <= ir_op_post_dec;
}

static inline bool
ir_op_is_assignment(enum ir_op op)
{
   return op >= ir_op_assign && op <= ir_op_div_assign;
}

/* The arithmetic that ++, --, +=, -=, *= or /= does. */
static inline enum ir_op
ir_op_of_update(enum ir_op op)
{
   if (ir_op_is_increment(op))
      return op == ir_op_pre_inc || op == ir_op_post_inc ? ir_op_add
                                                         : ir_op_sub;
   return op - ir_op_add_assign + ir_op_add;
}

static inline bool
ir_operand_is_written(const struct ir_expr *expr, unsigned i)
{
   if (expr->op == ir_op_call)
      return expr->function->params[i]->mode != ir_var_function_in;
   return !i && (ir_op_is_assignment(expr->op) || ir_op_is_increment(expr->op));
}

/* Whether it may go unevaluated. */
static inline bool
ir_operand_is_conditional(const struct ir_expr *expr, unsigned i)
{
   return i && (expr->op == ir_op_logic_and || expr->op == ir_op_logic_or ||
                expr->op == ir_op_conditional);
}
