/* SPDX-License-Identifier: MIT */

/* The operands that each operator takes: section 5.9 of the specifications. */

#include "compiler/glsl/parser.h"

#define BOOL_TYPE glsl_scalar_type(GLSL_TYPE_BOOL)

/* The operators that these versions of GLSL reserve have no entry. */
#define RESERVED ir_op_constant

static const uint8_t binary_ops[GLSL_TOK_COUNT] = {
   [GLSL_TOK_PLUS] = ir_op_add,
   [GLSL_TOK_MINUS] = ir_op_sub,
   [GLSL_TOK_STAR] = ir_op_mul,
   [GLSL_TOK_SLASH] = ir_op_div,
   [GLSL_TOK_LT] = ir_op_less,
   [GLSL_TOK_GT] = ir_op_greater,
   [GLSL_TOK_LE] = ir_op_lequal,
   [GLSL_TOK_GE] = ir_op_gequal,
   [GLSL_TOK_EQ] = ir_op_equal,
   [GLSL_TOK_NE] = ir_op_nequal,
   [GLSL_TOK_AND] = ir_op_logic_and,
   [GLSL_TOK_OR] = ir_op_logic_or,
   [GLSL_TOK_XOR] = ir_op_logic_xor,
   [GLSL_TOK_ASSIGN] = ir_op_assign,
   [GLSL_TOK_ADD_ASSIGN] = ir_op_add_assign,
   [GLSL_TOK_SUB_ASSIGN] = ir_op_sub_assign,
   [GLSL_TOK_MUL_ASSIGN] = ir_op_mul_assign,
   [GLSL_TOK_DIV_ASSIGN] = ir_op_div_assign,
};

static struct ir_expr *
reserved_operator(struct glsl_parser *p, enum glsl_token_kind token,
                  source_loc loc)
{
   return glsl_error(p, loc, "operator '%s' is reserved for later versions",
                     glsl_punctuator_spelling(token));
}

static struct ir_expr *COLD
bad_operands(struct glsl_parser *p, enum glsl_token_kind token,
             const struct glsl_type *left, const struct glsl_type *right,
             source_loc loc)
{
   if (glsl_type_is_error(left) || glsl_type_is_error(right))
      return glsl_error_expr(p, loc);

   if (token == GLSL_TOK_ASSIGN) {
      return glsl_error(p, loc, "cannot assign '%s' to '%s'",
                        TYPE_NAME(p, right), TYPE_NAME(p, left));
   }
   return glsl_error(p, loc, "operator '%s' cannot take '%s' and '%s'",
                     glsl_punctuator_spelling(token), TYPE_NAME(p, left),
                     TYPE_NAME(p, right));
}

struct ir_expr *
glsl_check_unary(struct glsl_parser *p, enum glsl_token_kind token,
                 bool is_postfix, struct ir_expr *operand, source_loc loc)
{
   const struct glsl_type *type = operand->type;
   enum ir_op op;

   if (token == GLSL_TOK_TILDE)
      return reserved_operator(p, token, loc);
   if (glsl_is_error(operand))
      return operand;

   if (token == GLSL_TOK_BANG ? type != BOOL_TYPE
                              : !glsl_type_is_numeric(type)) {
      return glsl_error(p, loc, "operator '%s' cannot take '%s'",
                        glsl_punctuator_spelling(token), TYPE_NAME(p, type));
   }

   if (token == GLSL_TOK_MINUS)
      op = ir_op_neg;
   else if (token == GLSL_TOK_BANG)
      op = ir_op_logic_not;
   else if (token == GLSL_TOK_PLUS)
      op = ir_op_construct; /* the same value, but not an l-value */
   else if (!glsl_check_lvalue(p, operand))
      return glsl_error_expr(p, loc);
   else if (token == GLSL_TOK_INC)
      op = is_postfix ? ir_op_post_inc : ir_op_pre_inc;
   else
      op = is_postfix ? ir_op_post_dec : ir_op_pre_dec;

   return glsl_operation(p, op, type, loc, &operand, 1);
}

/* Converts `expr` if it is of integers and `other` is of floats. */
static struct ir_expr *
promote(struct glsl_parser *p, struct ir_expr *expr,
        const struct glsl_type *other)
{
   if (expr->type->base_type != GLSL_TYPE_INT ||
       other->base_type != GLSL_TYPE_FLOAT || !glsl_has_120(p))
      return expr;

   return glsl_convert(
      p, expr, glsl_vector_type(GLSL_TYPE_FLOAT, expr->type->vector_elements));
}

static void
promote_either(struct glsl_parser *p, struct ir_expr *operands[2])
{
   if (unlikely(operands[0]->type->base_type != operands[1]->type->base_type)) {
      operands[0] = promote(p, operands[0], operands[1]->type);
      operands[1] = promote(p, operands[1], operands[0]->type);
   }
}

/* A vector is a row on the left, and a column on the right. */
static const struct glsl_type *
product_type(const struct glsl_type *a, const struct glsl_type *b)
{
   if (!glsl_type_is_matrix(a)) {
      return a->vector_elements == b->vector_elements
                ? glsl_vector_type(GLSL_TYPE_FLOAT, b->matrix_columns)
                : NULL;
   }
   return a->matrix_columns == b->vector_elements
             ? glsl_simple_type(GLSL_TYPE_FLOAT, a->vector_elements,
                                b->matrix_columns)
             : NULL;
}

