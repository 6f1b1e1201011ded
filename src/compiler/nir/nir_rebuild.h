/* SPDX-License-Identifier: MIT */

/* The parts of nir_rebuild(), which runs a shader symbolically and emits what
 * is left to do.
 *
 * Flattened arms and unrolled iterations are emitted whether or not they would
 * have run, and selects pick the results. Only kills, jumps and loops must not
 * run speculatively; for them, a stack of guards says when the code is live.
 */

#pragma once

#include "compiler/nir/nir_passes.h"
#include "compiler/nir/nir_private.h"

/* The code being emitted is live only if `condition` is `live_if`. */
typedef struct rebuild_guard {
   const struct rebuild_guard *outer;
   nir_def *condition;
   bool live_if;
} rebuild_guard;

typedef struct {
   uint32_t element;
   nir_def *value;
} rebuild_binding;

typedef struct {
   nir_def **values; /* by element; NULL until it is stored to */

   /* What stores have overwritten, while an if is open. */
   util_dynarray(rebuild_binding) undo;
   unsigned open_ifs;

   util_dynarray(rebuild_binding) merging;
   uint32_t *stamps, stamp; /* for taking each element once */
} rebuild_vars;

typedef struct rebuild_loop rebuild_loop;

typedef struct {
   nir_builder b;
   const nir_shader *source;
   const nir_options *options;

   nir_def **map; /* by the index of a def in the source */
   rebuild_vars vars;
   const rebuild_guard *guard;
   rebuild_loop *loop; /* the innermost in the current function, or NULL */

   unsigned depth;
   uint32_t work;
   bool failed;
} rebuild_state;

/* nir_rebuild.c. The functions that return bool say whether control goes on
 * past the code that they emit, which it never does once the rebuild has
 * failed.
 */
bool rebuild_list(rebuild_state *state, const nir_cf_list *list);
bool rebuild_spend(rebuild_state *state, uint32_t work, source_loc loc);
bool rebuild_refuse(rebuild_state *state, source_loc loc, const char *what,
                    unsigned limit);

/* All the guards inside `outside`, as one condition. */
nir_def *rebuild_live_condition(rebuild_state *state,
                                const rebuild_guard *outside);

static inline nir_def *
rebuild_value(rebuild_state *state, const nir_def *def)
{
   nir_def **value = &state->map[def->index];
   return *value ? *value : (*value = nir_build_like(&state->b, def, NULL));
}

/* nir_rebuild_vars.c */
void rebuild_vars_init(rebuild_state *state);
nir_def *rebuild_read_var(rebuild_state *state, uint32_t element,
                          nir_type type);
void rebuild_write_var(rebuild_state *state, uint32_t element, nir_def *value);
nir_def *rebuild_read_indexed(rebuild_state *state, nir_array_ref ref,
                              nir_type type);
void rebuild_write_indexed(rebuild_state *state, nir_array_ref ref,
                           nir_def *value);

/* An if's arms start from the same variables, and end in one set of them. */
typedef struct {
   uint32_t first_arm, second_arm; /* where their entries in `undo` begin */
   nir_def *condition;
   bool first_is_then, is_flat;
} rebuild_branch;

void rebuild_begin_first_arm(rebuild_state *state, rebuild_branch *branch);
void rebuild_begin_second_arm(rebuild_state *state, rebuild_branch *branch);
void rebuild_drop_first_arm(rebuild_state *state, rebuild_branch *branch);
void rebuild_drop_second_arm(rebuild_state *state, rebuild_branch *branch);
void rebuild_merge_arms(rebuild_state *state, rebuild_branch *branch);

/* A select or a phi. */
nir_def *rebuild_merge(rebuild_state *state, const rebuild_branch *branch,
                       nir_def *first, nir_def *second);

/* nir_rebuild_loops.c */
bool rebuild_loop_node(rebuild_state *state, const nir_loop *loop);
bool rebuild_call(rebuild_state *state, const nir_function *callee);
bool rebuild_jump(rebuild_state *state, const nir_instr *jump);

/* nir_rebuild_unroll.c */

/* An if's condition; a constant if it is the exit of a counted loop. */
nir_def *rebuild_condition(rebuild_state *state, const nir_if *nif);

/* Whether an if jumps within a loop that is being unrolled. */
bool rebuild_must_flatten(const rebuild_state *state, const nir_if *nif);

/* nir_opt_flatten.c: whether an if is within options->max_flatten_instrs. */
bool nir_if_is_short(const nir_shader *shader, const nir_if *nif,
                     const nir_options *options);

/* nir_loop_summary.c: what a loop's or a function's body does, with callees. */
typedef struct {
   uint32_t element;
   nir_type type;
} nir_stored_element;

typedef struct {
   uint64_t size; /* in instructions, once its counted loops are unrolled */
   uint32_t work; /* that the summary took */
   bool indexes_arrays, indexes_samplers;
   util_dynarray(nir_stored_element) stores;
} nir_body_summary;

/* Each element is listed once: its stamp is set to `stamp`, which is new. */
nir_body_summary nir_summarize_body(struct arena *arena,
                                    const nir_shader *shader,
                                    const nir_cf_list *body, uint32_t *stamps,
                                    uint32_t stamp);

/* The size of the copies if a loop is worth unrolling, else 0. */
uint32_t nir_unrolled_size(const nir_loop *loop, const nir_body_summary *body,
                           const nir_options *options);
