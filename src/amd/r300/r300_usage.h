/* SPDX-License-Identifier: MIT */

/* What an instruction really reads. Its words name more: every source slot
 * and every argument is always there, whatever the opcode and the masks.
 */

#pragma once

#include "amd/r300/r300_program.h"

struct r300_alu_usage {
   /* For each half, a bit for each lane whose result is needed, and the same
    * for each of its arguments.
    */
   uint8_t lanes[2], arg_lanes[2][3];
   /* The rgba read of src0, src1, src2 and srcp. src0 and src1 include what
    * feeds the presubtract.
    */
   uint8_t channels[4];
};

struct r300_alu_usage r300_alu_usage(const struct r300_fs_inst *inst);

/* The half whose source slots supply a channel, and the channels of a half. */
static inline enum r300_half
r300_half_of_channel(unsigned channel)
{
   return channel == R300_SWIZZLE_A ? R300_HALF_ALPHA : R300_HALF_RGB;
}

static inline unsigned
r300_half_channels(enum r300_half half)
{
   return half == R300_HALF_ALPHA ? 0x8 : 0x7;
}

static inline const struct r300_op_info *
r300_half_op_info(const struct r300_alu_inst *alu, enum r300_half half)
{
   return half == R300_HALF_ALPHA ? &r300_alpha_op_infos[alu->half[half].op]
                                  : &r300_rgb_op_infos[alu->half[half].op];
}

static inline bool
r300_half_is_derivative(const struct r300_alu_inst *alu, enum r300_half half)
{
   unsigned op = alu->half[half].op;
   return half == R300_HALF_ALPHA ? op == R300_ALPHA_MDH || op == R300_ALPHA_MDV
                                  : op == R300_RGB_MDH || op == R300_RGB_MDV;
}

/* Of one temporary, the rgba that an instruction of any type reads or writes.
 */
unsigned r300_fs_channels_read(const struct r300_fs_inst *inst, unsigned temp);
unsigned r300_fs_channels_written(const struct r300_fs_inst *inst,
                                  unsigned temp);

/* Whether inst's presubtract, or its derivative, reads a result of the ALU
 * instruction just before it, which then needs the NOP bit.
 */
bool r300_has_presub_hazard(const struct r300_fs_inst *before,
                            const struct r300_fs_inst *inst);
bool r500_has_derivative_hazard(const struct r300_fs_inst *before,
                                const struct r300_fs_inst *inst);

static inline const struct r300_op_info *
r300_vs_op_info(struct r300_pvs_dst dst)
{
   return dst.macro  ? &r300_pvs_macro_op_infos[dst.opcode]
          : dst.math ? &r300_pvs_math_op_infos[dst.opcode]
                     : &r300_pvs_vector_op_infos[dst.opcode];
}

static inline bool
r300_math_op_sets_predicate(unsigned op)
{
   return op >= R300_ME_PRED_SET_EQ && op <= R300_ME_PRED_SET_RESTORE;
}

static inline bool
r300_vs_op_sets_predicate(struct r300_pvs_dst dst)
{
   return dst.math ? r300_math_op_sets_predicate(dst.opcode)
                   : dst.opcode >= R300_VE_PRED_SET_EQ_PUSH &&
                        dst.opcode <= R300_VE_PRED_SET_NEQ_PUSH;
}

/* Whether source i, from 0 to 2, reads its register rather than just naming
 * it. The operand of a dual-issued operation counts as source 2.
 */
static inline bool
r300_vs_src_is_read(const uint32_t *words, unsigned i)
{
   const uint32_t literals =
      r300_pack(r300_pvs_src, .swizzle = {R300_SELECT_ZERO, R300_SELECT_ZERO,
                                          R300_SELECT_ZERO, R300_SELECT_ZERO});
   struct r300_pvs_dst dst = r300_pvs_dst_unpack(words[0]);

   if (i == 2 && dst.dual_math) {
      struct r300_pvs_dual_math math = r300_pvs_dual_math_unpack(words[3]);
      return MIN2(math.swizzle[0], math.swizzle[1]) < R300_SELECT_ZERO;
   }
   return i < r300_vs_op_info(dst)->num_srcs && (~words[1 + i] & literals);
}

struct r300_vs_usage {
   uint32_t inputs;
   unsigned num_temps, num_alt_temps, num_outputs; /* the highest plus 1 */
   /* The last slots that write the position and read an input, moved past any
    * loop around them.
    */
   unsigned position_done, inputs_done;
   unsigned position_mask;
};

struct r300_vs_usage r300_vs_usage(const struct r300_vs_code *code);
