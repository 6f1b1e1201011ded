/* SPDX-License-Identifier: MIT */

/* NIR: scalar SSA with structured control flow.
 *
 * An instruction defines at most one scalar, and is its own nir_def. There are
 * no use lists: a pass sweeps the program in order and re-emits what it changes
 * through the builder. Apart from phis, instructions are not edited in place.
 *
 * A def is visible from where it stands to the end of its control-flow list,
 * nested lists included. So values leave an if or a loop only through phis.
 * Constants and undefs stand in no block, and are visible everywhere.
 */

#pragma once

#include "compiler/nir/nir_opcodes.h"
#include "compiler/shader_enums.h"
#include "util/bitset.h"
#include "util/diag.h"

/* Programs past these limits are refused. */
#define NIR_MAX_NESTING 200   /* ifs, loops and calls within each other */
#define NIR_MAX_INSTRS 400000 /* visited in one inlining or unrolling */
#define NIR_MAX_VAR_ELEMENTS 1000000 /* scalars in all variables */
#define NIR_MAX_LOOP_JUMPS 1000      /* in one loop */

typedef struct nir_instr nir_instr, nir_def;
typedef struct nir_block nir_block;
typedef struct nir_cf_node nir_cf_node;

typedef enum __attribute__((packed)) {
   nir_type_void,
   nir_type_float,
   nir_type_int,
   nir_type_bool,
   nir_type_texel, /* what tex gives and tex_channel reads */
   nir_type_any,   /* only in nir_op_info */
} nir_type;

/* How often a value can change. Phis always count as varying. */
typedef enum __attribute__((packed)) {
   nir_rank_constant,
   nir_rank_uniform, /* depends on uniforms and state alone */
   nir_rank_varying,
} nir_rank;

/* What is known about a float. The builder keeps these. */
enum nir_range {
   NIR_RANGE_GE_ZERO = 1 << 0,
   NIR_RANGE_LE_ZERO = 1 << 1,
   NIR_RANGE_GE_MINUS_ONE = 1 << 2,
   NIR_RANGE_LE_ONE = 1 << 3,
   NIR_RANGE_INTEGRAL = 1 << 4,

   NIR_RANGE_NON_NEGATIVE = NIR_RANGE_GE_ZERO | NIR_RANGE_GE_MINUS_ONE,
   NIR_RANGE_UNIT = NIR_RANGE_NON_NEGATIVE | NIR_RANGE_LE_ONE,
   NIR_RANGE_ZERO_OR_ONE = NIR_RANGE_UNIT | NIR_RANGE_INTEGRAL,
};

typedef union {
   float f32;
   int32_t i32;
   uint32_t u32; /* a bool is 0 or 1 */
} nir_const_value;

#define NIR_VARIADIC 255

typedef struct {
   nir_type type, src_types[3];
   uint8_t num_srcs, num_indices;
   nir_rank rank; /* the least that the result can have */
   bool commutative, side_effects;
   char name[23], index_names[3][9];
} nir_op_info;

extern const nir_op_info nir_op_infos[NIR_NUM_OPS];

nir_const_value nir_eval_alu(nir_op op, const nir_const_value *src);

typedef enum {
   nir_texop_tex,
   nir_texop_txb, /* NIR_TEX_LOD is a bias */
   nir_texop_txl,
   nir_texop_txd,
} nir_texop;

/* The sources of tex. One that is not in use is an undef. */
typedef enum {
   NIR_TEX_COORD, /* three of them */
   NIR_TEX_COMPARATOR = NIR_TEX_COORD + 3,
   NIR_TEX_PROJECTOR, /* divides the coordinates and the comparator */
   NIR_TEX_LOD,
   /* Added to tex.sampler. The builder folds a constant one away. */
   NIR_TEX_SAMPLER_OFFSET,
   NIR_TEX_DDX, /* only txd has sources from here on */
   NIR_TEX_DDY = NIR_TEX_DDX + 3,
   NIR_TEX_MAX_SRCS = NIR_TEX_DDY + 3,
} nir_tex_src;

struct nir_instr {
   nir_op op;
   nir_type type;
   nir_rank rank;
   uint8_t range; /* enum nir_range */
   bool exact;    /* must give the same bits in every program */
   uint16_t num_srcs;

