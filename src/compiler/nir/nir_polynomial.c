/* SPDX-License-Identifier: MIT */

#include "compiler/nir/nir_polynomial.h"

#include "compiler/nir/nir_search_helpers.h"

/* Leaves room for more factors within the range of a 24-bit float. */
#define LARGEST_QUOTIENT 0x1p40f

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

static const nir_scale *
times(nir_polynomial *p, const nir_scale *scale, nir_def *coefficient)
{
   if (p->num_scales == NIR_MAX_SCALES) {
      p->overflowed = true;
      return scale;
   }
   p->scales[p->num_scales] = (nir_scale){scale, coefficient};
   return &p->scales[p->num_scales++];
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

/* Counts in the term that has been put together past the end. */
static void
append_term(nir_polynomial *p)
{
   nir_term *term = &p->terms[p->num_terms];
   unsigned first = 0;

   while (first < p->num_terms && !are_alike(&p->terms[first], term))
      first++;

   term->first_alike = first;
   p->distinct_terms |= BITFIELD_BIT(first);
   if (term->scale || first < p->num_terms)
      p->scaled_terms |= BITFIELD_BIT(first);
   p->overflowed |= ++p->num_terms == NIR_MAX_TERMS;
}

static void
add_factors(nir_polynomial *p, nir_term *term, nir_def *def, unsigned depth,
            bool counted)
{
   bool is_open = !is_shared(def) && depth < 2 * NIR_MAX_FACTORS;

   if (is_coefficient(p, def)) {
      term->scale = times(p, term->scale, def);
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

/* The way from the root to a value. */
typedef struct {
   const nir_scale *scale;
   uint16_t depth;
   bool negate;
   bool counted; /* it passes no shared value */
} path;

static bool
is_linear(const nir_polynomial *p, const nir_def *def)
{
   return def->op != nir_op_fmul || is_coefficient(p, def->src[0]) ||
          is_coefficient(p, def->src[1]);
}

static bool
should_open(nir_polynomial *p, const nir_def *def, path at)
{
   if ((def->op != nir_op_fadd && def->op != nir_op_fmul &&
        def->op != nir_op_fneg) ||
       is_coefficient(p, def) || !can_open(p, def, def->op))
      return false;

   if (at.depth && is_shared(def)) {
      bool could = at.scale && at.counted && is_linear(p, def);
      p->met_shared |= could;
      return could && p->expansion == NIR_EXPAND_SHARED;
   }
   if (def->op == nir_op_fadd && at.scale) {
      p->met_scaled_sum = true;
      return p->expansion >= NIR_EXPAND_SCALED;
   }
   return true;
}

static nir_term *
begin_term(nir_polynomial *p, path at)
{
   nir_term *term = &p->terms[p->num_terms];

   term->negate = at.negate;
   term->scale = at.scale;
   term->num_factors = 0;
   return term;
}

static void
add_leaf(nir_polynomial *p, nir_def *def, path at)
{
   nir_term *term = begin_term(p, at);

   if (is_coefficient(p, def)) {
      p->overflowed = nir_is_const(def) && is_rounding_addend(def);
      term->scale = times(p, at.scale, def);
   } else {
      term->factors[term->num_factors++] = def;
   }
   append_term(p);
}

/* Returns whether it ends in a product that a sum could absorb. */
static bool
add_terms(nir_polynomial *p, nir_def *def, path at)
{
   if ((p->overflowed |= at.depth > NIR_MAX_TERMS))
      return false;
   if (!should_open(p, def, at)) {
      add_leaf(p, def, at);
      return false;
   }

   nir_def *const *src = def->src;
   at.counted &= !at.depth++ || !is_shared(def);
   if (def->op == nir_op_fneg) {
      at.negate ^= true;
      return add_terms(p, src[0], at);
   }

   p->old_cost += at.counted;
   if (def->op == nir_op_fadd) {
      bool fuses = add_terms(p, src[0], at);
      fuses |= add_terms(p, src[1], at);
      p->old_cost -= fuses;
      return false;
   }

   if (is_linear(p, def)) {
      unsigned coefficient = is_coefficient(p, src[1]);
      at.scale = times(p, at.scale, src[coefficient]);
      add_terms(p, src[!coefficient], at);
   } else {
      nir_term *term = begin_term(p, at);
      add_factors(p, term, src[0], 0, at.counted);
      add_factors(p, term, src[1], 0, at.counted);
      append_term(p);
   }
   return at.counted;
}

static unsigned
num_operands(const nir_polynomial *p, unsigned term)
{
   return p->terms[term].num_factors + (p->scaled_terms >> term & 1);
}

/* Of some terms, each without `fewer` of its operands, and of `extra` plain
 * products besides. A sum can absorb one product with each add.
 */
static unsigned
cost_of_sum(const nir_polynomial *p, uint32_t terms, unsigned fewer,
            unsigned extra)
{
   unsigned products = extra, multiplies = extra, adds = extra - 1;

   u_foreach_bit(i, terms) {
      unsigned operands = num_operands(p, i) - fewer;
      products += operands > 1;
      multiplies += MAX2(operands, 1) - 1;
      adds++;
   }
   return multiplies + adds - MIN2(products, adds);
}

static int
find_factor(const nir_term *term, const nir_def *factor)
{
   int i = term->num_factors - 1;
   while (i >= 0 && term->factors[i] != factor)
      i--;
   return i;
}

static void
try_common_factor(nir_polynomial *p, nir_def *factor)
{
   uint32_t terms = 0;

   if (factor->num_uses == 1 || factor == p->common)
      return;

   u_foreach_bit(i, p->distinct_terms) {
      if (find_factor(&p->terms[i], factor) >= 0)
         terms |= BITFIELD_BIT(i);
   }
   if (util_is_power_of_two(terms))
      return;

   unsigned cost = cost_of_sum(p, terms, 1, 0) +
                   cost_of_sum(p, p->distinct_terms & ~terms, 0, 1);
   if (cost < p->cost) {
      p->cost = cost;
      p->common = factor;
      p->factored_terms = terms;
   }
}

/* A product of two is free in a sum, so only longer ones have any to gain. */
static void
choose_common_factor(nir_polynomial *p)
{
   u_foreach_bit(i, p->distinct_terms) {
      for (unsigned j = 0;
           num_operands(p, i) > 2 && j < p->terms[i].num_factors; j++)
         try_common_factor(p, p->terms[i].factors[j]);
   }

   u_foreach_bit(i, p->factored_terms) {
      nir_term *term = &p->terms[i];
      for (int j = find_factor(term, p->common); j + 1 < term->num_factors; j++)
         term->factors[j] = term->factors[j + 1];
      term->num_factors--;
   }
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
   if (p->overflowed)
      return false;

   p->cost = cost_of_sum(p, p->distinct_terms, 0, 0);
   if (p->num_terms > 1)
      choose_common_factor(p);
   return true;
}

/* (x - a) / (b - a) is a step when b is a, and shaders count on that.
 * Multiplied out, it would be infinity minus infinity; so a quotient is kept
 * finite.
 */
static nir_def *
keep_finite(nir_builder *b, nir_def *coefficient)
{
   bool may_be_infinite = nir_is_const(coefficient)
                             ? isinf(value_of(coefficient))
                             : coefficient->op == nir_op_frcp ||
                                  coefficient->op == nir_op_fdiv ||
                                  coefficient->op == nir_op_frsq;
   if (!may_be_infinite)
      return coefficient;

   coefficient = nir_fmax(b, coefficient, nir_imm_float(b, -LARGEST_QUOTIENT));
   return nir_fmin(b, coefficient, nir_imm_float(b, LARGEST_QUOTIENT));
}

static nir_def *
build_coefficient(nir_builder *b, const nir_polynomial *p, const nir_term *term)
{
   nir_def *product = NULL;

   for (const nir_scale *scale = term->scale; scale; scale = scale->rest) {
      nir_def *next = p->expansion == NIR_EXPAND_LOCAL
                         ? scale->coefficient
                         : keep_finite(b, scale->coefficient);
      product = product ? nir_fmul(b, product, next) : next;
   }
   return product ? product : nir_imm_float(b, 1);
}

/* A term and those that are like it. The first one's sign is left out. */
static nir_def *
build_term(nir_builder *b, const nir_polynomial *p, unsigned first)
{
   const nir_term *term = &p->terms[first];
   nir_def *coefficient = build_coefficient(b, p, term);

   for (unsigned i = first + 1; i < p->num_terms; i++) {
      if (p->terms[i].first_alike == first) {
         nir_def *other = build_coefficient(b, p, &p->terms[i]);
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
static nir_def *
build_sum(nir_builder *b, const nir_polynomial *p, uint32_t terms, nir_def *sum)
{
   nir_def *offset = NULL;

   u_foreach_bit(i, terms) {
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

nir_def *
nir_polynomial_build(nir_builder *b, const nir_polynomial *p)
{
   nir_def *factored =
      p->common
         ? nir_fmul(b, build_sum(b, p, p->factored_terms, NULL), p->common)
         : NULL;
   return build_sum(b, p, p->distinct_terms & ~p->factored_terms, factored);
}
