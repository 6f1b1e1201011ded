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

static bool
claim_port(struct fs_port *port, const struct fs_value *value)
{
   if (port->file && port->reg != value->home)
      return false;

   port->file = FS_FILE_TEMP;
   port->reg = value->home;
   port->lanes |= BITFIELD_BIT(value->lane);
   return true;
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

   if (!claim_port(&half->port[0], a))
      return false;
   if (value->presubtract == FS_PRESUB_BIAS ||
       value->presubtract == FS_PRESUB_INV)
      return true;
   if (c->op != FS_CONSTANT)
      return claim_port(&half->port[1], c);

   if (!half->port[1].file)
      half->port[1].file = FS_FILE_PENDING_PRESUBTRACT;
   return half->port[1].file == FS_FILE_PENDING_PRESUBTRACT;
}

static bool
place_presubtracts(struct fs_alu *alu, const struct fs_value *value)
{
   fs_foreach_src(src, value) {
      if (fs_is_pending(src->value) && !place_presubtract(alu, src->value))
         return false;
   }
   return true;
}

/* The port that has a register already, or else the highest free one; or -1. */
static int
find_port(const struct fs_half *half, const struct fs_reg *reg)
{
   int found = -1;

   for (int n = 0; n < FS_NUM_PORTS; n++) {
      if (!half->port[n].file)
         found = n;
      else if (half->port[n].reg == reg)
         return n;
   }
   return found;
}

/* The same for an argument that reads through both ports of a source. */
static int
find_ports(const struct fs_alu *alu, const struct fs_reg *const wanted[2])
{
   int found = -1, most = 0;

   for (int n = 0; n < FS_NUM_PORTS; n++) {
      int matches = 0;

      for (unsigned h = 0; h < 2; h++) {
         const struct fs_port *port = &alu->half[h].port[n];
         matches += port->reg == wanted[h] ? 1 : port->file ? -2 : 0;
      }
      if (matches >= most) {
         most = matches;
         found = n;
      }
   }
   return found;
}

/* The lane that is read for a value, of a register or of the presubtract. */
static unsigned
lane_read(const struct fs_value *value)
{
   return fs_is_pending(value) ? value->src[0].value->lane : value->lane;
}

static bool
is_read_negated(const struct fs_src *src)
{
   return src->neg != (fs_is_pending(src->value) &&
                       src->value->negate_presubtract && !src->abs);
}

/* For an argument that has one value in all its channels. */
static inline bool
place_scalar(struct fs_alu *alu, const struct fs_src *src, bool first_source,
             struct fs_arg *arg)
{
   const struct fs_value *value = src->value;

   *arg = (struct fs_arg){.neg = src->neg, .abs = src->abs, .value = value};

   if (value->op == FS_CONSTANT) {
      bool stored = value->swizzle == R300_SWIZZLE_UNUSED;

      memset(arg->swizzle, value->swizzle, sizeof(arg->swizzle));
      arg->kind = stored ? FS_ARG_SCALAR : FS_ARG_PLACED;
      alu->num_scalars += stored;
      return true;
   }

   memset(arg->swizzle, (int)lane_read(value), sizeof(arg->swizzle));
   if (fs_is_pending(value)) {
      arg->source = R300_SEL_SRCP;
      arg->neg = is_read_negated(src);
      return true;
   }

   struct fs_half *half = &alu->half[fs_half_of_lane(value->lane)];
   int n = first_source ? 0 : find_port(half, value->home);
   arg->source = n;
   return n >= 0 && claim_port(&half->port[n], value);
}

/* An RGB argument with different values. */
struct vector {
   const struct fs_src *src[3];
   unsigned channels, constants;
};

/* R500 can have 0, 0.5 or 1 in any channel, under the argument's modifier. */
static bool
place_literals(const struct fs_program *p, const struct vector *vector,
               struct fs_arg *arg)
{
   u_foreach_bit(c, vector->constants) {
      const struct fs_src *src = vector->src[c];

      if (!p->r500 || !fs_is_swizzle_literal(src) ||
          (src->neg != arg->neg && src->value != p->zero))
         return false;
      arg->swizzle[c] = src->value->swizzle;
   }
   return true;
}

/* mix(k, x, t) reads the constant that the presubtract has fetched. */
static bool
share_presubtract_constant(const struct fs_alu *alu,
                           const struct vector *vector, struct fs_arg *arg)
{
   if (alu->half[R300_HALF_RGB].port[1].file != FS_FILE_PENDING_PRESUBTRACT)
      return false;

   unsigned negated = 0;
   u_foreach_bit(c, vector->channels) {
      if (!alu->presubtracted[c])
         return false;

      struct fs_src fetched = fs_presubtract_constant(alu->presubtracted[c]);
      if (fetched.value != vector->src[c]->value)
         return false;
      negated |= (fetched.neg != vector->src[c]->neg) << c;
   }
   if (negated && negated != vector->channels)
      return false;

   *arg =
      (struct fs_arg){FS_ARG_SHARED, R300_SEL_SRC1, {0, 1, 2}, .neg = negated};
   return true;
}

