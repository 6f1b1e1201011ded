/* SPDX-License-Identifier: MIT */

#include "compiler/nir/nir_interp.h"

#include "compiler/nir/nir_private.h"

struct nir_interp {
   const nir_shader *shader;
   nir_const_value *values; /* by def */
   nir_const_value *staged; /* a block's phis, which all change at once */
   nir_const_value *variables;
   float (*texels)[4];      /* by def; NULL if the shader has no lookup */
   const nir_instr **calls; /* the stack */

   const nir_interp_io *io;
   uint32_t steps, num_calls;
   nir_interp_status status;
};

nir_interp *
nir_interp_create(struct arena *arena, const nir_shader *shader)
{
   nir_interp *interp = arena_new(arena, nir_interp);
   uint32_t num_defs = shader->num_defs;

   *interp = (nir_interp){
      .shader = shader,
      .values = arena_array(arena, nir_const_value, num_defs),
      .variables =
         arena_array(arena, nir_const_value, shader->num_var_elements),
      .calls = arena_array(arena, const nir_instr *, shader->functions.count),
   };
   if (shader->has_op[nir_op_phi])
      interp->staged = arena_array(arena, nir_const_value, num_defs);
   if (shader->has_op[nir_op_tex])
      interp->texels = arena_zalloc(arena, num_defs * sizeof(*interp->texels));

   util_dynarray_foreach(&shader->constants, constant)
      interp->values[(*constant)->index] = (*constant)->value;
   return interp;
}

static nir_const_value
src_value(const nir_interp *interp, const nir_instr *instr, unsigned src)
{
   return interp->values[instr->src[src]->index];
}

static uint32_t
src_index(const nir_interp *interp, const nir_instr *instr, unsigned src,
          uint32_t length)
{
   return nir_clamp_index(instr->src[src]->type, src_value(interp, instr, src),
                          length);
}

/* The index is the last source. */
static uint32_t
element_of(const nir_interp *interp, const nir_instr *instr)
{
   return instr->base + instr->stride * src_index(interp, instr,
                                                  instr->num_srcs - 1,
                                                  instr->length);
}

static void
run_tex(nir_interp *interp, const nir_instr *tex)
{
   float src[NIR_TEX_MAX_SRCS] = {0};
   unsigned offset = src_index(interp, tex, NIR_TEX_SAMPLER_OFFSET,
                               MAX_SAMPLERS - tex->tex.sampler);

   for (unsigned i = 0; i < tex->num_srcs; i++)
      src[i] = i == NIR_TEX_SAMPLER_OFFSET ? 0 : src_value(interp, tex, i).f32;

   interp->io->tex(interp->io->data, tex, tex->tex.sampler + offset, src,
                   interp->texels[tex->index]);
}

static float
run_float_intrinsic(const nir_interp *interp, const nir_instr *instr)
{
   const nir_interp_io *io = interp->io;

   switch (instr->op) {
   case nir_op_load_input:
      return io->inputs[instr->slot];
   case nir_op_load_uniform:
      return io->uniforms[instr->base];
   case nir_op_load_state:
      return io->state[instr->base];
   case nir_op_load_uniform_indexed:
      return io->uniforms[element_of(interp, instr)];
   case nir_op_load_constant_indexed:
      return interp->shader->constant_data.data[element_of(interp, instr)];
   case nir_op_tex_channel:
      return interp->texels[instr->src[0]->index][instr->channel];
   default:
      assert(instr->op == nir_op_fddx || instr->op == nir_op_fddy);
      return io->derivative ? io->derivative(io->data, instr,
                                             src_value(interp, instr, 0).f32)
                            : 0;
   }
}

