/* SPDX-License-Identifier: MIT */

/* The algebraic rules and the range analysis, against the interpreter. */

#include <math.h>

#include "compiler/nir/nir_interp.h"
#include "compiler/nir/nir_search_helpers.h"
#include "compiler/nir/tests/nir_rule_check.h"
#include "util/rand.h"
#include "util/tests/unit.h"

#define NUM_VALUES 24

extern const nir_rule_case nir_algebraic_rules_cases[],
   nir_regroup_rules_cases[];

static void
test_each_rule(void **state)
{
   nir_check_rules(nir_algebraic_rules_cases, NULL);
   nir_check_rules(nir_regroup_rules_cases, &(nir_rank){nir_rank_uniform});
}

static nir_def *
random_operation(nir_builder *b, nir_def *const *values, unsigned count,
                 uint64_t *seed)
{
   nir_op op = util_rand_below(seed, NIR_NUM_ALU_OPS);
   nir_def *src[3] = {0};

   for (unsigned i = 0; i < nir_op_infos[op].num_srcs; i++) {
      nir_type type = nir_op_infos[op].src_types[i];
      nir_def *value =
         util_rand_below(seed, 4)
            ? values[util_rand_below(seed, count)]
            : nir_imm_float(b, util_rand_below(seed, 9) / 2.0f - 2);
      src[i] =
         nir_convert(b, value, type == nir_type_any ? nir_type_float : type);
   }
   return nir_convert(b, nir_build_alu(b, op, src[0], src[1], src[2]),
                      nir_type_float);
}

static void
check_ranges(const nir_shader *shader, nir_def *const *values, float input)
{
   float outputs[NUM_VALUES];

   nir_interp_run(nir_interp_create(shader->arena, shader),
                  &(nir_interp_io){&input, outputs});

   /* Nothing is promised once the arithmetic is undefined. */
   for (unsigned i = 0; i < NUM_VALUES && isfinite(outputs[i]); i++) {
      assert_true(outputs[i] >= lower_bound(values[i]));
      assert_true(outputs[i] <= upper_bound(values[i]));
      assert_true(!is_integral(values[i]) || outputs[i] == floorf(outputs[i]));
   }
}

static void
test_ranges_hold(void **state)
{
   for (uint64_t program = 0; program < 4000; program++) {
      uint64_t seed = program;
      struct arena arena = {0};
      nir_shader *shader = nir_shader_create(&arena, MESA_SHADER_VERTEX);
      nir_builder b =
         nir_builder_at(shader, nir_after_cf_list(nir_shader_body(shader)));
      nir_def *values[NUM_VALUES];

      for (unsigned i = 0; i < NUM_VALUES; i++) {
         values[i] =
            i ? random_operation(&b, values, i, &seed) : nir_load_input(&b, 0);
         nir_store_output(&b, i, values[i]);
      }
      for (unsigned run = 0; run < 4; run++)
         check_ranges(shader, values, util_rand_below(&seed, 25) / 4.0f - 3);
      arena_finish(&arena);
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_each_rule),
      cmocka_unit_test(test_ranges_hold),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
