/* SPDX-License-Identifier: MIT */

/* Reading, adding and removing the outputs of a shader. */

#include "rc_compiler.h"

static void
record_store(struct rc_outputs *outputs, unsigned slot, nir_instr *store)
{
   BITSET_SET(outputs->stored, slot);
   outputs->stores[slot] = store;
}

void
rc_outputs_init(struct rc_outputs *outputs, nir_shader *shader)
{
   nir_block *last = nir_last_block(nir_shader_body(shader));

   outputs->b = nir_builder_at(shader, nir_after_block(last));
   memset(outputs->stored, 0, sizeof(outputs->stored));
   nir_foreach_instr(instr, last) {
      if (instr->op == nir_op_store_output)
         record_store(outputs, instr->slot, instr);
   }
}

nir_def *
rc_output(const struct rc_outputs *outputs, unsigned slot)
{
   const nir_instr *store = rc_output_store(outputs, slot);
   return store && !nir_is_undef(store->src[0]) ? store->src[0] : NULL;
}

nir_def *
rc_output_or_default(struct rc_outputs *outputs, unsigned slot)
{
   nir_def *value = rc_output(outputs, slot);
   return value ? value : nir_imm_float(&outputs->b, slot % 4 == 3 ? 1 : 0);
}

void
rc_set_output(struct rc_outputs *outputs, unsigned slot, nir_def *value)
{
   nir_instr *old = rc_output_store(outputs, slot);

   if (old)
      nir_instr_remove(outputs->b.shader, old);
   nir_store_output(&outputs->b, slot, value);
   record_store(outputs, slot, outputs->b.cursor.block->last);
}

struct rc_reads
rc_live_varyings(const struct rc_compiler *c)
{
   static const gl_varying_slot unreadable[] = {
      VARYING_SLOT_POS,  VARYING_SLOT_PSIZ,        VARYING_SLOT_BFC0,
      VARYING_SLOT_BFC1, VARYING_SLOT_CLIP_VERTEX,
   };
   const nir_shader *fs = c->shaders[MESA_SHADER_FRAGMENT].nir;
   struct rc_reads reads = {0};

   if (fs) {
      nir_gather_io_slots(fs, nir_op_load_input, reads.slots);
      return reads;
   }

   nir_gather_io_slots(c->shaders[MESA_SHADER_VERTEX].nir, nir_op_store_output,
                       reads.slots);
   for (unsigned i = 0; i < ARRAY_SIZE(unreadable) * 4; i++)
      BITSET_CLEAR(reads.slots, unreadable[i / 4] * 4 + i % 4);
   return reads;
}

void
rc_remove_unused_outputs(struct rc_compiler *c, struct rc_shader *shader)
{
   struct rc_reads used = rc_live_varyings(c);

   for (unsigned i = 0; i < 4; i++)
      BITSET_SET(used.slots, VARYING_SLOT_POS * 4 + i);
   BITSET_SET(used.slots, VARYING_SLOT_PSIZ * 4);

   for (unsigned slot = VARYING_SLOT_COL0 * 4; rc_is_color_slot(slot); slot++) {
      if (c->varyings.back_colors && BITSET_TEST(used.slots, slot))
         BITSET_SET(used.slots, rc_back_slot(slot));
   }
   nir_remove_unused_outputs(shader->nir, used.slots);
}
