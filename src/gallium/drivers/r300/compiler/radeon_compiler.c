/* SPDX-License-Identifier: MIT */

/* The pipeline, and what is tried next when a program does not fit. */

#include "rc_compiler.h"

enum {
   VS = 1 << MESA_SHADER_VERTEX,
   FS = 1 << MESA_SHADER_FRAGMENT,
   ONCE = 1 << 2,     /* for the last stage that the program has */
   GPU_ONLY = 1 << 3, /* not for vertices that are shaded on the CPU */
   OPTIONAL = 1 << 4, /* skip_passes may leave it out */
};

#define STEP(pass, flags) \
   {                      \
#pass, pass, flags  \
   }

/* The fragment shader is settled first, as it decides which varyings live. */
static const struct step {
   const char *name;
   rc_pass *run;
   unsigned flags;
} pipeline[] = {
   STEP(rc_optimize, VS | FS),

   STEP(rc_settle_loops, FS),
   STEP(rc_flatten_branches, FS | OPTIONAL),
   STEP(rc_lower_discard, FS),
   STEP(rc_complete_colors, FS),
   STEP(rc_speculate_lookups, FS | OPTIONAL),
   STEP(rc_lower_textures, FS),
   STEP(rc_lower_builtin_inputs, FS),
   STEP(rc_lower_indexing, FS),
   STEP(rc_lower_integers, FS),
   STEP(rc_reassociate, FS | OPTIONAL),
   STEP(rc_hoist_affine, FS | OPTIONAL),
   STEP(rc_hoist_uniforms, FS | OPTIONAL),

   STEP(rc_remove_unused_outputs, VS),
   STEP(rc_settle_loops, VS | GPU_ONLY),
   STEP(rc_lower_textures, VS),
   STEP(rc_compose_linear_maps, VS | GPU_ONLY | OPTIONAL),
   STEP(rc_lower_indexing, VS | GPU_ONLY),
   STEP(rc_lower_integers, VS | GPU_ONLY),
   STEP(rc_reassociate, VS | GPU_ONLY | OPTIONAL),

   STEP(rc_pack_varyings, ONCE),
   STEP(rc_lower_alu, VS | FS | GPU_ONLY),
   STEP(rc_pack_attributes, VS),
   STEP(rc_extract_preshader, VS | FS | GPU_ONLY),
   STEP(rc_emit, VS | FS | GPU_ONLY),
};

/* When a stage runs out of a resource, it gives these up in turn, and keeps to
 * each sacrifice that helps.
 */
static const struct remedy {
   enum rc_resource resource;
   enum rc_tradeoff tradeoff;
} remedies[] = {
   {RC_INSTRUCTIONS, RC_OPTIONAL_UNROLLING},
   {RC_INSTRUCTIONS, RC_HOISTING},
   {RC_INSTRUCTIONS, RC_SHORT_VERTEX_STAGE},
   {RC_ALU_INSTRUCTIONS, RC_SHORT_VERTEX_STAGE},
   {RC_INDIRECTIONS, RC_SHORT_VERTEX_STAGE},
   {RC_TEMPORARIES, RC_OPTIONAL_UNROLLING},
   {RC_TEMPORARIES, RC_HOISTING},
   {RC_CONSTANTS, RC_OPTIONAL_UNROLLING},
   {RC_CONSTANTS, RC_HOISTING},
   {RC_CONSTANTS, RC_REASSOCIATION},
   {RC_CONSTANTS, RC_UNIFORM_VARYINGS},
   {RC_CONSTANTS, RC_REPEATED_CONSTANTS},
   {RC_CONSTANTS, RC_PRESHADER},
   {RC_CONSTANTS, RC_SPARE_VARYINGS},
   {RC_CONSTANTS, RC_MOST_SPARE_VARYINGS},
   {RC_PRESHADER_OPS, RC_PRESHADER},
   {RC_LOOPS, RC_OPTIONAL_LOOPS},
   {RC_LOOP_NESTING, RC_OPTIONAL_LOOPS},
};

static bool
applies(const struct rc_compiler *c, const struct step *step,
        gl_shader_stage stage)
{
   const struct rc_shader *shader = &c->shaders[stage];

   if (!shader->nir || ((step->flags & GPU_ONLY) && rc_is_software(c, shader)))
      return false;
   if (step->flags & ONCE)
      return stage == MESA_SHADER_FRAGMENT ||
             !c->shaders[MESA_SHADER_FRAGMENT].nir;
   if ((step->flags & OPTIONAL) &&
       nir_pass_is_skipped(&shader->options, step->name))
      return false;
   return step->flags & BITFIELD_BIT(stage);
}

static void
run_pipeline(struct rc_compiler *c)
{
   for (const struct step *step = pipeline;
        step < pipeline + ARRAY_SIZE(pipeline); step++) {
      for (unsigned stage = 0; stage < MESA_SHADER_STAGES; stage++) {
         struct rc_shader *shader = &c->shaders[stage];

         if (applies(c, step, stage)) {
            step->run(c, shader);
            nir_pass_done(shader->nir, &shader->options, step->name, true);
         }
      }
      if (c->refusal.reason)
         return;
   }
}