   /* The constant operands that nir_opcodes.py names; the rest are zero. */
   union {
      uint32_t const_index[3];
      nir_const_value value;
      uint32_t slot, channel, function;
      /* An index is an int, or an integral float once ints are lowered. One
       * outside [0, length) gives an undefined value.
       */
      struct {
         uint32_t base, stride, length;
      };
      struct {
         uint32_t sampler;
         enum glsl_sampler_dim dim;
         nir_texop op;
      } tex;
   };

   uint32_t index;    /* unique, and below nir_shader::num_defs */
   uint32_t num_uses; /* nir_metadata_use_counts; an if's condition counts */
   source_loc loc;

   /* For value numbering, which nir_value_numbering.h explains. */
   uint32_t numbering;
   nir_instr *chain, *next_in_chain;

   nir_def **src;
   nir_block *block; /* NULL for a constant or an undef */
   nir_instr *prev, *next;
};

typedef enum {
   nir_cf_node_block,
   nir_cf_node_if,
   nir_cf_node_loop,
} nir_cf_node_type;

/* Begins and ends with a block, and has one between any two other nodes. */
typedef struct {
   nir_cf_node *first, *last;
   nir_cf_node *parent; /* NULL for a function's body */
} nir_cf_list;

struct nir_cf_node {
   nir_cf_node_type type;
   nir_cf_list *list;
   nir_cf_node *prev, *next;
};

/* Phis come first. A jump comes last, and only in the last block of a list. */
struct nir_block {
   nir_cf_node cf_node;
   nir_instr *first, *last;
   nir_block *successors[2];
   /* The first predecessor of a loop's header is the block before the loop. */
   util_dynarray(nir_block *) preds;
   uint32_t index; /* nir_metadata_block_index */
};

typedef struct {
   nir_cf_node cf_node;
   nir_def *condition;
   nir_cf_list then_list, else_list;
   source_loc loc;
   bool flatten; /* asks nir_rebuild() to run both arms and select */
} nir_if;

typedef enum {
   nir_trips_unknown,
   nir_trips_uniform, /* unknown, but depends on uniforms alone */
   nir_trips_bounded,
   nir_trips_exact,
} nir_trips;

typedef struct {
   nir_trips trips;
   /* How often control goes back to the top, exactly or at most. The body is
    * entered once more: it is 4 for `for (i = 0; i < 4; i++)`, whose fifth
    * entry only tests, and 3 for a do-while whose body runs 4 times.
    */
   uint32_t trip_count;
   source_loc loc;
} nir_loop_info;

/* Runs until a break. */
typedef struct {
   nir_cf_node cf_node;
   nir_cf_list body;
   nir_loop_info info;
   bool unroll; /* asks nir_rebuild() for info.trip_count + 1 copies */
} nir_loop;

/* GLSL has no recursion, so all variables are static, parameters included. */
typedef struct {
   nir_cf_list body;
   uint32_t index; /* in nir_shader::functions */
} nir_function;

/* Analyses. A pass requires those it reads, and says which it preserves. */
typedef enum {
   nir_metadata_none = 0,
   nir_metadata_block_index = 1 << 0,
   /* Indices are dense: constants first, then the program in order. */
   nir_metadata_instr_index = 1 << 1,
   nir_metadata_use_counts = 1 << 2,
   /* Each loop's info is as tight as NIR can prove. */
   nir_metadata_loop_analysis = 1 << 3,
} nir_metadata;

typedef struct nir_shader {
   struct arena *arena;
   gl_shader_stage stage;

   /* Function 0 is the entry. It has no return, and nothing calls it. */
   util_dynarray(nir_function *) functions;
   util_dynarray(float) constant_data;
   uint32_t num_var_elements;

   util_dynarray(nir_def *) constants; /* and undefs */
   nir_def **constant_table;           /* the same, open-addressed */
   uint32_t constant_table_size;

   /* Value numbering of instructions that have no sources. */
   nir_instr *load_chains[64];
   uint32_t num_numberings;

   uint32_t num_defs, num_blocks;
   nir_metadata valid_metadata;
   /* False if there is none; exact after nir_opt_dce(). */
   bool has_op[NIR_NUM_OPS], has_ifs, has_loops;

   /* It was parsed, so the builder has not folded it. */
   bool is_raw;

   struct {
      bool origin_upper_left, pixel_center_integer; /* of gl_FragCoord */
   } info;
} nir_shader;

