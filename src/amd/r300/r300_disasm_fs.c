/* SPDX-License-Identifier: MIT */

/* Fragment programs as text. Arguments are shown as the registers that they
 * come from, not as source slots, and only in the lanes that matter.
 */

#include "amd/r300/r300_disasm.h"

#include "amd/r300/r300_float.h"
#include "amd/r300/r300_usage.h"

static const char *
or_reserved(const char *name)
{
   return name ? name : "reserved";
}

static void
print_channels(struct strbuf *out, unsigned mask)
{
   strbuf_putc(out, '.');
   u_foreach_bit(channel, mask)
      strbuf_putc(out, "rgba"[channel]);
}

static void
print_register(struct strbuf *out, char file, unsigned index, bool relative)
{
   strbuf_printf(out, relative ? "%c[aL+%u]" : "%c%u", file, index);
}

static void
print_source(struct strbuf *out, const struct r300_alu_src *src)
{
   if (src->file == R300_FILE_INLINE)
      strbuf_float(out, r500_inline_value(src->index));
   else
      print_register(out, src->file == R300_FILE_CONST ? 'c' : 't', src->index,
                     src->relative);
}

static void
print_presubtract(struct strbuf *out, const struct r300_alu_half *half)
{
   strbuf_putc(out, '(');
   if (half->srcp_op == R300_SRCP_SUB || half->srcp_op == R300_SRCP_ADD) {
      print_source(out, &half->src[1]);
      strbuf_putc(out, half->srcp_op == R300_SRCP_SUB ? '-' : '+');
   } else {
      strbuf_puts(out, half->srcp_op == R300_SRCP_BIAS ? "1-2*" : "1-");
   }
   print_source(out, &half->src[0]);
   strbuf_putc(out, ')');
}

/* One lane of an argument: a number, or a register and a channel's letter. */
struct lane {
   const char *value;
   char channel;
};

static struct lane
describe_lane(struct arena *arena, const struct r300_alu_inst *alu,
              enum r300_sel sel, enum r300_swizzle swizzle)
{
   static const char *const literals[] = {"0.0", "0.5", "1.0", "_"};
   const struct r300_alu_half *half = &alu->half[r300_half_of_channel(swizzle)];
   struct strbuf text = {arena};

   if (swizzle >= R300_SWIZZLE_ZERO)
      return (struct lane){literals[swizzle - R300_SWIZZLE_ZERO]};

   if (sel == R300_SEL_SRCP)
      print_presubtract(&text, half);
   else
      print_source(&text, &half->src[sel]);
   bool is_number =
      sel != R300_SEL_SRCP && half->src[sel].file == R300_FILE_INLINE;
   return (struct lane){strbuf_str(&text), is_number ? 0 : "rgba"[swizzle]};
}

static void
print_lanes(struct strbuf *out, const struct lane *lanes, unsigned count)
{
   bool is_uniform = true;
   for (unsigned i = 1; i < count; i++)
      is_uniform &= !strcmp(lanes[i].value, lanes[0].value);

   if (is_uniform) {
      strbuf_printf(out, "%s%s", lanes[0].value, lanes[0].channel ? "." : "");
      for (unsigned i = 0; i < count && lanes[i].channel; i++)
         strbuf_putc(out, lanes[i].channel);
      return;
   }
   for (unsigned i = 0; i < count; i++) {
      strbuf_printf(out, "%s%s", i ? ", " : "{", lanes[i].value);
      if (lanes[i].channel)
         strbuf_printf(out, ".%c", lanes[i].channel);
   }
   strbuf_putc(out, '}');
}

static void
print_argument(struct strbuf *out, const struct r300_alu_inst *alu,
               const struct r300_alu_arg *arg, unsigned lane_mask)
{
   const char *bar = arg->mod >= R300_MOD_ABS ? "|" : "";
   struct lane lanes[3] = {{""}};
   unsigned count = 0;

   u_foreach_bit(lane, lane_mask)
      lanes[count++] =
         describe_lane(out->arena, alu, arg->sel, arg->swizzle[lane]);

   strbuf_printf(out, "%s%s", arg->mod & R300_MOD_NEG ? "-" : "", bar);
   print_lanes(out, lanes, count);
   strbuf_puts(out, bar);
}

