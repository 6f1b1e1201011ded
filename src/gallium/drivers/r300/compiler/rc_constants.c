/* SPDX-License-Identifier: MIT */

#include "rc_constants.h"

#include "rc_backend.h"

/* No chip has more registers. Past this the count only serves a refusal, so
 * the search looks no further back, which keeps it linear.
 */
#define SEARCH_LIMIT 256

/* More new lanes than a register has. */
#define NO_FIT 5

struct search {
   const struct rc_constant_request *request;
   unsigned channels;
   unsigned lanes; /* that some channel could read */
   uint64_t summary;

   /* For each channel, the earlier ones that name the same scalar. */
   uint8_t repeats[4];

   struct rc_constant_place best;
   unsigned cost; /* the new lanes that `best` takes */
};

/* For each channel, the lanes of a register that hold its scalar: as it is, and
 * negated.
 */
struct matches {
   uint8_t lanes[2][4];
};

struct rc_constant
rc_constant_for_def(const nir_def *def, bool negate)
{
   if (nir_is_const(def))
      return rc_constant_for_float(negate ? -def->value.f32 : def->value.f32);
   if (nir_is_undef(def))
      return rc_constant_for_float(0);

   bool uniform = def->op == nir_op_load_uniform;
   return (struct rc_constant){
      .kind = uniform ? RC_CONSTANT_UNIFORM : RC_CONSTANT_STATE,
      .negate = negate,
      .id = def->base,
   };
}

static uint64_t
summary_bit(struct rc_constant scalar)
{
   return 1ull << ((scalar.id + scalar.kind * 0x9e37u) * 0x9e3779b1u >> 26);
}

static void
set_lane(struct rc_constant_reg *reg, unsigned lane, struct rc_constant scalar)
{
   reg->lane[lane] = scalar;
   reg->used |= BITFIELD_BIT(lane);
   reg->summary |= summary_bit(scalar);
}

static bool
is_signless(struct rc_constant scalar)
{
   return scalar.kind == RC_CONSTANT_LITERAL && !scalar.id;
}

static unsigned
allowed_lanes(const struct rc_constant_request *request, unsigned swizzle,
              unsigned channel)
{
   return request->num_swizzles
             ? BITFIELD_BIT(request->swizzles[swizzle][channel] & 3)
             : request->lanes;
}

static void
begin_search(struct search *s, const struct rc_constant_request *request)
{
   *s = (struct search){.request = request,
                        .lanes = request->num_swizzles ? 0 : request->lanes,
                        .cost = NO_FIT};

   for (unsigned c = 0; c < 4; c++) {
      struct rc_constant scalar = request->channel[c];
      if (scalar.kind == RC_CONSTANT_UNUSED)
         continue;

      if (s->summary & summary_bit(scalar)) {
         u_foreach_bit(earlier, s->channels) {
            struct rc_constant other = request->channel[earlier];
            s->repeats[c] |=
               (rc_constant_same_source(scalar, other) &&
                (request->negate_each || scalar.negate == other.negate))
               << earlier;
         }
      }
      s->summary |= summary_bit(scalar);
      s->channels |= BITFIELD_BIT(c);
      for (unsigned i = 0; i < request->num_swizzles; i++)
         s->lanes |= allowed_lanes(request, i, c);
   }
}

static void
find_matches(const struct search *s, const struct rc_constant_reg *reg,
             struct matches *matches)
{
   u_foreach_bit(c, s->channels) {
      struct rc_constant wanted = s->request->channel[c];
      bool any_sign = s->request->negate_each || is_signless(wanted);

      for (unsigned lane = 0; lane < 4; lane++) {
         if (!rc_constant_same_source(reg->lane[lane], wanted))
            continue;

         bool differs = reg->lane[lane].negate != wanted.negate;
         matches->lanes[differs][c] |= BITFIELD_BIT(lane);
         matches->lanes[!differs][c] |= any_sign << lane;
      }
   }
}

