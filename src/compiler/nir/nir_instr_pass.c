/* SPDX-License-Identifier: MIT */

/* The sweep that serves every pass which replaces instructions one by one. */

#include "compiler/nir/nir_value_numbering.h"

typedef struct {
   nir_builder b;
   const nir_instr_pass *pass;
   nir_def **replacements; /* for the defs that were there at the start */
   uint32_t num_old_defs;
   bool progress;
} sweep_state;

static bool
update_use(sweep_state *state, nir_def **use)
{
   uint32_t index = (*use)->index;
   if (index >= state->num_old_defs || !state->replacements[index])
      return false;

   *use = state->replacements[index];
   return true;
}

/* The first source is never on a back edge, so it has its new type already. */
static void
update_phi(sweep_state *state, nir_instr *phi)
{
   for (unsigned i = 0; i < phi->num_srcs; i++)
      update_use(state, &phi->src[i]);
   if (phi->num_srcs)
      phi->type = phi->src[0]->type;
}

/* What to use for an instruction whose sources have changed, or NULL. */
static nir_def *
refold(nir_builder *b, nir_instr *instr)
{
   if (nir_op_is_alu(instr->op))
      return nir_builder_simplify(b, instr);
   if (nir_op_infos[instr->op].side_effects && !nir_op_is_kill(instr->op) &&
       !nir_is_undef(instr->src[0]))
      return NULL;

   nir_def *result = nir_build_like(b, instr, instr->src);
   return result ? result : NIR_REMOVE_INSTR;
}

static nir_def *
number(nir_builder *b, nir_instr *instr)
{
   if (instr->type == nir_type_void || instr->op == nir_op_load_var ||
       instr->op == nir_op_load_var_indexed) {
      nir_builder_forget_variables(b);
      return instr;
   }

   nir_instr **chain = nir_chain_for(b->shader, instr, instr->src);
   nir_def *found =
      nir_chain_find(b, *chain, instr->op, instr->const_index, instr->src);
   return found ? found : nir_chain_add(b, chain, instr);
}

/* If they change, the users must hear of it, so it is its own replacement. */
static void
update_facts(sweep_state *state, nir_instr *instr)
{
   nir_rank rank = nir_instr_find_rank(instr);
   unsigned range = nir_op_is_alu(instr->op)
                       ? nir_alu_range(instr->op, instr->src)
                       : instr->range;

   if (rank != instr->rank || range != instr->range)
      state->replacements[instr->index] = instr;
   instr->rank = rank;
   instr->range = range;
}

static void
sweep_instr(sweep_state *state, nir_instr *instr)
{
   const nir_instr_pass *pass = state->pass;
   nir_builder *b = &state->b;
   bool has_new_srcs = false;

   for (unsigned i = 0; state->progress && i < instr->num_srcs; i++)
      has_new_srcs |= update_use(state, &instr->src[i]);
   if (has_new_srcs)
      update_facts(state, instr);
   if (instr->op == nir_op_bcsel)
      instr->type = instr->src[1]->type;

   b->cursor = nir_before_instr(instr);
   b->loc = instr->loc;
   b->exact = instr->exact;

   nir_def *result = pass->instr ? pass->instr(b, instr, pass->data) : NULL;
   if (!result && has_new_srcs)
      result = refold(b, instr);
   else if (!result && b->rules && nir_op_is_alu(instr->op))
      result = b->rules(b, instr->op, instr->src);

   if (result || (result = number(b, instr)) != instr) {
      state->replacements[instr->index] = result;
      state->progress = true;
      if (result != NIR_REMOVE_INSTR)
         result->num_uses += instr->num_uses;
      nir_instr_remove(b->shader, instr);
   }
}

static void
sweep_condition(sweep_state *state, nir_if *nif)
{
   nir_builder *b = &state->b;

   update_use(state, &nif->condition);
   if (!state->pass->condition)
      return;

   b->cursor = nir_before_cf_node(&nif->cf_node);
   b->loc = nif->loc;
   b->exact = nif->condition->exact;

   nir_def *condition = state->pass->condition(b, nif, state->pass->data);
   if (condition && condition != nif->condition) {
      nif->condition = condition;
      state->progress = true;
   }
}

/* A callback may split the block, so what follows is found before it runs. */
static void
sweep_function(sweep_state *state, nir_function *function)
{
   nir_block *next = nir_first_block(&function->body);

   nir_builder_move(&state->b, nir_before_block(next));
   for (nir_block *block; (block = next);) {
      nir_if *nif = nir_block_following_if(block);
      next = nir_block_cf_tree_next(block);

      nir_foreach_instr_safe(instr, block) {
         if (instr->op == nir_op_phi)
            update_phi(state, instr);
         else if (!nir_op_is_jump(instr->op))
            sweep_instr(state, instr);
      }
      if (nif)
         sweep_condition(state, nif);
   }
}

/* Now that the sources on back edges are known too. */
static void
finish_phis(sweep_state *state, nir_function *function)
{
   nir_foreach_block(block, &function->body) {
      nir_foreach_phi(phi, block)
         update_phi(state, phi);
   }
}

bool
nir_shader_instructions_pass(nir_shader *shader, const nir_instr_pass *pass)
{
   sweep_state state = {
      .b =
         {
            .shader = shader,
            .rules = pass->lower ? pass->lower : pass->optimize,
            .lower_data = pass->data,
            .is_lowering = pass->lower,
         },
      .pass = pass,
      .replacements = arena_array(shader->arena, nir_def *, shader->num_defs),
      .num_old_defs = shader->num_defs,
   };

   for (uint32_t i = pass->constant ? shader->constants.count : 0; i--;) {
      nir_def *constant = shader->constants.data[i];
      state.replacements[constant->index] =
         pass->constant(&state.b, constant, pass->data);
      state.progress |= state.replacements[constant->index] != NULL;
   }

   nir_foreach_function(function, shader) {
      sweep_function(&state, function);
      finish_phis(&state, function);
   }

   if (state.progress)
      nir_metadata_preserve(shader, nir_metadata_none);
   return state.progress;
}
