/* SPDX-License-Identifier: MIT */

/* A program's way from source text to microcode. */

#include <stdlib.h>

#include "amd/r300/r300_stats.h"
#include "api/api.h"
#include "compiler/glsl/pp/glsl_pp.h"
#include "gallium/frontends/shader_test/shader_test.h"

#define STRING(x) #x
#define OUT_OF_MEMORY(limit)                                              \
   "out of memory; the front end and the back end may each take " STRING( \
      limit) " MB"

/* glibc keeps twice the largest block that it has had back, and returns the
 * rest to the kernel. With small chunks alone, faulting that in again would be
 * half of a small program's time. Pages that are not touched cost nothing.
 */
#define FIRST_CHUNK (512 << 10)

#define GL_NEVER 0x200

r300c_program *
r300c_program_create(const r300c_compiler *compiler)
{
   const struct r300_chip *chip = compiler->chip;
   const struct glsl_caps caps = {
      .shader_texture_lod = r300_is_r500(chip),
      .standard_derivatives = r300_is_r500(chip),
      .max_vertex_uniform_vectors = R300_VS_MAX_CONSTS,
      .max_fragment_uniform_vectors = chip->fs_consts,
      .max_varying_vectors = R300_MAX_SETS,
   };
   r300c_program *p = malloc(sizeof(*p));

   if (p) {
      *p = (r300c_program){
         .compiler = compiler,
         .arena = {.limit = API_MEMORY_LIMIT_MB << 20,
                   .first_chunk = FIRST_CHUNK},
         .log = {&p->arena},
         .glsl = {&p->arena, &p->log, &compiler->options, caps},
         .dump = {&p->arena},
         .state = {.y_direction = 1,
                   .point_size = 1,
                   .point_coord_direction = 1},
         .result.arena = {.limit = API_MEMORY_LIMIT_MB << 20},
      };
   }
   return p;
}

void
r300c_program_destroy(r300c_program *program)
{
   if (program) {
      arena_finish(&program->result.arena);
      arena_finish(&program->arena);
   }
   free(program);
}

struct call {
   r300c_program *program;
   api_step *step;
   void *data;
   r300c_status status;
};

static void
call_step(void *data)
{
   struct call *call = data;
   r300c_program *program = call->program;

   program->result.arena.out_of_memory = program->arena.out_of_memory;
   call->status = call->step(program, call->data);
}

r300c_status
api_run(r300c_program *program, api_step *step, void *data)
{
   struct call call = {program, step, data, R300C_ERROR_MEMORY};

   if (program->failure != R300C_ERROR_MEMORY)
      arena_try(&program->arena, call_step, &call);
   if (call.status == R300C_ERROR_SOURCE || call.status == R300C_ERROR_MEMORY)
      program->failure = call.status;
   return program->failure ? program->failure : call.status;
}

static bool
add_shader(r300c_program *program, struct glsl_source source)
{
   source.defines = program->compiler->defines.data;
   source.num_defines = program->compiler->defines.count;

   struct glsl_shader *shader = glsl_compile(&program->glsl, &source);
   if (shader)
      util_dynarray_append(&program->arena, &program->shaders, shader);
   return shader != NULL;
}

static bool
add_shader_test(r300c_program *program, const struct diag_source *file)
{
   struct shader_test test;
   bool ok = true;

   if (!shader_test_parse(&test, &program->log, file))
      return false;
   if (test.unknown_section.start) {
      diag_error(&program->log, shader_test_loc(&test, test.unknown_section),
                 "unknown section");
      return false;
   }

   util_dynarray_foreach(&test.shaders, shader)
      ok &= add_shader(program, *shader);
   return ok;
}

struct addition {
   r300c_source_kind kind;
   const char *name;
   const char *text; /* NULL to read the file */
   size_t length;
};

static r300c_status
add(r300c_program *program, void *data)
{
   const struct addition *a = data;
   struct arena *arena = &program->arena;
   const struct diag_source *source = NULL;

   if (program->linked || a->kind > R300C_SOURCE_SHADER_TEST) {
      diag_error(&program->log, SOURCE_LOC_NONE, "cannot add %s: %s", a->name,
                 program->linked ? "the program is linked" : "unknown kind");
      return R300C_ERROR_ARGUMENT;
   }

   if (!a->text) {
      source = api_read_file(&program->log, a->name);
   } else if (a->length > GLSL_MAX_SOURCE_SIZE) {
      api_report_too_large(&program->log, a->name);
   } else {
      source =
         diag_add_source(&program->log, arena_strdup(arena, a->name),
                         arena_strndup(arena, a->text, a->length), a->length);
   }

   gl_shader_stage stage = a->kind == R300C_SOURCE_VERTEX
                              ? MESA_SHADER_VERTEX
                              : MESA_SHADER_FRAGMENT;
   bool ok =
      source && (a->kind == R300C_SOURCE_SHADER_TEST
                    ? add_shader_test(program, source)
                    : add_shader(program, (struct glsl_source){stage, source}));
   return ok ? R300C_SUCCESS : R300C_ERROR_SOURCE;
}

r300c_status
r300c_program_add_source(r300c_program *program, r300c_source_kind kind,
                         const char *name, const char *text, size_t length)
{
   return api_run(program, add,
                  &(struct addition){kind, name, length ? text : "", length});
}

r300c_status
r300c_program_add_file(r300c_program *program, r300c_source_kind kind,
                       const char *path)
{
   return api_run(program, add, &(struct addition){kind, path});
}

