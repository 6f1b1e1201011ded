/* SPDX-License-Identifier: MIT */

/* Turns NIR's tree of ifs and loops into a list of blocks, each followed by a
 * flow-control instruction of R500. Phis become exports of the predecessors.
 */

#include "fs_select.h"

/* A hardware loop ends after this many passes, whatever the program says. */
#define MAX_PASSES 255

/* Hardware loops around a loop with no known bound, if there is room. */
#define UNBOUNDED_LEVELS 2

struct nest {
   const nir_loop *loop;
   const nir_if *skipped; /* the test that the hardware's counter replaces */

   /* In nested hardware loops: not 0 if the body was left by a break. */
   struct fs_value *finished;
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
emit_if(struct fs_selector *s, enum r300_test test, struct fs_src src,
        source_loc loc)
{
   fs_export_to_lane(s->p, fs_reg_create(s->p, FS_REG_TEST), FS_ALPHA_LANE, src,
                     loc);

   struct fs_flow *flow = emit_flow(s, FS_FLOW_IF, loc);
   flow->conditional = true;
   flow->test = test;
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
      if (nest->finished)
         fs_export(p, nest->finished, (struct fs_src){p->zero});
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

static void
select_if(struct fs_selector *s, const nir_if *nif, struct nest nest)
{
   const nir_def *test = nif->condition;
   struct fs_src src = fs_select_src(s, test->src[0]);

   if (test->op == nir_op_feq || test->op == nir_op_fneu)
      src.neg = src.abs = false;
   else if (src.neg && test->num_uses == 1)
      src = (struct fs_src){fs_select_own(s, test->src[0], nif->loc)};

   note_usage(s->p, RC_BRANCH_NESTING, ++nest.branch_depth);
   emit_if(s, hardware_test(test->op), src, nif->loc);
   select_list(s, &nif->then_list, nest);
   emit_flow(s, FS_FLOW_ELSE, nif->loc);
   select_list(s, &nif->else_list, nest);
   emit_flow(s, FS_FLOW_ENDIF, nif->loc);
}

static bool
is_lone_break(const nir_cf_list *list)
{
   const nir_instr *first = nir_first_block(list)->first;
   return list->first == list->last && first && first->op == nir_op_break;
}

/* If the hardware can count a loop by itself, returns the test at its top. The
 * last entry, which only tests, must have no effect for it to be left out.
 */
static const nir_if *
find_counted_test(const struct fs_program *p, const nir_loop *loop)
{
   const nir_block *header = nir_first_block(&loop->body);
   const nir_block *exit = nir_block_after(&loop->cf_node);
   const nir_if *nif = nir_block_following_if(header);

   if (!fs_has(p, R300_FEATURE_FS_COUNTED_LOOP) || !nif ||
       loop->info.trips != nir_trips_exact || !loop->info.trip_count ||
       exit->preds.count != 1)
      return NULL;

   if (!(is_lone_break(&nif->then_list) &&
         nir_cf_list_is_empty(&nif->else_list)) &&
       !(is_lone_break(&nif->else_list) &&
         nir_cf_list_is_empty(&nif->then_list)))
      return NULL;

   nir_foreach_instr(instr, header) {
      if (nir_op_infos[instr->op].side_effects)
         return NULL;
   }
   nir_foreach_phi(phi, exit) {
      if (phi->src[0]->block == header && phi->src[0]->op != nir_op_phi)
         return NULL;
   }
   return nif;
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
 *       loop { finished = 1; body; finished = 0; }
 *       if (finished) break;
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

   assert(levels <= ARRAY_SIZE(opening));
   nest.loop = loop;
   nest.skipped = NULL;
   /* Each count takes an integer constant, and one is kept for MAX_PASSES. */
   if (levels == 1 && s->num_loops++ < R500_FS_MAX_INT_CONSTS - 1)
      nest.skipped = find_counted_test(p, loop);
   nest.finished = levels > 1 ? fs_value_create(p, FS_PHI, 0, loc) : NULL;
   nest.loop_depth += levels;
   note_usage(p, RC_LOOP_NESTING, nest.loop_depth);

   for (unsigned i = 0; i < levels; i++) {
      opening[i] = emit_flow(s, FS_FLOW_LOOP, loc);
      opening[i]->passes = nest.skipped ? loop->info.trip_count : MAX_PASSES;
   }

   if (nest.finished) {
      fs_export(p, nest.finished, (struct fs_src){p->one});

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
         emit_if(s, R300_TEST_NE, (struct fs_src){nest.finished}, loc);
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
      else if (nir_cf_node_as_if(node) != nest.skipped)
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
