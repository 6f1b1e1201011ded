/* SPDX-License-Identifier: MIT */

#include "gallium/frontends/shader_test/scanner.h"

#include <limits.h>

#include "util/strtod.h"

bool
span_next_line(struct span *text, struct span *line)
{
   const char *c = text->start;
   if (c == text->end)
      return false;

   while (c < text->end && *c != '\n' && *c != '\r')
      c++;
   *line = (struct span){text->start, c};

   c += c < text->end && *c == '\r';
   c += c < text->end && *c == '\n';
   text->start = c;
   return true;
}

static bool
is_separator(char c)
{
   return (unsigned char)c <= ' ' || c == ',' || c == '(' || c == ')' ||
          c == ';';
}

bool
scan_end(struct span *line)
{
   while (line->start < line->end && is_separator(*line->start))
      line->start++;
   return line->start == line->end;
}

bool
span_next_statement(struct span *text, struct span *line)
{
   while (span_next_line(text, line)) {
      const char *comment = memchr(line->start, '#', line->end - line->start);
      if (comment)
         line->end = comment;
      if (!scan_end(line))
         return true;
   }
   return false;
}

bool
scan_word(struct span *line, struct span *word)
{
   if (scan_end(line))
      return false;

   word->start = line->start;
   while (line->start < line->end && !is_separator(*line->start))
      line->start++;
   word->end = line->start;
   return true;
}

bool
scan_words(struct span *line, const char *words)
{
   struct span rest = *line, wanted = {words, words + strlen(words)};

   for (struct span want, got; scan_word(&wanted, &want);) {
      if (!scan_word(&rest, &got) ||
          got.end - got.start != want.end - want.start ||
          memcmp(got.start, want.start, want.end - want.start) != 0)
         return false;
   }
   *line = rest;
   return true;
}

bool
scan_choice(struct span *line, const char *const *words, unsigned *value)
{
   for (unsigned i = 0; words[i]; i++) {
      if (scan_words(line, words[i])) {
         *value = i;
         return true;
      }
   }
   return false;
}

bool
scan_int(struct span *line, int *value)
{
   struct span rest = *line, word;
   if (!scan_word(&rest, &word))
      return false;

   char *end;
   long long number = strtoll(word.start, &end, 0);
   if (end != word.end || number < INT_MIN || number > INT_MAX)
      return false;

   *value = number;
   *line = rest;
   return true;
}

bool
scan_uint(struct span *line, unsigned *value)
{
   struct span rest = *line;
   int number;
   if (!scan_int(&rest, &number) || number < 0)
      return false;

   *value = number;
   *line = rest;
   return true;
}

bool
scan_floats(struct span *line, float *values, unsigned count)
{
   struct span rest = *line, word;

   for (unsigned i = 0; i < count; i++) {
      if (!scan_word(&rest, &word))
         return false;

      char *end;
      if (!strncmp(word.start, "0x", 2))
         values[i] = uif(strtoul(word.start, &end, 16));
      else
         values[i] = util_strtof(word.start, &end);
      if (end == word.start || end + (*end == 'f') != word.end)
         return false;
   }
   *line = rest;
   return true;
}

bool
scan_version(struct span *line, unsigned *version)
{
   float number;
   if (!scan_floats(line, &number, 1) || !(number >= 0 && number < 100))
      return false;

   *version = (unsigned)(number * 10 + 0.5f) * 10;
   return true;
}
