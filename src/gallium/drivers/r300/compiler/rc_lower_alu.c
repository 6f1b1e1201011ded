/* SPDX-License-Identifier: MIT */

/* Leaves only the opcodes of rc_backend.h, in one sweep. The rules are in
 * rc_lower_rules.py.
 *
 * A boolean becomes a comparison of one float with zero, which its users then
 * look through. So no boolean is ever computed for its own sake.
 */

#include "rc_compiler.h"
#include "rc_lower_rules.h"

struct lowering {
   struct rc_unit unit; /* first, as the rules read it from the same pointer */
   struct rc_compiler *c;
   struct rc_shader *shader;
   bool preshader;
};

static struct rc_unit
describe_unit(const struct rc_compiler *c, gl_shader_stage stage)
{
   if (stage == MESA_SHADER_VERTEX) {
      return (struct rc_unit){
         .select = r300_is_r500(c->chip),
         .compare = true,
         .sin_reduced = c->chip->gen != R300_GEN_R300,
      };
   }
   return (struct rc_unit){
      .select = true,
      .select_gt_half = c->features & R300_FEATURE_FS_CND,
      .sin_turns = r300_is_r500(c->chip),
   };
}

static bool
is_uniform_float_math(nir_op op, nir_def *const *src)
{
   for (unsigned i = 0; i < nir_op_infos[op].num_srcs; i++) {
      if (src[i]->rank == nir_rank_varying || src[i]->type != nir_type_float)
         return false;
   }
   return nir_op_infos[op].type == nir_type_float;
}

/* The CPU can do any arithmetic, and more exactly. */
static nir_def *
lower_op(nir_builder *b, nir_op op, nir_def *const *src)
{
   const struct lowering *l = b->lower_data;

   if (l->preshader && is_uniform_float_math(op, src))
      return NULL;

   /* Nothing in x - fract(x) shows that it is whole. */
   nir_def *result = rc_lower_rules(b, op, src);
   if (op == nir_op_ffloor || op == nir_op_fceil || op == nir_op_ftrunc)
      result->range |= src[0]->range | NIR_RANGE_INTEGRAL;
   return result;
}

static nir_def *
lower_derivative(const struct lowering *l, nir_builder *b, nir_instr *instr)
{
   struct rc_compiler *c = l->c;

   if (!r300_is_r500(c->chip)) {
      if (!c->request->options->glsl_zero_derivatives)
         rc_refuse(c, l->shader, instr->loc,
                   arena_printf(c->arena, "needs derivatives; %s has none",
                                c->chip->name),
                   "--glsl-zero-derivatives reads them as zero");
      return nir_imm_float(b, 0);
   }
   if (instr->op == nir_op_fddx)
      return NULL;

   nir_def *derivative = nir_fddy(b, instr->src[0]);
   return nir_fmul(b, derivative,
                   nir_load_state(b, RC_STATE_INDEX(y_direction)));
}

/* A condition, as x < 0. */
static nir_def *
as_negative_test(nir_builder *b, nir_def *condition)
{
   if (condition->op != nir_op_fge)
      return condition;
   return nir_flt(b, nir_fneg(b, nir_b2f(b, condition)), nir_imm_float(b, 0));
}

/* TEXKILL lets the pixel run on, which all three kinds of kill allow. */
static nir_def *
lower_instr(nir_builder *b, nir_instr *instr, void *data)
{
   switch (instr->op) {
   case nir_op_fddx:
   case nir_op_fddy:
      return lower_derivative(data, b, instr);
   case nir_op_discard_if:
   case nir_op_demote_if:
   case nir_op_terminate_if:
      nir_discard_if(b, as_negative_test(b, instr->src[0]));
      return NIR_REMOVE_INSTR;
   case nir_op_demote:
   case nir_op_terminate:
      nir_discard(b);
      return NIR_REMOVE_INSTR;
   default:
      return NULL;
   }
}

