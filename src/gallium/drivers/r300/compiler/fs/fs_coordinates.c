/* SPDX-License-Identifier: MIT */

/* A lookup reads its coordinate from one register, with no modifiers and,
 * before R500, no swizzle. This finds the register that lacks the least.
 */

#include "fs_gather.h"

/* A coordinate that is being brought into one register. */
struct coordinate {
   struct fs_value *lookup;
   struct fs_src *src;
   unsigned channels;

   struct fs_reg *reg; /* the best so far */
   unsigned num_missing;
};

/* A channel's value or a copy of it, where a lookup can read it in `reg`. */
static struct fs_value *
find_channel(const struct fs_program *p, const struct coordinate *coordinate,
             const struct fs_reg *reg, unsigned c)
{
   const struct fs_src *src = &coordinate->src[c];

   if (src->neg || src->abs)
      return NULL;

   u_foreach_bit(lane, p->r500 ? FS_ALL_LANES : BITFIELD_BIT(c)) {
      struct fs_value *there = reg->lane[lane];

      if (there &&
          (there == src->value || (there->original == src->value &&
                                   there->block == coordinate->lookup->block)))
         return there;
   }
   return NULL;
}

static void
consider_reg(const struct fs_program *p, struct coordinate *coordinate,
             struct fs_reg *reg)
{
   unsigned missing = 0;

   if (!reg || reg == coordinate->reg)
      return;

   u_foreach_bit(c, coordinate->channels)
      missing |= !find_channel(p, coordinate, reg, c) << c;

   unsigned count = util_bitcount(missing);
   bool room = p->r500 ? count <= util_bitcount(fs_free_lanes(reg))
                       : !(missing & reg->taken);
   if (room && count < coordinate->num_missing) {
      coordinate->reg = reg;
      coordinate->num_missing = count;
   }
}

/* On R500, one slot can compute two coordinates if they share a register. */
static bool
joins_previous(const struct fs_program *p, const struct coordinate *coordinate)
{
   const struct fs_reg *reg = p->last_coordinate;
   const struct fs_value *first = coordinate->src->value;

   return p->r500 && reg &&
          util_bitcount(coordinate->channels) <=
             util_bitcount(fs_free_lanes(reg)) &&
          fs_is_alu(first) && reg->lane[0]->op == first->op &&
          reg->lane[0]->block == first->block &&
          fs_are_independent(reg->lane[0], first);
}

static bool
swizzle_coordinate(struct fs_program *p, struct fs_src src[4],
                   unsigned channels)
{
   struct fs_src *wanted[4] = {NULL};

   u_foreach_bit(c, channels) {
      if (src[c].neg || src[c].abs)
         return false;
      wanted[c] = &src[c];
   }
   return fs_swizzle_inputs(p, wanted, 4, true);
}

void
fs_gather_coordinate(struct fs_program *p, struct fs_value *lookup,
                     struct fs_src src[4], unsigned channels)
{
   struct coordinate coordinate = {lookup, src, channels,
                                   .num_missing = util_bitcount(channels)};

   u_foreach_bit(c, channels) {
      consider_reg(p, &coordinate, src[c].value->home);
      if (src[c].value->copy)
         consider_reg(p, &coordinate, src[c].value->copy->home);
   }
   if (coordinate.num_missing && swizzle_coordinate(p, src, channels))
      return;

   struct fs_reg *reg = coordinate.reg;
   if (!reg) {
      if (!joins_previous(p, &coordinate))
         p->last_coordinate = fs_reg_create(p, FS_REG_TEMP);
      reg = p->last_coordinate;
   }

   u_foreach_bit(c, channels) {
      struct fs_value *there = find_channel(p, &coordinate, reg, c);

      if (there) {
         src[c].value->num_uses--;
         src[c].value = there;
         there->num_uses++;
         there->needs_register = true;
      } else {
         fs_put(p, lookup->block, lookup, &src[c], reg,
                fs_pick_lane(fs_free_lanes(reg), c));
      }
   }
}
