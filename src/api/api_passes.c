/* SPDX-License-Identifier: MIT */

/* Passes by name, on GLSL IR and then on NIR. */

#include "api/api.h"
#include "compiler/nir/nir_passes.h"
#include "gallium/drivers/r300/compiler/rc_passes.h"

#define TO_NIR "glsl_to_nir"

static const nir_pass *const nir_tables[] = {nir_passes, rc_passes};

bool
r300c_get_pass(unsigned index, const char **name, const char **help)
{
#define OFFER(pass_name, pass_help) \
   if (!index--)                    \
   return *name = (pass_name), *help = (pass_help), true

   for (const struct glsl_pass *pass = glsl_passes; pass->name; pass++)
      OFFER(pass->name, pass->help);
   OFFER(TO_NIR, "Translates GLSL IR to NIR; implied by the first NIR pass.");
   for (unsigned i = 0; i < ARRAY_SIZE(nir_tables); i++) {
      for (const nir_pass *pass = nir_tables[i]; pass->name; pass++)
         OFFER(pass->name, pass->help);
   }
   return false;
}

struct subject {
   r300c_program *program;
   gl_shader_stage stage;
   nir_shader *nir; /* NULL while it is GLSL IR */
};

static bool
run_pass(struct subject *s, const char *name, const char *arguments)
{
   r300c_program *program = s->program;
   const struct glsl_pass *glsl = glsl_find_pass(name);
   const nir_pass *pass = NULL;

   for (unsigned i = 0; !pass && i < ARRAY_SIZE(nir_tables); i++)
      pass = nir_find_pass(nir_tables[i], name);

   if (glsl && !s->nir) {
      glsl->run(&program->glsl, program->linked->stages[s->stage]);
      return true;
   }
   if (!pass && strcmp(name, TO_NIR) != 0) {
      diag_error(&program->log, SOURCE_LOC_NONE,
                 glsl ? "%s works on GLSL IR, not on NIR"
                      : "there is no pass '%s'",
                 name);
      return false;
   }

   if (!s->nir)
      s->nir = glsl_to_nir(&program->glsl, program->linked, s->stage);
   if (s->nir && pass)
      s->nir = pass->run(s->nir, arguments, &program->log);
   return s->nir != NULL;
}

static bool
run_and_print(struct subject *s, const char *passes, struct strbuf *out)
{
   char *rest = arena_strdup(out->arena, passes);

   for (char *item; (item = strtok_r(NULL, ",", &rest));) {
      const char *name = strtok_r(NULL, " ", &item);
      if (name && !run_pass(s, name, item))
         return false;
   }

   if (s->nir)
      nir_print(s->nir, out);
   else
      glsl_print(s->program->linked->stages[s->stage], out);
   return true;
}

struct pass_request {
   const char *passes, *nir_path;
   struct strbuf text;
};

/* A file may hold both stages, as `r300c compile --emit nir` prints them. */
static bool
run_on_nir(r300c_program *program, struct pass_request *request)
{
   const struct diag_source *file =
      api_read_file(&program->log, request->nir_path);
   if (!file)
      return false;

   const char *start = file->text, *end = start + file->length;
   const char *first = strstr(start, "shader vertex");
   const char *second = first ? strstr(first, "\nshader fragment") : NULL;
   const char *cuts[] = {start, second ? second + 1 : end, end};

   for (unsigned i = 0; i < (second ? 2 : 1); i++) {
      const struct diag_source part = diag_slice(file, cuts[i], cuts[i + 1]);
      struct subject s = {
         program, .nir = nir_parse(&program->arena, &program->log, &part)};

      if (!s.nir || !run_and_print(&s, request->passes, &request->text))
         return false;
   }
   return true;
}

static bool
run_on_glsl(r300c_program *program, struct pass_request *request)
{
   if (api_link(program))
      return false;

   for (gl_shader_stage stage = 0; stage < MESA_SHADER_STAGES; stage++) {
      struct subject s = {program, stage};
      if (program->linked->stages[stage] &&
          !run_and_print(&s, request->passes, &request->text))
         return false;
   }
   return true;
}

static r300c_status
run_passes(r300c_program *program, void *data)
{
   struct pass_request *request = data;
   bool ok = (request->nir_path ? run_on_nir : run_on_glsl)(program, request);

   return ok ? R300C_SUCCESS : R300C_ERROR_SOURCE;
}

const char *
r300c_run_passes(r300c_program *program, const char *passes,
                 const char *nir_path)
{
   struct pass_request request = {passes, nir_path, {&program->arena}};
   return api_run(program, run_passes, &request) ? NULL
                                                 : strbuf_str(&request.text);
}
