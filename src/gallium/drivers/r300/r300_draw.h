/* SPDX-License-Identifier: MIT */

#pragma once

#include "r300_context.h"
#include "r300_prim.h"

/* The chip's indices have 24 bits. */
#define R300_MAX_VERTICES (1u << 24)

/* Where the application has an attribute. */
struct r300_attribute {
   const struct r300_format *format;
   const uint8_t *data; /* of vertex 0 */
   unsigned stride;
   struct radeon_bo *bo;  /* NULL for user memory, which is in host order */
   unsigned num_vertices; /* that the memory holds */
};

/* Where the chip reads one; all in bytes. */
struct r300_array {
   struct radeon_bo *bo;
   unsigned offset, size, stride;
};

/* A draw that has been checked. */
struct r300_draw {
   struct r300_prim_list prims;
   unsigned first_vertex;
   struct radeon_bo *index_bo; /* NULL if it has no indices */
   unsigned index_offset, index_size;

   /* One for each input register. */
   struct r300_attribute attributes[R300_VS_MAX_INPUTS];
   unsigned num_attributes;
};

/* What the chip is told to fetch. */
struct r300_fetch {
   struct r300_array arrays[R300_VS_MAX_INPUTS];
   unsigned num_arrays;
   unsigned num_vertices;
};

enum pipe_error r300_draw_vbo(struct pipe_context *pipe,
                              const struct pipe_draw_info *info);

/* The vertex, counted from first_vertex, that is the nth of a draw. */
uint32_t r300_draw_vertex(const struct r300_draw *draw, unsigned n);

/* One 32-bit word of an attribute, in host order. */
uint32_t r300_attribute_word(const struct r300_attribute *attribute,
                             size_t vertex, unsigned word);

/* r300_render.c. The draw's attributes are not looked at. */
enum pipe_error r300_render(struct r300_context *r300,
                            const struct r300_draw *draw,
                            const struct r300_fetch *fetch);
void r300_emit_vertex_format(struct r300_context *r300);

/* r300_swtcl.c. Shades and clips on the CPU, and renders what is left. */
enum pipe_error r300_draw_swtcl(struct r300_context *r300,
                                const struct r300_draw *draw);

/* The user planes that apply to the position. A program that writes
 * gl_ClipVertex applies them itself.
 */
static inline unsigned
r300_position_clip_planes(const struct r300_context *r300)
{
   unsigned enabled = r300->state.rasterizer->clip_plane_enable;
   return r300->variant->program->clips
             ? 0
             : enabled & BITFIELD_MASK(MAX_CLIP_PLANES);
}
