/* SPDX-License-Identifier: MIT */

/* The lines that begin with #. */

#include "compiler/glsl/pp/glsl_pp_private.h"

static bool
check_end(struct glsl_pp *pp, const struct glsl_token *token)
{
   return pp_token_is_end(token) ||
          pp_expected(pp, token, "the end of the line");
}

static bool
read_end(struct glsl_pp *pp)
{
   struct glsl_token token;

   pp_next_raw(pp, &token);
   return check_end(pp, &token);
}

static bool
read_word(struct glsl_pp *pp, struct glsl_token *token, const char *expected)
{
   pp_next_raw(pp, token);
   return token->kind == GLSL_TOK_IDENTIFIER ||
          pp_expected(pp, token, expected);
}

static bool
accept(struct glsl_pp *pp, const char *text)
{
   struct glsl_lexer ahead = pp->lexer;
   struct glsl_token token;

   glsl_lex(&ahead, &token);
   if (!pp_token_is(&token, text))
      return false;
   pp->lexer = ahead;
   return true;
}

bool
pp_read_macro_name(struct glsl_pp *pp, struct glsl_token *token)
{
   if (!read_word(pp, token, "a macro name"))
      return false;

   const struct glsl_name *name = token->name;
   if ((name->macro && name->macro->predefined_value) ||
       !strncmp(name->text, "GL_", 3) || pp_token_is(token, "defined")) {
      diag_error(pp->log, token->loc, "the macro name '%s' is reserved",
                 name->text);
      return false;
   }
   return true;
}

/* Each handler is given the place of the directive's name, and returns
 * whether to skip the group that follows.
 */

static bool
handle_define(struct glsl_pp *pp, source_loc loc)
{
   struct glsl_token name;

   if (pp_read_macro_name(pp, &name))
      pp_define(pp, &name);
   return false;
}

static bool
handle_undef(struct glsl_pp *pp, source_loc loc)
{
   struct glsl_token name;

   if (pp_read_macro_name(pp, &name) && read_end(pp))
      name.name->macro = NULL;
   return false;
}

static bool
open_conditional(struct glsl_pp *pp, source_loc loc, bool taken)
{
   util_dynarray_append(pp->arena, &pp->conditionals,
                        (struct pp_conditional){loc, taken});
   return !taken;
}

static bool
read_condition(struct glsl_pp *pp)
{
   struct glsl_token token;
   int64_t value;

   pp_next_expanded(pp, &token);
   return pp_evaluate(pp, &token, &value) && check_end(pp, &token) && value;
}

static bool
read_is_defined(struct glsl_pp *pp)
{
   struct glsl_token token;

   return read_word(pp, &token, "a macro name") && read_end(pp) &&
          token.name->macro;
}

static bool
handle_if(struct glsl_pp *pp, source_loc loc)
{
   return open_conditional(pp, loc, read_condition(pp));
}

static bool
handle_ifdef(struct glsl_pp *pp, source_loc loc)
{
   return open_conditional(pp, loc, read_is_defined(pp));
}

static bool
handle_ifndef(struct glsl_pp *pp, source_loc loc)
{
   return open_conditional(pp, loc, !read_is_defined(pp));
}

static bool
next_group(struct glsl_pp *pp, source_loc loc, bool is_else)
{
   const char *directive = is_else ? "#else" : "#elif";

   if (!pp->conditionals.count) {
      diag_error(pp->log, loc, "%s without #if", directive);
      return false;
   }

   struct pp_conditional *conditional = &util_dynarray_top(&pp->conditionals);
   if (conditional->in_else)
      diag_error(pp->log, loc, "%s after #else", directive);
   conditional->in_else |= is_else;

   if (conditional->taken)
      return true;
   conditional->taken = is_else || read_condition(pp);
   return !conditional->taken;
}

static bool
handle_elif(struct glsl_pp *pp, source_loc loc)
{
   return next_group(pp, loc, false);
}

static bool
handle_else(struct glsl_pp *pp, source_loc loc)
{
   read_end(pp);
   return next_group(pp, loc, true);
}

static bool
handle_endif(struct glsl_pp *pp, source_loc loc)
{
   read_end(pp);
   if (pp->conditionals.count)
      pp->conditionals.count--;
   else
      diag_error(pp->log, loc, "#endif without #if");
   return false;
}

static bool
handle_error(struct glsl_pp *pp, source_loc loc)
{
   const char *text = pp->lexer.cursor;
   size_t length = strcspn(text, "\r\n");

   diag_error(pp->log, loc, "#error%.*s",
              (int)MIN2(length, GLSL_MAX_TOKEN_LENGTH), text);
   return false;
}

/* This changes __LINE__ and __FILE__. Messages keep to the real file. */
static bool
handle_line(struct glsl_pp *pp, source_loc loc)
{
   struct glsl_token token;
   int64_t line, file = pp->file;

   pp_next_expanded(pp, &token);
   if (pp_evaluate(pp, &token, &line) &&
       (pp_token_is_end(&token) || pp_evaluate(pp, &token, &file)) &&
       check_end(pp, &token)) {
      /* On the desktop it numbers this line, and in GLSL ES the next. */
      pp_count_lines(pp, loc);
      pp->line = (int32_t)((uint64_t)line - pp->language->es);
      pp->file = (int32_t)file;
   }
   return false;
}