/* With an empty entry function. */
nir_shader *nir_shader_create(struct arena *arena, gl_shader_stage stage);

nir_shader *nir_shader_clone(struct arena *arena, const nir_shader *source);
nir_function *nir_function_create(nir_shader *shader);

/* Both return the base of the new elements. The caller keeps the total of
 * variables within NIR_MAX_VAR_ELEMENTS. Variables start undefined.
 */
uint32_t nir_variable_create(nir_shader *shader, uint32_t num_elements);
uint32_t nir_add_constant_data(nir_shader *shader, const float *values,
                               uint32_t count);

nir_def *nir_constant(nir_shader *shader, nir_type type, nir_const_value value);
nir_def *nir_shader_undef(nir_shader *shader, nir_type type);

/* In no block yet, with its sources to fill in. Most code wants the builder. */
nir_instr *nir_instr_create(nir_shader *shader, nir_op op, nir_type type,
                            unsigned num_srcs);

void nir_metadata_require(nir_shader *shader, nir_metadata required);

static inline void
nir_metadata_preserve(nir_shader *shader, nir_metadata preserved)
{
   shader->valid_metadata &= preserved;
}

static inline nir_cf_list *
nir_shader_body(const nir_shader *shader)
{
   return &shader->functions.data[0]->body;
}

static inline bool
nir_op_is_alu(nir_op op)
{
   return op < NIR_NUM_ALU_OPS;
}

/* An index, whether it is an int or a whole float, clamped to its array. */
static inline uint32_t
nir_clamp_index(nir_type type, nir_const_value index, uint32_t length)
{
   double value = type == nir_type_int ? (double)index.i32 : index.f32;
   return CLAMP(value, 0, length - 1);
}

static inline bool
nir_op_is_kill(nir_op op)
{
   return op >= nir_op_discard && op <= nir_op_terminate_if;
}

static inline bool
nir_op_is_jump(nir_op op)
{
   return op == nir_op_break || op == nir_op_continue || op == nir_op_return;
}

static inline bool
nir_is_const(const nir_def *def)
{
   return def->op == nir_op_const;
}

static inline bool
nir_is_undef(const nir_def *def)
{
   return def->op == nir_op_undef;
}

/* Whether a float is this constant. */
static inline bool
nir_is_float(const nir_def *def, float value)
{
   return nir_is_const(def) && def->value.f32 == value;
}

static inline bool
nir_has_range(const nir_def *def, enum nir_range range)
{
   return (def->range & range) == range;
}

static inline bool
nir_tex_has_src(const nir_instr *tex, nir_tex_src src)
{
   return src < tex->num_srcs && !nir_is_undef(tex->src[src]);
}

/* The casts pass NULL through. */
static inline nir_block *
nir_cf_node_as_block(const nir_cf_node *node)
{
   assert(!node || node->type == nir_cf_node_block);
   return (nir_block *)node;
}

static inline nir_if *
nir_cf_node_as_if(const nir_cf_node *node)
{
   assert(!node || node->type == nir_cf_node_if);
   return (nir_if *)node;
}

static inline nir_loop *
nir_cf_node_as_loop(const nir_cf_node *node)
{
   assert(!node || node->type == nir_cf_node_loop);
   return (nir_loop *)node;
}

static inline nir_block *
nir_first_block(const nir_cf_list *list)
{
   return nir_cf_node_as_block(list->first);
}

static inline nir_block *
nir_last_block(const nir_cf_list *list)
{
   return nir_cf_node_as_block(list->last);
}

/* The block that follows an if or a loop, and holds its phis. */
static inline nir_block *
nir_block_after(const nir_cf_node *node)
{
   return nir_cf_node_as_block(node->next);
}

/* The if or the loop that follows a block, or NULL. */
static inline nir_if *
nir_block_following_if(const nir_block *block)
{
   nir_cf_node *next = block->cf_node.next;
   return next && next->type == nir_cf_node_if ? (nir_if *)next : NULL;
}

