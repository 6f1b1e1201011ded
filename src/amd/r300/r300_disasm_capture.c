/* SPDX-License-Identifier: MIT */

/* A whole command stream as text: registers by field, and at each draw the
 * programs that have changed, which also go through the checker.
 */

#include "amd/r300/r300_disasm.h"

#include "amd/r300/r300_capture.h"
#include "amd/r300/r300_shadow.h"
#include "amd/r300/r300_stats.h"

struct listing {
   struct strbuf *out;
   struct diag_log *log;
   source_loc loc;
   struct r300_shadow shadow;
   struct r300_checker checker;

   struct r300_vs_code vs;
   struct r300_fs_code fs;
   bool has_vs, has_fs;
   bool has_new_code, has_new_vs_consts, has_new_fs_consts;
};

static void
report(void *data, const char *rule, const char *message)
{
   struct listing *l = data;
   diag_error(l->log, l->loc, "%s [%s]", message, rule);
}

static void
print_field(struct strbuf *out, const struct r300_field_info *field,
            uint32_t word)
{
   unsigned value = 0, width = 0;

   for (unsigned i = 0; i < 2 && field->masks[i]; i++) {
      value |= (word & field->masks[i]) >> __builtin_ctz(field->masks[i])
                                              << width;
      width += util_bitcount(field->masks[i]);
   }
   if (!value)
      return;

   const char *name = field->value_name ? field->value_name(value) : NULL;
   strbuf_printf(out, " %s", field->name);
   if (name)
      strbuf_printf(out, "=%s", name);
   else if (field->is_signed)
      strbuf_printf(out, "=%d", r300_sign_extend(value, width));
   else if (width > 1)
      strbuf_printf(out, "=%u", value);
}

static void
print_register(struct strbuf *out, const struct r300_reg_info *reg,
               unsigned address, uint32_t value)
{
   strbuf_printf(out, "%04x %08x  %s", address, value,
                 reg->name ? reg->name : "?");
   if (reg->count > 1)
      strbuf_printf(out, "[%u]", (address - reg->address) / reg->stride);
   if (reg->is_float) {
      strbuf_putc(out, ' ');
      strbuf_float(out, uif(value));
   }
   for (const struct r300_field_info *field = reg->fields; field && field->name;
        field++)
      print_field(out, field, value);
   strbuf_putc(out, '\n');
}

/* Code and constants are shown at the draw, not word by word. Returns whether
 * the write that was just made was one of those.
 */
static bool
note_upload(struct listing *l, const struct r300_reg_info *reg)
{
   const struct r300_chip *chip = l->shadow.chip;
   bool is_const = false;

   if (reg->address == R300_VAP_PVS_VECTOR_DATA ||
       reg->address == R300_VAP_PVS_VECTOR_DATA_128) {
      unsigned vector = (l->shadow.pvs_cursor - 1) / 4;
      l->has_new_code |= vector < chip->vs_insts;
      l->has_new_vs_consts |= vector >= chip->vs_const_vector;
      return vector < chip->clip_plane_vector;
   }

   if (r300_is_r500(chip)) {
      if (reg->address != R500_GA_US_VECTOR_DATA)
         return false;
      is_const = r300_shadow_get(&l->shadow, R500_GA_US_VECTOR_INDEX,
                                 r500_ga_us_vector_index)
                    .is_const;
   } else {
      if (reg->count < R300_US_TEX_INST_LENGTH)
         return false;
      is_const = reg->address == R300_US_ALU_CONST(0);
   }
   l->has_new_fs_consts |= is_const;
   l->has_new_code |= !is_const;
   return true;
}

static void
list_write(struct listing *l, unsigned address, uint32_t value)
{
   const struct r300_chip *chip = l->shadow.chip;
   const struct r300_reg_info *reg = r300_reg_info(chip, address);

   if (address % 4 || !r300_reg_is_writable(chip, address)) {
      diag_error(l->log, l->loc, "register %04x cannot be written on %s",
                 address, chip->name);
      return;
   }
   r300_shadow_write(&l->shadow, address, value);
   if (!note_upload(l, reg))
      print_register(l->out, reg, address, value);
}

static void
print_constants(struct strbuf *out, const char *stage, const void *vectors,
                unsigned count)
{
   for (unsigned i = 0; i < count; i++) {
      float vector[4];
      memcpy(vector, (const char *)vectors + i * sizeof(vector),
             sizeof(vector));
      if (i == 0)
         strbuf_printf(out, "%s constants:\n", stage);
      strbuf_printf(out, "      c%u = {", i);
      for (unsigned c = 0; c < 4; c++) {
         strbuf_float(out, vector[c]);
         strbuf_puts(out, c < 3 ? ", " : "}\n");
      }
   }
}

