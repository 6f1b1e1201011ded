/* SPDX-License-Identifier: MIT */

/* An output that is never written holds what some other pixel left there. GLSL
 * allows that, but programs rely on zero, which nearly always costs nothing.
 */

#include "rc_compiler.h"

static bool
is_written(const struct rc_outputs *outputs, gl_frag_result location)
{
   for (unsigned i = 0; i < 4; i++) {
      if (rc_output_store(outputs, location * 4 + i))
         return true;
   }
   return false;
}

static void
complete(struct rc_outputs *outputs, gl_frag_result location)
{
   for (unsigned slot = location * 4; slot / 4 == location; slot++) {
      if (!rc_output(outputs, slot))
         rc_set_output(outputs, slot, nir_imm_float(&outputs->b, 0));
   }
}

void
rc_complete_colors(struct rc_compiler *c, struct rc_shader *shader)
{
   struct rc_outputs outputs;
   gl_frag_result last = FRAG_RESULT_MAX - 1;

   rc_outputs_init(&outputs, shader->nir);
   while (last >= FRAG_RESULT_COLOR && !is_written(&outputs, last))
      last--;

   c->program->color_broadcast = last == FRAG_RESULT_COLOR;
   if (last == FRAG_RESULT_COLOR)
      complete(&outputs, FRAG_RESULT_COLOR);
   for (gl_frag_result data = FRAG_RESULT_DATA0; data <= last; data++)
      complete(&outputs, data);
}
