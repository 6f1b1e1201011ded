/* SPDX-License-Identifier: MIT */

/* Building everything that is not arithmetic or control flow. */

#include "compiler/nir/nir_private.h"

/* The last thing that the builder saw stored to or loaded from an element. It
 * holds while the block is in sight and the epoch lasts.
 */
struct nir_known_element {
   nir_def *value;
   nir_block *block;
   uint32_t epoch;
};

static nir_instr
model_of(nir_op op, uint32_t index)
{
   return (nir_instr){
      .op = op,
      .type = nir_op_infos[op].type,
      .num_srcs = nir_op_infos[op].num_srcs,
      .const_index = {index},
   };
}

static nir_instr
array_model_of(nir_op op, nir_array_ref ref)
{
   nir_instr model = model_of(op, ref.base);
   model.stride = ref.stride;
   model.length = ref.length;
   return model;
}

static nir_def *
build_value(nir_builder *b, nir_op op, uint32_t index, nir_def *src)
{
   nir_instr model = model_of(op, index);
   return nir_builder_emit_value(b, &model, &src);
}

static void
build_effect(nir_builder *b, nir_op op, uint32_t index, nir_def *src)
{
   nir_instr model = model_of(op, index);
   nir_builder_emit(b, &model, &src);
}

static nir_def *
build_derivative(nir_builder *b, nir_op op, nir_def *x)
{
   return x->rank == nir_rank_varying ? build_value(b, op, 0, x)
                                      : nir_imm_float(b, 0);
}

nir_def *
nir_fddx(nir_builder *b, nir_def *x)
{
   return build_derivative(b, nir_op_fddx, x);
}

nir_def *
nir_fddy(nir_builder *b, nir_def *x)
{
   return build_derivative(b, nir_op_fddy, x);
}

static nir_def *
build_tex(nir_builder *b, nir_instr model, nir_def *const *given)
{
   nir_def *unused = nir_undef(b, nir_type_float);
   nir_def *src[NIR_TEX_MAX_SRCS] = {0};

   for (unsigned i = 0; i < model.num_srcs; i++)
      src[i] = given[i] ? given[i] : unused;

   nir_def *offset = src[NIR_TEX_SAMPLER_OFFSET];
   if (offset && !offset->block) {
      model.tex.sampler += nir_clamp_index(offset->type, offset->value,
                                           MAX_SAMPLERS - model.tex.sampler);
      src[NIR_TEX_SAMPLER_OFFSET] = unused;
   }
   if (src[NIR_TEX_PROJECTOR] && nir_is_float(src[NIR_TEX_PROJECTOR], 1))
      src[NIR_TEX_PROJECTOR] = unused;
   if (model.tex.op == nir_texop_txb && nir_is_float(src[NIR_TEX_LOD], 0)) {
      model.tex.op = nir_texop_tex;
      src[NIR_TEX_LOD] = unused;
   }
   return nir_builder_emit_value(b, &model, src);
}

nir_def *
nir_tex(nir_builder *b, nir_texop op, enum glsl_sampler_dim dim,
        unsigned sampler, nir_def *const src[NIR_TEX_MAX_SRCS])
{
   nir_instr model = model_of(nir_op_tex, sampler);
   model.num_srcs = op == nir_texop_txd ? NIR_TEX_MAX_SRCS : NIR_TEX_DDX;
   model.tex.dim = dim;
   model.tex.op = op;
   return build_tex(b, model, src);
}

nir_def *
nir_tex_channel(nir_builder *b, nir_def *tex, unsigned channel)
{
   return build_value(b, nir_op_tex_channel, channel, tex);
}

nir_def *
nir_load_input(nir_builder *b, unsigned slot)
{
   return nir_builder_emit_load(b, nir_op_load_input, slot, 0);
}

void
nir_store_output(nir_builder *b, unsigned slot, nir_def *value)
{
   if (!nir_is_undef(value))
      build_effect(b, nir_op_store_output, slot, value);
}

nir_def *
nir_load_state(nir_builder *b, unsigned base)
{
   return nir_builder_emit_load(b, nir_op_load_state, base, 0);
}

static enum nir_range
stored_range(nir_type type)
{
   return type == nir_type_bool  ? NIR_RANGE_ZERO_OR_ONE
          : type == nir_type_int ? NIR_RANGE_INTEGRAL
                                 : 0;
}

static nir_def *
load_uniform(nir_builder *b, enum nir_range range, uint32_t base)
{
   return nir_builder_emit_load(b, nir_op_load_uniform, base, range);
}

static nir_def *
load_indexed(nir_builder *b, nir_op op, enum nir_range range, nir_array_ref ref)
{
   if (!nir_names_one_element(ref)) {
      nir_instr model = array_model_of(op, ref);
      model.range = range;
      return nir_builder_emit_value(b, &model, &ref.index);
   }

   return op == nir_op_load_uniform_indexed
             ? load_uniform(b, range, nir_named_element(ref))
             : nir_imm_float(
                  b, b->shader->constant_data.data[nir_named_element(ref)]);
}

nir_def *
nir_load_uniform(nir_builder *b, nir_type type, uint32_t base)
{
   return nir_convert(b, load_uniform(b, stored_range(type), base), type);
}