r300c_status
api_link(r300c_program *program)
{
   if (program->failure || program->linked)
      return program->failure;

   if (!program->shaders.count) {
      diag_error(&program->log, SOURCE_LOC_NONE, "the program has no shaders");
      return R300C_ERROR_SOURCE;
   }

   struct glsl_program *linked =
      glsl_link(&program->glsl, program->shaders.data, program->shaders.count);
   if (!linked)
      return R300C_ERROR_SOURCE;

   program->uniforms = arena_memdup(&program->arena, linked->initial_storage,
                                    linked->storage_size * sizeof(float));
   program->linked = linked;
   return R300C_SUCCESS;
}

static r300c_status
link_step(r300c_program *program, void *data)
{
   return api_link(program);
}

r300c_status
r300c_program_link(r300c_program *program)
{
   return api_run(program, link_step, NULL);
}

r300c_status
api_translate(r300c_program *program)
{
   r300c_status status = api_link(program);
   if (status || program->translated)
      return status;

   glsl_optimize(&program->glsl, program->linked, &program->dump);
   for (gl_shader_stage stage = 0; stage < MESA_SHADER_STAGES; stage++) {
      if (program->linked->stages[stage] &&
          !(program->nir[stage] =
               glsl_to_nir(&program->glsl, program->linked, stage)))
         return R300C_ERROR_SOURCE;
   }
   program->translated = true;
   return R300C_SUCCESS;
}

static bool
make_key(const struct r300c_variant *variant, struct rc_key *key)
{
   static const uint8_t wraps[] = {
      [R300C_WRAP_NATIVE] = RC_WRAP_NATIVE,
      [R300C_WRAP_REPEAT] = RC_WRAP_REPEAT,
      [R300C_WRAP_MIRRORED_REPEAT] = RC_WRAP_MIRRORED_REPEAT,
      [R300C_WRAP_REPEAT_LINEAR] = RC_WRAP_REPEAT_LINEAR,
   };

   key->two_sided = variant->two_sided;
   key->flat_shade = variant->flat_shade;
   key->points = variant->points;
   key->lines = variant->lines;
   key->clip_planes = variant->clip_planes;

   for (unsigned i = 0; i < MAX_SAMPLERS; i++) {
      struct rc_sampler_key *sampler = &key->sampler[i];
      unsigned func = variant->samplers[i].compare_func;

      for (unsigned axis = 0; axis < 3; axis++) {
         if (variant->samplers[i].wrap[axis] >= ARRAY_SIZE(wraps))
            return false;
         sampler->wrap[axis] = wraps[variant->samplers[i].wrap[axis]];
      }
      sampler->uses_lod = variant->samplers[i].uses_lod;
      if (func && func - GL_NEVER > COMPARE_FUNC_ALWAYS)
         return false;
      if (func) {
         sampler->has_shadow_state = true;
         sampler->compare_func = func - GL_NEVER;
         sampler->channel[3] = RC_SHADOW_ONE;
      }
   }
   return variant->clip_planes <= BITFIELD_MASK(MAX_CLIP_PLANES);
}

static void
forget_result(r300c_program *program)
{
   struct diag_log *log = &program->log;

   if (program->result.program) {
      log->messages.count = program->result.first_message;
      log->num_errors = 0;
      arena_reset(&program->result.arena);
   }
   program->result.first_message = log->messages.count;
   program->result.program = NULL;
   program->result.description = NULL;
}

static r300c_status
compile(r300c_program *program, void *data)
{
   const struct r300c_variant *variant = data;
   r300c_status status = api_translate(program);
   if (status)
      return status;

   struct rc_request request = {
      .chip = program->compiler->chip,
      .options = &program->compiler->options,
      .shaders = {program->nir[0], program->nir[1]},
      .uniforms = program->known_uniforms ? program->uniforms : NULL,
      .known_uniforms = program->known_uniforms,
      .dump = &program->dump,
   };
   if (variant && !make_key(variant, &request.key)) {
      diag_error(&program->log, SOURCE_LOC_NONE, "the variant has a bad value");
      return R300C_ERROR_ARGUMENT;
   }

   forget_result(program);
   program->result.program =
      rc_compile(&program->result.arena, &program->log, &request);
   return program->result.program->refusal ? R300C_ERROR_DOES_NOT_FIT
                                           : R300C_SUCCESS;
}

r300c_status
r300c_program_compile(r300c_program *program,
                      const struct r300c_variant *variant)
{
   return api_run(program, compile, (void *)variant);
}

const char *
r300c_program_log(r300c_program *program, bool colour)
{
   if (program->failure == R300C_ERROR_MEMORY)
      return "error: " OUT_OF_MEMORY(API_MEMORY_LIMIT_MB) "\n";
   return api_log_text(&program->log, colour);
}

const char *
r300c_program_error(const r300c_program *program)
{
   if (program->failure == R300C_ERROR_MEMORY)
      return OUT_OF_MEMORY(API_MEMORY_LIMIT_MB);
   if (program->result.program && program->result.program->refusal)
      return program->result.program->refusal;

   util_dynarray_foreach(&program->log.messages, message) {
      if (message->severity == DIAG_ERROR)
         return message->text;
   }
   return NULL;
}

bool
r300c_program_statistics(const r300c_program *program, r300c_stage stage,
                         struct r300c_statistics *statistics)
{
   const struct rc_program *result = program->result.program;
   bool is_vertex = stage == R300C_STAGE_VERTEX;

   if (!result || result->refusal || stage >= R300C_NUM_STAGES ||
       !result->stages[stage].present || (is_vertex && result->software_vs))
      return false;

   struct r300_stats stats =
      is_vertex ? r300_vs_stats(&result->vs) : r300_fs_stats(&result->fs);
#define COPY(name) statistics->name = stats.name;
   R300C_STATISTICS(COPY)
   return true;
}
