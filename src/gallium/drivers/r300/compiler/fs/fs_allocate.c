/* SPDX-License-Identifier: MIT */

/* Tells the register allocator what each slot reads and writes. */

#include "fs_slot.h"

/* The rasteriser may deliver all that is read of a set in other lanes. */
static bool
is_read(const struct fs_input *input)
{
   for (unsigned lane = 0; lane < 4; lane++) {
      const struct fs_value *value = input->reg->lane[lane];

      if (value && value->op == FS_INPUT && value->num_uses)
         return true;
   }
   return false;
}

static void
visit_alu(const struct fs_program *p, struct rc_regalloc *ra,
          const struct fs_alu *alu)
{
   for (unsigned h = 0; h < 2; h++) {
      for (unsigned n = 0; n < FS_NUM_PORTS; n++) {
         const struct fs_port *port = &alu->half[h].port[n];
         if (port->file == FS_FILE_TEMP)
            rc_regalloc_read(ra, port->reg->storage->index, port->lanes);
      }
   }

   for (unsigned h = 0; h < 2; h++) {
      struct fs_write write = fs_alu_write(alu, h);
      if (write.temp_lanes)
         rc_regalloc_write(ra, write.reg->storage->index, write.temp_lanes);
   }
}

static void
visit_lookup(const struct fs_program *p, struct rc_regalloc *ra,
             const struct fs_value *lookup)
{
   const struct fs_reg *reg;
   unsigned lanes;

   for (unsigned i = 0; i < lookup->num_srcs / 4; i++) {
      reg = fs_lookup_src(p, lookup, i, &lanes);
      rc_regalloc_read(ra, reg->storage->index, lanes);
   }

   reg = fs_lookup_dest(p, lookup->lookup, &lanes);
   if (reg)
      rc_regalloc_write(ra, reg->index, lanes);
}

/* Results arrive after the lookups have been issued, in all their lanes. */
static void
hold_results(const struct fs_program *p, struct rc_regalloc *ra,
             struct fs_slot *const *group, struct fs_slot *const *end)
{
   rc_regalloc_step(ra);
   for (; group != end; group++) {
      unsigned lanes;
      const struct fs_reg *reg =
         fs_lookup_dest(p, (*group)->lookup->lookup, &lanes);

      if (reg)
         rc_regalloc_read(ra, reg->index, lanes);
   }
}

static void
visit_slots(const struct fs_program *p, struct rc_regalloc *ra)
{
   struct fs_slot *const *group = NULL;

   fs_foreach_slot(slot, p) {
      rc_regalloc_step(ra);

      if (slot->kind == FS_SLOT_ALU) {
         visit_alu(p, ra, &slot->alu);
      } else if (slot->kind == FS_SLOT_LOOKUP) {
         visit_lookup(p, ra, slot->lookup);
         group = group ? group : slot_at;
         if (slot->ends_group) {
            hold_results(p, ra, group, slot_at + 1);
            group = NULL;
         }
      } else if (slot->flow.op == FS_FLOW_LOOP) {
         rc_regalloc_begin_loop(ra);
      } else if (slot->flow.op == FS_FLOW_ENDLOOP) {
         rc_regalloc_end_loop(ra);
      }
   }
}

void
fs_allocate(struct fs_program *p, struct rc_fs_inputs *inputs)
{
   struct rc_regalloc ra;

   rc_regalloc_init(&ra, p->arena, p->num_regs);
   for (unsigned i = 0; i < p->num_inputs; i++) {
      if (is_read(&p->inputs[i]))
         rc_regalloc_write(&ra, p->inputs[i].reg->index, FS_ALL_LANES);
   }
   visit_slots(p, &ra);

   p->stage->usage[RC_TEMPORARIES].used = rc_regalloc_assign(&ra);
   p->allocation = ra.regs;

   inputs->count = 0;
   for (unsigned i = 0; i < p->num_inputs; i++) {
      if (is_read(&p->inputs[i])) {
         struct rc_fs_input *input = &inputs->input[inputs->count++];

         input->temp = fs_physical(p, p->inputs[i].reg);
         memcpy(input->slot, p->inputs[i].slot, sizeof(input->slot));
      }
   }
}
