/* SPDX-License-Identifier: MIT */

#include "gallium/frontends/tests/differential/generator.h"

/* A 24-bit float has 17. The rest is for the compiler's own rewriting. */
#define MAX_BITS 14

/* Sets of result sizes. */
#define SIZE(n) BITFIELD_BIT(n)
#define VECTORS (SIZE(2) | SIZE(3) | SIZE(4))
#define ANY (SIZE(1) | VECTORS)

/* In the text, $0 to $2 are the operands, and $F and $I the float and int types
 * of the result's size. An operand may have side effects, so none appears
 * twice. Each is a letter:
 *
 *    f, i  a float or an int of the result's size
 *    s, j  a scalar float or int
 *    v     a float vector, of one size throughout the form
 *    n     like f, but a whole number from -4 to 4
 *    p     a vec2 in VARIABLE_FORMAT
 *    b     a boolean
 *
 * With the widest operand's bits, the result has degree * bits + extra.
 */
struct form {
   enum glsl_base_type base;
   unsigned sizes;
   const char *text, *operands;
   unsigned degree;
   struct format extra;
   enum {
      WHOLE = 1,
      UNIT = 2,
      FRAGMENT_ONLY = 4
   } flags;
};

/* clang-format off */
static const struct form common_forms[] = {
   {FLOAT, ANY, "($0 + $1)", "ff", 1, {1}},
   {FLOAT, ANY, "($0 - $1)", "ff", 1, {1}},
   {FLOAT, ANY, "($0 * $1)", "ff", 2},
   {FLOAT, ANY, "($0 * $1)", "fs", 2},
   {FLOAT, ANY, "($0 * $1 + $2)", "fff", 2, {1}},
   {FLOAT, ANY, "(-$0)", "f", 1},
   {FLOAT, SIZE(1), "dot($0, $1)", "vv", 2, {2}},
   {INT, ANY, "($0 + $1)", "ii", 1, {1}},
   {INT, ANY, "$I($0)", "f", 1, {0}, WHOLE},
   {BOOL, ANY, "($0 < $1)", "ss"},
   {BOOL, ANY, "($0 >= $1)", "ss"},
   {BOOL, ANY, "($0 > $1)", "jj"},
};

