/* SPDX-License-Identifier: MIT */

/* The fragment units, above all what Mesa's streams never reach. Temporary 0
 * starts as (x, y, 0, 1) of the pixel's centre.
 */

#include "expect.h"

static const char *const generations[] = {"rv380", "r420", "rv530"};

static const float constants[][4] = {{1, 2, 3, 4},
                                     {10, 20, 30, 40},
                                     {100, 200, 300, 400},
                                     {-5, -0.0f, 0.125f, 1.0f / 3}};

static struct scene *
draw_with(const char *chip, const struct r300_fs_inst *insts, unsigned count,
          struct r300_fs_code code)
{
   struct scene *s = scene_create(chip, SCENE_SIZE);

   scene_use_texture(s, SCENE_DATA, 1); /* which TEXKILL needs before R500 */
   scene_fs(s, insts, count, code);
   r300_emit_fs_consts(&s->cb, s->chip, (const float *)constants,
                       ARRAY_SIZE(constants));
   scene_draw_coordinates(s, 0);
   return s;
}

#define DRAW(chip, insts) \
   draw_with(chip, insts, ARRAY_SIZE(insts), (struct r300_fs_code){0})

/* Integer constant 0 gives 8 passes, and constant 1 steps aL through 0, 2. */
#define DRAW_LOOPS(insts)                                       \
   draw_with("rv530", insts, ARRAY_SIZE(insts),                 \
             (struct r300_fs_code){.full_flow_control = true,   \
                                   .int_consts = {8, 0x020002}, \
                                   .num_int_consts = 2})

static struct r300_fs_inst
flow(uint32_t word, unsigned target, unsigned int_const)
{
   return (struct r300_fs_inst){
      R300_INST_FC, .alu_wait = true, .fc = r500_us_fc_inst_unpack(word),
      .fc_addr = {.int_addr = int_const, .jump_addr = target}};
}

#define IF_ELSE(target) flow(0x1a000f00, target, 0)
#define IF(target) flow(0x12000f00, target, 0)
#define ELSE(target) flow(0x04010010, target, 0)
#define ENDIF(target) flow(0x01010020, target, 0)
#define LOOP(target) flow(0x10000001, target, 1)
#define ENDLOOP(target) flow(0x1000ff22, target, 1)
#define REP(target) flow(0x10000003, target, 0)
#define ENDREP(target) flow(0x1000ff24, target, 0)
#define BREAKREP_IF(target) flow(0x1400f006, target, 0)
#define CONTINUE_IN_IF(target) flow(0x1401ff07, target, 0)

static struct operand
negated(struct operand operand)
{
   operand.mod = R300_MOD_NEG;
   return operand;
}

/* Sets the ALU result to a < b, in red. */
static struct r300_fs_inst
test_less(struct operand a, struct operand b)
{
   struct r300_fs_inst inst = fs_mad(0, a, ONE, negated(b));

   inst.wmask = 0;
   inst.alu.write_result = true;
   inst.alu.result_test = R300_TEST_LT;
   return inst;
}

static void
d2a_and_cnd_on_every_generation(void **state)
{
   const struct r300_fs_inst insts[] = {
      fs_alu(R300_RGB_D2A, R300_ALPHA_MAD, 1, TEMP(0, "rgbg"), CONST(0, "rgba"),
             CONST(1, "rgb0")),
      fs_output(fs_alu(R300_RGB_CND, R300_ALPHA_CND, 0, TEMP(1, "rgba"),
                       CONST(2, "rgba"), TEMP(0, "rrrr"))),
   };

   for (unsigned i = 0; i < ARRAY_SIZE(generations); i++) {
      struct scene *s = DRAW(generations[i], insts);

      expect_success(s);
      foreach_pixel(x, y) {
         float dot = (x + 0.5f) + 2 * (y + 0.5f) + 30;
         expect_pixel(s, x, y,
                      x ? VEC(dot, dot, dot, 4 * (y + 0.5f)) : constants[2]);
      }
      scene_destroy(s);
   }
}

