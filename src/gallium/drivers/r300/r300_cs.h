/* SPDX-License-Identifier: MIT */

/* The command stream being built, and the buffers that it names. */

#pragma once

#include "amd/r300/r300_packet.h"
#include "gallium/winsys/radeon_winsys.h"

/* A draw with all its state fits into an empty stream. So there is room to
 * write one without counting first, and to take it back if it was too much.
 */
struct r300_cs {
   struct r300_cmdbuf cb;
   uint32_t words[2 * R300_MAX_STREAM_WORDS];
   struct radeon_reloc relocs[RADEON_MAX_RELOCS];
   unsigned num_relocs;
};

void r300_cs_init(struct r300_cs *cs);

/* Empties the stream and lets go of its buffers. */
void r300_cs_reset(struct r300_cs *cs);

/* Says which buffer the address in the packet before it is an offset into. */
void r300_cs_reloc(struct r300_cs *cs, struct radeon_bo *bo, bool is_written);

bool r300_cs_uses(const struct r300_cs *cs, const struct radeon_bo *bo);

/* Whether the stream is too long to submit, or could not name the buffers of
 * one more draw.
 */
bool r300_cs_is_overfull(const struct r300_cs *cs);

/* Submits and resets the stream. */
bool r300_cs_submit(struct r300_cs *cs, struct radeon_winsys *ws,
                    char error[RADEON_ERROR_SIZE]);

/* Memory for data that lasts one draw. It is only ever appended to, so the CPU
 * need not wait for the card.
 */
struct r300_uploader {
   struct radeon_bo *bo;
   unsigned used;
};

/* The memory lies at *offset in uploader->bo. NULL if there is none. */
void *r300_upload(struct r300_uploader *uploader, struct radeon_winsys *ws,
                  uint64_t size, unsigned *offset);
