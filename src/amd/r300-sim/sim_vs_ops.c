/* SPDX-License-Identifier: MIT */

#include "sim_vs_ops.h"

#include <float.h>
#include <math.h>

/* The tests of each family of opcodes, in the order of their numbers. */
enum test {
   TEST_EQ,
   TEST_GT,
   TEST_GTE,
   TEST_NEQ
};

static struct scalar
derive(float value, struct scalar a, struct scalar b)
{
   return (struct scalar){value, a.undefined | b.undefined};
}

static struct scalar
test_zero(enum test test, struct scalar a)
{
   bool holds = test == TEST_EQ    ? a.value == 0
                : test == TEST_GT  ? a.value > 0
                : test == TEST_GTE ? a.value >= 0
                                   : a.value != 0;
   return derive(holds, a, a);
}

static struct scalar
choose(struct scalar condition, struct scalar a, struct scalar b)
{
   struct scalar chosen = condition.value != 0 ? a : b;
   return derive(chosen.value, chosen, condition);
}

static bool
is_zero(struct scalar a)
{
   return a.value == 0 && !a.undefined;
}

/* Zero times anything is zero. */
static struct scalar
mul(struct scalar a, struct scalar b)
{
   return is_zero(a) || is_zero(b) ? scalar(0)
                                   : derive(a.value * b.value, a, b);
}

static struct scalar
add(struct scalar a, struct scalar b)
{
   return derive(a.value + b.value, a, b);
}

static struct scalar
less(struct scalar a, struct scalar b)
{
   return derive(a.value < b.value, a, b);
}

static struct scalar
component_op(enum r300_pvs_vector_op op, struct scalar a, struct scalar b,
             struct scalar c)
{
   switch (op) {
   case R300_VE_MULTIPLY:
      return mul(a, b);
   case R300_VE_ADD:
      return add(a, b);
   case R300_VE_MULTIPLY_ADD:
      return add(mul(a, b), c);
   case R300_VE_MULTIPLYX2_ADD:
      return add(mul(mul(a, b), scalar(2)), c);
   case R300_VE_FRACTION:
      return derive(a.value - floorf(a.value), a, a);
   case R300_VE_MAXIMUM:
      return derive(MAX2(a.value, b.value), a, b);
   case R300_VE_MINIMUM:
      return derive(MIN2(a.value, b.value), a, b);
   case R300_VE_SET_GREATER_THAN_EQUAL:
      return derive(a.value >= b.value, a, b);
   case R300_VE_SET_LESS_THAN:
      return less(a, b);
   case R300_VE_SET_GREATER_THAN:
      return less(b, a);
   case R300_VE_SET_EQUAL:
      return derive(a.value == b.value, a, b);
   case R300_VE_SET_NOT_EQUAL:
      return derive(a.value != b.value, a, b);
   case R300_VE_FLT2FIX_DX:
      return derive(floorf(a.value), a, a);
   case R300_VE_FLT2FIX_DX_RND:
      return derive(floorf(a.value + 0.5f), a, a);
   case R300_VE_COND_MUX_EQ:
   case R300_VE_COND_MUX_GT:
   case R300_VE_COND_MUX_GTE:
      return choose(test_zero(op - R300_VE_COND_MUX_EQ, a), b, c);
   default:
      return UNDEFINED_SCALAR;
   }
}

static struct scalar
dot_product(const struct scalar *a, const struct scalar *b)
{
   struct scalar sum = mul(a[0], b[0]);

   for (unsigned i = 1; i < 4; i++)
      sum = add(sum, mul(a[i], b[i]));
   return sum;
}

static struct scalar
multiply_clamp(const struct scalar *a, const struct scalar *b,
               const struct scalar *c)
{
   struct scalar x = mul(a[0], b[0]), w = mul(a[3], b[3]);
   return choose(less(c[3], w), c[3], choose(less(c[0], x), x, c[0]));
}

