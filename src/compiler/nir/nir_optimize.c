/* SPDX-License-Identifier: MIT */

/* The pipeline from a front end's output to optimised SSA. */

#include "compiler/nir/nir_rebuild.h"

bool
nir_pass_is_skipped(const nir_options *options, const char *name)
{
   return options->driconf &&
          driconf_list_has(options->driconf->skip_passes, name);
}

bool
nir_pass_done(const nir_shader *shader, const nir_options *options,
              const char *name, bool progress)
{
   nir_assert_valid(shader);

   if (options->dump && options->driconf &&
       driconf_list_has(options->driconf->dump_passes, name)) {
      strbuf_printf(options->dump, "# after %s\n", name);
      nir_print(shader, options->dump);
   }
   return progress;
}

/* Outer loops go first: the counts of inner ones may depend on them. */
static void
mark_loops(nir_shader *shader, nir_cf_list *list, const nir_options *options,
           uint32_t *size)
{
   nir_foreach_cf_node(node, list) {
      if (node->type == nir_cf_node_if) {
         mark_loops(shader, &nir_cf_node_as_if(node)->then_list, options, size);
         mark_loops(shader, &nir_cf_node_as_if(node)->else_list, options, size);
      } else if (node->type == nir_cf_node_loop) {
         nir_loop *loop = nir_cf_node_as_loop(node);
         nir_body_summary body =
            nir_summarize_body(shader->arena, shader, &loop->body, NULL, 0);
         uint32_t unrolled = nir_unrolled_size(loop, &body, options);

         loop->unroll = unrolled && (!loop->info.trip_count ||
                                     *size + unrolled < NIR_MAX_INSTRS / 4);
         *size += loop->unroll ? unrolled : 0;
         mark_loops(shader, &loop->body, options, size);
      }
   }
}

bool
nir_mark_loops_to_unroll(nir_shader *shader, const nir_options *options)
{
   uint32_t size = shader->num_defs;

   if (!shader->has_loops)
      return false;

   nir_metadata_require(shader, nir_metadata_loop_analysis);
   mark_loops(shader, nir_shader_body(shader), options, &size);
   return size > shader->num_defs;
}

/* Straight-line code is in its final form when it leaves the builder. */
static bool
needs_rebuild(const nir_shader *shader, const nir_options *options)
{
   return shader->has_ifs || shader->has_loops || shader->functions.count > 1 ||
          shader->num_var_elements || shader->is_raw ||
          options->known_uniforms || shader->num_defs > NIR_MAX_INSTRS;
}

/* Unrolling a loop can reveal the count of one inside it or after it. Few
 * programs need a second round, and this keeps the others' cost linear.
 */
#define MAX_UNROLL_ROUNDS 8

nir_shader *
nir_optimize(struct arena *arena, const nir_shader *source,
             const nir_options *options)
{
   nir_shader *shader = needs_rebuild(source, options)
                           ? nir_rebuild(arena, source, options)
                           : nir_shader_clone(arena, source);

   if (shader && options->producer &&
       NIR_OPT(shader, options, nir_link_opt_varyings, options) &&
       (shader->has_ifs || shader->has_loops))
      shader = nir_rebuild(arena, shader, options);

   for (unsigned round = 0; shader; round++) {
      NIR_PASS(shader, options, nir_opt_dce);
      if (round == MAX_UNROLL_ROUNDS ||
          !NIR_PASS(shader, options, nir_mark_loops_to_unroll, options)) {
         nir_metadata_require(shader, nir_metadata_loop_analysis);
         break;
      }
      shader = nir_rebuild(arena, shader, options);
   }
   return shader;
}
