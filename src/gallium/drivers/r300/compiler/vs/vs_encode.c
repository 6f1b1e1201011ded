/* SPDX-License-Identifier: MIT */

/* Turns the finished program into words. */

#include "amd/r300/r300_pack.h"

#include "vs_ir.h"

#define MATH 0x80

static const uint8_t opcodes[VS_NUM_OPS] = {
   [VS_OP_NOP] = R300_VE_NO_OP,
   [VS_OP_MAD] = R300_VE_MULTIPLY_ADD,
   [VS_OP_DOT] = R300_VE_DOT_PRODUCT,
   [VS_OP_MIN] = R300_VE_MINIMUM,
   [VS_OP_MAX] = R300_VE_MAXIMUM,
   [VS_OP_SEQ] = R300_VE_SET_EQUAL,
   [VS_OP_SNE] = R300_VE_SET_NOT_EQUAL,
   [VS_OP_SLT] = R300_VE_SET_LESS_THAN,
   [VS_OP_SGE] = R300_VE_SET_GREATER_THAN_EQUAL,
   [VS_OP_FRC] = R300_VE_FRACTION,
   [VS_OP_MUX] = R300_VE_COND_MUX_GTE,
   [VS_OP_ARL] = R300_VE_FLT2FIX_DX,
   [VS_OP_RCP] = MATH | R300_ME_RECIP_DX,
   [VS_OP_RSQ] = MATH | R300_ME_RECIP_SQRT_DX,
   [VS_OP_EX2] = MATH | R300_ME_EXP_BASE2_FULL_DX,
   [VS_OP_LG2] = MATH | R300_ME_LOG_BASE2_FULL_DX,
   [VS_OP_SIN] = MATH | R300_ME_SIN,
   [VS_OP_COS] = MATH | R300_ME_COS,
   [VS_OP_PRED_SET + VS_TEST_EQ] = MATH | R300_ME_PRED_SET_EQ,
   [VS_OP_PRED_SET + VS_TEST_GT] = MATH | R300_ME_PRED_SET_GT,
   [VS_OP_PRED_SET + VS_TEST_GE] = MATH | R300_ME_PRED_SET_GTE,
   [VS_OP_PRED_SET + VS_TEST_NE] = MATH | R300_ME_PRED_SET_NEQ,
   [VS_OP_PRED_PUSH + VS_TEST_EQ] = R300_VE_PRED_SET_EQ_PUSH,
   [VS_OP_PRED_PUSH + VS_TEST_GT] = R300_VE_PRED_SET_GT_PUSH,
   [VS_OP_PRED_PUSH + VS_TEST_GE] = R300_VE_PRED_SET_GTE_PUSH,
   [VS_OP_PRED_PUSH + VS_TEST_NE] = R300_VE_PRED_SET_NEQ_PUSH,
   [VS_OP_PRED_CLEAR] = MATH | R300_ME_PRED_SET_CLR,
   [VS_OP_PRED_INVERT] = MATH | R300_ME_PRED_SET_INV,
   [VS_OP_PRED_POP] = MATH | R300_ME_PRED_SET_POP,
   [VS_OP_PRED_RESTORE] = MATH | R300_ME_PRED_SET_RESTORE,
};

static const uint8_t src_files[] = {
   [VS_FILE_TEMP] = R300_PVS_SRC_TEMP,
   [VS_FILE_ALT] = R300_PVS_SRC_ALT_TEMP,
   [VS_FILE_INPUT] = R300_PVS_SRC_INPUT,
   [VS_FILE_CONSTANT] = R300_PVS_SRC_CONST,
   [VS_FILE_LOOSE] = R300_PVS_SRC_CONST,
};

static const uint8_t dst_files[] = {
   [VS_FILE_TEMP] = R300_PVS_DST_TEMP,
   [VS_FILE_ALT] = R300_PVS_DST_ALT_TEMP,
   [VS_FILE_OUTPUT] = R300_PVS_DST_OUT,
   [VS_FILE_ADDRESS] = R300_PVS_DST_A0,
};

/* A source that reads only 0 and 1 still takes the port of the register that it
 * names. So it names one that the slot reads anyway.
 */
static const struct vs_value *
any_operand(const struct vs_instr *slot)
{
   for (const struct vs_instr *half = slot; half; half = half->math) {
      for (unsigned s = 0; s < 3; s++) {
         if (half->operands.src[s].value)
            return half->operands.src[s].value;
      }
   }
   return NULL;
}

/* With every channel reading 0. */
static struct r300_pvs_src
name_register(const struct vs_instr *slot, struct vs_src operand)
{
   struct r300_pvs_src word = {
      .abs = operand.abs,
      .swizzle = {R300_SELECT_ZERO, R300_SELECT_ZERO, R300_SELECT_ZERO,
                  R300_SELECT_ZERO},
   };
   const struct vs_value *value =
      operand.value ? operand.value : any_operand(slot);
   if (!value)
      return word;

   word.file = src_files[value->file];
   word.index = value->file == VS_FILE_LOOSE ? slot->loose_place.index
                                             : value->reg->index;
   if (value->reg->address.value) {
      word.addr_mode = R300_PVS_ADDR_A0;
      word.addr_sel = slot->address_lane;
   }
   return word;
}

