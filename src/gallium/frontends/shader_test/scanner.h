/* SPDX-License-Identifier: MIT */

/* Reads piglit's line-based formats a word at a time. */

#pragma once

#include "util/diag.h"

/* A stretch of a file's text. The text goes on to a NUL at or past `end`. */
struct span {
   const char *start, *end;
};

/* Takes the next line from `text`, without its ending. */
bool span_next_line(struct span *text, struct span *line);

/* The same, but leaves out comments from '#' on, and lines that are blank. */
bool span_next_statement(struct span *text, struct span *line);

/* Each of these passes over spaces, commas and parentheses, and then takes
 * something from the start of the line, or returns false and takes nothing.
 */
bool scan_word(struct span *line, struct span *word);
bool scan_words(struct span *line, const char *words);
bool scan_int(struct span *line, int *value);
bool scan_uint(struct span *line, unsigned *value);
bool scan_end(struct span *line);

/* A hexadecimal integer gives the float's bits. */
bool scan_floats(struct span *line, float *values, unsigned count);

/* One of a NULL-terminated list of words; its position is the value. */
bool scan_choice(struct span *line, const char *const *words, unsigned *value);

/* A version such as 1.20, as 120. */
bool scan_version(struct span *line, unsigned *version);

static inline char *
span_string(struct arena *arena, struct span span)
{
   return arena_strndup(arena, span.start, span.end - span.start);
}