/* Gives each channel a lane, if possible one that has its scalar already.
 * Returns how many lanes are new.
 */
static unsigned
fit(const struct search *s, unsigned used, const uint8_t matches[4],
    struct rc_constant_place *place)
{
   unsigned cost = 0;

   u_foreach_bit(c, s->channels) {
      unsigned allowed = allowed_lanes(s->request, place->swizzle, c);
      unsigned found = matches[c];
      u_foreach_bit(earlier, s->repeats[c])
         found |= BITFIELD_BIT(place->lane[earlier]);

      unsigned choice = allowed & found;
      if (!choice) {
         choice = allowed & ~used;
         if (!choice)
            return NO_FIT;
         cost++;
      }
      place->lane[c] = __builtin_ctz(choice);
      used |= BITFIELD_BIT(place->lane[c]);
   }
   return cost;
}

static void
try_register(struct search *s, const struct rc_constant_reg *reg,
             unsigned index)
{
   /* The summaries can only make this too low. */
   unsigned least = 0, room = s->lanes & ~reg->used;
   for (uint64_t missing = s->summary & ~reg->summary; missing;
        missing &= missing - 1, room &= room - 1) {
      if (!room || ++least == s->cost)
         return;
   }

   struct matches matches = {0};
   unsigned num_signs = 1;
   if (s->summary & reg->summary) {
      find_matches(s, reg, &matches);
      num_signs += !s->request->negate_each;
   }

   unsigned num_swizzles = MAX2(s->request->num_swizzles, 1u);
   for (unsigned i = 0; i < num_swizzles && s->cost > least; i++) {
      for (unsigned negate = 0; negate < num_signs; negate++) {
         struct rc_constant_place place = {
            .index = index, .swizzle = i, .negate = negate ? s->channels : 0};
         unsigned cost = fit(s, reg->used, matches.lanes[negate], &place);

         if (cost < s->cost) {
            s->cost = cost;
            s->best = place;
         }
      }
   }
}

static struct rc_constant_place
take_best(struct rc_constants *file, const struct search *s)
{
   struct rc_constant_place place = s->best;
   struct rc_constant_reg *reg = &file->regs.data[place.index];

   u_foreach_bit(c, s->channels) {
      struct rc_constant scalar = s->request->channel[c];
      unsigned lane = place.lane[c];

      if (!(reg->used & BITFIELD_BIT(lane))) {
         scalar.negate ^= place.negate >> c & !is_signless(scalar);
         set_lane(reg, lane, scalar);
      } else if (s->request->negate_each) {
         place.negate |= (reg->lane[lane].negate != scalar.negate) << c;
      }
   }
   return place;
}

struct rc_constant_place
rc_constants_add(struct rc_constants *file,
                 const struct rc_constant_request *request)
{
   struct search s;
   begin_search(&s, request);

   unsigned count = file->regs.count;
   for (unsigned i = count - MIN2(count, SEARCH_LIMIT); s.cost && i < count;
        i++) {
      const struct rc_constant_reg *reg = &file->regs.data[i];
      if (s.lanes & ~reg->used || !(s.summary & ~reg->summary))
         try_register(&s, reg, i);
   }

   if (s.cost == NO_FIT) {
      rc_constants_reserve(file, 1);
      try_register(&s, &file->regs.data[count], count);
      assert(s.cost != NO_FIT);
   }
   return take_best(file, &s);
}

unsigned
rc_constants_reserve(struct rc_constants *file, unsigned count)
{
   unsigned first = file->regs.count;
   for (unsigned i = 0; i < count; i++)
      util_dynarray_append(file->arena, &file->regs,
                           (struct rc_constant_reg){0});
   return first;
}

void
rc_constants_set(struct rc_constants *file, unsigned index, unsigned lane,
                 struct rc_constant scalar)
{
   set_lane(&file->regs.data[index], lane, scalar);
}
