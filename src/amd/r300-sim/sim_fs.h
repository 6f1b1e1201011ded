/* SPDX-License-Identifier: MIT */

/* The fragment unit of every generation, which runs a batch at a time. */

#pragma once

#include "sim_flow.h"
#include "sim_numbers.h"
#include "sim_texture.h"

/* A program that takes more slots than this for a batch is taken to hang. */
#define SIM_FS_MAX_STEPS (1 << 22)

struct sim_fs {
   struct sim_context *ctx;
   struct r300_fs_code code;
   struct r300_fs_inst insts[2 * R300_FS_MAX_INSTS]; /* in the order they run */
   unsigned units_sampled;                           /* a bit for each */
   struct sim_numbers numbers;
   struct sim_texture textures[R300_MAX_TEXTURE_UNITS];

   struct sim_flow flow;
   lane_mask unused_lanes; /* past the batch's last quad */
   struct lane_bits predicate[4], alu_result;
   struct lanes depth, colors[R300_MAX_TARGETS][4];
   struct lanes temps[R300_FS_MAX_TEMPS][4];
};

/* Call after setting fs->code. */
void sim_fs_decode(struct sim_fs *fs);

/* Begins a batch, with nothing written. The inputs go in before it is run. */
void sim_fs_begin(struct sim_fs *fs, lane_mask covered);

/* Returns the covered pixels that were not killed. */
lane_mask sim_fs_run(struct sim_fs *fs);

/* Adds aL to the number of a register in a file of `size`. */
unsigned sim_fs_add_loop_index(struct sim_fs *fs, unsigned index,
                               unsigned size);

static inline struct lanes *
sim_fs_temp(struct sim_fs *fs, unsigned index, bool relative)
{
   if (relative)
      index = sim_fs_add_loop_index(fs, index, fs->code.max_temp + 1);
   return fs->temps[index];
}
