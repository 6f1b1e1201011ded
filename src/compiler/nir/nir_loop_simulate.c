/* SPDX-License-Identifier: MIT */

/* Counts the trips of a loop whose counter follows no formula, by running the
 * part of it that depends on constants alone.
 */

#include "compiler/nir/nir_private.h"

/* Instructions to run before giving up on a loop. */
#define MAX_STEPS 16384

typedef enum {
   GOES_ON,
   BREAKS,
   CONTINUES,
   CANNOT_TELL,
} outcome;

typedef struct {
   nir_known_value *values; /* by def */
   uint32_t steps;
   const nir_block *block; /* the last to have run */

   /* Of the innermost loop. */
   bool may_have_left, has_tested_an_exit;
} simulation;

static nir_known_value
value_of(const simulation *s, const nir_def *def)
{
   return nir_is_const(def) ? (nir_known_value){def->value, true}
                            : s->values[def->index];
}

/* `from` is NULL if it is not known how control got there. */
static void
run_phis(simulation *s, const nir_block *block, const nir_block *from)
{
   nir_foreach_phi(phi, block) {
      nir_known_value next =
         from ? value_of(s, nir_phi_src_from(phi, from)) : (nir_known_value){0};
      s->values[phi->index].next = next.value;
      s->values[phi->index].next_is_known = next.is_known;
   }
   nir_foreach_phi(phi, block) {
      nir_known_value *value = &s->values[phi->index];
      *value = (nir_known_value){value->next, value->next_is_known};
   }
}

static nir_known_value
run_alu(const simulation *s, const nir_instr *instr)
{
   nir_const_value src[3] = {0};
   unsigned num_known = 0;

   for (unsigned i = 0; i < instr->num_srcs; i++) {
      nir_known_value value = value_of(s, instr->src[i]);
      src[i] = value.value;
      num_known += value.is_known;

      /* One side can decide these. */
      if (value.is_known &&
          instr->op == (value.value.u32 ? nir_op_ior : nir_op_iand))
         return value;
   }
   return num_known == instr->num_srcs
             ? (nir_known_value){nir_eval_alu(instr->op, src), true}
             : (nir_known_value){0};
}

static outcome
run_block(simulation *s, const nir_block *block)
{
   s->block = block;
   s->steps++;
   nir_foreach_instr(instr, block) {
      s->steps++;
      if (nir_op_is_alu(instr->op))
         s->values[instr->index] = run_alu(s, instr);
   }

   const nir_instr *jump = nir_block_jump(block);
   if (s->steps > MAX_STEPS || (jump && jump->op == nir_op_return))
      return CANNOT_TELL;
   return !jump ? GOES_ON : jump->op == nir_op_break ? BREAKS : CONTINUES;
}

static outcome run_list(simulation *s, const nir_cf_list *list);

static bool
if_leads_to(const nir_if *nif, const nir_block *target)
{
   return nir_cf_list_leads_to(&nif->then_list, target) ||
          nir_cf_list_leads_to(&nif->else_list, target);
}

static outcome
run_if(simulation *s, const nir_if *nif)
{
   const nir_loop *loop = nir_enclosing_loop(&nif->cf_node);
   const nir_block *after = nir_block_after(&nif->cf_node);
   nir_known_value condition = value_of(s, nif->condition);
   bool is_exit = if_leads_to(nif, nir_block_after(&loop->cf_node));

   if (!condition.is_known) {
      s->may_have_left |= is_exit;
      run_phis(s, after, NULL);
      return if_leads_to(nif, nir_first_block(&loop->body)) ? CANNOT_TELL
                                                            : GOES_ON;
   }

   s->has_tested_an_exit |= is_exit;
   outcome result =
      run_list(s, condition.value.u32 ? &nif->then_list : &nif->else_list);
   if (result == GOES_ON)
      run_phis(s, after, s->block);
   return result;
}

static nir_loop_info
run_loop(simulation *s, const nir_loop *loop)
{
   const nir_block *header = nir_first_block(&loop->body);
   simulation outer = *s;
   nir_loop_info found = {0};
   outcome result;

   s->may_have_left = false;
   s->block = header->preds.data[0];
   for (;; found.trip_count++) {
      s->has_tested_an_exit = false;
      run_phis(s, header, s->block);
      result = run_list(s, &loop->body);
      if (result == BREAKS || result == CANNOT_TELL || !s->has_tested_an_exit)
         break;
   }

   if (result == BREAKS)
      found.trips = s->may_have_left ? nir_trips_bounded : nir_trips_exact;
   run_phis(s, nir_block_after(&loop->cf_node),
            found.trips == nir_trips_exact ? s->block : NULL);

   s->may_have_left = outer.may_have_left;
   s->has_tested_an_exit = outer.has_tested_an_exit;
   return found;
}

static outcome
run_list(simulation *s, const nir_cf_list *list)
{
   outcome result = GOES_ON;

   for (nir_cf_node *node = list->first; node && result == GOES_ON;
        node = node->next) {
      if (node->type == nir_cf_node_block)
         result = run_block(s, nir_cf_node_as_block(node));
      else if (node->type == nir_cf_node_if)
         result = run_if(s, nir_cf_node_as_if(node));
      else
         run_loop(s, nir_cf_node_as_loop(node));
   }
   return result;
}

nir_loop_info
nir_simulate_loop(const nir_loop *loop, nir_known_value *values)
{
   nir_loop_info found = run_loop(&(simulation){values}, loop);

   nir_foreach_block(block, &loop->body) {
      nir_foreach_instr(instr, block)
         values[instr->index].is_known = false;
   }
   nir_foreach_phi(phi, nir_block_after(&loop->cf_node))
      values[phi->index].is_known = false;
   return found;
}
