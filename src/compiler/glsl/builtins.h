/* SPDX-License-Identifier: MIT */

/* The tables that are generated from builtins.txt. */

#pragma once

#include "compiler/glsl/ir.h"

/* A shader's dialect is one bit for its version and one for its stage. */
enum glsl_dialect {
   GLSL_DIALECT_110 = 1 << 0,
   GLSL_DIALECT_120 = 1 << 1,
   GLSL_DIALECT_ES = 1 << 2,
   GLSL_DIALECT_VS = 1 << 3,
   GLSL_DIALECT_FS = 1 << 4,
};

/* Types are named by their tokens, which takes less room than pointers, and
 * leaves the dynamic loader nothing to relocate.
 */
struct glsl_signature {
   uint8_t dialects;   /* enum glsl_dialect */
   uint8_t extensions; /* the bit of one that must be enabled, or 0 */
   uint8_t return_type;
   uint8_t num_params;
   uint8_t params[4];
};

struct glsl_builtin_function {
   struct ir_builtin builtin;
   uint16_t first_signature, num_signatures;
};

#define GLSL_NOT_AN_ARRAY (-1)

/* Also a constant, or the name of a structure. */
struct glsl_builtin_variable {
   const char *name;
   const struct glsl_type *type;
   uint8_t dialects; /* enum glsl_dialect */
   bool is_type;
   uint8_t mode; /* enum ir_variable_mode; ir_var_global for a constant */
   int8_t array_length;
   int8_t location;
};

extern const struct glsl_signature glsl_signatures[];

/* Both give NULL if there is no such name. */
const struct glsl_builtin_function *
glsl_find_builtin_function(const char *name);
const struct glsl_builtin_variable *
glsl_find_builtin_variable(const char *name, unsigned dialect);

int32_t glsl_builtin_constant_value(const struct glsl_builtin_variable *var,
                                    const struct glsl_caps *caps);