static inline nir_loop *
nir_block_following_loop(const nir_block *block)
{
   nir_cf_node *next = block->cf_node.next;
   return next && next->type == nir_cf_node_loop ? (nir_loop *)next : NULL;
}

static inline nir_instr *
nir_block_jump(const nir_block *block)
{
   return block->last && nir_op_is_jump(block->last->op) ? block->last : NULL;
}

static inline bool
nir_cf_list_is_empty(const nir_cf_list *list)
{
   return list->first == list->last && !nir_first_block(list)->first;
}

/* The neighbours in program order, or NULL at the ends of the function. */
nir_block *nir_block_cf_tree_next(const nir_block *block);
nir_block *nir_block_cf_tree_prev(const nir_block *block);

/* The innermost loop around a node, or NULL. */
nir_loop *nir_enclosing_loop(const nir_cf_node *node);

/* Whether `inner` is `outer` or is nested in it. */
static inline bool
nir_cf_list_contains(const nir_cf_list *outer, const nir_cf_list *inner)
{
   while (inner != outer && inner->parent)
      inner = inner->parent->list;
   return inner == outer;
}

/* The position of an edge among block->preds, and so among a phi's sources. */
unsigned nir_block_pred_index(const nir_block *block, const nir_block *pred);

static inline nir_def *
nir_phi_src_from(const nir_instr *phi, const nir_block *pred)
{
   return phi->src[nir_block_pred_index(phi->block, pred)];
}

#define nir_foreach_function(function, shader)                              \
   for (nir_function **function##_at = (shader)->functions.data, *function; \
        function##_at <                                                     \
           (shader)->functions.data + (shader)->functions.count &&          \
        (function = *function##_at);                                        \
        function##_at++)

#define nir_foreach_cf_node(node, list) \
   for (nir_cf_node *node = (list)->first; node; node = node->next)

/* Every block of a list, nested ones included. */
#define nir_foreach_block(block, list)                   \
   for (nir_block *block = nir_first_block(list); block; \
        block = block == nir_last_block(list) ? NULL     \
                                              : nir_block_cf_tree_next(block))

#define nir_foreach_block_reverse(block, list)          \
   for (nir_block *block = nir_last_block(list); block; \
        block = block == nir_first_block(list)          \
                   ? NULL                               \
                   : nir_block_cf_tree_prev(block))

#define nir_foreach_instr(instr, block) \
   for (nir_instr *instr = (block)->first; instr; instr = instr->next)

#define nir_foreach_instr_reverse(instr, block) \
   for (nir_instr *instr = (block)->last; instr; instr = instr->prev)

/* These two allow `instr` to be removed. */
#define nir_foreach_instr_safe(instr, block)              \
   for (nir_instr *instr = (block)->first, *instr##_next; \
        instr && (instr##_next = instr->next, true); instr = instr##_next)

#define nir_foreach_instr_reverse_safe(instr, block)     \
   for (nir_instr *instr = (block)->last, *instr##_prev; \
        instr && (instr##_prev = instr->prev, true); instr = instr##_prev)

#define nir_foreach_phi(phi, block)                                    \
   for (nir_instr *phi = (block)->first; phi && phi->op == nir_op_phi; \
        phi = phi->next)

/* `def` is each source in turn. */
#define nir_foreach_src(def, instr)                               \
   for (nir_def **def##_at = (instr)->src,                        \
                **def##_end = def##_at + (instr)->num_srcs, *def; \
        def##_at != def##_end && (def = *def##_at, true); def##_at++)

/* The text form. nir_parse() returns NULL after reporting an error. */
void nir_print(const nir_shader *shader, struct strbuf *out);
nir_shader *nir_parse(struct arena *arena, struct diag_log *log,
                      const struct diag_source *source);

/* The first rule that the shader breaks, or NULL. */
const char *nir_validate(const nir_shader *shader);

/* For after a pass: with assertions on, stops at a broken rule. */
#ifdef NDEBUG
#define nir_assert_valid(shader) ((void)0)
#else
void nir_assert_valid(const nir_shader *shader);
#endif
