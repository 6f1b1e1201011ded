/* SPDX-License-Identifier: MIT */

#include "sim_interpolate.h"

#include <math.h>

/* A value that is linear in the window; the slopes are for each subpixel. */
struct plane {
   struct sim_point origin;
   double at_origin, dx, dy;
};

/* How much of each lane's value comes from vertices 1 and 2. */
struct weights {
   float of[2][SIM_LANES];
};

static struct plane
make_plane(const struct sim_primitive *primitive, double v0, double v1,
           double v2)
{
   const struct sim_point *p = primitive->polygon.corners;
   double area = sim_triangle_area(p);

   return (struct plane){
      p[0],
      v0,
      ((v1 - v0) * (p[2].y - p[0].y) - (v2 - v0) * (p[1].y - p[0].y)) / area,
      ((v2 - v0) * (p[1].x - p[0].x) - (v1 - v0) * (p[2].x - p[0].x)) / area,
   };
}

static inline double
plane_at(const struct plane *plane, const struct sim_batch *batch,
         unsigned lane)
{
   int x = batch->x[lane] * SIM_SUBPIXELS + SIM_SUBPIXELS / 2 - plane->origin.x;
   int y = batch->y[lane] * SIM_SUBPIXELS + SIM_SUBPIXELS / 2 - plane->origin.y;

   return plane->at_origin + plane->dx * x + plane->dy * y;
}

static void
find_weights(const struct sim_primitive *primitive,
             const struct sim_batch *batch, struct weights *restrict weights)
{
   const struct sim_vertex *v = primitive->vertices;
   float q0 = v[0].position[3], q1 = v[1].position[3], q2 = v[2].position[3];
   struct plane q = make_plane(primitive, q0, q1, q2);
   struct plane first = make_plane(primitive, 0, q1, 0);
   struct plane second = make_plane(primitive, 0, 0, q2);

   foreach_lane(i) {
      double w = 1 / plane_at(&q, batch, i);

      weights->of[0][i] = plane_at(&first, batch, i) * w;
      weights->of[1][i] = plane_at(&second, batch, i) * w;
   }
}

struct interpolator {
   const struct sim_primitive *primitive;
   const struct sim_batch *batch;
   struct sim_numbers numbers;
   bool has_weights;
   struct weights weights;
};

/* A value that all the vertices share arrives exactly, even an infinite one. */
static void
interpolate(struct interpolator *in, unsigned varying,
            struct lanes *restrict out)
{
   const struct sim_vertex *v = in->primitive->vertices;
   struct sim_numbers numbers = in->numbers;
   float v0 = v[0].varyings[varying], v1 = v[1].varyings[varying],
         v2 = v[2].varyings[varying];

   if (v0 == v1 && v0 == v2) {
      lanes_fill(out, sim_round(numbers, v0));
   } else {
      if (!in->has_weights)
         find_weights(in->primitive, in->batch, &in->weights);
      in->has_weights = true;
      foreach_lane(i)
         out->v[i] =
            sim_round(numbers, v0 + (in->weights.of[0][i] * (v1 - v0) +
                                     in->weights.of[1][i] * (v2 - v0)));
   }
   out->undefined =
      -((v[0].undefined | v[1].undefined | v[2].undefined) >> varying & 1);
}

static void
write_texture(struct interpolator *in, const struct r300_rs_move *move,
              struct lanes temp[4])
{
   for (unsigned c = 0; c < 4; c++) {
      unsigned pointer = move->tex[c];

      if (pointer == R300_RS_ZERO || pointer == R300_RS_ONE)
         lanes_fill(&temp[c], pointer == R300_RS_ONE);
      else if (SIM_VARYING_TEXTURE + pointer < SIM_NUM_VARYINGS)
         interpolate(in, SIM_VARYING_TEXTURE + pointer, &temp[c]);
   }
}

static void
write_color(struct interpolator *in, const struct r300_rs_move *move,
            struct lanes temp[4])
{
   for (unsigned c = 0; c < 4; c++) {
      /* Two bits each, for alpha and RGB: the colour's own, 0 or 1. */
      unsigned form = c == 3 ? move->color_format & 3 : move->color_format >> 2;

      if (form)
         lanes_fill(&temp[c], form > 1);
      else if (move->color < R300_MAX_COLORS)
         interpolate(in, SIM_VARYING_COLOR + 4 * move->color + c, &temp[c]);
   }
}

static void
write_facing(const struct interpolator *in, struct lanes temp[4])
{
   for (unsigned c = 0; c < 4; c++)
      lanes_fill(&temp[c], c == 0 && in->primitive->back_facing);
}

void
sim_interpolate_inputs(const struct r300_routing *routing,
                       const struct sim_primitive *primitive,
                       const struct sim_batch *batch, struct sim_fs *fs)
{
   struct interpolator in;

   in.primitive = primitive;
   in.batch = batch;
   in.numbers = fs->numbers;
   in.has_weights = false;

   for (unsigned i = 0; i < routing->num_moves; i++) {
      const struct r300_rs_move *move = &routing->moves[i];

      if (move->write_tex)
         write_texture(&in, move, fs->temps[move->tex_temp]);

      if (move->write_color == R300_COL_WRITE_COLOR)
         write_color(&in, move, fs->temps[move->color_temp]);
      else if (move->write_color == R300_COL_WRITE_FACE)
         write_facing(&in, fs->temps[move->color_temp]);
      else if (move->write_color != R300_COL_WRITE_NONE)
         sim_suspect(fs->ctx, "COL_CN %u of RS instruction %u is not modelled",
                     move->write_color, i);
   }
}

static double
polygon_offset(struct sim_context *ctx, const struct sim_primitive *primitive,
               const struct plane *depth)
{
   struct r300_su_poly_offset_enable enable = r300_su_poly_offset_enable_unpack(
      sim_reg(ctx, R300_SU_POLY_OFFSET_ENABLE));
   bool back = primitive->back_facing;

   if (!(primitive->is_triangle ? (back ? enable.back : enable.front)
                                : enable.points_and_lines))
      return 0;

   float scale = sim_reg_float(ctx, back ? R300_SU_POLY_OFFSET_BACK_SCALE
                                         : R300_SU_POLY_OFFSET_FRONT_SCALE);
   float offset = sim_reg_float(ctx, back ? R300_SU_POLY_OFFSET_BACK_OFFSET
                                          : R300_SU_POLY_OFFSET_FRONT_OFFSET);
   return scale * MAX2(fabs(depth->dx), fabs(depth->dy)) + offset;
}

void
sim_interpolate_depth(struct sim_context *ctx,
                      const struct sim_primitive *primitive,
                      const struct sim_batch *batch, double depth[SIM_LANES])
{
   const struct sim_vertex *v = primitive->vertices;
   double scale = sim_reg_float(ctx, R300_SU_DEPTH_SCALE);
   struct plane plane =
      make_plane(primitive, scale * v[0].position[2], scale * v[1].position[2],
                 scale * v[2].position[2]);

   plane.at_origin += sim_reg_float(ctx, R300_SU_DEPTH_OFFSET);
   plane.at_origin += polygon_offset(ctx, primitive, &plane);
   foreach_lane(i)
      depth[i] = plane_at(&plane, batch, i);
}
