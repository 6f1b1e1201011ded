/* SPDX-License-Identifier: MIT */

/* Finds each loop's terminators, and from them its trip count.
 *
 * A terminator is the loop's condition, or that of an `if` directly in its
 * body with an arm that leaves the loop. Where `a || b` ends the loop, each
 * of the two is one.
 */

#include "compiler/glsl/lower/ir_induction.h"
#include "compiler/glsl/lower/ir_passes.h"

struct jumps {
   unsigned breaks, continues, returns;
};

/* A condition that is made of terminators. */
struct exit_site {
   struct ir_expr **condition;
   bool exit_if, discards;
   struct ir_stmt **link; /* to the if; NULL for the loop's own condition */
   struct jumps jumps;    /* in the arm that leaves */
   unsigned first_terminator;
};

struct loop_state {
   struct ir_walked_loop walked;
   struct ir_loop_info *info;
   struct jumps jumps;
   util_dynarray(struct exit_site) sites;
   util_dynarray(uint32_t) test_times; /* one for each terminator */
};

struct analysis {
   const struct glsl_context *ctx;
   struct ir_history history;
   struct loop_state *loop; /* a stand-in, outside loops */
};

static void walk_list(struct analysis *a, struct ir_stmt **list);

/* Whether either operand alone can make `condition` equal to exit_if. */
static bool
splits(const struct ir_expr *condition, bool exit_if)
{
   return condition->op == (exit_if ? ir_op_logic_or : ir_op_logic_and) &&
          !condition->operands[1]->has_side_effects;
}

static void
walk_terminators(struct analysis *a, const struct ir_expr *test, bool exit_if,
                 bool discards)
{
   if (test->op == ir_op_logic_not) {
      walk_terminators(a, test->operands[0], !exit_if, discards);
   } else if (splits(test, exit_if)) {
      walk_terminators(a, test->operands[0], exit_if, discards);
      walk_terminators(a, test->operands[1], exit_if, discards);
   } else {
      util_dynarray_append(a->ctx->arena, &a->loop->test_times,
                           a->history.time);
      util_dynarray_append(a->ctx->arena, &a->loop->info->terminators,
                           (struct ir_terminator){test, exit_if, discards});
      ir_history_expr(&a->history, test);
   }
}

static void
walk_site(struct analysis *a, struct exit_site site)
{
   site.first_terminator = a->loop->info->terminators.count;
   util_dynarray_append(a->ctx->arena, &a->loop->sites, site);
   walk_terminators(a, *site.condition, site.exit_if, site.discards);
}

static bool
has_continue(const struct ir_stmt *stmt)
{
   for (; stmt; stmt = stmt->next) {
      if (stmt->kind == ir_stmt_continue ||
          (stmt->kind == ir_stmt_if &&
           (has_continue(stmt->then_list) || has_continue(stmt->else_list))))
         return true;
   }
   return false;
}

/* The statement by which an arm is sure to leave the loop, or NULL. */
static const struct ir_stmt *
find_exit(struct ir_stmt *arm)
{
   ir_foreach_stmt(stmt, arm) {
      if (stmt->kind == ir_stmt_break || stmt->kind == ir_stmt_return ||
          stmt->kind == ir_stmt_discard)
         return has_continue(arm) ? NULL : stmt;
   }
   return NULL;
}

/* Returns the jumps in the arm. */
static struct jumps
walk_arm(struct analysis *a, struct ir_stmt **arm)
{
   struct ir_region *outer =
      ir_history_enter(&a->history, a->history.region->loop);
   struct jumps before = a->loop->jumps;

   walk_list(a, arm);
   ir_history_leave(&a->history, outer);
   return (struct jumps){
      .breaks = a->loop->jumps.breaks - before.breaks,
      .returns = a->loop->jumps.returns - before.returns,
   };
}

static bool
in_every_pass(const struct analysis *a)
{
   return a->history.region == a->loop->walked.region &&
          !a->loop->jumps.continues;
}

/* The other arm is then part of every pass, as in `if (i < 4) i++; else
 * break;`. Not so beside a discard, since the pixel may run on and miss that
 * arm.
 */
static void
walk_exit(struct analysis *a, struct ir_stmt **link, bool exit_if,
          bool discards)
{
   struct ir_stmt *stmt = *link;
   struct ir_stmt **other_arm = exit_if ? &stmt->else_list : &stmt->then_list;

   walk_site(a, (struct exit_site){&stmt->expr, exit_if, discards, link});

   struct jumps jumps =
      walk_arm(a, exit_if ? &stmt->then_list : &stmt->else_list);
   util_dynarray_top(&a->loop->sites).jumps = jumps;
   if (discards)
      walk_arm(a, other_arm);
   else
      walk_list(a, other_arm);
}

static void
walk_if(struct analysis *a, struct ir_stmt **link)
{
   struct ir_stmt *stmt = *link;

   for (unsigned arm = 0; arm < 2 && in_every_pass(a); arm++) {
      const struct ir_stmt *exit =
         find_exit(arm ? stmt->else_list : stmt->then_list);
      if (exit) {
         walk_exit(a, link, !arm, exit->kind == ir_stmt_discard);
         return;
      }
   }

   ir_history_expr(&a->history, stmt->expr);
   walk_arm(a, &stmt->then_list);
   walk_arm(a, &stmt->else_list);
}

