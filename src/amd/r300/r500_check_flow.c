/* SPDX-License-Identifier: MIT */

/* The rules of R500's fragment flow control and texture semaphore. */

#include "amd/r300/r300_rules.h"
#include "amd/r300/r300_usage.h"
#include "util/bitset.h"

/* From this depth on, branches need full flow control. */
#define PARTIAL_FC_DEPTH 4

struct open_loop {
   unsigned start, end, branch_depth;
   bool is_rep;
   unsigned int_addr;
};

struct flow_check {
   struct r300_checker *checker;
   const struct r300_fs_code *code;
   unsigned slot;

   struct open_loop loops[R500_FS_MAX_LOOP_DEPTH];
   unsigned loop_depth, branch_depth;
   bool has_result, has_kill; /* since the last flow-control instruction */
};

#define fault(c, rule, ...) \
   r300_fault((c)->checker, rule, (c)->slot, __VA_ARGS__)

static void
use_feature(const struct flow_check *c, uint32_t feature)
{
   r300_use_feature(c->checker, feature, c->slot);
}

/* Whether a jump's truth table is unlike that of one ignoring an input. */
static bool
depends_on(unsigned table, enum r300_jump_func input)
{
   return (table & input) >> __builtin_ctz(input) != (table & ~input);
}

static void
check_condition(const struct flow_check *c, const struct r300_fs_inst *inst)
{
   bool on_result = depends_on(inst->fc.jump_func, R300_JUMP_IF_RESULT);
   bool on_predicate = depends_on(inst->fc.jump_func, R300_JUMP_IF_PREDICATE);

   if ((on_result || on_predicate) && !inst->alu_wait)
      fault(c, "fs-alu-wait", "tests a condition without ALU_WAIT");
   if (on_result && !c->has_result)
      fault(c, "fs-alu-result", "no ALU result since the last branch");
   if (on_predicate && inst->pred_sel[R300_HALF_RGB] < R300_PRED_RRRR)
      fault(c, "fs-predicate", "tests a predicate but picks no bit");
   if (depends_on(inst->fc.jump_func, R300_JUMP_IF_BOOL))
      use_feature(c, R300_FEATURE_FS_STATIC_BOOL);
   if (c->has_kill && !inst->tex_sem_wait)
      fault(c, "fs-kill-wait", "follows a TEXKILL without TEX_SEM_WAIT");
}

static void
check_jump(struct flow_check *c, const struct r300_fs_inst *inst)
{
   const struct open_loop *loop =
      c->loop_depth ? &c->loops[c->loop_depth - 1] : NULL;
   unsigned open = c->branch_depth - (loop ? loop->branch_depth : 0);
   unsigned target = inst->fc_addr.jump_addr;

   if (target <= c->slot || (loop && target > loop->end))
      fault(c, "fs-jump-target", "jumps backwards or out of its loop");

   if (inst->fc.b_op0 == R300_BRANCH_INCR) {
      if (++c->branch_depth > R500_FS_MAX_BRANCH_DEPTH)
         fault(c, "fs-nesting", "branches nest too deep");
      if (c->branch_depth >= PARTIAL_FC_DEPTH && !c->code->full_flow_control)
         fault(c, "fs-full-flow-control", "deep branches need FULL_FC_EN");
   } else if (inst->fc.b_op0 == R300_BRANCH_DECR) {
      if (inst->fc.b_pop_cnt > open)
         fault(c, "fs-nesting", "closes a branch that is not open");
      if (inst->fc.b_pop_cnt > 1)
         use_feature(c, R300_FEATURE_FS_MERGED_ENDIF);
      c->branch_depth -= MIN2(inst->fc.b_pop_cnt, open);
   } else if (inst->fc.b_else && !open) {
      fault(c, "fs-nesting", "an else outside any branch");
   }
}

static bool
ends_loop(const struct r300_fs_inst *inst)
{
   return inst->type == R300_INST_FC &&
          (inst->fc.op == R300_FC_ENDLOOP || inst->fc.op == R300_FC_ENDREP);
}

/* The slot that jumps back to the body of the loop starting here, or 0. */
static unsigned
find_loop_end(const struct flow_check *c)
{
   for (unsigned slot = c->slot + 1; slot < c->code->num_insts; slot++) {
      struct r300_fs_inst inst;
      r500_inst_decode(c->code->insts[slot], &inst);
      if (ends_loop(&inst) && inst.fc_addr.jump_addr == c->slot + 1)
         return slot;
   }
   return 0;
}

