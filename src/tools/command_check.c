/* SPDX-License-Identifier: MIT */

#include <stdlib.h>

#include "tools/cli.h"

static bool
check(const r300c_compiler *compiler, const struct input *inputs,
      unsigned count, bool link)
{
   r300c_program *program = must(r300c_program_create(compiler));
   r300c_status status = add_inputs(program, inputs, count);

   if (link)
      status = r300c_program_link(program);
   fputs(r300c_program_log(program, use_colour(stderr)), stderr);
   r300c_program_destroy(program);
   return status == R300C_SUCCESS;
}

int
command_check(struct cli *cli)
{
   /* R500 has every extension that the others have. */
   const char *chip = cli_chip(cli, "rv530");
   struct input *inputs = read_shaders(cli);
   r300c_compiler *compiler = cli_create_compiler(cli, chip);
   unsigned to_link = 0;
   bool ok = true;

   /* A .shader_test is a whole program. */
   for (unsigned i = 0; i < cli->paths.count; i++) {
      if (cli->link && inputs[i].kind != R300C_SOURCE_SHADER_TEST)
         inputs[to_link++] = inputs[i];
      else
         ok &= check(compiler, &inputs[i], 1, cli->link);
   }
   if (to_link)
      ok &= check(compiler, inputs, to_link, true);

   r300c_compiler_destroy(compiler);
   return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