static bool
place_constants(const struct fs_program *p, struct fs_alu *alu,
                const struct vector *vector, struct fs_arg *arg)
{
   u_foreach_bit(c, vector->channels) {
      if (vector->src[c]->abs)
         return false;
      arg->neg |= vector->src[c]->neg;
   }

   if (place_literals(p, vector, arg) ||
       share_presubtract_constant(alu, vector, arg))
      return true;

   struct fs_port *ports = alu->half[R300_HALF_RGB].port;
   for (unsigned n = FS_NUM_PORTS; n--;) {
      if (!ports[n].file) {
         ports[n].file = FS_FILE_PENDING;
         *arg = (struct fs_arg){FS_ARG_VECTOR, .source = n};
         return true;
      }
   }
   return false;
}

/* All channels come from the presubtract of one half. */
static bool
place_pending(const struct vector *vector, struct fs_arg *arg)
{
   arg->source = R300_SEL_SRCP;

   u_foreach_bit(c, vector->channels) {
      if (!fs_is_pending(vector->src[c]->value) ||
          fs_half_of_lane(arg->swizzle[c]) !=
             fs_half_of_lane(lane_read(arg->value)))
         return false;
   }
   return true;
}

static bool
place_registers(struct fs_alu *alu, const struct vector *vector,
                bool first_source, struct fs_arg *arg)
{
   unsigned registers = vector->channels & ~vector->constants;
   const struct fs_src *first = vector->src[__builtin_ctz(registers)];
   const struct fs_reg *wanted[2] = {NULL, NULL};

   arg->value = first->value;
   arg->neg = is_read_negated(first);
   arg->abs = first->abs;

   u_foreach_bit(c, registers) {
      const struct fs_src *src = vector->src[c];

      if (is_read_negated(src) != arg->neg || src->abs != arg->abs ||
          fs_is_pending(src->value) != fs_is_pending(first->value))
         return false;
      arg->swizzle[c] = lane_read(src->value);
      wanted[fs_half_of_lane(src->value->lane)] = src->value->home;
   }
   if (fs_is_pending(first->value))
      return place_pending(vector, arg);

   enum r300_half h = fs_half_of_lane(first->value->lane);
   int n = first_source ? 0
           : wanted[!h] ? find_ports(alu, wanted)
                        : find_port(&alu->half[h], wanted[h]);
   if (n < 0)
      return false;

   arg->source = n;
   u_foreach_bit(c, registers) {
      const struct fs_value *value = vector->src[c]->value;
      if (!claim_port(&alu->half[fs_half_of_lane(value->lane)].port[n], value))
         return false;
   }
   return true;
}

/* Next to other lanes, a zero may be read negated. */
static bool
risks_negative_zero(const struct fs_program *p, const struct fs_alu *alu,
                    const struct vector *vector)
{
   const struct fs_reg *dest = alu->half[R300_HALF_RGB].value->home;

   if (dest && dest->kind == FS_REG_KILL) {
      u_foreach_bit(c, vector->constants) {
         if (vector->src[c]->value == p->zero)
            return true;
      }
   }
   return false;
}

static bool
place_vector(const struct fs_program *p, struct fs_alu *alu,
             struct vector *vector, bool first_source, struct fs_arg *arg)
{
   *arg = (struct fs_arg){.swizzle = {R300_SWIZZLE_UNUSED, R300_SWIZZLE_UNUSED,
                                      R300_SWIZZLE_UNUSED}};

   vector->channels = vector->constants = 0;
   for (unsigned c = 0; c < 3; c++) {
      if (vector->src[c]) {
         vector->channels |= BITFIELD_BIT(c);
         vector->constants |= fs_is_constant(vector->src[c]) << c;
      }
   }

   if (risks_negative_zero(p, alu, vector))
      return false;
   if (vector->constants == vector->channels)
      return place_constants(p, alu, vector, arg);
   return place_registers(alu, vector, first_source, arg) &&
          place_literals(p, vector, arg) &&
          (p->r500 || r300_native_rgb_sel(arg->source, arg->swizzle) >= 0);
}

static bool
is_same_or_unused(const struct fs_src *src, const struct fs_src *first)
{
   return !src || (src->value == first->value && fs_same_modifiers(src, first));
}

