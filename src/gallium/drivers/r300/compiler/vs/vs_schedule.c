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
#define WINDOW 64
#define SMALL_WINDOW 3

struct scheduler {
   struct vs_program *p;
   struct vs_block *block;
   bool dual_issue;

   unsigned next; /* the first instruction that has not entered the window */
   unsigned num_in_window;
   bool writing_phis;

   struct vs_instr *ready[WINDOW]; /* highest last */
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

static void
make_ready(struct scheduler *s, struct vs_instr *instr)
{
   unsigned at = s->num_ready++;
   for (; at && s->ready[at - 1]->height >= instr->height; at--)
      s->ready[at] = s->ready[at - 1];
   s->ready[at] = instr;

   instr->suits_math_engine =
      s->dual_issue && vs_suits_math_engine(s->p, instr);
}

static void
release_readers(struct scheduler *s, const struct vs_instr *instr)
{
   for (unsigned l = 0; l < instr->num_lanes && instr->lane[l].dst; l++) {
      const struct vs_value *dst = instr->lane[l].dst;
      if (dst->is_phi)
         continue;

      for (struct vs_reader *r = dst->readers; r; r = r->next) {
         if (r->instr->block == s->block && !--r->instr->num_awaited &&
             r->instr->in_window)
            make_ready(s, r->instr);
      }
   }
}

static struct vs_instr *
take(struct scheduler *s, unsigned index)
{
   struct vs_instr *instr = s->ready[index];
   s->num_ready--;
   s->num_in_window--;
   for (unsigned i = index; i < s->num_ready; i++)
      s->ready[i] = s->ready[i + 1];
   return instr;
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
   for (unsigned i = s->num_ready; i-- && instr->num_lanes < 4;) {
      struct vs_instr *other = s->ready[i], *merged;

      if (other->op == instr->op && instr->num_lanes + other->num_lanes <= 4 &&
          (merged = merge_either_way(s->p, instr, other))) {
         take(s, i);
         instr = merged;
      }
   }
   return instr;
}

static void
fill_math_engine(struct scheduler *s, struct vs_instr *host)
{
   /* A multiply may yet find a free lane, so real math has the first claim. */
   for (unsigned pass = 0, passes = 1; pass < passes; pass++) {
      for (unsigned i = s->num_ready; i--;) {
         struct vs_instr *math = s->ready[i];
         if (!math->suits_math_engine)
            continue;
         if (!vs_can_host_math(s->p, host))
            return;

         passes = 2;
         if ((math->op == VS_OP_MAD) == pass && vs_dual_issue(host, math)) {
            take(s, i);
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
   unsigned highest = s->num_ready - 1, leader = highest;
   if (!s->ready[highest]->suits_math_engine)
      return highest;

   for (unsigned i = highest; i--;) {
      if (vs_can_host_math(s->p, s->ready[i]))
         return i;
      if (vs_op_is_math(s->ready[leader]->op) &&
          !vs_op_is_math(s->ready[i]->op))
         leader = i;
   }
   return leader;
}

static struct vs_instr *
fill_slot(struct scheduler *s)
{
   struct vs_instr *instr = take(s, choose_leader(s));
   if (instr->op != VS_OP_DOT && !vs_op_is_math(instr->op))
      instr = fill_lanes(s, instr);
   fill_math_engine(s, instr);

   release_readers(s, instr);
   if (instr->math)
      release_readers(s, instr->math);
   return instr;
}

/* Phis are written last, when nothing else will read what they held. */
static void
fill_window(struct scheduler *s, unsigned size)
{
   const vs_instr_array *instrs = &s->block->instrs;

   for (; s->next < instrs->count && s->num_in_window < size; s->next++) {
      struct vs_instr *instr = instrs->data[s->next];
      if (instr->writes_phi && !s->writing_phis && s->num_in_window)
         return;

      s->writing_phis |= instr->writes_phi;
      s->num_in_window++;
      instr->in_window = true;
      if (!instr->num_awaited)
         make_ready(s, instr);
   }
}

static void
schedule_block(struct vs_program *p, struct vs_block *block)
{
   struct scheduler s = {
      .p = p,
      .block = block,
      .dual_issue =
         !p->economy.alternates && vs_has_feature(p, R300_FEATURE_VS_DUAL_MATH),
   };
   unsigned window = p->economy.temporaries ? SMALL_WINDOW : WINDOW, count = 0;

   for (fill_window(&s, window); s.num_in_window; fill_window(&s, window))
      block->instrs.data[count++] = fill_slot(&s);
   block->instrs.count = count;
}

/* Whether the previous instruction wrote it for the next one alone. */
static bool
is_passed_straight_on(const struct vs_instr *previous,
                      const struct vs_value *value)
{
   const struct vs_reg *reg = value->reg;
   if (!previous || previous->lane[0].dst->reg != reg)
      return false;

   for (unsigned i = 0; i < reg->size; i++) {
      const struct vs_reader *readers = reg->member[i]->readers;
      if (!readers || readers->next || reg->member[i]->is_phi)
         return false;
   }
   return true;
}

/* The alternate temporaries have a port of their own. A select must use it for
 * a third temporary. A MAD can take a second clock instead, so it gets an
 * alternate only for a short time. Returns false if the slot is still illegal.
 */
static bool
use_third_port(const struct vs_program *p, const struct vs_instr *previous,
               const struct vs_instr *instr)
{
   if (p->economy.alternates || !vs_reads_three_temps(&instr->operands))
      return true;

   for (unsigned s = 0; s < 3; s++) {
      struct vs_value *value = instr->operands.src[s].value;
      if ((instr->op == VS_OP_MUX || is_passed_straight_on(previous, value)) &&
          vs_move_to_alternates(value))
         return true;
   }
   return instr->op != VS_OP_MUX;
}

bool
vs_schedule(struct vs_program *p)
{
   for (unsigned i = p->blocks.count; i--;)
      find_dependencies(p, p->blocks.data[i]);

   util_dynarray_foreach(&p->blocks, block)
      schedule_block(p, *block);

   util_dynarray_foreach(&p->blocks, block) {
      const struct vs_instr *previous = NULL;
      util_dynarray_foreach(&(*block)->instrs, instr) {
         p->out_of_alternates |= !use_third_port(p, previous, *instr);
         previous = *instr;
      }
   }
   return !p->out_of_alternates;
}
