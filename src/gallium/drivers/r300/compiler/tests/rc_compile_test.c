/* SPDX-License-Identifier: MIT */

/* rc_compile() on programs that are too long to write out: limits, the remedies
 * for them, and the constants that come out.
 */

#include <math.h>

#include "compiler/nir/nir_builder.h"
#include "gallium/drivers/r300/compiler/rc_passes.h"
#include "gallium/drivers/r300/compiler/rc_preshader.h"
#include "util/tests/unit.h"

#define VARYING (VARYING_SLOT_VAR0 * 4)
#define COLOR (FRAG_RESULT_COLOR * 4)

struct fixture {
   struct arena arena;
   nir_builder vs, fs;
   nir_def *x; /* the fragment shader's one input */
};

static nir_builder
begin_shader(struct arena *arena, gl_shader_stage stage)
{
   nir_shader *shader = nir_shader_create(arena, stage);
   return nir_builder_at(shader, nir_after_cf_list(nir_shader_body(shader)));
}

static int
set_up(void **state)
{
   struct fixture *f = *state = test_calloc(1, sizeof(*f));

   f->vs = begin_shader(&f->arena, MESA_SHADER_VERTEX);
   f->fs = begin_shader(&f->arena, MESA_SHADER_FRAGMENT);
   nir_store_output(&f->vs, VARYING, nir_load_input(&f->vs, 0));
   f->x = nir_load_input(&f->fs, VARYING);
   return 0;
}

static int
tear_down(void **state)
{
   struct fixture *f = *state;

   arena_finish(&f->arena);
   test_free(f);
   return 0;
}

static const struct rc_program *
compile(struct fixture *f, const char *arguments, const char *skip_passes)
{
   struct diag_log log = {&f->arena};
   struct driconf options;
   struct rc_request request;

   rc_request_from_arguments(&request, &options, arguments);
   memcpy(options.skip_passes, skip_passes, strlen(skip_passes) + 1);
   request.shaders[MESA_SHADER_VERTEX] = f->vs.shader;
   request.shaders[MESA_SHADER_FRAGMENT] = f->fs.shader;
   return rc_compile(&f->arena, &log, &request);
}

static nir_def *
uniform(struct fixture *f, unsigned offset)
{
   return nir_load_uniform(&f->fs, nir_type_float, offset);
}

static void
the_preshader_fills_the_constants(void **state)
{
   struct fixture *f = *state;
   nir_array_ref element = {nir_f2i(&f->fs, uniform(f, 0)), 1, 1, 3};
   nir_def *chosen = nir_load_uniform_indexed(&f->fs, nir_type_float, element);

   nir_store_output(&f->fs, COLOR,
                    nir_fmul(&f->fs, f->x, nir_fsqrt(&f->fs, chosen)));
   const struct rc_program *program = compile(f, "", "");
   assert_null(program->refusal);
   assert_int_equal(program->stages[MESA_SHADER_FRAGMENT].constants.regs.count,
                    1);

   /* An index past either end reads the element at that end. */
   static const float indices[] = {-5, 0, 1.5F, 2, 1e9F};
   static const float roots[] = {2, 2, 3, 4, 4};
   for (unsigned i = 0; i < ARRAY_SIZE(indices); i++) {
      float uniforms[] = {indices[i], 4, 9, 16}, file[1][4];

      rc_fill_constants(program, uniforms, &(struct rc_state){0},
                        (float(*const[MESA_SHADER_STAGES])[4]){NULL, file});
      assert_true(fabsf(file[0][0] + file[0][1] + file[0][2] + file[0][3]) ==
                  roots[i]);
   }
}

/* Twenty uniforms have 190 products, which is more than the file holds. */
static void
a_full_constant_file_gives_up_the_preshader(void **state)
{
   struct fixture *f = *state;
   nir_def *value = f->x;

   for (unsigned i = 0; i < 20; i++) {
      for (unsigned j = 0; j < i; j++) {
         nir_def *product = nir_fmul(&f->fs, uniform(f, i), uniform(f, j));
         value = nir_fabs(&f->fs, nir_fadd(&f->fs, product, value));
      }
   }
   nir_store_output(&f->fs, COLOR, value);

   const struct rc_program *program = compile(f, "gen=400", "");
   assert_null(program->refusal);
   assert_int_equal(program->preshader->ops.count, 0);
   assert_int_equal(compile(f, "gen=500", "")->preshader->ops.count, 190);
}

