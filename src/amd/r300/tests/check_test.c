/* SPDX-License-Identifier: MIT */

/* Each case breaks one thing in a legal program, and names the rule for it. */

#include "amd/r300/r300_emit.h"
#include "amd/r300/r300_shadow.h"
#include "util/tests/unit.h"

#define MAX_SLOTS 24

struct vs_slot {
   struct r300_pvs_dst dst;
   struct r300_pvs_src src[3];
};

/* Decoded, so that a case can change any field. */
struct program {
   const struct r300_chip *chip;
   uint32_t features;
   struct vs_slot v[MAX_SLOTS];
   struct r300_vs_code vs;
   struct r300_fs_inst f[MAX_SLOTS], tex[MAX_SLOTS];
   struct r300_fs_code fs;
   struct r300_routing rs;
   /* Written last, before a draw of triangles. */
   struct {
      unsigned address;
      uint32_t value;
   } writes[3];
};

static const struct r300_tex_operand t0 = {0, .swizzle = {0, 1, 2, 3}};
static const struct r300_tex_operand t1 = {1, .swizzle = {0, 1, 2, 3}};

static struct vs_slot
vs_move(enum r300_pvs_dst_file file, unsigned index)
{
   const struct r300_pvs_src input = {R300_PVS_SRC_INPUT,
                                      .swizzle = {0, 1, 2, 3}};
   return (struct vs_slot){
      {R300_VE_MAXIMUM, .file = file, .index = index, .writemask = 0xf},
      {input, input, input}};
}

/* temp * temp + temp, into t2 or the output. */
static struct r300_fs_inst
mad(enum r300_inst_type type, unsigned temp)
{
   struct r300_fs_inst inst = {type, .tex_sem_wait = true};

   inst.wmask = type == R300_INST_ALU ? 0xf : 0;
   inst.alu.omask = 0xf & ~inst.wmask;
   for (unsigned i = 0; i < 3; i++) {
      inst.alu.half[0].arg[i] = (struct r300_alu_arg){.swizzle = {0, 1, 2}};
      inst.alu.half[1].arg[i] = (struct r300_alu_arg){.swizzle = {3}};
   }
   inst.alu.half[0].src[0].index = inst.alu.half[1].src[0].index = temp;
   inst.alu.half[0].dst = inst.alu.half[1].dst = 2;
   return inst;
}

static struct r300_fs_inst
lookup(struct r300_tex_operand dst, struct r300_tex_operand src)
{
   return (struct r300_fs_inst){
      R300_INST_TEX, 0xf, .tex_sem_wait = true,
      .tex = {R300_TEX_LD, .sem_acquire = true, .dst = dst, .src = src}};
}

static struct r300_fs_inst
flow(uint32_t word, unsigned target)
{
   return (struct r300_fs_inst){R300_INST_FC, .alu_wait = true,
                                .fc = r500_us_fc_inst_unpack(word),
                                .fc_addr.jump_addr = target};
}

enum {
   LOOKUP,
   LOOP,
   TEST,
   IF,
   BREAK,
   ENDIF,
   BODY,
   ENDLOOP,
   OUT
};

static void
add_r500_code(struct program *p)
{
   p->f[LOOKUP] = lookup(t1, t0);
   p->f[LOOP] = flow(0x10000001, OUT);
   p->f[TEST] = mad(R300_INST_ALU, 1);
   p->f[TEST].alu.write_result = true;
   p->f[IF] = flow(0x12000f00, BODY);
   p->f[BREAK] = flow(0x1401ff05, OUT);
   p->f[ENDIF] = flow(0x01010020, BODY);
   p->f[BODY] = mad(R300_INST_ALU, 2);
   p->f[ENDLOOP] = flow(0x1000ff22, TEST);
   p->f[OUT] = mad(R300_INST_OUT, 2);
   p->fs = (struct r300_fs_code){.num_insts = OUT + 1,
                                 .max_temp = 2,
                                 .full_flow_control = true,
                                 .int_consts = {10},
                                 .num_int_consts = 1};

   p->vs.flow[p->vs.num_flow++] =
      (struct r300_vs_flow){R300_PVS_FLOW_LOOP, 1, 10, 3, 2};
}

