/* SPDX-License-Identifier: MIT */

/* A compiled program as plain data. Include r300c.h instead of this file. */

#ifndef R300C_DESCRIPTION_H
#define R300C_DESCRIPTION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define R300C_MAX_SAMPLERS 16

typedef enum {
   R300C_STAGE_VERTEX,
   R300C_STAGE_FRAGMENT,
   R300C_NUM_STAGES,
} r300c_stage;

/* As Mesa's shader-db counts them, and in its order. */
#define R300C_STATISTICS(FIELD) \
   FIELD(inst)                  \
   FIELD(vinst)                 \
   FIELD(sinst)                 \
   FIELD(predicate)             \
   FIELD(flowcontrol)           \
   FIELD(loops)                 \
   FIELD(tex)                   \
   FIELD(presub)                \
   FIELD(omod)                  \
   FIELD(temps)                 \
   FIELD(consts)                \
   FIELD(lits)                  \
   FIELD(cycles)

struct r300c_statistics {
#define R300C_FIELD(name) unsigned name;
   R300C_STATISTICS(R300C_FIELD)
#undef R300C_FIELD
};

struct r300c_line {
   const char *file; /* NULL for code that no source line asked for */
   unsigned number;
   const char *text;
};

struct r300c_line_cost {
   struct r300c_line line;
   unsigned instructions;
};

struct r300c_usage {
   const char *resource; /* "ALU instructions" */
   unsigned used, limit;
};

/* The program's *values* are one array of floats. The uniforms lie in it,
 * tightly packed, and the preshader computes the rest from them.
 */

typedef enum {
   R300C_OPERAND_UNUSED,
   R300C_OPERAND_LITERAL,
   R300C_OPERAND_VALUE,         /* values[index] */
   R300C_OPERAND_NEGATED_VALUE, /* -values[index] */
} r300c_operand_kind;

struct r300c_operand {
   r300c_operand_kind kind;
   uint32_t index;
   float literal;
};

/* values[result] = expression. */
struct r300c_preshader_step {
   const char *operation;  /* a NIR opcode, such as "fmul" */
   const char *expression; /* C, over the operands a, b and c */
   uint32_t result;
   unsigned num_operands;
   struct r300c_operand operands[3];
};

struct r300c_stage_description {
   bool present;

   const struct r300c_usage *usage;
   size_t num_usage;

   /* The costliest first. */
   const struct r300c_line_cost *line_costs;
   size_t num_line_costs;

   /* Before R500: a longest chain of dependent lookups, first one first. */
   const struct r300c_line *lookup_chain;
   size_t num_lookup_chain;

   /* If not 0, the hardware stops a loop with no provable bound here. */
   unsigned loop_cap;
   struct r300c_line loop_cap_line;

   /* The rest is empty unless the program fits. */

   const uint32_t *words;
   size_t num_instructions;
   unsigned words_per_instruction;

   /* Before R500, a fragment program's TEX instructions, of one word each. */
   const uint32_t *tex_words;
   size_t num_tex_words;

   const struct r300c_operand (*constants)[4];
   size_t num_constants;
};

/* Names that begin with "r300c_" stand for pipeline state. */
struct r300c_uniform {
   const char *name, *type;
   unsigned components;   /* of one element */
   unsigned array_length; /* 0 if it is not an array */
   uint32_t offset;       /* in the values */
};

/* A sampler, or an attribute. */
struct r300c_binding {
   const char *name, *type;
   unsigned element; /* of an array or a matrix */
   unsigned index;   /* the texture unit, or the input register */
};

struct r300c_varying {
   const char *name, *type;
   unsigned components;

   /* For each component, 4 * its output register + its channel; or -1 if it is
    * not interpolated.
    */
   const int *outputs;
};

struct r300c_register_write {
   uint32_t address, value;
};

/* Only what the program uses is listed. */
struct r300c_description {
   const char *chip;
   const char *refusal; /* NULL if the program fits */
   r300c_stage refused_stage;

   /* On refusal: with the values of these given, the program may fit. */
   const char *const *deciding_uniforms;
   size_t num_deciding_uniforms;

   /* A bit for each sampler that must have no mipmaps and one filter. */
   uint32_t samplers_without_lod;

   struct r300c_stage_description stages[R300C_NUM_STAGES];

   const struct r300c_uniform *uniforms;
   const struct r300c_binding *samplers, *attributes;
   const struct r300c_varying *varyings;
   size_t num_uniforms, num_samplers, num_attributes, num_varyings;

   /* The first num_uniform_values, as they were set when this was last asked
    * for. */
   const float *uniform_values;
   size_t num_uniform_values, num_values;

   const struct r300c_preshader_step *preshader;
   size_t num_preshader_steps;

   /* Loads both programs and their routing, but not the constants. */
   const struct r300c_register_write *writes;
   size_t num_writes;
};

#endif
