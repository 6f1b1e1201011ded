/* SPDX-License-Identifier: MIT */

/* Copies of parts of a program. nir_rebuild() copies a whole one. */

#include "compiler/nir/nir_private.h"

typedef struct {
   nir_builder b;
   nir_def **remap;
   nir_block **blocks; /* the copies, by the index of the original */
} clone_state;

static nir_def *
remapped(const clone_state *state, nir_def *def)
{
   return state->remap[def->index] ? state->remap[def->index] : def;
}

/* Phis are left without their sources, which may come later in the program. */
static void
clone_block(clone_state *state, const nir_block *block)
{
   nir_builder *b = &state->b;

   state->blocks[block->index] = b->cursor.block;
   nir_foreach_instr(instr, block) {
      b->loc = instr->loc;
      b->exact = instr->exact;

      if (instr->op == nir_op_phi) {
         state->remap[instr->index] =
            nir_phi_create(b->shader, b->cursor.block, instr->type);
      } else {
         nir_def *src[NIR_TEX_MAX_SRCS];
         for (unsigned i = 0; i < instr->num_srcs; i++)
            src[i] = remapped(state, instr->src[i]);
         state->remap[instr->index] = nir_builder_emit(b, instr, src);
      }
   }
}

static void
clone_list(clone_state *state, const nir_cf_list *list)
{
   nir_builder *b = &state->b;

   nir_foreach_cf_node(node, list) {
      if (node->type == nir_cf_node_block) {
         clone_block(state, nir_cf_node_as_block(node));
      } else if (node->type == nir_cf_node_if) {
         const nir_if *nif = nir_cf_node_as_if(node);
         nir_if *copy = nir_push_if(b, remapped(state, nif->condition));
         copy->loc = nif->loc;
         clone_list(state, &nif->then_list);
         nir_push_else(b, copy);
         clone_list(state, &nif->else_list);
         nir_pop_if(b, copy);
      } else {
         nir_loop *copy = nir_push_loop(b);
         copy->info = nir_cf_node_as_loop(node)->info;
         clone_list(state, &nir_cf_node_as_loop(node)->body);
         nir_pop_loop(b, copy);
      }
   }
}

static void
clone_phi_sources(const clone_state *state, const nir_instr *phi)
{
   nir_instr *copy = state->remap[phi->index];

   for (unsigned i = 0; i < phi->num_srcs; i++) {
      nir_block *pred = state->blocks[phi->block->preds.data[i]->index];
      copy->src[nir_block_pred_index(copy->block, pred)] =
         remapped(state, phi->src[i]);
   }
}

nir_cf_list *
nir_cf_list_clone(nir_shader *shader, const nir_cf_list *list, nir_def **remap)
{
   nir_cf_list *copy = arena_new(shader->arena, nir_cf_list);
   nir_cf_list_init(shader, copy, NULL);

   clone_state state = {
      nir_builder_at(shader, nir_after_cf_list(copy)),
      remap,
      arena_array(shader->arena, nir_block *, shader->num_blocks),
   };
   clone_list(&state, list);

   nir_foreach_block(block, list) {
      nir_foreach_phi(phi, block)
         clone_phi_sources(&state, phi);
   }
   return copy;
}

/* Expressions can be deep, so this keeps its own stack. */
nir_def *
nir_clone_expression(nir_builder *b, const nir_def *def, nir_def **remap)
{
   util_dynarray(const nir_def *) stack = {0};
   const nir_def *top = def;

   while (!remap[def->index]) {
      nir_def *src[NIR_TEX_MAX_SRCS];
      unsigned ready = 0;

      assert(top->op != nir_op_phi);
      while (ready < top->num_srcs &&
             (src[ready] = remap[top->src[ready]->index]))
         ready++;

      if (ready < top->num_srcs) {
         util_dynarray_append(b->shader->arena, &stack, top);
         top = top->src[ready];
      } else {
         remap[top->index] = nir_build_like(b, top, src);
         top = stack.count ? util_dynarray_pop(&stack) : def;
      }
   }
   return remap[def->index];
}
