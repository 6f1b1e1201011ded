/* SPDX-License-Identifier: MIT */

/* Prototypes and definitions of functions. */

#include "compiler/glsl/parser.h"

static enum ir_variable_mode
parameter_mode(enum glsl_token_kind direction)
{
   return direction == GLSL_TOK_OUT     ? ir_var_function_out
          : direction == GLSL_TOK_INOUT ? ir_var_function_inout
                                        : ir_var_function_in;
}

/* What is wrong with a parameter, or NULL. */
static const char *
parameter_fault(const struct glsl_parser *p, const struct glsl_qualifiers *q,
                const struct glsl_type *type)
{
   bool is_output = parameter_mode(q->direction) != ir_var_function_in;

   if (glsl_qualifies_interface(q) ||
       (q->storage && q->storage != GLSL_TOK_CONST))
      return "a parameter can only be const, in, out or inout";
   if (type == &glsl_void_type)
      return "a parameter cannot be void";
   if (glsl_type_is_unsized_array(type))
      return "a parameter needs an array size";
   if (is_output && q->storage)
      return "an output parameter cannot be const";
   if (is_output && type->contains_sampler)
      return "an output parameter cannot be a sampler";
   if (is_output && glsl_type_is_array(type) && glsl_is_110(p))
      return "GLSL 1.10 does not allow an output parameter to be an array; "
             "use #version 120";
   return NULL;
}

static void
parse_parameter(struct glsl_parser *p)
{
   struct glsl_declarator d = {.loc = p->token.loc};
   struct glsl_qualifiers q;

   glsl_parse_qualifiers(p, &q);
   d.type = glsl_parse_type(p);

   if (p->token.kind == GLSL_TOK_IDENTIFIER) {
      glsl_parse_declarator(p, d.type, &d);
      glsl_check_new_name(p, &d);
   } else if (p->token.kind == GLSL_TOK_LBRACKET) {
      d.type = glsl_parse_array_type(p, d.type);
   } else if (d.type == &glsl_void_type && p->token.kind == GLSL_TOK_RPAREN &&
              !p->params.count && !q.storage && !q.direction) {
      return;
   }

   const char *fault = parameter_fault(p, &q, d.type);
   if (fault)
      d.type = glsl_error(p, d.loc, "%s", fault)->type;

   struct ir_variable *var =
      ir_variable_create(p->arena, d.name ? d.name->text : NULL, d.type,
                         parameter_mode(q.direction), d.loc);

   var->index = p->params.count;
   var->is_const = q.storage == GLSL_TOK_CONST;
   var->precision = glsl_check_precision(p, q.precision, d.type, d.loc);
   util_dynarray_append(p->arena, &p->params, var);
   if (d.name)
      glsl_declare(p, d.name, GLSL_SYMBOL_VARIABLE, d.loc)->var = var;
}

static void
parse_parameters(struct glsl_parser *p, struct ir_function *function)
{
   p->params.count = 0;
   glsl_advance(p);
   if (p->token.kind != GLSL_TOK_RPAREN) {
      do {
         parse_parameter(p);
      } while (glsl_accept(p, GLSL_TOK_COMMA));
   }
   glsl_expect(p, GLSL_TOK_RPAREN);

   function->num_params = function->num_locals = p->params.count;
   if (p->params.count) {
      function->params = arena_memdup(
         p->arena, p->params.data, p->params.count * sizeof(*p->params.data));
   }
}

static void
check_return_type(struct glsl_parser *p, const struct glsl_qualifiers *q,
                  const struct glsl_declarator *d)
{
   if (q->storage || q->direction || glsl_qualifies_interface(q))
      glsl_error(p, d->loc, "a return type can have no qualifier");

   if (d->type->contains_sampler)
      glsl_error(p, d->loc, "a function cannot return a sampler");
   else if (glsl_type_is_unsized_array(d->type))
      glsl_error(p, d->loc, "a return type needs an array size");
   else if (p->language.es && d->type->contains_array)
      glsl_require_120(p, d->loc, "returning an array");
}

static bool
same_parameter_types(const struct ir_function *a, const struct ir_function *b)
{
   if (a->num_params != b->num_params)
      return false;

   for (uint32_t i = 0; i < a->num_params; i++) {
      if (!glsl_type_equal(a->params[i]->type, b->params[i]->type) ||
          glsl_type_is_error(a->params[i]->type))
         return false;
   }
   return true;
}

