/* SPDX-License-Identifier: MIT */

#include "scene.h"

#include <stdio.h>
#include <stdlib.h>

#include "amd/r300-sim/sim_format.h"

#define DATA_BYTES 16384
#define VERTEX_DWORDS (sizeof(struct scene_vertex) / 4)

void
scene_reg(struct scene *scene, unsigned address, uint32_t value)
{
   r300_cb_reg(&scene->cb, address, value);
}

void
scene_relocation(struct scene *scene, enum scene_buffer buffer)
{
   *r300_cb_packet3(&scene->cb, R300_PACKET3_NOP, 1) =
      buffer * R300_RELOC_WORDS;
}

void
scene_address(struct scene *scene, unsigned address, enum scene_buffer buffer,
              uint32_t offset)
{
   scene_reg(scene, address, offset);
   scene_relocation(scene, buffer);
}

uint32_t
scene_corner(const struct scene *scene, unsigned x, unsigned y)
{
   unsigned offset = scene->chip->scissor_offset;
   return r300_pack(r300_sc_corner, x + offset, y + offset);
}

static void
set_plain_state(struct scene *scene)
{
   static const uint32_t writes[][2] = {
      {R300_GB_SELECT},
      {R300_GB_AA_CONFIG},
      {R300_GB_MSPOS0, 0x66666666},
      {R300_GB_MSPOS1, 0x06666666},
      {R300_GA_OFFSET},
      {R300_GA_POLY_MODE},
      {R300_GA_LINE_STIPPLE_CONFIG},
      {R300_GA_LINE_CNTL, 0x20006},
      {R300_GA_ROUND_MODE, 1},
      {R300_SU_TEX_WRAP},
      {R300_SU_CULL_MODE, 4},
      {R300_SU_POLY_OFFSET_ENABLE},
      {R300_SU_DEPTH_SCALE, 0x4b7fffff},
      {R300_SU_DEPTH_OFFSET},
      {R300_SC_SCREENDOOR, 0xffffff},
      {R300_SC_EDGERULE, 0x2da49525},
      {R300_SC_CLIP_RULE, 0xffff},
      {R300_FG_FOG_BLEND},
      {R300_FG_ALPHA_FUNC},
      {R300_ZB_CNTL},
      {R300_ZB_BW_CNTL},
      {R300_RB3D_AARESOLVE_CTL},
      {R300_RB3D_DITHER_CTL},
      {R300_RB3D_CCTL},
      {R300_RB3D_BLENDCNTL},
      {R300_RB3D_ROPCNTL},
      {R300_RB3D_COLOR_CHANNEL_MASK, 0xf},
      {R300_US_OUT_FMT(1), R300_OUT_FMT_UNUSED},
      {R300_US_OUT_FMT(2), R300_OUT_FMT_UNUSED},
      {R300_US_OUT_FMT(3), R300_OUT_FMT_UNUSED},
      {R300_TX_ENABLE},
      {R300_VAP_CLIP_CNTL},
      {R300_VAP_VTE_CNTL, 0x43f},
      {R300_VAP_VTX_SIZE, VERTEX_DWORDS},
      {R300_VAP_PROG_STREAM_CNTL(0), 0x21030003},
      {R300_VAP_PROG_STREAM_CNTL_EXT(0), 0xf688f688},
   };

   for (unsigned i = 0; i < ARRAY_SIZE(writes); i++)
      scene_reg(scene, writes[i][0], writes[i][1]);
   for (unsigned i = 0; i < 4; i++)
      scene_reg(scene, R300_VAP_GB_VERT_CLIP_ADJ + 4 * i, fui(1));
   for (unsigned i = 0; i < R300_VAP_VPORT_LENGTH; i++)
      scene_reg(scene, R300_VAP_VPORT(i),
                fui(i < 4 ? scene->size / 2.0f : 0.5f));

   if (r300_is_r500(scene->chip)) {
      scene_reg(scene, R500_VAP_TEX_TO_COLOR_CNTL, 0);
      scene_reg(scene, R500_GA_COLOR_CONTROL_PS3, 0);
      scene_reg(scene, R500_SU_TEX_WRAP_PS3, 0);
      scene_reg(scene, R500_VAP_INDEX_OFFSET, 0);
   }
}

static void
set_target(struct scene *scene, enum r300_color_format in_buffer,
           enum r300_out_fmt out)
{
   scene_reg(scene, R300_SC_SCISSOR0, scene_corner(scene, 0, 0));
   scene_reg(scene, R300_SC_SCISSOR1,
             scene_corner(scene, scene->size - 1, scene->size - 1));
   scene_address(scene, R300_RB3D_COLOROFFSET(0), SCENE_COLOR, 0);
   scene_set(scene, R300_RB3D_COLORPITCH(0), r300_rb3d_colorpitch, scene->size,
             .format = in_buffer);
   scene_set(scene, R300_US_OUT_FMT(0), r300_us_out_fmt, out,
             {R300_OUT_SEL_R, R300_OUT_SEL_G, R300_OUT_SEL_B, R300_OUT_SEL_A});
}

