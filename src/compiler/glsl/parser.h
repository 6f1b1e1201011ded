/* SPDX-License-Identifier: MIT */

/* What the parts of the parser share. It descends recursively, with one token
 * of look-ahead, and checks types as it goes: parse_*.c read the grammar and
 * check_*.c hold the rules for expressions.
 *
 * Two devices let it report every error once. Something that has been reported
 * has the error type, which every rule accepts in silence. And a syntax error
 * "derails" the parser: it sees the end of the file, so every rule returns by
 * itself, until a list of statements or declarations calls glsl_recover().
 */

#pragma once

#include "compiler/glsl/builtins.h"
#include "compiler/glsl/ir_builder.h"
#include "compiler/glsl/pp/glsl_pp.h"

enum glsl_symbol_kind {
   GLSL_SYMBOL_VARIABLE,
   GLSL_SYMBOL_TYPE,
   GLSL_SYMBOL_FUNCTION,
   GLSL_SYMBOL_BUILTIN_FUNCTION,
};

enum {
   GLSL_BUILTIN_SCOPE,
   GLSL_GLOBAL_SCOPE,
};

struct glsl_symbol {
   enum glsl_symbol_kind kind;
   unsigned scope; /* its depth */
   struct glsl_name *name;
   struct glsl_symbol *shadowed; /* what the name meant before */
   struct glsl_symbol *previous; /* the one declared before */
   union {
      struct ir_variable *var;
      const struct glsl_type *type;
      struct ir_function *overloads;
      const struct glsl_builtin_function *builtin;
   };
};

struct glsl_scope {
   unsigned depth;
   uint8_t default_precision[GLSL_TYPE_SAMPLER + 1];
};

struct glsl_parser {
   struct glsl_token token;
   struct glsl_pp *pp;
   struct arena *arena;
   const struct glsl_context *ctx;
   struct glsl_language language;
   unsigned dialect; /* enum glsl_dialect */
   struct glsl_shader *shader;

   struct glsl_scope scope;
   struct glsl_symbol *last_symbol;
   struct glsl_symbol *free_symbols; /* from closed scopes, by `previous` */

   struct ir_function *function; /* outside any, the shader's initializers */
   struct ir_stmt **tail;        /* where the next statement goes */
   bool has_return;
   unsigned loop_depth, stmt_depth, expr_depth, struct_depth;

   util_dynarray(struct ir_expr *) operands;   /* of unfinished lists */
   util_dynarray(struct ir_variable *) params; /* of the current prototype */

   bool derailed, gave_up;
   struct glsl_token derailed_at;
   unsigned semicolons_in_header; /* left in the `for` that was derailed */
};

/* The qualifiers of a declaration. A missing one is GLSL_TOK_EOF. The storage
 * of a fragment shader's own output is GLSL_TOK_OUT.
 */
struct glsl_qualifiers {
   enum glsl_token_kind storage;   /* const, attribute, uniform, varying */
   enum glsl_token_kind direction; /* in, out, inout */
   enum glsl_precision precision;
   bool invariant, centroid;
   bool origin_upper_left, pixel_center_integer, has_location;
   uint8_t location;
};

/* A name being declared. */
struct glsl_declarator {
   struct glsl_name *name;
   source_loc loc;
   const struct glsl_type *type;
};

static inline void
glsl_advance(struct glsl_parser *p)
{
   glsl_pp_next(p->pp, &p->token);
}

static inline bool
glsl_accept(struct glsl_parser *p, enum glsl_token_kind kind)
{
   if (p->token.kind != kind)
      return false;

   glsl_advance(p);
   return true;
}

static inline bool
glsl_has_120(const struct glsl_parser *p)
{
   return p->dialect & GLSL_DIALECT_120;
}

static inline bool
glsl_is_110(const struct glsl_parser *p)
{
   return p->dialect & GLSL_DIALECT_110;
}

static inline bool
glsl_extension_enabled(const struct glsl_parser *p,
                       enum glsl_extension extension)
{
   return p->language.extensions & BITFIELD_BIT(extension);
}

