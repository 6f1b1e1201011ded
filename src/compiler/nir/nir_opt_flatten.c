/* SPDX-License-Identifier: MIT */

/* Weighs code, and lets a back end choose the ifs to flatten. */

#include "compiler/nir/nir_rebuild.h"

typedef struct {
   nir_flatten_callback callback; /* NULL to weigh only */
   void *data;
   bool progress;
} flatten_state;

static void
add_instr(nir_cost *cost, const nir_instr *instr)
{
   nir_op op = instr->op;

   if (nir_op_is_alu(op)) {
      if (op != nir_op_fneg && op != nir_op_fabs && op != nir_op_fsat)
         ++*(instr->rank == nir_rank_varying ? &cost->alu : &cost->uniform_alu);
      return;
   }

   cost->tex += op == nir_op_tex;
   cost->derivatives += op == nir_op_fddx || op == nir_op_fddy;
   cost->kills += nir_op_is_kill(op);
   cost->indexed_loads +=
      op == nir_op_load_uniform_indexed || op == nir_op_load_constant_indexed;
   cost->indexed_samplers +=
      op == nir_op_tex && nir_tex_has_src(instr, NIR_TEX_SAMPLER_OFFSET);
   cost->phis += op == nir_op_phi;
   cost->jumps += nir_op_is_jump(op);
}

static void
add_cost(nir_cost *cost, const nir_cost *more)
{
   cost->alu += more->alu;
   cost->uniform_alu += more->uniform_alu;
   cost->tex += more->tex;
   cost->derivatives += more->derivatives;
   cost->kills += more->kills;
   cost->indexed_loads += more->indexed_loads;
   cost->indexed_samplers += more->indexed_samplers;
   cost->phis += more->phis;
   cost->ifs += more->ifs;
   cost->loops += more->loops;
   cost->jumps += more->jumps;
}

static void add_list(flatten_state *state, nir_cost *cost,
                     const nir_cf_list *list);

static void
add_if(flatten_state *state, nir_cost *cost, nir_if *nif)
{
   nir_cost then_cost = {0}, else_cost = {0};

   add_list(state, &then_cost, &nif->then_list);
   add_list(state, &else_cost, &nif->else_list);
   add_cost(cost, &then_cost);
   add_cost(cost, &else_cost);

   if (state->callback) {
      nif->flatten = state->callback(nif, &then_cost, &else_cost, state->data);
      state->progress |= nif->flatten;
   }
   cost->ifs += !nif->flatten;
}

static void
add_list(flatten_state *state, nir_cost *cost, const nir_cf_list *list)
{
   nir_foreach_cf_node(node, list) {
      if (node->type == nir_cf_node_block) {
         nir_foreach_instr(instr, nir_cf_node_as_block(node))
            add_instr(cost, instr);
      } else if (node->type == nir_cf_node_if) {
         add_if(state, cost, nir_cf_node_as_if(node));
      } else {
         uint32_t jumps = cost->jumps;
         add_list(state, cost, &nir_cf_node_as_loop(node)->body);
         cost->jumps = jumps;
         cost->loops++;
      }
   }
}

nir_cost
nir_cf_list_cost(const nir_cf_list *list)
{
   nir_cost cost = {0};
   add_list(&(flatten_state){0}, &cost, list);
   return cost;
}

bool
nir_mark_ifs_to_flatten(nir_shader *shader, nir_flatten_callback callback,
                        void *data)
{
   flatten_state state = {callback, data};

   if (shader->has_ifs)
      add_list(&state, &(nir_cost){0}, nir_shader_body(shader));
   return state.progress;
}

/* Stops as soon as the budget is spent, which also bounds the recursion. */
static bool
fits_budget(const nir_shader *shader, const nir_cf_list *list, int *budget)
{
   nir_foreach_block(block, list) {
      if (nir_block_following_loop(block))
         return false;

      nir_foreach_instr(instr, block) {
         bool is_call = instr->op == nir_op_call;
         bool ends_function =
            instr->op == nir_op_return && !block->cf_node.list->parent;

         *budget -=
            instr->op == nir_op_tex ? 4 : nir_op_is_alu(instr->op) || is_call;
         if (*budget < 0 || (nir_op_is_jump(instr->op) && !ends_function) ||
             instr->op == nir_op_load_var_indexed ||
             instr->op == nir_op_store_var_indexed)
            return false;
         if (is_call &&
             !fits_budget(
                shader, &shader->functions.data[instr->function]->body, budget))
            return false;
      }
   }
   return true;
}

bool
nir_if_is_short(const nir_shader *shader, const nir_if *nif,
                const nir_options *options)
{
   int budget = MIN2(options->max_flatten_instrs, NIR_MAX_NESTING);

   return budget && fits_budget(shader, &nif->then_list, &(int){budget}) &&
          fits_budget(shader, &nif->else_list, &(int){budget});
}
