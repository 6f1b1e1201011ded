/* SPDX-License-Identifier: MIT */

/* The fragment back end, for all three generations. See docs/fragment.md. */

#include "fs_slot.h"

/* A program this many times too long gets no registers, to refuse it quickly.
 */
#define HOPELESS 4

/* Each needs fewer temporaries than the one before, and more slots. */
static const struct fs_strategy strategies[] = {
   {.window = 256},
   {.window = 96},
   {.window = 24},
   {.window = 32, .spread = 2},
   {.window = 16, .spread = 3},
   {.window = 16, .spread = 4},
   {.window = 1, .spread = 3},
};

static void
set_limits(const struct r300_chip *chip, struct rc_usage *usage)
{
   usage[RC_TEMPORARIES].limit = chip->fs_temps;
   usage[RC_CONSTANTS].limit = chip->fs_consts;

   if (r300_is_r500(chip)) {
      usage[RC_INSTRUCTIONS].limit = chip->fs_alu_insts;
      usage[RC_LOOP_NESTING].limit = R500_FS_MAX_LOOP_DEPTH;
      usage[RC_BRANCH_NESTING].limit = R500_FS_MAX_BRANCH_DEPTH;
   } else {
      usage[RC_ALU_INSTRUCTIONS].limit = chip->fs_alu_insts;
      usage[RC_TEX_INSTRUCTIONS].limit = chip->fs_tex_insts;
      usage[RC_INDIRECTIONS].limit = chip->fs_nodes;
   }
}

static void
count_slots(const struct fs_program *p, struct rc_stage *stage)
{
   util_dynarray_reserve(p->arena, &stage->slot_locs, p->slots.count);

   fs_foreach_slot(slot, p) {
      bool apart = !p->r500 && slot->kind == FS_SLOT_LOOKUP;
      rc_loc_array *locs = apart ? &stage->tex_slot_locs : &stage->slot_locs;

      util_dynarray_append(p->arena, locs, slot->loc);
   }

   stage->usage[p->r500 ? RC_INSTRUCTIONS : RC_ALU_INSTRUCTIONS].used =
      stage->slot_locs.count;
   stage->usage[RC_TEX_INSTRUCTIONS].used = stage->tex_slot_locs.count;
}

/* A bit for each resource that the stage needs too much of. */
static unsigned
find_excess(const struct rc_stage *stage)
{
   unsigned excess = 0;

   for (unsigned i = 0; i < RC_NUM_RESOURCES; i++)
      excess |= (stage->usage[i].used > stage->usage[i].limit) << i;
   return excess;
}

static void
compile(struct fs_program *p, const nir_shader *shader,
        struct rc_fs_inputs *inputs)
{
   const struct r300_chip *chip = p->target->chip;

   p->stage->constants.arena = p->arena;
   set_limits(chip, p->stage->usage);
   if (fs_has(p, R300_FEATURE_RS_SWIZZLE))
      p->num_spare_inputs = chip->rs_insts;

   fs_select(p, shader);
   fs_count_uses(p);

   fs_settle_signs(p);
   fs_plan(p);
   if (p->target->dump && p->strategy == strategies)
      fs_print(p, p->target->dump);

   fs_schedule(p);
   count_slots(p, p->stage);

   if (p->slots.count < HOPELESS * R300_FS_MAX_INSTS) {
      fs_place_constants(p);
      fs_allocate(p, inputs);
   }
}

static void
emit(struct fs_program *p, struct r300_fs_code *code)
{
   *code = (struct r300_fs_code){
      .max_temp = MAX2(p->stage->usage[RC_TEMPORARIES].used, 1) - 1};

   if (p->r500)
      fs_emit_r500(p, code);
   else
      fs_emit_r300(p, code);
}

void
rc_compile_fs(const struct rc_target *target, const nir_shader *shader,
              struct rc_stage *stage, struct r300_fs_code *code,
              struct rc_fs_inputs *inputs)
{
   const struct rc_stage empty = *stage;

   for (unsigned i = 0; i < ARRAY_SIZE(strategies); i++) {
      /* With no lookups to spread, only the narrowest window is new. */
      if (strategies[i].spread && strategies[i].window > 1 &&
          !shader->has_op[nir_op_tex])
         continue;

      const struct arena start = *target->arena;
      struct rc_stage attempt = empty;
      struct fs_program p = {
         .arena = target->arena,
         .target = target,
         .strategy = &strategies[i],
         .stage = &attempt,
         .r500 = r300_is_r500(target->chip),
         .spare_constants = target->effort > 0,
      };

      compile(&p, shader, inputs);

      unsigned excess = find_excess(&attempt);
      if (!excess)
         emit(&p, code);
      if (!excess || i == 0)
         *stage = attempt;
      else
         arena_rewind(target->arena, &start);
      if (!excess || find_excess(stage) != BITFIELD_BIT(RC_TEMPORARIES))
         return;
   }
}