static void
print_predicate(struct strbuf *out, const struct r300_fs_inst *inst,
                enum r300_half h)
{
   if (inst->pred_sel[h] != R300_PRED_NONE) {
      strbuf_printf(out, "(%sp.%s) ", inst->pred_inv[h] ? "!" : "",
                    or_reserved(r300_pred_sel_name(inst->pred_sel[h])));
   }
}

static void
print_destinations(struct strbuf *out, const struct r300_fs_inst *inst,
                   enum r300_half h)
{
   const struct r300_alu_inst *alu = &inst->alu;
   const struct r300_alu_half *half = &alu->half[h];
   unsigned channels = r300_half_channels(h);

   if (inst->wmask & channels) {
      print_register(out, 't', half->dst, half->dst_relative);
      print_channels(out, inst->wmask & channels);
      strbuf_puts(out, " = ");
   }
   if (alu->omask & channels) {
      if (inst->type == R300_INST_OUT)
         strbuf_printf(out, "o%u", half->target);
      else
         strbuf_printf(out, "p_%s", r300_test_name(half->target));
      print_channels(out, alu->omask & channels);
      strbuf_puts(out, " = ");
   }
   if (alu->write_depth && h == R300_HALF_ALPHA)
      strbuf_puts(out, "depth = ");
   if (alu->write_result && alu->result_from_alpha == h)
      strbuf_printf(out, "result_%s = ", r300_test_name(alu->result_test));
}

static void
print_half(struct strbuf *out, const struct r300_fs_inst *inst,
           const struct r300_alu_usage *usage, enum r300_half h)
{
   const struct r300_alu_half *half = &inst->alu.half[h];

   print_predicate(out, inst, h);
   print_destinations(out, inst, h);
   strbuf_puts(out, or_reserved(r300_half_op_info(&inst->alu, h)->name));
   if (half->omod != R300_OMOD_NONE && half->omod != R300_OMOD_OFF)
      strbuf_printf(out, ".%s", r300_omod_name(half->omod));
   if (half->clamp)
      strbuf_puts(out, ".sat");

   for (unsigned i = 0; i < 3 && usage->arg_lanes[h][i]; i++) {
      struct r300_alu_arg arg = half->arg[i];
      /* A and C of a derivative are src0 as it lies, whatever they select. */
      if (i != 1 && r300_half_is_derivative(&inst->alu, h))
         arg = (struct r300_alu_arg){R300_SEL_SRC0, {3 * h, 1, 2}, arg.mod};

      strbuf_puts(out, i ? ", " : " ");
      print_argument(out, &inst->alu, &arg, usage->arg_lanes[h][i]);
   }
}

static void
print_flag(struct strbuf *out, bool is_set, const char *name)
{
   if (is_set)
      strbuf_printf(out, " [%s]", name);
}

static void
print_alu(struct strbuf *out, const struct r300_fs_inst *inst)
{
   struct r300_alu_usage usage = r300_alu_usage(inst);
   bool has_rgb = usage.lanes[R300_HALF_RGB];

   if (has_rgb)
      print_half(out, inst, &usage, R300_HALF_RGB);
   if (usage.lanes[R300_HALF_ALPHA]) {
      strbuf_puts(out, has_rgb ? "\n      " : "");
      print_half(out, inst, &usage, R300_HALF_ALPHA);
   } else if (!has_rgb) {
      strbuf_puts(out, "nop");
   }
}

static void
print_tex_operand(struct strbuf *out, const struct r300_tex_operand *operand)
{
   strbuf_puts(out, ", ");
   print_register(out, 't', operand->index, operand->relative);
   strbuf_putc(out, '.');
   for (unsigned c = 0; c < 4; c++)
      strbuf_putc(out, "rgba"[operand->swizzle[c]]);
}

static void
print_lookup(struct strbuf *out, const struct r300_fs_inst *inst)
{
   const struct r300_tex_inst *tex = &inst->tex;

   print_register(out, 't', tex->dst.index, tex->dst.relative);
   print_channels(out, inst->wmask);
   strbuf_printf(out, " = %s tex%u.", or_reserved(r300_tex_op_name(tex->op)),
                 tex->unit);
   u_foreach_bit(channel, inst->wmask)
      strbuf_putc(out, "rgba"[tex->dst.swizzle[channel]]);

   print_tex_operand(out, &tex->src);
   if (tex->op == R300_TEX_DXDY) {
      print_tex_operand(out, &tex->dx);
      print_tex_operand(out, &tex->dy);
   }
}

