/* SPDX-License-Identifier: MIT */

/* The vertex back end's IR, and its passes.
 *
 * The vertex unit can swizzle and negate each lane of each operand, so lanes
 * never matter. What matters is which scalars share a register: the results of
 * an instruction do, and so do the lanes of each of its operands. Every value
 * therefore begins in a register of its own, and packing two scalar operations
 * into one instruction joins the registers of their results and their operands.
 */

#pragma once

#include "../rc_backend.h"
#include "../rc_sum.h"

enum vs_file {
   VS_FILE_SELECT, /* 0 and 1, which a swizzle supplies */
   VS_FILE_TEMP,
   VS_FILE_ALT,
   VS_FILE_INPUT,
   VS_FILE_CONSTANT,
   /* A constant with no place yet. An instruction can read any four of them,
    * because a register is made up for it at the end.
    */
   VS_FILE_LOOSE,
   VS_FILE_OUTPUT,
   VS_FILE_ADDRESS,
};

struct vs_src {
   struct vs_value *value;
   bool negate, abs;
};

struct vs_reg {
   uint8_t size;   /* how many members it has */
   bool whole;     /* is written in all lanes, whatever the write mask */
   uint32_t index; /* a temporary gets one in vs_allocate_registers() */
   struct vs_value *member[4]; /* of a temporary or an output */
   struct vs_src address;      /* what is added to a constant's index */
};

struct vs_reader {
   struct vs_instr *instr;
   struct vs_reader *next;
};

struct vs_value {
   struct vs_reg *reg;
   uint8_t file, lane;
   uint8_t more_lanes; /* of an output, which get the same value */
   bool is_phi, written;
   bool beside_math; /* is written by the vector half of a dual issue */
   uint32_t uses;    /* by expressions that are not yet selected */
   struct rc_constant constant; /* in VS_FILE_LOOSE */

   struct vs_expr *expr; /* NULL unless it is computed, and in one place */
   struct vs_expr *copy; /* moves it to a temporary, to free a read port */
   struct vs_reader *readers;
};

enum vs_op {
   VS_OP_NOP,
   VS_OP_SUM, /* only in an expression, whose sources are pairs of factors */
   VS_OP_MAD, /* also a move, add or multiply: b or c is then a select */
   VS_OP_DOT,
   VS_OP_MIN,
   VS_OP_MAX,
   VS_OP_SEQ,
   VS_OP_SNE,
   VS_OP_SLT,
   VS_OP_SGE,
   VS_OP_FRC,
   VS_OP_MUX, /* a >= 0 ? b : c */
   VS_OP_ARL,

   /* The math engine works on one scalar. */
   VS_OP_RCP,
   VS_OP_RSQ,
   VS_OP_EX2,
   VS_OP_LG2,
   VS_OP_SIN,
   VS_OP_COS,

   /* Each of the first two is followed by its other tests. */
   VS_OP_PRED_SET,
   VS_OP_PRED_PUSH = VS_OP_PRED_SET + 4,
   VS_OP_PRED_CLEAR = VS_OP_PRED_PUSH + 4,
   VS_OP_PRED_INVERT,
   VS_OP_PRED_POP,
   VS_OP_PRED_RESTORE,
   VS_NUM_OPS,
};

/* How a predicate opcode compares its operand with zero. */
enum vs_test {
   VS_TEST_EQ,
   VS_TEST_GT,
   VS_TEST_GE,
   VS_TEST_NE
};

/* A scalar computation that has no instruction yet. */
struct vs_expr {
   uint8_t op, num_srcs;
   bool saturate, exact, is_copy;
   bool writes_phi; /* so it follows the rest of its block, and is predicated */
   bool selected;
   source_loc loc;
   struct vs_block *block;
   struct vs_value *dst;
   struct vs_src src[];
};

/* One scalar's share of an instruction. The lanes of a dot product are its
 * terms, and only the first has a destination. A source not in use reads 0.
 */
struct vs_lane {
   struct vs_value *dst;
   struct vs_src src[3];
};

/* What an instruction reads. */
struct vs_operands {
   /* For each source, a lane that is no select. It stands for the register. */
   struct vs_src src[3];
   uint8_t num_loose;
   struct vs_value *loose[4];
};

struct vs_instr {
   uint8_t op, num_lanes;
   bool saturate, exact, writes_phi, predicated;
   source_loc loc;
   struct vs_operands operands; /* has the loose constants of `math` too */
   struct vs_instr *math;       /* issued in the same slot */

   /* For the scheduler. */
   struct vs_block *block;
   uint32_t height; /* instructions on the longest path to the block's end */
   uint32_t num_awaited;
   bool in_window, suits_math_engine;
   struct vs_instr *merged_into;

   /* Where its constants ended up. */
   uint8_t address_lane;
   struct rc_constant_place loose_place;

   struct vs_lane lane[4];
};

typedef util_dynarray(struct vs_instr *) vs_instr_array;

