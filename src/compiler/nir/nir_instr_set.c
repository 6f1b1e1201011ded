/* SPDX-License-Identifier: MIT */

#include "compiler/nir/nir_instr_set.h"

void
nir_instr_set_grow(struct arena *arena, nir_instr_set *set, uint32_t least_size)
{
   nir_instr_set old = *set;

   set->count = 0;
   set->size = util_next_power_of_two(MAX2(old.size * 4, least_size));
   set->entries = arena_array(arena, nir_instr *, set->size);

   for (uint32_t i = 0; i < old.size; i++) {
      nir_instr *instr = old.entries[i];
      if (instr)
         *nir_instr_set_entry(arena, set, instr, instr->src, 0) = instr;
   }
}
