/* SPDX-License-Identifier: MIT */

/* Turns the compiler's result into the plain data of r300c_description.h. */

#include "amd/r300/r300_emit.h"
#include "api/api.h"
#include "gallium/drivers/r300/compiler/rc_preshader.h"

struct describer {
   r300c_program *program;
   struct arena *arena;
   const struct glsl_program *linked;
   const struct rc_program *result;
   struct r300c_description *d;
   BITSET_WORD state_read[BITSET_WORDS(RC_STATE_COUNT)];
};

static struct r300c_operand
describe_operand(struct describer *s, struct rc_constant constant)
{
   r300c_operand_kind value =
      constant.negate ? R300C_OPERAND_NEGATED_VALUE : R300C_OPERAND_VALUE;

   switch (constant.kind) {
   case RC_CONSTANT_LITERAL:
      return (struct r300c_operand){
         R300C_OPERAND_LITERAL,
         .literal = constant.negate ? -uif(constant.id) : uif(constant.id)};
   case RC_CONSTANT_UNIFORM:
      return (struct r300c_operand){value, constant.id};
   case RC_CONSTANT_STATE:
      if (constant.id < RC_STATE_COUNT)
         BITSET_SET(s->state_read, constant.id);
      return (struct r300c_operand){value,
                                    s->linked->storage_size + constant.id};
   default:
      return (struct r300c_operand){R300C_OPERAND_UNUSED};
   }
}

static void
describe_constants(struct describer *s, const struct rc_constants *file,
                   struct r300c_stage_description *d)
{
   struct r300c_operand *lanes =
      arena_array(s->arena, struct r300c_operand, 4 * file->regs.count);

   for (unsigned i = 0; i < 4 * file->regs.count; i++)
      lanes[i] = describe_operand(s, file->regs.data[i / 4].lane[i % 4]);
   d->constants = (const struct r300c_operand(*)[4])lanes;
   d->num_constants = file->regs.count;
}

static void
describe_fragment_words(struct describer *s, struct r300c_stage_description *d)
{
   static const unsigned words[] = {
      [R300_GEN_R300] = R400_WORD_EXT_ADDR,
      [R300_GEN_R400] = R400_WORD_EXT_ADDR + 1,
      [R300_GEN_R500] = R300_FS_INST_WORDS,
   };
   const struct r300_fs_code *code = &s->result->fs;
   size_t size = words[s->program->compiler->chip->gen];
   uint32_t *packed = arena_array(s->arena, uint32_t, size * code->num_insts);

   for (unsigned i = 0; i < code->num_insts; i++)
      memcpy(packed + i * size, code->insts[i], size * sizeof(uint32_t));

   d->words = packed;
   d->words_per_instruction = size;
   d->num_instructions = code->num_insts;
   d->tex_words = code->tex;
   d->num_tex_words = code->num_tex;
}

static void
describe_stage(struct describer *s, gl_shader_stage index)
{
   const struct rc_stage *stage = &s->result->stages[index];
   struct r300c_stage_description *d = &s->d->stages[index];
   struct r300c_usage *usage =
      arena_array(s->arena, struct r300c_usage, RC_NUM_RESOURCES);

   d->present = stage->present;
   d->usage = usage;
   for (enum rc_resource r = 0; stage->present && r < RC_NUM_RESOURCES; r++) {
      if (stage->usage[r].limit) {
         usage[d->num_usage++] = (struct r300c_usage){
            rc_resource_name(r), stage->usage[r].used, stage->usage[r].limit};
      }
   }
   api_describe_lines(s->program, stage, d);

   if (!stage->present || s->result->refusal)
      return;

   describe_constants(s, &stage->constants, d);
   if (index == MESA_SHADER_FRAGMENT) {
      describe_fragment_words(s, d);
   } else {
      d->words = (const uint32_t *)s->result->vs.insts;
      d->words_per_instruction = R300_VS_INST_WORDS;
      d->num_instructions = s->result->vs.num_insts;
   }
}

