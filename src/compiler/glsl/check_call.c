/* SPDX-License-Identifier: MIT */

/* Chooses among the overloads of a function: section 6.1 of the
 * specifications.
 */

#include "compiler/glsl/parser.h"

struct call {
   const char *name;
   struct ir_expr **args;
   uint32_t num_args;
   source_loc loc;
};

/* As in "mix(vec3, vec3, int)". */
static const char *
describe_call(struct glsl_parser *p, const struct call *call)
{
   struct strbuf text = {p->arena};

   strbuf_printf(&text, "%s(", call->name);
   for (uint32_t i = 0; i < call->num_args; i++) {
      strbuf_printf(&text, "%s%s", i ? ", " : "",
                    TYPE_NAME(p, call->args[i]->type));
   }
   strbuf_putc(&text, ')');
   return strbuf_str(&text);
}

#define foreach_signature(signature, function)                        \
   for (const struct glsl_signature *                                 \
           signature = &glsl_signatures[(function)->first_signature], \
          *end_ = signature + (function)->num_signatures;             \
        signature != end_; signature++)

static bool
is_available(const struct glsl_parser *p,
             const struct glsl_signature *signature)
{
   return (signature->dialects & p->dialect) == p->dialect &&
          !(signature->extensions & ~p->language.extensions);
}

static bool
signature_accepts(const struct glsl_parser *p,
                  const struct glsl_signature *signature,
                  const struct call *call)
{
   if (signature->num_params != call->num_args)
      return false;

   for (uint32_t i = 0; i < call->num_args; i++) {
      if (!glsl_can_convert(p, call->args[i]->type,
                            glsl_token_types[signature->params[i]]))
         return false;
   }
   return true;
}

bool
glsl_redefines_builtin(const struct glsl_parser *p,
                       const struct ir_function *function)
{
   const struct glsl_builtin_function *builtin =
      glsl_find_builtin_function(function->name);

   if (!builtin)
      return false;

   foreach_signature(signature, builtin) {
      bool same = is_available(p, signature) &&
                  signature->num_params == function->num_params;

      for (uint32_t i = 0; same && i < function->num_params; i++)
         same =
            function->params[i]->type == glsl_token_types[signature->params[i]];
      if (same)
         return true;
   }
   return false;
}

static struct ir_expr *
reference_builtin(struct glsl_parser *p, const char *name, source_loc loc)
{
   return glsl_check_variable(p, glsl_pp_intern(p->pp, name, strlen(name)),
                              loc);
}

static struct ir_expr *
call_builtin(struct glsl_parser *p, const struct ir_builtin *builtin,
             const struct glsl_signature *signature, struct call call)
{
   struct ir_expr *implied[2];

   for (uint32_t i = 0; i < call.num_args; i++) {
      call.args[i] =
         glsl_convert(p, call.args[i], glsl_token_types[signature->params[i]]);
   }

   if (unlikely(builtin->id == ir_builtin_ftransform)) {
      implied[0] =
         reference_builtin(p, "gl_ModelViewProjectionMatrix", call.loc);
      implied[1] = reference_builtin(p, "gl_Vertex", call.loc);
      call.args = implied;
      call.num_args = ARRAY_SIZE(implied);
   }
   if (unlikely(signature->extensions & p->language.extensions_with_warning)) {
      diag_warning(p->ctx->log, call.loc, "'%s' belongs to an extension",
                   builtin->name);
   }

   struct ir_expr *expr =
      glsl_operation(p, ir_op_builtin, glsl_token_types[signature->return_type],
                     call.loc, call.args, call.num_args);

   expr->builtin = builtin;
   if (glsl_is_110(p) || builtin->id == ir_builtin_noise)
      expr->is_constant = false;
   return expr;
}

/* An implicit conversion has the place of its operand. */
static bool
was_converted(const struct ir_expr *expr)
{
   return expr->op == ir_op_construct && expr->num_operands == 1 &&
          expr->loc == expr->operands[0]->loc &&
          expr->operands[0]->type->base_type == GLSL_TYPE_INT;
}

/* In GLSL 1.20, min() and max() of integers give a float, but shaders lean on
 * drivers that give an integer. Allow that only where a float would be an
 * error, so that no valid shader changes its meaning.
 */
