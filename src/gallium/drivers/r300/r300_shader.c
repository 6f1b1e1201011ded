/* SPDX-License-Identifier: MIT */

#include "r300_shader.h"

#include <stdlib.h>

#include "amd/r300/r300_usage.h"
#include "r300_context.h"

#define VARIANT_MEMORY_LIMIT (256u << 20)

/* Knowing some uniforms can show that others decide too, up to this often. */
#define MAX_SPECIALIZATION_ROUNDS 8

struct compile_job {
   const struct r300_context *r300;
   const struct r300_linked *linked;
   struct r300_variant *variant;
   /* A refused variant, whose deciding uniforms are to be compiled in. */
   const struct r300_variant *refused;
};

static void
add_known_uniform(const struct compile_job *job, BITSET_WORD *known,
                  uint32_t offset)
{
   struct r300_variant *variant = job->variant;
   float value = job->r300->state.constants.values[offset];

   BITSET_SET(known, offset);
   util_dynarray_append(&variant->arena, &variant->known,
                        (struct r300_known_uniform){offset, value});
}

static const BITSET_WORD *
choose_known_uniforms(const struct compile_job *job)
{
   BITSET_WORD *known =
      arena_array(&job->variant->arena, BITSET_WORD,
                  BITSET_WORDS(job->r300->state.constants.count));

   util_dynarray_foreach(&job->refused->known, uniform)
      add_known_uniform(job, known, uniform->offset);
   util_dynarray_foreach(&job->refused->program->deciding_uniforms, offset)
      add_known_uniform(job, known, *offset);
   return known;
}

/* The sources are copied first, as finding a line writes to its source. */
static const char *
describe_refusal(struct diag_log *log, const struct diag_log *sources,
                 const char *reason)
{
   source_loc loc = SOURCE_LOC_NONE;

   util_dynarray_foreach(&log->messages, message) {
      if (message->severity == DIAG_ERROR && !loc)
         loc = message->loc;
   }
   if (!sources || !loc)
      return reason;

   util_dynarray_foreach(&sources->sources, source) {
      diag_add_source(log, (*source)->name, (*source)->text, (*source)->length);
   }
   struct diag_position at = diag_locate(log, loc);
   return arena_printf(log->arena, "%s:%u: %s", at.source->name, at.line,
                       reason);
}

static unsigned
count_targets(const struct r300_fs_code *code)
{
   unsigned count = 0;

   for (unsigned slot = 0; slot < r300_fs_num_slots(code); slot++) {
      struct r300_fs_inst inst;
      r300_fs_decode_slot(code, slot, &inst);
      for (enum r300_half h = 0; inst.type == R300_INST_OUT && h < 2; h++) {
         if (inst.alu.omask & r300_half_channels(h))
            count = MAX2(count, inst.alu.half[h].target + 1u);
      }
   }
   return count;
}

static void
run_compiler(void *data)
{
   const struct compile_job *job = data;
   const struct pipe_shader_state *const *shaders = job->linked->shaders;
   struct r300_variant *variant = job->variant;
   struct diag_log log = {&variant->arena};
   struct rc_request request = {
      .chip = job->r300->chip,
      .options = job->r300->options,
      .shaders = {shaders[0]->nir, shaders[1]->nir},
      .key = variant->key,
   };

   if (job->refused) {
      request.uniforms = job->r300->state.constants.values;
      request.known_uniforms = choose_known_uniforms(job);
   }

   const struct rc_program *program = rc_compile(log.arena, &log, &request);
   variant->program = program;
   if (program->refusal) {
      variant->refusal = describe_refusal(
         &log, shaders[program->refused_stage]->sources, program->refusal);
      return;
   }

   for (gl_shader_stage stage = 0; stage < MESA_SHADER_STAGES; stage++) {
      if (program->stages[stage].loop_cap)
         variant->loop_counters[stage] =
            rc_loop_counter_create(log.arena, shaders[stage]->nir);
   }
   variant->has_kill = r300_fs_has_kill(&program->fs);
   variant->num_targets = count_targets(&program->fs);
   if (program->software_vs)
      variant->vertex_interpreter =
         nir_interp_create(log.arena, program->software_vs);
}

static void
destroy_variant(struct r300_context *r300, struct r300_variant *variant)
{
   if (r300->variant == variant) {
      r300->variant = NULL;
      r300->dirty |= R300_DIRTY_SHADERS;
   }
   arena_finish(&variant->arena);
   free(variant);
}

static struct r300_variant *
create_variant(struct r300_context *r300, const struct r300_linked *linked,
               const struct rc_key *key, const struct r300_variant *refused)
{
   struct r300_variant *variant = calloc(1, sizeof(*variant));
   if (!variant)
      return NULL;

   struct compile_job job = {r300, linked, variant, refused};
   variant->arena.limit = VARIANT_MEMORY_LIMIT;
   variant->key = *key;
   if (!arena_try(&variant->arena, run_compiler, &job)) {
      destroy_variant(r300, variant);
      return NULL;
   }
   return variant;
}

static bool
can_specialize(const struct r300_variant *variant)
{
   return variant->refusal && variant->program->deciding_uniforms.count;
}

/* Whether the variant is the one that create_variant() would make. */
static bool
variant_serves(const struct r300_variant *variant, const struct rc_key *key,
               const struct r300_variant *refused, const float *uniforms)
{
   unsigned num_known =
      refused ? refused->known.count + refused->program->deciding_uniforms.count
              : 0;

   if (variant->known.count != num_known ||
       !rc_keys_agree(key, &variant->key, &variant->program->key_mask))
      return false;
   util_dynarray_foreach(&variant->known, known) {
      if (fui(known->value) != fui(uniforms[known->offset]))
         return false;
   }
   return true;
}

