/* SPDX-License-Identifier: MIT */

#include "tools/cli.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

static void
print_error(const char *format, va_list args)
{
   int error = errno;

   fflush(stdout);
   fputs("r300c: error: ", stderr);
   errno = error;
   vfprintf(stderr, format, args);
   fputc('\n', stderr);
}

void
usage_error(const char *format, ...)
{
   va_list args;
   va_start(args, format);
   if (format)
      print_error(format, args);
   va_end(args);

   fputs("Try `r300c --help`.\n", stderr);
   exit(EXIT_USAGE);
}

void
fatal_error(const char *format, ...)
{
   va_list args;
   va_start(args, format);
   print_error(format, args);
   va_end(args);
   exit(EXIT_FAILURE);
}

void *
must(void *pointer)
{
   if (!pointer)
      fatal_error("out of memory");
   return pointer;
}

bool
use_colour(FILE *stream)
{
   const char *no_color = getenv("NO_COLOR"), *term = getenv("TERM");

   return !(no_color && *no_color) && !(term && !strcmp(term, "dumb")) &&
          isatty(fileno(stream));
}

const char *
stage_name(r300c_stage stage)
{
   return stage == R300C_STAGE_VERTEX ? "vertex" : "fragment";
}

const char *
cli_chip(const struct cli *cli, const char *fallback)
{
   if (cli->chips.count > 1 || (!cli->chips.count && !fallback))
      usage_error("%s takes one --chip, such as --chip rv380", cli->command);
   return cli->chips.count ? cli->chips.data[0] : fallback;
}

struct r300c_chip
find_chip(const char *family)
{
   struct r300c_chip chip;

   for (unsigned i = 0; r300c_get_chip(i, &chip); i++) {
      if (!strcasecmp(chip.family, family))
         return chip;
   }
   usage_error("there is no chip '%s'; `r300c chips` lists them", family);
}

r300c_compiler *
cli_create_compiler(const struct cli *cli, const char *chip)
{
   r300c_compiler *compiler =
      must(r300c_compiler_create(find_chip(chip).family));

   bool bad_file = false, bad_usage = false;
   util_dynarray_foreach(&cli->driconf_files, path)
      bad_file |=
         r300c_compiler_read_driconf(compiler, *path, cli->application);
   util_dynarray_foreach(&cli->defines, macro)
      bad_usage |= r300c_compiler_define(compiler, *macro);
   for (unsigned i = 0; i < cli->settings.count; i += 2) {
      bad_usage |= r300c_compiler_set_option(compiler, cli->settings.data[i],
                                             cli->settings.data[i + 1]);
   }

   fputs(r300c_compiler_log(compiler, use_colour(stderr)), stderr);
   if (bad_file || bad_usage) {
      r300c_compiler_destroy(compiler);
      exit(bad_usage ? EXIT_USAGE : EXIT_FAILURE);
   }
   return compiler;
}

bool
print_text_and_log(FILE *out, const char *text, r300c_program *program)
{
   fputs(text ? text : "", out);
   fflush(out);
   fputs(r300c_program_log(program, use_colour(stderr)), stderr);
   return !r300c_program_error(program);
}
