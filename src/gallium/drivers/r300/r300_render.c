/* SPDX-License-Identifier: MIT */

/* The packets that fetch vertices and draw them. */

#include <endian.h>

#include "r300_draw.h"

/* What one packet can count, in whole points, lines and triangles. */
#define MAX_PACKET_VERTICES 65532

/* Where each output goes when the vertex unit is bypassed. */
enum bypass_location {
   BYPASS_POSITION = 0,
   BYPASS_COLOR0 = 2,
   BYPASS_SET0 = 6,
   BYPASS_POINT_SIZE = 15,
};

struct vertex_format {
   struct r300_vap_prog_stream_cntl types[R300_VS_MAX_INPUTS / 2];
   struct r300_vap_prog_stream_cntl_ext swizzles[R300_VS_MAX_INPUTS / 2];
   unsigned count, num_words;
};

static void
add_element(struct vertex_format *vertex, const struct r300_format *format,
            unsigned location)
{
   const uint8_t *channels = format->channels;
   unsigned n = vertex->count++;

   vertex->num_words += format->size / 4;
   vertex->types[n / 2].element[n % 2] =
      r300_pack(r300_stream_element, .data_type = format->data_type,
                .dst_vec_loc = location, .normalize = !format->is_float);
   vertex->swizzles[n / 2].element[n % 2] =
      r300_pack(r300_stream_swizzle,
                .swizzle = {channels[0], channels[1], channels[2], channels[3]},
                .write_ena = 0xf);
}

static void
add_attributes(const struct r300_context *r300, struct vertex_format *vertex)
{
   const struct pipe_vertex_element *elements =
      r300->state.vertex_elements->elements;

   u_foreach_bit(location, r300->variant->program->attributes) {
      add_element(vertex,
                  r300_format(r300->chip, elements[location].src_format),
                  vertex->count);
   }
   if (!vertex->count)
      add_element(vertex, r300_format(r300->chip, PIPE_FORMAT_R32_FLOAT), 0);
}

static void
add_shaded_outputs(const struct r300_context *r300,
                   struct vertex_format *vertex)
{
   const struct r300_routing *routing = &r300->variant->program->routing;
   const struct r300_format *vec4 =
      r300_format(r300->chip, PIPE_FORMAT_R32G32B32A32_FLOAT);

   add_element(vertex, vec4, BYPASS_POSITION);
   if (routing->point_size)
      add_element(vertex, vec4, BYPASS_POINT_SIZE);
   u_foreach_bit(color, routing->colors)
      add_element(vertex, vec4, BYPASS_COLOR0 + color);
   for (unsigned set = 0; set < R300_MAX_SETS; set++) {
      if (routing->set_size[set])
         add_element(vertex, vec4, BYPASS_SET0 + set);
   }
}

void
r300_emit_vertex_format(struct r300_context *r300)
{
   struct r300_cmdbuf *cb = &r300->cs.cb;
   struct vertex_format vertex = {0};

   if (r300_has_vertex_unit(r300->chip))
      add_attributes(r300, &vertex);
   else
      add_shaded_outputs(r300, &vertex);

   unsigned last = vertex.count - 1, num_regs = last / 2 + 1;
   vertex.types[last / 2].element[last % 2] |=
      r300_pack(r300_stream_element, .last_vec = true);

   uint32_t *out = r300_cb_regs(cb, R300_VAP_PROG_STREAM_CNTL(0), num_regs);
   for (unsigned i = 0; i < num_regs; i++)
      out[i] = r300_vap_prog_stream_cntl_pack(vertex.types[i]);
   out = r300_cb_regs(cb, R300_VAP_PROG_STREAM_CNTL_EXT(0), num_regs);
   for (unsigned i = 0; i < num_regs; i++)
      out[i] = r300_vap_prog_stream_cntl_ext_pack(vertex.swizzles[i]);
   r300_cb_reg(cb, R300_VAP_VTX_SIZE, vertex.num_words);
}

static void
emit_arrays(struct r300_cs *cs, const struct r300_fetch *fetch, bool is_indexed)
{
   unsigned count = fetch->num_arrays;

   r300_cb_reg(&cs->cb, R300_VAP_VF_MAX_VTX_INDX, fetch->num_vertices - 1);

   uint32_t *out = r300_cb_packet3(&cs->cb, R300_PACKET3_LOAD_VBPNTR,
                                   1 + DIV_ROUND_UP(count, 2) + count);
   *out++ = r300_pack(r300_vbpntr_count, count, .force_prefetch = !is_indexed);
   for (unsigned i = 0; i < count; i += 2) {
      const struct r300_array *a = &fetch->arrays[i];
      const struct r300_array b = i + 1 < count ? a[1] : (struct r300_array){0};

      *out++ = r300_pack(r300_vbpntr_arrays, .size = {a->size / 4, b.size / 4},
                         .stride = {a->stride / 4, b.stride / 4});
      *out++ = a->offset;
      if (b.bo)
         *out++ = b.offset;
   }
   for (unsigned i = 0; i < count; i++)
      r300_cs_reloc(cs, fetch->arrays[i].bo, false);
}

