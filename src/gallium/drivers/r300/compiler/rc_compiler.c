/* SPDX-License-Identifier: MIT */

/* Setting an attempt up, and refusing it. */

#include "rc_compiler.h"

const char *
rc_resource_name(enum rc_resource resource)
{
   static const char *const names[RC_NUM_RESOURCES] = {
      [RC_INSTRUCTIONS] = "instructions",
      [RC_ALU_INSTRUCTIONS] = "ALU instructions",
      [RC_TEX_INSTRUCTIONS] = "texture instructions",
      [RC_INDIRECTIONS] = "texture indirections",
      [RC_TEMPORARIES] = "temporaries",
      [RC_CONSTANTS] = "constants",
      [RC_VARYINGS] = "varyings",
      [RC_LOOPS] = "hardware loops",
      [RC_LOOP_NESTING] = "nested loops",
      [RC_BRANCH_NESTING] = "nested branches",
      [RC_PRESHADER_OPS] = "preshader operations",
   };
   return names[resource];
}

void
rc_compiler_init(struct rc_compiler *c, struct arena *arena,
                 struct diag_log *log, const struct rc_request *request,
                 const uint32_t forgone[MESA_SHADER_STAGES])
{
   *c = (struct rc_compiler){arena, log, request, request->chip};
   c->features = r300_chip_features(c->chip, request->options->proven_only);
   c->preshader = arena_new(arena, struct rc_preshader);
   c->program = arena_new(arena, struct rc_program);
   c->program->preshader = c->preshader;

   for (unsigned stage = 0; stage < MESA_SHADER_STAGES; stage++) {
      struct rc_shader *shader = &c->shaders[stage];
      bool branches = stage == MESA_SHADER_FRAGMENT ? r300_is_r500(c->chip)
                                                    : rc_is_software(c, shader);

      /* Only rc_optimize() sees this one, and it works on a copy. */
      shader->nir = (nir_shader *)request->shaders[stage];
      shader->forgone = forgone[stage];
      shader->options = (nir_options){
         .log = log,
         .driconf = request->options,
         .dump = request->dump,
         .uniforms = request->uniforms,
         .known_uniforms = request->known_uniforms,
         .uniform_math_is_free = rc_has_preshader(c, shader),
         .flatten_all = !branches,
      };
      c->program->stages[stage].present = shader->nir;
   }
}

void
rc_refuse(struct rc_compiler *c, const struct rc_shader *shader, source_loc loc,
          const char *reason, const char *advice)
{
   if (!c->refusal.reason)
      c->refusal =
         (struct rc_refusal){reason, advice, rc_stage_of(c, shader), loc};
}

void
rc_refuse_usage(struct rc_compiler *c, const struct rc_shader *shader,
                source_loc loc, enum rc_resource resource,
                struct rc_usage usage)
{
   gl_shader_stage stage = rc_stage_of(c, shader);
   const char *owner =
      stage == MESA_SHADER_VERTEX && resource != RC_VARYINGS ? "vertex " : "";

   c->program->stages[stage].usage[resource] = usage;
   if (c->refusal.reason)
      return;

   rc_refuse(c, shader, loc,
             arena_printf(c->arena, "needs %u %s%s; %s has %u", usage.used,
                          owner, rc_resource_name(resource), c->chip->name,
                          usage.limit),
             NULL);
}

void
rc_log_refusal(struct rc_compiler *c)
{
   const struct rc_refusal *refusal = &c->refusal;
   const struct rc_long_loop *loop = &c->shaders[refusal->stage].long_loop;

   c->program->refusal = refusal->reason;
   c->program->refused_stage = refusal->stage;
   if (refusal->logged)
      return;

   diag_error(c->log, refusal->loc, "%s", refusal->reason);
   if (refusal->advice)
      diag_note(c->log, SOURCE_LOC_NONE, "%s", refusal->advice);
   if (loop->iterations)
      diag_note(c->log, loop->loc,
                "there is room for about %u of this loop's %u iterations",
                loop->room, loop->iterations);
}
