/* SPDX-License-Identifier: MIT */

/* What names mean. Each name points at its innermost symbol, so a lookup is
 * one load. A built-in gets its symbol when a shader first mentions it.
 */

#include "compiler/glsl/parser.h"

void
glsl_pop_scope(struct glsl_parser *p, struct glsl_scope outer)
{
   while (p->last_symbol && p->last_symbol->scope > outer.depth) {
      struct glsl_symbol *symbol = p->last_symbol;

      if (symbol->kind == GLSL_SYMBOL_VARIABLE &&
          glsl_type_is_unsized_array(symbol->var->type))
         ir_variable_set_length(symbol->var,
                                MAX2(symbol->var->max_array_access, 1));

      symbol->name->symbol = symbol->shadowed;
      p->last_symbol = symbol->previous;
      symbol->previous = p->free_symbols;
      p->free_symbols = symbol;
   }
   p->scope = outer;
}

static bool
is_function(enum glsl_symbol_kind kind)
{
   return kind >= GLSL_SYMBOL_FUNCTION;
}

/* In GLSL 1.10 a variable and a function may have the same name. */
static bool
can_coexist(const struct glsl_parser *p, enum glsl_symbol_kind a,
            enum glsl_symbol_kind b)
{
   return glsl_is_110(p) && a != GLSL_SYMBOL_TYPE && b != GLSL_SYMBOL_TYPE &&
          is_function(a) != is_function(b);
}

static void
check_for_clash(struct glsl_parser *p, const struct glsl_name *name,
                enum glsl_symbol_kind kind, source_loc loc)
{
   for (const struct glsl_symbol *old = name->symbol;
        old && old->scope == p->scope.depth; old = old->shadowed) {
      if (can_coexist(p, kind, old->kind))
         continue;

      /* A name that was used before its declaration has been reported. */
      if (old->kind == GLSL_SYMBOL_VARIABLE &&
          glsl_type_is_error(old->var->type))
         return;

      glsl_error(p, loc, "'%s' is already declared in this scope", name->text);
      if (old->kind == GLSL_SYMBOL_VARIABLE)
         glsl_note_declaration(p, name->text, old->var->loc);
      else if (old->kind == GLSL_SYMBOL_FUNCTION)
         glsl_note_declaration(p, name->text, old->overloads->loc);
      return;
   }
}

struct glsl_symbol *
glsl_declare(struct glsl_parser *p, struct glsl_name *name,
             enum glsl_symbol_kind kind, source_loc loc)
{
   struct glsl_symbol *symbol = p->free_symbols;

   if (name->symbol)
      check_for_clash(p, name, kind, loc);

   if (symbol)
      p->free_symbols = symbol->previous;
   else
      symbol = arena_alloc(p->arena, sizeof(*symbol));

   *symbol = (struct glsl_symbol){kind, p->scope.depth, name, name->symbol,
                                  p->last_symbol};
   return p->last_symbol = name->symbol = symbol;
}

/* It goes under whatever else the name means. */
static struct glsl_symbol *
declare_builtin(struct glsl_parser *p, struct glsl_name *name,
                enum glsl_symbol_kind kind)
{
   struct glsl_symbol **link = &name->symbol;

   while (*link)
      link = &(*link)->shadowed;

   *link = arena_alloc(p->arena, sizeof(**link));
   **link = (struct glsl_symbol){kind, GLSL_BUILTIN_SCOPE, name};
   return *link;
}

static struct ir_variable *
create_builtin_variable(struct glsl_parser *p,
                        const struct glsl_builtin_variable *builtin,
                        source_loc loc)
{
   const struct glsl_type *type = builtin->type;

   if (builtin->array_length != GLSL_NOT_AN_ARRAY)
      type = glsl_array_type(p->arena, type, builtin->array_length);

   struct ir_variable *var =
      ir_variable_create(p->arena, builtin->name, type, builtin->mode, loc);

   var->is_builtin = true;
   var->location = (int32_t)builtin->location;
   if (var->mode == ir_var_global) {
      union ir_scalar *value = arena_new(p->arena, union ir_scalar);

      value->i = glsl_builtin_constant_value(builtin, &p->ctx->caps);
      var->value = value;
      var->is_const = true;
   } else {
      util_dynarray_append(p->arena, &p->shader->globals, var);
   }
   return var;
}

struct glsl_symbol *
glsl_lookup_builtin(struct glsl_parser *p, struct glsl_name *name,
                    source_loc loc)
{
   struct glsl_symbol *symbol = NULL;

   if (!glsl_name_is_reserved(name)) {
      const struct glsl_builtin_function *function =
         glsl_find_builtin_function(name->text);

      if (function) {
         symbol = declare_builtin(p, name, GLSL_SYMBOL_BUILTIN_FUNCTION);
         symbol->builtin = function;
      }
      return symbol;
   }

   const struct glsl_builtin_variable *builtin =
      glsl_find_builtin_variable(name->text, p->dialect);

   if (builtin && builtin->is_type) {
      symbol = declare_builtin(p, name, GLSL_SYMBOL_TYPE);
      symbol->type = builtin->type;
   } else if (builtin) {
      symbol = declare_builtin(p, name, GLSL_SYMBOL_VARIABLE);
      symbol->var = create_builtin_variable(p, builtin, loc);
   }
   return symbol;
}

struct glsl_symbol *
glsl_lookup_callee(struct glsl_parser *p, struct glsl_name *name,
                   source_loc loc)
{
   struct glsl_symbol *innermost = glsl_lookup(p, name, loc);

   if (!innermost || innermost->kind != GLSL_SYMBOL_VARIABLE ||
       !glsl_is_110(p) || glsl_name_is_reserved(name))
      return innermost;

   /* A scope holds one variable of a name, unless that was reported. */
   struct glsl_symbol *symbol = innermost;
   for (unsigned i = 0; i <= p->scope.depth; i++) {
      symbol = symbol->shadowed;
      if (!symbol)
         symbol = glsl_lookup_builtin(p, name, loc);
      if (!symbol || symbol->kind == GLSL_SYMBOL_TYPE)
         break;
      if (is_function(symbol->kind))
         return symbol;
   }
   return innermost;
}

struct glsl_symbol *
glsl_lookup_value(struct glsl_parser *p, struct glsl_name *name, source_loc loc)
{
   struct glsl_symbol *innermost = glsl_lookup(p, name, loc);

   for (struct glsl_symbol *symbol = innermost; symbol && glsl_is_110(p);
        symbol = symbol->shadowed) {
      if (!is_function(symbol->kind))
         return symbol;
   }
   return innermost;
}

struct ir_variable *
glsl_temporary(struct glsl_parser *p, const struct glsl_type *type,
               source_loc loc)
{
   struct ir_variable *var =
      ir_variable_create(p->arena, NULL, type, ir_var_local, loc);

   var->index = p->function->num_locals++;
   var->referenced = var->assigned = true;
   return var;
}