static void
run_intrinsic(nir_interp *interp, const nir_instr *instr)
{
   nir_const_value *result = &interp->values[instr->index];

   switch (instr->op) {
   case nir_op_load_var:
      *result = interp->variables[instr->base];
      break;
   case nir_op_load_var_indexed:
      *result = interp->variables[element_of(interp, instr)];
      break;
   case nir_op_store_var:
      interp->variables[instr->base] = src_value(interp, instr, 0);
      break;
   case nir_op_store_var_indexed:
      interp->variables[element_of(interp, instr)] =
         src_value(interp, instr, 0);
      break;
   case nir_op_store_output:
      interp->io->outputs[instr->slot] = src_value(interp, instr, 0).f32;
      break;
   case nir_op_tex:
      run_tex(interp, instr);
      break;
   default:
      if (instr->type == nir_type_float)
         result->f32 = run_float_intrinsic(interp, instr);
      else if (nir_op_is_kill(instr->op) &&
               (!instr->num_srcs || src_value(interp, instr, 0).u32))
         interp->status = NIR_INTERP_DISCARDED;
   }
}

/* Runs up to the end of the block or to a call, which it returns. */
static const nir_instr *
run_instrs(nir_interp *interp, const nir_instr *instr)
{
   for (; instr && instr->op != nir_op_call; instr = instr->next) {
      if (nir_op_is_alu(instr->op)) {
         nir_const_value src[3] = {0};
         for (unsigned i = 0; i < instr->num_srcs; i++)
            src[i] = src_value(interp, instr, i);
         interp->values[instr->index] = nir_eval_alu(instr->op, src);
      } else {
         run_intrinsic(interp, instr);
      }
   }
   return instr;
}

/* Runs the phis, and returns what follows them. */
static const nir_instr *
enter_block(nir_interp *interp, const nir_block *block, const nir_block *from)
{
   unsigned edge = nir_block_pred_index(block, from);
   const nir_instr *next = block->first;

   nir_foreach_phi(phi, block)
      interp->staged[phi->index] = src_value(interp, phi, edge);
   nir_foreach_phi(phi, block) {
      interp->values[phi->index] = interp->staged[phi->index];
      next = phi->next;
   }
   return next;
}

/* Recursion, which only hand-written NIR can have, counts as never ending. */
static void
take_step(nir_interp *interp)
{
   if ((interp->io->max_steps && ++interp->steps > interp->io->max_steps) ||
       interp->num_calls == interp->shader->functions.count)
      interp->status = NIR_INTERP_OUT_OF_STEPS;
}

static const nir_block *
successor_of(nir_interp *interp, const nir_block *block)
{
   const nir_if *nif = nir_block_following_if(block);
   if (nif)
      return block->successors[!interp->values[nif->condition->index].u32];

   const nir_block *next = block->successors[0];
   if (next && !next->cf_node.prev && next->preds.data[0] != block)
      take_step(interp);
   return next;
}

nir_interp_status
nir_interp_run(nir_interp *interp, const nir_interp_io *io)
{
   const nir_shader *shader = interp->shader;
   const nir_block *block = nir_first_block(nir_shader_body(shader));
   const nir_instr *instr = block->first;

   interp->io = io;
   interp->steps = interp->num_calls = 0;
   interp->status = NIR_INTERP_DONE;
   memset(interp->variables, 0,
          shader->num_var_elements * sizeof(*interp->variables));

   for (;;) {
      const nir_instr *call = run_instrs(interp, instr);
      const nir_block *next;

      if (interp->status != NIR_INTERP_DONE) {
         return interp->status;
      } else if (call) {
         interp->calls[interp->num_calls++] = call;
         take_step(interp);
         block = nir_first_block(&shader->functions.data[call->function]->body);
         instr = interp->status == NIR_INTERP_DONE ? block->first : NULL;
      } else if ((next = successor_of(interp, block))) {
         instr = enter_block(interp, next, block);
         block = next;
      } else if (interp->num_calls) {
         call = interp->calls[--interp->num_calls];
         block = call->block;
         instr = call->next;
      } else {
         return NIR_INTERP_DONE;
      }
   }
}
