/* SPDX-License-Identifier: MIT */

/* Shows the scheduled program a scalar at a time, with constants by name. */

#include "vs_ir.h"

static const char *const op_names[VS_NUM_OPS] = {
   "nop",    "sum",    "mad",     "dot",     "min",     "max",     "seq",
   "sne",    "slt",    "sge",     "frc",     "mux",     "arl",     "rcp",
   "rsq",    "ex2",    "lg2",     "sin",     "cos",     "set_eq",  "set_gt",
   "set_ge", "set_ne", "push_eq", "push_gt", "push_ge", "push_ne", "clear",
   "invert", "pop",    "restore",
};

static void
print_value(const struct vs_program *p, const struct vs_value *value,
            struct strbuf *out)
{
   static const char letters[] = {
      [VS_FILE_TEMP] = 't',     [VS_FILE_ALT] = 'a',    [VS_FILE_INPUT] = 'i',
      [VS_FILE_CONSTANT] = 'c', [VS_FILE_OUTPUT] = 'o', [VS_FILE_ADDRESS] = 'A',
   };
   struct rc_constant constant = value->constant;

   if (value->file == VS_FILE_SELECT)
      strbuf_putc(out, value == &p->one ? '1' : '0');
   else if (value->file != VS_FILE_LOOSE)
      strbuf_printf(out, "%c%u%s.%c", letters[value->file], value->reg->index,
                    value->reg->address.value ? "[A0]" : "",
                    "xyzw"[value->lane]);
   else if (constant.kind == RC_CONSTANT_LITERAL)
      strbuf_float(out, uif(constant.id));
   else
      strbuf_printf(out, "%s%u",
                    constant.kind == RC_CONSTANT_UNIFORM ? "uniform" : "state",
                    constant.id);
}

static void
print_lane(const struct vs_program *p, const struct vs_lane *lane,
           struct strbuf *out)
{
   strbuf_puts(out, "      ");
   if (lane->dst)
      print_value(p, lane->dst, out);
   strbuf_puts(out, lane->dst ? " =" : "     +");

   unsigned num_srcs = 3;
   while (num_srcs > 1 && lane->src[num_srcs - 1].value == &p->zero)
      num_srcs--;

   for (unsigned s = 0; s < num_srcs; s++) {
      const char *bar = lane->src[s].abs ? "|" : "";
      strbuf_printf(out, "%s %s%s", s ? "," : "",
                    lane->src[s].negate ? "-" : "", bar);
      print_value(p, lane->src[s].value, out);
      strbuf_puts(out, bar);
   }
   strbuf_putc(out, '\n');
}

void
vs_print(const struct vs_program *p, struct strbuf *out)
{
   for (unsigned slot = 0; slot < p->code.count; slot++) {
      strbuf_printf(out, "%3u", slot);

      for (const struct vs_instr *half = p->code.data[slot]; half;
           half = half->math) {
         strbuf_printf(out, "%s %s%s%s\n", half->merged_into ? "  &" : "",
                       half->predicated ? "(p) " : "", op_names[half->op],
                       half->saturate ? " sat" : "");
         for (unsigned i = 0; i < half->num_lanes; i++)
            print_lane(p, &half->lane[i], out);
      }
   }
}
