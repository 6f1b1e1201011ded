/* SPDX-License-Identifier: MIT */

#include "fs_gather.h"

static unsigned
free_lanes(const struct fs_reg *reg)
{
   return reg ? ~reg->taken & FS_ALL_LANES : FS_ALL_LANES;
}

static bool
is_in_alpha(const struct fs_value *value)
{
   return value->lane == FS_ALPHA_LANE;
}

/* R500 can mix 0, 0.5 and 1 into a register's lanes, under their modifier. */
static bool
literal_mixes(const struct fs_program *p, const struct fs_src *literal,
              const struct fs_src *other)
{
   return p->r500 && fs_is_swizzle_literal(literal) &&
          (literal->value == p->zero || literal->neg == other->neg);
}

/* To spare registers, only neighbours in a uniform are read together. */
static bool
constants_mix(const struct fs_program *p, const struct fs_src *a,
              const struct fs_src *b)
{
   const struct rc_constant *x = &a->value->constant->scalar,
                            *y = &b->value->constant->scalar;

   if (likely(!p->spare_constants))
      return true;
   return a->neg == b->neg && x->kind == y->kind &&
          MAX2(x->id, y->id) - MIN2(x->id, y->id) < 3;
}

/* Gathering across vectors would tear them all apart. But where like vectors
 * follow each other, their borders are only a guess.
 */
static enum fs_affinity
vector_affinity(const struct fs_value *x, const struct fs_value *y)
{
   unsigned distance = MAX2(x->index, y->index) - MIN2(x->index, y->index);

   if (x->vector == y->vector)
      return FS_TOGETHER;
   return x->family == y->family && distance <= 8 ? FS_ALIKE : FS_APART;
}

enum fs_affinity
fs_affinity(const struct fs_program *p, const struct fs_src *a,
            const struct fs_src *b)
{
   if (fs_is_constant(b))
      SWAP(a, b);
   if (fs_is_constant(a))
      return fs_is_constant(b)
                ? (constants_mix(p, a, b) ? FS_TOGETHER : FS_APART)
             : literal_mixes(p, a, b) ? FS_POSSIBLE
                                      : FS_APART;
   if (!fs_same_modifiers(a, b))
      return FS_APART;
   if (a->value == b->value)
      return FS_TOGETHER;

   const struct fs_value *x = a->value, *y = b->value;
   if (y->home)
      SWAP(x, y);

   if (y->home) {
      if (x->home == y->home)
         return FS_TOGETHER;
      return is_in_alpha(x) != is_in_alpha(y) ? FS_POSSIBLE : FS_APART;
   }
   if (x->home && !(free_lanes(x->home) & FS_RGB_LANES))
      return p->r500 ? FS_POSSIBLE : FS_APART;

   if (x->num_siblings > 1 && y->num_siblings > 1)
      return vector_affinity(x, y);
   if (!fs_are_independent(x, y))
      return FS_POSSIBLE;
   if (x->family == y->family && !fs_is_transcendental(x))
      return FS_TOGETHER;
   return x->op == y->op && !fs_is_transcendental(x) ? FS_ALIKE : FS_POSSIBLE;
}

/* The sum of the affinities of all sources, or -1 if some are apart. */
static int
score_srcs(const struct fs_program *p, const struct fs_src *a,
           const struct fs_src *b, unsigned count)
{
   int score = 0;

   for (unsigned i = 0; i < count; i++) {
      enum fs_affinity affinity = fs_affinity(p, &a[i], &b[i]);
      if (affinity == FS_APART)
         return -1;
      score += affinity;
   }
   return score;
}

/* Gives the sources in their other order, if they have one. */
static bool
commute(const struct fs_program *p, const struct fs_value *value,
        struct fs_src src[3])
{
   memcpy(src, value->src, value->num_srcs * sizeof(*src));

   if (value->op == FS_MAD && src[1].value == p->one &&
       !fs_is_constant(&src[2])) {
      src[2] = fs_negate(value->src[0], src[1].neg);
      src[0] = value->src[2];
      src[1].neg = false;
   } else if (value->op <= FS_MAX && !fs_is_constant(&src[1])) {
      SWAP(src[0], src[1]);
   } else {
      return false;
   }

