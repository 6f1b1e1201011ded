/* SPDX-License-Identifier: MIT */

/* Vertex fetch: from a draw packet and the arrays to the input registers. */

#pragma once

#include "sim_context.h"
#include "sim_scalar.h"

#define SIM_MAX_ARRAYS 16

struct sim_array {
   const struct r300_sim_buffer *buffer;
   uint32_t offset;       /* in bytes */
   unsigned size, stride; /* in dwords */
};

struct sim_arrays {
   struct sim_array arrays[SIM_MAX_ARRAYS];
   unsigned count;
};

/* A draw's vertices. Whoever fills this in has checked that `words` or
 * `index_buffer` holds `count` of them.
 */
struct sim_vertex_source {
   struct r300_vf_cntl cntl;
   unsigned count;
   const uint32_t *words;       /* vertices or indices in the packet */
   const uint8_t *index_buffer; /* or NULL */
   const struct sim_arrays *arrays;
};

/* Applies the kernel's rule on the sizes of the arrays. */
void sim_fetch_check(struct sim_context *ctx,
                     const struct sim_vertex_source *source);

/* The index of the draw's nth vertex. */
uint32_t sim_fetch_index(struct sim_context *ctx,
                         const struct sim_vertex_source *source, unsigned n);

void sim_fetch_vertex(struct sim_context *ctx,
                      const struct sim_vertex_source *source, uint32_t index,
                      struct vec4 inputs[R300_VS_MAX_INPUTS]);
