/* SPDX-License-Identifier: MIT */

#include "amd/r300/r300_stats.h"

#include "amd/r300/r300_usage.h"

/* What Mesa's estimate charges for waiting on a group of lookups. */
#define TEX_LATENCY 30

struct r300_stats
r300_vs_stats(const struct r300_vs_code *code)
{
   struct r300_stats stats = {
      .inst = code->num_insts,
      .cycles = code->num_insts,
      .temps = 1,
   };

   for (unsigned slot = 0; slot < code->num_insts; slot++) {
      const uint32_t *words = code->insts[slot];
      struct r300_pvs_dst dst = r300_pvs_dst_unpack(words[0]);
      stats.cycles += dst.macro;
      stats.predicate += r300_vs_op_sets_predicate(dst);

      for (unsigned i = 0; i < 3; i++) {
         struct r300_pvs_src src = r300_pvs_src_unpack(words[1 + i]);
         if (src.file == R300_PVS_SRC_CONST)
            stats.consts = MAX2(stats.consts, src.index + 1);
         else if (src.file == R300_PVS_SRC_TEMP && src.index >= stats.temps &&
                  r300_vs_src_is_read(words, i))
            stats.temps = src.index + 1;
      }
   }
   for (unsigned i = 0; i < code->num_flow; i++)
      stats.loops += code->flow[i].op == R300_PVS_FLOW_LOOP;
   stats.flowcontrol = 2 * stats.loops;
   return stats;
}

static void
count_source(struct r300_stats *stats, const struct r300_alu_src *src)
{
   if (src->file == R300_FILE_TEMP)
      stats->temps = MAX2(stats->temps, src->index + 1u);
   else if (src->file == R300_FILE_CONST)
      stats->consts = MAX2(stats->consts, src->index + 1u);
   else
      stats->lits++;
}

/* Returns whether the instruction does anything. */
static bool
count_alu(struct r300_stats *stats, const struct r300_fs_inst *inst)
{
   struct r300_alu_usage usage = r300_alu_usage(inst);

   stats->vinst += usage.lanes[R300_HALF_RGB] != 0;
   stats->sinst += usage.lanes[R300_HALF_ALPHA] != 0;
   for (enum r300_half h = 0; h < 2; h++) {
      const struct r300_alu_half *half = &inst->alu.half[h];
      unsigned channels = r300_half_channels(h);

      stats->omod +=
         half->omod != R300_OMOD_NONE && half->omod != R300_OMOD_OFF;
      stats->presub += (usage.channels[R300_SEL_SRCP] & channels) != 0;
      for (unsigned n = 0; n < 3; n++) {
         if (usage.channels[n] & channels)
            count_source(stats, &half->src[n]);
      }
   }
   return usage.lanes[R300_HALF_RGB] || usage.lanes[R300_HALF_ALPHA];
}

/* Lookups that are issued together. */
struct tex_group {
   unsigned length;
   bool has_latency; /* unless it is one TEXKILL, or begins with two */
};

static void
count_tex(struct r300_stats *stats, struct tex_group *group,
          const struct r300_fs_inst *inst)
{
   const struct r300_tex_inst *tex = &inst->tex;

   stats->tex += r300_inst_is_lookup(inst);
   stats->temps = MAX2(stats->temps, tex->src.index + 1u);
   if (tex->op == R300_TEX_DXDY)
      stats->temps =
         MAX2(stats->temps, MAX2(tex->dx.index, tex->dy.index) + 1u);
   if (group->length++ < 2 && !r300_inst_is_kill(inst))
      group->has_latency = true;
}

static void
count_node(struct r300_stats *stats, const struct r300_fs_code *code,
           const struct r300_fs_node *node)
{
   struct tex_group group = {0};
   struct r300_fs_inst inst;

   for (unsigned i = 0; i < node->num_tex; i++) {
      r300_tex_decode(code->tex[node->first_tex + i], &inst);
      count_tex(stats, &group, &inst);
   }
   stats->cycles += group.has_latency * TEX_LATENCY;

   for (unsigned i = 0; i < node->num_alu; i++) {
      r300_alu_decode(code->insts[node->first_alu + i], &inst);
      bool is_padding = !count_alu(stats, &inst) && node->num_alu == 1;
      stats->inst -= is_padding;
      stats->cycles += inst.nop;
   }
}

/* A NOP bit that is there for a derivative alone is not counted. */
static bool
nop_is_counted(const struct r300_fs_code *code, unsigned slot,
               const struct r300_fs_inst *inst)
{
   struct r300_fs_inst next;

   if (slot + 1 == code->num_insts)
      return true;
   r500_inst_decode(code->insts[slot + 1], &next);
   return !r300_inst_is_alu(&next) || r300_has_presub_hazard(inst, &next) ||
          !(r300_half_is_derivative(&next.alu, R300_HALF_RGB) ||
            r300_half_is_derivative(&next.alu, R300_HALF_ALPHA));
}

static void
count_r500(struct r300_stats *stats, const struct r300_fs_code *code)
{
   struct tex_group group = {0};
   /* Each slot takes a cycle, and so does the start of each group. What
    * passes between a group's start and the wait for it hides its latency.
    */
   unsigned num_groups = 0, charged_at = 0;
   bool is_charged = false;

   for (unsigned slot = 0; slot < code->num_insts; slot++) {
      struct r300_fs_inst inst;
      r500_inst_decode(code->insts[slot], &inst);
      stats->cycles += inst.nop && nop_is_counted(code, slot, &inst);

      if (inst.type == R300_INST_TEX) {
         count_tex(stats, &group, &inst);
         if (!inst.tex.sem_acquire)
            continue;
         if (group.has_latency) {
            stats->cycles += TEX_LATENCY;
            charged_at = slot + 1 - group.length + num_groups;
            is_charged = true;
         }
         num_groups++;
      } else if (inst.type == R300_INST_FC) {
         stats->flowcontrol++;
         stats->loops +=
            inst.fc.op == R300_FC_LOOP || inst.fc.op == R300_FC_REP;
      } else if (!count_alu(stats, &inst) && slot + 1 == code->num_insts) {
         stats->inst--;
      } else if (inst.tex_sem_wait && is_charged) {
         stats->cycles -= MIN2(TEX_LATENCY, slot + num_groups - charged_at);
         is_charged = false;
      }
      group = (struct tex_group){0};
   }
}

struct r300_stats
r300_fs_stats(const struct r300_fs_code *code)
{
   struct r300_stats stats = {.inst = r300_fs_num_slots(code), .temps = 1};

   if (!code->num_nodes)
      count_r500(&stats, code);
   for (unsigned i = 0; i < code->num_nodes; i++)
      count_node(&stats, code, &code->nodes[i]);
   stats.cycles += stats.inst;
   return stats;
}

void
r300_stats_print(struct strbuf *out, struct r300_stats s)
{
   strbuf_printf(out,
                 "%u inst, %u vinst, %u sinst, %u predicate, %u flowcontrol, "
                 "%u loops, %u tex, %u presub, %u omod, %u temps, %u consts, "
                 "%u lits, %u cycles\n",
                 s.inst, s.vinst, s.sinst, s.predicate, s.flowcontrol, s.loops,
                 s.tex, s.presub, s.omod, s.temps, s.consts, s.lits, s.cycles);
}
