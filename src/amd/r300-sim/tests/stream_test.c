/* SPDX-License-Identifier: MIT */

/* Packets, memory, flushes, and streams that are wrong. */

#include "expect.h"
#include "util/rand.h"

static void
flush_and_wait(struct scene *s)
{
   scene_reg(s, R300_RB3D_DSTCACHE_CTLSTAT, 0xa);
   scene_set(s, R300_WAIT_UNTIL, r300_wait_until, true);
}

/* The attribute becomes the coordinate of a lookup in unit 0. */
static void
use_lookup(struct scene *s)
{
   const struct r300_fs_inst insts[] = {fs_tex(R300_TEX_LD, 1, 0),
                                        fs_output_temp(1)};
   scene_fs(s, insts, ARRAY_SIZE(insts), (struct r300_fs_code){0});
}

/* Two triangles, from an array of positions and a constant attribute. */
static void
draw_indexed(struct scene *s, unsigned max_index)
{
   const float data[] = {-1,
                         -1,
                         0,
                         1,
                         1,
                         -1,
                         0,
                         1,
                         -1,
                         1,
                         0,
                         1,
                         1,
                         1,
                         0,
                         1,
                         0.25f,
                         0.5f,
                         0.75f,
                         1,
                         uif(0x10000),
                         uif(0x20002),
                         uif(0x30001)};
   const unsigned start = 4096;

   for (unsigned i = 0; i < ARRAY_SIZE(data); i++)
      scene_store(s, SCENE_DATA, start / 4 + i, data[i]);
   scene_reg(s, R300_VAP_VF_MIN_VTX_INDX, 0);
   scene_reg(s, R300_VAP_VF_MAX_VTX_INDX, max_index);

   memcpy(r300_cb_packet3(&s->cb, R300_PACKET3_LOAD_VBPNTR, 4),
          (uint32_t[]){2, 0x00040404, start, start + 64}, 16);
   scene_relocation(s, SCENE_DATA);
   scene_relocation(s, SCENE_DATA);
   *r300_cb_packet3(&s->cb, R300_PACKET3_DRAW_INDX_2, 1) = r300_pack(
      r300_vf_cntl, R300_PRIM_TRIANGLES, R300_WALK_INDICES, .num_vertices = 6);
   memcpy(r300_cb_packet3(&s->cb, R300_PACKET3_INDX_BUFFER, 3),
          (uint32_t[]){0x80000810, start + 80, 3}, 12);
   scene_relocation(s, SCENE_DATA);
}

static void
indices_and_arrays_come_from_buffers(void **state)
{
   struct scene *s = scene_create("rv530", SCENE_SIZE);

   draw_indexed(s, 3);
   expect_success(s);
   foreach_pixel(x, y)
      expect_pixel(s, x, y, VEC(0.25f, 0.5f, 0.75f, 1));

   draw_indexed(s, 2000);
   expect_error(s, "vertex array 0 needs 32000 bytes");
}

/* Each texel holds its own number. Level 1 starts at texel 16, and level 2, as
 * rows are padded to 32 bytes, at texel 20.
 */
static void
the_mip_filter_decides_the_level(void **state)
{
   static const struct {
      enum r300_filter mip_filter;
      unsigned finest;
      float texel;
   } cases[] = {
      {R300_FILTER_POINT, 0, 10},
      {R300_FILTER_POINT, 1, 19},
      {R300_FILTER_POINT, 2, 20},
      {R300_FILTER_NONE, 2, 10},
   };

   for (unsigned i = 0; i < ARRAY_SIZE(cases); i++) {
      struct scene *s = scene_create("r420", SCENE_SIZE);

      for (unsigned texel = 0; texel < 22; texel++)
         scene_store(s, SCENE_DATA, 4 * texel, texel);
      use_lookup(s);
      scene_use_texture(s, SCENE_DATA, 4);
      scene_set(s, R300_TX_FORMAT0(0), r300_tx_format0, 3, 3, .last_level = 2);
      scene_set(
         s, R300_TX_FILTER0(0), r300_tx_filter0,
         .mag_filter = R300_FILTER_POINT, .min_filter = R300_FILTER_POINT,
         .mip_filter = cases[i].mip_filter, .max_mip_level = cases[i].finest);
      scene_draw_constant(s, VEC(1.6f, -0.4f));
      expect_success(s);
      expect_pixel(s, 0, 0, VEC(cases[i].texel));
      scene_destroy(s);
   }
}

