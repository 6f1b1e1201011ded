/* SPDX-License-Identifier: MIT */

/* The bodies of the built-in functions. */

#include <math.h>

#include "compiler/glsl/lower/to_nir.h"

nir_def *
to_nir_compare(nir_builder *b, enum ir_op op, nir_def *x, nir_def *y)
{
   bool is_float = x->type == nir_type_float;

   if (x->type == nir_type_bool) {
      nir_def *differ = nir_ixor(b, x, y);
      return op == ir_op_equal ? nir_inot(b, differ) : differ;
   }

   if (op == ir_op_greater || op == ir_op_lequal)
      SWAP(x, y);

   switch (op) {
   case ir_op_less:
   case ir_op_greater:
      return is_float ? nir_flt(b, x, y) : nir_ilt(b, x, y);
   case ir_op_lequal:
   case ir_op_gequal:
      return is_float ? nir_fge(b, x, y) : nir_ige(b, x, y);
   case ir_op_equal:
      return is_float ? nir_feq(b, x, y) : nir_ieq(b, x, y);
   default:
      return is_float ? nir_fneu(b, x, y) : nir_ine(b, x, y);
   }
}

void
to_nir_matrix_product(nir_builder *b, const struct operand *left,
                      const struct operand *right, nir_def **result)
{
   /* A vector on the left is one row. */
   unsigned inner = right->type->vector_elements;
   unsigned rows = left->type->components / inner;

   for (unsigned column = 0; column < right->type->matrix_columns; column++) {
      for (unsigned r = 0; r < rows; r++) {
         nir_def *row[4];

         for (unsigned i = 0; i < inner; i++)
            row[i] = left->def[i * rows + r];
         *result++ = nir_fdot(b, inner, row, &right->def[column * inner]);
      }
   }
}

static nir_def *
is_negative(nir_builder *b, nir_def *x)
{
   return nir_flt(b, x, nir_imm_float(b, 0));
}

static nir_def *
subtract_from(nir_builder *b, float x, nir_def *y)
{
   return nir_fadd_imm(b, nir_fneg(b, y), x);
}

/* `from` - x if the condition holds, else x. */
static nir_def *
mirror_if(nir_builder *b, nir_def *condition, float from, nir_def *x)
{
   nir_def *mirrored = from ? subtract_from(b, from, x) : nir_fneg(b, x);

   return nir_bcsel(b, condition, mirrored, x);
}

/* The highest power comes first. */
static nir_def *
polynomial(nir_builder *b, nir_def *x, const float *coefficients,
           unsigned count)
{
   nir_def *sum = nir_imm_float(b, coefficients[0]);

   for (unsigned i = 1; i < count; i++)
      sum = nir_fadd_imm(b, nir_fmul(b, sum, x), coefficients[i]);
   return sum;
}

/* A minimax fit, off by at most 5e-5. It is exact at 0 and 1, from which
 * shaders work out pi.
 */
static nir_def *
acos_of_magnitude(nir_builder *b, nir_def *x)
{
   static const float fit[] = {-0.02164096f, 0.07798095f, -0.21330123f, M_PI_2};
   nir_def *magnitude = nir_fabs(b, x);
   nir_def *root = nir_fsqrt(b, subtract_from(b, 1, magnitude));

   return nir_fmul(b, root, polynomial(b, magnitude, fit, ARRAY_SIZE(fit)));
}

/* A minimax fit over the first octant, off by at most 1.3e-5 and exact at both
 * ends, mirrored into the others.
 */
static nir_def *
emit_atan(nir_builder *b, nir_def *y, nir_def *x)
{
   static const float fit[] = {0.020243233f, -0.083960915f, 0.17938472f,
                               -0.33012434f, 0.99985546f};
   nir_def *height = nir_fabs(b, y), *width = nir_fabs(b, x);
   nir_def *smaller = nir_fmin(b, height, width);
   nir_def *slope = nir_fdiv(b, smaller, nir_fmax(b, height, width));
   nir_def *square = nir_fmul(b, slope, slope);
   nir_def *angle =
      nir_fmul(b, polynomial(b, square, fit, ARRAY_SIZE(fit)), slope);

   angle = mirror_if(b, nir_flt(b, width, height), M_PI_2, angle);
   angle = mirror_if(b, is_negative(b, x), M_PI, angle);
   return mirror_if(b, is_negative(b, y), 0, angle);
}

