/* SPDX-License-Identifier: MIT */

/* Changes to bytes seldom get past the parser. Most of these keep a shader
 * valid, so that the fuzzer spends its time in the optimiser and back ends.
 */

#include <ctype.h>

#include "fuzz.h"
#include "util/rand.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size,
                               unsigned seed);

#define MAX_INSERTION 256
#define PICK(t, array) (array)[util_rand_below(&(t)->seed, ARRAY_SIZE(array))]

struct text {
   char *chars;
   size_t size, max_size;
   uint64_t seed;
};

struct span {
   size_t start, end;
};

static void
replace(struct text *t, struct span old, const char *chars, size_t length)
{
   char copy[MAX_INSERTION];
   size_t size = t->size - (old.end - old.start) + length;

   if (length > sizeof(copy) || size > t->max_size)
      return;

   memcpy(copy, chars, length);
   memmove(t->chars + old.start + length, t->chars + old.end,
           t->size - old.end);
   memcpy(t->chars + old.start, copy, length);
   t->size = size;
}

static void
insert(struct text *t, size_t at, const char *string)
{
   replace(t, (struct span){at, at}, string, strlen(string));
}

static bool
in_word(char c)
{
   return isalnum((unsigned char)c) || c == '_';
}

static bool
in_operand(char c)
{
   return in_word(c) || c == '.';
}

static bool
in_statement(char c)
{
   return !strchr(";{}", c);
}

static bool
in_operator(char c)
{
   return c && strchr("+-*/<>", c);
}

/* A whole run of such characters, near a random place; perhaps empty. */
static struct span
pick_run(struct text *t, bool (*belongs)(char c))
{
   size_t start = util_rand_below(&t->seed, t->size);

   while (start < t->size && !belongs(t->chars[start]))
      start++;

   struct span run = {start, start};

   while (run.start && belongs(t->chars[run.start - 1]))
      run.start--;
   while (run.end < t->size && belongs(t->chars[run.end]))
      run.end++;
   return run;
}

static void
change_operator(struct text *t)
{
   static const char *const operators[] = {"+", "-", "*", "/", "<", ">", "* -"};
   struct span old = pick_run(t, in_operator);
   const char *new = PICK(t, operators);

   replace(t, old, new, strlen(new));
}

static void
change_operand(struct text *t)
{
   static const char *const numbers[] = {
      "0.0", "1.0", "0.5", "2.0", "8.0", "1e30",  "1e-30",
      "0",   "1",   "3",   "17",  "256", "70000", "2147483647",
   };
   struct span old = pick_run(t, in_operand), other = pick_run(t, in_operand);
   const char *number = PICK(t, numbers);

   if (old.start < old.end && isdigit((unsigned char)t->chars[old.start]))
      replace(t, old, number, strlen(number));
   else
      replace(t, old, t->chars + other.start, other.end - other.start);
}

static void
wrap_operand(struct text *t)
{
   static const char *const wrappers[][2] = {
      {"abs(", ")"},
      {"fract(", ")"},
      {"floor(", ")"},
      {"sign(", ")"},
      {"sin(", ")"},
      {"atan(", ")"},
      {"exp2(", ")"},
      {"sqrt(", ")"},
      {"normalize(", ")"},
      {"length(", ")"},
      {"dFdx(", ")"},
      {"step(0.5, ", ")"},
      {"min(", ", 1.0)"},
      {"mod(", ", 3.0)"},
      {"(1.0 - ", ")"},
      {"clamp(", ", 0.0, 1.0)"},
      {"float(int(", "))"},
      {"(gl_Color.x * ", ")"},
      {"vec4(", ").wzyx"},
      {"(gl_Fog.end + ", ")"},
      {"(", " + int(gl_Color.y))"},
   };
   const char *const *wrapper = PICK(t, wrappers);
   struct span operand = pick_run(t, in_operand);

   insert(t, operand.end, wrapper[1]);
   insert(t, operand.start, wrapper[0]);
}

static void
add_control_flow(struct text *t)
{
   static const char *const prefixes[] = {
      "if (gl_Color.x > 0.5) ",
      "if (gl_Fog.start < 0.5) ",
      "if (gl_Color.y == 0.0) break; ",
      "if (gl_Color.z < 0.5) continue; else ",
      "if (gl_Color.w != 1.0) return; ",
      "if (gl_Color.w < 0.1) discard; ",
      "for (int n = 0; n < 3; n++) ",
      "for (int n = 300; n > 0; n--) ",
      "for (int n = 0; n < int(gl_Fog.end); n++) ",
      "for (float f = gl_Color.x; f < 1.0; f *= 2.0) ",
   };
   struct span statement = pick_run(t, in_statement);

   insert(t, statement.start, PICK(t, prefixes));
}

static void
copy_statement(struct text *t)
{
   struct span from = pick_run(t, in_statement), to = pick_run(t, in_statement);

   if (from.end < t->size && t->chars[from.end] == ';') {
      replace(t, (struct span){to.start, to.start}, t->chars + from.start,
              from.end + 1 - from.start);
   }
}

static void
change_bytes(struct text *t)
{
   t->size = LLVMFuzzerMutate((uint8_t *)t->chars, t->size, t->max_size);
}

size_t
LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size,
                        unsigned seed)
{
   static void (*const mutations[])(struct text * t) = {
      change_operator,  change_operand, wrap_operand, wrap_operand,
      add_control_flow, copy_statement, change_bytes,
   };
   struct text t = {(char *)data, size, max_size, seed};

   PICK(&t, mutations)(&t);
   return t.size;
}
