/* SPDX-License-Identifier: MIT */

#include <math.h>
#include <stdlib.h>

#include "util/bitset.h"
#include "util/diag.h"
#include "util/rand.h"
#include "util/tests/unit.h"

static void
allocate_for_ever(void *arena)
{
   for (;;)
      arena_alloc(arena, 1000);
}

static void
allocate_overflowing_array(void *arena)
{
   arena_array(arena, uint64_t, SIZE_MAX / 8 + 2);
}

static void
arena_rewinds_to_a_mark(void **state)
{
   struct arena arena = {0};
   char *kept = arena_strdup(&arena, "kept");
   const struct arena mark = arena;

   /* Small requests, and one that gets huge pages. */
   for (unsigned i = 0; i < 1000; i++)
      arena_zalloc(&arena, 1000);
   arena_zalloc(&arena, 3 << 20);
   arena_rewind(&arena, &mark);

   assert_int_equal(arena.size, mark.size);
   arena_zalloc(&arena, 1000);
   assert_string_equal(kept, "kept");
   arena_finish(&arena);
}

static void
arena_stops_at_its_limit(void **state)
{
   struct arena arena = {.limit = 1 << 20};

   assert_false(arena_try(&arena, allocate_overflowing_array, &arena));
   assert_false(arena_try(&arena, allocate_for_ever, &arena));
   assert_in_range(arena.size, 1 << 19, 1 << 20);
   assert_null(arena.out_of_memory);
   arena_finish(&arena);
}

static void
bitset_visits_its_members(void **state)
{
   BITSET_WORD set[BITSET_WORDS(100)] = {0};
   unsigned sum = 0;

   BITSET_SET(set, 31);
   BITSET_SET(set, 32);
   BITSET_SET(set, 99);
   BITSET_FOREACH_SET(bit, set, 100)
      sum += bit;
   assert_int_equal(sum, 31 + 32 + 99);
}

static void
floats_print_short_and_read_back(void **state)
{
   struct arena arena = {0};
   struct strbuf text = {&arena};
   uint64_t seed = 1;

   strbuf_float(&text, 0.1f);
   strbuf_float(&text, -2.0f);
   assert_string_equal(strbuf_str(&text), "0.1-2.0");

   for (unsigned i = 0; i < 2000; i++) {
      float value = uif(util_rand(&seed));
      text = (struct strbuf){&arena};
      strbuf_float(&text, value);
      if (!isnan(value))
         assert_int_equal(fui(strtof(strbuf_str(&text), NULL)), fui(value));
   }
   arena_finish(&arena);
}

static void
messages_find_their_line_whatever_ends_it(void **state)
{
   static const char second[] = "a\r\nb\rc\n\t\xc3\xa9 \033x";
   struct arena arena = {0};
   struct diag_log log = {&arena};
   struct strbuf text = {&arena};

   diag_add_source(&log, "first", "one\n", 4);
   const struct diag_source *source =
      diag_add_source(&log, "second", second, strlen(second));
   diag_error(&log, source->base + strlen(second) - 1, "here");
   diag_note(&log, SOURCE_LOC_NONE, "nowhere");
   diag_print(&log, &text, false);

   assert_string_equal(strbuf_str(&text), "second:4:6: error: here\n"
                                          "\t\xc3\xa9 ?x\n"
                                          "\t   ^\n"
                                          "note: nowhere\n");
   arena_finish(&arena);
}

static void
warnings_do_not_crowd_out_the_first_error(void **state)
{
   struct arena arena = {0};
   struct diag_log log = {&arena};

   for (unsigned i = 0; i < DIAG_MAX_MESSAGES + 5; i++)
      diag_warning(&log, SOURCE_LOC_NONE, "minor");
   diag_error(&log, SOURCE_LOC_NONE, "major");

   assert_string_equal(util_dynarray_top(&log.messages).text, "major");
   assert_int_equal(log.num_dropped, 5);
   arena_finish(&arena);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(arena_rewinds_to_a_mark),
      cmocka_unit_test(arena_stops_at_its_limit),
      cmocka_unit_test(bitset_visits_its_members),
      cmocka_unit_test(floats_print_short_and_read_back),
      cmocka_unit_test(messages_find_their_line_whatever_ends_it),
      cmocka_unit_test(warnings_do_not_crowd_out_the_first_error),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
