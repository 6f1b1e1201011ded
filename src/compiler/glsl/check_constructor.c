/* SPDX-License-Identifier: MIT */

/* The arguments that constructors take: section 5.4 of the specifications. */

#include "compiler/glsl/parser.h"

static bool
check_basic(struct glsl_parser *p, const struct glsl_type *type,
            struct ir_expr **args, uint32_t num_args, source_loc loc)
{
   uint32_t components = 0;

   for (uint32_t i = 0; i < num_args; i++) {
      const struct glsl_type *arg = args[i]->type;

      if (!glsl_type_is_basic(arg)) {
         glsl_error(p, args[i]->loc, "cannot construct '%s' from '%s'",
                    type->name, TYPE_NAME(p, arg));
         return false;
      }
      if (components >= type->components) {
         glsl_error(p, args[i]->loc, "too many arguments for '%s'", type->name);
         return false;
      }

      if (glsl_type_is_matrix(arg) && glsl_type_is_matrix(type)) {
         if (num_args > 1) {
            glsl_error(p, args[i]->loc,
                       "a matrix made from a matrix takes no other argument");
            return false;
         }
         return p->language.es ||
                glsl_require_120(p, loc, "making a matrix from a matrix");
      }
      components += arg->components;
   }

   if (components < type->components && components != 1) {
      glsl_error(p, loc, "the arguments fill %u of the %u components of '%s'",
                 components, type->components, type->name);
      return false;
   }
   return true;
}

/* A structure or an array: one argument for each field or element. */
static bool
check_aggregate(struct glsl_parser *p, const struct glsl_type *type,
                struct ir_expr **args, uint32_t num_args, source_loc loc)
{
   if (num_args != type->length || !num_args) {
      glsl_error(p, loc, "'%s' needs %u argument%s, not %u", TYPE_NAME(p, type),
                 MAX2(type->length, 1), type->length > 1 ? "s" : "", num_args);
      return false;
   }

   for (uint32_t i = 0; i < num_args; i++) {
      const struct glsl_type *part =
         glsl_type_is_array(type) ? type->element : type->fields[i].type;

      if (!glsl_can_convert(p, args[i]->type, part)) {
         glsl_error(p, args[i]->loc,
                    "argument %u of '%s' must be '%s', not '%s'", i + 1,
                    TYPE_NAME(p, type), TYPE_NAME(p, part),
                    TYPE_NAME(p, args[i]->type));
         return false;
      }
      args[i] = glsl_convert(p, args[i], part);
   }
   return true;
}

struct ir_expr *
glsl_check_constructor(struct glsl_parser *p, const struct glsl_type *type,
                       struct ir_expr **args, uint32_t num_args, source_loc loc)
{
   bool valid;

   if (likely(glsl_type_is_basic(type))) {
      valid = check_basic(p, type, args, num_args, loc);
   } else if (type->contains_sampler || type == &glsl_void_type) {
      return glsl_error(p, loc, "'%s' has no constructor", TYPE_NAME(p, type));
   } else if (glsl_type_is_array(type) && !glsl_has_120(p)) {
      valid = glsl_require_120(p, loc, "constructing an array");
   } else {
      if (glsl_type_is_unsized_array(type))
         type = glsl_sized_array_type(p, type->element, num_args, loc);
      valid = !glsl_type_is_error(type) &&
              check_aggregate(p, type, args, num_args, loc);
   }

   return valid ? glsl_operation(p, ir_op_construct, type, loc, args, num_args)
                : glsl_error_expr(p, loc);
}
