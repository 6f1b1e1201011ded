/* SPDX-License-Identifier: MIT */

/* The command processor, with the checks that the kernel makes on packets. */

#include "r300_sim.h"

#include <stdlib.h>

#include "amd/r300/r300_packet.h"
#include "sim_kernel.h"
#include "sim_pipeline.h"

struct r300_sim {
   struct sim_context ctx;
   struct sim_pipeline pipe;
};

struct stream {
   struct sim_context *ctx;
   struct sim_pipeline *pipe;
   const uint32_t *next, *end;
   const struct r300_sim_buffer *buffers;
   size_t num_buffers;
   struct sim_arrays arrays;
};

/* Consumes the next packet if it is this command. */
static bool
accept_command(struct stream *s, enum r300_opcode opcode,
               struct r300_packet *packet)
{
   const uint32_t *after = s->next;

   if (after == s->end || !r300_packet_read(&after, s->end, packet) ||
       packet->type != 3 || packet->opcode != opcode)
      return false;
   s->next = after;
   return true;
}

static const struct r300_sim_buffer *
read_relocation(struct stream *s)
{
   struct r300_packet nop;

   if (!accept_command(s, R300_PACKET3_NOP, &nop))
      sim_error(s->ctx, "an address has no relocation after its packet");
   if (nop.body[0] % R300_RELOC_WORDS ||
       nop.body[0] / R300_RELOC_WORDS >= s->num_buffers)
      sim_error(s->ctx, "relocation %u names none of the %zu buffers",
                nop.body[0], s->num_buffers);
   return &s->buffers[nop.body[0] / R300_RELOC_WORDS];
}

static void
write_register(struct stream *s, unsigned address, uint32_t value)
{
   struct sim_context *ctx = s->ctx;

   sim_kernel_check_write(ctx, address, value);
   sim_hazard_write(&s->pipe->hazards, ctx, address, value);
   if (r300_reg_info(ctx->chip, address)->reloc == R300_RELOC_ADDRESS)
      ctx->buffers[address / 4] = read_relocation(s);
   r300_shadow_write(&ctx->shadow, address, value);

   if (address == R300_ZB_ZPASS_DATA)
      s->pipe->pixels_passed = value;
   else if (address == R300_ZB_ZPASS_ADDR)
      sim_store(sim_memory(ctx, address, value, 4), 4, s->pipe->pixels_passed);
}

static void
load_arrays(struct stream *s, const struct r300_packet *packet)
{
   unsigned count = r300_vbpntr_count_unpack(packet->body[0]).num_arrays;

   if (count > SIM_MAX_ARRAYS ||
       packet->count < 1 + count + DIV_ROUND_UP(count, 2))
      sim_error(s->ctx, "3D_LOAD_VBPNTR cannot load %u arrays from %u words",
                count, packet->count);

   for (unsigned i = 0; i < count; i++) {
      const uint32_t *pair = packet->body + 1 + 3 * (i / 2);
      struct r300_vbpntr_arrays shape = r300_vbpntr_arrays_unpack(pair[0]);

      s->arrays.arrays[i] =
         (struct sim_array){read_relocation(s), pair[1 + i % 2],
                            shape.size[i % 2], shape.stride[i % 2]};
      if (pair[1 + i % 2] % 4)
         sim_suspect(s->ctx, "vertex array %u does not start at a whole dword",
                     i);
   }
   s->arrays.count = count;
}

static const uint8_t *
read_index_buffer(struct stream *s, size_t needed_words)
{
   struct r300_packet packet;

   if (!accept_command(s, R300_PACKET3_INDX_BUFFER, &packet) ||
       packet.count < 3 ||
       packet.body[0] != r300_pack(r300_indx_buffer,
                                   .reg = R300_VAP_PORT_IDX0 / 4,
                                   .one_reg = true))
      sim_error(s->ctx,
                "an indexed draw has neither indices nor an INDX_BUFFER");

   const struct r300_sim_buffer *buffer = read_relocation(s);
   uint32_t offset = packet.body[1], num_words = packet.body[2];

   if (offset % 4 || num_words < needed_words ||
       offset + 4 * (uint64_t)num_words > buffer->size)
      sim_error(
         s->ctx,
         "the draw needs %zu words of indices, and gets %u at byte %u of %zu",
         needed_words, num_words, offset, buffer->size);
   return (const uint8_t *)buffer->data + offset;
}

