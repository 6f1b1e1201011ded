/* SPDX-License-Identifier: MIT */

/* The scan converter: finds the pixels whose centres a polygon covers. */

#pragma once

#include "sim_lanes.h"

/* The kernel sets up this grid, and a stream cannot change it. */
#define SIM_SUBPIXELS 12

/* In subpixels. Coordinates within this limit cannot overflow an edge. */
#define SIM_MAX_COORDINATE (1 << 28)

struct sim_point {
   int32_t x, y;
};

/* A triangle or a parallelogram, of either winding. */
struct sim_polygon {
   unsigned num_corners;
   struct sim_point corners[4];
   unsigned edge_rule; /* one field of SC_EDGERULE */
};

/* In pixels, inclusive. */
struct sim_rectangle {
   int x0, y0, x1, y1;
};

struct sim_window {
   struct sim_rectangle scissor; /* with no negative coordinate */
   struct sim_rectangle clip[4];
   uint16_t clip_rule; /* a truth table over being in each clip rectangle */
};

/* Twice the signed area. */
static inline int64_t
sim_triangle_area(const struct sim_point p[3])
{
   return (int64_t)(p[1].x - p[0].x) * (p[2].y - p[0].y) -
          (int64_t)(p[2].x - p[0].x) * (p[1].y - p[0].y);
}

typedef void sim_batch_func(void *data, const struct sim_batch *batch);

void sim_rasterize(const struct sim_window *window,
                   const struct sim_polygon *polygon, sim_batch_func *shade,
                   void *data);