static const struct form other_forms[] = {
   {FLOAT, ANY, "($0 + $1 - $2)", "fsf", 1, {2}},
   {FLOAT, ANY, "(1.0 - $0)", "f", 1, {1}},
   {FLOAT, ANY, "(1.0 - 2.0 * $0)", "f", 1, {2}},
   {FLOAT, ANY, "($0 * 4.0)", "f", 1, {2}},
   {FLOAT, ANY, "($0 / 2.0)", "f", 1, {0, 1}},
   {FLOAT, ANY, "abs($0)", "f", 1},
   {FLOAT, ANY, "(-abs($0))", "f", 1},
   {FLOAT, ANY, "min($0, $1)", "ff", 1},
   {FLOAT, ANY, "max($0, $1)", "fs", 1},
   {FLOAT, ANY, "max($0, 0.0)", "f", 1},
   {FLOAT, ANY, "clamp($0, 0.0, 1.0)", "f", 1, {0}, UNIT},
   {FLOAT, ANY, "fract($0)", "f", 1, {0}, UNIT},
   {FLOAT, ANY, "floor($0)", "f", 1, {0}, WHOLE},
   {FLOAT, ANY, "ceil($0)", "f", 1, {0}, WHOLE},
   {FLOAT, ANY, "mod($0, 2.0)", "f", 1, {1}},
   {FLOAT, ANY, "mod(abs($0), 3.0)", "n", 0, {2}},
   {FLOAT, ANY, "min($0, 1.0)", "f", 1},
   {FLOAT, ANY, "($0 * 0.5 + 0.5)", "f", 1, {0, 1}},
   {FLOAT, ANY, "sign($0)", "f"},
   {FLOAT, ANY, "step($0, $1)", "sf"},
   {FLOAT, ANY, "mix($0, $1, $2)", "ffs", 2, {2}},
   {FLOAT, ANY, "mix($0, $1, float($2))", "ffb", 1, {2}},
   {FLOAT, ANY, "smoothstep(-2.0, 2.0, $0)", "n", 0, {0, 6}},
   {FLOAT, ANY, "reflect($0, $1)", "ff", 3, {4}},
   {FLOAT, ANY, "faceforward($0, $1, $2)", "fff", 2, {2}},
   {FLOAT, ANY, "($0 ? $1 : $2)", "bff", 1},
   {FLOAT, ANY, "($0 ? $1 : $F(0.0))", "bf", 1},
   {FLOAT, ANY, "($1 * float($0))", "bf", 1},
   {FLOAT, ANY, "$F($0)", "i", 1},
   {FLOAT, SIZE(1), "float($0)", "b"},
   {FLOAT, SIZE(3), "cross($0, $1)", "ff", 2, {1}},
   {FLOAT, VECTORS, "$F(lessThan($0, $1))", "ff"},
   {FLOAT, VECTORS, "$F(not(equal($0, $1)))", "ff"},
   {FLOAT, VECTORS, "(outerProduct($0, $1) * $2)", "fff", 3, {2}},

   /* These round, but towards a value that is known to be whole. */
   {FLOAT, ANY, "floor(2.0 * sqrt(abs($0)) + 0.25)", "n", 0, {2}},
   {FLOAT, ANY, "floor(12.0 / (abs($0) + 1.0) + 0.25)", "n", 0, {4}},
   {FLOAT, SIZE(1), "floor(length(vec2(3, 4) * $0) + 0.5)", "n", 0, {5}},
   {FLOAT, SIZE(1), "floor(4.0 * normalize(vec2($0, 2)).x + 0.5)", "n", 0, {2}},
   {FLOAT, ANY, "floor(exp2(abs($0)) + 0.5)", "n", 0, {4}},
   {FLOAT, ANY, "floor(log2(abs($0) + 1.5))", "n", 0, {1}},
   {FLOAT, ANY, "floor(pow(abs($0) + 1.0, $F(2.0)) + 0.5)", "n", 0, {5}},
   {FLOAT, ANY, "floor(4.0 * inversesqrt(abs($0) + 1.0) + 0.5)", "n", 0, {2}},
   {FLOAT, ANY, "floor(4.0 * sin($0) + 0.25)", "n", 0, {2}},
   {FLOAT, ANY, "floor(4.0 * cos($0) + 0.5)", "n", 0, {2}},
   {FLOAT, ANY, "floor(2.0 * atan($0) + 0.25)", "n", 0, {2}},

   /* The offsets keep clear of the edges of texels. */
   {FLOAT, SIZE(4), "texture2D(s0, $0 * 0.5 + 0.125)", "p", 0, {2, 1}, FRAGMENT_ONLY},
   {FLOAT, SIZE(4), "texture2D(s1, $0 * 0.25 + 0.0625)", "p", 0, {2, 1}, FRAGMENT_ONLY},
   {FLOAT, SIZE(4), "texture2D(s0, 0.125 - $0.yx * 0.5, $1)", "ps", 0, {2, 1}, FRAGMENT_ONLY},
   {FLOAT, SIZE(4), "texture2DProj(s1, vec3($0 + 0.25, 4.0))", "p", 0, {2, 1}, FRAGMENT_ONLY},

   {INT, ANY, "($0 - $1)", "ij", 1, {1}},
   {INT, ANY, "($0 * $1)", "ii", 2},
   {INT, ANY, "($0 / 3)", "i", 1},
   {INT, ANY, "($0 / $I(abs($1) + 1.0))", "in", 1},
   {INT, ANY, "(-$0)", "i", 1},
   {INT, ANY, "($0 ? $1 : $2)", "bii", 1},
   {INT, SIZE(1), "int($0)", "b"},

   {BOOL, ANY, "($0 == $1)", "ss"},
   {BOOL, ANY, "($0 != $1)", "vv"},
   {BOOL, ANY, "($0 <= $1)", "ss"},
   {BOOL, ANY, "($0 > 0.0)", "s"},
   {BOOL, ANY, "($0 == $1)", "jj"},
   {BOOL, ANY, "($0 != $1)", "jj"},
   {BOOL, ANY, "($0 <= $1)", "jj"},
   {BOOL, ANY, "($0 && $1)", "bb"},
   {BOOL, ANY, "($0 || $1)", "bb"},
   {BOOL, ANY, "($0 ^^ $1)", "bb"},
   {BOOL, ANY, "($0 ? $1 : $2)", "bbb"},
   {BOOL, ANY, "(!$0)", "b"},
   {BOOL, ANY, "bool($0)", "s"},
   {BOOL, ANY, "any(greaterThan($0, $1))", "vv"},
   {BOOL, ANY, "all(lessThanEqual($0, $1))", "vv"},
};
/* clang-format on */