static void
set_copying_programs(struct scene *scene)
{
   const struct r300_routing routing = {
      .set_size = {4},
      .num_components = 4,
      .moves = {{.write_tex = true, .tex = {0, 1, 2, 3}}},
      .num_moves = 1,
   };
   uint32_t moves[4][R300_VS_INST_WORDS] = {
      {0x00f00203, 0x00d10001, 0x01248001, 0x01248001}, /* o0 = i0 + 0 */
      {0x00f02203, 0x00d10021, 0x01248021, 0x01248021}, /* o1 = i1 + 0 */
   };
   struct r300_fs_inst copy = fs_output_temp(0);

   if (r300_has_vertex_unit(scene->chip)) {
      scene_vs(scene, (struct r300_vs_code){moves, ARRAY_SIZE(moves)});
   } else {
      r300_emit_vs_code(&scene->cb, scene->chip, NULL);
      scene_reg(scene, R300_VAP_PROG_STREAM_CNTL(0), 0x26030003);
   }
   r300_emit_routing(&scene->cb, scene->chip, &routing);
   scene_fs(scene, &copy, 1, (struct r300_fs_code){0});
}

struct scene *
scene_create(const char *chip, unsigned size)
{
   const size_t bytes[] = {16 * size * size, 4 * size * size, DATA_BYTES};
   struct scene *scene = calloc(1, sizeof(*scene));

   scene->chip = r300_chip_by_name(chip);
   scene->cb.arena = &scene->arena;
   scene->size = size;

   /* Each is an allocation of its own, for the sanitizers to guard. */
   for (unsigned i = 0; i < SCENE_NUM_BUFFERS; i++)
      scene->buffers[i] =
         (struct r300_sim_buffer){calloc(1, bytes[i]), bytes[i]};

   set_plain_state(scene);
   set_target(scene, R300_COLOR_FORMAT_ARGB32323232, R300_OUT_FMT_C4_32_FP);
   set_copying_programs(scene);
   return scene;
}

void
scene_destroy(struct scene *scene)
{
   for (unsigned i = 0; i < SCENE_NUM_BUFFERS; i++)
      free(scene->buffers[i].data);
   arena_finish(&scene->arena);
   free(scene);
}

void
scene_use_rgba8(struct scene *scene)
{
   set_target(scene, R300_COLOR_FORMAT_ARGB8888, R300_OUT_FMT_C4_8);
}

void
scene_use_depth(struct scene *scene)
{
   scene_address(scene, R300_ZB_DEPTHOFFSET, SCENE_DEPTH, 0);
   scene_reg(scene, R300_ZB_DEPTHPITCH, scene->size);
   scene_reg(scene, R300_ZB_FORMAT, R300_DEPTH_24_8);
   scene_set(scene, R300_ZB_CNTL, r300_zb_cntl, .z_enable = true,
             .z_write = true);
   scene_set(scene, R300_ZB_ZSTENCILCNTL, r300_zb_zstencilcntl,
             R300_ZS_FUNC_GREATER);
}

void
scene_use_texture(struct scene *scene, enum scene_buffer buffer, unsigned size)
{
   scene_reg(scene, R300_TX_INVALTAGS, 0);
   scene_reg(scene, R300_TX_ENABLE, 1);
   scene_set(scene, R300_TX_FILTER0(0), r300_tx_filter0,
             .mag_filter = R300_FILTER_POINT, .min_filter = R300_FILTER_POINT);
   scene_reg(scene, R300_TX_FILTER1(0), 0);
   scene_set(scene, R300_TX_FORMAT0(0), r300_tx_format0, size - 1, size - 1);
   scene_set(scene, R300_TX_FORMAT1(0), r300_tx_format1,
             R300_TX_FORMAT_32F_32F_32F_32F, .sel_rgb = {0, 1, 2},
             .sel_alpha = 3);
   scene_reg(scene, R300_TX_FORMAT2(0), 0);
   scene_address(scene, R300_TX_OFFSET(0), buffer, 0);
}

void
scene_vs(struct scene *scene, struct r300_vs_code code)
{
   r300_vs_code_finish(scene->chip, &code, 2);
   r300_emit_vs_code(&scene->cb, scene->chip, &code);
}

/* Before R500 the program is one node, so its lookups must come first. */
void
scene_fs(struct scene *scene, const struct r300_fs_inst *insts, unsigned count,
         struct r300_fs_code code)
{
   uint32_t words[R300_FS_MAX_INSTS][R300_FS_INST_WORDS],
      tex[R300_FS_MAX_INSTS];