/* How many words of vertices or indices a draw consumes. */
static size_t
data_words(struct sim_context *ctx, const struct sim_vertex_source *source)
{
   switch (source->cntl.walk) {
   case R300_WALK_IMMEDIATE:
      return source->count *
             r300_vap_vtx_size_unpack(sim_reg(ctx, R300_VAP_VTX_SIZE)).dwords;
   case R300_WALK_INDICES:
      return source->cntl.index_32bit ? source->count
                                      : DIV_ROUND_UP(source->count, 2);
   default:
      return 0;
   }
}

/* The older forms of the packets begin with an obsolete word. */
static void
draw(struct stream *s, const struct r300_packet *packet, enum r300_walk walk)
{
   unsigned header = packet->opcode < R300_PACKET3_DRAW_VBUF_2 ? 2 : 1;

   if (packet->count < header ||
       r300_vf_cntl_unpack(packet->body[header - 1]).walk != walk)
      sim_error(s->ctx, "PRIM_WALK of packet %s is not %u",
                r300_opcode_name(packet->opcode), walk);

   struct r300_vf_cntl cntl = r300_vf_cntl_unpack(packet->body[header - 1]);
   struct sim_vertex_source source = {
      cntl, cntl.num_vertices, packet->body + header, .arrays = &s->arrays};

   if (cntl.dual_index_mode)
      sim_suspect(s->ctx, "DUAL_INDEX_MODE is not modelled");
   if (cntl.use_alt_num_verts && r300_is_r500(s->ctx->chip))
      source.count =
         sim_reg(s->ctx, R500_VAP_ALT_NUM_VERTICES) & BITFIELD_MASK(24);

   size_t needed = data_words(s->ctx, &source);
   if (walk == R300_WALK_INDICES && packet->count == header && needed)
      source.index_buffer = read_index_buffer(s, needed);
   else if (packet->count - header != needed)
      sim_error(s->ctx, "the draw needs %zu words of data, but has %u", needed,
                packet->count - header);
   sim_pipeline_draw(s->pipe, &source);
}

static void
run_command(struct stream *s, const struct r300_packet *packet)
{
   switch (packet->opcode) {
   case R300_PACKET3_NOP:
      break;
   case R300_PACKET3_LOAD_VBPNTR:
      load_arrays(s, packet);
      break;
   case R300_PACKET3_DRAW_VBUF:
   case R300_PACKET3_DRAW_VBUF_2:
      draw(s, packet, R300_WALK_VERTEX_LIST);
      break;
   case R300_PACKET3_DRAW_IMMD:
   case R300_PACKET3_DRAW_IMMD_2:
      draw(s, packet, R300_WALK_IMMEDIATE);
      break;
   case R300_PACKET3_DRAW_INDX:
   case R300_PACKET3_DRAW_INDX_2:
      draw(s, packet, R300_WALK_INDICES);
      break;
   default:
      sim_error(s->ctx, "opcode 0x%02x is not allowed here", packet->opcode);
   }
}

static void
run_stream(struct stream *s)
{
   const uint32_t *start = s->next;
   struct r300_packet packet;

   while (s->next != s->end) {
      s->ctx->place = s->next - start;
      if (!r300_packet_read(&s->next, s->end, &packet))
         sim_error(s->ctx, "packet 0x%08x is of type 1, or runs past the end",
                   *s->next);

      if (packet.type == 3) {
         run_command(s, &packet);
      } else {
         for (unsigned i = 0; i < packet.count; i++)
            write_register(s, packet.address + i * packet.step, packet.body[i]);
      }
   }
}

bool
r300_sim_submit(struct r300_sim *sim, const uint32_t *words, size_t num_words,
                const struct r300_sim_buffer *buffers, size_t num_buffers)
{
   sim_context_reset(&sim->ctx);
   sim_pipeline_reset(&sim->pipe, &sim->ctx);
   if (setjmp(sim->ctx.failed))
      return false;

   if (num_words)
      run_stream(&(struct stream){&sim->ctx, &sim->pipe, words,
                                  words + num_words, buffers, num_buffers});
   return true;
}

struct r300_sim *
r300_sim_create(const struct r300_sim_options *options)
{
   struct r300_sim *sim = calloc(1, sizeof(*sim));

   if (sim) {
      sim->ctx.options = *options;
      sim->ctx.chip = options->chip;
   }
   return sim;
}

void
r300_sim_destroy(struct r300_sim *sim)
{
   free(sim);
}
