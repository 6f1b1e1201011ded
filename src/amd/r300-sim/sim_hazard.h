/* SPDX-License-Identifier: MIT */

/* Missing flushes. The simulator has no caches and finishes each draw before
 * the next packet, so it would draw the right picture where a card would not.
 */

#pragma once

#include "sim_context.h"

/* The colour targets, and then the depth buffer. */
#define SIM_DEPTH_SURFACE R300_MAX_TARGETS
#define SIM_NUM_SURFACES (R300_MAX_TARGETS + 1)

struct sim_binding {
   const struct r300_sim_buffer *buffer; /* NULL for none */
   uint32_t offset, layout;
};

/* Zero at the start of a stream, since the kernel flushes after each. */
struct sim_hazards {
   /* Surfaces with pixels still on their way to memory. They arrive after a
    * flush of their cache and then a wait.
    */
   struct sim_binding drawn[SIM_NUM_SURFACES];
   unsigned flushed; /* a bit for each */

   /* What each texture unit has read since its cache was invalidated. */
   struct sim_binding sampled[R300_MAX_TEXTURE_UNITS];
   unsigned trusted_units; /* those whose cache holds nothing stale */

   /* The vertex unit's memory that unfinished draws may still read. */
   bool vertices_in_flight;
   BITSET_WORD constants_in_use[BITSET_WORDS(R300_PVS_VECTORS)];
};

/* Call before the write takes effect. */
void sim_hazard_write(struct sim_hazards *hazards, struct sim_context *ctx,
                      unsigned address, uint32_t value);

/* These note what a draw uses. Give the textures before the surfaces. */
void sim_hazard_vertex_unit(struct sim_hazards *hazards,
                            struct sim_context *ctx);
void sim_hazard_texture(struct sim_hazards *hazards, struct sim_context *ctx,
                        unsigned unit);
void sim_hazard_surface(struct sim_hazards *hazards, struct sim_context *ctx,
                        unsigned surface);
