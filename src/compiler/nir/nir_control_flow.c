/* SPDX-License-Identifier: MIT */

/* Edges follow from structure, so an edit changes the structure and then has
 * each block concerned compare its edges with what they should be. Splitting
 * and stitching hand edges from one block to another in place, which is what
 * keeps the sources of phis.
 */

#include "compiler/nir/nir_private.h"

static nir_block *
block_create(nir_shader *shader)
{
   nir_block *block = arena_new(shader->arena, nir_block);
   block->cf_node.type = nir_cf_node_block;
   block->index = shader->num_blocks++;
   shader->valid_metadata = nir_metadata_none;
   return block;
}

void
nir_cf_list_init(nir_shader *shader, nir_cf_list *list, nir_cf_node *parent)
{
   nir_cf_node *block = &block_create(shader)->cf_node;
   block->list = list;
   *list = (nir_cf_list){block, block, parent};
}

nir_if *
nir_if_create(nir_shader *shader, nir_def *condition)
{
   nir_if *nif = arena_new(shader->arena, nir_if);
   nif->cf_node.type = nir_cf_node_if;
   nif->condition = condition;
   nir_cf_list_init(shader, &nif->then_list, &nif->cf_node);
   nir_cf_list_init(shader, &nif->else_list, &nif->cf_node);
   shader->has_ifs = true;
   return nif;
}

nir_loop *
nir_loop_create(nir_shader *shader)
{
   nir_loop *loop = arena_new(shader->arena, nir_loop);
   loop->cf_node.type = nir_cf_node_loop;
   nir_cf_list_init(shader, &loop->body, &loop->cf_node);
   shader->has_loops = true;
   return loop;
}

static nir_block *
jump_target(const nir_instr *jump)
{
   nir_loop *loop = nir_enclosing_loop(&jump->block->cf_node);

   if (!loop || jump->op == nir_op_return)
      return NULL;
   return jump->op == nir_op_break ? nir_block_after(&loop->cf_node)
                                   : nir_first_block(&loop->body);
}

void
nir_block_find_successors(const nir_block *block, nir_block *successors[2])
{
   nir_cf_node *parent = block->cf_node.list->parent;
   nir_if *nif = nir_block_following_if(block);

   successors[0] = successors[1] = NULL;
   if (nir_block_jump(block)) {
      successors[0] = jump_target(block->last);
   } else if (nif) {
      successors[0] = nir_first_block(&nif->then_list);
      successors[1] = nir_first_block(&nif->else_list);
   } else if (block->cf_node.next) {
      successors[0] = nir_block_cf_tree_next(block);
   } else if (parent) {
      successors[0] = parent->type == nir_cf_node_if
                         ? nir_block_after(parent)
                         : nir_first_block(block->cf_node.list);
   }
}

static void
add_pred(nir_shader *shader, nir_block *block, nir_block *pred)
{
   util_dynarray_append(shader->arena, &block->preds, pred);

   nir_foreach_phi(phi, block) {
      if (phi->num_srcs >= 2 && util_is_power_of_two(phi->num_srcs)) {
         size_t size = phi->num_srcs * sizeof(*phi->src);
         phi->src =
            memcpy(arena_alloc(shader->arena, 2 * size), phi->src, size);
      }
      phi->src[phi->num_srcs++] = nir_shader_undef(shader, phi->type);
   }
}

static void
remove_pred(nir_block *block, nir_block *pred)
{
   unsigned i = nir_block_pred_index(block, pred);

   block->preds.data[i] = util_dynarray_top(&block->preds);
   block->preds.count--;
   nir_foreach_phi(phi, block)
      phi->src[i] = phi->src[--phi->num_srcs];
}

static void
update_successors(nir_shader *shader, nir_block *block)
{
   nir_block *wanted[2];
   nir_block_find_successors(block, wanted);

   for (unsigned i = 0; i < 2; i++) {
      if (block->successors[i] == wanted[i])
         continue;
      if (block->successors[i])
         remove_pred(block->successors[i], block);
      if (wanted[i])
         add_pred(shader, wanted[i], block);
      block->successors[i] = wanted[i];
   }
}

/* From `first` to `last`, nested blocks included. */
static void
update_blocks(nir_shader *shader, nir_block *first, nir_block *last)
{
   for (; first != last; first = nir_block_cf_tree_next(first))
      update_successors(shader, first);
   update_successors(shader, last);
   shader->valid_metadata = nir_metadata_none;
}

void
nir_instr_insert(nir_shader *shader, nir_cursor cursor, nir_instr *instr)
{
   nir_instr_link(cursor, instr);

   shader->valid_metadata = nir_metadata_none;
   if (nir_op_is_jump(instr->op))
      update_successors(shader, cursor.block);
}

