/* SPDX-License-Identifier: MIT */

/* A loop that stays a loop. What it changes gets a phi at the top and another
 * after the end, with a source for each jump that is emitted.
 */

#include "compiler/nir/nir_rebuild_loops.h"

/* Opens an if, unless the code is always live. */
static nir_if *
push_guard(rebuild_state *state)
{
   nir_def *live = rebuild_live_condition(state, NULL);
   return nir_is_bool(live, true) ? NULL : nir_push_if(&state->b, live);
}

void
rebuild_jump_in_kept_loop(rebuild_state *state, loop_join *join,
                          const nir_block *from, bool returns)
{
   nir_builder *b = &state->b;
   loop_edge edge = {.values =
                        rebuild_capture_values(state, join, from, returns)};
   nir_if *guard = push_guard(state);

   edge.jump =
      nir_jump(b, join == &state->loop->top ? nir_op_continue : nir_op_break);
   if (guard)
      nir_pop_if(b, guard);

   util_dynarray_append(state->b.shader->arena, &join->edges, edge);
   if (join->edges.count > NIR_MAX_LOOP_JUMPS) {
      rebuild_refuse(state, b->loc, "ways out of one loop or function",
                     NIR_MAX_LOOP_JUMPS);
   }
}

static bool
is_loop_invariant(const nir_instr *phi)
{
   for (unsigned i = 1; i < phi->num_srcs; i++) {
      if (phi->src[i] != phi && phi->src[i] != phi->src[0])
         return false;
   }
   return true;
}

/* Replaces each value that may change with a phi. */
static void
begin_header(rebuild_state *state, rebuild_loop *loop, nir_def **values)
{
   nir_builder *b = &state->b;
   const nir_instr *source = loop->top.source->first;

   for (unsigned i = 0; i < num_values(loop, &loop->top) - 1; i++) {
      bool is_invariant = i < loop->top.num_phis && is_loop_invariant(source);
      source = i < loop->top.num_phis ? source->next : NULL;
      if (is_invariant)
         continue;

      nir_instr *phi =
         nir_phi_create(b->shader, b->cursor.block, values[i]->type);
      phi->loc = b->loc;
      phi->src[0] = values[i];
      values[i] = phi;
   }

   rebuild_assign_values(state, loop, &loop->top, values);
}

/* Sources are filled in last, since moving code may renew its edges. */
static void
set_phi_sources(nir_instr *phi, const loop_join *join, unsigned value,
                const uint32_t *pred_indices)
{
   for (uint32_t i = 0; i < join->edges.count; i++)
      phi->src[pred_indices[i]] = join->edges.data[i].values[value];
}

static uint32_t *
find_pred_indices(rebuild_state *state, const loop_join *join,
                  const nir_block *block, const nir_loop *copy)
{
   uint32_t *indices =
      arena_array(state->b.shader->arena, uint32_t, join->edges.count);

   for (uint32_t i = 0; i < join->edges.count; i++) {
      const nir_instr *jump = join->edges.data[i].jump;
      indices[i] = nir_block_pred_index(
         block, jump ? jump->block : nir_last_block(&copy->body));
   }
   return indices;
}

static void
finish_header(rebuild_state *state, const rebuild_loop *loop,
              const nir_loop *copy, nir_def *const *values)
{
   const nir_block *header = nir_first_block(&copy->body);
   const uint32_t *indices = find_pred_indices(state, &loop->top, header, copy);

   for (unsigned i = 0; i < num_values(loop, &loop->top); i++) {
      if (values[i]->block == header)
         set_phi_sources(values[i], &loop->top, i, indices);
   }
}

static bool
is_in_sight(const nir_builder *b, const nir_def *def)
{
   return !def->block || nir_builder_can_see(b, def->block);
}

static bool
edges_agree(const loop_join *join, unsigned value)
{
   util_dynarray_foreach(&join->edges, edge) {
      if (edge->values[value] != join->edges.data[0].values[value])
         return false;
   }
   return true;
}

/* Sets `values` to what the exits bring, unless the loop has none. */
static void
merge_exits(rebuild_state *state, const rebuild_loop *loop,
            const nir_loop *copy, nir_def **values)
{
   nir_builder *b = &state->b;
   const loop_join *end = &loop->end;
   const uint32_t *indices =
      find_pred_indices(state, end, b->cursor.block, copy);

   for (unsigned i = 0; end->edges.count && i < num_values(loop, end); i++) {
      values[i] = end->edges.data[0].values[i];
      if (!edges_agree(end, i) || !is_in_sight(b, values[i])) {
         values[i] =
            nir_phi_create(b->shader, b->cursor.block, values[i]->type);
         values[i]->loc = b->loc;
         set_phi_sources(values[i], end, i, indices);
      }
   }
}

static nir_loop *
emit_kept_loop(rebuild_state *state, rebuild_loop *loop,
               const nir_cf_list *body)
{
   nir_builder *b = &state->b;
   const nir_block *top = loop->top.source;
   nir_def **values =
      top ? rebuild_capture_values(state, &loop->top, top->preds.data[0], false)
          : NULL;
   nir_loop *copy = nir_push_loop(b);

   if (top) {
      copy->info = loop->source->info;
      begin_header(state, loop, values);
   }

   bool goes_on = rebuild_list(state, body);
   if (goes_on && top) {
      loop_edge edge = {NULL,
                        rebuild_capture_values(state, &loop->top,
                                               nir_last_block(body), false)};
      util_dynarray_append(state->b.shader->arena, &loop->top.edges, edge);
   } else if (goes_on) {
      rebuild_jump_in_kept_loop(state, &loop->end, NULL, true);
   }

   if (top && !state->failed)
      finish_header(state, loop, copy, values);
   nir_pop_loop(b, copy);
   b->loc = copy->info.loc;
   return copy;
}

nir_def *
rebuild_keep_loop(rebuild_state *state, rebuild_loop *loop,
                  const nir_cf_list *body)
{
   nir_builder *b = &state->b;
   const rebuild_guard *guards = state->guard;
   unsigned count = num_values(loop, &loop->end);
   nir_def **values = rebuild_capture_values(state, &loop->end, NULL, false);
   nir_if *guard = push_guard(state);

   state->guard = NULL;
   nir_loop *copy = emit_kept_loop(state, loop, body);
   state->guard = guards;
   merge_exits(state, loop, copy, values);

   /* If the loop is skipped, nothing reads what it would have made. */
   if (guard) {
      guard->flatten = true;
      nir_pop_if(b, guard);
      for (unsigned i = 0; i < count; i++) {
         if (!is_in_sight(b, values[i]))
            values[i] = nir_if_phi(b, values[i], nir_undef(b, values[i]->type));
      }
   }

   rebuild_assign_values(state, loop, &loop->end, values);
   return values[count - 1];
}
