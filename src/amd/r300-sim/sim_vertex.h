/* SPDX-License-Identifier: MIT */

/* The vertex stage as a whole: fetch, the program or its bypass, and the
 * meaning of the outputs.
 */

#pragma once

#include "sim_fetch.h"
#include "sim_varying.h"
#include "sim_vs.h"

#define SIM_REUSED_VERTICES 16

struct sim_vertex_stage {
   struct sim_context *ctx;
   const struct r300_routing *routing;
   const struct sim_vertex_source *source;
   struct sim_vs *vs; /* NULL to bypass the vertex unit */

   /* As on the chip, primitives that share a recent vertex shade it once. */
   unsigned valid; /* a bit for each entry */
   uint32_t indices[SIM_REUSED_VERTICES];
   struct sim_vertex vertices[SIM_REUSED_VERTICES];
};

/* The draw's nth vertex. It lasts until the next call. */
const struct sim_vertex *sim_vertex_get(struct sim_vertex_stage *stage,
                                        unsigned n);
