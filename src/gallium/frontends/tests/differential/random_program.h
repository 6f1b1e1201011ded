/* SPDX-License-Identifier: MIT */

/* Makes random GLSL programs in which nothing is ever rounded.
 *
 * Every value is a fixed-point number, and its format is tracked as the text is
 * built. Formats count the magnitudes of all terms, so a compiler may reorder
 * sums and products as it likes and still stay exact in 24-bit floats. Any
 * difference in the result is therefore a fault.
 */

#pragma once

#include "compiler/shader_enums.h"
#include "util/strbuf.h"

/* A multiple of 2^-fraction, with a magnitude of at most 2^whole. */
struct format {
   unsigned whole, fraction;
};

/* Of attributes, float uniforms and texels. */
#define INPUT_FORMAT ((struct format){2, 1})
/* Of all that can be assigned to, passed or returned. */
#define VARIABLE_FORMAT ((struct format){3, 1})
/* An int uniform is at least 0, and below this. */
#define INT_UNIFORM_LIMIT 4

/* Pixels lie at quarters of the way across their triangles. */
#define INTERPOLATION_BITS 2

#define NUM_TEXTURES 2
#define TEXTURE_SIZE 4

/* Text that can be blanked out, leaving a program that is still exact. */
struct removable {
   unsigned start, end;
};

struct random_shader {
   char *text;
   util_dynarray(struct removable) statements; /* inner ones first */
};

/* The vertex shader has the vec4 attributes position, a0 and a1. */
void generate_program(struct arena *arena, uint64_t seed,
                      struct random_shader shaders[MESA_SHADER_STAGES]);
