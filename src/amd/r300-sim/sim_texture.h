/* SPDX-License-Identifier: MIT */

/* A texture unit's registers, decoded and checked against its buffer.
 *
 * Tiled surfaces are stored as plain rows. Software cannot tell, as long as it
 * lets only the GPU touch them, but the tiling still sets their alignment.
 */

#pragma once

#include "sim_context.h"
#include "sim_format.h"

#define SIM_MAX_LEVELS 16

struct sim_level {
   const uint8_t *data;
   int size[3];
   size_t row_stride, slice_stride; /* a cube's faces are its slices */
};

struct sim_texture {
   bool enabled;
   enum r300_tx_type type;
   struct sim_format format;
   unsigned select[4]; /* an enum r300_select for each of RGBA */
   unsigned srgb;      /* a bit for each component */
   float border[4];    /* components, like a texel's */

   struct r300_tx_filter0 filter;
   float lod_bias;
   unsigned first_level, last_level;
   struct sim_level levels[SIM_MAX_LEVELS];
};

/* The kernel's rule on size, which holds for every unit that is enabled. */
void sim_texture_check(struct sim_context *ctx, unsigned unit);

/* For an enabled unit. One whose format is not modelled acts as disabled. */
void sim_texture_decode(struct sim_context *ctx, unsigned unit,
                        struct sim_texture *texture);
