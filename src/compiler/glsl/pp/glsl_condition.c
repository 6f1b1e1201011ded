/* SPDX-License-Identifier: MIT */

/* The expressions of #if, #elif and #line. */

#include "compiler/glsl/pp/glsl_pp_private.h"

struct evaluator {
   struct glsl_pp *pp;
   struct glsl_token *token;
   unsigned depth;
   bool unused; /* on the side of && or || that does not count */
};

static const uint8_t precedences[GLSL_TOK_COUNT] = {
   [GLSL_TOK_OR] = 1,    [GLSL_TOK_AND] = 2,       [GLSL_TOK_BAR] = 3,
   [GLSL_TOK_CARET] = 4, [GLSL_TOK_AMPERSAND] = 5, [GLSL_TOK_EQ] = 6,
   [GLSL_TOK_NE] = 6,    [GLSL_TOK_LT] = 7,        [GLSL_TOK_GT] = 7,
   [GLSL_TOK_LE] = 7,    [GLSL_TOK_GE] = 7,        [GLSL_TOK_SHL] = 8,
   [GLSL_TOK_SHR] = 8,   [GLSL_TOK_PLUS] = 9,      [GLSL_TOK_MINUS] = 9,
   [GLSL_TOK_STAR] = 10, [GLSL_TOK_SLASH] = 10,    [GLSL_TOK_PERCENT] = 10,
};
#define UNARY_PRECEDENCE 11

static bool evaluate(struct evaluator *e, unsigned precedence, int64_t *value);

/* Overflow wraps round. */
static int64_t
apply(enum glsl_token_kind op, int64_t a, int64_t b)
{
   /* clang-format off */
   switch (op) {
   case GLSL_TOK_OR:        return a || b;
   case GLSL_TOK_AND:       return a && b;
   case GLSL_TOK_BAR:       return a | b;
   case GLSL_TOK_CARET:     return a ^ b;
   case GLSL_TOK_AMPERSAND: return a & b;
   case GLSL_TOK_EQ:        return a == b;
   case GLSL_TOK_NE:        return a != b;
   case GLSL_TOK_LT:        return a < b;
   case GLSL_TOK_GT:        return a > b;
   case GLSL_TOK_LE:        return a <= b;
   case GLSL_TOK_GE:        return a >= b;
   case GLSL_TOK_SHL:       return (uint64_t)a << (b & 63);
   case GLSL_TOK_SHR:       return a >> (b & 63);
   case GLSL_TOK_PLUS:      return (uint64_t)a + b;
   case GLSL_TOK_MINUS:     return (uint64_t)a - b;
   case GLSL_TOK_STAR:      return (uint64_t)a * b;
   case GLSL_TOK_SLASH:     return b == -1 || !b ? (int64_t)-(uint64_t)a : a / b;
   case GLSL_TOK_PERCENT:   return b == -1 || !b ? 0 : a % b;
   default:                 UNREACHABLE("not a binary operator");
   }
   /* clang-format on */
}

static bool
evaluate_defined(struct evaluator *e, int64_t *value)
{
   pp_next_raw(e->pp, e->token);

   bool parenthesised = e->token->kind == GLSL_TOK_LPAREN;
   if (parenthesised)
      pp_next_raw(e->pp, e->token);
   if (e->token->kind != GLSL_TOK_IDENTIFIER)
      return pp_expected(e->pp, e->token, "a macro name");

   *value = e->token->name->macro != NULL;
   if (!parenthesised)
      return true;
   pp_next_raw(e->pp, e->token);
   return e->token->kind == GLSL_TOK_RPAREN ||
          pp_expected(e->pp, e->token, "')'");
}

/* Leaves its last token in e->token. */
static bool
evaluate_primary(struct evaluator *e, int64_t *value)
{
   switch (e->token->kind) {
   case GLSL_TOK_INT_LITERAL:
      *value = (uint32_t)e->token->int_value;
      return true;

   case GLSL_TOK_LPAREN:
      pp_next_expanded(e->pp, e->token);
      return evaluate(e, 1, value) && (e->token->kind == GLSL_TOK_RPAREN ||
                                       pp_expected(e->pp, e->token, "')'"));

   case GLSL_TOK_IDENTIFIER:
      if (pp_token_is(e->token, "defined"))
         return evaluate_defined(e, value);
      /* GLSL ES 1.00, 3.4: undefined identifiers do not default to 0. */
      *value = 0;
      return e->unused || !e->pp->language->es ||
             pp_expected(e->pp, e->token, "a defined macro");

   default:
      return pp_expected(e->pp, e->token, "an integer expression");
   }
}

static bool
evaluate_unary(struct evaluator *e, int64_t *value)
{
   enum glsl_token_kind op = e->token->kind;
   bool is_unary = op == GLSL_TOK_PLUS || op == GLSL_TOK_MINUS ||
                   op == GLSL_TOK_TILDE || op == GLSL_TOK_BANG;

   if (!is_unary && !evaluate_primary(e, value))
      return false;
   pp_next_expanded(e->pp, e->token);
   if (!is_unary)
      return true;
   if (!evaluate(e, UNARY_PRECEDENCE, value))
      return false;

   *value = op == GLSL_TOK_TILDE  ? ~*value
            : op == GLSL_TOK_BANG ? !*value
                                  : apply(op, 0, *value);
   return true;
}

static bool
evaluate_binary(struct evaluator *e, int64_t *left)
{
   enum glsl_token_kind op = e->token->kind;
   source_loc loc = e->token->loc;
   bool unused = e->unused;
   int64_t right;

   e->unused |= op == (*left ? GLSL_TOK_OR : GLSL_TOK_AND);
   pp_next_expanded(e->pp, e->token);
   if (!evaluate(e, precedences[op] + 1, &right))
      return false;
   e->unused = unused;

   if (!right && !unused && (op == GLSL_TOK_SLASH || op == GLSL_TOK_PERCENT)) {
      diag_error(e->pp->log, loc, "division by zero");
      return false;
   }
   *left = apply(op, *left, right);
   return true;
}

static bool
evaluate(struct evaluator *e, unsigned precedence, int64_t *value)
{
   if (++e->depth > GLSL_MAX_PP_NESTING) {
      pp_give_up(e->pp, e->token->loc, "nested operators", GLSL_MAX_PP_NESTING);
      return false;
   }

   bool valid = evaluate_unary(e, value);
   while (valid && precedences[e->token->kind] >= precedence)
      valid = evaluate_binary(e, value);
   e->depth--;
   return valid;
}

bool
pp_evaluate(struct glsl_pp *pp, struct glsl_token *token, int64_t *value)
{
   return evaluate(&(struct evaluator){pp, token}, 1, value);
}
