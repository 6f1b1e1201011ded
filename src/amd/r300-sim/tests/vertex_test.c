/* SPDX-License-Identifier: MIT */

/* The parts of the vertex unit that Mesa's streams never reach. */

#include "amd/r300-sim/sim_vs_ops.h"
#include "expect.h"

static uint32_t
source(enum r300_pvs_src_file file, unsigned index, const char *swizzle)
{
   static const char letters[] = "xyzw01";
   struct r300_pvs_src src = {file, .index = index};

   for (unsigned c = 0; c < 4; c++)
      src.swizzle[c] = strchr(letters, swizzle[c]) - letters;
   return r300_pvs_src_pack(src);
}

#define T(index, swizzle) source(R300_PVS_SRC_TEMP, index, swizzle)
#define I(index, swizzle) source(R300_PVS_SRC_INPUT, index, swizzle)
#define C(index, swizzle) source(R300_PVS_SRC_CONST, index, swizzle)
#define ALT(index, swizzle) source(R300_PVS_SRC_ALT_TEMP, index, swizzle)
#define NONE T(0, "0000")
#define RELATIVE(mode, select)                                \
   r300_pack(r300_pvs_src, .addr_mode = R300_PVS_ADDR_##mode, \
             .addr_sel = select)

#define OP(op, to, n, ...)                                            \
   r300_pack(r300_pvs_dst, op, .file = R300_PVS_DST_##to, .index = n, \
             .writemask = 0xf, __VA_ARGS__)
#define MOVE(to, n, src)                        \
   {                                            \
      OP(R300_VE_ADD, to, n, ), src, NONE, NONE \
   }
#define POSITION MOVE(OUT, 0, I(0, "xyzw"))

static const float constants[][4] = {
   {1, 2, 3, 4}, {10, 20, 30, 40}, {100, 200, 300, 400}};

static struct scene *
draw_with(const char *chip, struct r300_vs_code code, const float attribute[4])
{
   struct scene *s = scene_create(chip, SCENE_SIZE);

   code.num_consts = ARRAY_SIZE(constants);
   scene_vs(s, code);
   r300_emit_vs_consts(&s->cb, s->chip, (const float *)constants,
                       ARRAY_SIZE(constants));
   scene_draw_constant(s, attribute);
   return s;
}

static void
expect_output(const char *chip, struct r300_vs_code code,
              const float attribute[4], const float output[4])
{
   struct scene *s = draw_with(chip, code, attribute);

   expect_success(s);
   expect_pixel(s, 3, 5, output);
   scene_destroy(s);
}

#define CODE(insts, ...) \
   ((struct r300_vs_code){insts, ARRAY_SIZE(insts), __VA_ARGS__})

static void
both_halves_of_a_dual_issue_read_before_they_write(void **state)
{
   uint32_t insts[][R300_VS_INST_WORDS] = {
      POSITION,
      MOVE(TEMP, 0, I(1, "xyzw")),
      {OP(R300_VE_MULTIPLY, TEMP, 0, .dual_math = true), T(0, "xyzw"),
       C(0, "yyyy"),
       r300_pack(r300_pvs_dual_math, .opcode = R300_ME_RECIP_DX,
                 .swizzle = {2, 2}, .negate = 3, .dst_index = 3,
                 .dst_component = 1)},
      {OP(R300_VE_ADD, OUT, 1, ), T(0, "xyz0"), ALT(3, "000y"), NONE},
   };

   expect_output("rv380", CODE(insts, ), VEC(1, 2, 4, 8), VEC(2, 4, 8, -0.25f));
}

/* An address outside the constants reads as zero. */
static void
each_component_of_a0_indexes_constants(void **state)
{
   const float expected[][4] = {{100, 200, 300, 400}, {1, 2, 3, 4}, {0}, {0}};

   for (unsigned select = 0; select < 4; select++) {
      uint32_t insts[][R300_VS_INST_WORDS] = {
         POSITION,
         {OP(R300_VE_FLT2FIX_DX, A0, 0, ), I(1, "xyzw"), NONE, NONE},
         MOVE(OUT, 1, C(1, "xyzw") | RELATIVE(A0, select)),
      };

      expect_output("r420", CODE(insts, ), VEC(1.9f, -0.5f, 2, -1e9f),
                    expected[select]);
   }
}

