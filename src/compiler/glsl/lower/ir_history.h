/* SPDX-License-Identifier: MIT */

/* The reads and writes of variables, as a walk in program order meets them.
 *
 * Each write has a time, so that "not written in this loop" is one comparison
 * and no loop is walked twice, however deeply it is nested.
 */

#pragma once

#include "compiler/glsl/lower/ir_loop_analysis.h"

/* Code that runs from its start to its end, or jumps out. */
struct ir_region {
   const struct ir_loop *loop; /* the innermost one around it */
   bool closed;                /* the walk has left it */
};

/* Of one component. */
struct ir_write {
   const struct ir_write *previous;
   const struct ir_region *region;
   const struct ir_expr *writer; /* an operator; NULL for a declaration */
   const struct ir_expr *value;  /* for = and declarations, if any */
   uint32_t time;
   uint8_t lane;       /* the component's place in the writer's result */
   bool from_uniforms; /* the value depends on uniforms and constants alone */
};

struct ir_variable_history {
   const struct ir_write *latest[4]; /* by component, for scalars and vectors */
   uint32_t first_time, latest_time; /* of any write; 0 for none */
   const struct ir_loop *listed_for;
};

/* Of an array, within a loop, at an index that is not a constant. */
struct ir_access {
   const struct ir_expr *expr;
   const struct ir_region *region;
   uint32_t time; /* just before the index is evaluated */
};

struct ir_history {
   struct arena *arena;
   struct ir_variable_history *globals, *locals;
   struct ir_region *region;
   uint32_t time, function_start, latest_call;
   util_dynarray(const struct ir_variable *) mentions; /* within loops */
   util_dynarray(struct ir_access) accesses;
};

static inline struct ir_variable_history *
ir_history_of(const struct ir_history *history, const struct ir_variable *var)
{
   return (ir_variable_is_global(var) ? history->globals : history->locals) +
          var->index;
}

/* Returns the region to hand to ir_history_leave(). */
struct ir_region *ir_history_enter(struct ir_history *history,
                                   const struct ir_loop *loop);
void ir_history_leave(struct ir_history *history, struct ir_region *outer);

void ir_history_expr(struct ir_history *history, const struct ir_expr *expr);
void ir_history_declare(struct ir_history *history, const struct ir_stmt *stmt);

/* The scalar that one component of an expression names, if any. */
struct ir_scalar_ref ir_find_scalar(const struct ir_expr *expr, unsigned lane);

/* Whether a call after `time` may have written the variable. */
bool ir_history_may_be_clobbered(const struct ir_history *history,
                                 const struct ir_variable *var, uint32_t time);

/* Whether nothing that a variable or an expression holds changed after `time`.
 */
bool ir_history_is_unchanged(const struct ir_history *history,
                             const struct ir_variable *var, uint32_t time);
bool ir_history_is_invariant(const struct ir_history *history,
                             const struct ir_expr *expr, uint32_t time);

/* Whether `write`, if none follows it, is sure to give `var` its value here. */
bool ir_history_reaches(const struct ir_history *history,
                        const struct ir_variable *var,
                        const struct ir_write *write);

/* Whether an expression here depends on uniforms and constants alone. */
bool ir_history_is_uniform(const struct ir_history *history,
                           const struct ir_expr *expr);
