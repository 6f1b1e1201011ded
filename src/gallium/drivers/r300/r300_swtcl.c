/* SPDX-License-Identifier: MIT */

/* The vertex stage of chips that have none. The NIR interpreter shades each
 * vertex; primitives are clipped, and reach the chip in window space.
 */

#include <endian.h>

#include "r300_clip.h"
#include "r300_draw.h"

/* Loop iterations for one vertex, after which the draw fails. */
#define MAX_VERTEX_STEPS (1u << 22)

/* Primitives that go into one packet. */
#define BATCH_SIZE 1024

/* Strips and meshes use a vertex again soon after it was shaded. */
#define VERTEX_WINDOW 32

struct swtcl {
   struct r300_context *r300;
   const struct r300_draw *draw;
   struct r300_clipper clipper;
   unsigned first_color, num_colors; /* among a vertex's values */

   struct {
      uint32_t index;
      bool is_valid;
      struct r300_vertex vertex;
   } window[VERTEX_WINDOW];

   struct arena arena;
   util_dynarray(uint32_t) words; /* of the batch, little-endian */
   enum pipe_error error;
};

static void
fetch_attribute(const struct r300_attribute *attribute, size_t vertex,
                float value[4])
{
   const struct r300_format *format = attribute->format;
   float fetched[] = {[R300_SELECT_ONE] = 1};

   for (unsigned i = 0; i < (format->is_float ? format->size / 4 : 4); i++) {
      fetched[i] =
         format->is_float
            ? uif(r300_attribute_word(attribute, vertex, i))
            : (r300_attribute_word(attribute, vertex, 0) >> 8 * i & 0xff) /
                 255.0f;
   }
   for (unsigned c = 0; c < 4; c++)
      value[c] = fetched[format->channels[c]];
}

static void
shade_vertex(struct swtcl *s, uint32_t index, struct r300_vertex *vertex)
{
   struct r300_context *r300 = s->r300;
   float inputs[4 * R300_VS_MAX_INPUTS];
   const nir_interp_io io = {
      .inputs = inputs,
      .outputs = vertex->values,
      .uniforms = r300->state.constants.values,
      .state = (const float *)&r300->shader_state,
      .max_steps = MAX_VERTEX_STEPS,
   };

   for (unsigned i = 0; i < s->draw->num_attributes; i++)
      fetch_attribute(&s->draw->attributes[i], s->draw->first_vertex + index,
                      &inputs[4 * i]);
   if (nir_interp_run(r300->variant->vertex_interpreter, &io) !=
       NIR_INTERP_DONE) {
      s->error = r300_fail(r300, PIPE_ERROR_REFUSED,
                           "the vertex shader's loops ran more than %u times",
                           MAX_VERTEX_STEPS);
   }

   /* OpenGL clamps colours before it clips. */
   for (unsigned i = s->first_color; i < s->first_color + s->num_colors; i++)
      vertex->values[i] = CLAMP(vertex->values[i], 0, 1);
}

static const struct r300_vertex *
get_vertex(struct swtcl *s, uint32_t index)
{
   unsigned slot = index % VERTEX_WINDOW;

   if (!s->window[slot].is_valid || s->window[slot].index != index) {
      shade_vertex(s, index, &s->window[slot].vertex);
      s->window[slot].index = index;
      s->window[slot].is_valid = true;
   }
   return &s->window[slot].vertex;
}

static void
add_vertex(struct swtcl *s, struct r300_vertex vertex)
{
   const struct pipe_viewport_state *viewport = &s->r300->state.viewport;
   float *values = vertex.values;

   values[3] = 1 / values[3];
   for (unsigned c = 0; c < 3; c++)
      values[c] =
         values[c] * values[3] * viewport->scale[c] + viewport->translate[c];
   for (unsigned i = 0; i < s->clipper.num_values; i++)
      util_dynarray_append(&s->arena, &s->words, htole32(fui(values[i])));
}

static void
add_primitive(struct swtcl *s, unsigned n)
{
   const struct r300_prim_list *prims = &s->draw->prims;
   struct r300_vertex corners[R300_CLIP_MAX_VERTICES];
   unsigned size = prims->size;

   for (unsigned i = 0; i < size; i++)
      corners[i] = *get_vertex(
         s, r300_draw_vertex(s->draw, r300_prim_vertex(prims, n, i)));

   /* Clipping may remove the provoking vertex. */
   for (unsigned i = 0; s->r300->state.rasterizer->flatshade && i + 1 < size;
        i++) {
      memcpy(&corners[i].values[s->first_color],
             &corners[size - 1].values[s->first_color],
             s->num_colors * sizeof(float));
   }

   /* What is left is drawn as a fan. */
   unsigned count = r300_clip(&s->clipper, corners, size);
   for (unsigned first = 0; first + size <= count; first++) {
      for (unsigned i = 0; i < size; i++)
         add_vertex(s, corners[i ? first + i : 0]);
   }
}

static enum pipe_error
render_batch(struct swtcl *s)
{
   struct r300_context *r300 = s->r300;
   size_t size = s->words.count * sizeof(uint32_t);
   unsigned num_vertices = s->words.count / s->clipper.num_values;
   unsigned stride = s->clipper.num_values * sizeof(float), offset;

   void *upload = r300_upload(&r300->vertex_uploader, r300->ws, size, &offset);
   if (!upload)
      return r300_out_of_memory(r300);
   memcpy(upload, s->words.data, size);
   s->words.count = 0;

   const struct r300_draw draw = {
      r300_prim_list(s->draw->prims.mode, num_vertices)};
   const struct r300_fetch fetch = {
      .arrays = {{r300->vertex_uploader.bo, offset, stride, stride}},
      .num_arrays = 1,
      .num_vertices = num_vertices,
   };
   return r300_render(r300, &draw, &fetch);
}

static void
process_primitives(void *data)
{
   struct swtcl *s = data;
   unsigned count = s->draw->prims.count;

   for (unsigned n = 0; n < count && !s->error; n++) {
      add_primitive(s, n);
      bool ends_batch = n + 1 == count || (n + 1) % BATCH_SIZE == 0;
      if (ends_batch && s->words.count && !s->error)
         s->error = render_batch(s);
   }
}

enum pipe_error
r300_draw_swtcl(struct r300_context *r300, const struct r300_draw *draw)
{
   const struct r300_routing *routing = &r300->variant->program->routing;
   const struct pipe_clip_state *clip = &r300->state.clip;
   struct swtcl s = {
      .r300 = r300,
      .draw = draw,
      .clipper = r300_clipper(clip->ucp, r300_position_clip_planes(r300),
                              4 * r300_routing_num_outputs(routing)),
      .first_color = 4 * (1 + routing->point_size),
      .num_colors = 4 * util_bitcount(routing->colors),
   };

   if (!arena_try(&s.arena, process_primitives, &s))
      s.error = r300_out_of_memory(r300);
   arena_finish(&s.arena);
   return s.error;
}
