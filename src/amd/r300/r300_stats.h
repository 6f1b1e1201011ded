/* SPDX-License-Identifier: MIT */

/* The figures of Mesa's shader-db line, counted from the final words. */

#pragma once

#include "amd/r300/r300_program.h"
#include "util/strbuf.h"

/* In the order of the line. */
struct r300_stats {
   unsigned inst, vinst, sinst, predicate, flowcontrol, loops, tex;
   unsigned presub, omod, temps, consts, lits, cycles;
};

struct r300_stats r300_vs_stats(const struct r300_vs_code *code);
struct r300_stats r300_fs_stats(const struct r300_fs_code *code);

/* "20 inst, 0 vinst, ... 20 cycles" and a newline. */
void r300_stats_print(struct strbuf *out, struct r300_stats stats);
