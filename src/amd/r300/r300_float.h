/* SPDX-License-Identifier: MIT */

/* The fragment units' small floats. */

#pragma once

#include "util/macros.h"

/* fp24, of R300 and R400: a sign, 7 bits of exponent and 16 of fraction. */
#define R300_FP24_SIGN 0x800000
#define R300_FP24_INFINITY 0x7f0000
#define R300_FP24_REBIAS ((127 - 63) << 16)

/* Rounds to nearest. Tiny values become 0 and huge ones the largest number,
 * as the top exponent does not behave alike on all chips.
 */
static inline uint32_t
r300_float_to_fp24(float value)
{
   uint32_t bits = fui(value);
   int32_t magnitude =
      (int32_t)(((bits & 0x7fffffff) + 0x40) >> 7) - R300_FP24_REBIAS;

   if (magnitude < 0x10000)
      return 0;
   return (bits >> 8 & R300_FP24_SIGN) |
          MIN2(magnitude, R300_FP24_INFINITY - 1);
}

static inline float
r300_fp24_to_float(uint32_t word)
{
   uint32_t sign = (word & R300_FP24_SIGN) << 8;
   uint32_t magnitude = word & (R300_FP24_SIGN - 1);

   if (magnitude < 0x10000)
      return uif(sign);
   if (magnitude >= R300_FP24_INFINITY)
      return uif(sign | 0x7f800000 | magnitude << 7);
   return uif(sign | (magnitude + R300_FP24_REBIAS) << 7);
}

/* R500's inline constants: no sign, 4 bits of exponent and 3 of fraction.
 * Codes below this are denormals, whose value is disputed.
 */
#define R500_INLINE_FIRST_NORMAL 0x08
#define R500_INLINE_REBIAS ((127 - 7) << 3)

/* The code for exactly this value, or 0 if there is none. */
static inline unsigned
r500_inline_const(float value)
{
   uint32_t code = (fui(value) >> 20) - R500_INLINE_REBIAS;
   bool fits = code >= R500_INLINE_FIRST_NORMAL && code < 0x80;

   return fits && !(fui(value) & BITFIELD_MASK(20)) ? code : 0;
}

static inline float
r500_inline_value(unsigned code)
{
   if (code < R500_INLINE_FIRST_NORMAL)
      return code * 0x1p-9f;
   return uif((code + R500_INLINE_REBIAS) << 20);
}
