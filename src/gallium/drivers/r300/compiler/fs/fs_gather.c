/* SPDX-License-Identifier: MIT */

/* Gives homes to the values that one argument, lookup or export reads. */

#include "fs_gather.h"

/* Where the homeless values of a bundle would go. */
struct layout {
   struct fs_value *value[3]; /* NULL for a literal or an unused channel */
   struct fs_reg *reg;        /* NULL for a new one */
   uint8_t lane[3];
};

static bool
repeats_earlier_channel(const struct layout *layout, unsigned c)
{
   return (c > 0 && layout->value[c] == layout->value[0]) ||
          (c > 1 && layout->value[c] == layout->value[1]);
}

static bool
suits_swizzle(const struct layout *layout, const uint8_t *swizzle)
{
   for (unsigned c = 0; c < 3; c++) {
      const struct fs_value *value = layout->value[c];

      if (value &&
          (value->home ? value->lane != swizzle[c]
                       : !(fs_free_lanes(layout->reg) >> swizzle[c] & 1) ||
                            repeats_earlier_channel(layout, c)))
         return false;
   }
   return true;
}

static bool
lay_out_native(struct layout *layout)
{
   for (unsigned i = 0; i < FS_NUM_NATIVE_SWIZZLES; i++) {
      if (suits_swizzle(layout, fs_native_swizzles[i])) {
         memcpy(layout->lane, fs_native_swizzles[i], sizeof(layout->lane));
         return true;
      }
   }
   return false;
}

static bool
lay_out_freely(struct layout *layout, bool alpha_in_use)
{
   unsigned lanes = fs_free_lanes(layout->reg);

   if (alpha_in_use)
      lanes &= FS_RGB_LANES;

   for (unsigned c = 0; c < 3; c++) {
      const struct fs_value *value = layout->value[c];

      if (!value || value->home || repeats_earlier_channel(layout, c))
         continue;
      if (!lanes)
         return false;

      /* In an RGB lane, a transcendental takes both halves. */
      bool alpha = fs_is_transcendental(value) && lanes >> FS_ALPHA_LANE;
      layout->lane[c] = fs_pick_lane(lanes, alpha ? FS_ALPHA_LANE : c);
      lanes &= ~BITFIELD_BIT(layout->lane[c]);
   }
   return true;
}

/* An argument reads the RGB lanes of one register, and the alpha of one. */
static bool
lay_out(const struct fs_program *p, struct layout *layout)
{
   struct fs_reg *regs[2] = {NULL, NULL};

   for (unsigned c = 0; c < 3; c++) {
      const struct fs_value *value = layout->value[c];

      if (value && value->home) {
         struct fs_reg **reg = &regs[fs_is_in_alpha(value)];
         if (*reg && *reg != value->home)
            return false;
         *reg = value->home;
      }
   }

   layout->reg = regs[0];
   return p->r500 ? lay_out_freely(layout, regs[1]) : lay_out_native(layout);
}

static bool
gather(struct fs_program *p, const struct fs_bundle *bundle, bool commit)
{
   struct layout layout = {0};
   const struct fs_src *first = NULL;
   bool several = false, literals = false, readable = true;

   for (unsigned c = 0; c < 3; c++) {
      const struct fs_src *src = bundle->src[c];
      if (!src || fs_is_constant(src))
         continue;

      first = first ? first : src;
      if (!fs_same_modifiers(src, first))
         return false;
      layout.value[c] = src->value;
      several |= src->value != first->value;
   }
   if (!first)
      return true;

   for (unsigned c = 0; c < 3; c++) {
      if (bundle->src[c] && !layout.value[c]) {
         literals = true;
         readable &= fs_literal_mixes(p, bundle->src[c], first);
      }
   }
   if (readable && !several)
      return true;

   if (!readable || !lay_out(p, &layout))
      return (!literals || (!first->neg && !first->abs)) &&
             fs_swizzle_inputs(p, bundle->src, 3, commit);

   for (unsigned c = 0; c < 3 && commit; c++) {
      if (layout.value[c] && !layout.value[c]->home) {
         layout.reg = layout.reg ? layout.reg : fs_reg_create(p, FS_REG_TEMP);
         fs_set_home(layout.value[c], layout.reg, layout.lane[c]);
      }
   }
   return true;
}

bool
fs_can_gather(struct fs_program *p, const struct fs_bundle *bundle)
{
   return gather(p, bundle, false);
}

bool
fs_gather(struct fs_program *p, const struct fs_bundle *bundle)
{
   return gather(p, bundle, true);
}

/* Whether a value can be computed straight into a lane of `reg`. */
static bool
can_write(const struct fs_program *p, const struct fs_block *block,
          const struct fs_value *value, const struct fs_reg *reg)
{
   if (value->home)
      return value->home == reg && fs_is_alu(value) && !value->planned &&
             !fs_is_derivative(value);
   if (reg->kind == FS_REG_TEMP)
      return value->op != FS_CONSTANT;
   if (value->block != block || !fs_is_alu(value))
      return false;
   /* A loop overwrites its phis while what they began as may still be needed.
    */
   if (reg->kind == FS_REG_STAGING)
      return !value->escapes;
   if (!fs_is_sink(reg) || !value->num_uses)
      return true;

   /* Sinks are written after the last lookup. */
   return !value->feeds_lookup && (reg->kind == FS_REG_TEST ||
                                   fs_has(p, R300_FEATURE_FS_TEMP_AND_OUTPUT));
}

/* Computing a value again costs what a move does, does not wait for the
 * original, and is more likely to pack with its new neighbours.
 */
static struct fs_value *
create_copy(struct fs_program *p, const struct fs_block *block,
            struct fs_src src, source_loc loc)
{
   const struct fs_value *value = src.value;

   if (src.neg || src.abs || value->block != block || value->op > FS_FRC)
      return fs_move_create(p, src, loc);

   struct fs_value *copy =
      fs_value_create(p, value->op, value->num_srcs, value->loc);
   memcpy(copy->src, value->src, value->num_srcs * sizeof(*value->src));
   copy->scale = value->scale;
   copy->saturate = value->saturate;
   copy->family = value->family;
   return copy;
}

void
fs_put(struct fs_program *p, struct fs_block *block, struct fs_value *user,
       struct fs_src *src, struct fs_reg *reg, unsigned lane)
{
   struct fs_value *value = src->value;

   if (src->neg || src->abs || !can_write(p, block, value, reg)) {
      struct fs_value *copy =
         create_copy(p, block, *src, user ? user->loc : reg->lane[lane]->loc);

      copy->index = value->index;
      copy->ancestors = value->ancestors;
      copy->num_uses = user != NULL;
      copy->feeds_lookup = user && value->feeds_lookup;
      fs_foreach_src(read, copy)
         read->value->num_uses++;

      value->num_uses -= copy->num_uses;
      if (!src->neg && !src->abs) {
         copy->original = value;
         value->copy = copy;
      }
      fs_insert_after(block, user ? user->prev : block->last, copy);
      *src = (struct fs_src){copy};
   }

   fs_set_home(src->value, reg, lane);
   src->value->needs_register = true;
}
