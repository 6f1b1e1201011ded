/* SPDX-License-Identifier: MIT */

#include "sim_fetch.h"

#include <inttypes.h>

#include "sim_format.h"

#define MAX_ELEMENTS (2 * R300_VAP_PROG_STREAM_CNTL_LENGTH)

/* The most that the elements can consume: four dwords and 15 skipped, each. */
#define MAX_VERTEX_DWORDS (MAX_ELEMENTS * 19)

static const struct sim_format element_formats[16] = {
   [R300_DATA_TYPE_FLOAT_1] = SIM_FLOAT(32, 0, 0, 0),
   [R300_DATA_TYPE_FLOAT_2] = SIM_FLOAT(32, 32, 0, 0),
   [R300_DATA_TYPE_FLOAT_3] = SIM_FLOAT(32, 32, 32, 0),
   [R300_DATA_TYPE_FLOAT_4] = SIM_FLOAT(32, 32, 32, 32),
   [R300_DATA_TYPE_BYTE] = SIM_UNORM(8, 8, 8, 8),
   [R300_DATA_TYPE_D3DCOLOR] = {4, .bits = {8, 8, 8, 8},
                                .shift = {16, 8, 0, 24}},
   [R300_DATA_TYPE_SHORT_2] = SIM_UNORM(16, 16, 0, 0),
   [R300_DATA_TYPE_SHORT_4] = SIM_UNORM(16, 16, 16, 16),
   [R300_DATA_TYPE_VECTOR_3_TTT] = {4, .bits = {10, 10, 10},
                                    .shift = {0, 10, 20}},
   [R300_DATA_TYPE_VECTOR_3_EET] = SIM_UNORM(11, 11, 10, 0),
   [R300_DATA_TYPE_FLT16_2] = SIM_FLOAT(16, 16, 0, 0),
   [R300_DATA_TYPE_FLT16_4] = SIM_FLOAT(16, 16, 16, 16),
};

static uint32_t
max_index(struct sim_context *ctx)
{
   return r300_vap_vf_max_vtx_indx_unpack(
             sim_reg(ctx, R300_VAP_VF_MAX_VTX_INDX))
      .index;
}

static void
check_array(struct sim_context *ctx, const struct sim_array *array,
            unsigned number, uint64_t bytes)
{
   if (bytes > array->buffer->size)
      sim_error(
         ctx, "vertex array %u needs %" PRIu64 " bytes, but its buffer has %zu",
         number, bytes, array->buffer->size);
}

void
sim_fetch_check(struct sim_context *ctx, const struct sim_vertex_source *source)
{
   if (source->cntl.walk == R300_WALK_IMMEDIATE)
      return;
   if (!source->arrays->count)
      sim_error(ctx, "the draw has no vertex arrays");

   uint64_t last = source->cntl.walk == R300_WALK_INDICES
                      ? max_index(ctx)
                      : MAX2(source->count, 1) - 1;
   for (unsigned i = 0; i < source->arrays->count; i++) {
      const struct sim_array *array = &source->arrays->arrays[i];
      check_array(ctx, array, i, 4 * last * array->stride);
   }
}

uint32_t
sim_fetch_index(struct sim_context *ctx, const struct sim_vertex_source *source,
                unsigned n)
{
   if (source->cntl.walk != R300_WALK_INDICES)
      return n;

   size_t dword = source->cntl.index_32bit ? n : n / 2;
   int64_t index = source->index_buffer
                      ? sim_load(source->index_buffer + 4 * dword, 4)
                      : source->words[dword];

   if (!source->cntl.index_32bit)
      index = index >> 16 * (n % 2) & 0xffff;
   if (r300_is_r500(ctx->chip))
      index += r500_vap_index_offset_unpack(sim_reg(ctx, R500_VAP_INDEX_OFFSET))
                  .offset;

   int64_t greatest = max_index(ctx);
   int64_t least =
      r300_vap_vf_min_vtx_indx_unpack(sim_reg(ctx, R300_VAP_VF_MIN_VTX_INDX))
         .index;
   return CLAMP(index, least, greatest);
}

