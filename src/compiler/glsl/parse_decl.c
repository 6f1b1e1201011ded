/* SPDX-License-Identifier: MIT */

/* Declarations of variables. */

#include "compiler/glsl/parser.h"

static bool
at_global_scope(const struct glsl_parser *p)
{
   return p->scope.depth == GLSL_GLOBAL_SCOPE;
}

static bool
in_vertex_shader(const struct glsl_parser *p)
{
   return p->shader->stage == MESA_SHADER_VERTEX;
}

static enum ir_variable_mode
variable_mode(const struct glsl_parser *p, enum glsl_token_kind storage)
{
   if (!at_global_scope(p))
      return ir_var_local;

   switch (storage) {
   case GLSL_TOK_UNIFORM:
      return ir_var_uniform;
   case GLSL_TOK_ATTRIBUTE:
      return ir_var_shader_in;
   case GLSL_TOK_OUT:
      return ir_var_shader_out;
   case GLSL_TOK_VARYING:
      return in_vertex_shader(p) ? ir_var_shader_out : ir_var_shader_in;
   default:
      return ir_var_global;
   }
}

/* What is wrong with a declaration's qualifiers, or NULL. */
static const char *
qualifier_fault(const struct glsl_parser *p, const struct glsl_qualifiers *q)
{
   if (q->direction)
      return "'in', 'out' and 'inout' are only for parameters";
   if (q->origin_upper_left || q->pixel_center_integer)
      return "only gl_FragCoord can have this layout";
   if (q->has_location && q->storage != GLSL_TOK_ATTRIBUTE &&
       q->storage != GLSL_TOK_OUT)
      return "only attributes and fragment outputs can have a location";
   if ((q->invariant || q->centroid) && q->storage != GLSL_TOK_VARYING)
      return "only a varying can be declared invariant or centroid";
   if (q->storage && q->storage != GLSL_TOK_CONST && !at_global_scope(p))
      return "attributes, uniforms and varyings must be global";
   if (q->storage == GLSL_TOK_ATTRIBUTE && !in_vertex_shader(p))
      return "only a vertex shader can have attributes";
   return NULL;
}

/* Why a variable cannot have its type, or NULL. */
static const char *
type_fault(const struct glsl_parser *p, enum glsl_token_kind storage,
           const struct glsl_type *type)
{
   if (type == &glsl_void_type)
      return "only a function can be void";
   if (type->contains_sampler && storage != GLSL_TOK_UNIFORM)
      return "a sampler must be a uniform or a parameter";
   if (storage == GLSL_TOK_ATTRIBUTE && type->base_type != GLSL_TYPE_FLOAT)
      return "an attribute must be a float, vector or matrix";
   if (storage == GLSL_TOK_VARYING &&
       glsl_without_array(type)->base_type != GLSL_TYPE_FLOAT)
      return "a varying must be a float, vector or matrix, or an array of them";
   if (storage == GLSL_TOK_OUT &&
       (glsl_without_array(type)->base_type != GLSL_TYPE_FLOAT ||
        glsl_type_is_matrix(glsl_without_array(type))))
      return "an output must be a float or vector, or an array of them";
   if (p->language.es && glsl_type_is_unsized_array(type))
      return "GLSL ES 1.00 needs an array's size";
   return NULL;
}

static void
check_declaration(struct glsl_parser *p, const struct glsl_qualifiers *q,
                  struct glsl_declarator *d)
{
   const char *fault = qualifier_fault(p, q);

   if (fault)
      glsl_error(p, d->loc, "%s", fault);

   fault = type_fault(p, q->storage, d->type);
   if (fault && !glsl_type_is_error(d->type)) {
      glsl_error(p, d->loc, "'%s' cannot have type '%s': %s", d->name->text,
                 TYPE_NAME(p, d->type), fault);
      d->type = &glsl_error_type;
   }
}

static bool
may_have_initializer(struct glsl_parser *p, const struct ir_variable *var)
{
   if (var->mode == ir_var_shader_in || var->mode == ir_var_shader_out) {
      glsl_error(p, var->loc, "an input or output cannot be initialised");
      return false;
   }
   if (var->type->contains_sampler) {
      glsl_error(p, var->loc, "a sampler cannot be initialised");
      return false;
   }
   if (var->mode == ir_var_uniform)
      return glsl_require_120(p, var->loc, "initialising a uniform");
   if (glsl_type_is_array(var->type))
      return glsl_require_120(p, var->loc, "initialising an array");
   return true;
}

