/* SPDX-License-Identifier: MIT */

/* Macro expansion.
 *
 * A call is replaced by pushing its expansion on pp->pending, to be read
 * again. A marker below it tells when the macro may be expanded once more.
 */

#include "compiler/glsl/pp/glsl_pp_private.h"

/* Part of pp->work, which moves as it grows. */
struct span {
   unsigned start, end;
};

static void
append(struct glsl_pp *pp, glsl_token_array *array, struct glsl_token token)
{
   util_dynarray_append(pp->arena, array, token);
}

bool
pp_spend_tokens(struct glsl_pp *pp, source_loc loc, unsigned count)
{
   pp->expanded_tokens += count;
   if (pp->expanded_tokens > GLSL_MAX_EXPANDED_TOKENS)
      pp_give_up(pp, loc, "tokens in macros", GLSL_MAX_EXPANDED_TOKENS);
   return !pp->gave_up;
}

static bool
pop_pending(struct glsl_pp *pp, struct glsl_token *token)
{
   while (pp->pending.count) {
      *token = util_dynarray_pop(&pp->pending);
      if (token->kind != GLSL_TOK_END_OF_MACRO)
         return true;
      token->macro->expanding = false;
   }
   return false;
}

void
pp_drop_pending(struct glsl_pp *pp)
{
   struct glsl_token token;

   while (pop_pending(pp, &token))
      continue;
}

static void
push_pending(struct glsl_pp *pp, struct glsl_token below, struct span tokens)
{
   if (!pp_spend_tokens(pp, below.loc, tokens.end - tokens.start + 1))
      return;

   append(pp, &pp->pending, below);
   for (unsigned i = tokens.end; i-- > tokens.start;)
      append(pp, &pp->pending, pp->work.data[i]);
}

void
pp_next_raw(struct glsl_pp *pp, struct glsl_token *token)
{
   if (pop_pending(pp, token)) {
      if (token->kind == GLSL_TOK_IDENTIFIER && token->name->macro)
         token->no_expand |= token->name->macro->expanding;
      return;
   }

   while (glsl_lex(&pp->lexer, token), token->kind == GLSL_TOK_DIRECTIVE)
      pp_directive(pp);
}

void
pp_next_expanded(struct glsl_pp *pp, struct glsl_token *token)
{
   do
      pp_next_raw(pp, token);
   while (token->kind == GLSL_TOK_IDENTIFIER && token->name->macro &&
          pp_expand(pp, token));
}

/* Puts the arguments on pp->work. Each begins with a token that stands for
 * its parameter, and whose int_value is the number of tokens that follow.
 */
static bool
read_arguments(struct glsl_pp *pp, const struct glsl_token *name,
               const struct glsl_macro *macro)
{
   unsigned start = pp->work.count, header = start, count = 1, depth = 0;
   struct glsl_token token;

   append(pp, &pp->work, (struct glsl_token){GLSL_TOK_PARAMETER});
   while (pp_next_raw(pp, &token), depth || token.kind != GLSL_TOK_RPAREN) {
      if (!pp_spend_tokens(pp, name->loc, 1))
         return false;
      if (pp_token_is_end(&token)) {
         diag_error(pp->log, name->loc, "the call of macro '%s' has no ')'",
                    name->name->text);
         append(pp, &pp->pending, token);
         return false;
      }

      depth +=
         (token.kind == GLSL_TOK_LPAREN) - (token.kind == GLSL_TOK_RPAREN);
      if (!depth && token.kind == GLSL_TOK_COMMA) {
         header = pp->work.count;
         token = (struct glsl_token){GLSL_TOK_PARAMETER};
         count++;
      } else {
         pp->work.data[header].int_value++;
      }
      append(pp, &pp->work, token);
   }

   if (!macro->parameters.count && pp->work.count == start + 1)
      count = 0;
   if (count != macro->parameters.count) {
      diag_error(pp->log, name->loc, "macro '%s' takes %u argument%s, not %u",
                 name->name->text, macro->parameters.count,
                 macro->parameters.count == 1 ? "" : "s", count);
   }
   return count == macro->parameters.count;
}

static struct span
find_argument(const struct glsl_pp *pp, unsigned header, unsigned index)
{
   for (; index; index--)
      header += 1 + pp->work.data[header].int_value;
   return (struct span){header + 1,
                        header + 1 + pp->work.data[header].int_value};
}

/* An argument is expanded by itself, as if the text ended after it. */
static void
append_expanded(struct glsl_pp *pp, struct span argument, source_loc loc)
{
   struct glsl_token token = {GLSL_TOK_EOF, .loc = loc};

   if (++pp->nesting > GLSL_MAX_PP_NESTING)
      pp_give_up(pp, loc, "nested macro calls", GLSL_MAX_PP_NESTING);

   push_pending(pp, token, argument);
   while (pp_next_expanded(pp, &token), !pp_token_is_end(&token))
      append(pp, &pp->work, token);
   pp->nesting--;
}

