/* SPDX-License-Identifier: MIT */

/* Qualifiers, types, structures and declarators. */

#include "compiler/glsl/parser.h"

#define VECTORS(scalar, prefix)                                         \
   [GLSL_TOK_##scalar] = glsl_scalar_type(GLSL_TYPE_##scalar),          \
   [GLSL_TOK_##prefix##VEC2] = glsl_vector_type(GLSL_TYPE_##scalar, 2), \
   [GLSL_TOK_##prefix##VEC3] = glsl_vector_type(GLSL_TYPE_##scalar, 3), \
   [GLSL_TOK_##prefix##VEC4] = glsl_vector_type(GLSL_TYPE_##scalar, 4)
#define MATRIX(columns, rows) glsl_simple_type(GLSL_TYPE_FLOAT, rows, columns)
#define SAMPLER(dim, shadow) &glsl_sampler_types[GLSL_SAMPLER_DIM_##dim][shadow]

const struct glsl_type *const glsl_token_types[GLSL_TOK_COUNT] = {
   [GLSL_TOK_VOID] = &glsl_void_type,
   VECTORS(FLOAT, ),
   VECTORS(INT, I),
   VECTORS(BOOL, B),
   [GLSL_TOK_MAT2] = MATRIX(2, 2),
   [GLSL_TOK_MAT2X3] = MATRIX(2, 3),
   [GLSL_TOK_MAT2X4] = MATRIX(2, 4),
   [GLSL_TOK_MAT3X2] = MATRIX(3, 2),
   [GLSL_TOK_MAT3] = MATRIX(3, 3),
   [GLSL_TOK_MAT3X4] = MATRIX(3, 4),
   [GLSL_TOK_MAT4X2] = MATRIX(4, 2),
   [GLSL_TOK_MAT4X3] = MATRIX(4, 3),
   [GLSL_TOK_MAT4] = MATRIX(4, 4),
   [GLSL_TOK_SAMPLER1D] = SAMPLER(1D, false),
   [GLSL_TOK_SAMPLER2D] = SAMPLER(2D, false),
   [GLSL_TOK_SAMPLER3D] = SAMPLER(3D, false),
   [GLSL_TOK_SAMPLERCUBE] = SAMPLER(CUBE, false),
   [GLSL_TOK_SAMPLER2DRECT] = SAMPLER(RECT, false),
   [GLSL_TOK_SAMPLER1DSHADOW] = SAMPLER(1D, true),
   [GLSL_TOK_SAMPLER2DSHADOW] = SAMPLER(2D, true),
   [GLSL_TOK_SAMPLER2DRECTSHADOW] = SAMPLER(RECT, true),
};

static void
parse_location(struct glsl_parser *p, struct glsl_qualifiers *qualifiers)
{
   glsl_expect(p, GLSL_TOK_ASSIGN);
   if (p->token.kind != GLSL_TOK_INT_LITERAL) {
      glsl_syntax_error(p, "a number");
      return;
   }

   if ((uint32_t)p->token.int_value >= MAX_VERTEX_ATTRIBS) {
      glsl_error(p, p->token.loc, "a location must be less than %d",
                 MAX_VERTEX_ATTRIBS);
   }
   qualifiers->has_location = true;
   qualifiers->location = p->token.int_value;
   glsl_advance(p);
}

static void
parse_layout_item(struct glsl_parser *p, struct glsl_qualifiers *qualifiers)
{
   enum glsl_extension extension = GLSL_ARB_fragment_coord_conventions;
   const char *name = p->token.name->text;
   source_loc loc = p->token.loc;

   glsl_advance(p);
   if (!strcmp(name, "origin_upper_left")) {
      qualifiers->origin_upper_left = true;
   } else if (!strcmp(name, "pixel_center_integer")) {
      qualifiers->pixel_center_integer = true;
   } else if (!strcmp(name, "location")) {
      extension = GLSL_ARB_explicit_attrib_location;
      parse_location(p, qualifiers);
   } else {
      glsl_error(p, loc, "unknown layout qualifier '%s'", name);
      return;
   }

   if (!glsl_extension_enabled(p, extension)) {
      glsl_error(p, loc, "'%s' needs '#extension %s'", name,
                 glsl_extension_name(extension));
   }
}

static void
parse_layout(struct glsl_parser *p, struct glsl_qualifiers *qualifiers)
{
   glsl_expect(p, GLSL_TOK_LPAREN);
   do {
      if (p->token.kind == GLSL_TOK_IDENTIFIER)
         parse_layout_item(p, qualifiers);
      else
         glsl_syntax_error(p, "a layout qualifier");
   } while (glsl_accept(p, GLSL_TOK_COMMA));
   glsl_expect(p, GLSL_TOK_RPAREN);
}

static enum glsl_precision
token_precision(enum glsl_token_kind kind)
{
   return kind >= GLSL_TOK_LOWP && kind <= GLSL_TOK_HIGHP
             ? GLSL_PRECISION_LOW + (kind - GLSL_TOK_LOWP)
             : GLSL_PRECISION_NONE;
}

/* Returns the qualifier's place in the order that the grammar demands. */
static unsigned
parse_qualifier(struct glsl_parser *p, struct glsl_qualifiers *qualifiers)
{
   enum glsl_token_kind kind = p->token.kind;

   glsl_advance(p);
   switch (kind) {
   case GLSL_TOK_LAYOUT:
      parse_layout(p, qualifiers);
      return 1;
   case GLSL_TOK_INVARIANT:
      qualifiers->invariant = true;
      return 2;
   case GLSL_TOK_CENTROID:
      qualifiers->centroid = true;
      return 3;
   case GLSL_TOK_ATTRIBUTE:
   case GLSL_TOK_CONST:
   case GLSL_TOK_UNIFORM:
   case GLSL_TOK_VARYING:
      qualifiers->storage = kind;
      return 4;
   case GLSL_TOK_IN:
   case GLSL_TOK_OUT:
   case GLSL_TOK_INOUT:
      qualifiers->direction = kind;
      return 5;
   default:
      qualifiers->precision = token_precision(kind);
      return 6;
   }
}

void
glsl_parse_qualifier_list(struct glsl_parser *p,
                          struct glsl_qualifiers *qualifiers)
{
   const char *previous = NULL;
   unsigned previous_place = 0;

   while (glsl_at_qualifier(p)) {
      const char *name = p->token.name->text;
      source_loc loc = p->token.loc;
      unsigned place = parse_qualifier(p, qualifiers);

      if (place <= previous_place)
         glsl_error(p, loc, "'%s' cannot follow '%s'", name, previous);
      previous = name;
      previous_place = place;
   }
}

static bool
takes_precision(const struct glsl_type *type)
{
   return glsl_type_is_numeric(type) || type->base_type == GLSL_TYPE_SAMPLER;
}

/* Returns the precision in force. The hardware has only one, so this serves
 * to find the errors that GLSL ES requires.
 */
enum glsl_precision
glsl_check_precision(struct glsl_parser *p, enum glsl_precision precision,
                     const struct glsl_type *type, source_loc loc)
{
   if (!p->language.es)
      return GLSL_PRECISION_NONE;

   type = glsl_without_array(type);
   if (!takes_precision(type)) {
      if (precision && !glsl_type_is_error(type))
         glsl_error(p, loc, "type '%s' cannot have a precision", type->name);
      return GLSL_PRECISION_NONE;
   }

   if (!precision)
      precision = p->scope.default_precision[type->base_type];
   if (!precision) {
      glsl_error(p, loc,
                 "type '%s' needs a precision in a fragment shader; "
                 "try 'precision mediump float;'",
                 type->name);
      p->scope.default_precision[type->base_type] = GLSL_PRECISION_MEDIUM;
   }
   return precision;
}

void
glsl_parse_default_precision(struct glsl_parser *p)
{
   glsl_advance(p);

   enum glsl_precision precision = token_precision(p->token.kind);
   if (!precision) {
      glsl_syntax_error(p, "'lowp', 'mediump' or 'highp'");
      return;
   }
   glsl_advance(p);

   source_loc loc = p->token.loc;
   const struct glsl_type *type = glsl_parse_type(p);

   if (takes_precision(type) && type->components == 1) {
      p->scope.default_precision[type->base_type] = precision;
   } else if (!glsl_type_is_error(type)) {
      glsl_error(p, loc,
                 "only float, int and samplers have a default precision");
   }
   glsl_expect(p, GLSL_TOK_SEMICOLON);
}

static const struct glsl_type *
check_size(struct glsl_parser *p, const struct glsl_type *type, source_loc loc)
{
   if (type->components <= GLSL_MAX_COMPONENTS)
      return type;

   glsl_error(p, loc, "type '%s' is too large; the limit is %u components",
              TYPE_NAME(p, type), GLSL_MAX_COMPONENTS);
   return &glsl_error_type;
}

const struct glsl_type *
glsl_sized_array_type(struct glsl_parser *p, const struct glsl_type *element,
                      uint32_t length, source_loc loc)
{
   return check_size(p, glsl_array_type(p->arena, element, length), loc);
}

/* 0 if it is in error. */
static uint32_t
parse_array_length(struct glsl_parser *p)
{
   source_loc loc = p->token.loc;
   struct ir_expr *size = glsl_parse_assignment(p);

   if (glsl_is_error(size))
      return 0;

   if (!size->is_constant || size->type != glsl_scalar_type(GLSL_TYPE_INT) ||
       (size->op == ir_op_sequence && !p->language.es)) {
      glsl_error(p, loc, "an array's size must be a constant integer");
      return 0;
   }

   int32_t length = glsl_constant_value(p, size)->i;
   if (length <= 0) {
      glsl_error(p, loc, "an array's size must be positive, not %d", length);
      return 0;
   }
   return length;
}

/* One or more pairs of brackets. */
const struct glsl_type *
glsl_parse_array_type(struct glsl_parser *p, const struct glsl_type *type)
{
   do {
      source_loc loc = p->token.loc;

      glsl_advance(p);
      bool is_open = p->token.kind == GLSL_TOK_RBRACKET;
      uint32_t length = is_open ? 0 : parse_array_length(p);
      glsl_expect(p, GLSL_TOK_RBRACKET);

      if (glsl_type_is_array(type))
         type = glsl_error(p, loc, "arrays of arrays are not allowed")->type;
      else if (type == &glsl_void_type)
         type = glsl_error(p, loc, "an array's elements cannot be void")->type;
      else if (glsl_type_is_error(type) || (!is_open && !length))
         type = &glsl_error_type;
      else
         type = glsl_sized_array_type(p, type, length, loc);
   } while (p->token.kind == GLSL_TOK_LBRACKET);

   return type;
}

bool
glsl_parse_declarator(struct glsl_parser *p, const struct glsl_type *type,
                      struct glsl_declarator *declarator)
{
   if (p->token.kind != GLSL_TOK_IDENTIFIER) {
      glsl_syntax_error(p, "a name");
      return false;
   }

   declarator->name = p->token.name;
   declarator->loc = p->token.loc;
   glsl_advance(p);
   declarator->type = p->token.kind == GLSL_TOK_LBRACKET
                         ? glsl_parse_array_type(p, type)
                         : type;
   return true;
}

typedef util_dynarray(struct glsl_struct_field) field_list;

static void
add_field(struct glsl_parser *p, field_list *fields,
          const struct glsl_declarator *declarator,
          enum glsl_precision precision)
{
   const char *name = declarator->name->text;
   const struct glsl_type *type = declarator->type;
   source_loc loc = declarator->loc;

   if (fields->count == GLSL_MAX_FIELDS) {
      glsl_error(p, loc, "a structure cannot have more than %d fields",
                 GLSL_MAX_FIELDS);
      return;
   }

   glsl_check_new_name(p, declarator);
   util_dynarray_foreach(fields, field) {
      if (field->name == name) {
         glsl_error(p, loc, "the structure already has a field '%s'", name);
         return;
      }
   }

   if (type == &glsl_void_type)
      type = glsl_error(p, loc, "field '%s' cannot be void", name)->type;
   else if (glsl_type_is_unsized_array(type))
      type = glsl_error(p, loc, "field '%s' needs an array size", name)->type;

   util_dynarray_append(p->arena, fields,
                        (struct glsl_struct_field){name, type, 0, precision});
}

static void
parse_fields(struct glsl_parser *p, field_list *fields)
{
   source_loc loc = p->token.loc;
   struct glsl_qualifiers qualifiers;
   struct glsl_declarator declarator;

   glsl_parse_qualifiers(p, &qualifiers);
   if (qualifiers.storage || qualifiers.direction ||
       glsl_qualifies_interface(&qualifiers))
      glsl_error(p, loc, "a field can have no qualifier but a precision");
   if (p->token.kind == GLSL_TOK_STRUCT && !glsl_is_110(p))
      glsl_error(p, loc, "a structure cannot be defined inside another");

   const struct glsl_type *type = glsl_parse_type(p);
   enum glsl_precision precision =
      glsl_check_precision(p, qualifiers.precision, type, loc);

   do {
      if (glsl_parse_declarator(p, type, &declarator))
         add_field(p, fields, &declarator, precision);
   } while (glsl_accept(p, GLSL_TOK_COMMA));
   glsl_expect(p, GLSL_TOK_SEMICOLON);
}

static const struct glsl_type *
parse_struct_body(struct glsl_parser *p, const char *name, source_loc loc)
{
   field_list fields = {0};
   bool is_complete = true;

   glsl_expect(p, GLSL_TOK_LBRACE);
   if (p->derailed)
      return &glsl_error_type;

   glsl_nest(p, &p->struct_depth, "structures");
   do {
      parse_fields(p, &fields);
      if (p->derailed) {
         is_complete = false;
         glsl_recover(p);
      }
   } while (p->token.kind != GLSL_TOK_RBRACE && p->token.kind != GLSL_TOK_EOF);
   p->struct_depth--;
   glsl_expect(p, GLSL_TOK_RBRACE);

   util_dynarray_foreach(&fields, field)
      is_complete &= !glsl_type_is_error(field->type);
   if (!is_complete)
      return &glsl_error_type;

   const struct glsl_type *type =
      glsl_struct_type(p->arena, name, fields.data, fields.count);

   if (type->depth > GLSL_MAX_NESTING)
      glsl_too_deep(p, "structures");
   return check_size(p, type, loc);
}

static const struct glsl_type *
parse_struct(struct glsl_parser *p)
{
   source_loc loc = p->token.loc;

   glsl_advance(p);
   if (p->token.kind != GLSL_TOK_IDENTIFIER)
      return parse_struct_body(p, "struct", loc);

   struct glsl_declarator tag = {p->token.name, p->token.loc};

   glsl_advance(p);
   glsl_check_new_name(p, &tag);
   tag.type = parse_struct_body(p, tag.name->text, tag.loc);
   glsl_declare(p, tag.name, GLSL_SYMBOL_TYPE, tag.loc)->type = tag.type;
   return tag.type;
}

static const struct glsl_type *
parse_type_name(struct glsl_parser *p)
{
   struct glsl_name *name = p->token.name;
   source_loc loc = p->token.loc;
   const struct glsl_symbol *symbol = glsl_lookup(p, name, loc);

   glsl_advance(p);
   if (symbol && symbol->kind == GLSL_SYMBOL_TYPE)
      return symbol->type;
   return glsl_error(p, loc, "'%s' is not a type", name->text)->type;
}

const struct glsl_type *
glsl_parse_type(struct glsl_parser *p)
{
   const struct glsl_type *type = glsl_token_types[p->token.kind];

   if (likely(type)) {
      glsl_advance(p);
   } else if (p->token.kind == GLSL_TOK_IDENTIFIER) {
      type = parse_type_name(p);
   } else if (p->token.kind == GLSL_TOK_STRUCT) {
      type = parse_struct(p);
   } else {
      glsl_syntax_error(p, "a type");
      return &glsl_error_type;
   }

   if (likely(p->token.kind != GLSL_TOK_LBRACKET))
      return type;

   /* GLSL ES has this form in its grammar, for declarations alone. */
   if (!p->language.es &&
       !glsl_require_120(p, p->token.loc, "an array size after a type"))
      type = &glsl_error_type;
   return glsl_parse_array_type(p, type);
}
