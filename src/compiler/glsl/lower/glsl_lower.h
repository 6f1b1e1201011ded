/* SPDX-License-Identifier: MIT */

/* What happens to a linked program on its way to NIR. */

#pragma once

#include "compiler/glsl/glsl.h"
#include "compiler/nir/nir.h"

/* A table of these ends with a NULL name. */
struct glsl_pass {
   const char *name, *help;
   void (*run)(const struct glsl_context *ctx,
               struct glsl_linked_shader *shader);
};

/* In the order in which glsl_optimize() runs them. */
extern const struct glsl_pass glsl_passes[];

const struct glsl_pass *glsl_find_pass(const char *name);

/* Runs the passes on both stages, as driconf's skip_passes and dump_passes
 * direct. `dump` may be NULL.
 */
void glsl_optimize(const struct glsl_context *ctx, struct glsl_program *program,
                   struct strbuf *dump);

void glsl_print(const struct glsl_linked_shader *shader, struct strbuf *out);

/* Allocates from ctx->arena, and keeps no pointer into the program. Returns
 * NULL, with an error logged, for a shader past NIR's limits.
 */
nir_shader *glsl_to_nir(const struct glsl_context *ctx,
                        const struct glsl_program *program,
                        gl_shader_stage stage);
