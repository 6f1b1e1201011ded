/* SPDX-License-Identifier: MIT */

/* Checks a draw against its buffers, and brings its vertices within the
 * chip's reach.
 */

#include "r300_draw.h"

#include <endian.h>

#define MAX_ARRAY_STRIDE 508

static uint32_t
read_little_endian(const uint8_t *bytes, unsigned size)
{
   uint32_t value = 0;
   memcpy(&value, bytes, size);
   return le32toh(value);
}

uint32_t
r300_draw_vertex(const struct r300_draw *draw, unsigned n)
{
   if (!draw->index_bo)
      return n;
   return read_little_endian(draw->index_bo->map + draw->index_offset +
                                n * draw->index_size,
                             draw->index_size);
}

uint32_t
r300_attribute_word(const struct r300_attribute *attribute, size_t vertex,
                    unsigned word)
{
   uint32_t value;

   memcpy(&value, attribute->data + vertex * attribute->stride + 4 * word, 4);
   return attribute->bo || !attribute->format->is_float ? le32toh(value)
                                                        : value;
}

static bool
find_indices(const struct pipe_draw_info *info, struct r300_draw *draw)
{
   struct pipe_resource *buffer = info->index_buffer;
   uint64_t end = (uint64_t)info->start + info->count;

   if (!info->index_size) {
      draw->first_vertex = info->start;
      return end <= R300_MAX_VERTICES;
   }
   if ((info->index_size != 2 && info->index_size != 4) || !buffer ||
       buffer->target != PIPE_BUFFER || end * info->index_size > buffer->width0)
      return false;

   draw->index_bo = r300_resource(buffer)->bo;
   draw->index_offset = info->start * info->index_size;
   draw->index_size = info->index_size;
   return true;
}

static struct r300_attribute
find_attribute(const struct r300_context *r300, unsigned location)
{
   const struct pipe_vertex_element *element =
      &r300->state.vertex_elements->elements[location];
   const struct pipe_vertex_buffer *buffer =
      &r300->state.vertex_buffers[element->vertex_buffer_index];
   struct r300_attribute attribute = {
      .format = r300_format(r300->chip, element->src_format),
      .stride = element->src_stride,
   };
   uint64_t first_end = (uint64_t)element->src_offset + attribute.format->size;

   if (buffer->user) {
      attribute.data = (const uint8_t *)buffer->user + element->src_offset;
      attribute.num_vertices = R300_MAX_VERTICES;
   } else if (buffer->resource && first_end <= buffer->resource->width0) {
      attribute.bo = r300_resource(buffer->resource)->bo;
      attribute.data = attribute.bo->map + element->src_offset;
      attribute.num_vertices =
         attribute.stride
            ? (buffer->resource->width0 - first_end) / attribute.stride + 1
            : R300_MAX_VERTICES;
   }
   return attribute;
}

/* Whether the chip cannot fetch it from where it is. */
static bool
needs_copy(const struct r300_attribute *attribute)
{
   return !attribute->bo || attribute->stride > MAX_ARRAY_STRIDE ||
          attribute->stride % 4 || (attribute->data - attribute->bo->map) % 4;
}

/* How many vertices, from the first on, the draw may read. The chip keeps its
 * indices within that many, but the CPU has to look at them.
 */
static uint64_t
count_vertices(const struct r300_context *r300, const struct r300_draw *draw,
               unsigned available)
{
   bool cpu_reads = !r300_has_vertex_unit(r300->chip);
   uint32_t highest = 0;

   if (!draw->index_bo)
      return draw->prims.num_vertices;

   for (unsigned i = 0; i < draw->num_attributes; i++)
      cpu_reads |= needs_copy(&draw->attributes[i]);
   if (!cpu_reads)
      return MAX2(available, 1);

   for (unsigned n = 0; n < draw->prims.num_vertices; n++)
      highest = MAX2(highest, r300_draw_vertex(draw, n));
   return highest + 1ull;
}

