/* SPDX-License-Identifier: MIT */

/* Random vertex programs give the same outputs on the simulator's vertex unit
 * as in NIR's interpreter. All values are small whole numbers, so that the
 * order of the arithmetic cannot matter.
 */

#include <stdio.h>
#include <stdlib.h>

#include "amd/r300-sim/sim_vs.h"
#include "amd/r300/r300_check.h"
#include "amd/r300/r300_disasm.h"
#include "compiler/nir/nir_builder.h"
#include "compiler/nir/nir_interp.h"
#include "gallium/drivers/r300/compiler/radeon_compiler.h"
#include "util/rand.h"
#include "util/tests/unit.h"

#define NUM_PROGRAMS 300
#define NUM_INPUTS 3
#define NUM_OUTPUTS 3
#define NUM_VARIABLES 5
#define NUM_VECTORS                                         \
   256 /* of uniforms; most programs use only the first few \
        */

#define MAX_GIVEN 3      /* the size of an input or a uniform */
#define MAX_VARIABLE 100 /* and of a variable */
#define MAX_FACTOR 500

struct vector {
   nir_def *c[4];
   float bound;
};

struct generator {
   nir_builder b;
   uint64_t seed;
   bool has_loops, fills_constants;
   uint32_t variables, sum; /* `sum` is only ever added to */
   unsigned loop_depth;
};

static unsigned
pick(struct generator *g, unsigned bound)
{
   return util_rand_below(&g->seed, bound);
}

static struct vector
splat(struct generator *g, float x)
{
   nir_def *def = nir_imm_float(&g->b, x);
   return (struct vector){{def, def, def, def}, x < 0 ? -x : x};
}

static struct vector
apply(struct generator *g, nir_op op, struct vector x, struct vector y)
{
   struct vector result = {.bound = op == nir_op_fmul ? x.bound * y.bound
                                    : op == nir_op_fadd
                                       ? x.bound + y.bound
                                       : MAX2(x.bound, y.bound)};
   g->b.loc++;
   for (unsigned i = 0; i < 4; i++)
      result.c[i] =
         nir_build_alu(&g->b, op, x.c[i],
                       nir_op_infos[op].num_srcs > 1 ? y.c[i] : NULL, NULL);
   return result;
}

static struct vector
clamp(struct generator *g, struct vector x, float low, float high)
{
   x = apply(g, nir_op_fmax, x, splat(g, low));
   x = apply(g, nir_op_fmin, x, splat(g, high));
   x.bound = MAX2(-low, high);
   return x;
}

static struct vector
limit(struct generator *g, struct vector x, float bound)
{
   return x.bound > bound ? clamp(g, x, -bound, bound) : x;
}

static struct vector
swizzle(struct generator *g, struct vector x)
{
   struct vector result = x;
   unsigned kind = pick(g, 6), lane = pick(g, 4);

   for (unsigned i = 0; i < 4 && kind < 2; i++)
      result.c[i] = x.c[kind ? lane : pick(g, 4)];
   return result;
}

static struct vector
leaf(struct generator *g)
{
   unsigned kind = pick(g, 8), base = pick(g, 60) * 4;
   struct vector x = {.bound = kind < 4 ? MAX_VARIABLE : MAX_GIVEN};

   for (unsigned i = 0; i < 4; i++) {
      nir_builder *b = &g->b;
      if (kind < 4)
         x.c[i] = nir_load_var(b, nir_type_float,
                               g->variables + base % (NUM_VARIABLES * 4) + i);
      else if (kind < 6)
         x.c[i] = nir_load_input(b, base % (NUM_INPUTS * 4) + i);
      else if (kind < 7)
         x.c[i] = nir_load_uniform(b, nir_type_float, base + i);
      else
         x.c[i] = nir_imm_float(b, (int)pick(g, 2 * MAX_GIVEN + 1) - MAX_GIVEN);
   }
   return swizzle(g, x);
}

static struct vector
element(struct generator *g, struct vector index)
{
   nir_builder *b = &g->b;
   unsigned offset = pick(g, 3);
   nir_def *whole = nir_f2i(b, clamp(g, index, 0, 5).c[pick(g, 4)]);
   nir_array_ref ref = {nir_iadd(b, whole, nir_imm_int(b, offset)), 0, 4,
                        g->fills_constants ? NUM_VECTORS : 8};

   struct vector x = {.bound = MAX_GIVEN};
   for (ref.base = 0; ref.base < 4; ref.base++)
      x.c[ref.base] = nir_load_uniform_indexed(b, nir_type_float, ref);
   return x;
}

