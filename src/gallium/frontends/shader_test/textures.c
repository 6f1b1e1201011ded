/* SPDX-License-Identifier: MIT */

/* piglit's stock textures, and the commands that make and adjust them. */

#include "gallium/frontends/shader_test/run.h"

struct pattern {
   struct pipe_resource templ;
   float checker_colors[2][4];
};

static const float palette[8][4] = {
   {1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 1, 1},
   {1, 1, 0, 1}, {1, 0, 1, 1}, {0, 1, 1, 1}, {0.5f, 0.5f, 0.5f, 1},
};

static void
octant_texel(const void *data, const unsigned position[3], unsigned level,
             float rgba[4])
{
   const struct pipe_resource *size = &((const struct pattern *)data)->templ;
   unsigned octant = (position[0] >= size->width0 / 2) +
                     (position[1] >= size->height0 / 2) * 2 + position[2] * 4;

   memcpy(rgba, palette[octant], sizeof(palette[0]));
}

static void
column_texel(const void *data, const unsigned position[3], unsigned level,
             float rgba[4])
{
   memcpy(rgba, palette[position[0]], sizeof(palette[0]));
}

static void
level_texel(const void *data, const unsigned position[3], unsigned level,
            float rgba[4])
{
   memcpy(rgba, palette[level], sizeof(palette[0]));
}

static void
checker_texel(const void *data, const unsigned position[3], unsigned level,
              float rgba[4])
{
   const struct pattern *pattern = data;
   unsigned column = position[0] / MAX2(pattern->templ.width0 / 2, 1);
   unsigned row = position[1] / MAX2(pattern->templ.height0 / 2, 1);

   memcpy(rgba, pattern->checker_colors[(column ^ row) & 1], 4 * sizeof(float));
}

static void
depth_ramp_texel(const void *data, const unsigned position[3], unsigned level,
                 float rgba[4])
{
   const struct pattern *pattern = data;
   rgba[0] = (float)position[0] / MAX2(pattern->templ.width0 - 1, 1);
}

enum kind {
   RGBW_1D,
   RGBW_3D,
   RGBW,
   MIPTREE,
   CHECKERBOARD,
   SHADOW_1D,
   SHADOW_2D,
   SHADOW_RECT,
};

static const char *const kind_names[] = {
   "rgbw 1D",  "rgbw 3D",  "rgbw",       "miptree", "checkerboard",
   "shadow1D", "shadow2D", "shadowRect", NULL,
};

static const struct {
   gl_texel_function texel;
   unsigned sizes_given;
   struct pipe_resource templ;
} kinds[] = {
#define COLOR PIPE_FORMAT_R8G8B8A8_UNORM
#define DEPTH PIPE_FORMAT_S8_UINT_Z24_UNORM
   [RGBW_1D] = {column_texel, 0, {PIPE_TEXTURE_1D, COLOR, 4, 1, 1}},
   [RGBW_3D] = {octant_texel, 0, {PIPE_TEXTURE_3D, COLOR, 2, 2, 2}},
   [RGBW] = {octant_texel, 2, {PIPE_TEXTURE_2D, COLOR, 1, 1, 1}},
   [MIPTREE] = {level_texel, 0, {PIPE_TEXTURE_2D, COLOR, 8, 8, 1, 3}},
   [CHECKERBOARD] = {checker_texel, 2, {PIPE_TEXTURE_2D, COLOR, 1, 1, 1}},
   [SHADOW_1D] = {depth_ramp_texel, 1, {PIPE_TEXTURE_1D, DEPTH, 1, 1, 1}},
   [SHADOW_2D] = {depth_ramp_texel, 2, {PIPE_TEXTURE_2D, DEPTH, 1, 1, 1}},
   [SHADOW_RECT] = {depth_ramp_texel, 2, {PIPE_TEXTURE_RECT, DEPTH, 1, 1, 1}},
};

static void
set_stock_sampler(struct pipe_sampler_state *sampler, enum kind kind)
{
   if (kind == MIPTREE) {
      sampler->min_mip_filter = PIPE_TEX_MIPFILTER_NEAREST;
   } else if (kind == CHECKERBOARD) {
      sampler->wrap_s = sampler->wrap_t = PIPE_TEX_WRAP_CLAMP_TO_BORDER;
      memcpy(sampler->border_color, palette[0], sizeof(palette[0]));
   } else if (kinds[kind].templ.format == DEPTH) {
      sampler->compare_mode = true;
      sampler->compare_func = COMPARE_FUNC_GREATER;
   }
}

