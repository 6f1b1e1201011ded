/* SPDX-License-Identifier: MIT */

/* Fits operations into an ALU slot: ports, swizzles and presubtract.
 *
 * The presubtract reads ports 0 and 1, so everything else is given the highest
 * port that is free. Constants only reserve theirs; see fs_constants.c.
 */

#include "fs_slot.h"

#define BOTH_HALVES \
   (BITFIELD_BIT(R300_HALF_RGB) | BITFIELD_BIT(R300_HALF_ALPHA))

unsigned
fs_halves_needed(const struct fs_value *value, unsigned lanes)
{
   bool rgb = lanes & FS_RGB_LANES || fs_is_dot(value);
   bool alpha = lanes >> FS_ALPHA_LANE || fs_is_transcendental(value) ||
                value->op == FS_DP4;

   return rgb << R300_HALF_RGB | alpha << R300_HALF_ALPHA;
}

static unsigned
count_args(const struct fs_value *value, enum r300_half h)
{
   if (fs_is_lanewise(value))
      return value->num_srcs;
   if (fs_is_transcendental(value))
      return h == R300_HALF_ALPHA;
   if (h == R300_HALF_ALPHA)
      return value->op == FS_DP4 ? 2 : 0;
   return value->op == FS_D2A ? 3 : 2;
}

const struct fs_src *
fs_alu_operand(const struct fs_alu *alu, enum r300_half h, unsigned arg,
               unsigned channel)
{
   const struct fs_value *value = alu->half[h].value;

   if (h == R300_HALF_ALPHA)
      return channel ? NULL : &value->src[value->op == FS_DP4 ? 6 + arg : arg];
   if (fs_is_lanewise(value))
      return alu->result[channel] ? &alu->result[channel]->src[arg] : NULL;
   if (value->op == FS_D2A && (arg == 2 || channel == 2))
      return arg == channel ? &value->src[4] : NULL;
   return &value->src[2 * channel + arg];
}

static bool
claim_port(struct fs_port *port, enum fs_file file, unsigned index,
           unsigned lanes)
{
   if (port->file && (port->file != file || port->index != index))
      return false;

   *port = (struct fs_port){file, port->lanes | lanes, index};
   return true;
}

static bool
claim_value(struct fs_port *port, const struct fs_value *value)
{
   return claim_port(port, FS_FILE_TEMP, value->home->index,
                     BITFIELD_BIT(value->lane));
}

static bool
place_presubtract(struct fs_alu *alu, struct fs_value *value)
{
   const struct fs_value *a = value->src[0].value, *c = value->src[2].value;
   struct fs_half *half = &alu->half[fs_half_of_lane(a->lane)];

   if (alu->presubtracted[a->lane])
      return alu->presubtracted[a->lane] == value;
   if (half->presubtract && half->presubtract != value->presubtract)
      return false;

   alu->presubtracted[a->lane] = value;
   half->presubtract = value->presubtract;

   if (!claim_value(&half->port[0], a))
      return false;
   if (value->presubtract == FS_PRESUB_BIAS ||
       value->presubtract == FS_PRESUB_INV)
      return true;
   if (c->op == FS_CONSTANT)
      return claim_port(&half->port[1], FS_FILE_PENDING_PRESUBTRACT, 0, 0);
   return c->lane == a->lane && claim_value(&half->port[1], c);
}

/* An argument as it is being worked out. */
struct operand {
   const struct fs_src *src[3];
   unsigned channels, constants;
};

/* Sets the channels that are 0, 0.5 or 1. They get the argument's modifier. */
static bool
place_literals(const struct operand *operand, struct fs_arg *arg)
{
   u_foreach_bit(c, operand->constants) {
      const struct fs_src *src = operand->src[c];

      if (!fs_is_swizzle_literal(src) ||
          (src->neg != arg->neg && src->value->swizzle != R300_SWIZZLE_ZERO))
         return false;
      arg->swizzle[c] = src->value->swizzle;
   }
   return true;
}

