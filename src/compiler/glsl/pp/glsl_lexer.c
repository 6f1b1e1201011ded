/* SPDX-License-Identifier: MIT */

#include "compiler/glsl/pp/glsl_lexer.h"

#include "compiler/glsl/pp/glsl_pp.h"

const bool glsl_word_characters[256] = {
   ['0' ... '9'] = true,
   ['A' ... 'Z'] = true,
   ['a' ... 'z'] = true,
   ['_'] = true,
};

const char *
glsl_punctuator_spelling(enum glsl_token_kind kind)
{
   static const char spellings[GLSL_TOK_IDENTIFIER][4] = {
#define TOKEN(name, spelling) [GLSL_TOK_##name] = spelling,
      GLSL_PUNCTUATORS(TOKEN)
#undef TOKEN
   };
   return spellings[kind];
}

static bool
is_blank(char c)
{
   return c == ' ' || c == '\t' || c == '\r' || c == '\v' || c == '\f';
}

/* The first `c` from `start` on, or else `end`. */
static const char *
find(const char *start, const char *end, char c)
{
   const char *found = memchr(start, c, end - start);
   return found ? found : end;
}

/* The length of the backslash and line ending at `c`, or 0. */
static unsigned
continuation_length(const char *c)
{
   return c[0] != '\\' ? 0 : c[1] == '\n' ? 2 : c[1] == '\r' ? 3 : 0;
}

/* Blanks out each backslash and its newline. Where that would split a token,
 * the blanks go after the token instead, so that later text keeps its place.
 */
static void
join_lines(char *text, const char *end)
{
   for (char *c = text; (c = memchr(c, '\\', end - c));) {
      bool in_token = c != text && !is_blank(c[-1]) && c[-1] != '\n';
      char *kept = c;

      do {
         unsigned skipped = continuation_length(c);
         if (!skipped)
            *kept++ = *c;
         c += MAX2(skipped, 1);
      } while (in_token && c != end && !is_blank(*c) && *c != '\n');
      memset(kept, ' ', c - kept);
   }
}

/* A copy with the same offsets, in which only '\n' ends a line and one more
 * follows the end.
 */
static const char *
normalise(struct arena *arena, const char *original, size_t length)
{
   char *text = memcpy(arena_alloc(arena, length + 2), original, length);

   text[length] = ' ';
   text[length + 1] = '\n';
   for (char *c = text; (c = memchr(c, '\r', text + length - c)); c++) {
      if (c[1] != '\n')
         *c = '\n';
   }
   join_lines(text, text + length);
   return text;
}

void
glsl_lexer_init(struct glsl_lexer *lexer, struct diag_log *log,
                struct glsl_names *names, const struct diag_source *source)
{
   const char *text = source->text;
   size_t length = source->length;

   if (!length || text[length - 1] != '\n' || memchr(text, '\r', length) ||
       memchr(text, '\\', length)) {
      text = normalise(names->arena, text, length);
      length += 2;
   }

   *lexer = (struct glsl_lexer){
      .log = log,
      .names = names,
      .text = text,
      .cursor = text,
      .last_newline = text + length - 1,
      .next_slash = text,
      .base = source->base,
   };
}

/* The end of the comment that begins at `c`, or `c` itself if none does. */
static const char *
skip_comment(struct glsl_lexer *lexer, const char *c)
{
   const char *end = lexer->last_newline;

   if (c[0] != '/' || (c[1] != '/' && c[1] != '*'))
      return c;
   if (c[1] == '/')
      return find(c, end, '\n');

   for (const char *slash = c + 2; slash != end;) {
      slash = find(slash + 1, end, '/');
      if (*slash == '/' && slash[-1] == '*')
         return slash + 1;
   }
   diag_error(lexer->log, lexer->base + (c - lexer->text),
              "this comment has no end");
   return end;
}

/* Sets the kind from a table row of the operator alone, doubled, followed by
 * "=", and doubled and followed by "=".
 */
static const char *
lex_punctuator(const char *c, struct glsl_token *token)
{
#define T(name) GLSL_TOK_##name
   static const uint8_t kinds[256][4] = {
      ['('] = {T(LPAREN)},
      [')'] = {T(RPAREN)},
      ['['] = {T(LBRACKET)},
      [']'] = {T(RBRACKET)},
      ['{'] = {T(LBRACE)},
      ['}'] = {T(RBRACE)},
      ['.'] = {T(DOT)},
      [','] = {T(COMMA)},
      [':'] = {T(COLON)},
      [';'] = {T(SEMICOLON)},
      ['?'] = {T(QUESTION)},
      ['~'] = {T(TILDE)},
      ['#'] = {T(HASH), T(PASTE)},
      ['='] = {T(ASSIGN), T(EQ)},
      ['!'] = {T(BANG), 0, T(NE)},
      ['*'] = {T(STAR), 0, T(MUL_ASSIGN)},
      ['/'] = {T(SLASH), 0, T(DIV_ASSIGN)},
      ['%'] = {T(PERCENT), 0, T(MOD_ASSIGN)},
      ['+'] = {T(PLUS), T(INC), T(ADD_ASSIGN)},
      ['-'] = {T(MINUS), T(DEC), T(SUB_ASSIGN)},
      ['&'] = {T(AMPERSAND), T(AND), T(AND_ASSIGN)},
      ['^'] = {T(CARET), T(XOR), T(XOR_ASSIGN)},
      ['|'] = {T(BAR), T(OR), T(OR_ASSIGN)},
      ['<'] = {T(LT), T(SHL), T(LE), T(SHL_ASSIGN)},
      ['>'] = {T(GT), T(SHR), T(GE), T(SHR_ASSIGN)},
   };
#undef T
   const uint8_t *row = kinds[(unsigned char)*c];

   if (unlikely(!row[0])) {
      /* One token for all the bytes of a UTF-8 character. */
      token->kind = GLSL_TOK_INVALID;
      for (c++; (*c & 0xc0) == 0x80;)
         c++;
      return c;
   }

   unsigned doubled = row[1] && c[1] == c[0];
   unsigned assigns = row[2 + doubled] && c[1 + doubled] == '=';
   token->kind = row[doubled + 2 * assigns];
   return c + 1 + doubled + assigns;
}

