/* SPDX-License-Identifier: MIT */

#include "sim_setup.h"

#include <math.h>

/* Colours are interpolated with less precision than texture sets. */
#define R300_COLOR_FRACTION_BITS 12
#define R500_COLOR_MANTISSA_BITS 13

static void
apply_viewport(struct sim_context *ctx, float position[4])
{
   struct r300_vap_vte_cntl vte =
      r300_vap_vte_cntl_unpack(sim_reg(ctx, R300_VAP_VTE_CNTL));

   if (vte.w0_fmt)
      position[3] = 1 / position[3];

   for (unsigned c = 0; c < 3; c++) {
      if (!(c < 2 ? vte.xy_fmt : vte.z_fmt))
         position[c] *= position[3];
      if (vte.scale_ena[c])
         position[c] *= sim_reg_float(ctx, R300_VAP_VPORT(2 * c));
      if (vte.offset_ena[c])
         position[c] += sim_reg_float(ctx, R300_VAP_VPORT(2 * c + 1));
   }
   position[2] = CLAMP(position[2], 0, 1);
}

static int32_t
snap(float pixels, bool to_nearest)
{
   double subpixels = floor((double)pixels * SIM_SUBPIXELS + 0.5 * to_nearest);
   return CLAMP(subpixels, -SIM_MAX_COORDINATE, SIM_MAX_COORDINATE);
}

static float
narrow_color(const struct r300_chip *chip, float value, bool unclamped)
{
   const float one = 1 << R300_COLOR_FRACTION_BITS;

   if (!unclamped)
      value = CLAMP(value, 0, 1);
   if (r300_is_r500(chip))
      return uif(fui(value) & ~BITFIELD_MASK(23 - R500_COLOR_MANTISSA_BITS));
   return (int)(CLAMP(value, -8, 8) * one) / one;
}

/* Returns false for a vertex that has no place in the window. */
static bool
to_window(struct sim_context *ctx, struct sim_vertex *vertex,
          struct sim_point *point)
{
   struct r300_ga_round_mode mode =
      r300_ga_round_mode_unpack(sim_reg(ctx, R300_GA_ROUND_MODE));

   for (unsigned i = SIM_VARYING_COLOR; i < SIM_VARYING_TEXTURE; i++)
      vertex->varyings[i] =
         narrow_color(ctx->chip, vertex->varyings[i],
                      i % 4 == 3 ? mode.alpha_unclamped : mode.rgb_unclamped);

   apply_viewport(ctx, vertex->position);
   point->x = snap(vertex->position[0], mode.geometry_round);
   point->y = snap(vertex->position[1], mode.geometry_round);
   return !isnan(vertex->position[0]) && !isnan(vertex->position[1]);
}

static struct r300_sc_edgerule
edge_rules(struct sim_context *ctx)
{
   return r300_sc_edgerule_unpack(sim_reg(ctx, R300_SC_EDGERULE));
}

static struct sim_point
point_half_size(struct sim_context *ctx, const struct r300_routing *routing,
                const struct sim_vertex *vertex)
{
   if (routing->point_size) {
      struct r300_ga_point_minmax limits =
         r300_ga_point_minmax_unpack(sim_reg(ctx, R300_GA_POINT_MINMAX));
      int half =
         CLAMP(vertex->point_size * SIM_SUBPIXELS / 2, limits.min, limits.max);

      return (struct sim_point){half, half};
   }

   struct r300_ga_point_size size =
      r300_ga_point_size_unpack(sim_reg(ctx, R300_GA_POINT_SIZE));
   return (struct sim_point){size.width, size.height};
}

/* The vertices are the top left, top right and bottom right of a point. */
static void
generate_coordinates(struct sim_context *ctx,
                     const struct r300_routing *routing, unsigned set,
                     struct sim_vertex vertices[3])
{
   unsigned first = sim_first_varying(routing, set);

   for (unsigned i = 0; i < 3; i++) {
      float s =
         sim_reg_float(ctx, i == 0 ? R300_GA_POINT_S0 : R300_GA_POINT_S1);
      float t =
         sim_reg_float(ctx, i == 2 ? R300_GA_POINT_T0 : R300_GA_POINT_T1);

      sim_set_varying(&vertices[i], first, s, false);
      sim_set_varying(&vertices[i], first + 1, t, false);
   }
}

