/* SPDX-License-Identifier: MIT */

/* Dead code. Liveness spreads from side effects to the values that they read,
 * to the ifs and loops around those, and to the conditions and jumps of these.
 * A loop that has no way out stays, so that the back end can refuse it.
 */

#include "compiler/nir/nir_passes.h"
#include "compiler/nir/nir_private.h"

typedef struct {
   bool *is_node_live; /* by the block that follows the if or the loop */
   nir_instr **stack;  /* live, but its sources are not marked yet */
   uint32_t stack_size;
} dce_state;

static void
use(dce_state *state, nir_def *def)
{
   if (!def->num_uses++ && def->block)
      state->stack[state->stack_size++] = def;
}

static void mark_node(dce_state *state, const nir_cf_node *node);

static void
mark_preds(dce_state *state, const nir_block *block)
{
   util_dynarray_foreach(&block->preds, pred)
      mark_node(state, (*pred)->cf_node.list->parent);
}

static void
mark_node(dce_state *state, const nir_cf_node *node)
{
   if (!node || state->is_node_live[nir_block_after(node)->index])
      return;

   state->is_node_live[nir_block_after(node)->index] = true;
   mark_node(state, node->list->parent);

   if (node->type == nir_cf_node_if) {
      use(state, nir_cf_node_as_if(node)->condition);
   } else {
      mark_preds(state, nir_first_block(&nir_cf_node_as_loop(node)->body));
      mark_preds(state, nir_block_after(node));
   }
}

/* Also sets every use count to zero, ready for marking. */
static void
find_roots(dce_state *state, const nir_function *function)
{
   nir_foreach_block(block, &function->body) {
      nir_foreach_instr(instr, block) {
         instr->num_uses = 0;
         if (instr->type == nir_type_void && instr->op != nir_op_break &&
             instr->op != nir_op_continue)
            state->stack[state->stack_size++] = instr;
      }
   }
}

static void
mark_endless_loops(dce_state *state, const nir_function *function)
{
   nir_foreach_block(block, &function->body) {
      const nir_cf_node *prev = block->cf_node.prev;
      if (prev && prev->type == nir_cf_node_loop && !block->preds.count)
         mark_node(state, prev);
   }
}

static void
mark_function(dce_state *state, const nir_function *function)
{
   const nir_block *marked = NULL;

   find_roots(state, function);
   mark_endless_loops(state, function);

   while (state->stack_size) {
      const nir_instr *instr = state->stack[--state->stack_size];

      nir_foreach_src(src, instr)
         use(state, src);
      if (instr->block != marked) {
         marked = instr->block;
         mark_node(state, marked->cf_node.list->parent);
      }
      if (instr->op == nir_op_phi)
         mark_node(state, marked->cf_node.prev);
   }
}

static bool
remove_dead_nodes(const dce_state *state, nir_shader *shader,
                  nir_function *function)
{
   bool progress = false;

   /* Removing a node joins the next block to this one. */
   nir_foreach_block(block, &function->body) {
      nir_cf_node *node;
      while ((node = block->cf_node.next) &&
             !state->is_node_live[nir_block_after(node)->index]) {
         nir_cf_node_remove(shader, node);
         progress = true;
      }
   }
   return progress;
}

/* Also brings the facts about what is left up to date. */
static bool
sweep_block(nir_shader *shader, nir_block *block)
{
   bool progress = false;

   shader->has_ifs |= !!nir_block_following_if(block);
   shader->has_loops |= !!nir_block_following_loop(block);

   nir_foreach_instr_safe(instr, block) {
      if (instr->num_uses || instr->type == nir_type_void) {
         instr->index = shader->num_defs++;
         shader->has_op[instr->op] = true;
      } else {
         nir_instr_remove(shader, instr);
         progress = true;
      }
   }
   return progress;
}

bool
nir_opt_dce(nir_shader *shader)
{
   struct arena *arena = shader->arena;
   nir_metadata loops = shader->valid_metadata & nir_metadata_loop_analysis;
   dce_state state = {
      arena_array(arena, bool, shader->num_blocks),
      arena_alloc(arena, shader->num_defs * sizeof(nir_def *)),
   };
   bool progress = false;

   util_dynarray_foreach(&shader->constants, constant)
      (*constant)->num_uses = 0;
   nir_foreach_function(function, shader) {
      mark_function(&state, function);
      progress |= remove_dead_nodes(&state, shader, function);
   }

   memset(shader->has_op, 0, sizeof(shader->has_op));
   shader->has_ifs = shader->has_loops = false;
   shader->num_defs = 0;
   util_dynarray_foreach(&shader->constants, constant)
      (*constant)->index = shader->num_defs++;
   nir_foreach_function(function, shader) {
      nir_foreach_block(block, &function->body)
         progress |= sweep_block(shader, block);
   }

   shader->valid_metadata =
      loops | nir_metadata_instr_index | nir_metadata_use_counts;
   return progress;
}
