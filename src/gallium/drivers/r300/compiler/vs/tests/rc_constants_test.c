/* SPDX-License-Identifier: MIT */

#include "gallium/drivers/r300/compiler/rc_constants.h"
#include "util/rand.h"
#include "util/tests/unit.h"

static const uint8_t swizzles[][4] = {{0, 1, 2, 3}, {1, 2, 0, 3}, {2, 0, 1, 3}};

static struct rc_constant
uniform(unsigned offset, bool negate)
{
   return (struct rc_constant){RC_CONSTANT_UNIFORM, negate, offset};
}

static unsigned
add_pair(struct rc_constants *file, unsigned a, unsigned b, bool negate_b,
         bool negate_each)
{
   struct rc_constant_request request = {
      .channel = {uniform(a, false), uniform(b, negate_b)},
      .lanes = 0xf,
      .negate_each = negate_each,
   };
   return rc_constants_add(file, &request).index;
}

static void
scalars_are_shared_before_lanes_are_taken(void **state)
{
   struct arena arena = {0};
   struct rc_constants file = {&arena};

   assert_int_equal(add_pair(&file, 0, 1, false, false), 0);
   assert_int_equal(add_pair(&file, 1, 0, true, true), 0);
   assert_int_equal(file.regs.data[0].used, 0x3);

   /* With one negation for the operand, -1 needs a lane beside 1. */
   assert_int_equal(add_pair(&file, 0, 1, true, false), 0);
   assert_int_equal(file.regs.data[0].used, 0x7);

   assert_int_equal(add_pair(&file, 2, 3, false, false), 1);
   assert_int_equal(add_pair(&file, 3, 2, false, false), 1);
   assert_int_equal(file.regs.data[1].used, 0x3);
   arena_finish(&arena);
}

static void
requests_use_an_array_and_its_gaps(void **state)
{
   struct arena arena = {0};
   struct rc_constants file = {&arena};

   rc_constants_reserve(&file, 8);
   for (unsigned i = 0; i < 24; i++)
      rc_constants_set(&file, i / 3, i % 3, uniform(i, false));

   assert_int_equal(add_pair(&file, 16, 15, false, false), 5);
   assert_int_equal(add_pair(&file, 21, 100, false, false), 7);
   assert_int_equal(file.regs.count, 8);
   arena_finish(&arena);
}

static struct rc_constant_request
random_request(uint64_t *seed)
{
   struct rc_constant_request request = {.swizzles = swizzles};
   request.num_swizzles = util_rand_below(seed, ARRAY_SIZE(swizzles) + 1);
   request.lanes = 1 + util_rand_below(seed, 15);
   request.negate_each = util_rand_below(seed, 2);

   u_foreach_bit(channel, request.lanes) {
      unsigned choice = util_rand_below(seed, 12);
      request.channel[channel] = choice < 3
                                    ? rc_constant_for_float(choice - 1.0f)
                                    : uniform(choice / 2, choice % 2);
   }
   return request;
}

static void
check(const struct rc_constants *file,
      const struct rc_constant_request *request, struct rc_constant_place place)
{
   u_foreach_bit(channel, request->lanes) {
      unsigned lane = place.lane[channel];
      struct rc_constant wanted = request->channel[channel];
      struct rc_constant got = file->regs.data[place.index].lane[lane];

      assert_true(rc_constant_same_source(got, wanted));
      if (wanted.id)
         assert_int_equal(got.negate ^ (place.negate >> channel & 1),
                          wanted.negate);

      if (request->num_swizzles)
         assert_int_equal(lane, swizzles[place.swizzle][channel]);
      else
         assert_true(request->lanes & BITFIELD_BIT(lane));
   }
   assert_true(request->negate_each || !place.negate ||
               place.negate == request->lanes);
}

static void
every_request_is_met_for_good(void **state)
{
   for (uint64_t i = 0; i < 300; i++) {
      uint64_t seed = i;
      struct arena arena = {0};
      struct rc_constants file = {&arena};
      struct rc_constant_request requests[30];
      struct rc_constant_place places[ARRAY_SIZE(requests)];

      for (unsigned r = 0; r < ARRAY_SIZE(requests); r++) {
         requests[r] = random_request(&seed);
         places[r] = rc_constants_add(&file, &requests[r]);
      }
      for (unsigned r = 0; r < ARRAY_SIZE(requests); r++)
         check(&file, &requests[r], places[r]);
      arena_finish(&arena);
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(scalars_are_shared_before_lanes_are_taken),
      cmocka_unit_test(requests_use_an_array_and_its_gaps),
      cmocka_unit_test(every_request_is_met_for_good),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