#define TYPE_NAME(p, type) glsl_type_name((p)->arena, type)

/* parser.c */

/* Returns an expression of the error type, for the caller's convenience. */
struct ir_expr *glsl_error(struct glsl_parser *p, source_loc loc,
                           const char *format, ...) PRINTFLIKE(3, 4) COLD;
struct ir_expr *glsl_error_expr(struct glsl_parser *p, source_loc loc) COLD;
void glsl_note_declaration(struct glsl_parser *p, const char *name,
                           source_loc loc) COLD;
void glsl_syntax_error(struct glsl_parser *p, const char *expected) COLD;
void glsl_missing_token(struct glsl_parser *p, enum glsl_token_kind kind) COLD;
void glsl_too_deep(struct glsl_parser *p, const char *what) COLD;
void glsl_recover(struct glsl_parser *p) COLD;

/* Reports `what` unless the version is 1.20. */
bool glsl_require_120(struct glsl_parser *p, source_loc loc, const char *what);

static inline void
glsl_expect(struct glsl_parser *p, enum glsl_token_kind kind)
{
   if (unlikely(!glsl_accept(p, kind)))
      glsl_missing_token(p, kind);
}

/* The caller decrements *depth when it is done. */
static inline void
glsl_nest(struct glsl_parser *p, unsigned *depth, const char *what)
{
   if (unlikely(++*depth > GLSL_MAX_NESTING))
      glsl_too_deep(p, what);
}

static inline struct ir_stmt *
glsl_emit(struct glsl_parser *p, enum ir_stmt_kind kind, struct ir_expr *expr,
          source_loc loc)
{
   struct ir_stmt *stmt = ir_insert_stmt(p->arena, p->tail, kind, expr, loc);

   p->tail = &stmt->next;
   return stmt;
}

/* extensions.c */

uint32_t glsl_supported_extensions(const struct glsl_caps *caps);
const char *glsl_extension_name(enum glsl_extension extension);

/* symbols.c */

static inline bool
glsl_name_is_reserved(const struct glsl_name *name)
{
   return name->text[0] == 'g' && name->text[1] == 'l' && name->text[2] == '_';
}

static inline void
glsl_check_new_name(struct glsl_parser *p, const struct glsl_declarator *d)
{
   if (unlikely(glsl_name_is_reserved(d->name))) {
      glsl_error(p, d->loc, "cannot declare '%s': the prefix gl_ is reserved",
                 d->name->text);
   }
}

/* Returns the enclosing scope, for glsl_pop_scope(). */
static inline struct glsl_scope
glsl_push_scope(struct glsl_parser *p)
{
   struct glsl_scope outer = p->scope;

   p->scope.depth++;
   return outer;
}

void glsl_pop_scope(struct glsl_parser *p, struct glsl_scope outer);

/* The caller fills in the meaning. A clash is reported, and then ignored. */
struct glsl_symbol *glsl_declare(struct glsl_parser *p, struct glsl_name *name,
                                 enum glsl_symbol_kind kind, source_loc loc);

struct glsl_symbol *glsl_lookup_builtin(struct glsl_parser *p,
                                        struct glsl_name *name, source_loc loc);

/* These give NULL for an undeclared name. The second is for a name that is
 * called, and the third for one that is not.
 */
static inline struct glsl_symbol *
glsl_lookup(struct glsl_parser *p, struct glsl_name *name, source_loc loc)
{
   return likely(name->symbol) ? name->symbol
                               : glsl_lookup_builtin(p, name, loc);
}

struct glsl_symbol *glsl_lookup_callee(struct glsl_parser *p,
                                       struct glsl_name *name, source_loc loc);
struct glsl_symbol *glsl_lookup_value(struct glsl_parser *p,
                                      struct glsl_name *name, source_loc loc);

/* A local with no name. The caller emits its declaration. */
struct ir_variable *glsl_temporary(struct glsl_parser *p,
                                   const struct glsl_type *type,
                                   source_loc loc);

/* parse_type.c */

extern const struct glsl_type *const glsl_token_types[GLSL_TOK_COUNT];

