/* SPDX-License-Identifier: MIT */

/* What the parts of the linker share. */

#pragma once

#include "compiler/glsl/ir_builder.h"

/* All that one name means at the top level of a program's shaders. */
struct link_symbol {
   const char *name;
   struct ir_variable *var[MESA_SHADER_STAGES];
   struct ir_function *definitions[MESA_SHADER_STAGES]; /* by next_overload */
};

struct linker {
   struct arena *arena;
   struct diag_log *log;
   struct glsl_shader *const *shaders;
   unsigned num_shaders;
   struct glsl_program *program;

   struct link_symbol *symbols; /* in order of first declaration */
   uint32_t num_symbols;
   struct link_symbol **table; /* open addressing */
   uint32_t table_mask;
};

#define link_foreach_symbol(symbol, linker)             \
   for (struct link_symbol *symbol = (linker)->symbols; \
        symbol != (linker)->symbols + (linker)->num_symbols; symbol++)

static inline bool
link_is_es(const struct linker *linker)
{
   return linker->program->version == GLSL_VERSION_ES;
}

/* Finds a name's symbol, or adds it. */
struct link_symbol *link_symbol(struct linker *linker, const char *name);

/* Each shader has its own copy of a structure, so this compares contents. */
bool link_types_match(const struct glsl_type *a, const struct glsl_type *b);

/* Reports that `var` differs from `earlier` in `what`. */
void link_mismatch(struct linker *linker, const struct ir_variable *earlier,
                   const struct ir_variable *var, const char *what);

/* These are the steps, in order. */
void link_globals(struct linker *linker);
void link_functions(struct linker *linker, struct glsl_linked_shader *stage);
void link_uniforms(struct linker *linker);
void link_attributes(struct linker *linker);
void link_varyings(struct linker *linker);
