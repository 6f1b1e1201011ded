/* SPDX-License-Identifier: MIT */

/* Turns text into tokens, or passes over it without making any. */

#pragma once

#include "compiler/glsl/pp/glsl_names.h"

/* The text ends with a newline that the cursor never passes, so scanning loops
 * need no other bound. A copy of a lexer is a bookmark.
 */
struct glsl_lexer {
   struct diag_log *log;
   struct glsl_names *names;
   const char *text, *cursor, *last_newline;
   const char *next_slash; /* no comment begins between the cursor and this */
   const char
      *line_began_after; /* the cursor, when a newline was last passed */
   source_loc base;
   bool in_directive; /* stay at a newline, and return GLSL_TOK_NEWLINE */
};

void glsl_lexer_init(struct glsl_lexer *lexer, struct diag_log *log,
                     struct glsl_names *names,
                     const struct diag_source *source);

/* Every word comes out as GLSL_TOK_IDENTIFIER. */
void glsl_lex(struct glsl_lexer *lexer, struct glsl_token *token);

/* Moves to the next newline that is not in a comment. */
void glsl_lexer_skip_line(struct glsl_lexer *lexer);

/* Moves past the # of the #elif, #else or #endif that ends the present group.
 * Returns false if there is none.
 */
bool glsl_lexer_skip_group(struct glsl_lexer *lexer);

/* Sets the kind and the value of the number at `text`, and returns its end. */
const char *glsl_lex_number(struct arena *arena, const char *text,
                            struct glsl_token *token);

enum glsl_character_class {
   GLSL_CHAR_OTHER,
   GLSL_CHAR_AMBIGUOUS, /* may begin a comment, a number or a directive */
   GLSL_CHAR_BLANK,
   GLSL_CHAR_NEWLINE,
   GLSL_CHAR_DIGIT,
   GLSL_CHAR_LETTER,
};

extern const uint8_t glsl_character_classes[256];

static inline enum glsl_character_class
glsl_class_of(char c)
{
   return glsl_character_classes[(unsigned char)c];
}

static inline bool
glsl_is_word_character(char c)
{
   return glsl_class_of(c) >= GLSL_CHAR_DIGIT;
}

static inline bool
glsl_is_digit(char c)
{
   return c >= '0' && c <= '9';
}
