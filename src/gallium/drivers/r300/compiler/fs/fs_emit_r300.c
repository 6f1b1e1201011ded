/* SPDX-License-Identifier: MIT */

/* The words of R300 and R400: nodes of lookups and ALU slots. */

#include "fs_slot.h"

struct emitter {
   struct fs_program *p;
   struct r300_fs_code *code;
   struct r300_fs_node *node;
};

static void
emit_alu(struct emitter *e, const struct fs_slot *slot,
         const struct fs_slot *next)
{
   struct r300_fs_inst inst;

   fs_emit_alu(e->p, &slot->alu, &inst);
   inst.nop = next && next->kind == FS_SLOT_ALU &&
              fs_alu_must_wait(&slot->alu, &next->alu);

   e->node->num_alu++;
   e->node->writes_color |= inst.alu.omask != 0;
   e->node->writes_depth |= inst.alu.write_depth;
   e->code->writes_depth |= inst.alu.write_depth;
   r300_alu_encode(&inst, e->code->insts[e->code->num_insts++]);
}

static void
emit_lookup(struct emitter *e, const struct fs_slot *slot)
{
   const struct fs_lookup *lookup = slot->lookup->lookup;
   unsigned lanes;
   const struct fs_reg *dest = fs_lookup_dest(e->p, lookup, &lanes);
   const struct fs_reg *src = fs_lookup_src(e->p, slot->lookup, 0, &lanes);

   if (e->node->num_alu) {
      *++e->node = (struct r300_fs_node){.first_tex = e->code->num_tex,
                                         .first_alu = e->code->num_insts};
   }

   e->node->num_tex++;
   e->code->tex[e->code->num_tex++] = r300_tex_encode(&(struct r300_fs_inst){
      .tex.op = lookup->op,
      .tex.unit = lookup->sampler,
      .tex.src.index = fs_physical(e->p, src),
      .tex.dst.index = dest ? fs_physical(e->p, dest) : 0,
   });
}

void
fs_emit_r300(struct fs_program *p, struct r300_fs_code *code)
{
   const struct rc_usage *usage = p->stage->usage;
   struct emitter e = {p, code, code->nodes};

   code->insts = arena_alloc(p->arena, usage[RC_ALU_INSTRUCTIONS].used *
                                          sizeof(*code->insts));
   code->tex = arena_array(p->arena, uint32_t, usage[RC_TEX_INSTRUCTIONS].used);

   for (unsigned i = 0; i < p->slots.count; i++) {
      const struct fs_slot *slot = p->slots.data[i];

      if (slot->kind == FS_SLOT_LOOKUP)
         emit_lookup(&e, slot);
      else
         emit_alu(&e, slot, fs_slot_after(p, i));
   }
   code->num_nodes = e.node - code->nodes + 1;
}
