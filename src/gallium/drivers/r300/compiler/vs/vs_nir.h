/* SPDX-License-Identifier: MIT */

/* NIR passes that go by what things cost in the vertex unit. */

#pragma once

#include "compiler/nir/nir.h"

/* Multiplies out chains of linear maps whose coefficients the CPU can supply:
 * those of at most `rank`. Run it before booleans and integers become floats.
 */
bool vs_nir_compose_linear_maps(nir_shader *shader, nir_rank rank);
