/* SPDX-License-Identifier: MIT */

/* Fills slots from the top of each block down.
 *
 * A pack is a candidate once all its members have their operands. A value that
 * its readers can presubtract takes no slot at all, unless one of them turns
 * out to have no room for it.
 */

#include "fs_schedule.h"

static void release_users(struct fs_scheduler *s, struct fs_value *value);

static void
add_candidate(struct fs_scheduler *s, struct fs_value *pack)
{
   struct fs_value *first = pack;
   unsigned lanes = 0, height = 0;

   fs_foreach_member(member, pack) {
      first = member->rank < first->rank ? member : first;
      height = MAX2(height, member->height);
      lanes |= member->lanes;
   }

   first->height = height;
   first->halves = fs_halves_needed(first, lanes);
   BITSET_SET(s->ready, first->rank);
   s->first = MIN2(s->first, first->rank);
}

/* The two operands of a presubtract must be in the same lane. A constant may
 * have to be stored again for that.
 */
static bool
can_presubtract(const struct fs_program *p, const struct fs_value *value)
{
   const struct fs_src *src = value->src;

   if (!value->presubtract)
      return false;
   if (fs_is_constant(&src[2]))
      return !p->spare_constants || value->presubtract != FS_PRESUB_ADD;
   return src[0].value->lane == src[2].value->lane;
}

static bool
reads_pending(const struct fs_value *pack, unsigned i)
{
   fs_foreach_member(member, pack) {
      if (fs_is_pending(member->src[i].value))
         return true;
   }
   return false;
}

/* Has the values that a source of a pack would presubtract computed instead. */
static void
wait_for_src(struct fs_scheduler *s, struct fs_value *pack, unsigned i)
{
   fs_foreach_member(member, pack) {
      struct fs_value *value = member->src[i].value;
      if (!fs_is_pending(value))
         continue;

      fs_add_edge(s->p, value, member);
      if (!value->wanted) {
         fs_foreach_member(other, value)
            other->wanted = true;
         add_candidate(s, value);
      }
   }
}

/* For a pack that does not fit. Once it has waited, it is tried again. */
static bool
give_up_a_presubtract(struct fs_scheduler *s, struct fs_value *pack)
{
   for (unsigned i = pack->num_srcs; i--;) {
      if (reads_pending(pack, i)) {
         wait_for_src(s, pack, i);
         return true;
      }
   }
   return false;
}

static bool
has_pending_src(const struct fs_value *pack)
{
   fs_foreach_member(member, pack) {
      for (unsigned i = 0; member->reads_presubtract && i < member->num_srcs;
           i++) {
         if (fs_is_pending(member->src[i].value))
            return true;
      }
   }
   return false;
}

/* Looks at a pack when one of its members has stopped waiting. This recurses
 * once at most, as a presubtract cannot read another.
 */
static void
consider(struct fs_scheduler *s, struct fs_value *pack)
{
   if (pack->op == FS_LOOKUP) {
      util_dynarray_append(s->p->arena, &s->ready_lookups, pack);
      return;
   }

   bool presubtract = true;
   fs_foreach_member(member, pack) {
      if (member->waiting)
         return;
      presubtract &= can_presubtract(s->p, member);
   }

   if (presubtract) {
      fs_foreach_member(member, pack)
         member->released = true;
      fs_foreach_member(member, pack)
         release_users(s, member);
      return;
   }

   fs_foreach_member(member, pack)
      member->presubtract = FS_PRESUB_NONE;

   if (has_pending_src(pack) && !fs_fits_alone(s->p, pack))
      give_up_a_presubtract(s, pack);
   else
      add_candidate(s, pack);
}

static void
release_users(struct fs_scheduler *s, struct fs_value *value)
{
   const struct fs_edge *edge = value->users;

   value->users = NULL;
   for (; edge; edge = edge->next) {
      if (!--edge->user->waiting)
         consider(s, edge->user);
   }
}

static bool
needs_slot(const struct fs_value *value)
{
   return !value->done && (!value->released || value->wanted);
}

/* Whether the current phase has more to do. */
static bool
advance(struct fs_scheduler *s)
{
   while (s->first < s->order.count && !needs_slot(s->order.values[s->first]))
      s->first++;
   return s->first < s->order.count &&
          s->order.values[s->first]->phase <= s->phase;
}

static bool
is_more_urgent(const struct fs_value *a, const struct fs_value *b)
{
   if (a->phase != b->phase)
      return a->phase < b->phase;
   return a->height != b->height ? a->height > b->height : a->rank < b->rank;
}

static bool
has_urgent_candidate(const struct fs_scheduler *s)
{
   return s->num_candidates && s->candidates[0]->phase <= s->phase;
}

/* Looks past the window only for something that the phase needs. */
static unsigned
end_of_search(const struct fs_scheduler *s)
{
   if (!has_urgent_candidate(s))
      return s->order.count;
   if (s->num_candidates >= FS_MAX_CANDIDATES - 1)
      return 0;
   return MIN2(s->order.count, s->first + s->p->strategy->window);
}

static void
admit_candidates(struct fs_scheduler *s)
{
   for (unsigned rank = s->first;; rank++) {
      unsigned end = end_of_search(s);

      rank = bitset_next(s->ready, rank, end);
      if (rank >= end)
         return;

      struct fs_value *pack = s->order.values[rank];
      if (pack->phase > s->phase && !has_urgent_candidate(s))
         return;

      /* Outputs go after the last lookup. */
      if (fs_is_sink(pack->home) && s->phase != s->order.last_phase)
         continue;

      unsigned i = s->num_candidates++;
      for (; i && is_more_urgent(pack, s->candidates[i - 1]); i--)
         s->candidates[i] = s->candidates[i - 1];
      s->candidates[i] = pack;
      BITSET_CLEAR(s->ready, rank);
   }
}

