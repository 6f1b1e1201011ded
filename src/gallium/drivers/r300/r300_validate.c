/* SPDX-License-Identifier: MIT */

/* Refuses state that is incomplete or that the chip cannot honour, and works
 * out what follows from the rest. Later steps of a draw can take it as sound.
 */

#include "r300_context.h"
#include "r300_texture.h"

#define KEY_INPUTS                                                     \
   (R300_DIRTY_SHADERS | R300_DIRTY_RASTERIZER | R300_DIRTY_TEXTURES | \
    R300_DIRTY_PRIM)

static bool
is_valid_surface(const struct pipe_framebuffer_state *fb,
                 const struct pipe_surface *surface, enum pipe_bind use)
{
   if (!surface->texture || !(surface->texture->bind & use) ||
       surface->level > surface->texture->last_level)
      return false;

   const struct r300_level *level =
      &r300_resource(surface->texture)->levels[surface->level];
   return surface->layer < level->num_layers && fb->width <= level->size[0] &&
          fb->height <= level->size[1];
}

static const char *
check_framebuffer(const struct r300_context *r300)
{
   const struct pipe_framebuffer_state *fb = &r300->state.framebuffer;

   if (!fb->width || !fb->height || fb->nr_cbufs > R300_MAX_TARGETS ||
       MAX2(fb->width, fb->height) > r300->chip->target_size)
      return "the framebuffer is empty or too large";
   if (fb->zsbuf.texture &&
       !is_valid_surface(fb, &fb->zsbuf, PIPE_BIND_DEPTH_STENCIL))
      return "the depth buffer does not suit the framebuffer";

   for (unsigned i = 0; i < fb->nr_cbufs; i++) {
      if (!is_valid_surface(fb, &fb->cbufs[i], PIPE_BIND_RENDER_TARGET))
         return "a colour buffer does not suit the framebuffer";
      if (fb->cbufs[i].texture->format != fb->cbufs[0].texture->format)
         return "the colour buffers differ in format";
   }
   if (fb->nr_cbufs && r300->state.blend->blend_enable &&
       r300_resource(fb->cbufs[0].texture)->format->is_float)
      return "the chip cannot blend into a float buffer";
   return NULL;
}

static const char *
check_stencil(const struct r300_context *r300)
{
   const struct pipe_stencil_state *front = &r300->state.dsa->stencil[0];
   const struct pipe_stencil_state *back = &r300->state.dsa->stencil[1];

   if (front->enabled && back->enabled && !r300_is_r500(r300->chip) &&
       (front->ref_value != back->ref_value ||
        front->valuemask != back->valuemask ||
        front->writemask != back->writemask))
      return "before R500, both faces share the stencil reference and masks";
   return NULL;
}

/* The first thing wrong with the state that does not depend on the variant. */
static const char *
check_state(const struct r300_context *r300)
{
   const struct r300_state *state = &r300->state;

   if (!state->blend || !state->dsa || !state->rasterizer ||
       !state->vertex_elements)
      return "a blend, depth-stencil, rasteriser or vertex element state is "
             "missing";
   for (gl_shader_stage stage = 0; stage < MESA_SHADER_STAGES; stage++) {
      if (!state->shaders[stage])
         return "a shader is missing";
      if (state->shaders[stage]->num_uniforms > state->constants.count)
         return "the constant buffer is too small for the shaders";
   }

   const char *fault = check_framebuffer(r300);
   return fault ? fault : check_stencil(r300);
}

static enum pipe_error
update_variant(struct r300_context *r300)
{
   const struct pipe_rasterizer_state *rasterizer = r300->state.rasterizer;
   struct rc_key key = {
      .two_sided = rasterizer->light_twoside,
      .flat_shade = rasterizer->flatshade,
      .points = r300->reduced_prim == MESA_PRIM_POINTS,
      .lines = r300->reduced_prim == MESA_PRIM_LINES,
      .wide_lines = rasterizer->line_width > 1,
      .fixed_point_size = !rasterizer->point_size_per_vertex,
      .clip_planes =
         rasterizer->clip_plane_enable & BITFIELD_MASK(MAX_CLIP_PLANES),
   };

   for (unsigned unit = 0; unit < MAX_SAMPLERS; unit++)
      key.sampler[unit] = r300_sampler_key(r300, unit);
   return r300_select_variant(r300, &key);
}

static enum pipe_error
check_vertex_elements(struct r300_context *r300)
{
   const struct r300_vertex_elements *state = r300->state.vertex_elements;

   u_foreach_bit(location, r300->variant->program->attributes) {
      const struct pipe_vertex_element *element = &state->elements[location];
      if (location >= state->count ||
          element->vertex_buffer_index >= MAX_VERTEX_ATTRIBS ||
          !(r300_format(r300->chip, element->src_format)->bind &
            PIPE_BIND_VERTEX_BUFFER)) {
         return r300_fail(r300, PIPE_ERROR_BAD_INPUT,
                          "attribute %u has no valid vertex element", location);
      }
   }
   return PIPE_OK;
}

static void
update_shader_state(struct r300_context *r300)
{
   const struct r300_state *state = &r300->state;
   struct rc_state *out = &r300->shader_state;

   memcpy(out->viewport_scale, state->viewport.scale,
          sizeof(out->viewport_scale));
   memcpy(out->viewport_offset, state->viewport.translate,
          sizeof(out->viewport_offset));
   memcpy(out->clip_plane, state->clip.ucp, sizeof(out->clip_plane));
   out->framebuffer_height = state->framebuffer.height;
   out->y_direction = 1;
   out->point_size = state->rasterizer->point_size;
   out->point_coord_direction =
      state->rasterizer->sprite_coord_upper_left ? -1 : 1;
}

static bool
variant_may_change(const struct r300_context *r300)
{
   return (r300->dirty & KEY_INPUTS) ||
          ((r300->dirty & R300_DIRTY_CONSTANTS) && r300->uniforms_pick_variant);
}

enum pipe_error
r300_validate(struct r300_context *r300, enum mesa_prim reduced_prim)
{
   if (r300->reduced_prim != reduced_prim) {
      r300->reduced_prim = reduced_prim;
      r300->dirty |= R300_DIRTY_PRIM;
   }
   if (!r300->dirty)
      return PIPE_OK;

   const char *fault = check_state(r300);
   if (fault)
      return r300_fail(r300, PIPE_ERROR_BAD_INPUT, "%s", fault);

   enum pipe_error error =
      variant_may_change(r300) ? update_variant(r300) : PIPE_OK;
   if (error)
      return error;

   if (r300->dirty &
       (R300_DIRTY_VARIANT | R300_DIRTY_TEXTURES | R300_DIRTY_FRAMEBUFFER)) {
      u_foreach_bit(unit, r300->variant->program->samplers) {
         error = r300_validate_texture(r300, unit);
         if (error)
            return error;
      }
   }
   update_shader_state(r300);
   return check_vertex_elements(r300);
}