nir_def *
nir_load_uniform_indexed(nir_builder *b, nir_type type, nir_array_ref ref)
{
   nir_op op = nir_op_load_uniform_indexed;
   return nir_convert(b, load_indexed(b, op, stored_range(type), ref), type);
}

nir_def *
nir_load_constant_indexed(nir_builder *b, nir_type type, nir_array_ref ref)
{
   nir_op op = nir_op_load_constant_indexed;
   return nir_convert(b, load_indexed(b, op, stored_range(type), ref), type);
}

static struct nir_known_element *
known_element(nir_builder *b, uint32_t element)
{
   assert(element < b->shader->num_var_elements);

   if (element >= b->elements.count) {
      uint32_t more = MAX2(b->shader->num_var_elements, 64) - b->elements.count;
      util_dynarray_reserve(b->shader->arena, &b->elements, more);
      memset(&b->elements.data[b->elements.count], 0,
             more * sizeof(*b->elements.data));
      b->elements.count += more;
   }
   return &b->elements.data[element];
}

nir_def *
nir_load_var(nir_builder *b, nir_type type, uint32_t element)
{
   struct nir_known_element *known = known_element(b, element);

   if (!known->value || known->epoch != b->epoch ||
       !nir_builder_can_see(b, known->block)) {
      nir_instr model = model_of(nir_op_load_var, element);
      model.type = type;
      *known = (struct nir_known_element){nir_builder_emit(b, &model, NULL),
                                          b->cursor.block, b->epoch};
   }
   return known->value;
}

void
nir_store_var(nir_builder *b, uint32_t element, nir_def *value)
{
   *known_element(b, element) =
      (struct nir_known_element){value, b->cursor.block, b->epoch};
   build_effect(b, nir_op_store_var, element, value);
}

nir_def *
nir_load_var_indexed(nir_builder *b, nir_type type, nir_array_ref ref)
{
   if (nir_names_one_element(ref))
      return nir_load_var(b, type, nir_named_element(ref));

   nir_instr model = array_model_of(nir_op_load_var_indexed, ref);
   model.type = type;
   return nir_builder_emit(b, &model, &ref.index);
}

void
nir_store_var_indexed(nir_builder *b, nir_array_ref ref, nir_def *value)
{
   if (nir_names_one_element(ref)) {
      nir_store_var(b, nir_named_element(ref), value);
      return;
   }

   nir_instr model = array_model_of(nir_op_store_var_indexed, ref);
   nir_builder_emit(b, &model, (nir_def *[]){value, ref.index});
   nir_builder_forget_variables(b);
}

void
nir_call(nir_builder *b, const nir_function *callee)
{
   build_effect(b, nir_op_call, callee->index, NULL);
   nir_builder_forget_variables(b);
}

void
nir_kill_if(nir_builder *b, nir_op op, nir_def *condition)
{
   if (condition->block)
      build_effect(b, nir_kill_conditional_form(op), 0, condition);
   else if (condition->value.u32)
      build_effect(b, nir_kill_plain_form(op), 0, NULL);
}

static void
build_effect_like(nir_builder *b, const nir_instr *model, nir_def *const *src)
{
   switch (model->op) {
   case nir_op_store_var:
      nir_store_var(b, model->base, src[0]);
      break;
   case nir_op_store_var_indexed:
      nir_store_var_indexed(b, nir_instr_array_ref(model, src[1]), src[0]);
      break;
   case nir_op_store_output:
      nir_store_output(b, model->slot, src[0]);
      break;
   case nir_op_call:
      nir_call(b, b->shader->functions.data[model->function]);
      break;
   default:
      assert(nir_op_is_kill(model->op));
      nir_kill_if(b, model->op,
                  model->num_srcs ? src[0] : nir_imm_bool(b, true));
   }
}

nir_def *
nir_build_like(nir_builder *b, const nir_instr *model, nir_def *const *src)
{
   if (nir_op_is_alu(model->op)) {
      return nir_build_alu(b, model->op, src[0],
                           model->num_srcs > 1 ? src[1] : NULL,
                           model->num_srcs > 2 ? src[2] : NULL);
   }
   if (nir_op_infos[model->op].side_effects) {
      build_effect_like(b, model, src);
      return NULL;
   }

   switch (model->op) {
   case nir_op_const:
      return nir_constant(b->shader, model->type, model->value);
   case nir_op_undef:
      return nir_undef(b, model->type);
   case nir_op_load_input:
   case nir_op_load_uniform:
   case nir_op_load_state:
      return nir_builder_emit_load(b, model->op, model->base, model->range);
   case nir_op_fddx:
   case nir_op_fddy:
      return build_derivative(b, model->op, src[0]);
   case nir_op_tex:
      return build_tex(b, *model, src);
   case nir_op_load_uniform_indexed:
   case nir_op_load_constant_indexed:
      return load_indexed(b, model->op, model->range,
                          nir_instr_array_ref(model, src[0]));
   case nir_op_load_var:
      return nir_load_var(b, model->type, model->base);
   case nir_op_load_var_indexed:
      return nir_load_var_indexed(b, model->type,
                                  nir_instr_array_ref(model, src[0]));
   default:
      return nir_builder_emit_value(b, model, src);
   }
}
