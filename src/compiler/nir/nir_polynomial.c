/* SPDX-License-Identifier: MIT */

#include "compiler/nir/nir_polynomial.h"

#include "compiler/nir/nir_search_helpers.h"

static bool
is_coefficient(const nir_polynomial *p, const nir_def *def)
{
   return def->rank <= p->free_rank;
}

/* What stands outside a loop must not be drawn into it. */
static bool
can_open(const nir_polynomial *p, const nir_def *def, nir_op op)
{
   return def->op == op && !def->exact && def->block == p->block;
}

static bool
is_shared(const nir_def *def)
{
   return def->num_uses > 1;
}

static void
scale_term(nir_polynomial *p, nir_term *term, nir_def *coefficient)
{
   if (p->num_scales == NIR_MAX_SCALES) {
      p->overflowed = true;
      return;
   }
   p->scales[p->num_scales] = (nir_scale){term->scale, coefficient};
   term->scale = &p->scales[p->num_scales++];
}

static bool
are_alike(const nir_term *a, const nir_term *b)
{
   unsigned same = 0;
   while (same < a->num_factors && same < b->num_factors &&
          a->factors[same] == b->factors[same])
      same++;
   return same == a->num_factors && same == b->num_factors;
}

static void
append_term(nir_polynomial *p, nir_term term)
{
   if (p->num_terms == NIR_MAX_TERMS) {
      p->overflowed = true;
      return;
   }

   term.first_alike = 0;
   while (term.first_alike < p->num_terms &&
          !are_alike(&p->terms[term.first_alike], &term))
      term.first_alike++;
   p->terms[p->num_terms++] = term;
}

static void
add_factors(nir_polynomial *p, nir_term *term, nir_def *def, unsigned depth,
            bool counted)
{
   bool is_open = !is_shared(def) && depth < 2 * NIR_MAX_FACTORS;

   if (is_coefficient(p, def)) {
      scale_term(p, term, def);
   } else if (is_open && can_open(p, def, nir_op_fneg)) {
      term->negate ^= true;
      add_factors(p, term, def->src[0], depth + 1, counted);
   } else if (is_open && can_open(p, def, nir_op_fmul)) {
      p->old_cost += counted;
      add_factors(p, term, def->src[0], depth + 1, counted);
      add_factors(p, term, def->src[1], depth + 1, counted);
   } else if (term->num_factors < NIR_MAX_FACTORS) {
      term->factors[term->num_factors++] = def;
   } else {
      p->overflowed = true;
   }
}

typedef struct {
   nir_term term; /* the sign and the scale so far */
   unsigned depth;
   bool counted; /* no shared value lies between here and the root */
} path;

static bool add_terms(nir_polynomial *p, nir_def *def, path at);

/* Returns whether its last operation is a product that a sum could absorb. */
static bool
open_operation(nir_polynomial *p, nir_def *def, path at)
{
   nir_def *const *src = def->src;

   if (def->op == nir_op_fneg) {
      at.term.negate ^= true;
      return add_terms(p, src[0], at);
   }

   p->old_cost += at.counted;
   if (def->op == nir_op_fadd) {
      bool fuses = add_terms(p, src[0], at);
      fuses |= add_terms(p, src[1], at);
      p->old_cost -= fuses;
      return false;
   }

   if (is_coefficient(p, src[0]) || is_coefficient(p, src[1])) {
      unsigned coefficient = is_coefficient(p, src[1]);
      scale_term(p, &at.term, src[coefficient]);
      add_terms(p, src[!coefficient], at);
   } else {
      add_factors(p, &at.term, src[0], 0, at.counted);
      add_factors(p, &at.term, src[1], 0, at.counted);
      append_term(p, at.term);
   }
   return at.counted;
}

static bool
is_linear(const nir_polynomial *p, const nir_def *def)
{
   return def->op != nir_op_fmul || is_coefficient(p, def->src[0]) ||
          is_coefficient(p, def->src[1]);
}