/* Finds or compiles a variant, and moves it to the front. */
static const struct r300_variant *
get_variant(struct r300_context *r300, struct r300_linked *linked,
            const struct rc_key *key, const struct r300_variant *refused)
{
   struct r300_variant **variants = linked->variants;
   const float *uniforms = r300->state.constants.values;
   unsigned i = 0;

   while (i < linked->num_variants &&
          !variant_serves(variants[i], key, refused, uniforms))
      i++;

   if (i == linked->num_variants) {
      struct r300_variant *created = create_variant(r300, linked, key, refused);
      if (!created)
         return NULL;
      if (i == R300_MAX_VARIANTS)
         destroy_variant(r300, variants[--i]);
      variants[i] = created;
      linked->num_variants = i + 1;
   }

   for (; i > 0; i--)
      SWAP(variants[i], variants[i - 1]);
   return variants[0];
}

static struct r300_linked *
get_linked(struct r300_context *r300, const struct pipe_shader_state *vs,
           const struct pipe_shader_state *fs)
{
   struct r300_linked **link = &r300->all_linked;

   while (*link && ((*link)->shaders[MESA_SHADER_VERTEX] != vs ||
                    (*link)->shaders[MESA_SHADER_FRAGMENT] != fs))
      link = &(*link)->next;

   struct r300_linked *linked = *link ? *link : calloc(1, sizeof(*linked));
   if (!linked)
      return NULL;

   /* Pairs in use gather at the front, where they are found quickly. */
   *link = linked->next;
   linked->next = r300->all_linked;
   linked->shaders[MESA_SHADER_VERTEX] = vs;
   linked->shaders[MESA_SHADER_FRAGMENT] = fs;
   r300->all_linked = linked;
   return linked;
}

static enum pipe_error
check_variant(struct r300_context *r300, const struct r300_variant *variant)
{
   if (!variant)
      return r300_out_of_memory(r300);
   if (variant->refusal)
      return r300_fail(r300, PIPE_ERROR_REFUSED, "%s", variant->refusal);
   return PIPE_OK;
}

enum pipe_error
r300_precompile(struct r300_context *r300, const struct pipe_shader_state *vs,
                const struct pipe_shader_state *fs)
{
   if (!vs || !fs)
      return r300_fail(r300, PIPE_ERROR_BAD_INPUT, "a shader is missing");

   struct r300_linked *linked = get_linked(r300, vs, fs);
   const struct r300_variant *variant =
      linked ? get_variant(r300, linked, &(struct rc_key){0}, NULL) : NULL;

   return variant && can_specialize(variant) ? PIPE_OK
                                             : check_variant(r300, variant);
}

/* A variant that fits, if knowing uniforms can bring that about. */
static const struct r300_variant *
get_fitting_variant(struct r300_context *r300, const struct rc_key *key)
{
   const struct pipe_shader_state *const *shaders = r300->state.shaders;
   struct r300_linked *linked = get_linked(r300, shaders[0], shaders[1]);
   const struct r300_variant *variant =
      linked ? get_variant(r300, linked, key, NULL) : NULL;

   for (unsigned round = 0;
        variant && can_specialize(variant) && round < MAX_SPECIALIZATION_ROUNDS;
        round++)
      variant = get_variant(r300, linked, key, variant);
   return variant;
}

/* Adds bounds to the key for the loops that the variant would cut short. */
static enum pipe_error
bound_long_loops(struct r300_context *r300, const struct r300_variant *variant,
                 struct rc_key *key)
{
   for (gl_shader_stage stage = 0; stage < MESA_SHADER_STAGES; stage++) {
      if (!variant->loop_counters[stage] || key->loop_bounds[stage][0].trips)
         continue;

      const char *fault = rc_bound_loops(
         variant->loop_counters[stage], r300->state.constants.values,
         variant->program->stages[stage].loop_cap, key->loop_bounds[stage]);
      if (fault) {
         return r300_fail(r300, PIPE_ERROR_REFUSED, "%s shader: %s",
                          stage == MESA_SHADER_VERTEX ? "vertex" : "fragment",
                          fault);
      }
   }
   return PIPE_OK;
}

static bool
depends_on_uniforms(const struct r300_variant *variant)
{
   return variant->known.count || variant->loop_counters[MESA_SHADER_VERTEX] ||
          variant->loop_counters[MESA_SHADER_FRAGMENT];
}

enum pipe_error
r300_select_variant(struct r300_context *r300, const struct rc_key *state_key)
{
   struct rc_key key = *state_key, tried;
   const struct r300_variant *variant;

   /* Each round but the last gives another stage its bounds. */
   r300->uniforms_pick_variant = false;
   do {
      tried = key;
      variant = get_fitting_variant(r300, &key);

      enum pipe_error error = check_variant(r300, variant);
      r300->uniforms_pick_variant |= error || depends_on_uniforms(variant);
      if (error || (error = bound_long_loops(r300, variant, &key)))
         return error;
   } while (!rc_keys_agree(&key, &tried, &variant->program->key_mask));

   if (variant != r300->variant) {
      r300->variant = variant;
      r300->dirty |= R300_DIRTY_VARIANT;
   }
   return PIPE_OK;
}

void
r300_forget_shader(struct r300_context *r300,
                   const struct pipe_shader_state *shader)
{
   for (struct r300_linked **link = &r300->all_linked; *link;) {
      struct r300_linked *linked = *link;
      if (shader && linked->shaders[MESA_SHADER_VERTEX] != shader &&
          linked->shaders[MESA_SHADER_FRAGMENT] != shader) {
         link = &linked->next;
         continue;
      }

      for (unsigned i = 0; i < linked->num_variants; i++)
         destroy_variant(r300, linked->variants[i]);
      *link = linked->next;
      free(linked);
   }
}
