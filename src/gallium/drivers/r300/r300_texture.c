/* SPDX-License-Identifier: MIT */

#include "r300_texture.h"

#include <math.h>

#define SIZE_FIELD_BITS 11

struct texture_unit {
   const struct pipe_sampler_view *view;
   const struct pipe_sampler_state *sampler;
   struct r300_resource *texture;
   const struct r300_level *level; /* the first of the view */
   enum pipe_tex_wrap wrap[3];
};

/* Returns false unless a sampler and some level of a texture are bound. */
static bool
get_unit(const struct r300_context *r300, unsigned n, struct texture_unit *unit)
{
   const struct pipe_sampler_view *view = &r300->state.views[n];
   const struct pipe_sampler_state *sampler = r300->state.samplers[n];

   if (!view->texture || !sampler ||
       !(view->texture->bind & PIPE_BIND_SAMPLER_VIEW) ||
       view->first_level > view->last_level ||
       view->last_level > view->texture->last_level)
      return false;

   struct r300_resource *texture = r300_resource(view->texture);
   *unit = (struct texture_unit){
      view,
      sampler,
      texture,
      &texture->levels[view->first_level],
      {sampler->wrap_s, sampler->wrap_t, sampler->wrap_r},
   };
   return true;
}

static unsigned
num_wrapped_coords(const struct texture_unit *unit)
{
   switch (unit->texture->base.target) {
   case PIPE_TEXTURE_CUBE:
      return 0;
   case PIPE_TEXTURE_1D:
      return 1;
   case PIPE_TEXTURE_3D:
      return 3;
   default:
      return 2;
   }
}

/* The sampler can only clamp such a texture, and has no mipmaps for it. */
static bool
is_npot(const struct texture_unit *unit)
{
   return unit->texture->is_padded ||
          !util_is_power_of_two(unit->level->size[0]) ||
          !util_is_power_of_two(unit->level->size[1]);
}

static bool
has_mipmaps(const struct texture_unit *unit)
{
   return unit->sampler->min_mip_filter != PIPE_TEX_MIPFILTER_NONE &&
          unit->view->last_level > unit->view->first_level;
}

static enum rc_wrap
emulated_wrap(const struct texture_unit *unit, unsigned coord)
{
   if (coord >= num_wrapped_coords(unit) || !is_npot(unit))
      return RC_WRAP_NATIVE;
   if (unit->wrap[coord] == PIPE_TEX_WRAP_MIRROR_REPEAT)
      return RC_WRAP_MIRRORED_REPEAT;
   if (unit->wrap[coord] != PIPE_TEX_WRAP_REPEAT)
      return RC_WRAP_NATIVE;
   return unit->sampler->mag_img_filter == PIPE_TEX_FILTER_LINEAR
             ? RC_WRAP_REPEAT_LINEAR
             : RC_WRAP_REPEAT;
}

static enum r300_clamp
hardware_wrap(const struct texture_unit *unit, unsigned coord)
{
   static const enum r300_clamp clamps[] = {
      [PIPE_TEX_WRAP_REPEAT] = R300_CLAMP_REPEAT,
      [PIPE_TEX_WRAP_MIRROR_REPEAT] = R300_CLAMP_MIRROR,
      [PIPE_TEX_WRAP_CLAMP_TO_EDGE] = R300_CLAMP_EDGE,
      [PIPE_TEX_WRAP_CLAMP_TO_BORDER] = R300_CLAMP_BORDER,
   };

   /* Cards get other textures wrong unless r is left to repeat. */
   if (coord == 2 && num_wrapped_coords(unit) < 3)
      return R300_CLAMP_REPEAT;
   if (coord >= num_wrapped_coords(unit) || emulated_wrap(unit, coord))
      return R300_CLAMP_EDGE;
   return clamps[unit->wrap[coord]];
}

/* OpenGL's defaults are left as zeros, to suit the variant made at link time.
 */
