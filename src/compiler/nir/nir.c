/* SPDX-License-Identifier: MIT */

/* Creating shaders and instructions, and finding the way around them. */

#include "compiler/nir/nir_instr_set.h"
#include "compiler/nir/nir_private.h"

nir_shader *
nir_shader_create(struct arena *arena, gl_shader_stage stage)
{
   nir_shader *shader = arena_new(arena, nir_shader);
   shader->arena = arena;
   shader->stage = stage;
   nir_function_create(shader);
   return shader;
}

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
   nir_instr *instr =
      arena_alloc(shader->arena, sizeof(*instr) + room * sizeof(nir_def *));

   *instr = (nir_instr){
      .op = op,
      .type = type,
      .rank = nir_op_infos[op].rank,
      .num_srcs = num_srcs,
      .index = shader->num_defs++,
      .src = (nir_def **)(instr + 1),
   };
   shader->has_op[op] = true;
   shader->valid_metadata = nir_metadata_none;
   return instr;
}

static nir_def *
intern_leaf(nir_shader *shader, nir_op op, nir_type type, nir_const_value value)
{
   nir_instr model = {.op = op, .type = type, .const_index = {value.u32}};
   nir_def **entry = nir_instr_set_entry(shader->arena, &shader->constant_set,
                                         &model, NULL, 64);

   if (!*entry) {
      nir_def *leaf = nir_instr_create(shader, op, type, 0);
      leaf->value = value;
      leaf->range = nir_instr_find_range(leaf);
      util_dynarray_append(shader->arena, &shader->constants, leaf);
      *entry = leaf;
   }
   return *entry;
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
