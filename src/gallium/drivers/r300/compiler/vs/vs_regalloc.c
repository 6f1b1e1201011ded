/* SPDX-License-Identifier: MIT */

/* Gives temporaries and alternate temporaries their registers and lanes. */

#include <stdlib.h>

#include "../rc_regalloc.h"

#include "vs_ir.h"

/* Dual issue can write only these, and more may slow the vertex unit down. */
#define MAX_ALTERNATES 4

struct allocator {
   struct rc_regalloc ra;
   enum vs_file file;
   struct vs_reg **regs; /* by virtual register */
   unsigned num_regs;
};

/* Until the end, a register's index is its virtual one plus 1. */
static unsigned
virtual_reg(struct allocator *a, struct vs_reg *reg)
{
   if (!reg->index) {
      a->ra.regs[a->num_regs].movable = reg->whole ? 0 : 0xf;
      a->regs[a->num_regs++] = reg;
      reg->index = a->num_regs;
   }
   return reg->index - 1;
}

static void
report_reads(struct allocator *a, const struct vs_instr *instr)
{
   for (unsigned s = 0; s < 3; s++) {
      const struct vs_value *operand = instr->operands.src[s].value;
      if (!operand || operand->file != a->file)
         continue;

      unsigned lanes = 0;
      for (unsigned i = 0; i < instr->num_lanes; i++) {
         const struct vs_value *value = instr->lane[i].src[s].value;
         lanes |= (value->reg == operand->reg) << value->lane;
      }
      rc_regalloc_read(&a->ra, virtual_reg(a, operand->reg), lanes);
   }
}

static bool
writes_file(const struct vs_instr *instr, enum vs_file file)
{
   return instr && instr->num_lanes && instr->lane[0].dst->file == file;
}

static void
report_writes(struct allocator *a, const struct vs_instr *instr)
{
   if (!writes_file(instr, a->file))
      return;

   struct vs_reg *reg = instr->lane[0].dst->reg;
   rc_regalloc_write(&a->ra, virtual_reg(a, reg),
                     reg->whole ? 0xf : vs_write_mask(instr));
}

static void
report_program(struct allocator *a, const struct vs_program *p)
{
   for (unsigned slot = 0; slot < p->code.count; slot++) {
      const struct vs_instr *instr = p->code.data[slot];

      util_dynarray_foreach(&p->loops, loop) {
         if (loop->first == slot)
            rc_regalloc_begin_loop(&a->ra);
      }

      rc_regalloc_step(&a->ra);
      for (const struct vs_instr *half = instr; half; half = half->math)
         report_reads(a, half);
      for (const struct vs_instr *half = instr; half; half = half->math)
         report_writes(a, half);

      util_dynarray_foreach(&p->loops, loop) {
         if (loop->last == slot)
            rc_regalloc_end_loop(&a->ra);
      }
   }
}

static void
find_live_ranges(struct allocator *a, struct vs_program *p, enum vs_file file)
{
   /* Only a phi can be read without being written. */
   unsigned max_regs = p->num_phis;
   util_dynarray_foreach(&p->code, instr)
      max_regs += writes_file(*instr, file) + writes_file((*instr)->math, file);

   *a = (struct allocator){
      .file = file,
      .regs = arena_array(p->arena, struct vs_reg *, max_regs),
   };
   rc_regalloc_init(&a->ra, p->arena, max_regs);
   report_program(a, p);
}

static unsigned
allocate_file(struct vs_program *p, enum vs_file file)
{
   struct allocator a;
   find_live_ranges(&a, p, file);
   unsigned count = rc_regalloc_assign(&a.ra);

   for (unsigned i = 0; i < a.num_regs; i++) {
      struct vs_reg *reg = a.regs[i];
      reg->index = a.ra.regs[i].index;
      for (unsigned m = 0; m < reg->size; m++)
         reg->member[m]->lane = a.ra.regs[i].lane[reg->member[m]->lane];
   }
   return count;
}

struct occupant {
   uint32_t area, index; /* lanes times instructions; the virtual register */
};

static int
compare_occupants(const void *a, const void *b)
{
   const struct occupant *x = a, *y = b;
   if (x->area != y->area)
      return x->area > y->area ? -1 : 1;
   return x->index < y->index ? -1 : x->index > y->index;
}

/* Gives each alternate temporary to one of the longest-lived registers. */
static void
spill_to_alternates(struct vs_program *p)
{
   struct allocator a;
   find_live_ranges(&a, p, VS_FILE_TEMP);

   struct occupant *order = arena_array(p->arena, struct occupant, a.num_regs);
   for (unsigned i = 0; i < a.num_regs; i++) {
      const struct rc_virtual_reg *reg = &a.ra.regs[i];
      order[i].index = i;
      u_foreach_bit(lane, reg->used)
         order[i].area += reg->range[lane].end - reg->range[lane].start;
      a.regs[i]->index = 0;
   }
   qsort(order, a.num_regs, sizeof(*order), compare_occupants);

   for (unsigned i = 0, left = R300_VS_MAX_ALT_TEMPS; left && i < a.num_regs;
        i++) {
      const struct vs_reg *reg = a.regs[order[i].index];
      left -= !reg->whole && vs_move_to_alternates(reg->member[0]);
   }
}

static bool
writes_alternates(const struct vs_program *p)
{
   util_dynarray_foreach(&p->code, instr) {
      if ((*instr)->math || writes_file(*instr, VS_FILE_ALT))
         return true;
   }
   return false;
}

bool
vs_allocate_registers(struct vs_program *p)
{
   if (p->economy.spill)
      spill_to_alternates(p);

   unsigned alternates =
      writes_alternates(p) ? allocate_file(p, VS_FILE_ALT) : 0;
   p->out_of_alternates = alternates > MAX_ALTERNATES && !p->economy.spill;

   return !p->out_of_alternates &&
          vs_needs(p, RC_TEMPORARIES, allocate_file(p, VS_FILE_TEMP));
}
