/* SPDX-License-Identifier: MIT */

/* Expressions, by precedence climbing. A finish_*() rule takes its first
 * operand ready-made, and reads whatever of its kind follows.
 */

#include "compiler/glsl/parser.h"

/* A chain of binary operators is cut after this many, to keep the IR shallow.
 */
#define MAX_CHAIN 16

enum precedence {
   NOT_AN_OPERATOR,
   ASSIGNMENT,
   CONDITIONAL,
   LOGICAL_OR,
   LOGICAL_XOR,
   LOGICAL_AND,
   BITWISE_OR,
   BITWISE_XOR,
   BITWISE_AND,
   EQUALITY,
   RELATIONAL,
   SHIFT,
   ADDITIVE,
   MULTIPLICATIVE,
   POSTFIX,
};

/* Of the tokens that can follow an operand. */
static const uint8_t precedences[GLSL_TOK_COUNT] = {
   [GLSL_TOK_ASSIGN] = ASSIGNMENT,
   [GLSL_TOK_ADD_ASSIGN] = ASSIGNMENT,
   [GLSL_TOK_SUB_ASSIGN] = ASSIGNMENT,
   [GLSL_TOK_MUL_ASSIGN] = ASSIGNMENT,
   [GLSL_TOK_DIV_ASSIGN] = ASSIGNMENT,
   [GLSL_TOK_MOD_ASSIGN] = ASSIGNMENT,
   [GLSL_TOK_SHL_ASSIGN] = ASSIGNMENT,
   [GLSL_TOK_SHR_ASSIGN] = ASSIGNMENT,
   [GLSL_TOK_AND_ASSIGN] = ASSIGNMENT,
   [GLSL_TOK_XOR_ASSIGN] = ASSIGNMENT,
   [GLSL_TOK_OR_ASSIGN] = ASSIGNMENT,
   [GLSL_TOK_QUESTION] = CONDITIONAL,
   [GLSL_TOK_OR] = LOGICAL_OR,
   [GLSL_TOK_XOR] = LOGICAL_XOR,
   [GLSL_TOK_AND] = LOGICAL_AND,
   [GLSL_TOK_BAR] = BITWISE_OR,
   [GLSL_TOK_CARET] = BITWISE_XOR,
   [GLSL_TOK_AMPERSAND] = BITWISE_AND,
   [GLSL_TOK_EQ] = EQUALITY,
   [GLSL_TOK_NE] = EQUALITY,
   [GLSL_TOK_LT] = RELATIONAL,
   [GLSL_TOK_GT] = RELATIONAL,
   [GLSL_TOK_LE] = RELATIONAL,
   [GLSL_TOK_GE] = RELATIONAL,
   [GLSL_TOK_SHL] = SHIFT,
   [GLSL_TOK_SHR] = SHIFT,
   [GLSL_TOK_PLUS] = ADDITIVE,
   [GLSL_TOK_MINUS] = ADDITIVE,
   [GLSL_TOK_STAR] = MULTIPLICATIVE,
   [GLSL_TOK_SLASH] = MULTIPLICATIVE,
   [GLSL_TOK_PERCENT] = MULTIPLICATIVE,
   [GLSL_TOK_DOT] = POSTFIX,
   [GLSL_TOK_LBRACKET] = POSTFIX,
   [GLSL_TOK_INC] = POSTFIX,
   [GLSL_TOK_DEC] = POSTFIX,
};

static struct ir_expr *parse_unary(struct glsl_parser *p);

static enum precedence
next_precedence(const struct glsl_parser *p)
{
   return precedences[p->token.kind];
}

static void
push_operand(struct glsl_parser *p, struct ir_expr *operand)
{
   util_dynarray_append(p->arena, &p->operands, operand);
}

/* Pops the operands from `first` on; they stay valid until the next push. */
static struct ir_expr **
pop_operands(struct glsl_parser *p, uint32_t first, uint32_t *count)
{
   *count = p->operands.count - first;
   p->operands.count = first;
   return *count ? &p->operands.data[first] : NULL;
}

/* From parenthesis to parenthesis. False if any argument is in error. */
static bool
push_arguments(struct glsl_parser *p)
{
   bool valid = true;

   glsl_expect(p, GLSL_TOK_LPAREN);
   if (p->token.kind != GLSL_TOK_RPAREN && !glsl_accept(p, GLSL_TOK_VOID)) {
      do {
         struct ir_expr *arg = glsl_parse_assignment(p);

         valid &= !glsl_is_error(arg);
         push_operand(p, arg);
      } while (glsl_accept(p, GLSL_TOK_COMMA));
   }
   glsl_expect(p, GLSL_TOK_RPAREN);
   return valid;
}

struct ir_expr *
glsl_parse_constructor(struct glsl_parser *p, const struct glsl_type *type,
                       source_loc loc)
{
   uint32_t first = p->operands.count, num_args;
   bool valid = push_arguments(p) && !glsl_type_is_error(type);
   struct ir_expr **args = pop_operands(p, first, &num_args);

   return valid ? glsl_check_constructor(p, type, args, num_args, loc)
                : glsl_error_expr(p, loc);
}

