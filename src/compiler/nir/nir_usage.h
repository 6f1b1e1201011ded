/* SPDX-License-Identifier: MIT */

/* What reassociation needs to know about the users of each value. With no use
 * lists, it is found in one backward sweep.
 */

#pragma once

#include "compiler/nir/nir.h"

enum nir_usage_flags {
   NIR_USED_AS_ROOT = 1 << 0, /* it ends a tree of sums and products */
   NIR_USED_UNSCALED =
      1 << 1, /* not every user multiplies it by a coefficient */
   NIR_USED_AT_AN_EDGE = 1 << 2, /* in floor() or ==, where one bit matters */
   NIR_USED_AS_POSITION = 1 << 3,

   /* Of a root's tree. A sum of plain products cannot improve. */
   NIR_TREE_HAS_OFFSET = 1 << 4, /* a coefficient is one of its terms */
   NIR_TREE_MAY_IMPROVE = 1 << 5,
};

typedef struct {
   uint8_t flags;

   /* For (x * y) * z, where another lane of its vector has z too: 1 if that
    * lane shares x, 2 if it shares y. Else 0.
    */
   uint8_t shared_operand;

   uint32_t root;                 /* the index of its tree's root */
   const nir_instr *last_product; /* in which it is x or y */
} nir_usage;

/* By def. A coefficient has at most `free_rank`. Needs use counts. */
nir_usage *nir_find_usage(const nir_shader *shader, nir_rank free_rank);

static inline bool
nir_op_is_in_trees(nir_op op)
{
   return op == nir_op_fadd || op == nir_op_fmul || op == nir_op_fneg ||
          op == nir_op_fdiv;
}

/* Which source of a product is itself a product for it alone, or -1. */
static inline int
nir_inner_product(const nir_instr *product, nir_rank free_rank)
{
   for (int i = 0; i < 2; i++) {
      const nir_def *src = product->src[i];
      if (src->op == nir_op_fmul && src->num_uses <= 1 && !src->exact &&
          src->rank > free_rank && src->block == product->block)
         return i;
   }
   return -1;
}
