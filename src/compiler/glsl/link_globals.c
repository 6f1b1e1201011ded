/* SPDX-License-Identifier: MIT */

/* Matches the declarations of each global: all those within a stage, and those
 * of uniforms and varyings between the stages. Settles the sizes of arrays.
 */

#include "compiler/glsl/linker.h"

bool
link_types_match(const struct glsl_type *a, const struct glsl_type *b)
{
   if (a == b || a->twin == b)
      return true;
   if (a->base_type != b->base_type || a->length != b->length)
      return false;
   if (glsl_type_is_array(a))
      return link_types_match(a->element, b->element);
   if (!glsl_type_is_struct(a) || strcmp(a->name, b->name) != 0)
      return false;

   for (uint32_t i = 0; i < a->length; i++) {
      if (strcmp(a->fields[i].name, b->fields[i].name) != 0 ||
          !link_types_match(a->fields[i].type, b->fields[i].type))
         return false;
   }

   /* Nested structures would otherwise be compared once for each path to them.
    * No shader can use a built-in one's name, so this is not a static type.
    */
   ((struct glsl_type *)a)->twin = b;
   return true;
}

static void
note_other(struct linker *linker, const struct ir_variable *var)
{
   diag_note(linker->log, var->loc, "the other declaration is here");
}

void
link_mismatch(struct linker *linker, const struct ir_variable *earlier,
              const struct ir_variable *var, const char *what)
{
   diag_error(linker->log, var->loc, "the declarations of '%s' differ in %s",
              var->name, what);
   note_other(linker, earlier);
}

/* Gives an array declared with [] the size that another declaration has. */
static void
adopt_length(struct linker *linker, struct ir_variable *open,
             const struct ir_variable *sized)
{
   uint32_t length = sized->type->length;

   if (open->max_array_access > length) {
      diag_error(linker->log, open->loc,
                 "'%s' is used with index %u, but its size is %u", open->name,
                 open->max_array_access - 1, length);
      note_other(linker, sized);
   }
   ir_variable_set_length(open, length);
}

static bool
merge_types(struct linker *linker, struct ir_variable *a, struct ir_variable *b)
{
   if (glsl_type_is_array(a->type) && glsl_type_is_array(b->type) &&
       link_types_match(a->type->element, b->type->element)) {
      if (!a->type->length && b->type->length)
         adopt_length(linker, a, b);
      else if (a->type->length && !b->type->length)
         adopt_length(linker, b, a);

      a->max_array_access = b->max_array_access =
         MAX2(a->max_array_access, b->max_array_access);
   }

   if (link_types_match(a->type, b->type))
      return true;

   const char *a_name = glsl_type_name(linker->arena, a->type);
   const char *b_name = glsl_type_name(linker->arena, b->type);

   link_mismatch(
      linker, a, b,
      strcmp(a_name, b_name) != 0
         ? arena_printf(linker->arena, "type: '%s' and '%s'", a_name, b_name)
         : "the fields of their structures");
   return false;
}

static void
merge_initializers(struct linker *linker, struct ir_variable *a,
                   struct ir_variable *b)
{
   if (a->has_initializer && b->has_initializer &&
       (!a->value || !b->value ||
        memcmp(a->value, b->value, a->type->components * sizeof(*a->value)) !=
           0))
      link_mismatch(linker, a, b, "their initialisers");

   a->has_initializer = b->has_initializer |= a->has_initializer;
   a->value = b->value = a->value ? a->value : b->value;
}

/* For two declarations of what must be one variable. */
static void
merge(struct linker *linker, struct ir_variable *a, struct ir_variable *b)
{
   if (!merge_types(linker, a, b))
      return;

   merge_initializers(linker, a, b);
   if (a->centroid != b->centroid && !a->is_builtin)
      link_mismatch(linker, a, b, "'centroid'");
   if (a->invariant != b->invariant && !a->is_builtin &&
       !linker->has_invariant_pragma)
      link_mismatch(linker, a, b, "'invariant'");
}

static void
add_global(struct linker *linker, gl_shader_stage stage,
           struct ir_variable *var)
{
   struct ir_variable **first = &link_symbol(linker, var->name)->var[stage];

   if (!*first) {
      *first = var->linked = var;
      return;
   }

   var->linked = *first;
   if (var->mode != (*first)->mode || var->is_const != (*first)->is_const)
      link_mismatch(linker, *first, var, "their qualifiers");
   else
      merge(linker, *first, var);

   if ((*first)->location == IR_NO_LOCATION)
      (*first)->location = var->location;
   else if (var->location != IR_NO_LOCATION &&
            var->location != (*first)->location)
      link_mismatch(linker, *first, var, "their locations");

   (*first)->assigned |= var->assigned;
   (*first)->referenced |= var->referenced;
   (*first)->invariant |= var->invariant;
}

static bool
is_shared(const struct ir_variable *vertex, const struct ir_variable *fragment)
{
   if (vertex->mode == ir_var_uniform)
      return fragment->mode == ir_var_uniform;

   /* Each stage has its own size for gl_TexCoord. */
   return vertex->mode == ir_var_shader_out &&
          fragment->mode == ir_var_shader_in && !vertex->is_builtin;
}

static void
settle_length(struct ir_variable *var)
{
   const struct ir_variable *first = var->linked;

   if (!glsl_type_is_unsized_array(var->type))
      return;

   ir_variable_set_length(var, first->type->length
                                  ? first->type->length
                                  : MAX2(first->max_array_access, 1));
}

void
link_globals(struct linker *linker)
{
   for (unsigned i = 0; i < linker->num_shaders; i++) {
      util_dynarray_foreach(&linker->shaders[i]->globals, var)
         add_global(linker, linker->shaders[i]->stage, *var);
   }

   link_foreach_symbol(symbol, linker) {
      struct ir_variable *vertex = symbol->var[MESA_SHADER_VERTEX];
      struct ir_variable *fragment = symbol->var[MESA_SHADER_FRAGMENT];

      if (vertex && fragment && is_shared(vertex, fragment))
         merge(linker, vertex, fragment);
   }

   for (unsigned i = 0; i < linker->num_shaders; i++) {
      util_dynarray_foreach(&linker->shaders[i]->globals, var)
         settle_length(*var);
   }
}
