/* SPDX-License-Identifier: MIT */

/* NIR's passes. One that returns bool says whether it changed anything, and
 * costs nothing when what it looks for is absent. All but nir_rebuild() and
 * nir_optimize() expect those to have run.
 */

#pragma once

#include "compiler/nir/nir.h"
#include "util/driconf.h"

typedef struct {
   struct diag_log *log;

   /* For glsl_zero_init, dump_passes and skip_passes. Both may be NULL. */
   const struct driconf *driconf;
   struct strbuf *dump;

   /* Uniform storage, and the offsets in it to take as constants; or NULL. */
   const float *uniforms;
   const BITSET_WORD *known_uniforms;

   /* The optimised vertex shader before this fragment shader, or NULL. An input
    * that it sets to a constant, to a uniform or to the same value as another
    * is replaced. That goes for the user's varyings, and for those built-in
    * locations that are in the mask.
    */
   const nir_shader *producer;
   uint32_t plain_builtin_varyings;

   /* The CPU computes what has uniform rank, so it costs nothing. */
   bool uniform_math_is_free;

   /* Leaves no if, but around a loop that stays or one of its jumps. */
   bool flatten_all;

   /* Else flattens an if whose arms have at most this much arithmetic each, and
    * no loop or jump. A lookup counts as four.
    */
   uint32_t max_flatten_instrs;

   /* nir_optimize() unrolls a loop with an exact count if that comes to at most
    * max_unroll_instrs, or to at most max_indexing_unroll_instrs if it indexes
    * an array. It always unrolls one that indexes samplers.
    */
   uint32_t max_unroll_instrs, max_indexing_unroll_instrs;
} nir_options;

/* Copies a shader through the builder, in one sweep that inlines calls, lowers
 * returns, turns variables into SSA (selects, if indexed), substitutes what the
 * options know, prunes constant ifs, and flattens and unrolls the nodes that
 * ask for it. A loop with exits that do not fold becomes predicated copies.
 *
 * In the result, an if with an arm that ends in a jump has an empty other arm.
 * Returns NULL, with an error logged, for a program past NIR's limits.
 */
nir_shader *nir_rebuild(struct arena *arena, const nir_shader *source,
                        const nir_options *options);

/* From glsl_to_nir's output to one function of optimised SSA with no variables
 * or dead code, and with its loops analysed. Does not change its input.
 * Returns NULL as nir_rebuild() does.
 */
nir_shader *nir_optimize(struct arena *arena, const nir_shader *source,
                         const nir_options *options);

/* Sets nir_loop::unroll on the loops that nir_optimize() would unroll. */
bool nir_mark_loops_to_unroll(nir_shader *shader, const nir_options *options);

/* Replaces inputs by what options->producer shows them to be. */
bool nir_link_opt_varyings(nir_shader *shader, const nir_options *options);

/* Removes unused instructions, ifs and loops. Leaves use counts valid. */
bool nir_opt_dce(nir_shader *shader);

/* Gathers constants and uniforms in sums and products. Run it once, when
 * control flow is settled and unused outputs are gone. Ends with nir_opt_dce().
 */
bool nir_opt_reassociate(nir_shader *shader, const nir_options *options);

/* Scalar instructions, nested ones included. */
typedef struct {
   uint32_t alu;         /* of varying rank, not counting fneg, fabs and fsat */
   uint32_t uniform_alu; /* the same, of uniform rank */
   uint32_t tex, derivatives, kills, indexed_loads, indexed_samplers;
   uint32_t phis, ifs, loops;
   uint32_t jumps; /* that leave the list */
} nir_cost;

nir_cost nir_cf_list_cost(const nir_cf_list *list);

typedef bool (*nir_flatten_callback)(const nir_if *nif,
                                     const nir_cost *then_cost,
                                     const nir_cost *else_cost, void *data);

/* Asks about each if, inner ones first, and sets nir_if::flatten for the next
 * nir_rebuild(). An if that is to go no longer counts in the costs.
 */
bool nir_mark_ifs_to_flatten(nir_shader *shader, nir_flatten_callback callback,
                             void *data);

/* Integers become whole floats. Division stays exact for operands below 2^16
 * with a 16-bit mantissa, even if the chip truncates, and below 2^21 with 23.
 */
bool nir_lower_int_to_float(nir_shader *shader, unsigned mantissa_bits);

typedef bool (*nir_instr_filter)(const nir_instr *instr, const void *data);

/* Turns load_uniform_indexed and load_constant_indexed into selects, where the
 * filter agrees or is NULL.
 */
bool nir_lower_indexed_loads(nir_shader *shader, nir_instr_filter filter,
                             const void *data);

/* If more than max_depth lookups wait for each other in straight-line code,
 * makes those of a search ahead of time. That changes the coordinates of
 * neighbouring pixels, so the filter must reject a lookup whose level of detail
 * matters.
 */
bool nir_opt_speculate_lookups(nir_shader *shader, unsigned max_depth,
                               nir_instr_filter filter, const void *data);

typedef enum {
   nir_lower_discard_if_to_cf = 1 << 0,
   nir_lower_demote_if_to_cf = 1 << 1,
   nir_lower_terminate_if_to_cf = 1 << 2,
} nir_lower_discard_if_options;

/* discard_if(c) becomes if (c) discard. */
bool nir_lower_discard_if(nir_shader *shader,
                          nir_lower_discard_if_options options);

/* The opposite, for an if that holds nothing else. */
bool nir_opt_conditional_discard(nir_shader *shader);

#define NIR_MAX_IO_SLOTS (VARYING_SLOT_MAX * 4)

/* Adds the slots of load_input or store_output to a set of NIR_MAX_IO_SLOTS. */
void nir_gather_io_slots(const nir_shader *shader, nir_op op,
                         BITSET_WORD *slots);

/* Removes the stores to other slots, and the code that only they need. */
bool nir_remove_unused_outputs(nir_shader *shader, const BITSET_WORD *used);

/* Runs one pass of a pipeline: `call` is evaluated unless the pass is optional
 * and driconf skips it; then the shader is validated, and dumped on request.
 */
#define NIR_PASS(shader, options, pass, ...) \
   nir_pass_done(shader, options, #pass, pass(shader, ##__VA_ARGS__))
#define NIR_OPT(shader, options, pass, ...) \
   (!nir_pass_is_skipped(options, #pass) && \
    NIR_PASS(shader, options, pass, ##__VA_ARGS__))

bool nir_pass_is_skipped(const nir_options *options, const char *name);
bool nir_pass_done(const nir_shader *shader, const nir_options *options,
                   const char *name, bool progress);

/* A pass by name, for `r300c opt` and tests. `arguments` is text such as
 * "flatten_all=1 max_unroll_instrs=64". Returns the shader, which may be a new
 * one, or NULL with an error logged. A table ends with a NULL name.
 */
typedef struct {
   const char *name, *help;
   nir_shader *(*run)(nir_shader *shader, const char *arguments,
                      struct diag_log *log);
} nir_pass;

extern const nir_pass nir_passes[];

const nir_pass *nir_find_pass(const nir_pass *table, const char *name);

/* The value of "name=value" among the arguments, or the fallback. */
uint32_t nir_pass_argument(const char *arguments, const char *name,
                           uint32_t fallback);