static const char *
narrow_fraction(struct generator *g, const char *text, unsigned fraction)
{
   const char *function = one_in(g, 4) ? "ceil" : "floor";

   return fraction ? arena_printf(g->arena, "(%s(%s * %u.0) / %u.0)", function,
                                  text, 1u << fraction, 1u << fraction)
                   : arena_printf(g->arena, "%s(%s)", function, text);
}

/* Wrapping is favoured, as clamping would hide most wrong values. */
static const char *
narrow_whole(struct generator *g, const char *text, unsigned whole)
{
   unsigned limit = 1u << whole;

   if (one_in(g, 4))
      return arena_printf(g->arena, "clamp(%s, -%u.0, %u.0)", text, limit,
                          limit);
   return arena_printf(g->arena, "((fract(%s / %u.0) - 0.5) * %u.0)", text,
                       limit, limit);
}

struct value
fit(struct generator *g, struct value value, enum glsl_base_type base,
    unsigned size, struct format format)
{
   if (value.format.whole > format.whole) {
      if (base == INT)
         value.text = arena_printf(g->arena, "%s(%s)", type_name(FLOAT, size),
                                   value.text);
      value.text = narrow_whole(g, value.text, format.whole);
      value.format.whole = format.whole;
      if (base == INT)
         value.text =
            arena_printf(g->arena, "%s(%s)", type_name(INT, size), value.text);
   }

   if (value.format.fraction > format.fraction) {
      value.text = narrow_fraction(g, value.text, format.fraction);
      value.format.fraction = format.fraction;
   }
   return value;
}

const char *
random_fitted(struct generator *g, enum glsl_base_type base, unsigned size,
              unsigned depth, struct format format)
{
   return fit(g, random_value(g, base, size, depth), base, size, format).text;
}

/* Later variables are likelier, so that statements build on each other. */
static struct variable *
random_variable(struct generator *g)
{
   unsigned first = roll(g, g->variables.count),
            second = roll(g, g->variables.count);

   return &g->variables.data[MAX2(first, second)];
}

struct variable *
random_writable(struct generator *g, enum glsl_base_type base, unsigned size)
{
   for (unsigned tries = 0; tries < 30; tries++) {
      struct variable *variable = random_variable(g);
      if (variable->writable && variable->base == base &&
          variable->size >= size)
         return variable;
   }
   return NULL;
}

static const char *
random_index(struct generator *g, unsigned length)
{
   for (unsigned tries = 0; tries < 4; tries++) {
      const struct variable *variable = random_variable(g);
      if (variable->index_limit && variable->index_limit <= length)
         return variable->name;
   }

   if (!one_in(g, 5))
      return arena_printf(g->arena, "%u", roll(g, length));
   return arena_printf(g->arena, "int(clamp(%s, 0.0, %u.0))",
                       random_value(g, FLOAT, 1, 0).text, length - 1);
}

static const char *
random_swizzle(struct generator *g, const char *text, unsigned from,
               unsigned to, bool distinct)
{
   char letters[] = "xyzw", swizzle[5] = {0};

   if (from == 1)
      return to == 1 ? text : NULL;
   if (from == to && !one_in(g, 3))
      return text;
   if (to == 1 && one_in(g, 8))
      return arena_printf(g->arena, "%s[%s]", text, random_index(g, from));

   for (unsigned i = 0; i < to; i++) {
      unsigned chosen = roll(g, from);
      swizzle[i] = letters[chosen];
      if (distinct)
         letters[chosen] = letters[--from];
   }
   return arena_printf(g->arena, "%s.%s", text, swizzle);
}

