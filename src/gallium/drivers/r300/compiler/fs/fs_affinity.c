/* SPDX-License-Identifier: MIT */

/* Guesses which values would do well side by side, before they have homes. */

#include "fs_gather.h"

/* To spare registers, only neighbours in a uniform are read together. */
static bool
constants_mix(const struct fs_program *p, const struct fs_src *a,
              const struct fs_src *b)
{
   const struct rc_constant *x = &a->value->constant->scalar,
                            *y = &b->value->constant->scalar;

   if (likely(!p->spare_constants))
      return true;
   return a->neg == b->neg && x->kind == y->kind &&
          MAX2(x->id, y->id) - MIN2(x->id, y->id) < 3;
}

/* Gathering across vectors would tear them all apart. But where like vectors
 * follow each other, their borders are only a guess.
 */
static enum fs_affinity
vector_affinity(const struct fs_value *x, const struct fs_value *y)
{
   unsigned distance = MAX2(x->index, y->index) - MIN2(x->index, y->index);

   if (x->vector == y->vector)
      return FS_TOGETHER;
   return x->family == y->family && distance <= 8 ? FS_ALIKE : FS_APART;
}

enum fs_affinity
fs_affinity(const struct fs_program *p, const struct fs_src *a,
            const struct fs_src *b)
{
   if (fs_is_constant(b))
      SWAP(a, b);
   if (fs_is_constant(a))
      return fs_is_constant(b)
                ? (constants_mix(p, a, b) ? FS_TOGETHER : FS_APART)
             : fs_literal_mixes(p, a, b) ? FS_POSSIBLE
                                         : FS_APART;
   if (!fs_same_modifiers(a, b))
      return FS_APART;
   if (a->value == b->value)
      return FS_TOGETHER;

   const struct fs_value *x = a->value, *y = b->value;
   if (y->home)
      SWAP(x, y);

   if (y->home) {
      if (x->home == y->home)
         return FS_TOGETHER;
      return fs_is_in_alpha(x) != fs_is_in_alpha(y) ? FS_POSSIBLE : FS_APART;
   }
   if (x->home && !(fs_free_lanes(x->home) & FS_RGB_LANES))
      return p->r500 ? FS_POSSIBLE : FS_APART;

   if (x->num_siblings > 1 && y->num_siblings > 1)
      return vector_affinity(x, y);
   if (!fs_are_independent(x, y))
      return FS_POSSIBLE;
   if (x->family == y->family && !fs_is_transcendental(x))
      return FS_TOGETHER;
   return x->op == y->op && !fs_is_transcendental(x) ? FS_ALIKE : FS_POSSIBLE;
}

/* The sum of the affinities of all sources, or -1 if some are apart. */
static int
score_srcs(const struct fs_program *p, const struct fs_src *a,
           const struct fs_src *b, unsigned count)
{
   int score = 0;

   for (unsigned i = 0; i < count; i++) {
      enum fs_affinity affinity = fs_affinity(p, &a[i], &b[i]);
      if (affinity == FS_APART)
         return -1;
      score += affinity;
   }
   return score;
}

/* Gives the sources in their other order, if they have one. */
static bool
commute(const struct fs_program *p, const struct fs_value *value,
        struct fs_src src[3])
{
   memcpy(src, value->src, value->num_srcs * sizeof(*src));

   if (value->op == FS_MAD && src[1].value == p->one &&
       !fs_is_constant(&src[2])) {
      src[2] = fs_negate(value->src[0], src[1].neg);
      src[0] = value->src[2];
      src[1].neg = false;
   } else if (value->op <= FS_MAX && !fs_is_constant(&src[1])) {
      SWAP(src[0], src[1]);
   } else {
      return false;
   }

   if (value->op == FS_MAD)
      fs_order_factors(src);
   return true;
}

bool
fs_align(const struct fs_program *p, const struct fs_value *value,
         struct fs_value *other)
{
   if (!fs_is_lanewise(value) || value->op != other->op ||
       value->scale != other->scale || value->saturate != other->saturate)
      return false;

   unsigned count = value->num_srcs;
   int score = score_srcs(p, value->src, other->src, count);
   struct fs_src commuted[3];

   /* A presubtract has been worked out for the order as it is. */
   if (score < (int)count * FS_TOGETHER && !other->presubtract &&
       commute(p, other, commuted) &&
       score_srcs(p, value->src, commuted, count) > score) {
      memcpy(other->src, commuted, count * sizeof(*commuted));
      return true;
   }
   return score >= 0;
}
