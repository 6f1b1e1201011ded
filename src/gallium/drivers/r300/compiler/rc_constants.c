/* SPDX-License-Identifier: MIT */

#include "rc_constants.h"

#include "rc_backend.h"

/* No chip has more registers. Past this the count only serves a refusal, so
 * the search looks no further back, which keeps it linear.
 */
#define SEARCH_LIMIT 256

/* What a register would look like with a request in it. */
struct fit {
   struct rc_constant_reg reg;
   struct rc_constant_place place;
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

/* Reads a channel from one of `lanes`, if possible one that has the scalar
 * already. `negate` is what the operand does to it, unless it can choose.
 */
static bool
fit_channel(struct fit *fit, const struct rc_constant_request *request,
            unsigned channel, unsigned lanes, bool negate)
{
   struct rc_constant wanted = request->channel[channel];
   if (wanted.kind == RC_CONSTANT_UNUSED)
      return true;

   bool signless = wanted.kind == RC_CONSTANT_LITERAL && !wanted.id;
   u_foreach_bit(lane, lanes & fit->reg.used) {
      struct rc_constant there = fit->reg.lane[lane];
      bool differs = there.negate != wanted.negate;

      if (rc_constant_same_source(there, wanted) &&
          (request->negate_each || differs == negate || signless)) {
         fit->place.lane[channel] = lane;
         fit->place.negate |= (request->negate_each ? differs : negate)
                              << channel;
         return true;
      }
   }

   unsigned room = lanes & ~fit->reg.used;
   if (!room)
      return false;

   wanted.negate ^= negate && !signless;
   fit->place.lane[channel] = __builtin_ctz(room);
   fit->place.negate |= negate << channel;
   set_lane(&fit->reg, __builtin_ctz(room), wanted);
   return true;
}

static bool
fit_operand(struct fit *fit, const struct rc_constant_request *request,
            bool negate)
{
   for (unsigned channel = 0; channel < 4; channel++) {
      unsigned lanes =
         request->num_swizzles
            ? BITFIELD_BIT(request->swizzles[fit->place.swizzle][channel] & 3)
            : request->lanes;
      if (!fit_channel(fit, request, channel, lanes, negate))
         return false;
   }
   return true;
}

/* Improves on *best, which takes `cost` new lanes. Returns the new cost. */
static unsigned
fit_register(const struct rc_constants *file, unsigned index,
             const struct rc_constant_request *request, struct fit *best,
             unsigned cost)
{
   const struct rc_constant_reg *reg = &file->regs.data[index];
   unsigned num_signs = request->negate_each || !reg->used ? 1 : 2;

   for (unsigned i = 0; cost && i < MAX2(request->num_swizzles, 1u); i++) {
      for (unsigned negate = 0; cost && negate < num_signs; negate++) {
         struct fit fit = {*reg, {.index = index, .swizzle = i}};
         if (!fit_operand(&fit, request, negate))
            continue;

         unsigned new_lanes = util_bitcount(fit.reg.used ^ reg->used);
         if (new_lanes < cost) {
            cost = new_lanes;
            *best = fit;
         }
      }
   }
   return cost;
}

#define NO_FIT 5

bool
rc_constants_add_to(struct rc_constants *file, unsigned index,
                    const struct rc_constant_request *request,
                    struct rc_constant_place *place)
{
   struct fit fit;
   if (fit_register(file, index, request, &fit, NO_FIT) == NO_FIT)
      return false;

   file->regs.data[index] = fit.reg;
   *place = fit.place;
   return true;
}

/* Whether there are at most `limit` bits. */
static bool
has_at_most(uint64_t bits, unsigned limit)
{
   for (; bits && limit; limit--)
      bits &= bits - 1;
   return !bits;
}

struct rc_constant_place
rc_constants_add(struct rc_constants *file,
                 const struct rc_constant_request *request)
{
   uint64_t summary = 0;
   for (unsigned channel = 0; channel < 4; channel++) {
      if (request->channel[channel].kind != RC_CONSTANT_UNUSED)
         summary |= summary_bit(request->channel[channel]);
   }

   struct fit best = {0};
   unsigned cost = NO_FIT, count = file->regs.count;
   for (unsigned i = count - MIN2(count, SEARCH_LIMIT); cost && i < count;
        i++) {
      const struct rc_constant_reg *reg = &file->regs.data[i];
      uint64_t missing = summary & ~reg->summary;

      if (!missing ||
          (reg->used != 0xf &&
           has_at_most(missing, MIN2(4 - util_bitcount(reg->used), cost - 1))))
         cost = fit_register(file, i, request, &best, cost);
   }

   if (cost == NO_FIT)
      cost = fit_register(file, rc_constants_reserve(file, 1), request, &best,
                          cost);
   assert(cost != NO_FIT);

   file->regs.data[best.place.index] = best.reg;
   return best.place;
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