/* A condition may only now have folded. It must still be a comparison. */
static nir_def *
lower_condition(nir_builder *b, nir_if *nif, void *data)
{
   if (nif->condition->block)
      return NULL;

   nir_instr *test = nir_instr_create(b->shader, nir_op_flt, nir_type_bool, 2);
   test->src[0] = nir_imm_float(b, nif->condition->value.u32 ? -1 : 0);
   test->src[1] = nir_imm_float(b, 0);
   nir_instr_insert(b->shader, b->cursor, test);
   return test;
}

/* Moves the boolean into a new phi of floats, and makes the old phi a test of
 * that, so that its users need no change.
 */
static void
lower_bool_phi(nir_shader *nir, nir_instr *phi)
{
   nir_block *block = phi->block;
   nir_instr *float_phi = nir_phi_create(nir, block, nir_type_float);

   for (unsigned i = 0; i < phi->num_srcs; i++) {
      nir_builder b =
         nir_builder_at(nir, nir_after_block_before_jump(block->preds.data[i]));

      b.loc = phi->loc;
      if (!nir_is_undef(phi->src[i]))
         float_phi->src[i] = nir_b2f(&b, phi->src[i]);
   }
   float_phi->range = NIR_RANGE_ZERO_OR_ONE;
   float_phi->loc = phi->loc;

   nir_instr_remove(nir, phi);
   phi->op = nir_op_fneu;
   phi->num_srcs = 2;
   phi->src = arena_array(nir->arena, nir_def *, 2);
   phi->src[0] = float_phi;
   phi->src[1] = nir_constant(nir, nir_type_float, (nir_const_value){0});
   nir_instr_insert(nir, nir_before_block(block), phi);
}

static void
lower_bool_phis(nir_shader *nir)
{
   nir_foreach_block(block, nir_shader_body(nir)) {
      nir_foreach_instr_safe(instr, block) {
         if (instr->op != nir_op_phi)
            break;
         if (instr->type == nir_type_bool)
            lower_bool_phi(nir, instr);
      }
   }
}

static bool
is_native(const struct rc_unit *unit, nir_op op)
{
   switch (op) {
   case nir_op_fneg:
   case nir_op_fadd:
   case nir_op_fmul:
   case nir_op_fmin:
   case nir_op_fmax:
   case nir_op_ffract:
   case nir_op_frcp:
   case nir_op_frsq:
   case nir_op_fexp2:
   case nir_op_flog2:
      return true;
   case nir_op_fabs:
   case nir_op_fsat:
      return unit->select;
   default:
      return false;
   }
}

static bool
needs_lowering(const struct rc_unit *unit, const nir_shader *nir)
{
   for (nir_op op = 0; op < NIR_NUM_ALU_OPS; op++) {
      if (nir->has_op[op] && !is_native(unit, op))
         return true;
   }
   return nir->has_op[nir_op_phi] || nir->has_ifs;
}

/* What lower_instr() looks for. */
static bool
has_kills_or_derivatives(const nir_shader *nir)
{
   const bool *has = nir->has_op;

   return has[nir_op_fddx] || has[nir_op_fddy] || has[nir_op_discard_if] ||
          has[nir_op_demote_if] || has[nir_op_terminate_if] ||
          has[nir_op_demote] || has[nir_op_terminate];
}

void
rc_lower_alu(struct rc_compiler *c, struct rc_shader *shader)
{
   /* Constant data stays on the GPU even if its index folds to a uniform, and
    * so then does the arithmetic on it.
    */
   bool preshader = rc_has_preshader(c, shader) &&
                    !shader->nir->has_op[nir_op_load_constant_indexed];
   struct lowering l = {describe_unit(c, shader->nir->stage), c, shader,
                        preshader};

   nir_instr_pass pass = {
      .instr = has_kills_or_derivatives(shader->nir) ? lower_instr : NULL,
      .condition = lower_condition,
      .lower = lower_op,
      .data = &l,
   };

   if (!pass.instr && !needs_lowering(&l.unit, shader->nir))
      return;

   lower_bool_phis(shader->nir);
   nir_shader_instructions_pass(shader->nir, &pass);
   nir_opt_dce(shader->nir);
}
