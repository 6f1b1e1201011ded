/* SPDX-License-Identifier: MIT */

/* Lays NIR's control flow out as the straight line that the vertex unit runs.
 *
 * Every slot of an if is stepped through, and a loop always makes all its
 * passes. Values leave both only through phis, so a predicate has to guard
 * nothing but the writes to phis.
 */

#include "vs_ir.h"

/* Longer counts are known to hang some chips. */
#define MAX_LOOP_COUNT 128

/* Every vertex pays for all the passes of a loop with no bound. One that is
 * nested with others gets only MAX_LOOP_COUNT, as their costs multiply.
 */
#define UNBOUNDED_PASSES 512

struct loop_shape {
   unsigned num_breaks;
   bool has_continue, has_inner_loop;
   bool breaks_at_top_level; /* some break is an arm of an outermost if */
};

struct scope {
   bool simple_breaks; /* a break here can be a VS_FLOW_BREAK_UNLESS */
   bool counted;
   unsigned loop_depth;
};

static void add_list(struct vs_program *p, const nir_cf_list *list,
                     struct scope scope);

static struct vs_block *
add_block(struct vs_program *p, const nir_block *nir)
{
   struct vs_block *block = arena_new(p->arena, struct vs_block);
   block->nir = nir;
   util_dynarray_append(p->arena, &p->blocks, block);
   return block;
}

static struct vs_block *
add_flow(struct vs_program *p, enum vs_flow flow, source_loc loc)
{
   struct vs_block *block = util_dynarray_top(&p->blocks);
   if (block->flow != VS_FLOW_NONE)
      block = add_block(p, NULL);

   block->flow = flow;
   block->loc = loc;
   return block;
}

static bool
only_breaks(const nir_cf_list *arm)
{
   const nir_instr *jump = nir_block_jump(nir_last_block(arm));
   return arm->first == arm->last && jump && jump->op == nir_op_break;
}

/* The arm that breaks can run whatever the condition: it writes only the phis
 * after the loop, and the break that is taken writes those last.
 */
static void
add_loop_exit(struct vs_program *p, const nir_if *nif, struct scope scope)
{
   bool then_breaks = only_breaks(&nif->then_list);
   add_block(p,
             nir_first_block(then_breaks ? &nif->then_list : &nif->else_list));

   if (!scope.counted) {
      struct vs_block *test = add_flow(p, VS_FLOW_BREAK_UNLESS, nif->loc);
      test->nir_condition = nif->condition;
      test->inverted = then_breaks;
   }
   add_list(p, then_breaks ? &nif->else_list : &nif->then_list, scope);
}

static void
add_if(struct vs_program *p, const nir_if *nif, struct scope scope)
{
   if (scope.simple_breaks &&
       (only_breaks(&nif->then_list) || only_breaks(&nif->else_list))) {
      add_loop_exit(p, nif, scope);
      return;
   }

   scope.simple_breaks = false;
   add_flow(p, VS_FLOW_IF, nif->loc)->nir_condition = nif->condition;
   add_list(p, &nif->then_list, scope);
   add_flow(p, VS_FLOW_ELSE, nif->loc);
   add_list(p, &nif->else_list, scope);
   add_flow(p, VS_FLOW_ENDIF, nif->loc);
}

static void
find_shape(const nir_cf_list *list, struct loop_shape *shape)
{
   nir_foreach_cf_node(node, list) {
      if (node->type == nir_cf_node_if) {
         const nir_if *nif = nir_cf_node_as_if(node);
         shape->breaks_at_top_level |=
            list->parent->type == nir_cf_node_loop &&
            (only_breaks(&nif->then_list) || only_breaks(&nif->else_list));
         find_shape(&nif->then_list, shape);
         find_shape(&nif->else_list, shape);
      }
      shape->has_inner_loop |= node->type == nir_cf_node_loop;
   }

   const nir_instr *jump = nir_block_jump(nir_last_block(list));
   shape->num_breaks += jump && jump->op == nir_op_break;
   shape->has_continue |= jump && jump->op == nir_op_continue;
}

/* Nests hardware loops for at least `count` passes. Returns whether that is
 * exactly how many they make.
 */
static bool
factor_passes(struct vs_passes *passes, uint64_t count)
{
   bool exact = true;

   for (passes->depth = 0; count > MAX_LOOP_COUNT;) {
      unsigned factor = MAX_LOOP_COUNT;
      while (count % factor)
         factor--;

      if (count / factor > MAX_LOOP_COUNT) {
         factor = DIV_ROUND_UP(count, DIV_ROUND_UP(count, MAX_LOOP_COUNT));
         exact &= count % factor == 0;
      }
      passes->count[passes->depth++] = factor;
      count = DIV_ROUND_UP(count, factor);
   }
   passes->count[passes->depth++] = count;
   return exact;
}

