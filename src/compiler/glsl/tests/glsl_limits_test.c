/* SPDX-License-Identifier: MIT */

/* Shaders that are too large to write out: long ones must work, deep ones must
 * be refused, and neither may overflow a small stack. Also damaged ones.
 */

#include "compiler/glsl/ir.h"
#include "util/rand.h"
#include "util/tests/large.h"

#define LONG 20000

struct job {
   struct arena arena;
   struct strbuf text;
   struct diag_log log;
   const struct glsl_program *program;
};

static int
create_job(void **state)
{
   struct job *job = *state = test_calloc(1, sizeof(*job));

   job->text.arena = &job->arena;
   return 0;
}

static int
destroy_job(void **state)
{
   struct job *job = *state;

   arena_finish(&job->arena);
   test_free(job);
   return 0;
}

static void *
compile_and_link(void *data)
{
   struct job *job = data;
   const struct driconf options = {0};
   const struct glsl_context ctx = {&job->arena, &job->log, &options};

   job->log = (struct diag_log){&job->arena};

   const struct glsl_source source = {
      MESA_SHADER_FRAGMENT,
      diag_add_source(&job->log, "test", strbuf_str(&job->text),
                      job->text.chars.count),
      120,
   };
   struct glsl_shader *shader = glsl_compile(&ctx, &source);

   job->program = shader ? glsl_link(&ctx, &shader, 1) : NULL;
   return NULL;
}

static void
run_shape(struct job *job, const struct shape *shape, unsigned count)
{
   struct strbuf *text = &job->text;

   text->chars.count = 0;
   strbuf_puts(text, "uniform float x; uniform bool b; float y;\n");
   shape_print(shape, count, text);
   run_on_small_stack(compile_and_link, job);
}

/* Of statements, or of expressions if that is greater. */
static unsigned
depth_of(const struct ir_stmt *list, unsigned depth)
{
   unsigned deepest = depth;

   for (const struct ir_stmt *stmt = list; stmt; stmt = stmt->next) {
      if (stmt->expr)
         deepest = MAX2(deepest, stmt->expr->depth);
      if (stmt->kind == ir_stmt_if) {
         unsigned then_depth = depth_of(stmt->then_list, depth + 1);
         unsigned else_depth = depth_of(stmt->else_list, depth + 1);

         deepest = MAX2(deepest, MAX2(then_depth, else_depth));
      }
   }
   return deepest;
}

static void
long_shaders_give_shallow_trees(void **state)
{
   static const struct shape shapes[] = {
      {"void main() { y = x", " + x * @.0", "", "", "; }"},
      {"void main() { if (b", " || x > @.0 && b", "", "", ") y = x; }"},
      {"void main() { y = (x", ", x", "", "", "); }"},
      {"void main() { ", "if (x < @.0) y = x; else ", "", "", "y = 0.0; }"},
      {"void main() { float v0", ", v@ = v$", "", "", "; }"},
      {"const int c0 = 1", ", c@ = c$ + 1", "", "", "; void main() { }"},
      {"float a[0", " + 1", "", "", "]; void main() { }"},
      {"void main(); void f0() { }", "void f@() { f$(); }", "", "",
       "void main() { f20000(); }"},
   };
   struct job *job = *state;

   for (unsigned i = 0; i < ARRAY_SIZE(shapes); i++) {
      run_shape(job, &shapes[i], LONG);
      assert_non_null(job->program);

      const struct glsl_linked_shader *shader =
         job->program->stages[MESA_SHADER_FRAGMENT];
      assert_in_range(depth_of(util_dynarray_top(&shader->functions)->body, 0),
                      0, GLSL_MAX_NESTING / 4);
   }
}

static void
assert_refused(const struct job *job, const char *reason)
{
   assert_null(job->program);
   assert_non_null(strstr(job->log.messages.data[0].text, reason));
}

static void
deep_shaders_are_refused(void **state)
{
   static const struct shape shapes[] = {
      {"void main() { y = ", "(", "x", ")", "; }"},
      {"void main() { y = ", "- ", "x", "", "; }"},
      {"void main() { y = ", "abs(", "x", ")", "; }"},
      {"void main() { ", "y = ", "x", "", "; }"},
      {"void main() { y = ", "b ? x : ", "x", "", "; }"},
      {"void main() { vec2(x)", ".yx", "", "", "; }"},
      {"int a[1]; void main() { ", "a[", "0", "]", "; }"},
      {"void main() { ", "{", "", "}", "}"},
      {"void main() { ", "if (b) ", ";", "", "}"},
      {"void main() { ", "while (b) {", "", "}", "}"},
      {"void main() { ", "do ", ";", " while (b);", "}"},
      {"struct s0 { int a; };", "struct s@ { s$ a; };", "", "",
       "void main() { }"},
   };
   struct job *job = *state;

   for (unsigned i = 0; i < ARRAY_SIZE(shapes); i++) {
      run_shape(job, &shapes[i], GLSL_MAX_NESTING - 8);
      assert_non_null(job->program);

      run_shape(job, &shapes[i], LONG);
      assert_refused(job, "nested more than");
      assert_int_equal(job->log.num_errors, 1);
   }
}

