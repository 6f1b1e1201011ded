/* SPDX-License-Identifier: MIT */

/* Lowered code must compute what it did before, from the unit's own opcodes. */

#include <math.h>

#include "compiler/nir/nir_builder.h"
#include "compiler/nir/nir_interp.h"
#include "gallium/drivers/r300/compiler/rc_passes.h"
#include "util/rand.h"
#include "util/tests/unit.h"

#define COMMON                                                                \
   "load_input store_output fneg fadd fmul fmin fmax ffract frcp frsq fexp2 " \
   "flog2 "
#define SELECT "fabs fsat fcsel_ge "

static const struct unit {
   gl_shader_stage stage;
   const char *arguments, *opcodes;
} units[] = {
   {MESA_SHADER_VERTEX, "gen=300", COMMON "slt sge "},
   {MESA_SHADER_VERTEX, "gen=400", COMMON "slt sge fsin_reduced fcos_reduced "},
   {MESA_SHADER_VERTEX, "gen=500",
    COMMON SELECT "slt sge seq sne fsin_reduced fcos_reduced "},
   {MESA_SHADER_FRAGMENT, "gen=300 proven_only=1", COMMON SELECT},
   {MESA_SHADER_FRAGMENT, "gen=300", COMMON SELECT "fcsel_gt_half "},
   {MESA_SHADER_FRAGMENT, "gen=500",
    COMMON SELECT "fcsel_gt_half fsin_turns fcos_turns "},
};

#define NUM_INPUTS 3

static nir_builder
begin_shader(struct arena *arena, const struct unit *unit)
{
   nir_shader *shader = nir_shader_create(arena, unit->stage);
   return nir_builder_at(shader, nir_after_cf_list(nir_shader_body(shader)));
}

static nir_interp *
lower(const struct unit *unit, const nir_shader *source)
{
   struct arena *arena = source->arena;
   struct diag_log log = {arena};
   nir_shader *shader = nir_optimize(arena, source, &(nir_options){&log});

   shader = nir_find_pass(rc_passes, "rc_lower_alu")
               ->run(shader, unit->arguments, &log);
   assert_non_null(shader);
   assert_null(nir_validate(shader));

   nir_foreach_instr(instr, nir_first_block(nir_shader_body(shader))) {
      const char *name = nir_op_infos[instr->op].name;
      if (!strstr(unit->opcodes, arena_printf(arena, "%s ", name)))
         fail_msg("%s is left for %s", name, unit->arguments);
   }
   return nir_interp_create(arena, shader);
}

static float
run(nir_interp *interp, const float inputs[NUM_INPUTS])
{
   float output = 0;

   nir_interp_run(interp, &(nir_interp_io){inputs, &output});
   return output;
}

/* Each function on a grid of x, and of positive y. */
static void
check_function(const struct unit *unit, nir_op op, float first_x)
{
   struct arena arena = {0};
   nir_builder b = begin_shader(&arena, unit);
   nir_def *x = nir_load_input(&b, 0);
   nir_def *y = nir_op_infos[op].num_srcs > 1 ? nir_load_input(&b, 1) : NULL;

   nir_store_output(&b, 0, nir_build_alu(&b, op, x, y, NULL));
   nir_interp *before = nir_interp_create(&arena, b.shader);
   nir_interp *after = lower(unit, b.shader);

   for (unsigned i = 0; i < 1000; i++) {
      float inputs[NUM_INPUTS] = {first_x + (float)i / 32,
                                  0.37F + (float)(i % 5)};
      float expected = run(before, inputs), got = run(after, inputs);

      /* The interpreter's zero times infinity is the chips' too. */
      if (!(fabsf(got - expected) <= 6e-5F * fmaxf(1, fabsf(expected))))
         fail_msg("%s(%g, %g) is %g, not %g, for %s", nir_op_infos[op].name,
                  inputs[0], inputs[1], got, expected, unit->arguments);
   }
   arena_finish(&arena);
}