static void
setup_point(struct sim_context *ctx, const struct r300_routing *routing,
            struct sim_primitive *primitive)
{
   struct sim_vertex *vertices = primitive->vertices;
   struct sim_point p = primitive->polygon.corners[0];
   struct sim_point half = point_half_size(ctx, routing, &vertices[0]);

   primitive->polygon = (struct sim_polygon){
      4,
      {{p.x - half.x, p.y - half.y},
       {p.x + half.x, p.y - half.y},
       {p.x + half.x, p.y + half.y},
       {p.x - half.x, p.y + half.y}},
      edge_rules(ctx).point,
   };

   vertices[0].position[3] = 1;
   vertices[1] = vertices[2] = vertices[0];
   for (unsigned set = 0; set < R300_MAX_SETS; set++) {
      if (routing->set_source[set] != R300_TEX_SOURCE_VERTEX)
         generate_coordinates(ctx, routing, set, vertices);
   }
}

static void
setup_line(struct sim_context *ctx, struct sim_primitive *primitive)
{
   struct r300_ga_line_cntl cntl =
      r300_ga_line_cntl_unpack(sim_reg(ctx, R300_GA_LINE_CNTL));
   struct r300_sc_edgerule rules = edge_rules(ctx);
   struct sim_point p = primitive->polygon.corners[0];
   struct sim_point q = primitive->polygon.corners[1];
   bool steep = MAX2(q.y - p.y, p.y - q.y) > MAX2(q.x - p.x, p.x - q.x);
   bool level_ends = cntl.end_type == R300_LINE_END_SQUARE
                        ? steep
                        : cntl.end_type == R300_LINE_END_HORIZONTAL;
   int dx = level_ends ? cntl.width : 0, dy = level_ends ? 0 : cntl.width;

   if (cntl.end_type == R300_LINE_END_PERPENDICULAR)
      sim_unmodelled(ctx, R300_GA_LINE_CNTL);

   primitive->polygon = (struct sim_polygon){
      4,
      {{p.x - dx, p.y - dy},
       {q.x - dx, q.y - dy},
       {q.x + dx, q.y + dy},
       {p.x + dx, p.y + dy}},
      steep ? (q.y > p.y ? rules.line_tb : rules.line_bt)
            : (q.x > p.x ? rules.line_lr : rules.line_rl),
   };
   primitive->vertices[2] = primitive->vertices[1];
}

static void
use_back_colors(struct sim_vertex *vertex)
{
   for (unsigned i = 0; i < 4 * R300_MAX_COLORS; i++)
      sim_copy_varying(vertex, SIM_VARYING_COLOR + i, vertex,
                       SIM_VARYING_BACK_COLOR + i);
}

static bool
setup_triangle(struct sim_context *ctx, const struct r300_routing *routing,
               struct sim_primitive *primitive)
{
   struct r300_su_cull_mode cull =
      r300_su_cull_mode_unpack(sim_reg(ctx, R300_SU_CULL_MODE));
   bool back = (sim_triangle_area(primitive->polygon.corners) > 0) != cull.face;

   primitive->polygon.num_corners = 3;
   primitive->polygon.edge_rule = edge_rules(ctx).tri;
   primitive->back_facing = back;
   if (back && routing->colors >> R300_MAX_COLORS) {
      for (unsigned i = 0; i < 3; i++)
         use_back_colors(&primitive->vertices[i]);
   }
   return !(back ? cull.cull_back : cull.cull_front);
}

bool
sim_setup(struct sim_context *ctx, const struct r300_routing *routing,
          const struct sim_vertex *const *vertices, unsigned count,
          struct sim_primitive *primitive)
{
   for (unsigned i = 0; i < count; i++) {
      primitive->vertices[i] = *vertices[i];
      if (!to_window(ctx, &primitive->vertices[i],
                     &primitive->polygon.corners[i]))
         return false;
   }

   primitive->is_triangle = count == 3;
   primitive->back_facing = false;
   if (count == 1)
      setup_point(ctx, routing, primitive);
   else if (count == 2)
      setup_line(ctx, primitive);
   else if (!setup_triangle(ctx, routing, primitive))
      return false;
   return sim_triangle_area(primitive->polygon.corners) != 0;
}
