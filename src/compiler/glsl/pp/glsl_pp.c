/* SPDX-License-Identifier: MIT */

/* Sets the preprocessor up, and makes its tokens into the parser's. */

#include "compiler/glsl/pp/glsl_pp_private.h"
#include "util/text.h"

/* How much of a token a message quotes. */
#define QUOTED_LENGTH 64

#define ES_BIT(name, es) | (es) << GLSL_##name
#define ES_EXTENSIONS (0 GLSL_EXTENSIONS(ES_BIT))

/* These two are older than #extension, and need none. */
#define DEFAULT_EXTENSIONS                \
   (BITFIELD_BIT(GLSL_ARB_draw_buffers) | \
    BITFIELD_BIT(GLSL_ARB_texture_rectangle))

bool
pp_expected(struct glsl_pp *pp, const struct glsl_token *token,
            const char *expected)
{
   if (pp->gave_up)
      return false;

   if (pp_token_is_end(token)) {
      diag_error(pp->log, token->loc, "expected %s", expected);
   } else {
      diag_error(pp->log, token->loc, "expected %s, not '%.*s'", expected,
                 MIN2(token->length, QUOTED_LENGTH), token->text);
   }
   return false;
}

void
pp_stop(struct glsl_pp *pp)
{
   pp->gave_up = true;
   pp->lexer.cursor = pp->lexer.last_newline;
   pp_drop_pending(pp);
}

void
pp_give_up(struct glsl_pp *pp, source_loc loc, const char *what, unsigned limit)
{
   if (!pp->gave_up)
      diag_error(pp->log, loc, "more than %u %s", limit, what);
   pp_stop(pp);
}

bool
glsl_pp_gave_up(const struct glsl_pp *pp)
{
   return pp->gave_up;
}

/* The lexer's text has lost the newlines that follow a backslash. */
void
pp_count_lines(struct glsl_pp *pp, source_loc loc)
{
   for (; pp->line_offset < loc - pp->source.base; pp->line_offset++) {
      const char *c = pp->source.text + pp->line_offset;
      if (*c == '\r' || (*c == '\n' && (!pp->line_offset || c[-1] != '\r')))
         pp->line = (int32_t)(pp->line + 1u);
   }
}

struct glsl_name *
glsl_pp_intern(struct glsl_pp *pp, const char *text, size_t length)
{
   uint64_t key = 0;

   for (size_t i = 0; i < length; i++)
      key = glsl_key_step(key, text[i]);

   struct glsl_name *name = glsl_names_find(&pp->names, text, length, key);
   return name ? name : glsl_names_add(&pp->names, text, length, key);
}

static void
predefine(struct glsl_pp *pp, const char *name, const int32_t *value)
{
   struct glsl_macro *macro = arena_new(pp->arena, struct glsl_macro);

   macro->predefined_value = value;
   glsl_pp_intern(pp, name, strlen(name))->macro = macro;
}