static void
only_r500_keeps_more_than_16_bits_of_fraction(void **state)
{
   const struct r300_fs_inst insts[] = {
      fs_output(
         fs_alu(R300_RGB_SOP, R300_ALPHA_RCP, 0, CONST(0, "bbbb"), ZERO, ZERO)),
   };

   for (unsigned i = 0; i < ARRAY_SIZE(generations); i++) {
      struct scene *s = DRAW(generations[i], insts);

      expect_success(s);
      assert_true(pixel(s, 0, 0, 0) ==
                  (r300_is_r500(s->chip) ? 1.0f / 3 : 0x1.5555p-2f));
      scene_destroy(s);
   }
}

static void
predicates_gate_each_channel(void **state)
{
   struct r300_fs_inst insts[] = {
      fs_mad(1, TEMP(0, "rgrg"), ONE, CONST(3, "rrrr")),
      fs_mad(1, CONST(0, "rgba"), ONE, ZERO),
      fs_output_temp(1),
   };

   insts[0].alu.omask = 0x3;
   insts[0].alu.half[R300_HALF_RGB].target = R300_TEST_GE;
   insts[1].wmask = 0xb;
   insts[1].pred_sel[R300_HALF_RGB] = R300_PRED_RGBA;
   insts[1].pred_sel[R300_HALF_ALPHA] = R300_PRED_RRRR;
   insts[1].pred_inv[R300_HALF_ALPHA] = true;

   struct scene *s = DRAW("rv530", insts);
   expect_success(s);
   foreach_pixel(x, y)
      expect_pixel(s, x, y,
                   VEC(x >= 5 ? 1 : x - 4.5f, y >= 5 ? 2 : y - 4.5f, x - 4.5f,
                       x < 5 ? 4 : y - 4.5f));
   scene_destroy(s);
}

static void
pixels_of_a_quad_take_different_branches(void **state)
{
   const struct r300_fs_inst insts[] = {
      test_less(TEMP(0, "rrrr"), CONST(0, "bbbb")),
      IF_ELSE(4),
      fs_mad(1, CONST(1, "rgba"), ONE, ZERO),
      ELSE(6),
      fs_mad(1, CONST(2, "rgba"), ONE, ZERO),
      ENDIF(6),
      fs_output_temp(1),
   };
   struct scene *s = DRAW("rv530", insts);

   expect_success(s);
   foreach_pixel(x, y)
      expect_pixel(s, x, y, constants[x < 3 ? 1 : 2]);
   scene_destroy(s);
}

/* for (8 passes) { if (x < n) break; n++; if (y < n) continue; m++; } */
static void
pixels_break_and_continue_on_their_own(void **state)
{
   const struct r300_fs_inst insts[] = {
      fs_mad(1, ZERO, ZERO, ZERO),
      REP(11),
      test_less(TEMP(0, "rrrr"), TEMP(1, "rrrr")),
      BREAKREP_IF(11),
      fs_mad(1, TEMP(1, "rgba"), ONE, TEMP(0, "1000")),
      test_less(TEMP(0, "gggg"), TEMP(1, "rrrr")),
      IF(9),
      CONTINUE_IN_IF(10),
      ENDIF(9),
      fs_mad(1, TEMP(1, "rgba"), ONE, TEMP(0, "0100")),
      ENDREP(2),
      fs_output_temp(1),
   };
   struct scene *s = DRAW_LOOPS(insts);

   expect_success(s);
   foreach_pixel(x, y)
      expect_pixel(s, x, y, VEC(MIN2(x + 1, 8), MIN2(MIN2(x + 1, 8), y)));
   scene_destroy(s);
}

static struct scene *
draw_indexed_sum(struct operand element)
{
   element.src.relative = true;

   const struct r300_fs_inst insts[] = {
      fs_mad(1, ZERO, ZERO, ZERO),
      LOOP(6),
      REP(5),
      fs_mad(1, TEMP(1, "rgba"), ONE, element),
      ENDREP(3),
      ENDLOOP(2),
      fs_output_temp(1),
   };
   return DRAW_LOOPS(insts);
}

static void
the_loop_index_shows_through_a_rep(void **state)
{
   struct scene *s = draw_indexed_sum(CONST(0, "rgba"));

   expect_success(s);
   expect_pixel(s, 1, 2, VEC(808, 1616, 2424, 3232));
   scene_destroy(s);

   expect_error(draw_indexed_sum(TEMP(6, "rgba")), "reach register 8 of 8");
   expect_error(draw_indexed_sum(CONST(2, "rgba")),
                "never-written value reaches");
}

