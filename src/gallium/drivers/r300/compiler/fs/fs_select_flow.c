/* SPDX-License-Identifier: MIT */

/* Turns NIR's tree of ifs and loops into a list of blocks, each followed by a
 * flow-control instruction of R500. Phis become exports of the predecessors.
 */

#include "fs_select.h"

/* A hardware loop ends after this many passes, whatever the program says. */
#define MAX_PASSES 255

/* Hardware loops around a loop with no known bound, if there is room. */
#define UNBOUNDED_LEVELS 2

struct test {
   enum r300_test op;
   struct fs_src src;
};

struct nest {
   const nir_loop *loop;
   const nir_if *exit; /* see find_exit() */
   bool counted;       /* the hardware's counter replaces it */

   /* Whether the body was last left by a break: by the test of the exit, or
    * else by a flag.
    */
   struct test *finished;
   struct fs_value *flag;
   unsigned loop_depth, branch_depth;
};

static void select_list(struct fs_selector *s, const nir_cf_list *list,
                        struct nest nest);

static void
begin_block(struct fs_program *p)
{
   struct fs_block *block = arena_new(p->arena, struct fs_block);

   block->prev = p->last_block;
   *(block->prev ? &block->prev->next : &p->first_block) = block;
   p->last_block = block;
}

static struct fs_flow *
emit_flow(struct fs_selector *s, enum fs_flow_op op, source_loc loc)
{
   struct fs_flow *flow = &s->p->last_block->flow;

   fs_flush_kills(s);
   *flow = (struct fs_flow){.op = op, .loc = loc};
   begin_block(s->p);
   return flow;
}

static void
emit_if(struct fs_selector *s, struct test test, source_loc loc)
{
   fs_export_to_lane(s->p, fs_reg_create(s->p, FS_REG_TEST), FS_ALPHA_LANE,
                     test.src, loc);

   struct fs_flow *flow = emit_flow(s, FS_FLOW_IF, loc);
   flow->conditional = true;
   flow->test = test.op;
}

static void
note_usage(struct fs_program *p, enum rc_resource resource, unsigned amount)
{
   struct rc_usage *usage = &p->stage->usage[resource];
   usage->used = MAX2(usage->used, amount);
}

static void
select_block(struct fs_selector *s, const nir_block *block,
             const struct nest *nest)
{
   struct fs_program *p = s->p;

   /* A phi with one source only marks a value that leaves an if or a loop. */
   nir_foreach_phi(phi, block) {
      if (phi->num_srcs == 1) {
         struct fs_src src = fs_select_src(s, phi->src[0]);
         s->defs[phi->index] =
            (struct fs_selected){src.value, src.neg, src.abs};
      }
   }

   nir_foreach_instr(instr, block)
      fs_select_instr(s, instr);

   const nir_block *next = block->successors[0];
   if (!next || block->successors[1])
      return;

   if (next->preds.count > 1) {
      unsigned edge = nir_block_pred_index(next, block);

      nir_foreach_phi(phi, next) {
         struct fs_value *target = fs_select_src(s, phi).value;
         fs_export(p, target, fs_select_src(s, phi->src[edge]));
      }
   }

   if (nest->loop && next == nir_first_block(&nest->loop->body)) {
      p->last_block->back_edge = true;
      if (nest->flag)
         fs_export(p, nest->flag, (struct fs_src){p->zero});
   }

   const nir_instr *jump = nir_block_jump(block);
   if (jump && jump->op == nir_op_break)
      emit_flow(s, FS_FLOW_BREAK, jump->loc);
   else if (jump && block->cf_node.list != &nest->loop->body)
      emit_flow(s, FS_FLOW_CONTINUE, jump->loc);
}

static enum r300_test
hardware_test(nir_op op)
{
   return op == nir_op_flt   ? R300_TEST_LT
          : op == nir_op_fge ? R300_TEST_GE
          : op == nir_op_feq ? R300_TEST_EQ
                             : R300_TEST_NE;
}

static bool
ends_in_break(const nir_cf_list *list)
{
   const nir_instr *jump = nir_block_jump(nir_last_block(list));
   return jump && jump->op == nir_op_break;
}

