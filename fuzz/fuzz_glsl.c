/* SPDX-License-Identifier: MIT */

/* The shaders of a .shader_test, through to microcode for each generation. On
 * the way, the validator checks the IR and the legality checker the words.
 */

#include <r300c/r300c.h>

#include "fuzz.h"

static void
compile(r300c_program *program, const struct r300c_variant *variant)
{
   r300c_status status = r300c_program_compile(program, variant);

   assert(status != R300C_ERROR_ARGUMENT);
   assert((status == R300C_SUCCESS) == !r300c_program_error(program));
   r300c_program_log(program, false);

   const struct r300c_description *description =
      r300c_program_describe(program);

   assert(!description || !description->refusal == (status == R300C_SUCCESS));
   if (status == R300C_SUCCESS) {
      float vertex[R300_VS_MAX_CONSTS][4], fragment[R300_FS_MAX_CONSTS][4];

      r300c_program_constants(program, vertex, fragment);
      r300c_program_text(program, R300C_TEXT_ASSEMBLY_AND_SOURCE);
   }
}

static struct r300c_variant
choose_variant(size_t bits)
{
   return (struct r300c_variant){
      .samplers[0].wrap = {bits % 3, bits / 3 % 3},
      .two_sided = bits & 4,
      .flat_shade = bits & 8,
      .points = bits & 16,
      .clip_planes = bits & 32 ? 0x21 : 0,
   };
}

/* Returns whether the source is good. */
static bool
run_on_chip(const char *family, const char *text, size_t size)
{
   r300c_compiler *compiler = r300c_compiler_create(family);

   if (size % 5 == 0)
      r300c_compiler_set_option(compiler, "proven_only", "true");
   if (size % 7 == 0)
      r300c_compiler_set_option(compiler, "no_preshader", "true");
   if (size % 11 == 0)
      r300c_compiler_set_option(compiler, "max_loop_iterations", "3");

   r300c_program *program = r300c_program_create(compiler);

   r300c_program_add_source(program, R300C_SOURCE_SHADER_TEST, "input", text,
                            size);
   bool links = r300c_program_link(program) == R300C_SUCCESS;

   if (links) {
      const struct r300c_variant variant = choose_variant(size / 2);

      r300c_program_text(program, R300C_TEXT_GLSL_IR);
      compile(program, size % 2 ? &variant : NULL);
   } else {
      assert(*r300c_program_log(program, true));
   }

   r300c_program_destroy(program);
   r300c_compiler_destroy(compiler);
   return links;
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
   /* R500 comes first because it accepts the most. */
   static const char *const families[] = {"rv530", "r420", "rv380"};

   for (unsigned i = 0; i < ARRAY_SIZE(families); i++) {
      if (!run_on_chip(families[i], (const char *)data, size))
         break;
   }
   return 0;
}
