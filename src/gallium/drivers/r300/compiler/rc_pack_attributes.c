/* SPDX-License-Identifier: MIT */

/* The highest input register limits how many vertices are in flight, so the
 * attributes that are read take the lowest ones.
 */

#include "rc_compiler.h"

void
rc_pack_attributes(struct rc_compiler *c, struct rc_shader *shader)
{
   util_dynarray(nir_instr *) loads = {0};
   uint32_t attributes = 0;

   nir_foreach_block(block, nir_shader_body(shader->nir)) {
      nir_foreach_instr(instr, block) {
         if (instr->op == nir_op_load_input) {
            util_dynarray_append(c->arena, &loads, instr);
            attributes |= BITFIELD_BIT(instr->slot / 4);
         }
      }
   }
   util_dynarray_foreach(&loads, load) {
      unsigned slot = (*load)->slot;
      unsigned reg = util_bitcount(attributes & BITFIELD_MASK(slot / 4));

      (*load)->slot = reg * 4 + slot % 4;
   }
   c->program->attributes = attributes;
}