static void
emit_draw(struct r300_context *r300, const struct r300_draw *draw,
          const struct r300_fetch *fetch)
{
   static const enum r300_prim prims[] = {
      [MESA_PRIM_POINTS] = R300_PRIM_POINTS,
      [MESA_PRIM_LINES] = R300_PRIM_LINES,
      [MESA_PRIM_LINE_LOOP] = R300_PRIM_LINE_LOOP,
      [MESA_PRIM_LINE_STRIP] = R300_PRIM_LINE_STRIP,
      [MESA_PRIM_TRIANGLES] = R300_PRIM_TRIANGLES,
      [MESA_PRIM_TRIANGLE_STRIP] = R300_PRIM_TRIANGLE_STRIP,
      [MESA_PRIM_TRIANGLE_FAN] = R300_PRIM_TRIANGLE_FAN,
      [MESA_PRIM_QUADS] = R300_PRIM_QUADS,
      [MESA_PRIM_QUAD_STRIP] = R300_PRIM_QUAD_STRIP,
      [MESA_PRIM_POLYGON] = R300_PRIM_POLYGON,
   };
   struct r300_cs *cs = &r300->cs;
   unsigned count = draw->prims.num_vertices;
   uint32_t cntl = r300_pack(
      r300_vf_cntl, .prim = prims[draw->prims.source], .num_vertices = count,
      .walk = draw->index_bo ? R300_WALK_INDICES : R300_WALK_VERTEX_LIST,
      .index_32bit = draw->index_size == 4);

   r300_emit_state(r300);
   emit_arrays(cs, fetch, draw->index_bo);
   if (!draw->index_bo) {
      *r300_cb_packet3(&cs->cb, R300_PACKET3_DRAW_VBUF_2, 1) = cntl;
      return;
   }

   *r300_cb_packet3(&cs->cb, R300_PACKET3_DRAW_INDX_2, 1) = cntl;
   uint32_t *out = r300_cb_packet3(&cs->cb, R300_PACKET3_INDX_BUFFER, 3);
   out[0] = r300_pack(r300_indx_buffer, .reg = R300_VAP_PORT_IDX0 / 4,
                      .one_reg = true);
   out[1] = draw->index_offset;
   out[2] = DIV_ROUND_UP(count * draw->index_size, 4);
   r300_cs_reloc(cs, draw->index_bo, false);
}

static enum pipe_error
queue_draw(struct r300_context *r300, const struct r300_draw *draw,
           const struct r300_fetch *fetch)
{
   unsigned length_before = r300->cs.cb.words.count;

   emit_draw(r300, draw, fetch);
   if (!r300_cs_is_overfull(&r300->cs))
      return PIPE_OK;

   r300->cs.cb.words.count = length_before;
   enum pipe_error error = r300_flush(&r300->base);
   if (!error)
      emit_draw(r300, draw, fetch);
   return error;
}

/* Draws `count` primitives of the list, through indices of its own. */
static enum pipe_error
queue_part(struct r300_context *r300, const struct r300_draw *draw,
           const struct r300_fetch *fetch, unsigned first, unsigned count)
{
   const struct r300_prim_list *prims = &draw->prims;
   struct r300_draw part = {
      .prims = r300_prim_list(prims->mode, count * prims->size),
      .index_size = sizeof(uint32_t),
   };
   uint32_t *out = r300_upload(&r300->index_uploader, r300->ws,
                               part.prims.num_vertices * part.index_size,
                               &part.index_offset);
   if (!out)
      return r300_out_of_memory(r300);

   part.index_bo = r300->index_uploader.bo;
   for (unsigned n = first; n < first + count; n++) {
      for (unsigned corner = 0; corner < prims->size; corner++)
         *out++ =
            htole32(r300_draw_vertex(draw, r300_prim_vertex(prims, n, corner)));
   }
   return queue_draw(r300, &part, fetch);
}

enum pipe_error
r300_render(struct r300_context *r300, const struct r300_draw *draw,
            const struct r300_fetch *fetch)
{
   const struct r300_prim_list *prims = &draw->prims;
   unsigned most = MAX_PACKET_VERTICES / prims->size;
   enum pipe_error error = PIPE_OK;

   /* The chip reads indices by the dword. */
   if (prims->num_vertices <= MAX_PACKET_VERTICES &&
       draw->index_offset % 4 == 0)
      return queue_draw(r300, draw, fetch);

   for (unsigned first = 0; first < prims->count && !error; first += most)
      error =
         queue_part(r300, draw, fetch, first, MIN2(prims->count - first, most));
   return error;
}
