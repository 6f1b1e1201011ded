/* SPDX-License-Identifier: MIT */

/* Each step is a loop over all the lanes. A function that reads an operand
 * returns either the register itself or the scratch space that it was given.
 */

#include "sim_alu.h"

#include "amd/r300/r300_float.h"

#define ALPHA 3

static const struct lanes *
read_slot(struct sim_fs *fs, const struct r300_alu_src *src, unsigned channel,
          struct lanes *scratch)
{
   unsigned index = src->index;

   if (src->file == R300_FILE_TEMP)
      return &sim_fs_temp(fs, index, src->relative)[channel];
   if (src->file == R300_FILE_INLINE) {
      lanes_fill(scratch, r500_inline_value(index));
      return scratch;
   }

   if (src->relative)
      index = sim_fs_add_loop_index(fs, index, R300_FS_MAX_CONSTS);

   float value = fs->ctx->shadow.us_consts[index][channel];
   lanes_fill(scratch, value);
   if (fui(value) == SIM_UNWRITTEN_CONSTANT)
      scratch->undefined = ALL_LANES;
   return scratch;
}

static const struct lanes *
presubtract(struct sim_fs *fs, const struct r300_alu_half *half,
            unsigned channel, struct lanes *restrict out)
{
   static const float factors[] = {
      [R300_SRCP_BIAS] = -2,
      [R300_SRCP_SUB] = -1,
      [R300_SRCP_ADD] = 1,
      [R300_SRCP_INV] = -1,
   };
   struct sim_numbers numbers = fs->numbers;
   float factor = factors[half->srcp_op];
   struct lanes scratch[2];
   const struct lanes *src0 =
      read_slot(fs, &half->src[0], channel, &scratch[0]);
   const struct lanes *base = &scratch[1];

   if (half->srcp_op == R300_SRCP_SUB || half->srcp_op == R300_SRCP_ADD)
      base = read_slot(fs, &half->src[1], channel, &scratch[1]);
   else
      lanes_fill(&scratch[1], 1);

   foreach_lane(i)
      out->v[i] = sim_round(numbers, base->v[i] + factor * src0->v[i]);
   out->undefined = base->undefined | src0->undefined;
   return out;
}

/* The channel that is read, not the half that reads it, picks the slots. */
static const struct lanes *
read_source(struct sim_fs *fs, const struct r300_alu_inst *alu,
            enum r300_sel sel, enum r300_swizzle swizzle, struct lanes *scratch)
{
   const struct r300_alu_half *half = &alu->half[swizzle == R300_SWIZZLE_A];

   if (swizzle > R300_SWIZZLE_A) {
      lanes_fill(scratch, swizzle == R300_SWIZZLE_ONE    ? 1
                          : swizzle == R300_SWIZZLE_HALF ? 0.5f
                                                         : 0);
      scratch->undefined = swizzle == R300_SWIZZLE_UNUSED ? ALL_LANES : 0;
      return scratch;
   }
   if (sel == R300_SEL_SRCP)
      return presubtract(fs, half, swizzle, scratch);
   return read_slot(fs, &half->src[sel], swizzle, scratch);
}

struct operand_space {
   struct lanes source, modified;
};

static const struct lanes *
modify(const struct lanes *in, enum r300_mod mod, struct lanes *restrict out)
{
   uint32_t sign = fui(-0.0f);
   uint32_t cleared = mod == R300_MOD_ABS || mod == R300_MOD_NAB ? sign : 0;
   uint32_t flipped = mod == R300_MOD_NEG || mod == R300_MOD_NAB ? sign : 0;

   if (mod == R300_MOD_NOP)
      return in;

   foreach_lane(i)
      out->v[i] = uif((fui(in->v[i]) & ~cleared) ^ flipped);
   out->undefined = in->undefined;
   return out;
}

/* Argument n of the operation that computes channel c. */
static const struct lanes *
read_argument(struct sim_fs *fs, const struct r300_alu_inst *alu, unsigned n,
              unsigned c, struct operand_space *space)
{
   const struct r300_alu_arg *arg = &alu->half[c == ALPHA].arg[n];

   return modify(
      read_source(fs, alu, arg->sel, arg->swizzle[c % ALPHA], &space->source),
      arg->mod, &space->modified);
}

/* MDH and MDV replace an argument by src0 of one pixel of each quad. */
static const struct lanes *
read_corner(struct sim_fs *fs, const struct r300_alu_inst *alu, unsigned n,
            unsigned c, unsigned corner, struct operand_space *space)
{
   struct lanes scratch;
   const struct lanes *src0 = read_source(fs, alu, R300_SEL_SRC0, c, &scratch);

   foreach_lane(i)
      space->source.v[i] = src0->v[i / 4 * 4 + corner];
   space->source.undefined =
      lane_mask_whole_quads(src0->undefined & 0x1111111111111111 << corner);
   return modify(&space->source, alu->half[c == ALPHA].arg[n].mod,
                 &space->modified);
}

