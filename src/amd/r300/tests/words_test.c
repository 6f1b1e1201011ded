/* SPDX-License-Identifier: MIT */

/* Numbers, encodings and uploads; and that no word at all upsets a reader. */

#include <math.h>

#include "amd/r300/r300_capture.h"
#include "amd/r300/r300_disasm.h"
#include "amd/r300/r300_emit.h"
#include "amd/r300/r300_float.h"
#include "amd/r300/r300_shadow.h"
#include "util/rand.h"
#include "util/tests/unit.h"

static void
fp24_rounds_flushes_and_saturates(void **state)
{
   uint64_t seed = 1;

   assert_int_equal(r300_float_to_fp24(1), 0x3f0000);
   assert_int_equal(r300_float_to_fp24(-0.7f), 0xbe6666);
   assert_int_equal(r300_float_to_fp24(0.1f), 0x3b999a);
   assert_int_equal(r300_float_to_fp24(-0.0f), 0);
   assert_int_equal(r300_float_to_fp24(1e-30f), 0);
   assert_int_equal(r300_float_to_fp24(-INFINITY), 0xfeffff);
   assert_true(isinf(r300_fp24_to_float(R300_FP24_INFINITY)));

   for (unsigned i = 0; i < 10000; i++) {
      float fraction = 1 + util_rand_unit(&seed);
      float value = ldexpf(fraction, (int)util_rand_below(&seed, 120) - 60);
      float stored = r300_fp24_to_float(r300_float_to_fp24(value));
      assert_true(fabsf(stored - value) <= value * 0x1p-17f);
   }
}

static void
inline_constants_are_exact_and_normal(void **state)
{
   for (unsigned code = 0; code < 0x80; code++) {
      assert_int_equal(r500_inline_const(r500_inline_value(code)),
                       code < R500_INLINE_FIRST_NORMAL ? 0 : code);
   }
   assert_int_equal(r500_inline_const(3), 0x44);
   assert_int_equal(r500_inline_const(480), 0x7f);
   assert_false(r500_inline_const(512) || r500_inline_const(-1) ||
                r500_inline_const(17));
}

static void
finds_chips(void **state)
{
   assert_ptr_equal(r300_chip_by_name("Rv530"), &r300_chips[CHIP_RV530]);
   assert_null(r300_chip_by_name("r600"));
   assert_null(r300_chip_by_pci_id(0));
   for (const struct r300_chip *chip = r300_chips;
        chip < r300_chips + R300_NUM_FAMILIES; chip++) {
      for (const uint16_t *id = chip->pci_ids; *id; id++)
         assert_ptr_equal(r300_chip_by_pci_id(*id), chip);
   }
   assert_false(
      r300_reg_is_writable(&r300_chips[CHIP_R350], R300_GB_Z_PEQ_CONFIG));
   assert_true(
      r300_reg_is_writable(&r300_chips[CHIP_RV350], R300_GB_Z_PEQ_CONFIG));
}

static void
native_swizzles_ignore_unused_channels(void **state)
{
   const uint8_t any = R300_SWIZZLE_UNUSED;

   assert_int_equal(r300_native_rgb_sel(R300_SEL_SRC1, (uint8_t[]){1, 2, any}),
                    R300_RGB_SEL_SRC1_GBR);
   assert_int_equal(r300_native_rgb_sel(R300_SEL_SRCP, (uint8_t[]){1, 2, any}),
                    -1);
   assert_int_equal(
      r300_native_rgb_sel(R300_SEL_SRC0, (uint8_t[]){0, 1, R300_SWIZZLE_ZERO}),
      -1);
}

static void
random_words(uint64_t *seed, uint32_t *words, const uint32_t *masks)
{
   for (unsigned i = 0; i < R300_FS_INST_WORDS; i++)
      words[i] = util_rand(seed) & masks[i];
}

