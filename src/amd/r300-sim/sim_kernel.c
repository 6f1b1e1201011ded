/* SPDX-License-Identifier: MIT */

#include "sim_kernel.h"

#include <inttypes.h>

static bool
allows_color_format(const struct r300_chip *chip, uint32_t value)
{
   unsigned format = r300_rb3d_colorpitch_unpack(value).format;

   return r300_color_format_name(format) &&
          (format != R300_COLOR_FORMAT_ARGB2101010 || r300_is_r500(chip));
}

static bool
allows_texture_format(const struct r300_chip *chip, uint32_t value)
{
   struct r300_tx_format1 fields = r300_tx_format1_unpack(value);

   return r300_tx_type_name(fields.type) &&
          (fields.format != R300_TX_FORMAT_ATI2N || chip->gen >= R300_GEN_R400);
}

static bool
uses_hyper_z(uint32_t value)
{
   struct r300_zb_bw_cntl fields = r300_zb_bw_cntl_unpack(value);

   return fields.hiz_enable || fields.fast_fill || fields.read_compression ||
          fields.write_compression;
}

/* This kernel grants neither Hyper-Z nor CMASK to anyone. */
static bool
allows_value(const struct r300_chip *chip, unsigned address, uint32_t value)
{
   switch (r300_reg_info(chip, address)->address) {
   case R300_RB3D_COLORPITCH(0):
      return allows_color_format(chip, value);
   case R300_RB3D_CCTL:
      return !r300_rb3d_cctl_unpack(value).cmask_enable;
   case R300_TX_FORMAT1(0):
      return allows_texture_format(chip, value);
   case R300_TX_FORMAT2(0):
      return !r300_tx_format2_unpack(value).format_msb || r300_is_r500(chip);
   case R300_ZB_FORMAT:
      return r300_depth_format_name(r300_zb_format_unpack(value).format);
   case R300_ZB_BW_CNTL:
      return !uses_hyper_z(value);
   case R300_GB_Z_PEQ_CONFIG:
   case R300_ZB_ZMASK_OFFSET:
   case R300_ZB_ZMASK_PITCH:
   case R300_ZB_HIZ_OFFSET:
   case R300_ZB_HIZ_PITCH:
      return !value;
   default:
      return true;
   }
}

void
sim_kernel_check_write(struct sim_context *ctx, unsigned address,
                       uint32_t value)
{
   if (!r300_reg_is_writable(ctx->chip, address))
      sim_error(ctx, "the kernel refuses writes to %s on %s",
                sim_reg_name(ctx, address).text, ctx->chip->name);
   if (!allows_value(ctx->chip, address, value))
      sim_error(ctx, "the kernel refuses %s = 0x%08" PRIx32,
                sim_reg_name(ctx, address).text, value);
}
