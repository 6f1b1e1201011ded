/* SPDX-License-Identifier: MIT */

/* Each row's span is solved exactly from integer edge functions. Coverage is
 * then worked out for 64 columns at a time, as a mask with a bit for each.
 */

#include "sim_raster.h"

/* Pixel (x, y) is inside if a * x + b * y + c >= 0. */
struct edge {
   int64_t a, b, c;
};

/* Inclusive; empty if first > last. */
struct span {
   int first, last;
};

struct walker {
   const struct sim_window *window;
   struct edge edges[4];
   unsigned num_edges;
   struct sim_batch batch;
   sim_batch_func *shade;
   void *data;
};

/* Whether pixel centres exactly on an edge are left out. (a, b) is the edge's
 * inward normal. Bit 4 of the rule says whether a sloping edge counts as top or
 * bottom, rather than left or right; the other bits each name a kind of edge.
 */
static bool
rule_excludes(unsigned rule, int64_t a, int64_t b)
{
   if (rule & BITFIELD_BIT(4))
      return rule & BITFIELD_BIT(b ? 2 + (b < 0) : a > 0);
   return rule & BITFIELD_BIT(a ? 2 + (a > 0) : b > 0);
}

/* The inside is to the right of the way from p to q, with y pointing down. */
static struct edge
make_edge(struct sim_point p, struct sim_point q, unsigned rule)
{
   int64_t a = p.y - q.y, b = q.x - p.x;
   int64_t at_first_centre =
      a * (SIM_SUBPIXELS / 2 - p.x) + b * (SIM_SUBPIXELS / 2 - p.y);

   return (struct edge){a * SIM_SUBPIXELS, b * SIM_SUBPIXELS,
                        at_first_centre - rule_excludes(rule, a, b)};
}

static int64_t
floor_divide(int64_t n, int64_t positive)
{
   return n / positive - (n % positive < 0);
}

static struct span
row_span(const struct walker *w, int y)
{
   const struct sim_rectangle *scissor = &w->window->scissor;
   int64_t first = scissor->x0, last = scissor->x1;

   for (unsigned i = 0; i < w->num_edges; i++) {
      const struct edge *edge = &w->edges[i];
      int64_t at_column_0 = edge->b * y + edge->c;

      if (edge->a > 0)
         first = MAX2(first, -floor_divide(at_column_0, edge->a));
      else if (edge->a < 0)
         last = MIN2(last, floor_divide(at_column_0, -edge->a));
      else if (at_column_0 < 0)
         last = -1;
   }
   if (first > last || y < scissor->y0 || y > scissor->y1)
      return (struct span){SIM_MAX_COORDINATE, -1};
   return (struct span){first, last};
}

/* Which of the 64 columns from x lie from first to last. */
static uint64_t
columns(int x, int first, int last)
{
   if (first > x + 63 || last < x)
      return 0;
   return UINT64_MAX << MAX2(first - x, 0) &
          UINT64_MAX >> MAX2(x + 63 - last, 0);
}

static uint64_t
columns_passing_clip_rule(const struct sim_window *window, int x, int y)
{
   uint64_t table[16];

   for (unsigned k = 0; k < 16; k++)
      table[k] = -(uint64_t)(window->clip_rule >> k & 1);

   /* Each rectangle chooses between the two halves of what is left. */
   for (int n = 3; n >= 0; n--) {
      const struct sim_rectangle *clip = &window->clip[n];
      uint64_t inside =
         y >= clip->y0 && y <= clip->y1 ? columns(x, clip->x0, clip->x1) : 0;

      for (unsigned half = 1 << n, k = 0; k < half; k++)
         table[k] = lane_mask_select(inside, table[half + k], table[k]);
   }
   return table[0];
}

static void
flush_batch(struct walker *w)
{
   if (w->batch.num_quads)
      w->shade(w->data, &w->batch);
   w->batch.num_quads = 0;
   w->batch.covered = 0;
}

static void
add_quad(struct walker *w, int x, int y, unsigned coverage)
{
   struct sim_batch *batch = &w->batch;
   size_t lane = 4 * batch->num_quads++;

   for (int i = 0; i < 4; i++) {
      batch->x[lane + i] = x + i % 2;
      batch->y[lane + i] = y + i / 2;
   }
   batch->covered |= (lane_mask)coverage << lane;
   if (batch->num_quads == SIM_QUADS)
      flush_batch(w);
}

static void
walk_row_of_quads(struct walker *w, int y)
{
   struct span top = row_span(w, y), bottom = row_span(w, y + 1);
   int last = MAX2(top.last, bottom.last);

   for (int x = MIN2(top.first, bottom.first) & ~1; x <= last; x += 64) {
      uint64_t upper = columns(x, top.first, top.last) &
                       columns_passing_clip_rule(w->window, x, y);
      uint64_t lower = columns(x, bottom.first, bottom.last) &
                       columns_passing_clip_rule(w->window, x, y + 1);

      for (int i = 0; upper | lower; i += 2, upper >>= 2, lower >>= 2) {
         unsigned coverage = (upper & 3) | (lower & 3) << 2;
         if (coverage)
            add_quad(w, x + i, y, coverage);
      }
   }
}

void
sim_rasterize(const struct sim_window *window,
              const struct sim_polygon *polygon, sim_batch_func *shade,
              void *data)
{
   int64_t area = sim_triangle_area(polygon->corners);
   if (!area)
      return;

   struct walker w = {window, .num_edges = polygon->num_corners, .shade = shade,
                      .data = data};
   int top = SIM_MAX_COORDINATE, bottom = 0;

   for (unsigned i = 0; i < w.num_edges; i++) {
      struct sim_point p = polygon->corners[i];
      struct sim_point q = polygon->corners[(i + 1) % w.num_edges];

      w.edges[i] = area > 0 ? make_edge(p, q, polygon->edge_rule)
                            : make_edge(q, p, polygon->edge_rule);
      top = MIN2(top, p.y / SIM_SUBPIXELS);
      bottom = MAX2(bottom, p.y / SIM_SUBPIXELS);
   }

   bottom = MIN2(bottom, window->scissor.y1);
   for (int y = MAX2(top, window->scissor.y0) & ~1; y <= bottom; y += 2)
      walk_row_of_quads(&w, y);
   flush_batch(&w);
}