static void
print_tex(struct strbuf *out, const struct r300_fs_inst *inst)
{
   print_predicate(out, inst,
                   inst->wmask & 7 ? R300_HALF_RGB : R300_HALF_ALPHA);
   if (r300_inst_is_lookup(inst)) {
      print_lookup(out, inst);
   } else if (r300_inst_is_kill(inst)) {
      strbuf_puts(out, "kill ");
      print_register(out, 't', inst->tex.src.index, inst->tex.src.relative);
      print_channels(out, inst->wmask);
   } else {
      strbuf_puts(out, "tex_nop");
   }
   print_flag(out, inst->tex.unscaled, "unscaled");
   print_flag(out, inst->tex.ignore_uncovered, "covered");
   print_flag(out, inst->tex.sem_acquire, "acquire");
}

/* A JUMP goes by what it does to the branch counters. */
static const char *
flow_name(const struct r500_us_fc_inst *fc)
{
   if (fc->op != R300_FC_JUMP)
      return r300_fc_op_name(fc->op);
   if (fc->a_op != R300_ADDRESS_NONE)
      return fc->a_op == R300_ADDRESS_PUSH ? "call" : "return";
   if (fc->b_else)
      return "else";
   return fc->b_op0 == R300_BRANCH_INCR   ? "if"
          : fc->b_op0 == R300_BRANCH_DECR ? "endif"
                                          : "jump";
}

static void
print_flow(struct strbuf *out, const struct r300_fs_code *code,
           const struct r300_fs_inst *inst)
{
   const struct r500_us_fc_inst *fc = &inst->fc;
   const char *condition = r300_jump_func_name(fc->jump_func);

   print_predicate(out, inst, R300_HALF_RGB);
   strbuf_puts(out, flow_name(fc));
   if (fc->op == R300_FC_LOOP || fc->op == R300_FC_REP) {
      uint32_t limits = code->int_consts[inst->fc_addr.int_addr];
      strbuf_printf(out, " %u times",
                    r500_us_fc_int_const_unpack(limits).count);
   }
   if (fc->b_pop_cnt > (fc->op == R300_FC_JUMP))
      strbuf_printf(out, " pop %u", fc->b_pop_cnt);
   if (fc->jump_func != R300_JUMP_NEVER || !fc->jump_any)
      strbuf_printf(out, " -> %u", inst->fc_addr.jump_addr);

   if (!condition)
      strbuf_printf(out, " table 0x%02x", fc->jump_func);
   else if (fc->jump_func != R300_JUMP_NEVER &&
            fc->jump_func != R300_JUMP_ALWAYS)
      strbuf_printf(out, " %s", condition);
   if (fc->jump_func == R300_JUMP_IF_BOOL ||
       fc->jump_func == R300_JUMP_IF_NOT_BOOL)
      strbuf_printf(out, " %u", inst->fc_addr.bool_addr);
   print_flag(out, fc->ignore_uncovered, "covered");
}

static void
print_node_heading(struct strbuf *out, const struct r300_fs_code *code,
                   unsigned slot)
{
   for (unsigned i = 0, first = 0; i < code->num_nodes; i++) {
      if (slot == first && code->num_nodes > 1)
         strbuf_printf(out, "    node %u:\n", i);
      first += code->nodes[i].num_tex + code->nodes[i].num_alu;
   }
}

void
r300_disasm_fs_slot(struct strbuf *out, const struct r300_fs_code *code,
                    unsigned slot)
{
   struct r300_fs_inst inst;
   r300_fs_decode_slot(code, slot, &inst);

   print_node_heading(out, code, slot);
   strbuf_printf(out, "%4u  ", slot);
   if (inst.type == R300_INST_TEX)
      print_tex(out, &inst);
   else if (inst.type == R300_INST_FC)
      print_flow(out, code, &inst);
   else
      print_alu(out, &inst);

   print_flag(out, inst.tex_sem_wait, "wait");
   print_flag(out, inst.nop, "nop");
   print_flag(out, inst.write_inactive, "inactive");
   print_flag(out, inst.last, "last");
   strbuf_putc(out, '\n');
}

void
r300_disasm_fs(struct strbuf *out, const struct r300_fs_code *code)
{
   for (unsigned slot = 0; slot < r300_fs_num_slots(code); slot++)
      r300_disasm_fs_slot(out, code, slot);
}
