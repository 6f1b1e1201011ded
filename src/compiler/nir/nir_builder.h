/* SPDX-License-Identifier: MIT */

/* The builder folds constants, applies the algebraic rules and numbers values
 * as it emits, so a call may return a constant or an earlier def.
 *
 * It only moves forwards. To emit somewhere else, use nir_builder_move().
 */

#pragma once

#include "compiler/nir/nir_control_flow.h"

typedef struct nir_builder nir_builder;

/* A table from nir_algebraic.py: what to use for an ALU operation, or NULL. */
typedef nir_def *(*nir_rules)(nir_builder *b, nir_op op, nir_def *const *src);

struct nir_builder {
   nir_shader *shader;
   nir_cursor cursor;

   /* Given to what is emitted. Inexact rules are off while `exact` is set. */
   source_loc loc;
   bool exact;

   /* Tried on whatever NIR's own rules leave, its own results included. */
   nir_rules rules;
   const void *lower_data;

   /* NIR's rules then bring in no opcode that `rules` might have to undo. */
   bool is_lowering;

   /* Private. */
   uint32_t numbering;
   util_dynarray(struct nir_known_element) elements;
   uint32_t epoch;
   unsigned rule_depth;
};

static inline nir_builder
nir_builder_at(nir_shader *shader, nir_cursor cursor)
{
   return (nir_builder){shader, cursor, .numbering = ++shader->num_numberings};
}

/* Goes anywhere, also to another function, and forgets the values so far. */
void nir_builder_move(nir_builder *b, nir_cursor cursor);

/* Sources that the opcode does not have are NULL. If all are constants, nothing
 * is emitted, so this serves to evaluate constant expressions.
 */
nir_def *nir_build_alu(nir_builder *b, nir_op op, nir_def *x, nir_def *y,
                       nir_def *z);

/* Emits what `model` does, on other sources. The model may be of another
 * shader, or a local with op, type, num_srcs and its constant operands set.
 * Not for phis and jumps. Returns NULL if the opcode gives no value.
 */
nir_def *nir_build_like(nir_builder *b, const nir_instr *model,
                        nir_def *const *src);

/* Emits a def of another shader with all that it depends on, which must include
 * no phi. remap, indexed by that shader's defs, holds what is already copied.
 */
nir_def *nir_clone_expression(nir_builder *b, const nir_def *def,
                              nir_def **remap);

/* nir_fadd(b, x, y) and so on, for every ALU opcode. */
#include "compiler/nir/nir_builder_opcodes.h"

static inline nir_def *
nir_imm_float(nir_builder *b, float x)
{
   return nir_constant(b->shader, nir_type_float, (nir_const_value){.f32 = x});
}

static inline nir_def *
nir_imm_int(nir_builder *b, int32_t x)
{
   return nir_constant(b->shader, nir_type_int, (nir_const_value){.i32 = x});
}

static inline nir_def *
nir_imm_bool(nir_builder *b, bool x)
{
   return nir_constant(b->shader, nir_type_bool, (nir_const_value){.u32 = x});
}

static inline nir_def *
nir_undef(nir_builder *b, nir_type type)
{
   return nir_shader_undef(b->shader, type);
}

static inline nir_def *
nir_fsub(nir_builder *b, nir_def *x, nir_def *y)
{
   return nir_fadd(b, x, nir_fneg(b, y));
}

static inline nir_def *
nir_fadd_imm(nir_builder *b, nir_def *x, float y)
{
   return nir_fadd(b, x, nir_imm_float(b, y));
}

static inline nir_def *
nir_fmul_imm(nir_builder *b, nir_def *x, float y)
{
   return nir_fmul(b, x, nir_imm_float(b, y));
}

/* x * y + z */
static inline nir_def *
nir_ffma(nir_builder *b, nir_def *x, nir_def *y, nir_def *z)
{
   return nir_fadd(b, nir_fmul(b, x, y), z);
}

/* mix(x, y, t) */
nir_def *nir_flrp(nir_builder *b, nir_def *x, nir_def *y, nir_def *t);

/* A chain of products and sums, from left to right. */
nir_def *nir_fdot(nir_builder *b, unsigned count, nir_def *const *x,
                  nir_def *const *y);

/* Between any two of float, int and bool, as GLSL's constructors do. */
nir_def *nir_convert(nir_builder *b, nir_def *x, nir_type type);

nir_def *nir_fddx(nir_builder *b, nir_def *x);
nir_def *nir_fddy(nir_builder *b, nir_def *x);