static void
encoding_undoes_decoding(void **state)
{
   /* Alpha selects from 16 up, of which most are reserved, are left out. */
   const uint32_t r400_alu[] = {R300_US_ALU_RGB_ADDR_DEFINED_BITS,
                                R300_US_ALU_ALPHA_ADDR_DEFINED_BITS,
                                ~0u,
                                0x7ffbf7ef,
                                R400_US_ALU_EXT_ADDR_DEFINED_BITS,
                                0};
   const uint32_t r500[][R300_FS_INST_WORDS] = {
      [R300_INST_ALU] = {0x0ffffffc, ~0u, ~0u, ~0u, ~0u, ~0u},
      [R300_INST_OUT] = {0x0ffffffc, ~0u, ~0u, ~0u, ~0u, ~0u},
      [R300_INST_FC] = {0x0e407ffc, 0, R500_US_FC_INST_DEFINED_BITS,
                        R500_US_FC_ADDR_DEFINED_BITS},
      [R300_INST_TEX] = {0x0e407ffc, R500_US_TEX_INST_DEFINED_BITS, ~0u, ~0u},
   };
   uint32_t words[R300_FS_INST_WORDS], again[R300_FS_INST_WORDS];
   struct r300_fs_inst inst;
   uint64_t seed = 2;

   for (unsigned i = 0; i < 10000; i++) {
      random_words(&seed, words, r400_alu);
      r300_alu_decode(words, &inst);
      r300_alu_encode(&inst, again);
      assert_memory_equal(words, again, sizeof(words));

      uint32_t tex = util_rand(&seed) & R300_US_TEX_INST_DEFINED_BITS;
      r300_tex_decode(tex, &inst);
      assert_int_equal(r300_tex_encode(&inst), tex);

      random_words(&seed, words, r500[i % 4]);
      words[0] |= i % 4;
      r500_inst_decode(words, &inst);
      r500_inst_encode(&inst, again);
      assert_memory_equal(words, again, sizeof(words));
   }
}

static struct r300_fs_code
random_r400_code(struct arena *arena, uint64_t *seed)
{
   const uint32_t masks[R300_FS_INST_WORDS] = {~0u, ~0u, ~0u, ~0u, 0xff};
   struct r300_fs_code code = {.max_temp = 63,
                               .num_nodes = 1 + util_rand_below(seed, 4)};

   for (unsigned i = 0; i < code.num_nodes; i++) {
      unsigned num_tex = 1 + util_rand_below(seed, 128),
               num_alu = 1 + util_rand_below(seed, 128);
      code.nodes[i] =
         (struct r300_fs_node){code.num_tex, num_tex, code.num_insts, num_alu};
      code.num_tex += num_tex;
      code.num_insts += num_alu;
   }
   code.insts = arena_alloc(arena, code.num_insts * sizeof(*code.insts));
   code.tex = arena_array(arena, uint32_t, code.num_tex);
   for (unsigned i = 0; i < code.num_insts; i++)
      random_words(seed, code.insts[i], masks);
   for (unsigned i = 0; i < code.num_tex; i++)
      code.tex[i] = util_rand(seed);
   return code;
}

static void
fail_on_report(void *data, const char *rule, const char *message)
{
   fail_msg("%s: %s", rule, message);
}

static void
long_r400_programs_survive_the_banks(void **state)
{
   const struct r300_chip *chip = &r300_chips[CHIP_R420];
   struct r300_checker checker = {chip, 0, fail_on_report};
   struct arena arena = {0};
   struct r300_shadow *shadow = arena_new(&arena, struct r300_shadow);
   uint64_t seed = 3;

   shadow->chip = chip;
   for (unsigned i = 0; i < 100; i++) {
      struct r300_fs_code code = random_r400_code(&arena, &seed), got;
      struct r300_cmdbuf cb = {&arena};

      r300_emit_fs_code(&cb, chip, &code);
      r300_shadow_write_stream(shadow, cb.words.data, cb.words.count);
      assert_true(r300_shadow_fs_code(shadow, &checker, &got));
      assert_memory_equal(got.insts, code.insts,
                          code.num_insts * sizeof(*code.insts));
      assert_memory_equal(got.tex, code.tex, code.num_tex * sizeof(*code.tex));
      assert_int_equal(got.nodes[0].num_alu, code.nodes[0].num_alu);
      assert_int_equal(r300_fs_num_slots(&got), r300_fs_num_slots(&code));
   }
   arena_finish(&arena);
}