static bool
open_loop(struct flow_check *c, const struct r300_fs_inst *inst)
{
   struct open_loop loop = {c->slot, find_loop_end(c), c->branch_depth,
                            inst->fc.op == R300_FC_REP, inst->fc_addr.int_addr};
   unsigned target = inst->fc_addr.jump_addr;

   if (!loop.end || c->loop_depth == R500_FS_MAX_LOOP_DEPTH) {
      fault(c, "fs-nesting", "a loop has no end, or nests too deep");
      return false;
   }
   /* AMD skips a loop by jumping past its end; Mesa jumps to the end. */
   if (target != loop.end && target != loop.end + 1)
      fault(c, "fs-jump-target", "a loop is not skipped at its end");
   if (!c->code->full_flow_control)
      fault(c, "fs-full-flow-control", "loops need FULL_FC_EN");
   if (loop.int_addr >= c->code->num_int_consts)
      fault(c, "fs-loop-constant", "integer %u is not set", loop.int_addr);
   if (loop.is_rep || loop.int_addr)
      use_feature(c, R300_FEATURE_FS_COUNTED_LOOP);

   c->loops[c->loop_depth++] = loop;
   return true;
}

static bool
close_loop(struct flow_check *c, const struct r300_fs_inst *inst)
{
   const struct open_loop *loop = &c->loops[--c->loop_depth];

   if (loop->end != c->slot || loop->branch_depth != c->branch_depth ||
       loop->is_rep != (inst->fc.op == R300_FC_ENDREP) ||
       loop->int_addr != inst->fc_addr.int_addr) {
      fault(c, "fs-nesting", "does not match the loop at slot %u", loop->start);
      return false;
   }
   return true;
}

static void
check_loop_exit(const struct flow_check *c, const struct r300_fs_inst *inst)
{
   const struct open_loop *loop = &c->loops[c->loop_depth - 1];
   bool is_break = inst->fc.op != R300_FC_CONTINUE;

   if (inst->fc.b_pop_cnt != c->branch_depth - loop->branch_depth ||
       (is_break && loop->is_rep != (inst->fc.op == R300_FC_BREAKREP)))
      fault(c, "fs-nesting", "does not match the loop at slot %u", loop->start);
   if (inst->fc_addr.jump_addr != loop->end + is_break)
      fault(c, "fs-jump-target", "does not go to the end of its loop");
   if (inst->fc.jump_func != R300_JUMP_ALWAYS)
      use_feature(c, R300_FEATURE_FS_CONDITIONAL_BREAK);
}

/* Returns false once the nesting is beyond following. */
static bool
check_flow_inst(struct flow_check *c, const struct r300_fs_inst *inst)
{
   check_condition(c, inst);
   c->has_result = c->has_kill = false;

   if (inst->fc.a_op != R300_ADDRESS_NONE || inst->fc_addr.jump_global)
      fault(c, "fs-unproven-flow", "calls and absolute jumps are unproven");
   if (inst->fc_addr.jump_addr >= c->code->num_insts) {
      fault(c, "fs-jump-target", "jumps past the last instruction");
      return false;
   }

   if (inst->fc.op == R300_FC_JUMP) {
      check_jump(c, inst);
   } else if (inst->fc.op == R300_FC_LOOP || inst->fc.op == R300_FC_REP) {
      return open_loop(c, inst);
   } else if (!c->loop_depth) {
      fault(c, "fs-nesting", "%s outside a loop", r300_fc_op_name(inst->fc.op));
      return false;
   } else if (ends_loop(inst)) {
      return close_loop(c, inst);
   } else {
      check_loop_exit(c, inst);
   }
   return true;
}

static bool
uses_loop_index(const struct r300_fs_inst *inst)
{
   if (inst->type == R300_INST_TEX) {
      const struct r300_tex_inst *tex = &inst->tex;
      return tex->src.relative || tex->dst.relative || tex->dx.relative ||
             tex->dy.relative;
   }

   bool relative = false;
   for (enum r300_half h = 0; h < 2; h++) {
      const struct r300_alu_half *half = &inst->alu.half[h];
      relative |= half->dst_relative && (inst->wmask & r300_half_channels(h));
      for (unsigned n = 0; n < 3; n++)
         relative |= half->src[n].relative;
   }
   return relative;
}