static bool
needs_constant_initializer(const struct glsl_parser *p,
                           const struct ir_variable *var)
{
   return var->is_const || var->mode == ir_var_uniform ||
          (var->mode == ir_var_global && p->language.es &&
           !p->ctx->options->allow_glsl_es_nonconstant_initializers);
}

static void
resize_array(struct glsl_parser *p, struct ir_variable *var, uint32_t length,
             source_loc loc)
{
   if (length < var->max_array_access) {
      glsl_error(p, loc, "'%s' cannot have size %u: index %u has been used",
                 var->name, length, var->max_array_access - 1);
   } else if (var->is_builtin && length > MAX_TEXTURE_COORDS) {
      glsl_error(p, loc, "'%s' cannot have more than %d elements", var->name,
                 MAX_TEXTURE_COORDS);
   }
   ir_variable_set_length(var, length);
}

/* NULL if it is in error. */
static struct ir_expr *
parse_initializer(struct glsl_parser *p, struct ir_variable *var)
{
   source_loc loc = p->token.loc;
   struct ir_expr *value = glsl_parse_assignment(p);

   if (glsl_is_error(value) || glsl_type_is_error(var->type) ||
       !may_have_initializer(p, var))
      return NULL;

   if (value->type != var->type)
      value = glsl_recover_integer(p, value, var->type);

   if (glsl_type_is_unsized_array(var->type) &&
       glsl_type_is_array(value->type) && value->type->length &&
       value->type->element == var->type->element)
      resize_array(p, var, value->type->length, loc);

   if (!glsl_can_convert(p, value->type, var->type) ||
       glsl_type_is_unsized_array(value->type)) {
      glsl_error(p, loc, "cannot initialise '%s' of type '%s' with '%s'",
                 var->name, TYPE_NAME(p, var->type), TYPE_NAME(p, value->type));
      return NULL;
   }

   if (!value->is_constant && needs_constant_initializer(p, var)) {
      glsl_error(p, loc, "the initialiser of '%s' must be constant", var->name);
      return NULL;
   }

   value = glsl_convert(p, value, var->type);
   return glsl_is_error(value) ? NULL : value;
}

/* For a variable that has its place in the IR already. */
static void
initialize(struct glsl_parser *p, struct ir_variable *var,
           struct ir_expr *value)
{
   var->has_initializer = true;
   if (value->is_constant && (var->is_const || ir_variable_is_global(var))) {
      var->value = glsl_constant_value(p, value);
   } else {
      struct ir_expr *target = glsl_reference(p, var, var->loc);

      glsl_emit(p, ir_stmt_expr, ir_assign(p->arena, target, value), var->loc);
   }
}

/* Gives a new variable its place in the IR. `value` may be NULL. */
static void
define_variable(struct glsl_parser *p, struct ir_variable *var,
                struct ir_expr *value)
{
   if (var->mode == ir_var_local && !var->is_const) {
      var->index = p->function->num_locals++;
      glsl_emit(p, ir_stmt_declare, value, var->loc)->var = var;
      return;
   }

   if (ir_variable_is_global(var))
      util_dynarray_append(p->arena, &p->shader->globals, var);
   if (value)
      initialize(p, var, value);
}

static void
redeclare_frag_coord(struct glsl_parser *p, const struct ir_variable *var,
                     const struct glsl_qualifiers *q, source_loc loc)
{
   struct glsl_shader *shader = p->shader;

   if (!shader->redeclares_frag_coord && var->referenced) {
      glsl_error(p, loc, "gl_FragCoord is redeclared after it was used");
   } else if (shader->redeclares_frag_coord &&
              (shader->origin_upper_left != q->origin_upper_left ||
               shader->pixel_center_integer != q->pixel_center_integer)) {
      glsl_error(p, loc, "gl_FragCoord is redeclared with another layout");
   }

   shader->redeclares_frag_coord = true;
   shader->origin_upper_left = q->origin_upper_left;
   shader->pixel_center_integer = q->pixel_center_integer;
}

/* The variable of that name in this scope, built-ins being global; or NULL. */
static struct ir_variable *
find_in_scope(struct glsl_parser *p, const struct glsl_declarator *d)
{
   const struct glsl_symbol *symbol = glsl_name_is_reserved(d->name)
                                         ? glsl_lookup(p, d->name, d->loc)
                                         : d->name->symbol;

   return symbol && symbol->kind == GLSL_SYMBOL_VARIABLE &&
                MAX2(symbol->scope, GLSL_GLOBAL_SCOPE) == p->scope.depth
             ? symbol->var
             : NULL;
}

