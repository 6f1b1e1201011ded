/* SPDX-License-Identifier: MIT */

#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "tools/cli.h"

struct database {
   const r300c_compiler *compiler;
   string_list files;
   atomic_bool any_unreadable;
};

/* A line of statistics, with the longest numbers and without its path. */
#define LONGEST(name) " 4294967295 " #name ","
#define LINE_SIZE sizeof(" - VS shader:" R300C_STATISTICS(LONGEST))

/* With printf, these would take a tenth of a small program's time. */
static char *
put_number(char *out, unsigned number)
{
   if (number >= 10)
      out = put_number(out, number / 10);
   *out = (char)('0' + number % 10);
   return out + 1;
}

static char *
put_statistics(char *out, const char *path, const char *heading,
               const struct r300c_statistics *s)
{
   out = stpcpy(stpcpy(out, path), heading);
#define PUT(name) out = stpcpy(put_number(out, s->name), " " #name ", ");
   R300C_STATISTICS(PUT)
   return stpcpy(out - strlen(", "), "\n");
}

static char *
describe_success(const r300c_program *program, const char *path)
{
   char *lines = must(malloc(2 * (strlen(path) + LINE_SIZE) + 1)), *out = lines;
   struct r300c_statistics statistics;

   *out = '\0';
   if (r300c_program_statistics(program, R300C_STAGE_VERTEX, &statistics))
      out = put_statistics(out, path, " - VS shader: ", &statistics);
   if (r300c_program_statistics(program, R300C_STAGE_FRAGMENT, &statistics))
      put_statistics(out, path, " - FS shader: ", &statistics);
   return lines;
}

static void *
compile_one(void *data, unsigned worker, unsigned index)
{
   struct database *db = data;
   const char *path = db->files.data[index];
   r300c_program *program = must(r300c_program_create(db->compiler));
   char *lines;

   if (r300c_program_add_file(program, R300C_SOURCE_SHADER_TEST, path) &&
       access(path, R_OK))
      db->any_unreadable = true;

   if (r300c_program_compile(program, NULL) == R300C_SUCCESS)
      lines = describe_success(program, path);
   else if (asprintf(&lines, "%s - error: %s\n", path,
                     r300c_program_error(program)) < 0)
      lines = NULL;

   r300c_program_destroy(program);
   return lines;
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
   return db.any_unreadable ? EXIT_FAILURE : EXIT_SUCCESS;
}
