/* SPDX-License-Identifier: MIT */

/* Orders each block so as to share slots.
 *
 * The vertex unit has no latency to hide. But two instructions that are ready
 * together may fit one, and the math engine can work beside the vector engine.
 * So the longest chain goes first, and the rest waits to fill its gaps.
 */

#include "vs_ir.h"

/* How many instructions are weighed at a time. This also bounds how many more
 * values are live than in the source's order.
 */
#define WINDOW 32
#define SMALL_WINDOW 3

struct scheduler {
   struct vs_program *p;
   struct vs_block *block;
   bool dual_issue;

   struct vs_instr *window[WINDOW];
   unsigned window_size;

   struct vs_instr *ready[WINDOW]; /* highest first; NULL once issued */
   unsigned num_ready;
};

static void
add_reader(struct vs_program *p, struct vs_instr *instr, struct vs_value *value)
{
   if (!vs_is_temp(value) || (value->readers && value->readers->instr == instr))
      return;

   struct vs_reader *reader = arena_alloc(p->arena, sizeof(*reader));
   *reader = (struct vs_reader){instr, value->readers};
   value->readers = reader;
}

static void
find_dependencies(struct vs_program *p, struct vs_block *block)
{
   for (unsigned i = block->instrs.count; i--;) {
      struct vs_instr *instr = block->instrs.data[i];
      instr->block = block;

      for (unsigned l = 0; l < instr->num_lanes; l++) {
         const struct vs_lane *lane = &instr->lane[l];
         struct vs_reader *r = lane->dst ? lane->dst->readers : NULL;

         for (; r && r->instr->block == block && !instr->writes_phi;
              r = r->next) {
            instr->height = MAX2(instr->height, r->instr->height + 1);
            r->instr->num_awaited++;
         }
      }
      for (unsigned l = 0; l < instr->num_lanes; l++) {
         for (unsigned s = 0; s < 3; s++)
            add_reader(p, instr, vs_awaited(instr->lane[l].src[s].value));
      }
   }
}

/* Phis are written last, when nothing else will read what they held. */
static void
find_ready(struct scheduler *s)
{
   bool only_phis = true;
   s->num_ready = 0;

   for (unsigned i = 0; i < s->window_size; i++) {
      struct vs_instr *instr = s->window[i];
      only_phis &= instr->writes_phi;
      if (instr->num_awaited || (instr->writes_phi && !only_phis))
         continue;

      unsigned at = s->num_ready++;
      for (; at && s->ready[at - 1]->height < instr->height; at--)
         s->ready[at] = s->ready[at - 1];
      s->ready[at] = instr;
   }
}

/* Any lanes after the first num_lanes were merged in, and issued already. */
static void
issue(struct scheduler *s, unsigned index, unsigned num_lanes)
{
   struct vs_instr *instr = s->ready[index];
   s->ready[index] = NULL;
   instr->issued = true;

   for (unsigned l = 0; l < num_lanes; l++) {
      const struct vs_value *dst = instr->lane[l].dst;
      if (!dst || dst->is_phi)
         continue;

      for (struct vs_reader *r = dst->readers; r; r = r->next)
         r->instr->num_awaited -= r->instr->block == s->block;
   }
}

/* Returns the instruction that now does the work of both, or NULL. */
static struct vs_instr *
merge_either_way(struct vs_program *p, struct vs_instr *a, struct vs_instr *b)
{
   if (vs_merge(p, a, b))
      return b->merged_into = a;
   if (a->op == VS_OP_MAD && vs_merge(p, b, a))
      return a->merged_into = b;
   return NULL;
}

static struct vs_instr *
fill_lanes(struct scheduler *s, struct vs_instr *instr)
{
   for (unsigned i = 0; i < s->num_ready && instr->num_lanes < 4; i++) {
      struct vs_instr *other = s->ready[i];
      if (!other || other->op != instr->op)
         continue;

      unsigned own_lanes = other->num_lanes;
      struct vs_instr *merged = merge_either_way(s->p, instr, other);
      if (merged) {
         issue(s, i, own_lanes);
         instr = merged;
      }
   }
   return instr;
}

static void
fill_math_engine(struct scheduler *s, struct vs_instr *host)
{
   if (!s->dual_issue || !vs_can_host_math(s->p, host))
      return;

   /* A multiply may yet find a free lane, so real math has the first claim. */
   for (unsigned multiply = 0; multiply < 2; multiply++) {
      for (unsigned i = 0; i < s->num_ready; i++) {
         struct vs_instr *math = s->ready[i];
         if (math && (math->op == VS_OP_MAD) == multiply &&
             vs_suits_math_engine(s->p, math) && vs_dual_issue(host, math)) {
            issue(s, i, 1);
            return;
         }
      }
   }
}

/* The highest instruction goes first. If the math engine could do it, a host
 * for it does, and failing that anything that might lead to one.
 */
static unsigned
choose_leader(const struct scheduler *s)
{
   const struct vs_instr *highest = s->ready[0];
   if (!s->dual_issue || !vs_suits_math_engine(s->p, highest))
      return 0;

   unsigned fallback = 0;
   for (unsigned i = 1; i < s->num_ready; i++) {
      if (vs_can_host_math(s->p, s->ready[i]))
         return i;
      if (!fallback && vs_op_is_math(highest->op) &&
          !vs_op_is_math(s->ready[i]->op))
         fallback = i;
   }
   return fallback;
}

static struct vs_instr *
fill_slot(struct scheduler *s)
{
   find_ready(s);

   unsigned leader = choose_leader(s);
   struct vs_instr *instr = s->ready[leader];
   issue(s, leader, instr->num_lanes);
   if (instr->op != VS_OP_DOT && !vs_op_is_math(instr->op))
      instr = fill_lanes(s, instr);
   fill_math_engine(s, instr);

   unsigned kept = 0;
   for (unsigned i = 0; i < s->window_size; i++) {
      if (!s->window[i]->issued)
         s->window[kept++] = s->window[i];
   }
   s->window_size = kept;
   return instr;
}

static void
schedule_block(struct vs_program *p, struct vs_block *block)
{
   struct scheduler s;
   s.p = p;
   s.block = block;
   s.window_size = 0;
   s.dual_issue =
      !p->economy.alternates && vs_has_feature(p, R300_FEATURE_VS_DUAL_MATH);

   unsigned limit = p->economy.temporaries ? SMALL_WINDOW : WINDOW;
   unsigned next = 0, count = 0;
   while (next < block->instrs.count || s.window_size) {
      while (next < block->instrs.count && s.window_size < limit)
         s.window[s.window_size++] = block->instrs.data[next++];
      block->instrs.data[count++] = fill_slot(&s);
   }
   block->instrs.count = count;
}

/* A select has no two-clock form, so its third temporary must be an alternate.
 */
static bool
relieve_select(const struct vs_instr *instr)
{
   if (instr->op != VS_OP_MUX || !vs_reads_three_temps(&instr->operands))
      return true;

   for (unsigned s = 0; s < 3; s++) {
      if (vs_move_to_alternates(instr->operands.src[s].value->reg))
         return true;
   }
   return false;
}

bool
vs_schedule(struct vs_program *p)
{
   for (unsigned i = p->blocks.count; i--;)
      find_dependencies(p, p->blocks.data[i]);

   util_dynarray_foreach(&p->blocks, block) {
      schedule_block(p, *block);
      util_dynarray_foreach(&(*block)->instrs, instr)
         p->out_of_alternates |= !relieve_select(*instr);
   }
   return !p->out_of_alternates;
}
