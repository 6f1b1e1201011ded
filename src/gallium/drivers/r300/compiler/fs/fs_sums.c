/* SPDX-License-Identifier: MIT */

/* Expands a sum of products, one operation at a time.
 *
 * A MAD takes one term but can serve three sums; a dot product takes up to
 * four terms of one sum, and needs their factors side by side.
 */

#include "gallium/drivers/r300/compiler/rc_sum.h"

#include "fs_gather.h"
#include "fs_slot.h"

struct terms {
   struct fs_src factor[RC_SUM_MAX_TERMS][2];
   unsigned count;
};

static bool
is_plain(const struct fs_program *p, const struct fs_src factor[2])
{
   return factor[1].value == p->one;
}

static void
remove_terms(struct terms *terms, unsigned first, unsigned count)
{
   terms->count -= count;
   memmove(terms->factor[first], terms->factor[first + count],
           (terms->count - first) * sizeof(terms->factor[0]));
}

/* A sum's early terms are added up as soon as they exist, so that their
 * factors do not stay live until the last one does.
 */
static struct fs_value *
last_producer(const struct fs_value *value, const struct fs_block *block)
{
   struct fs_value *last = NULL;

   fs_foreach_src(src, value) {
      struct fs_value *producer = fs_producer(src->value, block);
      if (producer && (!last || producer->index > last->index))
         last = producer;
   }
   return last;
}

/* The terms that the operation of `sum` leaves over, as one source. */
static struct fs_src
add_up(struct fs_program *p, struct fs_value *sum, const struct terms *terms)
{
   if (!terms->count)
      return (struct fs_src){p->zero};
   if (terms->count == 1 && is_plain(p, terms->factor[0]))
      return fs_negate(terms->factor[0][0], terms->factor[0][1].neg);

   struct fs_value *rest =
      fs_value_create(p, FS_SUM, 2 * terms->count, sum->loc);
   fs_set_sum(p, rest, terms->factor[0], terms->count);
   rest->num_uses = 1;
   rest->feeds_lookup = sum->feeds_lookup;
   rest->family = sum->family + 1;
   rest->num_siblings = sum->num_siblings;
   rest->vector = ~sum->vector + terms->count;
   rest->index = sum->index;
   rest->ancestors = sum->ancestors;

   struct fs_value *after = last_producer(rest, sum->block);
   fs_insert_after(sum->block, after ? after : sum->prev, rest);
   return (struct fs_src){rest};
}

/* Takes out the terms whose second factor is `common`, less that factor. */
static void
factor_out(const struct fs_program *p, struct terms *terms,
           struct fs_src common, struct terms *taken)
{
   taken->count = 0;
   for (unsigned i = 0; i < terms->count;) {
      const struct fs_src *factor = terms->factor[i];

      if (factor[1].value != common.value || factor[1].abs != common.abs) {
         i++;
         continue;
      }
      taken->factor[taken->count][0] = factor[0];
      taken->factor[taken->count++][1] =
         (struct fs_src){p->one, factor[1].neg != common.neg};
      remove_terms(terms, i, 1);
   }
}

/* Plain terms are left for last: there a MAD's addend takes one for nothing,
 * and its presubtract a second. Likewise k * a + k * b is one MAD.
 */
static void
expand_to_mad(struct fs_program *p, struct fs_value *sum, struct terms *terms)
{
   unsigned top = terms->count - 1;

   for (unsigned i = 0; i < terms->count; i++) {
      if (!is_plain(p, terms->factor[i]))
         top = i;
   }

   struct fs_src factors[4] = {terms->factor[top][0], terms->factor[top][1]};
   if (is_plain(p, factors)) {
      remove_terms(terms, top, 1);
   } else {
      struct terms taken;

      factor_out(p, terms, factors[1], &taken);
      if (!terms->count && !factors[1].neg && fs_try_scale(sum, &factors[1])) {
         fs_set_sum(p, sum, taken.factor[0], taken.count);
         return;
      }
      factors[0] = add_up(p, sum, &taken);
   }
   factors[2] = add_up(p, sum, terms);
   factors[3] = (struct fs_src){p->one};
   fs_set_sum(p, sum, factors, 2);
}

static struct fs_bundle side_of_dot(struct fs_src (*factor)[2], unsigned length,
                                    unsigned side)
{
   struct fs_bundle bundle = {0};

   for (unsigned i = 0; i < length; i++)
      bundle.src[i] = &factor[i][side];
   return bundle;
}

static bool
can_gather_dot(struct fs_program *p, struct fs_src (*factor)[2],
               unsigned length)
{
   struct fs_bundle a = side_of_dot(factor, length, 0);
   struct fs_bundle b = side_of_dot(factor, length, 1);

   return fs_can_gather(p, &a) && fs_can_gather(p, &b);
}

