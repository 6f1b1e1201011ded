/* SPDX-License-Identifier: MIT */

/* What a text file of cases cannot hold: odd bytes, and very many. */

#include <stdlib.h>

#include "compiler/glsl/pp/tests/pp_test_util.h"
#include "util/rand.h"
#include "util/tests/unit.h"

/* The copy has no NUL after it, so ASan sees any read past the end. */
static void
expect_output(const char *text, size_t length, const char *expected)
{
   struct arena arena = {0};
   struct strbuf out = {&arena};
   char *copy = memcpy(malloc(MAX2(length, 1)), text, length);

   preprocess(copy, length, NULL, &out);
   if (!strstr(strbuf_str(&out), expected))
      fail_msg("no \"%s\" in \"%.300s\"", expected, strbuf_str(&out));
   free(copy);
   arena_finish(&arena);
}

#define EXPECT(text, expected) expect_output(text, sizeof(text) - 1, expected)

static void
line_endings(void **state)
{
#define SHADER(NL)                                                      \
   "#version 120" NL "#define A 1 \\" NL "+ 2 // caf\xe9" NL "#if 0" NL \
   "no" NL "#endif" NL "A wo\\" NL "rd /* \xc3\xa9" NL "*/ __LINE__"

   EXPECT(SHADER("\n"), "1 + 2 word 9\n");
   EXPECT(SHADER("\r\n") "\r\n", "1 + 2 word 9\n");
   EXPECT(SHADER("\r"), "1 + 2 word 9\n");
   EXPECT("\xef\xbb\xbf" SHADER("\n") "\0\0", "1 + 2 word 9\n");
}

static void
other_encodings(void **state)
{
   EXPECT("\xff\xfev\0o\0", "UTF-16");
   EXPECT("\177ELF\2\1\1\0\0\1", "binary");
   EXPECT("caf\xc3\xa9", "stray '\xc3\xa9'");
}

static void
every_prefix_ends(void **state)
{
   static const char text[] =
      "#version 120\n#define F(a, b) a ## b /* c */\\\r\n 1.5e+3f\n#if 0 // d\n"
      "# /* e */ if\n#endif\n#elif defined(F) && 0x1f\nF(x, (y)) <<= "
      "\\\n#endif";

   for (size_t length = 0; length < sizeof(text); length++)
      expect_output(text, length, "\n");
}

static void
expect_refusal(const char *head, const char *repeated, unsigned count,
               const char *tail, const char *expected)
{
   struct arena arena = {0};
   struct strbuf text = {&arena};

   strbuf_puts(&text, head);
   while (count--)
      strbuf_puts(&text, repeated);
   strbuf_puts(&text, tail);
   expect_output(text.chars.data, text.chars.count, expected);
   arena_finish(&arena);
}

static void
limits(void **state)
{
   expect_refusal("#if ", "(", 100000, "\n", "more than 200 nested operators");
   expect_refusal("#if ", "-!", 100000, "\n", "more than 200 nested operators");
   expect_refusal("", "a", 70000, "\n", "more than 65000 characters");
   expect_refusal("", "                ", (GLSL_MAX_SOURCE_SIZE >> 4) + 1, "",
                  "larger than 16 MiB");
   expect_refusal("#define D(x) x x x x x x x x\n", "D(", 9, "a)))))))))",
                  "tokens in macros");
}

static void
nested_calls(void **state)
{
   char closing[GLSL_MAX_PP_NESTING + 2] = {0};

   memset(closing, ')', GLSL_MAX_PP_NESTING + 1);
   expect_refusal("#define F(x) x\n", "F(", GLSL_MAX_PP_NESTING + 1, closing,
                  "more than 200 nested macro calls");
}

static void
floats_round_as_strtof_does(void **state)
{
   uint64_t seed = 1;

   for (unsigned round = 0; round < 5000; round++) {
      struct arena arena = {0};
      struct strbuf expected = {&arena};
      char text[16] = {0};
      unsigned length = 2 + util_rand_below(&seed, 10);

      for (unsigned i = 0; i < length; i++)
         text[i] = '0' + util_rand_below(&seed, 10);
      text[util_rand_below(&seed, length)] = '.';

      strbuf_float(&expected, strtof(text, NULL));
      strbuf_putc(&expected, '\n');
      expect_output(text, length, strbuf_str(&expected));
      arena_finish(&arena);
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(line_endings),
      cmocka_unit_test(other_encodings),
      cmocka_unit_test(every_prefix_ends),
      cmocka_unit_test(limits),
      cmocka_unit_test(nested_calls),
      cmocka_unit_test(floats_round_as_strtof_does),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
