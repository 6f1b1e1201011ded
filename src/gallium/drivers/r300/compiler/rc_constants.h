/* SPDX-License-Identifier: MIT */

/* A constant file: which scalar the CPU puts in each lane of each register.
 *
 * Nothing has a fixed place. A back end asks for one register that holds the
 * scalars an instruction reads together, and gets one that has them already,
 * or has room for the rest, or a new one. Asking for the widest groups first
 * packs best.
 */

#pragma once

#include "util/u_dynarray.h"

struct nir_instr;

enum rc_constant_kind {
   RC_CONSTANT_UNUSED,
   RC_CONSTANT_LITERAL, /* `id` is the bits of a float that is not negative */
   RC_CONSTANT_UNIFORM, /* `id` is an offset into uniform storage */
   RC_CONSTANT_STATE,   /* `id` is the index of a load_state */
};

struct rc_constant {
   uint8_t kind;
   bool negate;
   uint32_t id;
};

/* For a def of which rc_is_constant() holds. */
struct rc_constant rc_constant_for_def(const struct nir_instr *def,
                                       bool negate);

static inline struct rc_constant
rc_constant_for_float(float value)
{
   return (struct rc_constant){.kind = RC_CONSTANT_LITERAL,
                               .negate = value < 0,
                               .id = fui(value) & INT32_MAX};
}

/* Whether two scalars are the same but for their signs. */
static inline bool
rc_constant_same_source(struct rc_constant a, struct rc_constant b)
{
   return a.id == b.id && a.kind == b.kind;
}

struct rc_constant_reg {
   struct rc_constant lane[4];
   uint8_t used;
   uint64_t summary; /* a bit for each scalar, to pass over most registers */
};

/* Begin with `struct rc_constants file = {arena};`. It grows past any chip's
 * limit: the caller compares regs.count with that.
 */
struct rc_constants {
   struct arena *arena;
   util_dynarray(struct rc_constant_reg) regs;
};

struct rc_constant_request {
   /* What each channel of an operand is to read; RC_CONSTANT_UNUSED if
    * anything will do. A scalar may be named more than once.
    */
   struct rc_constant channel[4];

   /* The swizzles that the operand can have, as a lane for each channel, best
    * first. With none given, a channel can read any lane in `lanes`.
    */
   const uint8_t (*swizzles)[4];
   uint8_t num_swizzles;
   uint8_t lanes;

   /* Each channel has a negation of its own, rather than one for all. */
   bool negate_each;
};

struct rc_constant_place {
   uint32_t index;
   uint8_t lane[4]; /* for each channel that was asked for */
   uint8_t swizzle; /* which of the request's swizzles that is */
   uint8_t negate;  /* the channels that the operand must negate */
};

/* The request must be one that an empty register can meet. */
struct rc_constant_place rc_constants_add(struct rc_constants *file,
                                          const struct rc_constant_request *);

/* Appends `count` empty registers and returns the first. An indexed array is
 * laid out in them with rc_constants_set(), before any request is made, so
 * that direct reads find its elements and other scalars fill its gaps.
 */
unsigned rc_constants_reserve(struct rc_constants *file, unsigned count);
void rc_constants_set(struct rc_constants *file, unsigned index, unsigned lane,
                      struct rc_constant scalar);
