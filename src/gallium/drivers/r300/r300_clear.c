/* SPDX-License-Identifier: MIT */

/* A clear is an ordinary draw of one quad, with state of its own. */

#include "compiler/nir/nir_builder.h"
#include "r300_draw.h"

/* The position is attribute 0, and the colour is the first four uniforms. */
static struct pipe_shader_state
build_shader(struct arena *arena, gl_shader_stage stage)
{
   nir_shader *shader = nir_shader_create(arena, stage);
   nir_builder b =
      nir_builder_at(shader, nir_after_cf_list(nir_shader_body(shader)));

   for (unsigned c = 0; c < 4; c++) {
      if (stage == MESA_SHADER_VERTEX)
         nir_store_output(&b, VARYING_SLOT_POS * 4 + c, nir_load_input(&b, c));
      else
         nir_store_output(&b, FRAG_RESULT_COLOR * 4 + c,
                          nir_load_uniform(&b, nir_type_float, c));
   }
   return (struct pipe_shader_state){shader};
}

static void
build_shaders(void *data)
{
   struct r300_context *r300 = data;

   for (gl_shader_stage stage = 0; stage < MESA_SHADER_STAGES; stage++)
      r300->clear_shaders[stage] = build_shader(&r300->arena, stage);
}

static enum pipe_error
draw_with_state(struct r300_context *r300, const struct r300_state *state)
{
   const uint32_t changed =
      R300_DIRTY_ALL & ~(R300_DIRTY_STREAM | R300_DIRTY_FRAMEBUFFER);
   const struct pipe_draw_info quad = {MESA_PRIM_TRIANGLE_STRIP, .count = 4};
   struct r300_state saved = r300->state;

   r300->state = *state;
   r300->dirty |= changed;
   enum pipe_error error = r300_draw_vbo(&r300->base, &quad);
   r300->state = saved;
   r300->dirty |= changed;
   return error;
}

enum pipe_error
r300_clear(struct pipe_context *pipe, unsigned buffers, const float color[4],
           double depth, unsigned stencil)
{
   static const float corners[] = {-1, -1, 1, -1, -1, 1, 1, 1}, black[4] = {0};
   static const struct pipe_rasterizer_state rasterizer = {0};
   static const struct r300_vertex_elements elements = {
      1, {{PIPE_FORMAT_R32G32_FLOAT, .src_stride = 2 * sizeof(float)}}};
   struct r300_context *r300 = r300_context(pipe);

   if (!r300->clear_shaders[MESA_SHADER_FRAGMENT].nir &&
       !arena_try(&r300->arena, build_shaders, r300))
      return r300_out_of_memory(r300);

   const struct pipe_framebuffer_state *fb = &r300->state.framebuffer;
   float x = fb->width / 2.0f, y = fb->height / 2.0f;
   const struct pipe_blend_state blend = {
      .colormask = buffers & PIPE_CLEAR_COLOR ? PIPE_MASK_RGBA : 0,
   };
   const struct pipe_depth_stencil_alpha_state dsa = {
      .depth_enabled = buffers & PIPE_CLEAR_DEPTH,
      .depth_writemask = true,
      .depth_func = COMPARE_FUNC_ALWAYS,
      .stencil[0] = {.enabled = buffers & PIPE_CLEAR_STENCIL,
                     .func = COMPARE_FUNC_ALWAYS,
                     .zpass_op = PIPE_STENCIL_OP_REPLACE,
                     .ref_value = stencil,
                     .writemask = 0xff},
   };
   const struct r300_state state = {
      .shaders = {&r300->clear_shaders[0], &r300->clear_shaders[1]},
      .blend = &blend,
      .dsa = &dsa,
      .rasterizer = &rasterizer,
      .vertex_elements = &elements,
      .vertex_buffers = {{.user = corners}},
      .constants = {blend.colormask ? color : black, 4},
      .framebuffer = *fb,
      .viewport = {{x, y, 0}, {x, y, depth}},
   };
   return draw_with_state(r300, &state);
}
