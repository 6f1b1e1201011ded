/* SPDX-License-Identifier: MIT */

/* Fragment instructions of R500, to and from their six words. */

#include "amd/r300/r300_fs_inst.h"

/* Addresses from here up, without the constant bit, are inline constants. */
#define INLINE_ADDR 0x80

static uint32_t
encode_sources(const struct r300_alu_half *half)
{
   struct r500_us_alu_addr fields = {.srcp_op = half->srcp_op};

   for (unsigned i = 0; i < 3; i++) {
      const struct r300_alu_src *src = &half->src[i];
      assert(src->file == R300_FILE_CONST || src->index < INLINE_ADDR);
      fields.addr[i] =
         src->index + INLINE_ADDR * (src->file == R300_FILE_INLINE);
      fields.is_const[i] = src->file == R300_FILE_CONST;
      fields.relative[i] = src->relative;
   }
   return r500_us_alu_addr_pack(fields);
}

static void
encode_alu(const struct r300_alu_inst *alu, uint32_t *words)
{
   const struct r300_alu_half *rgb = &alu->half[R300_HALF_RGB];
   const struct r300_alu_half *alpha = &alu->half[R300_HALF_ALPHA];
   const struct r300_alu_arg *v = rgb->arg, *s = alpha->arg;

   words[0] |= r300_pack(r500_us_cmn_inst, .omask = alu->omask,
                         .rgb_clamp = rgb->clamp, .alpha_clamp = alpha->clamp,
                         .result_from_alpha = alu->result_from_alpha,
                         .result_test = alu->result_test);
   words[1] = encode_sources(rgb);
   words[2] = encode_sources(alpha);
   words[3] =
      r300_pack(r500_us_alu_rgb_inst, .sel = {v[0].sel, v[1].sel},
                .red = {v[0].swizzle[0], v[1].swizzle[0]},
                .green = {v[0].swizzle[1], v[1].swizzle[1]},
                .blue = {v[0].swizzle[2], v[1].swizzle[2]},
                .mod = {v[0].mod, v[1].mod}, .omod = rgb->omod,
                .target = rgb->target, .write_result = alu->write_result);
   words[4] = r300_pack(
      r500_us_alu_alpha_inst, .op = alpha->op, .dst = alpha->dst,
      .dst_relative = alpha->dst_relative, .sel = {s[0].sel, s[1].sel},
      .swizzle = {s[0].swizzle[0], s[1].swizzle[0]},
      .mod = {s[0].mod, s[1].mod}, .omod = alpha->omod, .target = alpha->target,
      .write_depth = alu->write_depth);
   words[5] = r300_pack(
      r500_us_alu_rgba_inst, .op = rgb->op, .dst = rgb->dst,
      .dst_relative = rgb->dst_relative, .rgb_sel = v[2].sel,
      .rgb_swizzle = {v[2].swizzle[0], v[2].swizzle[1], v[2].swizzle[2]},
      .rgb_mod = v[2].mod, .alpha_sel = s[2].sel,
      .alpha_swizzle = s[2].swizzle[0], .alpha_mod = s[2].mod);
}

static uint32_t
encode_operand(const struct r300_tex_operand *operand)
{
   const uint8_t *swizzle = operand->swizzle;
   return r300_pack(
      r500_us_tex_operand, .index = operand->index,
      .relative = operand->relative,
      .swizzle = {swizzle[0], swizzle[1], swizzle[2], swizzle[3]});
}

static void
encode_tex(const struct r300_tex_inst *tex, uint32_t *words)
{
   words[1] = r300_pack(r500_us_tex_inst, .unit = tex->unit, .op = tex->op,
                        .sem_acquire = tex->sem_acquire,
                        .ignore_uncovered = tex->ignore_uncovered,
                        .unscaled = tex->unscaled);
   words[2] = r300_pack(r500_us_tex_addr,
                        {encode_operand(&tex->src), encode_operand(&tex->dst)});
   words[3] = r300_pack(r500_us_tex_addr,
                        {encode_operand(&tex->dx), encode_operand(&tex->dy)});
}

void
r500_inst_encode(const struct r300_fs_inst *inst, uint32_t *words)
{
   memset(words, 0, R300_FS_INST_WORDS * sizeof(*words));
   words[0] = r300_pack(
      r500_us_cmn_inst, .type = inst->type, .wmask = inst->wmask,
      .nop = inst->nop, .tex_sem_wait = inst->tex_sem_wait,
      .alu_wait = inst->alu_wait, .write_inactive = inst->write_inactive,
      .last = inst->last, .rgb_pred_sel = inst->pred_sel[R300_HALF_RGB],
      .rgb_pred_inv = inst->pred_inv[R300_HALF_RGB],
      .alpha_pred_sel = inst->pred_sel[R300_HALF_ALPHA],
      .alpha_pred_inv = inst->pred_inv[R300_HALF_ALPHA]);

   if (inst->type == R300_INST_TEX) {
      encode_tex(&inst->tex, words);
   } else if (inst->type == R300_INST_FC) {
      words[2] = r500_us_fc_inst_pack(inst->fc);
      words[3] = r500_us_fc_addr_pack(inst->fc_addr);
   } else {
      encode_alu(&inst->alu, words);
   }
}