static void
describe_preshader(struct describer *s)
{
   const struct rc_preshader *preshader = s->result->preshader;
   struct r300c_preshader_step *step =
      arena_array(s->arena, struct r300c_preshader_step, preshader->ops.count);

   s->d->preshader = step;
   s->d->num_preshader_steps = preshader->ops.count;
   util_dynarray_foreach(&preshader->ops, op) {
      *step = (struct r300c_preshader_step){
         .operation = nir_op_infos[op->op].name,
         .expression = api_op_expressions[op->op],
         .result = s->d->num_values++,
         .num_operands = nir_op_infos[op->op].num_srcs,
      };
      if (op->op == nir_op_load_uniform_indexed) {
         step->expression = arena_printf(
            s->arena, "values[%u + %u * (int)fminf(fmaxf(a, 0), %u)]", op->base,
            op->stride, op->length - 1);
      }
      for (unsigned i = 0; i < step->num_operands; i++)
         step->operands[i] = describe_operand(s, op->src[i]);
      step++;
   }
}

static void
describe_writes(struct describer *s)
{
   const struct r300_chip *chip = s->program->compiler->chip;
   const struct rc_program *result = s->result;
   bool vertex = result->stages[MESA_SHADER_VERTEX].present;
   bool fragment = result->stages[MESA_SHADER_FRAGMENT].present;
   struct r300_cmdbuf cb = {s->arena};

   if (vertex)
      r300_emit_vs_code(&cb, chip, result->software_vs ? NULL : &result->vs);
   if (vertex && fragment)
      r300_emit_routing(&cb, chip, &result->routing);
   if (fragment)
      r300_emit_fs_code(&cb, chip, &result->fs);

   struct r300c_register_write *writes =
      arena_array(s->arena, struct r300c_register_write, cb.words.count);
   const uint32_t *next = cb.words.data, *end = next + cb.words.count;

   s->d->writes = writes;
   for (struct r300_packet p; next < end && r300_packet_read(&next, end, &p);) {
      for (unsigned i = 0; i < p.count; i++) {
         writes[s->d->num_writes++] =
            (struct r300c_register_write){p.address + i * p.step, p.body[i]};
      }
   }
}

static uint32_t
uniform_size(const struct r300c_uniform *uniform)
{
   return uniform->components * MAX2(uniform->array_length, 1);
}

/* After everything that can read state. */
static void
describe_uniforms(struct describer *s)
{
   util_dynarray(struct r300c_uniform) list = {0};

   util_dynarray_foreach(&s->linked->uniforms, u) {
      if (u->used && u->type->base_type != GLSL_TYPE_SAMPLER) {
         util_dynarray_append(
            s->arena, &list,
            (struct r300c_uniform){u->name, u->type->name, u->type->components,
                                   u->array_length, u->offset});
      }
   }

   for (unsigned i = 0; i < api_num_state_uniforms; i++) {
      struct r300c_uniform state = api_state_uniforms[i];
      uint32_t end = state.offset + uniform_size(&state);

      if (bitset_next(s->state_read, state.offset, end) < end) {
         state.offset += s->linked->storage_size;
         util_dynarray_append(s->arena, &list, state);
      }
   }
   s->d->uniforms = list.data;
   s->d->num_uniforms = list.count;
}

static void
describe_deciding_uniforms(struct describer *s)
{
   util_dynarray(const char *) names = {0};
   uint32_t size = s->linked->storage_size;
   BITSET_WORD *deciding =
      arena_array(s->arena, BITSET_WORD, BITSET_WORDS(size));

   util_dynarray_foreach(&s->result->deciding_uniforms, offset)
      BITSET_SET(deciding, *offset);

   for (size_t i = 0; i < s->d->num_uniforms; i++) {
      const struct r300c_uniform *uniform = &s->d->uniforms[i];
      uint32_t end = MIN2(uniform->offset + uniform_size(uniform), size);

      if (bitset_next(deciding, uniform->offset, end) < end)
         util_dynarray_append(s->arena, &names, uniform->name);
   }
   s->d->deciding_uniforms = names.data;
   s->d->num_deciding_uniforms = names.count;
}

