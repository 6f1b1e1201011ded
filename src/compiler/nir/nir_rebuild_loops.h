/* SPDX-License-Identifier: MIT */

/* A loop while nir_rebuild() is inside it. */

#pragma once

#include "compiler/nir/nir_rebuild.h"

/* One way to the top or to the end of a kept loop, and the values it brings. */
typedef struct {
   const nir_instr *jump; /* NULL for the end of the body */
   nir_def **values;
} loop_edge;

/* The top or the end of a loop. Its values are those of the source's phis, then
 * of the variables that the loop stores to, then whether to return.
 */
typedef struct {
   const nir_block *source; /* NULL for an inlined function */
   unsigned num_phis;

   util_dynarray(loop_edge) edges; /* of a kept loop */

   rebuild_guard taken; /* of an unrolled one: whether control has gone here, */
   nir_def **values;    /* and with what */
} loop_join;

struct rebuild_loop {
   const nir_loop *source; /* NULL for an inlined function */
   nir_body_summary body;
   loop_join top, end;

   bool is_unrolled;
   uint32_t iteration;
   const nir_if *only_exit;
};

static inline unsigned
num_values(const rebuild_loop *loop, const loop_join *join)
{
   return join->num_phis + loop->body.stores.count + 1;
}

/* `from` is the source's block, or NULL if the source has no such edge. */
nir_def **rebuild_capture_values(rebuild_state *state, const loop_join *join,
                                 const nir_block *from, bool returns);
void rebuild_assign_values(rebuild_state *state, const rebuild_loop *loop,
                           const loop_join *join, nir_def *const *value);

/* nir_rebuild_keep_loop.c */

/* Returns whether the loop was left by a return. */
nir_def *rebuild_keep_loop(rebuild_state *state, rebuild_loop *loop,
                           const nir_cf_list *body);
void rebuild_jump_in_kept_loop(rebuild_state *state, loop_join *join,
                               const nir_block *from, bool returns);

/* nir_rebuild_unroll.c */

/* The if that holds the one jump of a counted loop, or NULL. */
const nir_if *rebuild_find_only_exit(const rebuild_loop *loop);
void rebuild_unroll_loop(rebuild_state *state, rebuild_loop *loop);
void rebuild_jump_in_unrolled_loop(rebuild_state *state, loop_join *join,
                                   const nir_block *from);
