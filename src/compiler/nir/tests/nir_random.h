/* SPDX-License-Identifier: MIT */

/* Seeded random programs in the form that a front end gives: variables, calls,
 * loops and every kind of jump. All values are small whole numbers, so that no
 * valid transformation can change a result.
 */

#pragma once

#include "compiler/nir/nir_interp.h"

#define NIR_RANDOM_INPUTS 4
#define NIR_RANDOM_UNIFORMS 8
#define NIR_RANDOM_OUTPUTS 8

typedef struct {
   float inputs[NIR_RANDOM_INPUTS], uniforms[NIR_RANDOM_UNIFORMS];
} nir_random_data;

nir_shader *nir_random_shader(struct arena *arena, uint64_t *seed);
nir_random_data nir_random_inputs(uint64_t *seed);

/* Fails the test unless both shaders are valid and do the same with the data.
 */
void nir_assert_same_results(const nir_shader *before, const nir_shader *after,
                             const nir_random_data *data);