/* The phi at the top of a loop that one after it merely passes on, or NULL. */
static const nir_def *
passed_on(const nir_def *exit_phi, const nir_loop *loop)
{
   if (!exit_phi->num_srcs)
      return NULL;

   const nir_def *first = exit_phi->src[0];
   nir_foreach_src(src, exit_phi) {
      if (src != first)
         return NULL;
   }
   return first->op == nir_op_phi &&
                first->block == nir_first_block(&loop->body)
             ? first
             : NULL;
}

static bool
passes_all_on(const nir_loop *loop)
{
   nir_foreach_phi(phi, nir_block_after(&loop->cf_node)) {
      if (!passed_on(phi, loop))
         return false;
   }
   return true;
}

static void
note_cap(struct rc_stage *stage, unsigned cap, source_loc loc)
{
   if (!stage->loop_cap || cap < stage->loop_cap) {
      stage->loop_cap = cap;
      stage->loop_cap_loc = loc;
   }
}

/* Returns whether the phis at the top still hold, after the last pass, what
 * they held at the break.
 */
static bool
count_passes(struct vs_program *p, const nir_loop *loop,
             const struct loop_shape *shape, struct vs_block *head)
{
   const nir_loop_info *info = &loop->info;
   uint64_t entries = info->trip_count + 1ull;

   if (info->trips == nir_trips_exact && shape->num_breaks == 1 &&
       shape->breaks_at_top_level && !shape->has_continue) {
      /* The last entry only tests, unless it computes a result. */
      bool skip_last = info->trip_count && passes_all_on(loop);
      head->counted = factor_passes(&head->passes, entries - skip_last);
      if (head->counted)
         return skip_last;
   }

   if (info->trips < nir_trips_bounded) {
      bool nested = shape->has_inner_loop || nir_enclosing_loop(&loop->cf_node);
      entries = nested || p->economy.loops ? MAX_LOOP_COUNT : UNBOUNDED_PASSES;
      note_cap(p->stage, entries - 1, info->loc);
   }
   factor_passes(&head->passes, entries);
   return true;
}

static struct vs_value *
phi_value(struct vs_program *p, const nir_def *phi)
{
   if (!p->values[phi->index]) {
      p->values[phi->index] = vs_value_create(p, VS_FILE_TEMP);
      p->values[phi->index]->is_phi = true;
      p->num_phis++;
   }
   return p->values[phi->index];
}

static void
add_loop(struct vs_program *p, const nir_loop *loop, struct scope scope)
{
   struct loop_shape shape = {0};
   find_shape(&loop->body, &shape);

   struct vs_block *head = add_flow(p, VS_FLOW_LOOP, loop->info.loc);
   head->has_continue = shape.has_continue;

   if (count_passes(p, loop, &shape, head)) {
      nir_foreach_phi(phi, nir_block_after(&loop->cf_node)) {
         if (passed_on(phi, loop))
            p->values[phi->index] = phi_value(p, passed_on(phi, loop));
      }
   }

   scope.simple_breaks = !shape.has_continue;
   scope.counted = head->counted;
   scope.loop_depth += head->passes.depth;
   vs_needs(p, RC_LOOP_NESTING, scope.loop_depth);
   p->stage->usage[RC_LOOPS].used += head->passes.depth;

   add_list(p, &loop->body, scope);
   add_flow(p, VS_FLOW_ENDLOOP, loop->info.loc);
}

/* Recurses no deeper than NIR_MAX_NESTING. */
static void
add_list(struct vs_program *p, const nir_cf_list *list, struct scope scope)
{
   nir_foreach_cf_node(node, list) {
      if (node->type == nir_cf_node_if) {
         add_if(p, nir_cf_node_as_if(node), scope);
      } else if (node->type == nir_cf_node_loop) {
         add_loop(p, nir_cf_node_as_loop(node), scope);
      } else {
         add_block(p, nir_cf_node_as_block(node));
         nir_foreach_phi(phi, nir_cf_node_as_block(node))
            phi_value(p, phi);
      }
   }

   const nir_instr *jump = nir_block_jump(nir_last_block(list));
   if (jump)
      add_flow(p, jump->op == nir_op_break ? VS_FLOW_BREAK : VS_FLOW_CONTINUE,
               jump->loc);
}

bool
vs_build_blocks(struct vs_program *p)
{
   add_block(p, NULL);
   add_list(p, nir_shader_body(p->shader), (struct scope){0});

   const struct rc_usage *usage = p->stage->usage;
   return vs_needs(p, RC_LOOPS, usage[RC_LOOPS].used) &&
          vs_needs(p, RC_LOOP_NESTING, usage[RC_LOOP_NESTING].used);
}
