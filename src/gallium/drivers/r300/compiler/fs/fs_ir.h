/* SPDX-License-Identifier: MIT */

/* The fragment back end's program: scalar values, and where they live.
 *
 * A value is one lane of one hardware operation, still in SSA form. Its *home*
 * is a lane of a virtual register. The home decides which half of the ALU
 * computes it: lanes 0 to 2 the RGB half, lane 3 the alpha half. Values that
 * one RGB operation is meant to compute together form a *pack*. A value that
 * nobody needs in any particular place stays homeless until it is scheduled,
 * and goes wherever the slot has room.
 */

#pragma once

#include "gallium/drivers/r300/compiler/rc_backend.h"
#include "gallium/drivers/r300/compiler/rc_regalloc.h"

#define FS_ALPHA_LANE 3
#define FS_RGB_LANES 0x7
#define FS_ALL_LANES 0xf

/* The operations of the hardware take their sources in its order. */
enum __attribute__((packed)) fs_op {
   /* Either half, each lane by itself. */
   FS_MAD,
   FS_MIN,
   FS_MAX,
   FS_CMP,
   FS_CND,
   FS_FRC,
   FS_DDX,
   FS_DDY,

   /* The RGB half. The sources are pairs of factors; D2A then has an addend. */
   FS_D2A,
   FS_DP3,
   FS_DP4,

   /* The alpha half. */
   FS_EX2,
   FS_LG2,
   FS_RCP,
   FS_RSQ,
   FS_SIN,
   FS_COS,

   /* Pairs of factors that need several operations. Planning expands these. */
   FS_SUM,

   /* The sources are s, t, r and q, then the same for each gradient. */
   FS_LOOKUP,

   /* These are in no block's list. */
   FS_TEXEL,
   FS_INPUT,
   FS_PHI,
   FS_CONSTANT,
};

/* Before R500: the swizzles of an RGB argument, besides repeating one lane. */
#define FS_NUM_RGB_SWIZZLES 3 /* these read no alpha */
#define FS_NUM_NATIVE_SWIZZLES 4
extern const uint8_t fs_native_swizzles[FS_NUM_NATIVE_SWIZZLES][4];

enum __attribute__((packed)) fs_presubtract {
   FS_PRESUB_NONE,
   FS_PRESUB_BIAS, /* 1 - 2 * src0 */
   FS_PRESUB_SUB,  /* src1 - src0 */
   FS_PRESUB_ADD,  /* src1 + src0 */
   FS_PRESUB_INV,  /* 1 - src0 */
};

struct fs_src {
   struct fs_value *value;
   bool neg, abs;
};

enum __attribute__((packed)) fs_reg_kind {
   FS_REG_TEMP,
   FS_REG_KILL,    /* tested by TEXKILL, which takes -0 for negative */
   FS_REG_STAGING, /* collects a block's values for the phis in `target` */

   /* Sinks. A value in one is also written to a temporary if it has readers. */
   FS_REG_COLOR,
   FS_REG_DEPTH,
   FS_REG_TEST, /* the ALU result, which decides a branch */
};

struct fs_reg {
   enum fs_reg_kind kind;
   uint8_t taken; /* lanes that cannot be given away */
   uint8_t render_target;
   uint8_t overwritten; /* lanes that `staging` has been written in so far */
   bool conflicts;      /* a staging register cannot be its own target */
   uint32_t index;
   struct fs_value *lane[4];
   struct fs_reg *target, *staging;
   struct fs_reg *storage; /* itself, or the target that it is merged with */
};

struct fs_lookup {
   enum r300_tex_op op;
   uint8_t sampler;
   uint8_t channels; /* the coordinates that matter; the rest are zero */
   bool unscaled;
   struct fs_value *texel[4];
};

struct fs_constant {
   struct rc_constant scalar; /* never negated */
   bool located; /* `place` is where it was last found as a scalar */
   struct rc_constant_place place;
};

struct fs_value {
   enum fs_op op;
   uint8_t num_srcs;
   int8_t scale; /* the output modifier, as a power of two */
   bool saturate;
   source_loc loc;
   struct fs_src *src;
   struct fs_lookup *lookup;

   /* The lanes of the home that are written, and the one that is read. */
   struct fs_reg *home;
   uint8_t lanes, lane;
   uint8_t swizzle; /* of a constant: 0, 0.5, 1 or R300_SWIZZLE_UNUSED */

   /* If set, a reader can compute the value itself, by presubtract. */
   enum fs_presubtract presubtract;
   bool negate_presubtract;

