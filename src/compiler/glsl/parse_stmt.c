/* SPDX-License-Identifier: MIT */

/* Statements. Each rule appends what it reads at p->tail. */

#include "compiler/glsl/parser.h"

/* A chain of `else if` is cut after this many arms, to keep the IR shallow. */
#define MAX_ARMS 16

static void parse_statement(struct glsl_parser *p);

void
glsl_parse_block(struct glsl_parser *p)
{
   glsl_advance(p);
   while (p->token.kind != GLSL_TOK_RBRACE && p->token.kind != GLSL_TOK_EOF) {
      parse_statement(p);
      if (unlikely(p->derailed))
         glsl_recover(p);
   }
   glsl_expect(p, GLSL_TOK_RBRACE);
}

/* A statement or block that is part of another statement, as a list. */
static struct ir_stmt *
parse_body(struct glsl_parser *p)
{
   struct ir_stmt **outer_tail = p->tail;
   struct ir_stmt *list = NULL;

   p->tail = &list;
   if (p->token.kind == GLSL_TOK_LBRACE)
      glsl_parse_block(p);
   else
      parse_statement(p);
   p->tail = outer_tail;
   return list;
}

static struct ir_stmt *
parse_scoped_body(struct glsl_parser *p)
{
   struct glsl_scope outer = glsl_push_scope(p);
   struct ir_stmt *list = parse_body(p);

   glsl_pop_scope(p, outer);
   return list;
}

static bool
at_type(struct glsl_parser *p)
{
   if (p->token.kind != GLSL_TOK_IDENTIFIER)
      return p->token.kind >= GLSL_TOK_STRUCT;

   const struct glsl_symbol *symbol =
      glsl_lookup(p, p->token.name, p->token.loc);
   return symbol && symbol->kind == GLSL_SYMBOL_TYPE;
}

/* Reads an expression, or else the type that begins a declaration. */
static struct ir_expr *
parse_expression_or_type(struct glsl_parser *p, const struct glsl_type **type)
{
   source_loc loc = p->token.loc;

   if (at_type(p)) {
      *type = glsl_parse_type(p);
      if (p->token.kind != GLSL_TOK_LPAREN)
         return NULL;
      return glsl_parse_expression_from(p,
                                        glsl_parse_constructor(p, *type, loc));
   }

   if (p->token.kind != GLSL_TOK_IDENTIFIER)
      return glsl_parse_expression(p);

   struct glsl_name *name = p->token.name;

   glsl_advance(p);
   if (unlikely(p->token.kind == GLSL_TOK_IDENTIFIER)) {
      *type = glsl_error(p, loc, "'%s' is not a type", name->text)->type;
      return NULL;
   }
   return glsl_parse_expression_from(p, glsl_parse_name_use(p, name, loc));
}

/* A declaration, an expression or nothing, with its semicolon. */
static void
parse_simple_statement(struct glsl_parser *p)
{
   source_loc loc = p->token.loc;
   const struct glsl_type *type;

   if (glsl_accept(p, GLSL_TOK_SEMICOLON))
      return;

   if (glsl_at_qualifier(p) || p->token.kind == GLSL_TOK_PRECISION) {
      glsl_parse_declaration(p);
      return;
   }

   struct ir_expr *expr = parse_expression_or_type(p, &type);

   if (expr) {
      glsl_emit(p, ir_stmt_expr, expr, loc);
      glsl_expect(p, GLSL_TOK_SEMICOLON);
   } else {
      glsl_parse_declarators(p, &(struct glsl_qualifiers){0}, type, loc);
   }
}

static struct ir_expr *
parse_parenthesized_condition(struct glsl_parser *p)
{
   glsl_expect(p, GLSL_TOK_LPAREN);
   struct ir_expr *condition = glsl_parse_expression(p);
   glsl_check_condition(p, condition);
   glsl_expect(p, GLSL_TOK_RPAREN);
   return condition;
}

static struct ir_expr *
boolean(struct glsl_parser *p, bool value, source_loc loc)
{
   return ir_literal(p->arena, GLSL_TYPE_BOOL, (union ir_scalar){.i = value},
                     loc);
}

static void
emit_set_flag(struct glsl_parser *p, struct ir_variable *flag, bool value)
{
   struct ir_expr *target = ir_variable_ref(p->arena, flag, flag->loc);

   glsl_emit(p, ir_stmt_expr,
             ir_assign(p->arena, target, boolean(p, value, flag->loc)),
             flag->loc);
}