static nir_def *
emit_smoothstep(nir_builder *b, nir_def *low, nir_def *high, nir_def *x)
{
   nir_def *width = nir_fsub(b, high, low);
   nir_def *t = nir_fsat(b, nir_fdiv(b, nir_fsub(b, x, low), width));
   nir_def *square = nir_fmul(b, t, t);

   return nir_fmul(b, square, nir_fadd_imm(b, nir_fmul_imm(b, t, -2), 3));
}

/* One component of a function that treats each by itself. */
static nir_def *
emit_component(nir_builder *b, enum ir_builtin_id id, nir_def *x, nir_def *y,
               nir_def *z)
{
   static const nir_op opcodes[] = {
      [ir_builtin_sin] = nir_op_fsin,
      [ir_builtin_cos] = nir_op_fcos,
      [ir_builtin_pow] = nir_op_fpow,
      [ir_builtin_exp2] = nir_op_fexp2,
      [ir_builtin_log2] = nir_op_flog2,
      [ir_builtin_sqrt] = nir_op_fsqrt,
      [ir_builtin_inversesqrt] = nir_op_frsq,
      [ir_builtin_abs] = nir_op_fabs,
      [ir_builtin_sign] = nir_op_fsign,
      [ir_builtin_floor] = nir_op_ffloor,
      [ir_builtin_ceil] = nir_op_fceil,
      [ir_builtin_fract] = nir_op_ffract,
      [ir_builtin_mod] = nir_op_fmod,
      [ir_builtin_matrixCompMult] = nir_op_fmul,
      [ir_builtin_not] = nir_op_inot,
   };
   static const uint8_t comparisons[] = {
      [ir_builtin_lessThan] = ir_op_less,
      [ir_builtin_lessThanEqual] = ir_op_lequal,
      [ir_builtin_greaterThan] = ir_op_greater,
      [ir_builtin_greaterThanEqual] = ir_op_gequal,
      [ir_builtin_equal] = ir_op_equal,
      [ir_builtin_notEqual] = ir_op_nequal,
   };

   switch (id) {
   case ir_builtin_radians:
      return nir_fmul_imm(b, x, M_PI / 180);
   case ir_builtin_degrees:
      return nir_fmul_imm(b, x, 180 / M_PI);
   case ir_builtin_tan:
      y = nir_fsin(b, x);
      return nir_fdiv(b, y, nir_fcos(b, x));
   case ir_builtin_asin:
      y = subtract_from(b, M_PI_2, acos_of_magnitude(b, x));
      return mirror_if(b, is_negative(b, x), 0, y);
   case ir_builtin_acos:
      y = acos_of_magnitude(b, x);
      return mirror_if(b, is_negative(b, x), M_PI, y);
   case ir_builtin_atan:
      return emit_atan(b, x, y ? y : nir_imm_float(b, 1));
   case ir_builtin_exp:
      return nir_fexp2(b, nir_fmul_imm(b, x, M_LOG2E));
   case ir_builtin_log:
      return nir_fmul_imm(b, nir_flog2(b, x), M_LN2);
   case ir_builtin_min:
      return x->type == nir_type_int ? nir_bcsel(b, nir_ilt(b, x, y), x, y)
                                     : nir_fmin(b, x, y);
   case ir_builtin_max:
      return x->type == nir_type_int ? nir_bcsel(b, nir_ilt(b, x, y), y, x)
                                     : nir_fmax(b, x, y);
   case ir_builtin_clamp:
      return nir_fmin(b, nir_fmax(b, x, y), z);
   case ir_builtin_mix:
      return nir_flrp(b, x, y, z);
   case ir_builtin_step:
      return nir_b2f(b, nir_fge(b, y, x));
   case ir_builtin_smoothstep:
      return emit_smoothstep(b, x, y, z);
   case ir_builtin_lessThan ... ir_builtin_notEqual:
      return to_nir_compare(b, comparisons[id], x, y);
   case ir_builtin_dFdx:
      return nir_fddx(b, x);
   case ir_builtin_dFdy:
      return nir_fddy(b, x);
   case ir_builtin_fwidth:
      y = nir_fabs(b, nir_fddx(b, x));
      return nir_fadd(b, y, nir_fabs(b, nir_fddy(b, x)));
   case ir_builtin_noise:
      /* As GLSL has defined it since 4.40, and as drivers always have. */
      return nir_imm_float(b, 0);
   default:
      return nir_build_alu(b, opcodes[id], x, y, z);
   }
}

