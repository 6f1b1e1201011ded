/* SPDX-License-Identifier: MIT */

#include "sim_flow.h"

/* The instruction being run. */
struct step {
   struct sim_flow *flow;
   struct sim_context *ctx;
   struct r500_us_fc_inst fc;
   struct r500_us_fc_int_const loop_constant;
   lane_mask wishes; /* the active pixels that want to jump */
};

void
sim_flow_begin(struct sim_flow *flow, lane_mask covered)
{
   flow->pc = flow->num_loops = flow->num_returns = 0;
   flow->covered = covered;
   flow->active = lane_mask_whole_quads(covered);
   memset(flow->masked, 0, sizeof(flow->masked));
}

static _Noreturn void
stack_error(const struct step *s, const char *what)
{
   sim_error(s->ctx, "fragment slot %u %s", s->flow->pc, what);
}

static struct sim_loop *
innermost_loop(const struct step *s)
{
   if (!s->flow->num_loops)
      stack_error(s, "is not in a loop");
   return &s->flow->loops[s->flow->num_loops - 1];
}

static lane_mask
look_up(unsigned table, lane_mask result, lane_mask predicate)
{
   lane_mask row[4];

   for (unsigned i = 0; i < 4; i++)
      row[i] = -(lane_mask)(table >> 2 * i & 1);
   return lane_mask_select(result, lane_mask_select(predicate, row[3], row[2]),
                           lane_mask_select(predicate, row[1], row[0]));
}

static lane_mask
find_wishes(const struct step *s, bool constant, struct lane_bits result,
            struct lane_bits predicate)
{
   unsigned table = s->fc.jump_func >> constant;
   lane_mask wishes = look_up(table, result.set, predicate.set);
   lane_mask in_doubt =
      (wishes ^ look_up(table, result.set ^ result.undefined, predicate.set)) |
      (wishes ^
       look_up(table, result.set, predicate.set ^ predicate.undefined));

   if (in_doubt & s->flow->active & s->flow->covered)
      sim_suspect(s->ctx, "fragment slot %u branches on a never-written value",
                  s->flow->pc);
   return wishes & s->flow->active;
}

/* The pixels that are off because of the innermost `count` branches. */
static lane_mask
masked_within(const struct sim_flow *flow, unsigned count)
{
   lane_mask lanes = 0;

   for (unsigned n = 0; n < count; n++)
      lanes |= flow->masked[n];
   return lanes;
}

static bool
decide(const struct step *s)
{
   const struct sim_flow *flow = s->flow;
   lane_mask voters =
      flow->active & (s->fc.ignore_uncovered ? flow->covered : ALL_LANES);
   bool vote = s->fc.jump_any ? voters & s->wishes : !(voters & ~s->wishes);

   /* Nobody leaves a pass while other pixels still have work in it. */
   switch (s->fc.op) {
   case R300_FC_LOOP:
   case R300_FC_REP:
      return vote || !s->loop_constant.count;
   case R300_FC_ENDLOOP:
   case R300_FC_ENDREP:
      return vote && innermost_loop(s)->count;
   case R300_FC_BREAKLOOP:
   case R300_FC_BREAKREP:
      return vote && !masked_within(flow, s->fc.b_pop_cnt) &&
             !innermost_loop(s)->continued;
   case R300_FC_CONTINUE:
      return vote && !masked_within(flow, s->fc.b_pop_cnt);
   default:
      return vote;
   }
}

static void
update_branch_counters(const struct step *s, bool jumps)
{
   struct sim_flow *flow = s->flow;
   lane_mask *masked = flow->masked;
   unsigned op = jumps ? s->fc.b_op1 : s->fc.b_op0, pop = s->fc.b_pop_cnt;
   const unsigned depth = R500_FS_MAX_BRANCH_DEPTH;

   if (op == R300_BRANCH_DECR) {
      flow->active |= masked_within(flow, pop);
      memmove(masked, masked + pop, (depth - pop) * sizeof(*masked));
      memset(masked + depth - pop, 0, pop * sizeof(*masked));
   } else if (op == R300_BRANCH_INCR) {
      if (masked[depth - 1])
         stack_error(s, "overflows the branch counter");
      memmove(masked + 1, masked, (depth - 1) * sizeof(*masked));
      masked[0] = flow->active & (jumps ? ~s->wishes : s->wishes);
      flow->active &= ~masked[0];
   }
}

