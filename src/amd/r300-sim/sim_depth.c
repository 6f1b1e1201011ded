/* SPDX-License-Identifier: MIT */

#include "sim_depth.h"

#include "sim_format.h"

#define PITCH_MASK 0x3ffc

static bool
compare(enum r300_zs_func func, float a, float b)
{
   switch (func) {
   case R300_ZS_FUNC_LESS:
      return a < b;
   case R300_ZS_FUNC_LEQUAL:
      return a <= b;
   case R300_ZS_FUNC_EQUAL:
      return a == b;
   case R300_ZS_FUNC_GEQUAL:
      return a >= b;
   case R300_ZS_FUNC_GREATER:
      return a > b;
   case R300_ZS_FUNC_NOTEQUAL:
      return a != b;
   default:
      return func == R300_ZS_FUNC_ALWAYS;
   }
}

lane_mask
sim_alpha_test(struct sim_context *ctx, const struct lanes *alpha,
               lane_mask lanes)
{
   static const uint8_t funcs[] = {
      [R300_ALPHA_FUNC_NEVER] = R300_ZS_FUNC_NEVER,
      [R300_ALPHA_FUNC_LESS] = R300_ZS_FUNC_LESS,
      [R300_ALPHA_FUNC_EQUAL] = R300_ZS_FUNC_EQUAL,
      [R300_ALPHA_FUNC_LEQUAL] = R300_ZS_FUNC_LEQUAL,
      [R300_ALPHA_FUNC_GREATER] = R300_ZS_FUNC_GREATER,
      [R300_ALPHA_FUNC_NOTEQUAL] = R300_ZS_FUNC_NOTEQUAL,
      [R300_ALPHA_FUNC_GEQUAL] = R300_ZS_FUNC_GEQUAL,
      [R300_ALPHA_FUNC_ALWAYS] = R300_ZS_FUNC_ALWAYS,
   };
   struct r300_fg_alpha_func test =
      r300_fg_alpha_func_unpack(sim_reg(ctx, R300_FG_ALPHA_FUNC));
   struct sim_format format = SIM_UNORM(8, 0, 0, 0);
   uint32_t reference = test.ref, converted[SIM_LANES] = {0};

   if (test.alpha_to_coverage)
      sim_unmodelled(ctx, R300_FG_ALPHA_FUNC);
   if (!test.enable)
      return lanes;
   if (alpha->undefined & lanes)
      sim_suspect(ctx, "a never-written value reaches the alpha test");

   if (r300_is_r500(ctx->chip) && (test.fp16 || !test.compare_8bit)) {
      format.is_float = test.fp16;
      format.bits[0] = test.fp16 ? 16 : 10;
      reference =
         sim_format_extract(&format, 0, sim_reg(ctx, R500_FG_ALPHA_VALUE));
   }

   sim_format_pack(&format, 0, alpha, converted);
   foreach_lane_in(i, lanes) {
      if (!compare(funcs[test.func],
                   sim_format_decode(&format, 0, converted[i]),
                   sim_format_decode(&format, 0, reference)))
         lanes &= ~LANE_BIT(i);
   }
   return lanes;
}

static void
bind_buffer(struct sim_context *ctx, const struct sim_rectangle *scissor,
            struct sim_depth *depth)
{
   unsigned format = r300_zb_format_unpack(sim_reg(ctx, R300_ZB_FORMAT)).format;
   struct r300_zb_depthpitch layout =
      r300_zb_depthpitch_unpack(sim_reg(ctx, R300_ZB_DEPTHPITCH));

   if (format == R300_DEPTH_16F)
      sim_unmodelled(ctx, R300_ZB_FORMAT);
   if (layout.endian_swap)
      sim_unmodelled(ctx, R300_ZB_DEPTHPITCH);
   if (format != R300_DEPTH_24_8 && depth->cntl.stencil_enable)
      sim_suspect(ctx, "the stencil test is on, but the buffer has no stencil");

   depth->surface =
      sim_surface_bind(ctx, R300_ZB_DEPTHOFFSET, layout.pitch & PITCH_MASK,
                       format == R300_DEPTH_24_8 ? 4 : 2, scissor);
}

static void
read_stencil(struct sim_context *ctx, struct sim_depth *depth)
{
   bool has_back = r300_is_r500(ctx->chip) && depth->cntl.refmask_front_back;

   depth->stencil[0] =
      r300_zb_stencilrefmask_unpack(sim_reg(ctx, R300_ZB_STENCILREFMASK));
   depth->stencil[1] = r300_zb_stencilrefmask_unpack(sim_reg(
      ctx, has_back ? R500_ZB_STENCILREFMASK_BF : R300_ZB_STENCILREFMASK));
   depth->writes |= depth->stencil[0].writemask || depth->stencil[1].writemask;
}

