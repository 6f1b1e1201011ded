/* SPDX-License-Identifier: MIT */

/* Chooses what goes into one slot. Packs that need a particular half go first,
 * the most urgent first; homeless values then take what is left.
 */

#include "fs_gather.h"
#include "fs_schedule.h"

static unsigned
busy_halves(const struct fs_alu *alu)
{
   return (alu->half[R300_HALF_RGB].value ? FS_RGB_HALF : 0) |
          (alu->half[R300_HALF_ALPHA].value ? FS_ALPHA_HALF : 0);
}

static bool
writes_output(const struct fs_value *value)
{
   return fs_is_sink(value->home) && value->home->kind != FS_REG_TEST;
}

static bool
try_add(const struct fs_scheduler *s, struct fs_alu *alu, struct fs_value *pack,
        unsigned lane)
{
   if (!fs_has(s->p, R300_FEATURE_FS_TEMP_AND_OUTPUT)) {
      for (unsigned h = 0; h < 2; h++) {
         const struct fs_value *other = alu->half[h].value;
         if (other && writes_output(other) != writes_output(pack))
            return false;
      }
   }
   return fs_alu_add(s->p, alu, pack, lane);
}

static unsigned
rgb_lanes(const struct fs_alu *alu)
{
   return (alu->result[0] != NULL) | (alu->result[1] != NULL) << 1 |
          (alu->result[2] != NULL) << 2;
}

/* The register that the RGB half writes, if that is settled. */
static struct fs_reg *
rgb_dest(const struct fs_alu *alu)
{
   return alu->half[R300_HALF_RGB].value->home;
}

/* Adds lanes to the RGB half's operation. */
static bool
try_merge(const struct fs_scheduler *s, struct fs_alu *alu,
          struct fs_value *pack)
{
   const struct fs_value *value = alu->half[R300_HALF_RGB].value;
   if (value->op != pack->op || !fs_is_lanewise(pack))
      return false;

   const struct fs_reg *dest = value->home;
   unsigned lanes = FS_RGB_LANES & ~rgb_lanes(alu);

   if (pack->home ? pack->home != dest : dest && !(lanes &= ~dest->taken))
      return false;
   if (!lanes || !fs_align(s->p, value, pack))
      return false;
   if (pack->home)
      return try_add(s, alu, pack, 0);

   u_foreach_bit(lane, lanes) {
      if (try_add(s, alu, pack, lane))
         return true;
      if (s->p->r500)
         break; /* one lane is as good as another */
   }
   return false;
}

/* The lane in which a homeless value would let a reader presubtract it. */
static int
partner_lane(const struct fs_value *value)
{
   for (const struct fs_edge *edge = value->users; edge; edge = edge->next) {
      const struct fs_src *src = edge->user->src;

      if (edge->user->presubtract) {
         const struct fs_value *partner =
            src[src[0].value == value ? 2 : 0].value;
         if (partner->home)
            return partner->lane;
      }
   }
   return -1;
}

static unsigned
rgb_lane_for(const struct fs_scheduler *s, const struct fs_value *value)
{
   int partner = value->home ? -1 : partner_lane(value);
   unsigned lanes = s->scratch ? FS_RGB_LANES & ~s->scratch->taken : 0;

   if (partner >= 0 && partner != FS_ALPHA_LANE)
      return partner;
   return lanes ? __builtin_ctz(lanes) : 0;
}

/* For a pack that needs particular halves. */
static bool
try_bound(const struct fs_scheduler *s, struct fs_alu *alu,
          struct fs_value *pack)
{
   if (!(pack->halves & busy_halves(alu)))
      return try_add(s, alu, pack,
                     pack->halves & FS_ALPHA_HALF ? FS_ALPHA_LANE
                                                  : rgb_lane_for(s, pack));
   return pack->halves == FS_RGB_HALF && pack->home && try_merge(s, alu, pack);
}

static bool
try_alpha(const struct fs_scheduler *s, struct fs_alu *alu,
          struct fs_value *value)
{
   return !(busy_halves(alu) & FS_ALPHA_HALF) &&
          try_add(s, alu, value, FS_ALPHA_LANE);
}

static bool
try_partner_lane(const struct fs_scheduler *s, struct fs_alu *alu,
                 struct fs_value *value)
{
   int lane = partner_lane(value);

   return lane >= 0 && !alu->half[fs_half_of_lane(lane)].value &&
          try_add(s, alu, value, lane);
}

/* The alpha half keeps the RGB lanes free for vectors, so a value only opens
 * the RGB half if there are more to place.
 */
static bool
try_anywhere(const struct fs_scheduler *s, struct fs_alu *alu,
             struct fs_value *value, bool last)
{
   unsigned busy = busy_halves(alu);

   if (busy & FS_RGB_HALF)
      return try_merge(s, alu, value) || try_alpha(s, alu, value);
   if (last && try_alpha(s, alu, value))
      return true;
   return try_add(s, alu, value, rgb_lane_for(s, value));
}

static bool
is_full(const struct fs_alu *alu)
{
   const struct fs_value *rgb = alu->half[R300_HALF_RGB].value;

   return rgb && alu->half[R300_HALF_ALPHA].value &&
          (!fs_is_lanewise(rgb) || rgb_lanes(alu) == FS_RGB_LANES);
}

/* Returns a candidate that did not fit although the slot was empty, if any. */
static struct fs_value *
add_candidates(const struct fs_scheduler *s, struct fs_alu *alu)
{
   struct fs_value *homeless[FS_MAX_CANDIDATES];
   unsigned num_homeless = 0;
   bool has_rgb = false;

   for (unsigned i = 0; i < s->num_candidates && !has_rgb; i++)
      has_rgb = s->candidates[i]->halves == FS_RGB_HALF;

   for (unsigned i = 0; i < s->num_candidates && !is_full(alu); i++) {
      struct fs_value *pack = s->candidates[i];

      if (pack->halves == FS_EITHER_HALF) {
         if (has_rgb ? !try_alpha(s, alu, pack)
                     : !try_partner_lane(s, alu, pack))
            homeless[num_homeless++] = pack;
      } else if (!try_bound(s, alu, pack) && !busy_halves(alu)) {
         return pack;
      }
   }

   for (unsigned i = 0; i < num_homeless && !is_full(alu); i++) {
      if (!try_anywhere(s, alu, homeless[i], i + 1 == num_homeless) &&
          !busy_halves(alu))
         return homeless[i];
   }
   return NULL;
}

static struct fs_reg *
home_for_rgb(struct fs_scheduler *s, const struct fs_alu *alu)
{
   if (rgb_dest(alu))
      return rgb_dest(alu);
   if (!s->scratch || s->scratch->taken & rgb_lanes(alu))
      s->scratch = fs_reg_create(s->p, FS_REG_TEMP);
   return s->scratch;
}

static void
give_homes(struct fs_scheduler *s, const struct fs_alu *alu)
{
   struct fs_reg *rgb = rgb_lanes(alu) ? home_for_rgb(s, alu) : NULL;

   for (unsigned lane = 0; lane < 4; lane++) {
      struct fs_value *value = alu->result[lane];

      if (value && !value->home)
         fs_set_home(value,
                     lane == FS_ALPHA_LANE ? fs_reg_create(s->p, FS_REG_TEMP)
                                           : rgb,
                     lane);
   }
}

struct fs_value *
fs_fill_slot(struct fs_scheduler *s, struct fs_alu *alu)
{
   struct fs_value *misfit = add_candidates(s, alu);

   give_homes(s, alu);
   return misfit;
}
