/* SPDX-License-Identifier: MIT */

/* Shaders far too large or too deep, through the whole compiler on a small
 * stack: each must be compiled, or refused for its stated reason.
 */

#include <r300c/r300c.h>

#include "util/tests/large.h"

#define MAIN "void main() { vec4 y = v; "
#define END " OUTPUT = y; }"

struct limit_case {
   struct shape shape;
   unsigned count;
   const char *reason; /* part of the error; NULL if it must compile */
};

struct job {
   r300c_program *program;
   r300c_source_kind stage;
   struct strbuf text;
   r300c_status status;
};

static void *
compile(void *data)
{
   struct job *job = data;

   r300c_program_add_source(job->program, job->stage, "input",
                            strbuf_str(&job->text), job->text.chars.count);
   job->status = r300c_program_compile(job->program, NULL);
   r300c_program_describe(job->program);
   return NULL;
}

static void
check_on_unit(const struct limit_case *c, const char *chip,
              r300c_source_kind stage)
{
   struct arena arena = {0};
   r300c_compiler *compiler = r300c_compiler_create(chip);
   struct job job = {r300c_program_create(compiler), stage, {&arena}};

   strbuf_puts(&job.text, stage == R300C_SOURCE_VERTEX
                             ? "#define OUTPUT gl_Position\nattribute"
                             : "#define OUTPUT gl_FragColor\nvarying");
   strbuf_puts(&job.text, " vec4 v; uniform vec4 u; uniform int k;\n");
   shape_print(&c->shape, c->count, &job.text);
   run_on_small_stack(compile, &job);

   const char *error = r300c_program_error(job.program);

   if (c->reason ? !error || !strstr(error, c->reason) : error != NULL)
      fail_msg("%s on %s: %s", c->shape.open, chip, error ? error : "compiled");
   assert_int_equal(job.status == R300C_SUCCESS, !c->reason);

   r300c_program_destroy(job.program);
   r300c_compiler_destroy(compiler);
   arena_finish(&arena);
}

/* R400 differs from R300 in its sizes alone. */
static void
check(const struct limit_case *cases, unsigned count)
{
   for (unsigned i = 0; i < count; i++) {
      check_on_unit(&cases[i], "rv380", R300C_SOURCE_VERTEX);
      check_on_unit(&cases[i], "rv380", R300C_SOURCE_FRAGMENT);
      check_on_unit(&cases[i], "rv530", R300C_SOURCE_VERTEX);
      check_on_unit(&cases[i], "rv530", R300C_SOURCE_FRAGMENT);
   }
}

static void
long_shaders_say_what_they_need(void **state)
{
   static const struct limit_case cases[] = {
      {{MAIN, "y = y * y + v;", "", "", END}, 1500, "needs"},
      {{MAIN "y = v", " + fract(v * @.5)", "", "", ";" END}, 1000, "needs"},
      {{MAIN, "if (y.x < @.5) y = y * y + v;", "", "", END}, 600, "needs"},
      {{MAIN, "if (v.x < @.5) y *= fract(v * @.0); else ", "", "", ";" END},
       600,
       "needs"},
      {{MAIN "if (v.x > 0.0", " && fract(v.y * @.5) > v.z", "", "",
        ") y = u;" END},
       1000,
       "needs"},
   };

   check(cases, ARRAY_SIZE(cases));
}

static void
long_shaders_that_fold_away_compile(void **state)
{
   static const struct limit_case cases[] = {
      {{"", "vec4 f@(vec4 a) { return a * u; }", MAIN, "", END}, 5000},
      {{"", "uniform vec4 u@;", MAIN, "", END}, 5000},
      {{MAIN "vec4 t0 = v;", "vec4 t@ = t$.yzwx;", "", "", "y = t5000;" END},
       5000},
      {{MAIN, "for (int i = 0; i < 1000000000; i++) { vec4 t = v * v; }", "",
        "", END},
       10},
   };

   check(cases, ARRAY_SIZE(cases));
}

static void
explosions_meet_a_limit(void **state)
{
   static const struct limit_case cases[] = {
      {{"void f0(inout vec4 y) { y = exp(y); }",
        "void f@(inout vec4 y) { f$(y); f$(y); }", "", "", MAIN "f60(y);" END},
       60,
       "operations once calls are inlined"},
      {{"#define M0 v\n", "#define M@ M$ + M$\n", "", "", MAIN "y = M60;" END},
       60,
       "tokens in macros"},
      {{"vec4 f0(vec4 y) { return y; }",
        "vec4 f@(vec4 y) { return f$(y) * v; }", "", "",
        MAIN "y = f1000(y);" END},
       1000,
       "inside each other"},
   };

   check(cases, ARRAY_SIZE(cases));
}

static void
nested_loops_are_refused(void **state)
{
   static const struct limit_case cases[] = {
      {{MAIN, "for (int i = 0; i < 16; i++)", "y = exp(y);", "", END}, 16, ""},
      {{MAIN, "for (int i = 0; i < k; i++) { y = exp(y);", "", "}", END},
       120,
       ""},
   };

   check(cases, ARRAY_SIZE(cases));
}

/* Each kind of nesting near its limit, in shaders that fit. */
static void
deep_shaders_fit_the_stack(void **state)
{
   static const struct limit_case cases[] = {
      {{MAIN "y = ", "abs(", "v", ")", ";" END}, 120},
      {{MAIN "y = ", "v.x > 0.0 ? u : ", "v", "", ";" END}, 120},
      {{MAIN, "if (v.x > 0.0) {", "y = u;", "}", END}, 120},
      {{MAIN, "for (int i = 0; i < 1; i++) {", "y *= u;", "}", END}, 120},
      {{"vec4 f0(vec4 y) { return y; }", "vec4 f@(vec4 y) { return f$(y); }",
        "", "", MAIN "y = f190(y);" END},
       190},
   };

   check(cases, ARRAY_SIZE(cases));
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(long_shaders_say_what_they_need),
      cmocka_unit_test(long_shaders_that_fold_away_compile),
      cmocka_unit_test(explosions_meet_a_limit),
      cmocka_unit_test(nested_loops_are_refused),
      cmocka_unit_test(deep_shaders_fit_the_stack),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
