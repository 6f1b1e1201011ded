/* SPDX-License-Identifier: MIT */

/* What every unit of the simulator needs: the registers, the buffers that
 * they point into, and a way to complain.
 */

#pragma once

#include <setjmp.h>

#include "amd/r300/r300_shadow.h"
#include "r300_sim.h"

#define SIM_MAX_WARNINGS 16 /* kinds, for each stream */

struct sim_context {
   struct r300_sim_options options;
   const struct r300_chip *chip;
   struct r300_shadow shadow;

   /* Valid for the address registers that the stream has written. */
   const struct r300_sim_buffer *buffers[R300_NUM_REGS];

   size_t place; /* of the packet being run, in words */
   const char *warned[SIM_MAX_WARNINGS];
   unsigned num_warned;
   jmp_buf failed;
};

/* Forgets all state, as another program's use of the card would. */
void sim_context_reset(struct sim_context *ctx);

/* Abandons the stream, by a jump to ctx->failed. */
_Noreturn void sim_error(struct sim_context *ctx, const char *format, ...)
   PRINTFLIKE(2, 3);

/* For what a card might let pass: an error if strict. Otherwise it returns,
 * after a warning if this is the stream's first of its kind.
 */
void sim_suspect(struct sim_context *ctx, const char *format, ...)
   PRINTFLIKE(2, 3);

/* Suspects state that would change the picture in a way that is not known. */
void sim_unmodelled(struct sim_context *ctx, unsigned address);

/* A checker that reports with sim_suspect(). */
struct r300_checker sim_checker(struct sim_context *ctx);

/* Such as "TX_OFFSET[2]". */
struct sim_reg_name {
   char text[48];
};

struct sim_reg_name sim_reg_name(const struct sim_context *ctx,
                                 unsigned address);

/* For a register that the result depends on. */
static inline uint32_t
sim_reg(struct sim_context *ctx, unsigned address)
{
   if (unlikely(!BITSET_TEST(ctx->shadow.written, address / 4)))
      sim_suspect(ctx, "%s is used but was never written",
                  sim_reg_name(ctx, address).text);
   return r300_shadow_reg(&ctx->shadow, address);
}

static inline float
sim_reg_float(struct sim_context *ctx, unsigned address)
{
   return uif(sim_reg(ctx, address));
}

/* The NaN that fills the constant files until the stream writes them. */
#define SIM_UNWRITTEN_CONSTANT 0xffffffff

/* The buffer that came with the write to an address register. */
const struct r300_sim_buffer *sim_buffer(struct sim_context *ctx,
                                         unsigned address);

/* Bytes of that buffer; it is an error if they do not all exist. */
uint8_t *sim_memory(struct sim_context *ctx, unsigned address, uint64_t offset,
                    uint64_t size);
