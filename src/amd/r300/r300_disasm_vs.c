/* SPDX-License-Identifier: MIT */

/* Vertex programs and the routing of their outputs, as text. */

#include "amd/r300/r300_disasm.h"

#include "amd/r300/r300_usage.h"

static void
print_register(struct strbuf *out, char file, unsigned index,
               enum r300_pvs_addr_mode mode, unsigned addr_sel)
{
   if (mode == R300_PVS_ADDR_ABSOLUTE)
      strbuf_printf(out, "%c%u", file, index);
   else if (mode == R300_PVS_ADDR_A0)
      strbuf_printf(out, "%c[A0.%c+%u]", file, "xyzw"[addr_sel], index);
   else
      strbuf_printf(out, "%c[aL+%u]", file, index);
}

/* Only the lanes that feed a result are shown. */
static void
print_source(struct strbuf *out, struct r300_pvs_src src, unsigned lanes)
{
   bool negate_all = (src.negate & lanes) == lanes;

   strbuf_printf(out, "%s%s", negate_all ? "-" : "", src.abs ? "|" : "");
   print_register(out, "tica"[src.file], src.index, src.addr_mode,
                  src.addr_sel);
   strbuf_puts(out, src.abs ? "|." : ".");
   u_foreach_bit(lane, lanes) {
      if (!negate_all && (src.negate & BITFIELD_BIT(lane)))
         strbuf_putc(out, '-');
      strbuf_putc(out, "xyzw01?_"[src.swizzle[lane]]);
   }
}

static unsigned
source_lanes(struct r300_pvs_dst dst)
{
   if (dst.math || r300_vs_op_sets_predicate(dst))
      return 0x8;
   if (dst.macro || (dst.opcode != R300_VE_DOT_PRODUCT &&
                     dst.opcode != R300_VE_DISTANCE_VECTOR &&
                     dst.opcode != R300_VE_MULTIPLY_CLAMP))
      return dst.writemask;
   return 0xf;
}

static void
print_destination(struct strbuf *out, struct r300_pvs_dst dst)
{
   char file = dst.file <= R300_PVS_DST_INPUT ? "tAoOai"[dst.file] : '?';

   print_register(out, file, dst.index, dst.addr_mode, dst.addr_sel);
   strbuf_putc(out, '.');
   u_foreach_bit(lane, dst.writemask)
      strbuf_putc(out, "xyzw"[lane]);
   strbuf_puts(out, " = ");
}

static void
print_opcode(struct strbuf *out, const struct r300_op_info *op, bool saturate)
{
   strbuf_printf(out, "%s%s", op->name ? op->name : "reserved",
                 saturate ? ".sat" : "");
}

static void
print_dual_math(struct strbuf *out, const uint32_t *words)
{
   struct r300_pvs_dual_math math = r300_pvs_dual_math_unpack(words[3]);
   const struct r300_op_info *op = &r300_pvs_math_op_infos[math.opcode];

   strbuf_printf(out, "      a%u.%c = ", math.dst_index,
                 "xyzw"[math.dst_component]);
   print_opcode(out, op, r300_pvs_dst_unpack(words[0]).me_sat);
   for (unsigned i = 0; i < MIN2(op->num_srcs, 2); i++) {
      strbuf_puts(out, i ? ", " : " ");
      print_source(out, r300_pvs_src_unpack(words[3]), BITFIELD_BIT(i));
   }
   strbuf_putc(out, '\n');
}

static void
print_flow(struct strbuf *out, const struct r300_vs_flow *flow, unsigned slot)
{
   if (flow->op == R300_PVS_FLOW_LOOP && flow->last_inst == slot)
      strbuf_puts(out, "      endloop\n");
   if (flow->op == R300_PVS_FLOW_NONE || flow->act_addr != slot)
      return;

   if (flow->op == R300_PVS_FLOW_LOOP) {
      strbuf_printf(out, "      loop %u times\n", flow->count_or_target);
   } else {
      strbuf_printf(out, "      %s -> %u\n", r300_pvs_flow_op_name(flow->op),
                    flow->count_or_target);
   }
}

