/* SPDX-License-Identifier: MIT */

/* Runs the parser over a shader; reports errors, and recovers from them. */

#include "compiler/glsl/parser.h"

struct ir_expr *
glsl_error_expr(struct glsl_parser *p, source_loc loc)
{
   struct ir_expr *expr = ir_constant(p->arena, &glsl_error_type, NULL, loc);

   expr->is_constant = false;
   return expr;
}

struct ir_expr *
glsl_error(struct glsl_parser *p, source_loc loc, const char *format, ...)
{
   if (!p->derailed) {
      va_list args;
      va_start(args, format);
      diag_vreport(p->ctx->log, DIAG_ERROR, loc, format, args);
      va_end(args);
   }
   return glsl_error_expr(p, loc);
}

void
glsl_note_declaration(struct glsl_parser *p, const char *name, source_loc loc)
{
   if (!p->derailed)
      diag_note(p->ctx->log, loc, "'%s' was declared here", name);
}

bool
glsl_require_120(struct glsl_parser *p, source_loc loc, const char *what)
{
   if (glsl_has_120(p))
      return true;

   if (p->language.es)
      glsl_error(p, loc, "GLSL ES 1.00 does not allow %s", what);
   else
      glsl_error(p, loc, "GLSL 1.10 does not allow %s; use #version 120", what);
   return false;
}

static void
derail(struct glsl_parser *p)
{
   if (p->derailed)
      return;

   p->derailed = true;
   p->derailed_at = p->token;
   p->token.kind = GLSL_TOK_EOF;
}

static void
report_unexpected(struct glsl_parser *p, const char *expected)
{
   const struct glsl_token *token = &p->token;

   if (token->kind != GLSL_TOK_EOF) {
      glsl_error(p, token->loc, "expected %s before '%.*s'", expected,
                 token->length, token->text);
   } else if (!glsl_pp_gave_up(p->pp)) {
      glsl_error(p, token->loc, "expected %s at the end of the shader",
                 expected);
   }
}

void
glsl_syntax_error(struct glsl_parser *p, const char *expected)
{
   report_unexpected(p, expected);
   derail(p);
}

void
glsl_missing_token(struct glsl_parser *p, enum glsl_token_kind kind)
{
   if (p->derailed)
      return;

   report_unexpected(
      p, arena_printf(p->arena, "'%s'", glsl_punctuator_spelling(kind)));

   /* Before a word or a closing brace, a semicolon was merely forgotten. */
   if (kind != GLSL_TOK_SEMICOLON || (p->token.kind < GLSL_TOK_IDENTIFIER &&
                                      p->token.kind != GLSL_TOK_RBRACE))
      derail(p);
}

void
glsl_too_deep(struct glsl_parser *p, const char *what)
{
   glsl_error(p, p->token.loc, "%s are nested more than %d deep", what,
              GLSL_MAX_NESTING);
   derail(p);
   p->gave_up = true;
}

/* Skips the rest of the statement or declaration that derailed the parser. */
void
glsl_recover(struct glsl_parser *p)
{
   if (p->gave_up || p->derailed_at.kind == GLSL_TOK_EOF)
      return;

   unsigned semicolons = p->semicolons_in_header, braces = 0;

   p->derailed = false;
   p->token = p->derailed_at;
   p->semicolons_in_header = 0;

   while (p->token.kind != GLSL_TOK_EOF) {
      enum glsl_token_kind kind = p->token.kind;
      bool ends = false;

      if (kind == GLSL_TOK_LBRACE) {
         braces++;
      } else if (kind == GLSL_TOK_RBRACE) {
         if (!braces)
            return;
         ends = !--braces;
      } else if (kind == GLSL_TOK_SEMICOLON && !braces) {
         ends = !semicolons;
         semicolons -= !ends;
      }

      glsl_advance(p);
      if (ends && p->token.kind != GLSL_TOK_ELSE)
         return;
   }
}

static void
parse_translation_unit(struct glsl_parser *p)
{
   while (p->token.kind != GLSL_TOK_EOF) {
      if (p->token.kind == GLSL_TOK_RBRACE) {
         glsl_error(p, p->token.loc, "'}' closes nothing");
         glsl_advance(p);
      } else if (!glsl_accept(p, GLSL_TOK_SEMICOLON)) {
         glsl_parse_declaration(p);
      }

      if (p->derailed)
         glsl_recover(p);
   }
}

static void
check_fragment_outputs(struct glsl_parser *p)
{
   const struct ir_variable *output = NULL;

   util_dynarray_foreach(&p->shader->globals, var) {
      if (!ir_variable_is_colour_output(*var, p->shader->stage))
         continue;
      if (output && (output->is_builtin || (*var)->is_builtin)) {
         glsl_error(p, (*var)->loc, "a shader cannot write both %s and %s",
                    output->name, (*var)->name);
      }
      output = *var;
   }
}

static void
set_dialect(struct glsl_parser *p, gl_shader_stage stage)
{
   bool vertex = stage == MESA_SHADER_VERTEX;

   p->dialect = vertex ? GLSL_DIALECT_VS : GLSL_DIALECT_FS;
   if (!p->language.es) {
      p->dialect |=
         p->language.version == 120 ? GLSL_DIALECT_120 : GLSL_DIALECT_110;
      return;
   }

   /* GLSL ES 1.00, section 4.5.3: a fragment shader has no default for float.
    */
   uint8_t *precision = p->scope.default_precision;

   p->dialect |= GLSL_DIALECT_ES;
   precision[GLSL_TYPE_FLOAT] =
      vertex ? GLSL_PRECISION_HIGH : GLSL_PRECISION_NONE;
   precision[GLSL_TYPE_INT] =
      vertex ? GLSL_PRECISION_HIGH : GLSL_PRECISION_MEDIUM;
   precision[GLSL_TYPE_SAMPLER] = GLSL_PRECISION_LOW;
}

struct glsl_shader *
glsl_compile(const struct glsl_context *ctx, const struct glsl_source *source)
{
   unsigned earlier_errors = ctx->log->num_errors;
   struct glsl_shader *shader = arena_new(ctx->arena, struct glsl_shader);
   struct glsl_parser parser = {
      .arena = ctx->arena,
      .ctx = ctx,
      .shader = shader,
      .scope.depth = GLSL_GLOBAL_SCOPE,
      .function = &shader->initializers,
      .tail = &shader->initializers.body,
   };
   const struct glsl_pp_options options = {
      .stage = source->stage,
      .default_version = source->default_version,
      .extensions = glsl_supported_extensions(&ctx->caps),
      .driconf = ctx->options,
      .defines = source->defines,
      .num_defines = source->num_defines,
   };

   shader->stage = source->stage;
   shader->is_fixed_function = source->is_fixed_function;
   shader->loc = source->text->base;
   shader->initializers.name = "gl_initialize_globals";
   shader->initializers.return_type = &glsl_void_type;
   shader->initializers.loc = shader->loc;
   shader->initializers.is_defined = true;

   parser.pp = glsl_pp_create(ctx->arena, ctx->log, source->text, &options,
                              &parser.language);
   set_dialect(&parser, source->stage);
   glsl_advance(&parser);
   parse_translation_unit(&parser);
   check_fragment_outputs(&parser);

   shader->version = parser.language.version;
   shader->invariant_all = parser.language.invariant_all;
   return ctx->log->num_errors == earlier_errors ? shader : NULL;
}
