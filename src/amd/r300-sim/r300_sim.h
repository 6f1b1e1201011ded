/* SPDX-License-Identifier: MIT */

/* A simulator of the R300, R400 and R500 3D engine. It takes the place of the
 * kernel and the card: it sees command streams and memory, and nothing else.
 * docs/simulator.md says what is modelled.
 */

#pragma once

#include "util/macros.h"

struct r300_chip;
struct r300_sim;

/* One entry of a relocation list. The GPU reads and writes it little-endian. */
struct r300_sim_buffer {
   void *data;
   size_t size;
};

enum r300_sim_severity {
   R300_SIM_ERROR, /* the rest of the stream was not run */
   R300_SIM_WARNING,
};

struct r300_sim_options {
   const struct r300_chip *chip;

   /* What a card might let pass (an illegal program, a never-written value in
    * an output, a missing flush, state that is not modelled) is an error if
    * strict, and otherwise a warning. A stream that the kernel would refuse,
    * that reaches outside a buffer, or that cannot be run is always an error.
    */
   bool strict;

   /* Optional. The message is one line, and lasts only for the call. */
   void (*report)(void *data, enum r300_sim_severity severity,
                  const char *message);
   void *report_data;
};

/* Returns NULL if there is no memory. Use a simulator on one thread at a time;
 * different ones share nothing.
 */
struct r300_sim *r300_sim_create(const struct r300_sim_options *options);
void r300_sim_destroy(struct r300_sim *sim);

/* Runs a stream of host-order words to its end, as DRM_RADEON_CS with
 * KEEP_TILING_FLAGS and then a wait would. A relocation NOP that holds 4 * n
 * names buffers[n]. Returns false after reporting an error.
 *
 * As on a card that is shared with other programs, a stream cannot rely on
 * state that an earlier one has set.
 */
bool r300_sim_submit(struct r300_sim *sim, const uint32_t *words,
                     size_t num_words, const struct r300_sim_buffer *buffers,
                     size_t num_buffers);
