/* SPDX-License-Identifier: MIT */

/* Fragment instructions of R300 and R400, to and from their words. */

#include "amd/r300/r300_fs_inst.h"
#include "amd/r300/r300_selects.h"

int
r300_native_rgb_sel(enum r300_sel sel, const uint8_t swizzle[3])
{
   uint32_t matches = r300_rgb_sels_of_source[sel];
   for (unsigned c = 0; c < 3; c++)
      matches &= r300_rgb_sels_of_swizzle[c][swizzle[c]];
   return __builtin_ffs(matches) - 1;
}

static unsigned
encode_select(enum r300_half half, const struct r300_alu_arg *arg)
{
   if (half == R300_HALF_ALPHA)
      return r300_alpha_sel_of[arg->sel][arg->swizzle[0]];
   return r300_native_rgb_sel(arg->sel, arg->swizzle);
}

static uint32_t
encode_operation(const struct r300_fs_inst *inst, enum r300_half h)
{
   const struct r300_alu_half *half = &inst->alu.half[h];
   const struct r300_alu_arg *arg = half->arg;

   return r300_pack(
      r300_us_alu_inst,
      .sel = {encode_select(h, &arg[0]), encode_select(h, &arg[1]),
              encode_select(h, &arg[2])},
      .mod = {arg[0].mod, arg[1].mod, arg[2].mod}, .srcp_op = half->srcp_op,
      .op = half->op, .omod = half->omod, .clamp = half->clamp,
      .nop = h == R300_HALF_RGB && inst->nop);
}

void
r300_alu_encode(const struct r300_fs_inst *inst, uint32_t *words)
{
   const struct r300_alu_half *rgb = &inst->alu.half[R300_HALF_RGB];
   const struct r300_alu_half *alpha = &inst->alu.half[R300_HALF_ALPHA];
   struct r300_us_alu_rgb_addr rgb_addr = {
      .dst = rgb->dst % 32,
      .wmask = inst->wmask & 7,
      .omask = inst->alu.omask & 7,
      .target = rgb->target,
   };
   struct r300_us_alu_alpha_addr alpha_addr = {
      .dst = alpha->dst % 32,
      .wmask = inst->wmask & 8,
      .omask = inst->alu.omask & 8,
      .target = alpha->target,
      .write_depth = inst->alu.write_depth,
   };
   struct r400_us_alu_ext_addr ext = {
      .rgb_dst = rgb->dst / 32,
      .alpha_dst = alpha->dst / 32,
   };

   for (unsigned i = 0; i < 3; i++) {
      assert(rgb->src[i].file != R300_FILE_INLINE && rgb->src[i].index < 64);
      assert(alpha->src[i].file != R300_FILE_INLINE &&
             alpha->src[i].index < 64);
      rgb_addr.addr[i] = rgb->src[i].index % 32;
      rgb_addr.is_const[i] = rgb->src[i].file == R300_FILE_CONST;
      ext.rgb_addr[i] = rgb->src[i].index / 32;
      alpha_addr.addr[i] = alpha->src[i].index % 32;
      alpha_addr.is_const[i] = alpha->src[i].file == R300_FILE_CONST;
      ext.alpha_addr[i] = alpha->src[i].index / 32;
   }

   words[R300_WORD_RGB_ADDR] = r300_us_alu_rgb_addr_pack(rgb_addr);
   words[R300_WORD_ALPHA_ADDR] = r300_us_alu_alpha_addr_pack(alpha_addr);
   words[R300_WORD_RGB_INST] = encode_operation(inst, R300_HALF_RGB);
   words[R300_WORD_ALPHA_INST] = encode_operation(inst, R300_HALF_ALPHA);
   words[R400_WORD_EXT_ADDR] = r400_us_alu_ext_addr_pack(ext);
   words[R300_FS_INST_WORDS - 1] = 0;
}

R300_INLINE void
decode_operation(uint32_t word, const struct r300_alu_arg *selects,
                 struct r300_alu_half *half)
{
   struct r300_us_alu_inst fields = r300_us_alu_inst_unpack(word);

#pragma GCC unroll 3
   for (unsigned i = 0; i < 3; i++) {
      half->arg[i] = selects[fields.sel[i]];
      half->arg[i].mod = fields.mod[i];
   }
   half->op = fields.op;
   half->srcp_op = fields.srcp_op;
   half->omod = fields.omod;
   half->clamp = fields.clamp;
}

R300_INLINE struct r300_alu_src
decode_src(unsigned addr, bool is_const, bool msb)
{
   return (struct r300_alu_src){is_const ? R300_FILE_CONST : R300_FILE_TEMP,
                                addr + 32 * msb};
}

void
r300_alu_decode(const uint32_t *words, struct r300_fs_inst *inst)
{
   struct r300_us_alu_rgb_addr rgb_addr =
      r300_us_alu_rgb_addr_unpack(words[R300_WORD_RGB_ADDR]);
   struct r300_us_alu_alpha_addr alpha_addr =
      r300_us_alu_alpha_addr_unpack(words[R300_WORD_ALPHA_ADDR]);
   struct r400_us_alu_ext_addr ext =
      r400_us_alu_ext_addr_unpack(words[R400_WORD_EXT_ADDR]);
   struct r300_alu_half *rgb = &inst->alu.half[R300_HALF_RGB];
   struct r300_alu_half *alpha = &inst->alu.half[R300_HALF_ALPHA];

   memset(inst, 0, sizeof(*inst));
   inst->wmask = rgb_addr.wmask | alpha_addr.wmask << 3;
   inst->nop = r300_us_alu_inst_unpack(words[R300_WORD_RGB_INST]).nop;
   inst->alu.omask = rgb_addr.omask | alpha_addr.omask << 3;
   inst->alu.write_depth = alpha_addr.write_depth;
   inst->type =
      inst->alu.omask || inst->alu.write_depth ? R300_INST_OUT : R300_INST_ALU;

   decode_operation(words[R300_WORD_RGB_INST], r300_rgb_selects, rgb);
   decode_operation(words[R300_WORD_ALPHA_INST], r300_alpha_selects, alpha);
   rgb->dst = rgb_addr.dst + 32 * ext.rgb_dst;
   rgb->target = rgb_addr.target;
   alpha->dst = alpha_addr.dst + 32 * ext.alpha_dst;
   alpha->target = alpha_addr.target;
#pragma GCC unroll 3
   for (unsigned i = 0; i < 3; i++) {
      rgb->src[i] =
         decode_src(rgb_addr.addr[i], rgb_addr.is_const[i], ext.rgb_addr[i]);
      alpha->src[i] = decode_src(alpha_addr.addr[i], alpha_addr.is_const[i],
                                 ext.alpha_addr[i]);
   }
}

uint32_t
r300_tex_encode(const struct r300_fs_inst *inst)
{
   return r300_pack(r300_us_tex_inst, .src = inst->tex.src.index,
                    .dst = inst->tex.dst.index, .unit = inst->tex.unit,
                    .op = inst->tex.op);
}

void
r300_tex_decode(uint32_t word, struct r300_fs_inst *inst)
{
   struct r300_us_tex_inst fields = r300_us_tex_inst_unpack(word);

   *inst = (struct r300_fs_inst){
      .type = R300_INST_TEX,
      .wmask = 0xf,
      .tex.op = fields.op,
      .tex.unit = fields.unit,
      .tex.src = {fields.src, .swizzle = {0, 1, 2, 3}},
      .tex.dst = {fields.dst, .swizzle = {0, 1, 2, 3}},
   };
}