static void
add_shadow_state(struct rc_sampler_key *key, const struct texture_unit *unit)
{
   const struct pipe_sampler_state *sampler = unit->sampler;
   const uint8_t luminance[4] = {[3] = RC_SHADOW_ONE};
   uint8_t channel[4];

   for (unsigned c = 0; c < 4; c++) {
      enum pipe_swizzle swizzle = unit->view->swizzle[c];
      bool is_one = swizzle == PIPE_SWIZZLE_1 || swizzle == PIPE_SWIZZLE_W;
      channel[c] = swizzle == PIPE_SWIZZLE_X ? RC_SHADOW_RESULT
                   : is_one                  ? RC_SHADOW_ONE
                                             : RC_SHADOW_ZERO;
   }
   if (sampler->compare_mode && sampler->compare_func == COMPARE_FUNC_LEQUAL &&
       !memcmp(channel, luminance, sizeof(channel)))
      return;

   key->has_shadow_state = true;
   key->compare_off = !sampler->compare_mode;
   key->compare_func = sampler->compare_func;
   memcpy(key->channel, channel, sizeof(channel));
}

struct rc_sampler_key
r300_sampler_key(const struct r300_context *r300, unsigned n)
{
   struct rc_sampler_key key = {0};
   struct texture_unit unit;

   if (get_unit(r300, n, &unit)) {
      for (unsigned coord = 0; coord < 3; coord++)
         key.wrap[coord] = emulated_wrap(&unit, coord);
      key.padded = unit.texture->is_padded;
      key.uses_lod = has_mipmaps(&unit) || unit.sampler->min_img_filter !=
                                              unit.sampler->mag_img_filter;
      add_shadow_state(&key, &unit);
   }
   return key;
}

/* The register has 8 bits a channel, unless it holds a whole texel. */
static bool
border_fits(const struct texture_unit *unit)
{
   const struct r300_format *format = unit->texture->format;
   const float *color = unit->sampler->border_color;

   for (unsigned c = 0; format->is_float && format->size > 4 && c < 4; c++) {
      if (format->channels[c] <= R300_SELECT_W &&
          r300_unorm(color[c], 8) / 255.0f != color[c])
         return false;
   }
   return true;
}

/* What the chip cannot do with a unit's state, or NULL. */
static const char *
find_impossible(const struct texture_unit *unit)
{
   const struct pipe_sampler_state *sampler = unit->sampler;

   if (unit->texture->format->is_float &&
       (sampler->min_img_filter == PIPE_TEX_FILTER_LINEAR ||
        sampler->mag_img_filter == PIPE_TEX_FILTER_LINEAR ||
        (has_mipmaps(unit) &&
         sampler->min_mip_filter == PIPE_TEX_MIPFILTER_LINEAR)))
      return "filter a float texture";
   if (is_npot(unit) && has_mipmaps(unit))
      return "mipmap a texture whose size is not a power of two";

   for (unsigned coord = 0; coord < 3; coord++) {
      if (unit->texture->is_padded &&
          unit->wrap[coord] == PIPE_TEX_WRAP_CLAMP_TO_BORDER)
         return "give a border to a 3D texture whose size is not a power of "
                "two";

      if (hardware_wrap(unit, coord) == R300_CLAMP_BORDER && !border_fits(unit))
         return "give a float texture a border of more than 8 bits a channel";

      /* The wrapped coordinate jumps, which would pick the wrong filter. */
      if (emulated_wrap(unit, coord) &&
          sampler->min_img_filter != sampler->mag_img_filter)
         return "repeat a texture whose size is not a power of two while its "
                "two filters differ";
   }
   return NULL;
}

static enum pipe_error
refresh_padding(struct r300_context *r300, struct r300_resource *texture)
{
   if (!texture->has_stale_padding)
      return PIPE_OK;

   enum pipe_error error = r300_wait_for_resource(r300, texture);
   if (error == PIPE_OK)
      r300_resource_fill_padding(texture);
   return error;
}

