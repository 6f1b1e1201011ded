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

/* The lane among `lanes` that is needed first, and so has the least choice. */
static unsigned
earliest_lane(const struct rc_virtual_reg *reg, unsigned lanes)
{
   unsigned first = __builtin_ctz(lanes);
   u_foreach_bit(lane, lanes) {
      if (reg->range[lane].start < reg->range[first].start)
         first = lane;
   }
   return first;
}

static bool
choose_lanes(struct rc_virtual_reg *reg, const struct physical_reg *physical)
{
   u_foreach_bit(lane, reg->used & ~reg->movable) {
      if (physical->free_from[lane] > reg->range[lane].start)
         return false;
      reg->lane[lane] = lane;
   }

   unsigned open = reg->movable;
   for (unsigned rest = reg->used & reg->movable; rest;) {
      unsigned lane = earliest_lane(reg, rest);
      unsigned choice = open & free_lanes(physical, reg->range[lane].start);
      if (!choice)
         return false;

      reg->lane[lane] = __builtin_ctz(choice);
      open &= ~BITFIELD_BIT(reg->lane[lane]);
      rest &= ~BITFIELD_BIT(lane);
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

      reg->index = count > SEARCH_LIMIT ? count - SEARCH_LIMIT : 0;
      while (!choose_lanes(reg, &file[reg->index]))
         reg->index++;

      u_foreach_bit(lane, reg->used)
         file[reg->index].free_from[reg->lane[lane]] = reg->range[lane].end + 1;
      count = MAX2(count, reg->index + 1);
   }
   return count;
}