static void
derivatives_span_the_quad(void **state)
{
   const struct r300_fs_inst insts[] = {
      {R300_INST_ALU, 0xf, true,
       .alu = fs_mad(1, TEMP(0, "rrrr"), TEMP(0, "gggg"), ZERO).alu},
      fs_output(fs_alu(R300_RGB_MDH, R300_ALPHA_MDV, 0, TEMP(1, "rgba"),
                       negated(ONE), TEMP(1, "rgba"))),
   };
   struct scene *s = DRAW("rv530", insts);

   expect_success(s);
   foreach_pixel(x, y) {
      float ddx = (y & ~1) + 0.5f, ddy = (x & ~1) + 0.5f;
      expect_pixel(s, x, y, VEC(ddx, ddx, ddx, ddy));
   }
   scene_destroy(s);
}

/* Red is negative in five columns, and green is -0 everywhere. */
static void
texkill_tests_its_mask_and_counts_minus_zero(void **state)
{
   for (unsigned mask = 1; mask <= 2; mask++) {
      struct r300_fs_inst insts[] = {
         fs_mad(1, TEMP(0, "rrrr"), ONE, CONST(3, "rrrr")),
         fs_alu(R300_RGB_MAX, R300_ALPHA_MAX, 1, negated(ZERO), negated(ZERO),
                ZERO),
         fs_tex(R300_TEX_KILL, 0, 1),
         fs_output(fs_mad(0, ONE, ONE, ZERO)),
      };

      insts[1].wmask = 0x2;
      insts[2].wmask = mask;

      struct scene *s = DRAW("rv530", insts);
      expect_success(s);
      foreach_pixel(x, y)
         assert_float_equal(pixel(s, x, y, 0), mask == 1 && x >= 5, 0);
      scene_destroy(s);
   }
}

/* Constant 9 was never written. */
static void
unwritten_values_matter_only_where_they_are_used(void **state)
{
   const struct r300_fs_inst unused[] = {
      fs_mad(1, CONST(9, "rgba"), ZERO, ONE),
      fs_output(fs_alu(R300_RGB_CMP, R300_ALPHA_CMP, 0, TEMP(1, "rgba"),
                       CONST(9, "rgba"), TEMP(0, "rgba"))),
   };
   const struct r300_fs_inst one_sided[] = {
      test_less(TEMP(0, "rrrr"), CONST(0, "bbbb")),
      IF(4),
      fs_mad(1, ONE, ONE, ZERO),
      ENDIF(4),
      fs_output_temp(1),
   };
   const struct r300_fs_inst branch[] = {test_less(CONST(9, "rrrr"), ONE),
                                         IF(3), ENDIF(3), fs_output_temp(0)};
   struct scene *s = DRAW("rv380", unused);

   expect_success(s);
   expect_pixel(s, 0, 0, VEC(1, 1, 1, 1));
   scene_destroy(s);

   expect_error(DRAW("rv530", one_sided), "reaches r of colour output 0");
   expect_error(DRAW("rv530", branch), "branches on a never-written value");
}

static void
an_endless_program_is_stopped(void **state)
{
   const struct r300_fs_inst insts[] = {flow(0x0000ff00, 0, 0),
                                        fs_output_temp(0)};
   struct scene *s = DRAW("rv530", insts);

   s->lenient = true;
   expect_error(s, "fragment program has not ended");
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(d2a_and_cnd_on_every_generation),
      cmocka_unit_test(only_r500_keeps_more_than_16_bits_of_fraction),
      cmocka_unit_test(predicates_gate_each_channel),
      cmocka_unit_test(pixels_of_a_quad_take_different_branches),
      cmocka_unit_test(pixels_break_and_continue_on_their_own),
      cmocka_unit_test(the_loop_index_shows_through_a_rep),
      cmocka_unit_test(derivatives_span_the_quad),
      cmocka_unit_test(texkill_tests_its_mask_and_counts_minus_zero),
      cmocka_unit_test(unwritten_values_matter_only_where_they_are_used),
      cmocka_unit_test(an_endless_program_is_stopped),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
