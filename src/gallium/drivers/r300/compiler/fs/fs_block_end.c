/* SPDX-License-Identifier: MIT */

/* What follows the arithmetic of a block on R500: copies into the registers of
 * phis, and flow control.
 */

#include "fs_slot.h"

static void
note_read(const struct fs_value *value, unsigned lanes)
{
   const struct fs_reg *reg = value->home;

   if (reg && reg->overwritten & lanes)
      reg->staging->conflicts = true;
}

static void
note_reads(const struct fs_value *value)
{
   if (!value)
      return;

   fs_foreach_src(src, value)
      note_read(src->value, src->value->lanes);
}

static void
find_conflicts(const struct fs_slot *slot)
{
   if (slot->kind == FS_SLOT_LOOKUP) {
      note_reads(slot->lookup);
      return;
   }

   for (unsigned lane = 0; lane < 4; lane++) {
      note_reads(slot->alu.result[lane]);
      note_reads(slot->alu.presubtracted[lane]);
   }
   for (unsigned lane = 0; lane < 4; lane++) {
      const struct fs_value *value = slot->alu.result[lane];

      if (value && value->home->target)
         value->home->target->overwritten |= BITFIELD_BIT(lane);
   }
}

static void
append_copy(struct fs_program *p, const struct fs_reg *staging)
{
   struct fs_slot *slot = fs_append_slot(p, FS_SLOT_ALU, SOURCE_LOC_NONE);

   for (unsigned lane = 0; lane < 4; lane++) {
      struct fs_value *value = staging->lane[lane];
      if (!value)
         continue;

      struct fs_value *move =
         fs_move_create(p, (struct fs_src){value}, value->loc);
      fs_set_home(move, staging->target, lane);
      slot->loc = value->loc;

      ASSERTED bool fits = fs_alu_add(p, &slot->alu, move, lane);
      assert(fits);
   }
}

/* A staging register becomes its target, unless the block reads a phi after
 * writing what is to replace it.
 */
void
fs_resolve_staging(struct fs_program *p, const struct fs_block *block,
                   unsigned start)
{
   util_dynarray_foreach(&block->staging, staging)
      (*staging)->target->staging = *staging;

   for (unsigned i = start; i < p->slots.count; i++)
      find_conflicts(p->slots.data[i]);

   util_dynarray_foreach(&block->staging, each) {
      struct fs_reg *staging = *each;

      staging->target->overwritten = 0;
      if (staging->conflicts)
         append_copy(p, staging);
      else
         staging->storage = staging->target;
   }
}

/* The flow control that is `back` slots from the end, if it is `op`. */
static struct fs_flow *
recent_flow(const struct fs_program *p, unsigned back, enum fs_flow_op op)
{
   struct fs_slot *slot =
      back <= p->slots.count ? p->slots.data[p->slots.count - back] : NULL;

   return slot && slot->kind == FS_SLOT_FLOW && slot->flow.op == op
             ? &slot->flow
             : NULL;
}

/* Turns `if (c) break;`, less its end, into one instruction. */
static bool
fuse_conditional_jump(struct fs_program *p)
{
   struct fs_flow *branch = recent_flow(p, 2, FS_FLOW_IF);
   const struct fs_flow *jump = recent_flow(p, 1, FS_FLOW_BREAK);

   jump = jump ? jump : recent_flow(p, 1, FS_FLOW_CONTINUE);
   if (!branch || !jump || !fs_has(p, R300_FEATURE_FS_CONDITIONAL_BREAK))
      return false;

   branch->op = jump->op;
   p->slots.count--;
   return true;
}

void
fs_append_flow(struct fs_program *p, struct fs_flow flow)
{
   struct fs_flow *empty_if = recent_flow(p, 1, FS_FLOW_IF);

   if (flow.op == FS_FLOW_ELSE && empty_if) {
      empty_if->test = fs_invert_test(empty_if->test);
      return;
   }

   if (flow.op == FS_FLOW_ENDIF) {
      if (recent_flow(p, 1, FS_FLOW_ELSE))
         p->slots.count--;
      if (fuse_conditional_jump(p))
         return;
   }

   if (flow.op != FS_FLOW_NONE)
      fs_append_slot(p, FS_SLOT_FLOW, flow.loc)->flow = flow;
}