static void
finish_program(struct rc_compiler *c)
{
   const struct rc_shader *vs = &c->shaders[MESA_SHADER_VERTEX];
   const struct rc_shader *fs = &c->shaders[MESA_SHADER_FRAGMENT];
   struct rc_program *program = c->program;

   program->writes_point_size = c->varyings.point_size;
   if (rc_is_software(c, vs))
      program->software_vs = vs->nir;
   if (vs->nir && fs->nir)
      rc_route_varyings(c->chip, &c->varyings, &c->fs_inputs,
                        &program->routing);
#ifndef NDEBUG
   rc_check_legality(c);
#endif
}

static void
attempt(struct rc_compiler *c, struct arena *arena, struct diag_log *log,
        const struct rc_request *request,
        const uint32_t forgone[MESA_SHADER_STAGES])
{
   rc_compiler_init(c, arena, log, request, forgone);
   run_pipeline(c);
   if (!c->refusal.reason)
      finish_program(c);
}

/* What is remembered of an attempt that was refused. */
struct shortage {
   gl_shader_stage stage;
   uint32_t made; /* the stage's tradeoffs */
   struct rc_usage usage[RC_NUM_RESOURCES];
};

static struct shortage
shortage_of(const struct rc_compiler *c)
{
   gl_shader_stage stage = c->refusal.stage;
   struct shortage shortage = {stage, c->shaders[stage].made};

   memcpy(shortage.usage, c->program->stages[stage].usage,
          sizeof(shortage.usage));
   return shortage;
}

/* No remedy takes more than this many slots or one indirection off. */
#define MAX_SLOTS_SAVED 32

static bool
is_hopeless(const struct rc_usage *usage, uint32_t untried)
{
   unsigned slots = usage[RC_ALU_INSTRUCTIONS].used;
   unsigned limit = usage[RC_ALU_INSTRUCTIONS].limit;

   if (!(untried & RC_OPTIONAL_UNROLLING)) {
      slots += usage[RC_INSTRUCTIONS].used;
      limit += usage[RC_INSTRUCTIONS].limit;
   }
   return slots > limit + MIN2(limit / 4, MAX_SLOTS_SAVED) ||
          rc_is_over(usage[RC_TEX_INSTRUCTIONS]) ||
          usage[RC_INDIRECTIONS].used > usage[RC_INDIRECTIONS].limit + 1;
}

static const struct remedy *
find_remedy(const struct shortage *shortage, uint32_t tried)
{
   uint32_t untried = shortage->made & ~tried;

   if (is_hopeless(shortage->usage, untried))
      return NULL;
   for (unsigned i = 0; i < ARRAY_SIZE(remedies); i++) {
      if (rc_is_over(shortage->usage[remedies[i].resource]) &&
          (untried & remedies[i].tradeoff))
         return &remedies[i];
   }
   return NULL;
}

/* Whether the shortage is smaller, and there is no new one. */
static bool
has_helped(const struct shortage *was, const struct rc_compiler *after,
           enum rc_resource resource)
{
   const struct rc_stage *is = &after->program->stages[was->stage];

   for (unsigned r = 0; r < RC_NUM_RESOURCES; r++) {
      if (rc_is_over(is->usage[r]) && !rc_is_over(was->usage[r]))
         return false;
   }
   return is->nir && is->usage[resource].used < was->usage[resource].used;
}

/* Replaces an attempt, in the same memory unless its dump has to stay there. */
static void
attempt_again(struct rc_compiler *c, const struct arena *start,
              const uint32_t forgone[MESA_SHADER_STAGES])
{
   const struct strbuf *dump = c->request->dump;

   if (!dump || dump->arena != c->arena)
      arena_rewind(c->arena, start);
   attempt(c, c->arena, c->log, c->request, forgone);
}

/* Leaves the attempt that fits, or else the one that came closest. */
static void
try_remedies(struct rc_compiler *c, const struct arena *start)
{
   uint32_t tried[MESA_SHADER_STAGES] = {0}, kept[MESA_SHADER_STAGES] = {0};
   struct shortage best = shortage_of(c);
   const struct remedy *remedy;
   bool helped = true;

   while ((remedy = find_remedy(&best, tried[best.stage]))) {
      uint32_t forgone[] = {kept[0], kept[1]};

      tried[best.stage] |= remedy->tradeoff;
      forgone[best.stage] |= remedy->tradeoff;
      attempt_again(c, start, forgone);
      if (!c->refusal.reason || c->refusal.logged)
         return;

      helped = has_helped(&best, c, remedy->resource);
      if (helped) {
         best = shortage_of(c);
         memcpy(kept, forgone, sizeof(kept));
      }
   }
   if (!helped)
      attempt_again(c, start, kept);
}

struct rc_program *
rc_compile(struct arena *arena, struct diag_log *log,
           const struct rc_request *request)
{
   const struct arena start = *arena;
   struct rc_compiler c;

   attempt(&c, arena, log, request, (uint32_t[MESA_SHADER_STAGES]){0});
   if (c.refusal.reason && !c.refusal.logged)
      try_remedies(&c, &start);
   if (!c.refusal.reason)
      return c.program;

   rc_log_refusal(&c);
   if (!c.refusal.logged)
      rc_find_deciding_uniforms(&c);
   return c.program;
}
