/* SPDX-License-Identifier: MIT */

#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define MIN2(a, b) ((a) < (b) ? (a) : (b))
#define MAX2(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(x, low, high) ((x) > (low) ? MIN2(x, high) : (low))
#define DIV_ROUND_UP(n, d) (((n) + (d)-1) / (d))
#define ALIGN_POT(n, power_of_two) ((((n)-1) | ((power_of_two)-1)) + 1)
#define BITFIELD_BIT(bit) (1u << (bit))
#define BITFIELD_MASK(bits) ((uint32_t)((1ull << (bits)) - 1))

#define SWAP(a, b)                  \
   do {                             \
      __typeof__(a) swapped_ = (a); \
      (a) = (b);                    \
      (b) = swapped_;               \
   } while (0)

#define container_of(pointer, type, member) \
   ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

#define likely(x) __builtin_expect(!!(x), 1)
#define unlikely(x) __builtin_expect(!!(x), 0)
#define UNREACHABLE(why) (assert(!(why)), __builtin_unreachable())
#define PRINTFLIKE(format_arg, first_arg) \
   __attribute__((format(printf, format_arg, first_arg)))
#define FALLTHROUGH __attribute__((fallthrough))
#define NOINLINE __attribute__((noinline))
#define COLD __attribute__((cold))
/* For a variable that only assert() reads. */
#define ASSERTED __attribute__((unused))

#define u_foreach_bit(bit, mask)                               \
   for (uint32_t bit##_rest = (mask), bit;                     \
        bit##_rest && (bit = __builtin_ctz(bit##_rest), true); \
        bit##_rest &= bit##_rest - 1)

static inline unsigned
util_bitcount(uint32_t mask)
{
   return __builtin_popcount(mask);
}

/* The position of the highest set bit plus one; 0 for 0. */
static inline unsigned
util_last_bit(uint32_t mask)
{
   return mask ? 32 - __builtin_clz(mask) : 0;
}

static inline bool
util_is_power_of_two(uint32_t n)
{
   return n && !(n & (n - 1));
}

static inline uint32_t
util_next_power_of_two(uint32_t n)
{
   return n > 1 ? 1u << util_last_bit(n - 1) : 1;
}

static inline uint32_t
fui(float value)
{
   uint32_t bits;
   memcpy(&bits, &value, sizeof(bits));
   return bits;
}

static inline float
uif(uint32_t bits)
{
   float value;
   memcpy(&value, &bits, sizeof(value));
   return value;
}
