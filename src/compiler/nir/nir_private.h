/* SPDX-License-Identifier: MIT */

/* What NIR's own files share. */

#pragma once

#include "compiler/nir/nir_builder.h"

static inline nir_instr *
nir_instr_allocate(nir_shader *shader, nir_op op, nir_type type,
                   unsigned num_srcs, unsigned room_for_srcs)
{
   nir_instr *instr = arena_alloc(
      shader->arena, sizeof(*instr) + room_for_srcs * sizeof(nir_def *));

   memset(instr, 0, offsetof(nir_instr, src));
   instr->op = op;
   instr->type = type;
   instr->rank = nir_op_infos[op].rank;
   instr->num_srcs = num_srcs;
   instr->index = shader->num_defs++;
   instr->src = (nir_def **)(instr + 1);
   instr->block = NULL;

   shader->has_op[op] = true;
   shader->valid_metadata = nir_metadata_none;
   return instr;
}

static inline void
nir_link_instrs(nir_block *block, nir_instr *prev, nir_instr *next)
{
   *(prev ? &prev->next : &block->first) = next;
   *(next ? &next->prev : &block->last) = prev;
}

/* nir_instr_insert(), for anything but a jump. */
static inline void
nir_instr_link(nir_cursor cursor, nir_instr *instr)
{
   nir_block *block = cursor.block;

   instr->block = block;
   nir_link_instrs(block, cursor.next ? cursor.next->prev : block->last, instr);
   nir_link_instrs(block, instr, cursor.next);
}

/* With the stage, info and constant data of another, but no code. */
nir_shader *nir_shader_create_like(struct arena *arena,
                                   const nir_shader *source);

/* Gives a list its one empty block. */
void nir_cf_list_init(nir_shader *shader, nir_cf_list *list,
                      nir_cf_node *parent);

/* Where the structure of the program sends control after a block. */
void nir_block_find_successors(const nir_block *block,
                               nir_block *successors[2]);

/* What the rank must be, given the present sources. */
static inline nir_rank
nir_instr_find_rank(const nir_instr *instr)
{
   nir_rank rank = nir_op_infos[instr->op].rank;
   nir_foreach_src(src, instr)
      rank = MAX2(rank, src->rank);
   return rank;
}

/* Both give an enum nir_range. */
unsigned nir_float_range(float x);
unsigned nir_infer_range(nir_op op, nir_def *const *src);

/* Most arithmetic is sums and products of which nothing is known. */
static inline unsigned
nir_alu_range(nir_op op, nir_def *const *src)
{
   bool is_blank = (op == nir_op_fadd || op == nir_op_fmul) &&
                   !(src[0]->range && src[1]->range) && src[0] != src[1];
   return is_blank ? 0 : nir_infer_range(op, src);
}

/* From nir_opt_regroup.py and nir_opt_algebraic.py. */
nir_def *nir_regroup_rules(nir_builder *b, nir_op op, nir_def *const *src);
nir_def *nir_algebraic_rules(nir_builder *b, nir_op op, nir_def *const *src);

/* What folding and the rules make of an ALU instruction, or NULL. */
nir_def *nir_builder_simplify(nir_builder *b, const nir_instr *alu);

/* Emits what `model` does as it is: no rule is tried, and no value reused. */
nir_instr *nir_builder_emit(nir_builder *b, const nir_instr *model,
                            nir_def *const *src);

/* The same, unless an equal value is visible. */
nir_def *nir_builder_emit_value(nir_builder *b, const nir_instr *model,
                                nir_def *const *src);

/* The same for load_input, load_uniform and load_state. */
nir_def *nir_builder_emit_load(nir_builder *b, nir_op op, uint32_t base,
                               unsigned range);

/* For where variables may change unseen: a call, or the top of a loop. */
static inline void
nir_builder_forget_variables(nir_builder *b)
{
   b->epoch++;
}

static inline bool
nir_builder_can_see(const nir_builder *b, const nir_block *block)
{
   return nir_cf_list_contains(block->cf_node.list,
                               b->cursor.block->cf_node.list);
}

static inline nir_def *
nir_imm_zero(nir_builder *b, nir_type type)
{
   return nir_constant(b->shader, type, (nir_const_value){0});
}

static inline bool
nir_is_bool(const nir_def *def, bool value)
{
   return nir_is_const(def) && def->value.u32 == value;
}

/* `value` as a constant of the same type as `index`. */
static inline nir_def *
nir_imm_index(nir_builder *b, const nir_def *index, uint32_t value)
{
   return index->type == nir_type_int ? nir_imm_int(b, value)
                                      : nir_imm_float(b, value);
}

/* The array that an indexed load or store names. */
static inline nir_array_ref
nir_instr_array_ref(const nir_instr *instr, nir_def *index)
{
   return (nir_array_ref){index, instr->base, instr->stride, instr->length};
}

static inline bool
nir_names_one_element(nir_array_ref ref)
{
   return !ref.index->block || ref.length == 1;
}

static inline uint32_t
nir_named_element(nir_array_ref ref)
{
   return ref.base + ref.stride * nir_clamp_index(ref.index->type,
                                                  ref.index->value, ref.length);
}

static inline nir_op
nir_kill_plain_form(nir_op op)
{
   return op == nir_op_discard_if     ? nir_op_discard
          : op == nir_op_demote_if    ? nir_op_demote
          : op == nir_op_terminate_if ? nir_op_terminate
                                      : op;
}

static inline nir_op
nir_kill_conditional_form(nir_op op)
{
   return op == nir_op_discard     ? nir_op_discard_if
          : op == nir_op_demote    ? nir_op_demote_if
          : op == nir_op_terminate ? nir_op_terminate_if
                                   : op;
}

/* Whether control can go straight from a block of the list to `target`. */
bool nir_cf_list_leads_to(const nir_cf_list *list, const nir_block *target);

void nir_analyze_loops(nir_shader *shader);

typedef struct {
   nir_const_value value;
   bool is_known;
   bool next_is_known; /* the same for a phi's next value */
   nir_const_value next;
} nir_known_value;

/* `values` is scratch space by def, with nothing known before and after. */
nir_loop_info nir_simulate_loop(const nir_loop *loop, nir_known_value *values);

/* nir_validate(), which also gives the place of the fault. */
const char *nir_validate_at(const nir_shader *shader, source_loc *loc);

/* Names in the text form. */
extern const char nir_type_names[nir_type_any][6];
extern const char nir_stage_names[MESA_SHADER_STAGES][9];
extern const char nir_dim_names[GLSL_SAMPLER_DIM_RECT + 1][5];
extern const char nir_texop_names[nir_texop_txd + 1][4];
extern const char nir_tex_src_names[NIR_TEX_MAX_SRCS][11];
extern const char nir_trips_names[nir_trips_exact + 1][8];

/* order[block->index] is the block's place in the program. */
uint32_t *nir_block_order(struct arena *arena, const nir_shader *shader);

/* The text form lists a phi's sources in the order of their blocks. This gives
 * the positions in block->preds in that order.
 */
uint32_t *nir_sorted_preds(struct arena *arena, const nir_block *block,
                           const uint32_t *order);