const char *
random_access(struct generator *g, const struct variable *variable,
              unsigned size, bool to_assign)
{
   const char *text = variable->name;

   if (variable->length)
      text = arena_printf(g->arena, "%s[%s]", text,
                          random_index(g, variable->length));
   if (variable->size < size && variable->size == 1)
      return arena_printf(g->arena, "%s(%s)", type_name(variable->base, size),
                          text);
   return random_swizzle(g, text, variable->size, size, to_assign);
}

static struct value
random_constant(struct generator *g, enum glsl_base_type base, unsigned size)
{
   static const char *const literals[][12] = {
      [FLOAT] = {"0.0", "0.0", "1.0", "1.0", "0.5", "-1.0", "2.0", "-0.5",
                 "1.5", "3.0", "-2.5", "4.0"},
      [INT] = {"0", "0", "1", "1", "2", "2", "3", "4", "-1", "-1", "-2", "-3"},
   };
   struct strbuf text = {g->arena};
   unsigned count = one_in(g, 2) ? size : 1;

   if (base == BOOL)
      return (struct value){one_in(g, 2) ? "true" : "false"};

   strbuf_puts(&text, size > 1 ? type_name(base, size) : "");
   for (unsigned i = 0; i < count; i++)
      strbuf_printf(&text, "%s%s", i ? ", " : "(", PICK(g, literals[base]));
   strbuf_putc(&text, ')');
   return (struct value){strbuf_str(&text), {2, base == FLOAT}};
}

static struct value
random_leaf(struct generator *g, enum glsl_base_type base, unsigned size)
{
   for (unsigned tries = one_in(g, 6) ? 0 : 12; tries; tries--) {
      const struct variable *variable = random_variable(g);

      if (variable->base == base) {
         struct format format = variable->format;
         format.fraction *= base == FLOAT;
         return (struct value){random_access(g, variable, size, false), format};
      }
   }
   return random_constant(g, base, size);
}

static const struct form *
random_form(struct generator *g, enum glsl_base_type base, unsigned size)
{
   bool common = one_in(g, 2);

   for (;;) {
      const struct form *form =
         common ? &PICK(g, common_forms) : &PICK(g, other_forms);

      if (form->base == base && (form->sizes & SIZE(size)) &&
          (g->stage == MESA_SHADER_FRAGMENT || !(form->flags & FRAGMENT_ONLY)))
         return form;
   }
}

struct operand {
   enum glsl_base_type base;
   unsigned size;
   struct value value;
};

static struct operand
random_operand(struct generator *g, char letter, unsigned size,
               unsigned vector_size, unsigned depth)
{
   enum glsl_base_type base = letter == 'b'          ? BOOL
                              : strchr("ij", letter) ? INT
                                                     : FLOAT;

   size = strchr("fin", letter) ? size
          : letter == 'v'       ? vector_size
          : letter == 'p'       ? 2
                                : 1;

   struct value value = random_value(g, base, size, depth);
   if (letter == 'n' || letter == 'p')
      value = fit(g, value, base, size,
                  letter == 'n' ? (struct format){2} : VARIABLE_FORMAT);
   return (struct operand){base, size, value};
}

/* Narrows the operands until the result is exact, and returns its format. */
static struct format
make_exact(struct generator *g, const struct form *form,
           struct operand *operands)
{
   const struct format limits[] = {
      {MAX_BITS, MAX_BITS}, VARIABLE_FORMAT, {2, 1}};

   for (const struct format *limit = limits;; limit++) {
      struct format format = {0};

      for (struct operand *o = operands; form->operands[o - operands]; o++) {
         o->value = fit(g, o->value, o->base, o->size, *limit);
         format = widest(format, o->value.format);
      }

      /* Even a comparison subtracts its operands. */
      bool comparable = format.whole + format.fraction <= MAX_BITS;
      format.whole = format.whole * form->degree + form->extra.whole;
      format.fraction = format.fraction * form->degree + form->extra.fraction;
      if (comparable && format.whole + format.fraction <= MAX_BITS)
         return format;
   }
}

