/* SPDX-License-Identifier: MIT */

#include "compiler/glsl/pp/glsl_lexer.h"

#include "compiler/glsl/pp/glsl_pp.h"

const uint8_t glsl_character_classes[256] = {
   ['0' ... '9'] = GLSL_CHAR_DIGIT,  ['A' ... 'Z'] = GLSL_CHAR_LETTER,
   ['a' ... 'z'] = GLSL_CHAR_LETTER, ['_'] = GLSL_CHAR_LETTER,
   [' '] = GLSL_CHAR_BLANK,          ['\t'] = GLSL_CHAR_BLANK,
   ['\r'] = GLSL_CHAR_BLANK,         ['\v'] = GLSL_CHAR_BLANK,
   ['\f'] = GLSL_CHAR_BLANK,         ['\n'] = GLSL_CHAR_NEWLINE,
   ['/'] = GLSL_CHAR_AMBIGUOUS,      ['.'] = GLSL_CHAR_AMBIGUOUS,
   ['#'] = GLSL_CHAR_AMBIGUOUS,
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
   return glsl_class_of(c) == GLSL_CHAR_BLANK;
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
      .line_began_after = text,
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

/* Each lex_*() function ends with this, or by calling another, so that none of
 * the common ones has to save a register.
 */
static void
end_token(struct glsl_lexer *lexer, struct glsl_token *token,
          enum glsl_token_kind kind, const char *start, size_t length)
{
   token->kind = kind;
   token->no_expand = false;
   token->length = length;
   token->loc = lexer->base + (start - lexer->text);
   token->text = start;
   lexer->cursor = start + length;
}

static NOINLINE void
end_long_token(struct glsl_lexer *lexer, struct glsl_token *token,
               enum glsl_token_kind kind, const char *start, size_t length)
{
   end_token(lexer, token, kind, start, length);
   if (unlikely(length > GLSL_MAX_TOKEN_LENGTH)) {
      token->kind = GLSL_TOK_INVALID;
      token->length = GLSL_MAX_TOKEN_LENGTH + 1;
   }
}

/* One token for all the bytes of a UTF-8 character. */
static NOINLINE void
lex_stray(struct glsl_lexer *lexer, struct glsl_token *token, const char *c)
{
   size_t length = 1;

   while ((c[length] & 0xc0) == 0x80)
      length++;
   end_long_token(lexer, token, GLSL_TOK_INVALID, c, length);
}

/* Sets the kind from a table row of the operator alone, doubled, followed by
 * "=", and doubled and followed by "=".
 */
static inline void
lex_punctuator(struct glsl_lexer *lexer, struct glsl_token *token,
               const char *c)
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
      lex_stray(lexer, token, c);
   } else if (likely(c[1] != c[0] && c[1] != '=')) {
      end_token(lexer, token, row[0], c, 1);
   } else {
      unsigned doubled = row[1] && c[1] == c[0];
      unsigned assigns = row[2 + doubled] && c[1 + doubled] == '=';

      end_token(lexer, token, row[doubled + 2 * assigns], c,
                1 + doubled + assigns);
   }
}

static NOINLINE void
lex_number(struct glsl_lexer *lexer, struct glsl_token *token, const char *c)
{
   const char *end = glsl_lex_number(lexer->names->arena, c, token);

   end_long_token(lexer, token, token->kind, c, end - c);
}

static NOINLINE void
lex_new_word(struct glsl_lexer *lexer, struct glsl_token *token, const char *c,
             size_t length, uint64_t key)
{
   if (length <= GLSL_MAX_TOKEN_LENGTH)
      token->name = glsl_names_add(lexer->names, c, length, key);
   end_long_token(lexer, token, GLSL_TOK_IDENTIFIER, c, length);
}

static NOINLINE void
lex_word(struct glsl_lexer *lexer, struct glsl_token *token, const char *c)
{
   uint64_t key = glsl_key_step(0, c[0]);
   size_t length = 1;

   for (; glsl_is_word_character(c[length]); length++)
      key = glsl_key_step(key, c[length]);

   token->name = glsl_names_find(lexer->names, c, length, key);
   if (likely(token->name))
      end_token(lexer, token, GLSL_TOK_IDENTIFIER, c, length);
   else
      lex_new_word(lexer, token, c, length, key);
}

static inline void lex_from(struct glsl_lexer *lexer, struct glsl_token *token,
                            const char *c);

/* To the next token, or to a newline that is one. */
static inline const char *
skip_space(struct glsl_lexer *lexer, const char *c)
{
   for (;; c++) {
      if (is_blank(*c))
         continue;
      if (*c != '\n' || lexer->in_directive || c == lexer->last_newline)
         return c;
      lexer->line_began_after = lexer->cursor;
   }
}

static NOINLINE void
lex_after_comments(struct glsl_lexer *lexer, struct glsl_token *token,
                   const char *c)
{
   for (const char *end; (end = skip_comment(lexer, c)) != c;)
      c = skip_space(lexer, end);
   lex_from(lexer, token, c);
}

static NOINLINE void
lex_ambiguous(struct glsl_lexer *lexer, struct glsl_token *token, const char *c)
{
   if (c[0] == '.' && glsl_is_digit(c[1]))
      lex_number(lexer, token, c);
   else if (c[0] == '/' && (c[1] == '/' || c[1] == '*'))
      lex_after_comments(lexer, token, c);
   else if (c[0] == '#' && c[1] != '#' &&
            lexer->line_began_after == lexer->cursor)
      end_token(lexer, token, GLSL_TOK_DIRECTIVE, c, 1);
   else
      lex_punctuator(lexer, token, c);
}

static inline void
lex_from(struct glsl_lexer *lexer, struct glsl_token *token, const char *c)
{
   enum glsl_character_class class = glsl_class_of(*c);

   if (class == GLSL_CHAR_BLANK || class == GLSL_CHAR_NEWLINE) {
      c = skip_space(lexer, c);
      class = glsl_class_of(*c);
   }

   if (class == GLSL_CHAR_LETTER) {
      lex_word(lexer, token, c);
   } else if (class == GLSL_CHAR_OTHER) {
      lex_punctuator(lexer, token, c);
   } else if (class == GLSL_CHAR_DIGIT) {
      lex_number(lexer, token, c);
   } else if (class == GLSL_CHAR_AMBIGUOUS) {
      lex_ambiguous(lexer, token, c);
   } else {
      end_token(lexer, token,
                lexer->in_directive ? GLSL_TOK_NEWLINE : GLSL_TOK_EOF, c, 0);
   }
}

void
glsl_lex(struct glsl_lexer *lexer, struct glsl_token *token)
{
   lex_from(lexer, token, lexer->cursor);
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
