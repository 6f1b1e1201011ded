/* SPDX-License-Identifier: MIT */

#include "compiler/glsl/lower/glsl_lower.h"
#include "compiler/glsl/lower/ir_passes.h"

const struct glsl_pass glsl_passes[] = {
   {"ir_opt_swizzle", "fold chains of swizzles, and drop those that do nothing",
    ir_opt_swizzle},
   {"ir_analyze_loops", "count the passes of loops, and remove redundant exits",
    ir_analyze_loops},
   {0},
};

const struct glsl_pass *
glsl_find_pass(const char *name)
{
   for (const struct glsl_pass *pass = glsl_passes; pass->name; pass++) {
      if (!strcmp(pass->name, name))
         return pass;
   }
   return NULL;
}

static void
optimize_stage(const struct glsl_context *ctx,
               struct glsl_linked_shader *shader, struct strbuf *dump)
{
   for (const struct glsl_pass *pass = glsl_passes; pass->name; pass++) {
      if (driconf_list_has(ctx->options->skip_passes, pass->name))
         continue;

      pass->run(ctx, shader);
      if (dump && driconf_list_has(ctx->options->dump_passes, pass->name)) {
         strbuf_printf(dump, "// after %s\n", pass->name);
         glsl_print(shader, dump);
      }
   }
}

void
glsl_optimize(const struct glsl_context *ctx, struct glsl_program *program,
              struct strbuf *dump)
{
   for (unsigned stage = 0; stage < MESA_SHADER_STAGES; stage++) {
      if (program->stages[stage])
         optimize_stage(ctx, program->stages[stage], dump);
   }
}
