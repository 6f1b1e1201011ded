/* SPDX-License-Identifier: MIT */

#include "sim_fs.h"

#include "sim_alu.h"
#include "sim_sample.h"

static bool
is_lookup(const struct r300_fs_inst *inst)
{
   return inst->type == R300_INST_TEX && inst->tex.op != R300_TEX_NOP &&
          inst->tex.op != R300_TEX_KILL;
}

void
sim_fs_decode(struct sim_fs *fs)
{
   fs->numbers = SIM_FP24;
   if (r300_is_r500(fs->ctx->chip)) {
      fs->numbers = SIM_FP32;
      fs->numbers.zero_times_anything_is_zero =
         r500_us_config_unpack(sim_reg(fs->ctx, R500_US_CONFIG))
            .zero_times_anything;
   }

   fs->units_sampled = 0;
   for (unsigned slot = 0; slot < r300_fs_num_slots(&fs->code); slot++) {
      struct r300_fs_inst *inst = &fs->insts[slot];

      r300_fs_decode_slot(&fs->code, slot, inst);
      if (is_lookup(inst))
         fs->units_sampled |= BITFIELD_BIT(inst->tex.unit);
   }
}

static void undefine(struct lanes (*regs)[4], unsigned count)
{
   for (unsigned i = 0; i < count; i++) {
      for (unsigned c = 0; c < 4; c++)
         regs[i][c].undefined = ALL_LANES;
   }
}

void
sim_fs_begin(struct sim_fs *fs, lane_mask covered)
{
   sim_flow_begin(&fs->flow, covered);
   fs->unused_lanes = ~fs->flow.active;

   /* After a warning, an unwritten output is 0 rather than another pixel's. */
   memset(fs->colors, 0, sizeof(fs->colors));
   undefine(fs->colors, R300_MAX_TARGETS);
   undefine(fs->temps, fs->code.max_temp + 1);
   fs->depth.undefined = fs->alu_result.undefined = ALL_LANES;
   for (unsigned c = 0; c < 4; c++)
      fs->predicate[c].undefined = ALL_LANES;
}

unsigned
sim_fs_add_loop_index(struct sim_fs *fs, unsigned index, unsigned size)
{
   const struct sim_flow *flow = &fs->flow;

   if (!flow->num_loops || !flow->loops[flow->num_loops - 1].has_index)
      sim_error(fs->ctx, "fragment slot %u uses aL outside a LOOP", flow->pc);

   int sum = (int)index + flow->loops[flow->num_loops - 1].index;
   if ((unsigned)sum >= size)
      sim_error(fs->ctx, "fragment slot %u uses aL to reach register %d of %u",
                flow->pc, sum, size);
   return sum;
}

static struct lane_bits
channel_predicate(const struct sim_fs *fs, const struct r300_fs_inst *inst,
                  unsigned c)
{
   unsigned sel = inst->pred_sel[c == 3];

   if (sel == R300_PRED_NONE)
      return (struct lane_bits){ALL_LANES};

   struct lane_bits bits =
      fs->predicate[sel == R300_PRED_RGBA ? c : (sel - R300_PRED_RRRR) % 4];
   if (inst->pred_inv[c == 3])
      bits.set = ~bits.set;
   return bits;
}

/* The pixels for which the instruction writes channel c. */
static struct lane_bits
enabled_lanes(const struct sim_fs *fs, const struct r300_fs_inst *inst,
              unsigned c)
{
   struct lane_bits bits = channel_predicate(fs, inst, c);
   lane_mask active = inst->write_inactive ? ALL_LANES : fs->flow.active;

   return (struct lane_bits){bits.set & active, bits.undefined & active};
}

/* Writing the unused lanes too is harmless, and makes most copies whole. */
static void
write_lanes(const struct sim_fs *fs, struct lanes *to, const struct lanes *from,
            struct lane_bits enabled)
{
   lanes_copy_masked(to, from, enabled.set | fs->unused_lanes);
   to->undefined |= enabled.undefined;
}

static bool
passes(enum r300_test test, float value)
{
   return test == R300_TEST_EQ   ? value == 0
          : test == R300_TEST_LT ? value < 0
          : test == R300_TEST_GE ? value >= 0
                                 : value != 0;
}

static void
write_test(struct lane_bits *to, enum r300_test test, const struct lanes *from,
           struct lane_bits enabled)
{
   lane_mask holds = 0;

   foreach_lane_in(i, enabled.set)
      holds |= (lane_mask)passes(test, from->v[i]) << i;
   to->set = lane_mask_select(enabled.set, holds, to->set);
   to->undefined =
      lane_mask_select(enabled.set, from->undefined, to->undefined) |
      enabled.undefined;
}

