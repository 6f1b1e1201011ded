/* SPDX-License-Identifier: MIT */

/* A typed array that grows in an arena. Zero-initialise one to begin:
 *
 *    util_dynarray(unsigned) primes = {0};
 *    util_dynarray_append(arena, &primes, 2);
 */

#pragma once

#include "util/arena.h"

#define util_dynarray(type)     \
   struct {                     \
      type *data;               \
      uint32_t count, capacity; \
   }

/* Makes room for `more` elements past the end. Growing moves the elements. */
#define util_dynarray_reserve(arena, array, more)                \
   (unlikely((array)->capacity - (array)->count < (more))        \
       ? (void)((array)->data = util_dynarray_grow(              \
                   arena, (array)->data, sizeof(*(array)->data), \
                   (array)->count, more, &(array)->capacity))    \
       : (void)0)

/* The value's expression must not itself append to the array. */
#define util_dynarray_append(arena, array, ...)      \
   do {                                              \
      util_dynarray_reserve(arena, array, 1);        \
      (array)->data[(array)->count] = (__VA_ARGS__); \
      (array)->count++;                              \
   } while (0)

#define util_dynarray_top(array) ((array)->data[(array)->count - 1])
#define util_dynarray_pop(array) ((array)->data[--(array)->count])

/* `element` points at each element in turn. */
#define util_dynarray_foreach(array, element)                  \
   for (__typeof__((array)->data + 0) element = (array)->data; \
        element && element != (array)->data + (array)->count; element++)

static inline void *
util_dynarray_grow(struct arena *arena, const void *data, size_t element_size,
                   size_t count, size_t more, uint32_t *capacity)
{
   size_t grown = MAX2(count + MAX2(count, more), 8);
   void *copy = arena_alloc(arena, arena_array_size(element_size, grown));

   *capacity = grown;
   return count ? memcpy(copy, data, count * element_size) : copy;
}
