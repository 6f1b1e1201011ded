/* SPDX-License-Identifier: MIT */

/* Finds the uniforms that a refused program should be specialised on: those
 * that alone decide a branch, the end of a loop, or an index.
 */

#include "rc_compiler.h"

/* Each sweep carries a dependence once round the loops. Stopping early can
 * only name a uniform too many.
 */
#define MAX_SWEEPS 8

struct search {
   struct arena *arena;
   BITSET_WORD *varies; /* defs that depend on an input or a texture */
   BITSET_WORD *seen;
   util_dynarray(const nir_def *) pending;
   util_dynarray(const nir_def *) loads;
};

static bool
reads_varying(const struct search *search, const nir_instr *instr)
{
   nir_foreach_src(src, instr) {
      if (BITSET_TEST(search->varies, src->index))
         return true;
   }
   return instr->op == nir_op_load_input || instr->op == nir_op_tex;
}

static bool
spread_variation(struct search *search, const nir_shader *nir)
{
   bool progress = false;

   nir_foreach_block(block, nir_shader_body(nir)) {
      nir_foreach_instr(instr, block) {
         if (!BITSET_TEST(search->varies, instr->index) &&
             reads_varying(search, instr)) {
            BITSET_SET(search->varies, instr->index);
            progress = true;
         }
      }
   }
   return progress;
}

/* A condition that varies may still have a part that does not: a && b. */
static void
want(struct search *search, const nir_def *def)
{
   if (BITSET_TEST(search->seen, def->index) ||
       (BITSET_TEST(search->varies, def->index) && def->type != nir_type_bool))
      return;
   BITSET_SET(search->seen, def->index);
   util_dynarray_append(search->arena, &search->pending, def);
}

static void
want_deciders(struct search *search, const nir_shader *nir)
{
   nir_foreach_block(block, nir_shader_body(nir)) {
      nir_foreach_instr(instr, block) {
         if (instr->op == nir_op_tex)
            want(search, instr->src[NIR_TEX_SAMPLER_OFFSET]);
         else if (instr->op == nir_op_load_uniform_indexed ||
                  instr->op == nir_op_load_constant_indexed ||
                  instr->op == nir_op_bcsel)
            want(search, instr->src[0]);
      }
      if (nir_block_following_if(block))
         want(search, nir_block_following_if(block)->condition);
   }
}

static void
follow_to_loads(struct search *search)
{
   while (search->pending.count) {
      const nir_def *def = util_dynarray_pop(&search->pending);
      bool varies = BITSET_TEST(search->varies, def->index);

      if (def->op == nir_op_load_uniform ||
          def->op == nir_op_load_uniform_indexed)
         util_dynarray_append(search->arena, &search->loads, def);
      nir_foreach_src(src, def) {
         if (!varies || src->type == nir_type_bool)
            want(search, src);
      }
   }
}

static uint32_t
num_elements(const nir_def *load)
{
   return load->op == nir_op_load_uniform ? 1 : load->length;
}

static void
list_offsets(const struct search *search, struct rc_compiler *c)
{
   const BITSET_WORD *known = c->request->known_uniforms;
   uint32_t end = 0;

   util_dynarray_foreach(&search->loads, load)
      end = MAX2(end, (*load)->base +
                         (*load)->stride * (num_elements(*load) - 1) + 1);

   BITSET_WORD *offsets = arena_array(c->arena, BITSET_WORD, BITSET_WORDS(end));
   util_dynarray_foreach(&search->loads, load) {
      for (uint32_t i = 0; i < num_elements(*load); i++)
         BITSET_SET(offsets, (*load)->base + (*load)->stride * i);
   }
   BITSET_FOREACH_SET(offset, offsets, end) {
      if (!known || !BITSET_TEST(known, offset))
         util_dynarray_append(c->arena, &c->program->deciding_uniforms, offset);
   }
}

void
rc_find_deciding_uniforms(struct rc_compiler *c)
{
   const nir_shader *source = c->request->shaders[c->refusal.stage];
   const nir_options *options = &c->shaders[c->refusal.stage].options;
   nir_options with_branches = {
      .log = &(struct diag_log){c->arena},
      .uniforms = options->uniforms,
      .known_uniforms = options->known_uniforms,
   };
   const nir_shader *nir = nir_optimize(c->arena, source, &with_branches);
   if (!nir)
      return;

   unsigned words = BITSET_WORDS(nir->num_defs);
   struct search search = {c->arena};
   search.varies = arena_array(c->arena, BITSET_WORD, words);
   search.seen = arena_array(c->arena, BITSET_WORD, words);

   for (unsigned i = 0; i < MAX_SWEEPS && spread_variation(&search, nir); i++)
      continue;
   want_deciders(&search, nir);
   follow_to_loads(&search);
   list_offsets(&search, c);
}