/* mix(k, x, t) reads the constant that the presubtract has fetched. */
static bool
share_presubtract_constant(const struct fs_alu *alu,
                           const struct operand *operand, struct fs_arg *arg)
{
   if (alu->half[R300_HALF_RGB].port[1].file != FS_FILE_PENDING_PRESUBTRACT)
      return false;

   unsigned negated = 0;
   u_foreach_bit(c, operand->channels) {
      if (!alu->presubtracted[c])
         return false;

      struct fs_src fetched = fs_presubtract_constant(alu->presubtracted[c]);
      if (fetched.value != operand->src[c]->value)
         return false;
      negated |= (fetched.neg != operand->src[c]->neg) << c;
   }

   if (negated && negated != operand->channels)
      return false;

   *arg = (struct fs_arg){FS_ARG_SHARED, .source = R300_SEL_SRC1,
                          .swizzle = {0, 1, 2}, .neg = negated};
   return true;
}

static bool
place_constants(const struct fs_program *p, struct fs_alu *alu,
                const struct operand *operand, struct fs_arg *arg)
{
   const struct fs_src *first = operand->src[__builtin_ctz(operand->channels)];
   bool repeats = true;

   u_foreach_bit(c, operand->channels) {
      const struct fs_src *src = operand->src[c];

      repeats &= src->value == first->value && fs_same_modifiers(src, first);
      arg->neg |= src->neg;
      arg->abs |= src->abs;
   }

   if (repeats && fs_is_swizzle_literal(first)) {
      memset(arg->swizzle, first->value->swizzle, sizeof(arg->swizzle));
      return true;
   }
   if (repeats) {
      arg->kind = FS_ARG_SCALAR;
      alu->num_scalars++;
      return true;
   }

   if (arg->abs)
      return false;
   if ((p->r500 && place_literals(operand, arg)) ||
       share_presubtract_constant(alu, operand, arg))
      return true;

   for (unsigned n = FS_NUM_PORTS; n--;) {
      struct fs_port *port = &alu->half[R300_HALF_RGB].port[n];

      if (!port->file) {
         port->file = FS_FILE_PENDING;
         *arg = (struct fs_arg){FS_ARG_VECTOR, .source = n};
         return true;
      }
   }
   return false;
}

/* Finds the source, below `limit`, that needs the fewest new ports. */
static bool
place_registers(struct fs_alu *alu, const struct fs_port wanted[2],
                unsigned limit, struct fs_arg *arg)
{
   unsigned least = 3;

   for (unsigned n = limit; n-- && least;) {
      unsigned cost = 0;

      for (unsigned h = 0; h < 2; h++) {
         const struct fs_port *port = &alu->half[h].port[n];

         if (wanted[h].file && !port->file)
            cost++;
         else if (wanted[h].file && (port->file != FS_FILE_TEMP ||
                                     port->index != wanted[h].index))
            cost += 3;
      }
      if (cost < least) {
         least = cost;
         arg->source = n;
      }
   }
   if (least == 3)
      return false;

   for (unsigned h = 0; h < 2; h++) {
      if (wanted[h].file)
         claim_port(&alu->half[h].port[arg->source], FS_FILE_TEMP,
                    wanted[h].index, wanted[h].lanes);
   }
   return true;
}

static bool
place_arg(const struct fs_program *p, struct fs_alu *alu,
          const struct operand *operand, unsigned port_limit,
          struct fs_arg *arg)
{
   unsigned registers = operand->channels & ~operand->constants;

   *arg = (struct fs_arg){
      .first_channel = __builtin_ctz(registers ? registers : operand->channels),
      .swizzle = {R300_SWIZZLE_UNUSED, R300_SWIZZLE_UNUSED,
                  R300_SWIZZLE_UNUSED}};

