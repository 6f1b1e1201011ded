/* SPDX-License-Identifier: MIT */

/* Loops, kept or unrolled, and calls.
 *
 * A function that returns early is inlined as a loop that never goes round,
 * with breaks for its returns. The next rebuild unrolls that like any other.
 *
 * A loop whose exits depend on data is unrolled only once it is in SSA form.
 * There the values at its exit are apart from those that go round, so selecting
 * the former leaves the latter, the counter among them, constant.
 */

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

static struct arena *
arena_of(const rebuild_state *state)
{
   return state->b.shader->arena;
}

static loop_join
join_at(const nir_block *block)
{
   loop_join join = {block};
   nir_foreach_phi(phi, block)
      join.num_phis++;
   return join;
}

static unsigned
num_values(const rebuild_loop *loop, const loop_join *join)
{
   return join->num_phis + loop->body.stores.count + 1;
}

static nir_def *
phi_value(rebuild_state *state, const nir_instr *phi, const nir_block *from)
{
   return from ? rebuild_value(state, nir_phi_src_from(phi, from))
               : nir_undef(&state->b, phi->type);
}

/* `from` is the source's block, or NULL if the source has no such edge. */
static nir_def **
capture_values(rebuild_state *state, const loop_join *join,
               const nir_block *from, bool returns)
{
   const rebuild_loop *loop = state->loop;
   nir_def **values =
      arena_array(arena_of(state), nir_def *, num_values(loop, join));
   nir_def **value = values;

   rebuild_spend(state, num_values(loop, join), state->b.loc);
   if (join->source) {
      nir_foreach_phi(phi, join->source)
         *value++ = phi_value(state, phi, from);
   }
   util_dynarray_foreach(&loop->body.stores, store)
      *value++ = rebuild_read_var(state, store->element, store->type);
   *value = nir_imm_bool(&state->b, returns);
   return values;
}

static void
assign_values(rebuild_state *state, const rebuild_loop *loop,
              const loop_join *join, nir_def *const *value)
{
   if (join->source) {
      nir_foreach_phi(phi, join->source)
         state->map[phi->index] = *value++;
   }
   util_dynarray_foreach(&loop->body.stores, store)
      rebuild_write_var(state, store->element, *value++);
}

/* Opens an if, unless the code is always live. */
static nir_if *
push_guard(rebuild_state *state)
{
   nir_def *live = rebuild_live_condition(state, NULL);
   return nir_is_bool(live, true) ? NULL : nir_push_if(&state->b, live);
}

static void
jump_in_kept_loop(rebuild_state *state, loop_join *join, const nir_block *from,
                  bool returns)
{
   nir_builder *b = &state->b;
   loop_edge edge = {.values = capture_values(state, join, from, returns)};
   nir_if *guard = push_guard(state);

   edge.jump =
      nir_jump(b, join == &state->loop->top ? nir_op_continue : nir_op_break);
   if (guard)
      nir_pop_if(b, guard);

   util_dynarray_append(arena_of(state), &join->edges, edge);
   if (join->edges.count > NIR_MAX_LOOP_JUMPS) {
      rebuild_refuse(state, b->loc, "ways out of one loop or function",
                     NIR_MAX_LOOP_JUMPS);
   }
}

/* The first jump to be taken wins. Until one is, the values do not matter, so
 * they need not wait for this one's condition.
 */
static void
jump_in_unrolled_loop(rebuild_state *state, loop_join *join,
                      const nir_block *from)
{
   nir_builder *b = &state->b;
   nir_def *taken = join->taken.condition;
   nir_def **values = capture_values(state, join, from, false);

   for (unsigned i = 0; join->values && i < join->num_phis; i++)
      values[i] = nir_bcsel(b, taken, join->values[i], values[i]);

   join->values = values;
   join->taken.condition =
      nir_ior(b, taken, rebuild_live_condition(state, &join->taken));
}

