/* SPDX-License-Identifier: MIT */

/* Random searches through a texture end in the same place after speculation,
 * and wait for fewer lookups on the way.
 */

#include "compiler/nir/nir_builder.h"
#include "compiler/nir/nir_interp.h"
#include "compiler/nir/nir_passes.h"
#include "util/rand.h"
#include "util/tests/unit.h"

#define NUM_STEPS 12

static void
sample(void *data, const nir_instr *tex, unsigned sampler,
       const float src[NIR_TEX_MAX_SRCS], float texel[4])
{
   uint64_t seed = (int64_t)(src[NIR_TEX_COORD] * 16);

   for (unsigned i = 0; i < 4; i++)
      texel[i] = util_rand_below(&seed, 8);
}

static nir_def *
look_up(nir_builder *b, nir_def *where, unsigned channel)
{
   nir_def *src[NIR_TEX_MAX_SRCS] = {where};
   nir_def *tex = nir_tex(b, nir_texop_tex, GLSL_SAMPLER_DIM_1D, 0, src);

   return nir_tex_channel(b, tex, channel);
}

/* The same seed gives the same program. */
static nir_shader *
build_search(struct arena *arena, uint64_t seed)
{
   nir_shader *shader = nir_shader_create(arena, MESA_SHADER_FRAGMENT);
   nir_builder builder =
      nir_builder_at(shader, nir_after_cf_list(nir_shader_body(shader)));
   nir_builder *b = &builder;
   nir_def *where = nir_load_input(b, 0), *height = nir_imm_float(b, 6);

   for (unsigned step = 0; step < NUM_STEPS; step++) {
      bool is_linear = util_rand_below(&seed, 3);
      nir_def *is_above = nir_fge(b, height, look_up(b, where, !is_linear));
      nir_def *move =
         nir_fadd_imm(b, nir_b2f(b, is_above), is_linear ? 0 : -0.5f);

      where = nir_fadd(b, where, move);
      height = nir_fadd(b, height, nir_fmul_imm(b, move, -0.5f));
   }
   nir_store_output(b, 0, look_up(b, where, 2));
   nir_store_output(b, 1, where);
   nir_store_output(b, 2, height);
   return shader;
}

static unsigned
lookup_depth(const nir_shader *shader)
{
   unsigned *depths = arena_array(shader->arena, unsigned, shader->num_defs);
   unsigned greatest = 0;

   nir_foreach_instr(instr, nir_first_block(nir_shader_body(shader))) {
      unsigned *depth = &depths[instr->index];
      nir_foreach_src(src, instr)
         *depth = MAX2(*depth, depths[src->index]);
      *depth += instr->op == nir_op_tex;
      greatest = MAX2(greatest, *depth);
   }
   return greatest;
}

static void
run(const nir_shader *shader, float start, float outputs[3])
{
   nir_interp_run(nir_interp_create(shader->arena, shader),
                  &(nir_interp_io){&start, outputs, .tex = sample});
}

static void
test_random_searches(void **state)
{
   for (uint64_t seed = 0; seed < 100; seed++) {
      struct arena arena = {0};
      nir_shader *before = build_search(&arena, seed);
      nir_shader *after = build_search(&arena, seed);

      assert_false(nir_opt_speculate_lookups(after, NUM_STEPS + 1, NULL, NULL));
      assert_true(nir_opt_speculate_lookups(after, NUM_STEPS, NULL, NULL));
      assert_null(nir_validate(after));
      assert_in_range(lookup_depth(after), 1, 4);

      for (unsigned start = 0; start < 40; start++) {
         float expected[3], got[3];
         run(before, start * 7.25f, expected);
         run(after, start * 7.25f, got);
         for (unsigned i = 0; i < 3; i++)
            assert_true(got[i] == expected[i]);
      }
      arena_finish(&arena);
   }
}

static bool
reject(const nir_instr *tex, const void *data)
{
   return false;
}

static void
test_rejected_lookups_wait(void **state)
{
   struct arena arena = {0};
   nir_shader *shader = build_search(&arena, 0);

   nir_opt_speculate_lookups(shader, 1, reject, NULL);
   assert_int_equal(nir_cf_list_cost(nir_shader_body(shader)).tex,
                    NUM_STEPS + 1);
   arena_finish(&arena);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_random_searches),
      cmocka_unit_test(test_rejected_lookups_wait),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