static void
select_if(struct fs_selector *s, const nir_if *nif, struct nest nest)
{
   const nir_def *compare = nif->condition;
   struct test test = {hardware_test(compare->op),
                       fs_select_src(s, compare->src[0])};

   if (test.op == R300_TEST_EQ || test.op == R300_TEST_NE)
      test.src.neg = test.src.abs = false;
   else if (test.src.neg && compare->num_uses == 1)
      test.src = (struct fs_src){fs_select_own(s, compare->src[0], nif->loc)};

   if (nif == nest.exit)
      *nest.finished = (struct test){
         ends_in_break(&nif->then_list) ? test.op : fs_invert_test(test.op),
         test.src};

   note_usage(s->p, RC_BRANCH_NESTING, ++nest.branch_depth);
   emit_if(s, test, nif->loc);
   select_list(s, &nif->then_list, nest);
   emit_flow(s, FS_FLOW_ELSE, nif->loc);
   select_list(s, &nif->else_list, nest);
   emit_flow(s, FS_FLOW_ENDIF, nif->loc);
}

/* The if at the top of a loop, if its only exit is there. */
static const nir_if *
find_exit(const nir_loop *loop)
{
   const nir_if *nif = nir_block_following_if(nir_first_block(&loop->body));
   const nir_block *after = nir_block_after(&loop->cf_node);

   if (!nif || after->preds.count != 1)
      return NULL;

   const nir_cf_list *arm = after->preds.data[0]->cf_node.list;
   return arm->parent == &nif->cf_node && arm->first == arm->last ? nif : NULL;
}

/* Whether the hardware's counter can replace a loop's exit. The last entry,
 * which only tests, must have no effect.
 */
static bool
can_count(const nir_loop *loop, const nir_if *exit)
{
   const nir_block *header = nir_first_block(&loop->body);
   bool then_exits = ends_in_break(&exit->then_list);

   if (loop->info.trips != nir_trips_exact || !loop->info.trip_count ||
       nir_first_block(then_exits ? &exit->then_list : &exit->else_list)
             ->first->op != nir_op_break ||
       !nir_cf_list_is_empty(then_exits ? &exit->else_list : &exit->then_list))
      return false;

   nir_foreach_instr(instr, header) {
      if (nir_op_infos[instr->op].side_effects)
         return false;
   }
   nir_foreach_phi(phi, nir_block_after(&loop->cf_node)) {
      if (phi->src[0]->block == header && phi->src[0]->op != nir_op_phi)
         return false;
   }
   return true;
}

static bool
has_bound(const nir_loop *loop)
{
   return loop->info.trips >= nir_trips_bounded;
}

/* How many nested hardware loops it takes to reach a loop's bound. */
static unsigned
least_levels(const nir_loop *loop)
{
   unsigned levels = 1;

   if (has_bound(loop)) {
      for (uint32_t rest = loop->info.trip_count; rest >= MAX_PASSES;
           rest /= MAX_PASSES)
         levels++;
   }
   return levels;
}

static unsigned
least_depth(const nir_cf_list *list)
{
   unsigned deepest = 0;

   nir_foreach_cf_node(node, list) {
      unsigned depth = 0;

      if (node->type == nir_cf_node_loop) {
         const nir_loop *loop = nir_cf_node_as_loop(node);
         depth = least_levels(loop) + least_depth(&loop->body);
      } else if (node->type == nir_cf_node_if) {
         depth = least_depth(&nir_cf_node_as_if(node)->then_list);
         deepest = MAX2(deepest, depth);
         depth = least_depth(&nir_cf_node_as_if(node)->else_list);
      }
      deepest = MAX2(deepest, depth);
   }
   return deepest;
}

