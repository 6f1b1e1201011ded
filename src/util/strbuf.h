/* SPDX-License-Identifier: MIT */

/* Text that grows in an arena. The library prints nothing itself: printers
 * write to one of these. Begin with `struct strbuf text = {arena};`.
 */

#pragma once

#include <stdarg.h>

#include "util/u_dynarray.h"

struct strbuf {
   struct arena *arena;
   util_dynarray(char) chars;
};

void strbuf_append(struct strbuf *buf, const char *text, size_t length);
void strbuf_vprintf(struct strbuf *buf, const char *format, va_list args);
void strbuf_printf(struct strbuf *buf, const char *format, ...)
   PRINTFLIKE(2, 3);

/* The shortest decimal that reads back as the same float: 0.1, 2.0, 1e+30. */
void strbuf_float(struct strbuf *buf, float value);

static inline void
strbuf_puts(struct strbuf *buf, const char *text)
{
   strbuf_append(buf, text, strlen(text));
}

static inline void
strbuf_putc(struct strbuf *buf, char c)
{
   strbuf_append(buf, &c, 1);
}

/* Always NUL-terminated. Appending may move it. */
static inline const char *
strbuf_str(const struct strbuf *buf)
{
   return buf->chars.count ? buf->chars.data : "";
}

char *arena_printf(struct arena *arena, const char *format, ...)
   PRINTFLIKE(2, 3);
