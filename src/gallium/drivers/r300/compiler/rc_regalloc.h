/* SPDX-License-Identifier: MIT */

/* Maps virtual vec4 registers to as few physical ones as it can.
 *
 * Each lane has a live range of its own, so virtual registers share a physical
 * one whenever their lanes do not collide. The back end walks its final
 * schedule once, in order, and reports every access and loop. An instruction
 * reads before it writes, so its result may replace an operand.
 */

#pragma once

#include "util/u_dynarray.h"

struct rc_live_range {
   uint32_t start, end;           /* in half instructions */
   uint32_t start_loop, end_loop; /* the innermost loops around the two */
};

struct rc_virtual_reg {
   /* Set by the back end: lanes that may take each other's places. */
   uint8_t movable;

   /* The result: the physical register, and where each lane went. */
   uint8_t lane[4];
   uint32_t index;

   uint8_t used;
   struct rc_live_range range[4];
};

struct rc_regalloc_loop {
   uint32_t start, end, parent;
};

struct rc_regalloc {
   struct arena *arena;
   struct rc_virtual_reg *regs;
   util_dynarray(uint32_t) order; /* the registers, by first access */
   util_dynarray(struct rc_regalloc_loop) loops;
   uint32_t loop, now;
};

void rc_regalloc_init(struct rc_regalloc *ra, struct arena *arena,
                      unsigned num_regs);

/* Begins the next instruction. What is written before the first call is live
 * on entry, and gets the lowest registers.
 */
static inline void
rc_regalloc_step(struct rc_regalloc *ra)
{
   ra->now += 2;
}

/* Accesses of the current instruction. Report its reads first. */
void rc_regalloc_read(struct rc_regalloc *ra, unsigned reg, unsigned lanes);
void rc_regalloc_write(struct rc_regalloc *ra, unsigned reg, unsigned lanes);

/* Called between instructions. A lane that is used both inside and outside a
 * loop lives through all of it. So does one that is read before it is written.
 */
void rc_regalloc_begin_loop(struct rc_regalloc *ra);
void rc_regalloc_end_loop(struct rc_regalloc *ra);

/* Fills in every accessed register, and returns how many physical ones that
 * took. The count may pass the chip's limit: that is for the caller to report.
 */
unsigned rc_regalloc_assign(struct rc_regalloc *ra);