   if (value->op == FS_MAD)
      fs_order_factors(src);
   return true;
}

bool
fs_align(const struct fs_program *p, const struct fs_value *value,
         struct fs_value *other)
{
   if (!fs_is_lanewise(value) || value->op != other->op ||
       value->scale != other->scale || value->saturate != other->saturate)
      return false;

   unsigned count = value->num_srcs;
   int score = score_srcs(p, value->src, other->src, count);
   struct fs_src commuted[3];

   /* A presubtract has been worked out for the order as it is. */
   if (score < (int)count * FS_TOGETHER && !other->presubtract &&
       commute(p, other, commuted) &&
       score_srcs(p, value->src, commuted, count) > score) {
      memcpy(other->src, commuted, count * sizeof(*commuted));
      return true;
   }
   return score >= 0;
}

/* What the rasteriser would have to deliver for a source. */
static unsigned
input_slot(const struct fs_program *p, const struct fs_src *src)
{
   const struct fs_value *value = src->value;

   if (value->op == FS_INPUT && value->input_slot < RC_INPUT_COLOR0 * 4)
      return value->input_slot;
   return value == p->zero               ? RC_SLOT_ZERO
          : value == p->one && !src->neg ? RC_SLOT_ONE
                                         : RC_SLOT_UNUSED;
}

static bool
find_input_slots(const struct fs_program *p, struct fs_src *const *src,
                 unsigned count, uint8_t slots[4])
{
   int set = -1;

   memset(slots, RC_SLOT_UNUSED, 4);
   for (unsigned c = 0; c < count; c++) {
      if (!src[c])
         continue;

      slots[c] = input_slot(p, src[c]);
      if (slots[c] == RC_SLOT_UNUSED)
         return false;
      if (slots[c] < RC_SLOT_ZERO) {
         if (set >= 0 && set != slots[c] / 4 && !p->r500)
            return false;
         set = slots[c] / 4;
      }
   }
   return set >= 0;
}

static struct fs_input *
find_input(struct fs_program *p, const uint8_t slots[4])
{
   for (unsigned i = 0; i < p->num_inputs; i++) {
      bool match = true;

      for (unsigned c = 0; c < 4; c++)
         match &=
            slots[c] == RC_SLOT_UNUSED || slots[c] == p->inputs[i].slot[c];
      if (match)
         return &p->inputs[i];
   }
   return NULL;
}

static struct fs_input *
add_input(struct fs_program *p, const uint8_t slots[4])
{
   struct fs_input *input = &p->inputs[p->num_inputs++];

   p->num_spare_inputs--;
   input->reg = fs_reg_create(p, FS_REG_TEMP);
   memcpy(input->slot, slots, sizeof(input->slot));

   for (unsigned c = 0; c < 4; c++) {
      if (slots[c] != RC_SLOT_UNUSED) {
         struct fs_value *value =
            fs_value_create(p, FS_INPUT, 0, SOURCE_LOC_NONE);
         value->input_slot = slots[c];
         fs_set_home(value, input->reg, c);
      }
   }
   return input;
}

/* Has the rasteriser deliver inputs once more, each in its channel's lane. */
static bool
swizzle_inputs(struct fs_program *p, struct fs_src *const *src, unsigned count,
               bool commit)
{
   uint8_t slots[4];
   if (!find_input_slots(p, src, count, slots))
      return false;

   struct fs_input *input = find_input(p, slots);
   if (!input && !p->num_spare_inputs)
      return false;

   if (commit) {
      input = input ? input : add_input(p, slots);
      for (unsigned c = 0; c < count; c++) {
         if (src[c]) {
            src[c]->value->num_uses--;
            src[c]->value = input->reg->lane[c];
            src[c]->value->num_uses++;
         }
      }
   }
   return true;
}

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
                       : !(free_lanes(layout->reg) >> swizzle[c] & 1) ||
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

static unsigned
pick_lane(unsigned lanes, unsigned preferred)
{
   return lanes >> preferred & 1 ? preferred : (unsigned)__builtin_ctz(lanes);
}