static struct value
apply_form(struct generator *g, const struct form *form, unsigned size,
           unsigned depth)
{
   unsigned vector_size = 2 + roll(g, 3);
   struct operand operands[3];
   struct strbuf text = {g->arena};

   for (unsigned i = 0; form->operands[i]; i++)
      operands[i] =
         random_operand(g, form->operands[i], size, vector_size, depth);

   struct format format = make_exact(g, form, operands);
   for (const char *c = form->text; *c; c++) {
      if (*c != '$')
         strbuf_putc(&text, *c);
      else if (*++c == 'F' || *c == 'I')
         strbuf_puts(&text, type_name(*c == 'F' ? FLOAT : INT, size));
      else
         strbuf_puts(&text, operands[*c - '0'].value.text);
   }

   format.whole *= !(form->flags & UNIT);
   format.fraction *= !(form->flags & WHOLE);
   return (struct value){strbuf_str(&text), format};
}

static struct value
random_construction(struct generator *g, unsigned size, unsigned depth)
{
   const struct format limit = {MAX_BITS - 5, 5};
   unsigned split = 1 + roll(g, size - 1);
   struct value first =
      fit(g, random_value(g, FLOAT, split, depth), FLOAT, split, limit);
   struct value rest = fit(g, random_value(g, FLOAT, size - split, depth),
                           FLOAT, size - split, limit);

   return (struct value){
      arena_printf(g->arena, "%s(%s, %s)", type_name(FLOAT, size), first.text,
                   rest.text),
      widest(first.format, rest.format),
   };
}

/* The three that follow return a float of a size of their own choice, or 0. */

static unsigned
random_matrix_product(struct generator *g, unsigned depth, struct value *value)
{
   const struct variable *matrix = random_variable(g);
   bool on_left = one_in(g, 2);

   if (!matrix->is_matrix)
      return 0;

   const char *vector =
      random_fitted(g, FLOAT, on_left ? matrix->length : matrix->size, depth,
                    VARIABLE_FORMAT);
   value->text =
      arena_printf(g->arena, "(%s * %s)", on_left ? matrix->name : vector,
                   on_left ? vector : matrix->name);
   value->format =
      (struct format){matrix->format.whole + VARIABLE_FORMAT.whole + 2,
                      matrix->format.fraction + VARIABLE_FORMAT.fraction};
   return on_left ? matrix->size : matrix->length;
}

static unsigned
random_call(struct generator *g, unsigned depth, struct value *value)
{
   if (!g->functions.count)
      return 0;

   const struct function *function =
      &g->functions.data[roll(g, g->functions.count)];
   const struct variable *inout =
      random_writable(g, FLOAT, function->inout_size);
   if (!inout)
      return 0;

   const char *in =
      random_fitted(g, FLOAT, function->in_size, depth, VARIABLE_FORMAT);
   value->text =
      arena_printf(g->arena, "%s(%s, %s)", function->name, in,
                   random_access(g, inout, function->inout_size, true));
   value->format = VARIABLE_FORMAT;
   return function->size;
}

static unsigned
random_vector(struct generator *g, unsigned depth, struct value *value)
{
   unsigned size = one_in(g, 2) ? 4 : 2 + roll(g, 2);

   *value = one_in(g, 4)
               ? random_construction(g, size, depth)
               : apply_form(g, random_form(g, FLOAT, size), size, depth);
   return size;
}

struct value
random_value(struct generator *g, enum glsl_base_type base, unsigned size,
             unsigned depth)
{
   static unsigned (*const sources[])(struct generator *, unsigned,
                                      struct value *) = {
      random_matrix_product, random_call, random_vector};

   if (!depth || (base != BOOL && one_in(g, 5)))
      return random_leaf(g, base, size);

   if (base == FLOAT && one_in(g, 2)) {
      struct value value;
      unsigned from = PICK(g, sources)(g, depth - 1, &value);

      if (from &&
          (value.text = random_swizzle(g, value.text, from, size, false)))
         return value;
   }
   return apply_form(g, random_form(g, base, size), size, depth - 1);
}
