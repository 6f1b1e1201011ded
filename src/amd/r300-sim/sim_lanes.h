/* SPDX-License-Identifier: MIT */

/* Pixels are shaded in batches of 2x2 quads, one pixel to a lane, so that the
 * cost of dispatching an instruction is shared and its arithmetic is a loop
 * that the C compiler vectorises.
 *
 * Lane 4q is the top-left pixel of quad q, 4q + 1 is to its right, and 4q + 2
 * and 4q + 3 are below those.
 */

#pragma once

#include "util/macros.h"

#define SIM_LANES 64
#define SIM_QUADS (SIM_LANES / 4)

typedef uint64_t lane_mask;

#define ALL_LANES (~(lane_mask)0)
#define LANE_BIT(lane) ((lane_mask)1 << (lane))

#define foreach_lane(lane) for (unsigned lane = 0; lane < SIM_LANES; lane++)

#define foreach_lane_in(lane, mask)                                 \
   for (lane_mask lane##_rest = (mask), lane;                       \
        lane##_rest && (lane = __builtin_ctzll(lane##_rest), true); \
        lane##_rest &= lane##_rest - 1)

/* One channel of one register. */
struct lanes {
   _Alignas(max_align_t) float v[SIM_LANES];
   lane_mask undefined; /* these depend on something that was never written */
};

/* Quads of one primitive. */
struct sim_batch {
   unsigned num_quads;
   lane_mask covered;
   int32_t x[SIM_LANES], y[SIM_LANES];
};

static inline void
lanes_fill(struct lanes *lanes, float value)
{
   foreach_lane(i)
      lanes->v[i] = value;
   lanes->undefined = 0;
}

/* The bits of `set` where `choice` is set, and those of `clear` elsewhere. */
static inline lane_mask
lane_mask_select(lane_mask choice, lane_mask set, lane_mask clear)
{
   return (choice & set) | (~choice & clear);
}

/* Every lane of each quad that has a lane in the mask. */
static inline lane_mask
lane_mask_whole_quads(lane_mask mask)
{
   mask |= mask >> 1;
   mask |= mask >> 2;
   return (mask & 0x1111111111111111) * 0xf;
}

static inline void
lanes_copy_masked(struct lanes *restrict to, const struct lanes *restrict from,
                  lane_mask mask)
{
   if (mask == ALL_LANES) {
      memcpy(to->v, from->v, sizeof(to->v));
   } else {
      foreach_lane_in(i, mask)
         to->v[i] = from->v[i];
   }
   to->undefined = lane_mask_select(mask, from->undefined, to->undefined);
}

/* NaN becomes 0. */
static inline void
lanes_saturate(struct lanes *lanes)
{
   foreach_lane(i)
      lanes->v[i] = CLAMP(lanes->v[i], 0.0f, 1.0f);
}
