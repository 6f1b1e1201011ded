/* SPDX-License-Identifier: MIT */

/* Finds the trip counts that show only in SSA form: after inlining, after an
 * outer loop is unrolled, or once uniforms are known.
 *
 * A terminator is an if at the top level of the body with an arm that ends in a
 * break. One that compares a counter with a limit bounds the loop, provided
 * that no continue can skip it; if it is the only way out, the count is exact.
 */

#include "compiler/nir/nir_private.h"
#include "compiler/nir/nir_trip_count.h"

/* How far to look into a condition or a limit. */
#define MAX_DEPTH 6

typedef struct {
   const nir_block *header;
   nir_trips trips;
   uint32_t count;
} terminator;

static double
number_of(const nir_def *constant)
{
   return constant->type == nir_type_int ? (double)constant->value.i32
                                         : constant->value.f32;
}

/* The value that a header's phi takes on every back edge, or NULL. */
static const nir_def *
next_value(const nir_def *phi)
{
   for (unsigned i = 2; i < phi->num_srcs; i++) {
      const nir_def *first = phi->src[1], *other = phi->src[i];
      if (first != other &&
          !(first->op == other->op && first->num_srcs == 2 &&
            nir_op_is_alu(first->op) && first->src[0] == other->src[0] &&
            first->src[1] == other->src[1]))
         return NULL;
   }
   return phi->num_srcs > 1 ? phi->src[1] : NULL;
}

/* If `next` is `counter` stepped by a uniform or a constant, returns that. */
static const nir_def *
match_step(const nir_def *next, const nir_def *counter,
           enum nir_counter_step *op)
{
   switch (next->op) {
   case nir_op_iadd:
   case nir_op_fadd:
      *op = NIR_COUNTER_ADD;
      break;
   case nir_op_imul:
   case nir_op_fmul:
      *op = NIR_COUNTER_MUL;
      break;
   case nir_op_idiv:
   case nir_op_fdiv:
      *op = NIR_COUNTER_DIV;
      break;
   default:
      return NULL;
   }

   const nir_def *step = next->src[0] == counter ? next->src[1]
                         : next->src[1] == counter && *op != NIR_COUNTER_DIV
                            ? next->src[0]
                            : NULL;
   return step && step->rank < nir_rank_varying ? step : NULL;
}

/* Recognises a counter, before or after its step. Returns the rank of its start
 * and step, which is varying if `def` is no counter.
 */
static nir_rank
match_counter(const nir_block *header, const nir_def *def,
              struct nir_counter *counter)
{
   if (def->op == nir_op_i2f)
      def = def->src[0];

   const nir_def *phi = def;
   if (nir_op_is_alu(def->op) && def->num_srcs == 2)
      phi = def->src[def->src[0]->op != nir_op_phi];
   if (phi->op != nir_op_phi || phi->block != header)
      return nir_rank_varying;

   const nir_def *next = next_value(phi), *start = phi->src[0];
   const nir_def *step = next ? match_step(next, phi, &counter->op) : NULL;
   if (!step || (def != phi && def != next) || nir_is_undef(start))
      return nir_rank_varying;
   if (!nir_is_const(start) || !nir_is_const(step))
      return MAX2(start->rank, nir_rank_uniform);

   counter->is_float = phi->type == nir_type_float;
   counter->steps_first = def != phi;
   counter->start = number_of(start);
   counter->step = number_of(step);
   return nir_rank_constant;
}

/* A constant that `def` cannot be above, or below. */
static bool
find_bound(const nir_def *def, bool upper, unsigned depth, double *bound)
{
   double other;

   if (nir_is_const(def)) {
      *bound = number_of(def);
      return true;
   }
   if (depth == MAX_DEPTH)
      return false;

   if (def->op == (upper ? nir_op_fmin : nir_op_fmax)) {
      return find_bound(def->src[1], upper, depth + 1, bound) ||
             find_bound(def->src[0], upper, depth + 1, bound);
   }
   if (def->op == nir_op_bcsel || def->op == nir_op_fmin ||
       def->op == nir_op_fmax) {
      nir_def *const *choices = &def->src[def->num_srcs - 2];
      if (!find_bound(choices[0], upper, depth + 1, bound) ||
          !find_bound(choices[1], upper, depth + 1, &other))
         return false;
      *bound = upper ? MAX2(*bound, other) : MIN2(*bound, other);
      return true;
   }
   if (def->op == nir_op_i2f)
      return find_bound(def->src[0], upper, depth + 1, bound);
   if (def->op == nir_op_f2i &&
       find_bound(def->src[0], upper, depth + 1, bound)) {
      *bound = (int32_t)CLAMP(*bound, INT32_MIN, INT32_MAX);
      return true;
   }
   return false;
}

static void
tighten(terminator *best, nir_trips trips, uint32_t count)
{
   bool both_counted =
      trips >= nir_trips_bounded && best->trips >= nir_trips_bounded;

   if (both_counted ? count < best->count : trips > best->trips) {
      best->trips = trips;
      best->count = count;
   }
}