/* Each lane is a dot product of x with a row, or with a column. */
static struct vector
transform(struct generator *g, struct vector x)
{
   struct vector rows[4], result = {0};
   unsigned size = 2 + pick(g, 3), transposed = pick(g, 2);

   for (unsigned i = 0; i < 4; i++) {
      rows[i] = leaf(g);
      result.bound = MAX2(result.bound, 4 * rows[i].bound * x.bound);
   }

   g->b.loc++;
   for (unsigned i = 0; i < 4; i++) {
      nir_def *factors[4];
      for (unsigned j = 0; j < size; j++)
         factors[j] = transposed ? rows[j].c[i] : rows[i].c[j];
      result.c[i] = nir_fdot(&g->b, size, factors, x.c);
   }
   return result;
}

static nir_def *
compare(struct generator *g, nir_def *x, nir_def *y)
{
   static const nir_op ops[] = {nir_op_flt, nir_op_fge, nir_op_feq,
                                nir_op_fneu};
   return nir_build_alu(&g->b, ops[pick(g, 4)], x, y, NULL);
}

static struct vector
select_lanes(struct generator *g, struct vector x, struct vector y)
{
   struct vector test = leaf(g), result = {.bound = MAX2(x.bound, y.bound)};
   nir_op op = pick(g, 2) ? nir_op_flt : nir_op_feq;

   g->b.loc++;
   for (unsigned i = 0; i < 4; i++) {
      nir_def *condition = nir_build_alu(&g->b, op, test.c[i], x.c[i], NULL);
      result.c[i] = nir_bcsel(&g->b, condition, x.c[i], y.c[i]);
   }
   return result;
}

/* 8 / 2^n, by way of the math engine. */
static struct vector
halve(struct generator *g, struct vector n)
{
   n = clamp(g, n, 0, 3);
   struct vector power = apply(g, nir_op_fexp2, n, n);
   power = apply(g, nir_op_fmax, power, splat(g, 2));

   struct vector x =
      apply(g, nir_op_fmul, apply(g, nir_op_frcp, power, power), splat(g, 8));
   x.bound = 4;
   return x;
}

static struct vector
expression(struct generator *g, unsigned depth)
{
   if (!depth || !pick(g, 5))
      return leaf(g);

   struct vector x = limit(g, expression(g, depth - 1), MAX_FACTOR);
   switch (pick(g, 16)) {
   case 0:
      return apply(g, nir_op_fneg, x, x);
   case 1:
      return apply(g, pick(g, 2) ? nir_op_fabs : nir_op_fsat, x, x);
   case 2:
      return element(g, x);
   case 3:
      return swizzle(g, halve(g, x));
   case 4:
   case 5:
      return swizzle(g, transform(g, x));
   }

   struct vector y = limit(g, expression(g, depth - 1), MAX_FACTOR);
   switch (pick(g, 10)) {
   case 0:
      return select_lanes(g, x, y);
   case 1:
      return (struct vector){{x.c[0], x.c[1], y.c[2], y.c[3]},
                             MAX2(x.bound, y.bound)};
   case 2:
   case 3:
   case 4:
      return apply(g, nir_op_fmul, x, y);
   default:
      return apply(g, nir_op_fadd, x, y);
   }
}

static void
assign(struct generator *g)
{
   g->b.exact = !pick(g, 8);
   struct vector x = limit(g, expression(g, pick(g, 3)), MAX_VARIABLE);
   uint32_t first = g->variables + 4 * pick(g, NUM_VARIABLES);

   if (!pick(g, 4)) {
      struct vector sum = {0};
      first = g->sum;
      for (unsigned i = 0; i < 4; i++)
         sum.c[i] = nir_load_var(&g->b, nir_type_float, first + i);
      x = apply(g, nir_op_fadd, sum, x);
   }

   unsigned mask = pick(g, 2) ? 0xf : pick(g, 16);
   u_foreach_bit(i, mask)
      nir_store_var(&g->b, first + i, x.c[i]);
   g->b.exact = false;
}

static void statements(struct generator *g, unsigned depth);

