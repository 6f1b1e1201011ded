/* SPDX-License-Identifier: MIT */

#pragma once

#include "compiler/glsl/pp/glsl_pp.h"

/* Prints the tokens of a shader, numbers by value and keywords in <>, then a
 * newline and the messages.
 */
static inline void
preprocess(const char *text, size_t length, const char *define,
           struct strbuf *out)
{
   struct diag_log log = {out->arena};
   struct glsl_language language;
   struct glsl_token token;
   struct glsl_pp_options options = {
      .extensions = BITFIELD_MASK(GLSL_NUM_EXTENSIONS),
      .driconf = &(struct driconf){0},
      .defines = &define,
      .num_defines = define != NULL,
   };
   struct glsl_pp *pp = glsl_pp_create(
      out->arena, &log, diag_add_source(&log, "in", text, length), &options,
      &language);

   for (bool first = true; glsl_pp_next(pp, &token), token.kind;
        first = false) {
      strbuf_puts(out, first ? "" : " ");
      if (token.kind == GLSL_TOK_INT_LITERAL)
         strbuf_printf(out, "%d", (int)token.int_value);
      else if (token.kind == GLSL_TOK_FLOAT_LITERAL)
         strbuf_float(out, token.float_value);
      else if (token.kind < GLSL_TOK_IDENTIFIER)
         strbuf_puts(out, glsl_punctuator_spelling(token.kind));
      else if (token.kind == GLSL_TOK_IDENTIFIER)
         strbuf_puts(out, token.name->text);
      else
         strbuf_printf(out, "<%s>", token.name->text);
   }
   strbuf_putc(out, '\n');
   diag_print(&log, out, false);
}
