/* SPDX-License-Identifier: MIT */

#include <math.h>

#include "gallium/frontends/tests/differential/generator.h"

#define MAX_NESTING 3
#define MAX_VARYINGS 8
#define SUM_FORMAT ((struct format){9, 2})
/* More than one of R500's hardware loops makes. */
#define LONG_LOOP_PASSES 260

static void emit_statement(struct generator *g);

static void PRINTFLIKE(2, 3)
   emit_line(struct generator *g, const char *format, ...)
{
   va_list args;

   strbuf_printf(&g->text, "%*s", 3 * g->nesting, "");
   va_start(args, format);
   strbuf_vprintf(&g->text, format, args);
   va_end(args);
   strbuf_putc(&g->text, '\n');
}

static const char *
new_name(struct generator *g, const char *prefix)
{
   return arena_printf(g->arena, "%s%u", prefix, g->num_names++);
}

static void
add_variable(struct generator *g, struct variable variable)
{
   util_dynarray_append(g->arena, &g->variables, variable);
}

static void
add_writable(struct generator *g, const char *name, enum glsl_base_type base,
             unsigned size, unsigned length)
{
   struct format format = base == BOOL ? (struct format){0} : VARIABLE_FORMAT;

   add_variable(
      g, (struct variable){name, base, size, length, format, .writable = true});
}

static const char *
random_storable(struct generator *g, enum glsl_base_type base, unsigned size)
{
   return random_fitted(g, base, size, roll(g, 3), VARIABLE_FORMAT);
}

static const char *
random_condition(struct generator *g)
{
   return random_value(g, BOOL, 1, one_in(g, 4) ? roll(g, 3) : 1).text;
}

static enum glsl_base_type
random_base(struct generator *g)
{
   return !one_in(g, 5) ? FLOAT : one_in(g, 3) ? BOOL : INT;
}

static void
declare_writable(struct generator *g, enum glsl_base_type base)
{
   unsigned size = base == BOOL ? 1 : 1 + roll(g, 4);
   const char *name = new_name(g, "x");

   const char *value = random_storable(g, base, size);

   if (one_in(g, 8)) {
      const char *condition = random_condition(g);
      emit_line(g, "%s %s; if (%s) %s = %s; else %s = %s;",
                type_name(base, size), name, condition, name, value, name,
                random_storable(g, base, size));
   } else {
      emit_line(g, "%s %s = %s;", type_name(base, size), name, value);
   }
   add_writable(g, name, base, size, 0);
}

/* It keeps the format of its value, and so needs no narrowing. */
static void
declare_temporary(struct generator *g)
{
   unsigned size = 1 + roll(g, 4);
   struct value value = random_value(g, FLOAT, size, 1 + roll(g, 2));
   const char *name = new_name(g, "t");

   emit_line(g, "%s %s = %s;", type_name(FLOAT, size), name, value.text);
   add_variable(g, (struct variable){name, FLOAT, size, 0, value.format});
}

static void
declare_sum(struct generator *g)
{
   unsigned size = 1 + roll(g, 4);
   const char *name = new_name(g, "sum");

   emit_line(g, "%s %s = %s(0.0);", type_name(FLOAT, size), name,
             type_name(FLOAT, size));
   add_variable(g, (struct variable){name, FLOAT, size, 0, SUM_FORMAT,
                                     .headroom = 1u << SUM_FORMAT.whole,
                                     .passes = g->passes});
}

static void
declare_array_or_matrix(struct generator *g)
{
   unsigned size = 1 + roll(g, 3), length = 2 + roll(g, 3);
   bool is_matrix = size > 1 && one_in(g, 2);
   const char *name = new_name(g, is_matrix ? "m" : "array");
   struct strbuf elements = {g->arena};
   const char *type = is_matrix ? glsl_simple_type(FLOAT, size, length)->name
                                : arena_printf(g->arena, "%s[%u]",
                                               type_name(FLOAT, size), length);

   for (unsigned i = 0; i < length; i++) {
      strbuf_printf(&elements, "%s%s", i ? ", " : "",
                    random_fitted(g, FLOAT, size, 0, VARIABLE_FORMAT));
   }
   emit_line(g, "%s %s = %s(%s);", type, name, type, strbuf_str(&elements));
   add_writable(g, name, FLOAT, size, length);
   util_dynarray_top(&g->variables).is_matrix = is_matrix;
}

