/* SPDX-License-Identifier: MIT */

#include "compiler/glsl/lower/ir_induction.h"

#include "compiler/glsl/lower/ir_writes.h"
#include "compiler/nir/nir_trip_count.h"

/* What is known of a scalar on entry to the loop. */
struct known {
   nir_rank rank;
   double value; /* if it is a constant */
};

static const struct ir_write *
latest_write(const struct ir_walked_loop *loop, struct ir_scalar_ref ref)
{
   return ir_history_of(loop->history, ref.var)->latest[ref.component];
}

static bool
is_in_each_pass(const struct ir_walked_loop *loop,
                const struct ir_region *region, uint32_t time)
{
   return region == loop->region &&
          (time < loop->first_continue || time >= loop->end_of_body);
}

static bool
is_only_write_of_each_pass(const struct ir_walked_loop *loop,
                           const struct ir_write *write)
{
   return write && write->writer &&
          is_in_each_pass(loop, write->region, write->time) &&
          (!write->previous || write->previous->time <= loop->start);
}

static bool
names_scalar(const struct ir_expr *expr, unsigned lane,
             struct ir_scalar_ref ref)
{
   struct ir_scalar_ref found = ir_find_scalar(expr, lane);
   return found.var == ref.var && found.component == ref.component;
}

/* Matches i++, i += step, i = i + step and i = step + i, and their kin. */
static bool
match_step(const struct ir_write *write, struct ir_induction *induction)
{
   const struct ir_expr *writer = write->writer, *value = write->value;

   if (writer->op == ir_op_call)
      return false;

   if (writer->op != ir_op_assign) {
      induction->op = ir_op_of_update(writer->op);
      induction->step = writer->num_operands > 1 ? writer->operands[1] : NULL;
      return true;
   }

   if (value->op < ir_op_add || value->op > ir_op_div)
      return false;

   bool commutes = value->op == ir_op_add || value->op == ir_op_mul;
   bool second = commutes && names_scalar(value->operands[1], write->lane,
                                          induction->counter);
   induction->op = value->op;
   induction->step = value->operands[!second];
   return names_scalar(value->operands[second], write->lane,
                       induction->counter);
}

bool
ir_find_induction(const struct ir_walked_loop *loop,
                  struct ir_scalar_ref counter, struct ir_induction *induction)
{
   const struct ir_write *write = latest_write(loop, counter);

   *induction = (struct ir_induction){counter};
   if (!is_only_write_of_each_pass(loop, write) ||
       ir_history_may_be_clobbered(loop->history, counter.var, loop->start) ||
       !match_step(write, induction))
      return false;

   const struct ir_expr *step = induction->step;
   if (step && glsl_type_is_vector(step->type))
      induction->step_component = write->lane;
   return !step || (!glsl_type_is_matrix(step->type) &&
                    ir_history_is_invariant(loop->history, step, loop->start));
}

static struct known
evaluate(const struct ir_walked_loop *loop, const struct ir_expr *constant,
         unsigned lane)
{
   union ir_scalar value = ir_evaluate(loop->ctx, constant)[lane];
   bool is_float = constant->type->base_type == GLSL_TYPE_FLOAT;

   return (struct known){nir_rank_constant,
                         is_float ? (double)value.f : value.i};
}

static struct known
written_value(const struct ir_walked_loop *loop, const struct ir_variable *var,
              const struct ir_write *write)
{
   if (!ir_history_reaches(loop->history, var, write) || !write->from_uniforms)
      return (struct known){nir_rank_varying};
   return write->value->is_constant ? evaluate(loop, write->value, write->lane)
                                    : (struct known){nir_rank_uniform};
}

static struct known
invariant_value(const struct ir_walked_loop *loop, const struct ir_expr *expr,
                unsigned lane)
{
   if (expr->is_constant)
      return evaluate(loop, expr, lane);
   if (!ir_history_is_invariant(loop->history, expr, loop->start))
      return (struct known){nir_rank_varying};

   struct ir_scalar_ref ref = ir_find_scalar(expr, lane);
   if (ref.var && ref.var->mode != ir_var_uniform)
      return written_value(loop, ref.var, latest_write(loop, ref));
   return (struct known){ir_history_is_uniform(loop->history, expr)
                            ? nir_rank_uniform
                            : nir_rank_varying};
}

static struct known
step_value(const struct ir_walked_loop *loop,
           const struct ir_induction *induction)
{
   struct known step = {nir_rank_constant, 1};

   if (induction->step)
      step = invariant_value(loop, induction->step, induction->step_component);
   if (induction->op == ir_op_sub)
      step.value = -step.value;
   return step;
}

static bool
is_int_to_float(const struct ir_expr *expr)
{
   return expr->op == ir_op_construct &&
          expr->type == glsl_scalar_type(GLSL_TYPE_FLOAT) &&
          expr->operands[0]->type == glsl_scalar_type(GLSL_TYPE_INT);
}

/* Fills in all but the comparison, if `operand` is a counter, and returns the
 * highest rank among its start and its step.
 */