   /* What is known of the readers. An export does not count as a use. */
   uint8_t num_exports; /* 2 for any more than one */
   bool feeds_lookup;
   bool escapes; /* another block reads it */
   uint32_t num_uses;
   uint8_t signs; /* these two: see fs_signs.c */
   bool negated;

   /* For planning. */
   bool planned;        /* its pack has been formed */
   bool needs_register; /* some reader cannot presubtract */

   struct fs_block *block;
   struct fs_value *prev, *next;
   struct fs_value *pack; /* the next member, in a ring */

   union {
      struct fs_edge *users;   /* of an instruction, while it is scheduled */
      struct fs_value *source; /* of a texel: the lookup */
      struct fs_constant *constant;
      uint32_t input_slot;
   };

   /* What this is a copy of, and the latest copy of this. */
   struct fs_value *original, *copy;

   /* Bit n says that this depends on the value whose index is n less. */
   uint64_t ancestors;
   uint32_t index;

   /* Values that apply the same operations to the same vectors have the same
    * family. Neighbours in a family are siblings: most likely, they were one
    * vector in the source.
    */
   uint32_t family;
   struct fs_value *sibling; /* the one before */
   uint32_t vector;          /* the same for all siblings */
   uint8_t num_siblings;     /* itself included */

   /* For scheduling. */
   bool follows_lookup, reads_presubtract;
   uint8_t halves; /* that its pack needs */
   uint32_t earliest,
      phase; /* the first phase that it can be in, and the last */
   uint32_t height, rank;
   uint32_t waiting; /* for this many sources */
   bool released;    /* its users no longer wait for it */
   bool wanted;      /* a user cannot presubtract it after all */
   bool done;        /* it is in its home */
};

/* At the end of its block, `src` must be in the home of `target`: a phi, or
 * the stand-in for a lane of a sink.
 */
struct fs_export {
   struct fs_value *target;
   struct fs_src src;
};

enum __attribute__((packed)) fs_flow_op {
   FS_FLOW_NONE,
   FS_FLOW_IF,
   FS_FLOW_ELSE,
   FS_FLOW_ENDIF,
   FS_FLOW_LOOP,
   FS_FLOW_ENDLOOP,
   FS_FLOW_BREAK,
   FS_FLOW_CONTINUE,
};

struct fs_flow {
   enum fs_flow_op op;
   bool conditional;
   uint8_t test; /* enum r300_test, for the ALU result that is the condition */
   uint8_t passes; /* of a loop */
   bool kills;     /* of a loop: it has a discard inside */
   source_loc loc;
};

struct fs_block {
   struct fs_value *first, *last;
   util_dynarray(struct fs_export) exports;
   util_dynarray(struct fs_reg *) staging;
   unsigned num_values, num_lookups;
   bool back_edge;      /* its exports go to the top of a loop */
   struct fs_flow flow; /* the instruction that follows */
   struct fs_block *prev, *next;
};

/* The choices that differ between attempts to fit a program. */
struct fs_strategy {
   /* How far ahead of source order the scheduler looks, in values. */
   unsigned window;
   /* If not 0, lookups are spread over this many groups. */
   unsigned spread;
};

struct fs_input {
   struct fs_reg *reg;
   uint8_t slot[4]; /* as in rc_fs_input */
};

struct fs_program {
   struct arena *arena;
   const struct rc_target *target;
   const struct fs_strategy *strategy;
   struct rc_stage *stage;
   bool r500;
   bool spare_constants; /* store none twice, even if that costs slots */

   struct fs_block *first_block, *last_block;
   unsigned num_indices;
   unsigned num_regs;
   struct fs_value *zero, *one;

   struct fs_input inputs[RC_MAX_FS_INPUTS];
   unsigned num_inputs;
   unsigned num_spare_inputs; /* rasteriser instructions that are left */

   struct fs_reg *last_coordinate;

   bool reads_negated_mad; /* else there are no signs to settle */

   /* Uncovered pixels must follow the program's branches faithfully. */
   bool needs_helpers;

   util_dynarray(struct fs_slot *) slots;
   const struct rc_virtual_reg *allocation; /* by fs_reg::index */
};

#define fs_foreach_block(block, p) \
   for (struct fs_block *block = (p)->first_block; block; block = block->next)

#define fs_foreach_block_reverse(block, p) \
   for (struct fs_block *block = (p)->last_block; block; block = block->prev)

#define fs_foreach_value(value, block) \
   for (struct fs_value *value = (block)->first; value; value = value->next)

#define fs_foreach_value_reverse(value, block) \
   for (struct fs_value *value = (block)->last; value; value = value->prev)

