/* SPDX-License-Identifier: MIT */

/* The values that a primitive has at the pixels of a batch. */

#pragma once

#include "sim_fs.h"
#include "sim_setup.h"

/* Runs the rasteriser's program, which fills the fragment temporaries. */
void sim_interpolate_inputs(const struct r300_routing *routing,
                            const struct sim_primitive *primitive,
                            const struct sim_batch *batch, struct sim_fs *fs);

/* In units of a 24-bit buffer, with the polygon offset. */
void sim_interpolate_depth(struct sim_context *ctx,
                           const struct sim_primitive *primitive,
                           const struct sim_batch *batch,
                           double depth[SIM_LANES]);
