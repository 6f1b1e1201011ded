/* SPDX-License-Identifier: MIT */

/* Counters, and the tests on them, in a loop that the walk has just left. */

#pragma once

#include "compiler/glsl/lower/ir_history.h"

struct ir_walked_loop {
   const struct glsl_context *ctx;
   const struct ir_history *history;
   uint32_t start; /* the time on entry */

   /* The region that every pass runs: the head, the end, and the part of the
    * body that comes before its first `continue`.
    */
   const struct ir_region *region;
   uint32_t first_continue, end_of_body; /* times */
};

/* Whether a scalar is an induction variable; if so, describes it. */
bool ir_find_induction(const struct ir_walked_loop *loop,
                       struct ir_scalar_ref counter,
                       struct ir_induction *induction);

/* Sets the kind and count of a terminator whose test began at `time`. */
void ir_classify_terminator(const struct ir_walked_loop *loop,
                            struct ir_terminator *terminator, uint32_t time);

/* If every pass makes this access, and at a counter, gives the number of passes
 * after which it would be outside its array. Otherwise UINT32_MAX.
 */
uint32_t ir_passes_within_array(const struct ir_walked_loop *loop,
                                const struct ir_access *access);
