/* SPDX-License-Identifier: MIT */

#include <stdlib.h>

#include "tools/cli.h"
#include "util/strtod.h"

enum form {
   FORM_GLSL_IR = R300C_TEXT_GLSL_IR,
   FORM_NIR = R300C_TEXT_NIR,
   FORM_RC = R300C_TEXT_RC,
   FORM_ASM = R300C_TEXT_ASSEMBLY,
   FORM_JSON,
   FORM_C,
   FORM_REPORT,
};

struct known_uniform {
   const char *name;
   util_dynarray(float) values;
};

static enum form
parse_form(const char *name)
{
   static const char *const names[] = {
      [FORM_GLSL_IR] = "glsl-ir", [FORM_NIR] = "nir",   [FORM_RC] = "rc",
      [FORM_ASM] = "asm",         [FORM_JSON] = "json", [FORM_C] = "c",
   };

   for (unsigned i = 0; name && i < ARRAY_SIZE(names); i++) {
      if (!strcmp(name, names[i]))
         return i;
   }
   if (name)
      usage_error("--emit is glsl-ir, nir, rc, asm, json or c, not '%s'", name);
   return FORM_REPORT;
}

static struct known_uniform
parse_uniform(struct arena *arena, const char *text)
{
   char *rest = arena_strdup(arena, text);
   struct known_uniform uniform = {strsep(&rest, "=")};

   for (char *word; rest && (word = strtok_r(NULL, ", ", &rest));) {
      char *end;
      float value = util_strtof(word, &end);

      if (!strcmp(word, "true") || !strcmp(word, "false"))
         value = *word == 't';
      else if (*end)
         usage_error("--uniform %s: '%s' is not a number", text, word);
      util_dynarray_append(arena, &uniform.values, value);
   }
   if (!uniform.values.count)
      usage_error("--uniform takes NAME=VALUE, not '%s'", text);
   return uniform;
}

static r300c_status
build_program(struct build *build, const struct cli *cli,
              const struct input *inputs, const struct known_uniform *uniforms,
              bool front_end_only)
{
   build->compiler = cli_create_compiler(cli, build->chip.family);
   build->program = must(r300c_program_create(build->compiler));

   add_inputs(build->program, inputs, cli->paths.count);
   r300c_status status = r300c_program_link(build->program);

   for (unsigned i = 0; !status && i < cli->uniforms.count; i++) {
      status = r300c_program_specialize(build->program, uniforms[i].name,
                                        uniforms[i].values.data,
                                        uniforms[i].values.count);
   }
   if (!status && !front_end_only) {
      status = r300c_program_compile(build->program, NULL);
      build->description = r300c_program_describe(build->program);
   }

   const char *dump = r300c_program_text(build->program, R300C_TEXT_DUMP);
   if (dump)
      fputs(dump, stderr);
   return status;
}

static bool
print_texts(FILE *out, const struct build *builds, unsigned count,
            r300c_text_kind kind)
{
   bool ok = true;

   for (const struct build *build = builds; build < builds + count; build++) {
      const char *text = r300c_program_text(build->program, kind);
      if (text && count > 1)
         fprintf(out, "%s# %s\n", build > builds ? "\n" : "",
                 build->chip.family);
      if (text)
         fputs(text, out);
      ok &= text != NULL;
   }
   return ok;
}

/* The chips mostly agree about a source, and once is enough to hear of it. */
static void
print_logs(const struct build *builds, unsigned count)
{
   const char *previous = "";

   fflush(stdout);
   for (const struct build *build = builds; build < builds + count; build++) {
      const char *log = r300c_program_log(build->program, use_colour(stderr));
      if (!strstr(previous, log)) {
         fputs(log, stderr);
         previous = log;
      }
   }
}

static unsigned
choose_chips(struct cli *cli, enum form form, struct build *builds)
{
   static const char *generations[] = {"rv380", "r420", "rv530"};
   string_list chips = {generations, ARRAY_SIZE(generations)};

   if (cli->chips.count > MAX_CHIPS)
      usage_error("there are too many --chip options");

   /* The front end's work is the same on each, and R500 has every extension. */
   if (cli->chips.count)
      chips = cli->chips;
   else if (form <= FORM_NIR)
      chips = (string_list){&generations[2], 1};

   for (unsigned i = 0; i < chips.count; i++)
      builds[i] = (struct build){find_chip(chips.data[i])};
   return chips.count;
}

int
command_compile(struct cli *cli)
{
   /* Static, so that the programs are no leak when an error exits. */
   static struct build builds[MAX_CHIPS];
   enum form form = parse_form(cli->emit);
   unsigned count = choose_chips(cli, form, builds);
   struct known_uniform *uniforms =
      arena_array(&cli->arena, struct known_uniform, cli->uniforms.count);

   for (unsigned i = 0; i < cli->uniforms.count; i++)
      uniforms[i] = parse_uniform(&cli->arena, cli->uniforms.data[i]);

   const struct input *inputs = read_shaders(cli);
   for (unsigned i = 1; i < cli->paths.count; i++) {
      if (inputs[0].kind == R300C_SOURCE_SHADER_TEST &&
          inputs[i].kind == R300C_SOURCE_SHADER_TEST)
         usage_error("compile takes one program; use shader-db for several");
   }

   bool ok = true, any_described = false;
   for (unsigned i = 0; i < count; i++) {
      ok &= !build_program(&builds[i], cli, inputs, uniforms, form <= FORM_NIR);
      any_described |= builds[i].description != NULL;
   }

   struct output output;
   FILE *out = output_open(&output, cli->output);
   if (form == FORM_ASM && cli->explain)
      ok &= print_texts(out, builds, count, R300C_TEXT_ASSEMBLY_AND_SOURCE);
   else if (form <= FORM_ASM && (ok || any_described))
      ok &= print_texts(out, builds, count, (r300c_text_kind)form);

   print_logs(builds, count);
   if (form == FORM_REPORT && any_described)
      print_report(out, builds, count, cli->explain, use_colour(out));
   else if (form == FORM_JSON && any_described)
      print_json(&cli->arena, out, builds, count);
   else if (form == FORM_C && ok)
      print_c_header(&cli->arena, out, builds, count,
                     output.path ? output.path : inputs->name);

   /* A report is whole even if it says that the program does not fit. */
   output_close(&output, ok || (form == FORM_REPORT && any_described));

   for (unsigned i = 0; i < count; i++) {
      r300c_program_destroy(builds[i].program);
      r300c_compiler_destroy(builds[i].compiler);
   }
   return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