#define fs_foreach_src(each, value)                           \
   for (struct fs_src *each = (value)->src,                   \
                      *each##_end = each + (value)->num_srcs; \
        each != each##_end; each++)

#define fs_foreach_member(member, first)              \
   for (__typeof__(&*(first)) member = first; member; \
        member = member->pack == (first) ? NULL : member->pack)

static inline bool
fs_has(const struct fs_program *p, enum r300_feature feature)
{
   return p->target->features & feature;
}

static inline bool
fs_is_lanewise(const struct fs_value *value)
{
   return value->op <= FS_DDY;
}

static inline bool
fs_is_derivative(const struct fs_value *value)
{
   return value->op == FS_DDX || value->op == FS_DDY;
}

static inline bool
fs_is_dot(const struct fs_value *value)
{
   return value->op >= FS_D2A && value->op <= FS_DP4;
}

static inline bool
fs_is_transcendental(const struct fs_value *value)
{
   return value->op >= FS_EX2 && value->op <= FS_COS;
}

static inline bool
fs_is_alu(const struct fs_value *value)
{
   return value->op <= FS_SUM;
}

static inline bool
fs_is_constant(const struct fs_src *src)
{
   return src->value->op == FS_CONSTANT;
}

/* Whether a source is this positive number or its negation. */
static inline bool
fs_has_magnitude(const struct fs_src *src, float magnitude)
{
   return fs_is_constant(src) &&
          src->value->constant->scalar.kind == RC_CONSTANT_LITERAL &&
          src->value->constant->scalar.id == fui(magnitude);
}

/* Whether a source is 0, 0.5 or 1, which need no register. */
static inline bool
fs_is_swizzle_literal(const struct fs_src *src)
{
   return fs_is_constant(src) && src->value->swizzle != R300_SWIZZLE_UNUSED;
}

static inline bool
fs_is_sink(const struct fs_reg *reg)
{
   return reg && reg->kind >= FS_REG_COLOR;
}

static inline bool
fs_same_modifiers(const struct fs_src *a, const struct fs_src *b)
{
   return a->neg == b->neg && a->abs == b->abs;
}

/* Zero is never negated, so that adding it turns -0 into 0. */
static inline struct fs_src
fs_negate(struct fs_src src, bool negate)
{
   src.neg ^= negate && src.value->swizzle != R300_SWIZZLE_ZERO;
   return src;
}

static inline enum r300_test
fs_invert_test(enum r300_test test)
{
   return R300_TEST_NE - test;
}

/* The instruction of `block` that a reader of `value` waits for, or NULL. */
static inline struct fs_value *
fs_producer(struct fs_value *value, const struct fs_block *block)
{
   if (value->op == FS_TEXEL)
      value = value->source;
   return value->block == block ? value : NULL;
}

/* fs_ir.c */

struct fs_value *fs_value_create(struct fs_program *p, enum fs_op op,
                                 unsigned num_srcs, source_loc loc);
struct fs_value *fs_constant_create(struct fs_program *p,
                                    struct rc_constant constant);
struct fs_value *fs_move_create(struct fs_program *p, struct fs_src src,
                                source_loc loc);
struct fs_reg *fs_reg_create(struct fs_program *p, enum fs_reg_kind kind);

/* Inserts at the beginning if `prev` is NULL. */
void fs_insert_after(struct fs_block *block, struct fs_value *prev,
                     struct fs_value *value);
void fs_remove(struct fs_value *value);

/* May be repeated with other lanes of the same register. */
void fs_set_home(struct fs_value *value, struct fs_reg *reg, unsigned lane);

/* Puts a constant factor second, and the sign on it; else on the first. */
void fs_order_factors(struct fs_src factor[2]);

/* Makes a value a sum of products, or a MAD if one will do. A plain term has
 * 1 as its second factor. The value's sources must have room for all factors.
 */
void fs_set_sum(struct fs_program *p, struct fs_value *value,
                const struct fs_src *factors, unsigned num_terms);

/* These change a value's operation, if it can do the job for free. Scaling
 * ignores the factor's sign.
 */
bool fs_try_negate(struct fs_value *value);
bool fs_try_scale(struct fs_value *value, const struct fs_src *factor);

/* The passes, in order. */

void fs_select(struct fs_program *p, const nir_shader *shader);
void fs_count_uses(struct fs_program *p);
void fs_settle_signs(struct fs_program *p);
void fs_plan(struct fs_program *p);
void fs_schedule(struct fs_program *p);
void fs_place_constants(struct fs_program *p);
void fs_allocate(struct fs_program *p, struct rc_fs_inputs *inputs);
void fs_emit_r300(struct fs_program *p, struct r300_fs_code *code);
void fs_emit_r500(struct fs_program *p, struct r300_fs_code *code);

void fs_print(const struct fs_program *p, struct strbuf *out);