R300_INLINE void
decode_sources(uint32_t word, struct r300_alu_half *half)
{
   struct r500_us_alu_addr fields = r500_us_alu_addr_unpack(word);

#pragma GCC unroll 3
   for (unsigned i = 0; i < 3; i++) {
      struct r300_alu_src *src = &half->src[i];
      bool is_inline = !fields.is_const[i] && fields.addr[i] >= INLINE_ADDR;
      src->file = fields.is_const[i] ? R300_FILE_CONST
                  : is_inline        ? R300_FILE_INLINE
                                     : R300_FILE_TEMP;
      src->index = fields.addr[i] - INLINE_ADDR * is_inline;
      src->relative = fields.relative[i];
   }
   half->srcp_op = fields.srcp_op;
}

static void
decode_alu(const uint32_t *words, struct r300_alu_inst *alu)
{
   struct r500_us_cmn_inst cmn = r500_us_cmn_inst_unpack(words[0]);
   struct r500_us_alu_rgb_inst v = r500_us_alu_rgb_inst_unpack(words[3]);
   struct r500_us_alu_alpha_inst s = r500_us_alu_alpha_inst_unpack(words[4]);
   struct r500_us_alu_rgba_inst c = r500_us_alu_rgba_inst_unpack(words[5]);

   *alu = (struct r300_alu_inst){
      .half[R300_HALF_RGB] =
         {
            .arg[0] = {v.sel[0], {v.red[0], v.green[0], v.blue[0]}, v.mod[0]},
            .arg[1] = {v.sel[1], {v.red[1], v.green[1], v.blue[1]}, v.mod[1]},
            .arg[2] = {c.rgb_sel,
                       {c.rgb_swizzle[0], c.rgb_swizzle[1], c.rgb_swizzle[2]},
                       c.rgb_mod},
            .op = c.op,
            .omod = v.omod,
            .clamp = cmn.rgb_clamp,
            .dst = c.dst,
            .dst_relative = c.dst_relative,
            .target = v.target,
         },
      .half[R300_HALF_ALPHA] =
         {
            .arg[0] = {s.sel[0], {s.swizzle[0]}, s.mod[0]},
            .arg[1] = {s.sel[1], {s.swizzle[1]}, s.mod[1]},
            .arg[2] = {c.alpha_sel, {c.alpha_swizzle}, c.alpha_mod},
            .op = s.op,
            .omod = s.omod,
            .clamp = cmn.alpha_clamp,
            .dst = s.dst,
            .dst_relative = s.dst_relative,
            .target = s.target,
         },
      .omask = cmn.omask,
      .write_depth = s.write_depth,
      .write_result = v.write_result,
      .result_from_alpha = cmn.result_from_alpha,
      .result_test = cmn.result_test,
   };
   decode_sources(words[1], &alu->half[R300_HALF_RGB]);
   decode_sources(words[2], &alu->half[R300_HALF_ALPHA]);
}

static struct r300_tex_operand
decode_operand(uint32_t word, unsigned which)
{
   struct r500_us_tex_operand fields =
      r500_us_tex_operand_unpack(r500_us_tex_addr_unpack(word).operand[which]);
   const unsigned *swizzle = fields.swizzle;

   return (struct r300_tex_operand){
      fields.index,
      fields.relative,
      {swizzle[0], swizzle[1], swizzle[2], swizzle[3]},
   };
}

static void
decode_tex(const uint32_t *words, struct r300_tex_inst *tex)
{
   struct r500_us_tex_inst fields = r500_us_tex_inst_unpack(words[1]);

   *tex = (struct r300_tex_inst){
      .op = fields.op,
      .unit = fields.unit,
      .sem_acquire = fields.sem_acquire,
      .ignore_uncovered = fields.ignore_uncovered,
      .unscaled = fields.unscaled,
      .src = decode_operand(words[2], 0),
      .dst = decode_operand(words[2], 1),
      .dx = decode_operand(words[3], 0),
      .dy = decode_operand(words[3], 1),
   };
}

void
r500_inst_decode(const uint32_t *words, struct r300_fs_inst *inst)
{
   struct r500_us_cmn_inst cmn = r500_us_cmn_inst_unpack(words[0]);

   inst->type = cmn.type;
   inst->wmask = cmn.wmask;
   inst->nop = cmn.nop;
   inst->tex_sem_wait = cmn.tex_sem_wait;
   inst->alu_wait = cmn.alu_wait;
   inst->write_inactive = cmn.write_inactive;
   inst->last = cmn.last;
   inst->pred_sel[R300_HALF_RGB] = cmn.rgb_pred_sel;
   inst->pred_inv[R300_HALF_RGB] = cmn.rgb_pred_inv;
   inst->pred_sel[R300_HALF_ALPHA] = cmn.alpha_pred_sel;
   inst->pred_inv[R300_HALF_ALPHA] = cmn.alpha_pred_inv;

   if (inst->type == R300_INST_TEX) {
      decode_tex(words, &inst->tex);
   } else if (inst->type == R300_INST_FC) {
      inst->fc = r500_us_fc_inst_unpack(words[2]);
      inst->fc_addr = r500_us_fc_addr_unpack(words[3]);
   } else {
      decode_alu(words, &inst->alu);
   }
}
