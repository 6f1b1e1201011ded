/* SPDX-License-Identifier: MIT */

/* Brings the pipe_context up to date with the GL state, and draws. */

#include "gallium/frontends/gl/gl_context.h"

/* Binds a new state object and then deletes the old one. */
#define REPLACE_CSO(gl, name, ...)                                         \
   replace_cso((gl)->pipe, &(gl)->cso.name,                                \
               (gl)->pipe->create_##name##_state((gl)->pipe, __VA_ARGS__), \
               (gl)->pipe->bind_##name##_state,                            \
               (gl)->pipe->delete_##name##_state)

typedef void (*cso_function)(struct pipe_context *pipe, void *state);

static bool
replace_cso(struct pipe_context *pipe, void **current, void *created,
            cso_function bind, cso_function destroy)
{
   if (!created)
      return false;

   bind(pipe, created);
   if (*current)
      destroy(pipe, *current);
   *current = created;
   return true;
}

/* Without gl_ClipVertex, the planes apply to the position, in clip space. */
static void
update_clip_planes(struct gl_context *gl)
{
   struct gl_matrix to_eye = gl->program->writes_clip_vertex
                                ? gl_identity
                                : gl_inverse(gl->state.projection);
   struct pipe_clip_state clip = {0};

   for (unsigned plane = 0; plane < MAX_CLIP_PLANES; plane++) {
      for (unsigned column = 0; column < 4; column++) {
         for (unsigned row = 0; row < 4; row++) {
            clip.ucp[plane][column] +=
               gl->state.clip_planes[plane][row] * to_eye.m[column][row];
         }
      }
   }
   gl->pipe->set_clip_state(gl->pipe, &clip);
}

static struct pipe_sampler_view
sampler_view(const struct gl_texture *texture, const struct glsl_type *type)
{
   static const enum pipe_texture_target targets[] = {
      [GLSL_SAMPLER_DIM_1D] = PIPE_TEXTURE_1D,
      [GLSL_SAMPLER_DIM_2D] = PIPE_TEXTURE_2D,
      [GLSL_SAMPLER_DIM_3D] = PIPE_TEXTURE_3D,
      [GLSL_SAMPLER_DIM_CUBE] = PIPE_TEXTURE_CUBE,
      [GLSL_SAMPLER_DIM_RECT] = PIPE_TEXTURE_RECT,
   };
#define SWIZZLE(r, g, b, a)                                                  \
   {                                                                         \
      PIPE_SWIZZLE_##r, PIPE_SWIZZLE_##g, PIPE_SWIZZLE_##b, PIPE_SWIZZLE_##a \
   }
   static const enum pipe_swizzle depth_swizzles[][4] = {
      [GL_DEPTH_MODE_LUMINANCE] = SWIZZLE(X, X, X, 1),
      [GL_DEPTH_MODE_INTENSITY] = SWIZZLE(X, X, X, X),
      [GL_DEPTH_MODE_ALPHA] = SWIZZLE(0, 0, 0, X),
      [GL_DEPTH_MODE_RED] = SWIZZLE(X, 0, 0, 1),
   };
   struct pipe_sampler_view view = {.swizzle = SWIZZLE(X, Y, Z, W)};
   struct pipe_resource *resource = texture->resource;

   if (resource && resource->target == targets[type->sampler_dim]) {
      view.texture = resource;
      view.last_level = resource->last_level;
      if (resource->format == PIPE_FORMAT_S8_UINT_Z24_UNORM) {
         memcpy(view.swizzle, depth_swizzles[texture->depth_mode],
                sizeof(view.swizzle));
      }
   }
   return view;
}

/* Each sampler gets the texture of the unit that its uniform names. */
static bool
update_samplers(struct gl_context *gl)
{
   struct pipe_context *pipe = gl->pipe;
   struct pipe_sampler_view views[MAX_SAMPLERS];
   void *old[MAX_SAMPLERS];
   unsigned count = gl->program->samplers.count;
   bool ok = true;

   for (unsigned i = 0; i < count; i++) {
      const struct glsl_sampler *sampler = &gl->program->samplers.data[i];
      float unit = gl->uniforms[sampler->offset];
      const struct gl_texture *texture =
         &gl->state.textures[(unsigned)CLAMP(unit, 0, MAX_SAMPLERS - 1)];

      views[i] = sampler_view(texture, sampler->type);
      old[i] = gl->cso.samplers[i];
      gl->cso.samplers[i] = pipe->create_sampler_state(pipe, &texture->sampler);
      ok &= gl->cso.samplers[i] != NULL;
   }

   if (count) {
      pipe->set_sampler_views(pipe, count, views);
      pipe->bind_sampler_states(pipe, count, gl->cso.samplers);
   }
   for (unsigned i = 0; i < count; i++) {
      if (old[i])
         pipe->delete_sampler_state(pipe, old[i]);
   }
   return ok;
}

static bool
update_state(struct gl_context *gl)
{
   if (gl->state_changed) {
      gl_update_state_uniforms(gl);
      update_clip_planes(gl);
      if (!REPLACE_CSO(gl, rasterizer, &gl->state.rasterizer) ||
          !REPLACE_CSO(gl, depth_stencil_alpha, &gl->state.depth_stencil_alpha))
         return false;
   }

   if (gl->uniforms_changed) {
      const struct pipe_constant_buffer buffer = {gl->uniforms,
                                                  gl->program->storage_size};
      gl->pipe->set_constant_buffer(gl->pipe, &buffer);
      if (!update_samplers(gl))
         return false;
   }

   gl->state_changed = gl->uniforms_changed = false;
   return true;
}

static struct gl_array
find_array(const struct gl_context *gl, const char *attribute, unsigned column,
           const struct gl_array *arrays, unsigned num_arrays)
{
   static const float origin[4] = {0, 0, 0, 1}, normal[4] = {0, 0, 1, 1};

   for (unsigned i = 0; i < num_arrays; i++) {
      if (!strcmp(arrays[i].attribute, attribute) && arrays[i].column == column)
         return arrays[i];
   }

   const float *current = !strcmp(attribute, "gl_Color")    ? gl->state.color
                          : !strcmp(attribute, "gl_Normal") ? normal
                                                            : origin;
   return (struct gl_array){attribute, current, 4};
}

static bool
update_vertex_input(struct gl_context *gl, const struct gl_array *arrays,
                    unsigned num_arrays)
{
   struct pipe_vertex_element elements[MAX_VERTEX_ATTRIBS];
   struct pipe_vertex_buffer buffers[MAX_VERTEX_ATTRIBS];
   struct gl_array fed[MAX_VERTEX_ATTRIBS];

   for (unsigned i = 0; i < MAX_VERTEX_ATTRIBS; i++)
      fed[i] = find_array(gl, "", 0, NULL, 0);

   util_dynarray_foreach(&gl->program->attributes, attribute) {
      unsigned columns =
         attribute->location < 0 ? 0 : glsl_count_locations(attribute->type);
      for (unsigned column = 0; column < columns; column++) {
         fed[attribute->location + column] =
            find_array(gl, attribute->name, column, arrays, num_arrays);
      }
   }

   for (unsigned i = 0; i < MAX_VERTEX_ATTRIBS; i++) {
      buffers[i] = (struct pipe_vertex_buffer){.user = fed[i].data};
      elements[i] = (struct pipe_vertex_element){
         .src_format = PIPE_FORMAT_R32_FLOAT + fed[i].components - 1,
         .vertex_buffer_index = i,
         .src_stride = fed[i].stride * sizeof(float),
      };
   }

   gl->pipe->set_vertex_buffers(gl->pipe, MAX_VERTEX_ATTRIBS, buffers);
   return REPLACE_CSO(gl, vertex_elements, MAX_VERTEX_ATTRIBS, elements);
}

enum pipe_error
gl_draw_arrays(struct gl_context *gl, enum mesa_prim mode, unsigned first,
               unsigned count, const struct gl_array *arrays,
               unsigned num_arrays)
{
   const struct pipe_draw_info info = {mode, first, count};

   if (!update_state(gl) || !update_vertex_input(gl, arrays, num_arrays))
      return gl_error(gl, PIPE_ERROR_OUT_OF_MEMORY, "out of memory");
   return gl->pipe->draw_vbo(gl->pipe, &info);
}
