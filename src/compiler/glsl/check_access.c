/* SPDX-License-Identifier: MIT */

/* Variables and their parts: fields, swizzles and elements. */

#include "compiler/glsl/parser.h"

struct ir_expr *
glsl_check_variable(struct glsl_parser *p, struct glsl_name *name,
                    source_loc loc)
{
   struct glsl_symbol *symbol = glsl_lookup_value(p, name, loc);

   if (symbol && symbol->kind == GLSL_SYMBOL_VARIABLE)
      return glsl_reference(p, symbol->var, loc);
   if (symbol)
      return glsl_error(p, loc, "'%s' is not a variable", name->text);

   /* Declare it, so that its other uses in this scope pass in silence. */
   glsl_declare(p, name, GLSL_SYMBOL_VARIABLE, loc)->var = ir_variable_create(
      p->arena, name->text, &glsl_error_type, ir_var_local, loc);
   return glsl_error(p, loc, "'%s' is not declared", name->text);
}

/* For each letter, which set it is of (from 1) and its component. */
#define SWIZZLE_SET(set, x, y, z, w)                             \
   [x] = (set) << 2, [y] = (set) << 2 | 1, [z] = (set) << 2 | 2, \
   [w] = (set) << 2 | 3

static const uint8_t swizzle_letters[256] = {
   SWIZZLE_SET(1, 'x', 'y', 'z', 'w'),
   SWIZZLE_SET(2, 'r', 'g', 'b', 'a'),
   SWIZZLE_SET(3, 's', 't', 'p', 'q'),
};

static struct ir_expr *
check_swizzle(struct glsl_parser *p, struct ir_expr *vector,
              const struct glsl_name *name, source_loc loc)
{
   unsigned set = swizzle_letters[(uint8_t)name->text[0]] >> 2;
   uint8_t swizzle[4] = {0};

   for (unsigned i = 0; i < name->length; i++) {
      unsigned letter = swizzle_letters[(uint8_t)name->text[i]];

      if (unlikely(i == 4 || !set || letter >> 2 != set))
         return glsl_error(p, loc, "'%s' is not a swizzle", name->text);

      swizzle[i] = letter & 3;
      if (unlikely(swizzle[i] >= vector->type->vector_elements)) {
         return glsl_error(p, loc, "'%s' has no component '%c'",
                           vector->type->name, name->text[i]);
      }
   }

   struct ir_expr *expr = glsl_operation(
      p, ir_op_swizzle, glsl_vector_type(vector->type->base_type, name->length),
      loc, &vector, 1);

   memcpy(expr->swizzle, swizzle, sizeof(swizzle));
   return expr;
}

struct ir_expr *
glsl_check_selection(struct glsl_parser *p, struct ir_expr *base,
                     const struct glsl_name *name, source_loc loc)
{
   const struct glsl_type *type = base->type;

   if (glsl_type_is_vector(type))
      return check_swizzle(p, base, name, loc);
   if (glsl_is_error(base))
      return base;

   for (uint32_t i = 0; glsl_type_is_struct(type) && i < type->length; i++) {
      const struct glsl_struct_field *field = &type->fields[i];

      if (!strcmp(field->name, name->text)) {
         struct ir_expr *expr =
            glsl_operation(p, ir_op_field, field->type, loc, &base, 1);

         expr->field = field;
         return expr;
      }
   }
   return glsl_error(p, loc, "'%s' has no field '%s'", TYPE_NAME(p, type),
                     name->text);
}

struct ir_expr *
glsl_check_method(struct glsl_parser *p, struct ir_expr *base,
                  const struct glsl_name *name, source_loc loc)
{
   const struct glsl_type *type = base->type;

   if (glsl_is_error(base) || !glsl_require_120(p, loc, "calling a method"))
      return glsl_error_expr(p, loc);

   if (!glsl_type_is_array(type) || strcmp(name->text, "length") != 0) {
      return glsl_error(p, loc, "'%s' has no method '%s'", TYPE_NAME(p, type),
                        name->text);
   }
   if (!type->length)
      return glsl_error(p, loc, "the array has no size yet");

   struct ir_expr *length = ir_literal(
      p->arena, GLSL_TYPE_INT, (union ir_scalar){.i = type->length}, loc);

   if (!base->has_side_effects)
      return length;
   return glsl_operation(p, ir_op_sequence, length->type, loc,
                         (struct ir_expr *[]){base, length}, 2);
}

