/* SPDX-License-Identifier: MIT */

/* Lowered NIR in, assembly out: "run: CHIP [proven_only] [plan]". */

#include "amd/r300/r300_check.h"
#include "amd/r300/r300_disasm.h"
#include "gallium/drivers/r300/compiler/rc_backend.h"
#include "util/tests/golden.h"

static void
print_fault(void *out, const char *rule, const char *message)
{
   strbuf_printf(out, "ILLEGAL: %s: %s\n", rule, message);
}

static bool
print_excess(struct strbuf *out, const struct rc_stage *stage)
{
   bool refused = false;

   for (unsigned i = 0; i < RC_NUM_RESOURCES; i++) {
      const struct rc_usage *usage = &stage->usage[i];

      if (usage->used > usage->limit) {
         strbuf_printf(out, "needs %u %s of %u\n", usage->used,
                       rc_resource_name(i), usage->limit);
         refused = true;
      }
   }
   return refused;
}

static void
print_inputs(struct strbuf *out, const struct rc_fs_inputs *inputs)
{
   for (unsigned i = 0; i < inputs->count; i++) {
      strbuf_printf(out, "t%u =", inputs->input[i].temp);
      for (unsigned c = 0; c < 4; c++) {
         unsigned slot = inputs->input[i].slot[c];

         if (slot < RC_SLOT_ZERO)
            strbuf_printf(out, " in[%u]", slot);
         else
            strbuf_printf(out, " %c", "01_"[slot - RC_SLOT_ZERO]);
      }
      strbuf_putc(out, '\n');
   }
}

static void
print_constants(struct strbuf *out, const struct rc_constants *constants)
{
   for (unsigned i = 0; i < constants->regs.count; i++) {
      strbuf_printf(out, "c%u =", i);
      for (unsigned c = 0; c < 4; c++) {
         const struct rc_constant *lane = &constants->regs.data[i].lane[c];

         strbuf_puts(out, lane->negate ? " -" : " ");
         if (lane->kind == RC_CONSTANT_UNUSED)
            strbuf_putc(out, '_');
         else if (lane->kind == RC_CONSTANT_LITERAL)
            strbuf_float(out, uif(lane->id));
         else
            strbuf_printf(out, "uniform[%u]", lane->id);
      }
      strbuf_putc(out, '\n');
   }
}

static void
compile(const char *run, const char *input, struct strbuf *out)
{
   struct diag_log log = {out->arena};
   nir_shader *shader = nir_parse(
      out->arena, &log, diag_add_source(&log, "input", input, strlen(input)));

   if (!shader) {
      diag_print(&log, out, false);
      return;
   }
   nir_metadata_require(shader,
                        nir_metadata_instr_index | nir_metadata_use_counts);

   const struct r300_chip *chip =
      r300_chip_by_name(arena_strndup(out->arena, run, strcspn(run, " ")));
   struct rc_target target = {
      .arena = out->arena,
      .chip = chip,
      .features = r300_chip_features(chip, strstr(run, "proven_only")),
      .dump = strstr(run, "plan") ? out : NULL,
   };
   struct rc_stage stage = {0};
   struct r300_fs_code code;
   struct rc_fs_inputs inputs;

   rc_compile_fs(&target, shader, &stage, &code, &inputs);
   if (print_excess(out, &stage))
      return;

   if (stage.loop_cap)
      strbuf_printf(out, "loops stop after %u passes\n", stage.loop_cap);
   print_inputs(out, &inputs);
   print_constants(out, &stage.constants);
   r300_disasm_fs(out, &code);
   r300_check_fs(
      &(struct r300_checker){chip, target.features, print_fault, out}, &code);
}

int
main(int argc, char **argv)
{
   return golden_main(argc, argv, compile);
}
