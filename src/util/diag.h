/* SPDX-License-Identifier: MIT */

/* Source texts, places in them, and the messages that point there.
 *
 * A place is one 32-bit number: the sources of a log lie end to end in one
 * address space. Lines and columns are only worked out for a message, so a
 * clean compile never counts them.
 */

#pragma once

#include "util/strbuf.h"

/* source->base plus a byte offset. */
typedef uint32_t source_loc;
#define SOURCE_LOC_NONE 0

struct diag_source {
   const char *name;
   const char *text; /* borrowed; lines end with LF, CRLF or CR */
   uint32_t length;
   source_loc base;
   util_dynarray(uint32_t) line_starts; /* filled on first use */
};

enum diag_severity {
   DIAG_ERROR,
   DIAG_WARNING,
   DIAG_NOTE, /* belongs to the message before it */
};

struct diag_message {
   enum diag_severity severity;
   source_loc loc;
   const char *text;
};

/* Past this many, messages are counted and dropped. */
#define DIAG_MAX_MESSAGES 200

/* Begin with `struct diag_log log = {arena};`. */
struct diag_log {
   struct arena *arena;
   util_dynarray(struct diag_source *) sources;
   util_dynarray(struct diag_message) messages;
   unsigned num_errors, num_dropped;
};

struct diag_position {
   const struct diag_source *source; /* NULL for SOURCE_LOC_NONE */
   unsigned line, column;            /* from 1; the column counts bytes */
   const char *line_text;
   unsigned line_length;
};

const struct diag_source *diag_add_source(struct diag_log *log,
                                          const char *name, const char *text,
                                          size_t length);

/* A part of a source, such as one section. Its places are the whole's. */
static inline struct diag_source
diag_slice(const struct diag_source *whole, const char *start, const char *end)
{
   return (struct diag_source){
      .name = whole->name,
      .text = start,
      .length = end - start,
      .base = whole->base + (start - whole->text),
   };
}

struct diag_position diag_locate(const struct diag_log *log, source_loc loc);

void diag_vreport(struct diag_log *log, enum diag_severity severity,
                  source_loc loc, const char *format, va_list args);
void diag_error(struct diag_log *log, source_loc loc, const char *format, ...)
   PRINTFLIKE(3, 4);
void diag_warning(struct diag_log *log, source_loc loc, const char *format, ...)
   PRINTFLIKE(3, 4);
void diag_note(struct diag_log *log, source_loc loc, const char *format, ...)
   PRINTFLIKE(3, 4);

/* Every message as "file:line:column: error: text", the line and a caret. */
void diag_print(const struct diag_log *log, struct strbuf *out, bool colour);
