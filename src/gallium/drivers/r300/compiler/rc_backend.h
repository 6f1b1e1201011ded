/* SPDX-License-Identifier: MIT */

/* The contract between the pipeline and the back ends in fs/ and vs/.
 *
 * A back end gets one function with no dead code, variables or integers, and
 * must not change it. Blocks are indexed and uses counted. Before R500 it is
 * one block. On R500 it may have ifs, loops and phis of floats; a loop's info
 * has its count, its bound or neither.
 *
 * Both stages have fneg, fabs, fsat, fadd, fmul, fmin, fmax, ffract, frcp,
 * frsq, fexp2, flog2, fcsel_ge, load_input, store_output, and the leaves of
 * rc_is_constant().
 *
 * The fragment stage adds tex, tex_channel, discard and discard_if; where the
 * chip may use CND, fcsel_gt_half; and on R500 fddx, fddy, and fsin_turns and
 * fcos_turns of a value in [0, 1].
 *
 * The vertex stage adds slt, sge, and load_uniform_indexed and
 * load_constant_indexed, which floor their index; from R400 on, fsin_reduced
 * and fcos_reduced; and on R500 seq and sne. Before R500 it has no fabs, fsat
 * or fcsel_ge.
 *
 * The only booleans are flt, fge, feq and fneu(x, 0.0), each the condition of
 * an if or a discard_if. The condition of a discard_if is always flt(x, 0.0),
 * where x may be -0.0. A lookup has no comparator, and either a projector or a
 * level of detail. It is on a rectangle only on R500.
 *
 * Slots are register * 4 + component. Vertex inputs and outputs have the
 * hardware's register numbers; fragment inputs have an rc_input, and fragment
 * outputs a gl_frag_result.
 */

#pragma once

#include "compiler/nir/nir.h"

#include "radeon_compiler.h"

struct rc_target {
   struct arena *arena;
   const struct r300_chip *chip;
   uint32_t features;   /* from r300_chip_features() */
   unsigned effort;     /* 1 to save constants at the cost of slots, else 0 */
   struct strbuf *dump; /* if not NULL, receives the back end's own IR */
};

/* Whether the CPU supplies a value: a literal, a uniform or state. Results of
 * the preshader are state, as their arithmetic has been moved out already.
 */
static inline bool
rc_is_constant(const nir_def *def)
{
   return def->op == nir_op_const || def->op == nir_op_load_uniform ||
          def->op == nir_op_load_state;
}

enum rc_input {
   RC_INPUT_SET0, /* eight texture sets */
   RC_INPUT_COLOR0 = RC_INPUT_SET0 + 8,
   RC_INPUT_COLOR1,
   RC_INPUT_FACE, /* R500: x is 1.0 for a back face, else 0.0 */
   RC_NUM_INPUTS,
};

#define RC_MAX_FS_INPUTS (16 + 3)

/* In rc_fs_input::slot, besides input slots. */
enum {
   RC_SLOT_ZERO = RC_NUM_INPUTS * 4,
   RC_SLOT_ONE,
   RC_SLOT_UNUSED,
};

/* A temporary that the rasteriser fills. A colour or the face arrives as it
 * is. The channels of the others come from one set (on R500 from any), and
 * there are at most 8 of those (on R500 16). With only proven features, each
 * set arrives once and as it is.
 */
struct rc_fs_input {
   uint8_t temp;
   uint8_t slot[4];
};

struct rc_fs_inputs {
   struct rc_fs_input input[RC_MAX_FS_INPUTS];
   unsigned count;
};

/* Each of these fills in a zeroed `stage`, but for `present`, `nir` and the
 * usage of varyings and the preshader. The program fits if no usage is over its
 * limit; if it does not, the code is left undefined.
 */
void rc_compile_fs(const struct rc_target *target, const nir_shader *shader,
                   struct rc_stage *stage, struct r300_fs_code *code,
                   struct rc_fs_inputs *inputs);

/* There are num_outputs output registers, some perhaps never written. */
void rc_compile_vs(const struct rc_target *target, const nir_shader *shader,
                   unsigned num_outputs, struct rc_stage *stage,
                   struct r300_vs_code *code);
