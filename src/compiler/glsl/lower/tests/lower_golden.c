/* SPDX-License-Identifier: MIT */

/* Runs the passes that a case names on a fragment shader, or with "vertex" on
 * a vertex shader. Prints NIR for "glsl_to_nir", and GLSL IR otherwise.
 */

#include "compiler/glsl/lower/tests/lower_test_util.h"
#include "util/tests/golden.h"

static void
run_case(const char *run, const char *input, struct strbuf *output)
{
   struct glsl_context ctx = test_context(output->arena);
   struct driconf options = {.glsl_zero_init = strstr(run, "glsl_zero_init")};
   gl_shader_stage stage =
      strstr(run, "vertex") ? MESA_SHADER_VERTEX : MESA_SHADER_FRAGMENT;

   ctx.options = &options;
   struct glsl_program *program = test_link(&ctx, stage, input);

   for (const struct glsl_pass *pass = glsl_passes; program && pass->name;
        pass++) {
      if (strstr(run, pass->name))
         pass->run(&ctx, program->stages[stage]);
   }

   if (program && strstr(run, "glsl_to_nir")) {
      const nir_shader *nir = glsl_to_nir(&ctx, program, stage);
      if (nir)
         nir_print(nir, output);
   } else if (program) {
      glsl_print(program->stages[stage], output);
   }
   diag_print(ctx.log, output, false);
}

int
main(int argc, char **argv)
{
   return golden_main(argc, argv, run_case);
}