/* Whether a condition is a constant, with this value. */
static bool
is_always(const struct glsl_parser *p, const struct ir_expr *condition,
          bool value)
{
   return condition->is_constant &&
          condition->type == glsl_scalar_type(GLSL_TYPE_BOOL) &&
          glsl_constant_value(p, condition)->i == value;
}

/* Code that a constant condition rules out is checked and then dropped, so
 * that the linker does not demand what it mentions.
 */
static struct ir_stmt *
parse_branch(struct glsl_parser *p, bool is_dead)
{
   uint32_t num_references = p->function->references.count;
   struct ir_stmt *list = parse_scoped_body(p);

   if (!is_dead)
      return list;

   p->function->references.count = num_references;
   return NULL;
}

/* Reads up to MAX_ARMS arms, each in the else list of the one before. If more
 * follow, returns the last else list for the caller to fill.
 */
static struct ir_stmt **
parse_arms(struct glsl_parser *p)
{
   unsigned outer_depth = p->stmt_depth;
   struct ir_stmt **outer_tail = NULL, **rest = NULL;
   bool is_decided = false;

   for (unsigned arm = 1;; arm++) {
      source_loc loc = p->token.loc;

      glsl_expect(p, GLSL_TOK_IF);
      struct ir_expr *condition = parse_parenthesized_condition(p);
      struct ir_stmt *stmt = glsl_emit(p, ir_stmt_if, condition, loc);

      if (!outer_tail)
         outer_tail = p->tail;
      stmt->then_list =
         parse_branch(p, is_decided || is_always(p, condition, false));
      is_decided |= is_always(p, condition, true);

      if (!glsl_accept(p, GLSL_TOK_ELSE))
         break;
      if (p->token.kind != GLSL_TOK_IF) {
         stmt->else_list = parse_branch(p, is_decided);
         break;
      }
      if (arm == MAX_ARMS) {
         rest = &stmt->else_list;
         break;
      }

      p->tail = &stmt->else_list;
      p->stmt_depth++;
   }

   p->tail = outer_tail;
   p->stmt_depth = outer_depth;
   return rest;
}

/* A long chain becomes
 *
 *    bool pending = false;
 *    if (a) ... else if (b) ... else pending = true;
 *    if (pending) { pending = false; if (c) ... else pending = true; }
 *    if (pending) { pending = false; if (d) ... else ... }
 */
static void
parse_if(struct glsl_parser *p)
{
   source_loc loc = p->token.loc;
   struct ir_stmt **start = p->tail;
   struct ir_stmt **rest = parse_arms(p);

   if (likely(!rest))
      return;

   struct ir_variable *pending =
      glsl_temporary(p, glsl_scalar_type(GLSL_TYPE_BOOL), loc);

   ir_insert_stmt(p->arena, start, ir_stmt_declare, boolean(p, false, loc), loc)
      ->var = pending;

   p->stmt_depth++;
   while (rest) {
      struct ir_stmt *piece =
         glsl_emit(p, ir_stmt_if, ir_variable_ref(p->arena, pending, loc), loc);

      p->tail = rest;
      emit_set_flag(p, pending, true);
      p->tail = &piece->then_list;
      emit_set_flag(p, pending, false);
      rest = parse_arms(p);
      p->tail = &piece->next;
   }
   p->stmt_depth--;
}

/* Of `while` and `for`, where it may declare a variable. */
static struct ir_expr *
parse_loop_condition(struct glsl_parser *p)
{
   struct glsl_qualifiers qualifiers = {0};
   struct ir_expr *condition = NULL;
   const struct glsl_type *type;

   if (glsl_at_qualifier(p)) {
      glsl_parse_qualifiers(p, &qualifiers);
      type = glsl_parse_type(p);
   } else {
      condition = parse_expression_or_type(p, &type);
   }

   if (!condition)
      condition = glsl_parse_condition_variable(p, &qualifiers, type);
   glsl_check_condition(p, condition);
   return condition;
}

static void
parse_for_header(struct glsl_parser *p, struct ir_loop *loop)
{
   parse_simple_statement(p);
   if (p->derailed) {
      p->semicolons_in_header = 2;
      return;
   }

   if (p->token.kind != GLSL_TOK_SEMICOLON)
      loop->condition = parse_loop_condition(p);
   glsl_expect(p, GLSL_TOK_SEMICOLON);
   if (p->derailed) {
      p->semicolons_in_header = 1;
      return;
   }

   if (p->token.kind != GLSL_TOK_RPAREN)
      loop->step = glsl_parse_expression(p);
}