static void
check_plain_inst(struct flow_check *c, const struct r300_fs_inst *inst)
{
   c->has_kill |= r300_inst_is_kill(inst);
   c->has_result |= inst->type == R300_INST_ALU && inst->alu.write_result;

   if (uses_loop_index(inst)) {
      bool has_index = false;
      for (unsigned i = 0; i < c->loop_depth; i++)
         has_index |= !c->loops[i].is_rep;
      if (!has_index)
         fault(c, "fs-loop-index", "uses aL outside a LOOP");
      use_feature(c, R300_FEATURE_FS_LOOP_INDEX);
   }
}

static bool
check_structure(struct flow_check *c)
{
   struct r300_fs_inst inst = {0};

   for (c->slot = 0; c->slot < c->code->num_insts; c->slot++) {
      r500_inst_decode(c->code->insts[c->slot], &inst);
      unsigned pred_sel = MAX2(inst.pred_sel[0], inst.pred_sel[1]);
      if (pred_sel > R300_PRED_AAAA)
         fault(c, "fs-predicate", "reserved predicate select");
      if (pred_sel != R300_PRED_NONE)
         use_feature(c, R300_FEATURE_FS_PREDICATION);

      if (inst.type != R300_INST_FC)
         check_plain_inst(c, &inst);
      else if (!check_flow_inst(c, &inst))
         return false;
   }

   c->slot--;
   if (c->branch_depth)
      fault(c, "fs-nesting", "a branch is never closed");
   if (inst.type != R300_INST_OUT || !inst.tex_sem_wait)
      fault(c, "fs-last", "the last instruction must be OUT with TEX_SEM_WAIT");
   return true;
}

/* The places where one texture instruction may still be outstanding. A place
 * is a slot, and whether an ACQUIRE has covered the instruction on the way.
 */
struct paths {
   BITSET_WORD seen[BITSET_WORDS(2 * R300_FS_MAX_INSTS + 2)];
   uint16_t todo[2 * R300_FS_MAX_INSTS + 2];
   unsigned count;
};

static void
reach(struct paths *paths, unsigned slot, bool acquired)
{
   unsigned place = 2 * slot + acquired;
   if (!BITSET_TEST(paths->seen, place)) {
      BITSET_SET(paths->seen, place);
      paths->todo[paths->count++] = place;
   }
}

static bool
needs_result(const struct r300_fs_inst *inst, const struct r300_fs_inst *tex)
{
   unsigned temp = tex->tex.dst.index;
   unsigned touched = r300_fs_channels_read(inst, temp);

   if (r300_inst_is_kill(tex))
      return inst->type == R300_INST_FC;
   /* Lookups finish in order, so only the ALU can overtake one. */
   if (r300_inst_is_alu(inst))
      touched |= r300_fs_channels_written(inst, temp);
   return touched & r300_fs_channels_written(tex, temp);
}

static void
check_semaphore(const struct flow_check *c, const struct r300_fs_inst *tex)
{
   struct paths paths;

   if (tex->tex.sem_acquire && !tex->tex_sem_wait)
      fault(c, "fs-semaphore", "ACQUIRE without WAIT");

   memset(paths.seen, 0, sizeof(paths.seen));
   paths.count = 0;
   reach(&paths, c->slot + 1, tex->tex.sem_acquire);

   while (paths.count) {
      unsigned place = paths.todo[--paths.count], slot = place / 2;
      bool acquired = place % 2;
      struct r300_fs_inst inst;

      if (slot == c->code->num_insts) {
         if (r300_inst_is_kill(tex))
            fault(c, "fs-kill-wait", "the program can end before the TEXKILL");
         continue;
      }
      r500_inst_decode(c->code->insts[slot], &inst);
      if (acquired && inst.tex_sem_wait)
         continue;
      if (needs_result(&inst, tex)) {
         fault(c, "fs-semaphore", "slot %u does not wait for it", slot);
         return;
      }

      acquired |= inst.type == R300_INST_TEX && inst.tex.sem_acquire;
      reach(&paths, slot + 1, acquired);
      if (inst.type == R300_INST_FC)
         reach(&paths, inst.fc_addr.jump_addr, acquired);
   }
}

void
r500_check_flow(struct r300_checker *checker, const struct r300_fs_code *code)
{
   struct flow_check c = {checker, code};

   if (!check_structure(&c))
      return;

   for (c.slot = 0; c.slot < code->num_insts; c.slot++) {
      struct r300_fs_inst inst;
      r500_inst_decode(code->insts[c.slot], &inst);
      if (inst.type == R300_INST_TEX)
         check_semaphore(&c, &inst);
   }
}
