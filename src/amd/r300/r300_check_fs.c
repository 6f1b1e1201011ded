/* SPDX-License-Identifier: MIT */

/* The rules of the fragment units, but for R500's flow control. */

#include "amd/r300/r300_float.h"
#include "amd/r300/r300_rules.h"
#include "amd/r300/r300_usage.h"

struct fs_check {
   struct r300_checker *checker;
   const struct r300_fs_code *code;
   unsigned slot;
};

#define fault(c, rule, ...) \
   r300_fault((c)->checker, rule, (c)->slot, __VA_ARGS__)

static void
use_feature(const struct fs_check *c, uint32_t feature)
{
   r300_use_feature(c->checker, feature, c->slot);
}

static void
check_temp(const struct fs_check *c, unsigned index)
{
   if (index > c->code->max_temp)
      fault(c, "fs-pixsize", "t%u is above US_PIXSIZE", index);
}

static void
check_source(const struct fs_check *c, const struct r300_alu_src *src)
{
   if (src->file == R300_FILE_TEMP) {
      check_temp(c, src->index);
   } else if (src->file == R300_FILE_CONST) {
      if (src->index >= c->checker->chip->fs_consts)
         fault(c, "fs-limits", "there is no constant %u", src->index);
   } else if (src->index < R500_INLINE_FIRST_NORMAL) {
      fault(c, "fs-inline-denormal", "inline constant %u has no agreed value",
            src->index);
   }
}

static bool
only_selects(const struct r300_alu_inst *alu, enum r300_half h)
{
   unsigned op = alu->half[h].op;
   return h == R300_HALF_RGB ? op >= R300_RGB_MIN && op <= R300_RGB_CMP
                             : op >= R300_ALPHA_MIN && op <= R300_ALPHA_CMP;
}

static void
check_derivative(const struct fs_check *c, const struct r300_alu_inst *alu,
                 enum r300_half h, unsigned lanes)
{
   const struct r300_alu_arg *a = &alu->half[h].arg[0];
   const struct r300_alu_arg *b = &alu->half[h].arg[1];

   u_foreach_bit(lane, lanes) {
      if (a->sel != R300_SEL_SRC0 || a->swizzle[lane] != lane + 3 * h)
         fault(c, "fs-derivative-swizzle",
               "a derivative reads src0 as it lies");

      unsigned channel = b->swizzle[lane];
      if (channel > R300_SWIZZLE_A || b->sel == R300_SEL_SRCP ||
          alu->half[r300_half_of_channel(channel)].src[b->sel].file !=
             R300_FILE_TEMP)
         use_feature(c, R300_FEATURE_FS_DERIVATIVE_LITERAL);
   }
}

static void
check_operation(const struct fs_check *c, const struct r300_alu_inst *alu,
                const struct r300_alu_usage *usage, enum r300_half h)
{
   const struct r300_alu_half *half = &alu->half[h];

   r300_check_opcode(c->checker, "fs-opcode", c->slot,
                     r300_half_op_info(alu, h));
   if (half->omod == R300_OMOD_OFF && (!r300_is_r500(c->checker->chip) ||
                                       !only_selects(alu, h) || half->clamp))
      fault(c, "fs-omod", "the output modifier cannot be off here");

   if (r300_half_is_derivative(alu, h)) {
      check_derivative(c, alu, h, usage->lanes[h]);
      return;
   }
   for (unsigned i = 0; i < 3; i++) {
      u_foreach_bit(lane, usage->arg_lanes[h][i]) {
         if (half->arg[i].swizzle[lane] == R300_SWIZZLE_UNUSED)
            fault(c, "fs-select", "argument %c selects nothing", 'A' + i);
      }
   }
}

static void
check_pairing(const struct fs_check *c, const struct r300_alu_inst *alu,
              const struct r300_alu_usage *usage)
{
   unsigned rgb = alu->half[R300_HALF_RGB].op;
   unsigned alpha = alu->half[R300_HALF_ALPHA].op;

   if (!usage->lanes[R300_HALF_ALPHA] || !usage->lanes[R300_HALF_RGB])
      return;
   if (alpha == R300_ALPHA_DP && (rgb < R300_RGB_DP3 || rgb > R300_RGB_D2A))
      fault(c, "fs-pairing", "alpha DP needs a dot product in the RGB half");
   if (rgb == R300_RGB_DP4 && alpha != R300_ALPHA_DP)
      fault(c, "fs-pairing", "DP4 needs DP in the alpha half");
   if (rgb == R300_RGB_SOP &&
       (alpha < R300_ALPHA_EX2 || alpha > R300_ALPHA_COS))
      fault(c, "fs-pairing", "only a transcendental result can be replicated");
}

static void
check_outputs(const struct fs_check *c, const struct r300_fs_inst *inst)
{
   const struct r300_alu_inst *alu = &inst->alu;

   if (inst->type == R300_INST_OUT ? alu->write_result : alu->write_depth)
      fault(c, "fs-output-type", "mixes an output with the ALU result's type");
   if (alu->write_depth && !c->code->writes_depth)
      fault(c, "fs-depth", "writes depth, which the registers do not take");

   if (inst->type == R300_INST_OUT && inst->wmask)
      use_feature(c, R300_FEATURE_FS_TEMP_AND_OUTPUT);
   if (inst->type == R300_INST_ALU && alu->omask)
      use_feature(c, R300_FEATURE_FS_PREDICATION);
}

