/* SPDX-License-Identifier: MIT */

/* Range analysis: one step, from the sources' facts to the result's. As in
 * GLSL, nothing is promised about a NaN.
 */

#include <math.h>

#include "compiler/nir/nir_private.h"

enum {
   GE_ZERO = NIR_RANGE_GE_ZERO,
   LE_ZERO = NIR_RANGE_LE_ZERO,
   GE_MINUS_ONE = NIR_RANGE_GE_MINUS_ONE,
   LE_ONE = NIR_RANGE_LE_ONE,
   INTEGRAL = NIR_RANGE_INTEGRAL,

   NON_NEGATIVE = GE_ZERO | GE_MINUS_ONE, /* also the mask of lower bounds */
   NON_POSITIVE = LE_ZERO | LE_ONE,       /* and of upper bounds */
   WITHIN_ONE = GE_MINUS_ONE | LE_ONE,
};

static unsigned
when(bool condition, unsigned facts)
{
   return condition ? facts : 0;
}

static bool
has(unsigned range, unsigned facts)
{
   return (range & facts) == facts;
}

unsigned
nir_float_range(float x)
{
   return when(x >= 0, GE_ZERO) | when(x <= 0, LE_ZERO) |
          when(x >= -1, GE_MINUS_ONE) | when(x <= 1, LE_ONE) |
          when(fabsf(x) < 0x1p31f && x == (int32_t)x, INTEGRAL);
}

static unsigned
negate(unsigned x)
{
   return when(x & GE_ZERO, LE_ZERO) | when(x & LE_ZERO, GE_ZERO) |
          when(x & GE_MINUS_ONE, LE_ONE) | when(x & LE_ONE, GE_MINUS_ONE) |
          (x & INTEGRAL);
}

/* What `addend` proves about addend + x. */
static unsigned
range_of_sum(const nir_def *addend, unsigned x)
{
   float constant = nir_is_const(addend) ? addend->value.f32 : 0;

   return when(addend->range & GE_ZERO, x & NON_NEGATIVE) |
          when(addend->range & LE_ZERO, x & NON_POSITIVE) |
          when(constant >= 1 && (x & GE_MINUS_ONE), NON_NEGATIVE) |
          when(constant <= -1 && (x & LE_ONE), NON_POSITIVE);
}

static unsigned
range_of_product(nir_def *const *src, unsigned x, unsigned y)
{
   unsigned signs = GE_ZERO | LE_ZERO;

   return when((x & y & signs) || src[0] == src[1], NON_NEGATIVE) |
          when((x & signs) && (y & signs) && !(x & y & signs), NON_POSITIVE) |
          when(has(x & y, WITHIN_ONE), WITHIN_ONE) | (x & y & INTEGRAL);
}

unsigned
nir_infer_range(nir_op op, nir_def *const *src)
{
   unsigned x = src[0]->range;
   unsigned y = nir_op_infos[op].num_srcs > 1 ? src[1]->range : 0;

   switch (op) {
   case nir_op_fadd:
      return range_of_sum(src[0], y) | range_of_sum(src[1], x) |
             (x & y & INTEGRAL);
   case nir_op_fmul:
      return range_of_product(src, x, y);
   case nir_op_fdiv:
      return when(x & y & GE_ZERO, NON_NEGATIVE);
   case nir_op_fmin:
      return ((x | y) & NON_POSITIVE) | (x & y);
   case nir_op_fmax:
      return ((x | y) & NON_NEGATIVE) | (x & y);
   case nir_op_fpow:
      return when(x & GE_ZERO, NON_NEGATIVE) |
             when(has(x, NIR_RANGE_UNIT) && (y & GE_ZERO), LE_ONE);

   case nir_op_fneg:
      return negate(x);
   case nir_op_fabs:
      return NON_NEGATIVE | when(has(x, WITHIN_ONE), LE_ONE) | (x & INTEGRAL);
   case nir_op_fsat:
      return NIR_RANGE_UNIT | (x & INTEGRAL);
   case nir_op_ffract:
      return NIR_RANGE_UNIT;
   case nir_op_fsign:
      return x | WITHIN_ONE | INTEGRAL;
   case nir_op_ffloor:
   case nir_op_fceil:
   case nir_op_ftrunc:
      return x | INTEGRAL;
   case nir_op_frcp:
      return when(x & GE_ZERO, NON_NEGATIVE);
   case nir_op_frsq:
      return NON_NEGATIVE;
   case nir_op_fsqrt:
      return NON_NEGATIVE | (x & LE_ONE);
   case nir_op_fexp2:
      return NON_NEGATIVE | when(x & LE_ZERO, LE_ONE);
   case nir_op_flog2:
      return when(x & LE_ONE, NON_POSITIVE);
   case nir_op_fsin:
   case nir_op_fcos:
   case nir_op_fsin_turns:
   case nir_op_fcos_turns:
   case nir_op_fsin_reduced:
   case nir_op_fcos_reduced:
      return WITHIN_ONE;

   case nir_op_i2f:
      return INTEGRAL;
   case nir_op_b2f:
   case nir_op_slt:
   case nir_op_sge:
   case nir_op_seq:
   case nir_op_sne:
      return NIR_RANGE_ZERO_OR_ONE;
   case nir_op_bcsel:
   case nir_op_fcsel:
   case nir_op_fcsel_ge:
   case nir_op_fcsel_gt_half:
      return y & src[2]->range;
   default:
      return 0;
   }
}