static inline bool
glsl_at_qualifier(const struct glsl_parser *p)
{
   return p->token.kind >= GLSL_TOK_ATTRIBUTE &&
          p->token.kind <= GLSL_TOK_HIGHP;
}

static inline bool
glsl_has_layout(const struct glsl_qualifiers *qualifiers)
{
   return qualifiers->origin_upper_left || qualifiers->pixel_center_integer ||
          qualifiers->has_location;
}

/* Whether there is a qualifier that only an input or output can have. */
static inline bool
glsl_qualifies_interface(const struct glsl_qualifiers *qualifiers)
{
   return qualifiers->invariant || qualifiers->centroid ||
          glsl_has_layout(qualifiers);
}

void glsl_parse_qualifier_list(struct glsl_parser *p,
                               struct glsl_qualifiers *qualifiers);

static inline void
glsl_parse_qualifiers(struct glsl_parser *p, struct glsl_qualifiers *qualifiers)
{
   *qualifiers = (struct glsl_qualifiers){0};
   if (glsl_at_qualifier(p))
      glsl_parse_qualifier_list(p, qualifiers);
}

const struct glsl_type *glsl_parse_type(struct glsl_parser *p);
const struct glsl_type *glsl_parse_array_type(struct glsl_parser *p,
                                              const struct glsl_type *type);
const struct glsl_type *glsl_sized_array_type(struct glsl_parser *p,
                                              const struct glsl_type *element,
                                              uint32_t length, source_loc loc);
/* A name, perhaps with brackets. False if there is none. */
bool glsl_parse_declarator(struct glsl_parser *p, const struct glsl_type *type,
                           struct glsl_declarator *declarator);
void glsl_parse_default_precision(struct glsl_parser *p);
enum glsl_precision glsl_check_precision(struct glsl_parser *p,
                                         enum glsl_precision precision,
                                         const struct glsl_type *type,
                                         source_loc loc);

/* parse_decl.c */

/* All of a declaration, and all that follows its type. */
void glsl_parse_declaration(struct glsl_parser *p);
void glsl_parse_declarators(struct glsl_parser *p,
                            const struct glsl_qualifiers *qualifiers,
                            const struct glsl_type *type, source_loc loc);
/* The `bool name = value` of a loop; returns the condition. */
struct ir_expr *
glsl_parse_condition_variable(struct glsl_parser *p,
                              const struct glsl_qualifiers *qualifiers,
                              const struct glsl_type *type);

/* parse_function.c */

/* From the parenthesis on. The declarator's type is what it returns. */
void glsl_parse_function(struct glsl_parser *p,
                         const struct glsl_qualifiers *qualifiers,
                         const struct glsl_declarator *declarator);

/* parse_stmt.c */

/* From brace to brace, in the current scope. */
void glsl_parse_block(struct glsl_parser *p);

/* parse_expr.c */

struct ir_expr *glsl_parse_expression(struct glsl_parser *p);
/* With no comma operator. */
struct ir_expr *glsl_parse_assignment(struct glsl_parser *p);

/* For callers that had to read the start of an expression to know that it is
 * one: a type, or a name, and then the rest.
 */
struct ir_expr *glsl_parse_constructor(struct glsl_parser *p,
                                       const struct glsl_type *type,
                                       source_loc loc);
struct ir_expr *glsl_parse_name_use(struct glsl_parser *p,
                                    struct glsl_name *name, source_loc loc);
struct ir_expr *glsl_parse_expression_from(struct glsl_parser *p,
                                           struct ir_expr *primary);

/* check_operator.c */

static inline bool
glsl_is_error(const struct ir_expr *expr)
{
   return glsl_type_is_error(expr->type);
}

/* A node whose operands have been checked. */
static inline struct ir_expr *
glsl_operation(struct glsl_parser *p, enum ir_op op,
               const struct glsl_type *type, source_loc loc,
               struct ir_expr *const *operands, uint32_t num_operands)
{
   struct ir_expr *expr = ir_expr_create(p->arena, op, type, loc, num_operands);

