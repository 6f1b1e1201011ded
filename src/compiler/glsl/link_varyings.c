/* SPDX-License-Identifier: MIT */

/* Matches varyings between the stages, and gives them their locations. */

#include "compiler/glsl/linker.h"

#define MAX_USER_VARYINGS (VARYING_SLOT_MAX - VARYING_SLOT_VAR0)

static bool
is_used(const struct ir_variable *var)
{
   return var && var->used;
}

static void
list_varying(struct linker *linker, const struct ir_variable *var)
{
   util_dynarray_append(linker->arena, &linker->program->varyings,
                        (struct glsl_io){var->name, var->type, var->location});
}

static void
check_supplied(struct linker *linker, const struct ir_variable *output,
               const struct ir_variable *input)
{
   if (output && (output->assigned || link_is_es(linker)))
      return;

   diag_error(linker->log, input->loc,
              "varying '%s' is read, but the vertex shader does not %s it",
              input->name, output ? "write" : "declare");
}

/* GLSL ES 1.00, section 4.6.4. */
static void
check_builtin_invariance(struct linker *linker, const struct ir_variable *input)
{
   const char *source =
      input->location == VARYING_SLOT_POS ? "gl_Position" : "gl_PointSize";

   link_foreach_symbol(symbol, linker) {
      const struct ir_variable *output = symbol->var[MESA_SHADER_VERTEX];

      if (output && output->invariant && !strcmp(output->name, source))
         return;
   }
   diag_error(linker->log, input->loc, "%s can only be invariant if %s is",
              input->name, source);
}

static void
link_builtin_varying(struct linker *linker, const struct ir_variable *output,
                     const struct ir_variable *input)
{
   struct glsl_program *program = linker->program;

   if (input && input->invariant && link_is_es(linker) &&
       program->stages[MESA_SHADER_VERTEX])
      check_builtin_invariance(linker, input);

   if (is_used(output) && output->location == VARYING_SLOT_CLIP_VERTEX)
      program->writes_clip_vertex = output->assigned;

   if (is_used(output) || is_used(input))
      list_varying(linker, is_used(input) ? input : output);
}

/* A stage that is absent is taken to use everything that the other does. */
static void
link_user_varying(struct linker *linker, struct ir_variable *output,
                  struct ir_variable *input, struct link_tally *locations)
{
   bool has_vs = linker->program->stages[MESA_SHADER_VERTEX];
   bool has_fs = linker->program->stages[MESA_SHADER_FRAGMENT];
   struct ir_variable *var = input ? input : output;

   if (linker->has_own_vertex_shader && is_used(input))
      check_supplied(linker, output, input);

   if ((!has_vs || is_used(output)) && (!has_fs || is_used(input))) {
      uint64_t first = locations->count;

      if (link_tally_add(locations, glsl_count_locations(var->type), var->loc))
         var->location = VARYING_SLOT_VAR0 + first;
      if (output)
         output->location = var->location;
   }
   list_varying(linker, var);
}

void
link_varyings(struct linker *linker)
{
   struct link_tally locations = {"varyings before packing", MAX_USER_VARYINGS};

   link_foreach_symbol(symbol, linker) {
      struct ir_variable *output =
         link_variable(symbol, MESA_SHADER_VERTEX, ir_var_shader_out);
      struct ir_variable *input =
         link_variable(symbol, MESA_SHADER_FRAGMENT, ir_var_shader_in);

      if (!output && !input)
         continue;

      if ((input ? input : output)->is_builtin)
         link_builtin_varying(linker, output, input);
      else
         link_user_varying(linker, output, input, &locations);
   }
   link_tally_check(linker, &locations);
}