static void
branch(struct generator *g, unsigned depth)
{
   nir_def *x = leaf(g).c[0];
   nir_def *y = leaf(g).c[0];
   nir_if *nif = nir_push_if(&g->b, compare(g, x, y));

   if (pick(g, 3))
      statements(g, depth - 1);
   if (g->loop_depth && pick(g, 2))
      nir_jump(&g->b, pick(g, 2) ? nir_op_break : nir_op_continue);

   if (pick(g, 2)) {
      nir_push_else(&g->b, nif);
      statements(g, depth - 1);
   }
   nir_pop_if(&g->b, nif);
}

/* Its count is a literal, which may need nested loops, or an input. */
static void
loop(struct generator *g, unsigned depth)
{
   static const float counts[] = {1, 7, 40, 131, 256};
   nir_builder *b = &g->b;
   uint32_t counter = nir_variable_create(b->shader, 1);
   nir_def *count =
      pick(g, 2) ? nir_load_input(b, pick(g, 4))
                 : nir_imm_float(b, counts[pick(g, g->loop_depth ? 2 : 5)]);

   nir_store_var(b, counter, nir_imm_float(b, 0));
   nir_loop *nloop = nir_push_loop(b);
   if (pick(g, 2))
      assign(g);

   nir_def *i = nir_load_var(b, nir_type_float, counter);
   nir_if *done = nir_push_if(b, nir_fge(b, i, count));
   nir_jump(b, nir_op_break);
   nir_pop_if(b, done);
   nir_store_var(b, counter, nir_fadd_imm(b, i, 1));

   g->loop_depth++;
   statements(g, depth - 1);
   g->loop_depth--;
   nir_pop_loop(b, nloop);
}

static void
statements(struct generator *g, unsigned depth)
{
   for (unsigned count = 1 + pick(g, 3); count--;) {
      unsigned kind = depth ? pick(g, 4) : 2;
      if (kind == 0)
         branch(g, depth);
      else if (kind == 1 && g->has_loops && g->loop_depth < 2)
         loop(g, depth);
      else
         assign(g);
   }
}

/* Keeps more vectors live than there are temporaries. */
static void
crowd(struct generator *g)
{
   struct vector kept[R300_VS_MAX_TEMPS + 4], x = leaf(g);

   for (unsigned i = 0; i < ARRAY_SIZE(kept); i++)
      x = kept[i] = limit(g, apply(g, nir_op_fadd, x, leaf(g)), MAX_VARIABLE);
   for (unsigned i = ARRAY_SIZE(kept); i--;)
      x = limit(g, apply(g, nir_op_fadd, x, kept[i]), MAX_VARIABLE);
   for (unsigned i = 0; i < 4; i++)
      nir_store_var(&g->b, g->sum + i, x.c[i]);
}

static unsigned
output_slot(unsigned reg, unsigned lane)
{
   return (reg ? VARYING_SLOT_VAR0 + reg : VARYING_SLOT_POS) * 4 + lane;
}

static nir_shader *
random_program(struct arena *arena, uint64_t seed, bool has_loops, bool crowded)
{
   nir_shader *shader = nir_shader_create(arena, MESA_SHADER_VERTEX);
   nir_block *entry = nir_first_block(nir_shader_body(shader));
   struct generator g = {nir_builder_at(shader, nir_after_block(entry)), seed,
                         has_loops};

   g.fills_constants = !pick(&g, 8);
   g.variables = nir_variable_create(shader, (NUM_VARIABLES + 1) * 4);
   g.sum = g.variables + NUM_VARIABLES * 4;
   for (unsigned i = 0; i < (NUM_VARIABLES + 1) * 4; i++)
      nir_store_var(&g.b, g.variables + i,
                    nir_load_input(&g.b, i % (NUM_INPUTS * 4)));

   statements(&g, has_loops ? 4 : 1);

   if (crowded)
      crowd(&g);

   struct vector outputs[NUM_OUTPUTS];
   for (unsigned reg = 0; reg < NUM_OUTPUTS; reg++)
      outputs[reg] = expression(&g, 3 - reg);
   for (unsigned i = 0; i < 4; i++)
      outputs[0].c[i] = nir_fadd(&g.b, outputs[0].c[i],
                                 nir_load_var(&g.b, nir_type_float, g.sum + i));

   for (unsigned i = 0; i < NUM_OUTPUTS * 4; i++)
      nir_store_output(&g.b, output_slot(i / 4, i % 4),
                       outputs[i / 4].c[i % 4]);
   return shader;
}

