/* SPDX-License-Identifier: MIT */

#include "amd/r300/r300_usage.h"

static bool
is_dot_product(enum r300_rgb_op op)
{
   return op == R300_RGB_DP3 || op == R300_RGB_DP4 || op == R300_RGB_D2A;
}

static void
find_lanes(const struct r300_fs_inst *inst, struct r300_alu_usage *usage)
{
   const struct r300_alu_inst *alu = &inst->alu;
   enum r300_rgb_op rgb_op = alu->half[R300_HALF_RGB].op;
   unsigned written = inst->wmask | alu->omask | alu->write_depth << 3 |
                      alu->write_result << (alu->result_from_alpha ? 3 : 0);
   unsigned rgb = written & 7, alpha = written >> 3;

   if (alpha && !rgb && alu->half[R300_HALF_ALPHA].op == R300_ALPHA_DP)
      rgb = 1;
   if (rgb && (rgb_op == R300_RGB_SOP || rgb_op == R300_RGB_DP4))
      alpha = 1;
   usage->lanes[R300_HALF_RGB] = rgb;
   usage->lanes[R300_HALF_ALPHA] = alpha;
}

R300_INLINE unsigned
argument_lanes(const struct r300_alu_inst *alu, const uint8_t lanes[2],
               enum r300_half h, unsigned i)
{
   enum r300_rgb_op rgb_op = alu->half[R300_HALF_RGB].op;

   if (lanes[R300_HALF_RGB] && is_dot_product(rgb_op)) {
      if (h == R300_HALF_RGB && rgb_op == R300_RGB_D2A)
         return i < 2 ? 0x3 : 0x4;
      if (h == R300_HALF_RGB || rgb_op == R300_RGB_DP4)
         return i == 2 ? 0 : h == R300_HALF_RGB ? 0x7 : 0x1;
   }
   return i < r300_half_op_info(alu, h)->num_srcs ? lanes[h] : 0;
}

/* Of the srcp channels in use, those that read src1 as well as src0. */
static unsigned
presub_src1_channels(const struct r300_alu_inst *alu, unsigned srcp_channels)
{
   unsigned channels = 0;
   for (enum r300_half h = 0; h < 2; h++) {
      unsigned op = alu->half[h].srcp_op;
      if (op == R300_SRCP_SUB || op == R300_SRCP_ADD)
         channels |= r300_half_channels(h);
   }
   return channels & srcp_channels;
}

/* A and C of a derivative are src0 as it lies, whatever they select. */
static unsigned
derivative_channels(const struct r300_alu_inst *alu,
                    const struct r300_alu_usage *usage, enum r300_half h)
{
   return r300_half_is_derivative(alu, h) ? usage->lanes[h] << 3 * h : 0;
}

R300_INLINE void
add_arguments(const struct r300_alu_inst *alu, struct r300_alu_usage *usage,
              enum r300_half h)
{
   if (!usage->lanes[h])
      return;

   unsigned derived = derivative_channels(alu, usage, h);
   usage->channels[R300_SEL_SRC0] |= derived;

#pragma GCC unroll 3
   for (unsigned i = 0; i < 3; i++) {
      const struct r300_alu_arg *arg = &alu->half[h].arg[i];
      unsigned lanes = argument_lanes(alu, usage->lanes, h, i);
      unsigned selected = (lanes & 1) << arg->swizzle[0] |
                          (lanes >> 1 & 1) << arg->swizzle[1] |
                          (lanes >> 2) << arg->swizzle[2];

      usage->arg_lanes[h][i] = lanes;
      if (!derived || i == 1)
         usage->channels[arg->sel] |= selected & 0xf;
   }
}

struct r300_alu_usage
r300_alu_usage(const struct r300_fs_inst *inst)
{
   const struct r300_alu_inst *alu = &inst->alu;
   struct r300_alu_usage usage = {0};

   find_lanes(inst, &usage);
   add_arguments(alu, &usage, R300_HALF_RGB);
   add_arguments(alu, &usage, R300_HALF_ALPHA);

   unsigned srcp = usage.channels[R300_SEL_SRCP];
   if (srcp) {
      usage.channels[R300_SEL_SRC0] |= srcp;
      usage.channels[R300_SEL_SRC1] |= presub_src1_channels(alu, srcp);
   }
   return usage;
}

/* The channels of source n that come from a temporary. */
static unsigned
channels_from_temp(const struct r300_alu_inst *alu, unsigned n, unsigned temp)
{
   unsigned channels = 0;
   for (enum r300_half h = 0; h < 2; h++) {
      const struct r300_alu_src *src = &alu->half[h].src[n];
      if (src->file == R300_FILE_TEMP && src->index == temp)
         channels |= r300_half_channels(h);
   }
   return channels;
}

/* Only the texture knows whether t and r matter. Drivers fill an unused one
 * with a, or repeat a used one.
 */
static unsigned
coordinate_channels(const struct r300_tex_operand *operand, unsigned temp,
                    bool reads_q)
{
   const uint8_t *swizzle = operand->swizzle;
   unsigned channels =
      BITFIELD_BIT(swizzle[0]) | reads_q << swizzle[3] |
      ((BITFIELD_BIT(swizzle[1]) | BITFIELD_BIT(swizzle[2])) & 7);
   return operand->index == temp ? channels : 0;
}

static unsigned
tex_channels_read(const struct r300_fs_inst *inst, unsigned temp)
{
   const struct r300_tex_inst *tex = &inst->tex;

   switch (tex->op) {
   case R300_TEX_NOP:
      return 0;
   case R300_TEX_KILL:
      return tex->src.index == temp ? inst->wmask : 0;
   case R300_TEX_DXDY:
      return coordinate_channels(&tex->src, temp, false) |
             coordinate_channels(&tex->dx, temp, false) |
             coordinate_channels(&tex->dy, temp, false);
   default:
      return coordinate_channels(&tex->src, temp, tex->op != R300_TEX_LD);
   }
}