static struct sim_vs_result
conditional_write(enum test test, const struct scalar *a,
                  const struct scalar *b)
{
   struct sim_vs_result result = {0};

   for (unsigned i = 0; i < 4; i++) {
      result.value.c[i] = derive(b[i].value, a[i], b[i]);
      if (is_zero(test_zero(test, a[i])))
         result.withheld |= BITFIELD_BIT(i);
   }
   return result;
}

/* The counter says how many levels ago the vertex was switched off. */
static struct sim_vs_result
new_counter(struct scalar counter)
{
   return (struct sim_vs_result){vec4_splat(counter), .sets_predicate = true};
}

/* A vertex that is already off does not depend on the tested value. */
static struct sim_vs_result
push_counter(enum test test, struct scalar counter, struct scalar tested)
{
   struct scalar stays_on =
      mul(test_zero(TEST_EQ, counter), test_zero(test, tested));
   return new_counter(choose(stays_on, scalar(0), add(counter, scalar(1))));
}

struct sim_vs_result
sim_vs_vector_op(enum r300_pvs_vector_op op, const struct vec4 src[3])
{
   const struct scalar *a = src[0].c, *b = src[1].c, *c = src[2].c;
   struct sim_vs_result result = {0};

   switch (op) {
   case R300_VE_DOT_PRODUCT:
      result.value = vec4_splat(dot_product(a, b));
      break;
   case R300_VE_DISTANCE_VECTOR:
      result.value = (struct vec4){{scalar(1), mul(a[1], b[1]), a[2], b[3]}};
      break;
   case R300_VE_MULTIPLY_CLAMP:
      result.value = vec4_splat(multiply_clamp(a, b, c));
      break;
   case R300_VE_PRED_SET_EQ_PUSH:
   case R300_VE_PRED_SET_GT_PUSH:
   case R300_VE_PRED_SET_GTE_PUSH:
   case R300_VE_PRED_SET_NEQ_PUSH:
      return push_counter(op - R300_VE_PRED_SET_EQ_PUSH, a[3], b[3]);
   case R300_VE_COND_WRITE_EQ:
   case R300_VE_COND_WRITE_GT:
   case R300_VE_COND_WRITE_GTE:
   case R300_VE_COND_WRITE_NEQ:
      return conditional_write(op - R300_VE_COND_WRITE_EQ, a, b);
   default:
      for (unsigned i = 0; i < 4; i++)
         result.value.c[i] = component_op(op, a[i], b[i], c[i]);
   }
   return result;
}

static float
power(float x, float n)
{
   if (x == 0)
      return n < 0 ? INFINITY : 0;
   return n == 0 ? 1 : copysignf(powf(fabsf(x), n), x);
}

static float
unary_math(enum r300_pvs_math_op op, float a)
{
   switch (op) {
   case R300_ME_EXP_BASEE_FF:
      return expf(a);
   case R300_ME_EXP_BASE2_FULL_DX:
      return exp2f(a);
   case R300_ME_LOG_BASE2_FULL_DX:
      return a == 0 ? -FLT_MAX : log2f(fabsf(a));
   case R300_ME_LOG_BASE2_IEEE:
      return log2f(fabsf(a));
   case R300_ME_RECIP_DX:
      return a == 0 ? FLT_MAX : 1 / a;
   case R300_ME_RECIP_FF:
      return a == 0 ? 0 : 1 / a;
   case R300_ME_RECIP_IEEE:
      return 1 / a;
   case R300_ME_RECIP_SQRT_DX:
      return a == 0 ? FLT_MAX : 1 / sqrtf(fabsf(a));
   case R300_ME_RECIP_SQRT_FF:
      return a == 0 ? 0 : 1 / sqrtf(fabsf(a));
   case R300_ME_RECIP_SQRT_IEEE:
      return 1 / sqrtf(fabsf(a));
   case R300_ME_SIN:
      return sinf(CLAMP(a, -M_PI, M_PI));
   case R300_ME_COS:
      return cosf(CLAMP(a, -M_PI, M_PI));
   default:
      return NAN;
   }
}

