/* SPDX-License-Identifier: MIT */

/* Recognises the dot product of two normalised vectors, which is a cosine. That
 * turns lighting's max(dot(n, l), 0.0) into a clamp, which is free.
 */

#include "compiler/nir/nir_search_helpers.h"

#define MAX_COMPONENTS 4

typedef struct {
   unsigned count;
   const nir_def *products[MAX_COMPONENTS];
} dot_product;

/* As nir_fdot() emits it. */
static bool
match_dot_product(const nir_def *sum, dot_product *dot)
{
   for (dot->count = 0; dot->count < MAX_COMPONENTS; sum = sum->src[0]) {
      bool is_first = sum->op != nir_op_fadd;
      const nir_def *product = is_first ? sum : sum->src[1];

      dot->products[dot->count++] = product;
      if (product->op != nir_op_fmul || is_first)
         return product->op == nir_op_fmul;
   }
   return false;
}

static const nir_def *
without_sign(const nir_def *def)
{
   return def->op == nir_op_fneg ? def->src[0] : def;
}

/* Whether one side of the products is v * rsq(dot(v, v)), or part of it. */
static bool
is_normalized(const dot_product *dot, unsigned side, unsigned *length)
{
   const nir_def *scale = NULL;
   dot_product squares;
   unsigned taken = 0;

   for (unsigned i = 0; i < dot->count; i++) {
      const nir_def *component = without_sign(dot->products[i]->src[side]);
      if (component->op != nir_op_fmul || component->src[1]->op != nir_op_frsq)
         return false;

      if (!scale && !match_dot_product(component->src[1]->src[0], &squares))
         return false;
      if (scale && scale != component->src[1])
         return false;
      scale = component->src[1];

      unsigned j = 0;
      while (j < squares.count && ((taken & BITFIELD_BIT(j)) ||
                                   without_sign(squares.products[j]->src[0]) !=
                                      without_sign(component->src[0])))
         j++;
      if (j == squares.count)
         return false;
      taken |= BITFIELD_BIT(j);
   }

   for (*length = 0; scale && *length < squares.count; ++*length) {
      if (squares.products[*length]->src[0] !=
          squares.products[*length]->src[1])
         return false;
   }
   return scale;
}

/* The same for a side of constants, which folding has normalised. */
static bool
is_constant_direction(const dot_product *dot, unsigned side)
{
   float square = 0;

   for (unsigned i = 0; i < dot->count; i++) {
      const nir_def *component = dot->products[i]->src[side];
      if (!nir_is_const(component))
         return false;
      square += value_of(component) * value_of(component);
   }
   return square <= 1 + 0x1p-20f;
}

static bool
is_direction(const dot_product *dot, unsigned side)
{
   unsigned length;
   return is_normalized(dot, side, &length) || is_constant_direction(dot, side);
}

bool
nir_is_cosine(const nir_def *def)
{
   dot_product dot;

   return match_dot_product(without_sign(def), &dot) && is_direction(&dot, 0) &&
          is_direction(&dot, 1);
}

bool
nir_is_square_of_unit_vector(const nir_def *def)
{
   dot_product dot;
   unsigned length;

   if (!match_dot_product(def, &dot))
      return false;
   for (unsigned i = 0; i < dot.count; i++) {
      if (dot.products[i]->src[0] != dot.products[i]->src[1])
         return false;
   }
   return is_normalized(&dot, 0, &length) && length == dot.count;
}
