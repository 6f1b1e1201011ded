/* SPDX-License-Identifier: MIT */

/* The vertex unit, which runs one vertex at a time. */

#pragma once

#include "sim_context.h"
#include "sim_scalar.h"

/* A program that takes more slots than this for a vertex is taken to hang. */
#define SIM_VS_MAX_STEPS (1 << 23)

/* Loops and subroutines together. */
#define SIM_VS_MAX_DEPTH R300_VS_MAX_FLOW_ENTRIES

struct sim_vs_registers {
   struct vec4 inputs[R300_VS_MAX_INPUTS];
   struct vec4 outputs[R300_VS_MAX_OUTPUTS];
   struct vec4 temps[R300_VS_MAX_TEMPS], alt_temps[R300_VS_MAX_ALT_TEMPS];
   struct vec4 a0;
   struct scalar predicate;
};

/* A running loop or subroutine. */
struct sim_vs_frame {
   const struct r300_vs_flow *flow;
   unsigned passes_left;
   int outer_index;
   struct sim_vs_registers before_pass;
};

struct sim_vs {
   struct sim_context *ctx;
   struct r300_vs_code code;

   struct sim_vs_registers regs;
   unsigned pc;
   int loop_index;
   bool read_loop_index;
   struct sim_vs_frame stack[SIM_VS_MAX_DEPTH];
   unsigned depth;
};

/* From regs.inputs to regs.outputs. */
void sim_vs_run(struct sim_vs *vs);
