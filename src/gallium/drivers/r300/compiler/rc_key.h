/* SPDX-License-Identifier: MIT */

/* Pipeline state that the chips lack, and that a program must make up for.
 *
 * What changes the code is in an rc_key: each key gives a variant. What only
 * changes constants is in an rc_state.
 */

#pragma once

#include "compiler/shader_enums.h"
#include "util/macros.h"

/* The sampler can only clamp a texture whose size is not a power of two. */
enum rc_wrap {
   RC_WRAP_NATIVE,
   RC_WRAP_REPEAT,
   RC_WRAP_MIRRORED_REPEAT,
   RC_WRAP_REPEAT_LINEAR, /* with a linear filter, which blends at the seam */
};

enum rc_shadow_channel {
   RC_SHADOW_RESULT,
   RC_SHADOW_ZERO,
   RC_SHADOW_ONE,
};

struct rc_sampler_key {
   uint8_t wrap[3];  /* enum rc_wrap, for s, t and r */
   uint8_t padded;   /* a 3D texture is stored larger than it is */
   uint8_t uses_lod; /* it has mipmaps, or minifies with another filter */

   /* The rest is for shadow samplers, which must return the depth in red.
    * Without has_shadow_state they have OpenGL's defaults: LEQUAL, luminance.
    */
   uint8_t has_shadow_state;
   uint8_t compare_off;  /* the result is the depth itself */
   uint8_t compare_func; /* enum compare_func */
   uint8_t channel[4];   /* enum rc_shadow_channel */
};

#define RC_MAX_LOOP_BOUNDS 8

/* With the current uniforms, the loop at a source_loc makes no more trips than
 * this. Unused entries have 0.
 */
struct rc_loop_bound {
   uint32_t loc, trips;
};

/* Keys are masked and compared by the byte. All zero is the variant that is
 * compiled at link time.
 */
struct rc_key {
   struct rc_loop_bound loop_bounds[MESA_SHADER_STAGES][RC_MAX_LOOP_BOUNDS];
   struct rc_sampler_key sampler[MAX_SAMPLERS];
   uint8_t two_sided;
   uint8_t flat_shade;
   uint8_t points;           /* the primitives are points */
   uint8_t lines;            /* they are lines */
   uint8_t wide_lines;       /* and wider than a pixel */
   uint8_t fixed_point_size; /* the rasteriser ignores gl_PointSize */
   uint8_t clip_planes;      /* a bit for each that is enabled */
};

static inline bool
rc_keys_agree(const struct rc_key *a, const struct rc_key *b,
              const struct rc_key *mask)
{
   const uint8_t *x = (const uint8_t *)a, *y = (const uint8_t *)b;
   uint8_t difference = 0;

   for (size_t i = 0; i < sizeof(*mask); i++)
      difference |= (x[i] ^ y[i]) & ((const uint8_t *)mask)[i];
   return !difference;
}

/* Made of floats alone: RC_STATE_INDEX numbers them. */
struct rc_state {
   /* From normalised device coordinates to gl_FragCoord, with the origin at
    * the lower left, however the render target is stored.
    */
   float viewport_scale[3], viewport_offset[3];
   float framebuffer_height;

   /* 1.0 if the hardware's y grows with gl_FragCoord.y, else -1.0. */
   float y_direction;

   /* The rasteriser's, for a program that does not write gl_PointSize. */
   float point_size;

   /* 1.0 if gl_PointCoord.t grows with gl_FragCoord.y, else -1.0. */
   float point_coord_direction;

   float clip_plane[MAX_CLIP_PLANES][4];

   /* What takes a coordinate to the sampler's 0..1: one over the size for a
    * rectangle texture, the size over the stored size for a padded one.
    */
   float texture_scale[MAX_SAMPLERS][3];

   float texture_size[MAX_SAMPLERS][3]; /* in texels */
};

#define RC_STATE_INDEX(member) \
   ((uint32_t)(offsetof(struct rc_state, member) / sizeof(float)))
#define RC_STATE_COUNT ((uint32_t)(sizeof(struct rc_state) / sizeof(float)))
