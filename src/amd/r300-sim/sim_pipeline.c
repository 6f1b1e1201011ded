/* SPDX-License-Identifier: MIT */

#include "sim_pipeline.h"

#include "sim_assemble.h"
#include "sim_interpolate.h"

/* Registers for features that are not modelled, and the values that leave
 * them off.
 */
static const struct fixed_register {
   unsigned address;
   uint32_t value;
   bool r500_only;
} fixed_registers[] = {
   {R300_GB_SELECT},
   {R300_GB_AA_CONFIG},
   {R300_GB_MSPOS0, 0x66666666},
   {R300_GB_MSPOS1, 0x06666666},
   {R300_GA_OFFSET},
   {R300_GA_POLY_MODE},
   {R300_GA_LINE_STIPPLE_CONFIG},
   {R300_SU_TEX_WRAP},
   {R300_SC_SCREENDOOR, 0xffffff},
   {R300_FG_FOG_BLEND},
   {R300_RB3D_AARESOLVE_CTL},
   {R300_RB3D_DITHER_CTL},
   {R500_VAP_TEX_TO_COLOR_CNTL, .r500_only = true},
   {R500_GA_COLOR_CONTROL_PS3, .r500_only = true},
   {R500_SU_TEX_WRAP_PS3, .r500_only = true},
};

static void
check_fixed_registers(struct sim_context *ctx)
{
   for (unsigned i = 0; i < ARRAY_SIZE(fixed_registers); i++) {
      const struct fixed_register *reg = &fixed_registers[i];

      if ((!reg->r500_only || r300_is_r500(ctx->chip)) &&
          sim_reg(ctx, reg->address) != reg->value)
         sim_unmodelled(ctx, reg->address);
   }
   if (r300_is_r500(ctx->chip) &&
       r300_shadow_reg(&ctx->shadow, R500_PS3_ENABLE))
      sim_unmodelled(ctx, R500_PS3_ENABLE);
}

static bool
uses_vertex_unit(struct sim_context *ctx)
{
   struct r300_vap_cntl_status status =
      r300_vap_cntl_status_unpack(sim_reg(ctx, R300_VAP_CNTL_STATUS));

   if (status.vc_swap)
      sim_unmodelled(ctx, R300_VAP_CNTL_STATUS);
   if (!status.pvs_bypass && !r300_has_vertex_unit(ctx->chip))
      sim_error(ctx, "%s has no vertex unit, so it needs PVS_BYPASS",
                ctx->chip->name);
   return !status.pvs_bypass;
}

static void
require_program(struct sim_context *ctx, bool found)
{
   if (!found)
      sim_error(ctx, "the draw has no programs that can be run");
}

static void
load_programs(struct sim_pipeline *pipe, bool has_vs)
{
   struct sim_context *ctx = pipe->ctx;
   struct r300_shadow *shadow = &ctx->shadow;
   struct r300_checker checker = sim_checker(ctx);

   if (has_vs && shadow->changed & R300_SHADOW_VS) {
      require_program(ctx,
                      r300_shadow_vs_code(shadow, &checker, &pipe->vs.code));
      r300_check_vs(&checker, &pipe->vs.code);
   }
   if (shadow->changed & R300_SHADOW_FS) {
      require_program(ctx,
                      r300_shadow_fs_code(shadow, &checker, &pipe->fs.code));
      r300_check_fs(&checker, &pipe->fs.code);
      sim_fs_decode(&pipe->fs);
   }
   if (shadow->changed) {
      require_program(ctx,
                      r300_shadow_routing(shadow, &checker, &pipe->routing));
      r300_check_routing(&checker, &pipe->routing,
                         has_vs ? &pipe->vs.code : NULL, &pipe->fs.code);
   }
   shadow->changed = 0;
}

static struct sim_rectangle
read_rectangle(struct sim_context *ctx, unsigned first_reg, unsigned last_reg)
{
   struct r300_sc_corner first = r300_sc_corner_unpack(sim_reg(ctx, first_reg));
   struct r300_sc_corner last = r300_sc_corner_unpack(sim_reg(ctx, last_reg));
   int offset = ctx->chip->scissor_offset;

   return (struct sim_rectangle){MAX2((int)first.x - offset, 0),
                                 MAX2((int)first.y - offset, 0),
                                 (int)last.x - offset, (int)last.y - offset};
}

static void
read_window(struct sim_context *ctx, struct sim_window *window)
{
   /* The entries of the rule in which each rectangle's answer is "outside". */
   static const uint16_t outside[] = {0x5555, 0x3333, 0x0f0f, 0x00ff};
   unsigned rule = window->clip_rule = sim_reg(ctx, R300_SC_CLIP_RULE);

   window->scissor = read_rectangle(ctx, R300_SC_SCISSOR0, R300_SC_SCISSOR1);
   if (window->scissor.x1 < 0 || window->scissor.y1 < 0)
      sim_error(ctx, "SC_SCISSOR1 lacks its offset of %u",
                ctx->chip->scissor_offset);

   for (unsigned n = 0; n < ARRAY_SIZE(outside); n++) {
      if ((rule ^ rule >> (1 << n)) & outside[n])
         window->clip[n] =
            read_rectangle(ctx, R300_SC_CLIP_A(n), R300_SC_CLIP_B(n));
   }
}

