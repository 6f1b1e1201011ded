/* SPDX-License-Identifier: MIT */

/* For tests of input that is too large to write out. */

#pragma once

#include <pthread.h>

#include "util/strbuf.h"
#include "util/tests/unit.h"

/* A text: start, `open` many times, middle, `close` as many times, end. In
 * `open`, '@' is the repetition's number from 1, and '$' is one less.
 */
struct shape {
   const char *start, *open, *middle, *close, *end;
};

static inline void
shape_print(const struct shape *shape, unsigned count, struct strbuf *text)
{
   strbuf_puts(text, shape->start);
   for (unsigned i = 1; i <= count; i++) {
      for (const char *c = shape->open; *c; c++) {
         if (*c == '@' || *c == '$')
            strbuf_printf(text, "%u", i - (*c == '$'));
         else
            strbuf_putc(text, *c);
      }
   }
   strbuf_puts(text, shape->middle);
   for (unsigned i = 0; i < count; i++)
      strbuf_puts(text, shape->close);
   strbuf_puts(text, shape->end);
}

/* AddressSanitizer's frames are several times larger. */
#if defined(__has_feature) && !defined(__SANITIZE_ADDRESS__)
#define SMALL_STACK_SIZE ((__has_feature(address_sanitizer) ? 2048 : 256) << 10)
#elif defined(__SANITIZE_ADDRESS__)
#define SMALL_STACK_SIZE (2048 << 10)
#else
#define SMALL_STACK_SIZE (256 << 10)
#endif

static inline void
run_on_small_stack(void *(*function)(void *data), void *data)
{
   pthread_attr_t attributes;
   pthread_t thread;

   pthread_attr_init(&attributes);
   pthread_attr_setstacksize(&attributes, SMALL_STACK_SIZE);
   assert_int_equal(pthread_create(&thread, &attributes, function, data), 0);
   pthread_join(thread, NULL);
   pthread_attr_destroy(&attributes);
}