static bool
lay_out_freely(struct layout *layout, bool alpha_in_use)
{
   unsigned lanes = free_lanes(layout->reg);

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
      layout->lane[c] = pick_lane(lanes, alpha ? FS_ALPHA_LANE : c);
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
         struct fs_reg **reg = &regs[is_in_alpha(value)];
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
         readable &= literal_mixes(p, bundle->src[c], first);
      }
   }
   if (readable && !several)
      return true;

   if (!readable || !lay_out(p, &layout))
      return (!literals || (!first->neg && !first->abs)) &&
             swizzle_inputs(p, bundle->src, 3, commit);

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

/* A coordinate that is being brought into one register. */
struct coordinate {
   struct fs_value *lookup;
   struct fs_src *src;
   unsigned channels;

   struct fs_reg *reg; /* the best so far */
   unsigned num_missing;
};

/* A channel's value or a copy of it, where a lookup can read it in `reg`. */
static struct fs_value *
find_channel(const struct fs_program *p, const struct coordinate *coordinate,
             const struct fs_reg *reg, unsigned c)
{
   const struct fs_src *src = &coordinate->src[c];

   if (src->neg || src->abs)
      return NULL;

   u_foreach_bit(lane, p->r500 ? FS_ALL_LANES : BITFIELD_BIT(c)) {
      struct fs_value *there = reg->lane[lane];

      if (there &&
          (there == src->value || (there->original == src->value &&
                                   there->block == coordinate->lookup->block)))
         return there;
   }
   return NULL;
}

static void
consider_reg(const struct fs_program *p, struct coordinate *coordinate,
             struct fs_reg *reg)
{
   unsigned missing = 0;

   if (!reg || reg == coordinate->reg)
      return;

   u_foreach_bit(c, coordinate->channels)
      missing |= !find_channel(p, coordinate, reg, c) << c;

   unsigned count = util_bitcount(missing);
   bool room = p->r500 ? count <= util_bitcount(free_lanes(reg))
                       : !(missing & reg->taken);
   if (room && count < coordinate->num_missing) {
      coordinate->reg = reg;
      coordinate->num_missing = count;
   }
}

/* On R500, one slot can compute two coordinates if they share a register. */
static bool
joins_previous(const struct fs_program *p, const struct coordinate *coordinate)
{
   const struct fs_reg *reg = p->last_coordinate;
   const struct fs_value *first = coordinate->src->value;

   return p->r500 && reg &&
          util_bitcount(coordinate->channels) <=
             util_bitcount(free_lanes(reg)) &&
          fs_is_alu(first) && reg->lane[0]->op == first->op &&
          reg->lane[0]->block == first->block &&
          fs_are_independent(reg->lane[0], first);
}

static bool
swizzle_coordinate(struct fs_program *p, struct fs_src src[4],
                   unsigned channels)
{
   struct fs_src *wanted[4] = {NULL};

   u_foreach_bit(c, channels) {
      if (src[c].neg || src[c].abs)
         return false;
      wanted[c] = &src[c];
   }
   return swizzle_inputs(p, wanted, 4, true);
}

void
fs_gather_coordinate(struct fs_program *p, struct fs_value *lookup,
                     struct fs_src src[4], unsigned channels)
{
   struct coordinate coordinate = {lookup, src, channels,
                                   .num_missing = util_bitcount(channels)};

   u_foreach_bit(c, channels) {
      consider_reg(p, &coordinate, src[c].value->home);
      if (src[c].value->copy)
         consider_reg(p, &coordinate, src[c].value->copy->home);
   }
   if (coordinate.num_missing && swizzle_coordinate(p, src, channels))
      return;

   struct fs_reg *reg = coordinate.reg;
   if (!reg) {
      if (!joins_previous(p, &coordinate))
         p->last_coordinate = fs_reg_create(p, FS_REG_TEMP);
      reg = p->last_coordinate;
   }

   u_foreach_bit(c, channels) {
      struct fs_value *there = find_channel(p, &coordinate, reg, c);

      if (there) {
         src[c].value->num_uses--;
         src[c].value = there;
         there->num_uses++;
         there->needs_register = true;
      } else {
         fs_put(p, lookup->block, lookup, &src[c], reg,
                pick_lane(free_lanes(reg), c));
      }
   }
}
