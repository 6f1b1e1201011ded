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
   bool has_invariant_pragma, has_own_vertex_shader;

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

/* A symbol's variable in one stage if it has that mode; else NULL. */
static inline struct ir_variable *
link_variable(const struct link_symbol *symbol, gl_shader_stage stage,
              enum ir_variable_mode mode)
{
   struct ir_variable *var = symbol->var[stage];

   return var && var->mode == mode ? var : NULL;
}

/* Counts the uses of a limited resource, to report the total. */
struct link_tally {
   const char *resource;
   uint32_t limit;
   uint64_t count;
   source_loc excess; /* of the first use past the limit */
};

/* Returns whether the count is still within the limit. */
static inline bool
link_tally_add(struct link_tally *tally, uint32_t amount, source_loc loc)
{
   tally->count += amount;
   if (tally->count > tally->limit && !tally->excess)
      tally->excess = loc;
   return tally->count <= tally->limit;
}

/* Reports a count that is past the limit. Returns false if it did. */
bool link_tally_check(struct linker *linker, const struct link_tally *tally);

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
void link_colour_outputs(struct linker *linker);
void link_varyings(struct linker *linker);