/* Joins pp->work's token at `right` to the one before it. */
static void
paste(struct glsl_pp *pp, unsigned right, source_loc loc)
{
   struct glsl_token *pair = &pp->work.data[right - 1], joined;
   struct diag_source source = {.length = pair[0].length + pair[1].length + 1};
   struct glsl_lexer lexer;

   source.text = arena_printf(pp->arena, "%.*s%.*s\n", pair[0].length,
                              pair[0].text, pair[1].length, pair[1].text);
   glsl_lexer_init(&lexer, pp->log, &pp->names, &source);

   /* A slash would begin a comment with most things. */
   bool valid =
      pair[0].kind != GLSL_TOK_SLASH || pair[1].kind == GLSL_TOK_ASSIGN;
   if (valid)
      glsl_lex(&lexer, &joined);

   if (!valid || lexer.cursor != lexer.last_newline ||
       joined.kind == GLSL_TOK_DIRECTIVE) {
      diag_error(pp->log, loc, "pasting '%.*s' and '%.*s' gives no token",
                 pair[0].length, pair[0].text, pair[1].length, pair[1].text);
   } else {
      pair[0] = joined;
      pair[0].loc = loc;
      memmove(pair + 1, pair + 2, (--pp->work.count - right) * sizeof(*pair));
   }
   pp_spend_tokens(pp, loc, source.length / 8);
}

/* Appends the macro's body to pp->work, with the arguments filled in. */
static void
substitute(struct glsl_pp *pp, const struct glsl_macro *macro,
           unsigned arguments, source_loc loc)
{
   const glsl_token_array *body = &macro->body;
   unsigned left = 0; /* where the operand before a ## begins */

   for (unsigned i = 0; i < body->count && pp_spend_tokens(pp, loc, 1); i++) {
      bool pasted_to_left = body->data[i].kind == GLSL_TOK_PASTE;
      struct glsl_token token = body->data[i += pasted_to_left];
      bool pasted =
         pasted_to_left ||
         (i + 1 < body->count && body->data[i + 1].kind == GLSL_TOK_PASTE);
      unsigned start = pp->work.count;

      if (token.kind != GLSL_TOK_PARAMETER) {
         token.loc = loc;
         append(pp, &pp->work, token);
      } else {
         struct span argument = find_argument(pp, arguments, token.int_value);
         if (!pasted) {
            append_expanded(pp, argument, loc);
         } else if (pp_spend_tokens(pp, loc, argument.end - argument.start)) {
            for (unsigned t = argument.start; t < argument.end; t++)
               append(pp, &pp->work, pp->work.data[t]);
         }
      }

      if (!pasted_to_left)
         left = start;
      else if (left < start && start < pp->work.count)
         paste(pp, start, loc);
   }
}

static void
expand_predefined(struct glsl_pp *pp, struct glsl_token *token)
{
   const int32_t *value = token->name->macro->predefined_value;

   if (value == &pp->line)
      pp_count_lines(pp, token->loc);

   token->kind = GLSL_TOK_INT_LITERAL;
   token->int_value = *value;
   token->text = arena_printf(pp->arena, "%d", (int)*value);
   token->length = strlen(token->text);
   append(pp, &pp->pending, *token);
}

static bool
accept_open_parenthesis(struct glsl_pp *pp)
{
   struct glsl_token next;

   pp_next_raw(pp, &next);
   if (next.kind != GLSL_TOK_LPAREN)
      append(pp, &pp->pending, next);
   return next.kind == GLSL_TOK_LPAREN;
}

bool
pp_expand(struct glsl_pp *pp, struct glsl_token *name)
{
   struct glsl_macro *macro = name->name->macro;
   unsigned arguments = pp->work.count;

   if (macro->predefined_value) {
      expand_predefined(pp, name);
      return true;
   }
   if (name->no_expand ||
       (macro->takes_arguments && !accept_open_parenthesis(pp)))
      return false;

   if (!macro->takes_arguments || read_arguments(pp, name, macro)) {
      struct glsl_token end = {GLSL_TOK_END_OF_MACRO, .loc = name->loc,
                               .macro = macro};
      unsigned start = pp->work.count;

      pp_read_macro_body(pp, macro);
      substitute(pp, macro, arguments, name->loc);
      push_pending(pp, end, (struct span){start, pp->work.count});
      macro->expanding = true;
   }
   pp->work.count = arguments;
   return true;
}
