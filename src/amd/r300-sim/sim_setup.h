/* SPDX-License-Identifier: MIT */

/* From clipped vertices to a polygon in the window: the viewport, facing and
 * culling, the sizes of points and lines, and the choice of colours.
 */

#pragma once

#include "sim_context.h"
#include "sim_raster.h"
#include "sim_varying.h"

struct sim_primitive {
   struct sim_polygon polygon;

   /* The values at the first three corners, which fix them everywhere. Each
    * position is (x, y, z, 1 / w) in the window.
    */
   struct sim_vertex vertices[3];

   bool is_triangle, back_facing;
};

/* Takes 1, 2 or 3 vertices. Returns false if there is nothing to draw. */
bool sim_setup(struct sim_context *ctx, const struct r300_routing *routing,
               const struct sim_vertex *const *vertices, unsigned count,
               struct sim_primitive *primitive);
