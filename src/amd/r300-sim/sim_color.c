/* SPDX-License-Identifier: MIT */

#include "sim_color.h"

#define PITCH_MASK 0x3ffe

/* For narrow components, by COLORFORMAT; otherwise it gives only the size. */
static const struct sim_format buffer_formats[16] = {
   [R300_COLOR_FORMAT_ARGB1555] = SIM_UNORM(5, 5, 5, 1),
   [R300_COLOR_FORMAT_RGB565] = SIM_UNORM(5, 6, 5, 0),
   [R300_COLOR_FORMAT_ARGB2101010] = SIM_UNORM(10, 10, 10, 2),
   [R300_COLOR_FORMAT_ARGB8888] = SIM_UNORM(8, 8, 8, 8),
   [R300_COLOR_FORMAT_ARGB32323232] = SIM_FLOAT(32, 32, 32, 32),
   [R300_COLOR_FORMAT_I8] = SIM_UNORM(0, 0, 8, 0),
   [R300_COLOR_FORMAT_ARGB16161616] = SIM_UNORM(16, 16, 16, 16),
   [R300_COLOR_FORMAT_UV88] = {2, .bits = {8, 0, 8}, .shift = {8, 0, 0}},
   [R300_COLOR_FORMAT_ARGB4444] = SIM_UNORM(4, 4, 4, 4),
};

static const struct sim_format wide_formats[32] = {
   [R300_OUT_FMT_C_16] = SIM_UNORM(16, 0, 0, 0),
   [R300_OUT_FMT_C2_16] = SIM_UNORM(16, 16, 0, 0),
   [R300_OUT_FMT_C4_16] = SIM_UNORM(16, 16, 16, 16),
   [R300_OUT_FMT_C_16_FP] = SIM_FLOAT(16, 0, 0, 0),
   [R300_OUT_FMT_C2_16_FP] = SIM_FLOAT(16, 16, 0, 0),
   [R300_OUT_FMT_C4_16_FP] = SIM_FLOAT(16, 16, 16, 16),
   [R300_OUT_FMT_C_32_FP] = SIM_FLOAT(32, 0, 0, 0),
   [R300_OUT_FMT_C2_32_FP] = SIM_FLOAT(32, 0, 32, 0),
   [R300_OUT_FMT_C4_32_FP] = SIM_FLOAT(32, 32, 32, 32),
};

static struct sim_format
find_format(struct sim_context *ctx, unsigned n,
            enum r300_color_format in_buffer, struct r300_us_out_fmt out)
{
   struct sim_format format = buffer_formats[in_buffer];
   bool is_narrow =
      out.format == R300_OUT_FMT_C4_8 || out.format == R300_OUT_FMT_C4_10;

   if (!format.bytes ||
       (is_narrow ? format.bytes > 4
                  : format.bytes != wide_formats[out.format].bytes))
      sim_error(ctx,
                "OUT_FMT %u with COLORFORMAT %u, in target %u, is not modelled",
                out.format, in_buffer, n);

   if (!is_narrow)
      format = wide_formats[out.format];
   format.signed_components = out.sign;
   return format;
}

static unsigned
components_present(const struct sim_format *format)
{
   unsigned mask = 0;

   for (unsigned c = 0; c < 4; c++)
      mask |= (format->bits[c] > 0) << c;
   return mask;
}

static void
decode_target(struct sim_context *ctx, unsigned n, struct r300_rb3d_cctl cctl,
              const struct sim_rectangle *scissor, struct sim_target *target)
{
   struct r300_us_out_fmt out =
      r300_us_out_fmt_unpack(sim_reg(ctx, R300_US_OUT_FMT(target->output)));
   struct r300_rb3d_colorpitch layout =
      r300_rb3d_colorpitch_unpack(sim_reg(ctx, R300_RB3D_COLORPITCH(n)));
   bool has_own_format = cctl.independent_format && r300_is_r500(ctx->chip);
   uint32_t format_reg =
      sim_reg(ctx, R300_RB3D_COLORPITCH(has_own_format ? n : 0));

   if (layout.endian_swap)
      sim_unmodelled(ctx, R300_RB3D_COLORPITCH(n));

   target->format =
      find_format(ctx, n, r300_rb3d_colorpitch_unpack(format_reg).format, out);
   target->surface =
      sim_surface_bind(ctx, R300_RB3D_COLOROFFSET(n), layout.pitch & PITCH_MASK,
                       target->format.bytes, scissor);
   /* With one or two components, the mask's bits are not theirs. */
   unsigned present = components_present(&target->format);
   if (util_bitcount(present) < 3 && target->written != 0xf)
      sim_unmodelled(ctx, R300_RB3D_COLOR_CHANNEL_MASK);
   target->written &= present;
   target->logic_op = r300_rb3d_ropcntl_unpack(sim_reg(ctx, R300_RB3D_ROPCNTL));
   sim_blend_decode(ctx, &target->format, &target->blend);

   /* The selects put alpha first. */
   for (unsigned c = 0; c < 4; c++)
      target->channel[c] = (out.sel[c] + 3) % 4;
}

