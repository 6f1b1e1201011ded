/* SPDX-License-Identifier: MIT */

/* Shader variants. The two stages are compiled together, once for each key
 * that differs in a field the compiler looked at. A pair that does not fit is
 * compiled again for the current values of the uniforms that decide its size.
 * So is one whose uniforms would have a loop outlast R500's cap, with a bound.
 */

#pragma once

#include "compiler/nir/nir_interp.h"
#include "gallium/drivers/r300/compiler/radeon_compiler.h"
#include "gallium/drivers/r300/compiler/rc_loop_counter.h"
#include "pipe/p_state.h"

/* For each pair of shaders; the one used longest ago makes way. */
#define R300_MAX_VARIANTS 16

struct r300_context;

struct r300_known_uniform {
   uint32_t offset;
   float value;
};

struct r300_variant {
   struct arena arena;
   struct rc_key key;
   util_dynarray(struct r300_known_uniform) known;

   const struct rc_program *program;
   const char *refusal; /* with its place; NULL if the program fits */

   /* For a stage that has a loop cap. */
   struct rc_loop_counter *loop_counters[MESA_SHADER_STAGES];

   nir_interp *vertex_interpreter; /* on a chip with no vertex unit */
   bool has_kill;
   unsigned num_targets; /* the highest that is written, plus 1 */
};

/* A vertex and a fragment shader that have been used together. */
struct r300_linked {
   const struct pipe_shader_state *shaders[MESA_SHADER_STAGES];
   struct r300_variant *variants[R300_MAX_VARIANTS]; /* the latest first */
   unsigned num_variants;
   struct r300_linked *next;
};

enum pipe_error r300_precompile(struct r300_context *r300,
                                const struct pipe_shader_state *vs,
                                const struct pipe_shader_state *fs);

/* Sets r300->variant to one for the bound shaders and constants. */
enum pipe_error r300_select_variant(struct r300_context *r300,
                                    const struct rc_key *key);

/* Frees the variants of a shader, or with NULL those of all shaders. */
void r300_forget_shader(struct r300_context *r300,
                        const struct pipe_shader_state *shader);
