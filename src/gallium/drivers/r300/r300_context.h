/* SPDX-License-Identifier: MIT */

/* A draw goes through three steps, each of which looks only at the state that
 * has changed: r300_validate() checks it and picks the shader variant,
 * r300_draw.c finds the vertices, and r300_emit_state() writes registers.
 */

#pragma once

#include "pipe/p_context.h"
#include "r300_cs.h"
#include "r300_resource.h"
#include "r300_shader.h"

enum r300_dirty {
   R300_DIRTY_STREAM = 1 << 0, /* nothing has been written to this one yet */
   R300_DIRTY_FRAMEBUFFER = 1 << 1,
   R300_DIRTY_SHADERS = 1 << 2,
   R300_DIRTY_VARIANT = 1 << 3,
   R300_DIRTY_CONSTANTS = 1 << 4,
   R300_DIRTY_BLEND = 1 << 5,
   R300_DIRTY_DSA = 1 << 6,
   R300_DIRTY_RASTERIZER = 1 << 7,
   R300_DIRTY_TEXTURES = 1 << 8,
   R300_DIRTY_VERTEX_ELEMENTS = 1 << 9,
   R300_DIRTY_VIEWPORT = 1 << 10,
   R300_DIRTY_SCISSOR = 1 << 11,
   R300_DIRTY_CLIP = 1 << 12,
   R300_DIRTY_PRIM = 1 << 13,
   R300_DIRTY_ALL = (1 << 14) - 1,
};

/* What the constant files are made from. */
#define R300_DIRTY_CONSTANT_INPUTS                                       \
   (R300_DIRTY_VARIANT | R300_DIRTY_CONSTANTS | R300_DIRTY_FRAMEBUFFER | \
    R300_DIRTY_RASTERIZER | R300_DIRTY_TEXTURES | R300_DIRTY_VIEWPORT |  \
    R300_DIRTY_CLIP)

struct r300_vertex_elements {
   unsigned count;
   struct pipe_vertex_element elements[MAX_VERTEX_ATTRIBS];
};

/* All that the pipe interface sets. */
struct r300_state {
   const struct pipe_shader_state *shaders[MESA_SHADER_STAGES];
   const struct pipe_blend_state *blend;
   const struct pipe_depth_stencil_alpha_state *dsa;
   const struct pipe_rasterizer_state *rasterizer;
   const struct r300_vertex_elements *vertex_elements;
   const struct pipe_sampler_state *samplers[MAX_SAMPLERS];

   struct pipe_sampler_view views[MAX_SAMPLERS];
   struct pipe_vertex_buffer vertex_buffers[MAX_VERTEX_ATTRIBS];
   struct pipe_constant_buffer constants;
   struct pipe_framebuffer_state framebuffer;
   struct pipe_viewport_state viewport;
   struct pipe_scissor_state scissor;
   struct pipe_clip_state clip;
   float blend_color[4];
};

struct r300_context {
   struct pipe_context base;
   const struct r300_chip *chip;
   const struct driconf *options;
   struct radeon_winsys *ws;

   struct r300_state state;
   uint32_t dirty; /* enum r300_dirty */

   /* Worked out by r300_validate(). */
   enum mesa_prim reduced_prim; /* points, lines or triangles */
   bool uniforms_pick_variant;
   const struct r300_variant *variant;
   struct rc_state shader_state;

   struct r300_linked *all_linked;
   struct arena arena; /* holds clear_shaders */
   struct pipe_shader_state clear_shaders[MESA_SHADER_STAGES];
   struct radeon_bo *zeros; /* stands in for a texture or an array */
   struct r300_uploader vertex_uploader, index_uploader;
   char error[RADEON_ERROR_SIZE];

   struct r300_cs cs; /* last, as it is large and needs no clearing */
};

static inline struct r300_context *
r300_context(struct pipe_context *pipe)
{
   return container_of(pipe, struct r300_context, base);
}

struct pipe_context *r300_context_create(struct pipe_screen *screen);

/* Both set the error message, and return the error. */
enum pipe_error r300_fail(struct r300_context *r300, enum pipe_error error,
                          const char *format, ...) PRINTFLIKE(3, 4);
enum pipe_error r300_out_of_memory(struct r300_context *r300);

enum pipe_error r300_flush(struct pipe_context *pipe);

/* Until the draws so far are done with it, so that the CPU may use it. */
enum pipe_error r300_wait_for_resource(struct r300_context *r300,
                                       const struct r300_resource *resource);

/* r300_state.c */
void r300_init_state_functions(struct pipe_context *pipe);

/* r300_validate.c */
enum pipe_error r300_validate(struct r300_context *r300,
                              enum mesa_prim reduced_prim);

/* r300_emit_state.c. Writes what is dirty, and marks it clean. */
void r300_emit_state(struct r300_context *r300);

/* r300_clear.c */
enum pipe_error r300_clear(struct pipe_context *pipe, unsigned buffers,
                           const float color[4], double depth,
                           unsigned stencil);
