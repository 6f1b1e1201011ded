/* SPDX-License-Identifier: MIT */

#include "compiler/nir/nir_usage.h"

static bool
has_edges(nir_op op)
{
   switch (op) {
   case nir_op_ffloor:
   case nir_op_fceil:
   case nir_op_ftrunc:
   case nir_op_ffract:
   case nir_op_fmod:
   case nir_op_fsign:
   case nir_op_f2i:
   case nir_op_feq:
   case nir_op_fneu:
   case nir_op_load_uniform_indexed:
   case nir_op_load_constant_indexed:
      return true;
   default:
      return false;
   }
}

/* Whether the result is one of the sources, but for its sign. */
static bool
passes_on(nir_op op)
{
   return op == nir_op_bcsel || op == nir_op_phi || op == nir_op_fmin ||
          op == nir_op_fmax || op == nir_op_fsat || op == nir_op_fabs;
}

static void
visit_other(nir_usage *usage, const nir_instr *user)
{
   unsigned flags = NIR_USED_AS_ROOT | NIR_USED_UNSCALED;

   if (has_edges(user->op))
      flags |= NIR_USED_AT_AN_EDGE;
   else if (passes_on(user->op))
      flags |= usage[user->index].flags & NIR_USED_AT_AN_EDGE;
   if (user->op == nir_op_store_output && user->slot / 4 == VARYING_SLOT_POS)
      flags |= NIR_USED_AS_POSITION;

   nir_foreach_src(src, user)
      usage[src->index].flags |= flags;
}

/* Whether coefficients may meet through a source, or its terms be merged. */
static bool
may_improve(const nir_usage *usage, const nir_instr *user, unsigned i,
            nir_rank free_rank)
{
   const nir_def *src = user->src[i];
   uint32_t root = usage[user->index].root;

   if (src->rank <= free_rank)
      return user->op == nir_op_fadd &&
             (usage[root].flags & NIR_TREE_HAS_OFFSET);
   if (usage[src->index].root == root && !(i && src == user->src[0]))
      return true;
   if (src->op == nir_op_fdiv || src->op == nir_op_bcsel ||
       user->op == nir_op_fdiv)
      return true;
   return user->op == nir_op_fmul && nir_op_is_in_trees(src->op) &&
          (user->src[!i]->rank <= free_rank ||
           (src->op != nir_op_fadd && src->num_uses <= 1));
}

static void
visit_tree_node(nir_usage *usage, const nir_instr *user, nir_rank free_rank)
{
   nir_usage *own = &usage[user->index];
   unsigned inherited =
      own->flags & (NIR_USED_AT_AN_EDGE | NIR_USED_AS_POSITION);
   bool is_product = user->op == nir_op_fmul || user->op == nir_op_fdiv;

   if (own->flags & NIR_USED_AS_ROOT)
      own->root = user->index;

   for (unsigned i = 0; i < user->num_srcs; i++) {
      const nir_def *src = user->src[i];
      bool is_divisor = user->op == nir_op_fdiv && i == 1;
      unsigned flags = inherited;

      if (!is_product || is_divisor || user->src[!i]->rank > free_rank)
         flags |= NIR_USED_UNSCALED;
      if (src->num_uses > 1 || src->block != user->block || user->exact ||
          is_divisor || (is_product && src->op == nir_op_fadd))
         flags |= NIR_USED_AS_ROOT;

      if (may_improve(usage, user, i, free_rank))
         usage[own->root].flags |= NIR_TREE_MAY_IMPROVE;
      if (user->op == nir_op_fadd && src->rank <= free_rank)
         usage[own->root].flags |= NIR_TREE_HAS_OFFSET;

      usage[src->index].flags |= flags;
      usage[src->index].root = own->root;
   }
}

/* A vector's lanes follow each other, so the last product is the one to ask.
 * Terms of one sum are no lanes: they have a common factor instead.
 */
static void
find_shared_operand(nir_usage *usage, const nir_instr *product,
                    nir_rank free_rank)
{
   int inner = nir_inner_product(product, free_rank);
   nir_usage *own = &usage[product->index];

   for (unsigned i = 0; i < 2 && inner >= 0; i++) {
      nir_usage *operand = &usage[product->src[inner]->src[i]->index];
      const nir_instr *other = operand->last_product;

      if (other && other->src[!inner] == product->src[!inner] &&
          other->src[inner]->op == nir_op_fmul &&
          usage[other->index].root != own->root)
         own->shared_operand = usage[other->index].shared_operand = 1 + i;
      operand->last_product = product;
   }
}

nir_usage *
nir_find_usage(const nir_shader *shader, nir_rank free_rank,
               bool *any_may_improve)
{
   nir_usage *usage = arena_array(shader->arena, nir_usage, shader->num_defs);

   *any_may_improve = false;
   nir_foreach_block_reverse(block, nir_shader_body(shader)) {
      nir_foreach_instr_reverse(instr, block) {
         if (!instr->num_srcs || instr->rank <= free_rank)
            continue;

         if (!nir_op_is_in_trees(instr->op)) {
            visit_other(usage, instr);
            continue;
         }

         visit_tree_node(usage, instr, free_rank);
         if (usage[usage[instr->index].root].flags & NIR_TREE_MAY_IMPROVE) {
            *any_may_improve = true;
            if (instr->op == nir_op_fmul)
               find_shared_operand(usage, instr, free_rank);
         }
      }
   }
   return usage;
}