static void
declare_structure(struct generator *g)
{
   const char *name = new_name(g, "pair"), *count = random_storable(g, INT, 1);

   emit_line(g, "Pair %s = Pair(%s, %s);", name, count,
             random_storable(g, FLOAT, 2));
   add_writable(g, arena_printf(g->arena, "%s.count", name), INT, 1, 0);
   add_writable(g, arena_printf(g->arena, "%s.place", name), FLOAT, 2, 0);
}

static void
emit_declaration(struct generator *g)
{
   unsigned choice = roll(g, 12);

   if (choice < 5)
      declare_temporary(g);
   else if (choice < 9)
      declare_writable(g, random_base(g));
   else if (choice < 11)
      declare_array_or_matrix(g);
   else
      declare_structure(g);
}

static void
emit_assignment(struct generator *g)
{
   enum glsl_base_type base = random_base(g);
   const struct variable *variable = random_writable(g, base, 1);

   if (variable) {
      unsigned size =
         one_in(g, 2) ? variable->size : 1 + roll(g, variable->size);
      const char *target = random_access(g, variable, size, true);

      emit_line(g, "%s = %s;", target, random_storable(g, base, size));
   }
}

static void
emit_addition(struct generator *g)
{
   for (unsigned i = g->variables.count; i--;) {
      struct variable *sum = &g->variables.data[i];
      unsigned share =
         sum->headroom ? sum->headroom / 2 / (g->passes / sum->passes) : 0;

      if (share) {
         struct format format = {MIN2(util_last_bit(share) - 1, 5),
                                 SUM_FORMAT.fraction};
         const char *term =
            random_fitted(g, FLOAT, sum->size, roll(g, 2), format);

         emit_line(g, "%s %c= %s;", sum->name, one_in(g, 4) ? '-' : '+', term);
         sum->headroom -= (g->passes / sum->passes) << format.whole;
         return;
      }
   }
   emit_assignment(g);
}

/* NULL if the one that was drawn cannot stand here. */
static const char *
random_jump(struct generator *g)
{
   unsigned choice = roll(g, 8);

   if (g->in_loop && choice < 5)
      return choice < 3 ? "break" : "continue";
   if (choice == 5 && g->stage == MESA_SHADER_FRAGMENT)
      return "discard";
   if (g->return_size && choice != 5)
      return arena_printf(g->arena, "return %s",
                          random_storable(g, FLOAT, g->return_size));
   return choice == 6 ? "return" : NULL;
}

static void
emit_block(struct generator *g, bool may_jump)
{
   unsigned num_variables = g->variables.count;

   g->nesting++;
   for (unsigned count = 1 + roll(g, 3); count && g->statements_left; count--)
      emit_statement(g);

   const char *jump = may_jump && one_in(g, 3) ? random_jump(g) : NULL;
   if (jump)
      emit_line(g, "%s;", jump);
   else if (one_in(g, 2))
      emit_assignment(g);
   else
      emit_addition(g);
   g->nesting--;
   g->variables.count = num_variables;
}

static void
emit_if(struct generator *g)
{
   emit_line(g, "if (%s) {", random_condition(g));
   emit_block(g, true);
   if (one_in(g, 2)) {
      emit_line(g, "} else {");
      emit_block(g, true);
   }
   emit_line(g, "}");
}

static void
emit_conditional_jump(struct generator *g)
{
   const char *jump = random_jump(g);

   if (jump)
      emit_line(g, "if (%s) %s;", random_condition(g), jump);
}

/* The parts of a loop, before they are put into one of GLSL's forms. */
struct loop {
   struct variable counter;
   const char *declaration, *step, *condition;
   unsigned passes;
};

/* Goes on while `counter` has not reached `end`, which follows `last`. */
static const char *
random_loop_test(struct generator *g, const char *counter, const char *last,
                 const char *end, bool rises)
{
   /* For a rising counter on the left; and the mirror image. */
   static const struct {
      const char *op[2];
      bool negated, with_last;
   } tests[] = {
      {{"<", ">"}},
      {{"<", ">"}},
      {{"!=", "!="}},
      {{"<=", ">="}, false, true},
      {{">=", "<="}, true},
      {{"==", "=="}, true},
      {{">", "<"}, true, true},
   };
   unsigned test = roll(g, ARRAY_SIZE(tests));
   const char *limit = tests[test].with_last ? last : end;
   bool swapped = one_in(g, 4);

   return arena_printf(g->arena, "%s(%s %s %s)", tests[test].negated ? "!" : "",
                       swapped ? limit : counter,
                       tests[test].op[swapped == rises],
                       swapped ? counter : limit);
}

static const char *
number(struct generator *g, enum glsl_base_type base, double value)
{
   return arena_printf(g->arena, "%.*f", base == FLOAT ? 1 : 0, value);
}

