/* SPDX-License-Identifier: MIT */

/* Any primitives as a list of points, lines or triangles. Each keeps its
 * winding, and has its provoking vertex last.
 */

#pragma once

#include "pipe/p_defines.h"

struct r300_prim_list {
   enum mesa_prim source, mode;
   unsigned size;         /* vertices in each */
   unsigned count;        /* primitives */
   unsigned num_vertices; /* of the source, less any that make no primitive */
};

struct r300_prim_list r300_prim_list(enum mesa_prim mode,
                                     unsigned num_vertices);

/* The place in the source of one corner of primitive n. */
unsigned r300_prim_vertex(const struct r300_prim_list *list, unsigned n,
                          unsigned corner);
