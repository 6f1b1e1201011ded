/* SPDX-License-Identifier: MIT */

/* Hands a lowered shader to its back end, and judges what comes back. */

#include "amd/r300/r300_check.h"

#include "rc_compiler.h"

/* The first resource that has run out, or RC_NUM_RESOURCES. */
static enum rc_resource
find_shortage(const struct rc_stage *stage)
{
   enum rc_resource resource = 0;

   while (resource < RC_NUM_RESOURCES && !rc_is_over(stage->usage[resource]))
      resource++;
   return resource;
}

/* The first place from entry `index` on, or failing that the last before it. */
static source_loc
loc_near(const rc_loc_array *locs, unsigned index)
{
   for (unsigned i = index; i < locs->count; i++) {
      if (locs->data[i] != SOURCE_LOC_NONE)
         return locs->data[i];
   }
   for (unsigned i = MIN2(index, locs->count); i-- > 0;) {
      if (locs->data[i] != SOURCE_LOC_NONE)
         return locs->data[i];
   }
   return SOURCE_LOC_NONE;
}

/* Where the resource ran out, if that can be said; else where the code ends. */
static source_loc
blame(const struct rc_stage *stage, enum rc_resource resource)
{
   unsigned limit = stage->usage[resource].limit;

   switch (resource) {
   case RC_INSTRUCTIONS:
   case RC_ALU_INSTRUCTIONS:
      return loc_near(&stage->slot_locs, limit);
   case RC_TEX_INSTRUCTIONS:
      return loc_near(&stage->tex_slot_locs, limit);
   case RC_INDIRECTIONS:
      return loc_near(&stage->lookup_chain, limit);
   default:
      return loc_near(&stage->slot_locs, stage->slot_locs.count);
   }
}

static void
run_backend(struct rc_compiler *c, struct rc_shader *shader,
            struct rc_stage *stage)
{
   const struct rc_request *request = c->request;
   struct rc_target target = {c->arena, c->chip, c->features};

   target.effort = !rc_may(shader, RC_REPEATED_CONSTANTS);
   if (driconf_list_has(request->options->dump_passes, "rc_emit"))
      target.dump = request->dump;

   *stage = (struct rc_stage){0};
   if (shader->nir->stage == MESA_SHADER_FRAGMENT) {
      shader->made |= RC_REPEATED_CONSTANTS;
      rc_compile_fs(&target, shader->nir, stage, &c->program->fs,
                    &c->fs_inputs);
      stage->usage[RC_VARYINGS] =
         (struct rc_usage){c->varyings.num_sets, R300_MAX_SETS};
   } else {
      unsigned outputs = rc_set_register(&c->varyings, c->varyings.num_sets);
      rc_compile_vs(&target, shader->nir, outputs, stage, &c->program->vs);
   }
   stage->present = true;
   stage->nir = shader->nir;
   if (shader->num_preshader_ops)
      stage->usage[RC_PRESHADER_OPS] =
         (struct rc_usage){shader->num_preshader_ops, RC_MAX_PRESHADER_OPS};
}

void
rc_emit(struct rc_compiler *c, struct rc_shader *shader)
{
   struct rc_stage *stage = &c->program->stages[shader->nir->stage];

   nir_metadata_require(shader->nir,
                        nir_metadata_use_counts | nir_metadata_block_index);
   run_backend(c, shader, stage);

   enum rc_resource shortage = find_shortage(stage);
   if (shortage != RC_NUM_RESOURCES)
      rc_refuse_usage(c, shader, blame(stage, shortage), shortage,
                      stage->usage[shortage]);
}

static void
report_fault(void *data, const char *rule, const char *message)
{
   struct rc_compiler *c = data;

   rc_refuse(c, &c->shaders[MESA_SHADER_FRAGMENT], SOURCE_LOC_NONE,
             arena_printf(c->arena, "internal error: %s: %s", rule, message),
             NULL);
}

void
rc_check_legality(struct rc_compiler *c)
{
   const struct rc_program *program = c->program;
   struct r300_checker checker = {c->chip, c->features, report_fault, c};
   bool has_vs = program->stages[MESA_SHADER_VERTEX].present;
   bool has_fs = program->stages[MESA_SHADER_FRAGMENT].present;
   const struct r300_vs_code *vs =
      has_vs && !program->software_vs ? &program->vs : NULL;

   if (vs)
      r300_check_vs(&checker, vs);
   if (has_fs)
      r300_check_fs(&checker, &program->fs);
   if (has_vs && has_fs)
      r300_check_routing(&checker, &program->routing, vs, &program->fs);
}
