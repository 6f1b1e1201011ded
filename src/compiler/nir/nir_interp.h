/* SPDX-License-Identifier: MIT */

/* Runs NIR on the CPU, one invocation at a time: the reference for tests, and
 * the engine of preshaders and of vertex shading on chips with no vertex unit.
 */

#pragma once

#include "compiler/nir/nir.h"

typedef enum {
   NIR_INTERP_DONE,
   NIR_INTERP_DISCARDED,
   NIR_INTERP_OUT_OF_STEPS,
} nir_interp_status;

/* An array or a callback that the shader does not use may be NULL. */
typedef struct {
   const float *inputs; /* by slot */
   float *outputs;      /* by slot; only those that are stored change */
   const float *uniforms, *state;

   /* `sampler` includes the offset. Sources that are not in use read as 0. */
   void (*tex)(void *data, const nir_instr *tex, unsigned sampler,
               const float src[NIR_TEX_MAX_SRCS], float texel[4]);
   /* If this is NULL, derivatives are 0. */
   float (*derivative)(void *data, const nir_instr *instr, float value);
   void *data;

   uint32_t max_steps; /* loop iterations and calls in all; 0 for no limit */
} nir_interp_io;

typedef struct nir_interp nir_interp;

/* The shader must outlive the interpreter and stay as it is. An interpreter
 * serves one thread at a time, and allocates nothing while it runs.
 */
nir_interp *nir_interp_create(struct arena *arena, const nir_shader *shader);

/* Undefined values are 0, and indices are clamped to their arrays. */
nir_interp_status nir_interp_run(nir_interp *interp, const nir_interp_io *io);
