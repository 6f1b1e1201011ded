/* SPDX-License-Identifier: MIT */

/* The constant file of a vertex program.
 *
 * An instruction reads one constant register. So each gets a register with just
 * the scalars that it wants, even if others have them too. Indexed arrays come
 * first, as columns: component c of element i is in register first(c) + i, so
 * the index needs no scaling.
 */

#include <math.h>
#include <stdlib.h>

#include "vs_ir.h"

/* A float is a 24-bit integer times 2 to a power within this. */
#define MAX_EXPONENT 160

typedef util_dynarray(const nir_def *) def_array;

/* The lowest free register in each lane. */
struct skyline {
   uint64_t height[4];
};

static int
compare_loads(const void *a, const void *b)
{
   const nir_def *x = *(const nir_def *const *)a;
   const nir_def *y = *(const nir_def *const *)b;
   const uint32_t keys[][2] = {{x->op, y->op},
                               {y->length, x->length},
                               {y->stride, x->stride},
                               {x->base, y->base}};

   for (unsigned i = 0; i < ARRAY_SIZE(keys); i++) {
      if (keys[i][0] != keys[i][1])
         return keys[i][0] < keys[i][1] ? -1 : 1;
   }
   return 0;
}

static bool
same_array(const nir_def *first, const nir_def *load)
{
   return load->op == first->op && load->length == first->length &&
          load->stride == first->stride &&
          load->base - first->base < first->stride;
}

static struct rc_constant
element(const struct vs_program *p, const nir_def *load, unsigned index)
{
   uint32_t offset = load->base + load->stride * index;
   if (load->op == nir_op_load_constant_indexed)
      return rc_constant_for_float(p->shader->constant_data.data[offset]);
   return (struct rc_constant){.kind = RC_CONSTANT_UNIFORM, .id = offset};
}

static struct vs_value *
placed_constant(struct vs_program *p, unsigned index, unsigned lane)
{
   struct vs_value *value = vs_value_create(p, VS_FILE_CONSTANT);
   value->reg->index = index;
   value->lane = lane;
   return value;
}

/* Finds `width` lanes with room for `length` registers, and returns the first.
 */
static uint64_t
raise_skyline(struct skyline *sky, unsigned width, unsigned length,
              uint8_t lanes[4])
{
   unsigned open = 0xf;
   uint64_t first = 0;

   for (unsigned i = 0; i < width; i++) {
      lanes[i] = __builtin_ctz(open);
      u_foreach_bit(lane, open) {
         if (sky->height[lane] < sky->height[lanes[i]])
            lanes[i] = lane;
      }
      open &= ~BITFIELD_BIT(lanes[i]);
      first = sky->height[lanes[i]];
   }
   for (unsigned i = 0; i < width; i++)
      sky->height[lanes[i]] = first + length;
   return first;
}

/* The sorted loads read `width` different components of one array. */
static void
place_vector(struct vs_program *p, struct skyline *sky,
             const nir_def *const *loads, unsigned count, unsigned width)
{
   struct rc_constants *file = &p->stage->constants;
   uint8_t lanes[4];
   uint64_t first = raise_skyline(sky, width, loads[0]->length, lanes);
   uint64_t end = first + loads[0]->length;

   if (!vs_needs(p, RC_CONSTANTS, MIN2(end, UINT32_MAX)))
      return;
   if (end > file->regs.count)
      rc_constants_reserve(file, end - file->regs.count);

   for (unsigned i = 0, column = 0; i < count; i++) {
      if (!i || loads[i]->base != loads[i - 1]->base) {
         for (unsigned j = 0; j < loads[i]->length; j++)
            rc_constants_set(file, first + j, lanes[column],
                             element(p, loads[i], j));
         column++;
      }
      p->values[loads[i]->index] = placed_constant(p, first, lanes[column - 1]);
   }
}

/* Keeps the columns of a matrix apart, unless registers are short. */
static unsigned
vector_of(const struct vs_program *p, const nir_def *first, const nir_def *load)
{
   unsigned rows = load->stride % 4 && load->stride % 3 == 0 ? 3 : 4;
   return p->economy.constants ? 0 : (load->base - first->base) / rows;
}

static void
place_arrays(struct vs_program *p, const nir_def **loads, unsigned count)
{
   qsort(loads, count, sizeof(*loads), compare_loads);

   struct skyline sky = {0};
   const nir_def *array = loads[0];
   for (unsigned start = 0, end; start < count; start = end) {
      if (!same_array(array, loads[start]))
         array = loads[start];

      unsigned width = 1, vector = vector_of(p, array, loads[start]);
      for (end = start + 1; end < count && same_array(array, loads[end]);
           end++) {
         bool new_column = loads[end]->base != loads[end - 1]->base;
         if (new_column &&
             (width == 4 || vector_of(p, array, loads[end]) != vector))
            break;
         width += new_column;
      }
      place_vector(p, &sky, &loads[start], end - start, width);
   }
}

static struct vs_value *
place_scalar(struct vs_program *p, struct rc_constant scalar, bool *negate)
{
   struct rc_constant_request request = {
      .channel = {scalar}, .lanes = 0xf, .negate_each = true};
   struct rc_constant_place place =
      rc_constants_add(&p->stage->constants, &request);

   *negate = place.negate;
   return placed_constant(p, place.index, place.lane[0]);
}