static unsigned
num_distinct(const struct r300_attribute *attribute, unsigned num_vertices)
{
   return attribute->stride ? num_vertices : 1;
}

static bool
copy_attributes(struct r300_context *r300, const struct r300_draw *draw,
                uint32_t which, struct r300_fetch *fetch)
{
   uint64_t size = 0;
   unsigned offset;

   u_foreach_bit(i, which) {
      const struct r300_attribute *attribute = &draw->attributes[i];
      size +=
         num_distinct(attribute, fetch->num_vertices) * attribute->format->size;
   }
   uint32_t *out = r300_upload(&r300->vertex_uploader, r300->ws, size, &offset);
   if (!out)
      return false;

   u_foreach_bit(i, which) {
      const struct r300_attribute *attribute = &draw->attributes[i];
      unsigned count = num_distinct(attribute, fetch->num_vertices);
      unsigned bytes = attribute->format->size;

      fetch->arrays[i] =
         (struct r300_array){r300->vertex_uploader.bo, offset, bytes,
                             attribute->stride ? bytes : 0};
      offset += count * bytes;
      for (unsigned v = 0; v < count; v++) {
         for (unsigned word = 0; word < bytes / 4; word++)
            *out++ = htole32(
               r300_attribute_word(attribute, draw->first_vertex + v, word));
      }
   }
   return true;
}

static enum pipe_error
draw_hwtcl(struct r300_context *r300, const struct r300_draw *draw,
           unsigned num_vertices)
{
   /* The chip wants an array even if the program has no inputs. */
   struct r300_fetch fetch = {
      .arrays = {{r300->zeros, .size = sizeof(float)}},
      .num_arrays = MAX2(draw->num_attributes, 1),
      .num_vertices = num_vertices,
   };
   uint32_t to_copy = 0;

   for (unsigned i = 0; i < draw->num_attributes; i++) {
      const struct r300_attribute *attribute = &draw->attributes[i];
      if (needs_copy(attribute)) {
         to_copy |= BITFIELD_BIT(i);
         continue;
      }
      fetch.arrays[i] = (struct r300_array){
         .bo = attribute->bo,
         .offset = attribute->data - attribute->bo->map +
                   draw->first_vertex * attribute->stride,
         .size = attribute->format->size,
         .stride = attribute->stride,
      };
   }

   if (to_copy && !copy_attributes(r300, draw, to_copy, &fetch))
      return r300_out_of_memory(r300);
   return r300_render(r300, draw, &fetch);
}

enum pipe_error
r300_draw_vbo(struct pipe_context *pipe, const struct pipe_draw_info *info)
{
   struct r300_context *r300 = r300_context(pipe);
   struct r300_draw draw = {0};

   if (info->mode > MESA_PRIM_POLYGON || !find_indices(info, &draw))
      return r300_fail(r300, PIPE_ERROR_BAD_INPUT,
                       "the draw's mode or range is invalid");

   draw.prims = r300_prim_list(info->mode, info->count);
   enum pipe_error error = r300_validate(r300, draw.prims.mode);
   if (error || !draw.prims.count)
      return error;

   unsigned available = R300_MAX_VERTICES;
   u_foreach_bit(location, r300->variant->program->attributes) {
      struct r300_attribute attribute = find_attribute(r300, location);
      available = MIN2(available, attribute.num_vertices);
      draw.attributes[draw.num_attributes++] = attribute;
   }

   uint64_t num_vertices = count_vertices(r300, &draw, available);
   if (draw.first_vertex + num_vertices > available)
      return r300_fail(r300, PIPE_ERROR_BAD_INPUT,
                       "the draw reads past a vertex buffer");

   return r300_has_vertex_unit(r300->chip)
             ? draw_hwtcl(r300, &draw, num_vertices)
             : r300_draw_swtcl(r300, &draw);
}
