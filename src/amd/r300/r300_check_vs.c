/* SPDX-License-Identifier: MIT */

/* The rules of the vertex unit. */

#include "amd/r300/r300_rules.h"
#include "amd/r300/r300_usage.h"

static const unsigned file_sizes[] = {
   [R300_PVS_SRC_TEMP] = R300_VS_MAX_TEMPS,
   [R300_PVS_SRC_INPUT] = R300_VS_MAX_INPUTS,
   [R300_PVS_SRC_CONST] = R300_VS_MAX_CONSTS,
   [R300_PVS_SRC_ALT_TEMP] = R300_VS_MAX_ALT_TEMPS,
};

static bool
same_register(struct r300_pvs_src a, struct r300_pvs_src b)
{
   return a.file == b.file && a.index == b.index &&
          a.addr_mode == b.addr_mode &&
          (a.addr_mode != R300_PVS_ADDR_A0 || a.addr_sel == b.addr_sel);
}

/* Even an unused word takes the port that it names. */
static void
check_ports(struct r300_checker *checker, const uint32_t *words, unsigned slot)
{
   bool is_macro = r300_pvs_dst_unpack(words[0]).macro;
   unsigned registers[4] = {0};

   for (unsigned i = 1; i <= 3; i++) {
      struct r300_pvs_src src = r300_pvs_src_unpack(words[i]);
      bool is_new = true;
      for (unsigned j = 1; j < i; j++)
         is_new &= !same_register(src, r300_pvs_src_unpack(words[j]));
      registers[src.file] += is_new;
   }

   if (is_macro && registers[R300_PVS_SRC_TEMP] != 3) {
      r300_fault(checker, "vs-macro", slot,
                 "a macro must read three different temporaries");
   }
   for (unsigned file = 0; file < 4; file++) {
      unsigned ports = file == R300_PVS_SRC_TEMP ? 2 + is_macro : 1;
      if (registers[file] > ports) {
         r300_fault(checker, "vs-read-ports", slot,
                    "names %u %s registers; the limit is %u", registers[file],
                    r300_pvs_src_file_name(file), ports);
      }
   }
}

static void
check_source(struct r300_checker *checker, const struct r300_vs_code *code,
             struct r300_pvs_src src, unsigned slot)
{
   unsigned size = src.file == R300_PVS_SRC_CONST && !src.addr_mode
                      ? code->num_consts
                      : file_sizes[src.file];

   if (src.index >= size) {
      r300_fault(checker, "vs-register-range", slot, "reads %s %u of %u",
                 r300_pvs_src_file_name(src.file), src.index, size);
   }
   if (src.abs && !r300_is_r500(checker->chip))
      r300_fault(checker, "vs-modifier", slot, "abs needs R500");
   if (src.file == R300_PVS_SRC_ALT_TEMP)
      r300_use_feature(checker, R300_FEATURE_VS_ALT_TEMPS, slot);

   if (src.addr_mode == R300_PVS_ADDR_ABSOLUTE)
      return;
   if (src.addr_mode != R300_PVS_ADDR_A0 || src.file != R300_PVS_SRC_CONST) {
      r300_fault(checker, "vs-addressing", slot,
                 "only constants can be indexed, and only by A0");
   } else if (src.addr_sel) {
      r300_use_feature(checker, R300_FEATURE_VS_A0_YZW, slot);
   }
}

/* The registers that a destination can name; 0 if its use is unproven. */
static unsigned
destination_size(enum r300_pvs_dst_file file)
{
   switch (file) {
   case R300_PVS_DST_TEMP:
      return R300_VS_MAX_TEMPS;
   case R300_PVS_DST_A0:
      return 1;
   case R300_PVS_DST_OUT:
      return R300_VS_MAX_OUTPUTS;
   case R300_PVS_DST_ALT_TEMP:
      return R300_VS_MAX_ALT_TEMPS;
   default:
      return 0;
   }
}