static const char *
lex_word(struct glsl_names *names, const char *start, struct glsl_token *token)
{
   const char *c = start;
   uint32_t hash = 0;

   do
      hash = glsl_hash_step(hash, *c++);
   while (glsl_is_word_character(*c));

   token->kind = GLSL_TOK_IDENTIFIER;
   token->name = glsl_names_intern(names, start, c - start, hash);
   return c;
}

void
glsl_lex(struct glsl_lexer *lexer, struct glsl_token *token)
{
   const char *c = lexer->cursor, *end;
   bool begins_line = c == lexer->text;

   for (;;) {
      if (glsl_is_word_character(*c)) {
         end = glsl_is_digit(*c)
                  ? glsl_lex_number(lexer->names->arena, c, token)
                  : lex_word(lexer->names, c, token);
      } else if (is_blank(*c)) {
         while (*++c == ' ')
            continue;
         continue;
      } else if (*c == '\n') {
         if (!lexer->in_directive && c != lexer->last_newline) {
            begins_line = true;
            c++;
            continue;
         }
         token->kind = lexer->in_directive ? GLSL_TOK_NEWLINE : GLSL_TOK_EOF;
         end = c;
      } else if (*c == '/' && (end = skip_comment(lexer, c)) != c) {
         c = end;
         continue;
      } else if (*c == '.' && glsl_is_digit(c[1])) {
         end = glsl_lex_number(lexer->names->arena, c, token);
      } else {
         end = lex_punctuator(c, token);
         if (token->kind == GLSL_TOK_HASH && begins_line)
            token->kind = GLSL_TOK_DIRECTIVE;
      }
      break;
   }

   if (unlikely(end - c > GLSL_MAX_TOKEN_LENGTH))
      token->kind = GLSL_TOK_INVALID;
   token->no_expand = false;
   token->length = MIN2(end - c, GLSL_MAX_TOKEN_LENGTH + 1);
   token->loc = lexer->base + (c - lexer->text);
   token->text = c;
   lexer->cursor = end;
}

/* Whether nothing but blanks lies between `c` and the start of its line, or
 * between it and a comment of which the same holds.
 */
static bool
begins_line(const char *c, const char *leading_comment_end)
{
   while (c != leading_comment_end && is_blank(c[-1]))
      c--;
   return c == leading_comment_end || c[-1] == '\n';
}

/* Moves to the next `wanted` that is not in a comment, or to the end. Both
 * searches are memchr(), and neither reads a byte twice.
 */
static const char *
skip_to(struct glsl_lexer *lexer, char wanted, const char **leading_comment_end)
{
   const char *c = lexer->cursor, *end = lexer->last_newline;
   const char *found = find(c, end, wanted);

   while (lexer->next_slash < found) {
      const char *slash = lexer->next_slash;

      if (slash >= c && *slash == '/') {
         c = skip_comment(lexer, slash);
         if (c == slash)
            c++;
         else if (slash[1] == '*' && begins_line(slash, *leading_comment_end))
            *leading_comment_end = c;
      }
      if (found < c)
         found = find(c, end, wanted);
      lexer->next_slash = find(c, end, '/');
   }
   return lexer->cursor = found;
}

void
glsl_lexer_skip_line(struct glsl_lexer *lexer)
{
   const char *leading_comment_end = lexer->cursor;

   if (*lexer->cursor != '\n')
      skip_to(lexer, '\n', &leading_comment_end);
}

static bool
is_word(const char *c, const char *word)
{
   for (; *word; c++, word++) {
      if (*c != *word)
         return false;
   }
   return !glsl_is_word_character(*c);
}

bool
glsl_lexer_skip_group(struct glsl_lexer *lexer)
{
   const char *leading_comment_end = NULL;
   unsigned depth = 0;

   while (*skip_to(lexer, '#', &leading_comment_end) == '#') {
      if (!begins_line(lexer->cursor++, leading_comment_end))
         continue;

      const char *c = lexer->cursor;
      for (const char *start = NULL; c != start;) {
         start = c;
         c = is_blank(*c) ? c + 1 : skip_comment(lexer, c);
      }
      lexer->cursor = c;

      if (is_word(c, "endif")) {
         if (!depth--)
            return true;
      } else if (is_word(c, "ifdef") || is_word(c, "if") ||
                 is_word(c, "ifndef")) {
         depth++;
      } else if (!depth && (is_word(c, "else") || is_word(c, "elif"))) {
         return true;
      }
   }
   return false;
}
