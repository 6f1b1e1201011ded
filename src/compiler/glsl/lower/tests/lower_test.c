/* SPDX-License-Identifier: MIT */

/* Checks the built-in functions against libm, and the counts of loop analysis
 * against running the loops.
 */

#include <math.h>

#include "compiler/glsl/lower/ir_loop_analysis.h"
#include "compiler/glsl/lower/tests/lower_test_util.h"
#include "compiler/nir/nir_interp.h"
#include "util/rand.h"
#include "util/tests/unit.h"

#define PICK(seed, choices) \
   ((choices)[util_rand_below(seed, ARRAY_SIZE(choices))])
#define MAX_STEPS 300

static struct glsl_program *
link_or_fail(const struct glsl_context *ctx, const char *text)
{
   struct glsl_program *program = test_link(ctx, MESA_SHADER_FRAGMENT, text);

   if (!program)
      fail_msg("%s\n%s", text, ctx->log->messages.data->text);
   return program;
}

/* gl_FragColor.x, or NAN if the shader runs on. */
static float
run(const struct glsl_context *ctx, const struct glsl_program *program,
    const float *uniforms)
{
   nir_shader *nir = glsl_to_nir(ctx, program, MESA_SHADER_FRAGMENT);
   float outputs[FRAG_RESULT_MAX * 4];
   nir_interp_io io = {
      .outputs = outputs, .uniforms = uniforms, .max_steps = MAX_STEPS};

   if (nir_interp_run(nir_interp_create(ctx->arena, nir), &io) !=
       NIR_INTERP_DONE)
      return NAN;
   return outputs[FRAG_RESULT_COLOR * 4];
}

static double
one_argument_atan(double x, double unused)
{
   return atan(x);
}

static double
one_argument_asin(double x, double unused)
{
   return asin(x);
}

static double
one_argument_acos(double x, double unused)
{
   return acos(x);
}

static void
check_accuracy(const char *call, double (*reference)(double, double),
               float range, double tolerance)
{
   struct arena arena = {0};
   struct glsl_context ctx = test_context(&arena);
   struct glsl_program *program = link_or_fail(
      &ctx,
      arena_printf(&arena,
                   "uniform vec2 u; void main() { gl_FragColor = vec4(%s); }",
                   call));
   uint64_t seed = 1;

   for (int i = -500; i <= 500; i++) {
      float u[2] = {range * i / 500, range * (2 * util_rand_unit(&seed) - 1)};
      float got = run(&ctx, program, u);

      if (!(fabs(got - reference(u[0], u[1])) <= tolerance))
         fail_msg("%s at (%g, %g) gives %g", call, u[0], u[1], got);
   }
   arena_finish(&arena);
}

static void
inverse_trigonometry(void **state)
{
   check_accuracy("asin(u.x)", one_argument_asin, 1, 5e-5);
   check_accuracy("acos(u.x)", one_argument_acos, 1, 5e-5);
   check_accuracy("atan(u.x)", one_argument_atan, 20, 1.3e-5);
   check_accuracy("atan(u.x, u.y)", atan2, 20, 1.3e-5);
}

static void
constants_give_pi(void **state)
{
   static const char *const ways[] = {"acos(-1.0)", "2.0 * asin(1.0)",
                                      "4.0 * atan(1.0)", "atan(0.0, -1.0)",
                                      "radians(180.0)"};

   for (unsigned i = 0; i < ARRAY_SIZE(ways); i++) {
      struct arena arena = {0};
      struct glsl_context ctx = test_context(&arena);
      const char *text = arena_printf(
         &arena,
         "const float pi = %s; void main() { gl_FragColor = vec4(pi); }",
         ways[i]);

      assert_true(fabs(run(&ctx, link_or_fail(&ctx, text), NULL) - M_PI) <
                  5e-7);
      arena_finish(&arena);
   }
}

