/* SPDX-License-Identifier: MIT */

/* Creating shaders and instructions, and finding the way around them. */

#include "compiler/nir/nir_private.h"

nir_function *
nir_function_create(nir_shader *shader)
{
   nir_function *function = arena_new(shader->arena, nir_function);
   function->index = shader->functions.count;
   nir_cf_list_init(shader, &function->body, NULL);
   util_dynarray_append(shader->arena, &shader->functions, function);
   return function;
}

uint32_t
nir_variable_create(nir_shader *shader, uint32_t num_elements)
{
   uint32_t base = shader->num_var_elements;
   shader->num_var_elements += num_elements;
   return base;
}

uint32_t
nir_add_constant_data(nir_shader *shader, const float *values, uint32_t count)
{
   uint32_t base = shader->constant_data.count;
   for (uint32_t i = 0; i < count; i++)
      util_dynarray_append(shader->arena, &shader->constant_data, values[i]);
   return base;
}

nir_instr *
nir_instr_create(nir_shader *shader, nir_op op, nir_type type,
                 unsigned num_srcs)
{
   /* A phi grows with its block's edges, by doubling. */
   unsigned room =
      op == nir_op_phi ? util_next_power_of_two(MAX2(num_srcs, 2)) : num_srcs;
   return nir_instr_allocate(shader, op, type, num_srcs, room);
}

/* The entry that holds a leaf, or else the empty one where it belongs. */
static inline nir_def **
find_leaf(const nir_shader *shader, nir_op op, nir_type type, uint32_t bits)
{
   uint32_t hash = (bits + (bits >> 17) + type) * 0x9e3779b1;
   uint32_t i = (uint64_t)hash * shader->constant_table_size >> 32;

   for (;; i = (i + 1) & (shader->constant_table_size - 1)) {
      nir_def *leaf = shader->constant_table[i];
      if (!leaf ||
          (leaf->value.u32 == bits && leaf->type == type && leaf->op == op))
         return &shader->constant_table[i];
   }
}

static void
resize_constant_table(nir_shader *shader, uint32_t size)
{
   shader->constant_table_size = size;
   shader->constant_table = arena_array(shader->arena, nir_def *, size);

   util_dynarray_foreach(&shader->constants, leaf)
      *find_leaf(shader, (*leaf)->op, (*leaf)->type, (*leaf)->value.u32) =
         *leaf;
}

static nir_def *
add_leaf(nir_shader *shader, nir_op op, nir_type type, nir_const_value value)
{
   nir_def *leaf = nir_instr_create(shader, op, type, 0);

   leaf->value = value;
   if (op == nir_op_const && type == nir_type_float)
      leaf->range = nir_float_range(value.f32);
   util_dynarray_append(shader->arena, &shader->constants, leaf);

   *find_leaf(shader, op, type, value.u32) = leaf;
   if (shader->constants.count * 2 > shader->constant_table_size)
      resize_constant_table(shader, shader->constant_table_size * 4);
   return leaf;
}

static inline nir_def *
intern_leaf(nir_shader *shader, nir_op op, nir_type type, nir_const_value value)
{
   nir_def *leaf = *find_leaf(shader, op, type, value.u32);
   return leaf ? leaf : add_leaf(shader, op, type, value);
}

nir_def *
nir_constant(nir_shader *shader, nir_type type, nir_const_value value)
{
   /* Hosts disagree about the bits of a NaN, and no rule keeps the sign of
    * zero, so each has one form.
    */
   if (type == nir_type_float && value.f32 == 0)
      value.u32 = 0;
   else if (type == nir_type_float && value.f32 != value.f32)
      value.u32 = 0x7fc00000;

   return intern_leaf(shader, nir_op_const, type, value);
}

nir_def *
nir_shader_undef(nir_shader *shader, nir_type type)
{
   return intern_leaf(shader, nir_op_undef, type, (nir_const_value){0});
}

nir_shader *
nir_shader_create(struct arena *arena, gl_shader_stage stage)
{
   nir_shader *shader = arena_new(arena, nir_shader);
   shader->arena = arena;
   shader->stage = stage;
   resize_constant_table(shader, 32);
   nir_function_create(shader);
   return shader;
}

nir_block *
nir_block_cf_tree_next(const nir_block *block)
{
   nir_cf_node *next = block->cf_node.next;
   if (next) {
      return nir_first_block(next->type == nir_cf_node_if
                                ? &nir_cf_node_as_if(next)->then_list
                                : &nir_cf_node_as_loop(next)->body);
   }

   nir_cf_node *parent = block->cf_node.list->parent;
   if (!parent)
      return NULL;
   if (parent->type == nir_cf_node_if &&
       block->cf_node.list == &nir_cf_node_as_if(parent)->then_list)
      return nir_first_block(&nir_cf_node_as_if(parent)->else_list);
   return nir_block_after(parent);
}

nir_block *
nir_block_cf_tree_prev(const nir_block *block)
{
   nir_cf_node *prev = block->cf_node.prev;
   if (prev) {
      return nir_last_block(prev->type == nir_cf_node_if
                               ? &nir_cf_node_as_if(prev)->else_list
                               : &nir_cf_node_as_loop(prev)->body);
   }

   nir_cf_node *parent = block->cf_node.list->parent;
   if (!parent)
      return NULL;
   if (parent->type == nir_cf_node_if &&
       block->cf_node.list == &nir_cf_node_as_if(parent)->else_list)
      return nir_last_block(&nir_cf_node_as_if(parent)->then_list);
   return nir_cf_node_as_block(parent->prev);
}

nir_loop *
nir_enclosing_loop(const nir_cf_node *node)
{
   nir_cf_node *parent = node->list->parent;
   while (parent && parent->type != nir_cf_node_loop)
      parent = parent->list->parent;
   return nir_cf_node_as_loop(parent);
}

bool
nir_cf_list_leads_to(const nir_cf_list *list, const nir_block *target)
{
   nir_foreach_block(block, list) {
      if (block->successors[0] == target)
         return true;
   }
   return false;
}

/* From the end, where the edges that are being edited tend to be. */
unsigned
nir_block_pred_index(const nir_block *block, const nir_block *pred)
{
   unsigned i = block->preds.count;
   do {
      assert(i > 0);
   } while (block->preds.data[--i] != pred);
   return i;
}