bool
rebuild_jump(rebuild_state *state, const nir_instr *jump)
{
   rebuild_loop *loop = state->loop;

   /* Where no loop was needed, each return is the last thing to run. */
   if (!loop)
      return true;

   loop_join *join = jump->op == nir_op_continue ? &loop->top : &loop->end;
   bool returns = jump->op == nir_op_return;

   if (loop->is_unrolled)
      jump_in_unrolled_loop(state, join, jump->block);
   else
      jump_in_kept_loop(state, join, returns ? NULL : jump->block, returns);
   return false;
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

/* The if that holds the one jump of a counted loop, or NULL. */
static const nir_if *
find_only_exit(const rebuild_loop *loop)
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

static void
unroll_loop(rebuild_state *state, rebuild_loop *loop)
{
   const nir_loop *source = loop->source;
   loop_join *top = &loop->top, *end = &loop->end;
   nir_def *never = nir_imm_bool(&state->b, false);

   /* Variables need no merging, as an exit that they meet is certain. */
   loop->body.stores.count = 0;
   loop->is_unrolled = true;
   end->taken = (rebuild_guard){state->guard, never};
   top->taken = (rebuild_guard){&end->taken};
   top->values = capture_values(state, top, top->source->preds.data[0], false);

   state->guard = &top->taken;
   do {
      assign_values(state, loop, top, top->values);
      top->taken.condition = never;
      top->values = NULL;

      if (rebuild_list(state, &source->body))
         jump_in_unrolled_loop(state, top, nir_last_block(&source->body));
   } while (loop->iteration++ < source->info.trip_count && top->values &&
            !nir_is_bool(end->taken.condition, true) && !state->failed);
   state->guard = end->taken.outer;

   assign_values(state, loop, end,
                 end->values ? end->values
                             : capture_values(state, end, NULL, false));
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

   assign_values(state, loop, &loop->top, values);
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
      arena_array(arena_of(state), uint32_t, join->edges.count);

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

/* Replaces `values`, which serve for a loop that never ends, with the exits'.
 */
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
      top ? capture_values(state, &loop->top, top->preds.data[0], false) : NULL;
   nir_loop *copy = nir_push_loop(b);

   if (top) {
      copy->info = loop->source->info;
      begin_header(state, loop, values);
   }

   bool goes_on = rebuild_list(state, body);
   if (goes_on && top) {
      loop_edge edge = {
         NULL, capture_values(state, &loop->top, nir_last_block(body), false)};
      util_dynarray_append(arena_of(state), &loop->top.edges, edge);
   } else if (goes_on) {
      jump_in_kept_loop(state, &loop->end, NULL, true);
   }

   if (top && !state->failed)
      finish_header(state, loop, copy, values);
   nir_pop_loop(b, copy);
   b->loc = copy->info.loc;
   return copy;
}

/* Returns whether the loop was left by a return. */
static nir_def *
keep_loop(rebuild_state *state, rebuild_loop *loop, const nir_cf_list *body)
{
   nir_builder *b = &state->b;
   const rebuild_guard *guards = state->guard;
   unsigned count = num_values(loop, &loop->end);
   nir_def **values = capture_values(state, &loop->end, NULL, false);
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

   assign_values(state, loop, &loop->end, values);
   return values[count - 1];
}

static void
summarize(rebuild_state *state, rebuild_loop *loop, const nir_cf_list *body)
{
   loop->body = nir_summarize_body(arena_of(state), state->source, body,
                                   state->vars.stamps, ++state->vars.stamp);
   rebuild_spend(state, loop->body.work / 4, state->b.loc);
}

static bool
should_unroll(const rebuild_state *state, const rebuild_loop *loop)
{
   const nir_shader *source = state->source;

   if (!source->has_op[nir_op_store_var] &&
       !source->has_op[nir_op_store_var_indexed] &&
       !source->has_op[nir_op_return] && loop->source->unroll)
      return true;

   uint32_t size = nir_unrolled_size(loop->source, &loop->body, state->options);
   return loop->only_exit && size &&
          state->work + 2 * (uint64_t)size < NIR_MAX_INSTRS;
}

/* A return has left an inner loop, and must go on through this one. */
static void
return_if(rebuild_state *state, nir_def *returns)
{
   rebuild_guard guard = {state->guard, returns, true};

   state->guard = &guard;
   jump_in_kept_loop(state, &state->loop->end, NULL, true);
   state->guard = guard.outer;
}

bool
rebuild_loop_node(rebuild_state *state, const nir_loop *source)
{
   rebuild_loop *outer = state->loop;
   rebuild_loop *loop = arena_new(arena_of(state), rebuild_loop);
   nir_def *returns = nir_imm_bool(&state->b, false);

   state->b.loc = source->info.loc;
   state->loop = loop;
   loop->source = source;
   loop->top = join_at(nir_first_block(&source->body));
   loop->end = join_at(nir_block_after(&source->cf_node));
   loop->only_exit = find_only_exit(loop);
   summarize(state, loop, &source->body);

   if (should_unroll(state, loop)) {
      unroll_loop(state, loop);
   } else {
      loop->only_exit = NULL;
      returns = keep_loop(state, loop, &source->body);
   }
   state->loop = outer;

   if (state->failed || nir_is_bool(returns, false))
      return !state->failed;
   return_if(state, returns);
   return !nir_is_bool(returns, true) && !state->failed;
}

/* Whether nothing is left to run in the function after this list. */
static bool
is_tail(const nir_cf_list *list)
{
   for (; list->parent; list = list->parent->list) {
      const nir_block *after = nir_block_after(list->parent);
      if (list->parent->type == nir_cf_node_loop || after->cf_node.next ||
          (after->first && after->first->op != nir_op_return))
         return false;
   }
   return true;
}

static bool
returns_early(const nir_function *function)
{
   nir_foreach_block(block, &function->body) {
      if (block->last && block->last->op == nir_op_return &&
          !is_tail(block->cf_node.list))
         return true;
   }
   return false;
}

bool
rebuild_call(rebuild_state *state, const nir_function *callee)
{
   rebuild_loop *outer = state->loop;

   if (returns_early(callee)) {
      state->loop = arena_new(arena_of(state), rebuild_loop);
      summarize(state, state->loop, &callee->body);
      keep_loop(state, state->loop, &callee->body);
   } else {
      state->loop = NULL;
      rebuild_list(state, &callee->body);
   }

   state->loop = outer;
   return !state->failed;
}
