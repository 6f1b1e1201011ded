/* SPDX-License-Identifier: MIT */

/* Runs the steps of linking, and checks what concerns a stage as a whole. */

#include "compiler/glsl/linker.h"

#include <inttypes.h>

static void
create_symbol_table(struct linker *linker)
{
   uint32_t capacity = 1; /* for a main that is missing */

   for (unsigned i = 0; i < linker->num_shaders; i++) {
      capacity += linker->shaders[i]->globals.count +
                  linker->shaders[i]->functions.count;
   }

   uint32_t size = util_next_power_of_two(2 * capacity);

   linker->symbols = arena_array(linker->arena, struct link_symbol, capacity);
   linker->table = arena_array(linker->arena, struct link_symbol *, size);
   linker->table_mask = size - 1;
}

struct link_symbol *
link_symbol(struct linker *linker, const char *name)
{
   uint32_t hash = 0;

   for (const char *c = name; *c; c++)
      hash = (hash + (uint8_t)*c) * 0x9e3779b1;

   for (uint32_t i = hash ^ hash >> 16;; i++) {
      struct link_symbol **slot = &linker->table[i & linker->table_mask];

      if (!*slot) {
         *slot = &linker->symbols[linker->num_symbols++];
         (*slot)->name = name;
         return *slot;
      }
      if (!strcmp((*slot)->name, name))
         return *slot;
   }
}

bool
link_tally_check(struct linker *linker, const struct link_tally *tally)
{
   if (tally->count <= tally->limit)
      return true;

   diag_error(linker->log, tally->excess,
              "needs %" PRIu64 " %s; the limit is %u", tally->count,
              tally->resource, tally->limit);
   return false;
}

static void
merge_frag_coord_layout(struct linker *linker, const struct glsl_shader *shader,
                        bool is_first)
{
   struct glsl_linked_shader *stage = linker->program->stages[shader->stage];

   if (!is_first &&
       (stage->origin_upper_left != shader->origin_upper_left ||
        stage->pixel_center_integer != shader->pixel_center_integer)) {
      diag_error(linker->log, shader->loc,
                 "this shader and another give gl_FragCoord different layouts");
   }
   stage->origin_upper_left = shader->origin_upper_left;
   stage->pixel_center_integer = shader->pixel_center_integer;
}

static void
create_stages(struct linker *linker)
{
   struct glsl_program *program = linker->program;
   bool has_layout = false;

   for (unsigned i = 0; i < linker->num_shaders; i++) {
      const struct glsl_shader *shader = linker->shaders[i];
      struct glsl_linked_shader **stage = &program->stages[shader->stage];

      if (i && (shader->version == GLSL_VERSION_ES) != link_is_es(linker)) {
         diag_error(linker->log, shader->loc,
                    "GLSL ES and desktop GLSL cannot be linked together");
      }
      program->version = MAX2(program->version, shader->version);
      linker->has_invariant_pragma |= shader->invariant_all;
      linker->has_own_vertex_shader |=
         shader->stage == MESA_SHADER_VERTEX && !shader->is_fixed_function;

      if (!*stage) {
         *stage = arena_new(linker->arena, struct glsl_linked_shader);
         (*stage)->stage = shader->stage;
         (*stage)->loc = shader->loc;
      }

      if (shader->redeclares_frag_coord) {
         merge_frag_coord_layout(linker, shader, !has_layout);
         has_layout = true;
      }
   }
}

static void
check_outputs(struct linker *linker)
{
   const struct glsl_linked_shader *vs =
      linker->program->stages[MESA_SHADER_VERTEX];
   const struct ir_variable *colour = NULL;
   bool writes_position = false;

   link_foreach_symbol(symbol, linker) {
      const struct ir_variable *var = symbol->var[MESA_SHADER_VERTEX];

      writes_position |= var && var->mode == ir_var_shader_out &&
                         var->location == VARYING_SLOT_POS && var->assigned;

      var = symbol->var[MESA_SHADER_FRAGMENT];
      if (var && ir_variable_is_colour_output(var, MESA_SHADER_FRAGMENT)) {
         if (colour && (colour->is_builtin || var->is_builtin)) {
            diag_error(linker->log, var->loc,
                       "a program cannot write both %s and %s", colour->name,
                       var->name);
         }
         colour = var;
      }
   }

   if (vs && !writes_position && !link_is_es(linker)) {
      diag_error(linker->log, vs->loc,
                 "the vertex shader does not write gl_Position");
   }
}

static void
apply_invariant_pragmas(struct linker *linker)
{
   for (unsigned i = 0; i < linker->num_shaders; i++) {
      const struct glsl_shader *shader = linker->shaders[i];

      if (!shader->invariant_all)
         continue;

      util_dynarray_foreach(&shader->globals, var) {
         if ((*var)->mode == ir_var_shader_out)
            (*var)->linked->invariant = true;
      }
   }
}

struct glsl_program *
glsl_link(const struct glsl_context *ctx, struct glsl_shader *const *shaders,
          unsigned num_shaders)
{
   unsigned earlier_errors = ctx->log->num_errors;
   struct glsl_program *program = arena_new(ctx->arena, struct glsl_program);
   struct linker linker = {ctx->arena, ctx->log, shaders, num_shaders, program};

   create_stages(&linker);
   create_symbol_table(&linker);
   link_globals(&linker);

   for (gl_shader_stage stage = 0; stage < MESA_SHADER_STAGES; stage++) {
      if (program->stages[stage])
         link_functions(&linker, program->stages[stage]);
   }

   check_outputs(&linker);
   link_uniforms(&linker);
   link_attributes(&linker);
   link_colour_outputs(&linker);
   link_varyings(&linker);
   apply_invariant_pragmas(&linker);
   return ctx->log->num_errors == earlier_errors ? program : NULL;
}
