/* SPDX-License-Identifier: MIT */

/* A linear scan over lanes. Registers are taken in order of first access, and
 * each goes to the lowest physical register whose lanes are free by then.
 */

#include "rc_regalloc.h"

/* No chip has more. Past this the count only serves a refusal, so the search
 * looks no further back, which keeps it linear.
 */
#define SEARCH_LIMIT 256

/* Loop 0 stands for the whole program. */
#define NO_LOOP 0

struct physical_reg {
   uint32_t free_from[4];
};

void
rc_regalloc_init(struct rc_regalloc *ra, struct arena *arena, unsigned num_regs)
{
   *ra = (struct rc_regalloc){
      .arena = arena,
      .regs = arena_array(arena, struct rc_virtual_reg, num_regs),
   };
   util_dynarray_reserve(arena, &ra->order, num_regs);
   util_dynarray_append(arena, &ra->loops,
                        (struct rc_regalloc_loop){.end = UINT32_MAX});
}

static void
touch(struct rc_regalloc *ra, unsigned index, unsigned lanes, uint32_t when)
{
   struct rc_virtual_reg *reg = &ra->regs[index];
   if (!reg->used && lanes)
      ra->order.data[ra->order.count++] = index;

   u_foreach_bit(lane, lanes) {
      struct rc_live_range *range = &reg->range[lane];
      if (!(reg->used & BITFIELD_BIT(lane))) {
         range->start = when;
         range->start_loop = ra->loop;
      }
      range->end = when;
      range->end_loop = ra->loop;
   }
   reg->used |= lanes;
}

void
rc_regalloc_read(struct rc_regalloc *ra, unsigned reg, unsigned lanes)
{
   unsigned unwritten = lanes & ~ra->regs[reg].used;
   touch(ra, reg, lanes, ra->now);

   /* What an earlier pass of a loop left there has to survive. */
   u_foreach_bit(lane, unwritten) {
      ra->regs[reg].range[lane].start = 0;
      ra->regs[reg].range[lane].start_loop = NO_LOOP;
   }
}

void
rc_regalloc_write(struct rc_regalloc *ra, unsigned reg, unsigned lanes)
{
   touch(ra, reg, lanes, ra->now + 1);
}

void
rc_regalloc_begin_loop(struct rc_regalloc *ra)
{
   struct rc_regalloc_loop loop = {.start = ra->now + 2, .parent = ra->loop};
   ra->loop = ra->loops.count;
   util_dynarray_append(ra->arena, &ra->loops, loop);
}

void
rc_regalloc_end_loop(struct rc_regalloc *ra)
{
   struct rc_regalloc_loop *loop = &ra->loops.data[ra->loop];
   loop->end = ra->now + 1;
   ra->loop = loop->parent;
}

static void
cover_loops(const struct rc_regalloc_loop *loops, struct rc_live_range *range)
{
   uint32_t start = range->start, end = range->end;

   for (uint32_t i = range->start_loop; loops[i].end < end; i = loops[i].parent)
      range->start = loops[i].start;
   for (uint32_t i = range->end_loop; loops[i].start > start;
        i = loops[i].parent)
      range->end = loops[i].end;
}

static unsigned
free_lanes(const struct physical_reg *physical, uint32_t when)
{
   unsigned lanes = 0;
   for (unsigned lane = 0; lane < 4; lane++)
      lanes |= (physical->free_from[lane] <= when) << lane;
   return lanes;
}

/* When a virtual register needs its lanes. */
struct demand {
   uint32_t fixed_from[4]; /* UINT32_MAX for a lane that is not fixed */
   uint8_t movable[4];     /* earliest first, as that has the least choice */
   unsigned num_movable;
};

static struct demand
demand_of(struct rc_virtual_reg *reg)
{
   struct demand d = {{UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX}};

   u_foreach_bit(lane, reg->used & ~reg->movable) {
      d.fixed_from[lane] = reg->range[lane].start;
      reg->lane[lane] = lane;
   }
   u_foreach_bit(lane, reg->used & reg->movable) {
      unsigned at = d.num_movable++;
      for (; at && reg->range[d.movable[at - 1]].start > reg->range[lane].start;
           at--)
         d.movable[at] = d.movable[at - 1];
      d.movable[at] = lane;
   }
   return d;
}

static bool
choose_lanes(struct rc_virtual_reg *reg, const struct demand *demand,
             const struct physical_reg *physical)
{
   const uint32_t *free_from = physical->free_from, *from = demand->fixed_from;
   if (free_from[0] > from[0] || free_from[1] > from[1] ||
       free_from[2] > from[2] || free_from[3] > from[3])
      return false;

   unsigned open = reg->movable;
   for (unsigned i = 0; i < demand->num_movable; i++) {
      unsigned lane = demand->movable[i];
      unsigned choice = open & free_lanes(physical, reg->range[lane].start);
      if (!choice)
         return false;

      reg->lane[lane] = __builtin_ctz(choice);
      open &= ~BITFIELD_BIT(reg->lane[lane]);
   }
   return true;
}

unsigned
rc_regalloc_assign(struct rc_regalloc *ra)
{
   struct physical_reg *file =
      arena_array(ra->arena, struct physical_reg, ra->order.count);
   unsigned count = 0;

   util_dynarray_foreach(&ra->order, index) {
      struct rc_virtual_reg *reg = &ra->regs[*index];
      if (ra->loops.count > 1) {
         u_foreach_bit(lane, reg->used)
            cover_loops(ra->loops.data, &reg->range[lane]);
      }

      struct demand demand = demand_of(reg);
      struct physical_reg *physical = &file[count - MIN2(count, SEARCH_LIMIT)];
      while (!choose_lanes(reg, &demand, physical))
         physical++;
      reg->index = physical - file;

      u_foreach_bit(lane, reg->used)
         physical->free_from[reg->lane[lane]] = reg->range[lane].end + 1;
      count = MAX2(count, reg->index + 1);
   }
   return count;
}
