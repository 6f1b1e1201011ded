/* SPDX-License-Identifier: MIT */

/* What ir_analyze_loops() finds out about a loop. */

#pragma once

#include "compiler/glsl/ir.h"
#include "compiler/nir/nir.h"

/* A scalar variable, or one component of a vector variable. */
struct ir_scalar_ref {
   const struct ir_variable *var; /* NULL for anything else */
   unsigned component;
};

/* It changes once in every pass: counter = counter `op` step. */
struct ir_induction {
   struct ir_scalar_ref counter;
   enum ir_op op;
   const struct ir_expr *step; /* invariant; NULL for ++ and -- */
   unsigned step_component;
};

enum ir_terminator_kind {
   IR_TERMINATOR_VARYING,
   IR_TERMINATOR_UNIFORM, /* the pass in which it fires depends on uniforms */
   IR_TERMINATOR_COUNTED,
   IR_TERMINATOR_ENDLESS, /* it never fires */
};

/* A test that every pass makes, unless another ends the loop first. */
struct ir_terminator {
   const struct ir_expr *test;
   bool exit_if; /* the value of the test that ends the loop */
   bool discards;
   bool removed; /* because another always fires first */
   enum ir_terminator_kind kind;
   uint32_t count; /* how often it is passed before it fires */
};

struct ir_loop_info {
   nir_trips trips;
   uint32_t trip_count; /* as in nir_loop_info */
   unsigned num_jumps;  /* its own break and continue statements */
   const struct ir_expr *bounding_access; /* if an array sets the bound */

   util_dynarray(const struct ir_variable *) invariants;
   util_dynarray(struct ir_induction) inductions;
   util_dynarray(struct ir_terminator) terminators; /* in the order tested */
};
