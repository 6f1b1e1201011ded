/* SPDX-License-Identifier: MIT */

/* Runs the cases in passes/. "run: a,b x=1" applies two passes with one set of
 * options; "run: parse" applies none. Errors are part of the output.
 */

#include "compiler/nir/nir_passes.h"
#include "util/tests/golden.h"

static nir_shader *
run_passes(nir_shader *shader, const char *run, struct diag_log *log)
{
   const char *arguments = run + strcspn(run, " ");

   while (shader && run < arguments) {
      size_t length = strcspn(run, ", ");
      const char *name = arena_strndup(log->arena, run, length);
      const nir_pass *pass = nir_find_pass(nir_passes, name);

      if (pass)
         shader = pass->run(shader, arguments, log);
      else if (strcmp(name, "parse") != 0)
         diag_error(log, SOURCE_LOC_NONE, "no pass is named %s", name);

      if (shader && nir_validate(shader))
         diag_error(log, SOURCE_LOC_NONE, "invalid: %s", nir_validate(shader));
      run += length + 1;
   }
   return shader;
}

static nir_shader *
parse(struct diag_log *log, const char *text, size_t length)
{
   return nir_parse(log->arena, log,
                    diag_add_source(log, "input", text, length));
}

/* Linking takes two shaders, and shows both. */
static nir_shader *
run_link(const char *input, struct diag_log *log, struct strbuf *output)
{
   const char *second = strstr(input, "shader fragment");
   nir_shader *vs = parse(log, input, second - input);
   nir_shader *fs = parse(log, second, strlen(second));
   BITSET_WORD used[BITSET_WORDS(NIR_MAX_IO_SLOTS)] = {0xf};

   if (!vs || !fs)
      return NULL;

   nir_options options = {log, .producer = vs, .uniform_math_is_free = true};
   fs = nir_optimize(log->arena, fs, &options);
   nir_gather_io_slots(fs, nir_op_load_input, used);
   nir_remove_unused_outputs(vs, used);
   nir_print(vs, output);
   return fs;
}

static void
run_case(const char *run, const char *input, struct strbuf *output)
{
   struct diag_log log = {output->arena};
   nir_shader *shader =
      !strcmp(run, "link")
         ? run_link(input, &log, output)
         : run_passes(parse(&log, input, strlen(input)), run, &log);

   diag_print(&log, output, false);
   if (shader)
      nir_print(shader, output);
}

int
main(int argc, char **argv)
{
   return golden_main(argc, argv, run_case);
}
