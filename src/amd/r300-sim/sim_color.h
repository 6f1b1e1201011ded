/* SPDX-License-Identifier: MIT */

/* From the fragment program's outputs to the colour buffers. */

#pragma once

#include "sim_blend.h"
#include "sim_surface.h"

struct sim_target {
   struct sim_surface surface;
   struct sim_format format;
   struct sim_blend blend;
   struct r300_rb3d_ropcntl logic_op;

   unsigned output;     /* of the fragment program */
   unsigned channel[4]; /* of that output, for each component */
   unsigned written;    /* a bit for each component */
};

struct sim_color {
   unsigned enabled; /* a bit for each target */
   struct sim_target targets[R300_MAX_TARGETS];
};

void sim_color_decode(struct sim_context *ctx,
                      const struct sim_rectangle *scissor,
                      struct sim_color *color);

void sim_color_write(struct sim_context *ctx, const struct sim_target *target,
                     const struct lanes rgba[4], const struct sim_batch *batch,
                     lane_mask lanes);
