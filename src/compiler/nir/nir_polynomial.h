/* SPDX-License-Identifier: MIT */

/* A tree of sums and products, flattened into terms.
 *
 * A value that costs nothing to compute, because it is a constant or the CPU
 * supplies it, is a coefficient. Any other is a factor. Flattening emits no
 * code, so a form can be weighed before it is built.
 */

#pragma once

#include "compiler/nir/nir_builder.h"

#define NIR_MAX_TERMS 24
#define NIR_MAX_FACTORS 4
#define NIR_MAX_SCALES 48

/* A product of coefficients, as a list that terms share the tails of. */
typedef struct nir_scale {
   const struct nir_scale *rest;
   nir_def *coefficient;
} nir_scale;

typedef struct {
   bool negate;
   uint8_t num_factors;
   uint8_t first_alike; /* the first term with the same factors */
   const nir_scale *scale;
   nir_def *factors[NIR_MAX_FACTORS];
} nir_term;

typedef enum {
   NIR_EXPAND_LOCAL, /* only what nothing else uses, and without distributing */
   NIR_EXPAND_SCALED, /* also distribute coefficients over sums */
   NIR_EXPAND_SHARED, /* also through values that have other users */
} nir_expansion;

typedef struct {
   nir_rank free_rank; /* the highest rank of a coefficient */
   nir_expansion expansion;
   const nir_block *block;

   unsigned num_terms, num_scales;
   bool overflowed;

   /* A wider expansion would have gone further. */
   bool met_scaled_sum, met_shared;

   /* Of the tree as it stands, in multiply-adds, leaving out shared values. */
   unsigned old_cost;

   /* Of the new form, in which these terms have had `common` taken out. */
   unsigned cost;
   uint32_t factored_terms;
   nir_def *common;

   /* Sets of terms: the first of each kind, and those with a coefficient. */
   uint32_t distinct_terms, scaled_terms;

   nir_term terms[NIR_MAX_TERMS];
   nir_scale scales[NIR_MAX_SCALES];
} nir_polynomial;

/* Returns false if the tree is too large, or must keep its order. */
bool nir_polynomial_flatten(nir_polynomial *p, nir_def *root,
                            nir_rank free_rank, nir_expansion expansion);

nir_def *nir_polynomial_build(nir_builder *b, const nir_polynomial *p);
