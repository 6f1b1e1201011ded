/* SPDX-License-Identifier: MIT */

/* Sets of small integers, as arrays of BITSET_WORD. */

#pragma once

#include "util/macros.h"

typedef uint32_t BITSET_WORD;

#define BITSET_WORDS(bits) DIV_ROUND_UP(bits, 32)
#define BITSET_TEST(set, bit) (((set)[(bit) / 32] >> ((bit) % 32)) & 1)
#define BITSET_SET(set, bit) ((set)[(bit) / 32] |= 1u << ((bit) % 32))
#define BITSET_CLEAR(set, bit) ((set)[(bit) / 32] &= ~(1u << ((bit) % 32)))

#define BITSET_FOREACH_SET(bit, set, size)                      \
   for (unsigned bit = bitset_next(set, 0, size); bit < (size); \
        bit = bitset_next(set, bit + 1, size))

/* The first member from `bit` on, or at least `size` if there is none. */
static inline unsigned
bitset_next(const BITSET_WORD *set, unsigned bit, unsigned size)
{
   for (; bit < size; bit = (bit | 31) + 1) {
      BITSET_WORD rest = set[bit / 32] >> (bit % 32);
      if (rest)
         return bit + __builtin_ctz(rest);
   }
   return size;
}