static bool
handle_pragma(struct glsl_pp *pp, source_loc loc)
{
   if (accept(pp, "debug") || accept(pp, "optimize")) {
      if (pp->brace_depth > 0)
         diag_error(pp->log, loc, "this #pragma must be outside functions");
   } else if (accept(pp, "STDGL") && accept(pp, "invariant") &&
              accept(pp, "(") && accept(pp, "all") && accept(pp, ")")) {
      /* GLSL 1.20, 4.6.1; 1.10 has no such pragma, and so ignores it. */
      if (pp->stage == MESA_SHADER_FRAGMENT && pp->language->version == 120) {
         diag_error(pp->log, loc,
                    "invariant(all) is not allowed in a fragment shader");
      }
      pp->language->invariant_all = pp->language->version != 110;
   }
   return false;
}

static uint32_t
find_extensions(const struct glsl_pp *pp, const struct glsl_token *token)
{
   uint32_t found = pp_token_is(token, "all") ? UINT32_MAX : 0;

#define EXTENSION(name, es) \
   found |= (uint32_t)pp_token_is(token, "GL_" #name) << GLSL_##name;
   GLSL_EXTENSIONS(EXTENSION)
#undef EXTENSION
   return found & pp->supported_extensions;
}

static void
set_extension(struct glsl_pp *pp, const struct glsl_token *name,
              const struct glsl_token *behaviour)
{
   struct glsl_language *language = pp->language;
   uint32_t mask = find_extensions(pp, name);
   bool all = pp_token_is(name, "all");
   bool require = pp_token_is(behaviour, "require");
   bool enable = require || pp_token_is(behaviour, "enable");
   bool warn = pp_token_is(behaviour, "warn");

   if (enable ? all : !warn && !pp_token_is(behaviour, "disable")) {
      pp_expected(pp, behaviour,
                  all ? "warn or disable" : "require, enable, warn or disable");
   } else if (!mask && !all) {
      (require ? diag_error : diag_warning)(
         pp->log, name->loc, "extension %s is not supported", name->name->text);
   } else {
      language->extensions &= ~mask;
      language->extensions |= enable || warn ? mask : 0;
      language->extensions_with_warning &= ~mask;
      language->extensions_with_warning |= warn ? mask : 0;
   }
}

static bool
handle_extension(struct glsl_pp *pp, source_loc loc)
{
   struct glsl_token name, colon, behaviour;

   if (pp->seen_code &&
       !pp->driconf->allow_glsl_extension_directive_midshader) {
      diag_error(pp->log, loc,
                 "#extension must come before all code, unless "
                 "allow_glsl_extension_directive_midshader is set");
   }

   if (!read_word(pp, &name, "an extension's name"))
      return false;
   pp_next_raw(pp, &colon);
   if ((colon.kind == GLSL_TOK_COLON || pp_expected(pp, &colon, "':'")) &&
       read_word(pp, &behaviour, "a behaviour") && read_end(pp))
      set_extension(pp, &name, &behaviour);
   return false;
}

static bool
handle_late_version(struct glsl_pp *pp, source_loc loc)
{
   diag_error(pp->log, loc, "#version must come before anything else");
   return false;
}

static bool
dispatch(struct glsl_pp *pp, const struct glsl_token *name)
{
#define DIRECTIVE(text, handler) \
   if (pp_token_is(name, text))  \
      return handler(pp, name->loc);

   DIRECTIVE("endif", handle_endif)
   DIRECTIVE("ifdef", handle_ifdef)
   DIRECTIVE("define", handle_define)
   DIRECTIVE("else", handle_else)
   DIRECTIVE("if", handle_if)
   DIRECTIVE("ifndef", handle_ifndef)
   DIRECTIVE("elif", handle_elif)
   DIRECTIVE("undef", handle_undef)
   DIRECTIVE("extension", handle_extension)
   DIRECTIVE("line", handle_line)
   DIRECTIVE("pragma", handle_pragma)
   DIRECTIVE("error", handle_error)
   DIRECTIVE("version", handle_late_version)
#undef DIRECTIVE

   if (!pp_token_is_end(name))
      pp_expected(pp, name, "a directive");
   return false;
}

static void
leave_directive(struct glsl_pp *pp)
{
   pp_drop_pending(pp);
   glsl_lexer_skip_line(&pp->lexer);
   pp->lexer.in_directive = false;
}

void
pp_directive(struct glsl_pp *pp)
{
   struct glsl_token name;
   bool skip;

   do {
      pp->lexer.in_directive = true;
      glsl_lex(&pp->lexer, &name);
      skip = dispatch(pp, &name);
      leave_directive(pp);
   } while (skip && glsl_lexer_skip_group(&pp->lexer));
}

void
pp_read_version(struct glsl_pp *pp)
{
   struct glsl_lexer start = pp->lexer;
   struct glsl_token token;

   glsl_lex(&pp->lexer, &token);
   if (token.kind == GLSL_TOK_EOF)
      return;

   pp->lexer.in_directive = true;
   if (token.kind != GLSL_TOK_DIRECTIVE || !accept(pp, "version")) {
      pp->lexer = start;
      return;
   }

   glsl_lex(&pp->lexer, &token);
   if (pp_token_is(&token, "100") || pp_token_is(&token, "110") ||
       pp_token_is(&token, "120")) {
      pp->language->version = token.int_value;
      read_end(pp);
   } else {
      pp_expected(pp, &token, "a supported version: 100, 110 or 120");
      pp_stop(pp);
   }
   leave_directive(pp);
}
