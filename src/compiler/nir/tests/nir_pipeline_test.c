/* SPDX-License-Identifier: MIT */

/* Random programs must give the same results after each pass as before. */

#include "compiler/nir/nir_passes.h"
#include "compiler/nir/tests/nir_random.h"
#include "util/rand.h"
#include "util/tests/unit.h"

#define NUM_PROGRAMS 300

typedef struct {
   struct arena arena;
   struct diag_log log;
   uint64_t seed;
   nir_options options;
   nir_shader *source;
} trial;

static nir_shader *
checked(trial *t, nir_shader *shader)
{
   for (unsigned i = 0; i < 4; i++) {
      nir_random_data data = nir_random_inputs(&t->seed);
      nir_assert_same_results(t->source, shader, &data);
   }
   return shader;
}

static nir_shader *
optimized(trial *t)
{
   return checked(t, nir_optimize(&t->arena, t->source, &t->options));
}

static void
run_trials(uint64_t first_seed, void (*run)(trial *t))
{
   for (uint64_t i = 0; i < NUM_PROGRAMS; i++) {
      trial t = {.seed = first_seed << 32 | i};

      t.log.arena = &t.arena;
      t.source = nir_random_shader(&t.arena, &t.seed);
      t.options = (nir_options){
         .log = &t.log,
         .flatten_all = i & 1,
         .uniform_math_is_free = i & 2,
         .max_flatten_instrs = i & 16 ? 30 : 0,
         .max_unroll_instrs = i & 4 ? 200 : 0,
         .max_indexing_unroll_instrs = i & 8 ? 1000 : 0,
      };

      assert_null(nir_validate(t.source));
      run(&t);
      arena_finish(&t.arena);
   }
}

static bool
toss_coin(const nir_if *nif, const nir_cost *then_cost,
          const nir_cost *else_cost, void *seed)
{
   return util_rand_below(seed, 2);
}

static void
mark_bounded_loops(trial *t, nir_shader *shader, bool all)
{
   nir_metadata_require(shader, nir_metadata_loop_analysis);
   nir_foreach_block(block, nir_shader_body(shader)) {
      nir_loop *loop = nir_block_following_loop(block);
      if (loop && loop->info.trips >= nir_trips_bounded)
         loop->unroll = all || util_rand_below(&t->seed, 2);
   }
}

static void
unroll_and_flatten_some(trial *t)
{
   nir_shader *shader = optimized(t);

   for (unsigned round = 0; round < 2; round++) {
      mark_bounded_loops(t, shader, round);
      nir_mark_ifs_to_flatten(shader, toss_coin, &t->seed);
      shader = checked(t, nir_rebuild(&t->arena, shader, &t->options));
      nir_opt_dce(shader);
      checked(t, shader);
   }

   if (t->options.flatten_all && !shader->has_loops)
      assert_false(shader->has_ifs);
}

static void
lower_everything(trial *t)
{
   nir_shader *shader = optimized(t);

   nir_opt_reassociate(shader, &t->options);
   nir_opt_conditional_discard(checked(t, shader));
   nir_lower_indexed_loads(checked(t, shader), NULL, NULL);
   nir_lower_int_to_float(checked(t, shader), t->seed & 1 ? 16 : 23);
   nir_lower_discard_if(checked(t, shader), t->seed >> 1 & 7);
   nir_opt_dce(checked(t, shader));
   checked(t, shader);

   nir_foreach_block(block, nir_shader_body(shader)) {
      nir_foreach_instr(instr, block)
         assert_int_not_equal(instr->type, nir_type_int);
   }
}

static void
specialize(trial *t)
{
   nir_random_data data = nir_random_inputs(&t->seed);
   BITSET_WORD known = util_rand(&t->seed);

   t->options.uniforms = data.uniforms;
   t->options.known_uniforms = &known;

   nir_shader *shader = nir_optimize(&t->arena, t->source, &t->options);
   nir_assert_same_results(t->source, shader, &data);

   nir_foreach_block(block, nir_shader_body(shader)) {
      nir_foreach_instr(instr, block)
         assert_false(instr->op == nir_op_load_uniform &&
                      BITSET_TEST(&known, instr->base));
   }
}

static const char *
text_of(trial *t, const nir_shader *shader)
{
   struct strbuf text = {&t->arena};
   nir_print(shader, &text);
   return strbuf_str(&text);
}

static void
print_and_parse(trial *t)
{
   const char *source_text = text_of(t, t->source);
   const char *texts[] = {source_text, text_of(t, optimized(t))};

   assert_string_equal(text_of(t, t->source), source_text);
   assert_string_equal(
      text_of(t, checked(t, nir_shader_clone(&t->arena, t->source))),
      source_text);
   for (unsigned i = 0; i < ARRAY_SIZE(texts); i++) {
      const struct diag_source *source =
         diag_add_source(&t->log, "text", texts[i], strlen(texts[i]));
      nir_shader *parsed = checked(t, nir_parse(&t->arena, &t->log, source));
      assert_string_equal(text_of(t, parsed), texts[i]);
   }
}

static void
test_unrolling_and_flattening(void **state)
{
   run_trials(1, unroll_and_flatten_some);
}

static void
test_lowering(void **state)
{
   run_trials(2, lower_everything);
}

static void
test_known_uniforms(void **state)
{
   run_trials(3, specialize);
}

static void
test_text_round_trip(void **state)
{
   run_trials(4, print_and_parse);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_unrolling_and_flattening),
      cmocka_unit_test(test_lowering),
      cmocka_unit_test(test_known_uniforms),
      cmocka_unit_test(test_text_round_trip),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
