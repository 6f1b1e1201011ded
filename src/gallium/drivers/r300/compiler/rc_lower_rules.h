/* SPDX-License-Identifier: MIT */

/* What the rules of rc_lower_rules.py may ask about the unit they lower for. */

#pragma once

#include "compiler/nir/nir_builder.h"
#include "compiler/nir/nir_search_helpers.h"

/* nir_builder::lower_data points at one of these. */
struct rc_unit {
   bool select;         /* fcsel_ge; with it come fabs and fsat */
   bool select_gt_half; /* fcsel_gt_half */
   bool compare;        /* slt and sge; with `select`, also seq and sne */
   bool sin_turns, sin_reduced;
};

static inline const struct rc_unit *
unit(const nir_builder *b)
{
   return b->lower_data;
}

static inline bool
is_within_one(const nir_def *def)
{
   return nir_has_range(def, NIR_RANGE_GE_MINUS_ONE | NIR_RANGE_LE_ONE);
}

/* Whether value != zero is a boolean that needs no more lowering. */
static inline bool
is_truth_test(const nir_def *value, const nir_def *zero)
{
   return is_zero_or_one(value) && nir_is_float(zero, 0);
}

/* Whether the difference of two constants is exact. */
static inline bool
is_exact_step(const nir_def *from, const nir_def *to)
{
   /* On i386, only an assignment or a cast rounds to a float. */
   float step = value_of(from) - value_of(to);
   return step == (double)value_of(from) - value_of(to);
}

nir_def *rc_lower_rules(nir_builder *b, nir_op op, nir_def *const *src);