struct ir_expr *
glsl_recover_integer(struct glsl_parser *p, struct ir_expr *expr,
                     const struct glsl_type *wanted)
{
   if (wanted != glsl_scalar_type(GLSL_TYPE_INT) || expr->op != ir_op_builtin ||
       expr->type != glsl_scalar_type(GLSL_TYPE_FLOAT) ||
       (expr->builtin->id != ir_builtin_min &&
        expr->builtin->id != ir_builtin_max) ||
       !was_converted(expr->operands[0]) || !was_converted(expr->operands[1]))
      return expr;

   return glsl_convert(p, expr, wanted);
}

/* `builtin` may be NULL. */
static struct ir_expr *COLD
no_match(struct glsl_parser *p, const struct glsl_builtin_function *builtin,
         const struct call *call)
{
   const char *description = describe_call(p, call);
   bool exists_elsewhere = false;

   if (builtin) {
      foreach_signature(signature, builtin) {
         if (!signature_accepts(p, signature, call))
            continue;
         if ((signature->dialects & p->dialect) == p->dialect) {
            return glsl_error(
               p, call->loc, "'%s' needs '#extension %s'", description,
               glsl_extension_name(util_last_bit(signature->extensions) - 1));
         }
         exists_elsewhere = true;
      }
   }

   return glsl_error(p, call->loc, "there is no function '%s'%s", description,
                     exists_elsewhere ? " in this stage and version" : "");
}

static struct ir_expr *
resolve_builtin(struct glsl_parser *p,
                const struct glsl_builtin_function *function,
                const struct call *call)
{
   foreach_signature(signature, function) {
      if (signature_accepts(p, signature, call) && is_available(p, signature))
         return call_builtin(p, &function->builtin, signature, *call);
   }
   return no_match(p, function, call);
}

enum match {
   NO_MATCH,
   MATCH_BY_CONVERSION,
   EXACT_MATCH,
};

static enum match
match_function(const struct glsl_parser *p, const struct ir_function *function,
               const struct call *call)
{
   enum match match = EXACT_MATCH;

   if (function->num_params != call->num_args)
      return NO_MATCH;

   for (uint32_t i = 0; i < call->num_args; i++) {
      const struct ir_variable *param = function->params[i];
      const struct glsl_type *arg = call->args[i]->type;

      if (glsl_type_equal(arg, param->type) || glsl_type_is_error(param->type))
         continue;
      if (param->mode != ir_var_function_out &&
          !glsl_can_convert(p, arg, param->type))
         return NO_MATCH;
      if (param->mode != ir_var_function_in &&
          !glsl_can_convert(p, param->type, arg))
         return NO_MATCH;
      match = MATCH_BY_CONVERSION;
   }
   return match;
}

static struct ir_expr *
call_function(struct glsl_parser *p, struct ir_function *function,
              const struct call *call)
{
   for (uint32_t i = 0; i < call->num_args; i++) {
      const struct ir_variable *param = function->params[i];

      if (param->mode == ir_var_function_in)
         call->args[i] = glsl_convert(p, call->args[i], param->type);
      else
         glsl_check_lvalue(p, call->args[i]);
   }

   struct ir_expr *expr = glsl_operation(p, ir_op_call, function->return_type,
                                         call->loc, call->args, call->num_args);

   expr->function = function;
   util_dynarray_append(p->arena, &p->function->references, expr);
   return expr;
}

static struct ir_expr *
resolve_function(struct glsl_parser *p, struct ir_function *overloads,
                 const struct call *call)
{
   struct ir_function *convertible = NULL;
   bool is_ambiguous = false;

   for (struct ir_function *f = overloads; f; f = f->next_overload) {
      enum match match = match_function(p, f, call);

      if (match == EXACT_MATCH)
         return call_function(p, f, call);
      if (match == MATCH_BY_CONVERSION) {
         is_ambiguous = convertible;
         convertible = f;
      }
   }

   if (is_ambiguous) {
      return glsl_error(p, call->loc, "'%s' fits more than one overload",
                        describe_call(p, call));
   }
   if (convertible)
      return call_function(p, convertible, call);

   /* Except in GLSL ES, a shader's function hides all built-ins of its name. */
   const struct glsl_builtin_function *builtin =
      p->language.es ? glsl_find_builtin_function(call->name) : NULL;

   return builtin ? resolve_builtin(p, builtin, call) : no_match(p, NULL, call);
}

struct ir_expr *
glsl_check_call(struct glsl_parser *p, const struct glsl_symbol *callee,
                struct ir_expr **args, uint32_t num_args, source_loc loc)
{
   const struct call call = {callee->name->text, args, num_args, loc};

   return callee->kind == GLSL_SYMBOL_BUILTIN_FUNCTION
             ? resolve_builtin(p, callee->builtin, &call)
             : resolve_function(p, callee->overloads, &call);
}