static void
list_variable(struct analysis *a, struct loop_state *loop,
              const struct ir_variable *var)
{
   struct ir_induction induction;

   if (ir_history_is_unchanged(&a->history, var, loop->walked.start)) {
      util_dynarray_append(a->ctx->arena, &loop->info->invariants, var);
   } else if (var->type->matrix_columns == 1) {
      for (unsigned i = 0; i < var->type->components; i++) {
         if (ir_find_induction(&loop->walked, (struct ir_scalar_ref){var, i},
                               &induction))
            util_dynarray_append(a->ctx->arena, &loop->info->inductions,
                                 induction);
      }
   }
}

/* Leaves one mention of each variable, for the loop around this one. */
static void
list_variables(struct analysis *a, struct loop_state *loop,
               const struct ir_loop *ir_loop, unsigned first_mention)
{
   const struct ir_variable **mentions = a->history.mentions.data;
   unsigned kept = first_mention;

   for (unsigned i = first_mention; i < a->history.mentions.count; i++) {
      struct ir_variable_history *known =
         ir_history_of(&a->history, mentions[i]);

      if (known->listed_for != ir_loop) {
         known->listed_for = ir_loop;
         list_variable(a, loop, mentions[i]);
         mentions[kept++] = mentions[i];
      }
   }
   a->history.mentions.count = kept;
}

/* Returns the counted terminator that fires first, or NULL. */
static const struct ir_terminator *
classify_terminators(struct loop_state *loop)
{
   const struct ir_terminator *limiting = NULL;
   const uint32_t *time = loop->test_times.data;

   util_dynarray_foreach(&loop->info->terminators, terminator) {
      ir_classify_terminator(&loop->walked, terminator, *time++);
      if (terminator->kind == IR_TERMINATOR_COUNTED &&
          (!limiting || terminator->count < limiting->count))
         limiting = terminator;
   }
   return limiting;
}

static bool
is_redundant(const struct ir_terminator *terminator,
             const struct ir_terminator *limiting)
{
   return limiting && terminator != limiting &&
          (terminator->kind == IR_TERMINATOR_COUNTED ||
           terminator->kind == IR_TERMINATOR_ENDLESS);
}

/* Follows walk_terminators(). Returns what is left of the test, or NULL. */
static struct ir_expr *
prune(struct ir_expr *test, bool exit_if, struct ir_terminator **next,
      const struct ir_terminator *limiting)
{
   if (test->op == ir_op_logic_not) {
      struct ir_expr *operand =
         prune(test->operands[0], !exit_if, next, limiting);
      if (operand)
         test->operands[0] = operand;
      return operand ? test : NULL;
   }

   if (splits(test, exit_if)) {
      struct ir_expr *left = prune(test->operands[0], exit_if, next, limiting);
      struct ir_expr *right = prune(test->operands[1], exit_if, next, limiting);
      if (!left || !right)
         return left ? left : right;
      test->operands[0] = left;
      test->operands[1] = right;
      return test;
   }

   struct ir_terminator *terminator = (*next)++;
   terminator->removed =
      is_redundant(terminator, limiting) && !test->has_side_effects;
   return terminator->removed ? NULL : test;
}

static void
replace_with_list(struct ir_stmt **link, struct ir_stmt *list)
{
   struct ir_stmt *next = (*link)->next;

   for (*link = list; *link; link = &(*link)->next)
      continue;
   *link = next;
}

/* Backwards, as removing a statement spoils the link to the one after it. */
static void
remove_redundant(struct loop_state *loop, const struct ir_terminator *limiting)
{
   for (unsigned i = loop->sites.count; i--;) {
      const struct exit_site *site = &loop->sites.data[i];
      struct ir_terminator *next =
         &loop->info->terminators.data[site->first_terminator];

      *site->condition =
         prune(*site->condition, site->exit_if, &next, limiting);
      if (!*site->condition && site->link) {
         const struct ir_stmt *stmt = *site->link;

         replace_with_list(site->link,
                           site->exit_if ? stmt->else_list : stmt->then_list);
         loop->jumps.breaks -= site->jumps.breaks;
         loop->jumps.returns -= site->jumps.returns;
      }
   }
}

/* Whether a break or a return belongs to no terminator. */
static bool
has_other_exits(const struct loop_state *loop)
{
   unsigned exits = loop->jumps.breaks + loop->jumps.returns;

   util_dynarray_foreach(&loop->sites, site) {
      if (!site->discards)
         exits -= site->jumps.breaks + site->jumps.returns;
   }
   return exits;
}

