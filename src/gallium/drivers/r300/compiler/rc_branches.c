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
   if (nir_mark_ifs_to_flatten(shader->nir, should_flatten, NULL))
      rc_rebuild(c, shader);
}

static bool
is_in_open_loop(const nir_instr *instr)
{
   const nir_loop *loop = nir_enclosing_loop(&instr->block->cf_node);
   return loop && loop->info.trips != nir_trips_exact &&
          loop->info.trips != nir_trips_bounded;
}

static nir_def *
break_after_discard(nir_builder *b, nir_instr *instr, void *data)
{
   if ((instr->op != nir_op_discard_if && instr->op != nir_op_terminate_if) ||
       !is_in_open_loop(instr))
      return NULL;

   nir_discard_if(b, instr->src[0]);
   nir_if *nif = nir_push_if(b, instr->src[0]);
   nir_jump(b, nir_op_break);
   nir_pop_if(b, nif);
   return NIR_REMOVE_INSTR;
}

/* A killed pixel goes on executing. In a loop that only it would have kept
 * running, it could do so right up to the cap; so it leaves.
 */
void
rc_lower_discard(struct rc_compiler *c, struct rc_shader *shader)
{
   nir_shader *nir = shader->nir;

   if (nir->has_loops &&
       (nir->has_op[nir_op_discard_if] || nir->has_op[nir_op_terminate_if]))
      nir_shader_instructions_pass(
         nir, &(nir_instr_pass){.instr = break_after_discard});
}
