/* SPDX-License-Identifier: MIT */

/* Shared by the two halves of generate_program(). */

#pragma once

#include "compiler/glsl/glsl_types.h"
#include "gallium/frontends/tests/differential/random_program.h"
#include "util/rand.h"

#define FLOAT GLSL_TYPE_FLOAT
#define INT GLSL_TYPE_INT
#define BOOL GLSL_TYPE_BOOL

static inline struct format
widest(struct format a, struct format b)
{
   return (struct format){MAX2(a.whole, b.whole), MAX2(a.fraction, b.fraction)};
}

struct value {
   const char *text;
   struct format format;
};

struct variable {
   const char *name;
   enum glsl_base_type base;
   unsigned size;   /* of a vector */
   unsigned length; /* of an array, or a matrix's columns; otherwise 0 */
   struct format format;
   bool is_matrix, is_varying, writable;
   unsigned index_limit; /* if not 0, it is at least 0 and below this */

   /* For a sum: how much more may be added, and in how many passes it lives. */
   unsigned headroom, passes;
};

struct function {
   const char *name;
   unsigned size, in_size, inout_size; /* all are floats */
};

struct generator {
   struct arena *arena;
   uint64_t seed;
   gl_shader_stage stage;
   struct random_shader *shader;
   struct strbuf text;

   util_dynarray(struct variable) variables; /* those in scope */
   util_dynarray(struct function) functions;
   unsigned num_names;

   unsigned statements_left, nesting;
   unsigned passes;      /* the most that the loops around here make */
   unsigned return_size; /* 0 in main */
   bool in_loop;
};

/* From 0 to count - 1. */
static inline unsigned
roll(struct generator *g, unsigned count)
{
   return util_rand_below(&g->seed, count);
}

static inline bool
one_in(struct generator *g, unsigned count)
{
   return !roll(g, count);
}

#define PICK(g, choices) ((choices)[roll(g, ARRAY_SIZE(choices))])

static inline const char *
type_name(enum glsl_base_type base, unsigned size)
{
   return glsl_vector_type(base, size)->name;
}

/* Booleans are always scalars. */
struct value random_value(struct generator *g, enum glsl_base_type base,
                          unsigned size, unsigned depth);

/* The text of a random value that has the given format. */
const char *random_fitted(struct generator *g, enum glsl_base_type base,
                          unsigned size, unsigned depth, struct format format);

/* Wraps, clamps or rounds a value as far as the format requires. */
struct value fit(struct generator *g, struct value value,
                 enum glsl_base_type base, unsigned size, struct format format);

/* Some components of a variable. To be assigned to, it must have enough. */
const char *random_access(struct generator *g, const struct variable *variable,
                          unsigned size, bool to_assign);

/* NULL if there is none of at least that size. */
struct variable *random_writable(struct generator *g, enum glsl_base_type base,
                                 unsigned size);