static void
select_channel(const struct vs_program *p, const struct vs_instr *slot,
               struct r300_pvs_src *word, unsigned channel, struct vs_src src)
{
   unsigned select = src.value->lane;

   if (src.value->file == VS_FILE_SELECT) {
      select = src.value == &p->one ? R300_SELECT_ONE : R300_SELECT_ZERO;
   } else if (src.value->file == VS_FILE_LOOSE) {
      unsigned i = 0;
      while (!rc_constant_same_source(slot->operands.loose[i]->constant,
                                      src.value->constant))
         i++;
      select = slot->loose_place.lane[i];
      src.negate ^= !src.abs && slot->loose_place.negate & BITFIELD_BIT(i);
   }
   word->swizzle[channel] = select;
   word->negate |= src.negate << channel;
}

static uint32_t
encode_source(const struct vs_program *p, const struct vs_instr *instr,
              unsigned s)
{
   struct r300_pvs_src word = name_register(instr, instr->operands.src[s]);

   for (unsigned i = 0; i < instr->num_lanes; i++) {
      unsigned channels = instr->op == VS_OP_DOT ? BITFIELD_BIT(i)
                          : instr->op >= VS_OP_RCP
                             ? 0xf
                             : vs_lanes(instr->lane[i].dst);
      u_foreach_bit(channel, channels)
         select_channel(p, instr, &word, channel, instr->lane[i].src[s]);
   }
   return r300_pvs_src_pack(word);
}

static uint32_t
encode_dual_math(const struct vs_program *p, const struct vs_instr *host)
{
   const struct vs_instr *math = host->math;
   const struct vs_lane *lane = &math->lane[0];
   const struct vs_src *operands = math->operands.src;
   bool multiply = math->op == VS_OP_MAD;

   struct r300_pvs_src src = name_register(host, operands[!operands[0].value]);
   select_channel(p, host, &src, 0, lane->src[0]);
   select_channel(p, host, &src, 1, lane->src[multiply]);

   return r300_pack(
      r300_pvs_dual_math, .file = src.file,
      .opcode = multiply ? R300_ME_MULTIPLY : opcodes[math->op] & ~MATH,
      .abs = src.abs, .addr_mode = src.addr_mode, .addr_sel = src.addr_sel,
      .index = src.index, .swizzle = {src.swizzle[0], src.swizzle[1]},
      .negate = src.negate, .dst_index = lane->dst->reg->index,
      .dst_component = lane->dst->lane);
}

static bool
names_three_temps(const uint32_t words[3])
{
   unsigned temps = 0;
   for (unsigned s = 0; s < 3; s++) {
      struct r300_pvs_src src = r300_pvs_src_unpack(words[s]);
      if (src.file != R300_PVS_SRC_TEMP)
         return false;
      temps |= BITFIELD_BIT(src.index);
   }
   return util_bitcount(temps) == 3;
}

static void
encode_slot(const struct vs_program *p, const struct vs_instr *instr,
            uint32_t words[R300_VS_INST_WORDS])
{
   bool math = opcodes[instr->op] & MATH;
   struct r300_pvs_dst dst = {
      .opcode = opcodes[instr->op] & ~MATH,
      .math = math,
      .writemask = vs_write_mask(instr),
      .ve_sat = instr->saturate && !math,
      .me_sat = instr->math ? instr->math->saturate : instr->saturate && math,
      .pred_enable = instr->predicated,
      .pred_sense = instr->predicated,
      .dual_math = instr->math != NULL,
   };
   if (instr->num_lanes) {
      dst.file = dst_files[instr->lane[0].dst->file];
      dst.index = instr->lane[0].dst->reg->index;
   }

   for (unsigned s = 0; s < 3; s++)
      words[1 + s] = encode_source(p, instr, s);

   if (instr->op == VS_OP_MAD) {
      enum vs_mad_form form = vs_mad_form(p, instr);
      if (form == VS_MAD_ADD) {
         dst.opcode = R300_VE_ADD;
         words[2] = words[3];
         words[3] = r300_pvs_src_pack(name_register(instr, vs_src(NULL)));
      } else if (form == VS_MAD_MULTIPLY) {
         dst.opcode = R300_VE_MULTIPLY;
      } else if (names_three_temps(&words[1])) {
         dst.opcode = R300_MACRO_2CLK_MADD;
         dst.macro = true;
      }
   }

   if (instr->math)
      words[3] = encode_dual_math(p, instr);
   words[0] = r300_pvs_dst_pack(dst);
}

void
vs_encode(const struct vs_program *p, struct r300_vs_code *code)
{
   *code = (struct r300_vs_code){
      .insts = arena_alloc(p->arena, p->code.count * sizeof(*code->insts)),
      .num_insts = p->code.count,
      .num_consts = p->stage->constants.regs.count,
   };

   for (unsigned slot = 0; slot < p->code.count; slot++)
      encode_slot(p, p->code.data[slot], code->insts[slot]);

   util_dynarray_foreach(&p->loops, loop) {
      code->flow[code->num_flow++] = (struct r300_vs_flow){
         .op = R300_PVS_FLOW_LOOP,
         .act_addr = loop->first - 1,
         .count_or_target = loop->count,
         .last_inst = loop->last,
         .return_inst = loop->first,
         .index.step = 1,
      };
   }
}
