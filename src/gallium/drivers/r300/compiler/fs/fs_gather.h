/* SPDX-License-Identifier: MIT */

/* Giving values homes, so that one operand can read several of them. */

#pragma once

#include "fs_ir.h"

static inline unsigned
fs_free_lanes(const struct fs_reg *reg)
{
   return reg ? ~reg->taken & FS_ALL_LANES : FS_ALL_LANES;
}

static inline bool
fs_is_in_alpha(const struct fs_value *value)
{
   return value->lane == FS_ALPHA_LANE;
}

/* R500 can mix 0, 0.5 and 1 into a register's lanes, under their modifier. */
static inline bool
fs_literal_mixes(const struct fs_program *p, const struct fs_src *literal,
                 const struct fs_src *other)
{
   return p->r500 && fs_is_swizzle_literal(literal) &&
          (literal->value == p->zero || literal->neg == other->neg);
}

static inline unsigned
fs_pick_lane(unsigned lanes, unsigned preferred)
{
   return lanes >> preferred & 1 ? preferred : (unsigned)__builtin_ctz(lanes);
}

/* fs_affinity.c */

/* How well two sources would sit in lanes of one operand. */
enum fs_affinity {
   FS_APART = -1,
   FS_POSSIBLE,
   FS_ALIKE,    /* homeless results of the same operation */
   FS_TOGETHER, /* side by side already, or of one family */
};

enum fs_affinity fs_affinity(const struct fs_program *p, const struct fs_src *a,
                             const struct fs_src *b);

/* False also for values too far apart to tell, which are best not packed. */
static inline bool
fs_are_independent(const struct fs_value *a, const struct fs_value *b)
{
   if (a->index > b->index)
      SWAP(a, b);

   unsigned distance = b->index - a->index;
   return !a->ancestors || !b->ancestors ||
          (distance < 64 && !(b->ancestors >> distance & 1));
}

/* Whether one RGB operation is likely to serve for both. May commute `other`.
 */
bool fs_align(const struct fs_program *p, const struct fs_value *value,
              struct fs_value *other);

/* fs_gather.c */

/* What the channels of an RGB argument read; NULL if anything will do. */
struct fs_bundle {
   struct fs_src *src[3];
};

/* Whether homes can be given so that the argument needs no move. */
bool fs_can_gather(struct fs_program *p, const struct fs_bundle *bundle);

/* Gives those homes, if that is so. */
bool fs_gather(struct fs_program *p, const struct fs_bundle *bundle);

/* Makes `src` a value with no modifiers in the given lane, by a move if need
 * be. It is read by `user`, or if that is NULL, at the end of the block.
 */
void fs_put(struct fs_program *p, struct fs_block *block, struct fs_value *user,
            struct fs_src *src, struct fs_reg *reg, unsigned lane);

/* fs_inputs.c: if all the sources are varyings, 0 or 1, and the rasteriser has
 * room, makes each an input in the lane of its channel. NULL is any channel
 * that does not matter. Without `commit`, only says whether it could.
 */
bool fs_swizzle_inputs(struct fs_program *p, struct fs_src *const *src,
                       unsigned count, bool commit);

/* fs_coordinates.c: also serves for a gradient. */
void fs_gather_coordinate(struct fs_program *p, struct fs_value *lookup,
                          struct fs_src src[4], unsigned channels);

/* fs_sums.c: makes a sum one operation, on a new value for its other terms.
 * The RGB half could work on `width` such sums at once.
 */
void fs_expand_sum(struct fs_program *p, struct fs_value *sum, unsigned width);
