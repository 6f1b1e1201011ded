/* SPDX-License-Identifier: MIT */

#pragma once

#include "compiler/glsl/pp/glsl_lexer.h"
#include "compiler/glsl/pp/glsl_pp.h"

typedef util_dynarray(struct glsl_token) glsl_token_array;

struct glsl_macro {
   /* Most macros are never used, so the body stays text until one is. */
   struct glsl_lexer body_lexer;
   glsl_token_array body, parameters;
   bool body_is_read;
   bool takes_arguments;
   bool expanding;
   const int32_t *predefined_value; /* NULL for the shader's own macros */
   source_loc loc;
};

struct pp_conditional {
   source_loc loc;
   bool taken; /* this group or an earlier one is compiled */
   bool in_else;
};

struct glsl_pp {
   struct arena *arena;
   struct diag_log *log;
   struct glsl_language *language;
   const struct driconf *driconf;
   gl_shader_stage stage;
   uint32_t supported_extensions;

   struct diag_source source;
   struct glsl_names names;
   struct glsl_lexer lexer;
   util_dynarray(struct pp_conditional) conditionals;

   glsl_token_array pending; /* read, from the top, before any more text */
   glsl_token_array work;    /* a stack of the macro calls being put together */
   unsigned nesting, expanded_tokens;

   /* __LINE__ is counted on demand, onwards from the last time. */
   uint32_t line_offset;
   int32_t line, file, version;

   unsigned version_bit;
   int brace_depth;
   bool seen_code, gave_up;
};

static inline bool
pp_token_is(const struct glsl_token *token, const char *text)
{
   return token->length == strlen(text) &&
          !memcmp(token->text, text, token->length);
}

static inline bool
pp_token_is_end(const struct glsl_token *token)
{
   return token->kind == GLSL_TOK_EOF || token->kind == GLSL_TOK_NEWLINE;
}

/* glsl_pp.c */

/* Reports that `token` is not the `expected` thing. Returns false. */
bool pp_expected(struct glsl_pp *pp, const struct glsl_token *token,
                 const char *expected);

/* Ends the input here. */
void pp_stop(struct glsl_pp *pp);

/* Reports that a limit on `what` is passed, and ends the input. */
void pp_give_up(struct glsl_pp *pp, source_loc loc, const char *what,
                unsigned limit);

/* Brings pp->line forward to a place in the shader. */
void pp_count_lines(struct glsl_pp *pp, source_loc loc);

/* glsl_macro.c */

/* Reads the rest of a #define. */
void pp_define(struct glsl_pp *pp, const struct glsl_token *name);
void pp_read_macro_body(struct glsl_pp *pp, struct glsl_macro *macro);

/* glsl_expand.c */

/* The next token, after directives. Only the second expands macros. */
void pp_next_raw(struct glsl_pp *pp, struct glsl_token *token);
void pp_next_expanded(struct glsl_pp *pp, struct glsl_token *token);

/* Replaces a macro's name, if this is a call of it, with pending tokens. */
bool pp_expand(struct glsl_pp *pp, struct glsl_token *name);
void pp_drop_pending(struct glsl_pp *pp);

/* Counts towards GLSL_MAX_EXPANDED_TOKENS. Returns whether to go on. */
bool pp_spend_tokens(struct glsl_pp *pp, source_loc loc, unsigned count);

/* glsl_directive.c */

/* Carries out the directive whose # has just been read. */
void pp_directive(struct glsl_pp *pp);
void pp_read_version(struct glsl_pp *pp);
bool pp_read_macro_name(struct glsl_pp *pp, struct glsl_token *name);

/* glsl_condition.c */

/* Evaluates an expression; *token is its first token, then the one after it. */
bool pp_evaluate(struct glsl_pp *pp, struct glsl_token *token, int64_t *value);
