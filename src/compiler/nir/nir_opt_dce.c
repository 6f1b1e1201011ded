/* SPDX-License-Identifier: MIT */

/* Dead code. Liveness spreads from side effects to the values that they read,
 * to the ifs and loops around those, and to the conditions and jumps of these.
 * A loop that has no way out stays, so that the back end can refuse it.
 */

#include "compiler/nir/nir_passes.h"
#include "compiler/nir/nir_private.h"

typedef struct {
   uint32_t *uses;     /* by def */
   bool *was_passed;   /* by def: the sweep found it unused */
   bool *is_node_live; /* by the block that follows the if or the loop */

   /* Values that turned out to be live after the sweep had passed them. */
   struct arena *arena;
   util_dynarray(const nir_def *) revived;
} dce_state;

static inline void
use(dce_state *state, const nir_def *def)
{
   if (unlikely(state->was_passed[def->index]) && !state->uses[def->index])
      util_dynarray_append(state->arena, &state->revived, def);
   state->uses[def->index]++;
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

static inline void
mark_instr(dce_state *state, const nir_instr *instr)
{
   nir_foreach_src(src, instr)
      use(state, src);
   if (instr->op == nir_op_phi)
      mark_node(state, instr->block->cf_node.prev);
}

static bool
is_root(const nir_instr *instr)
{
   return instr->type == nir_type_void && instr->op != nir_op_break &&
          instr->op != nir_op_continue;
}

static void
mark_block(dce_state *state, const nir_block *block)
{
   const nir_cf_node *prev = block->cf_node.prev;
   bool is_live = false;

   nir_foreach_instr_reverse(instr, block) {
      if (state->uses[instr->index] || is_root(instr)) {
         mark_instr(state, instr);
         is_live = true;
      } else {
         state->was_passed[instr->index] = true;
      }
   }

   if (is_live)
      mark_node(state, block->cf_node.list->parent);
   if (prev && prev->type == nir_cf_node_loop && !block->preds.count)
      mark_node(state, prev);
}

/* Backwards, users come before what they use. Only loops revive anything. */
static void
mark_function(dce_state *state, const nir_function *function)
{
   nir_foreach_block_reverse(block, &function->body)
      mark_block(state, block);

   while (state->revived.count) {
      const nir_instr *instr = util_dynarray_pop(&state->revived);
      mark_instr(state, instr);
      mark_node(state, instr->block->cf_node.list->parent);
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
sweep_block(const dce_state *state, nir_shader *shader, nir_block *block)
{
   bool progress = false;

   shader->has_ifs |= !!nir_block_following_if(block);
   shader->has_loops |= !!nir_block_following_loop(block);

   nir_foreach_instr_safe(instr, block) {
      instr->num_uses = state->uses[instr->index];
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
      arena_array(arena, uint32_t, shader->num_defs),
      arena_array(arena, bool, shader->num_defs),
      arena_array(arena, bool, shader->num_blocks),
      arena,
   };
   bool progress = false;

   nir_foreach_function(function, shader) {
      mark_function(&state, function);
      progress |= remove_dead_nodes(&state, shader, function);
   }

   memset(shader->has_op, 0, sizeof(shader->has_op));
   shader->has_ifs = shader->has_loops = false;
   shader->num_defs = 0;
   util_dynarray_foreach(&shader->constants, constant) {
      (*constant)->num_uses = state.uses[(*constant)->index];
      (*constant)->index = shader->num_defs++;
   }
   nir_foreach_function(function, shader) {
      nir_foreach_block(block, &function->body)
         progress |= sweep_block(&state, shader, block);
   }

   shader->valid_metadata =
      loops | nir_metadata_instr_index | nir_metadata_use_counts;
   return progress;
}
