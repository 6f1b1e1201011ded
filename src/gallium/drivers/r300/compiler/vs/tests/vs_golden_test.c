/* SPDX-License-Identifier: MIT */

/* "run: CHIP" turns lowered NIR into assembly. proven_only=1 may follow, and
 * dump=1 to show the back end's own IR instead. "run: compose" turns NIR into
 * NIR.
 */

#include "amd/r300/r300_check.h"
#include "amd/r300/r300_disasm.h"
#include "compiler/nir/nir_passes.h"
#include "gallium/drivers/r300/compiler/rc_backend.h"
#include "gallium/drivers/r300/compiler/vs/vs_nir.h"
#include "util/tests/golden.h"

static void
print_fault(void *output, const char *rule, const char *message)
{
   strbuf_printf(output, "illegal: %s: %s\n", rule, message);
}

static bool
print_shortages(const struct rc_stage *stage, struct strbuf *output)
{
   bool any = false;

   for (enum rc_resource r = 0; r < RC_NUM_RESOURCES; r++) {
      if (stage->usage[r].used > stage->usage[r].limit) {
         strbuf_printf(output, "needs %u %s\n", stage->usage[r].used,
                       rc_resource_name(r));
         any = true;
      }
   }
   return any;
}

static void
compile(const char *run, nir_shader *shader, struct strbuf *output)
{
   struct arena *arena = output->arena;
   const struct r300_chip *chip =
      r300_chip_by_name(arena_strndup(arena, run, strcspn(run, " ")));
   struct rc_target target = {
      .arena = arena,
      .chip = chip,
      .features =
         r300_chip_features(chip, nir_pass_argument(run, "proven_only", 0)),
      .dump = nir_pass_argument(run, "dump", 0) ? output : NULL,
   };
   struct rc_stage stage = {0};
   struct r300_vs_code code;

   nir_metadata_require(shader, nir_metadata_use_counts);
   rc_compile_vs(&target, shader, R300_VS_MAX_OUTPUTS, &stage, &code);
   if (print_shortages(&stage, output))
      return;

   r300_check_vs(
      &(struct r300_checker){chip, target.features, print_fault, output},
      &code);
   if (!target.dump)
      r300_disasm_vs(output, &code);
   if (stage.loop_cap)
      strbuf_printf(output, "loops stop after %u iterations\n", stage.loop_cap);
}

static void
run_case(const char *run, const char *input, struct strbuf *output)
{
   struct diag_log log = {output->arena};
   nir_shader *shader = nir_parse(
      log.arena, &log, diag_add_source(&log, "input", input, strlen(input)));

   if (!shader) {
      diag_print(&log, output, false);
   } else if (!strcmp(run, "compose")) {
      vs_nir_compose_linear_maps(shader, nir_rank_uniform);
      nir_print(shader, output);
   } else {
      compile(run, shader, output);
   }
}

int
main(int argc, char **argv)
{
   return golden_main(argc, argv, run_case);
}
