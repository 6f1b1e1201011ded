/* SPDX-License-Identifier: MIT */

/* The passes by name, with their options as text. */

#include <stdlib.h>

#include "compiler/nir/nir_passes.h"
#include "compiler/nir/nir_private.h"

const nir_pass *
nir_find_pass(const nir_pass *table, const char *name)
{
   while (table->name && strcmp(table->name, name) != 0)
      table++;
   return table->name ? table : NULL;
}

uint32_t
nir_pass_argument(const char *arguments, const char *name, uint32_t fallback)
{
   size_t length = strlen(name);

   for (const char *at = arguments; (at = strstr(at, name)); at += length) {
      if ((at == arguments || at[-1] == ' ') && at[length] == '=')
         return strtoul(at + length + 1, NULL, 0);
   }
   return fallback;
}

static nir_options
parse_options(const char *arguments, struct diag_log *log)
{
   return (nir_options){
      .log = log,
      .uniform_math_is_free =
         nir_pass_argument(arguments, "uniform_math_is_free", true),
      .flatten_all = nir_pass_argument(arguments, "flatten_all", false),
      .max_flatten_instrs =
         nir_pass_argument(arguments, "max_flatten_instrs", 0),
      .max_unroll_instrs =
         nir_pass_argument(arguments, "max_unroll_instrs", 256),
      .max_indexing_unroll_instrs =
         nir_pass_argument(arguments, "max_indexing_unroll_instrs", 4096),
   };
}

static nir_shader *
run_rebuild(nir_shader *shader, const char *arguments, struct diag_log *log)
{
   nir_options options = parse_options(arguments, log);
   return nir_rebuild(shader->arena, shader, &options);
}

static nir_shader *
run_optimize(nir_shader *shader, const char *arguments, struct diag_log *log)
{
   nir_options options = parse_options(arguments, log);
   return nir_optimize(shader->arena, shader, &options);
}

/* Most passes take what nir_rebuild() gives, so make sure of that. */
static nir_shader *
in_ssa_form(nir_shader *shader, struct diag_log *log)
{
   return shader->num_var_elements || shader->functions.count > 1
             ? run_rebuild(shader, "", log)
             : shader;
}

static bool
is_cheap(const nir_if *nif, const nir_cost *then_cost,
         const nir_cost *else_cost, void *max_alu)
{
   return then_cost->alu + else_cost->alu <= *(uint32_t *)max_alu &&
          !then_cost->loops && !else_cost->loops;
}

#define IN_PLACE_PASS(name, ...)                                            \
   static nir_shader *run_##name(nir_shader *shader, const char *arguments, \
                                 struct diag_log *log)                      \
   {                                                                        \
      ASSERTED nir_options options = parse_options(arguments, log);         \
      if ((shader = in_ssa_form(shader, log)))                              \
         nir_##name(shader, ##__VA_ARGS__);                                 \
      return shader;                                                        \
   }
#define ARGUMENT(name, fallback) nir_pass_argument(arguments, #name, fallback)

IN_PLACE_PASS(opt_dce)
IN_PLACE_PASS(opt_reassociate, &options)
IN_PLACE_PASS(opt_speculate_lookups, ARGUMENT(max_depth, 1), NULL, NULL)
IN_PLACE_PASS(opt_conditional_discard)
IN_PLACE_PASS(mark_loops_to_unroll, &options)
IN_PLACE_PASS(mark_ifs_to_flatten, is_cheap, &(uint32_t){ARGUMENT(max_alu, 8)})
IN_PLACE_PASS(lower_int_to_float, ARGUMENT(mantissa_bits, 23))
IN_PLACE_PASS(lower_indexed_loads, NULL, NULL)
IN_PLACE_PASS(lower_discard_if, ARGUMENT(options, ~0u))

#define PASS(name, help)             \
   {                                 \
      "nir_" #name, help, run_##name \
   }

const nir_pass nir_passes[] = {
   PASS(optimize,
        "rebuild, remove dead code and unroll (options as rebuild's)"),
   PASS(rebuild,
        "inline, fold, flatten and unroll into SSA (flatten_all, "
        "max_flatten_instrs, max_unroll_instrs, max_indexing_unroll_instrs)"),
   PASS(opt_dce, "remove dead instructions, ifs and loops"),
   PASS(opt_reassociate, "gather coefficients (uniform_math_is_free)"),
   PASS(opt_speculate_lookups, "look up ahead of a search (max_depth)"),
   PASS(opt_conditional_discard, "turn an if around a discard into discard_if"),
   PASS(mark_loops_to_unroll, "count trips, and choose loops for rebuild"),
   PASS(mark_ifs_to_flatten, "choose ifs for rebuild (max_alu)"),
   PASS(lower_int_to_float, "turn integers into floats (mantissa_bits)"),
   PASS(lower_indexed_loads, "turn indexing into selects"),
   PASS(lower_discard_if, "turn discard_if into an if (options)"),
   {NULL},
};
