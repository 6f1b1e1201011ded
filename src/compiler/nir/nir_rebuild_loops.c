/* SPDX-License-Identifier: MIT */

/* What becomes of each loop, call and jump.
 *
 * A function that returns early is inlined as a loop that never goes round,
 * with breaks for its returns. The next rebuild unrolls that like any other.
 */

#include "compiler/nir/nir_rebuild_loops.h"

static loop_join
join_at(const nir_block *block)
{
   loop_join join = {block};
   nir_foreach_phi(phi, block)
      join.num_phis++;
   return join;
}

static nir_def *
phi_value(rebuild_state *state, const nir_instr *phi, const nir_block *from)
{
   return from ? rebuild_value(state, nir_phi_src_from(phi, from))
               : nir_undef(&state->b, phi->type);
}

nir_def **
rebuild_capture_values(rebuild_state *state, const loop_join *join,
                       const nir_block *from, bool returns)
{
   const rebuild_loop *loop = state->loop;
   nir_def **values =
      arena_array(state->b.shader->arena, nir_def *, num_values(loop, join));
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

void
rebuild_assign_values(rebuild_state *state, const rebuild_loop *loop,
                      const loop_join *join, nir_def *const *value)
{
   if (join->source) {
      nir_foreach_phi(phi, join->source)
         state->map[phi->index] = *value++;
   }
   util_dynarray_foreach(&loop->body.stores, store)
      rebuild_write_var(state, store->element, *value++);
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
      rebuild_jump_in_unrolled_loop(state, join, jump->block);
   else
      rebuild_jump_in_kept_loop(state, join, returns ? NULL : jump->block,
                                returns);
   return false;
}

static void
summarize(rebuild_state *state, rebuild_loop *loop, const nir_cf_list *body)
{
   loop->body = nir_summarize_body(state->b.shader->arena, state->source, body,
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
   rebuild_jump_in_kept_loop(state, &state->loop->end, NULL, true);
   state->guard = guard.outer;
}

bool
rebuild_loop_node(rebuild_state *state, const nir_loop *source)
{
   rebuild_loop *outer = state->loop;
   rebuild_loop *loop = arena_new(state->b.shader->arena, rebuild_loop);
   nir_def *returns = nir_imm_bool(&state->b, false);

   state->b.loc = source->info.loc;
   state->loop = loop;
   loop->source = source;
   loop->top = join_at(nir_first_block(&source->body));
   loop->end = join_at(nir_block_after(&source->cf_node));
   loop->only_exit = rebuild_find_only_exit(loop);
   summarize(state, loop, &source->body);

   if (should_unroll(state, loop)) {
      rebuild_unroll_loop(state, loop);
   } else {
      loop->only_exit = NULL;
      returns = rebuild_keep_loop(state, loop, &source->body);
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
      state->loop = arena_new(state->b.shader->arena, rebuild_loop);
      summarize(state, state->loop, &callee->body);
      rebuild_keep_loop(state, state->loop, &callee->body);
   } else {
      state->loop = NULL;
      rebuild_list(state, &callee->body);
   }

   state->loop = outer;
   return !state->failed;
}
