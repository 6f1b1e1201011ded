/* SPDX-License-Identifier: MIT */

/* A stream of drawing commands, for one thread at a time.
 *
 * A create_* function turns a description into an object that is cheap to
 * bind, or returns NULL if memory runs out. The set_* functions copy.
 */

#pragma once

#include "pipe/p_state.h"

struct pipe_context {
   struct pipe_screen *screen;

   void (*destroy)(struct pipe_context *pipe);

   void *(*create_vs_state)(struct pipe_context *pipe,
                            const struct pipe_shader_state *state);
   void (*bind_vs_state)(struct pipe_context *pipe, void *state);
   void (*delete_vs_state)(struct pipe_context *pipe, void *state);

   void *(*create_fs_state)(struct pipe_context *pipe,
                            const struct pipe_shader_state *state);
   void (*bind_fs_state)(struct pipe_context *pipe, void *state);
   void (*delete_fs_state)(struct pipe_context *pipe, void *state);

   void *(*create_blend_state)(struct pipe_context *pipe,
                               const struct pipe_blend_state *state);
   void (*bind_blend_state)(struct pipe_context *pipe, void *state);
   void (*delete_blend_state)(struct pipe_context *pipe, void *state);

   void *(*create_depth_stencil_alpha_state)(
      struct pipe_context *pipe,
      const struct pipe_depth_stencil_alpha_state *state);
   void (*bind_depth_stencil_alpha_state)(struct pipe_context *pipe,
                                          void *state);
   void (*delete_depth_stencil_alpha_state)(struct pipe_context *pipe,
                                            void *state);

   void *(*create_rasterizer_state)(struct pipe_context *pipe,
                                    const struct pipe_rasterizer_state *state);
   void (*bind_rasterizer_state)(struct pipe_context *pipe, void *state);
   void (*delete_rasterizer_state)(struct pipe_context *pipe, void *state);

   void *(*create_sampler_state)(struct pipe_context *pipe,
                                 const struct pipe_sampler_state *state);
   void (*bind_sampler_states)(struct pipe_context *pipe, unsigned count,
                               void *const *states);
   void (*delete_sampler_state)(struct pipe_context *pipe, void *state);

   void *(*create_vertex_elements_state)(
      struct pipe_context *pipe, unsigned count,
      const struct pipe_vertex_element *elements);
   void (*bind_vertex_elements_state)(struct pipe_context *pipe, void *state);
   void (*delete_vertex_elements_state)(struct pipe_context *pipe, void *state);

   void (*set_sampler_views)(struct pipe_context *pipe, unsigned count,
                             const struct pipe_sampler_view *views);
   void (*set_vertex_buffers)(struct pipe_context *pipe, unsigned count,
                              const struct pipe_vertex_buffer *buffers);
   void (*set_framebuffer_state)(struct pipe_context *pipe,
                                 const struct pipe_framebuffer_state *state);
   void (*set_viewport_state)(struct pipe_context *pipe,
                              const struct pipe_viewport_state *state);
   void (*set_scissor_state)(struct pipe_context *pipe,
                             const struct pipe_scissor_state *state);
   void (*set_clip_state)(struct pipe_context *pipe,
                          const struct pipe_clip_state *state);
   void (*set_blend_color)(struct pipe_context *pipe, const float color[4]);

   /* The values are borrowed, and read by later draws; set the buffer again
    * after changing them.
    */
   void (*set_constant_buffer)(struct pipe_context *pipe,
                               const struct pipe_constant_buffer *buffer);

   /* Compiles a pair of shaders ahead of their first draw. Succeeds for a pair
    * that can only be compiled once the values of some uniforms are known.
    */
   enum pipe_error (*link_shaders)(struct pipe_context *pipe, void *vs,
                                   void *fs);

   /* Ignores the scissor and the write masks. `buffers` is enum pipe_clear. */
   enum pipe_error (*clear)(struct pipe_context *pipe, unsigned buffers,
                            const float color[4], double depth,
                            unsigned stencil);

   enum pipe_error (*draw_vbo)(struct pipe_context *pipe,
                               const struct pipe_draw_info *info);

   /* Submits the queued commands. */
   enum pipe_error (*flush)(struct pipe_context *pipe);

   /* Waits for the commands that use the resource. The memory may be read and
    * written until the next clear or draw.
    */
   enum pipe_error (*transfer_map)(struct pipe_context *pipe,
                                   struct pipe_resource *resource,
                                   unsigned level,
                                   struct pipe_transfer *transfer);

   /* One line on why a call failed. It lasts until the next call. */
   const char *(*get_error_message)(struct pipe_context *pipe);
};
