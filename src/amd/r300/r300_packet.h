/* SPDX-License-Identifier: MIT */

/* Writing and reading the packets of a command stream. Words are in the
 * host's byte order, as the kernel takes them.
 */

#pragma once

#include "amd/r300/r300_pack.h"
#include "util/u_dynarray.h"

#define R300_PACKET2_FILLER 0x80000000u
#define R300_MAX_STREAM_WORDS 16384

/* A relocation NOP holds its entry's place in a list of entries this long. */
#define R300_RELOC_WORDS 4

/* Begin with `struct r300_cmdbuf cb = {arena};`. */
struct r300_cmdbuf {
   struct arena *arena;
   util_dynarray(uint32_t) words;
};

/* These append a header, and return the `count` words to fill in after it. */
static inline uint32_t *
r300_cb_packet(struct r300_cmdbuf *cb, uint32_t header, unsigned count)
{
   util_dynarray_reserve(cb->arena, &cb->words, 1 + count);
   uint32_t *packet = cb->words.data + cb->words.count;
   cb->words.count += 1 + count;
   *packet = header;
   return packet + 1;
}

static inline uint32_t *
r300_cb_regs(struct r300_cmdbuf *cb, unsigned address, unsigned count)
{
   return r300_cb_packet(
      cb, r300_pack(r300_packet0, .reg = address / 4, .count = count - 1),
      count);
}

/* All the words go to the one register. */
static inline uint32_t *
r300_cb_port(struct r300_cmdbuf *cb, unsigned address, unsigned count)
{
   return r300_cb_packet(cb,
                         r300_pack(r300_packet0, .reg = address / 4,
                                   .one_reg = true, .count = count - 1),
                         count);
}

static inline uint32_t *
r300_cb_packet3(struct r300_cmdbuf *cb, enum r300_opcode opcode, unsigned count)
{
   return r300_cb_packet(
      cb,
      r300_pack(r300_packet3, .type = 3, .opcode = opcode, .count = count - 1),
      count);
}

static inline void
r300_cb_reg(struct r300_cmdbuf *cb, unsigned address, uint32_t value)
{
   *r300_cb_regs(cb, address, 1) = value;
}

struct r300_packet {
   unsigned type;    /* 0 writes registers, 2 is filler, 3 is a command */
   unsigned address; /* type 0: body[i] goes to address + i * step */
   unsigned step;
   unsigned opcode; /* type 3 */
   const uint32_t *body;
   unsigned count;
};

/* Reads the packet at *next, which is before `end`, and steps past it. Returns
 * false, and stays put, for type 1 or a packet that runs past the end.
 */
bool r300_packet_read(const uint32_t **next, const uint32_t *end,
                      struct r300_packet *packet);
