/* SPDX-License-Identifier: MIT */

#include "sim_vs.h"

#include <float.h>
#include <math.h>

#include "sim_vs_ops.h"

/* Returns false if the address depends on a value that was never written. */
static bool
add_relative(struct sim_vs *vs, enum r300_pvs_addr_mode mode, unsigned select,
             int *index)
{
   switch (mode) {
   case R300_PVS_ADDR_ABSOLUTE:
      return true;
   case R300_PVS_ADDR_A0:
      *index += (int)CLAMP(vs->regs.a0.c[select].value, -256, 255);
      return !vs->regs.a0.c[select].undefined;
   default:
      *index += vs->loop_index;
      vs->read_loop_index = true;
      return vs->depth;
   }
}

#define ELEMENT_OR_NULL(array, index) \
   ((unsigned)(index) < ARRAY_SIZE(array) ? &(array)[index] : NULL)

static struct vec4
read_constant(struct sim_vs *vs, int index)
{
   struct vec4 v = {0};

   if ((unsigned)index < vs->code.num_consts) {
      const uint32_t *bits =
         r300_shadow_vs_consts(&vs->ctx->shadow) + 4 * index;

      for (unsigned c = 0; c < 4; c++)
         v.c[c] =
            (struct scalar){uif(bits[c]), bits[c] == SIM_UNWRITTEN_CONSTANT};
   }
   return v;
}

static struct vec4
read_register(struct sim_vs *vs, const struct r300_pvs_src *src)
{
   int index = src->index;
   const struct vec4 *reg;

   if (!add_relative(vs, src->addr_mode, src->addr_sel, &index))
      return UNDEFINED_VEC4;

   switch (src->file) {
   case R300_PVS_SRC_CONST:
      return read_constant(vs, index);
   case R300_PVS_SRC_TEMP:
      reg = ELEMENT_OR_NULL(vs->regs.temps, index);
      break;
   case R300_PVS_SRC_INPUT:
      reg = ELEMENT_OR_NULL(vs->regs.inputs, index);
      break;
   default:
      reg = ELEMENT_OR_NULL(vs->regs.alt_temps, index);
   }
   return reg ? *reg : UNDEFINED_VEC4;
}

static struct vec4
read_source(struct sim_vs *vs, struct r300_pvs_src src)
{
   struct vec4 reg = read_register(vs, &src), v;

   for (unsigned c = 0; c < 4; c++) {
      v.c[c] = vec4_select(&reg, src.swizzle[c]);
      if (src.abs)
         v.c[c].value = fabsf(v.c[c].value);
      if (src.negate & BITFIELD_BIT(c))
         v.c[c].value = -v.c[c].value;
   }
   return v;
}

/* NULL for a register that does not exist. */
static struct vec4 *
find_destination(struct sim_vs *vs, const struct r300_pvs_dst *dst)
{
   int index = dst->index;

   if (!add_relative(vs, dst->addr_mode, dst->addr_sel, &index))
      return NULL;

   switch (dst->file) {
   case R300_PVS_DST_TEMP:
      return ELEMENT_OR_NULL(vs->regs.temps, index);
   case R300_PVS_DST_A0:
      return &vs->regs.a0;
   case R300_PVS_DST_OUT:
   case R300_PVS_DST_OUT_REPL_X:
      return ELEMENT_OR_NULL(vs->regs.outputs, index);
   case R300_PVS_DST_ALT_TEMP:
      return ELEMENT_OR_NULL(vs->regs.alt_temps, index);
   case R300_PVS_DST_INPUT:
      return ELEMENT_OR_NULL(vs->regs.inputs, index);
   default:
      return NULL;
   }
}

static void
write_result(struct sim_vs *vs, const struct r300_pvs_dst *dst,
             const struct sim_vs_result *result)
{
   unsigned mask =
      result->writes_all ? 0xf : dst->writemask & ~result->withheld;
   bool saturate = dst->math ? dst->me_sat : dst->ve_sat;
   bool in_doubt = dst->pred_enable && vs->regs.predicate.undefined;
   struct vec4 *reg = find_destination(vs, dst);

   if (mask && !reg) {
      sim_suspect(vs->ctx,
                  "vertex slot %u writes a register that does not exist",
                  vs->pc);
      return;
   }

   u_foreach_bit(c, mask) {
      struct scalar s =
         result->value.c[dst->file == R300_PVS_DST_OUT_REPL_X ? 0 : c];

      if (fabsf(s.value) < FLT_MIN)
         s.value = copysignf(0, s.value);
      if (saturate)
         s.value = CLAMP(s.value, 0, 1);
      s.undefined |= in_doubt;
      reg->c[c] = s;
   }

   if (result->sets_predicate) {
      struct scalar counter = result->value.c[3];
      vs->regs.predicate =
         (struct scalar){counter.value == 0, counter.undefined | in_doubt};
   }
}

static struct sim_vs_result
compute(const struct r300_pvs_dst *dst, const struct vec4 src[3])
{
   if (dst->math)
      return sim_vs_math_op(dst->opcode, src[0].c[3], src[1].c[3], src[2].c[3]);
   if (dst->macro)
      return sim_vs_vector_op(dst->opcode == R300_MACRO_2CLK_MADD
                                 ? R300_VE_MULTIPLY_ADD
                                 : R300_VE_MULTIPLYX2_ADD,
                              src);
   return sim_vs_vector_op(dst->opcode, src);
}