void
nir_instr_remove(nir_shader *shader, nir_instr *instr)
{
   nir_link_instrs(instr->block, instr->prev, instr->next);

   shader->valid_metadata = nir_metadata_none;
   if (nir_op_is_jump(instr->op))
      update_successors(shader, instr->block);
   instr->block = NULL;
}

nir_instr *
nir_phi_create(nir_shader *shader, nir_block *block, nir_type type)
{
   nir_instr *phi =
      nir_instr_create(shader, nir_op_phi, type, block->preds.count);
   nir_def *undef = nir_shader_undef(shader, type);

   for (unsigned i = 0; i < phi->num_srcs; i++)
      phi->src[i] = undef;

   bool only_phis = block->last && block->last->op == nir_op_phi;
   nir_instr_insert(
      shader, only_phis ? nir_after_block(block) : nir_before_block(block),
      phi);
   return phi;
}

/* Moves the instructions from the cursor on, and the edges that leave its
 * block, to the end of a block that has no such edges.
 */
static void
move_tail(nir_cursor cursor, nir_block *to)
{
   nir_block *from = cursor.block;

   if (cursor.next) {
      nir_instr *last = from->last;
      nir_link_instrs(from, cursor.next->prev, NULL);
      nir_link_instrs(to, to->last, cursor.next);
      to->last = last;
      for (nir_instr *instr = cursor.next; instr; instr = instr->next)
         instr->block = to;
   }

   for (unsigned i = 0; i < 2; i++) {
      nir_block *successor = from->successors[i];
      assert(!to->successors[i]);
      if (successor)
         successor->preds.data[nir_block_pred_index(successor, from)] = to;
      to->successors[i] = successor;
      from->successors[i] = NULL;
   }
}

static void
link_nodes(nir_cf_list *list, nir_cf_node *prev, nir_cf_node *next)
{
   *(prev ? &prev->next : &list->first) = next;
   *(next ? &next->prev : &list->last) = prev;
}

/* Puts a chain of nodes after `prev`. */
static void
splice_after(nir_cf_node *prev, nir_cf_node *first, nir_cf_node *last)
{
   nir_cf_list *list = prev->list;

   link_nodes(list, last, prev->next);
   link_nodes(list, prev, first);
   for (; first != last->next; first = first->next)
      first->list = list;
}

/* Leaves two blocks in a row, and returns the second. */
static nir_block *
split_block(nir_shader *shader, nir_cursor cursor)
{
   nir_block *tail = block_create(shader);

   move_tail(cursor, tail);
   splice_after(&cursor.block->cf_node, &tail->cf_node, &tail->cf_node);
   return tail;
}

/* Joins a block with the one that directly follows it. */
static void
stitch_block(nir_block *block)
{
   nir_block *tail = nir_cf_node_as_block(block->cf_node.next);

   move_tail((nir_cursor){tail, tail->first}, block);
   link_nodes(block->cf_node.list, &block->cf_node, tail->cf_node.next);
}

void
nir_cf_node_insert(nir_shader *shader, nir_cursor cursor, nir_cf_node *node)
{
   assert(node->type != nir_cf_node_block && !node->list);

   nir_block *tail = split_block(shader, cursor);
   splice_after(&cursor.block->cf_node, node, node);
   update_blocks(shader, cursor.block, tail);
}

nir_cf_list *
nir_cf_extract(nir_shader *shader, nir_cursor begin, nir_cursor end)
{
   nir_cf_list *source = begin.block->cf_node.list;
   assert(end.block->cf_node.list == source);

   nir_block *tail = split_block(shader, end);
   if (begin.next == end.next)
      begin.next = NULL;
   nir_block *head = split_block(shader, begin);

   nir_cf_list *list = arena_new(shader->arena, nir_cf_list);
   link_nodes(list, tail->cf_node.prev, NULL);
   link_nodes(list, NULL, &head->cf_node);
   nir_foreach_cf_node(node, list)
      node->list = list;

   link_nodes(source, &begin.block->cf_node, &tail->cf_node);
   stitch_block(begin.block);

   update_blocks(shader, head, nir_last_block(list));
   update_successors(shader, begin.block);
   return list;
}

nir_cursor
nir_cf_reinsert(nir_shader *shader, nir_cf_list *list, nir_cursor cursor)
{
   nir_block *last =
      list->first == list->last ? cursor.block : nir_last_block(list);

   split_block(shader, cursor);
   splice_after(&cursor.block->cf_node, list->first, list->last);
   stitch_block(cursor.block);
   stitch_block(last);

   update_blocks(shader, cursor.block, last);
   return (nir_cursor){last, cursor.next};
}

void
nir_cf_node_remove(nir_shader *shader, nir_cf_node *node)
{
   nir_cf_extract(shader, nir_before_cf_node(node), nir_after_cf_node(node));
}
