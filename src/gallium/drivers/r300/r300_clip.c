/* SPDX-License-Identifier: MIT */

#include "r300_clip.h"

struct r300_clipper
r300_clipper(const float user_planes[][4], unsigned enabled,
             unsigned num_values)
{
   struct r300_clipper clipper = {
      .planes = {{1, 0, 0, 1},
                 {-1, 0, 0, 1},
                 {0, 1, 0, 1},
                 {0, -1, 0, 1},
                 {0, 0, 1, 1},
                 {0, 0, -1, 1}},
      .num_planes = R300_CLIP_MAX_PLANES - R300_MAX_CLIP_PLANES,
      .num_values = num_values,
   };

   u_foreach_bit(plane, enabled)
      memcpy(clipper.planes[clipper.num_planes++], user_planes[plane],
             sizeof(*user_planes));
   return clipper;
}

static float
distance(const float plane[4], const struct r300_vertex *vertex)
{
   const float *p = vertex->values;
   return plane[0] * p[0] + plane[1] * p[1] + plane[2] * p[2] + plane[3] * p[3];
}

/* A position that is not a number is outside every plane. */
static bool
is_inside(const float plane[4], const struct r300_vertex *vertex)
{
   return distance(plane, vertex) >= 0;
}

/* Always measured from the inside, so that two triangles that share an edge
 * get the same new vertex.
 */
static struct r300_vertex
intersect(const struct r300_clipper *clipper, const float plane[4],
          const struct r300_vertex *a, const struct r300_vertex *b)
{
   if (!is_inside(plane, a))
      SWAP(a, b);

   struct r300_vertex cut = *a;
   float t = distance(plane, a) / (distance(plane, a) - distance(plane, b));
   for (unsigned i = 0; i < clipper->num_values; i++)
      cut.values[i] += t * (b->values[i] - a->values[i]);
   return cut;
}

static unsigned
cut_polygon(const struct r300_clipper *clipper, const float plane[4],
            struct r300_vertex *vertices, unsigned count)
{
   struct r300_vertex kept[2 * R300_CLIP_MAX_VERTICES];
   unsigned num_kept = 0;

   for (unsigned i = 0; i < count; i++) {
      const struct r300_vertex *a = &vertices[i],
                               *b = &vertices[(i + 1) % count];
      if (is_inside(plane, a))
         kept[num_kept++] = *a;
      if (is_inside(plane, a) != is_inside(plane, b))
         kept[num_kept++] = intersect(clipper, plane, a, b);
   }

   /* Rounding can make a sliver cross a plane more than twice. */
   num_kept = MIN2(num_kept, R300_CLIP_MAX_VERTICES);
   memcpy(vertices, kept, num_kept * sizeof(*kept));
   return num_kept;
}

unsigned
r300_clip(const struct r300_clipper *clipper,
          struct r300_vertex vertices[R300_CLIP_MAX_VERTICES], unsigned count)
{
   for (unsigned p = 0; p < clipper->num_planes; p++) {
      const float *plane = clipper->planes[p];
      unsigned num_inside = 0;

      for (unsigned i = 0; i < count; i++)
         num_inside += is_inside(plane, &vertices[i]);
      if (num_inside == 0)
         return 0;
      if (num_inside == count)
         continue;

      if (count == 2) {
         unsigned outside = is_inside(plane, &vertices[0]);
         vertices[outside] =
            intersect(clipper, plane, &vertices[0], &vertices[1]);
      } else {
         count = cut_polygon(clipper, plane, vertices, count);
      }
   }
   return count;
}