/* Declares an int, a float, or a vector of which one component counts. */
static struct loop
begin_counting(struct generator *g, enum glsl_base_type base, double start)
{
   const char *name = new_name(g, "i"), *first = number(g, base, start);
   struct loop loop = {{name, base, 1, 0, {6, 1}}};

   if (one_in(g, 6)) {
      const char *type = type_name(base, 2);
      loop.counter.name = arena_printf(g->arena, "%s.y", name);
      loop.declaration =
         arena_printf(g->arena, "%s %s = %s(1, %s)", type, name, type, first);
   } else {
      loop.declaration =
         arena_printf(g->arena, "%s %s = %s", type_name(base, 1), name, first);
   }
   return loop;
}

static struct loop
random_counted_loop(struct generator *g)
{
   enum glsl_base_type base = one_in(g, 3) ? FLOAT : INT;
   bool multiplies = one_in(g, 8), rises = multiplies || !one_in(g, 3);
   double step =
      (1 + roll(g, 3)) * (base == FLOAT ? 0.5 : 1) * (rises ? 1 : -1);
   double start = multiplies ? 1 : (int)roll(g, 7) - 3;
   struct loop loop = begin_counting(g, base, start);
   const char *i = loop.counter.name;

   loop.passes = roll(g, 5);
   double end = multiplies ? 1 << loop.passes : start + loop.passes * step;
   double last = multiplies ? floor(end / 2) : end - step;

   if (multiplies)
      loop.step = arena_printf(g->arena, "%s *= 2", i);
   else if (one_in(g, 2))
      loop.step = arena_printf(g->arena, "%s += %s", i, number(g, base, step));
   else
      loop.step =
         arena_printf(g->arena, "%s = %s - %s", i, i, number(g, base, -step));
   loop.condition = random_loop_test(g, i, number(g, base, last),
                                     number(g, base, end), rises);
   return loop;
}

/* From 0 up to a constant, a uniform, or a value that varies. */
static struct loop
random_rising_loop(struct generator *g)
{
   struct loop loop = begin_counting(g, INT, 0);
   const char *limit;

   /* R500's vertex loops run to their cap, so nested ones are slow to try. */
   bool constant =
      g->stage == MESA_SHADER_VERTEX && g->in_loop && !one_in(g, 8);
   unsigned choice = roll(g, constant ? 4 : 8);

   loop.passes = choice < 4 ? 2 + roll(g, 3) : INT_UNIFORM_LIMIT;
   if (choice == 0 && g->passes == 1 && one_in(g, 8)) {
      loop.passes = LONG_LOOP_PASSES;
      loop.counter.format.whole = util_last_bit(LONG_LOOP_PASSES);
   }

   if (choice < 4) {
      limit = number(g, INT, loop.passes);
   } else if (choice < 6) {
      limit = "count";
   } else {
      limit = arena_printf(g->arena, "int(min(%s, %u.0))",
                           random_value(g, FLOAT, 1, 1).text, loop.passes);
   }

   loop.counter.index_limit = loop.passes;
   loop.step = arena_printf(g->arena, "%s++", loop.counter.name);
   loop.condition = arena_printf(g->arena, "%s < %s", loop.counter.name, limit);
   if (choice == 7)
      loop.condition = arena_printf(g->arena, "%s && %s < 3", loop.condition,
                                    loop.counter.name);
   return loop;
}

/* Only a `for` steps after the body; in the others `continue` would skip it. */
static const char *
emit_loop_head(struct generator *g, struct loop *loop)
{
   unsigned form = roll(g, 8);

   if (form < 4) {
      emit_line(g, "for (%s; %s; %s) {", loop->declaration, loop->condition,
                loop->step);
      return "}";
   }
   if (form == 4) {
      emit_line(g, "for (%s;; %s) { if (!(%s)) break;", loop->declaration,
                loop->step, loop->condition);
      return "}";
   }

   loop->counter.index_limit = 0;
   if (form == 5 || !loop->passes) {
      emit_line(g, "%s; while (%s) { %s;", loop->declaration, loop->condition,
                loop->step);
      return "}";
   }
   if (form == 6) {
      emit_line(g, "%s; while (true) { if (%s) %s; else break;",
                loop->declaration, loop->condition, loop->step);
      return "}";
   }
   emit_line(g, "%s; do { %s;", loop->declaration, loop->step);
   return arena_printf(g->arena, "} while (%s);", loop->condition);
}

