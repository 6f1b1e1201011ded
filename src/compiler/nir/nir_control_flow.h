/* SPDX-License-Identifier: MIT */

/* Places in a program, and edits that keep its blocks, edges and phis valid.
 *
 * A new edge gives each phi at its end an undef source; an edge that goes takes
 * its sources with it. The caller sees to it that defs stay visible to their
 * users, and that a jump stays at the end of its list.
 */

#pragma once

#include "compiler/nir/nir.h"

/* Just before `next`, or at the end of the block if that is NULL. So code
 * inserted at one cursor comes out in order.
 */
typedef struct {
   nir_block *block;
   nir_instr *next;
} nir_cursor;

static inline nir_cursor
nir_before_instr(nir_instr *instr)
{
   return (nir_cursor){instr->block, instr};
}

static inline nir_cursor
nir_after_instr(nir_instr *instr)
{
   return (nir_cursor){instr->block, instr->next};
}

/* After the phis, since nothing else may stand before them. */
static inline nir_cursor
nir_before_block(nir_block *block)
{
   nir_instr *next = block->first;
   while (next && next->op == nir_op_phi)
      next = next->next;
   return (nir_cursor){block, next};
}

static inline nir_cursor
nir_after_block(nir_block *block)
{
   return (nir_cursor){block, NULL};
}

static inline nir_cursor
nir_after_block_before_jump(nir_block *block)
{
   return (nir_cursor){block, nir_block_jump(block)};
}

static inline nir_cursor
nir_before_cf_node(nir_cf_node *node)
{
   return node->type == nir_cf_node_block
             ? nir_before_block(nir_cf_node_as_block(node))
             : nir_after_block(nir_cf_node_as_block(node->prev));
}

static inline nir_cursor
nir_after_cf_node(nir_cf_node *node)
{
   return node->type == nir_cf_node_block
             ? nir_after_block(nir_cf_node_as_block(node))
             : nir_before_block(nir_block_after(node));
}

static inline nir_cursor
nir_before_cf_list(nir_cf_list *list)
{
   return nir_before_cf_node(list->first);
}

static inline nir_cursor
nir_after_cf_list(nir_cf_list *list)
{
   return nir_after_cf_node(list->last);
}

void nir_instr_insert(nir_shader *shader, nir_cursor cursor, nir_instr *instr);
void nir_instr_remove(nir_shader *shader, nir_instr *instr);

/* A new phi after the block's others, with undef for every source. */
nir_instr *nir_phi_create(nir_shader *shader, nir_block *block, nir_type type);

/* Empty, and in no list yet. */
nir_if *nir_if_create(nir_shader *shader, nir_def *condition);
nir_loop *nir_loop_create(nir_shader *shader);

/* Splits the cursor's block around an if or a loop. */
void nir_cf_node_insert(nir_shader *shader, nir_cursor cursor,
                        nir_cf_node *node);

static inline void
nir_cf_node_insert_before(nir_shader *shader, nir_cf_node *before,
                          nir_cf_node *node)
{
   nir_cf_node_insert(shader, nir_before_cf_node(before), node);
}

static inline void
nir_cf_node_insert_after(nir_shader *shader, nir_cf_node *after,
                         nir_cf_node *node)
{
   nir_cf_node_insert(shader, nir_after_cf_node(after), node);
}

static inline void
nir_cf_node_insert_begin(nir_shader *shader, nir_cf_list *list,
                         nir_cf_node *node)
{
   nir_cf_node_insert(shader, nir_before_cf_list(list), node);
}

static inline void
nir_cf_node_insert_end(nir_shader *shader, nir_cf_list *list, nir_cf_node *node)
{
   nir_cf_node_insert(shader, nir_after_block_before_jump(nir_last_block(list)),
                      node);
}

/* Removes an if or a loop, and the phis that follow it. */
void nir_cf_node_remove(nir_shader *shader, nir_cf_node *node);

/* Moves what lies between two cursors of one list into a list of its own. The
 * block of `begin` survives, and takes in what followed `end`.
 */
nir_cf_list *nir_cf_extract(nir_shader *shader, nir_cursor begin,
                            nir_cursor end);

/* Uses up an extracted or cloned list. Returns the place after it. */
nir_cursor nir_cf_reinsert(nir_shader *shader, nir_cf_list *list,
                           nir_cursor cursor);

/* Copies an extracted list. remap, indexed by def, gives stand-ins for defs
 * outside the list (NULL keeps one), and receives the copies.
 */
nir_cf_list *nir_cf_list_clone(nir_shader *shader, const nir_cf_list *list,
                               nir_def **remap);