static void
describe_samplers(struct describer *s)
{
   struct r300c_binding *list =
      arena_array(s->arena, struct r300c_binding, MAX_SAMPLERS);

   s->d->samplers = list;
   u_foreach_bit(unit, s->result->samplers) {
      const struct glsl_sampler *sampler = &s->linked->samplers.data[unit];
      const struct glsl_uniform *u =
         &s->linked->uniforms.data[sampler->uniform];

      list[s->d->num_samplers++] = (struct r300c_binding){
         u->name, u->type->name, sampler->offset - u->offset, unit};
      if (s->result->key_mask.sampler[unit].uses_lod)
         s->d->samplers_without_lod |= BITFIELD_BIT(unit);
   }
}

static void
describe_attributes(struct describer *s)
{
   struct r300c_binding *list =
      arena_array(s->arena, struct r300c_binding, MAX_VERTEX_ATTRIBS);
   uint32_t read = s->result->attributes;

   s->d->attributes = list;
   s->d->num_attributes = util_bitcount(read);
   util_dynarray_foreach(&s->linked->attributes, a) {
      for (unsigned i = 0;
           a->location >= 0 && i < glsl_count_locations(a->type); i++) {
         unsigned input = util_bitcount(read & BITFIELD_MASK(a->location + i));
         if (read & BITFIELD_BIT(a->location + i))
            list[input] =
               (struct r300c_binding){a->name, a->type->name, i, input};
      }
   }
}

static void
describe_varyings(struct describer *s)
{
   util_dynarray(struct r300c_varying) list = {0};
   int output_of_slot[VARYING_SLOT_MAX * 4];

   memset(output_of_slot, -1, sizeof(output_of_slot));
   util_dynarray_foreach(&s->result->varyings, v)
      output_of_slot[v->slot] = v->output;

   util_dynarray_foreach(&s->linked->varyings, v) {
      if (v->location < 0)
         continue;

      unsigned rows = glsl_without_array(v->type)->vector_elements;
      int *outputs = arena_array(s->arena, int, v->type->components);
      bool used = false;

      for (unsigned i = 0; i < v->type->components; i++) {
         outputs[i] = output_of_slot[(v->location + i / rows) * 4 + i % rows];
         used |= outputs[i] >= 0;
      }
      if (used) {
         util_dynarray_append(
            s->arena, &list,
            (struct r300c_varying){v->name, glsl_type_name(s->arena, v->type),
                                   v->type->components, outputs});
      }
   }
   s->d->varyings = list.data;
   s->d->num_varyings = list.count;
}

static struct r300c_description *
describe(r300c_program *program)
{
   struct arena *arena = &program->result.arena;
   struct describer s = {
      program,
      arena,
      program->linked,
      program->result.program,
      arena_new(arena, struct r300c_description),
   };

   s.d->chip = program->compiler->chip->name;
   s.d->refusal = s.result->refusal;
   s.d->refused_stage = (r300c_stage)s.result->refused_stage;
   s.d->num_values = s.d->num_uniform_values =
      s.linked->storage_size + RC_STATE_COUNT;
   s.d->uniform_values = arena_array(arena, float, s.d->num_uniform_values);

   for (gl_shader_stage stage = 0; stage < MESA_SHADER_STAGES; stage++)
      describe_stage(&s, stage);

   if (!s.result->refusal) {
      describe_preshader(&s);
      describe_writes(&s);
      describe_samplers(&s);
      describe_attributes(&s);
      describe_varyings(&s);
   }
   describe_uniforms(&s);
   describe_deciding_uniforms(&s);
   return s.d;
}

static r300c_status
update_description(r300c_program *program, void *data)
{
   if (!program->result.program)
      return R300C_ERROR_ARGUMENT;
   if (!program->result.description)
      program->result.description = describe(program);

   float *values = (float *)program->result.description->uniform_values;
   size_t size = program->linked->storage_size;
   memcpy(values, program->uniforms, size * sizeof(float));
   memcpy(values + size, &program->state, sizeof(program->state));
   return R300C_SUCCESS;
}

const struct r300c_description *
r300c_program_describe(r300c_program *program)
{
   return api_run(program, update_description, NULL)
             ? NULL
             : program->result.description;
}
