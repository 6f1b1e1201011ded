/* SPDX-License-Identifier: MIT */

#include "sim_clip.h"

static double
distance(const float plane[4], const struct sim_vertex *vertex)
{
   double sum = 0;

   for (unsigned c = 0; c < 4; c++)
      sum += (double)plane[c] * vertex->position[c];
   return sum;
}

static bool
is_inside(const float plane[4], const struct sim_vertex *vertex)
{
   return distance(plane, vertex) >= 0;
}

static unsigned
count_inside(const float plane[4], const struct sim_vertex *vertices,
             unsigned count)
{
   unsigned inside = 0;

   for (unsigned i = 0; i < count; i++)
      inside += is_inside(plane, &vertices[i]);
   return inside;
}

static float
mix(float from, float to, double t)
{
   return from == to ? from : from + t * ((double)to - from);
}

/* Always measured from the inside, so that two triangles which share an edge
 * get the same vertex.
 */
static struct sim_vertex
intersect(const float plane[4], const struct sim_vertex *a,
          const struct sim_vertex *b)
{
   if (!is_inside(plane, a))
      SWAP(a, b);

   double t = distance(plane, a) / (distance(plane, a) - distance(plane, b));
   struct sim_vertex cut = {.undefined = a->undefined | b->undefined};

   for (unsigned c = 0; c < 4; c++)
      cut.position[c] = mix(a->position[c], b->position[c], t);
   for (unsigned i = 0; i < SIM_NUM_VARYINGS; i++)
      cut.varyings[i] = mix(a->varyings[i], b->varyings[i], t);
   return cut;
}

bool
sim_clip_rejects(const struct sim_planes *planes,
                 const struct sim_vertex *vertices, unsigned count)
{
   for (unsigned i = 0; i < planes->count; i++) {
      if (!count_inside(planes->planes[i], vertices, count))
         return true;
   }
   return false;
}

bool
sim_clip_line(const struct sim_planes *planes, struct sim_vertex ends[2])
{
   for (unsigned i = 0; i < planes->count; i++) {
      const float *plane = planes->planes[i];
      unsigned inside = count_inside(plane, ends, 2);

      if (!inside)
         return false;
      if (inside == 1) {
         unsigned outer = is_inside(plane, &ends[0]);
         ends[outer] = intersect(plane, &ends[0], &ends[1]);
      }
   }
   return true;
}

static unsigned
clip_polygon(const float plane[4], struct sim_vertex *polygon, unsigned count)
{
   struct sim_vertex kept[2 * SIM_MAX_CLIPPED_VERTICES];
   unsigned num_kept = 0;

   for (unsigned i = 0; i < count; i++) {
      const struct sim_vertex *a = &polygon[i], *b = &polygon[(i + 1) % count];

      if (is_inside(plane, a))
         kept[num_kept++] = *a;
      if (is_inside(plane, a) != is_inside(plane, b))
         kept[num_kept++] = intersect(plane, a, b);
   }

   /* A plane adds one vertex, unless rounding has made a sliver concave. */
   num_kept = MIN2(num_kept, SIM_MAX_CLIPPED_VERTICES);
   memcpy(polygon, kept, num_kept * sizeof(*kept));
   return num_kept;
}

unsigned
sim_clip_triangle(const struct sim_planes *planes,
                  struct sim_vertex polygon[SIM_MAX_CLIPPED_VERTICES])
{
   unsigned count = 3;

   for (unsigned i = 0; i < planes->count; i++) {
      if (count_inside(planes->planes[i], polygon, count) < count)
         count = clip_polygon(planes->planes[i], polygon, count);
   }
   return count;
}
