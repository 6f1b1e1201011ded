/* SPDX-License-Identifier: MIT */

/* The types of GLSL.
 *
 * A value is a flat run of scalars: a matrix by columns, an array by elements,
 * a structure by fields, with no padding. A sampler counts as one scalar.
 */

#pragma once

#include "compiler/shader_enums.h"
#include "util/arena.h"

enum glsl_base_type {
   GLSL_TYPE_FLOAT,
   GLSL_TYPE_INT,
   GLSL_TYPE_BOOL,
   GLSL_TYPE_SAMPLER,
   GLSL_TYPE_STRUCT,
   GLSL_TYPE_ARRAY,
   GLSL_TYPE_VOID,
   GLSL_TYPE_ERROR, /* of something already reported; never in a good shader */
};

enum glsl_precision {
   GLSL_PRECISION_NONE,
   GLSL_PRECISION_LOW,
   GLSL_PRECISION_MEDIUM,
   GLSL_PRECISION_HIGH,
};

struct glsl_struct_field {
   const char *name;
   const struct glsl_type *type;
   uint32_t offset; /* in scalars */
   enum glsl_precision precision;
};

struct glsl_type {
   enum glsl_base_type base_type;
   uint8_t vector_elements; /* rows; 0 unless a scalar, vector or matrix */
   uint8_t matrix_columns;  /* 1 for a scalar or vector; 0 like the above */
   uint8_t sampler_dim;     /* enum glsl_sampler_dim */
   bool sampler_shadow;
   bool contains_sampler, contains_array; /* at any depth, or is one */
   uint8_t depth;                         /* of structures within structures */
   uint32_t components;                   /* scalars in all */

   /* Fields, or elements. An array declared with [] has a type of its own, in
    * which this is 0 until the linker has settled it.
    */
   uint32_t length;

   const char *name; /* NULL for an array: see glsl_type_name() */

   /* What indexing gives: an array's element, a matrix's column or a vector's
    * scalar. Otherwise NULL.
    */
   const struct glsl_type *element;

   const struct glsl_struct_field *fields;

   /* The linker's: a structure of another shader that proved to be the same. */
   const struct glsl_type *twin;
};

/* By base type, columns - 1 and rows - 1. */
extern const struct glsl_type glsl_numeric_types[GLSL_TYPE_BOOL + 1][4][4];
/* By dimension and shadow. */
extern const struct glsl_type glsl_sampler_types[GLSL_SAMPLER_DIM_RECT + 1][2];
extern const struct glsl_type glsl_void_type, glsl_error_type;

#define glsl_simple_type(base, rows, columns) \
   (&glsl_numeric_types[base][(columns)-1][(rows)-1])
#define glsl_vector_type(base, rows) glsl_simple_type(base, rows, 1)
#define glsl_scalar_type(base) glsl_vector_type(base, 1)

/* A length of 0 leaves the size open. */
struct glsl_type *glsl_array_type(struct arena *arena,
                                  const struct glsl_type *element,
                                  uint32_t length);
void glsl_array_set_length(struct glsl_type *array, uint32_t length);

/* Fills in the fields' offsets, and keeps the array. */
const struct glsl_type *glsl_struct_type(struct arena *arena, const char *name,
                                         struct glsl_struct_field *fields,
                                         uint32_t num_fields);

/* As a shader would write it: "vec4", "light[3]". */
const char *glsl_type_name(struct arena *arena, const struct glsl_type *type);

/* A scalar, vector or matrix, booleans included. */
static inline bool
glsl_type_is_basic(const struct glsl_type *type)
{
   return type->base_type <= GLSL_TYPE_BOOL;
}

static inline bool
glsl_type_is_numeric(const struct glsl_type *type)
{
   return type->base_type <= GLSL_TYPE_INT;
}

static inline bool
glsl_type_is_scalar(const struct glsl_type *type)
{
   return type->vector_elements == 1;
}

static inline bool
glsl_type_is_vector(const struct glsl_type *type)
{
   return type->vector_elements > 1 && type->matrix_columns == 1;
}

static inline bool
glsl_type_is_matrix(const struct glsl_type *type)
{
   return type->matrix_columns > 1;
}

static inline bool
glsl_type_is_array(const struct glsl_type *type)
{
   return type->base_type == GLSL_TYPE_ARRAY;
}

static inline bool
glsl_type_is_unsized_array(const struct glsl_type *type)
{
   return glsl_type_is_array(type) && !type->length;
}

static inline bool
glsl_type_is_struct(const struct glsl_type *type)
{
   return type->base_type == GLSL_TYPE_STRUCT;
}

static inline bool
glsl_type_is_error(const struct glsl_type *type)
{
   return type->base_type == GLSL_TYPE_ERROR;
}

static inline const struct glsl_type *
glsl_without_array(const struct glsl_type *type)
{
   return glsl_type_is_array(type) ? type->element : type;
}

/* Within one shader, only arrays can be equal without being identical. */
static inline bool
glsl_type_equal(const struct glsl_type *a, const struct glsl_type *b)
{
   return a == b || (glsl_type_is_array(a) && glsl_type_is_array(b) &&
                     a->element == b->element && a->length == b->length);
}

/* Of an attribute, varying or output: one for each vector or matrix column. */
static inline uint32_t
glsl_count_locations(const struct glsl_type *type)
{
   return type->components / glsl_without_array(type)->vector_elements;
}
