/* SPDX-License-Identifier: MIT */

#include "compiler/glsl/pp/glsl_lexer.h"
#include "util/strtod.h"

static const char *
skip_digits(const char *c)
{
   while (glsl_is_digit(*c))
      c++;
   return c;
}

/* 16 or more for anything but a hexadecimal digit. */
static unsigned
digit_value(char c)
{
   char lower = c | 0x20;
   return glsl_is_digit(c) ? c - '0' : lower >= 'a' ? lower - 'a' + 10 : 16;
}

static const char *
lex_int(const char *c, struct glsl_token *token)
{
   unsigned base = c[0] != '0' ? 10 : (c[1] | 0x20) == 'x' ? 16 : 8;
   const char *digits = c += base == 16 ? 2 : 0;
   uint64_t value = 0;

   for (; digit_value(*c) < base && value <= UINT32_MAX; c++)
      value = value * base + digit_value(*c);

   bool valid = c != digits && value <= UINT32_MAX;
   token->kind = valid ? GLSL_TOK_INT_LITERAL : GLSL_TOK_INVALID;
   token->int_value = (int32_t)value;
   return c;
}

/* Up to seven digits make an exact float, and so does their power of ten, so
 * one division rounds correctly. strtof() takes the rest.
 */
static float
float_value(struct arena *arena, const char *text, const char *end)
{
   const char *c = text;
   uint32_t digits = 0, divisor = 1;

   if (end - text <= 8) {
      for (; glsl_is_digit(*c); c++)
         digits = digits * 10 + (*c - '0');
      for (c += *c == '.'; glsl_is_digit(*c); c++, divisor *= 10)
         digits = digits * 10 + (*c - '0');
   }
   return c == end ? (float)digits / (float)divisor
                   : util_strtof(arena_strndup(arena, text, end - text), NULL);
}

static const char *
skip_exponent(const char *c)
{
   if ((*c | 0x20) != 'e')
      return c;

   const char *digits = c + 1 + (c[1] == '+' || c[1] == '-');
   return glsl_is_digit(*digits) ? skip_digits(digits) : c;
}

const char *
glsl_lex_number(struct arena *arena, const char *text, struct glsl_token *token)
{
   const char *point = skip_digits(text);
   const char *end =
      skip_exponent(*point == '.' ? skip_digits(point + 1) : point);

   if (end == point) {
      end = lex_int(text, token);
   } else {
      token->kind = GLSL_TOK_FLOAT_LITERAL;
      token->float_value = float_value(arena, text, end);
      end += (*end | 0x20) == 'f';
   }

   for (; glsl_is_word_character(*end); end++)
      token->kind = GLSL_TOK_INVALID;
   return end;
}
