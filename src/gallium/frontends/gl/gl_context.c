/* SPDX-License-Identifier: MIT */

#include "gallium/frontends/gl/gl_context.h"

struct glsl_caps
gl_glsl_caps(const struct pipe_screen *screen)
{
   const struct pipe_caps *caps = &screen->caps;

   return (struct glsl_caps){
      .shader_texture_lod = caps->shader_texture_lod,
      .standard_derivatives = caps->derivatives,
      .max_vertex_uniform_vectors = caps->max_constants[MESA_SHADER_VERTEX],
      .max_fragment_uniform_vectors = caps->max_constants[MESA_SHADER_FRAGMENT],
      .max_varying_vectors = caps->max_varyings,
   };
}

static void
set_default_state(struct gl_state *state)
{
   *state = (struct gl_state){
      .rasterizer = {.front_ccw = true,
                     .sprite_coord_upper_left = true,
                     .point_size = 1,
                     .line_width = 1},
      .depth_stencil_alpha = {.depth_writemask = true,
                              .depth_func = COMPARE_FUNC_LESS},
      .projection = gl_identity,
      .color = {1, 1, 1, 1},
   };

   for (unsigned i = 0; i < GL_NUM_LIGHTS; i++) {
      float on = i == 0;
      const float light[GL_NUM_LIGHT_PARAMETERS][4] = {
         [GL_LIGHT_AMBIENT] = {0, 0, 0, 1},
         [GL_LIGHT_DIFFUSE] = {on, on, on, 1},
         [GL_LIGHT_SPECULAR] = {on, on, on, 1},
         [GL_LIGHT_POSITION] = {0, 0, 1, 0},
      };
      memcpy(state->lights[i], light, sizeof(light));
   }
}

enum pipe_error
gl_context_init(struct gl_context *gl, struct pipe_screen *screen,
                const struct driconf *options, struct diag_log *log)
{
   static const struct pipe_blend_state replace = {.colormask = PIPE_MASK_RGBA};

   *gl = (struct gl_context){
      .glsl = {log->arena, log, options, gl_glsl_caps(screen)},
      .pipe = screen->context_create(screen),
   };
   set_default_state(gl_change_state(gl));

   if (!gl->pipe ||
       !(gl->cso.blend = gl->pipe->create_blend_state(gl->pipe, &replace)))
      return gl_error(gl, PIPE_ERROR_OUT_OF_MEMORY, "out of memory");

   gl->pipe->bind_blend_state(gl->pipe, gl->cso.blend);
   return PIPE_OK;
}

static void
delete_state(struct pipe_context *pipe,
             void (*delete)(struct pipe_context *, void *), void *state)
{
   if (state)
      delete (pipe, state);
}

static void
destroy_resource(struct pipe_screen *screen, struct pipe_resource *resource)
{
   if (resource)
      screen->resource_destroy(screen, resource);
}

void
gl_context_finish(struct gl_context *gl)
{
   struct pipe_context *pipe = gl->pipe;
   if (!pipe)
      return;

   delete_state(pipe, pipe->delete_vs_state,
                gl->cso.shaders[MESA_SHADER_VERTEX]);
   delete_state(pipe, pipe->delete_fs_state,
                gl->cso.shaders[MESA_SHADER_FRAGMENT]);
   delete_state(pipe, pipe->delete_blend_state, gl->cso.blend);
   delete_state(pipe, pipe->delete_rasterizer_state, gl->cso.rasterizer);
   delete_state(pipe, pipe->delete_depth_stencil_alpha_state,
                gl->cso.depth_stencil_alpha);
   delete_state(pipe, pipe->delete_vertex_elements_state,
                gl->cso.vertex_elements);
   for (unsigned i = 0; i < MAX_SAMPLERS; i++) {
      delete_state(pipe, pipe->delete_sampler_state, gl->cso.samplers[i]);
      destroy_resource(pipe->screen, gl->state.textures[i].resource);
   }
   destroy_resource(pipe->screen, gl->framebuffer.cbufs[0].texture);
   destroy_resource(pipe->screen, gl->framebuffer.zsbuf.texture);
   pipe->destroy(pipe);
   gl->pipe = NULL;
}

enum pipe_error
gl_error(struct gl_context *gl, enum pipe_error error, const char *message)
{
   gl->error = message;
   return error;
}

const char *
gl_error_message(const struct gl_context *gl)
{
   return gl->error ? gl->error : gl->pipe->get_error_message(gl->pipe);
}