/* How many elements a constant index may choose from. */
static uint32_t
index_limit(const struct ir_expr *base)
{
   const struct glsl_type *type = base->type;

   if (!glsl_type_is_array(type))
      return glsl_type_is_matrix(type) ? type->matrix_columns
                                       : type->vector_elements;
   if (type->length)
      return type->length;

   /* gl_TexCoord is the only built-in that has no size. */
   return base->var->is_builtin
             ? MAX_TEXTURE_COORDS
             : GLSL_MAX_COMPONENTS / type->element->components;
}

struct ir_expr *
glsl_check_index(struct glsl_parser *p, struct ir_expr *base,
                 struct ir_expr *index, source_loc loc)
{
   const struct glsl_type *type = base->type;

   if (glsl_is_error(base) || glsl_is_error(index))
      return glsl_error_expr(p, loc);
   if (!type->element)
      return glsl_error(p, loc, "'%s' cannot be indexed", type->name);

   index = glsl_recover_integer(p, index, glsl_scalar_type(GLSL_TYPE_INT));
   if (index->type != glsl_scalar_type(GLSL_TYPE_INT)) {
      return glsl_error(p, index->loc, "an index must be 'int', not '%s'",
                        TYPE_NAME(p, index->type));
   }

   if (glsl_type_is_unsized_array(type) &&
       (!index->is_constant || base->op != ir_op_variable)) {
      return glsl_error(p, index->loc,
                        "an array with no size takes only constant indices");
   }

   if (index->is_constant) {
      const union ir_scalar *value = glsl_constant_value(p, index);
      uint32_t limit = index_limit(base);

      if ((uint32_t)value->i >= limit) {
         return glsl_error(p, index->loc, "index %d is outside 0 to %u",
                           value->i, limit - 1);
      }
      if (base->op == ir_op_variable) {
         base->var->max_array_access =
            MAX2(base->var->max_array_access, (uint32_t)value->i + 1);
      }
      if (index->op != ir_op_constant)
         index = ir_constant(p->arena, index->type, value, index->loc);
   }

   return glsl_operation(p, ir_op_index, type->element, loc,
                         (struct ir_expr *[]){base, index}, 2);
}

static bool
repeats_component(const struct ir_expr *swizzle)
{
   unsigned seen = 0;

   for (unsigned i = 0; i < swizzle->type->vector_elements; i++) {
      if (seen & BITFIELD_BIT(swizzle->swizzle[i]))
         return true;
      seen |= BITFIELD_BIT(swizzle->swizzle[i]);
   }
   return false;
}

/* What a variable is, if that makes it read-only; else NULL. */
static const char *
read_only_kind(const struct ir_variable *var)
{
   return var->is_const                   ? "constant"
          : var->mode == ir_var_uniform   ? "uniform"
          : var->mode == ir_var_shader_in ? "input"
                                          : NULL;
}

bool
glsl_check_lvalue(struct glsl_parser *p, const struct ir_expr *expr)
{
   while (expr->op >= ir_op_field && expr->op <= ir_op_index) {
      if (expr->op == ir_op_swizzle && repeats_component(expr)) {
         glsl_error(p, expr->loc, "cannot write to a component twice at once");
         return false;
      }
      expr = expr->operands[0];
   }

   if (expr->op != ir_op_variable) {
      glsl_error(p, expr->loc, "cannot write to %s",
                 expr->is_constant ? "a constant"
                                   : "the result of an operation");
      return false;
   }

   const char *kind = read_only_kind(expr->var);

   if (kind)
      glsl_error(p, expr->loc, "cannot write to %s '%s'", kind,
                 expr->var->name);
   expr->var->assigned = true;
   return !kind;
}
