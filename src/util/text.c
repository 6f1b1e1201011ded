/* SPDX-License-Identifier: MIT */

#include "util/text.h"

static bool
starts_with(const struct diag_source *source, const char *mark)
{
   return source->length >= strlen(mark) &&
          !memcmp(source->text, mark, strlen(mark));
}

/* With or without a mark: in UTF-16, every other byte of ASCII is a NUL. */
static bool
is_utf16(const struct diag_source *source)
{
   const char *c = source->text;

   return starts_with(source, "\xff\xfe") || starts_with(source, "\xfe\xff") ||
          (source->length >= 4 && !c[0] != !c[1] && !c[0] == !c[2] &&
           !c[1] == !c[3]);
}

bool
text_check(struct diag_log *log, const struct diag_source *source,
           struct diag_source *clean)
{
   const char *start = source->text, *end = start + source->length;

   if (starts_with(source, "\xef\xbb\xbf"))
      start += 3;
   while (end > start && !end[-1])
      end--;

   if (is_utf16(source)) {
      diag_error(log, SOURCE_LOC_NONE, "%s is UTF-16 text; save it as UTF-8",
                 source->name);
      return false;
   }

   const char *nul = memchr(start, '\0', end - start);
   if (nul) {
      diag_error(log, SOURCE_LOC_NONE,
                 "%s is a binary file, not text: byte %td is a NUL",
                 source->name, nul - source->text);
      return false;
   }

   *clean = diag_slice(source, start, end);
   return true;
}
