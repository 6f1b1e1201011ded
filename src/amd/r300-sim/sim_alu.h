/* SPDX-License-Identifier: MIT */

/* The arithmetic of a fragment instruction. */

#pragma once

#include "sim_fs.h"

/* Computes the channels in a mask, up to their clamp. Writes no register. */
void sim_alu_run(struct sim_fs *fs, const struct r300_alu_inst *alu,
                 unsigned channels, struct lanes result[4]);
