/* SPDX-License-Identifier: MIT */

/* The sweep that serves every pass which replaces instructions one by one. */

#include "compiler/nir/nir_private.h"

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
   return state->progress = true;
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

static nir_def *
revisit(sweep_state *state, nir_instr *instr, bool has_new_srcs)
{
   nir_builder *b = &state->b;
   nir_def *result = NULL;

   if (state->pass->instr &&
       (result = state->pass->instr(b, instr, state->pass->data)))
      return result;

   if (nir_op_is_alu(instr->op)) {
      if (has_new_srcs)
         result = nir_builder_simplify(b, instr->op, instr->src);
      else if (b->lower)
         result = b->lower(b, instr->op, instr->src);
   } else if (has_new_srcs) {
      result = nir_build_like(b, instr, instr->src);
      return result ? result : NIR_REMOVE_INSTR;
   }

   bool is_pure = !nir_op_infos[instr->op].side_effects &&
                  instr->op != nir_op_load_var &&
                  instr->op != nir_op_load_var_indexed;
   if (!is_pure)
      nir_builder_forget_variables(b);
   return result ? result : is_pure ? nir_builder_number(b, instr) : instr;
}

static void
sweep_instr(sweep_state *state, nir_instr *instr)
{
   nir_builder *b = &state->b;
   bool has_new_srcs = false;

   for (unsigned i = 0; i < instr->num_srcs; i++)
      has_new_srcs |= update_use(state, &instr->src[i]);
   if (has_new_srcs)
      nir_instr_update_facts(instr);
   if (instr->op == nir_op_bcsel)
      instr->type = instr->src[1]->type;

   b->cursor = nir_before_instr(instr);
   b->loc = instr->loc;
   b->exact = instr->exact;

   nir_def *result = revisit(state, instr, has_new_srcs);
   if (result != instr) {
      state->replacements[instr->index] = result;
      state->progress = true;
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
      .b = {.shader = shader, .lower = pass->lower, .lower_data = pass->data},
      .pass = pass,
      .replacements = arena_array(shader->arena, nir_def *, shader->num_defs),
      .num_old_defs = shader->num_defs,
   };

   for (uint32_t i = pass->constant ? shader->constants.count : 0; i--;) {
      nir_def *constant = shader->constants.data[i];
      state.replacements[constant->index] =
         pass->constant(&state.b, constant, pass->data);
   }

   nir_foreach_function(function, shader) {
      sweep_function(&state, function);
      finish_phis(&state, function);
   }

   if (state.progress)
      nir_metadata_preserve(shader, nir_metadata_none);
   return state.progress;
}