/* Nesting of every kind at once, with the parser's largest frames. */
static void
the_worst_nesting_fits_the_stack(void **state)
{
   static const struct shape shapes[] = {
      {"void main() { ", "b || b ^^ b && b == x < x + x * abs(", "x", ")",
       "; }"},
      {"", "struct s@ { int a[int[", "1", "](1)[0]]; ", ""},
      {"", "void f@(struct { ", "", "", ""},
      {"", "void f@() { for (int g@() { ", "", "", ""},
   };
   struct job *job = *state;

   for (unsigned i = 0; i < ARRAY_SIZE(shapes); i++) {
      run_shape(job, &shapes[i], LONG);
      assert_null(job->program);
   }
}

static void
wide_declarations_are_refused(void **state)
{
   struct job *job = *state;

   run_shape(job, &(struct shape){"struct s {", "int f@;", "", "", "};"}, LONG);
   assert_refused(job, "fields");

   run_shape(job, &(struct shape){"", "void f(int a[@]);", "", "", ""},
             GLSL_MAX_OVERLOADS + 1);
   assert_refused(job, "overloads");

   run_shape(job,
             &(struct shape){"struct s0 { mat4 a; };",
                             "struct s@ { s$ a, b; };", "", "", ""},
             40);
   assert_refused(job, "too large");

   run_shape(
      job,
      &(struct shape){"", "uniform mat4 u@[65536];", "", "", "void main() { }"},
      5000);
   assert_refused(job, "uniform components");
}

/* Any sequence of tokens gives a program or an error, never both or neither. */
static void
damaged_shaders_are_handled(void **state)
{
   static const char shader[] =
      "struct s { vec2 v ; float a [ 2 ] ; } ; uniform s u [ ] ; "
      "uniform sampler2D t ; const int n = 3 - 1 ; varying vec4 c ; "
      "invariant c ; float g = x * 2 ; float f ( in s p , out int o ) ; "
      "float f ( in s p , out int o ) { o = n ; return p . a [ 1 ] ; } "
      "void main ( ) { int k ; float w [ ] = float [ n ] ( 1 , 2.0 ) ; "
      "for ( int i = 0 ; i < w . length ( ) ; ++ i ) { if ( b && true ) "
      "continue ; else if ( false ) discard ; y += f ( u [ n ] , k ) ; } "
      "do y -- ; while ( y > g ) ; while ( bool e = ! b ) break ; "
      "gl_FragColor . xy = b ? texture2D ( t , c . st ) . rg : "
      "mat2 ( y ) * ( k , vec2 ( 1 ) ) ; } ";
   struct job *job = *state;
   util_dynarray(const char *) words = {0};
   uint64_t seed = 1;
   unsigned accepted = 0;

   for (const char *word = shader; *word; word = strchr(word, ' ') + 1)
      util_dynarray_append(&job->arena, &words, word);

   for (unsigned round = 0; round < 3000; round++) {
      struct job trial = {.text.arena = &trial.arena};

      strbuf_puts(&trial.text, "uniform float x; uniform bool b; float y;\n");
      for (uint32_t i = 0; i < words.count; i++) {
         /* Drop, replace or insert a word, twice or so in all. */
         uint32_t change = util_rand_below(&seed, 3 * words.count / 2);
         const char *other = words.data[util_rand_below(&seed, words.count)];

         if (change == 1 || change == 2)
            strbuf_append(&trial.text, other, strcspn(other, " ") + 1);
         if (change >= 2) {
            strbuf_append(&trial.text, words.data[i],
                          strcspn(words.data[i], " ") + 1);
         }
      }

      compile_and_link(&trial);
      assert_int_equal(!trial.program, trial.log.num_errors > 0);
      accepted += !!trial.program;
      arena_finish(&trial.arena);
   }
   assert_in_range(accepted, 100, 1500);
}

int
main(void)
{
#define TEST(name) \
   cmocka_unit_test_setup_teardown(name, create_job, destroy_job)
   const struct CMUnitTest tests[] = {
      TEST(long_shaders_give_shallow_trees),
      TEST(deep_shaders_are_refused),
      TEST(the_worst_nesting_fits_the_stack),
      TEST(wide_declarations_are_refused),
      TEST(damaged_shaders_are_handled),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