static void
a_predicate_picks_either_sense(void **state)
{
   uint32_t insts[][R300_VS_INST_WORDS] = {
      POSITION,
      {OP(R300_ME_PRED_SET_GT, TEMP, 0, .math = true), I(1, "xxxx"), NONE,
       NONE},
      {OP(R300_VE_ADD, OUT, 1, .pred_enable = true, .pred_sense = true),
       C(0, "xyzw"), NONE, NONE},
      {OP(R300_VE_ADD, OUT, 1, .pred_enable = true), C(1, "xyzw"), NONE, NONE},
   };

   expect_output("rv530", CODE(insts, ), VEC(1), constants[0]);
   expect_output("rv530", CODE(insts, ), VEC(0), constants[1]);
}

/* The first pass changes no register, but the later ones do. */
static void
a_loop_steps_its_index(void **state)
{
   uint32_t insts[][R300_VS_INST_WORDS] = {
      MOVE(TEMP, 0, I(1, "xyzw")),
      {OP(R300_VE_ADD, TEMP, 0, ), T(0, "xyzw"),
       C(0, "xyzw") | RELATIVE(LOOP_INDEX, 0), NONE},
      MOVE(OUT, 1, T(0, "xyzw")),
      POSITION,
   };
   struct r300_vs_flow loop = {R300_PVS_FLOW_LOOP, 0, 3, 1, 1, {3, -1}};
   struct scene *s =
      draw_with("rv530", CODE(insts, .flow = {loop}, .num_flow = 1), VEC(0));

   s->lenient = true; /* the checker objects to the index, which is unproven */
   assert_true(scene_run(s));
   expect_pixel(s, 0, 0, VEC(110, 220, 330, 440));
   scene_destroy(s);
}

static struct scene *
draw_nested_loops(enum r300_pvs_vector_op op)
{
   uint32_t insts[10][R300_VS_INST_WORDS] = {
      MOVE(TEMP, 0, I(1, "xyzw")),
      [4] = {OP(op, TEMP, 0, ), T(0, "yzwx"), T(0, "1111"), NONE},
      [8] = MOVE(OUT, 1, T(0, "xyzw")),
      POSITION,
   };
   struct r300_vs_code code = CODE(insts, .num_flow = 4);

   for (unsigned i = 0; i < code.num_flow; i++)
      code.flow[i] =
         (struct r300_vs_flow){R300_PVS_FLOW_LOOP, i, 250, 7 - i, i + 1};
   return draw_with("rv530", code, VEC(5, 6, 7, 8));
}

static void
billions_of_idle_passes_take_no_time(void **state)
{
   struct scene *s = draw_nested_loops(R300_VE_MINIMUM);

   expect_success(s);
   expect_pixel(s, 0, 0, VEC(1, 1, 1, 1));
   scene_destroy(s);
}

static void
billions_of_busy_passes_are_refused(void **state)
{
   expect_error(draw_nested_loops(R300_VE_ADD), "vertex program has not ended");
}

static void
unwritten_values_are_followed(void **state)
{
   uint32_t position[][R300_VS_INST_WORDS] = {MOVE(OUT, 0, I(2, "xyzw"))};
   uint32_t varying[][R300_VS_INST_WORDS] = {
      POSITION,
      {OP(R300_VE_MULTIPLY, OUT, 1, ), I(2, "xyzw"), C(0, "00x0"), NONE},
   };

   expect_error(draw_with("rv530", CODE(position, ), VEC(0)),
                "vertex's position");
   expect_error(draw_with("rv530", CODE(varying, ), VEC(0)),
                "reaches b of colour");
}