enum pipe_error
r300_validate_texture(struct r300_context *r300, unsigned n)
{
   float *scale = r300->shader_state.texture_scale[n];
   struct texture_unit unit;

   scale[0] = scale[1] = scale[2] = 1;
   if (!r300->state.views[n].texture)
      return PIPE_OK;
   if (!get_unit(r300, n, &unit)) {
      return r300_fail(r300, PIPE_ERROR_BAD_INPUT,
                       "texture %u has no sampler, or an invalid view", n);
   }

   const char *impossible = find_impossible(&unit);
   if (impossible) {
      return r300_fail(r300, PIPE_ERROR_BAD_INPUT, "texture %u: %s cannot %s",
                       n, r300->chip->name, impossible);
   }

   const struct pipe_resource *t = &unit.texture->base;
   const unsigned size0[3] = {t->width0, t->height0, t->depth0};
   bool is_rect = r300->variant->program->rect_samplers & BITFIELD_BIT(n);
   for (unsigned i = 0; i < 3; i++) {
      float size = r300_minify(size0[i], unit.view->first_level);
      r300->shader_state.texture_size[n][i] = size;
      scale[i] = (is_rect ? 1 : size) / unit.level->size[i];
   }
   return refresh_padding(r300, unit.texture);
}

struct unit_registers {
   struct r300_tx_filter0 filter0;
   struct r300_tx_filter1 filter1;
   struct r300_tx_format0 format0;
   struct r300_tx_format1 format1;
   struct r300_tx_format2 format2;
   uint32_t border, offset;
   struct radeon_bo *bo;
};

/* One texel, whatever it holds, that reads as (0, 0, 0, 1). */
static struct unit_registers
stand_in_texture(const struct r300_context *r300)
{
   return (struct unit_registers){
      .filter0 = {.mag_filter = R300_FILTER_POINT,
                  .min_filter = R300_FILTER_POINT},
      .format1 = {.format = R300_TX_FORMAT_8,
                  .sel_rgb = {R300_SELECT_ZERO, R300_SELECT_ZERO,
                              R300_SELECT_ZERO},
                  .sel_alpha = R300_SELECT_ONE},
      .bo = r300->zeros,
   };
}

/* The border is a texel of the texture's format, or bytes if that is wider. */
static uint32_t
pack_border(const struct r300_format *format, const float color[4])
{
   uint32_t border = 0;

   if (format->bind & PIPE_BIND_DEPTH_STENCIL)
      return format->size == 2 ? r300_unorm(color[0], 16)
                               : r300_unorm(color[0], 24) << 8;
   if (format->is_float && format->size == 4)
      return fui(color[0]);

   for (unsigned c = 0; c < 4; c++) {
      if (format->channels[c] <= R300_SELECT_W)
         border |= r300_unorm(color[c], 8) << 8 * format->channels[c];
   }
   return border;
}

static void
translate_sampler(const struct texture_unit *unit, struct unit_registers *regs)
{
   const struct pipe_sampler_state *sampler = unit->sampler;

   regs->filter0 = (struct r300_tx_filter0){
      .clamp = {hardware_wrap(unit, 0), hardware_wrap(unit, 1),
                hardware_wrap(unit, 2)},
      .mag_filter = R300_FILTER_POINT + sampler->mag_img_filter,
      .min_filter = R300_FILTER_POINT + sampler->min_img_filter,
      .mip_filter =
         has_mipmaps(unit) ? sampler->min_mip_filter : R300_FILTER_NONE,
   };
   /* Mesa adds this one step too, and is known to pick the right levels. */
   regs->filter1.lod_bias =
      lrintf(CLAMP(sampler->lod_bias * 32 + 1, -512, 511));
   regs->border = pack_border(unit->texture->format, sampler->border_color);
}

static void
translate_image(const struct texture_unit *unit, struct unit_registers *regs)
{
   const struct r300_format *format = unit->texture->format;
   enum pipe_texture_target target = unit->texture->base.target;
   const unsigned *size = unit->level->size;
   bool needs_pitch = !util_is_power_of_two(size[0]);

   regs->format0 = (struct r300_tx_format0){
      .width = (size[0] - 1) & BITFIELD_MASK(SIZE_FIELD_BITS),
      .height = (size[1] - 1) & BITFIELD_MASK(SIZE_FIELD_BITS),
      .depth_log2 = util_last_bit(size[2]) - 1,
      .last_level = has_mipmaps(unit)
                       ? unit->view->last_level - unit->view->first_level
                       : 0,
      .pitch_en = needs_pitch,
   };
   regs->format1.format = format->tx_format % 32;
   regs->format1.type = target == PIPE_TEXTURE_3D     ? R300_TX_TYPE_3D
                        : target == PIPE_TEXTURE_CUBE ? R300_TX_TYPE_CUBE
                                                      : R300_TX_TYPE_2D;
   regs->format2 = (struct r300_tx_format2){
      .pitch = needs_pitch ? unit->level->stride / format->size - 1 : 0,
      .format_msb = format->tx_format / 32,
      .width_11 = (size[0] - 1) >> SIZE_FIELD_BITS,
      .height_11 = (size[1] - 1) >> SIZE_FIELD_BITS,
   };
   regs->offset = unit->level->offset;
   regs->bo = unit->texture->bo;
}