bool
run_texture(struct run *run, struct span *args)
{
   unsigned kind, unit;
   if (!scan_choice(args, kind_names, &kind) || !scan_uint(args, &unit) ||
       unit >= MAX_SAMPLERS)
      return false;

   struct pattern pattern = {kinds[kind].templ};
   pattern.templ.bind = PIPE_BIND_SAMPLER_VIEW;

   bool checkered = kind == CHECKERBOARD;
   unsigned sizes = kinds[kind].sizes_given;
   if ((checkered && !scan_words(args, "0")) || /* its mipmap level */
       (sizes > 0 && !scan_uint(args, &pattern.templ.width0)) ||
       (sizes > 1 && !scan_uint(args, &pattern.templ.height0)))
      return false;
   for (unsigned i = 0; checkered && i < 2; i++) {
      if (!scan_floats(args, pattern.checker_colors[i], 4))
         return false;
   }

   if (run->gl.has_stand_in[MESA_SHADER_FRAGMENT]) {
      return run_bad_line(run, run->command,
                          "texturing needs a fragment shader");
   }
   if (!run_check(run, gl_create_texture(&run->gl, unit, &pattern.templ,
                                         kinds[kind].texel, &pattern)))
      return false;

   run->active_texture = unit;
   set_stock_sampler(&gl_change_state(&run->gl)->textures[unit].sampler, kind);
   return true;
}

/* Each list of words is in the order of its enum. */
static bool
set_choice(struct gl_texture *texture, struct span *args)
{
   static const char *const filters[] = {
      "nearest",
      "linear",
      "nearest_mipmap_nearest",
      "linear_mipmap_nearest",
      "nearest_mipmap_linear",
      "linear_mipmap_linear",
      NULL,
   };
   static const char *const wraps[] = {
      "repeat", "mirrored_repeat", "clamp_to_edge", "clamp_to_border", NULL,
   };
   static const char *const funcs[] = {
      "never",    "less",   "equal",  "lequal", "greater",
      "notequal", "gequal", "always", NULL,
   };
   static const char *const depth_modes[] = {
      "luminance", "intensity", "alpha", "red", NULL,
   };
   struct pipe_sampler_state *sampler = &texture->sampler;
   unsigned value;

   if (scan_words(args, "min") && scan_choice(args, filters, &value)) {
      sampler->min_img_filter = value % 2;
      sampler->min_mip_filter = value / 2;
   } else if (scan_words(args, "mag") && scan_choice(args, filters, &value)) {
      sampler->mag_img_filter = value % 2;
   } else if (scan_words(args, "wrap_s") && scan_choice(args, wraps, &value)) {
      sampler->wrap_s = value;
   } else if (scan_words(args, "wrap_t") && scan_choice(args, wraps, &value)) {
      sampler->wrap_t = value;
   } else if (scan_words(args, "wrap_r") && scan_choice(args, wraps, &value)) {
      sampler->wrap_r = value;
   } else if (scan_words(args, "compare_func") &&
              scan_choice(args, funcs, &value)) {
      sampler->compare_func = value;
   } else if (scan_words(args, "depth_mode") &&
              scan_choice(args, depth_modes, &value)) {
      texture->depth_mode = value;
   } else {
      return false;
   }
   return true;
}

bool
run_texparameter(struct run *run, struct span *args)
{
   static const char *const targets[] = {"1D",   "2D",   "3D",
                                         "Cube", "Rect", NULL};
   struct gl_texture *texture =
      &gl_change_state(&run->gl)->textures[run->active_texture];
   struct gl_texture unbound;
   unsigned target;

   if (!scan_choice(args, targets, &target))
      return false;
   if (!texture->resource ||
       texture->resource->target != PIPE_TEXTURE_1D + target)
      texture = &unbound;

   if (scan_words(args, "lod_bias"))
      return scan_floats(args, &texture->sampler.lod_bias, 1);
   if (scan_words(args, "border"))
      return scan_floats(args, texture->sampler.border_color, 4);
   return set_choice(texture, args);
}