static void
rare_vector_opcodes(void **state)
{
   static const struct {
      enum r300_pvs_vector_op op;
      float result[4];
      unsigned withheld;
   } cases[] = {
      {R300_VE_DISTANCE_VECTOR, {1, 0, 2, 1}},
      {R300_VE_MULTIPLYX2_ADD, {-16, 7, 28, 15}},
      {R300_VE_MULTIPLY_CLAMP, {-4, -4, -4, -4}},
      {R300_VE_COND_WRITE_EQ, {4, 0, 5, 1}, 0xd},
      {R300_VE_COND_WRITE_GT, {4, 0, 5, 1}, 0x3},
      {R300_VE_COND_WRITE_GTE, {4, 0, 5, 1}, 0x1},
      {R300_VE_COND_WRITE_NEQ, {4, 0, 5, 1}, 0x2},
      {R300_VE_COND_MUX_EQ, {-8, 0, 8, 9}},
      {R300_VE_COND_MUX_GT, {-8, 7, 5, 1}},
      {R300_VE_SET_GREATER_THAN, {0, 0, 0, 1}},
      {R300_VE_PRED_SET_GT_PUSH, {4, 4, 4, 4}},
   };
   const struct vec4 src[3] = {
      {{{-1}, {0}, {2}, {3}}}, {{{4}, {0}, {5}, {1}}}, {{{-8}, {7}, {8}, {9}}}};

   for (unsigned i = 0; i < ARRAY_SIZE(cases); i++) {
      struct sim_vs_result result = sim_vs_vector_op(cases[i].op, src);

      for (unsigned c = 0; c < 4; c++)
         assert_float_equal(result.value.c[c].value, cases[i].result[c], 0);
      assert_int_equal(result.withheld, cases[i].withheld);
   }
}

static void
rare_math_opcodes(void **state)
{
   static const struct {
      enum r300_pvs_math_op op;
      float a, b, c, result[4];
   } cases[] = {
      {R300_ME_EXP_BASE2_DX, 2.5f, 0, 0, {4, 0.5f, 5.656854f, 1}},
      {R300_ME_LOG_BASE2_DX, -12, 0, 0, {3, 1.5f, 3.584963f, 1}},
      {R300_ME_LIGHT_COEFF_DX, 2, 0.5f, 3, {1, 0.5f, 8, 1}},
      {R300_ME_EXP_BASEE_FF,
       1,
       0,
       0,
       {2.718282f, 2.718282f, 2.718282f, 2.718282f}},
      {R300_ME_MULTIPLY, 2, 3, 3, {6, 6, 6, 6}},
      {R300_ME_POWER_FUNC_FF, -2, 0, 2, {-4, -4, -4, -4}},
      {R300_ME_POWER_FUNC_FF, 0, 0, 0, {0}},
      {R300_ME_POWER_FUNC_FF_CLAMP_B, 2, 3, 2, {0}},
      {R300_ME_POWER_FUNC_FF_CLAMP_B1, 2, 0, 2, {1, 1, 1, 1}},
      {R300_ME_POWER_FUNC_FF_CLAMP_01,
       0.5f,
       0,
       2,
       {0.25f, 0.25f, 0.25f, 0.25f}},
      {R300_ME_COS, 7, 0, 0, {-1, -1, -1, -1}},
   };

   for (unsigned i = 0; i < ARRAY_SIZE(cases); i++) {
      struct sim_vs_result result =
         sim_vs_math_op(cases[i].op, scalar(cases[i].a), scalar(cases[i].b),
                        scalar(cases[i].c));

      for (unsigned c = 0; c < 4; c++)
         assert_float_equal(result.value.c[c].value, cases[i].result[c], 1e-5);
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(both_halves_of_a_dual_issue_read_before_they_write),
      cmocka_unit_test(each_component_of_a0_indexes_constants),
      cmocka_unit_test(a_predicate_picks_either_sense),
      cmocka_unit_test(a_loop_steps_its_index),
      cmocka_unit_test(billions_of_idle_passes_take_no_time),
      cmocka_unit_test(billions_of_busy_passes_are_refused),
      cmocka_unit_test(unwritten_values_are_followed),
      cmocka_unit_test(rare_vector_opcodes),
      cmocka_unit_test(rare_math_opcodes),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
