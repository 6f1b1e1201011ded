/* SPDX-License-Identifier: MIT */

#include <stdlib.h>

#include "tools/cli.h"

static int
list_passes(void)
{
   const char *name, *help;

   for (unsigned i = 0; r300c_get_pass(i, &name, &help); i++)
      printf("%s\n      %s\n", name, help);
   return EXIT_SUCCESS;
}

int
command_opt(struct cli *cli)
{
   if (cli->passes && !strcmp(cli->passes, "help"))
      return list_passes();

   /* A lone file is NIR unless its name or --stage says that it is GLSL. */
   const char *path = cli->paths.count == 1 ? cli->paths.data[0] : NULL;
   r300c_source_kind kind;
   bool is_nir = path && !cli->stage && !kind_by_name(&cli->arena, path, &kind);
   const struct input *inputs = is_nir ? NULL : read_shaders(cli);

   r300c_compiler *compiler = cli_create_compiler(cli, cli_chip(cli, "rv530"));
   r300c_program *program = must(r300c_program_create(compiler));
   if (inputs)
      add_inputs(program, inputs, cli->paths.count);

   const char *text = r300c_run_passes(program, cli->passes ? cli->passes : "",
                                       is_nir ? path : NULL);
   struct output output;
   bool ok =
      print_text_and_log(output_open(&output, cli->output), text, program);

   r300c_program_destroy(program);
   r300c_compiler_destroy(compiler);
   output_close(&output, ok);
   return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
