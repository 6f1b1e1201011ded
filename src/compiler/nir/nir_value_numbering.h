/* SPDX-License-Identifier: MIT */

/* Value numbering without a table.
 *
 * Equal instructions have the same sources, so each is put on a chain that
 * hangs from its newest source. That source has few users yet, and is in the
 * cache. A builder stamps what it puts on a chain, and stops at another's
 * stamp: so it meets only what lies behind its cursor, and nothing ever needs
 * clearing.
 */

#pragma once

#include "compiler/nir/nir_private.h"

/* Keeps the cost linear. A value further down a chain is computed again. */
#define NIR_MAX_CHAIN_WALK 32

static inline nir_def *
nir_newer_def(nir_def *a, nir_def *b)
{
   return a->index > b->index ? a : b;
}

static inline nir_instr **
nir_load_chain(nir_shader *shader, nir_op op, uint32_t base)
{
   return &shader
              ->load_chains[(base + 21 * op) % ARRAY_SIZE(shader->load_chains)];
}

static inline nir_instr **
nir_chain_for(nir_shader *shader, const nir_instr *model, nir_def *const *src)
{
   if (!model->num_srcs)
      return nir_load_chain(shader, model->op, model->base);

   nir_def *newest = nir_newer_def(src[0], src[model->num_srcs > 1]);
   for (unsigned i = 2; i < model->num_srcs; i++)
      newest = nir_newer_def(newest, src[i]);
   return &newest->chain;
}

static inline bool
nir_instr_has_srcs(const nir_instr *instr, nir_def *const *src)
{
   unsigned same = 0;
   while (same < instr->num_srcs && instr->src[same] == src[same])
      same++;

   return same == instr->num_srcs ||
          (nir_op_infos[instr->op].commutative && instr->src[0] == src[1] &&
           instr->src[1] == src[0]);
}

/* An equal value that is in sight, or NULL. An ALU needs no const_index. */
static inline nir_def *
nir_chain_find(const nir_builder *b, nir_instr *found, nir_op op,
               const uint32_t *const_index, nir_def *const *src)
{
   for (unsigned walked = 0; found && found->numbering == b->numbering &&
                             walked < NIR_MAX_CHAIN_WALK;
        found = found->next_in_chain, walked++) {
      if (found->op == op &&
          (!const_index || !memcmp(found->const_index, const_index,
                                   sizeof(found->const_index))) &&
          nir_instr_has_srcs(found, src) && found->block &&
          nir_builder_can_see(b, found->block)) {
         found->exact |= b->exact;
         return found;
      }
   }
   return NULL;
}

static inline nir_def *
nir_chain_add(const nir_builder *b, nir_instr **chain, nir_instr *instr)
{
   instr->next_in_chain =
      *chain && (*chain)->numbering == b->numbering ? *chain : NULL;
   instr->numbering = b->numbering;
   return *chain = instr;
}
