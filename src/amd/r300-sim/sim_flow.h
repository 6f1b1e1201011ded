/* SPDX-License-Identifier: MIT */

/* R500's flow control. The quads of a batch share one program counter, and
 * pixels that go another way are switched off until the paths meet again.
 */

#pragma once

#include "sim_context.h"
#include "sim_lanes.h"

/* Mesa emits loops nested more deeply than the chip is believed to allow. The
 * checker reports that; they still run.
 */
#define SIM_FLOW_MAX_DEPTH (2 * R500_FS_MAX_LOOP_DEPTH)

/* One bit for each pixel. */
struct lane_bits {
   lane_mask set, undefined;
};

struct sim_loop {
   unsigned count;
   bool has_index; /* it, or a loop around it, is a LOOP rather than a REP */
   int index, step;
   lane_mask broken, continued;
};

struct sim_flow {
   unsigned pc;
   lane_mask active, covered;
   lane_mask masked[R500_FS_MAX_BRANCH_DEPTH]; /* by their branch counter */

   struct sim_loop loops[SIM_FLOW_MAX_DEPTH];
   unsigned returns[SIM_FLOW_MAX_DEPTH];
   unsigned num_loops, num_returns;
};

void sim_flow_begin(struct sim_flow *flow, lane_mask covered);

/* Runs the instruction at flow->pc, and moves on. `insts` is the program. */
void sim_flow_run(struct sim_flow *flow, struct sim_context *ctx,
                  const struct r300_fs_code *code,
                  const struct r300_fs_inst *insts, struct lane_bits alu_result,
                  struct lane_bits predicate);
