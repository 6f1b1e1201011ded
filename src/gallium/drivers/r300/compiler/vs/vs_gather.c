/* SPDX-License-Identifier: MIT */

/* A dot product reads each vector from one register, so matrix * vec4(moved,
 * vertex.w) cannot be made of them. But the MAD that moves the vertex has a
 * lane to spare and reads that input anyway, so it can copy the rest for free.
 */

#include "vs_from_nir.h"

#define NO_INPUT (-1)

static int
input_register(const nir_def *def)
{
   return def->op == nir_op_load_input ? (int)def->slot / 4 : NO_INPUT;
}

static int
input_of_term(const struct rc_term *term)
{
   if (!term->product)
      return input_register(term->def);
   return MAX2(input_register(term->def->src[0]),
               input_register(term->def->src[1]));
}

static bool
is_mad_of_input(const struct vs_translator *t, const nir_def *def, int input)
{
   if (!vs_is_sum(def) || def->block != t->block->nir)
      return false;

   struct rc_sum sum;
   vs_flatten(t, def, &sum);
   return vs_is_one_mad(&sum) &&
          (input_of_term(&sum.term[0]) == input ||
           input_of_term(&sum.term[sum.num_terms - 1]) == input);
}

/* The factor that a constant multiplies, or NULL. */
static const nir_def *
scaled_factor(const nir_def *product)
{
   return rc_is_constant(product->src[0])   ? product->src[1]
          : rc_is_constant(product->src[1]) ? product->src[0]
                                            : NULL;
}

enum vs_dot_fit
vs_dot_fit(const struct vs_translator *t, const struct rc_sum *sum)
{
   if (sum->num_terms > 4)
      return VS_NO_DOT;

   int input = NO_INPUT;
   unsigned others = 0;
   for (unsigned i = 0; i < sum->num_terms; i++) {
      const struct rc_term *term = &sum->term[i];
      int read = input_of_term(term);

      if (read == NO_INPUT)
         others |= !rc_is_constant(term->def) << i;
      else if (input != NO_INPUT && input != read)
         return VS_NO_DOT;
      else
         input = read;
   }
   if (input == NO_INPUT || !others)
      return VS_DOT;

   u_foreach_bit(i, others) {
      const struct rc_term *term = &sum->term[i];
      const nir_def *factor = term->product ? scaled_factor(term->def) : NULL;
      if (!factor || !is_mad_of_input(t, factor, input))
         return VS_NO_DOT;
   }
   return VS_DOT_OF_COPIED_INPUTS;
}
