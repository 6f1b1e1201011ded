/* SPDX-License-Identifier: MIT */

#include "amd/r300-sim/sim_format.h"
#include "amd/r300-sim/sim_numbers.h"
#include "amd/r300/r300_float.h"
#include "util/rand.h"
#include "util/tests/unit.h"

static void
halves_survive_a_round_trip(void **state)
{
   for (unsigned half = 0; half <= UINT16_MAX; half++) {
      float value = sim_half_to_float(half);

      if (!isnan(value))
         assert_int_equal(sim_float_to_half(value), half);
   }
   assert_true(sim_half_to_float(0x3555) == 0x1.554p-2f);
   assert_int_equal(sim_float_to_half(65519), 0x7bff);
   assert_int_equal(sim_float_to_half(65520), 0x7c00);
}

/* Mesa copies depth buffers by drawing them as colours. */
static void
normalised_components_survive_24_bit_floats(void **state)
{
   for (unsigned bits = 1; bits <= 12; bits++) {
      const struct sim_format format = {2, .bits = {bits}};

      for (uint32_t n = 0; n <= BITFIELD_MASK(bits); n++) {
         uint32_t words[SIM_LANES] = {0};
         struct lanes value;

         lanes_fill(&value,
                    sim_round(SIM_FP24, sim_format_decode(&format, 0, n)));
         sim_format_pack(&format, 0, &value, words);
         assert_int_equal(words[SIM_LANES - 1], n);
      }
   }
}

static void
rounding_gives_the_24_bit_float_towards_zero(void **state)
{
   uint64_t seed = 1;

   for (unsigned i = 0; i < 100000; i++) {
      float x = uif(util_rand(&seed)), rounded = sim_round(SIM_FP24, x);

      if (fabsf(x) >= 0x1p64f) {
         assert_true(rounded == copysignf(INFINITY, x));
      } else if (fabsf(x) < 0x1p-62f) {
         assert_true(rounded == 0);
      } else if (!isnan(x)) {
         assert_true(r300_fp24_to_float(r300_float_to_fp24(rounded)) ==
                     rounded);
         assert_true(rounded / x <= 1 && (double)rounded / x > 1 - 0x1p-16);
      }
   }
}

static void
floor_agrees_with_libm(void **state)
{
   uint64_t seed = 2;

   for (unsigned i = 0; i < 100000; i++) {
      float x = uif(util_rand(&seed));
      assert_true(isnan(x) || sim_floor(x) == floorf(x));
   }
}

static void
zero_times_infinity_follows_the_rule(void **state)
{
   assert_true(sim_multiply(SIM_FP24, 0, INFINITY) == 0);
   assert_true(sim_multiply(SIM_FP24, NAN, 0) == 0);
   assert_true(isnan(sim_multiply(SIM_FP32, 0, INFINITY)));
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(halves_survive_a_round_trip),
      cmocka_unit_test(normalised_components_survive_24_bit_floats),
      cmocka_unit_test(rounding_gives_the_24_bit_float_towards_zero),
      cmocka_unit_test(floor_agrees_with_libm),
      cmocka_unit_test(zero_times_infinity_follows_the_rule),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
