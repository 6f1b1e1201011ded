/* SPDX-License-Identifier: MIT */

#include "amd/r300/r300_program.h"

#include "amd/r300/r300_usage.h"

void
r300_vs_code_finish(const struct r300_chip *chip, struct r300_vs_code *code,
                    unsigned num_outputs)
{
   struct r300_vs_usage usage = r300_vs_usage(code);
   unsigned vertex_size = MAX2(util_last_bit(usage.inputs), num_outputs);
   unsigned num_cntlrs =
      MIN2(chip->vs_memory / MAX2(usage.num_temps, 1),
           R300_VS_MAX_ALT_TEMPS / MAX2(usage.num_alt_temps, 1));

   code->xyzw_valid_inst = usage.position_done;
   code->last_vtx_src_inst = usage.inputs_done;
   code->num_slots = MIN2(chip->vs_memory / vertex_size, R300_VS_MAX_SLOTS);
   code->num_cntlrs = MIN2(num_cntlrs, R300_VS_MAX_CNTLRS);
   code->inputs_read = usage.inputs;
}

void
r300_fs_decode_slot(const struct r300_fs_code *code, unsigned slot,
                    struct r300_fs_inst *inst)
{
   if (!code->num_nodes) {
      r500_inst_decode(code->insts[slot], inst);
      return;
   }

   const struct r300_fs_node *node = code->nodes;
   while (slot >= node->num_tex + node->num_alu) {
      slot -= node->num_tex + node->num_alu;
      node++;
   }
   if (slot < node->num_tex)
      r300_tex_decode(code->tex[node->first_tex + slot], inst);
   else
      r300_alu_decode(code->insts[node->first_alu + slot - node->num_tex],
                      inst);
}

bool
r300_fs_nodes_are_in_sequence(const struct r300_fs_code *code)
{
   unsigned num_alu = 0, num_tex = 0;

   for (unsigned i = 0; i < code->num_nodes; i++) {
      const struct r300_fs_node *node = &code->nodes[i];
      if (node->first_alu != num_alu ||
          (node->num_tex && node->first_tex != num_tex))
         return false;
      num_alu += node->num_alu;
      num_tex += node->num_tex;
   }
   return num_alu == code->num_insts && num_tex == code->num_tex;
}

bool
r300_fs_has_kill(const struct r300_fs_code *code)
{
   for (unsigned slot = 0; slot < r300_fs_num_slots(code); slot++) {
      struct r300_fs_inst inst;
      r300_fs_decode_slot(code, slot, &inst);
      if (r300_inst_is_kill(&inst))
         return true;
   }
   return false;
}

unsigned
r300_routing_num_outputs(const struct r300_routing *routing)
{
   unsigned count = 1 + routing->point_size + util_bitcount(routing->colors);
   for (unsigned set = 0; set < R300_MAX_SETS; set++)
      count += routing->set_size[set] > 0;
   return count;
}

unsigned
r300_routing_set_components(const struct r300_routing *routing, unsigned set)
{
   /* AMD gives TEX_SOURCE_STR three, but every copy by Mesa counts two. */
   return routing->set_source[set] == R300_TEX_SOURCE_VERTEX
             ? routing->set_size[set]
             : 2;
}
