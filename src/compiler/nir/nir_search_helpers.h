/* SPDX-License-Identifier: MIT */

/* Conditions for algebraic rules. All take floats. */

#pragma once

#include <math.h>

#include "compiler/nir/nir_builder.h"

static inline float
value_of(const nir_def *constant)
{
   return constant->value.f32;
}

static inline bool
is_non_negative(const nir_def *def)
{
   return nir_has_range(def, NIR_RANGE_GE_ZERO);
}

static inline bool
is_non_positive(const nir_def *def)
{
   return nir_has_range(def, NIR_RANGE_LE_ZERO);
}

static inline bool
is_at_most_one(const nir_def *def)
{
   return nir_has_range(def, NIR_RANGE_LE_ONE);
}

static inline bool
is_unit(const nir_def *def)
{
   return nir_has_range(def, NIR_RANGE_UNIT);
}

static inline bool
is_integral(const nir_def *def)
{
   return nir_has_range(def, NIR_RANGE_INTEGRAL);
}

static inline bool
is_zero_or_one(const nir_def *def)
{
   return nir_has_range(def, NIR_RANGE_ZERO_OR_ONE);
}

static inline float
lower_bound(const nir_def *def)
{
   return nir_is_const(def)                            ? value_of(def)
          : is_non_negative(def)                       ? 0
          : nir_has_range(def, NIR_RANGE_GE_MINUS_ONE) ? -1
                                                       : -INFINITY;
}

static inline float
upper_bound(const nir_def *def)
{
   return nir_is_const(def)      ? value_of(def)
          : is_non_positive(def) ? 0
          : is_at_most_one(def)  ? 1
                                 : INFINITY;
}

static inline bool
is_at_most(const nir_def *low, const nir_def *high)
{
   return low->range && high->range && upper_bound(low) <= lower_bound(high);
}

/* The narrowest floats that we compile for reach about 2^-60 to 2^60. */
static inline bool
is_safe_magnitude(float value)
{
   return fabsf(value) > 0x1p-60f && fabsf(value) < 0x1p60f;
}

static inline bool
is_power_of_two(const nir_def *constant)
{
   return !(constant->value.u32 & 0x7fffff) &&
          is_safe_magnitude(value_of(constant));
}

static inline bool
can_merge_factors(const nir_def *k, const nir_def *m)
{
   return is_safe_magnitude(value_of(k) * value_of(m));
}

/* Adding a large number and taking it away again is a way to round. */
static inline bool
is_rounding_addend(const nir_def *constant)
{
   return !(fabsf(value_of(constant)) < 0x1p15f);
}

static inline bool
can_merge_addends(const nir_def *k, const nir_def *m)
{
   return !is_rounding_addend(k) && !is_rounding_addend(m);
}

static inline bool
is_moderate_power_of_two(const nir_def *constant)
{
   return is_power_of_two(constant) && value_of(constant) > 0x1p-10f &&
          value_of(constant) < 0x1p10f;
}

bool nir_is_cosine(const nir_def *def);
bool nir_is_square_of_unit_vector(const nir_def *def);

/* The data of nir_regroup_rules begins with the highest rank that is free. */
static inline bool
is_coefficient_for(const nir_builder *b, const nir_def *def)
{
   return def->rank <= *(const nir_rank *)b->lower_data;
}

/* Whether selecting `def` by the condition is likely to be cheaper than
 * selecting a result that also depends on `other`.
 */
static inline bool
is_better_to_select(const nir_builder *b, const nir_def *condition,
                    const nir_def *def, const nir_def *other)
{
   if (is_coefficient_for(b, def) && is_coefficient_for(b, condition))
      return true;
   return def->num_uses > other->num_uses ||
          (b->shader->stage == MESA_SHADER_VERTEX &&
           is_coefficient_for(b, def));
}
