/* SPDX-License-Identifier: MIT */

/* A vertex as it leaves the vertex stage. */

#pragma once

#include "amd/r300/r300_program.h"

/* The scalars that can be interpolated: the front colours, the back colours,
 * and the texture components in the order of the rasteriser's packet.
 */
enum {
   SIM_VARYING_COLOR = 0,
   SIM_VARYING_BACK_COLOR = 4 * R300_MAX_COLORS,
   SIM_VARYING_TEXTURE = 8 * R300_MAX_COLORS,
   SIM_NUM_VARYINGS = SIM_VARYING_TEXTURE + 4 * R300_MAX_SETS,
};

struct sim_vertex {
   float position[4];
   float point_size;
   float varyings[SIM_NUM_VARYINGS];
   uint64_t undefined; /* a bit for each varying */
};

static inline unsigned
sim_first_varying(const struct r300_routing *routing, unsigned set)
{
   unsigned first = SIM_VARYING_TEXTURE;

   for (unsigned i = 0; i < set; i++)
      first += MIN2(r300_routing_set_components(routing, i), 4);
   return first;
}

static inline void
sim_set_varying(struct sim_vertex *vertex, unsigned varying, float value,
                bool undefined)
{
   vertex->varyings[varying] = value;
   vertex->undefined &= ~((uint64_t)1 << varying);
   vertex->undefined |= (uint64_t)undefined << varying;
}

static inline void
sim_copy_varying(struct sim_vertex *to, unsigned to_varying,
                 const struct sim_vertex *from, unsigned from_varying)
{
   sim_set_varying(to, to_varying, from->varyings[from_varying],
                   from->undefined >> from_varying & 1);
}