static nir_rank
describe_counter(const struct ir_walked_loop *loop,
                 const struct ir_expr *operand, uint32_t time,
                 struct nir_counter *counter)
{
   if (is_int_to_float(operand))
      operand = operand->operands[0];

   bool steps =
      ir_op_is_increment(operand->op) || ir_op_is_assignment(operand->op);
   struct ir_scalar_ref ref =
      ir_find_scalar(steps ? operand->operands[0] : operand, 0);
   struct ir_induction induction;

   if (!ref.var || !ir_find_induction(loop, ref, &induction))
      return nir_rank_varying;

   const struct ir_write *write = latest_write(loop, ref);
   struct known start = written_value(loop, ref.var, write->previous);
   struct known step = step_value(loop, &induction);

   *counter = (struct nir_counter){
      .is_float = operand->type->base_type == GLSL_TYPE_FLOAT,
      .steps_first =
         steps ? operand->op != ir_op_post_inc && operand->op != ir_op_post_dec
               : write->time <= time,
      .op = induction.op == ir_op_mul   ? NIR_COUNTER_MUL
            : induction.op == ir_op_div ? NIR_COUNTER_DIV
                                        : NIR_COUNTER_ADD,
      .start = start.value,
      .step = step.value,
   };
   return MAX2(start.rank, step.rank);
}

/* Tries the operand at `side` as the counter, and the other as its limit. */
static enum ir_terminator_kind
classify_comparison(const struct ir_walked_loop *loop,
                    struct ir_terminator *terminator, uint32_t time, bool side)
{
   static const uint8_t funcs[] = {
      [ir_op_less] = COMPARE_FUNC_LESS,
      [ir_op_greater] = COMPARE_FUNC_GREATER,
      [ir_op_lequal] = COMPARE_FUNC_LEQUAL,
      [ir_op_gequal] = COMPARE_FUNC_GEQUAL,
      [ir_op_equal] = COMPARE_FUNC_EQUAL,
      [ir_op_nequal] = COMPARE_FUNC_NOTEQUAL,
   };
   const struct ir_expr *test = terminator->test;
   struct nir_counter counter;

   nir_rank rank = describe_counter(loop, test->operands[side], time, &counter);
   if (rank == nir_rank_varying)
      return IR_TERMINATOR_VARYING;

   struct known limit = invariant_value(loop, test->operands[!side], 0);
   if (limit.rank == nir_rank_varying)
      return IR_TERMINATOR_VARYING;
   if (MAX2(rank, limit.rank) == nir_rank_uniform)
      return IR_TERMINATOR_UNIFORM;

   enum compare_func func =
      side ? compare_func_swap(funcs[test->op]) : funcs[test->op];
   counter.exit_when = terminator->exit_if ? func : compare_func_invert(func);
   counter.limit = limit.value;

   struct nir_trips trips = nir_trip_count(&counter);
   terminator->count = trips.count;
   return trips.kind == NIR_TRIPS_COUNTED   ? IR_TERMINATOR_COUNTED
          : trips.kind == NIR_TRIPS_ENDLESS ? IR_TERMINATOR_ENDLESS
                                            : IR_TERMINATOR_VARYING;
}

void
ir_classify_terminator(const struct ir_walked_loop *loop,
                       struct ir_terminator *terminator, uint32_t time)
{
   const struct ir_expr *test = terminator->test;
   struct known value = invariant_value(loop, test, 0);

   if (value.rank == nir_rank_constant) {
      terminator->kind = value.value == terminator->exit_if
                            ? IR_TERMINATOR_COUNTED
                            : IR_TERMINATOR_ENDLESS;
   } else if (value.rank == nir_rank_uniform) {
      terminator->kind = IR_TERMINATOR_UNIFORM;
   } else if (test->op >= ir_op_less && test->op <= ir_op_nequal &&
              glsl_type_is_scalar(test->operands[0]->type)) {
      terminator->kind = classify_comparison(loop, terminator, time, 0);
      if (terminator->kind == IR_TERMINATOR_VARYING)
         terminator->kind = classify_comparison(loop, terminator, time, 1);
   }
}

uint32_t
ir_passes_within_array(const struct ir_walked_loop *loop,
                       const struct ir_access *access)
{
   const struct ir_expr *index = access->expr->operands[1];
   struct nir_counter counter;
   double offset = 0;

   if ((index->op == ir_op_add || index->op == ir_op_sub) &&
       index->operands[1]->is_constant) {
      offset = evaluate(loop, index->operands[1], 0).value *
               (index->op == ir_op_add ? 1 : -1);
      index = index->operands[0];
   }
   if (!is_in_each_pass(loop, access->region, access->time) ||
       describe_counter(loop, index, access->time, &counter) !=
          nir_rank_constant)
      return UINT32_MAX;

   bool falls = counter.op == NIR_COUNTER_ADD && counter.step < 0;
   counter.exit_when = falls ? COMPARE_FUNC_LESS : COMPARE_FUNC_GEQUAL;
   counter.limit =
      (falls ? 0 : access->expr->operands[0]->type->length) - offset;

   struct nir_trips trips = nir_trip_count(&counter);
   return trips.kind == NIR_TRIPS_COUNTED ? trips.count : UINT32_MAX;
}