static unsigned
choose_levels(struct fs_program *p, const nir_loop *loop, unsigned depth)
{
   if (has_bound(loop))
      return least_levels(loop);

   struct rc_stage *stage = p->stage;
   unsigned limit = stage->usage[RC_LOOP_NESTING].limit;
   bool room = depth + UNBOUNDED_LEVELS <= limit &&
               depth + UNBOUNDED_LEVELS + least_depth(&loop->body) <= limit;
   unsigned cap = room ? MAX_PASSES * MAX_PASSES : MAX_PASSES;

   if (!stage->loop_cap || cap < stage->loop_cap) {
      stage->loop_cap = cap;
      stage->loop_cap_loc = loop->info.loc;
   }
   return room ? UNBOUNDED_LEVELS : 1;
}

/* A loop that may outlast a hardware loop is wrapped in more of them:
 *
 *    loop {
 *       loop { body }
 *       if (the body was left by a break) break;
 *    }
 */
static void
select_loop(struct fs_selector *s, const nir_loop *loop, struct nest nest)
{
   struct fs_program *p = s->p;
   source_loc loc = loop->info.loc;
   unsigned levels = choose_levels(p, loop, nest.loop_depth);
   unsigned kills_before = s->num_kills;
   struct fs_flow *opening[5];
   struct test finished = {0};

   assert(levels <= ARRAY_SIZE(opening));
   nest.loop = loop;
   nest.exit = find_exit(loop);
   nest.finished = &finished;
   nest.flag =
      levels > 1 && !nest.exit ? fs_value_create(p, FS_PHI, 0, loc) : NULL;

   /* Each count takes an integer constant, and one is kept for MAX_PASSES. */
   nest.counted = fs_has(p, R300_FEATURE_FS_COUNTED_LOOP) && levels == 1 &&
                  nest.exit && can_count(loop, nest.exit) &&
                  s->num_counted_loops++ < R500_FS_MAX_INT_CONSTS - 1;
   nest.loop_depth += levels;
   note_usage(p, RC_LOOP_NESTING, nest.loop_depth);

   for (unsigned i = 0; i < levels; i++) {
      opening[i] = emit_flow(s, FS_FLOW_LOOP, loc);
      opening[i]->passes = nest.counted ? loop->info.trip_count : MAX_PASSES;
   }

   if (nest.flag) {
      finished = (struct test){R300_TEST_NE, {nest.flag}};
      fs_set_home(nest.flag, fs_reg_create(p, FS_REG_TEMP), 0);
      fs_export(p, nest.flag, (struct fs_src){p->one});

      /* A block exports to a phi once. */
      if (loop->body.first == loop->body.last)
         emit_flow(s, FS_FLOW_NONE, loc);
   }
   select_list(s, &loop->body, nest);

   for (unsigned i = levels; i--;) {
      opening[i]->kills = s->num_kills != kills_before;
      emit_flow(s, FS_FLOW_ENDLOOP, loc);
      if (i) {
         note_usage(p, RC_BRANCH_NESTING, nest.branch_depth + 1);
         emit_if(s, finished, loc);
         emit_flow(s, FS_FLOW_BREAK, loc);
         emit_flow(s, FS_FLOW_ENDIF, loc);
      }
   }
}

/* Recurses at most NIR_MAX_NESTING deep. */
static void
select_list(struct fs_selector *s, const nir_cf_list *list, struct nest nest)
{
   nir_foreach_cf_node(node, list) {
      if (node->type == nir_cf_node_block)
         select_block(s, nir_cf_node_as_block(node), &nest);
      else if (node->type == nir_cf_node_loop)
         select_loop(s, nir_cf_node_as_loop(node), nest);
      else if (nir_cf_node_as_if(node) != nest.exit || !nest.counted)
         select_if(s, nir_cf_node_as_if(node), nest);
   }
}

void
fs_select(struct fs_program *p, const nir_shader *shader)
{
   struct fs_selector s = {
      .p = p,
      .sums = rc_find_sums(p->arena, shader),
      .defs = arena_array(p->arena, struct fs_selected, shader->num_defs),
   };

   p->zero = fs_constant_create(p, rc_constant_for_float(0));
   p->one = fs_constant_create(p, rc_constant_for_float(1));

   begin_block(p);
   select_list(&s, nir_shader_body(shader), (struct nest){0});
   fs_flush_kills(&s);
}
