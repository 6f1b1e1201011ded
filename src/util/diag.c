/* SPDX-License-Identifier: MIT */

#include "util/diag.h"

/* How much of a long line is shown on each side of the caret. */
#define CONTEXT_WIDTH 100

const struct diag_source *
diag_add_source(struct diag_log *log, const char *name, const char *text,
                size_t length)
{
   const struct diag_source *last =
      log->sources.count ? util_dynarray_top(&log->sources) : NULL;
   struct diag_source *source = arena_new(log->arena, struct diag_source);

   *source = (struct diag_source){
      .name = name,
      .text = text,
      .length = length,
      /* The end of a source is a place too. */
      .base = last ? last->base + last->length + 1 : SOURCE_LOC_NONE + 1,
   };
   util_dynarray_append(log->arena, &log->sources, source);
   return source;
}

static void
find_lines(struct arena *arena, struct diag_source *source)
{
   const char *text = source->text;

   util_dynarray_append(arena, &source->line_starts, 0);
   for (uint32_t i = 0; i < source->length; i++) {
      bool before_lf = i + 1 < source->length && text[i + 1] == '\n';
      if (text[i] == '\n' || (text[i] == '\r' && !before_lf))
         util_dynarray_append(arena, &source->line_starts, i + 1);
   }
}

struct diag_position
diag_locate(const struct diag_log *log, source_loc loc)
{
   struct diag_source *source = NULL;
   util_dynarray_foreach(&log->sources, candidate) {
      if (loc >= (*candidate)->base)
         source = *candidate;
   }
   if (!source)
      return (struct diag_position){0};

   if (!source->line_starts.count)
      find_lines(log->arena, source);

   const uint32_t *starts = source->line_starts.data;
   uint32_t offset = MIN2(loc - source->base, source->length);
   unsigned line = 0, past = source->line_starts.count;
   while (past - line > 1) {
      unsigned middle = (line + past) / 2;
      *(starts[middle] <= offset ? &line : &past) = middle;
   }

   uint32_t end =
      past < source->line_starts.count ? starts[past] : source->length;
   while (end > starts[line] &&
          (source->text[end - 1] == '\n' || source->text[end - 1] == '\r'))
      end--;

   return (struct diag_position){
      .source = source,
      .line = line + 1,
      .column = offset - starts[line] + 1,
      .line_text = source->text + starts[line],
      .line_length = end - starts[line],
   };
}

void
diag_vreport(struct diag_log *log, enum diag_severity severity, source_loc loc,
             const char *format, va_list args)
{
   log->num_errors += severity == DIAG_ERROR;

   /* A flood of warnings must not hide why the compile failed. */
   bool first_error = severity == DIAG_ERROR && log->num_errors == 1;
   if (log->messages.count >= DIAG_MAX_MESSAGES && !first_error) {
      log->num_dropped++;
      return;
   }

   struct strbuf text = {log->arena};
   strbuf_vprintf(&text, format, args);
   util_dynarray_append(log->arena, &log->messages,
                        (struct diag_message){severity, loc, text.chars.data});
}

#define DEFINE_REPORTER(name, severity)                                     \
   void name(struct diag_log *log, source_loc loc, const char *format, ...) \
   {                                                                        \
      va_list args;                                                         \
      va_start(args, format);                                               \
      diag_vreport(log, severity, loc, format, args);                       \
      va_end(args);                                                         \
   }

DEFINE_REPORTER(diag_error, DIAG_ERROR)
DEFINE_REPORTER(diag_warning, DIAG_WARNING)
DEFINE_REPORTER(diag_note, DIAG_NOTE)

/* Control characters from a user's file must not reach the terminal. */
static char
printable(char c)
{
   return ((unsigned char)c < ' ' && c != '\t') || c == 0x7f ? '?' : c;
}

static void
print_line_and_caret(struct strbuf *out, const struct diag_position *at,
                     bool colour)
{
   unsigned caret = MIN2(at->column - 1, at->line_length);
   unsigned first = caret - MIN2(caret, CONTEXT_WIDTH);
   unsigned end = MIN2(at->line_length, caret + CONTEXT_WIDTH);

   for (unsigned i = first; i < end; i++)
      strbuf_putc(out, printable(at->line_text[i]));
   strbuf_putc(out, '\n');

   for (unsigned i = first; i < caret; i++) {
      bool utf8_continuation = (at->line_text[i] & 0xc0) == 0x80;
      if (!utf8_continuation)
         strbuf_putc(out, at->line_text[i] == '\t' ? '\t' : ' ');
   }
   strbuf_puts(out, colour ? "\033[1;32m^\033[m\n" : "^\n");
}

void
diag_print(const struct diag_log *log, struct strbuf *out, bool colour)
{
   static const char *const labels[][2] = {
      [DIAG_ERROR] = {"error: ", "\033[1;31merror:\033[m "},
      [DIAG_WARNING] = {"warning: ", "\033[1;35mwarning:\033[m "},
      [DIAG_NOTE] = {"note: ", "\033[1;36mnote:\033[m "},
   };

   util_dynarray_foreach(&log->messages, message) {
      struct diag_position at = diag_locate(log, message->loc);

      if (at.source)
         strbuf_printf(out, "%s:%u:%u: ", at.source->name, at.line, at.column);
      strbuf_puts(out, labels[message->severity][colour]);
      for (const char *c = message->text; *c; c++)
         strbuf_putc(out, printable(*c));
      strbuf_putc(out, '\n');
      if (at.source)
         print_line_and_caret(out, &at, colour);
   }

   if (log->num_dropped) {
      strbuf_printf(out, "%s%u more messages are not shown\n",
                    labels[DIAG_NOTE][colour], log->num_dropped);
   }
}