static struct ir_expr *
parse_call(struct glsl_parser *p, struct glsl_name *name, source_loc loc)
{
   const struct glsl_symbol *callee = glsl_lookup_callee(p, name, loc);
   bool valid = callee && callee->kind != GLSL_SYMBOL_VARIABLE;

   if (!callee)
      glsl_error(p, loc, "function '%s' is not declared", name->text);
   else if (!valid)
      glsl_error(p, loc, "'%s' is a variable, not a function", name->text);

   uint32_t first = p->operands.count, num_args;
   valid &= push_arguments(p);
   struct ir_expr **args = pop_operands(p, first, &num_args);

   return valid ? glsl_check_call(p, callee, args, num_args, loc)
                : glsl_error_expr(p, loc);
}

struct ir_expr *
glsl_parse_name_use(struct glsl_parser *p, struct glsl_name *name,
                    source_loc loc)
{
   const struct glsl_symbol *symbol = glsl_lookup(p, name, loc);

   if (unlikely(symbol && symbol->kind == GLSL_SYMBOL_TYPE)) {
      const struct glsl_type *type = symbol->type;

      if (p->token.kind == GLSL_TOK_LBRACKET)
         type = glsl_parse_array_type(p, type);
      return glsl_parse_constructor(p, type, loc);
   }

   if (p->token.kind == GLSL_TOK_LPAREN)
      return parse_call(p, name, loc);
   if (likely(symbol && symbol->kind == GLSL_SYMBOL_VARIABLE))
      return glsl_reference(p, symbol->var, loc);
   return glsl_check_variable(p, name, loc);
}

static struct ir_expr *
parse_literal(struct glsl_parser *p, enum glsl_base_type base_type,
              union ir_scalar value)
{
   struct ir_expr *literal =
      ir_literal(p->arena, base_type, value, p->token.loc);

   glsl_advance(p);
   return literal;
}

static struct ir_expr *
parse_selection(struct glsl_parser *p, struct ir_expr *base)
{
   if (p->token.kind != GLSL_TOK_IDENTIFIER) {
      glsl_syntax_error(p, "a field or a swizzle");
      return glsl_error_expr(p, base->loc);
   }

   const struct glsl_name *name = p->token.name;
   source_loc loc = p->token.loc;

   glsl_advance(p);
   if (likely(!glsl_accept(p, GLSL_TOK_LPAREN)))
      return glsl_check_selection(p, base, name, loc);

   glsl_accept(p, GLSL_TOK_VOID);
   glsl_expect(p, GLSL_TOK_RPAREN);
   return glsl_check_method(p, base, name, loc);
}

static struct ir_expr *
parse_postfix_operator(struct glsl_parser *p, struct ir_expr *operand)
{
   enum glsl_token_kind kind = p->token.kind;
   source_loc loc = p->token.loc;

   glsl_advance(p);
   if (kind == GLSL_TOK_DOT)
      return parse_selection(p, operand);
   if (kind != GLSL_TOK_LBRACKET)
      return glsl_check_unary(p, kind, true, operand, loc);

   struct ir_expr *index = glsl_parse_expression(p);

   glsl_expect(p, GLSL_TOK_RBRACKET);
   return glsl_check_index(p, operand, index, loc);
}

static struct ir_expr *
finish_postfix(struct glsl_parser *p, struct ir_expr *expr)
{
   while (next_precedence(p) == POSTFIX)
      expr = parse_postfix_operator(p, expr);
   return expr;
}

static struct ir_expr *
parse_prefix_operator(struct glsl_parser *p)
{
   enum glsl_token_kind kind = p->token.kind;
   source_loc loc = p->token.loc;

   glsl_advance(p);
   glsl_nest(p, &p->expr_depth, "expressions");
   struct ir_expr *operand = parse_unary(p);
   p->expr_depth--;
   return glsl_check_unary(p, kind, false, operand, loc);
}

