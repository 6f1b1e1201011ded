/* SPDX-License-Identifier: MIT */

/* What the opcodes of the vertex unit compute. */

#pragma once

#include "sim_scalar.h"

struct sim_vs_result {
   struct vec4 value;
   unsigned withheld;   /* components that a conditional write leaves alone */
   bool sets_predicate; /* to whether the value is 0 */
   bool writes_all;     /* whatever the write enables say */
};

/* A reserved opcode, which the checker reports, gives rubbish. */
struct sim_vs_result sim_vs_vector_op(enum r300_pvs_vector_op op,
                                      const struct vec4 src[3]);
struct sim_vs_result sim_vs_math_op(enum r300_pvs_math_op op, struct scalar a,
                                    struct scalar b, struct scalar c);
