/* SPDX-License-Identifier: MIT */

/* For chips that have only floats. Sums and products of whole floats are exact
 * while they fit the mantissa, so only division needs care.
 */

#include "compiler/nir/nir_passes.h"
#include "compiler/nir/nir_private.h"
#include "compiler/nir/nir_search_helpers.h"

/* GLSL promises this many bits, and a sign. */
#define INT_BITS 16

/* Of numbers that are not negative. A product with the reciprocal is off by up
 * to two units in the last place, so 6 / 3 may come to just under 2.
 */
static nir_def *
build_quotient(nir_builder *b, nir_def *x, nir_def *y, unsigned mantissa_bits)
{
   nir_def *reciprocal = nir_frcp(b, y);

   if (nir_is_const(y) && is_power_of_two(y))
      return nir_ffloor(b, nir_fmul(b, x, reciprocal));

   /* Half a unit more outweighs the error, if there are bits to spare. */
   if (mantissa_bits >= INT_BITS + 2)
      return nir_ffloor(b, nir_fmul(b, nir_fadd_imm(b, x, 0.5f), reciprocal));

   nir_def *estimate = nir_ffloor(b, nir_fmul(b, x, reciprocal));
   nir_def *remainder = nir_fsub(b, x, nir_fmul(b, estimate, y));
   return nir_fadd(b, estimate, nir_b2f(b, nir_fge(b, remainder, y)));
}

static nir_def *
build_division(nir_builder *b, nir_def *x, nir_def *y, unsigned mantissa_bits)
{
   b->exact = true;

   nir_def *sign = is_non_negative(y) ? x : nir_fmul(b, x, y);
   nir_def *is_negative = nir_flt(b, sign, nir_imm_float(b, 0));
   nir_def *size = nir_fabs(b, x);

   size = build_quotient(b, size, nir_fabs(b, y), mantissa_bits);
   return nir_bcsel(b, is_negative, nir_fneg(b, size), size);
}

static const nir_op float_ops[NIR_NUM_ALU_OPS] = {
   [nir_op_iadd] = nir_op_fadd, [nir_op_imul] = nir_op_fmul,
   [nir_op_ilt] = nir_op_flt,   [nir_op_ige] = nir_op_fge,
   [nir_op_ieq] = nir_op_feq,   [nir_op_ine] = nir_op_fneu,
};

static nir_def *
lower_instr(nir_builder *b, nir_instr *instr, void *mantissa_bits)
{
   nir_def *const *src = instr->src;

   switch (instr->op) {
   case nir_op_i2f:
      return src[0];
   case nir_op_f2i:
      return nir_ftrunc(b, src[0]);
   case nir_op_ineg:
      return nir_fneg(b, src[0]);
   case nir_op_idiv:
      return build_division(b, src[0], src[1], *(unsigned *)mantissa_bits);
   default:
      return nir_op_is_alu(instr->op) && float_ops[instr->op]
                ? nir_build_alu(b, float_ops[instr->op], src[0], src[1], NULL)
                : NULL;
   }
}

static nir_def *
lower_constant(nir_builder *b, nir_instr *constant, void *data)
{
   if (constant->type != nir_type_int)
      return NULL;
   return nir_is_undef(constant) ? nir_undef(b, nir_type_float)
                                 : nir_imm_float(b, constant->value.i32);
}

/* Every int comes from a constant, an undef or a conversion. */
static bool
has_ints(const nir_shader *shader)
{
   bool counted = shader->valid_metadata & nir_metadata_use_counts;

   util_dynarray_foreach(&shader->constants, constant) {
      if ((*constant)->type == nir_type_int &&
          (!counted || (*constant)->num_uses))
         return true;
   }
   return shader->has_op[nir_op_f2i];
}

bool
nir_lower_int_to_float(nir_shader *shader, unsigned mantissa_bits)
{
   nir_instr_pass pass = {
      .instr = lower_instr,
      .constant = lower_constant,
      .data = &mantissa_bits,
   };
   return has_ints(shader) && nir_shader_instructions_pass(shader, &pass);
}