/* Sources that are not in use are NULL. */
nir_def *nir_tex(nir_builder *b, nir_texop op, enum glsl_sampler_dim dim,
                 unsigned sampler, nir_def *const src[NIR_TEX_MAX_SRCS]);
nir_def *nir_tex_channel(nir_builder *b, nir_def *tex, unsigned channel);

nir_def *nir_load_input(nir_builder *b, unsigned slot);
void nir_store_output(nir_builder *b, unsigned slot, nir_def *value);
nir_def *nir_load_state(nir_builder *b, unsigned base);

/* The element base + stride * index, for an index below `length`. */
typedef struct {
   nir_def *index;
   uint32_t base, stride, length;
} nir_array_ref;

/* These three convert the stored float to `type`. They rely on an int being
 * stored as a whole number, and a bool as 0.0 or 1.0.
 */
nir_def *nir_load_uniform(nir_builder *b, nir_type type, uint32_t base);
nir_def *nir_load_uniform_indexed(nir_builder *b, nir_type type,
                                  nir_array_ref ref);
nir_def *nir_load_constant_indexed(nir_builder *b, nir_type type,
                                   nir_array_ref ref);

/* A load returns what was stored, if the builder can tell. */
nir_def *nir_load_var(nir_builder *b, nir_type type, uint32_t element);
void nir_store_var(nir_builder *b, uint32_t element, nir_def *value);
nir_def *nir_load_var_indexed(nir_builder *b, nir_type type, nir_array_ref ref);
void nir_store_var_indexed(nir_builder *b, nir_array_ref ref, nir_def *value);

/* values[index], by comparisons and selects. */
nir_def *nir_select_from_array(nir_builder *b, nir_def *const *values,
                               unsigned count, nir_def *index);

void nir_call(nir_builder *b, const nir_function *callee);

/* `op` is discard, demote or terminate. A true condition gives the plain form,
 * and a false one nothing.
 */
void nir_kill_if(nir_builder *b, nir_op op, nir_def *condition);

static inline void
nir_discard_if(nir_builder *b, nir_def *condition)
{
   nir_kill_if(b, nir_op_discard, condition);
}

static inline void
nir_discard(nir_builder *b)
{
   nir_discard_if(b, nir_imm_bool(b, true));
}

/* `op` is break, continue or return. Nothing may follow it in its list. */
nir_instr *nir_jump(nir_builder *b, nir_op op);

static inline bool
nir_builder_has_jumped(const nir_builder *b)
{
   return !b->cursor.next && nir_block_jump(b->cursor.block);
}

/* The else may be left out. */
nir_if *nir_push_if(nir_builder *b, nir_def *condition);
void nir_push_else(nir_builder *b, nir_if *nif);
void nir_pop_if(nir_builder *b, nir_if *nif);

/* Straight after nir_pop_if(), where neither arm ends in a jump. */
nir_def *nir_if_phi(nir_builder *b, nir_def *then_def, nir_def *else_def);

/* Fill in the loop's info if anything is known. */
nir_loop *nir_push_loop(nir_builder *b);
void nir_pop_loop(nir_builder *b, nir_loop *loop);

/* Sees each instruction but phis and jumps, with its sources up to date and the
 * builder just before it. Returns NULL to keep it, else the def to use instead,
 * or NIR_REMOVE_INSTR for one with no value. It may add control flow.
 * instr->index is from before the pass, and so is num_uses, which a replacement
 * inherits.
 */
typedef nir_def *(*nir_instr_callback)(nir_builder *b, nir_instr *instr,
                                       void *data);

#define NIR_REMOVE_INSTR ((nir_def *)&nir_op_infos)

typedef struct {
   nir_instr_callback instr;
   /* Returns the condition to use. The builder is just before the if. */
   nir_def *(*condition)(nir_builder *b, nir_if *nif, void *data);
   /* The same for each constant and undef, before the sweep. */
   nir_instr_callback constant;
   /* One of these becomes nir_builder::rules, and sees every ALU operation.
    * `data` becomes lower_data.
    */
   nir_rules lower, optimize;
   void *data;
} nir_instr_pass; /* any member may be NULL */

/* One sweep, in place. Users of a replaced def are emitted again, so they fold;
 * and equal values are merged. A phi takes the type of its sources. What dies
 * is left for nir_opt_dce(). Returns whether anything changed.
 */
bool nir_shader_instructions_pass(nir_shader *shader,
                                  const nir_instr_pass *pass);