/* How a declaration contradicts an earlier one of the function, or NULL. */
static const char *
redeclaration_fault(const struct glsl_parser *p, const struct ir_function *old,
                    const struct ir_function *function)
{
   if (old->is_defined && function->is_defined)
      return "is defined twice";
   if (!glsl_type_equal(old->return_type, function->return_type) ||
       old->return_precision != function->return_precision)
      return "was declared with another return type";
   if (!ir_same_parameter_qualifiers(old, function))
      return "was declared with other qualifiers on its parameters";
   if (p->language.es && !old->is_defined && !function->is_defined)
      return "has two prototypes, which GLSL ES 1.00 does not allow";
   return NULL;
}

/* Returns the one object that stands for all of a function's declarations. */
static struct ir_function *
add_overload(struct glsl_parser *p, struct glsl_symbol *symbol,
             struct ir_function *function)
{
   struct ir_function **link = &symbol->overloads;

   for (unsigned count = 1; *link; link = &(*link)->next_overload, count++) {
      struct ir_function *old = *link;

      if (same_parameter_types(old, function)) {
         const char *fault = redeclaration_fault(p, old, function);

         if (fault) {
            glsl_error(p, function->loc, "'%s' %s", old->name, fault);
            glsl_note_declaration(p, old->name, old->loc);
            return function;
         }
         if (function->is_defined) {
            function->next_overload = old->next_overload;
            *old = *function;
         }
         return old;
      }

      if (count == GLSL_MAX_OVERLOADS) {
         glsl_error(p, function->loc, "'%s' has more than %d overloads",
                    function->name, GLSL_MAX_OVERLOADS);
         return function;
      }
   }

   util_dynarray_append(p->arena, &p->shader->functions, function);
   return *link = function;
}

/* The symbol that holds the name's overloads in the current scope. */
static struct glsl_symbol *
overload_set(struct glsl_parser *p, const struct glsl_declarator *d)
{
   struct glsl_symbol *symbol =
      d->name->symbol ? glsl_lookup_callee(p, d->name, d->loc) : NULL;

   if (symbol && symbol->kind == GLSL_SYMBOL_FUNCTION &&
       symbol->scope == p->scope.depth)
      return symbol;
   return glsl_declare(p, d->name, GLSL_SYMBOL_FUNCTION, d->loc);
}

static void
check_signature(struct glsl_parser *p, const struct ir_function *function)
{
   if (!strcmp(function->name, "main") &&
       (function->num_params || function->return_type != &glsl_void_type))
      glsl_error(p, function->loc, "main must be 'void main()'");

   for (uint32_t i = 0; function->is_defined && i < function->num_params; i++) {
      if (!function->params[i]->name)
         glsl_error(p, function->params[i]->loc, "the parameter needs a name");
   }

   if (p->language.es && glsl_redefines_builtin(p, function)) {
      glsl_error(p, function->loc,
                 "GLSL ES 1.00 does not allow redefining the built-in '%s'",
                 function->name);
   }
}

static void
parse_body(struct glsl_parser *p, struct ir_function *function)
{
   struct ir_function *outer_function = p->function;
   struct ir_stmt **outer_tail = p->tail;
   unsigned earlier_errors = p->ctx->log->num_errors;

   p->function = function;
   p->tail = &function->body;
   p->has_return = false;

   /* In GLSL ES 1.00 alone, a local may hide a parameter. */
   p->scope.depth += p->language.es;
   glsl_parse_block(p);

   /* A statement that was skipped may have been the return. */
   if (!p->has_return && function->return_type != &glsl_void_type &&
       p->ctx->log->num_errors == earlier_errors) {
      glsl_error(p, function->loc, "'%s' has no return statement",
                 function->name);
   }

   p->function = outer_function;
   p->tail = outer_tail;
}

void
glsl_parse_function(struct glsl_parser *p, const struct glsl_qualifiers *q,
                    const struct glsl_declarator *d)
{
   bool is_local = p->scope.depth != GLSL_GLOBAL_SCOPE;
   struct ir_function *function = arena_new(p->arena, struct ir_function);

   glsl_check_new_name(p, d);
   check_return_type(p, q, d);
   function->name = d->name->text;
   function->loc = d->loc;
   function->return_type = d->type;
   function->return_precision =
      glsl_check_precision(p, q->precision, d->type, d->loc);

   struct glsl_symbol *symbol = overload_set(p, d);
   struct glsl_scope outer = glsl_push_scope(p);

   parse_parameters(p, function);
   function->is_defined = p->token.kind == GLSL_TOK_LBRACE;
   check_signature(p, function);

   if (is_local && (function->is_defined || !glsl_is_110(p)))
      glsl_error(p, d->loc, "a function cannot be declared inside another");

   struct ir_function *declared = add_overload(p, symbol, function);

   if (!function->is_defined)
      glsl_expect(p, GLSL_TOK_SEMICOLON);
   else
      parse_body(p, declared);
   glsl_pop_scope(p, outer);
}