static void
analyze_comparison(terminator *result, const nir_def *tested,
                   enum compare_func exit_when, const nir_def *limit)
{
   struct nir_counter counter = {.exit_when = exit_when};
   nir_rank rank = match_counter(result->header, tested, &counter);
   if (rank == nir_rank_varying)
      return;

   /* A limit that varies is as good as its bound on the far side. */
   unsigned sides = exit_when & COMPARE_FUNC_NOTEQUAL;
   bool is_ordered =
      sides == COMPARE_FUNC_LESS || sides == COMPARE_FUNC_GREATER;

   if (rank == nir_rank_constant && (nir_is_const(limit) || is_ordered) &&
       find_bound(limit, sides == COMPARE_FUNC_GREATER, 0, &counter.limit)) {
      struct nir_trips trips = nir_trip_count(&counter);
      if (trips.kind == NIR_TRIPS_COUNTED) {
         tighten(result,
                 nir_is_const(limit) ? nir_trips_exact : nir_trips_bounded,
                 trips.count);
      }
   }
   if (limit->rank < nir_rank_varying &&
       (rank == nir_rank_uniform || !nir_is_const(limit)))
      tighten(result, nir_trips_uniform, 0);
}

static enum compare_func
compare_func_of(nir_op op)
{
   switch (op) {
   case nir_op_flt:
   case nir_op_ilt:
      return COMPARE_FUNC_LESS;
   case nir_op_fge:
   case nir_op_ige:
      return COMPARE_FUNC_GEQUAL;
   case nir_op_feq:
   case nir_op_ieq:
      return COMPARE_FUNC_EQUAL;
   case nir_op_fneu:
   case nir_op_ine:
      return COMPARE_FUNC_NOTEQUAL;
   default:
      return COMPARE_FUNC_NEVER;
   }
}

/* The loop ends when `condition` has the value `ends_on`. */
static void
analyze_condition(terminator *result, const nir_def *condition, bool ends_on,
                  unsigned depth)
{
   enum compare_func func = compare_func_of(condition->op);

   if (func != COMPARE_FUNC_NEVER) {
      func = ends_on ? func : compare_func_invert(func);
      analyze_comparison(result, condition->src[0], func, condition->src[1]);
      analyze_comparison(result, condition->src[1], compare_func_swap(func),
                         condition->src[0]);
   } else if (depth < MAX_DEPTH && condition->op == nir_op_inot) {
      analyze_condition(result, condition->src[0], !ends_on, depth + 1);
   } else if (depth < MAX_DEPTH &&
              condition->op == (ends_on ? nir_op_ior : nir_op_iand)) {
      analyze_condition(result, condition->src[0], ends_on, depth + 1);
      analyze_condition(result, condition->src[1], ends_on, depth + 1);
      result->trips = MIN2(result->trips, nir_trips_bounded);
   }
}

static bool
ends_in_break(const nir_cf_list *list)
{
   const nir_instr *jump = nir_block_jump(nir_last_block(list));
   return jump && jump->op == nir_op_break;
}

static terminator
analyze_terminators(const nir_loop *loop)
{
   terminator result = {nir_first_block(&loop->body)};

   if (result.header->preds.count == 1)
      tighten(&result, nir_trips_exact, 0);

   nir_foreach_cf_node(node, &loop->body) {
      if (node->type != nir_cf_node_if)
         continue;

      const nir_if *nif = nir_cf_node_as_if(node);
      if (nir_cf_list_leads_to(&nif->then_list, result.header) ||
          nir_cf_list_leads_to(&nif->else_list, result.header))
         break;
      if (ends_in_break(&nif->then_list))
         analyze_condition(&result, nif->condition, true, 0);
      if (ends_in_break(&nif->else_list))
         analyze_condition(&result, nif->condition, false, 0);
   }

   if (nir_block_after(&loop->cf_node)->preds.count > 1 && result.count)
      result.trips = MIN2(result.trips, nir_trips_bounded);
   return result;
}

/* What the front end found still holds, so this only adds to it. */
static void
analyze_loop(nir_shader *shader, nir_loop *loop, nir_known_value **scratch)
{
   nir_loop_info *info = &loop->info;
   terminator found = analyze_terminators(loop);

   if (found.trips != nir_trips_exact)
      tighten(&found, info->trips, info->trip_count);
   if (info->trips == nir_trips_exact && found.count == info->trip_count)
      found.trips = nir_trips_exact;

   if (found.trips < nir_trips_bounded) {
      if (!*scratch)
         *scratch =
            arena_array(shader->arena, nir_known_value, shader->num_defs);
      nir_loop_info run = nir_simulate_loop(loop, *scratch);
      tighten(&found, run.trips, run.trip_count);
   }

   info->trips = found.trips;
   info->trip_count = found.count;
}

void
nir_analyze_loops(nir_shader *shader)
{
   nir_known_value *scratch = NULL;

   if (!shader->has_loops)
      return;

   nir_foreach_function(function, shader) {
      nir_foreach_block(block, &function->body) {
         if (nir_block_following_loop(block))
            analyze_loop(shader, nir_block_following_loop(block), &scratch);
      }
   }
}