   if (!registers)
      return place_constants(p, alu, operand, arg);

   struct fs_port wanted[2] = {{FS_FILE_NONE}, {FS_FILE_NONE}};
   bool first = true, presubtract = false;

   u_foreach_bit(c, registers) {
      const struct fs_src *src = operand->src[c];
      const struct fs_value *value = src->value;
      bool pending = fs_is_pending(value), neg = src->neg;

      if (pending) {
         neg ^= value->negate_presubtract && !src->abs;
         value = value->src[0].value;
      } else if (!claim_value(&wanted[fs_half_of_lane(value->lane)], value)) {
         return false;
      }

      if (!first &&
          (neg != arg->neg || src->abs != arg->abs || pending != presubtract ||
           (pending && fs_half_of_lane(value->lane) !=
                          fs_half_of_lane(arg->swizzle[arg->first_channel]))))
         return false;

      first = false;
      presubtract = pending;
      arg->neg = neg;
      arg->abs = src->abs;
      arg->swizzle[c] = value->lane;
   }

   if (operand->constants &&
       (!p->r500 || presubtract || !place_literals(operand, arg)))
      return false;
   if (presubtract)
      arg->source = R300_SEL_SRCP;
   else if (!place_registers(alu, wanted, port_limit, arg))
      return false;
   return p->r500 || util_is_power_of_two(operand->channels) ||
          r300_native_rgb_sel(arg->source, arg->swizzle) >= 0;
}

/* Next to other lanes, a zero may be read negated. */
static bool
risks_negative_zero(const struct fs_program *p, const struct operand *operand)
{
   unsigned zeros = 0;

   u_foreach_bit(c, operand->constants)
      zeros |= (operand->src[c]->value == p->zero) << c;
   return zeros && zeros != operand->channels;
}

static bool
place_half(const struct fs_program *p, struct fs_alu *alu, enum r300_half h)
{
   struct fs_half *half = &alu->half[h];
   const struct fs_value *value = half->value;
   struct operand operands[3];

   half->num_args = count_args(value, h);

   for (unsigned i = 0; i < half->num_args; i++) {
      struct operand *operand = &operands[i];

      operand->channels = operand->constants = 0;
      for (unsigned c = 0; c < (h == R300_HALF_RGB ? 3 : 1); c++) {
         const struct fs_src *src = fs_alu_operand(alu, h, i, c);
         if (!src)
            continue;

         operand->src[c] = src;
         operand->channels |= BITFIELD_BIT(c);
         operand->constants |= fs_is_constant(src) << c;
         if (fs_is_pending(src->value) && !place_presubtract(alu, src->value))
            return false;
      }
   }

   bool kill = value->home && value->home->kind == FS_REG_KILL;
   for (unsigned i = 0; i < half->num_args; i++) {
      /* A derivative is always of source 0. */
      unsigned limit = fs_is_derivative(value) && i != 1 ? 1 : FS_NUM_PORTS;

      if ((kill && risks_negative_zero(p, &operands[i])) ||
          !place_arg(p, alu, &operands[i], limit, &half->arg[i]))
         return false;
   }
   return true;
}

/* A scalar is stored again if the port that is free cannot reach its lane. */
static bool
has_room_for_scalars(const struct fs_alu *alu, bool in_any_lane)
{
   unsigned free_ports[2] = {0, 0};

   for (unsigned h = 0; h < 2; h++) {
      for (unsigned n = 0; n < FS_NUM_PORTS; n++)
         free_ports[h] += !alu->half[h].port[n].file;
   }
   return alu->num_scalars <= (in_any_lane ? MIN2(free_ports[0], free_ports[1])
                                           : free_ports[0] + free_ports[1]);
}

