/* SPDX-License-Identifier: MIT */

/* The functions that set state. A state object is a copy of its description:
 * most registers depend on several objects, so they are worked out at a draw.
 */

#include <stdlib.h>

#include "r300_context.h"

static void *
duplicate(const void *state, size_t size)
{
   void *copy = malloc(size);
   return copy ? memcpy(copy, state, size) : NULL;
}

static void
delete_state(struct pipe_context *pipe, void *state)
{
   free(state);
}

static struct r300_state *
change(struct pipe_context *pipe, enum r300_dirty dirty)
{
   r300_context(pipe)->dirty |= dirty;
   return &r300_context(pipe)->state;
}

/* The slots past `count` are unbound. */
#define set_array(array, items, count) \
   set_bytes(array, sizeof(array), items, (size_t)(count) * sizeof(*(array)))

static void
set_bytes(void *array, size_t room, const void *items, size_t size)
{
   memset(array, 0, room);
   if (size)
      memcpy(array, items, MIN2(size, room));
}

static void *
create_shader(struct pipe_context *pipe, const struct pipe_shader_state *state)
{
   return duplicate(state, sizeof(*state));
}

static void
bind_vs(struct pipe_context *pipe, void *state)
{
   change(pipe, R300_DIRTY_SHADERS)->shaders[MESA_SHADER_VERTEX] = state;
}

static void
bind_fs(struct pipe_context *pipe, void *state)
{
   change(pipe, R300_DIRTY_SHADERS)->shaders[MESA_SHADER_FRAGMENT] = state;
}

static void
delete_shader(struct pipe_context *pipe, void *state)
{
   if (state)
      r300_forget_shader(r300_context(pipe), state);
   free(state);
}

static void *
create_blend(struct pipe_context *pipe, const struct pipe_blend_state *state)
{
   return duplicate(state, sizeof(*state));
}

static void
bind_blend(struct pipe_context *pipe, void *state)
{
   change(pipe, R300_DIRTY_BLEND)->blend = state;
}

static void *
create_dsa(struct pipe_context *pipe,
           const struct pipe_depth_stencil_alpha_state *state)
{
   return duplicate(state, sizeof(*state));
}

static void
bind_dsa(struct pipe_context *pipe, void *state)
{
   change(pipe, R300_DIRTY_DSA)->dsa = state;
}

static void *
create_rasterizer(struct pipe_context *pipe,
                  const struct pipe_rasterizer_state *state)
{
   return duplicate(state, sizeof(*state));
}

static void
bind_rasterizer(struct pipe_context *pipe, void *state)
{
   change(pipe, R300_DIRTY_RASTERIZER)->rasterizer = state;
}

static void *
create_sampler(struct pipe_context *pipe,
               const struct pipe_sampler_state *state)
{
   return duplicate(state, sizeof(*state));
}

static void
bind_samplers(struct pipe_context *pipe, unsigned count, void *const *states)
{
   struct r300_state *state = change(pipe, R300_DIRTY_TEXTURES);
   set_array(state->samplers, states, count);
}

static void *
create_vertex_elements(struct pipe_context *pipe, unsigned count,
                       const struct pipe_vertex_element *elements)
{
   struct r300_vertex_elements state = {MIN2(count, MAX_VERTEX_ATTRIBS)};

   set_array(state.elements, elements, count);
   return duplicate(&state, sizeof(state));
}

static void
bind_vertex_elements(struct pipe_context *pipe, void *state)
{
   change(pipe, R300_DIRTY_VERTEX_ELEMENTS)->vertex_elements = state;
}

static void
set_sampler_views(struct pipe_context *pipe, unsigned count,
                  const struct pipe_sampler_view *views)
{
   struct r300_state *state = change(pipe, R300_DIRTY_TEXTURES);
   set_array(state->views, views, count);
}

/* Every draw loads its arrays, so nothing becomes dirty. */
static void
set_vertex_buffers(struct pipe_context *pipe, unsigned count,
                   const struct pipe_vertex_buffer *buffers)
{
   set_array(r300_context(pipe)->state.vertex_buffers, buffers, count);
}

static void
set_framebuffer(struct pipe_context *pipe,
                const struct pipe_framebuffer_state *state)
{
   change(pipe, R300_DIRTY_FRAMEBUFFER)->framebuffer = *state;
}

static void
set_viewport(struct pipe_context *pipe, const struct pipe_viewport_state *state)
{
   change(pipe, R300_DIRTY_VIEWPORT)->viewport = *state;
}

static void
set_scissor(struct pipe_context *pipe, const struct pipe_scissor_state *state)
{
   change(pipe, R300_DIRTY_SCISSOR)->scissor = *state;
}

static void
set_clip(struct pipe_context *pipe, const struct pipe_clip_state *state)
{
   change(pipe, R300_DIRTY_CLIP)->clip = *state;
}

static void
set_blend_color(struct pipe_context *pipe, const float color[4])
{
   memcpy(change(pipe, R300_DIRTY_BLEND)->blend_color, color,
          4 * sizeof(*color));
}

static void
set_constant_buffer(struct pipe_context *pipe,
                    const struct pipe_constant_buffer *buffer)
{
   change(pipe, R300_DIRTY_CONSTANTS)->constants = *buffer;
}

void
r300_init_state_functions(struct pipe_context *pipe)
{
   pipe->create_vs_state = create_shader;
   pipe->bind_vs_state = bind_vs;
   pipe->delete_vs_state = delete_shader;

   pipe->create_fs_state = create_shader;
   pipe->bind_fs_state = bind_fs;
   pipe->delete_fs_state = delete_shader;

   pipe->create_blend_state = create_blend;
   pipe->bind_blend_state = bind_blend;
   pipe->delete_blend_state = delete_state;

   pipe->create_depth_stencil_alpha_state = create_dsa;
   pipe->bind_depth_stencil_alpha_state = bind_dsa;
   pipe->delete_depth_stencil_alpha_state = delete_state;

   pipe->create_rasterizer_state = create_rasterizer;
   pipe->bind_rasterizer_state = bind_rasterizer;
   pipe->delete_rasterizer_state = delete_state;

   pipe->create_sampler_state = create_sampler;
   pipe->bind_sampler_states = bind_samplers;
   pipe->delete_sampler_state = delete_state;

   pipe->create_vertex_elements_state = create_vertex_elements;
   pipe->bind_vertex_elements_state = bind_vertex_elements;
   pipe->delete_vertex_elements_state = delete_state;

   pipe->set_sampler_views = set_sampler_views;
   pipe->set_vertex_buffers = set_vertex_buffers;
   pipe->set_framebuffer_state = set_framebuffer;
   pipe->set_viewport_state = set_viewport;
   pipe->set_scissor_state = set_scissor;
   pipe->set_clip_state = set_clip;
   pipe->set_blend_color = set_blend_color;
   pipe->set_constant_buffer = set_constant_buffer;
}
