/* SPDX-License-Identifier: MIT */

/* The command line: its options, its help, and which command runs. */

#include <getopt.h>
#include <limits.h>
#include <malloc.h>
#include <stdlib.h>

#include "tools/cli.h"

#define MAX_JOBS 1024
#define MAX_OPTIONS 64

enum {
   OPT_APPLICATION = UCHAR_MAX + 1,
   OPT_CHIP,
   OPT_DEVICE,
   OPT_DRICONF,
   OPT_EMIT,
   OPT_EXPLAIN,
   OPT_LINK,
   OPT_PASSES,
   OPT_PNG,
   OPT_STAGE,
   OPT_UNIFORM,
   OPT_VERSION,
   OPT_COMPILER, /* and up: the library's options, by index */
};

static const struct {
   const char *name, *arguments, *help;
   int (*run)(struct cli *cli);
} commands[] = {
   {"compile", "FILE...", "compile and link; report cost and fit",
    command_compile},
   {"check", "FILE...", "run the front end only", command_check},
   {"shader-db", "PATH...", "print statistics for each .shader_test",
    command_shader_db},
   {"run", "PATH...", "run piglit tests on the simulator or a card",
    command_run},
   {"disasm", "FILE", "disassemble a command stream, or JSON or C output",
    command_disasm},
   {"opt", "FILE...", "run NIR or GLSL IR passes and print the result",
    command_opt},
   {"chips", "", "list the families, their cards and their limits",
    command_chips},
};

static const struct cli_option {
   int id;
   const char *name, *argument;
   const char *commands; /* NULL for all */
   const char *help;
} options[] = {
   {OPT_CHIP, "chip", "CHIP", NULL,
    "a family; compile takes rv380, r420 and rv530 if none is named"},
   {OPT_STAGE, "stage", "STAGE", "compile check opt",
    "vert, frag or shader_test, for a file whose name does not say"},
   {'D', "define", "NAME[=VALUE]", "compile check opt shader-db",
    "define a macro"},
   {OPT_UNIFORM, "uniform", "NAME=VALUE,...", "compile",
    "compile a uniform in as a constant"},
   {OPT_EMIT, "emit", "FORM", "compile",
    "glsl-ir, nir, rc, asm, json or c, in place of the report"},
   {OPT_EXPLAIN, "explain", NULL, "compile",
    "show the costliest lines; with --emit asm, each source line"},
   {'o', "output", "FILE", "compile opt disasm", "write to a file"},
   {OPT_LINK, "link", NULL, "check", "also link the shaders"},
   {OPT_PASSES, "passes", "A,B", "opt", "the passes; `help` lists them"},
   {'j', "jobs", "N", "shader-db run", "use N threads, not one for each core"},
   {OPT_PNG, "png", "FILE", "run", "save the test's last picture"},
   {OPT_DEVICE, "device", "NODE", "run", "draw on a card: /dev/dri/renderD128"},
   {OPT_DRICONF, "driconf", "FILE", NULL, "read options from a drirc file"},
   {OPT_APPLICATION, "application", "NAME", NULL,
    "the executable whose driconf sections apply"},
   {'h', "help", NULL, NULL, "print this text"},
   {OPT_VERSION, "version", NULL, NULL, "print the version"},
};

static const char examples[] =
   "\nExamples:\n"
   "  r300c compile water.vert water.frag\n"
   "  r300c compile --chip rv380 --uniform lights=2 --emit asm lit.frag\n"
   "  r300c compile --chip rv530 --emit c -o water.h water.vert water.frag\n"
   "  r300c shader-db --chip r420 shaders/ >after.log\n"
   "  r300c run --chip rv530 --png out.png blur.shader_test\n"
   "\nExit status: 0 for success; 1 for an error in the input, a program that\n"
   "does not fit or a failed test; 2 for wrong usage.\n";

/* The command's own options, then the library's with dashes in their names. */
static unsigned
list_options(struct arena *arena, struct cli_option *all)
{
   struct r300c_option option;
   unsigned count = ARRAY_SIZE(options);

   memcpy(all, options, sizeof(options));
   for (int i = 0; r300c_get_option(i, &option); i++) {
      char *name = arena_strdup(arena, option.name);
      for (char *c = name; (c = strchr(c, '_'));)
         *c = '-';

      assert(count + 1 < MAX_OPTIONS);
      all[count++] = (struct cli_option){
         OPT_COMPILER + i, name, option.argument, NULL, option.help,
      };
   }
   return count;
}