static bool
should_open(nir_polynomial *p, const nir_def *def, const path *at)
{
   if (!can_open(p, def, nir_op_fadd) && !can_open(p, def, nir_op_fmul) &&
       !can_open(p, def, nir_op_fneg))
      return false;

   if (at->depth && is_shared(def)) {
      p->met_shared |= is_linear(p, def) && at->term.scale;
      return p->expansion == NIR_EXPAND_SHARED && at->counted &&
             is_linear(p, def) && at->term.scale;
   }
   if (def->op == nir_op_fadd && at->term.scale) {
      p->met_scaled_sum = true;
      return p->expansion >= NIR_EXPAND_SCALED;
   }
   return true;
}

static bool
add_terms(nir_polynomial *p, nir_def *def, path at)
{
   p->overflowed |= at.depth > NIR_MAX_TERMS;
   if (p->overflowed)
      return false;

   if (is_coefficient(p, def)) {
      p->overflowed = nir_is_const(def) && is_rounding_addend(def);
      scale_term(p, &at.term, def);
   } else if (should_open(p, def, &at)) {
      at.counted &= !at.depth++ || !is_shared(def);
      return open_operation(p, def, at);
   } else {
      at.term.factors[at.term.num_factors++] = def;
   }

   append_term(p, at.term);
   return false;
}

bool
nir_polynomial_flatten(nir_polynomial *p, nir_def *root, nir_rank free_rank,
                       nir_expansion expansion)
{
   memset(p, 0, offsetof(nir_polynomial, terms));
   p->free_rank = free_rank;
   p->expansion = expansion;
   p->block = root->block;

   add_terms(p, root, (path){.counted = true});
   return !p->overflowed;
}

unsigned
nir_polynomial_cost(const nir_polynomial *p)
{
   uint32_t distinct = 0, scaled = 0;

   for (unsigned i = 0; i < p->num_terms; i++) {
      const nir_term *term = &p->terms[i];
      distinct |= BITFIELD_BIT(term->first_alike);
      if (term->scale || term->first_alike != i)
         scaled |= BITFIELD_BIT(term->first_alike);
   }

   unsigned products = 0, multiplies = 0;
   u_foreach_bit(i, distinct) {
      unsigned operands = p->terms[i].num_factors + (scaled >> i & 1);
      products += operands > 1;
      multiplies += operands - 1;
   }

   unsigned adds = util_bitcount(distinct) - 1;
   return multiplies + adds - MIN2(products, adds);
}

static nir_def *
build_coefficient(nir_builder *b, const nir_term *term)
{
   nir_def *product = NULL;

   for (const nir_scale *scale = term->scale; scale; scale = scale->rest) {
      product = product ? nir_fmul(b, product, scale->coefficient)
                        : scale->coefficient;
   }
   return product ? product : nir_imm_float(b, 1);
}

/* A term and those that are like it. The first one's sign is left out. */
static nir_def *
build_term(nir_builder *b, const nir_polynomial *p, unsigned first)
{
   const nir_term *term = &p->terms[first];
   nir_def *coefficient = build_coefficient(b, term);

   for (unsigned i = first + 1; i < p->num_terms; i++) {
      if (p->terms[i].first_alike == first) {
         nir_def *other = build_coefficient(b, &p->terms[i]);
         coefficient = p->terms[i].negate == term->negate
                          ? nir_fadd(b, coefficient, other)
                          : nir_fsub(b, coefficient, other);
      }
   }
   if (!term->num_factors)
      return coefficient;

   nir_def *product = nir_fmul(b, term->factors[0], coefficient);
   for (unsigned i = 1; i < term->num_factors; i++)
      product = nir_fmul(b, product, term->factors[i]);
   return product;
}

/* In the source's order, which is the same in each lane of a vector; but the
 * term with no factors comes last.
 */
nir_def *
nir_polynomial_build(nir_builder *b, const nir_polynomial *p)
{
   nir_def *sum = NULL, *offset = NULL;

   for (unsigned i = 0; i < p->num_terms; i++) {
      if (p->terms[i].first_alike != i)
         continue;

      nir_def *term = build_term(b, p, i);
      if (p->terms[i].negate)
         term = nir_fneg(b, term);

      if (!p->terms[i].num_factors)
         offset = term;
      else
         sum = sum ? nir_fadd(b, sum, term) : term;
   }
   return sum && offset ? nir_fadd(b, sum, offset) : sum ? sum : offset;
}