   for (uint32_t i = 0; i < num_operands; i++)
      ir_add_operand(expr, operands[i]);

   if (unlikely(expr->depth > GLSL_MAX_NESTING)) {
      glsl_too_deep(p, "expressions");
      return glsl_error_expr(p, loc);
   }
   return expr;
}

/* GLSL 1.20 turns integers into floats where that makes the types agree. */
static inline bool
glsl_can_convert(const struct glsl_parser *p, const struct glsl_type *from,
                 const struct glsl_type *to)
{
   return glsl_type_equal(from, to) ||
          (from->base_type == GLSL_TYPE_INT && glsl_has_120(p) &&
           to == glsl_vector_type(GLSL_TYPE_FLOAT, from->vector_elements));
}

static inline struct ir_expr *
glsl_convert(struct glsl_parser *p, struct ir_expr *expr,
             const struct glsl_type *type)
{
   if (likely(expr->type->base_type == type->base_type))
      return expr;
   return glsl_operation(p, ir_op_construct, type, expr->loc, &expr, 1);
}

/* The scalars of an expression that is_constant. */
static inline const union ir_scalar *
glsl_constant_value(const struct glsl_parser *p, const struct ir_expr *expr)
{
   return expr->op == ir_op_constant ? expr->value : ir_evaluate(p->ctx, expr);
}

/* An operator is named by its token. */
struct ir_expr *glsl_check_unary(struct glsl_parser *p,
                                 enum glsl_token_kind token, bool is_postfix,
                                 struct ir_expr *operand, source_loc loc);
struct ir_expr *glsl_check_binary(struct glsl_parser *p,
                                  enum glsl_token_kind token,
                                  struct ir_expr *left, struct ir_expr *right,
                                  source_loc loc);
struct ir_expr *glsl_check_assignment(struct glsl_parser *p,
                                      enum glsl_token_kind token,
                                      struct ir_expr *target,
                                      struct ir_expr *value, source_loc loc);
struct ir_expr *glsl_check_conditional(struct glsl_parser *p,
                                       struct ir_expr *operands[3],
                                       source_loc loc);
bool glsl_check_condition(struct glsl_parser *p, const struct ir_expr *expr);

/* check_access.c */

static inline struct ir_expr *
glsl_reference(struct glsl_parser *p, struct ir_variable *var, source_loc loc)
{
   if (var->is_const && var->value)
      return ir_constant(p->arena, var->type, var->value, loc);

   struct ir_expr *expr = ir_variable_ref(p->arena, var, loc);

   var->referenced = true;
   if (ir_variable_is_global(var))
      util_dynarray_append(p->arena, &p->function->references, expr);
   return expr;
}

struct ir_expr *glsl_check_variable(struct glsl_parser *p,
                                    struct glsl_name *name, source_loc loc);
struct ir_expr *glsl_check_selection(struct glsl_parser *p,
                                     struct ir_expr *base,
                                     const struct glsl_name *name,
                                     source_loc loc);
struct ir_expr *glsl_check_method(struct glsl_parser *p, struct ir_expr *base,
                                  const struct glsl_name *name, source_loc loc);
struct ir_expr *glsl_check_index(struct glsl_parser *p, struct ir_expr *base,
                                 struct ir_expr *index, source_loc loc);
/* Also marks the variable as assigned. */
bool glsl_check_lvalue(struct glsl_parser *p, const struct ir_expr *expr);

/* check_call.c, check_constructor.c. No argument has the error type. */

struct ir_expr *glsl_check_call(struct glsl_parser *p,
                                const struct glsl_symbol *callee,
                                struct ir_expr **args, uint32_t num_args,
                                source_loc loc);
struct ir_expr *glsl_recover_integer(struct glsl_parser *p,
                                     struct ir_expr *expr,
                                     const struct glsl_type *wanted);
bool glsl_redefines_builtin(const struct glsl_parser *p,
                            const struct ir_function *function);
struct ir_expr *glsl_check_constructor(struct glsl_parser *p,
                                       const struct glsl_type *type,
                                       struct ir_expr **args, uint32_t num_args,
                                       source_loc loc);