static void
check_destination(struct r300_checker *checker, struct r300_pvs_dst dst,
                  unsigned slot)
{
   bool loads_a0 = !dst.math && (dst.opcode == R300_VE_FLT2FIX_DX ||
                                 dst.opcode == R300_VE_FLT2FIX_DX_RND);

   if (dst.index >= destination_size(dst.file)) {
      r300_fault(checker, "vs-register-range", slot,
                 "writes register %u of file %u", dst.index, dst.file);
   }
   if (dst.addr_mode != R300_PVS_ADDR_ABSOLUTE)
      r300_fault(checker, "vs-addressing", slot, "indexes its destination");
   if (loads_a0 != (dst.file == R300_PVS_DST_A0))
      r300_fault(checker, "vs-a0", slot, "A0 and FLT2FIX only go together");
   if (!dst.opcode && !dst.macro && dst.writemask)
      r300_fault(checker, "vs-opcode", slot, "a no-op has write enables");
   if ((dst.ve_sat || dst.me_sat || dst.pred_enable) &&
       !r300_is_r500(checker->chip))
      r300_fault(checker, "vs-modifier", slot,
                 "saturation and predication need R500");

   if (dst.file == R300_PVS_DST_ALT_TEMP)
      r300_use_feature(checker, R300_FEATURE_VS_ALT_TEMPS, slot);
   if (dst.pred_enable && !dst.pred_sense)
      r300_use_feature(checker, R300_FEATURE_VS_EXTRA_TESTS, slot);
}

static void
check_dual_math(struct r300_checker *checker, const uint32_t *words,
                unsigned slot)
{
   struct r300_pvs_dst dst = r300_pvs_dst_unpack(words[0]);
   unsigned op = r300_pvs_dual_math_unpack(words[3]).opcode;

   r300_use_feature(checker, R300_FEATURE_VS_DUAL_MATH, slot);
   r300_check_opcode(checker, "vs-opcode", slot, &r300_pvs_math_op_infos[op]);
   if (dst.math || dst.macro || r300_vs_op_info(dst)->num_srcs > 2) {
      r300_fault(checker, "vs-dual-math", slot,
                 "needs a vector operation of at most two sources");
   }
   if (r300_math_op_sets_predicate(op))
      r300_fault(checker, "vs-dual-math", slot, "sets the predicate");
   if (dst.file == R300_PVS_DST_ALT_TEMP && dst.writemask) {
      r300_fault(checker, "vs-dual-math", slot,
                 "both halves write alternate temporaries");
   }
}

static void
check_slot(struct r300_checker *checker, const struct r300_vs_code *code,
           unsigned slot)
{
   const uint32_t *words = code->insts[slot];
   struct r300_pvs_dst dst = r300_pvs_dst_unpack(words[0]);

   r300_check_opcode(checker, "vs-opcode", slot, r300_vs_op_info(dst));
   if (dst.math && dst.macro)
      r300_fault(checker, "vs-opcode", slot, "is both math and a macro");
   if (dst.dual_math)
      check_dual_math(checker, words, slot);
   check_destination(checker, dst, slot);
   check_ports(checker, words, slot);
   for (unsigned i = 0; i < 3; i++) {
      if (r300_vs_src_is_read(words, i))
         check_source(checker, code, r300_pvs_src_unpack(words[1 + i]), slot);
   }
}

/* Apart, or strictly one inside the other, so that no slot triggers two. */
static bool
loops_nest(const struct r300_vs_flow *a, const struct r300_vs_flow *b)
{
   if (a->act_addr > b->act_addr)
      SWAP(a, b);
   return a->last_inst < b->act_addr ||
          (a->act_addr < b->act_addr && b->last_inst < a->last_inst);
}

