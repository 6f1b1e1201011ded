/* SPDX-License-Identifier: MIT */

/* One fragment instruction, decoded, in a form that suits every generation.
 *
 * It is R500's, of which R300 and R400 have a subset. The encoders assert
 * that they are given nothing beyond it.
 */

#pragma once

#include "amd/r300/r300_pack.h"

/* An ALU slot of R300 and R400 has the first five; an R500 instruction six. */
enum r300_alu_word {
   R300_WORD_RGB_ADDR,
   R300_WORD_ALPHA_ADDR,
   R300_WORD_RGB_INST,
   R300_WORD_ALPHA_INST,
   R400_WORD_EXT_ADDR,
   R300_FS_INST_WORDS = 6,
};

enum r300_half {
   R300_HALF_RGB,
   R300_HALF_ALPHA,
};

enum r300_fs_file {
   R300_FILE_TEMP,
   R300_FILE_CONST,
   R300_FILE_INLINE, /* R500; the index is a code of r500_inline_const() */
};

struct r300_alu_src {
   uint8_t file, index;
   bool relative;
};

struct r300_alu_arg {
   uint8_t sel;        /* enum r300_sel */
   uint8_t swizzle[3]; /* enum r300_swizzle; the alpha half has one */
   uint8_t mod;        /* enum r300_mod */
};

/* The channel that an argument reads decides whose src[] it comes from: r, g
 * and b from the RGB half's, a from the alpha half's.
 */
struct r300_alu_half {
   struct r300_alu_src src[3];
   struct r300_alu_arg arg[3];
   uint8_t op; /* enum r300_rgb_op or r300_alpha_op */
   uint8_t srcp_op, omod;
   bool clamp;
   uint8_t dst;
   bool dst_relative;
   uint8_t target; /* R300_INST_ALU: the enum r300_test for the predicate */
};

struct r300_alu_inst {
   struct r300_alu_half half[2];
   uint8_t omask; /* rgba. R300_INST_OUT: colour; R300_INST_ALU: predicate */
   bool write_depth;
   bool write_result, result_from_alpha; /* R500's one-bit ALU result */
   uint8_t result_test;                  /* enum r300_test */
};

struct r300_tex_operand {
   uint8_t index;
   bool relative;
   uint8_t swizzle[4]; /* before R500: not encoded, and decoded as rgba */
};

struct r300_tex_inst {
   uint8_t op, unit;
   bool sem_acquire, ignore_uncovered, unscaled;
   struct r300_tex_operand dst, src, dx, dy;
};

struct r300_fs_inst {
   uint8_t type;  /* enum r300_inst_type; OUT if it writes colour or depth */
   uint8_t wmask; /* rgba of the temporaries; what a TEXKILL tests */
   bool nop;

   /* R500 only. */
   bool tex_sem_wait, alu_wait, write_inactive, last;
   uint8_t pred_sel[2]; /* enum r300_pred_sel, for each half */
   bool pred_inv[2];

   union {
      struct r300_alu_inst alu;
      struct r300_tex_inst tex;
      struct {
         struct r500_us_fc_inst fc;
         struct r500_us_fc_addr fc_addr;
      };
   };
};

/* R300 and R400. An RGB swizzle must match a native one in the channels that
 * are not R300_SWIZZLE_UNUSED.
 */
void r300_alu_encode(const struct r300_fs_inst *inst, uint32_t *words);
void r300_alu_decode(const uint32_t *words, struct r300_fs_inst *inst);
uint32_t r300_tex_encode(const struct r300_fs_inst *inst);
void r300_tex_decode(uint32_t word, struct r300_fs_inst *inst);

/* The enum r300_rgb_sel that gives an argument, or -1 if there is none. */
int r300_native_rgb_sel(enum r300_sel sel, const uint8_t swizzle[3]);

void r500_inst_encode(const struct r300_fs_inst *inst, uint32_t *words);
void r500_inst_decode(const uint32_t *words, struct r300_fs_inst *inst);

static inline bool
r300_inst_is_alu(const struct r300_fs_inst *inst)
{
   return inst->type == R300_INST_ALU || inst->type == R300_INST_OUT;
}

static inline bool
r300_inst_is_kill(const struct r300_fs_inst *inst)
{
   return inst->type == R300_INST_TEX && inst->tex.op == R300_TEX_KILL;
}

static inline bool
r300_inst_is_lookup(const struct r300_fs_inst *inst)
{
   return inst->type == R300_INST_TEX && inst->tex.op != R300_TEX_KILL &&
          inst->tex.op != R300_TEX_NOP;
}
