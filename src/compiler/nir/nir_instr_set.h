/* SPDX-License-Identifier: MIT */

/* Sets of instructions, keyed by what they compute. */

#pragma once

#include "compiler/nir/nir.h"

void nir_instr_set_grow(struct arena *arena, nir_instr_set *set,
                        uint32_t least_size);

/* The first two sources are added, so that their order does not matter. */
static inline uint32_t
nir_instr_hash(const nir_instr *model, nir_def *const *src)
{
   uint32_t hash =
      model->op + (model->const_index[0] << 7) + (model->const_index[0] >> 17);
   for (unsigned i = 0; i < model->num_srcs; i++)
      hash += src[i]->index * (src[i]->index + (i < 2 ? 0x2c1b3c6d : i << 9));
   return hash * 0x9e3779b1;
}

static inline bool
nir_instr_computes(const nir_instr *instr, const nir_instr *model,
                   nir_def *const *src)
{
   if (instr->op != model->op || instr->type != model->type ||
       memcmp(instr->const_index, model->const_index,
              sizeof(model->const_index)))
      return false;

   unsigned same = 0;
   while (same < model->num_srcs && instr->src[same] == src[same])
      same++;
   return same == model->num_srcs ||
          (nir_op_infos[model->op].commutative && instr->src[0] == src[1] &&
           instr->src[1] == src[0]);
}

/* The entry that computes `model` of `src`, or else the empty one to fill. */
static inline nir_instr **
nir_instr_set_entry(struct arena *arena, nir_instr_set *set,
                    const nir_instr *model, nir_def *const *src,
                    uint32_t least_size)
{
   if (unlikely(set->count * 2 >= set->size))
      nir_instr_set_grow(arena, set, least_size);

   uint32_t i = (uint64_t)nir_instr_hash(model, src) * set->size >> 32;
   while (set->entries[i] && !nir_instr_computes(set->entries[i], model, src))
      i = (i + 1) & (set->size - 1);

   set->count += !set->entries[i];
   return &set->entries[i];
}
