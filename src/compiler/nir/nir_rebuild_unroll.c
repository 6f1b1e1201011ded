/* SPDX-License-Identifier: MIT */

/* Unrolling. Iterations follow each other as straight-line code, and a jump
 * becomes a guard on the rest and a select of the values that it brings.
 *
 * A loop whose exits depend on data is unrolled only once it is in SSA form.
 * There the values at its exit are apart from those that go round, so selecting
 * the former leaves the latter, the counter among them, constant.
 */

#include "compiler/nir/nir_rebuild_loops.h"

/* The first jump to be taken wins. Until one is, the values do not matter, so
 * they need not wait for this one's condition.
 */
void
rebuild_jump_in_unrolled_loop(rebuild_state *state, loop_join *join,
                              const nir_block *from)
{
   nir_builder *b = &state->b;
   nir_def *taken = join->taken.condition;
   nir_def **values = rebuild_capture_values(state, join, from, false);

   for (unsigned i = 0; join->values && i < join->num_phis; i++)
      values[i] = nir_bcsel(b, taken, join->values[i], values[i]);

   join->values = values;
   join->taken.condition =
      nir_ior(b, taken, rebuild_live_condition(state, &join->taken));
}

static bool
jumps_in(const nir_cf_list *list, const rebuild_loop *loop)
{
   return nir_cf_list_leads_to(list, loop->top.source) ||
          nir_cf_list_leads_to(list, loop->end.source);
}

bool
rebuild_must_flatten(const rebuild_state *state, const nir_if *nif)
{
   const rebuild_loop *loop = state->loop;

   return loop && loop->is_unrolled &&
          (jumps_in(&nif->then_list, loop) || jumps_in(&nif->else_list, loop));
}

nir_def *
rebuild_condition(rebuild_state *state, const nir_if *nif)
{
   const rebuild_loop *loop = state->loop;
   if (!loop || nif != loop->only_exit)
      return rebuild_value(state, nif->condition);

   bool is_last = loop->iteration == loop->source->info.trip_count;
   bool then_exits = nir_block_jump(nir_last_block(&nif->then_list));
   return nir_imm_bool(&state->b, is_last == then_exits);
}

const nir_if *
rebuild_find_only_exit(const rebuild_loop *loop)
{
   const nir_cf_list *body = &loop->source->body;
   const nir_block *end = loop->end.source;

   if (loop->source->info.trips != nir_trips_exact || end->preds.count != 1 ||
       loop->top.source->preds.count != 2 ||
       nir_block_jump(nir_last_block(body)))
      return NULL;

   nir_foreach_block(block, body) {
      if (block->last && block->last->op == nir_op_return)
         return NULL;
   }

   const nir_cf_node *parent = end->preds.data[0]->cf_node.list->parent;
   return parent->list == body ? nir_cf_node_as_if(parent) : NULL;
}

void
rebuild_unroll_loop(rebuild_state *state, rebuild_loop *loop)
{
   const nir_loop *source = loop->source;
   loop_join *top = &loop->top, *end = &loop->end;
   nir_def *never = nir_imm_bool(&state->b, false);

   /* Variables need no merging, as an exit that they meet is certain. */
   loop->body.stores.count = 0;
   loop->is_unrolled = true;
   end->taken = (rebuild_guard){state->guard, never};
   top->taken = (rebuild_guard){&end->taken};
   top->values =
      rebuild_capture_values(state, top, top->source->preds.data[0], false);

   state->guard = &top->taken;
   do {
      rebuild_assign_values(state, loop, top, top->values);
      top->taken.condition = never;
      top->values = NULL;

      if (rebuild_list(state, &source->body))
         rebuild_jump_in_unrolled_loop(state, top,
                                       nir_last_block(&source->body));
   } while (loop->iteration++ < source->info.trip_count && top->values &&
            !nir_is_bool(end->taken.condition, true) && !state->failed);
   state->guard = end->taken.outer;

   rebuild_assign_values(state, loop, end,
                         end->values
                            ? end->values
                            : rebuild_capture_values(state, end, NULL, false));
}
