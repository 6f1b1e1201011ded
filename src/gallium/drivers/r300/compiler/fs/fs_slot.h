/* SPDX-License-Identifier: MIT */

/* Instructions as the hardware has them, but for their encoding. */

#pragma once

#include "fs_ir.h"

#define FS_NUM_PORTS 3

enum __attribute__((packed)) fs_file {
   FS_FILE_NONE,
   FS_FILE_TEMP,
   FS_FILE_CONSTANT,
   FS_FILE_INLINE, /* R500: `index` is a 7-bit float */

   /* Until constants are placed. */
   FS_FILE_PENDING,
   FS_FILE_PENDING_PRESUBTRACT,
};

/* An RGB port fetches three lanes of a register, and an alpha port the fourth.
 * The two with the same number make up one source.
 */
struct fs_port {
   enum fs_file file;
   uint8_t lanes;  /* those of a temporary that are used */
   uint16_t index; /* of a constant */
   const struct fs_reg *reg;
};

enum __attribute__((packed)) fs_arg_kind {
   FS_ARG_PLACED,
   FS_ARG_SCALAR, /* a constant that may take any free port */
   FS_ARG_VECTOR, /* constants that have a pending RGB port */
   FS_ARG_SHARED, /* the constants that the RGB presubtract fetches */
};

struct fs_arg {
   enum fs_arg_kind kind;
   uint8_t source; /* enum r300_sel */

   uint8_t swizzle[3]; /* the alpha half has only the first */
   bool neg, abs;
   const struct fs_value *value; /* what one of its channels reads */
};

struct fs_half {
   /* One of the values that it works on; NULL if it is idle. A dot product or
    * a transcendental is in both halves if its result crosses over.
    */
   struct fs_value *value;
   struct fs_arg arg[3];
   uint8_t num_args;
   enum fs_presubtract presubtract;
   struct fs_port port[FS_NUM_PORTS];
};

enum __attribute__((packed)) fs_slot_kind {
   FS_SLOT_ALU,
   FS_SLOT_LOOKUP,
   FS_SLOT_FLOW,
};

struct fs_alu {
   struct fs_half half[2];
   struct fs_value *result[4];        /* by lane */
   struct fs_value *presubtracted[4]; /* by lane */
   unsigned num_scalars;
};

struct fs_slot {
   enum fs_slot_kind kind;
   bool ends_group; /* the last of the lookups that are issued together */
   source_loc loc;
   union {
      struct fs_alu alu;
      struct fs_value *lookup;
      struct fs_flow flow;
   };
};

#define fs_foreach_slot(slot, p)                                        \
   for (struct fs_slot **slot##_at = (p)->slots.data, *slot;            \
        slot##_at && slot##_at != (p)->slots.data + (p)->slots.count && \
        (slot = *slot##_at);                                            \
        slot##_at++)

static inline enum r300_half
fs_half_of_lane(unsigned lane)
{
   return lane == FS_ALPHA_LANE ? R300_HALF_ALPHA : R300_HALF_RGB;
}

static inline unsigned
fs_lanes_of_half(enum r300_half h)
{
   return h == R300_HALF_ALPHA ? BITFIELD_BIT(FS_ALPHA_LANE) : FS_RGB_LANES;
}

/* Whether a reader would have to presubtract a value. */
static inline bool
fs_is_pending(const struct fs_value *value)
{
   return value->presubtract && !value->done;
}

static inline struct fs_slot *
fs_append_slot(struct fs_program *p, enum fs_slot_kind kind, source_loc loc)
{
   struct fs_slot *slot = arena_new(p->arena, struct fs_slot);

   slot->kind = kind;
   slot->loc = loc;
   util_dynarray_append(p->arena, &p->slots, slot);
   return slot;
}

static inline const struct fs_slot *
fs_slot_after(const struct fs_program *p, unsigned i)
{
   return i + 1 < p->slots.count ? p->slots.data[i + 1] : NULL;
}

/* A bit for each half that it takes to compute a value into those lanes. */
unsigned fs_halves_needed(const struct fs_value *value, unsigned lanes);

/* Adds a pack if its operands fit. A homeless value is computed in `lane`. If
 * the half is in use, the caller has checked that operation and home agree.
 */
bool fs_alu_add(const struct fs_program *p, struct fs_alu *alu,
                struct fs_value *pack, unsigned lane);

bool fs_fits_alone(const struct fs_program *p, struct fs_value *pack);

/* What a channel of an RGB argument reads, or NULL. */
static inline const struct fs_src *
fs_rgb_operand(const struct fs_alu *alu, unsigned arg, unsigned channel)
{
   const struct fs_value *value = alu->half[R300_HALF_RGB].value;

   if (fs_is_lanewise(value))
      return alu->result[channel] ? &alu->result[channel]->src[arg] : NULL;
   if (value->op == FS_D2A && (arg == 2 || channel == 2))
      return arg == channel ? &value->src[4] : NULL;
   return &value->src[2 * channel + arg];
}

/* The constant that a presubtracted value adds to its register. */
static inline struct fs_src
fs_presubtract_constant(const struct fs_value *value)
{
   return fs_negate(value->src[2], value->negate_presubtract);
}

/* What a half writes. The masks are lanes of the whole register. */
struct fs_write {
   const struct fs_reg *reg; /* NULL if nothing */
   unsigned temp_lanes, sink_lanes;
};

struct fs_write fs_alu_write(const struct fs_alu *alu, enum r300_half h);

/* Whether `alu` presubtracts what `before` writes, which takes an idle cycle.
 */
bool fs_alu_must_wait(const struct fs_alu *before, const struct fs_alu *alu);

/* The register that a lookup writes, and its lanes; NULL for a kill. */
const struct fs_reg *fs_lookup_dest(const struct fs_program *p,
                                    const struct fs_lookup *lookup,
                                    unsigned *lanes);

/* The register of the coordinate (0) or a gradient (1, 2), and its lanes. */
struct fs_reg *fs_lookup_src(const struct fs_program *p,
                             const struct fs_value *lookup, unsigned which,
                             unsigned *lanes);

/* fs_block_end.c */

/* For a block whose slots begin at `start`. */
void fs_resolve_staging(struct fs_program *p, const struct fs_block *block,
                        unsigned start);
void fs_append_flow(struct fs_program *p, struct fs_flow flow);

/* fs_emit_alu.c */

static inline unsigned
fs_physical(const struct fs_program *p, const struct fs_reg *reg)
{
   return p->allocation[reg->storage->index].index;
}

/* Leaves out what depends on the neighbouring instructions. */
void fs_emit_alu(const struct fs_program *p, const struct fs_alu *alu,
                 struct r300_fs_inst *inst);
