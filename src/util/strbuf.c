/* SPDX-License-Identifier: MIT */

#include "util/strbuf.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

#include "util/strtod.h"

void
strbuf_append(struct strbuf *buf, const char *text, size_t length)
{
   util_dynarray_reserve(buf->arena, &buf->chars, length + 1);
   memcpy(buf->chars.data + buf->chars.count, text, length);
   buf->chars.count += length;
   buf->chars.data[buf->chars.count] = '\0';
}

void
strbuf_vprintf(struct strbuf *buf, const char *format, va_list args)
{
   size_t length = 63;

   for (size_t room = 0; length >= room;) {
      util_dynarray_reserve(buf->arena, &buf->chars, length + 1);
      room = buf->chars.capacity - buf->chars.count;

      va_list copy;
      va_copy(copy, args);
      length =
         vsnprintf(buf->chars.data + buf->chars.count, room, format, copy);
      va_end(copy);
   }
   buf->chars.count += length;
}

void
strbuf_printf(struct strbuf *buf, const char *format, ...)
{
   va_list args;
   va_start(args, format);
   strbuf_vprintf(buf, format, args);
   va_end(args);
}

char *
arena_printf(struct arena *arena, const char *format, ...)
{
   struct strbuf buf = {arena};
   va_list args;

   va_start(args, format);
   strbuf_vprintf(&buf, format, args);
   va_end(args);
   return buf.chars.data;
}

void
strbuf_float(struct strbuf *buf, float value)
{
   char text[32];

   locale_t previous = util_enter_c_locale();
   for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
      snprintf(text, sizeof(text), "%.*g", digits, value);
      if (util_strtof(text, NULL) == value)
         break;
   }
   util_leave_c_locale(previous);

   strbuf_puts(buf, isnan(value) ? "nan" : text);
   if (isfinite(value) && !strpbrk(text, ".e"))
      strbuf_puts(buf, ".0");
}
