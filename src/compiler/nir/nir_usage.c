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
static inline bool
may_improve(const nir_instr *user, const nir_def *src, bool is_scaled)
{
   if (src->op == nir_op_fdiv || src->op == nir_op_bcsel)
      return true;
   return user->op == nir_op_fmul && nir_op_is_in_trees(src->op) &&
          (is_scaled || (src->op != nir_op_fadd && src->num_uses <= 1));
}

static inline void
visit_operand(nir_usage *usage, const nir_instr *user, const nir_def *src,
              bool is_scaled, bool ends_tree)
{
   const nir_usage *own = &usage[user->index];
   nir_usage *operand = &usage[src->index];

   if (operand->root == own->root || may_improve(user, src, is_scaled))
      usage[own->root].flags |= NIR_TREE_MAY_IMPROVE;

   ends_tree |= src->num_uses > 1 || src->block != user->block || user->exact;
   operand->root = own->root;
   operand->flags |=
      (own->flags & (NIR_USED_AT_AN_EDGE | NIR_USED_AS_POSITION)) |
      (is_scaled ? 0 : NIR_USED_UNSCALED) | (ends_tree ? NIR_USED_AS_ROOT : 0);
}

static void
visit_tree_node(nir_usage *usage, const nir_instr *user, nir_rank free_rank)
{
   nir_usage *own = &usage[user->index];
   const nir_def *x = user->src[0], *y = user->src[user->num_srcs - 1];
   bool x_is_free = x->rank <= free_rank, y_is_free = y->rank <= free_rank;
   bool is_quotient = user->op == nir_op_fdiv;
   bool is_product = user->op == nir_op_fmul || is_quotient;

   if (own->flags & NIR_USED_AS_ROOT)
      own->root = user->index;

   uint8_t *tree = &usage[own->root].flags;
   if (is_quotient)
      *tree |= NIR_TREE_MAY_IMPROVE;
   else if (!is_product && (x_is_free || y_is_free))
      *tree |= *tree & NIR_TREE_HAS_OFFSET ? NIR_TREE_MAY_IMPROVE
                                           : NIR_TREE_HAS_OFFSET;

   if (!x_is_free) {
      visit_operand(usage, user, x, is_product && y_is_free,
                    is_product && x->op == nir_op_fadd);
   }
   if (!y_is_free && y != x) {
      visit_operand(usage, user, y, is_product && !is_quotient && x_is_free,
                    is_quotient || (is_product && y->op == nir_op_fadd));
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
nir_find_usage(const nir_shader *shader, nir_rank free_rank)
{
   nir_usage *usage = arena_array(shader->arena, nir_usage, shader->num_defs);

   nir_foreach_block_reverse(block, nir_shader_body(shader)) {
      nir_foreach_instr_reverse(instr, block) {
         if (!instr->num_srcs || instr->rank <= free_rank)
            continue;

         if (nir_op_is_in_trees(instr->op))
            visit_tree_node(usage, instr, free_rank);
         else
            visit_other(usage, instr);
         if (instr->op == nir_op_fmul)
            find_shared_operand(usage, instr, free_rank);
      }
   }
   return usage;
}