static struct ir_expr *
parse_unary(struct glsl_parser *p)
{
   const struct glsl_token *token = &p->token;
   source_loc loc = token->loc;
   struct ir_expr *expr;

   switch (token->kind) {
   case GLSL_TOK_IDENTIFIER: {
      struct glsl_name *name = token->name;

      glsl_advance(p);
      expr = glsl_parse_name_use(p, name, loc);
      break;
   }
   case GLSL_TOK_FLOAT_LITERAL:
      expr = parse_literal(p, GLSL_TYPE_FLOAT,
                           (union ir_scalar){.f = token->float_value});
      break;
   case GLSL_TOK_INT_LITERAL:
      expr = parse_literal(p, GLSL_TYPE_INT,
                           (union ir_scalar){.i = token->int_value});
      break;
   case GLSL_TOK_TRUE:
   case GLSL_TOK_FALSE:
      expr =
         parse_literal(p, GLSL_TYPE_BOOL,
                       (union ir_scalar){.i = token->kind == GLSL_TOK_TRUE});
      break;
   case GLSL_TOK_LPAREN:
      glsl_advance(p);
      expr = glsl_parse_expression(p);
      glsl_expect(p, GLSL_TOK_RPAREN);
      break;
   case GLSL_TOK_PLUS:
   case GLSL_TOK_MINUS:
   case GLSL_TOK_BANG:
   case GLSL_TOK_TILDE:
   case GLSL_TOK_INC:
   case GLSL_TOK_DEC:
      return parse_prefix_operator(p);
   default:
      if (!glsl_token_types[token->kind]) {
         glsl_syntax_error(p, "an expression");
         return glsl_error_expr(p, loc);
      }
      expr = glsl_parse_constructor(p, glsl_parse_type(p), loc);
      break;
   }

   return finish_postfix(p, expr);
}

/* The operands from `first` on and then `last`, joined by commas. */
static struct ir_expr *
pop_sequence(struct glsl_parser *p, uint32_t first, struct ir_expr *last)
{
   uint32_t count;

   push_operand(p, last);
   struct ir_expr **operands = pop_operands(p, first, &count);

   return glsl_operation(p, ir_op_sequence, last->type, operands[0]->loc,
                         operands, count);
}

/* Returns a leaf with the value of a chain so far. If that takes an assignment
 * to a temporary, pushes it.
 */
static struct ir_expr *
cut_chain(struct glsl_parser *p, struct ir_expr *chain)
{
   source_loc loc = chain->loc;

   if (glsl_is_error(chain))
      return chain;
   if (chain->is_constant)
      return ir_constant(p->arena, chain->type, glsl_constant_value(p, chain),
                         loc);

   struct ir_variable *var = glsl_temporary(p, chain->type, loc);

   glsl_emit(p, ir_stmt_declare, NULL, loc)->var = var;
   push_operand(
      p, ir_assign(p->arena, ir_variable_ref(p->arena, var, loc), chain));
   return ir_variable_ref(p->arena, var, loc);
}

/* Takes the binary operators that bind more tightly than `floor`. */
static struct ir_expr *
finish_binary(struct glsl_parser *p, struct ir_expr *left,
              enum precedence floor)
{
   uint32_t first = p->operands.count;
   enum precedence precedence;

   for (unsigned length = 1; (precedence = next_precedence(p)) > floor;
        length++) {
      enum glsl_token_kind kind = p->token.kind;
      source_loc loc = p->token.loc;

      if (unlikely(length % MAX_CHAIN == 0))
         left = cut_chain(p, left);

      glsl_advance(p);
      struct ir_expr *right = parse_unary(p);

      if (next_precedence(p) > precedence)
         right = finish_binary(p, right, precedence);
      left = glsl_check_binary(p, kind, left, right, loc);
   }

   return likely(p->operands.count == first) ? left
                                             : pop_sequence(p, first, left);
}

static struct ir_expr *
finish_assignment(struct glsl_parser *p, struct ir_expr *left)
{
   if (next_precedence(p) > CONDITIONAL)
      left = finish_binary(p, left, CONDITIONAL);
   if (next_precedence(p) == NOT_AN_OPERATOR)
      return left;

   enum glsl_token_kind kind = p->token.kind;
   source_loc loc = p->token.loc;

   glsl_advance(p);
   if (kind != GLSL_TOK_QUESTION)
      return glsl_check_assignment(p, kind, left, glsl_parse_assignment(p),
                                   loc);

   struct ir_expr *operands[3] = {left, glsl_parse_expression(p)};

   glsl_expect(p, GLSL_TOK_COLON);
   operands[2] = glsl_parse_assignment(p);
   return glsl_check_conditional(p, operands, loc);
}

struct ir_expr *
glsl_parse_assignment(struct glsl_parser *p)
{
   glsl_nest(p, &p->expr_depth, "expressions");
   struct ir_expr *expr = parse_unary(p);

   if (next_precedence(p) != NOT_AN_OPERATOR)
      expr = finish_assignment(p, expr);
   p->expr_depth--;
   return expr;
}

static struct ir_expr *
finish_sequence(struct glsl_parser *p, struct ir_expr *expr)
{
   if (likely(p->token.kind != GLSL_TOK_COMMA))
      return expr;

   uint32_t first = p->operands.count;

   while (glsl_accept(p, GLSL_TOK_COMMA)) {
      push_operand(p, expr);
      expr = glsl_parse_assignment(p);
   }
   return pop_sequence(p, first, expr);
}

struct ir_expr *
glsl_parse_expression(struct glsl_parser *p)
{
   return finish_sequence(p, glsl_parse_assignment(p));
}

struct ir_expr *
glsl_parse_expression_from(struct glsl_parser *p, struct ir_expr *primary)
{
   return finish_sequence(p, finish_assignment(p, finish_postfix(p, primary)));
}