static bool
redeclares_frag_coord(const struct glsl_parser *p,
                      const struct glsl_qualifiers *q,
                      const struct glsl_declarator *d,
                      const struct ir_variable *old)
{
   return glsl_extension_enabled(p, GLSL_ARB_fragment_coord_conventions) &&
          !strcmp(old->name, "gl_FragCoord") && d->type == old->type &&
          !q->has_location &&
          (q->storage ? q->storage == GLSL_TOK_VARYING && !q->direction
                      : q->direction == GLSL_TOK_IN);
}

/* An array declared with [] may be declared again, to give it a size. */
static bool
redeclares_array(const struct glsl_parser *p, const struct glsl_qualifiers *q,
                 const struct glsl_declarator *d, const struct ir_variable *old)
{
   return glsl_type_is_unsized_array(old->type) &&
          glsl_type_is_array(d->type) &&
          d->type->element == old->type->element && !qualifier_fault(p, q) &&
          q->storage != GLSL_TOK_CONST &&
          variable_mode(p, q->storage) == old->mode;
}

static void
redeclare_array(struct glsl_parser *p, struct ir_variable *var,
                const struct glsl_qualifiers *q,
                const struct glsl_declarator *d)
{
   var->invariant |= q->invariant;
   var->centroid |= q->centroid;
   if (d->type->length)
      resize_array(p, var, d->type->length, d->loc);

   struct ir_expr *value =
      glsl_accept(p, GLSL_TOK_ASSIGN) ? parse_initializer(p, var) : NULL;

   if (value)
      initialize(p, var, value);
}

static struct ir_variable *
create_variable(struct glsl_parser *p, const struct glsl_qualifiers *q,
                struct glsl_declarator *d)
{
   glsl_check_new_name(p, d);
   check_declaration(p, q, d);

   /* In `float[] a, b`, each has a size of its own. */
   if (glsl_type_is_unsized_array(d->type))
      d->type = glsl_array_type(p->arena, d->type->element, 0);

   struct ir_variable *var = ir_variable_create(
      p->arena, d->name->text, d->type, variable_mode(p, q->storage), d->loc);

   var->is_const = q->storage == GLSL_TOK_CONST;
   var->invariant = q->invariant;
   var->centroid = q->centroid;
   if (q->has_location)
      var->location =
         q->location + (in_vertex_shader(p) ? 0 : FRAG_RESULT_DATA0);
   var->precision = glsl_check_precision(p, q->precision, d->type, d->loc);
   return var;
}

static void
parse_new_variable(struct glsl_parser *p, const struct glsl_qualifiers *q,
                   struct glsl_declarator *d)
{
   struct ir_variable *var = create_variable(p, q, d);
   struct ir_expr *value = NULL;

   if (glsl_accept(p, GLSL_TOK_ASSIGN))
      value = parse_initializer(p, var);
   else if (var->is_const)
      glsl_error(p, d->loc, "constant '%s' needs an initialiser", var->name);

   if (var->is_const && !value)
      var->type = &glsl_error_type;

   /* The name comes into scope after its initialiser. */
   glsl_declare(p, d->name, GLSL_SYMBOL_VARIABLE, d->loc)->var = var;
   define_variable(p, var, value);
}

static void
parse_variable(struct glsl_parser *p, const struct glsl_qualifiers *q,
               struct glsl_declarator *d)
{
   struct ir_variable *old = find_in_scope(p, d);

   if (old && redeclares_array(p, q, d, old))
      redeclare_array(p, old, q, d);
   else if (old && redeclares_frag_coord(p, q, d, old))
      redeclare_frag_coord(p, old, q, d->loc);
   else
      parse_new_variable(p, q, d);
}

