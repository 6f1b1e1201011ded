/* SPDX-License-Identifier: MIT */

/* The analyses that passes ask for, each computed only when it is stale. */

#include "compiler/nir/nir_private.h"

static void
index_blocks(nir_shader *shader)
{
   shader->num_blocks = 0;
   nir_foreach_function(function, shader) {
      nir_foreach_block(block, &function->body)
         block->index = shader->num_blocks++;
   }
}

static void
index_instrs(nir_shader *shader)
{
   shader->num_defs = 0;
   util_dynarray_foreach(&shader->constants, constant)
      (*constant)->index = shader->num_defs++;

   nir_foreach_function(function, shader) {
      nir_foreach_block(block, &function->body) {
         nir_foreach_instr(instr, block)
            instr->index = shader->num_defs++;
      }
   }
}

static void
count_uses(nir_shader *shader)
{
   util_dynarray_foreach(&shader->constants, constant)
      (*constant)->num_uses = 0;

   nir_foreach_function(function, shader) {
      nir_foreach_block(block, &function->body) {
         nir_foreach_instr(instr, block)
            instr->num_uses = 0;
      }

      nir_foreach_block(block, &function->body) {
         nir_foreach_instr(instr, block) {
            nir_foreach_src(src, instr)
               src->num_uses++;
         }
         if (nir_block_following_if(block))
            nir_block_following_if(block)->condition->num_uses++;
      }
   }
}

void
nir_metadata_require(nir_shader *shader, nir_metadata required)
{
   nir_metadata stale = required & ~shader->valid_metadata;

   if (stale & nir_metadata_block_index)
      index_blocks(shader);
   if (stale & nir_metadata_instr_index)
      index_instrs(shader);
   if (stale & nir_metadata_use_counts)
      count_uses(shader);
   if (stale & nir_metadata_loop_analysis)
      nir_analyze_loops(shader);

   shader->valid_metadata |= required;
}