static void
check_alu(const struct fs_check *c, const struct r300_fs_inst *inst)
{
   struct r300_alu_usage usage = r300_alu_usage(inst);

   for (enum r300_half h = 0; h < 2; h++) {
      const struct r300_alu_half *half = &inst->alu.half[h];
      if (usage.lanes[h])
         check_operation(c, &inst->alu, &usage, h);
      if (inst->wmask & r300_half_channels(h))
         check_temp(c, half->dst);
      for (unsigned n = 0; n < 3; n++) {
         if (usage.channels[n] & r300_half_channels(h))
            check_source(c, &half->src[n]);
      }
   }
   check_pairing(c, &inst->alu, &usage);
   check_outputs(c, inst);
}

static void
check_tex(const struct fs_check *c, const struct r300_fs_inst *inst)
{
   const struct r300_tex_inst *tex = &inst->tex;

   r300_check_opcode(c->checker, "fs-opcode", c->slot,
                     &r300_tex_op_infos[tex->op]);
   check_temp(c, tex->src.index);
   if (r300_inst_is_lookup(inst))
      check_temp(c, tex->dst.index);
   if (tex->op == R300_TEX_DXDY)
      check_temp(c, MAX2(tex->dx.index, tex->dy.index));
   if (tex->op == R300_TEX_KILL && inst->wmask != 0xf)
      use_feature(c, R300_FEATURE_FS_KILL_MASK);
}

static void
check_instructions(struct fs_check *c)
{
   struct r300_fs_inst inst, before = {.type = R300_INST_FC};
   bool writes_depth = false;

   for (c->slot = 0; c->slot < r300_fs_num_slots(c->code); c->slot++) {
      r300_fs_decode_slot(c->code, c->slot, &inst);
      if (r300_inst_is_alu(&inst)) {
         check_alu(c, &inst);
         writes_depth |= inst.alu.write_depth;
      } else if (inst.type == R300_INST_TEX) {
         check_tex(c, &inst);
      }

      if (!before.nop && (r300_has_presub_hazard(&before, &inst) ||
                          r500_has_derivative_hazard(&before, &inst)))
         fault(c, "fs-nop", "needs the NOP bit on the slot before it");
      before = inst;
   }

   c->slot = R300_NO_SLOT;
   if (c->code->writes_depth && !writes_depth)
      fault(c, "fs-depth", "depth comes from a program that writes none");
}

/* The lookups of a node all start before any of them has finished. */
static void
check_node_lookups(struct fs_check *c, const struct r300_fs_node *node)
{
   uint64_t written = 0;

   for (unsigned i = 0; i < node->num_tex; i++, c->slot++) {
      struct r300_fs_inst inst;
      r300_fs_decode_slot(c->code, c->slot, &inst);
      if (written >> inst.tex.src.index & 1)
         fault(c, "fs-indirection", "reads a lookup of its own node");
      if (!r300_inst_is_lookup(&inst))
         continue;
      if (written >> inst.tex.dst.index & 1)
         fault(c, "fs-indirection", "overwrites a lookup of its own node");
      written |= 1ull << inst.tex.dst.index;
   }
}

static void
check_node_outputs(struct fs_check *c, const struct r300_fs_node *node)
{
   bool is_last = node == &c->code->nodes[c->code->num_nodes - 1];

   for (unsigned i = 0; i < node->num_alu; i++, c->slot++) {
      struct r300_fs_inst inst;
      r300_fs_decode_slot(c->code, c->slot, &inst);
      if (inst.type == R300_INST_OUT && !is_last)
         fault(c, "fs-node-output", "writes an output before the last node");
      else if ((inst.alu.omask && !node->writes_color) ||
               (inst.alu.write_depth && !node->writes_depth))
         fault(c, "fs-node-output", "its node does not declare the output");
   }
}

static void
check_nodes(struct fs_check *c)
{
   c->slot = 0;
   for (unsigned i = 0; i < c->code->num_nodes; i++) {
      const struct r300_fs_node *node = &c->code->nodes[i];
      if (!node->num_alu || (i > 0 && !node->num_tex))
         fault(c, "fs-empty-node", "node %u lacks ALU or TEX instructions", i);
      check_node_lookups(c, node);
      check_node_outputs(c, node);
   }
}

/* Returns whether the slots can be decoded at all. */
static bool
check_shape(const struct fs_check *c)
{
   const struct r300_chip *chip = c->checker->chip;
   const struct r300_fs_code *code = c->code;

   if (!code->num_insts || code->num_insts > chip->fs_alu_insts ||
       code->num_tex > chip->fs_tex_insts || code->num_nodes > chip->fs_nodes ||
       code->max_temp >= chip->fs_temps) {
      fault(c, "fs-limits",
            "%u + %u slots, %u nodes and %u temporaries do not suit %s",
            code->num_insts, code->num_tex, code->num_nodes, code->max_temp + 1,
            chip->name);
      return false;
   }
   if (r300_is_r500(chip) ? code->num_tex
                          : !r300_fs_nodes_are_in_sequence(code)) {
      fault(c, "fs-node-layout", "the nodes do not cover the slots in order");
      return false;
   }
   return true;
}

bool
r300_check_fs(struct r300_checker *checker, const struct r300_fs_code *code)
{
   struct fs_check c = {checker, code, R300_NO_SLOT};
   unsigned faults_before = checker->num_faults;

   if (!check_shape(&c))
      return false;

   check_instructions(&c);
   if (r300_is_r500(checker->chip))
      r500_check_flow(checker, code);
   else
      check_nodes(&c);
   return checker->num_faults == faults_before;
}