static void
add_r300_code(struct program *p)
{
   p->tex[0] = lookup(t1, t0);
   p->f[0] = mad(R300_INST_ALU, 1);
   p->tex[1] = lookup(t0, t1);
   p->f[1] = mad(R300_INST_ALU, 0);
   p->f[2] = mad(R300_INST_OUT, 2);
   p->fs = (struct r300_fs_code){
      .num_insts = 3,
      .max_temp = 2,
      .num_tex = 2,
      .num_nodes = 2,
      .nodes = {{0, 1, 0, 1}, {1, 1, 1, 2, .writes_color = true}}};
}

static struct program
legal_program(const char *chip)
{
   struct program p = {
      .chip = r300_chip_by_name(chip),
      .features = ~0u,
      .v = {vs_move(R300_PVS_DST_OUT, 0), vs_move(R300_PVS_DST_TEMP, 0),
            vs_move(R300_PVS_DST_TEMP, 1), vs_move(R300_PVS_DST_TEMP, 2),
            vs_move(R300_PVS_DST_OUT, 1), vs_move(R300_PVS_DST_OUT, 2)},
      .vs = {.num_insts = 6,
             .num_consts = 2,
             .last_vtx_src_inst = 5,
             .num_slots = 10,
             .num_cntlrs = 5},
      .rs = {.colors = 1,
             .set_size = {4},
             .num_components = 4,
             .num_colors = 1,
             .num_moves = 1,
             .moves = {{true, 0, {0, 1, 2, 3}, R300_COL_WRITE_COLOR, 2}}},
   };

   (r300_is_r500(p.chip) ? add_r500_code : add_r300_code)(&p);
   return p;
}

static void
emit(struct r300_cmdbuf *cb, struct program *p)
{
   p->vs.insts = arena_zalloc(cb->arena, MAX_SLOTS * sizeof(*p->vs.insts));
   p->fs.insts = arena_zalloc(cb->arena, MAX_SLOTS * sizeof(*p->fs.insts));
   p->fs.tex = arena_array(cb->arena, uint32_t, MAX_SLOTS);

   for (unsigned i = 0; i < MAX_SLOTS; i++) {
      p->vs.insts[i][0] = r300_pvs_dst_pack(p->v[i].dst);
      for (unsigned s = 0; s < 3; s++)
         p->vs.insts[i][1 + s] = r300_pvs_src_pack(p->v[i].src[s]);
      (r300_is_r500(p->chip) ? r500_inst_encode
                             : r300_alu_encode)(&p->f[i], p->fs.insts[i]);
      p->fs.tex[i] = r300_tex_encode(&p->tex[i]);
   }

   r300_emit_vs_code(cb, p->chip, &p->vs);
   r300_emit_fs_code(cb, p->chip, &p->fs);
   r300_emit_routing(cb, p->chip, &p->rs);
   for (unsigned i = 0; i < ARRAY_SIZE(p->writes) && p->writes[i].address; i++)
      r300_cb_reg(cb, p->writes[i].address, p->writes[i].value);
}

static void
keep_first_rule(void *data, const char *rule, const char *message)
{
   const char **first = data;
   *first = **first ? *first : rule;
}

/* Goes by way of a command stream, as the simulator's programs do. */
static const char *
first_broken_rule(struct program *p)
{
   struct arena arena = {0};
   struct r300_cmdbuf cb = {&arena};
   struct r300_shadow *shadow = arena_new(&arena, struct r300_shadow);
   const char *rule = "";
   struct r300_checker checker = {p->chip, p->features, keep_first_rule, &rule};

   emit(&cb, p);
   shadow->chip = p->chip;
   r300_shadow_write_stream(shadow, cb.words.data, cb.words.count);

   if (r300_shadow_vs_code(shadow, &checker, &p->vs) &&
       r300_check_vs(&checker, &p->vs) &&
       r300_shadow_fs_code(shadow, &checker, &p->fs) &&
       r300_check_fs(&checker, &p->fs) &&
       r300_shadow_routing(shadow, &checker, &p->rs) &&
       r300_check_routing(&checker, &p->rs, &p->vs, &p->fs))
      r300_check_draw(&checker, shadow, &p->fs, R300_PRIM_TRIANGLES);
   arena_finish(&arena);
   return rule;
}

#define CASE(chip, rule, ...)                           \
   do {                                                 \
      struct program p = legal_program(chip);           \
      __VA_ARGS__;                                      \
      assert_string_equal(first_broken_rule(&p), rule); \
   } while (0)

#define WRITE(n, reg, word) \
   (p.writes[n].address = (reg), p.writes[n].value = (word))