static void
rejects_packets_that_run_past_the_end(void **state)
{
   const uint32_t words[] = {R300_PACKET2_FILLER, 0x000110f8, 1, 2,
                             0xc0011000,          0};
   const uint32_t *next = words, *end = words + ARRAY_SIZE(words);
   struct r300_packet packet;

   assert_true(r300_packet_read(&next, end, &packet) && packet.count == 0);
   assert_true(r300_packet_read(&next, end, &packet));
   assert_int_equal(packet.address + packet.step, R300_SC_SCISSOR1);
   assert_false(r300_packet_read(&next, end, &packet));
   assert_ptr_equal(next, words + 4);
}

/* Programs of random words, under settings that let a reader get to them. */
static void
emit_random_programs(struct r300_cmdbuf *cb, const struct r300_chip *chip,
                     uint64_t *seed)
{
   uint32_t vs_words[8][R300_VS_INST_WORDS], fs_words[8][R300_FS_INST_WORDS],
      tex[2];
   struct r300_fs_code fs = {fs_words, 8, .max_temp = 31};

   for (unsigned i = 0; i < 8; i++) {
      for (unsigned w = 0; w < R300_FS_INST_WORDS; w++)
         tex[i % 2] = vs_words[i][w % 4] = fs_words[i][w] = util_rand(seed);
      fs_words[i][3] &= r300_is_r500(chip) ? 0x7e07ffff : ~0u; /* a near jump */
   }
   if (!r300_is_r500(chip))
      fs = (struct r300_fs_code){fs_words,       8, 31, false, tex, 2,
                                 {{0, 2, 0, 8}}, 1};

   r300_emit_vs_code(cb, chip, &(struct r300_vs_code){vs_words, 8});
   r300_emit_fs_code(cb, chip, &fs);
   r300_emit_routing(cb, chip, &(struct r300_routing){.num_moves = 1});
   for (unsigned i = 0; i < 200; i++) {
      unsigned address = 4 * util_rand_below(seed, R300_NUM_REGS);
      if (r300_reg_is_writable(chip, address))
         r300_cb_reg(cb, address, util_rand(seed));
   }
   *r300_cb_packet3(cb, R300_PACKET3_DRAW_VBUF_2, 1) = util_rand(seed);
}

static void
random_streams_are_listed_and_faulted(void **state)
{
   uint64_t seed = 4;

   for (unsigned i = 0; i < 600; i++) {
      struct arena arena = {0};
      struct r300_cmdbuf cb = {&arena};
      struct strbuf text = {&arena}, listing = {&arena};
      struct diag_log log = {&arena};
      const struct r300_chip *chip = r300_chip_for_generation(i % 3);

      emit_random_programs(&cb, chip, &seed);
      r300_capture_print(&text, cb.words.data, cb.words.count);
      const struct diag_source *source = diag_add_source(
         &log, "random", strbuf_str(&text), strlen(strbuf_str(&text)));

      assert_false(r300_disasm_capture(&listing, &log, source, NULL));
      assert_non_null(strstr(strbuf_str(&listing), chip->name));
      assert_non_null(strstr(strbuf_str(&listing), "draw_vbuf_2"));
      arena_finish(&arena);
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(fp24_rounds_flushes_and_saturates),
      cmocka_unit_test(inline_constants_are_exact_and_normal),
      cmocka_unit_test(finds_chips),
      cmocka_unit_test(native_swizzles_ignore_unused_channels),
      cmocka_unit_test(encoding_undoes_decoding),
      cmocka_unit_test(long_r400_programs_survive_the_banks),
      cmocka_unit_test(rejects_packets_that_run_past_the_end),
      cmocka_unit_test(random_streams_are_listed_and_faulted),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