/* NULL if the operands do not go together. */
static const struct glsl_type *
arithmetic_type(bool is_product, const struct glsl_type *a,
                const struct glsl_type *b)
{
   if (!glsl_type_is_numeric(a) || a->base_type != b->base_type)
      return NULL;
   if (glsl_type_is_scalar(b))
      return a;
   if (glsl_type_is_scalar(a))
      return b;
   if (is_product && (glsl_type_is_matrix(a) || glsl_type_is_matrix(b)))
      return product_type(a, b);
   return a == b ? a : NULL;
}

/* Whether a value of this type can be copied or compared as a whole. */
static bool
check_whole_value(struct glsl_parser *p, const struct glsl_type *type,
                  const char *action, source_loc loc)
{
   if (likely(glsl_type_is_basic(type)))
      return true;

   if (type->contains_sampler || type == &glsl_void_type ||
       glsl_type_is_unsized_array(type)) {
      glsl_error(p, loc, "%s '%s' is not allowed", action, TYPE_NAME(p, type));
      return false;
   }

   if (p->language.es ? type->contains_array : glsl_type_is_array(type)) {
      return glsl_has_120(p) ||
             glsl_require_120(p, loc,
                              arena_printf(p->arena, "%s arrays", action));
   }
   return true;
}

struct ir_expr *
glsl_check_binary(struct glsl_parser *p, enum glsl_token_kind token,
                  struct ir_expr *left, struct ir_expr *right, source_loc loc)
{
   enum ir_op op = binary_ops[token];
   struct ir_expr *operands[] = {left, right};
   const struct glsl_type *type = NULL;

   if (unlikely(op == RESERVED))
      return reserved_operator(p, token, loc);

   promote_either(p, operands);
   const struct glsl_type *a = operands[0]->type, *b = operands[1]->type;

   if (op <= ir_op_div) {
      type = arithmetic_type(op == ir_op_mul, a, b);
   } else if (op <= ir_op_gequal) {
      if (a == b && glsl_type_is_scalar(a) && glsl_type_is_numeric(a))
         type = BOOL_TYPE;
   } else if (op <= ir_op_nequal) {
      if (glsl_type_equal(a, b) && !glsl_type_is_error(a)) {
         if (!check_whole_value(p, a, "comparing", loc))
            return glsl_error_expr(p, loc);
         type = BOOL_TYPE;
      }
   } else if (a == BOOL_TYPE && b == BOOL_TYPE) {
      type = BOOL_TYPE;
   }

   if (unlikely(!type))
      return bad_operands(p, token, left->type, right->type, loc);
   return glsl_operation(p, op, type, loc, operands, 2);
}

struct ir_expr *
glsl_check_assignment(struct glsl_parser *p, enum glsl_token_kind token,
                      struct ir_expr *target, struct ir_expr *value,
                      source_loc loc)
{
   enum ir_op op = binary_ops[token];
   const struct glsl_type *type = target->type;

   if (unlikely(op == RESERVED))
      return reserved_operator(p, token, loc);
   if (glsl_is_error(target) || !glsl_check_lvalue(p, target))
      return glsl_error_expr(p, loc);

   if (value->type != type)
      value = glsl_recover_integer(p, value, type);

   struct ir_expr *operands[] = {target, promote(p, value, type)};
   const struct glsl_type *result = operands[1]->type;

   if (op != ir_op_assign)
      result = arithmetic_type(op == ir_op_mul_assign, type, result);
   if (unlikely(!result || !glsl_type_equal(result, type)))
      return bad_operands(p, token, type, value->type, loc);

   if (!check_whole_value(p, type, "assigning", loc))
      return glsl_error_expr(p, loc);
   return glsl_operation(p, op, type, loc, operands, 2);
}

bool
glsl_check_condition(struct glsl_parser *p, const struct ir_expr *expr)
{
   if (unlikely(expr->type != BOOL_TYPE && !glsl_is_error(expr))) {
      glsl_error(p, expr->loc, "a condition must be 'bool', not '%s'",
                 TYPE_NAME(p, expr->type));
   }
   return expr->type == BOOL_TYPE;
}

struct ir_expr *
glsl_check_conditional(struct glsl_parser *p, struct ir_expr *operands[3],
                       source_loc loc)
{
   if (!glsl_check_condition(p, operands[0]) || glsl_is_error(operands[1]) ||
       glsl_is_error(operands[2]))
      return glsl_error_expr(p, loc);

   promote_either(p, &operands[1]);
   const struct glsl_type *type = operands[1]->type;

   if (!glsl_type_equal(type, operands[2]->type)) {
      return glsl_error(p, loc, "'?:' cannot choose between '%s' and '%s'",
                        TYPE_NAME(p, type), TYPE_NAME(p, operands[2]->type));
   }

   if (type != &glsl_void_type && !check_whole_value(p, type, "selecting", loc))
      return glsl_error_expr(p, loc);
   return glsl_operation(p, ir_op_conditional, type, loc, operands, 3);
}
