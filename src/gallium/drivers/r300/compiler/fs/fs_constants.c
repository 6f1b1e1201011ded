/* SPDX-License-Identifier: MIT */

/* Gives constants their registers, once it is known which are read together.
 * Vectors go first, and scalars are then found among them or fill the gaps.
 */

#include "amd/r300/r300_float.h"

#include "fs_slot.h"

static struct rc_constant
signed_constant(const struct fs_src *src)
{
   struct rc_constant constant = src->value->constant->scalar;

   constant.negate = src->neg;
   return constant;
}

/* The code of an inline constant of R500, or 0. */
static unsigned
inline_code(const struct fs_program *p, const struct rc_constant *constant)
{
   return p->r500 && constant->kind == RC_CONSTANT_LITERAL
             ? r500_inline_const(uif(constant->id))
             : 0;
}

static bool
reads_presubtract(const struct fs_arg *arg, enum r300_half h)
{
   return arg->source == R300_SEL_SRCP &&
          fs_half_of_lane(arg->value->src[0].value->lane) == h;
}

/* The port has the negation of the constant that is to be added: -k - x is the
 * negation of x + k.
 */
static void
negate_presubtract(struct fs_alu *alu, enum r300_half h)
{
   alu->half[h].presubtract = FS_PRESUB_SUB;

   for (unsigned reader = 0; reader < 2; reader++) {
      struct fs_half *half = &alu->half[reader];

      for (struct fs_arg *arg = half->arg; arg != half->arg + half->num_args;
           arg++) {
         if (reads_presubtract(arg, h))
            arg->neg ^= !arg->abs;
         else if (arg->kind == FS_ARG_SHARED)
            arg->neg ^= h == R300_HALF_RGB;
      }
   }
}

static void
place_presubtracted(struct fs_program *p, struct fs_alu *alu, enum r300_half h)
{
   struct rc_constant_request request = {.swizzles = fs_native_swizzles,
                                         .num_swizzles = 1};
   const struct rc_constant *first = NULL;
   bool repeats = true, negate;

   u_foreach_bit(lane, fs_lanes_of_half(h)) {
      if (!alu->presubtracted[lane])
         continue;

      struct fs_src src = fs_presubtract_constant(alu->presubtracted[lane]);
      struct rc_constant *constant = &request.channel[lane];

      *constant = signed_constant(&src);
      first = first ? first : constant;
      repeats &= constant->kind == first->kind && constant->id == first->id &&
                 constant->negate == first->negate;
   }

   assert(first);
   struct fs_port *port = &alu->half[h].port[1];
   if (repeats && inline_code(p, first)) {
      *port = (struct fs_port){FS_FILE_INLINE, .index = inline_code(p, first)};
      negate = first->negate;
   } else {
      struct rc_constant_place place =
         rc_constants_add(&p->stage->constants, &request);
      *port = (struct fs_port){FS_FILE_CONSTANT, .index = place.index};
      negate = place.negate;
   }

   if (negate)
      negate_presubtract(alu, h);
}

static void
place_vector(struct fs_program *p, struct fs_alu *alu, unsigned i)
{
   struct fs_half *half = &alu->half[R300_HALF_RGB];
   struct fs_arg *arg = &half->arg[i];
   struct rc_constant_request request = {
      .swizzles = fs_native_swizzles,
      .num_swizzles = p->r500 ? 0 : FS_NUM_RGB_SWIZZLES,
      .lanes = FS_RGB_LANES,
   };

   for (unsigned c = 0; c < 3; c++) {
      const struct fs_src *src = fs_rgb_operand(alu, i, c);
      if (src)
         request.channel[c] = signed_constant(src);
   }

   struct rc_constant_place place =
      rc_constants_add(&p->stage->constants, &request);
   half->port[arg->source] =
      (struct fs_port){FS_FILE_CONSTANT, .index = place.index};
   arg->neg = place.negate;
   for (unsigned c = 0; c < 3; c++) {
      arg->swizzle[c] =
         request.channel[c].kind ? place.lane[c] : R300_SWIZZLE_UNUSED;
   }
}

/* A port of the half that has this register, or else is free; -1 if none. */
static int
find_port(const struct fs_half *half, enum fs_file file, unsigned index)
{
   int found = -1;

   for (int n = 0; n < FS_NUM_PORTS; n++) {
      if (half->port[n].file == file && half->port[n].index == index)
         return n;
      if (!half->port[n].file && found < 0)
         found = n;
   }
   return found;
}

/* Looks where the scalar was last found, and otherwise asks the file. */
static void
locate_scalar(struct fs_program *p, struct fs_constant *constant,
              unsigned lanes)
{
   if (constant->located && lanes >> constant->place.lane[0] & 1)
      return;

   constant->located = true;
   constant->place = rc_constants_add(
      &p->stage->constants, &(struct rc_constant_request){
                               .channel = {constant->scalar}, .lanes = lanes});
}

static void
place_scalar(struct fs_program *p, struct fs_alu *alu, struct fs_arg *arg)
{
   struct fs_constant *constant = arg->value->constant;
   struct fs_port port = {FS_FILE_INLINE,
                          .index = inline_code(p, &constant->scalar)};
   unsigned lanes = 0;

   for (unsigned h = 0; h < 2; h++) {
      if (find_port(&alu->half[h], FS_FILE_NONE, 0) >= 0)
         lanes |= fs_lanes_of_half(h);
   }

   unsigned lane = util_last_bit(lanes) - 1;
   if (!port.index) {
      locate_scalar(p, constant, lanes);
      port = (struct fs_port){FS_FILE_CONSTANT, .index = constant->place.index};
      lane = constant->place.lane[0];
      arg->neg ^= constant->place.negate && !arg->abs;
   }

   struct fs_half *half = &alu->half[fs_half_of_lane(lane)];
   arg->source = find_port(half, port.file, port.index);
   half->port[arg->source] = port;
   memset(arg->swizzle, (int)lane, sizeof(arg->swizzle));
}

static void
place_vectors(struct fs_program *p, struct fs_alu *alu)
{
   const struct fs_half *rgb = &alu->half[R300_HALF_RGB];

   for (unsigned i = 0; i < rgb->num_args; i++) {
      if (rgb->arg[i].kind == FS_ARG_VECTOR)
         place_vector(p, alu, i);
   }
   for (unsigned h = 0; h < 2; h++) {
      if (alu->half[h].port[1].file == FS_FILE_PENDING_PRESUBTRACT)
         place_presubtracted(p, alu, h);
   }
}

static void
place_scalars(struct fs_program *p, struct fs_alu *alu)
{
   for (unsigned h = 0; h < 2; h++) {
      for (unsigned i = 0; i < alu->half[h].num_args; i++) {
         struct fs_arg *arg = &alu->half[h].arg[i];

         if (arg->kind == FS_ARG_SCALAR)
            place_scalar(p, alu, arg);
      }
   }
}

void
fs_place_constants(struct fs_program *p)
{
   fs_foreach_slot(slot, p) {
      if (slot->kind == FS_SLOT_ALU)
         place_vectors(p, &slot->alu);
   }
   fs_foreach_slot(slot, p) {
      if (slot->kind == FS_SLOT_ALU && slot->alu.num_scalars)
         place_scalars(p, &slot->alu);
   }
   p->stage->usage[RC_CONSTANTS].used = p->stage->constants.regs.count;
}
