/* SPDX-License-Identifier: MIT */

/* The planned program as text. A value is named by its home if it has one:
 *
 *    r1.g = mad.sat r0.g, 2.0, -%7  pack r1.r
 */

#include "fs_ir.h"

static const char *const op_names[] = {
   [FS_MAD] = "mad", [FS_MIN] = "min", [FS_MAX] = "max", [FS_CMP] = "cmp",
   [FS_CND] = "cnd", [FS_FRC] = "frc", [FS_DDX] = "ddx", [FS_DDY] = "ddy",
   [FS_D2A] = "d2a", [FS_DP3] = "dp3", [FS_DP4] = "dp4", [FS_EX2] = "ex2",
   [FS_LG2] = "lg2", [FS_RCP] = "rcp", [FS_RSQ] = "rsq", [FS_SIN] = "sin",
   [FS_COS] = "cos",
};

static const char *const reg_names[] = {
   [FS_REG_TEMP] = "r",      [FS_REG_KILL] = "r",      [FS_REG_STAGING] = "r",
   [FS_REG_COLOR] = "color", [FS_REG_DEPTH] = "depth", [FS_REG_TEST] = "test",
};

static const char *const flow_names[] = {
   [FS_FLOW_IF] = "if",
   [FS_FLOW_ELSE] = "else",
   [FS_FLOW_ENDIF] = "endif",
   [FS_FLOW_LOOP] = "loop",
   [FS_FLOW_ENDLOOP] = "endloop",
   [FS_FLOW_BREAK] = "break",
   [FS_FLOW_CONTINUE] = "continue",
};

static void
print_name(struct strbuf *out, const struct fs_value *value)
{
   if (value->op == FS_CONSTANT) {
      const struct rc_constant *constant = &value->constant->scalar;

      if (constant->kind == RC_CONSTANT_LITERAL)
         strbuf_float(out, uif(constant->id));
      else
         strbuf_printf(out, "%s[%u]",
                       constant->kind == RC_CONSTANT_UNIFORM ? "uniform"
                                                             : "state",
                       constant->id);
   } else if (value->home) {
      strbuf_printf(out, "%s%u.", reg_names[value->home->kind],
                    value->home->index);
      u_foreach_bit(lane, value->lanes)
         strbuf_putc(out, "rgba"[lane]);
   } else {
      strbuf_printf(out, "%%%u", value->rank);
   }
}

static void
print_operation(struct strbuf *out, const struct fs_value *value)
{
   const char *separator = " ";

   strbuf_puts(out, value->op == FS_LOOKUP ? r300_tex_op_name(value->lookup->op)
                                           : op_names[value->op]);
   if (value->scale)
      strbuf_printf(out, value->scale > 0 ? ".x%u" : ".d%u",
                    1u << MAX2(value->scale, -value->scale));
   if (value->saturate)
      strbuf_puts(out, ".sat");

   fs_foreach_src(src, value) {
      strbuf_printf(out, "%s%s%s", separator, src->neg ? "-" : "",
                    src->abs ? "|" : "");
      print_name(out, src->value);
      strbuf_puts(out, src->abs ? "|" : "");
      separator = ", ";
   }
}

static void
print_value(struct strbuf *out, const struct fs_value *value)
{
   strbuf_puts(out, "   ");
   if (value->op != FS_LOOKUP) {
      print_name(out, value);
      strbuf_putc(out, ' ');
   }
   for (unsigned c = 0; value->lookup && c < 4; c++) {
      if (value->lookup->texel[c]) {
         print_name(out, value->lookup->texel[c]);
         strbuf_putc(out, ' ');
      }
   }

   strbuf_puts(out, "= ");
   print_operation(out, value);
   if (value->pack != value) {
      strbuf_puts(out, "  pack ");
      print_name(out, value->pack);
   }
   strbuf_puts(out, value->presubtract ? "  presubtract\n" : "\n");
}

void
fs_print(const struct fs_program *p, struct strbuf *out)
{
   unsigned rank = 0;

   fs_foreach_block(block, p) {
      fs_foreach_value(value, block) {
         value->rank = rank++;
         print_value(out, value);
      }
      util_dynarray_foreach(&block->staging, staging) {
         strbuf_printf(out, "   r%u = r%u\n", (*staging)->target->index,
                       (*staging)->index);
      }
      if (block->flow.op)
         strbuf_printf(out, "%s\n", flow_names[block->flow.op]);
   }
}
