/* SPDX-License-Identifier: MIT */

/* Clipping against planes, in clip space. */

#pragma once

#include "sim_varying.h"

#define SIM_MAX_CLIP_PLANES (6 + R300_MAX_CLIP_PLANES)
#define SIM_MAX_CLIPPED_VERTICES (3 + SIM_MAX_CLIP_PLANES)

/* A plane keeps the positions whose dot product with it is not negative. */
struct sim_planes {
   unsigned count;
   float planes[SIM_MAX_CLIP_PLANES][4];
};

/* Whether all the vertices are outside one and the same plane. */
bool sim_clip_rejects(const struct sim_planes *planes,
                      const struct sim_vertex *vertices, unsigned count);

/* Returns whether anything is left. */
bool sim_clip_line(const struct sim_planes *planes, struct sim_vertex ends[2]);

/* Turns the first three vertices into a polygon, and returns its size. */
unsigned sim_clip_triangle(const struct sim_planes *planes,
                           struct sim_vertex polygon[SIM_MAX_CLIPPED_VERTICES]);