#define TEMP(n) ((struct r300_pvs_src){R300_PVS_SRC_TEMP, .index = (n)})
#define CONST(n) ((struct r300_pvs_src){R300_PVS_SRC_CONST, .index = (n)})
#define RGB(slot) p.f[slot].alu.half[R300_HALF_RGB]
#define ALPHA(slot) p.f[slot].alu.half[R300_HALF_ALPHA]

/* clang-format off */
static void
accepts_legal_programs_without_unproven_features(void **state)
{
   CASE("rv380", "", p.features = 0);
   CASE("r420", "", p.features = 0);
   CASE("rv530", "", p.features = 0);
}

static void
vertex_instructions(void **state)
{
   CASE("r420", "vs-read-ports", p.v[1].src[0] = CONST(0), p.v[1].src[2] = CONST(1));
   CASE("r420", "vs-read-ports", p.v[1].src[2].index = 1);
   CASE("r420", "", p.v[1].src[0] = p.v[1].src[1] = CONST(1));
   CASE("r420", "vs-read-ports", p.v[4].src[0] = TEMP(0), p.v[4].src[1] = TEMP(1), p.v[4].src[2] = TEMP(2));
   CASE("r420", "", p.v[4].src[0] = TEMP(0), p.v[4].src[1] = TEMP(1), p.v[4].src[2] = TEMP(2),
                    p.v[4].dst.macro = true, p.v[4].dst.opcode = R300_MACRO_2CLK_MADD);
   CASE("r420", "vs-macro", p.v[4].dst.macro = true, p.v[4].dst.opcode = R300_MACRO_2CLK_MADD);
   CASE("r420", "vs-opcode", p.v[1].dst.opcode = R300_VE_SET_EQUAL);
   CASE("rv530", "vs-opcode", p.v[1].dst.opcode = 29);
   CASE("rv380", "vs-opcode", p.v[1].dst.math = true, p.v[1].dst.opcode = R300_ME_SIN);
   CASE("r420", "", p.v[1].dst.math = true, p.v[1].dst.opcode = R300_ME_SIN);
   CASE("r420", "vs-modifier", p.v[1].src[0].abs = true);
   CASE("r420", "vs-modifier", p.v[1].dst.ve_sat = true);
   CASE("r420", "vs-register-range", p.v[1].dst.index = 32);
   CASE("r420", "vs-register-range", p.v[1].src[0] = CONST(2));
   CASE("r420", "vs-addressing", p.v[4].src[0] = TEMP(0), p.v[4].src[0].addr_mode = R300_PVS_ADDR_A0);
   CASE("r420", "vs-a0", p.v[1].dst.file = R300_PVS_DST_A0);
   CASE("r420", "vs-dual-math", p.v[1].dst.dual_math = true, p.v[1].dst.opcode = R300_VE_MULTIPLY_ADD);
   CASE("r420", "unproven-feature", p.features = 0, p.v[1].dst.file = R300_PVS_DST_ALT_TEMP);
}

static void
vertex_programs(void **state)
{
   CASE("rv380", "vs-length", p.vs.num_insts = 3);
   CASE("r420", "vs-position", p.v[0].dst.writemask = 7);
   CASE("r420", "vs-milestones", p.vs.last_vtx_src_inst = 4);
   CASE("r420", "vs-milestones", p.vs.xyzw_valid_inst = 6);
   CASE("rv530", "vs-milestones", p.v[2] = p.v[0], p.vs.xyzw_valid_inst = 3);
   CASE("r420", "vs-sizing", p.v[1].dst.index = 14);
   CASE("rv530", "vs-loop-count", p.vs.flow[0].count_or_target = 0);
   CASE("rv530", "vs-loop-count", p.vs.flow[0].count_or_target = 255);
   CASE("rv530", "vs-loop-layout", p.vs.flow[0].last_inst = 5);
   CASE("rv530", "vs-loop-layout", p.vs.flow[p.vs.num_flow++] = (struct r300_vs_flow){R300_PVS_FLOW_LOOP, 2, 5, 3, 3});
   CASE("rv530", "vs-loop-depth", p.vs.num_insts = 11;
        for (p.vs.num_flow = 0; p.vs.num_flow < 5; p.vs.num_flow++) {
           unsigned i = p.vs.num_flow;
           p.vs.flow[i] = (struct r300_vs_flow){R300_PVS_FLOW_LOOP, i, 2, 9 - i, i + 1};
        });
   CASE("rv530", "vs-unproven-flow", p.vs.flow[0].op = R300_PVS_FLOW_JUMP);
   CASE("r420", "vs-code-window", WRITE(0, R300_VAP_PVS_CODE_CNTL_0, 1));
}

