/* SPDX-License-Identifier: MIT */

/* Divides a block into phases, and works out what is urgent in each.
 *
 * A phase is a group of lookups, then arithmetic: a node on R300 and R400, and
 * one wait for the texture unit on R500. There are as few as the dependent
 * lookups allow, unless a group would need too many registers. A value's phase
 * is its deadline; the scheduler takes it sooner if it has room.
 */

#include "fs_order.h"

#define R500_MAX_GROUP 16

/* Stands for the last phase, until that is known. */
#define LAST_PHASE UINT32_MAX

struct groups {
   unsigned *size;
   unsigned limit;
   unsigned first_open; /* none before this takes more lookups */
};

static unsigned
group_limit(const struct fs_program *p, const struct fs_block *block)
{
   if (p->strategy->spread) {
      unsigned limit = DIV_ROUND_UP(block->num_lookups, p->strategy->spread);
      return p->r500 ? MIN2(limit, R500_MAX_GROUP) : limit;
   }
   return p->r500 ? R500_MAX_GROUP : block->num_lookups;
}

static void
join_group(struct groups *groups, struct fs_value *lookup,
           struct fs_order *order)
{
   if (lookup->lookup->op != R300_TEX_KILL) {
      if (lookup->earliest < groups->first_open) {
         lookup->earliest = groups->first_open;
         order->spread = true;
      }
      if (++groups->size[lookup->earliest] == groups->limit)
         groups->first_open = lookup->earliest + 1;
   }
   order->last_phase = MAX2(order->last_phase, lookup->earliest);
}

static void
find_earliest(struct fs_program *p, struct fs_block *block,
              struct fs_order *order)
{
   struct groups groups = {
      .size = arena_array(p->arena, unsigned, block->num_lookups + 1),
      .limit = group_limit(p, block),
   };

   fs_foreach_value(value, block) {
      bool lookup = value->op == FS_LOOKUP;

      value->earliest = fs_is_sink(value->home) ? LAST_PHASE : 0;
      value->follows_lookup = lookup;

      fs_foreach_src(src, value) {
         struct fs_value *producer = fs_producer(src->value, block);

         if (producer) {
            fs_add_edge(p, producer, value);
            value->earliest =
               MAX2(value->earliest, producer->earliest + lookup);
            value->follows_lookup |= producer->follows_lookup;
            value->reads_presubtract |= producer->presubtract != FS_PRESUB_NONE;
         }
      }
      if (!value->waiting)
         order->roots[order->num_roots++] = value;
      if (lookup)
         join_group(&groups, value, order);
   }
}

/* The height is the longest chain of slots from here to the phase's end. */
static void
find_deadline(struct fs_value *value, const struct fs_order *order)
{
   unsigned phase = order->last_phase, height = 0;

   /* Spreading saves nothing unless each group is used up before the next. */
   if (order->spread && value->follows_lookup &&
       (!value->feeds_lookup || value->op == FS_LOOKUP))
      phase = MIN2(phase, value->earliest);

   for (const struct fs_edge *edge = value->users; edge; edge = edge->next) {
      const struct fs_value *user = edge->user;
      bool lookup = user->op == FS_LOOKUP;

      if (user->phase - lookup < phase) {
         phase = user->phase - lookup;
         height = 0;
      }
      if (user->phase == phase)
         height = MAX2(height, user->height);
   }

   value->phase = phase;
   value->height = height + !value->presubtract;
}

static void
sort_by_phase(struct fs_program *p, const struct fs_block *block,
              struct fs_order *order)
{
   unsigned *next = arena_array(p->arena, unsigned, order->last_phase + 2);

   fs_foreach_value_reverse(value, block) {
      find_deadline(value, order);
      next[value->phase + 1]++;
   }
   for (unsigned phase = 1; phase <= order->last_phase; phase++)
      next[phase] += next[phase - 1];

   fs_foreach_value(value, block) {
      value->rank = next[value->phase]++;
      order->values[value->rank] = value;
   }
}

static struct fs_value *
latest_producer(const struct fs_value *value)
{
   struct fs_value *latest = NULL;

   fs_foreach_src(src, value) {
      struct fs_value *producer = fs_producer(src->value, value->block);

      if (producer && producer->follows_lookup &&
          (!latest || producer->earliest > latest->earliest))
         latest = producer;
   }
   return latest;
}

static void
report_lookup_chain(struct fs_program *p, const struct fs_block *block,
                    unsigned last_phase)
{
   const struct fs_value *value = block->last;
   rc_loc_array *chain = &p->stage->lookup_chain;

   while (value->op != FS_LOOKUP || value->earliest != last_phase)
      value = value->prev;

   for (; value; value = latest_producer(value)) {
      if (value->op == FS_LOOKUP)
         util_dynarray_append(p->arena, chain, value->loc);
   }
   for (unsigned i = 0; i < chain->count / 2; i++)
      SWAP(chain->data[i], chain->data[chain->count - 1 - i]);
}

struct fs_order
fs_order_block(struct fs_program *p, struct fs_block *block)
{
   size_t size = block->num_values * sizeof(struct fs_value *);
   struct fs_order order = {
      .values = arena_alloc(p->arena, size),
      .roots = arena_alloc(p->arena, size),
      .count = block->num_values,
   };

   find_earliest(p, block, &order);
   sort_by_phase(p, block, &order);

   if (!p->r500) {
      p->stage->usage[RC_INDIRECTIONS].used = order.last_phase + 1;
      if (block->num_lookups)
         report_lookup_chain(p, block, order.last_phase);
   }
   return order;
}
