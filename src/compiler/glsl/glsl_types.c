/* SPDX-License-Identifier: MIT */

#include "compiler/glsl/glsl_types.h"

#include "util/strbuf.h"

#define NUMERIC(base, rows, columns, type_name, element_type) \
   [base][(columns)-1][(rows)-1] = {                          \
      .base_type = base,                                      \
      .vector_elements = rows,                                \
      .matrix_columns = columns,                              \
      .components = (rows) * (columns),                       \
      .name = type_name,                                      \
      .element = element_type,                                \
   }

#define VECTORS(base, scalar_name, prefix)                        \
   NUMERIC(base, 1, 1, scalar_name, NULL),                        \
      NUMERIC(base, 2, 1, prefix "vec2", glsl_scalar_type(base)), \
      NUMERIC(base, 3, 1, prefix "vec3", glsl_scalar_type(base)), \
      NUMERIC(base, 4, 1, prefix "vec4", glsl_scalar_type(base))

#define MATRIX(columns, rows, type_name)              \
   NUMERIC(GLSL_TYPE_FLOAT, rows, columns, type_name, \
           glsl_vector_type(GLSL_TYPE_FLOAT, rows))

const struct glsl_type glsl_numeric_types[GLSL_TYPE_BOOL + 1][4][4] = {
   VECTORS(GLSL_TYPE_FLOAT, "float", ""),
   VECTORS(GLSL_TYPE_INT, "int", "i"),
   VECTORS(GLSL_TYPE_BOOL, "bool", "b"),
   MATRIX(2, 2, "mat2"),
   MATRIX(2, 3, "mat2x3"),
   MATRIX(2, 4, "mat2x4"),
   MATRIX(3, 2, "mat3x2"),
   MATRIX(3, 3, "mat3"),
   MATRIX(3, 4, "mat3x4"),
   MATRIX(4, 2, "mat4x2"),
   MATRIX(4, 3, "mat4x3"),
   MATRIX(4, 4, "mat4"),
};

#define SAMPLER(dim, shadow, type_name)      \
   [GLSL_SAMPLER_DIM_##dim][shadow] = {      \
      .base_type = GLSL_TYPE_SAMPLER,        \
      .sampler_dim = GLSL_SAMPLER_DIM_##dim, \
      .sampler_shadow = shadow,              \
      .contains_sampler = true,              \
      .components = 1,                       \
      .name = type_name,                     \
   }

const struct glsl_type glsl_sampler_types[GLSL_SAMPLER_DIM_RECT + 1][2] = {
   SAMPLER(1D, false, "sampler1D"),
   SAMPLER(2D, false, "sampler2D"),
   SAMPLER(3D, false, "sampler3D"),
   SAMPLER(CUBE, false, "samplerCube"),
   SAMPLER(RECT, false, "sampler2DRect"),
   SAMPLER(1D, true, "sampler1DShadow"),
   SAMPLER(2D, true, "sampler2DShadow"),
   SAMPLER(RECT, true, "sampler2DRectShadow"),
};

const struct glsl_type glsl_void_type = {GLSL_TYPE_VOID, .name = "void"};
const struct glsl_type glsl_error_type = {GLSL_TYPE_ERROR, .name = "error"};

/* Sizes saturate, so that one check of the outermost type is enough. */
static uint32_t
saturate_size(uint64_t components)
{
   return MIN2(components, UINT32_MAX);
}

void
glsl_array_set_length(struct glsl_type *array, uint32_t length)
{
   array->length = length;
   array->components =
      saturate_size((uint64_t)length * array->element->components);
}

struct glsl_type *
glsl_array_type(struct arena *arena, const struct glsl_type *element,
                uint32_t length)
{
   struct glsl_type *array = arena_new(arena, struct glsl_type);

   array->base_type = GLSL_TYPE_ARRAY;
   array->contains_sampler = element->contains_sampler;
   array->contains_array = true;
   array->depth = element->depth;
   array->element = element;
   glsl_array_set_length(array, length);
   return array;
}

const struct glsl_type *
glsl_struct_type(struct arena *arena, const char *name,
                 struct glsl_struct_field *fields, uint32_t num_fields)
{
   struct glsl_type *type = arena_new(arena, struct glsl_type);

   type->base_type = GLSL_TYPE_STRUCT;
   type->name = name;
   type->fields = fields;
   type->length = num_fields;

   for (uint32_t i = 0; i < num_fields; i++) {
      const struct glsl_type *field = fields[i].type;

      fields[i].offset = type->components;
      type->components =
         saturate_size((uint64_t)type->components + field->components);
      type->contains_sampler |= field->contains_sampler;
      type->contains_array |= field->contains_array;
      type->depth = MAX2(type->depth, field->depth + 1);
   }
   return type;
}

const char *
glsl_type_name(struct arena *arena, const struct glsl_type *type)
{
   if (!glsl_type_is_array(type))
      return type->name;
   if (!type->length)
      return arena_printf(arena, "%s[]", type->element->name);
   return arena_printf(arena, "%s[%u]", type->element->name, type->length);
}