static void
fragment_instructions(void **state)
{
   CASE("rv380", "fs-opcode", ALPHA(0).op = R300_ALPHA_SIN);
   CASE("rv380", "fs-opcode", p.tex[0].tex.op = R300_TEX_LOD);
   CASE("rv380", "fs-omod", RGB(0).op = R300_RGB_MAX, RGB(0).omod = R300_OMOD_OFF);
   CASE("rv530", "", RGB(BODY).op = R300_RGB_MAX, RGB(BODY).omod = R300_OMOD_OFF);
   CASE("rv530", "fs-omod", RGB(BODY).omod = R300_OMOD_OFF);
   CASE("rv530", "fs-select", RGB(BODY).arg[2].swizzle[1] = R300_SWIZZLE_UNUSED);
   CASE("rv380", "fs-pairing", ALPHA(0).op = R300_ALPHA_DP);
   CASE("rv380", "fs-pairing", RGB(0).op = R300_RGB_DP4, p.f[0].wmask = 1);
   CASE("rv380", "fs-pairing", RGB(0).op = R300_RGB_SOP);
   CASE("rv380", "fs-pixsize", RGB(0).src[0].index = 3);
   CASE("rv380", "", RGB(0).src[1].index = 3);
   CASE("rv380", "fs-limits", WRITE(0, R300_US_PIXSIZE, 32));
   CASE("rv380", "fs-nop", RGB(2).arg[0].sel = R300_SEL_SRCP);
   CASE("rv380", "", RGB(2).arg[0].sel = R300_SEL_SRCP, p.f[1].nop = true);
   CASE("rv380", "", RGB(2).arg[0].sel = R300_SEL_SRCP, p.f[1].wmask = 8);
   CASE("rv380", "fs-depth", p.fs.writes_depth = true);
   CASE("rv380", "fs-depth", WRITE(0, R300_US_W_FMT, 1));
   CASE("rv530", "fs-inline-denormal", RGB(BODY).src[0].file = R300_FILE_INLINE);
   CASE("rv530", "fs-output-type", p.f[OUT].alu.write_result = true);
   CASE("rv530", "fs-derivative-swizzle", ALPHA(BODY).op = R300_ALPHA_MDH, ALPHA(BODY).arg[0].swizzle[0] = 0);
   CASE("rv380", "unproven-feature", p.features = ~R300_FEATURE_FS_D2A, RGB(0).op = R300_RGB_D2A);
   CASE("rv380", "unproven-feature", p.features = 0, p.f[2].wmask = 1);
}

static void
nodes(void **state)
{
   CASE("rv380", "fs-indirection", p.fs.nodes[1].num_tex = 2, p.fs.num_tex = 3, p.tex[2] = lookup(t1, t0));
   CASE("rv380", "fs-indirection", p.fs.nodes[1].num_tex = 2, p.fs.num_tex = 3, p.tex[2] = p.tex[1]);
   CASE("rv380", "fs-node-output", p.f[0] = p.f[2]);
   CASE("rv380", "fs-node-output", p.fs.nodes[1].writes_color = false);
   CASE("rv380", "fs-node-layout", p.fs.nodes[1].first_alu = 0);
   CASE("r420", "fs-code-bank", WRITE(0, R400_US_CODE_BANK, 1));
   CASE("r420", "fs-code-bank", WRITE(0, R300_US_PIXSIZE, 40));
   CASE("r420", "fs-code-window", WRITE(0, R300_US_CODE_OFFSET, 1));
}

