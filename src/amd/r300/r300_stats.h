/* SPDX-License-Identifier: MIT */

/* The figures of Mesa's shader-db line, counted from the final words. */

#pragma once

#include "amd/r300/r300_program.h"

/* In the order of the line. */
struct r300_stats {
   unsigned inst, vinst, sinst, predicate, flowcontrol, loops, tex;
   unsigned presub, omod, temps, consts, lits, cycles;
};

struct r300_stats r300_vs_stats(const struct r300_vs_code *code);
struct r300_stats r300_fs_stats(const struct r300_fs_code *code);
