/* SPDX-License-Identifier: MIT */

/* Compares each computed trip count with running the loop. */

#include <float.h>
#include <math.h>

#include "compiler/nir/nir_trip_count.h"
#include "util/rand.h"
#include "util/tests/unit.h"

#define MAX_RUN (2 * NIR_MAX_TRIP_COUNT_STEPS)

enum outcome {
   EXITED,
   OVERFLOWED,
   STILL_RUNNING
};

static bool
holds(enum compare_func func, double a, double b)
{
   const bool results[] = {false, a<b, a == b, a <= b, a> b, a != b, a >= b,
                           true};
   return results[func];
}

/* In the counter's own type. Returns false if it leaves that type's range. */
static bool
step(const struct nir_counter *c, double *value)
{
   if (c->is_float) {
      float a = *value, b = c->step;
      float next = c->op == NIR_COUNTER_ADD   ? a + b
                   : c->op == NIR_COUNTER_MUL ? a * b
                                              : a / b;
      *value = next;
      return isfinite(next);
   }

   int64_t a = *value, b = c->step;
   if (c->op == NIR_COUNTER_DIV && !b)
      return false;

   int64_t next = c->op == NIR_COUNTER_ADD   ? a + b
                  : c->op == NIR_COUNTER_MUL ? a * b
                                             : a / b;
   *value = next;
   return next == (int32_t)next;
}

static enum outcome
run(const struct nir_counter *c, uint32_t *count)
{
   double value = c->start;

   if (c->steps_first && !step(c, &value))
      return OVERFLOWED;
   for (*count = 0; *count < MAX_RUN; ++*count) {
      if (holds(c->exit_when, value, c->limit))
         return EXITED;
      if (!step(c, &value))
         return OVERFLOWED;
   }
   return STILL_RUNNING;
}

static double
random_value(uint64_t *seed, bool is_float)
{
   static const double int_edges[] = {
      0, 1, 2, 255, 256, 65536, INT32_MAX - 1, INT32_MAX, INT32_MIN + 1};
   static const float float_edges[] = {0,       0.1f,      0.3f,        1e-3f,
                                       FLT_MIN, 0x1p-149f, 0x1p24f - 2, 0x1p24f,
                                       1e30f,   FLT_MAX};
   double sign = util_rand_below(seed, 3) ? 1 : -1;

   if (!util_rand_below(seed, 4)) {
      return is_float
                ? sign *
                     float_edges[util_rand_below(seed, ARRAY_SIZE(float_edges))]
                : sign *
                     int_edges[util_rand_below(seed, ARRAY_SIZE(int_edges))];
   }

   double whole = sign * util_rand_below(seed, 40);
   return is_float ? (float)(whole / (1 + util_rand_below(seed, 8))) : whole;
}

static struct nir_counter
random_counter(uint64_t *seed)
{
   struct nir_counter c = {.is_float = util_rand_below(seed, 2)};

   c.steps_first = util_rand_below(seed, 2);
   c.op = util_rand_below(seed, 2) ? NIR_COUNTER_ADD : util_rand_below(seed, 3);
   c.exit_when = COMPARE_FUNC_LESS + util_rand_below(seed, 6);
   c.start = random_value(seed, c.is_float);
   c.step = random_value(seed, c.is_float);
   c.limit = random_value(seed, c.is_float);
   return c;
}

static bool
agrees(struct nir_trips trips, enum outcome outcome, uint32_t count)
{
   switch (trips.kind) {
   case NIR_TRIPS_COUNTED:
      return trips.count < MAX_RUN ? outcome == EXITED && count == trips.count
                                   : outcome == STILL_RUNNING;
   case NIR_TRIPS_ENDLESS:
      return outcome != EXITED;
   default:
      return outcome != EXITED || count > NIR_MAX_TRIP_COUNT_STEPS;
   }
}

static void
matches_running_the_loop(void **state)
{
   uint64_t seed = 1;

   for (unsigned i = 0; i < 10000; i++) {
      struct nir_counter c = random_counter(&seed);
      struct nir_trips trips = nir_trip_count(&c);
      uint32_t count = 0;
      enum outcome outcome = run(&c, &count);

      if (!agrees(trips, outcome, count)) {
         fail_msg(
            "case %u: start %.9g, op %d by %.9g, exit %d at %.9g: kind %d "
            "count %u, but outcome %d after %u",
            i, c.start, c.op, c.step, c.exit_when, c.limit, trips.kind,
            trips.count, outcome, count);
      }
   }
}

static void
long_counts_need_no_stepping(void **state)
{
   struct nir_counter c = {
      .exit_when = COMPARE_FUNC_GEQUAL, .start = -2e9, .step = 1, .limit = 2e9};
   assert_int_equal(nir_trip_count(&c).count, 4000000000u);

   c = (struct nir_counter){.is_float = true,
                            .exit_when = COMPARE_FUNC_GREATER,
                            .step = 0.25,
                            .limit = 1e6};
   assert_int_equal(nir_trip_count(&c).count, 4000001);
}

static void
comparisons_invert_and_swap(void **state)
{
   for (enum compare_func f = 0; f <= COMPARE_FUNC_ALWAYS; f++) {
      for (int a = -1; a <= 1; a++) {
         assert_int_equal(holds(compare_func_invert(f), a, 0), !holds(f, a, 0));
         assert_int_equal(holds(compare_func_swap(f), a, 0), holds(f, 0, a));
      }
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(matches_running_the_loop),
      cmocka_unit_test(long_counts_need_no_stepping),
      cmocka_unit_test(comparisons_invert_and_swap),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
