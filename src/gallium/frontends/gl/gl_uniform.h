/* SPDX-License-Identifier: MIT */

/* Uniforms by name, as glGetUniformLocation() and glUniform() have them. */

#pragma once

#include "compiler/glsl/glsl.h"

struct gl_uniform_location {
   const struct glsl_uniform *uniform;
   uint32_t offset; /* in storage, if the uniform is used */
   uint32_t room;   /* scalars from there to the end of the uniform */
};

/* The name may end in an array index. False if nothing of the kind is
 * declared.
 */
bool gl_find_uniform(const struct glsl_program *program, const char *name,
                     struct gl_uniform_location *location);

/* What storage holds when the uniform is set to a value. */
float gl_uniform_convert(const struct glsl_uniform *uniform, float value);

/* Does nothing if the uniform is unused. The count must be within the room. */
void gl_set_uniform(float *storage, const struct gl_uniform_location *location,
                    const float *values, unsigned count);
