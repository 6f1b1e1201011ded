/* SPDX-License-Identifier: MIT */

/* For a stage that cannot index its constants: loads every element, and
 * selects. Arrays too long for that are left for the back end to refuse.
 */

#include "compiler/nir/nir_passes.h"
#include "compiler/nir/nir_private.h"

typedef struct {
   nir_instr_filter filter;
   const void *data;
} lower_options;

static nir_def *
lower_load(nir_builder *b, nir_instr *load, void *data)
{
   const lower_options *lower = data;

   if (load->op != nir_op_load_uniform_indexed &&
       load->op != nir_op_load_constant_indexed)
      return NULL;
   if (lower->filter && !lower->filter(load, lower->data))
      return NULL;
   if (b->shader->num_defs + 4 * (uint64_t)load->length > NIR_MAX_INSTRS)
      return NULL;

   nir_def **values = arena_array(b->shader->arena, nir_def *, load->length);
   for (uint32_t i = 0; i < load->length; i++) {
      nir_def *index = nir_imm_index(b, load->src[0], i);
      values[i] = nir_build_like(b, load, &index);
   }
   return nir_select_from_array(b, values, load->length, load->src[0]);
}

bool
nir_lower_indexed_loads(nir_shader *shader, nir_instr_filter filter,
                        const void *data)
{
   lower_options lower = {filter, data};
   nir_instr_pass pass = {.instr = lower_load, .data = &lower};

   return (shader->has_op[nir_op_load_uniform_indexed] ||
           shader->has_op[nir_op_load_constant_indexed]) &&
          nir_shader_instructions_pass(shader, &pass);
}