void
r300_disasm_vs_slot(struct strbuf *out, const struct r300_vs_code *code,
                    unsigned slot)
{
   const uint32_t *words = code->insts[slot];
   struct r300_pvs_dst dst = r300_pvs_dst_unpack(words[0]);
   const struct r300_op_info *op = r300_vs_op_info(dst);
   unsigned lanes = source_lanes(dst);

   strbuf_printf(out, "%4u  ", slot);
   if (dst.pred_enable)
      strbuf_puts(out, dst.pred_sense ? "(p) " : "(!p) ");
   if (dst.writemask)
      print_destination(out, dst);
   print_opcode(out, op, dst.math ? dst.me_sat : dst.ve_sat);
   for (unsigned i = 0; lanes && i < op->num_srcs; i++) {
      strbuf_puts(out, i ? ", " : " ");
      print_source(out, r300_pvs_src_unpack(words[1 + i]), lanes);
   }
   strbuf_putc(out, '\n');

   if (dst.dual_math)
      print_dual_math(out, words);
   for (unsigned i = 0; i < code->num_flow; i++)
      print_flow(out, &code->flow[i], slot);
}

void
r300_disasm_vs(struct strbuf *out, const struct r300_vs_code *code)
{
   for (unsigned slot = 0; slot < code->num_insts; slot++)
      r300_disasm_vs_slot(out, code, slot);
}

static unsigned
first_color_output(const struct r300_routing *routing)
{
   return 1 + routing->point_size;
}

/* A component of the packet, by the vertex output that it comes from. */
static void
print_component(struct strbuf *out, const struct r300_routing *routing,
                unsigned component)
{
   unsigned output =
      first_color_output(routing) + util_bitcount(routing->colors);

   if (component >= R300_RS_ZERO) {
      strbuf_putc(out, component == R300_RS_ZERO ? '0' : '1');
      return;
   }
   for (unsigned set = 0; set < R300_MAX_SETS; set++) {
      unsigned size = r300_routing_set_components(routing, set);
      if (component < MIN2(size, 4)) {
         if (routing->set_source[set] == R300_TEX_SOURCE_VERTEX)
            strbuf_printf(out, "o%u.%c", output, "xyzw"[component]);
         else
            strbuf_printf(out, "sprite.%c", "strq"[component]);
         return;
      }
      component -= size;
      output += routing->set_size[set] > 0;
   }
   strbuf_putc(out, '?');
}

static void
print_color_move(struct strbuf *out, const struct r300_routing *routing,
                 const struct r300_rs_move *move)
{
   const char *kind = r300_col_write_name(move->write_color);
   const char *format = r300_col_fmt_name(move->color_format);
   unsigned output = first_color_output(routing) + move->color;

   strbuf_printf(out, "      t%u = %s", move->color_temp, kind ? kind : "?");
   if (move->write_color == R300_COL_WRITE_COLOR) {
      strbuf_printf(out, " o%u.%s", output, format ? format : "?");
      if (routing->colors >> R300_MAX_COLORS)
         strbuf_printf(out, ", o%u on back faces", output + R300_MAX_COLORS);
   }
   strbuf_putc(out, '\n');
}

void
r300_disasm_routing(struct strbuf *out, const struct r300_routing *routing)
{
   strbuf_printf(out, "      position = o0%s\n",
                 routing->point_size ? ", point size = o1.x" : "");

   for (unsigned n = 0; n < routing->num_moves; n++) {
      const struct r300_rs_move *move = &routing->moves[n];
      if (move->write_color)
         print_color_move(out, routing, move);
      if (!move->write_tex)
         continue;

      strbuf_printf(out, "      t%u = {", move->tex_temp);
      for (unsigned c = 0; c < 4; c++) {
         print_component(out, routing, move->tex[c]);
         strbuf_puts(out, c < 3 ? ", " : "}\n");
      }
   }
}
