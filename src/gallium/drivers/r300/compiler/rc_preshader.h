/* SPDX-License-Identifier: MIT */

/* The arithmetic that depends on uniforms and state alone, which the CPU does
 * when those change.
 *
 * A state index below RC_STATE_COUNT names a float of rc_state. Index
 * RC_STATE_COUNT + n names the result of operation n.
 */

#pragma once

#include "compiler/nir/nir.h"

#include "rc_constants.h"
#include "rc_key.h"

/* For each stage. The results are kept on the stack. */
#define RC_MAX_PRESHADER_OPS 4096

/* An ALU opcode on floats, or load_uniform_indexed, which floors its index and
 * clamps it to the array.
 */
struct rc_preshader_op {
   nir_op op;
   struct rc_constant src[3];
   uint32_t base, stride, length;
};

/* In order: an operation reads only earlier results. */
struct rc_preshader {
   util_dynarray(struct rc_preshader_op) ops;
};
