/* SPDX-License-Identifier: MIT */

/* Trees of fadd, fneg and fmul, seen as flat sums of signed products.
 *
 * NIR has no fused multiply-add and no dot product. Both back ends look at the
 * whole sum instead, and choose between dot products and a chain of MADs.
 */

#pragma once

#include "compiler/nir/nir.h"

/* A longer sum has its beginning as a term. */
#define RC_SUM_MAX_TERMS 16

struct rc_term {
   const nir_def *def;
   /* Whether to multiply def's two sources, rather than to read def. */
   bool product;
   bool negate;
};

struct rc_sum {
   unsigned num_terms;
   struct rc_term term[RC_SUM_MAX_TERMS]; /* in source order */
};

struct rc_sum_node {
   uint32_t uses_in_sums;
   uint8_t num_terms;
   bool absorbed;
};

/* Gives a node for each def, by index. Needs nir_metadata_use_counts. */
const struct rc_sum_node *rc_find_sums(struct arena *arena,
                                       const nir_shader *shader);

/* Whether a def needs no instruction, because all its users are sums that take
 * it apart. An absorbed fmul may belong to several sums, as a MAD repeats it
 * for free. The result means nothing for an fneg.
 */
static inline bool
rc_sum_absorbs(const struct rc_sum_node *nodes, const nir_def *def)
{
   return nodes[def->index].absorbed;
}

/* For an fadd that is not absorbed. An exact one is never reassociated: it has
 * two terms, and the last exact fmul among them is a product in every program.
 */
void rc_sum_flatten(const struct rc_sum_node *nodes, const nir_def *root,
                    struct rc_sum *sum);
