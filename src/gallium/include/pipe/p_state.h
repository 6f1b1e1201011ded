/* SPDX-License-Identifier: MIT */

/* The descriptions from which a driver makes its state. Nothing is reference
 * counted: an object must outlive its binding. Row 0 of an image is at window
 * y = 0, as in an OpenGL framebuffer object.
 */

#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "compiler/shader_enums.h"
#include "pipe/p_defines.h"

struct pipe_resource {
   enum pipe_texture_target target;
   enum pipe_format format; /* NONE for a buffer */
   unsigned width0;         /* in bytes for a buffer */
   unsigned height0, depth0;
   unsigned last_level;
   unsigned bind; /* enum pipe_bind */
};

/* One level of a resource, in the CPU's reach. Its bytes are little-endian. */
struct pipe_transfer {
   void *data;
   unsigned stride;       /* bytes between rows */
   unsigned layer_stride; /* bytes between slices or cube faces */
};

/* The pointers are borrowed until the shader state is deleted. */
struct pipe_shader_state {
   const struct nir_shader *nir;
   const struct diag_log *sources; /* resolves the NIR's source locations */
   unsigned num_uniforms; /* floats of uniform storage that it may read */
};

/* The uniform storage that both stages share. */
struct pipe_constant_buffer {
   const float *values;
   unsigned count;
};

struct pipe_blend_state {
   bool blend_enable;
   enum pipe_blend_func rgb_func, alpha_func;
   enum pipe_blendfactor rgb_src_factor, rgb_dst_factor;
   enum pipe_blendfactor alpha_src_factor, alpha_dst_factor;
   unsigned colormask;
};

struct pipe_stencil_state {
   bool enabled;
   enum compare_func func;
   enum pipe_stencil_op fail_op, zfail_op, zpass_op;
   uint8_t ref_value, valuemask, writemask;
};

struct pipe_depth_stencil_alpha_state {
   bool depth_enabled, depth_writemask;
   enum compare_func depth_func;
   struct pipe_stencil_state stencil[2]; /* front; back, if it is enabled */
   bool alpha_enabled;
   enum compare_func alpha_func;
   float alpha_ref_value;
};

struct pipe_rasterizer_state {
   bool flatshade;
   bool light_twoside;
   bool front_ccw;
   enum pipe_face cull_face;
   bool scissor;
   bool point_size_per_vertex;
   bool sprite_coord_upper_left; /* gl_PointCoord.t is 0 at the greatest y */
   uint8_t clip_plane_enable;
   float point_size, line_width;
};

struct pipe_sampler_state {
   enum pipe_tex_wrap wrap_s, wrap_t, wrap_r;
   enum pipe_tex_filter min_img_filter, mag_img_filter;
   enum pipe_tex_mipfilter min_mip_filter;
   bool compare_mode;
   enum compare_func compare_func;
   float lod_bias;
   float border_color[4];
};

/* A depth value, or the result of comparing it, is the swizzle's X. */
struct pipe_sampler_view {
   struct pipe_resource *texture; /* NULL reads as (0, 0, 0, 1) */
   unsigned first_level, last_level;
   enum pipe_swizzle swizzle[4];
};

/* Element n feeds attribute location n. */
struct pipe_vertex_element {
   enum pipe_format src_format;
   unsigned vertex_buffer_index;
   unsigned src_offset;
   unsigned src_stride; /* 0 for a value that all vertices share */
};

/* One or the other. User memory is read during each draw. */
struct pipe_vertex_buffer {
   struct pipe_resource *resource;
   const void *user;
};

struct pipe_surface {
   struct pipe_resource *texture; /* NULL for none */
   unsigned level, layer;
};

struct pipe_framebuffer_state {
   unsigned width, height;
   unsigned nr_cbufs;
   struct pipe_surface cbufs[MAX_DRAW_BUFFERS];
   struct pipe_surface zsbuf;
};

struct pipe_viewport_state {
   float scale[3], translate[3];
};

/* The maxima are exclusive. */
struct pipe_scissor_state {
   unsigned minx, miny, maxx, maxy;
};

/* Applied to the clip vertex if the shader writes one, else to the position. */
struct pipe_clip_state {
   float ucp[MAX_CLIP_PLANES][4];
};

struct pipe_draw_info {
   enum mesa_prim mode;
   unsigned start, count;
   unsigned index_size; /* 0 for no indices, 2 or 4 */
   struct pipe_resource *index_buffer;
};
