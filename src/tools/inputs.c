/* SPDX-License-Identifier: MIT */

/* Finding the user's files, reading them, and telling what they hold. */

#include <fts.h>
#include <sys/stat.h>

#include "compiler/glsl/pp/glsl_pp.h"
#include "tools/cli.h"
#include "util/os_file.h"

/* A captured command stream is far larger than any shader. */
#define MAX_INPUT_SIZE (4 * GLSL_MAX_SOURCE_SIZE)

bool
has_suffix(const char *name, const char *suffix)
{
   const char *dot = strrchr(name, '.');
   return dot && !strcasecmp(dot + 1, suffix);
}

static bool
kind_by_word(const char *word, r300c_source_kind *kind)
{
   static const char *const words[][4] = {
      [R300C_SOURCE_VERTEX] = {"vert", "vs", "vsh", "vertex"},
      [R300C_SOURCE_FRAGMENT] = {"frag", "fs", "fsh", "fragment"},
      [R300C_SOURCE_SHADER_TEST] = {"shader_test"},
   };

   for (*kind = 0; *kind < ARRAY_SIZE(words); ++*kind) {
      for (unsigned i = 0; i < ARRAY_SIZE(*words) && words[*kind][i]; i++) {
         if (!strcasecmp(word, words[*kind][i]))
            return true;
      }
   }
   return false;
}

bool
kind_by_name(struct arena *arena, const char *path, r300c_source_kind *kind)
{
   char *name = arena_strdup(arena, path);
   if (has_suffix(name, "glsl"))
      *strrchr(name, '.') = '\0';

   const char *dot = strrchr(name, '.');
   return dot && kind_by_word(dot + 1, kind);
}

struct input
read_input(struct cli *cli, const char *path)
{
   struct input input = {strcmp(path, "-") != 0 ? path : "<stdin>"};

   input.text = os_read_file(&cli->arena, path, MAX_INPUT_SIZE, &input.length);
   if (!input.text)
      fatal_error("%s: %m", path);
   return input;
}

struct input *
read_shaders(struct cli *cli)
{
   unsigned count = cli->paths.count, named = 0;
   struct input *inputs = arena_array(&cli->arena, struct input, count);
   r300c_source_kind given = 0;

   if (!count)
      usage_error("%s needs a file", cli->command);
   if (cli->stage && !kind_by_word(cli->stage, &given))
      usage_error("--stage is vert, frag or shader_test, not '%s'", cli->stage);

   for (unsigned i = 0; i < count; i++) {
      inputs[i] = read_input(cli, cli->paths.data[i]);
      if (kind_by_name(&cli->arena, inputs[i].name, &inputs[i].kind)) {
         named++;
      } else if (cli->stage) {
         inputs[i].kind = given;
      } else {
         usage_error("the name %s does not say what it holds; add --stage "
                     "vert, frag or shader_test",
                     inputs[i].name);
      }
   }

   /* If no file needed --stage, it is there to overrule the names. */
   for (unsigned i = 0; cli->stage && named == count && i < count; i++)
      inputs[i].kind = given;
   return inputs;
}

r300c_status
add_inputs(r300c_program *program, const struct input *inputs, unsigned count)
{
   r300c_status status = R300C_SUCCESS;

   for (const struct input *input = inputs; input < inputs + count; input++) {
      status = r300c_program_add_source(program, input->kind, input->name,
                                        input->text, input->length);
   }
   return status;
}

static int
by_name(const FTSENT **a, const FTSENT **b)
{
   return strcmp((*a)->fts_name, (*b)->fts_name);
}

static void
add_folder(struct arena *arena, string_list *files, const char *path,
           bool (*wanted)(const char *path))
{
   char *roots[] = {(char *)path, NULL};
   FTS *tree = must(fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name));

   for (const FTSENT *entry; (entry = fts_read(tree));) {
      if (entry->fts_errno)
         fatal_error("%s: %s", entry->fts_path, strerror(entry->fts_errno));
      if (entry->fts_info == FTS_F && wanted(entry->fts_path))
         util_dynarray_append(arena, files,
                              arena_strdup(arena, entry->fts_path));
   }
   fts_close(tree);
}

string_list
find_files(struct cli *cli, bool (*wanted)(const char *path))
{
   string_list files = {0};

   if (!cli->paths.count)
      usage_error("%s needs a file or a folder", cli->command);

   util_dynarray_foreach(&cli->paths, path) {
      struct stat status = {0};
      bool is_file = has_suffix(*path, "shader_test") || !strcmp(*path, "-");
      if (!is_file && stat(*path, &status))
         fatal_error("%s: %m", *path);

      if (S_ISDIR(status.st_mode))
         add_folder(&cli->arena, &files, *path, wanted);
      else
         util_dynarray_append(&cli->arena, &files, *path);
   }

   if (!files.count)
      fatal_error("there are no tests under %s", cli->paths.data[0]);
   return files;
}
