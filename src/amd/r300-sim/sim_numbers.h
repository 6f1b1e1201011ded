/* SPDX-License-Identifier: MIT */

/* The arithmetic of the fragment units, done in the host's floats. R300 and
 * R400 truncate each step to 24 bits; R500 has IEEE's rounding. Neither has
 * denormals. Nothing here branches, so that loops over lanes vectorise.
 */

#pragma once

#include <float.h>
#include <math.h>

#include "util/macros.h"

struct sim_numbers {
   uint32_t kept_bits;
   float least;    /* the smallest magnitude that is not zero */
   float headroom; /* multiplying by this overflows what the chip cannot hold */
   bool zero_times_anything_is_zero;
};

#define SIM_FP24 \
   ((struct sim_numbers){~BITFIELD_MASK(7), 0x1p-62f, 0x1p64f, true})
#define SIM_FP32 ((struct sim_numbers){UINT32_MAX, FLT_MIN, 1})

static inline float
sim_truncate(struct sim_numbers numbers, float x)
{
   return uif(fui(x) & numbers.kept_bits);
}

/* Gives the value that a register would hold. */
static inline float
sim_round(struct sim_numbers numbers, float x)
{
   uint32_t kept = fabsf(x) < numbers.least ? fui(-0.0f) : numbers.kept_bits;
   return uif(fui(x) & kept) * numbers.headroom * (1 / numbers.headroom);
}

static inline float
sim_multiply(struct sim_numbers numbers, float a, float b)
{
   uint32_t vanishes = -(uint32_t)((a == 0) | (b == 0)) &
                       -(uint32_t)numbers.zero_times_anything_is_zero;
   return uif(fui(a * b) & numbers.kept_bits & ~vanishes);
}

/* floorf() is a call on hosts whose vector unit lacks it. */
static inline float
sim_floor(float x)
{
   float shift = copysignf(0x1p23f, x);
   float nearest = fabsf(x) < 0x1p23f ? (x + shift) - shift : x;

   return nearest > x ? nearest - 1 : nearest;
}
