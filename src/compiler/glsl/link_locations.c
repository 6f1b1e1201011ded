/* SPDX-License-Identifier: MIT */

/* Gives locations to attributes and to a fragment shader's own outputs. Those
 * that a shader has placed stay put, and the rest fill the gaps.
 */

#include "compiler/glsl/linker.h"

struct interface {
   gl_shader_stage stage;
   enum ir_variable_mode mode;
   const char *resource;
   unsigned first, count; /* the locations there are */
};

/* A variable that needs room in the interface, or NULL. */
static struct ir_variable *
member(const struct interface *interface, const struct link_symbol *symbol)
{
   struct ir_variable *var =
      link_variable(symbol, interface->stage, interface->mode);

   if (!var || !var->used)
      return NULL;
   return var->is_builtin && var->mode == ir_var_shader_out ? NULL : var;
}

/* The locations that a variable would take; 0 if it would pass the end. */
static uint32_t
footprint(const struct interface *interface, const struct ir_variable *var,
          unsigned location)
{
   uint32_t count = glsl_count_locations(var->type);

   return location + count <= interface->first + interface->count
             ? BITFIELD_MASK(count) << location
             : 0;
}

/* Returns the locations taken. OpenGL lets attributes alias, not outputs. */
static uint32_t
reserve_placed(struct linker *linker, const struct interface *interface)
{
   uint32_t taken = 0;

   link_foreach_symbol(symbol, linker) {
      const struct ir_variable *var = member(interface, symbol);

      if (!var || var->location == IR_NO_LOCATION)
         continue;

      uint32_t mask = footprint(interface, var, var->location);

      if (!mask || ((taken & mask) && var->mode == ir_var_shader_out)) {
         diag_error(linker->log, var->loc, "'%s' does not fit at location %d",
                    var->name, var->location - (int)interface->first);
      }
      taken |= mask;
   }
   return taken;
}

static bool
place(const struct interface *interface, struct ir_variable *var,
      uint32_t *taken)
{
   uint32_t mask;

   for (unsigned location = interface->first;
        (mask = footprint(interface, var, location)); location++) {
      if (!(*taken & mask)) {
         *taken |= mask;
         var->location = location;
         return true;
      }
   }
   return false;
}

static void
assign_locations(struct linker *linker, const struct interface *interface)
{
   uint32_t taken = reserve_placed(linker, interface);
   struct link_tally tally = {interface->resource, interface->count,
                              util_bitcount(taken)};

   link_foreach_symbol(symbol, linker) {
      struct ir_variable *var = member(interface, symbol);

      if (var && var->location == IR_NO_LOCATION &&
          link_tally_add(&tally, glsl_count_locations(var->type), var->loc) &&
          !place(interface, var, &taken)) {
         diag_error(linker->log, var->loc,
                    "the explicit locations leave no gap that fits '%s'",
                    var->name);
      }
   }
   link_tally_check(linker, &tally);
}

void
link_attributes(struct linker *linker)
{
   static const struct interface attributes = {
      MESA_SHADER_VERTEX, ir_var_shader_in, "attributes", 0, MAX_VERTEX_ATTRIBS,
   };

   assign_locations(linker, &attributes);

   link_foreach_symbol(symbol, linker) {
      const struct ir_variable *var =
         link_variable(symbol, MESA_SHADER_VERTEX, ir_var_shader_in);

      if (var && (var->used || !var->is_builtin)) {
         int location = var->used ? var->location : IR_NO_LOCATION;

         util_dynarray_append(linker->arena, &linker->program->attributes,
                              (struct glsl_io){var->name, var->type, location});
      }
   }
}

void
link_colour_outputs(struct linker *linker)
{
   static const struct interface outputs = {
      MESA_SHADER_FRAGMENT, ir_var_shader_out, "colour outputs",
      FRAG_RESULT_DATA0,    MAX_DRAW_BUFFERS,
   };

   assign_locations(linker, &outputs);
}