/* A shadow lookup wants the depth in red, and applies the swizzle itself. */
static enum r300_select
translate_swizzle(const struct texture_unit *unit, bool is_shadow, unsigned c)
{
   enum pipe_swizzle swizzle =
      is_shadow ? PIPE_SWIZZLE_X : unit->view->swizzle[c];

   if (swizzle > PIPE_SWIZZLE_W)
      return swizzle == PIPE_SWIZZLE_0 ? R300_SELECT_ZERO : R300_SELECT_ONE;
   return unit->texture->format->channels[swizzle];
}

static struct unit_registers
translate_unit(const struct r300_context *r300, unsigned n)
{
   const struct rc_program *program = r300->variant->program;
   bool is_shadow = program->key_mask.sampler[n].has_shadow_state;
   struct unit_registers regs = {0};
   struct texture_unit unit;

   if (!(program->samplers & BITFIELD_BIT(n)) || !get_unit(r300, n, &unit))
      return stand_in_texture(r300);

   translate_sampler(&unit, &regs);
   translate_image(&unit, &regs);
   for (unsigned c = 0; c < 3; c++)
      regs.format1.sel_rgb[c] = translate_swizzle(&unit, is_shadow, c);
   regs.format1.sel_alpha = translate_swizzle(&unit, is_shadow, 3);
   return regs;
}

static void
emit_unit(struct r300_context *r300, unsigned n, unsigned cache_region)
{
   struct r300_cmdbuf *cb = &r300->cs.cb;
   struct unit_registers regs = translate_unit(r300, n);

   regs.filter0.id = n;
   regs.filter1.border_fix = r300_is_r500(r300->chip);
   regs.format1.cache = cache_region;

   r300_cb_reg(cb, R300_TX_FILTER0(n), r300_tx_filter0_pack(regs.filter0));
   r300_cb_reg(cb, R300_TX_FILTER1(n), r300_tx_filter1_pack(regs.filter1));
   r300_cb_reg(cb, R300_TX_BORDER_COLOR(n), regs.border);
   r300_cb_reg(cb, R300_TX_FORMAT0(n), r300_tx_format0_pack(regs.format0));
   r300_cb_reg(cb, R300_TX_FORMAT1(n), r300_tx_format1_pack(regs.format1));
   r300_cb_reg(cb, R300_TX_FORMAT2(n), r300_tx_format2_pack(regs.format2));
   r300_cb_reg(cb, R300_TX_OFFSET(n), regs.offset);
   r300_cs_reloc(&r300->cs, regs.bo, false);

   if (r300->chip->family == CHIP_R520) {
      r300_cb_reg(cb, R500_US_FORMAT0(n),
                  r300_pack(r500_us_format0, regs.format0.width,
                            regs.format0.height, regs.format0.depth_log2));
   }
}

void
r300_emit_textures(struct r300_context *r300)
{
   /* Before R500, TEXKILL does nothing unless unit 0 is enabled. */
   bool needs_unit_0 = r300->variant->has_kill && !r300_is_r500(r300->chip);
   uint32_t units = r300->variant->program->samplers | needs_unit_0;
   unsigned count = util_bitcount(units);
   /* The cache is split evenly: of n parts, the first is numbered n. */
   unsigned cache_region = count > 1 ? count : 0;

   r300_cb_reg(&r300->cs.cb, R300_TX_INVALTAGS, 0);
   r300_cb_reg(&r300->cs.cb, R300_TX_ENABLE, units);
   u_foreach_bit(n, units)
      emit_unit(r300, n, cache_region++);
}
