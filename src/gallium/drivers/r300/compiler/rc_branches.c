/* SPDX-License-Identifier: MIT */

/* Branches and discards in R500's fragment unit, the only one that can skip
 * code. The other units have every if flattened as NIR is optimised.
 */

#include "rc_compiler.h"

/* A branch costs two or three slots and a move for each value that leaves it,
 * and nothing pairs across it. An arm must be this long to be worth skipping.
 */
#define SLOTS_WORTH_SKIPPING 32

static bool
should_flatten(const nir_if *nif, const nir_cost *then_cost,
               const nir_cost *else_cost, void *data)
{
   if (then_cost->loops || else_cost->loops || then_cost->jumps ||
       else_cost->jumps)
      return false;
   return MAX2(rc_estimate_slots(then_cost), rc_estimate_slots(else_cost)) <
          SLOTS_WORTH_SKIPPING;
}

void
rc_flatten_branches(struct rc_compiler *c, struct rc_shader *shader)
{
   nir_opt_conditional_discard(shader->nir);
   if (nir_mark_ifs_to_flatten(shader->nir, should_flatten, NULL))
      rc_rebuild(c, shader);
}

static bool
is_in_unbounded_loop(const nir_block *block)
{
   const nir_loop *loop = nir_enclosing_loop(&block->cf_node);
   return loop && !rc_loop_is_bounded(loop);
}

static void
choose_discards_to_terminate(nir_shader *nir)
{
   nir_foreach_block(block, nir_shader_body(nir)) {
      if (!is_in_unbounded_loop(block))
         continue;

      nir_foreach_instr(instr, block) {
         if (instr->op == nir_op_discard_if) {
            instr->op = nir_op_terminate_if;
            nir->has_op[nir_op_terminate_if] = true;
         }
      }
   }
}

static bool
only_terminates(const nir_cf_list *list)
{
   const nir_instr *first = nir_first_block(list)->first;

   return list->first == list->last && first && first->op == nir_op_terminate &&
          !first->next;
}

/* A killed pixel goes on executing. In a loop that only it would have kept
 * running, it could do so right up to the cap; so it breaks out.
 */
void
rc_lower_discard(struct rc_compiler *c, struct rc_shader *shader)
{
   nir_shader *nir = shader->nir;

   if (!nir->has_loops || !nir->has_op[nir_op_discard_if])
      return;

   choose_discards_to_terminate(nir);
   nir_lower_discard_if(nir, nir_lower_terminate_if_to_cf);

   nir_foreach_block(block, nir_shader_body(nir)) {
      nir_if *nif = nir_block_following_if(block);

      if (nif && is_in_unbounded_loop(block) &&
          only_terminates(&nif->then_list) &&
          nir_cf_list_is_empty(&nif->else_list)) {
         nir_builder b =
            nir_builder_at(nir, nir_after_cf_list(&nif->then_list));

         b.loc = nif->loc;
         nir_jump(&b, nir_op_break);
      }
   }
}
