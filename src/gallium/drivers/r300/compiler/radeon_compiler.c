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
   STEP(rc_lower_textures, FS),
   STEP(rc_lower_builtin_inputs, FS),
   STEP(rc_lower_indexing, FS),
   STEP(rc_lower_integers, FS),
   STEP(rc_reassociate, FS | OPTIONAL),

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

/* When a stage runs out of a resource, the first of these tradeoffs that it
 * made is given up.
 */
static const struct remedy {
   enum rc_resource resource;
   enum rc_tradeoff tradeoff;
} remedies[] = {
   {RC_INSTRUCTIONS, RC_OPTIONAL_UNROLLING},
   {RC_TEMPORARIES, RC_OPTIONAL_UNROLLING},
   {RC_CONSTANTS, RC_OPTIONAL_UNROLLING},
   {RC_CONSTANTS, RC_REASSOCIATION},
   {RC_CONSTANTS, RC_UNIFORM_VARYINGS},
   {RC_CONSTANTS, RC_PRESHADER},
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

/* Adds to `forgone` something that may let the next attempt fit. */
static bool
find_remedy(const struct rc_compiler *c, uint32_t forgone[MESA_SHADER_STAGES])
{
   gl_shader_stage stage = c->refusal.stage;
   const struct rc_usage *usage = c->program->stages[stage].usage;
   uint32_t made = c->shaders[stage].made & ~forgone[stage];

   for (unsigned i = 0; i < ARRAY_SIZE(remedies); i++) {
      if (rc_is_over(usage[remedies[i].resource]) &&
          (made & remedies[i].tradeoff)) {
         forgone[stage] |= remedies[i].tradeoff;
         return true;
      }
   }
   return false;
}

/* Whether one refusal is over its limit by a smaller share than another. */
static bool
comes_closer(const struct rc_refusal *a, const struct rc_refusal *b)
{
   return (uint64_t)a->usage.used * b->usage.limit <
          (uint64_t)b->usage.used * a->usage.limit;
}

struct rc_program *
rc_compile(struct arena *arena, struct diag_log *log,
           const struct rc_request *request)
{
   uint32_t forgone[MESA_SHADER_STAGES] = {0};
   struct rc_compiler c, closest = {0};

   do {
      rc_compiler_init(&c, arena, log, request, forgone);
      run_pipeline(&c);
      if (!c.refusal.reason)
         finish_program(&c);
      if (!c.refusal.reason)
         return c.program;

      if (!closest.program || c.refusal.logged ||
          comes_closer(&c.refusal, &closest.refusal))
         closest = c;
   } while (find_remedy(&c, forgone));

   rc_log_refusal(&closest);
   if (!closest.refusal.logged)
      rc_find_deciding_uniforms(&closest);
   return closest.program;
}