static void
add_up_uniforms(struct fixture *f, unsigned count)
{
   nir_def *value = f->x;

   for (unsigned i = 0; i < count; i++)
      uniform(f, i);
   for (unsigned i = 0; i < count; i++)
      value = nir_fabs(&f->fs, nir_fadd(&f->fs, value, uniform(f, i)));
   nir_store_output(&f->fs, COLOR, value);
}

static void
a_small_overflow_takes_one_vector(void **state)
{
   struct fixture *f = *state;

   add_up_uniforms(f, 129);
   const struct rc_program *program = compile(f, "gen=400", "");
   assert_null(program->refusal);
   assert_int_equal(program->varyings.count, 1 + 3);
}

static void
uniforms_overflow_into_varyings(void **state)
{
   struct fixture *f = *state;

   add_up_uniforms(f, 132);
   assert_null(compile(f, "gen=400", "")->refusal);
   const char *refusal = compile(f, "gen=400", "rc_hoist_uniforms")->refusal;
   assert_non_null(refusal);
   assert_non_null(strstr(refusal, "constants; R420 has 32"));
}

/* The first lookup takes a node of its own only if its coordinate is computed.
 */
static void
hoisting_saves_an_indirection(void **state)
{
   struct fixture *f = *state;
   nir_def *src[NIR_TEX_MAX_SRCS] = {nir_fadd_imm(&f->fs, f->x, 0.25F)};

   for (unsigned i = 0; i < 4; i++) {
      nir_def *tex =
         nir_tex(&f->fs, nir_texop_tex, GLSL_SAMPLER_DIM_1D, 0, src);
      src[NIR_TEX_COORD] = nir_tex_channel(&f->fs, tex, 0);
   }
   nir_store_output(&f->fs, COLOR, src[NIR_TEX_COORD]);

   assert_null(compile(f, "", "")->refusal);
   assert_string_equal(compile(f, "", "rc_hoist_affine")->refusal,
                       "needs 5 texture indirections; RV380 has 4");
}

static void
a_long_arm_keeps_its_branch(void **state)
{
   struct fixture *f = *state;
   nir_def *value = f->x;
   nir_def *negative = nir_flt(&f->fs, f->x, nir_imm_float(&f->fs, 0));
   nir_if *nif = nir_push_if(&f->fs, negative);

   for (unsigned i = 0; i < 100; i++)
      value = nir_ffract(&f->fs, nir_fmul(&f->fs, value, f->x));
   nir_pop_if(&f->fs, nif);
   nir_store_output(&f->fs, COLOR, nir_if_phi(&f->fs, value, f->x));

   const struct rc_program *program = compile(f, "gen=500", "");
   assert_true(program->stages[MESA_SHADER_FRAGMENT].nir->has_ifs);

   /* A refusal still says which line each slot is for. */
   program = compile(f, "gen=300", "");
   const struct rc_stage *stage = &program->stages[MESA_SHADER_FRAGMENT];
   assert_non_null(strstr(program->refusal, "ALU instructions; RV380 has 64"));
   assert_int_equal(stage->slot_locs.count,
                    stage->usage[RC_ALU_INSTRUCTIONS].used);
}

static void
proven_routing_moves_the_sets_in_order(void **state)
{
   struct fixture *f = *state;

   for (unsigned slot = 1; slot < 8; slot++)
      nir_store_output(&f->vs, VARYING + slot, nir_load_input(&f->vs, slot));
   for (unsigned i = 0; i < 4; i++) {
      nir_def *second = nir_load_input(&f->fs, VARYING + 4 + i);
      nir_def *fraction = nir_ffract(&f->fs, second);
      nir_def *first = nir_load_input(&f->fs, VARYING + i);

      nir_store_output(&f->fs, COLOR + i, nir_fmul(&f->fs, fraction, first));
   }

   const struct rc_program *program = compile(f, "proven_only=1", "");
   assert_null(program->refusal);
   assert_int_equal(program->routing.num_moves, 2);
   for (unsigned i = 0; i < 8; i++)
      assert_int_equal(program->routing.moves[i / 4].tex[i % 4], i);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int
main(void)
{
   const struct CMUnitTest tests[] = {
      TEST(the_preshader_fills_the_constants),
      TEST(a_full_constant_file_gives_up_the_preshader),
      TEST(a_small_overflow_takes_one_vector),
      TEST(uniforms_overflow_into_varyings),
      TEST(hoisting_saves_an_indirection),
      TEST(a_long_arm_keeps_its_branch),
      TEST(proven_routing_moves_the_sets_in_order),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