static void
emit_loop(struct generator *g)
{
   struct loop loop =
      one_in(g, 2) ? random_counted_loop(g) : random_rising_loop(g);
   unsigned passes = g->passes;
   bool in_loop = g->in_loop;

   if (one_in(g, 6))
      loop.condition = arena_printf(g->arena, "%s && %s", loop.condition,
                                    random_condition(g));

   const char *tail = emit_loop_head(g, &loop);
   add_variable(g, loop.counter);
   g->passes *= MAX2(loop.passes, 1);
   g->in_loop = true;
   emit_block(g, one_in(g, 4));
   g->in_loop = in_loop;
   g->passes = passes;
   g->variables.count--;
   emit_line(g, "%s", tail);
}

static void
emit_statement(struct generator *g)
{
   static void (*const kinds[])(struct generator *) = {
      emit_declaration,
      emit_declaration,
      emit_assignment,
      emit_assignment,
      emit_addition,
      emit_conditional_jump,
      emit_conditional_jump,
      emit_if,
      emit_if,
      emit_loop,
      emit_loop,
   };
   struct removable statement = {g->text.chars.count};
   bool may_nest = g->nesting <= MAX_NESTING && g->passes < LONG_LOOP_PASSES;

   g->statements_left--;
   kinds[roll(g, ARRAY_SIZE(kinds) - (may_nest ? 0 : 4))](g);
   statement.end = g->text.chars.count;
   util_dynarray_append(g->arena, &g->shader->statements, statement);
}

static void
emit_statements(struct generator *g, unsigned count)
{
   for (g->statements_left = count; g->statements_left;)
      emit_statement(g);
}

/* A sum over what the statements have worked out, so that little is dead. */
static const char *
random_result(struct generator *g, unsigned size, struct format format)
{
   const struct format term = {9, 3}; /* eight of these take 15 bits */
   struct value sum =
      fit(g, random_value(g, FLOAT, size, roll(g, 2)), FLOAT, size, term);
   unsigned terms = 1;

   for (unsigned i = g->variables.count; i-- && terms < 8;) {
      const struct variable *v = &g->variables.data[i];

      if ((v->writable || v->headroom || v->is_varying) && !one_in(g, 4)) {
         sum.text = arena_printf(
            g->arena, "(%s + %s(%s))", sum.text, type_name(FLOAT, size),
            random_access(g, v, v->base == BOOL ? 1 : size, false));
         sum.format = widest(sum.format, v->format);
         terms++;
      }
   }
   sum.format.whole += util_last_bit(terms - 1);
   return fit(g, sum, FLOAT, size, format).text;
}

static void
emit_function(struct generator *g)
{
   struct function function = {new_name(g, "f")};
   unsigned num_variables = g->variables.count;

   function.size = 1 + roll(g, 4);
   function.in_size = 1 + roll(g, 4);
   function.inout_size = 1 + roll(g, 2);
   emit_line(g, "%s %s(%s p, inout %s q) {", type_name(FLOAT, function.size),
             function.name, type_name(FLOAT, function.in_size),
             type_name(FLOAT, function.inout_size));
   add_writable(g, "p", FLOAT, function.in_size, 0);
   add_writable(g, "q", FLOAT, function.inout_size, 0);

   g->nesting = 1;
   g->return_size = function.size;
   emit_statements(g, roll(g, 4));
   emit_line(g, "return %s;", random_result(g, function.size, VARIABLE_FORMAT));
   g->return_size = g->nesting = 0;

   emit_line(g, "}");
   g->variables.count = num_variables;
   util_dynarray_append(g->arena, &g->functions, function);
}

static void
declare_common_globals(struct generator *g)
{
   const struct variable variables[] = {
      {"count", INT, 1, 0, {2}, .index_limit = INT_UNIFORM_LIMIT},
      {"flag", BOOL, 1},
      {"table", FLOAT, 2, 4, INPUT_FORMAT},
      {"points", FLOAT, 3, 4, INPUT_FORMAT},
      {"matrix", FLOAT, 4, 4, INPUT_FORMAT, .is_matrix = true},
      {"u0", FLOAT, 4, 0, INPUT_FORMAT},
      {"u1", FLOAT, 1, 0, INPUT_FORMAT},
   };

   emit_line(g,
             "#version 120\n"
             "struct Pair { int count; vec2 place; };\n"
             "const vec2 table[4] = vec2[](vec2(1, -2), vec2(0.5, 3), vec2(0), "
             "vec2(-1.5, 4));\n"
             "uniform int count; uniform bool flag; uniform vec3 points[4];\n"
             "uniform mat4 matrix; uniform vec4 u0; uniform float u1;");
   for (unsigned i = 0; i < ARRAY_SIZE(variables); i++)
      add_variable(g, variables[i]);

   if (one_in(g, 4)) {
      emit_line(g, "vec2 global = vec2(1.0, -0.5);");
      add_writable(g, "global", FLOAT, 2, 0);
   }
}

