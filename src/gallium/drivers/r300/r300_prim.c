/* SPDX-License-Identifier: MIT */

#include "r300_prim.h"

#include "util/macros.h"

/* The first `first` vertices make `made` primitives, and so does each further
 * `step`.
 */
static const struct {
   enum mesa_prim mode;
   uint8_t size, first, step, made;
} shapes[] = {
   [MESA_PRIM_POINTS] = {MESA_PRIM_POINTS, 1, 1, 1, 1},
   [MESA_PRIM_LINES] = {MESA_PRIM_LINES, 2, 2, 2, 1},
   [MESA_PRIM_LINE_LOOP] = {MESA_PRIM_LINES, 2, 2, 1, 1},
   [MESA_PRIM_LINE_STRIP] = {MESA_PRIM_LINES, 2, 2, 1, 1},
   [MESA_PRIM_TRIANGLES] = {MESA_PRIM_TRIANGLES, 3, 3, 3, 1},
   [MESA_PRIM_TRIANGLE_STRIP] = {MESA_PRIM_TRIANGLES, 3, 3, 1, 1},
   [MESA_PRIM_TRIANGLE_FAN] = {MESA_PRIM_TRIANGLES, 3, 3, 1, 1},
   [MESA_PRIM_QUADS] = {MESA_PRIM_TRIANGLES, 3, 4, 4, 2},
   [MESA_PRIM_QUAD_STRIP] = {MESA_PRIM_TRIANGLES, 3, 4, 2, 2},
   [MESA_PRIM_POLYGON] = {MESA_PRIM_TRIANGLES, 3, 3, 1, 1},
};

struct r300_prim_list
r300_prim_list(enum mesa_prim mode, unsigned num_vertices)
{
   struct r300_prim_list list = {mode, shapes[mode].mode, shapes[mode].size};

   if (num_vertices >= shapes[mode].first) {
      unsigned steps = (num_vertices - shapes[mode].first) / shapes[mode].step;
      list.count =
         (1 + steps) * shapes[mode].made + (mode == MESA_PRIM_LINE_LOOP);
      list.num_vertices = shapes[mode].first + steps * shapes[mode].step;
   }
   return list;
}

unsigned
r300_prim_vertex(const struct r300_prim_list *list, unsigned n, unsigned corner)
{
   static const uint8_t quad[2][3] = {{0, 1, 3}, {1, 2, 3}};
   static const uint8_t strip_quad[2][3] = {{0, 1, 3}, {2, 0, 3}};

   switch (list->source) {
   case MESA_PRIM_LINE_LOOP:
   case MESA_PRIM_LINE_STRIP:
      return (n + corner) % list->num_vertices;
   case MESA_PRIM_TRIANGLE_STRIP:
      return n + (corner < 2 ? corner ^ n % 2 : 2);
   case MESA_PRIM_TRIANGLE_FAN:
      return corner ? n + corner : 0;
   case MESA_PRIM_QUADS:
      return n / 2 * 4 + quad[n % 2][corner];
   case MESA_PRIM_QUAD_STRIP:
      return n / 2 * 2 + strip_quad[n % 2][corner];
   case MESA_PRIM_POLYGON:
      return corner < 2 ? n + 1 + corner : 0;
   default:
      return n * list->size + corner;
   }
}
