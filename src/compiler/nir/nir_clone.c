/* SPDX-License-Identifier: MIT */

/* Copies that change nothing. */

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

static nir_instr *
clone_instr(const clone_state *state, const nir_instr *instr)
{
   nir_shader *shader = state->b.shader;
   nir_instr *copy = arena_alloc(
      shader->arena, sizeof(*copy) + instr->num_srcs * sizeof(nir_def *));

   *copy = *instr;
   copy->index = shader->num_defs++;
   copy->numbering = 0;
   copy->chain = NULL;
   copy->src = (nir_def **)(copy + 1);
   for (unsigned i = 0; i < instr->num_srcs; i++)
      copy->src[i] = remapped(state, instr->src[i]);

   shader->has_op[copy->op] = true;
   if (nir_op_is_jump(copy->op))
      nir_instr_insert(shader, state->b.cursor, copy);
   else
      nir_instr_link(state->b.cursor, copy);
   return copy;
}

/* Phis are left without their sources, which may come later in the program. */
static void
clone_block(clone_state *state, const nir_block *block)
{
   nir_builder *b = &state->b;

   state->blocks[block->index] = b->cursor.block;
   nir_foreach_instr(instr, block) {
      state->remap[instr->index] =
         instr->op == nir_op_phi
            ? nir_phi_create(b->shader, b->cursor.block, instr->type)
            : clone_instr(state, instr);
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

/* Fills an empty list. Both shaders may be the same. */
static void
clone_into(nir_shader *shader, nir_cf_list *copy, const nir_shader *source,
           const nir_cf_list *list, nir_def **remap)
{
   clone_state state = {
      nir_builder_at(shader, nir_after_cf_list(copy)),
      remap,
      arena_array(shader->arena, nir_block *, source->num_blocks),
   };
   clone_list(&state, list);

   nir_foreach_block(block, list) {
      nir_foreach_phi(phi, block)
         clone_phi_sources(&state, phi);
   }
}

nir_cf_list *
nir_cf_list_clone(nir_shader *shader, const nir_cf_list *list, nir_def **remap)
{
   nir_cf_list *copy = arena_new(shader->arena, nir_cf_list);

   nir_cf_list_init(shader, copy, NULL);
   clone_into(shader, copy, shader, list, remap);
   return copy;
}

nir_shader *
nir_shader_create_like(struct arena *arena, const nir_shader *source)
{
   nir_shader *shader = nir_shader_create(arena, source->stage);

   shader->info = source->info;
   nir_add_constant_data(shader, source->constant_data.data,
                         source->constant_data.count);
   return shader;
}

nir_shader *
nir_shader_clone(struct arena *arena, const nir_shader *source)
{
   nir_shader *shader = nir_shader_create_like(arena, source);
   nir_def **remap = arena_array(arena, nir_def *, source->num_defs);

   shader->is_raw = source->is_raw;
   nir_variable_create(shader, source->num_var_elements);
   util_dynarray_foreach(&source->constants, leaf) {
      remap[(*leaf)->index] =
         nir_is_undef(*leaf)
            ? nir_shader_undef(shader, (*leaf)->type)
            : nir_constant(shader, (*leaf)->type, (*leaf)->value);
   }

   nir_foreach_function(function, source) {
      nir_cf_list *copy = function->index ? &nir_function_create(shader)->body
                                          : nir_shader_body(shader);
      clone_into(shader, copy, source, &function->body, remap);
   }
   return shader;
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