static void
enter_loop(const struct step *s)
{
   struct sim_flow *flow = s->flow;
   struct sim_loop loop = {s->loop_constant.count};

   if (flow->num_loops == SIM_FLOW_MAX_DEPTH)
      stack_error(s, "overflows the loop stack");

   if (s->fc.op == R300_FC_LOOP) {
      loop.has_index = true;
      loop.index = s->loop_constant.init;
      loop.step = s->loop_constant.step;
   } else if (flow->num_loops) {
      loop.has_index = innermost_loop(s)->has_index;
      loop.index = innermost_loop(s)->index;
   }
   flow->loops[flow->num_loops++] = loop;
}

static void
end_pass(const struct step *s)
{
   struct sim_loop *loop = innermost_loop(s);

   s->flow->active |= loop->continued;
   loop->continued = 0;
   loop->count--;
}

static void
leave_loop(const struct step *s)
{
   s->flow->active |= innermost_loop(s)->broken;
   s->flow->num_loops--;
}

static void
set_wishers_aside(const struct step *s, lane_mask *aside)
{
   *aside |= s->wishes & s->flow->active;
   s->flow->active &= ~s->wishes;
}

static void
update_loops(const struct step *s, bool jumps)
{
   switch (s->fc.op) {
   case R300_FC_LOOP:
   case R300_FC_REP:
      if (!jumps)
         enter_loop(s);
      break;
   case R300_FC_ENDLOOP:
   case R300_FC_ENDREP:
      if (jumps)
         innermost_loop(s)->index += innermost_loop(s)->step;
      else
         leave_loop(s);
      break;
   case R300_FC_BREAKLOOP:
   case R300_FC_BREAKREP:
      if (jumps)
         leave_loop(s);
      else
         set_wishers_aside(s, &innermost_loop(s)->broken);
      break;
   case R300_FC_CONTINUE:
      if (!jumps)
         set_wishers_aside(s, &innermost_loop(s)->continued);
      break;
   default:
      break;
   }
}

static unsigned
jump_target(const struct step *s, unsigned target)
{
   struct sim_flow *flow = s->flow;

   if (s->fc.a_op == R300_ADDRESS_POP) {
      if (!flow->num_returns)
         stack_error(s, "returns from no subroutine");
      return flow->returns[--flow->num_returns];
   }
   if (s->fc.a_op == R300_ADDRESS_PUSH) {
      if (flow->num_returns == SIM_FLOW_MAX_DEPTH)
         stack_error(s, "overflows the address stack");
      flow->returns[flow->num_returns++] = flow->pc + 1;
   }
   return target;
}

static bool
ends_loop(const struct r300_fs_inst *inst)
{
   return inst->type == R300_INST_FC &&
          (inst->fc.op == R300_FC_ENDLOOP || inst->fc.op == R300_FC_ENDREP);
}

void
sim_flow_run(struct sim_flow *flow, struct sim_context *ctx,
             const struct r300_fs_code *code, const struct r300_fs_inst *insts,
             struct lane_bits alu_result, struct lane_bits predicate)
{
   const struct r300_fs_inst *inst = &insts[flow->pc];
   struct r500_us_fc_addr addr = inst->fc_addr;
   struct step s = {flow, ctx, inst->fc};

   if (s.fc.op == R300_FC_LOOP || s.fc.op == R300_FC_REP)
      s.loop_constant = r500_us_fc_int_const_unpack(
         sim_reg(ctx, R500_US_FC_INT_CONST(addr.int_addr)));
   if (s.fc.b_else)
      SWAP(flow->active, flow->masked[0]);
   if (ends_loop(inst))
      end_pass(&s);
   s.wishes = find_wishes(&s, code->bool_consts >> addr.bool_addr & 1,
                          alu_result, predicate);

   bool jumps = decide(&s);
   update_branch_counters(&s, jumps);
   update_loops(&s, jumps);

   unsigned next = jumps ? jump_target(&s, addr.jump_addr) : flow->pc + 1;

   /* Mesa points a LOOP at its own ENDLOOP, which has no frame to end. */
   if (jumps && s.fc.op == R300_FC_LOOP && next < code->num_insts &&
       ends_loop(&insts[next]) && insts[next].fc_addr.jump_addr == flow->pc + 1)
      next++;
   flow->pc = next;
}