/* The second draw is behind the first, and the third is in front. */
static void
depth_blending_and_the_counter(void **state)
{
   struct scene *s = scene_create("rv380", SCENE_SIZE);

   scene_use_rgba8(s);
   scene_use_depth(s);
   scene_set(s, R300_RB3D_BLENDCNTL, r300_rb3d_blendcntl, true,
             .read_enable = true, .src = R300_BLEND_CONST_COLOR,
             .dst = R300_BLEND_ONE);
   scene_reg(s, R300_RB3D_CONSTANT_COLOR, 0x40302010);
   scene_draw_coordinates(s, 0);
   scene_draw_coordinates(s, -0.5f);
   scene_draw_coordinates(s, 1);
   scene_address(s, R300_ZB_ZPASS_ADDR, SCENE_DATA, 0);
   expect_success(s);

   assert_int_equal(fui(scene_load(s, SCENE_COLOR, 50)), 0x80004020);
   assert_int_equal(fui(scene_load(s, SCENE_DEPTH, 50)), 0xffffff00);
   assert_int_equal(fui(scene_load(s, SCENE_DATA, 0)),
                    2 * SCENE_SIZE * SCENE_SIZE);
   scene_destroy(s);
}

static void
bad_registers_are_named(void **state)
{
   static const struct {
      unsigned address;
      uint32_t value;
      bool is_fatal;
      const char *message;
   } cases[] = {
      {0x4018, 0, true, "refuses writes to register 0x4018"},
      {R500_VAP_INDEX_OFFSET, 0, true, "refuses writes"},
      {R300_ZB_BW_CNTL, 1, true, "refuses ZB_BW_CNTL"},
      {R300_RB3D_COLORPITCH(0), 5 << 21, true, "refuses RB3D_COLORPITCH[0]"},
      {R300_RB3D_COLOROFFSET(0), 0, true, "no relocation"},
      {R300_RB3D_COLORPITCH(0), 7 << 21 | 18, true,
       "RB3D_COLOROFFSET[0] needs 4608 bytes"},
      {R300_RB3D_CCTL, 1 << 5, true, "RB3D_COLOROFFSET[1] has no buffer"},
      {R300_VAP_VTX_SIZE, 7, true, "needs 28 words of data, but has 32"},
      {R300_RB3D_COLORPITCH(0), 7 << 21 | 8, false, "column 15 of rows of 8"},
      {R300_GA_POLY_MODE, 1, false,
       "GA_POLY_MODE = 0x00000001 is not modelled"},
      {R300_SC_CLIP_RULE, 0xcccc, false,
       "SC_CLIP_B[1] is used but was never written"},
      {R300_RS_COUNT, 0x40008, false, "[rs-"},
   };

   for (unsigned i = 0; i < ARRAY_SIZE(cases); i++) {
      struct scene *s = scene_create("r420", SCENE_SIZE);

      scene_reg(s, R300_SC_CLIP_A(1), 0);
      scene_reg(s, cases[i].address, cases[i].value);
      scene_draw_coordinates(s, 0);
      s->lenient = true;
      assert_int_equal(scene_run(s), !cases[i].is_fatal);
      s->lenient = false;
      expect_error(s, cases[i].message);
   }
}

static void
an_unwritten_output_is_zero_after_a_warning(void **state)
{
   struct scene *s = scene_create("rv530", SCENE_SIZE);
   struct r300_fs_inst no_alpha = fs_output_temp(0);

   no_alpha.alu.omask = 0x7;
   scene_draw_constant(s, VEC(1, 1, 1, 1));
   scene_fs(s, &no_alpha, 1, (struct r300_fs_code){0});
   scene_draw_constant(s, VEC(2, 2, 2, 2));
   s->lenient = true;
   assert_true(scene_run(s));
   assert_non_null(strstr(s->message, "reaches a of colour output 0"));
   expect_pixel(s, 0, 0, VEC(2, 2, 2, 0));
   scene_destroy(s);
}

static void
a_stream_inherits_no_state(void **state)
{
   struct scene *s = scene_create("rv530", SCENE_SIZE);
   struct r300_sim *sim =
      r300_sim_create(&(struct r300_sim_options){s->chip, true});
   size_t setup = s->cb.words.count;

   scene_draw_coordinates(s, 0);
   assert_true(
      r300_sim_submit(sim, s->cb.words.data, s->cb.words.count, s->buffers, 1));
   assert_false(r300_sim_submit(sim, s->cb.words.data + setup,
                                s->cb.words.count - setup, s->buffers, 1));
   r300_sim_destroy(sim);
   scene_destroy(s);
}

/* Samples a buffer, draws to it, and samples it again. The steps that make
 * this safe are numbered, and one may be left out.
 */