   code.insts = words;
   code.tex = tex;
   code.max_temp = 7;
   for (unsigned i = 0; i < count; i++) {
      struct r300_fs_inst inst = insts[i];

      inst.tex_sem_wait = true;
      if (r300_is_r500(scene->chip))
         r500_inst_encode(&inst, words[code.num_insts++]);
      else if (inst.type == R300_INST_TEX)
         tex[code.num_tex++] = r300_tex_encode(&inst);
      else
         r300_alu_encode(&inst, words[code.num_insts++]);
   }
   if (!r300_is_r500(scene->chip))
      code.nodes[code.num_nodes++] = (struct r300_fs_node){
         0, code.num_tex, 0, code.num_insts, true, code.writes_depth};
   r300_emit_fs_code(&scene->cb, scene->chip, &code);
}

void
scene_draw(struct scene *scene, enum r300_prim prim,
           const struct scene_vertex *vertices, unsigned count)
{
   uint32_t *body = r300_cb_packet3(&scene->cb, R300_PACKET3_DRAW_IMMD_2,
                                    1 + count * VERTEX_DWORDS);

   body[0] =
      r300_pack(r300_vf_cntl, prim, R300_WALK_IMMEDIATE, .num_vertices = count);
   memcpy(body + 1, vertices, count * sizeof(*vertices));
}

void
scene_draw_coordinates(struct scene *scene, float z)
{
   float n = scene->size;
   const struct scene_vertex corners[] = {
      {{-1, -1, z, 1}, {0, 0, 0, 1}},
      {{1, -1, z, 1}, {n, 0, 0, 1}},
      {{-1, 1, z, 1}, {0, n, 0, 1}},
      {{1, 1, z, 1}, {n, n, 0, 1}},
   };

   scene_draw(scene, R300_PRIM_TRIANGLE_STRIP, corners, 4);
}

void
scene_draw_constant(struct scene *scene, const float attribute[4])
{
   struct scene_vertex corners[] = {
      {{-1, -1, 0, 1}}, {{3, -1, 0, 1}}, {{-1, 3, 0, 1}}};

   for (unsigned i = 0; i < 3; i++)
      memcpy(corners[i].attribute, attribute, sizeof(corners[i].attribute));
   scene_draw(scene, R300_PRIM_TRIANGLES, corners, 3);
}

static void
keep_message(void *data, enum r300_sim_severity severity, const char *message)
{
   struct scene *scene = data;
   snprintf(scene->message, sizeof(scene->message), "%s", message);
}

bool
scene_run(struct scene *scene)
{
   struct r300_sim *sim = r300_sim_create(&(struct r300_sim_options){
      scene->chip, !scene->lenient, keep_message, scene});

   scene->message[0] = '\0';
   bool ok = r300_sim_submit(sim, scene->cb.words.data, scene->cb.words.count,
                             scene->buffers, SCENE_NUM_BUFFERS);
   r300_sim_destroy(sim);
   return ok;
}

float
scene_load(const struct scene *scene, enum scene_buffer buffer, size_t index)
{
   return uif(sim_load((uint8_t *)scene->buffers[buffer].data + 4 * index, 4));
}

void
scene_store(struct scene *scene, enum scene_buffer buffer, size_t index,
            float value)
{
   sim_store((uint8_t *)scene->buffers[buffer].data + 4 * index, 4, fui(value));
}

struct r300_fs_inst
fs_alu(enum r300_rgb_op rgb, enum r300_alpha_op alpha, unsigned dst,
       struct operand a, struct operand b, struct operand c)
{
   static const char letters[] = "rgba0h1";
   const struct operand operands[] = {a, b, c};
   struct r300_fs_inst inst = {
      R300_INST_ALU, 0xf,
      .alu.half = {{.op = rgb, .dst = dst}, {.op = alpha, .dst = dst}}};

   for (unsigned n = 0; n < 3; n++) {
      for (unsigned channel = 0; channel < 4; channel++) {
         struct r300_alu_half *half = &inst.alu.half[channel == 3];

         half->src[n] = operands[n].src;
         half->arg[n].sel = n;
         half->arg[n].mod = operands[n].mod;
         half->arg[n].swizzle[channel % 3] =
            strchr(letters, operands[n].swizzle[channel]) - letters;
      }
   }
   return inst;
}

struct r300_fs_inst
fs_mad(unsigned dst, struct operand a, struct operand b, struct operand c)
{
   return fs_alu(R300_RGB_MAD, R300_ALPHA_MAD, dst, a, b, c);
}

struct r300_fs_inst
fs_tex(enum r300_tex_op op, unsigned dst, unsigned src)
{
   return (struct r300_fs_inst){R300_INST_TEX, 0xf,
                                .tex = {op, .sem_acquire = true,
                                        .dst = {dst, .swizzle = {0, 1, 2, 3}},
                                        .src = {src, .swizzle = {0, 1, 2, 3}}}};
}

struct r300_fs_inst
fs_output(struct r300_fs_inst inst)
{
   inst.type = R300_INST_OUT;
   inst.alu.omask = inst.wmask;
   inst.wmask = 0;
   return inst;
}

struct r300_fs_inst
fs_output_temp(unsigned index)
{
   return fs_output(fs_mad(0, TEMP(index, "rgba"), ONE, ZERO));
}