static void
flow_control(void **state)
{
   CASE("rv530", "fs-last", p.f[OUT].tex_sem_wait = false);
   CASE("rv530", "fs-semaphore", p.f[TEST].tex_sem_wait = false);
   CASE("rv530", "fs-semaphore", p.f[LOOKUP].tex.sem_acquire = false);
   CASE("rv530", "fs-semaphore", p.f[LOOKUP].tex_sem_wait = false);
   /* A lookup at the end of the body reaches the test only round the loop. */
   CASE("rv530", "", p.f[LOOP].tex_sem_wait = true, p.f[TEST].tex_sem_wait = false);
   CASE("rv530", "fs-semaphore", p.f[LOOP].tex_sem_wait = true, p.f[TEST].tex_sem_wait = false,
                                 p.f[BODY] = lookup(t1, t0));
   CASE("rv530", "fs-kill-wait", p.f[LOOKUP].tex.op = R300_TEX_KILL);
   CASE("rv530", "fs-alu-wait", p.f[IF].alu_wait = false);
   CASE("rv530", "fs-alu-result", p.f[TEST].alu.write_result = false);
   CASE("rv530", "fs-predicate", p.f[IF].fc.jump_func = R300_JUMP_IF_PREDICATE);
   CASE("rv530", "fs-full-flow-control", p.fs.full_flow_control = false);
   CASE("rv530", "fs-loop-constant", p.fs.num_int_consts = 0);
   CASE("rv530", "fs-nesting", p.f[BREAK].fc.b_pop_cnt = 0);
   CASE("rv530", "fs-nesting", p.f[BREAK].fc.op = R300_FC_BREAKREP);
   CASE("rv530", "fs-nesting", p.f[ENDIF] = p.f[BODY]);
   CASE("rv530", "fs-jump-target", p.f[BREAK].fc_addr.jump_addr = ENDLOOP);
   CASE("rv530", "fs-jump-target", p.f[IF].fc_addr.jump_addr = TEST);
   CASE("rv530", "fs-unproven-flow", p.f[IF].fc.a_op = R300_ADDRESS_PUSH);
   CASE("rv530", "fs-loop-index", RGB(OUT).src[0].relative = true);
   CASE("rv530", "", RGB(BODY).src[0].relative = true);
}

static void
routing(void **state)
{
   CASE("rv380", "rs-component-count", p.rs.num_components = 8);
   CASE("rv380", "rs-color-count", p.rs.num_colors = 2);
   CASE("rv380", "rs-empty", p.rs = (struct r300_routing){.num_moves = 1});
   CASE("rv380", "rs-set-size", p.rs.set_size[0] = 1);
   CASE("rv380", "rs-set-source", p.rs.set_source[0] = R300_TEX_SOURCE_ST);
   CASE("rv380", "rs-unlisted", p.rs.set_size[1] = 4, p.rs.num_components = 8);
   CASE("rv380", "rs-color-set", p.rs.colors = 2);
   CASE("rv530", "rs-face-two-sided", p.rs.colors = 0xf, p.rs.num_colors = p.rs.num_moves = 3,
                                      p.rs.moves[2].write_color = R300_COL_WRITE_FACE);
   CASE("rv530", "rs-pointer", p.rs.moves[0].tex[3] = 4);
   CASE("rv530", "rs-pointer", p.rs.moves[0].color = 1);
   CASE("rv380", "rs-unproven", p.rs.moves[0].color_format = R300_COL_FMT_RGB1);
   CASE("rv380", "rs-temp", p.rs.moves[0].color_temp = 0);
   CASE("rv380", "rs-temp", p.rs.moves[0].tex_temp = 3);
   CASE("rv380", "rs-vertex-outputs", p.v[5].dst.index = 3);
   CASE("rv380", "rs-length", WRITE(0, R300_RS_INST_COUNT, 8));
   CASE("rv380", "unproven-feature", p.features = 0, p.rs.moves[0].tex[0] = 1);
}

static void
draws(void **state)
{
   const uint32_t z_write = r300_pack(r300_zb_cntl, .z_enable = true, .z_write = true);

   CASE("rv380", "draw-kill-texture", p.tex[1].tex.op = R300_TEX_KILL);
   CASE("rv380", "", p.tex[1].tex.op = R300_TEX_KILL, WRITE(0, R300_TX_ENABLE, 1), WRITE(1, R300_ZB_ZTOP, 1));
   CASE("rv380", "draw-ztop", p.tex[1].tex.op = R300_TEX_KILL, WRITE(0, R300_ZB_CNTL, z_write),
                              WRITE(1, R300_ZB_ZTOP, 1), WRITE(2, R300_ZB_ZSTENCILCNTL, R300_ZS_FUNC_LESS));
   CASE("rv380", "draw-sprite", p.rs.set_source[1] = R300_TEX_SOURCE_ST, p.rs.num_components = 6,
                                p.rs.num_moves = 2);
}
/* clang-format on */

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(accepts_legal_programs_without_unproven_features),
      cmocka_unit_test(vertex_instructions),
      cmocka_unit_test(vertex_programs),
      cmocka_unit_test(fragment_instructions),
      cmocka_unit_test(nodes),
      cmocka_unit_test(flow_control),
      cmocka_unit_test(routing),
      cmocka_unit_test(draws),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