static bool
is_output_used(struct sim_context *ctx, unsigned output)
{
   return r300_us_out_fmt_unpack(sim_reg(ctx, R300_US_OUT_FMT(output)))
             .format != R300_OUT_FMT_UNUSED;
}

void
sim_color_decode(struct sim_context *ctx, const struct sim_rectangle *scissor,
                 struct sim_color *color)
{
   struct r300_rb3d_cctl cctl =
      r300_rb3d_cctl_unpack(sim_reg(ctx, R300_RB3D_CCTL));
   struct r300_rb3d_color_channel_mask masks =
      r300_rb3d_color_channel_mask_unpack(
         sim_reg(ctx, R300_RB3D_COLOR_CHANNEL_MASK));
   bool reads =
      r300_rb3d_blendcntl_unpack(sim_reg(ctx, R300_RB3D_BLENDCNTL)).read_enable;

   if (cctl.aa_compression)
      sim_unmodelled(ctx, R300_RB3D_CCTL);

   color->enabled = 0;
   for (unsigned n = 0; n < R300_MAX_TARGETS; n++) {
      struct sim_target *target = &color->targets[n];
      bool is_copy = n <= cctl.num_multiwrites;

      target->output = is_copy ? 0 : n;
      target->written = masks.lanes[cctl.independent_channel_mask ? n : 0];

      /* The kernel wants these bound even if the program has no output. */
      if (is_copy && (target->written || reads))
         sim_buffer(ctx, R300_RB3D_COLOROFFSET(n));

      if (target->written && is_output_used(ctx, target->output)) {
         decode_target(ctx, n, cctl, scissor, target);
         color->enabled |= BITFIELD_BIT(n);
      }
   }
}

static void
read_destination(const struct sim_target *target, const struct sim_batch *batch,
                 lane_mask lanes, struct lanes dst[4])
{
   for (unsigned c = 0; c < 4; c++) {
      lanes_fill(&dst[c], c == 3);
      if (!target->blend.reads_destination || !target->format.bits[c])
         dst[c].undefined = ALL_LANES;
   }

   foreach_lane_in(i, lanes) {
      float pixel[4] = {0, 0, 0, 1};

      sim_format_unpack(&target->format,
                        sim_surface_pixel(&target->surface, batch, i), pixel);
      for (unsigned c = 0; c < 4; c++)
         dst[c].v[i] = pixel[c];
   }
}

static void
blend(const struct sim_target *target, const struct lanes rgba[4],
      const struct sim_batch *batch, lane_mask lanes, struct lanes result[4])
{
   struct lanes src[4], dst[4];

   for (unsigned c = 0; c < 4; c++) {
      src[c] = rgba[target->channel[c]];
      if (!target->format.is_float)
         lanes_saturate(&src[c]);
   }
   read_destination(target, batch, lanes, dst);
   sim_blend(&target->blend, src, dst, result);
}

/* Bit 2s + d of the table is the result for source bit s and old bit d. */
static uint32_t
logic_op(unsigned table, uint32_t src, uint32_t dst)
{
   return (table & 8 ? src & dst : 0) | (table & 4 ? src & ~dst : 0) |
          (table & 2 ? ~src & dst : 0) | (table & 1 ? ~src & ~dst : 0);
}

/* Stores the bits of `mask` in one dword of each pixel. */
static void
store(const struct sim_target *target, const struct sim_batch *batch,
      lane_mask lanes, unsigned dword, uint32_t mask,
      const uint32_t words[SIM_LANES])
{
   struct sim_surface surface = target->surface;
   struct r300_rb3d_ropcntl rop = target->logic_op;

   foreach_lane_in(i, lanes) {
      uint8_t *memory = sim_surface_pixel(&surface, batch, i) + 4 * dword;
      uint32_t old = sim_load(memory, surface.bytes);
      uint32_t word = rop.enable ? logic_op(rop.rop, words[i], old) : words[i];

      sim_store(memory, surface.bytes, (word & mask) | (old & ~mask));
   }
}

void
sim_color_write(struct sim_context *ctx, const struct sim_target *target,
                const struct lanes rgba[4], const struct sim_batch *batch,
                lane_mask lanes)
{
   const struct sim_format *format = &target->format;
   struct lanes blended[4];

   if (target->blend.enabled)
      blend(target, rgba, batch, lanes, blended);

   for (unsigned dword = 0; 4 * dword < format->bytes; dword++) {
      uint32_t words[SIM_LANES] = {0}, mask = 0;

      u_foreach_bit(c, target->written) {
         const struct lanes *value =
            target->blend.enabled ? &blended[c] : &rgba[target->channel[c]];

         if (format->shift[c] / 32 != dword)
            continue;
         if (value->undefined & lanes)
            sim_suspect(ctx,
                        "a never-written value reaches %c of colour output %u",
                        "rgba"[target->channel[c]], target -> output);
         sim_format_pack(format, c, value, words);
         mask |= BITFIELD_MASK(format->bits[c]) << format->shift[c] % 32;
      }
      store(target, batch, lanes, dword, mask, words);
   }
}
