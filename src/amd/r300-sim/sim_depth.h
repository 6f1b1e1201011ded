/* SPDX-License-Identifier: MIT */

/* The tests that follow the fragment program: alpha, stencil and depth. */

#pragma once

#include "sim_surface.h"

#define SIM_DEPTH_MAX 0xffffff

struct sim_depth {
   struct r300_zb_cntl cntl;
   struct r300_zb_zstencilcntl funcs;
   struct r300_zb_stencilrefmask stencil[2]; /* for front and back faces */

   bool tests;  /* whether the tests use the buffer */
   bool writes; /* whether the draw can change it */
   bool clears; /* the buffer is the other half of a colour clear */
   uint32_t clear_value;
   struct sim_surface surface;
};

void sim_depth_decode(struct sim_context *ctx,
                      const struct sim_rectangle *scissor,
                      struct sim_depth *depth);

/* Both return the lanes that pass. `z` runs from 0 to SIM_DEPTH_MAX. */
lane_mask sim_alpha_test(struct sim_context *ctx, const struct lanes *alpha,
                         lane_mask lanes);
lane_mask sim_depth_test(const struct sim_depth *depth,
                         const struct sim_batch *batch,
                         const double z[SIM_LANES], bool back_facing,
                         lane_mask lanes);

void sim_depth_clear(const struct sim_depth *depth,
                     const struct sim_batch *batch, lane_mask lanes);
