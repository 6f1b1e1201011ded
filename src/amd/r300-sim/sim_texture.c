/* SPDX-License-Identifier: MIT */

#include "sim_texture.h"

static const struct sim_format texel_formats[64] = {
   [R300_TX_FORMAT_8] = SIM_UNORM(8, 0, 0, 0),
   [R300_TX_FORMAT_16] = SIM_UNORM(16, 0, 0, 0),
   [R300_TX_FORMAT_4_4] = SIM_UNORM(4, 4, 0, 0),
   [R300_TX_FORMAT_8_8] = SIM_UNORM(8, 8, 0, 0),
   [R300_TX_FORMAT_16_16] = SIM_UNORM(16, 16, 0, 0),
   [R300_TX_FORMAT_3_3_2] = SIM_UNORM(2, 3, 3, 0),
   [R300_TX_FORMAT_5_6_5] = SIM_UNORM(5, 6, 5, 0),
   [R300_TX_FORMAT_6_5_5] = SIM_UNORM(5, 5, 6, 0),
   [R300_TX_FORMAT_11_11_10] = SIM_UNORM(10, 11, 11, 0),
   [R300_TX_FORMAT_10_11_11] = SIM_UNORM(11, 11, 10, 0),
   [R300_TX_FORMAT_4_4_4_4] = SIM_UNORM(4, 4, 4, 4),
   [R300_TX_FORMAT_1_5_5_5] = SIM_UNORM(5, 5, 5, 1),
   [R300_TX_FORMAT_8_8_8_8] = SIM_UNORM(8, 8, 8, 8),
   [R300_TX_FORMAT_2_10_10_10] = SIM_UNORM(10, 10, 10, 2),
   [R300_TX_FORMAT_16_16_16_16] = SIM_UNORM(16, 16, 16, 16),
   [R300_TX_FORMAT_16F] = SIM_FLOAT(16, 0, 0, 0),
   [R300_TX_FORMAT_16F_16F] = SIM_FLOAT(16, 16, 0, 0),
   [R300_TX_FORMAT_16F_16F_16F_16F] = SIM_FLOAT(16, 16, 16, 16),
   [R300_TX_FORMAT_32F] = SIM_FLOAT(32, 0, 0, 0),
   [R300_TX_FORMAT_32F_32F] = SIM_FLOAT(32, 32, 0, 0),
   [R300_TX_FORMAT_32F_32F_32F_32F] = SIM_FLOAT(32, 32, 32, 32),
   [R300_TX_FORMAT_24_8] = {4, .bits = {24, 8}, .shift = {8, 0}},
};

/* The width and height of a micro tile in texels, by the tiling and the log2
 * of the bytes in a texel. A macro tile is 8 x 8 of them.
 */
static const uint8_t micro_tiles[4][5][2] = {
   [R300_MICRO_TILE_LINEAR] = {{32, 1}, {16, 1}, {8, 1}, {4, 1}, {2, 1}},
   [R300_MICRO_TILE_TILED] = {{8, 4}, {8, 2}, {4, 2}, {2, 2}},
   [R300_MICRO_TILE_SQUARE] = {[1] = {4, 4}},
};

#define MICRO_TILE_BYTES 32
#define MACRO_TILE_SIDE 8

/* The registers that say where the texels are. */
struct image {
   struct sim_format format;
   enum r300_tx_type type;
   unsigned size[3];
   unsigned pitch; /* 0 if it follows from the width */
   unsigned last_level;
   struct r300_tx_offset place;
};