struct ir_expr *
glsl_parse_condition_variable(struct glsl_parser *p,
                              const struct glsl_qualifiers *q,
                              const struct glsl_type *type)
{
   struct glsl_declarator d;

   if (!glsl_parse_declarator(p, type, &d))
      return glsl_error_expr(p, p->token.loc);

   struct ir_variable *var = create_variable(p, q, &d);

   glsl_expect(p, GLSL_TOK_ASSIGN);
   struct ir_expr *value = parse_initializer(p, var);

   glsl_declare(p, d.name, GLSL_SYMBOL_VARIABLE, d.loc)->var = var;
   define_variable(p, var, var->is_const ? value : NULL);
   if (!value)
      return glsl_error_expr(p, d.loc);
   if (var->is_const)
      return value;
   return ir_assign(p->arena, glsl_reference(p, var, d.loc), value);
}

void
glsl_parse_declarators(struct glsl_parser *p, const struct glsl_qualifiers *q,
                       const struct glsl_type *type, source_loc loc)
{
   struct glsl_declarator d;

   if (p->token.kind == GLSL_TOK_SEMICOLON) {
      const char *fault = qualifier_fault(p, q);

      if (fault)
         glsl_error(p, loc, "%s", fault);
      if (q->precision)
         glsl_check_precision(p, q->precision, type, loc);
      glsl_advance(p);
      return;
   }

   if (!glsl_parse_declarator(p, type, &d))
      return;

   if (p->token.kind == GLSL_TOK_LPAREN && d.type == type) {
      glsl_parse_function(p, q, &d);
      return;
   }

   do {
      parse_variable(p, q, &d);
   } while (glsl_accept(p, GLSL_TOK_COMMA) &&
            glsl_parse_declarator(p, type, &d));
   glsl_expect(p, GLSL_TOK_SEMICOLON);
}

static bool
can_be_invariant(const struct glsl_parser *p, const struct ir_variable *var)
{
   if (var->mode == ir_var_shader_out)
      return in_vertex_shader(p) || p->language.es;

   return var->mode == ir_var_shader_in && !in_vertex_shader(p) &&
          var->location != VARYING_SLOT_FACE;
}

static void
make_invariant(struct glsl_parser *p, struct glsl_name *name, source_loc loc)
{
   const struct glsl_symbol *symbol = glsl_lookup(p, name, loc);

   if (!at_global_scope(p))
      glsl_error(p, loc, "'invariant' is only allowed outside functions");
   else if (!symbol || symbol->kind != GLSL_SYMBOL_VARIABLE)
      glsl_error(p, loc, "'%s' is not a declared variable", name->text);
   else if (!can_be_invariant(p, symbol->var))
      glsl_error(p, loc, "'%s' cannot be invariant", name->text);
   else if (symbol->var->referenced)
      glsl_error(p, loc, "'%s' is made invariant after its use", name->text);
   else
      symbol->var->invariant = true;
}

static void
parse_invariant_names(struct glsl_parser *p)
{
   do {
      if (p->token.kind != GLSL_TOK_IDENTIFIER) {
         glsl_syntax_error(p, "a name");
         return;
      }
      make_invariant(p, p->token.name, p->token.loc);
      glsl_advance(p);
   } while (glsl_accept(p, GLSL_TOK_COMMA));
   glsl_expect(p, GLSL_TOK_SEMICOLON);
}

/* ARB_explicit_attrib_location brings `in` and `out` for globals. */
static void
direction_to_storage(const struct glsl_parser *p, struct glsl_qualifiers *q)
{
   if (q->storage || q->direction == GLSL_TOK_INOUT || !at_global_scope(p) ||
       !glsl_extension_enabled(p, GLSL_ARB_explicit_attrib_location))
      return;

   if (q->direction == GLSL_TOK_IN)
      q->storage = in_vertex_shader(p) ? GLSL_TOK_ATTRIBUTE : GLSL_TOK_VARYING;
   else
      q->storage = in_vertex_shader(p) ? GLSL_TOK_VARYING : GLSL_TOK_OUT;
   q->direction = GLSL_TOK_EOF;
}

void
glsl_parse_declaration(struct glsl_parser *p)
{
   source_loc loc = p->token.loc;
   struct glsl_qualifiers q;

   if (p->token.kind == GLSL_TOK_PRECISION) {
      glsl_parse_default_precision(p);
      return;
   }

   glsl_parse_qualifiers(p, &q);
   if (q.direction)
      direction_to_storage(p, &q);

   if (q.invariant && p->token.kind == GLSL_TOK_IDENTIFIER && !q.storage &&
       !q.direction && !q.centroid && !q.precision && !glsl_has_layout(&q))
      parse_invariant_names(p);
   else
      glsl_parse_declarators(p, &q, glsl_parse_type(p), loc);
}
