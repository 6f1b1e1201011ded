/* SPDX-License-Identifier: MIT */

#include <math.h>

#include "rc_compiler.h"

static bool
is_operand(const nir_def *def)
{
   while (def->op == nir_op_fneg)
      def = def->src[0];
   return def->type == nir_type_float &&
          (rc_is_constant(def) || nir_is_undef(def));
}

/* A negation is free wherever it is read, so it needs no result of its own. */
static bool
belongs_on_cpu(const nir_instr *instr)
{
   if (instr->rank == nir_rank_varying || instr->type != nir_type_float)
      return false;

   nir_foreach_src(src, instr) {
      if (!is_operand(src))
         return false;
   }
   return instr->op == nir_op_load_uniform_indexed ||
          (nir_op_is_alu(instr->op) && instr->op != nir_op_fneg);
}

static struct rc_constant
operand(const nir_def *def)
{
   bool negate = false;

   for (; def->op == nir_op_fneg; def = def->src[0])
      negate = !negate;
   return nir_is_undef(def) ? rc_constant_for_float(0)
                            : rc_constant_for_def(def, negate);
}

/* Drops one use of a constant, or of a negated one. */
static void
release(nir_shader *nir, nir_def *def)
{
   while (!--def->num_uses && def->block) {
      nir_instr_remove(nir, def);
      if (def->op != nir_op_fneg)
         break;
      def = def->src[0];
   }
}

/* The instruction becomes a load of its result, so its users need no change. */
static void
move_to_cpu(struct rc_compiler *c, nir_shader *nir, nir_instr *instr)
{
   struct rc_preshader_op op = {instr->op, .base = instr->base,
                                .stride = instr->stride,
                                .length = instr->length};

   for (unsigned i = 0; i < instr->num_srcs; i++) {
      op.src[i] = operand(instr->src[i]);
      release(nir, instr->src[i]);
   }

   instr->op = nir_op_load_state;
   instr->num_srcs = 0;
   instr->base = RC_STATE_COUNT + c->preshader->ops.count;
   instr->stride = instr->length = 0;
   nir->has_op[nir_op_load_state] = true;
   util_dynarray_append(c->arena, &c->preshader->ops, op);
}

/* Follows rc_lower_alu(), which leaves such arithmetic alone but for booleans.
 */
void
rc_extract_preshader(struct rc_compiler *c, struct rc_shader *shader)
{
   bool exact = false;

   if (!rc_has_preshader(c, shader))
      return;

   nir_metadata_require(shader->nir, nir_metadata_use_counts);
   nir_metadata kept = shader->nir->valid_metadata & ~nir_metadata_instr_index;

   nir_foreach_block(block, nir_shader_body(shader->nir)) {
      nir_foreach_instr(instr, block) {
         if (!belongs_on_cpu(instr))
            continue;
         exact |= instr->exact;
         shader->num_preshader_ops++;
         move_to_cpu(c, shader->nir, instr);
      }
   }
   shader->nir->valid_metadata = kept;

   /* An invariant value must not move to the GPU in some programs only. */
   if (shader->num_preshader_ops && !exact)
      shader->made |= RC_PRESHADER;
}

struct values {
   const float *uniforms;
   float state[RC_STATE_COUNT + MESA_SHADER_STAGES * RC_MAX_PRESHADER_OPS];
};

static float
fetch(const struct values *values, struct rc_constant constant)
{
   float value;

   switch (constant.kind) {
   case RC_CONSTANT_LITERAL:
      value = uif(constant.id);
      break;
   case RC_CONSTANT_UNIFORM:
      value = values->uniforms[constant.id];
      break;
   case RC_CONSTANT_STATE:
      value = values->state[constant.id];
      break;
   default:
      return 0;
   }
   return constant.negate ? -value : value;
}

/* As the chips do. */
static float
flush_denormal(float value)
{
   return fpclassify(value) == FP_SUBNORMAL ? 0 : value;
}

static float
evaluate(const struct values *values, const struct rc_preshader_op *op)
{
   nir_const_value src[3];

   for (unsigned i = 0; i < ARRAY_SIZE(src); i++)
      src[i].f32 = fetch(values, op->src[i]);
   if (op->op != nir_op_load_uniform_indexed)
      return flush_denormal(nir_eval_alu(op->op, src).f32);

   uint32_t index = (uint32_t)CLAMP(src[0].f32, 0, (float)(op->length - 1));
   return values->uniforms[op->base + op->stride * index];
}

void
rc_fill_constants(const struct rc_program *program, const float *uniforms,
                  const struct rc_state *state,
                  float (*const files[MESA_SHADER_STAGES])[4])
{
   struct values values;
   float *result = &values.state[RC_STATE_COUNT];

   values.uniforms = uniforms;
   memcpy(values.state, state, sizeof(*state));
   util_dynarray_foreach(&program->preshader->ops, op)
      *result++ = evaluate(&values, op);

   for (unsigned stage = 0; stage < MESA_SHADER_STAGES; stage++) {
      const struct rc_constants *constants = &program->stages[stage].constants;

      for (unsigned i = 0; files[stage] && i < constants->regs.count; i++) {
         for (unsigned lane = 0; lane < 4; lane++)
            files[stage][i][lane] =
               fetch(&values, constants->regs.data[i].lane[lane]);
      }
   }
}
