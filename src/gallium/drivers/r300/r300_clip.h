/* SPDX-License-Identifier: MIT */

/* Clipping on the CPU, for chips with no vertex unit. */

#pragma once

#include "amd/r300/r300_chip.h"

/* The view volume and the user's. Each can add a vertex to a triangle. */
#define R300_CLIP_MAX_PLANES (6 + R300_MAX_CLIP_PLANES)
#define R300_CLIP_MAX_VERTICES (3 + R300_CLIP_MAX_PLANES)

/* Output registers, of which the first is the position. */
struct r300_vertex {
   float values[4 * R300_VS_MAX_OUTPUTS];
};

struct r300_clipper {
   float planes[R300_CLIP_MAX_PLANES][4];
   unsigned num_planes;
   unsigned num_values; /* that a vertex uses */
};

/* `enabled` has a bit for each of the user's planes. */
struct r300_clipper r300_clipper(const float user_planes[][4], unsigned enabled,
                                 unsigned num_values);

/* Clips a point, a line or a triangle in place. Returns how many vertices are
 * left: none, or as many again, or for a triangle those of a convex polygon.
 */
unsigned r300_clip(const struct r300_clipper *clipper,
                   struct r300_vertex vertices[R300_CLIP_MAX_VERTICES],
                   unsigned count);