unsigned
r300_fs_channels_read(const struct r300_fs_inst *inst, unsigned temp)
{
   if (!r300_inst_is_alu(inst))
      return inst->type == R300_INST_TEX ? tex_channels_read(inst, temp) : 0;

   struct r300_alu_usage usage = r300_alu_usage(inst);
   unsigned channels = 0;
   for (unsigned n = 0; n < 3; n++)
      channels |= usage.channels[n] & channels_from_temp(&inst->alu, n, temp);
   return channels;
}

unsigned
r300_fs_channels_written(const struct r300_fs_inst *inst, unsigned temp)
{
   unsigned channels = 0;

   if (r300_inst_is_alu(inst)) {
      for (enum r300_half h = 0; h < 2; h++)
         channels |= inst->alu.half[h].dst == temp ? r300_half_channels(h) : 0;
   } else if (r300_inst_is_lookup(inst) && inst->tex.dst.index == temp) {
      channels = 0xf;
   }
   return channels & inst->wmask;
}

/* The channels of inst's source n that `before` has just written. */
static unsigned
fresh_channels(const struct r300_fs_inst *before,
               const struct r300_fs_inst *inst, unsigned n)
{
   unsigned channels = 0;
   for (enum r300_half h = 0; h < 2; h++) {
      const struct r300_alu_src *src = &inst->alu.half[h].src[n];
      if (src->file == R300_FILE_TEMP && src->index == before->alu.half[h].dst)
         channels |= r300_half_channels(h);
   }
   return channels & before->wmask;
}

bool
r300_has_presub_hazard(const struct r300_fs_inst *before,
                       const struct r300_fs_inst *inst)
{
   if (!r300_inst_is_alu(before) || !r300_inst_is_alu(inst))
      return false;

   unsigned srcp = r300_alu_usage(inst).channels[R300_SEL_SRCP];
   return (fresh_channels(before, inst, 0) & srcp) ||
          (fresh_channels(before, inst, 1) &
           presub_src1_channels(&inst->alu, srcp));
}

bool
r500_has_derivative_hazard(const struct r300_fs_inst *before,
                           const struct r300_fs_inst *inst)
{
   if (!r300_inst_is_alu(before) || !r300_inst_is_alu(inst))
      return false;

   struct r300_alu_usage usage = r300_alu_usage(inst);
   return fresh_channels(before, inst, 0) &
          (derivative_channels(&inst->alu, &usage, R300_HALF_RGB) |
           derivative_channels(&inst->alu, &usage, R300_HALF_ALPHA));
}

static unsigned
past_loops(const struct r300_vs_code *code, unsigned slot)
{
   unsigned past = slot;
   for (unsigned i = 0; i < code->num_flow; i++) {
      const struct r300_vs_flow *flow = &code->flow[i];
      if (flow->op == R300_PVS_FLOW_LOOP && flow->return_inst <= slot &&
          slot <= flow->last_inst)
         past = MAX2(past, flow->last_inst + 1);
   }
   return past;
}

static void
add_vs_dst(struct r300_vs_usage *usage, const uint32_t *words, unsigned slot)
{
   struct r300_pvs_dst dst = r300_pvs_dst_unpack(words[0]);

   if (dst.dual_math) {
      unsigned index = r300_pvs_dual_math_unpack(words[3]).dst_index;
      usage->num_alt_temps = MAX2(usage->num_alt_temps, index + 1);
   }
   if (!dst.writemask)
      return;

   if (dst.file == R300_PVS_DST_TEMP) {
      usage->num_temps = MAX2(usage->num_temps, dst.index + 1);
   } else if (dst.file == R300_PVS_DST_ALT_TEMP) {
      usage->num_alt_temps = MAX2(usage->num_alt_temps, dst.index + 1);
   } else if (dst.file == R300_PVS_DST_OUT) {
      usage->num_outputs = MAX2(usage->num_outputs, dst.index + 1);
      if (dst.index == 0) {
         usage->position_done = slot;
         usage->position_mask |= dst.writemask;
      }
   }
}

static void
add_vs_src(struct r300_vs_usage *usage, struct r300_pvs_src src, unsigned slot)
{
   if (src.file == R300_PVS_SRC_TEMP) {
      usage->num_temps = MAX2(usage->num_temps, src.index + 1);
   } else if (src.file == R300_PVS_SRC_ALT_TEMP) {
      usage->num_alt_temps = MAX2(usage->num_alt_temps, src.index + 1);
   } else if (src.file == R300_PVS_SRC_INPUT) {
      usage->inputs |= BITFIELD_BIT(MIN2(src.index, R300_VS_MAX_INPUTS));
      usage->inputs_done = slot;
   }
}

struct r300_vs_usage
r300_vs_usage(const struct r300_vs_code *code)
{
   struct r300_vs_usage usage = {0};

   for (unsigned slot = 0; slot < code->num_insts; slot++) {
      const uint32_t *words = code->insts[slot];
      add_vs_dst(&usage, words, slot);
      for (unsigned i = 0; i < 3; i++) {
         if (r300_vs_src_is_read(words, i))
            add_vs_src(&usage, r300_pvs_src_unpack(words[1 + i]), slot);
      }
   }
   usage.position_done = past_loops(code, usage.position_done);
   usage.inputs_done = past_loops(code, usage.inputs_done);
   return usage;
}
