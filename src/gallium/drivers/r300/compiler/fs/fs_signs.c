/* SPDX-License-Identifier: MIT */

/* Negates a value that all its readers negate.
 *
 * NIR moves negations towards the readers, one component at a time. The lanes
 * of an argument share one, so vec2(-x, y) would take two operations wherever
 * it is used.
 */

#include "fs_ir.h"

enum {
   READ_POSITIVE = 1 << 0,
   READ_NEGATED = 1 << 1,
};

static unsigned
count_factors(const struct fs_value *value)
{
   return value->op == FS_SUM ? value->num_srcs : value->op == FS_MAD ? 2 : 0;
}

/* A square has no sign, and a constant takes either. */
static bool
sign_matters(const struct fs_value *value, const struct fs_src *src)
{
   unsigned i = src - value->src;
   const struct fs_src *other = &value->src[i ^ 1];

   return !src->abs && (i >= count_factors(value) ||
                        (other->value != src->value && !fs_is_constant(other)));
}

static void
note_signs(const struct fs_value *value)
{
   fs_foreach_src(src, value) {
      if (src->value->op == FS_MAD && sign_matters(value, src))
         src->value->signs |= src->neg ? READ_NEGATED : READ_POSITIVE;
   }
}

static void
follow_negations(struct fs_value *value)
{
   fs_foreach_src(src, value) {
      unsigned i = src - value->src;

      src->neg ^= src->value->negated && !src->abs;
      if (src->value->negated && i < count_factors(value))
         fs_order_factors(&value->src[i & ~1u]);
   }
}

void
fs_settle_signs(struct fs_program *p)
{
   bool any = false;

   if (!p->reads_negated_mad)
      return;

   fs_foreach_block(block, p) {
      fs_foreach_value(value, block)
         note_signs(value);
   }

   fs_foreach_block(block, p) {
      fs_foreach_value(value, block) {
         if (any)
            follow_negations(value);
         if (value->signs == READ_NEGATED && !value->num_exports)
            any |= value->negated = fs_try_negate(value);
      }
   }
}
