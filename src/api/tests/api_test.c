/* SPDX-License-Identifier: MIT */

#include <errno.h>
#include <pthread.h>
#include <r300c/r300c.h>
#include <stdlib.h>

#include "api/api.h"
#include "util/tests/unit.h"

static const char vertex[] =
   "varying vec2 uv;\n"
   "void main() { uv = gl_Vertex.xy; gl_Position = ftransform(); }\n";
static const char fragment[] =
   "uniform sampler2D image;\n"
   "uniform int taps;\n"
   "uniform float gain[2];\n"
   "varying vec2 uv;\n"
   "void main() {\n"
   "   vec4 sum = vec4(0.0);\n"
   "   for (int i = 0; i < taps; i++)\n"
   "      sum += texture2D(image, uv * float(i + 1));\n"
   "   gl_FragColor = sum * (gain[0] / gain[1]);\n"
   "}\n";

static r300c_status
add_shaders(r300c_program *program)
{
   r300c_program_add_source(program, R300C_SOURCE_VERTEX, "a.vert", vertex,
                            strlen(vertex));
   return r300c_program_add_source(program, R300C_SOURCE_FRAGMENT, "a.frag",
                                   fragment, strlen(fragment));
}

static struct r300c_statistics
fragment_statistics(const r300c_program *program)
{
   struct r300c_statistics statistics;
   assert_true(
      r300c_program_statistics(program, R300C_STAGE_FRAGMENT, &statistics));
   return statistics;
}

static void
a_program_compiles_again_as_another_variant(void **state)
{
   r300c_program *program = r300c_program_create(*state);
   struct r300c_variant repeating = {.samplers[0].wrap = {R300C_WRAP_REPEAT}};

   add_shaders(program);
   assert_int_equal(r300c_program_compile(program, NULL),
                    R300C_ERROR_DOES_NOT_FIT);
   assert_string_equal(r300c_program_describe(program)->deciding_uniforms[0],
                       "taps");

   assert_int_equal(r300c_program_specialize(program, "taps", (float[]){3}, 1),
                    R300C_SUCCESS);
   assert_int_equal(r300c_program_compile(program, NULL), R300C_SUCCESS);
   assert_null(r300c_program_error(program));
   assert_string_equal(r300c_program_log(program, false), "");

   struct r300c_statistics plain = fragment_statistics(program);
   assert_int_equal(plain.tex, 3);
   assert_int_equal(r300c_program_compile(program, &repeating), R300C_SUCCESS);
   assert_true(fragment_statistics(program).inst > plain.inst);
   r300c_program_destroy(program);
}

static void
constants_follow_the_uniforms(void **state)
{
   r300c_program *program = r300c_program_create(*state);
   float file[1][4];

   add_shaders(program);
   r300c_program_specialize(program, "taps", (float[]){1}, 1);
   assert_int_equal(r300c_program_constants(program, NULL, file),
                    R300C_ERROR_ARGUMENT);
   r300c_program_compile(program, NULL);
   assert_int_equal(r300c_program_describe(program)
                       ->stages[R300C_STAGE_FRAGMENT]
                       .num_constants,
                    1);

   r300c_program_set_uniform(program, "gain", (float[]){3, 1}, 2);
   r300c_program_set_uniform(program, "gain[1]", (float[]){4}, 1);
   assert_int_equal(
      r300c_program_set_uniform(program, "gain[1]", (float[]){5, 6}, 2),
      R300C_ERROR_ARGUMENT);
   assert_int_equal(r300c_program_constants(program, NULL, file),
                    R300C_SUCCESS);
   assert_float_equal(MAX2(file[0][0], file[0][3]), 0.75f, 0);
   r300c_program_destroy(program);
}

static void
an_error_in_a_source_fails_every_later_step(void **state)
{
   r300c_program *program = r300c_program_create(*state);

   r300c_program_add_source(program, R300C_SOURCE_VERTEX, "bad.vert", "x", 1);
   assert_int_equal(add_shaders(program), R300C_ERROR_SOURCE);
   assert_int_equal(r300c_program_compile(program, NULL), R300C_ERROR_SOURCE);
   assert_null(r300c_program_describe(program));
   assert_non_null(strstr(r300c_program_log(program, false), "bad.vert:1:"));
   r300c_program_destroy(program);

   assert_null(r300c_compiler_create("r600"));
   assert_int_equal(errno, EINVAL);
}

/* LeakSanitizer sees anything that is left behind on the way out. */
static void
running_out_of_memory_anywhere_is_an_error(void **state)
{
   for (unsigned half = 0; half < 2; half++) {
      r300c_status status = R300C_ERROR_MEMORY;
      unsigned failures = 0;

      for (size_t limit = 1; status == R300C_ERROR_MEMORY; limit += 1021) {
         r300c_program *program = r300c_program_create(*state);

         (half ? &program->result.arena : &program->arena)->limit = limit;
         add_shaders(program);
         r300c_program_specialize(program, "taps", (float[]){2}, 1);
         r300c_program_compile(program, NULL);
         r300c_program_describe(program);
         status = r300c_program_link(program);
         if (status == R300C_ERROR_MEMORY) {
            assert_non_null(
               strstr(r300c_program_log(program, false), "out of memory"));
            failures++;
         }
         r300c_program_destroy(program);
      }
      assert_int_equal(status, R300C_SUCCESS);
      assert_true(failures > 4);
   }
}

static void *
assemble(void *compiler)
{
   r300c_program *program = r300c_program_create(compiler);

   add_shaders(program);
   r300c_program_specialize(program, "taps", (float[]){5}, 1);
   r300c_program_compile(program, NULL);
   char *text = strdup(r300c_program_text(program, R300C_TEXT_ASSEMBLY));
   r300c_program_destroy(program);
   return text;
}

static void
threads_share_a_compiler(void **state)
{
   char *expected = assemble(*state);
   pthread_t threads[4];

   for (unsigned i = 0; i < ARRAY_SIZE(threads); i++)
      assert_int_equal(pthread_create(&threads[i], NULL, assemble, *state), 0);
   for (unsigned i = 0; i < ARRAY_SIZE(threads); i++) {
      void *text;
      pthread_join(threads[i], &text);
      assert_string_equal(text, expected);
      free(text);
   }
   free(expected);
}

static int
create_compiler(void **state)
{
   return !(*state = r300c_compiler_create("Rv380"));
}

static int
destroy_compiler(void **state)
{
   r300c_compiler_destroy(*state);
   return 0;
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_program_compiles_again_as_another_variant),
      cmocka_unit_test(constants_follow_the_uniforms),
      cmocka_unit_test(an_error_in_a_source_fails_every_later_step),
      cmocka_unit_test(running_out_of_memory_anywhere_is_an_error),
      cmocka_unit_test(threads_share_a_compiler),
   };
   return cmocka_run_group_tests(tests, create_compiler, destroy_compiler);
}