void
sim_depth_decode(struct sim_context *ctx, const struct sim_rectangle *scissor,
                 struct sim_depth *depth)
{
   struct r300_zb_cntl cntl = r300_zb_cntl_unpack(sim_reg(ctx, R300_ZB_CNTL));

   cntl.z_write &= cntl.z_enable;
   *depth = (struct sim_depth){cntl};
   depth->clears =
      r300_zb_bw_cntl_unpack(sim_reg(ctx, R300_ZB_BW_CNTL)).cb_clear;
   depth->writes = cntl.z_write || depth->clears;
   if (!cntl.z_enable && !cntl.stencil_enable && !depth->clears)
      return;

   depth->funcs =
      r300_zb_zstencilcntl_unpack(sim_reg(ctx, R300_ZB_ZSTENCILCNTL));
   if (!cntl.z_enable)
      depth->funcs.z_func = R300_ZS_FUNC_ALWAYS;
   depth->tests = cntl.stencil_enable || cntl.z_write ||
                  depth->funcs.z_func != R300_ZS_FUNC_ALWAYS;
   if (cntl.stencil_enable)
      read_stencil(ctx, depth);
   if (depth->clears)
      depth->clear_value = sim_reg(ctx, R300_ZB_DEPTHCLEARVALUE);
   bind_buffer(ctx, scissor, depth);
}

static uint8_t
stencil_op(enum r300_stencil_op op, uint8_t value, uint8_t reference)
{
   switch (op) {
   case R300_STENCIL_ZERO:
      return 0;
   case R300_STENCIL_REPLACE:
      return reference;
   case R300_STENCIL_INCR:
      return MIN2(value + 1, UINT8_MAX);
   case R300_STENCIL_DECR:
      return MAX2(value - 1, 0);
   case R300_STENCIL_INVERT:
      return ~value;
   case R300_STENCIL_INCR_WRAP:
      return value + 1;
   case R300_STENCIL_DECR_WRAP:
      return value - 1;
   default:
      return value;
   }
}

/* Updates the stencil value, and returns whether the stencil test passed. */
static bool
test_stencil(const struct sim_depth *depth, bool back, bool z_passes,
             uint8_t *value)
{
   const struct r300_zb_zstencilcntl *funcs = &depth->funcs;
   struct r300_zb_stencilrefmask s = depth->stencil[back];
   bool passes =
      compare(funcs->stencil_func[back], s.ref & s.mask, *value & s.mask);
   unsigned op = !passes    ? funcs->fail[back]
                 : z_passes ? funcs->zpass[back]
                            : funcs->zfail[back];

   *value =
      (*value & ~s.writemask) | (stencil_op(op, *value, s.ref) & s.writemask);
   return passes;
}

static bool
test_pixel(const struct sim_depth *depth, uint8_t *pixel, uint32_t z, bool back)
{
   unsigned bytes = depth->surface.bytes, stencil_bits = bytes == 4 ? 8 : 0;
   uint32_t old = sim_load(pixel, bytes), stored_z = old >> stencil_bits;
   uint8_t stencil = old;

   z >>= 8 - stencil_bits;
   bool passes = compare(depth->funcs.z_func, z, stored_z);

   if (depth->cntl.stencil_enable)
      passes &= test_stencil(depth, back, passes, &stencil);
   if (passes && depth->cntl.z_write)
      stored_z = z;
   if (depth->writes)
      sim_store(pixel, bytes,
                stored_z << stencil_bits |
                   (stencil & BITFIELD_MASK(stencil_bits)));
   return passes;
}

lane_mask
sim_depth_test(const struct sim_depth *depth, const struct sim_batch *batch,
               const double z[SIM_LANES], bool back_facing, lane_mask lanes)
{
   bool back = back_facing && depth->cntl.stencil_front_back;

   foreach_lane_in(i, lanes) {
      if (!test_pixel(depth, sim_surface_pixel(&depth->surface, batch, i),
                      CLAMP(z[i] + 0.5, 0, SIM_DEPTH_MAX), back))
         lanes &= ~LANE_BIT(i);
   }
   return lanes;
}

void
sim_depth_clear(const struct sim_depth *depth, const struct sim_batch *batch,
                lane_mask lanes)
{
   foreach_lane_in(i, lanes)
      sim_store(sim_surface_pixel(&depth->surface, batch, i),
                depth->surface.bytes, depth->clear_value);
}