static void
list_vs(struct listing *l)
{
   struct r300_shadow *shadow = &l->shadow;

   if (shadow->changed & R300_SHADOW_VS) {
      l->has_vs =
         BITSET_TEST(shadow->written, R300_VAP_PVS_CODE_CNTL_0 / 4) &&
         !r300_shadow_get(shadow, R300_VAP_CNTL_STATUS, r300_vap_cntl_status)
             .pvs_bypass &&
         r300_shadow_vs_code(shadow, &l->checker, &l->vs);
      if (l->has_vs) {
         strbuf_puts(l->out, "vertex program: ");
         r300_stats_print(l->out, r300_vs_stats(&l->vs));
         r300_disasm_vs(l->out, &l->vs);
         r300_check_vs(&l->checker, &l->vs);
      }
   }
   if (l->has_vs && l->has_new_vs_consts)
      print_constants(l->out, "vertex", r300_shadow_vs_consts(shadow),
                      l->vs.num_consts);
}

static void
list_fs(struct listing *l)
{
   struct r300_shadow *shadow = &l->shadow;

   if (shadow->changed & R300_SHADOW_FS) {
      l->has_fs = r300_shadow_fs_code(shadow, &l->checker, &l->fs);
      if (l->has_fs) {
         strbuf_puts(l->out, "fragment program: ");
         r300_stats_print(l->out, r300_fs_stats(&l->fs));
         r300_disasm_fs(l->out, &l->fs);
         r300_check_fs(&l->checker, &l->fs);
      }
   }
   if (l->has_fs && l->has_new_fs_consts)
      print_constants(l->out, "fragment", shadow->us_consts,
                      r300_fs_stats(&l->fs).consts);
}

static void
list_programs(struct listing *l)
{
   struct r300_routing routing;

   list_vs(l);
   list_fs(l);
   if (l->shadow.changed && BITSET_TEST(l->shadow.written, R300_RS_COUNT / 4) &&
       r300_shadow_routing(&l->shadow, &l->checker, &routing)) {
      strbuf_puts(l->out, "routing:\n");
      r300_disasm_routing(l->out, &routing);
      r300_check_routing(&l->checker, &routing, l->has_vs ? &l->vs : NULL,
                         l->has_fs ? &l->fs : NULL);
   }
   l->shadow.changed = 0;
   l->has_new_code = l->has_new_vs_consts = l->has_new_fs_consts = false;
}

static void
list_draw(struct listing *l, uint32_t vf_cntl)
{
   struct r300_vf_cntl draw = r300_vf_cntl_unpack(vf_cntl);
   const char *prim = r300_prim_name(draw.prim);

   list_programs(l);
   if (l->has_fs)
      r300_check_draw(&l->checker, &l->shadow, &l->fs, draw.prim);
   strbuf_printf(l->out, "%s of %u vertices: ", prim ? prim : "?",
                 draw.num_vertices);
}

static void
list_command(struct listing *l, unsigned opcode, const uint32_t *body,
             unsigned count)
{
   const char *name = r300_opcode_name(opcode);

   if (!name) {
      diag_error(l->log, l->loc, "unknown packet %02x", opcode);
      return;
   }
   if (opcode >= R300_PACKET3_DRAW_VBUF_2 && opcode <= R300_PACKET3_DRAW_INDX_2)
      list_draw(l, body[0]);
   else if (opcode >= R300_PACKET3_DRAW_VBUF &&
            opcode <= R300_PACKET3_DRAW_INDX && count > 1)
      list_draw(l, body[1]);

   strbuf_puts(l->out, name);
   for (unsigned i = 0; i < count; i++)
      strbuf_printf(l->out, i % 8 == 0 && i ? "\n      %08x" : " %08x",
                    body[i]);
   strbuf_putc(l->out, '\n');
}

bool
r300_disasm_capture(struct strbuf *out, struct diag_log *log,
                    const struct diag_source *source,
                    const struct r300_chip *chip)
{
   unsigned errors_before = log->num_errors;
   struct r300_capture capture = r300_capture_parse(log, source);
   struct listing *l = arena_new(log->arena, struct listing);

   chip = chip ? chip : r300_capture_guess_chip(&capture);
   l->out = out;
   l->log = log;
   l->shadow.chip = chip;
   l->checker = (struct r300_checker){chip, chip->features, report, l};
   strbuf_printf(out, "# read as %s\n", chip->name);

   util_dynarray_foreach(&capture.lines, line) {
      l->loc = line->loc;
      if (line->kind == R300_CAPTURE_SUBMIT) {
         strbuf_puts(out, "submit\n");
         continue;
      }

      const uint32_t *numbers = &capture.numbers.data[line->first];
      if (line->kind == R300_CAPTURE_REG)
         list_write(l, numbers[0], numbers[1]);
      else if (line->kind == R300_CAPTURE_PACKET3)
         list_command(l, numbers[0], numbers + 1, line->count - 1);
   }
   if (l->has_new_code)
      list_programs(l);
   return log->num_errors == errors_before;
}