static struct image
read_image(struct sim_context *ctx, unsigned unit)
{
   struct r300_tx_format0 f0 =
      r300_tx_format0_unpack(sim_reg(ctx, R300_TX_FORMAT0(unit)));
   struct r300_tx_format1 f1 =
      r300_tx_format1_unpack(sim_reg(ctx, R300_TX_FORMAT1(unit)));
   struct r300_tx_format2 f2 =
      r300_tx_format2_unpack(sim_reg(ctx, R300_TX_FORMAT2(unit)));
   unsigned format = f2.format_msb << 5 | f1.format;
   bool r500 = r300_is_r500(ctx->chip);
   struct image image = {
      texel_formats[format],
      f1.type,
      {((r500 && f2.width_11) << 11 | f0.width) + 1,
       ((r500 && f2.height_11) << 11 | f0.height) + 1,
       f1.type == R300_TX_TYPE_3D ? 1 << f0.depth_log2 : 1},
      f0.pitch_en ? f2.pitch + 1 : 0,
      f0.last_level,
      r300_tx_offset_unpack(sim_reg(ctx, R300_TX_OFFSET(unit))),
   };

   if (!r300_tx_format_name(format))
      sim_error(ctx, "texture %u has the unknown format %u", unit, format);
   if (!image.format.bytes)
      sim_suspect(ctx, "format %s of texture %u is not modelled",
                  r300_tx_format_name(format), unit);
   if (f0.projected)
      sim_unmodelled(ctx, R300_TX_FORMAT0(unit));
   if (f1.yuv)
      sim_unmodelled(ctx, R300_TX_FORMAT1(unit));
   image.format.signed_components = f1.signed_comps;
   return image;
}

static unsigned
minify(unsigned size, unsigned level)
{
   return MAX2(size >> level, 1);
}

static unsigned
num_slices(const struct image *image, unsigned level)
{
   return image->type == R300_TX_TYPE_CUBE ? 6 : minify(image->size[2], level);
}

/* Whether the mode suits a size that is not a power of two. */
static bool
only_clamps(enum r300_clamp mode)
{
   return mode == R300_CLAMP_EDGE || mode == R300_CLAMP_HALF_BORDER ||
          mode == R300_CLAMP_BORDER;
}

void
sim_texture_check(struct sim_context *ctx, unsigned unit)
{
   struct image image = read_image(ctx, unit);
   struct r300_tx_filter0 filter =
      r300_tx_filter0_unpack(sim_reg(ctx, R300_TX_FILTER0(unit)));
   uint64_t texels = 0;

   for (unsigned level = 0; level <= image.last_level; level++) {
      uint64_t size[2];

      for (unsigned axis = 0; axis < 2; axis++) {
         size[axis] = minify(image.size[axis], level);
         if (!only_clamps(filter.clamp[axis]))
            size[axis] = util_next_power_of_two(size[axis]);
      }
      texels += (image.pitch ? minify(image.pitch, level) : size[0]) * size[1] *
                num_slices(&image, level);
   }
   sim_memory(ctx, R300_TX_OFFSET(unit), 0, texels * image.format.bytes);
}

/* Sets the size and the strides. */
static struct sim_level
shape_level(struct sim_context *ctx, unsigned unit, const struct image *image,
            unsigned level)
{
   const uint8_t *micro = micro_tiles[image->place.micro_tile]
                                     [util_last_bit(image->format.bytes) - 1];
   unsigned tile_width = micro[0], tile_height = micro[1];
   unsigned width = minify(image->size[0], level);
   unsigned height = minify(image->size[1], level), rows = height;
   bool must_exceed_tile =
      ctx->chip->family == CHIP_R300 ||
      r300_tx_filter1_unpack(sim_reg(ctx, R300_TX_FILTER1(unit))).macro_switch;

   if (!tile_width || image->place.endian_swap)
      sim_error(ctx, "the tiling or byte swap of texture %u is not modelled",
                unit);

   if (image->place.macro_tile &&
       width >= MACRO_TILE_SIDE * tile_width + must_exceed_tile &&
       height >= MACRO_TILE_SIDE * tile_height + must_exceed_tile) {
      tile_width *= MACRO_TILE_SIDE;
      tile_height *= MACRO_TILE_SIDE;
   } else {
      tile_width *= ctx->chip->row_alignment / MICRO_TILE_BYTES;
   }
   if (image->last_level || image->type != R300_TX_TYPE_2D)
      rows = util_next_power_of_two(rows);

   size_t row_stride =
      image->format.bytes *
      (image->pitch ? image->pitch : ALIGN_POT(width, tile_width));
   return (struct sim_level){NULL,
                             {width, height, minify(image->size[2], level)},
                             row_stride,
                             row_stride * ALIGN_POT(rows, tile_height)};
}

static void
find_levels(struct sim_context *ctx, unsigned unit, const struct image *image,
            struct sim_texture *texture)
{
   uint64_t offset = (uint64_t)image->place.offset * MICRO_TILE_BYTES;

