/* SPDX-License-Identifier: MIT */

#include "sim_blend.h"

#define ALPHA 3

static bool
uses_constant(struct r300_rb3d_blendcntl equation)
{
   return MAX2(equation.src, equation.dst) >= R300_BLEND_CONST_COLOR;
}

static void
read_constant(struct sim_context *ctx, bool is_float, float constant[4])
{
   static const struct sim_format bytes = SIM_UNORM(8, 8, 8, 8);
   static const struct sim_format halves = SIM_FLOAT(16, 16, 16, 16);
   static const struct sim_format tens = {8, .bits = {10, 10, 10, 10},
                                          .shift = {0, 16, 32, 48}};
   uint8_t memory[8];

   if (r300_is_r500(ctx->chip)) {
      sim_store(memory, 4, sim_reg(ctx, R500_RB3D_CONSTANT_COLOR_GB));
      sim_store(memory + 4, 4, sim_reg(ctx, R500_RB3D_CONSTANT_COLOR_AR));
      sim_format_unpack(is_float ? &halves : &tens, memory, constant);
   } else {
      sim_store(memory, 4, sim_reg(ctx, R300_RB3D_CONSTANT_COLOR));
      sim_format_unpack(&bytes, memory, constant);
   }
}

static bool
can_blend(const struct r300_chip *chip, const struct sim_format *format)
{
   if (format->is_float)
      return r300_is_r500(chip) && format->bits[ALPHA] == 16;
   return format->bits[0] <= 10 && !format->signed_components;
}

void
sim_blend_decode(struct sim_context *ctx, const struct sim_format *format,
                 struct sim_blend *blend)
{
   struct r300_rb3d_blendcntl cntl =
      r300_rb3d_blendcntl_unpack(sim_reg(ctx, R300_RB3D_BLENDCNTL));

   *blend = (struct sim_blend){cntl.enable, cntl.read_enable};
   if (!cntl.enable)
      return;
   if (!can_blend(ctx->chip, format))
      sim_suspect(ctx, "%s cannot blend into this format", ctx->chip->name);

   for (unsigned i = 0; i < 2; i++) {
      unsigned address =
         i && cntl.separate_alpha ? R300_RB3D_ABLENDCNTL : R300_RB3D_BLENDCNTL;
      struct r300_rb3d_blendcntl equation =
         r300_rb3d_blendcntl_unpack(sim_reg(ctx, address));

      if (!r300_blend_name(equation.src) || !r300_blend_name(equation.dst))
         sim_unmodelled(ctx, address);
      if (uses_constant(equation))
         read_constant(ctx, format->is_float, blend->constant);
      blend->equations[i] = equation;
   }
}

static struct lanes
complement(struct lanes x)
{
   foreach_lane(i)
      x.v[i] = 1 - x.v[i];
   return x;
}

static struct lanes
extreme(struct lanes a, const struct lanes *b, bool greatest)
{
   foreach_lane(i)
      a.v[i] = greatest ? MAX2(a.v[i], b->v[i]) : MIN2(a.v[i], b->v[i]);
   a.undefined |= b->undefined;
   return a;
}

static struct lanes
uniform(float value)
{
   struct lanes lanes;

   lanes_fill(&lanes, value);
   return lanes;
}

static struct lanes
factor(const struct sim_blend *blend, enum r300_blend which, unsigned c,
       const struct lanes src[4], const struct lanes dst[4])
{
   switch (which) {
   case R300_BLEND_SRC_COLOR:
      return src[c];
   case R300_BLEND_DST_COLOR:
      return dst[c];
   case R300_BLEND_SRC_ALPHA:
      return src[ALPHA];
   case R300_BLEND_DST_ALPHA:
      return dst[ALPHA];
   case R300_BLEND_CONST_COLOR:
      return uniform(blend->constant[c]);
   case R300_BLEND_CONST_ALPHA:
      return uniform(blend->constant[ALPHA]);
   case R300_BLEND_SRC_ALPHA_SATURATE:
      return c == ALPHA ? uniform(1)
                        : extreme(complement(dst[ALPHA]), &src[ALPHA], false);
   case R300_BLEND_INV_SRC_COLOR:
   case R300_BLEND_INV_DST_COLOR:
   case R300_BLEND_INV_SRC_ALPHA:
   case R300_BLEND_INV_DST_ALPHA:
   case R300_BLEND_INV_CONST_COLOR:
   case R300_BLEND_INV_CONST_ALPHA:
      return complement(factor(blend, which - 1, c, src, dst));
   default:
      return uniform(1);
   }
}

static void
add_term(const struct sim_blend *blend, enum r300_blend which, unsigned c,
         const struct lanes src[4], const struct lanes dst[4], float sign,
         const struct lanes *operand, struct lanes *restrict sum)
{
   if (which == R300_BLEND_ZERO)
      return;

   struct lanes weight = factor(blend, which, c, src, dst);

   foreach_lane(i)
      sum->v[i] += sign * operand->v[i] * weight.v[i];
   sum->undefined |= operand->undefined | weight.undefined;
}

void
sim_blend(const struct sim_blend *blend, const struct lanes src[4],
          const struct lanes dst[4], struct lanes result[restrict 4])
{
   for (unsigned c = 0; c < 4; c++) {
      struct r300_rb3d_blendcntl equation = blend->equations[c == ALPHA];
      enum r300_comb_fcn fcn = equation.comb_fcn;
      bool subtracts = fcn == R300_COMB_SUB || fcn == R300_COMB_SUB_CLAMP;
      bool reverses = fcn == R300_COMB_RSUB || fcn == R300_COMB_RSUB_CLAMP;

      if (fcn == R300_COMB_MIN || fcn == R300_COMB_MAX) {
         result[c] = extreme(src[c], &dst[c], fcn == R300_COMB_MAX);
         continue;
      }

      lanes_fill(&result[c], 0);
      add_term(blend, equation.src, c, src, dst, reverses ? -1 : 1, &src[c],
               &result[c]);
      add_term(blend, equation.dst, c, src, dst, subtracts ? -1 : 1, &dst[c],
               &result[c]);
      if (fcn == R300_COMB_ADD_CLAMP || fcn == R300_COMB_SUB_CLAMP ||
          fcn == R300_COMB_RSUB_CLAMP)
         lanes_saturate(&result[c]);
   }
}
