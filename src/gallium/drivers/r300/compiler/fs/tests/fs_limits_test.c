/* SPDX-License-Identifier: MIT */

/* Programs at and far past the limits, which are too long for golden files. */

#include "amd/r300/r300_check.h"
#include "gallium/drivers/r300/compiler/rc_backend.h"
#include "util/tests/unit.h"

static void
fail_check(void *data, const char *rule, const char *message)
{
   fail_msg("%s: %s", rule, message);
}

static bool
fits(const struct rc_stage *stage)
{
   for (unsigned i = 0; i < RC_NUM_RESOURCES; i++) {
      if (stage->usage[i].used > stage->usage[i].limit)
         return false;
   }
   return true;
}

/* Outputs %v<last>, and checks the code if it fits. */
static struct rc_stage
compile(struct strbuf *text, unsigned last, const char *chip_name,
        unsigned effort)
{
   struct arena *arena = text->arena;
   struct diag_log log = {arena};

   strbuf_printf(text, "store_output %%v%u slot=4\n", last);
   nir_shader *shader = nir_parse(
      arena, &log,
      diag_add_source(&log, "test", strbuf_str(text), text->chars.count));
   assert_non_null(shader);
   nir_metadata_require(shader,
                        nir_metadata_instr_index | nir_metadata_use_counts);

   const struct r300_chip *chip = r300_chip_by_name(chip_name);
   struct rc_target target = {arena, chip, chip->features, effort};
   struct rc_stage stage = {0};
   struct r300_fs_code code;
   struct rc_fs_inputs inputs;

   rc_compile_fs(&target, shader, &stage, &code, &inputs);
   if (fits(&stage))
      r300_check_fs(&(struct r300_checker){chip, chip->features, fail_check},
                    &code);
   return stage;
}

static struct strbuf
begin(struct arena *arena)
{
   struct strbuf text = {arena};

   strbuf_puts(&text, "shader fragment\n"
                      "%v0 = load_input slot=0\n"
                      "%y = load_input slot=1\n");
   return text;
}

static void
lookups_are_spread_when_temporaries_run_out(void **state)
{
   struct arena arena = {0};
   struct strbuf text = begin(&arena);

   for (unsigned i = 1; i <= 100; i++) {
      strbuf_printf(&text, "%%s%u = fadd %%v0, %u.0\n", i, i % 7 + 2);
      strbuf_printf(&text, "%%m%u = fmul %%s%u, %%y\n", i, i);
      strbuf_printf(&text, "%%t%u = tex s=%%m%u t=%%y\n", i, i);
      strbuf_printf(&text, "%%c%u = tex_channel %%t%u channel=0\n", i, i);
      strbuf_printf(&text, "%%v%u = fmax %%v%u, %%c%u\n", i, i - 1, i);
   }

   struct rc_stage stage = compile(&text, 100, "r420", 0);
   assert_true(fits(&stage));
   assert_int_equal(stage.usage[RC_TEX_INSTRUCTIONS].used, 100);
   assert_true(stage.usage[RC_INDIRECTIONS].used > 2);
   arena_finish(&arena);
}

static unsigned
count_constants(unsigned effort)
{
   struct arena arena = {0};
   struct strbuf text = begin(&arena);

   /* A presubtract wants every one of these in the lane of %y. */
   for (unsigned i = 1; i <= 40; i++) {
      strbuf_printf(&text, "%%k%u = load_uniform base=%u\n", i, 10 * i);
      strbuf_printf(&text, "%%s%u = fadd %%y, %%k%u\n", i, i);
      strbuf_printf(&text, "%%v%u = fmax %%v%u, %%s%u\n", i, i - 1, i);
   }

   unsigned count = compile(&text, 40, "r420", effort).usage[RC_CONSTANTS].used;
   arena_finish(&arena);
   return count;
}

static void
effort_spares_constants(void **state)
{
   assert_true(count_constants(0) > 32);
   assert_int_equal(count_constants(1), 10);
}

static void
a_huge_program_is_measured(void **state)
{
   struct arena arena = {0};
   struct strbuf text = begin(&arena);
   const unsigned length = 30000;

   for (unsigned i = 1; i <= length; i++)
      strbuf_printf(&text, "%%v%u = fexp2 %%v%u\n", i, i - 1);

   struct rc_stage stage = compile(&text, length, "rv380", 0);
   assert_int_equal(stage.usage[RC_ALU_INSTRUCTIONS].used, length);
   assert_int_equal(stage.slot_locs.count, length);
   arena_finish(&arena);
}

static void
a_refusal_names_the_chain_of_lookups(void **state)
{
   struct arena arena = {0};
   struct strbuf text = begin(&arena);

   for (unsigned i = 1; i <= 6; i++) {
      strbuf_printf(&text, "%%t%u = tex s=%%v%u t=%%y\n", i, i - 1);
      strbuf_printf(&text, "%%v%u = tex_channel %%t%u channel=2\n", i, i);
   }

   struct rc_stage stage = compile(&text, 6, "r420", 0);
   assert_int_equal(stage.usage[RC_INDIRECTIONS].used, 6);
   assert_int_equal(stage.lookup_chain.count, 6);
   for (unsigned i = 1; i < 6; i++)
      assert_true(stage.lookup_chain.data[i - 1] < stage.lookup_chain.data[i]);
   arena_finish(&arena);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(lookups_are_spread_when_temporaries_run_out),
      cmocka_unit_test(effort_spares_constants),
      cmocka_unit_test(a_huge_program_is_measured),
      cmocka_unit_test(a_refusal_names_the_chain_of_lookups),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