static const char *
random_test(struct arena *arena, uint64_t *seed)
{
   static const char *const counters[] = {"i",   "i",   "i",  "i",
                                          "v.y", "i++", "--i"};
   static const char *const comparisons[] = {"<", "<=", ">", ">=", "==", "!="};
   const char *counter = PICK(seed, counters),
              *comparison = PICK(seed, comparisons);
   const char *limit =
      arena_printf(arena, "%d", (int)util_rand_below(seed, 24) - 8);

   if (!util_rand_below(seed, 8))
      limit = "limit";
   if (util_rand_below(seed, 2))
      SWAP(counter, limit);
   return arena_printf(arena, "%s %s %s", counter, comparison, limit);
}

static const char *
random_step(uint64_t *seed)
{
   static const char *const steps[] = {
      "i++",   "i--",    "i += 3",       "i = 2 + i", "i = i - 2", "i *= 2",
      "v.y++", "v += 2", "v.yx -= v.xx", "limit--",   "change()",  "i = 3 - i"};
   return PICK(seed, steps);
}

static void
print_random_stmt(struct strbuf *text, uint64_t *seed)
{
   static const char *const forms[] = {"if (%s) break;",
                                       "if (%s) break;",
                                       "if (%s) continue;",
                                       "if (%s) i++; else break;",
                                       "if (!(%s && v.x < 5)) break;",
                                       "if (%s) i += 2;"};

   if (util_rand_below(seed, 2)) {
      strbuf_printf(text, "%s;", random_step(seed));
   } else {
      const char *test = random_test(text->arena, seed);
      strbuf_printf(text, PICK(seed, forms), test);
   }
}

/* Its colour is the number of times that the loop goes back to the top. */
static const char *
random_loop(struct arena *arena, uint64_t *seed)
{
   const char *type = util_rand_below(seed, 2) ? "int" : "float";
   const char *test = random_test(arena, seed), *step = random_step(seed);
   bool is_do_while = !util_rand_below(seed, 3);
   struct strbuf text = {arena};

   strbuf_printf(
      &text,
      "%s i, limit; void change() { i++; }\n"
      "void main() { int trips = -1; %s v = ivec2(1, 2); limit = 6; i = %d;\n",
      type, *type == 'i' ? "ivec2" : "vec2", (int)util_rand_below(seed, 9) - 3);
   if (is_do_while)
      strbuf_puts(&text, "do { trips++;");
   else
      strbuf_printf(&text, "trips++; for (; %s; %s, trips++) {", test, step);

   for (unsigned n = util_rand_below(seed, 4); n; n--)
      print_random_stmt(&text, seed);

   strbuf_puts(&text, "}");
   if (is_do_while)
      strbuf_printf(&text, " while (%s);", test);
   strbuf_puts(&text, " gl_FragColor = vec4(trips); }");
   return strbuf_str(&text);
}

static const struct ir_loop_info *
find_loop(const struct glsl_linked_shader *shader)
{
   const struct ir_stmt *stmt = util_dynarray_top(&shader->functions)->body;

   while (stmt->kind != ir_stmt_loop)
      stmt = stmt->next;
   return stmt->loop->info;
}

static void
counts_match_running_the_loop(void **state)
{
   unsigned found[nir_trips_exact + 1] = {0};
   uint64_t seed = 1;

   for (unsigned round = 0; round < 4000; round++) {
      struct arena arena = {0};
      struct glsl_context ctx = test_context(&arena);
      const char *text = random_loop(&arena, &seed);
      struct glsl_program *program = link_or_fail(&ctx, text);
      float trips = run(&ctx, program, NULL);

      glsl_optimize(&ctx, program, NULL);

      const struct ir_loop_info *info =
         find_loop(program->stages[MESA_SHADER_FRAGMENT]);
      if ((info->trips == nir_trips_exact && trips != info->trip_count) ||
          (info->trips == nir_trips_bounded && !(trips <= info->trip_count)))
         fail_msg("%s\nmakes %g trips, not %u", text, trips, info->trip_count);
      if (fui(run(&ctx, program, NULL)) != fui(trips))
         fail_msg("%s\nis changed by removing a terminator", text);

      found[info->trips]++;
      arena_finish(&arena);
   }
   assert_true(found[nir_trips_exact] > 400 && found[nir_trips_bounded] > 100);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(inverse_trigonometry),
      cmocka_unit_test(constants_give_pi),
      cmocka_unit_test(counts_match_running_the_loop),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
