/* SPDX-License-Identifier: MIT */

#include "sim_assemble.h"

#include "sim_clip.h"

/* Primitive k has `size` vertices from k * step on. */
static const struct topology {
   uint8_t size, step;
   bool has_hub; /* its first vertex is the draw's first instead */
} topologies[16] = {
   [R300_PRIM_POINTS] = {1, 1},
   [R300_PRIM_LINES] = {2, 2},
   [R300_PRIM_LINE_STRIP] = {2, 1},
   [R300_PRIM_LINE_LOOP] = {2, 1},
   [R300_PRIM_TRIANGLES] = {3, 3},
   [R300_PRIM_TRIANGLE_STRIP] = {3, 1},
   [R300_PRIM_TRIANGLE_FAN] = {3, 1, true},
   [R300_PRIM_POLYGON] = {3, 1, true},
   [R300_PRIM_QUADS] = {4, 4},
   [R300_PRIM_QUAD_STRIP] = {4, 2},
};

struct assembler {
   struct sim_context *ctx;
   struct sim_planes cutting, rejecting;
   uint32_t flat; /* a bit for each colour varying */
   unsigned provoking;
   sim_primitive_func *emit;
   void *data;
};

static void
add_plane(struct sim_planes *planes, float x, float y, float z, float w)
{
   memcpy(planes->planes[planes->count++], (float[]){x, y, z, w},
          sizeof(planes->planes[0]));
}

static void
add_view_volume(struct sim_context *ctx, struct sim_planes *planes,
                unsigned x_limit_reg, unsigned y_limit_reg)
{
   float x = sim_reg_float(ctx, x_limit_reg),
         y = sim_reg_float(ctx, y_limit_reg);
   bool z_from_0 =
      r300_vap_cntl_unpack(sim_reg(ctx, R300_VAP_CNTL)).dx_clip_space;

   add_plane(planes, 0, 0, 1, !z_from_0);
   add_plane(planes, 0, 0, -1, 1);
   add_plane(planes, 1, 0, 0, x);
   add_plane(planes, -1, 0, 0, x);
   add_plane(planes, 0, 1, 0, y);
   add_plane(planes, 0, -1, 0, y);
}

static void
find_planes(struct assembler *a)
{
   struct r300_vap_clip_cntl cntl =
      r300_vap_clip_cntl_unpack(sim_reg(a->ctx, R300_VAP_CLIP_CNTL));

   if (cntl.color_is_texture)
      sim_unmodelled(a->ctx, R300_VAP_CLIP_CNTL);
   if (cntl.clip_disable)
      return;

   add_view_volume(a->ctx, &a->cutting, R300_VAP_GB_HORZ_CLIP_ADJ,
                   R300_VAP_GB_VERT_CLIP_ADJ);
   add_view_volume(a->ctx, &a->rejecting, R300_VAP_GB_HORZ_DISC_ADJ,
                   R300_VAP_GB_VERT_DISC_ADJ);

   u_foreach_bit(i, cntl.ucp_ena) {
      const uint32_t *p = r300_shadow_clip_planes(&a->ctx->shadow) + 4 * i;

      add_plane(&a->rejecting, uif(p[0]), uif(p[1]), uif(p[2]), uif(p[3]));
      if (!cntl.ucp_cull_only)
         add_plane(&a->cutting, uif(p[0]), uif(p[1]), uif(p[2]), uif(p[3]));
   }
}

static unsigned
provoking_vertex(enum r300_prim prim, enum r300_provoking choice)
{
   unsigned size = topologies[prim].size;

   if (prim == R300_PRIM_POLYGON && choice == R300_PROVOKING_LAST)
      return 0;
   /* A quad cannot choose its first. */
   if (size == 4)
      return choice >= R300_PROVOKING_THIRD ? 3 : 1;
   return MIN2(choice, size - 1);
}

static void
find_flat_colors(struct assembler *a, unsigned colors, enum r300_prim prim)
{
   struct r300_ga_color_control control =
      r300_ga_color_control_unpack(sim_reg(a->ctx, R300_GA_COLOR_CONTROL));

   a->provoking = provoking_vertex(prim, control.provoking);
   u_foreach_bit(i, colors) {
      for (unsigned c = 0; c < 4; c++) {
         unsigned shading =
            c < 3 ? control.rgb_shading[i] : control.alpha_shading[i];

         if (shading == R300_SHADING_FLAT)
            a->flat |= BITFIELD_BIT(SIM_VARYING_COLOR + 4 * i + c);
         else if (shading != R300_SHADING_SMOOTH)
            sim_unmodelled(a->ctx, R300_GA_COLOR_CONTROL);
      }
   }
}

static void
emit_triangle(const struct assembler *a, const struct sim_vertex *v,
              unsigned first, unsigned second, unsigned third)
{
   struct sim_vertex polygon[SIM_MAX_CLIPPED_VERTICES];

   polygon[0] = v[first];
   polygon[1] = v[second];
   polygon[2] = v[third];

   unsigned count = sim_clip_triangle(&a->cutting, polygon);
   for (unsigned i = 2; i < count; i++)
      a->emit(
         a->data,
         (const struct sim_vertex *[]){polygon, &polygon[i - 1], &polygon[i]},
         3);
}

/* The vertices of primitive k are in the order of the draw. */
static void
emit_primitive(const struct assembler *a, enum r300_prim prim, unsigned k,
               struct sim_vertex *v)
{
   unsigned size = topologies[prim].size;

   if (sim_clip_rejects(&a->rejecting, v, size))
      return;

   u_foreach_bit(varying, a->flat) {
      for (unsigned i = 0; i < size; i++)
         sim_copy_varying(&v[i], varying, &v[a->provoking], varying);
   }

   if (size < 3) {
      if (size == 1 || sim_clip_line(&a->cutting, v))
         a->emit(a->data, (const struct sim_vertex *[]){&v[0], &v[1]}, size);
   } else if (prim == R300_PRIM_QUADS) {
      emit_triangle(a, v, 0, 1, 3);
      emit_triangle(a, v, 1, 2, 3);
   } else if (prim == R300_PRIM_QUAD_STRIP) {
      emit_triangle(a, v, 0, 1, 3);
      emit_triangle(a, v, 2, 0, 3);
   } else if (prim == R300_PRIM_TRIANGLE_STRIP && k % 2) {
      emit_triangle(a, v, 1, 0, 2);
   } else {
      emit_triangle(a, v, 0, 1, 2);
   }
}

void
sim_assemble(struct sim_vertex_stage *stage, sim_primitive_func *emit,
             void *data)
{
   struct assembler a = {stage->ctx, .emit = emit, .data = data};
   enum r300_prim prim = stage->source->cntl.prim;
   struct topology topology = topologies[prim];
   unsigned count = stage->source->count;

   if (!topology.size) {
      sim_suspect(a.ctx, "primitive type %u is not modelled", prim);
      return;
   }

   find_planes(&a);
   if (stage->routing->colors && topology.size > 1)
      find_flat_colors(&a, stage->routing->colors, prim);

   /* A loop comes round to its first vertex again. */
   unsigned end = count + (prim == R300_PRIM_LINE_LOOP && count > 1);
   for (unsigned k = 0; k * topology.step + topology.size <= end; k++) {
      struct sim_vertex v[4];

      for (unsigned i = 0; i < topology.size; i++) {
         unsigned n = i == 0 && topology.has_hub ? 0 : k * topology.step + i;
         v[i] = *sim_vertex_get(stage, n == count ? 0 : n);
      }
      emit_primitive(&a, prim, k, v);
   }
}
