/* SPDX-License-Identifier: MIT */

#include "fs_ir.h"

#include <math.h>

/* The output modifier goes from 1/8 to 8. */
#define MAX_SCALE 3

const uint8_t fs_native_swizzles[FS_NUM_NATIVE_SWIZZLES][4] = {
   {0, 1, 2, 3},
   {1, 2, 0, 3},
   {2, 0, 1, 3},
   {3, 2, 1, 3},
};

struct fs_value *
fs_value_create(struct fs_program *p, enum fs_op op, unsigned num_srcs,
                source_loc loc)
{
   /* Any value with sources may become a MAD. */
   unsigned room = num_srcs ? MAX2(num_srcs, 3) : 0;
   struct fs_value *value =
      arena_alloc(p->arena, sizeof(*value) + room * sizeof(struct fs_src));

   *value = (struct fs_value){
      .op = op,
      .num_srcs = num_srcs,
      .src = (struct fs_src *)(value + 1),
      .pack = value,
      .loc = loc,
   };
   return value;
}

static enum r300_swizzle
literal_swizzle(const struct fs_src *src)
{
   return fs_has_magnitude(src, 0)     ? R300_SWIZZLE_ZERO
          : fs_has_magnitude(src, 0.5) ? R300_SWIZZLE_HALF
          : fs_has_magnitude(src, 1)   ? R300_SWIZZLE_ONE
                                       : R300_SWIZZLE_UNUSED;
}

struct fs_value *
fs_constant_create(struct fs_program *p, struct rc_constant constant)
{
   struct fs_value *value = fs_value_create(p, FS_CONSTANT, 0, SOURCE_LOC_NONE);
   value->constant = arena_new(p->arena, struct fs_constant);
   value->constant->scalar = constant;
   value->swizzle = literal_swizzle(&(struct fs_src){value});
   return value;
}

struct fs_value *
fs_move_create(struct fs_program *p, struct fs_src src, source_loc loc)
{
   struct fs_value *move = fs_value_create(p, FS_MAD, 3, loc);

   fs_set_sum(p, move, (struct fs_src[]){src, {p->one}}, 1);
   return move;
}

struct fs_reg *
fs_reg_create(struct fs_program *p, enum fs_reg_kind kind)
{
   struct fs_reg *reg = arena_new(p->arena, struct fs_reg);

   reg->kind = kind;
   reg->taken = kind == FS_REG_TEMP ? 0 : FS_ALL_LANES;
   reg->index = p->num_regs++;
   reg->storage = reg;

   return reg;
}

void
fs_insert_after(struct fs_block *block, struct fs_value *prev,
                struct fs_value *value)
{
   struct fs_value **link = prev ? &prev->next : &block->first;

   value->block = block;
   value->prev = prev;
   value->next = *link;
   *(value->next ? &value->next->prev : &block->last) = value;
   *link = value;
   block->num_values++;
   block->num_lookups += value->op == FS_LOOKUP;
}

void
fs_remove(struct fs_value *value)
{
   struct fs_block *block = value->block;

   *(value->prev ? &value->prev->next : &block->first) = value->next;
   *(value->next ? &value->next->prev : &block->last) = value->prev;
   block->num_values--;
   block->num_lookups -= value->op == FS_LOOKUP;
}

void
fs_set_home(struct fs_value *value, struct fs_reg *reg, unsigned lane)
{
   if (!value->home)
      value->lane = lane;
   value->home = reg;
   value->lanes |= BITFIELD_BIT(lane);
   reg->lane[lane] = value;
   reg->taken |= BITFIELD_BIT(lane);
}

/* Lanes share a negation, but each lane of a constant has a sign of its own. */
static inline void
set_factors(struct fs_src *dest, const struct fs_src factor[2])
{
   unsigned first = fs_is_constant(&factor[0]) && !fs_is_constant(&factor[1]);
   struct fs_value *a = factor[first].value, *b = factor[!first].value;
   bool a_abs = factor[first].abs, b_abs = factor[!first].abs;
   bool neg = factor[0].neg != factor[1].neg, constant = b->op == FS_CONSTANT;

   dest[0] = (struct fs_src){a, neg && !constant, a_abs};
   dest[1] = fs_negate((struct fs_src){b, .abs = b_abs}, neg && constant);
}

void
fs_order_factors(struct fs_src factor[2])
{
   set_factors(factor, factor);
}

static inline void
set_mad(struct fs_value *value, const struct fs_src product[2],
        struct fs_src addend)
{
   set_factors(value->src, product);
   value->src[2] = addend;
   value->op = FS_MAD;
   value->num_srcs = 3;
}

void
fs_set_sum(struct fs_program *p, struct fs_value *value,
           const struct fs_src *factors, unsigned num_terms)
{
   if (num_terms == 1) {
      set_mad(value, factors, (struct fs_src){p->zero});
      return;
   }

   if (num_terms == 2) {
      const struct fs_src *product = factors, *addend = factors + 2;

      if (product[1].value == p->one &&
          (addend[1].value != p->one || fs_is_constant(product)))
         SWAP(product, addend);
      if (addend[1].value == p->one) {
         set_mad(value, product, fs_negate(addend[0], addend[1].neg));
         return;
      }
   }

   value->op = FS_SUM;
   value->num_srcs = 2 * num_terms;
   for (unsigned i = 0; i < value->num_srcs; i += 2)
      set_factors(&value->src[i], &factors[i]);
}

static void
negate_srcs(struct fs_value *value, unsigned first, unsigned end, unsigned step)
{
   for (unsigned i = first; i < end; i += step)
      value->src[i] = fs_negate(value->src[i], true);
}

bool
fs_try_negate(struct fs_value *value)
{
   if (value->saturate)
      return false;

   switch (value->op) {
   case FS_MAD:
      negate_srcs(value, 1, 3, 1);
      fs_order_factors(value->src);
      return true;
   case FS_SUM:
      negate_srcs(value, 1, value->num_srcs, 2);
      for (unsigned i = 0; i < value->num_srcs; i += 2)
         fs_order_factors(&value->src[i]);
      return true;
   case FS_MIN:
   case FS_MAX:
      value->op = value->op == FS_MIN ? FS_MAX : FS_MIN;
      FALLTHROUGH;
   case FS_CMP:
   case FS_CND:
      negate_srcs(value, 0, 2, 1);
      return true;
   case FS_RCP:
      negate_srcs(value, 0, 1, 1);
      return true;
   default:
      return false;
   }
}

bool
fs_try_scale(struct fs_value *value, const struct fs_src *factor)
{
   int exponent;

   if (value->saturate || !fs_is_constant(factor) ||
       factor->value->constant->scalar.kind != RC_CONSTANT_LITERAL ||
       frexpf(uif(factor->value->constant->scalar.id), &exponent) != 0.5f)
      return false;

   int scale = value->scale + exponent - 1;
   if (scale < -MAX_SCALE || scale > MAX_SCALE)
      return false;

   value->scale = (int8_t)scale;
   return true;
}