struct trial {
   struct arena arena;
   uint64_t seed;
   const nir_shader *shader;
   const struct rc_program *program;
   struct sim_vs *vs;
   float uniforms[NUM_VECTORS * 4];
};

static void
fill(uint64_t *seed, float *values, unsigned count)
{
   for (unsigned i = 0; i < count; i++)
      values[i] = (int)util_rand_below(seed, 2 * MAX_GIVEN + 1) - MAX_GIVEN;
}

static void
fail_trial(void *data, const char *what, const char *detail)
{
   struct trial *t = data;
   struct strbuf text = {&t->arena};

   nir_print(t->program->stages[MESA_SHADER_VERTEX].nir, &text);
   r300_disasm_vs(&text, &t->program->vs);
   fputs(strbuf_str(&text), stderr);
   fail_msg("seed %u: %s: %s", (unsigned)t->seed, what, detail);
}

static void
compare_vertex(struct trial *t, nir_interp *interp, uint64_t *seed)
{
   float inputs[NUM_INPUTS * 4], expected[VARYING_SLOT_MAX * 4];
   fill(seed, inputs, ARRAY_SIZE(inputs));
   nir_interp_run(interp, &(nir_interp_io){inputs, expected, t->uniforms});

   struct vec4 *input = t->vs->regs.inputs;
   u_foreach_bit(location, t->program->attributes) {
      for (unsigned lane = 0; lane < 4; lane++)
         input->c[lane] = scalar(inputs[location * 4 + lane]);
      input++;
   }
   sim_vs_run(t->vs);

   for (unsigned i = 0; i < NUM_OUTPUTS * 4; i++) {
      struct scalar actual = t->vs->regs.outputs[i / 4].c[i % 4];
      float wanted = expected[output_slot(i / 4, i % 4)];

      if (actual.undefined || actual.value != wanted)
         fail_trial(t, "wrong output",
                    arena_printf(&t->arena, "scalar %u is %g, not %g", i,
                                 actual.value, wanted));
   }
}

static void
run_trial(struct trial *t, const struct r300_chip *chip, bool proven_only)
{
   struct r300_checker checker = {chip, r300_chip_features(chip, proven_only),
                                  fail_trial, t};
   r300_check_vs(&checker, &t->program->vs);

   uint64_t seed = t->seed;
   fill(&seed, t->uniforms, ARRAY_SIZE(t->uniforms));

   struct sim_context *ctx = arena_new(&t->arena, struct sim_context);
   ctx->chip = ctx->shadow.chip = chip;
   t->vs = arena_new(&t->arena, struct sim_vs);
   t->vs->ctx = ctx;
   t->vs->code = t->program->vs;

   float constants[R300_VS_MAX_CONSTS][4] = {0};
   rc_fill_constants(t->program, t->uniforms, &(struct rc_state){0},
                     (float(*[MESA_SHADER_STAGES])[4]){constants});
   memcpy(ctx->shadow.pvs[chip->vs_const_vector], constants, sizeof(constants));

   nir_interp *interp = nir_interp_create(&t->arena, t->shader);
   for (unsigned vertex = 0; vertex < 3; vertex++)
      compare_vertex(t, interp, &seed);
}

static void
test_generation(enum r300_generation gen)
{
   const struct r300_chip *chip = r300_chip_for_generation(gen);
   const char *more = getenv("R300C_TEST_PROGRAMS");
   unsigned count = more ? atoi(more) : NUM_PROGRAMS, num_refused = 0;

   for (unsigned seed = 0; seed < count; seed++) {
      struct trial t = {.seed = seed};
      struct diag_log log = {&t.arena};
      struct driconf options = {.proven_only = seed % 4 == 1,
                                .no_preshader = seed % 3 == 1};

      t.shader = random_program(&t.arena, seed, r300_is_r500(chip),
                                r300_is_r500(chip) && seed % 16 == 0);
      t.program = rc_compile(&t.arena, &log,
                             &(struct rc_request){chip, &options, {t.shader}});
      if (t.program->refusal)
         num_refused++;
      else
         run_trial(&t, chip, options.proven_only);
      arena_finish(&t.arena);
   }
   assert_in_range(num_refused, 0, count / 50);
}

static void
r300_programs_compute_the_same(void **state)
{
   test_generation(R300_GEN_R300);
}

static void
r500_programs_compute_the_same(void **state)
{
   test_generation(R300_GEN_R500);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(r300_programs_compute_the_same),
      cmocka_unit_test(r500_programs_compute_the_same),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