/* A discard matters only as a limit: no one sees when the pixel stopped. */
static nir_trips
judge(const struct loop_state *loop, const struct ir_terminator *limiting)
{
   bool varying = has_other_exits(loop), uniform = false;

   util_dynarray_foreach(&loop->info->terminators, terminator) {
      varying |=
         terminator->kind == IR_TERMINATOR_VARYING && !terminator->discards;
      uniform |= terminator->kind == IR_TERMINATOR_UNIFORM;
   }

   if (!limiting)
      return uniform && !varying ? nir_trips_uniform : nir_trips_unknown;
   return varying || uniform || limiting->discards ? nir_trips_bounded
                                                   : nir_trips_exact;
}

/* Indexing past the end of an array is undefined (GLSL 1.20, 4.1.9), so a loop
 * with no other limit may be taken to end before that.
 */
static void
bound_by_arrays(struct loop_state *loop, unsigned first_access)
{
   const struct ir_history *history = loop->walked.history;
   struct ir_loop_info *info = loop->info;

   for (unsigned i = first_access; i < history->accesses.count; i++) {
      const struct ir_access *access = &history->accesses.data[i];
      uint32_t passes = ir_passes_within_array(&loop->walked, access);

      if (passes != UINT32_MAX &&
          (!info->bounding_access || passes < info->trip_count)) {
         info->bounding_access = access->expr;
         info->trips = nir_trips_bounded;
         info->trip_count = passes;
      }
   }
}

static void
walk_passes(struct analysis *a, struct ir_loop *loop)
{
   struct ir_walked_loop *walked = &a->loop->walked;
   struct exit_site condition = {&loop->condition, .exit_if = false};
   struct ir_region *outer = ir_history_enter(&a->history, loop);

   walked->region = a->history.region;
   if (loop->condition && !loop->is_do_while)
      walk_site(a, condition);

   walk_list(a, &loop->body);
   walked->end_of_body = ++a->history.time;

   ir_history_expr(&a->history, loop->step);
   if (loop->condition && loop->is_do_while)
      walk_site(a, condition);
   ir_history_leave(&a->history, outer);
}

static void
walk_loop(struct analysis *a, struct ir_loop *loop)
{
   struct loop_state *outer = a->loop;
   unsigned first_mention = a->history.mentions.count;
   unsigned first_access = a->history.accesses.count;
   struct loop_state state = {
      .walked = {a->ctx, &a->history, a->history.time,
                 .first_continue = UINT32_MAX},
      .info = arena_new(a->ctx->arena, struct ir_loop_info),
   };

   a->loop = &state;
   walk_passes(a, loop);
   a->loop = outer;

   list_variables(a, &state, loop, first_mention);
   const struct ir_terminator *limiting = classify_terminators(&state);
   state.info->trips = judge(&state, limiting);
   state.info->trip_count = limiting ? limiting->count : 0;
   if (!limiting)
      bound_by_arrays(&state, first_access);
   a->history.accesses.count = first_access;

   remove_redundant(&state, limiting);
   state.info->num_jumps = state.jumps.breaks + state.jumps.continues;
   outer->jumps.returns += state.jumps.returns;
   loop->info = state.info;
}

static void
walk_list(struct analysis *a, struct ir_stmt **list)
{
   struct loop_state *loop = a->loop;

   for (struct ir_stmt **link = list; *link; link = &(*link)->next) {
      struct ir_stmt *stmt = *link;

      if (stmt->kind == ir_stmt_if)
         walk_if(a, link);
      else if (stmt->kind == ir_stmt_loop)
         walk_loop(a, stmt->loop);
      else
         ir_history_expr(&a->history, stmt->expr);

      if (stmt->kind == ir_stmt_declare)
         ir_history_declare(&a->history, stmt);
      if (stmt->kind == ir_stmt_continue && !loop->jumps.continues++)
         loop->walked.first_continue = ++a->history.time;
      loop->jumps.breaks += stmt->kind == ir_stmt_break;
      loop->jumps.returns += stmt->kind == ir_stmt_return;
   }
}

static bool
has_loop(struct ir_stmt *list)
{
   ir_foreach_stmt(stmt, list) {
      if (stmt->kind == ir_stmt_loop ||
          (stmt->kind == ir_stmt_if &&
           (has_loop(stmt->then_list) || has_loop(stmt->else_list))))
         return true;
   }
   return false;
}

void
ir_analyze_loops(const struct glsl_context *ctx,
                 struct glsl_linked_shader *shader)
{
   unsigned count = shader->functions.count;

   /* A loop is affected only by the functions before its own. */
   while (count && !has_loop(shader->functions.data[count - 1]->body))
      count--;
   if (!count)
      return;

   struct loop_state no_loop = {0};
   struct analysis a = {ctx, {ctx->arena}, &no_loop};
   a.history.globals = arena_array(ctx->arena, struct ir_variable_history,
                                   shader->globals.count);

   for (unsigned i = 0; i < count; i++) {
      struct ir_function *function = shader->functions.data[i];

      a.history.locals = arena_array(ctx->arena, struct ir_variable_history,
                                     function->num_locals);
      a.history.function_start = a.history.time;
      ir_history_enter(&a.history, NULL);
      walk_list(&a, &function->body);
      ir_history_leave(&a.history, NULL);
   }
}