static void
emit_components(nir_builder *b, const struct ir_expr *call,
                const struct operand *args, nir_def **result)
{
   for (unsigned i = 0; i < call->type->components; i++) {
      nir_def *src[3] = {0};

      for (unsigned a = 0; a < call->num_operands; a++)
         src[a] = operand_component(&args[a], i);
      result[i] = emit_component(b, call->builtin->id, src[0], src[1], src[2]);
   }
}

static nir_def *
dot(nir_builder *b, const struct operand *x, const struct operand *y)
{
   return nir_fdot(b, x->type->components, x->def, y->def);
}

static nir_def *
emit_length(nir_builder *b, const struct operand *x)
{
   return glsl_type_is_scalar(x->type) ? nir_fabs(b, x->def[0])
                                       : nir_fsqrt(b, dot(b, x, x));
}

static nir_def *
emit_distance(nir_builder *b, const struct operand *x, const struct operand *y)
{
   struct operand difference = {x->type};

   for (unsigned i = 0; i < x->type->components; i++)
      difference.def[i] = nir_fsub(b, x->def[i], y->def[i]);
   return emit_length(b, &difference);
}

static void
emit_normalize(nir_builder *b, const struct operand *x, nir_def **result)
{
   if (glsl_type_is_scalar(x->type)) {
      *result = nir_fsign(b, x->def[0]);
      return;
   }

   nir_def *scale = nir_frsq(b, dot(b, x, x));
   for (unsigned i = 0; i < x->type->components; i++)
      result[i] = nir_fmul(b, x->def[i], scale);
}

static void
emit_cross(nir_builder *b, nir_def *const *x, nir_def *const *y,
           nir_def **result)
{
   for (unsigned i = 0; i < 3; i++) {
      unsigned next = (i + 1) % 3, last = (i + 2) % 3;
      nir_def *forward = nir_fmul(b, x[next], y[last]);

      result[i] = nir_fsub(b, forward, nir_fmul(b, x[last], y[next]));
   }
}

static void
emit_faceforward(nir_builder *b, const struct operand *args, nir_def **result)
{
   nir_def *faces = is_negative(b, dot(b, &args[2], &args[1]));

   for (unsigned i = 0; i < args->type->components; i++)
      result[i] = nir_bcsel(b, faces, args->def[i], nir_fneg(b, args->def[i]));
}

static void
emit_reflect(nir_builder *b, const struct operand *incident,
             const struct operand *normal, nir_def **result)
{
   nir_def *twice = nir_fmul_imm(b, dot(b, normal, incident), 2);

   for (unsigned i = 0; i < normal->type->components; i++)
      result[i] =
         nir_fsub(b, incident->def[i], nir_fmul(b, normal->def[i], twice));
}

/* k is arranged so that all but one multiply-add depends on eta alone, which
 * is nearly always a constant or a uniform.
 */
static void
emit_refract(nir_builder *b, const struct operand *incident,
             const struct operand *normal, nir_def *eta, nir_def **result)
{
   nir_def *scaled = nir_fmul(b, dot(b, normal, incident), eta);
   nir_def *rest = subtract_from(b, 1, nir_fmul(b, eta, eta));
   nir_def *k = nir_ffma(b, scaled, scaled, rest);
   nir_def *along_normal = nir_fadd(b, scaled, nir_fsqrt(b, k));
   nir_def *reflects = is_negative(b, k), *zero = nir_imm_float(b, 0);

   for (unsigned i = 0; i < normal->type->components; i++) {
      nir_def *ray = nir_fmul(b, incident->def[i], eta);

      ray = nir_fsub(b, ray, nir_fmul(b, normal->def[i], along_normal));
      result[i] = nir_bcsel(b, reflects, zero, ray);
   }
}

static void
emit_outer_product(nir_builder *b, const struct operand *column,
                   const struct operand *row, nir_def **result)
{
   for (unsigned c = 0; c < row->type->components; c++) {
      for (unsigned r = 0; r < column->type->components; r++)
         *result++ = nir_fmul(b, column->def[r], row->def[c]);
   }
}