static void
predefine_macros(struct glsl_pp *pp)
{
   static const int32_t one = 1;

   predefine(pp, "__LINE__", &pp->line);
   predefine(pp, "__FILE__", &pp->file);
   predefine(pp, "__VERSION__", &pp->version);
   if (pp->language->es) {
      predefine(pp, "GL_ES", &one);
      predefine(pp, "GL_FRAGMENT_PRECISION_HIGH", &one);
   }

#define EXTENSION(name, es)                                  \
   if (pp->supported_extensions & BITFIELD_BIT(GLSL_##name)) \
      predefine(pp, "GL_" #name, &one);
   GLSL_EXTENSIONS(EXTENSION)
#undef EXTENSION
}

static void
define_from_option(struct glsl_pp *pp, const char *option)
{
   size_t name_length = strcspn(option, "=");
   char *text =
      arena_printf(pp->log->arena, "%.*s %s", (int)name_length, option,
                   option[name_length] ? option + name_length + 1 : "1");
   struct glsl_lexer shader = pp->lexer;
   struct glsl_token name;

   for (char *newline; (newline = strpbrk(text, "\r\n"));)
      *newline = ' ';

   glsl_lexer_init(&pp->lexer, pp->log, &pp->names,
                   diag_add_source(pp->log, "-D", text, strlen(text)));
   pp->lexer.in_directive = true;
   if (pp_read_macro_name(pp, &name))
      pp_define(pp, &name);
   pp->lexer = shader;
}

static bool
check_source(struct glsl_pp *pp, const struct diag_source *source)
{
   if (source->length <= GLSL_MAX_SOURCE_SIZE)
      return text_check(pp->log, source, &pp->source);

   diag_error(pp->log, SOURCE_LOC_NONE, "%s is larger than %u MiB",
              source->name, GLSL_MAX_SOURCE_SIZE >> 20);
   return false;
}

static void
choose_language(struct glsl_pp *pp, const struct glsl_pp_options *options)
{
   struct glsl_language *language = pp->language;
   unsigned forced = options->driconf->force_glsl_version;
   unsigned version = forced ? forced : options->default_version;

   *language = (struct glsl_language){.version = 110};
   if (version == 100 || version == 120) {
      language->version = version;
   } else if (version && version != 110) {
      diag_error(pp->log, SOURCE_LOC_NONE,
                 "the default GLSL version is %u, not 100, 110 or 120",
                 version);
   }
   pp_read_version(pp);

   language->es = language->version == 100;
   pp->version = language->version;
   pp->version_bit = GLSL_VERSION_BIT(language->version);
   pp->supported_extensions =
      options->extensions & (language->es ? ES_EXTENSIONS : ~ES_EXTENSIONS);
   language->extensions = pp->supported_extensions & DEFAULT_EXTENSIONS;
}

struct glsl_pp *
glsl_pp_create(struct arena *arena, struct diag_log *log,
               const struct diag_source *source,
               const struct glsl_pp_options *options,
               struct glsl_language *language)
{
   struct glsl_pp *pp = arena_alloc(arena, sizeof(*pp));

   *pp = (struct glsl_pp){
      .arena = arena,
      .log = log,
      .language = language,
      .driconf = options->driconf,
      .stage = options->stage,
      .source = {.text = "", .base = source->base},
      .line = 1,
   };
   pp->gave_up = !check_source(pp, source);
   glsl_names_init(&pp->names, arena);
   glsl_lexer_init(&pp->lexer, log, &pp->names, &pp->source);

   choose_language(pp, options);
   predefine_macros(pp);
   for (unsigned i = 0; i < options->num_defines; i++)
      define_from_option(pp, options->defines[i]);
   return pp;
}

static void
classify_keyword(struct glsl_pp *pp, struct glsl_token *token)
{
   const struct glsl_keyword *keyword = token->name->keyword;

   if (likely(keyword->versions & pp->version_bit)) {
      token->kind = keyword->kind;
   } else if (keyword->extensions & pp->language->extensions) {
      token->kind = keyword->kind;
      if (keyword->extensions & pp->language->extensions_with_warning) {
         diag_warning(pp->log, token->loc, "'%s' belongs to an extension",
                      keyword->text);
      }
   } else if (keyword->reserved_in & pp->version_bit) {
      diag_error(pp->log, token->loc, "'%s' is a reserved word", keyword->text);
   }
}

/* So many desktop shaders have the suffix that it cannot be refused there. */
static void
check_float_suffix(struct glsl_pp *pp, const struct glsl_token *token)
{
   if (pp->version < 120 && (token->text[token->length - 1] | 0x20) == 'f') {
      (pp->language->es ? diag_error : diag_warning)(
         pp->log, token->loc, "a suffix on a float needs #version 120");
   }
}

/* Returns whether the token can stand in for a good one. */
static NOINLINE bool
report_invalid(struct glsl_pp *pp, struct glsl_token *token)
{
   bool is_number = glsl_is_digit(token->text[0]) || token->text[0] == '.';
   int length = MIN2(token->length, QUOTED_LENGTH);

   if (token->length > GLSL_MAX_TOKEN_LENGTH) {
      diag_error(pp->log, token->loc, "a token of more than %u characters",
                 GLSL_MAX_TOKEN_LENGTH);
   } else if (is_number) {
      diag_error(pp->log, token->loc, "'%.*s' is not a valid 32-bit number",
                 length, token->text);
   } else {
      diag_error(pp->log, token->loc, "stray '%.*s' in the shader", length,
                 token->text);
   }

   if (pp->log->num_errors > DIAG_MAX_MESSAGES)
      pp_stop(pp);
   token->kind = GLSL_TOK_INT_LITERAL;
   token->int_value = 1;
   return is_number;
}

static void
check_conditionals_are_closed(struct glsl_pp *pp)
{
   if (pp->conditionals.count && !pp->gave_up) {
      diag_error(pp->log, util_dynarray_top(&pp->conditionals).loc,
                 "this conditional has no #endif");
      pp_stop(pp);
   }
}

/* Returns whether the token is one for the parser. */
static bool
finish_token(struct glsl_pp *pp, struct glsl_token *token)
{
   if (token->kind == GLSL_TOK_IDENTIFIER) {
      if (token->name->macro && pp_expand(pp, token))
         return false;
      if (token->name->keyword)
         classify_keyword(pp, token);
      return true;
   }
   if (likely(token->kind > GLSL_TOK_RBRACE))
      return true;

   switch (token->kind) {
   case GLSL_TOK_FLOAT_LITERAL:
      check_float_suffix(pp, token);
      return true;
   case GLSL_TOK_LBRACE:
      pp->brace_depth++;
      return true;
   case GLSL_TOK_RBRACE:
      pp->brace_depth--;
      return true;
   case GLSL_TOK_DIRECTIVE:
      pp_directive(pp);
      return false;
   case GLSL_TOK_INVALID:
   case GLSL_TOK_HASH:
   case GLSL_TOK_PASTE:
      return report_invalid(pp, token);
   case GLSL_TOK_EOF:
      check_conditionals_are_closed(pp);
      return true;
   default:
      return true;
   }
}

void
glsl_pp_next(struct glsl_pp *pp, struct glsl_token *token)
{
   do {
      if (pp->pending.count)
         pp_next_raw(pp, token);
      else
         glsl_lex(&pp->lexer, token);
   } while (!finish_token(pp, token));
   pp->seen_code = true;
}