static void
bind_textures(struct sim_pipeline *pipe)
{
   struct sim_context *ctx = pipe->ctx;
   uint16_t enabled = sim_reg(ctx, R300_TX_ENABLE);

   u_foreach_bit(unit, enabled)
      sim_texture_check(ctx, unit);

   u_foreach_bit(unit, pipe->fs.units_sampled) {
      struct sim_texture *texture = &pipe->fs.textures[unit];

      texture->enabled = false;
      if (enabled & BITFIELD_BIT(unit)) {
         sim_texture_decode(ctx, unit, texture);
         sim_hazard_texture(&pipe->hazards, ctx, unit);
      }
   }
}

static void
bind_surfaces(struct sim_pipeline *pipe)
{
   struct sim_context *ctx = pipe->ctx;
   struct sim_rectangle *scissor = &pipe->window.scissor;

   sim_color_decode(ctx, scissor, &pipe->color);
   u_foreach_bit(n, pipe->color.enabled) {
      sim_surface_trim_scissor(ctx, &pipe->color.targets[n].surface, scissor);
      sim_hazard_surface(&pipe->hazards, ctx, n);
   }

   /* A buffer that is never touched may be narrow, as Mesa's for queries is. */
   sim_depth_decode(ctx, scissor, &pipe->depth);
   if (pipe->depth.tests || pipe->depth.clears)
      sim_surface_trim_scissor(ctx, &pipe->depth.surface, scissor);
   if (pipe->depth.writes)
      sim_hazard_surface(&pipe->hazards, ctx, SIM_DEPTH_SURFACE);
}

static lane_mask
test_depth(struct sim_pipeline *pipe, const struct sim_batch *batch,
           lane_mask lanes)
{
   const struct lanes *output = &pipe->fs.depth;
   double z[SIM_LANES];

   if (pipe->fs.code.writes_depth) {
      if (output->undefined & lanes)
         sim_suspect(pipe->ctx,
                     "a never-written value reaches the depth output");
      foreach_lane(i)
         z[i] = (double)output->v[i] * SIM_DEPTH_MAX;
   } else {
      sim_interpolate_depth(pipe->ctx, &pipe->primitive, batch, z);
   }
   return sim_depth_test(&pipe->depth, batch, z, pipe->primitive.back_facing,
                         lanes);
}

static void
shade_batch(void *data, const struct sim_batch *batch)
{
   struct sim_pipeline *pipe = data;
   struct sim_fs *fs = &pipe->fs;

   sim_fs_begin(fs, batch->covered);
   sim_interpolate_inputs(&pipe->routing, &pipe->primitive, batch, fs);

   lane_mask lanes =
      sim_alpha_test(pipe->ctx, &fs->colors[0][3], sim_fs_run(fs));
   if (pipe->depth.tests)
      lanes = test_depth(pipe, batch, lanes);
   if (pipe->depth.clears)
      sim_depth_clear(&pipe->depth, batch, lanes);
   pipe->pixels_passed += __builtin_popcountll(lanes);

   u_foreach_bit(n, pipe->color.enabled) {
      const struct sim_target *target = &pipe->color.targets[n];
      sim_color_write(pipe->ctx, target, fs->colors[target->output], batch,
                      lanes);
   }
}

static void
draw_primitive(void *data, const struct sim_vertex *const *vertices,
               unsigned count)
{
   struct sim_pipeline *pipe = data;

   if (sim_setup(pipe->ctx, &pipe->routing, vertices, count, &pipe->primitive))
      sim_rasterize(&pipe->window, &pipe->primitive.polygon, shade_batch, pipe);
}

void
sim_pipeline_reset(struct sim_pipeline *pipe, struct sim_context *ctx)
{
   pipe->ctx = pipe->vs.ctx = pipe->fs.ctx = ctx;
   pipe->hazards = (struct sim_hazards){0};
   pipe->pixels_passed = 0;
}

void
sim_pipeline_draw(struct sim_pipeline *pipe,
                  const struct sim_vertex_source *source)
{
   struct sim_context *ctx = pipe->ctx;
   struct r300_checker checker = sim_checker(ctx);
   bool has_vs = uses_vertex_unit(ctx);

   sim_fetch_check(ctx, source);
   check_fixed_registers(ctx);
   load_programs(pipe, has_vs);
   r300_check_draw(&checker, &ctx->shadow, &pipe->fs.code, source->cntl.prim);

   read_window(ctx, &pipe->window);
   bind_textures(pipe);
   bind_surfaces(pipe);
   if (has_vs)
      sim_hazard_vertex_unit(&pipe->hazards, ctx);

   if (source->cntl.prim != R300_PRIM_NONE &&
       !r300_vap_cntl_unpack(sim_reg(ctx, R300_VAP_CNTL)).no_render) {
      struct sim_vertex_stage stage = {ctx, &pipe->routing, source,
                                       has_vs ? &pipe->vs : NULL};
      sim_assemble(&stage, draw_primitive, pipe);
   }
}