static void
print_help(const struct cli_option *all, unsigned count)
{
   puts("Usage: r300c COMMAND [OPTION...] [FILE...]\n"
        "Compiles GLSL for R300, R400 and R500 Radeons.\n\nCommands:");
   for (unsigned i = 0; i < ARRAY_SIZE(commands); i++) {
      printf("  %-10s%-10s%s\n", commands[i].name, commands[i].arguments,
             commands[i].help);
   }
   puts("\nA FILE ends in .vert, .vs, .vsh, .frag, .fs, .fsh or .shader_test; "
        "`-` is\nstandard input. A PATH may be a folder.\n\nOptions:");

   for (const struct cli_option *o = all; o < all + count; o++) {
      if (o->id == OPT_COMPILER)
         puts("\nCompiler options, for any command:");
      fputs("  ", stdout);
      if (o->id <= UCHAR_MAX)
         printf("-%c, ", o->id);
      printf("--%s%s%s", o->name, o->argument ? " " : "",
             o->argument ? o->argument : "");
      if (o->commands)
         printf("  (%s)", o->commands);
      printf("\n      %s\n", o->help);
   }
   fputs(examples, stdout);
}

static unsigned
parse_jobs(const char *text)
{
   char *end;
   long jobs = strtol(text, &end, 10);

   if (*end || jobs < 1 || jobs > MAX_JOBS)
      usage_error("-j takes a number from 1 to %d, not '%s'", MAX_JOBS, text);
   return jobs;
}

static void
store_option(struct cli *cli, int id, const char *value)
{
   struct arena *arena = &cli->arena;
   struct r300c_option option;

   switch (id) {
      /* clang-format off */
   case OPT_CHIP:        util_dynarray_append(arena, &cli->chips, value); break;
   case 'D':             util_dynarray_append(arena, &cli->defines, value); break;
   case OPT_UNIFORM:     util_dynarray_append(arena, &cli->uniforms, value); break;
   case OPT_DRICONF:     util_dynarray_append(arena, &cli->driconf_files, value); break;
   case OPT_APPLICATION: cli->application = value; break;
   case OPT_DEVICE:      cli->device = value; break;
   case OPT_EMIT:        cli->emit = value; break;
   case OPT_EXPLAIN:     cli->explain = true; break;
   case OPT_LINK:        cli->link = true; break;
   case OPT_PASSES:      cli->passes = value; break;
   case OPT_PNG:         cli->png = value; break;
   case OPT_STAGE:       cli->stage = value; break;
   case 'j':             cli->jobs = parse_jobs(value); break;
   case 'o':             cli->output = value; break;
      /* clang-format on */
   default:
      r300c_get_option(id - OPT_COMPILER, &option);
      util_dynarray_append(arena, &cli->settings, option.name);
      util_dynarray_append(arena, &cli->settings, value ? value : "true");
   }
}

/* Returns false if an option has done all that there is to do. */
static bool
parse_arguments(struct cli *cli, int argc, char **argv)
{
   struct cli_option all[MAX_OPTIONS];
   struct option longs[MAX_OPTIONS] = {0};
   bool given[MAX_OPTIONS] = {0};
   unsigned count = list_options(&cli->arena, all);

   for (unsigned i = 0; i < count; i++)
      longs[i] =
         (struct option){all[i].name, !!all[i].argument, NULL, all[i].id};

   for (int id; (id = getopt_long(argc, argv, "D:hj:o:", longs, NULL)) != -1;) {
      if (id == '?')
         usage_error(NULL);
      if (id == 'h')
         print_help(all, count);
      if (id == OPT_VERSION)
         printf("r300c %s\n", r300c_version());
      if (id == 'h' || id == OPT_VERSION)
         return false;

      store_option(cli, id, optarg);
      for (unsigned i = 0; i < count; i++)
         given[i] |= all[i].id == id;
   }

   if (optind == argc)
      usage_error("name a command, such as `r300c compile a.vert a.frag`");
   cli->command = argv[optind];
   while (++optind < argc)
      util_dynarray_append(&cli->arena, &cli->paths, argv[optind]);

   for (unsigned i = 0; i < count; i++) {
      if (given[i] && all[i].commands && !strstr(all[i].commands, cli->command))
         usage_error("--%s does not go with '%s'", all[i].name, cli->command);
   }
   return true;
}

static int
run_command(struct cli *cli)
{
   for (unsigned i = 0; i < ARRAY_SIZE(commands); i++) {
      if (!strcmp(commands[i].name, cli->command))
         return commands[i].run(cli);
   }
   usage_error("there is no command '%s'", cli->command);
}

int
main(int argc, char **argv)
{
   /* Static, so that what it holds is no leak when an error exits. */
   static struct cli cli;
   jmp_buf out_of_memory;

   cli.arena.out_of_memory = &out_of_memory;
   if (setjmp(out_of_memory))
      must(NULL);

   /* Each program frees all its memory. Keep it for the next one, rather than
    * have the kernel fault it in again.
    */
   mallopt(M_TRIM_THRESHOLD, 16 << 20);
   mallopt(M_MMAP_THRESHOLD, 4 << 20);

   int status = parse_arguments(&cli, argc, argv) ? run_command(&cli) : 0;
   if (fflush(stdout) || ferror(stdout))
      fatal_error("cannot write the output: %m");
   arena_finish(&cli.arena);
   return status;
}