/* What follows a block. */
enum vs_flow {
   VS_FLOW_NONE,
   VS_FLOW_IF,
   VS_FLOW_ELSE,
   VS_FLOW_ENDIF,
   VS_FLOW_LOOP,
   VS_FLOW_ENDLOOP,
   VS_FLOW_BREAK,
   VS_FLOW_BREAK_UNLESS,
   VS_FLOW_CONTINUE,
};

/* The vertex unit has no jumps, so blocks just follow each other. */
struct vs_block {
   const nir_block *nir; /* NULL for one that is only there for its flow */
   util_dynarray(struct vs_expr *) exprs; /* last first */
   vs_instr_array instrs;

   enum vs_flow flow;
   source_loc loc;

   /* VS_FLOW_IF and VS_FLOW_BREAK_UNLESS. */
   const nir_def *nir_condition;
   bool inverted;
   enum vs_test test;
   struct vs_src condition;

   /* VS_FLOW_LOOP. One that is counted needs no predicate. */
   struct vs_passes {
      unsigned depth;    /* of the hardware loops that it takes */
      unsigned count[5]; /* innermost first */
   } passes;
   bool counted, has_continue;
};

/* Slots first to last run `count` times. */
struct vs_loop {
   unsigned first, last, count;
};

/* Each of these has a price, and is tried if the program does not fit
 * without it.
 */
struct vs_economy {
   bool temporaries; /* keep to the order of the source */
   bool alternates;  /* use no alternate temporaries for speed */
   bool spill;       /* use them all as more temporaries */
   bool loops;       /* give a loop with no bound only one hardware loop */
   bool constants;   /* store each scalar once, and compute literals */
};

struct vs_join {
   struct vs_reg *from, *to;
};

struct vs_program {
   struct arena *arena;
   const struct rc_target *target;
   const nir_shader *shader;
   struct rc_stage *stage;
   struct vs_economy economy;
   bool out_of_alternates;

   struct vs_value zero, one;
   struct vs_reg select_reg, loose_reg, *input_regs[R300_VS_MAX_INPUTS];
   util_dynarray(struct vs_block *) blocks; /* the first computes literals */
   util_dynarray(struct vs_join) joins;
   struct vs_value **powers_of_two; /* for literals that are computed */

   /* By def: the value that stands for it, if it has been given a place or
    * something reads it.
    */
   struct vs_value **values;
   unsigned num_phis;

   vs_instr_array code;
   util_dynarray(struct vs_loop) loops;
};

static inline bool
vs_has_feature(const struct vs_program *p, unsigned feature)
{
   return p->target->features & feature;
}

static inline struct vs_src
vs_src(struct vs_value *value)
{
   return (struct vs_src){.value = value};
}

/* Whether its register is virtual, and so can be joined with others. */
static inline bool
vs_is_temp(const struct vs_value *value)
{
   return value->file == VS_FILE_TEMP || value->file == VS_FILE_ALT;
}

static inline bool
vs_same_src(struct vs_src a, struct vs_src b)
{
   return a.value == b.value && a.negate == b.negate && a.abs == b.abs;
}

static inline bool
vs_same_reg(const struct vs_value *x, const struct vs_value *y)
{
   return x->reg == y->reg ||
          (x->file == VS_FILE_CONSTANT && y->file == VS_FILE_CONSTANT &&
           x->reg->index == y->reg->index &&
           vs_same_src(x->reg->address, y->reg->address));
}

/* Whether no instruction can read both, for want of a second port. */
static inline bool
vs_ports_conflict(const struct vs_value *x, const struct vs_value *y)
{
   return x->file > VS_FILE_TEMP &&
          MIN2(x->file, VS_FILE_CONSTANT) == MIN2(y->file, VS_FILE_CONSTANT) &&
          !vs_same_reg(x, y);
}

static inline bool
vs_is_indexed(const nir_def *def)
{
   return def->op == nir_op_load_uniform_indexed ||
          def->op == nir_op_load_constant_indexed;
}

/* What has to be computed before a value can be read. */
static inline struct vs_value *
vs_awaited(struct vs_value *value)
{
   return value->reg->address.value ? value->reg->address.value : value;
}

static inline bool
vs_op_is_math(enum vs_op op)
{
   return op >= VS_OP_RCP && op <= VS_OP_COS;
}

static inline unsigned
vs_lanes(const struct vs_value *value)
{
   return BITFIELD_BIT(value->lane) | value->more_lanes;
}

static inline unsigned
vs_write_mask(const struct vs_instr *instr)
{
   unsigned mask = 0;
   for (unsigned i = 0; i < instr->num_lanes && instr->lane[i].dst; i++)
      mask |= vs_lanes(instr->lane[i].dst);
   return mask;
}

/* Records a need, and returns whether it can be met. */
static inline bool
vs_needs(struct vs_program *p, enum rc_resource resource, unsigned amount)
{
   struct rc_usage *usage = &p->stage->usage[resource];
   usage->used = MAX2(usage->used, amount);
   return amount <= usage->limit;
}

