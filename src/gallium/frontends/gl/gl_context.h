/* SPDX-License-Identifier: MIT */

/* As much of OpenGL's state as shader tests need, on top of a pipe_context:
 * one framebuffer, one program, and a texture on each unit.
 *
 * A call that returns an error leaves the reason in gl_error_message().
 */

#pragma once

#include "compiler/glsl/glsl.h"
#include "gallium/frontends/gl/gl_matrix.h"
#include "pipe/p_context.h"
#include "pipe/p_screen.h"

#define GL_NUM_LIGHTS 8

enum gl_light_parameter {
   GL_LIGHT_AMBIENT,
   GL_LIGHT_DIFFUSE,
   GL_LIGHT_SPECULAR,
   GL_LIGHT_POSITION,
   GL_NUM_LIGHT_PARAMETERS,
};

enum gl_depth_mode {
   GL_DEPTH_MODE_LUMINANCE,
   GL_DEPTH_MODE_INTENSITY,
   GL_DEPTH_MODE_ALPHA,
   GL_DEPTH_MODE_RED,
};

struct gl_texture {
   struct pipe_resource *resource; /* NULL if the unit has none */
   struct pipe_sampler_state sampler;
   enum gl_depth_mode depth_mode;
};

/* The model-view and texture matrices are always the identity. */
struct gl_state {
   struct pipe_rasterizer_state rasterizer;
   struct pipe_depth_stencil_alpha_state depth_stencil_alpha;
   struct gl_texture textures[MAX_SAMPLERS];
   struct gl_matrix projection;
   float clip_planes[MAX_CLIP_PLANES][4]; /* in eye space */
   float lights[GL_NUM_LIGHTS][GL_NUM_LIGHT_PARAMETERS][4];
   float color[4];
};

struct gl_context {
   struct glsl_context glsl;
   struct pipe_context *pipe;
   struct pipe_framebuffer_state framebuffer;
   const char *error;

   /* Write through gl_change_state() and gl_change_uniforms(). */
   struct gl_state state;
   float *uniforms;
   bool state_changed, uniforms_changed;

   const struct glsl_program *program;
   bool has_stand_in[MESA_SHADER_STAGES];

   struct {
      void *shaders[MESA_SHADER_STAGES];
      void *blend, *rasterizer, *depth_stencil_alpha, *vertex_elements;
      void *samplers[MAX_SAMPLERS];
   } cso;
};

/* Feeds one attribute, or one column or element of it. */
struct gl_array {
   const char *attribute;
   const float *data;
   unsigned components, stride; /* in floats */
   unsigned column;
};

struct glsl_caps gl_glsl_caps(const struct pipe_screen *screen);

/* Call gl_context_finish() whatever happens, even if the arena runs out. */
enum pipe_error gl_context_init(struct gl_context *gl,
                                struct pipe_screen *screen,
                                const struct driconf *options,
                                struct diag_log *log);
void gl_context_finish(struct gl_context *gl);

enum pipe_error gl_error(struct gl_context *gl, enum pipe_error error,
                         const char *message);
const char *gl_error_message(const struct gl_context *gl);

static inline struct gl_state *
gl_change_state(struct gl_context *gl)
{
   gl->state_changed = gl->uniforms_changed = true;
   return &gl->state;
}

static inline float *
gl_change_uniforms(struct gl_context *gl)
{
   gl->uniforms_changed = true;
   return gl->uniforms;
}

/* gl_program.c */

enum gl_link_status {
   GL_LINKED,
   GL_COMPILE_FAILED, /* these two have their errors in the log */
   GL_LINK_FAILED,
   GL_LINK_REFUSED,
   GL_LINK_DRIVER_ERROR,
};

/* Once for each context. Desktop GL has a stand-in for a missing stage. */
enum gl_link_status gl_build_program(struct gl_context *gl,
                                     const struct glsl_source *sources,
                                     unsigned num_sources);

/* gl_image.c. Images are RGBA floats, bottom row first; a depth is in red. */

typedef void (*gl_texel_function)(const void *data, const unsigned position[3],
                                  unsigned level, float rgba[4]);

/* Replaces the unit's texture. It is unfiltered, and clamped to its edges. */
enum pipe_error gl_create_texture(struct gl_context *gl, unsigned unit,
                                  const struct pipe_resource *templ,
                                  gl_texel_function texel, const void *data);

/* Once for each context. It starts out as zeros, with a depth of 1. */
enum pipe_error gl_create_framebuffer(struct gl_context *gl, unsigned width,
                                      unsigned height, enum pipe_format format,
                                      bool has_depth);

struct gl_image {
   enum pipe_format format;
   struct pipe_transfer memory;
};

/* The image may be read until the next clear or draw. */
enum pipe_error gl_map_image(struct gl_context *gl,
                             struct pipe_resource *resource, unsigned level,
                             struct gl_image *image);
void gl_read_pixel(const struct gl_image *image, unsigned x, unsigned y,
                   float rgba[4]);

/* gl_state_uniforms.c */

void gl_update_state_uniforms(struct gl_context *gl);

/* gl_draw.c */

/* An attribute with no array has its current value. */
enum pipe_error gl_draw_arrays(struct gl_context *gl, enum mesa_prim mode,
                               unsigned first, unsigned count,
                               const struct gl_array *arrays,
                               unsigned num_arrays);