/* Also removes `other`, which may be NULL. */
static void
remove_done_candidates(struct fs_scheduler *s, const struct fs_value *other)
{
   unsigned kept = 0;

   for (unsigned i = 0; i < s->num_candidates; i++) {
      s->candidates[kept] = s->candidates[i];
      kept += !s->candidates[i]->done && s->candidates[i] != other;
   }
   s->num_candidates = kept;
}

static void
leave_pack(struct fs_value *value)
{
   struct fs_value *before = value;

   while (before->pack != value)
      before = before->pack;
   before->pack = value->pack;
   value->pack = value;
}

/* Packs may wait for each other, or for a later phase. */
static void
break_deadlock(struct fs_scheduler *s)
{
   struct fs_value **at = &s->order.values[s->first];

   while ((*at)->waiting || !needs_slot(*at))
      at++;

   struct fs_value *ready = *at;
   for (struct fs_value *member = ready->pack, *next; member != ready;
        member = next) {
      next = member->pack;
      if (member->waiting)
         leave_pack(member);
   }
   consider(s, ready);
}

/* Deals with a candidate that does not fit into an empty slot. */
static void
make_fit(struct fs_scheduler *s, struct fs_value *pack)
{
   if (give_up_a_presubtract(s, pack))
      return;

   assert(pack->pack != pack);

   /* Of three members, two may still go together. */
   struct fs_value *odd = pack;
   for (unsigned tries = 0; tries < 3; tries++, odd = odd->pack) {
      struct fs_value *rest = odd->pack;

      leave_pack(odd);
      if (fs_fits_alone(s->p, rest) || tries == 2) {
         add_candidate(s, odd);
         add_candidate(s, rest);
         return;
      }
      odd->pack = rest;
      rest->pack->pack = odd;
   }
}

static void
commit_slot(struct fs_scheduler *s, struct fs_slot *slot)
{
   struct fs_value *const *result = slot->alu.result;

   for (unsigned lane = 4; lane--;) {
      if (result[lane]) {
         result[lane]->done = true;
         slot->loc = result[lane]->loc;
      }
   }
   for (unsigned lane = 0; lane < 4; lane++) {
      if (result[lane])
         release_users(s, result[lane]);
   }
}

static void
schedule_alu(struct fs_scheduler *s)
{
   admit_candidates(s);
   if (!has_urgent_candidate(s)) {
      break_deadlock(s);
      return;
   }

   struct fs_slot *slot = fs_append_slot(s->p, FS_SLOT_ALU, SOURCE_LOC_NONE);
   struct fs_value *misfit = fs_fill_slot(s, &slot->alu);
   if (misfit) {
      s->p->slots.count--;
      make_fit(s, misfit);
   } else {
      commit_slot(s, slot);
   }
   remove_done_candidates(s, misfit);
}

static void
issue_lookup(struct fs_scheduler *s, struct fs_value *lookup)
{
   fs_append_slot(s->p, FS_SLOT_LOOKUP, lookup->loc)->lookup = lookup;
   lookup->done = true;
}

/* If the phase has lookups, those of later ones join them where they can. */
static void
schedule_lookups(struct fs_scheduler *s)
{
   struct fs_program *p = s->p;
   unsigned start = p->slots.count;

   advance(s);
   for (unsigned rank = s->first;
        rank < s->order.count && s->order.values[rank]->phase == s->phase;
        rank++) {
      struct fs_value *value = s->order.values[rank];
      if (value->op == FS_LOOKUP && !value->done)
         issue_lookup(s, value);
   }
   if (p->slots.count == start)
      return;

   util_dynarray_foreach(&s->ready_lookups, lookup) {
      if (!(*lookup)->done && !s->order.spread)
         issue_lookup(s, *lookup);
   }
   s->ready_lookups.count = 0;

   util_dynarray_top(&p->slots)->ends_group = true;
   for (unsigned i = start; i < p->slots.count; i++)
      release_users(s, p->slots.data[i]->lookup);
}

/* A node needs an ALU slot, and so does the end of a program on R500. */
static void
end_with_alu(struct fs_program *p)
{
   if (!p->slots.count || util_dynarray_top(&p->slots)->kind != FS_SLOT_ALU)
      fs_append_slot(p, FS_SLOT_ALU, SOURCE_LOC_NONE);
}

static void
schedule_block(struct fs_program *p, struct fs_block *block)
{
   struct fs_scheduler s = {
      .p = p,
      .order = fs_order_block(p, block),
      .ready =
         arena_array(p->arena, BITSET_WORD, BITSET_WORDS(block->num_values)),
   };

   /* Held back, so that each is considered exactly once. */
   for (unsigned i = 0; i < s.order.num_roots; i++)
      s.order.roots[i]->waiting++;
   for (unsigned i = 0; i < s.order.num_roots; i++) {
      if (!--s.order.roots[i]->waiting)
         consider(&s, s.order.roots[i]);
   }

   for (; s.phase <= s.order.last_phase; s.phase++) {
      if (block->num_lookups)
         schedule_lookups(&s);
      while (advance(&s))
         schedule_alu(&s);
      if (!p->r500)
         end_with_alu(p);
   }
}

void
fs_schedule(struct fs_program *p)
{
   fs_foreach_block(block, p) {
      unsigned start = p->slots.count;

      if (block->first)
         schedule_block(p, block);
      if (block->staging.count)
         fs_resolve_staging(p, block, start);
      fs_append_flow(p, block->flow);
   }
   end_with_alu(p);
}
