/* SPDX-License-Identifier: MIT */

/* The vertex back end: its passes, and what it gives up when they do not fit.
 */

#include "vs_ir.h"

static void
reset_stage(const struct rc_target *target, struct rc_stage *stage)
{
   const struct r300_chip *chip = target->chip;
   struct rc_usage *usage = stage->usage;

   usage[RC_INSTRUCTIONS] = (struct rc_usage){.limit = chip->vs_insts};
   usage[RC_TEMPORARIES] = (struct rc_usage){.limit = R300_VS_MAX_TEMPS};
   usage[RC_CONSTANTS] = (struct rc_usage){.limit = R300_VS_MAX_CONSTS};
   if (r300_is_r500(chip)) {
      usage[RC_LOOPS] = (struct rc_usage){.limit = R300_VS_MAX_FLOW_ENTRIES};
      usage[RC_LOOP_NESTING] = (struct rc_usage){.limit = chip->vs_loop_depth};
   }
   stage->constants = (struct rc_constants){.arena = target->arena};
}

static bool
run_passes(struct vs_program *p)
{
   p->zero.reg = p->one.reg = &p->select_reg;
   p->values = arena_array(p->arena, struct vs_value *, p->shader->num_defs);
   reset_stage(p->target, p->stage);

   if (!vs_build_blocks(p) || !vs_lay_out_constants(p))
      return false;

   vs_from_nir(p);
   for (unsigned i = p->blocks.count; i--;)
      vs_select(p, p->blocks.data[i]);

   return vs_schedule(p) && vs_linearize(p) && vs_allocate_registers(p) &&
          vs_place_loose_constants(p);
}

static bool
is_short_of(const struct vs_program *p, enum rc_resource resource)
{
   return p->stage->usage[resource].used > p->stage->usage[resource].limit;
}

/* Returns whether the measure is new. */
static bool
adopt(bool *measure)
{
   bool is_new = !*measure;
   *measure = true;
   return is_new;
}

/* Returns false if nothing that is left to try would help. */
static bool
economize(const struct vs_program *failed, struct vs_economy *economy)
{
   if (failed->out_of_alternates)
      return adopt(&economy->alternates);
   if (is_short_of(failed, RC_LOOPS))
      return adopt(&economy->loops);
   if (is_short_of(failed, RC_CONSTANTS))
      return adopt(&economy->constants);
   if (!is_short_of(failed, RC_TEMPORARIES))
      return false;
   if (adopt(&economy->temporaries))
      return true;

   economy->alternates = true;
   return vs_has_feature(failed, R300_FEATURE_VS_ALT_TEMPS) &&
          adopt(&economy->spill);
}

void
rc_compile_vs(const struct rc_target *target, const nir_shader *shader,
              unsigned num_outputs, struct rc_stage *stage,
              struct r300_vs_code *code)
{
   struct vs_economy economy = {
      .alternates = !(target->features & R300_FEATURE_VS_ALT_TEMPS),
   };
   struct vs_program p;

   do {
      p = (struct vs_program){.arena = target->arena,
                              .target = target,
                              .shader = shader,
                              .stage = stage,
                              .economy = economy};
      if (run_passes(&p)) {
         if (target->dump)
            vs_print(&p, target->dump);
         vs_encode(&p, code);
         r300_vs_code_finish(target->chip, code, num_outputs);
         return;
      }
   } while (economize(&p, &economy));
}
