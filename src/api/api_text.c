/* SPDX-License-Identifier: MIT */

/* A program as text, at each step of its way. */

#include "amd/r300/r300_disasm.h"
#include "api/api.h"
#include "compiler/nir/nir_passes.h"

struct text_request {
   r300c_text_kind kind;
   struct strbuf text;
};

static r300c_status
print_front_end(r300c_program *program, struct text_request *request)
{
   const nir_options options = {&program->log, &program->compiler->options};
   r300c_status status = api_translate(program);

   for (gl_shader_stage stage = 0; !status && stage < MESA_SHADER_STAGES;
        stage++) {
      const nir_shader *nir = program->nir[stage];

      if (nir && request->kind == R300C_TEXT_GLSL_IR)
         glsl_print(program->linked->stages[stage], &request->text);
      else if (nir && (nir = nir_optimize(&program->arena, nir, &options)))
         nir_print(nir, &request->text);
      else if (program->nir[stage])
         status = R300C_ERROR_SOURCE;
   }
   return status;
}

static r300c_status
print(r300c_program *program, void *data)
{
   struct text_request *request = data;
   const struct rc_program *result = program->result.program;

   if (request->kind == R300C_TEXT_GLSL_IR || request->kind == R300C_TEXT_NIR)
      return print_front_end(program, request);

   if (request->kind == R300C_TEXT_DUMP) {
      request->text = program->dump;
   } else if (!result) {
      return R300C_ERROR_ARGUMENT;
   } else if (request->kind == R300C_TEXT_RC) {
      for (gl_shader_stage stage = 0; stage < MESA_SHADER_STAGES; stage++) {
         if (result->stages[stage].nir)
            nir_print(result->stages[stage].nir, &request->text);
      }
   } else if (result->refusal) {
      return R300C_ERROR_DOES_NOT_FIT;
   } else {
      api_print_assembly(program, &request->text,
                         request->kind == R300C_TEXT_ASSEMBLY_AND_SOURCE);
   }
   return R300C_SUCCESS;
}

const char *
r300c_program_text(r300c_program *program, r300c_text_kind kind)
{
   struct text_request request = {kind, {&program->arena}};
   return api_run(program, print, &request) ? NULL : strbuf_str(&request.text);
}

struct capture {
   const char *name, *text;
   size_t length;
   bool infer_chip;
   struct strbuf listing;
};

static r300c_status
disassemble(r300c_program *program, void *data)
{
   struct capture *c = data;
   struct arena *arena = &program->arena;
   const struct diag_source *source =
      diag_add_source(&program->log, arena_strdup(arena, c->name),
                      arena_strndup(arena, c->text, c->length), c->length);

   r300_disasm_capture(&c->listing, &program->log, source,
                       c->infer_chip ? NULL : program->compiler->chip);
   return R300C_SUCCESS;
}

const char *
r300c_disassemble(r300c_program *program, const char *name, const char *text,
                  size_t length, bool infer_chip)
{
   struct capture capture = {name, text, length, infer_chip, {&program->arena}};
   return api_run(program, disassemble, &capture)
             ? NULL
             : strbuf_str(&capture.listing);
}
