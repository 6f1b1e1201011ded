/* SPDX-License-Identifier: MIT */

/* The analyses that passes ask for, each computed only when it is stale. */

#include "compiler/nir/nir_private.h"

static void
count_uses_by_phis(const nir_function *function)
{
   nir_foreach_block(block, &function->body) {
      nir_foreach_phi(phi, block) {
         nir_foreach_src(src, phi)
            src->num_uses++;
      }
   }
}

/* A use comes after its def, unless it is a phi's. */
static void
visit_instr(nir_shader *shader, nir_instr *instr, nir_metadata stale)
{
   if (stale & nir_metadata_instr_index)
      instr->index = shader->num_defs++;
   if (!(stale & nir_metadata_use_counts))
      return;

   instr->num_uses = 0;
   if (instr->op != nir_op_phi) {
      nir_foreach_src(src, instr)
         src->num_uses++;
   }
}

static void
visit_instrs(nir_shader *shader, nir_metadata stale)
{
   bool counts_uses = stale & nir_metadata_use_counts;

   if (stale & nir_metadata_instr_index)
      shader->num_defs = 0;
   util_dynarray_foreach(&shader->constants, constant)
      visit_instr(shader, *constant, stale);

   nir_foreach_function(function, shader) {
      nir_foreach_block(block, &function->body) {
         nir_foreach_instr(instr, block)
            visit_instr(shader, instr, stale);
         if (counts_uses && nir_block_following_if(block))
            nir_block_following_if(block)->condition->num_uses++;
      }
      if (counts_uses)
         count_uses_by_phis(function);
   }
}

static void
index_blocks(nir_shader *shader)
{
   shader->num_blocks = 0;
   nir_foreach_function(function, shader) {
      nir_foreach_block(block, &function->body)
         block->index = shader->num_blocks++;
   }
}

void
nir_metadata_require(nir_shader *shader, nir_metadata required)
{
   nir_metadata stale = required & ~shader->valid_metadata;

   if (stale & nir_metadata_block_index)
      index_blocks(shader);
   if (stale & (nir_metadata_instr_index | nir_metadata_use_counts))
      visit_instrs(shader, stale);
   if (stale & nir_metadata_loop_analysis)
      nir_analyze_loops(shader);

   shader->valid_metadata |= required;
}