static lane_mask
defined_zeros(const struct lanes *lanes, lane_mask among)
{
   lane_mask zeros = 0;

   foreach_lane_in(i, among & ~lanes->undefined)
      zeros |= (lane_mask)(lanes->v[i] == 0) << i;
   return zeros;
}

static void
multiply_add(const struct sim_fs *fs, const struct lanes *a,
             const struct lanes *b, const struct lanes *c,
             struct lanes *restrict out)
{
   struct sim_numbers numbers = fs->numbers;
   lane_mask undefined = (a->undefined | b->undefined) & fs->flow.active;

   foreach_lane(i)
      out->v[i] = sim_truncate(
         numbers, sim_multiply(numbers, a->v[i], b->v[i]) + c->v[i]);

   if (undefined && numbers.zero_times_anything_is_zero)
      undefined &= ~(defined_zeros(a, undefined) | defined_zeros(b, undefined));
   out->undefined = lane_mask_select(fs->flow.active, undefined,
                                     a->undefined | b->undefined) |
                    c->undefined;
}

/* A where C is at least the threshold, and otherwise B. */
static void
choose(const struct lanes *a, const struct lanes *b, const struct lanes *c,
       float threshold, struct lanes *restrict out)
{
   lane_mask chose_a = 0;

   foreach_lane(i) {
      float first = a->v[i], second = b->v[i];
      out->v[i] = c->v[i] >= threshold ? first : second;
   }
   foreach_lane_in(i, a->undefined ^ b->undefined)
      chose_a |= (lane_mask)(c->v[i] >= threshold) << i;
   out->undefined =
      lane_mask_select(chose_a, a->undefined, b->undefined) | c->undefined;
}

static void
run_unary(enum r300_alpha_op op, const struct lanes *a,
          struct lanes *restrict out)
{
   out->undefined = a->undefined;

   switch (op) {
   case R300_ALPHA_FRC:
      foreach_lane(i)
         out->v[i] = a->v[i] - sim_floor(a->v[i]);
      break;
   case R300_ALPHA_EX2:
      foreach_lane(i)
         out->v[i] = exp2f(a->v[i]);
      break;
   case R300_ALPHA_LN2:
      foreach_lane(i)
         out->v[i] = log2f(a->v[i]);
      break;
   case R300_ALPHA_RCP:
      foreach_lane(i)
         out->v[i] = 1 / a->v[i];
      break;
   case R300_ALPHA_RSQ: /* adding 0 gives -0 the same result as +0 */
      foreach_lane(i)
         out->v[i] = 1 / sqrtf(a->v[i] + 0.0f);
      break;
   case R300_ALPHA_SIN:
      foreach_lane(i)
         out->v[i] = sin(2 * M_PI * a->v[i]);
      break;
   case R300_ALPHA_COS:
      foreach_lane(i)
         out->v[i] = cos(2 * M_PI * a->v[i]);
      break;
   default:
      *out = (struct lanes){.undefined = ALL_LANES};
   }
}

/* The operations that treat each channel alike go by their alpha opcodes. */
static void
run_channel(struct sim_fs *fs, const struct r300_alu_inst *alu,
            enum r300_alpha_op op, unsigned channel, struct lanes *restrict out)
{
   unsigned num_args = MAX2(r300_alpha_op_infos[op].num_srcs, 1);
   bool is_derivative = op == R300_ALPHA_MDH || op == R300_ALPHA_MDV;
   struct operand_space space[3];
   const struct lanes *arg[3] = {0};

   for (unsigned n = 0; n < num_args; n++) {
      unsigned corner = n == 0 ? 0 : op == R300_ALPHA_MDH ? 1 : 2;

      arg[n] = is_derivative && n != 1
                  ? read_corner(fs, alu, n, channel, corner, &space[n])
                  : read_argument(fs, alu, n, channel, &space[n]);
   }

   const struct lanes *a = arg[0], *b = arg[1], *c = arg[2];
   switch (op) {
   case R300_ALPHA_MAD:
   case R300_ALPHA_MDH:
   case R300_ALPHA_MDV:
      multiply_add(fs, a, b, c, out);
      break;
   case R300_ALPHA_MIN:
      foreach_lane(i)
         out->v[i] = MIN2(a->v[i], b->v[i]);
      out->undefined = a->undefined | b->undefined;
      break;
   case R300_ALPHA_MAX:
      foreach_lane(i)
         out->v[i] = MAX2(a->v[i], b->v[i]);
      out->undefined = a->undefined | b->undefined;
      break;
   case R300_ALPHA_CMP:
      choose(a, b, c, 0, out);
      break;
   case R300_ALPHA_CND: /* above a half */
      choose(a, b, c, 0x1.000002p-1f, out);
      break;
   default:
      run_unary(op, a, out);
   }
}