static void swap_terms(struct fs_src (*factor)[2])
{
   SWAP(factor[0][0], factor[1][0]);
   SWAP(factor[0][1], factor[1][1]);
}

/* Whether neighbouring terms make a good dot product. Gathering unrelated
 * values would take them from the alpha half, which is seldom busy.
 */
static bool
suits_dot(struct fs_program *p, struct fs_src (*factor)[2], unsigned length)
{
   int shortfall = 0;

   for (unsigned i = 1; i < length; i++) {
      for (unsigned side = 0; side < 2; side++)
         shortfall += FS_TOGETHER -
                      fs_affinity(p, &factor[i - 1][side], &factor[i][side]);
   }
   if (shortfall >= (int)length)
      return false;
   if (can_gather_dot(p, factor, length))
      return true;

   /* The native swizzles may offer the lanes the other way round. */
   swap_terms(factor);
   if (can_gather_dot(p, factor, length))
      return true;
   swap_terms(factor);
   return false;
}

static int
find_dot(struct fs_program *p, struct terms *terms, unsigned length)
{
   for (unsigned i = 0; i + length <= terms->count; i++) {
      if (suits_dot(p, &terms->factor[i], length))
         return (int)i;
   }
   return -1;
}

static void
gather_dot(struct fs_program *p, struct fs_value *dot, unsigned length)
{
   for (unsigned side = 0; side < 2; side++) {
      struct fs_bundle bundle =
         side_of_dot((struct fs_src(*)[2])dot->src, length, side);
      if (fs_gather(p, &bundle))
         continue;

      /* The first side has taken what the second was counting on. */
      struct fs_reg *reg = fs_reg_create(p, FS_REG_TEMP);
      for (unsigned i = 0; i < length; i++)
         fs_put(p, dot->block, dot, bundle.src[i], reg, i);
   }
}

/* The fourth product of a DP4 may need more source registers than are left. */
static bool
takes_fourth_term(struct fs_program *p, struct fs_value *dot,
                  const struct fs_src factor[2])
{
   dot->src[6] = factor[0];
   dot->src[7] = factor[1];
   if (fs_is_constant(&factor[1]))
      return true;

   fs_foreach_src(src, dot) {
      if (!src->value->home && !fs_is_constant(src))
         fs_set_home(src->value, fs_reg_create(p, FS_REG_TEMP), FS_ALPHA_LANE);
   }
   return fs_fits_alone(p, dot);
}

static void
expand_to_dot(struct fs_program *p, struct fs_value *sum, struct terms *terms,
              unsigned first, unsigned length)
{
   memcpy(sum->src, terms->factor[first], length * sizeof(terms->factor[0]));
   remove_terms(terms, first, length);
   gather_dot(p, sum, length);
   sum->planned = true;

   if (length == 2) {
      /* There is no room for the addend in the sources of a two-term sum. */
      struct fs_src *src = arena_alloc(p->arena, 5 * sizeof(*src));
      sum->src = memcpy(src, sum->src, 4 * sizeof(*src));
      sum->op = FS_D2A;
      sum->num_srcs = 5;
      sum->src[4] = add_up(p, sum, terms);
   } else if (!terms->count) {
      sum->op = FS_DP3;
   } else {
      sum->op = FS_DP4;
      sum->num_srcs = 8;
      if (terms->count > 1 || !takes_fourth_term(p, sum, terms->factor[0])) {
         sum->src[6] = add_up(p, sum, terms);
         sum->src[7] = (struct fs_src){p->one};
      }
   }
}

void
fs_expand_sum(struct fs_program *p, struct fs_value *sum, unsigned width)
{
   struct terms terms;
   bool has_plain = false;

   terms.count = sum->num_srcs / 2;
   memcpy(terms.factor, sum->src, sum->num_srcs * sizeof(*sum->src));
   for (unsigned i = 0; i < terms.count; i++)
      has_plain |= is_plain(p, terms.factor[i]);

   unsigned num_mads = terms.count - has_plain;
   unsigned shortest = fs_has(p, R300_FEATURE_FS_D2A) ? 2 : 3;

   for (unsigned length = 3; length >= shortest; length--) {
      /* Each dot product has room for the result of the one before. */
      unsigned free_terms = length == 3 || has_plain;
      unsigned num_dots = DIV_ROUND_UP(terms.count - free_terms, length);
      int first =
         width * num_dots < num_mads ? find_dot(p, &terms, length) : -1;

      if (first >= 0) {
         expand_to_dot(p, sum, &terms, first, length);
         return;
      }
   }

   expand_to_mad(p, sum, &terms);
}