/* A derivative is always of source 0. */
static bool
needs_first_source(const struct fs_value *value, unsigned arg)
{
   return fs_is_derivative(value) && arg != 1;
}

static bool
place_rgb(const struct fs_program *p, struct fs_alu *alu)
{
   struct fs_half *half = &alu->half[R300_HALF_RGB];
   const struct fs_value *value = half->value;

   half->num_args = fs_is_lanewise(value) ? value->num_srcs
                    : fs_is_dot(value)    ? 2 + (value->op == FS_D2A)
                                          : 0;

   for (unsigned i = 0; i < half->num_args; i++) {
      bool first_source = needs_first_source(value, i);
      struct vector vector;

      for (unsigned c = 0; c < 3; c++)
         vector.src[c] = fs_rgb_operand(alu, i, c);

      const struct fs_src *first = vector.src[0]   ? vector.src[0]
                                   : vector.src[1] ? vector.src[1]
                                                   : vector.src[2];
      bool scalar = is_same_or_unused(vector.src[1], first) &&
                    is_same_or_unused(vector.src[2], first);

      if (scalar ? !place_scalar(alu, first, first_source, &half->arg[i])
                 : !place_vector(p, alu, &vector, first_source, &half->arg[i]))
         return false;
   }
   return true;
}

static bool
place_alpha(struct fs_alu *alu)
{
   struct fs_half *half = &alu->half[R300_HALF_ALPHA];
   const struct fs_value *value = half->value;
   unsigned first = value->op == FS_DP4 ? 6
                    : fs_is_dot(value)  ? value->num_srcs
                                        : 0;

   half->num_args = value->num_srcs - first;

   for (unsigned i = 0; i < half->num_args; i++) {
      if (!place_scalar(alu, &value->src[first + i],
                        needs_first_source(value, i), &half->arg[i]))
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

static bool
place_pack(const struct fs_program *p, struct fs_alu *alu,
           struct fs_value *pack, unsigned lane)
{
   struct fs_half *rgb = &alu->half[R300_HALF_RGB],
                  *alpha = &alu->half[R300_HALF_ALPHA];
   bool shares = rgb->value || alpha->value;
   unsigned lanes = 0;

   fs_foreach_member(member, pack) {
      unsigned own = member->home ? member->lanes : BITFIELD_BIT(lane);

      lanes |= own;
      u_foreach_bit(each, own)
         alu->result[each] = member;
      if (member->reads_presubtract && !place_presubtracts(alu, member))
         return false;
   }

   unsigned halves = fs_halves_needed(pack, lanes);
   if (halves & BITFIELD_BIT(R300_HALF_RGB)) {
      rgb->value = rgb->value ? rgb->value : pack;
      if (!place_rgb(p, alu))
         return false;
   }
   if (halves & BITFIELD_BIT(R300_HALF_ALPHA)) {
      alpha->value = fs_is_lanewise(pack) ? alu->result[FS_ALPHA_LANE] : pack;
      if (!place_alpha(alu))
         return false;
   }
   return !alu->num_scalars ||
          has_room_for_scalars(alu, shares && p->spare_constants);
}

/* Gives back what the RGB half's constants have reserved. Its registers keep
 * their ports, as more lanes will read no fewer of them.
 */
static void
release_constants(struct fs_alu *alu)
{
   struct fs_half *rgb = &alu->half[R300_HALF_RGB];

   for (const struct fs_arg *arg = rgb->arg; arg != rgb->arg + rgb->num_args;
        arg++) {
      alu->num_scalars -= arg->kind == FS_ARG_SCALAR;
      if (arg->kind == FS_ARG_VECTOR)
         rgb->port[arg->source].file = FS_FILE_NONE;
   }
}

bool
fs_alu_add(const struct fs_program *p, struct fs_alu *alu,
           struct fs_value *pack, unsigned lane)
{
   static const struct fs_alu empty;
   struct fs_alu saved;
   const struct fs_alu *before = &empty;

   if (alu->half[R300_HALF_RGB].value || alu->half[R300_HALF_ALPHA].value) {
      saved = *alu;
      before = &saved;
   }

   if (fs_half_of_lane(pack->home ? pack->lane : lane) == R300_HALF_RGB)
      release_constants(alu);
   if (place_pack(p, alu, pack, lane))
      return true;

   *alu = *before;
   return false;
}

bool
fs_fits_alone(const struct fs_program *p, struct fs_value *pack)
{
   struct fs_alu alu = {0};

   return place_pack(p, &alu, pack, fs_is_dot(pack) ? 0 : FS_ALPHA_LANE);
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
