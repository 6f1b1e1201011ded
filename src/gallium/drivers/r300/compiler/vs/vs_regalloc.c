/* SPDX-License-Identifier: MIT */

/* Gives temporaries and alternate temporaries their registers and lanes. */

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

static void
report_writes(struct allocator *a, const struct vs_instr *instr)
{
   if (!instr->num_lanes || instr->lane[0].dst->file != a->file)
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

static unsigned
allocate_file(struct vs_program *p, enum vs_file file, unsigned num_writes)
{
   /* Only a phi can be read without being written. */
   unsigned max_regs = num_writes + p->num_phis;
   struct allocator a = {
      .file = file,
      .regs = arena_array(p->arena, struct vs_reg *, max_regs),
   };
   rc_regalloc_init(&a.ra, p->arena, max_regs);
   report_program(&a, p);
   unsigned count = rc_regalloc_assign(&a.ra);

   for (unsigned i = 0; i < a.num_regs; i++) {
      struct vs_reg *reg = a.regs[i];
      reg->index = a.ra.regs[i].index;
      for (unsigned m = 0; m < reg->size; m++)
         reg->member[m]->lane = a.ra.regs[i].lane[reg->member[m]->lane];
   }
   return count;
}

bool
vs_allocate_registers(struct vs_program *p)
{
   unsigned writes[VS_FILE_ADDRESS + 1] = {0};
   util_dynarray_foreach(&p->code, instr) {
      for (const struct vs_instr *half = *instr; half && half->num_lanes;
           half = half->math)
         writes[half->lane[0].dst->file]++;
   }

   if (writes[VS_FILE_ALT])
      p->out_of_alternates =
         allocate_file(p, VS_FILE_ALT, writes[VS_FILE_ALT]) > MAX_ALTERNATES;

   return !p->out_of_alternates &&
          vs_needs(p, RC_TEMPORARIES,
                   allocate_file(p, VS_FILE_TEMP, writes[VS_FILE_TEMP]));
}