static void
parse_loop(struct glsl_parser *p)
{
   enum glsl_token_kind keyword = p->token.kind;
   source_loc loc = p->token.loc;
   struct ir_loop *loop = arena_new(p->arena, struct ir_loop);
   struct glsl_scope outer = glsl_push_scope(p);

   glsl_advance(p);
   loop->is_do_while = keyword == GLSL_TOK_DO;
   if (!loop->is_do_while) {
      glsl_expect(p, GLSL_TOK_LPAREN);
      if (keyword == GLSL_TOK_FOR)
         parse_for_header(p, loop);
      else
         loop->condition = parse_loop_condition(p);
      glsl_expect(p, GLSL_TOK_RPAREN);
   }

   /* The body shares the scope of the header. */
   p->loop_depth++;
   loop->body = parse_body(p);
   p->loop_depth--;
   glsl_pop_scope(p, outer);

   if (loop->is_do_while) {
      if (!glsl_accept(p, GLSL_TOK_WHILE))
         glsl_syntax_error(p, "'while'");
      loop->condition = parse_parenthesized_condition(p);
      glsl_expect(p, GLSL_TOK_SEMICOLON);
   }
   glsl_emit(p, ir_stmt_loop, NULL, loc)->loop = loop;
}

static void
parse_return(struct glsl_parser *p)
{
   const struct ir_function *function = p->function;
   const struct glsl_type *expected = function->return_type;
   source_loc loc = p->token.loc;
   struct ir_expr *value = NULL;

   glsl_advance(p);
   if (p->token.kind != GLSL_TOK_SEMICOLON)
      value = glsl_parse_expression(p);

   const struct glsl_type *type = value ? value->type : &glsl_void_type;

   if (value && expected == &glsl_void_type) {
      glsl_error(p, loc, "'%s' is void, so it cannot return a value",
                 function->name);
   } else if (!glsl_type_equal(type, expected) && !glsl_type_is_error(type) &&
              !glsl_type_is_error(expected)) {
      glsl_error(p, loc, "'%s' must return '%s', not '%s'", function->name,
                 TYPE_NAME(p, expected), TYPE_NAME(p, type));
   }

   p->has_return = true;
   glsl_emit(p, ir_stmt_return, value, loc);
   glsl_expect(p, GLSL_TOK_SEMICOLON);
}

static void
parse_jump(struct glsl_parser *p, enum ir_stmt_kind kind)
{
   source_loc loc = p->token.loc;

   if (kind != ir_stmt_discard && !p->loop_depth)
      glsl_error(p, loc, "'%s' is not inside a loop", p->token.name->text);
   if (kind == ir_stmt_discard && p->shader->stage != MESA_SHADER_FRAGMENT)
      glsl_error(p, loc, "only a fragment shader can discard");

   glsl_advance(p);
   glsl_emit(p, kind, NULL, loc);
   glsl_expect(p, GLSL_TOK_SEMICOLON);
}

static void
parse_scoped_block(struct glsl_parser *p)
{
   struct glsl_scope outer = glsl_push_scope(p);

   glsl_parse_block(p);
   glsl_pop_scope(p, outer);
}

static void
parse_statement(struct glsl_parser *p)
{
   glsl_nest(p, &p->stmt_depth, "statements");

   switch (p->token.kind) {
   case GLSL_TOK_LBRACE:
      parse_scoped_block(p);
      break;
   case GLSL_TOK_IF:
      parse_if(p);
      break;
   case GLSL_TOK_FOR:
   case GLSL_TOK_WHILE:
   case GLSL_TOK_DO:
      parse_loop(p);
      break;
   case GLSL_TOK_RETURN:
      parse_return(p);
      break;
   case GLSL_TOK_BREAK:
      parse_jump(p, ir_stmt_break);
      break;
   case GLSL_TOK_CONTINUE:
      parse_jump(p, ir_stmt_continue);
      break;
   case GLSL_TOK_DISCARD:
      parse_jump(p, ir_stmt_discard);
      break;
   default:
      parse_simple_statement(p);
      break;
   }

   p->stmt_depth--;
}