static void
run_alu(struct sim_fs *fs, const struct r300_fs_inst *inst)
{
   const struct r300_alu_inst *alu = &inst->alu;
   unsigned tested = alu->result_from_alpha ? 3 : 0;
   unsigned channels = inst->wmask | alu->omask | alu->write_depth << 3 |
                       alu->write_result << tested;
   struct lane_bits enabled[4];
   struct lanes result[4];

   sim_alu_run(fs, alu, channels, result);
   u_foreach_bit(c, channels)
      enabled[c] = enabled_lanes(fs, inst, c);

   u_foreach_bit(c, inst->wmask) {
      const struct r300_alu_half *half = &alu->half[c == 3];
      write_lanes(fs, &sim_fs_temp(fs, half->dst, half->dst_relative)[c],
                  &result[c], enabled[c]);
   }
   u_foreach_bit(c, alu->omask) {
      unsigned target = alu->half[c == 3].target;

      if (inst->type == R300_INST_OUT)
         write_lanes(fs, &fs->colors[target][c], &result[c], enabled[c]);
      else
         write_test(&fs->predicate[c], target, &result[c], enabled[c]);
   }
   if (alu->write_depth)
      write_lanes(fs, &fs->depth, &result[3], enabled[3]);
   if (alu->write_result)
      write_test(&fs->alu_result, alu->result_test, &result[tested],
                 enabled[tested]);
}

/* -0 counts as negative. */
static void
run_kill(struct sim_fs *fs, const struct r300_fs_inst *inst)
{
   const struct lanes *temp =
      sim_fs_temp(fs, inst->tex.src.index, inst->tex.src.relative);
   lane_mask in_doubt = 0;

   u_foreach_bit(c, inst->wmask) {
      struct lane_bits enabled = enabled_lanes(fs, inst, c);
      lane_mask unknown = enabled.undefined | (enabled.set & temp[c].undefined);

      in_doubt |= unknown;
      foreach_lane_in(i, enabled.set & fs->flow.covered & ~unknown) {
         if (signbit(temp[c].v[i]))
            fs->flow.covered &= ~LANE_BIT(i);
      }
   }
   if (in_doubt & fs->flow.covered)
      sim_suspect(fs->ctx, "fragment slot %u kills on a never-written value",
                  fs->flow.pc);
}

static void
read_vector(struct sim_fs *fs, const struct r300_tex_operand *operand,
            const struct lanes *vector[4])
{
   const struct lanes *temp =
      sim_fs_temp(fs, operand->index, operand->relative);

   for (unsigned c = 0; c < 4; c++)
      vector[c] = &temp[operand->swizzle[c]];
}

static void
run_lookup(struct sim_fs *fs, const struct r300_fs_inst *inst)
{
   const struct r300_tex_inst *tex = &inst->tex;
   struct sim_lookup lookup = {
      .op = tex->op,
      .unscaled = tex->unscaled,
      .lanes = inst->write_inactive ? ~fs->unused_lanes : fs->flow.active,
   };
   struct sim_numbers numbers = fs->numbers;
   struct lanes texel[4];

   read_vector(fs, &tex->src, lookup.coord);
   if (tex->op == R300_TEX_DXDY) {
      read_vector(fs, &tex->dx, lookup.gradient[0]);
      read_vector(fs, &tex->dy, lookup.gradient[1]);
   }
   sim_sample(&fs->textures[tex->unit], &lookup, texel);

   for (unsigned c = 0; c < 4; c++) {
      foreach_lane(i)
         texel[c].v[i] = sim_round(numbers, texel[c].v[i]);
      if (tex->ignore_uncovered)
         texel[c].undefined |= ~fs->flow.covered;
   }
   u_foreach_bit(c, inst->wmask)
      write_lanes(fs, &sim_fs_temp(fs, tex->dst.index, tex->dst.relative)[c],
                  &texel[tex->dst.swizzle[c]], enabled_lanes(fs, inst, c));
}

static void
run_slot(struct sim_fs *fs, const struct r300_fs_inst *inst)
{
   if (inst->type == R300_INST_FC) {
      sim_flow_run(&fs->flow, fs->ctx, &fs->code, fs->insts, fs->alu_result,
                   channel_predicate(fs, inst, 0));
      fs->alu_result.undefined = ALL_LANES;
      return;
   }

   if (r300_inst_is_alu(inst))
      run_alu(fs, inst);
   else if (is_lookup(inst))
      run_lookup(fs, inst);
   else if (inst->tex.op == R300_TEX_KILL)
      run_kill(fs, inst);
   fs->flow.pc++;
}

lane_mask
sim_fs_run(struct sim_fs *fs)
{
   unsigned num_slots = r300_fs_num_slots(&fs->code);

   for (unsigned steps = 0; fs->flow.pc < num_slots; steps++) {
      const struct r300_fs_inst *inst = &fs->insts[fs->flow.pc];

      if (steps == SIM_FS_MAX_STEPS)
         sim_error(fs->ctx, "the fragment program has not ended after %u slots",
                   steps);
      run_slot(fs, inst);
      if (inst->last)
         fs->flow.active = 0;
   }
   return fs->flow.covered;
}
