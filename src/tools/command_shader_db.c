/* SPDX-License-Identifier: MIT */

#include <stdlib.h>

#include "tools/cli.h"

struct database {
   const r300c_compiler *compiler;
   string_list files;
};

static void
print_statistics(FILE *out, const char *path, const char *stage,
                 const struct r300c_statistics *s)
{
#define FORMAT(name) ", %u " #name
#define ARGUMENT(name) , s->name
   static const char format[] = R300C_STATISTICS(FORMAT) "\n";

   fprintf(out, "%s - %s shader:", path, stage);
   fprintf(out, &format[1] R300C_STATISTICS(ARGUMENT));
}

static void *
compile_one(void *data, unsigned worker, unsigned index)
{
   const struct database *db = data;
   const char *path = db->files.data[index];
   r300c_program *program = must(r300c_program_create(db->compiler));
   struct r300c_statistics statistics;
   char *lines;
   size_t size;
   FILE *out = must(open_memstream(&lines, &size));

   r300c_program_add_file(program, R300C_SOURCE_SHADER_TEST, path);
   if (r300c_program_compile(program, NULL) != R300C_SUCCESS)
      fprintf(out, "%s - error: %s\n", path, r300c_program_error(program));
   if (r300c_program_statistics(program, R300C_STAGE_VERTEX, &statistics))
      print_statistics(out, path, "VS", &statistics);
   if (r300c_program_statistics(program, R300C_STAGE_FRAGMENT, &statistics))
      print_statistics(out, path, "FS", &statistics);

   r300c_program_destroy(program);
   return fclose(out) ? NULL : lines;
}

static void
print_one(void *data, unsigned index, void *lines)
{
   fputs(lines, stdout);
   free(lines);
}

static bool
is_shader_test(const char *path)
{
   return has_suffix(path, "shader_test");
}

int
command_shader_db(struct cli *cli)
{
   const char *chip = cli_chip(cli, NULL);
   struct database db = {.files = find_files(cli, is_shader_test)};
   r300c_compiler *compiler = cli_create_compiler(cli, chip);

   db.compiler = compiler;
   run_jobs(&(struct jobs){db.files.count, cli_num_workers(cli, db.files.count),
                           compile_one, print_one, &db});
   r300c_compiler_destroy(compiler);
   return EXIT_SUCCESS;
}