bool
vs_lay_out_constants(struct vs_program *p)
{
   const bool *has_op = p->shader->has_op;
   if (!p->economy.constants && !has_op[nir_op_load_uniform_indexed] &&
       !has_op[nir_op_load_constant_indexed])
      return true;

   def_array indexed = {0}, direct = {0};
   nir_foreach_block(block, nir_shader_body(p->shader)) {
      nir_foreach_instr(instr, block) {
         if (vs_is_indexed(instr))
            util_dynarray_append(p->arena, &indexed, instr);
         else if (p->economy.constants && rc_is_constant(instr))
            util_dynarray_append(p->arena, &direct, instr);
      }
   }
   if (indexed.count)
      place_arrays(p, indexed.data, indexed.count);
   if (!vs_needs(p, RC_CONSTANTS, p->stage->usage[RC_CONSTANTS].used))
      return false;

   /* Literals get what room these leave. */
   util_dynarray_foreach(&direct, def) {
      bool negate;
      p->values[(*def)->index] =
         place_scalar(p, rc_constant_for_def(*def, false), &negate);
   }
   return vs_needs(p, RC_CONSTANTS, p->stage->constants.regs.count);
}

/* These go to the first block in the order of execution. */
static struct vs_src
compute(struct vs_program *p, enum vs_op op, const struct vs_src *src,
        unsigned num_srcs)
{
   struct vs_value *dst = vs_value_create(p, VS_FILE_TEMP);
   vs_expr_create(p, p->blocks.data[0], op, dst, src, num_srcs,
                  SOURCE_LOC_NONE);
   return vs_src(dst);
}

static struct vs_src
power_of_two(struct vs_program *p, int exponent)
{
   struct vs_src one = vs_src(&p->one);
   if (!exponent)
      return one;
   if (!p->powers_of_two)
      p->powers_of_two =
         arena_array(p->arena, struct vs_value *, 2 * MAX_EXPONENT + 1);

   struct vs_value **known = &p->powers_of_two[MAX_EXPONENT + exponent];
   if (*known)
      return vs_src(*known);

   struct vs_src src[4] = {one, one, one, one};
   if (exponent == -1) {
      src[0] = power_of_two(p, 1);
   } else if (exponent != 1) {
      src[0] = power_of_two(p, exponent / 2);
      src[1] = power_of_two(p, exponent - exponent / 2);
   }
   struct vs_src power = exponent == -1
                            ? compute(p, VS_OP_RCP, src, 1)
                            : compute(p, VS_OP_SUM, src, exponent == 1 ? 4 : 2);
   *known = power.value;
   return power;
}

/* Builds a positive literal from the selects, one set bit at a time. */
static struct vs_value *
compute_literal(struct vs_program *p, float literal)
{
   int exponent;
   uint32_t bits = ldexpf(frexpf(literal, &exponent), 24);
   unsigned done = util_last_bit(bits) - 1;
   struct vs_src one = vs_src(&p->one), value = one;

   while (bits & BITFIELD_MASK(done)) {
      unsigned next = util_last_bit(bits & BITFIELD_MASK(done)) - 1;
      struct vs_src mad[] = {power_of_two(p, done - next), value, one};
      value = compute(p, VS_OP_MAD, mad, 3);
      done = next;
   }

   struct vs_src scaled[] = {power_of_two(p, exponent - 24 + (int)done), value};
   if (scaled[0].value == &p->one || value.value == &p->one)
      return scaled[scaled[0].value == &p->one].value;
   return compute(p, VS_OP_SUM, scaled, 2).value;
}

static struct vs_value *
thrifty_literal(struct vs_program *p, float literal)
{
   bool negate;
   struct vs_value *value =
      place_scalar(p, rc_constant_for_float(literal), &negate);

   if (value->reg->index >= R300_VS_MAX_CONSTS && isfinite(literal))
      p->stage->constants.regs.count--;
   else if (!negate)
      return value;
   return compute_literal(p, literal);
}

struct vs_value *
vs_constant(struct vs_program *p, const nir_def *def)
{
   struct rc_constant constant = rc_constant_for_def(def, false);
   constant.negate = false;

   if (constant.kind == RC_CONSTANT_LITERAL) {
      if (constant.id == fui(0) || constant.id == fui(1))
         return constant.id ? &p->one : &p->zero;
      if (p->economy.constants)
         return thrifty_literal(p, uif(constant.id));
   }
   return vs_loose_constant(p, constant);
}

bool
vs_place_loose_constants(struct vs_program *p)
{
   struct rc_constants *file = &p->stage->constants;

   for (unsigned width = 4; width; width--) {
      util_dynarray_foreach(&p->code, instr) {
         const struct vs_operands *operands = &(*instr)->operands;
         if (operands->num_loose != width)
            continue;

         struct rc_constant_request request = {.lanes = 0xf,
                                               .negate_each = true};
         for (unsigned i = 0; i < width; i++)
            request.channel[i] = operands->loose[i]->constant;
         (*instr)->loose_place = rc_constants_add(file, &request);
      }
   }
   return vs_needs(p, RC_CONSTANTS, file->regs.count);
}