static void
functions_keep_their_values(void **state)
{
   static const nir_op of_any[] = {
      nir_op_ffloor, nir_op_fceil, nir_op_ftrunc, nir_op_fsign, nir_op_fabs,
      nir_op_fsat,   nir_op_fsin,  nir_op_fcos,   nir_op_fdiv,  nir_op_fmod,
   };

   for (unsigned u = 0; u < ARRAY_SIZE(units); u++) {
      for (unsigned i = 0; i < ARRAY_SIZE(of_any); i++)
         check_function(&units[u], of_any[i], -16);
      check_function(&units[u], nir_op_fsqrt, 0);
      check_function(&units[u], nir_op_fpow, 0);
   }
}

struct pool {
   uint64_t seed;
   nir_def *defs[64];
   unsigned count;
};

/* Quarters from -2 to 2, so that sums are exact and ties are common. */
static float
random_value(uint64_t *seed)
{
   return (float)util_rand_below(seed, 17) / 4 - 2;
}

static nir_def *
pick(struct pool *pool, nir_builder *b, nir_type type)
{
   for (unsigned tries = 0; tries < 4; tries++) {
      unsigned age = util_rand_below(&pool->seed, MIN2(pool->count, 8));
      if (pool->defs[pool->count - 1 - age]->type == type)
         return pool->defs[pool->count - 1 - age];
   }

   nir_def *literal = nir_imm_float(b, random_value(&pool->seed));
   return type == nir_type_bool ? nir_flt(b, pool->defs[0], literal) : literal;
}

static nir_def *
random_logic(struct pool *pool, nir_builder *b)
{
   static const nir_op ops[] = {
      nir_op_flt,   nir_op_fge,   nir_op_feq,    nir_op_fneu,  nir_op_inot,
      nir_op_iand,  nir_op_ior,   nir_op_ixor,   nir_op_bcsel, nir_op_bcsel,
      nir_op_b2f,   nir_op_fadd,  nir_op_fneg,   nir_op_fabs,  nir_op_fsat,
      nir_op_fsign, nir_op_fceil, nir_op_ftrunc,
   };
   nir_op op = ops[util_rand_below(&pool->seed, ARRAY_SIZE(ops))];
   nir_type any =
      util_rand_below(&pool->seed, 4) ? nir_type_float : nir_type_bool;
   nir_def *src[3] = {0};

   for (unsigned i = 0; i < nir_op_infos[op].num_srcs; i++) {
      nir_type type = nir_op_infos[op].src_types[i];
      src[i] = pick(pool, b, type == nir_type_any ? any : type);
   }
   return nir_build_alu(b, op, src[0], src[1], src[2]);
}

static void
check_logic(const struct unit *unit, uint64_t seed)
{
   struct arena arena = {0};
   nir_builder b = begin_shader(&arena, unit);
   struct pool pool = {seed};
   nir_def *sum = nir_imm_float(&b, 0);

   for (; pool.count < NUM_INPUTS; pool.count++)
      pool.defs[pool.count] = nir_load_input(&b, pool.count);
   while (pool.count < 16) {
      nir_def *def = random_logic(&pool, &b);

      pool.defs[pool.count++] = def;
      sum = nir_fadd(&b, sum, nir_convert(&b, def, nir_type_float));
   }
   nir_store_output(&b, 0, sum);

   nir_interp *before = nir_interp_create(&arena, b.shader);
   nir_interp *after = lower(unit, b.shader);
   for (unsigned i = 0; i < 24; i++) {
      float inputs[NUM_INPUTS];

      for (unsigned j = 0; j < NUM_INPUTS; j++)
         inputs[j] = random_value(&pool.seed);
      if (run(before, inputs) != run(after, inputs))
         fail_msg("seed %u differs for %s", (unsigned)seed, unit->arguments);
   }
   arena_finish(&arena);
}

static void
logic_is_exact(void **state)
{
   for (unsigned u = 0; u < ARRAY_SIZE(units); u++) {
      for (uint64_t seed = 0; seed < 1000; seed++)
         check_logic(&units[u], seed);
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(functions_keep_their_values),
      cmocka_unit_test(logic_is_exact),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