static struct scene *
draw_to_texture(unsigned missing_step)
{
   struct scene *s = scene_create("rv530", SCENE_SIZE);

   use_lookup(s);
   scene_use_texture(s, SCENE_DATA, SCENE_SIZE);
   scene_draw_coordinates(s, 0);

   if (missing_step != 1)
      flush_and_wait(s);
   scene_reg(s, R300_TX_ENABLE, 0);
   scene_address(s, R300_RB3D_COLOROFFSET(0), SCENE_DATA, 0);
   scene_draw_coordinates(s, 0);

   if (missing_step != 2)
      flush_and_wait(s);
   if (missing_step != 3)
      scene_reg(s, R300_TX_INVALTAGS, 0);
   if (missing_step != 4)
      scene_reg(s, R300_VAP_PVS_STATE_FLUSH, 0);
   scene_reg(s, R300_VAP_PVS_CODE_CNTL_1, 1);
   scene_reg(s, R300_TX_ENABLE, 1);
   scene_address(s, R300_RB3D_COLOROFFSET(0), SCENE_COLOR, 0);
   scene_draw_coordinates(s, 0);
   return s;
}

static void
each_missing_flush_is_noticed(void **state)
{
   struct scene *s = draw_to_texture(0);

   expect_success(s);
   expect_pixel(s, 0, 0, VEC(0, 0, 0, 1));
   scene_destroy(s);

   expect_error(draw_to_texture(1),
                "RB3D_COLOROFFSET[0] has changed with no flush");
   expect_error(draw_to_texture(2), "texture 0 was drawn to");
   expect_error(draw_to_texture(3), "no TX_INVALTAGS");
   expect_error(draw_to_texture(4), "no VAP_PVS_STATE_FLUSH");
}

static void
damage(struct r300_cmdbuf *cb, uint64_t *seed)
{
   for (unsigned n = 1 + util_rand_below(seed, 4); n; n--) {
      uint32_t *word = &cb->words.data[util_rand_below(seed, cb->words.count)];
      uint32_t random = util_rand(seed);

      *word ^= n % 2 ? random : BITFIELD_BIT(random % 32);
   }
   if (!util_rand_below(seed, 16))
      cb->words.count = util_rand_below(seed, cb->words.count);
}

/* Worth most under the sanitizers. Warnings do not stop these streams. */
static void
damaged_streams_end_with_a_picture_or_a_message(void **state)
{
   unsigned refused = 0, rounds = 4000;
   uint64_t seed = 4;

   for (unsigned round = 0; round < rounds; round++) {
      struct scene *s =
         scene_create(r300_chips[round % R300_NUM_FAMILIES].name, SCENE_SIZE);

      use_lookup(s);
      scene_use_texture(s, SCENE_DATA, 4);
      scene_use_depth(s);
      scene_draw_coordinates(s, 0);
      draw_indexed(s, 3);
      damage(&s->cb, &seed);
      s->lenient = true;
      if (!scene_run(s)) {
         assert_non_null(strstr(s->message, "word "));
         refused++;
      }
      scene_destroy(s);
   }
   assert_in_range(refused, rounds / 10, rounds * 9 / 10);
}

static void
randomize(uint32_t *words, unsigned count, uint64_t *seed)
{
   for (unsigned i = 0; i < count; i++)
      words[i] = util_rand(seed);
}

/* They break the checker's rules, so they run only after warnings. */
static void
random_instructions_end_with_a_message(void **state)
{
   uint64_t seed = 5;

   for (unsigned round = 0; round < 3000; round++) {
      struct scene *s =
         scene_create(r300_chip_for_generation(round % 3)->name, SCENE_SIZE);
      uint32_t vs[4][R300_VS_INST_WORDS], fs[4][R300_FS_INST_WORDS], tex;

      randomize((uint32_t *)vs, sizeof(vs) / 4, &seed);
      randomize((uint32_t *)fs, sizeof(fs) / 4, &seed);
      randomize(&tex, 1, &seed);
      scene_use_texture(s, SCENE_DATA, 4);
      if (round % 2)
         r300_emit_vs_code(&s->cb, s->chip, &(struct r300_vs_code){vs, 4, 256});
      else
         r300_emit_fs_code(&s->cb, s->chip,
                           &(struct r300_fs_code){fs,
                                                  4,
                                                  31,
                                                  false,
                                                  &tex,
                                                  !r300_is_r500(s->chip),
                                                  {{0, 1, 0, 4}},
                                                  !r300_is_r500(s->chip)});
      scene_draw_coordinates(s, 0);
      s->lenient = true;
      scene_run(s);
      assert_non_null(strstr(s->message, "word "));
      scene_destroy(s);
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(indices_and_arrays_come_from_buffers),
      cmocka_unit_test(the_mip_filter_decides_the_level),
      cmocka_unit_test(depth_blending_and_the_counter),
      cmocka_unit_test(bad_registers_are_named),
      cmocka_unit_test(an_unwritten_output_is_zero_after_a_warning),
      cmocka_unit_test(a_stream_inherits_no_state),
      cmocka_unit_test(each_missing_flush_is_noticed),
      cmocka_unit_test(damaged_streams_end_with_a_picture_or_a_message),
      cmocka_unit_test(random_instructions_end_with_a_message),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