static struct scalar
scalar_math(enum r300_pvs_math_op op, struct scalar a, struct scalar b,
            struct scalar c)
{
   switch (op) {
   case R300_ME_MULTIPLY:
      /* Descriptions differ on whether the second factor is b or c. */
      return b.undefined == c.undefined && fui(b.value) == fui(c.value)
                ? mul(a, b)
                : UNDEFINED_SCALAR;
   case R300_ME_POWER_FUNC_FF:
      return derive(power(a.value, c.value), a, c);
   case R300_ME_POWER_FUNC_FF_CLAMP_B:
      return choose(less(a, b), scalar(0),
                    derive(power(a.value, c.value), a, c));
   case R300_ME_POWER_FUNC_FF_CLAMP_B1:
      return choose(less(a, b), scalar(0),
                    derive(a.value > 1 ? 1 : power(a.value, c.value), a, c));
   case R300_ME_POWER_FUNC_FF_CLAMP_01:
      return choose(less(scalar(0), a),
                    derive(a.value > 1 ? 1 : power(a.value, c.value), a, c),
                    scalar(0));
   default:
      return derive(unary_math(op, a.value), a, a);
   }
}

static struct vec4
split_exponential(struct scalar a)
{
   float whole = floorf(a.value);

   return (struct vec4){{derive(exp2f(whole), a, a),
                         derive(a.value > 128 ? 0 : a.value - whole, a, a),
                         derive(exp2f(a.value), a, a), scalar(1)}};
}

static struct vec4
split_logarithm(struct scalar a)
{
   int exponent;
   float mantissa = 2 * frexpf(fabsf(a.value), &exponent);

   return (struct vec4){{
      derive(a.value == 0 ? -FLT_MAX : exponent - 1, a, a),
      derive(a.value == 0 ? 1 : mantissa, a, a),
      derive(unary_math(R300_ME_LOG_BASE2_FULL_DX, a.value), a, a),
      scalar(1),
   }};
}

static struct vec4
light_coefficients(struct scalar a, struct scalar b, struct scalar c)
{
   struct scalar lit = less(scalar(0), b);
   float specular = power(MAX2(a.value, 0), CLAMP(c.value, -128, 128));

   return (struct vec4){{scalar(1), choose(lit, b, scalar(0)),
                         choose(lit, derive(specular, a, c), scalar(0)),
                         scalar(1)}};
}

struct sim_vs_result
sim_vs_math_op(enum r300_pvs_math_op op, struct scalar a, struct scalar b,
               struct scalar c)
{
   struct sim_vs_result result;

   switch (op) {
   case R300_ME_EXP_BASE2_DX:
      return (struct sim_vs_result){split_exponential(a)};
   case R300_ME_LOG_BASE2_DX:
      return (struct sim_vs_result){split_logarithm(a)};
   case R300_ME_LIGHT_COEFF_DX:
      return (struct sim_vs_result){light_coefficients(a, b, c)};
   case R300_ME_PRED_SET_EQ:
   case R300_ME_PRED_SET_GT:
   case R300_ME_PRED_SET_GTE:
   case R300_ME_PRED_SET_NEQ:
      return new_counter(
         test_zero(TEST_EQ, test_zero(op - R300_ME_PRED_SET_EQ, a)));
   case R300_ME_PRED_SET_INV:
      return new_counter(
         derive(a.value == 0 || a.value == 1 ? 1 - a.value : a.value, a, a));
   case R300_ME_PRED_SET_POP:
      return new_counter(derive(MAX2(a.value - 1, 0), a, a));
   case R300_ME_PRED_SET_CLR:
   case R300_ME_PRED_SET_RESTORE:
      result = new_counter(op == R300_ME_PRED_SET_CLR ? scalar(FLT_MAX) : a);
      result.writes_all = true;
      return result;
   default:
      return (struct sim_vs_result){vec4_splat(scalar_math(op, a, b, c))};
   }
}
