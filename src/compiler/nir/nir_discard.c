/* SPDX-License-Identifier: MIT */

/* Between `discard_if c` and `if c { discard }`, and the same for demote and
 * terminate.
 */

#include "compiler/nir/nir_passes.h"
#include "compiler/nir/nir_private.h"

static nir_lower_discard_if_options
option_for(nir_op op)
{
   return op == nir_op_discard_if     ? nir_lower_discard_if_to_cf
          : op == nir_op_demote_if    ? nir_lower_demote_if_to_cf
          : op == nir_op_terminate_if ? nir_lower_terminate_if_to_cf
                                      : 0;
}

static bool
has_kills(const nir_shader *shader)
{
   return memchr(&shader->has_op[nir_op_discard], true,
                 nir_op_terminate_if - nir_op_discard + 1);
}

static void
lower_kill(nir_shader *shader, nir_instr *kill)
{
   nir_builder b = nir_builder_at(shader, nir_after_instr(kill));
   b.loc = kill->loc;

   nir_push_if(&b, kill->src[0]);
   nir_kill_if(&b, kill->op, nir_imm_bool(&b, true));
   nir_instr_remove(shader, kill);
}

bool
nir_lower_discard_if(nir_shader *shader, nir_lower_discard_if_options options)
{
   bool progress = false;

   if (!has_kills(shader))
      return false;

   /* Backwards, so that splitting a block moves each instruction once. */
   nir_block *block = nir_last_block(nir_shader_body(shader));
   for (; block; block = nir_block_cf_tree_prev(block)) {
      nir_foreach_instr_reverse_safe(instr, block) {
         if (options & option_for(instr->op)) {
            lower_kill(shader, instr);
            progress = true;
         }
      }
   }
   return progress;
}

static nir_instr *
only_kill_in(const nir_cf_list *list)
{
   nir_instr *instr = nir_first_block(list)->first;

   return list->first == list->last && instr && !instr->next &&
                nir_op_is_kill(instr->op)
             ? instr
             : NULL;
}

static bool
merge_kill(nir_builder *b, nir_if *nif)
{
   bool in_then = nir_cf_list_is_empty(&nif->else_list);
   nir_instr *kill = only_kill_in(in_then ? &nif->then_list : &nif->else_list);
   nir_instr *after = nir_block_after(&nif->cf_node)->first;

   if (!kill || (!in_then && !nir_cf_list_is_empty(&nif->then_list)) ||
       (after && after->op == nir_op_phi))
      return false;

   b->cursor = nir_before_cf_node(&nif->cf_node);
   b->loc = kill->loc;

   nir_def *condition = in_then ? nif->condition : nir_inot(b, nif->condition);
   if (kill->num_srcs)
      condition = nir_iand(b, condition, kill->src[0]);
   nir_kill_if(b, kill->op, condition);
   nir_cf_node_remove(b->shader, &nif->cf_node);
   return true;
}

bool
nir_opt_conditional_discard(nir_shader *shader)
{
   nir_builder b =
      nir_builder_at(shader, nir_before_cf_list(nir_shader_body(shader)));
   bool progress = false;

   if (!shader->has_ifs || !has_kills(shader))
      return false;

   nir_foreach_block(block, nir_shader_body(shader)) {
      nir_if *nif;
      while ((nif = nir_block_following_if(block)) && merge_kill(&b, nif))
         progress = true;
   }
   return progress;
}