/* Word 3 is a math operation of its own, under word 0's predicate. */
static void
run_dual_math(struct sim_vs *vs, struct r300_pvs_dst dst, uint32_t word)
{
   struct r300_pvs_dual_math math = r300_pvs_dual_math_unpack(word);
   struct vec4 operands = read_source(
      vs, (struct r300_pvs_src){.file = math.file,
                                .abs = math.abs,
                                .addr_mode = math.addr_mode,
                                .index = math.index,
                                .swizzle = {math.swizzle[0], math.swizzle[1]},
                                .negate = math.negate,
                                .addr_sel = math.addr_sel});
   struct sim_vs_result result =
      sim_vs_math_op(math.opcode, operands.c[0], operands.c[1], operands.c[1]);

   dst.math = true;
   dst.file = R300_PVS_DST_ALT_TEMP;
   dst.addr_mode = R300_PVS_ADDR_ABSOLUTE;
   dst.index = math.dst_index;
   dst.writemask = BITFIELD_BIT(math.dst_component);
   if (math.opcode != R300_ME_NO_OP)
      write_result(vs, &dst, &result);
}

static void
run_slot(struct sim_vs *vs, const uint32_t words[R300_VS_INST_WORDS])
{
   struct r300_pvs_dst dst = r300_pvs_dst_unpack(words[0]);
   struct scalar predicate = vs->regs.predicate;
   struct vec4 src[3];

   if (dst.pred_enable && !predicate.undefined &&
       (predicate.value != 0) != dst.pred_sense)
      return;

   for (unsigned i = 0; i < 3; i++)
      src[i] = read_source(vs, r300_pvs_src_unpack(words[1 + i]));
   if (dst.dual_math) {
      src[2] = UNDEFINED_VEC4;
      run_dual_math(vs, dst, words[3]);
   }

   struct sim_vs_result result = compute(&dst, src);
   write_result(vs, &dst, &result);
}

/* A loop cannot be left early, so a vertex that has broken out of nested ones
 * could idle for millions of slots. But once a pass changes nothing, nor will
 * any later one.
 */
static bool
loop_has_settled(const struct sim_vs *vs, const struct sim_vs_frame *frame)
{
   return !vs->read_loop_index &&
          /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison) */
          !memcmp(&frame->before_pass, &vs->regs, sizeof(vs->regs));
}

/* These return the next slot. */
static unsigned
end_pass(struct sim_vs *vs, struct sim_vs_frame *frame)
{
   const struct r300_vs_flow *flow = frame->flow;

   if (flow->op == R300_PVS_FLOW_JSR) {
      vs->depth--;
      return flow->return_inst;
   }
   if (--frame->passes_left && !loop_has_settled(vs, frame)) {
      frame->before_pass = vs->regs;
      vs->loop_index += flow->index.step;
      return flow->return_inst;
   }
   vs->loop_index = frame->outer_index;
   vs->depth--;
   return vs->pc + 1;
}

static unsigned
fire(struct sim_vs *vs, const struct r300_vs_flow *flow)
{
   /* No jump is conditional, so going back can only hang or be pointless. */
   if (flow->op == R300_PVS_FLOW_JUMP && flow->count_or_target <= vs->pc)
      sim_error(vs->ctx, "vertex slot %u jumps backwards", vs->pc);
   if (flow->op == R300_PVS_FLOW_JUMP)
      return flow->count_or_target;
   if (vs->depth == SIM_VS_MAX_DEPTH)
      sim_error(vs->ctx, "vertex slot %u nests more than %u deep", vs->pc,
                SIM_VS_MAX_DEPTH);

   struct sim_vs_frame *frame = &vs->stack[vs->depth++];
   frame->flow = flow;
   if (flow->op == R300_PVS_FLOW_JSR)
      return flow->count_or_target;

   frame->passes_left = CLAMP(flow->count_or_target, 1, R300_MAX_LOOP_COUNT);
   frame->outer_index = vs->loop_index;
   frame->before_pass = vs->regs;
   if (!flow->index.repeat_no_fli)
      vs->loop_index = flow->index.init;
   return vs->pc + 1;
}

static unsigned
next_slot(struct sim_vs *vs)
{
   if (vs->depth && vs->stack[vs->depth - 1].flow->last_inst == vs->pc)
      return end_pass(vs, &vs->stack[vs->depth - 1]);

   for (unsigned i = 0; i < vs->code.num_flow; i++) {
      const struct r300_vs_flow *flow = &vs->code.flow[i];

      if (flow->op != R300_PVS_FLOW_NONE && flow->act_addr == vs->pc)
         return fire(vs, flow);
   }
   return vs->pc + 1;
}

static void
undefine(struct vec4 *regs, unsigned count)
{
   for (unsigned i = 0; i < count; i++)
      regs[i] = UNDEFINED_VEC4;
}

void
sim_vs_run(struct sim_vs *vs)
{
   undefine(vs->regs.outputs, R300_VS_MAX_OUTPUTS);
   undefine(vs->regs.temps, R300_VS_MAX_TEMPS);
   undefine(vs->regs.alt_temps, R300_VS_MAX_ALT_TEMPS);
   undefine(&vs->regs.a0, 1);
   vs->regs.predicate = UNDEFINED_SCALAR;
   vs->pc = vs->depth = vs->loop_index = 0;
   vs->read_loop_index = false;

   for (unsigned steps = 0; vs->pc < vs->code.num_insts; steps++) {
      if (steps == SIM_VS_MAX_STEPS)
         sim_error(vs->ctx, "the vertex program has not ended after %u slots",
                   steps);
      run_slot(vs, vs->code.insts[vs->pc]);
      vs->pc = next_slot(vs);
   }
}
