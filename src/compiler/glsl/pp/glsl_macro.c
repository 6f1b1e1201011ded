/* SPDX-License-Identifier: MIT */

/* The definition of macros. */

#include "compiler/glsl/pp/glsl_pp_private.h"

static int
find_parameter(const struct glsl_macro *macro, const struct glsl_token *token)
{
   if (token->kind == GLSL_TOK_IDENTIFIER) {
      util_dynarray_foreach(&macro->parameters, parameter) {
         if (parameter->name == token->name)
            return parameter - macro->parameters.data;
      }
   }
   return -1;
}

static bool
read_parameters(struct glsl_pp *pp, struct glsl_macro *macro)
{
   struct glsl_token token;

   glsl_lex(&pp->lexer, &token);
   if (token.kind == GLSL_TOK_RPAREN)
      return true;

   for (;;) {
      if (token.kind != GLSL_TOK_IDENTIFIER ||
          find_parameter(macro, &token) >= 0)
         return pp_expected(pp, &token, "a new parameter name");
      if (macro->parameters.count == GLSL_MAX_MACRO_PARAMETERS) {
         pp_give_up(pp, token.loc, "parameters of a macro",
                    GLSL_MAX_MACRO_PARAMETERS);
         return false;
      }
      util_dynarray_append(pp->arena, &macro->parameters, token);

      glsl_lex(&pp->lexer, &token);
      if (token.kind != GLSL_TOK_COMMA) {
         return token.kind == GLSL_TOK_RPAREN ||
                pp_expected(pp, &token, "',' or ')'");
      }
      glsl_lex(&pp->lexer, &token);
   }
}

void
pp_read_macro_body(struct glsl_pp *pp, struct glsl_macro *macro)
{
   struct glsl_token token;

   if (macro->body_is_read)
      return;
   macro->body_is_read = true;

   while (glsl_lex(&macro->body_lexer, &token), !pp_token_is_end(&token)) {
      int parameter = find_parameter(macro, &token);
      if (parameter >= 0) {
         token.kind = GLSL_TOK_PARAMETER;
         token.int_value = parameter;
      }
      if (!pp_spend_tokens(pp, token.loc, 1))
         return;
      util_dynarray_append(pp->arena, &macro->body, token);
   }
}

static bool
check_operators(struct glsl_pp *pp, struct glsl_macro *macro)
{
   pp_read_macro_body(pp, macro);

   util_dynarray_foreach(&macro->body, token) {
      bool lacks_operand = token == macro->body.data ||
                           token == &util_dynarray_top(&macro->body) ||
                           token[1].kind == GLSL_TOK_PASTE;

      if (token->kind == GLSL_TOK_HASH) {
         diag_error(pp->log, token->loc, "GLSL has no strings for # to make");
         return false;
      }
      if (token->kind == GLSL_TOK_PASTE && lacks_operand) {
         diag_error(pp->log, token->loc, "## needs a token on each side");
         return false;
      }
   }
   return true;
}

static bool
same_tokens(const glsl_token_array *a, const glsl_token_array *b)
{
   if (a->count != b->count)
      return false;

   for (unsigned i = 0; i < a->count; i++) {
      if (a->data[i].length != b->data[i].length ||
          memcmp(a->data[i].text, b->data[i].text, a->data[i].length) != 0)
         return false;
   }
   return true;
}

static bool
same_definition(struct glsl_pp *pp, struct glsl_macro *a, struct glsl_macro *b)
{
   pp_read_macro_body(pp, a);
   pp_read_macro_body(pp, b);
   return a->takes_arguments == b->takes_arguments &&
          same_tokens(&a->parameters, &b->parameters) &&
          same_tokens(&a->body, &b->body);
}

void
pp_define(struct glsl_pp *pp, const struct glsl_token *name)
{
   struct glsl_lexer *lexer = &pp->lexer;
   struct glsl_macro *macro = arena_new(pp->arena, struct glsl_macro);

   macro->loc = name->loc;
   macro->takes_arguments = *lexer->cursor == '(';
   lexer->cursor += macro->takes_arguments;
   if (macro->takes_arguments && !read_parameters(pp, macro))
      return;

   const char *body = lexer->cursor;
   macro->body_lexer = *lexer;
   glsl_lexer_skip_line(lexer);
   if (memchr(body, '#', lexer->cursor - body) && !check_operators(pp, macro))
      return;

   struct glsl_macro *old = name->name->macro;
   if (old && !same_definition(pp, old, macro) && !pp->gave_up) {
      diag_error(pp->log, name->loc, "macro '%s' is redefined differently",
                 name->name->text);
      diag_note(pp->log, old->loc, "it was first defined here");
   }
   name->name->macro = macro;
}