static bool
is_dot_product(enum r300_rgb_op op)
{
   return op == R300_RGB_DP3 || op == R300_RGB_DP4 || op == R300_RGB_D2A;
}

static void
run_dot_product(struct sim_fs *fs, const struct r300_alu_inst *alu,
                struct lanes *out)
{
   enum r300_rgb_op op = alu->half[R300_HALF_RGB].op;
   unsigned terms = op == R300_RGB_DP4 ? 4 : 3;
   struct operand_space space[2];
   struct lanes sums[4];

   lanes_fill(&sums[0], 0);
   for (unsigned c = 0; c < terms; c++) {
      bool is_addend = op == R300_RGB_D2A && c == 2;
      const struct lanes *a =
         read_argument(fs, alu, is_addend ? 2 : 0, c, &space[0]);
      const struct lanes *b =
         is_addend ? read_source(fs, alu, R300_SEL_SRC0, R300_SWIZZLE_ONE,
                                 &space[1].source)
                   : read_argument(fs, alu, 1, c, &space[1]);

      multiply_add(fs, a, b, &sums[c], c + 1 < terms ? &sums[c + 1] : out);
   }
}

static enum r300_alpha_op
as_alpha_op(enum r300_rgb_op op)
{
   switch (op) {
   case R300_RGB_MAD:
      return R300_ALPHA_MAD;
   case R300_RGB_MIN:
      return R300_ALPHA_MIN;
   case R300_RGB_MAX:
      return R300_ALPHA_MAX;
   case R300_RGB_CND:
      return R300_ALPHA_CND;
   case R300_RGB_CMP:
      return R300_ALPHA_CMP;
   case R300_RGB_FRC:
      return R300_ALPHA_FRC;
   case R300_RGB_MDH:
      return R300_ALPHA_MDH;
   case R300_RGB_MDV:
      return R300_ALPHA_MDV;
   default:
      return R300_ALPHA_DP; /* which gives nothing by itself */
   }
}

static void
finish(const struct sim_fs *fs, const struct r300_alu_half *half,
       const struct lanes *in, struct lanes *restrict out)
{
   static const float scales[] = {
      [R300_OMOD_NONE] = 1,      [R300_OMOD_MUL2] = 2,
      [R300_OMOD_MUL4] = 4,      [R300_OMOD_MUL8] = 8,
      [R300_OMOD_DIV2] = 0.5f,   [R300_OMOD_DIV4] = 0.25f,
      [R300_OMOD_DIV8] = 0.125f,
   };
   struct sim_numbers numbers = fs->numbers;

   out->undefined = in->undefined;
   if (half->omod == R300_OMOD_OFF) {
      memcpy(out->v, in->v, sizeof(out->v));
      return;
   }

   float scale = scales[half->omod];
   foreach_lane(i)
      out->v[i] = sim_round(numbers, in->v[i] * scale);
   if (half->clamp)
      lanes_saturate(out);
}

void
sim_alu_run(struct sim_fs *fs, const struct r300_alu_inst *alu,
            unsigned channels, struct lanes result[4])
{
   const struct r300_alu_half *rgb = &alu->half[R300_HALF_RGB];
   const struct r300_alu_half *alpha = &alu->half[R300_HALF_ALPHA];
   unsigned rgb_channels = channels & BITFIELD_MASK(ALPHA);
   bool writes_alpha = channels & BITFIELD_BIT(ALPHA);
   bool alpha_is_dot = alpha->op == R300_ALPHA_DP && is_dot_product(rgb->op);
   bool rgb_is_alpha = rgb->op == R300_RGB_SOP;
   struct lanes dot, scalar, channel;

   if (is_dot_product(rgb->op) &&
       (rgb_channels || (writes_alpha && alpha_is_dot)))
      run_dot_product(fs, alu, &dot);
   if (!alpha_is_dot && (writes_alpha || (rgb_channels && rgb_is_alpha)))
      run_channel(fs, alu, alpha->op, ALPHA, &scalar);

   if (writes_alpha)
      finish(fs, alpha, alpha_is_dot ? &dot : &scalar, &result[ALPHA]);

   u_foreach_bit(c, rgb_channels) {
      const struct lanes *raw = rgb_is_alpha              ? &scalar
                                : is_dot_product(rgb->op) ? &dot
                                                          : &channel;
      if (raw == &channel)
         run_channel(fs, alu, as_alpha_op(rgb->op), c, &channel);
      finish(fs, rgb, raw, &result[c]);
   }
}