/* Returns how many dwords the vertex has. */
static unsigned
gather(struct sim_context *ctx, const struct sim_vertex_source *source,
       uint32_t index, uint32_t dwords[MAX_VERTEX_DWORDS])
{
   unsigned count = 0;

   if (source->cntl.walk == R300_WALK_IMMEDIATE) {
      count = r300_vap_vtx_size_unpack(sim_reg(ctx, R300_VAP_VTX_SIZE)).dwords;
      memcpy(dwords, source->words + index * count, 4 * count);
      return count;
   }

   for (unsigned i = 0; i < source->arrays->count; i++) {
      const struct sim_array *array = &source->arrays->arrays[i];
      uint64_t start = array->offset + 4 * (uint64_t)index * array->stride;

      check_array(ctx, array, i, start + 4 * array->size);
      for (unsigned k = 0; k < array->size && count < MAX_VERTEX_DWORDS; k++)
         dwords[count++] =
            sim_load((const uint8_t *)array->buffer->data + start + 4 * k, 4);
   }
   return count;
}

static float
convert_integer(struct sim_context *ctx, unsigned n,
                struct r300_stream_element element, uint32_t bits,
                unsigned width)
{
   if (!element.is_signed)
      return element.normalize ? (float)bits / BITFIELD_MASK(width) : bits;

   float value = r300_sign_extend(bits, width);
   if (!element.normalize)
      return value;

   uint32_t cntl = sim_reg(ctx, R300_VAP_PSC_SGN_NORM_CNTL);
   switch (r300_vap_psc_sgn_norm_cntl_unpack(cntl).method[n]) {
   case 0:
      return value / BITFIELD_MASK(width - 1);
   case 1:
      return MAX2(value / BITFIELD_MASK(width - 1), -1.0f);
   default:
      return (2 * value + 1) / BITFIELD_MASK(width);
   }
}

static struct vec4
convert_element(struct sim_context *ctx, unsigned n,
                struct r300_stream_element element, const uint32_t *dwords)
{
   const struct sim_format *format = &element_formats[element.data_type];
   struct vec4 v = {.c[3].value = 1};

   for (unsigned c = 0; c < 4 && format->bits[c]; c++) {
      uint32_t bits =
         sim_format_extract(format, c, dwords[format->shift[c] / 32]);

      v.c[c].value = format->is_float ? sim_format_decode(format, c, bits)
                                      : convert_integer(ctx, n, element, bits,
                                                        format->bits[c]);
   }
   return v;
}

static void
write_input(struct sim_context *ctx, unsigned n, const struct vec4 *fetched,
            struct vec4 *input)
{
   uint32_t pair = sim_reg(ctx, R300_VAP_PROG_STREAM_CNTL_EXT(n / 2));
   struct r300_stream_swizzle ext = r300_stream_swizzle_unpack(
      r300_vap_prog_stream_cntl_ext_unpack(pair).element[n % 2]);

   u_foreach_bit(c, ext.write_ena)
      input->c[c] = vec4_select(fetched, ext.swizzle[c]);
}

void
sim_fetch_vertex(struct sim_context *ctx,
                 const struct sim_vertex_source *source, uint32_t index,
                 struct vec4 inputs[R300_VS_MAX_INPUTS])
{
   uint32_t dwords[MAX_VERTEX_DWORDS];
   unsigned num_dwords = gather(ctx, source, index, dwords), next = 0;

   for (unsigned i = 0; i < R300_VS_MAX_INPUTS; i++)
      inputs[i] = UNDEFINED_VEC4;

   for (unsigned n = 0; n < MAX_ELEMENTS; n++) {
      uint32_t pair = sim_reg(ctx, R300_VAP_PROG_STREAM_CNTL(n / 2));
      struct r300_stream_element element = r300_stream_element_unpack(
         r300_vap_prog_stream_cntl_unpack(pair).element[n % 2]);
      unsigned size = element_formats[element.data_type].bytes / 4;

      if (!size || element.dst_vec_loc >= R300_VS_MAX_INPUTS)
         sim_error(
            ctx, "vertex element %u, of type %u for input %u, is not modelled",
            n, element.data_type, element.dst_vec_loc);
      if (next + size > num_dwords)
         sim_error(ctx, "vertex element %u lies past the vertex's %u dwords", n,
                   num_dwords);

      struct vec4 fetched = convert_element(ctx, n, element, dwords + next);
      write_input(ctx, n, &fetched, &inputs[element.dst_vec_loc]);
      next += size + element.skip_dwords;
      if (element.last_vec)
         return;
   }
   sim_suspect(ctx, "no vertex element has LAST_VEC");
}