static void
check_loop(struct r300_checker *checker, const struct r300_vs_code *code,
           const struct r300_vs_flow *loop)
{
   unsigned slot = loop->act_addr, depth = 1;

   /* The greatest count sometimes hangs RV516 and RV530. */
   if (!loop->count_or_target || loop->count_or_target >= R300_MAX_LOOP_COUNT) {
      r300_fault(checker, "vs-loop-count", slot, "a loop of %u passes",
                 loop->count_or_target);
   }
   if (loop->return_inst != slot + 1 || loop->last_inst <= slot ||
       loop->last_inst + 1 >= code->num_insts) {
      r300_fault(checker, "vs-loop-layout", slot,
                 "a loop's body must follow it, and end before the last slot");
   }

   for (unsigned i = 0; i < code->num_flow; i++) {
      const struct r300_vs_flow *other = &code->flow[i];
      if (other == loop || other->op != R300_PVS_FLOW_LOOP)
         continue;
      if (other < loop && !loops_nest(loop, other))
         r300_fault(checker, "vs-loop-layout", slot, "two loops share a slot");
      depth += other->act_addr < slot && slot < other->last_inst;
   }
   if (depth > checker->chip->vs_loop_depth)
      r300_fault(checker, "vs-loop-depth", slot, "loops nest %u deep", depth);
}

static void
check_flow(struct r300_checker *checker, const struct r300_vs_code *code)
{
   for (unsigned i = 0; i < code->num_flow; i++) {
      const struct r300_vs_flow *flow = &code->flow[i];
      if (flow->op == R300_PVS_FLOW_LOOP && r300_is_r500(checker->chip)) {
         check_loop(checker, code, flow);
      } else if (flow->op != R300_PVS_FLOW_NONE) {
         r300_fault(checker, "vs-unproven-flow", flow->act_addr,
                    "only R500's loops are known not to hang the chip");
      }
   }
}

static void
check_milestone(struct r300_checker *checker, const struct r300_vs_code *code,
                const char *name, unsigned value, unsigned earliest)
{
   if (value < earliest || value >= code->num_insts) {
      r300_fault(checker, "vs-milestones", R300_NO_SLOT,
                 "%s is %u; it must be from %u to %u", name, value, earliest,
                 code->num_insts - 1);
   }
}

static void
check_settings(struct r300_checker *checker, const struct r300_vs_code *code)
{
   struct r300_vs_usage usage = r300_vs_usage(code);
   unsigned memory = checker->chip->vs_memory;

   if (usage.position_mask != 0xf) {
      r300_fault(checker, "vs-position", R300_NO_SLOT,
                 "the position is not written in full");
   }
   check_milestone(checker, code, "XYZW_VALID_INST", code->xyzw_valid_inst,
                   usage.position_done);
   check_milestone(checker, code, "LAST_VTX_SRC_INST", code->last_vtx_src_inst,
                   usage.inputs_done);

   if (!code->num_slots || !code->num_cntlrs ||
       code->num_slots * util_last_bit(usage.inputs) > memory ||
       code->num_slots * usage.num_outputs > memory ||
       code->num_cntlrs * usage.num_temps > memory ||
       code->num_cntlrs * usage.num_alt_temps > R300_VS_MAX_ALT_TEMPS) {
      r300_fault(checker, "vs-sizing", R300_NO_SLOT,
                 "%u vertex slots and %u controllers do not suit its registers",
                 code->num_slots, code->num_cntlrs);
   }
}

bool
r300_check_vs(struct r300_checker *checker, const struct r300_vs_code *code)
{
   const struct r300_chip *chip = checker->chip;
   unsigned faults_before = checker->num_faults;

   if (code->num_insts < chip->vs_min_insts ||
       code->num_insts > chip->vs_insts) {
      r300_fault(checker, "vs-length", R300_NO_SLOT,
                 "%u slots; %s takes from %u to %u", code->num_insts,
                 chip->name, chip->vs_min_insts, chip->vs_insts);
   }
   if (code->num_consts > R300_VS_MAX_CONSTS) {
      r300_fault(checker, "vs-register-range", R300_NO_SLOT, "%u constants",
                 code->num_consts);
   }
   for (unsigned slot = 0; slot < code->num_insts; slot++)
      check_slot(checker, code, slot);
   check_flow(checker, code);
   check_settings(checker, code);
   return checker->num_faults == faults_before;
}