   for (unsigned n = 0; n <= texture->last_level; n++) {
      struct sim_level level = shape_level(ctx, unit, image, n);
      uint64_t slices = num_slices(image, n);
      uint64_t extent = (slices - 1) * level.slice_stride +
                        (level.size[1] - 1) * level.row_stride +
                        level.size[0] * image->format.bytes;

      level.data = sim_memory(ctx, R300_TX_OFFSET(unit), offset, extent);
      texture->levels[n] = level;
      offset += slices * level.slice_stride;
   }
}

/* What the chip cannot do, although the registers can ask for it. */
static void
check_filter(struct sim_context *ctx, unsigned unit, const struct image *image,
             const struct r300_tx_filter0 *filter)
{
   bool is_point = filter->mag_filter == R300_FILTER_POINT &&
                   filter->min_filter == R300_FILTER_POINT &&
                   filter->mip_filter <= R300_FILTER_POINT;

   if (!filter->mag_filter || !filter->min_filter || filter->vol_filter ||
       MAX2(filter->mag_filter, filter->min_filter) ==
          R300_FILTER_ANISOTROPIC ||
       filter->mip_filter == R300_FILTER_ANISOTROPIC)
      sim_unmodelled(ctx, R300_TX_FILTER0(unit));
   if (image->format.is_float && !is_point)
      sim_suspect(ctx, "texture %u is of floats, which cannot be filtered",
                  unit);

   for (unsigned axis = 0; axis < 2; axis++) {
      if (!util_is_power_of_two(image->size[axis]) &&
          (filter->mip_filter || !only_clamps(filter->clamp[axis])))
         sim_suspect(ctx,
                     "texture %u has a side of %u, so it cannot repeat, mirror "
                     "or have mipmaps",
                     unit, image->size[axis]);
   }
}

static void
read_border(struct sim_context *ctx, unsigned unit, struct sim_texture *texture)
{
   static const struct sim_format four_bytes = SIM_UNORM(8, 8, 8, 8);
   const unsigned *clamp = texture->filter.clamp;
   uint8_t texel[4] = {0};

   if (MAX2(MAX2(clamp[0], clamp[1]), clamp[2]) >= R300_CLAMP_HALF_BORDER)
      sim_store(texel, 4, sim_reg(ctx, R300_TX_BORDER_COLOR(unit)));
   memset(texture->border, 0, sizeof(texture->border));
   sim_format_unpack(texture->format.bytes > 4 ? &four_bytes : &texture->format,
                     texel, texture->border);
}

void
sim_texture_decode(struct sim_context *ctx, unsigned unit,
                   struct sim_texture *texture)
{
   struct image image = read_image(ctx, unit);
   struct r300_tx_format1 f1 =
      r300_tx_format1_unpack(sim_reg(ctx, R300_TX_FORMAT1(unit)));
   struct r300_tx_filter0 filter =
      r300_tx_filter0_unpack(sim_reg(ctx, R300_TX_FILTER0(unit)));
   struct r300_tx_filter1 filter1 =
      r300_tx_filter1_unpack(sim_reg(ctx, R300_TX_FILTER1(unit)));

   texture->enabled = image.format.bytes;
   if (!texture->enabled)
      return;
   if (filter1.chroma_key)
      sim_unmodelled(ctx, R300_TX_FILTER1(unit));
   check_filter(ctx, unit, &image, &filter);

   texture->type = image.type;
   texture->format = image.format;
   memcpy(texture->select, f1.sel_rgb, sizeof(f1.sel_rgb));
   texture->select[3] = f1.sel_alpha;
   texture->srgb = f1.gamma ? 0x7 & ~BITFIELD_BIT(f1.sel_alpha) : 0;
   texture->filter = filter;
   texture->lod_bias = filter1.lod_bias / 32.0f;
   /* With no mip filter, cards take level 0 whatever MAX_MIP_LEVEL says. */
   texture->last_level = filter.mip_filter ? image.last_level : 0;
   texture->first_level = MIN2(filter.max_mip_level, texture->last_level);
   read_border(ctx, unit, texture);
   find_levels(ctx, unit, &image, texture);
}
