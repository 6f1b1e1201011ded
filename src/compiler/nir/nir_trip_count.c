/* SPDX-License-Identifier: MIT */

#include "compiler/nir/nir_trip_count.h"

#include <math.h>

/* A float holds every integer up to this. */
#define FLOAT_EXACT_RANGE 0x1p24

static const struct nir_trips unknown = {NIR_TRIPS_UNKNOWN};
static const struct nir_trips endless = {NIR_TRIPS_ENDLESS};

static bool
exits(const struct nir_counter *c, double value)
{
   return c->exit_when & (value < c->limit    ? COMPARE_FUNC_LESS
                          : value == c->limit ? COMPARE_FUNC_EQUAL
                                              : COMPARE_FUNC_GREATER);
}

static bool
in_range(const struct nir_counter *c, double value)
{
   return c->is_float ? isfinite(value)
                      : value >= INT32_MIN && value <= INT32_MAX;
}

/* A double is wide enough that rounding it gives the float result. */
static double
next_value(const struct nir_counter *c, double value)
{
   double result = c->op == NIR_COUNTER_ADD   ? value + c->step
                   : c->op == NIR_COUNTER_MUL ? value * c->step
                                              : value / c->step;
   return c->is_float ? (float)result : trunc(result);
}

static struct nir_trips
count_by_stepping(const struct nir_counter *c, double value)
{
   for (uint32_t count = 0; count <= NIR_MAX_TRIP_COUNT_STEPS; count++) {
      if (!in_range(c, value))
         break;
      if (exits(c, value))
         return (struct nir_trips){NIR_TRIPS_COUNTED, count};

      double next = next_value(c, value);
      if (next == value)
         return endless;
      value = next;
   }
   return unknown;
}

/* The value of the lowest set bit of a float that is not zero. */
static double
lowest_bit(double value)
{
   int exponent;
   uint32_t mantissa = frexp(fabs(value), &exponent) * FLOAT_EXACT_RANGE;
   return ldexp(mantissa & -mantissa, exponent) / FLOAT_EXACT_RANGE;
}

/* Whether adding the step leads from first to last with no rounding. */
static bool
is_exact(const struct nir_counter *c, double first, double last)
{
   if (!c->is_float)
      return in_range(c, last);

   double unit = lowest_bit(c->step);
   if (first != 0)
      unit = fmin(unit, lowest_bit(first));
   return isfinite((float)last) &&
          fmax(fabs(first), fabs(last)) <= unit * FLOAT_EXACT_RANGE;
}

/* The test's answer can change only where the counter meets the limit, so
 * the steps on either side of that are all the candidates.
 */
static struct nir_trips
count_by_division(const struct nir_counter *c, double first)
{
   double before_limit = fmax(floor((c->limit - first) / c->step), 0);

   for (unsigned past = 0; past < 2; past++) {
      double count = before_limit + past, last = first + count * c->step;
      if (count > UINT32_MAX || !is_exact(c, first, last))
         return c->is_float ? count_by_stepping(c, first) : unknown;
      if (exits(c, last))
         return (struct nir_trips){NIR_TRIPS_COUNTED, count};
   }

   /* The chips count in floats, so no integer wraps round to meet the limit. */
   return endless;
}

struct nir_trips
nir_trip_count(const struct nir_counter *c)
{
   double first = c->steps_first ? next_value(c, c->start) : c->start;

   if (!in_range(c, first) || !isfinite(c->step) || !isfinite(c->limit))
      return unknown;
   if (c->op == NIR_COUNTER_ADD && c->step != 0 && !exits(c, first))
      return count_by_division(c, first);
   return count_by_stepping(c, first);
}