static void
emit_transpose(const struct operand *matrix, nir_def **result)
{
   unsigned rows = matrix->type->vector_elements;

   for (unsigned r = 0; r < rows; r++) {
      for (unsigned c = 0; c < matrix->type->matrix_columns; c++)
         *result++ = matrix->def[c * rows + r];
   }
}

static nir_def *
reduce(nir_builder *b, nir_op op, const struct operand *x)
{
   nir_def *result = x->def[0];

   for (unsigned i = 1; i < x->type->components; i++)
      result = nir_build_alu(b, op, result, x->def[i], NULL);
   return result;
}

static void
emit_ftransform(nir_builder *b, const struct operand *args, nir_def **result)
{
   bool was_exact = b->exact;

   b->exact = true;
   to_nir_matrix_product(b, &args[0], &args[1], result);
   b->exact = was_exact;
}

static void
emit_texture(nir_builder *b, const struct ir_expr *call,
             const struct operand *args, nir_def **result)
{
   const struct glsl_type *sampler = args[0].type;
   const struct operand *coord = &args[1];
   enum glsl_sampler_dim dim = sampler->sampler_dim;
   unsigned axes = dim == GLSL_SAMPLER_DIM_1D ? 1
                   : dim == GLSL_SAMPLER_DIM_2D || dim == GLSL_SAMPLER_DIM_RECT
                      ? 2
                      : 3;
   nir_texop op = call->builtin->id == ir_builtin_texture_grad  ? nir_texop_txd
                  : call->builtin->id == ir_builtin_texture_lod ? nir_texop_txl
                  : call->num_operands > 2                      ? nir_texop_txb
                                                                : nir_texop_tex;
   nir_def *src[NIR_TEX_MAX_SRCS] = {[NIR_TEX_SAMPLER_OFFSET] = args[0].def[0]};

   for (unsigned i = 0; i < axes; i++) {
      src[NIR_TEX_COORD + i] = coord->def[i];
      if (op == nir_texop_txd) {
         src[NIR_TEX_DDX + i] = args[2].def[i];
         src[NIR_TEX_DDY + i] = args[3].def[i];
      }
   }
   if (sampler->sampler_shadow)
      src[NIR_TEX_COMPARATOR] = coord->def[2];
   if (call->builtin->projective)
      src[NIR_TEX_PROJECTOR] = coord->def[coord->type->components - 1];
   if (op == nir_texop_txb || op == nir_texop_txl)
      src[NIR_TEX_LOD] = args[2].def[0];

   nir_def *texel = nir_tex(b, op, dim, 0, src);
   for (unsigned i = 0; i < 4; i++)
      result[i] = nir_tex_channel(b, texel, i);
}

void
to_nir_builtin(nir_builder *b, const struct ir_expr *call,
               const struct operand *args, nir_def **result)
{
   switch (call->builtin->id) {
   case ir_builtin_length:
      *result = emit_length(b, &args[0]);
      break;
   case ir_builtin_distance:
      *result = emit_distance(b, &args[0], &args[1]);
      break;
   case ir_builtin_dot:
      *result = dot(b, &args[0], &args[1]);
      break;
   case ir_builtin_cross:
      emit_cross(b, args[0].def, args[1].def, result);
      break;
   case ir_builtin_normalize:
      emit_normalize(b, &args[0], result);
      break;
   case ir_builtin_faceforward:
      emit_faceforward(b, args, result);
      break;
   case ir_builtin_reflect:
      emit_reflect(b, &args[0], &args[1], result);
      break;
   case ir_builtin_refract:
      emit_refract(b, &args[0], &args[1], args[2].def[0], result);
      break;
   case ir_builtin_outerProduct:
      emit_outer_product(b, &args[0], &args[1], result);
      break;
   case ir_builtin_transpose:
      emit_transpose(&args[0], result);
      break;
   case ir_builtin_any:
      *result = reduce(b, nir_op_ior, &args[0]);
      break;
   case ir_builtin_all:
      *result = reduce(b, nir_op_iand, &args[0]);
      break;
   case ir_builtin_ftransform:
      emit_ftransform(b, args, result);
      break;
   case ir_builtin_texture ... ir_builtin_texture_grad:
      emit_texture(b, call, args, result);
      break;
   default:
      emit_components(b, call, args, result);
   }
}