/* The outputs are set at the start too, in case main returns early. */
static void
emit_main(struct generator *g, const char *prologue,
          const struct variable *outputs, unsigned num_outputs,
          unsigned statements)
{
   while (statements && g->functions.count < 2 && one_in(g, 4))
      emit_function(g);

   emit_line(g, "void main() {");
   g->nesting = 1;
   emit_line(g, "%s", prologue);
   for (const struct variable *v = outputs; v != outputs + num_outputs; v++)
      emit_line(g, "%s = %s;", v->name,
                random_fitted(g, FLOAT, v->size, 0, v->format));

   if (statements) {
      declare_writable(g, FLOAT);
      declare_sum(g);
      emit_statements(g, statements);
   }

   for (const struct variable *v = outputs; v != outputs + num_outputs; v++) {
      struct removable statement = {g->text.chars.count};

      emit_line(g, "%s = %s;", v->name, random_result(g, v->size, v->format));
      statement.end = g->text.chars.count;
      util_dynarray_append(g->arena, &g->shader->statements, statement);
   }
   g->nesting = 0;
   emit_line(g, "}");
   g->shader->text = g->text.chars.data;
}

static void
begin_shader(struct generator *g, gl_shader_stage stage,
             struct random_shader *shaders, const struct variable *varyings,
             unsigned num_varyings)
{
   *g = (struct generator){g->arena,        g->seed,    stage,
                           &shaders[stage], {g->arena}, .passes = 1};
   *g->shader = (struct random_shader){0};

   declare_common_globals(g);
   for (const struct variable *v = varyings; v != varyings + num_varyings;
        v++) {
      if (v->name[0] == 'v')
         emit_line(g, "varying %s %s;", type_name(FLOAT, v->size), v->name);
   }
}

static struct variable
random_varying(struct generator *g, unsigned index, struct format format)
{
   bool built_in = one_in(g, 4);

   return (struct variable){
      arena_printf(g->arena, built_in ? "gl_TexCoord[%u]" : "v%u", index),
      FLOAT,
      built_in ? 4 : 1 + roll(g, 4),
      0,
      format,
      .is_varying = true,
   };
}

/* One stage is kept simple, or few programs would fit R300. */
void
generate_program(struct arena *arena, uint64_t seed,
                 struct random_shader shaders[MESA_SHADER_STAGES])
{
   struct generator generator = {arena, seed}, *g = &generator;
   struct variable varyings[MAX_VARYINGS];
   unsigned num_varyings = 1 + roll(g, one_in(g, 4) ? MAX_VARYINGS : 3);
   unsigned statements = 1 + roll(g, one_in(g, 6) ? 60 : one_in(g, 2) ? 20 : 6);
   bool tests_vertex = one_in(g, 3);

   for (unsigned i = 0; i < num_varyings; i++)
      varyings[i] = random_varying(
         g, i, tests_vertex ? (struct format){5, 1} : (struct format){2});

   begin_shader(g, MESA_SHADER_VERTEX, shaders, varyings, num_varyings);
   emit_line(g, "attribute vec4 position, a0, a1;%s",
             one_in(g, 8) ? " invariant gl_Position;" : "");
   add_variable(g, (struct variable){"a0", FLOAT, 4, 0, INPUT_FORMAT});
   add_variable(g, (struct variable){"a1", FLOAT, 4, 0, INPUT_FORMAT});
   emit_main(g, "gl_Position = position;", varyings, num_varyings,
             tests_vertex ? statements : 0);

   /* The pixels of a quad must differ, for their branches to diverge. */
   begin_shader(g, MESA_SHADER_FRAGMENT, shaders, varyings, num_varyings);
   emit_line(g, "uniform sampler2D s0, s1; vec2 pixel;");
   for (unsigned i = 0; i < num_varyings; i++) {
      varyings[i].format.fraction += INTERPOLATION_BITS;
      add_variable(g, varyings[i]);
   }
   if (!tests_vertex)
      add_variable(g, (struct variable){"pixel", FLOAT, 2, 0, {2}});

   const struct variable colour = {"gl_FragColor", FLOAT, 4, 0, {12, 3}};
   emit_main(g, "pixel = floor(gl_FragCoord.xy);", &colour, 1,
             tests_vertex ? 0 : statements);
}
