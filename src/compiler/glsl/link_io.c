/* SPDX-License-Identifier: MIT */

/* Gives attributes and varyings their locations. */

#include "compiler/glsl/linker.h"

#define MAX_USER_VARYINGS (VARYING_SLOT_MAX - VARYING_SLOT_VAR0)

/* Hands out locations in order, and remembers who first went past the end. */
struct allocator {
   uint64_t next;
   uint32_t end;
   source_loc excess;
};

static int32_t
allocate(struct allocator *allocator, const struct ir_variable *var)
{
   uint64_t location = allocator->next;

   allocator->next += glsl_count_locations(var->type);
   if (allocator->next <= allocator->end)
      return location;

   if (!allocator->excess)
      allocator->excess = var->loc;
   return IR_NO_LOCATION;
}

/* A symbol's variable in one stage if it has that mode; else NULL. */
static struct ir_variable *
variable_of(const struct link_symbol *symbol, gl_shader_stage stage,
            enum ir_variable_mode mode)
{
   struct ir_variable *var = symbol->var[stage];

   return var && var->mode == mode ? var : NULL;
}

static bool
is_used(const struct ir_variable *var)
{
   return var && var->used;
}

static struct glsl_io
describe(const struct ir_variable *var)
{
   return (struct glsl_io){var->name, var->type, var->location};
}

void
link_attributes(struct linker *linker)
{
   struct allocator allocator = {0, MAX_VERTEX_ATTRIBS};

   /* gl_Vertex is the only one whose location is fixed. */
   link_foreach_symbol(symbol, linker)
   {
      const struct ir_variable *var =
         variable_of(symbol, MESA_SHADER_VERTEX, ir_var_shader_in);

      if (is_used(var) && var->location == 0)
         allocator.next = 1;
   }

   link_foreach_symbol(symbol, linker)
   {
      struct ir_variable *var =
         variable_of(symbol, MESA_SHADER_VERTEX, ir_var_shader_in);

      if (!var || (var->is_builtin && !var->used))
         continue;
      if (var->used && var->location == IR_NO_LOCATION)
         var->location = allocate(&allocator, var);
      util_dynarray_append(linker->arena, &linker->program->attributes,
                           describe(var));
   }

   if (allocator.excess) {
      diag_error(linker->log, allocator.excess,
                 "needs %llu attributes; the limit is %d",
                 (unsigned long long)allocator.next, MAX_VERTEX_ATTRIBS);
   }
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

   link_foreach_symbol(symbol, linker)
   {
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

   if (is_used(output) || is_used(input)) {
      util_dynarray_append(linker->arena, &program->varyings,
                           describe(is_used(input) ? input : output));
   }
}

/* A stage that is absent is taken to use everything that the other does. */
static void
link_user_varying(struct linker *linker, struct allocator *allocator,
                  struct ir_variable *output, struct ir_variable *input)
{
   struct glsl_program *program = linker->program;
   bool has_vs = program->stages[MESA_SHADER_VERTEX];
   bool has_fs = program->stages[MESA_SHADER_FRAGMENT];
   struct ir_variable *var = input ? input : output;

   if (has_vs && is_used(input))
      check_supplied(linker, output, input);

   if ((!has_vs || is_used(output)) && (!has_fs || is_used(input))) {
      var->location = allocate(allocator, var);
      if (output)
         output->location = var->location;
   }
   util_dynarray_append(linker->arena, &program->varyings, describe(var));
}

void
link_varyings(struct linker *linker)
{
   struct allocator allocator = {VARYING_SLOT_VAR0, VARYING_SLOT_MAX};

   link_foreach_symbol(symbol, linker)
   {
      struct ir_variable *output =
         variable_of(symbol, MESA_SHADER_VERTEX, ir_var_shader_out);
      struct ir_variable *input =
         variable_of(symbol, MESA_SHADER_FRAGMENT, ir_var_shader_in);

      if (!output && !input)
         continue;

      if ((input ? input : output)->is_builtin)
         link_builtin_varying(linker, output, input);
      else
         link_user_varying(linker, &allocator, output, input);
   }

   if (allocator.excess) {
      diag_error(linker->log, allocator.excess,
                 "needs %llu varyings before packing; the limit is %d",
                 (unsigned long long)allocator.next - VARYING_SLOT_VAR0,
                 MAX_USER_VARYINGS);
   }
}