/* Makes the ports free again, and returns the halves that are in use. */
static unsigned
clear_operands(struct fs_alu *alu)
{
   unsigned halves = 0;

   for (unsigned h = 0; h < 2; h++) {
      alu->half[h] = (struct fs_half){alu->half[h].value};
      halves |= (alu->half[h].value != NULL) << h;
   }
   memset(alu->presubtracted, 0, sizeof(alu->presubtracted));
   alu->num_scalars = 0;
   return halves;
}

bool
fs_alu_add(const struct fs_program *p, struct fs_alu *alu,
           struct fs_value *pack, unsigned lane)
{
   struct fs_alu trial = *alu;
   unsigned lanes = 0;

   fs_foreach_member(member, pack) {
      unsigned own = member->home ? member->lanes : BITFIELD_BIT(lane);

      lanes |= own;
      u_foreach_bit(each, own)
         trial.result[each] = member;
   }

   unsigned halves = fs_halves_needed(pack, lanes);
   if (halves & BITFIELD_BIT(R300_HALF_ALPHA))
      trial.half[R300_HALF_ALPHA].value =
         fs_is_lanewise(pack) ? trial.result[FS_ALPHA_LANE] : pack;

   if (halves & BITFIELD_BIT(R300_HALF_RGB)) {
      if (trial.half[R300_HALF_RGB].value)
         halves |= clear_operands(&trial);
      else
         trial.half[R300_HALF_RGB].value = pack;
   }

   u_foreach_bit(h, halves) {
      if (!place_half(p, &trial, h))
         return false;
   }
   bool shares =
      alu->half[R300_HALF_RGB].value || alu->half[R300_HALF_ALPHA].value;
   if (trial.num_scalars &&
       !has_room_for_scalars(&trial, shares && p->spare_constants))
      return false;

   *alu = trial;
   return true;
}

bool
fs_fits_alone(const struct fs_program *p, struct fs_value *pack)
{
   struct fs_alu alu = {0};

   return fs_alu_add(p, &alu, pack, fs_is_dot(pack) ? 0 : FS_ALPHA_LANE);
}

struct fs_write
fs_alu_write(const struct fs_alu *alu, enum r300_half h)
{
   struct fs_write write = {0};

   u_foreach_bit(lane, fs_lanes_of_half(h)) {
      const struct fs_value *value = alu->result[lane];
      if (!value)
         continue;

      bool sink = fs_is_sink(value->home);
      write.reg = value->home;
      write.sink_lanes |= sink << lane;
      write.temp_lanes |= (!sink || value->num_uses) << lane;
   }
   return write;
}

bool
fs_alu_must_wait(const struct fs_alu *before, const struct fs_alu *alu)
{
   for (unsigned lane = 0; lane < 4; lane++) {
      const struct fs_value *value = alu->presubtracted[lane];
      const struct fs_value *written = before->result[lane];

      if (!value || !written)
         continue;

      fs_foreach_src(src, value) {
         if (src->value->home == written->home)
            return true;
      }
   }
   return false;
}

const struct fs_reg *
fs_lookup_dest(const struct fs_program *p, const struct fs_lookup *lookup,
               unsigned *lanes)
{
   const struct fs_reg *reg = NULL;

   *lanes = 0;
   for (unsigned c = 0; c < 4; c++) {
      if (lookup->texel[c]) {
         reg = lookup->texel[c]->home;
         *lanes |= p->r500 ? lookup->texel[c]->lanes : FS_ALL_LANES;
      }
   }
   return reg;
}

struct fs_reg *
fs_lookup_src(const struct fs_program *p, const struct fs_value *lookup,
              unsigned which, unsigned *lanes)
{
   const struct fs_src *src = &lookup->src[4 * which];
   unsigned channels = lookup->lookup->channels;

   *lanes = channels;
   if (p->r500 && lookup->lookup->op != R300_TEX_KILL) {
      *lanes = 0;
      u_foreach_bit(c, channels)
         *lanes |= BITFIELD_BIT(src[c].value->lane);
   }
   return src[__builtin_ctz(channels)].value->home;
}