/* For the instruction that gives an expression's result. */
static inline void
vs_instr_inherit(struct vs_instr *instr, const struct vs_expr *expr)
{
   instr->saturate = expr->saturate;
   instr->exact = expr->exact;
   instr->writes_phi = expr->writes_phi;
}

/* vs_ir.c */

static inline struct vs_value *
vs_value_in(struct vs_program *p, enum vs_file file, struct vs_reg *reg,
            unsigned lane)
{
   struct vs_value *value = arena_alloc(p->arena, sizeof(*value));
   *value = (struct vs_value){.reg = reg, .file = file, .lane = lane};
   return value;
}

/* In a register of its own. */
struct vs_value *vs_value_create(struct vs_program *p, enum vs_file file);
struct vs_value *vs_input(struct vs_program *p, unsigned slot);
struct vs_value *vs_loose_constant(struct vs_program *p, struct rc_constant);

/* Appends to the block, so it comes before the expressions that are there. Adds
 * copies if the sources need more ports than there are.
 */
struct vs_expr *vs_expr_create(struct vs_program *p, struct vs_block *block,
                               enum vs_op op, struct vs_value *dst,
                               const struct vs_src *src, unsigned num_srcs,
                               source_loc loc);

/* Has an expression that was just created read a source from a temporary. All
 * such readers in a block share one copy.
 */
void vs_read_copy(struct vs_program *p, struct vs_expr *reader, unsigned s);

struct vs_instr *vs_instr_create(struct vs_program *p, enum vs_op op,
                                 source_loc loc);

/* With one lane. Sources that are not given read 0. */
struct vs_instr *vs_scalar_instr(struct vs_program *p, enum vs_op op,
                                 struct vs_lane lane, source_loc loc);

/* vs_print.c */
void vs_print(const struct vs_program *p, struct strbuf *out);

/* vs_pack.c: which scalars can share an instruction. A call that returns false
 * has changed nothing.
 */

/* How likely two values are to be wanted in one register anyway. */
enum vs_kinship {
   VS_UNRELATED,
   VS_UNATTACHED, /* one has an instruction to itself, so can go anywhere */
   VS_SIBLINGS,   /* components of one vector of the source */
   VS_IDENTICAL,  /* the same scalar, or both free to choose */
};

enum vs_kinship vs_kinship(const struct vs_value *x, const struct vs_value *y);

/* Joins only registers of operands that are at least as close as `kinship`. */
bool vs_add_lane(struct vs_program *p, struct vs_instr *instr,
                 const struct vs_lane *lane, enum vs_kinship kinship);
bool vs_merge(struct vs_program *p, struct vs_instr *into,
              const struct vs_instr *from);

/* The last is for instructions of which the first two hold. */
bool vs_can_host_math(const struct vs_program *p, const struct vs_instr *);
bool vs_suits_math_engine(const struct vs_program *p, const struct vs_instr *);
bool vs_dual_issue(struct vs_instr *host, struct vs_instr *math);

/* Takes back the joins since p->joins.count was `mark`. */
void vs_undo_joins(struct vs_program *p, unsigned mark);

/* How a VS_OP_MAD is encoded. */
enum vs_mad_form {
   VS_MAD_MULTIPLY,
   VS_MAD_ADD,
   VS_MAD_FULL
};
enum vs_mad_form vs_mad_form(const struct vs_program *p,
                             const struct vs_instr *instr);

bool vs_reads_three_temps(const struct vs_operands *operands);

/* Needs the readers that the scheduler lists. */
bool vs_move_to_alternates(struct vs_value *value);

/* vs_sum.c: gives one to four sums of a block their instructions. */
void vs_select_sums(struct vs_program *p, struct vs_expr *const *sums,
                    unsigned count);

/* vs_select.c: packs independent lanes into as few new instructions like
 * `model` as it can, which go before those that model's block has so far.
 */
void vs_select_lanes(struct vs_program *p, const struct vs_expr *model,
                     enum vs_op op, const struct vs_lane *lanes,
                     unsigned count);

/* vs_constants.c: a uniform, state, or a literal without its sign. */
struct vs_value *vs_constant(struct vs_program *p, const nir_def *def);

/* The passes, in order. Those that can fail return whether the program may
 * still fit; if not, p->stage says why.
 */

bool vs_build_blocks(struct vs_program *p);
bool vs_lay_out_constants(struct vs_program *p);
void vs_from_nir(struct vs_program *p);
void vs_select(struct vs_program *p, struct vs_block *block);
bool vs_schedule(struct vs_program *p);
bool vs_linearize(struct vs_program *p);
bool vs_place_loose_constants(struct vs_program *p);
bool vs_allocate_registers(struct vs_program *p);
void vs_encode(const struct vs_program *p, struct r300_vs_code *code);
