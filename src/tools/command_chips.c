/* SPDX-License-Identifier: MIT */

#include <stdlib.h>

#include "tools/cli.h"

static void
print_limit(unsigned limit, int width)
{
   if (limit)
      printf("%*u", width, limit);
   else
      printf("%*s", width, "-");
}

int
command_chips(struct cli *cli)
{
   const char *only = cli->chips.count ? cli_chip(cli, NULL) : NULL;
   struct r300c_chip chip;

   if (cli->paths.count)
      usage_error("chips takes no files");
   if (only)
      r300c_compiler_destroy(cli_create_compiler(cli, only));

   puts("              Vertex              Fragment\n"
        "Family Class  inst temps consts   ALU  TEX nodes temps consts  Cards");
   for (unsigned i = 0; r300c_get_chip(i, &chip); i++) {
      if (only && strcasecmp(only, chip.family) != 0)
         continue;

      printf("%-7s%-5s", chip.family, chip.generation);
      print_limit(chip.vertex_instructions, 6);
      print_limit(chip.vertex_temporaries, 6);
      print_limit(chip.vertex_constants, 7);
      print_limit(chip.alu_instructions, 6);
      print_limit(chip.tex_instructions, 5);
      print_limit(chip.indirections, 6);
      print_limit(chip.fragment_temporaries, 6);
      print_limit(chip.fragment_constants, 7);
      printf("  %s\n", chip.cards);
   }
   puts(
      "\nA family with no vertex limits shades vertices on the CPU. R500 keeps "
      "ALU, TEX\nand flow-control instructions in one list, and has no limit "
      "on nodes (levels of\ndependent texture reads).");
   return EXIT_SUCCESS;
}
