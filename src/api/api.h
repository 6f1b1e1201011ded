/* SPDX-License-Identifier: MIT */

/* What lies behind the handles of the C API. */

#pragma once

#include <r300c/r300c.h>

#include "compiler/glsl/lower/glsl_lower.h"
#include "gallium/drivers/r300/compiler/radeon_compiler.h"

/* For each of a program's two arenas. */
#define API_MEMORY_LIMIT_MB 112

struct r300c_compiler {
   struct arena arena;
   struct diag_log log;
   const struct r300_chip *chip;
   struct driconf options;
   util_dynarray(const char *) defines;
};

struct r300c_program {
   const r300c_compiler *compiler;
   struct arena arena;
   struct diag_log log;
   struct glsl_context glsl;
   struct strbuf dump;

   /* An error that no later step gets past. */
   r300c_status failure;

   util_dynarray(struct glsl_shader *) shaders;
   struct glsl_program *linked;
   bool translated;
   const nir_shader *nir[MESA_SHADER_STAGES];

   float *uniforms;
   BITSET_WORD *known_uniforms; /* NULL while there are none */
   struct rc_state state;

   /* What the latest compile made. The next one frees it. */
   struct {
      struct arena arena;
      unsigned first_message;
      const struct rc_program *program;
      struct r300c_description *description;
   } result;
};

/* Runs a step of work on a program, unless an earlier one has failed for good.
 * The step may allocate from both arenas.
 */
typedef r300c_status api_step(r300c_program *program, void *data);
r300c_status api_run(r300c_program *program, api_step *step, void *data);

/* Each does its work once, after that of the ones before. */
r300c_status api_link(r300c_program *program);
r300c_status api_translate(r300c_program *program);

/* NULL, with an error logged, if the file cannot be read. */
const struct diag_source *api_read_file(struct diag_log *log, const char *path);
void api_report_too_large(struct diag_log *log, const char *name);

const char *api_log_text(struct diag_log *log, bool colour);

/* rc_state as uniforms. Offsets count from the end of uniform storage. */
extern const struct r300c_uniform api_state_uniforms[];
extern const unsigned api_num_state_uniforms;

/* What each opcode computes, in C; NULL if it is not arithmetic. */
extern const char *const api_op_expressions[NIR_NUM_OPS];

/* api_lines.c */

struct r300c_line api_line(r300c_program *program, source_loc loc);
void api_describe_lines(r300c_program *program, const struct rc_stage *stage,
                        struct r300c_stage_description *description);
void api_print_assembly(r300c_program *program, struct strbuf *out,
                        bool with_source);
