/* SPDX-License-Identifier: MIT */

/* Lays out uniform storage, and lists its leaves and samplers. */

#include "compiler/glsl/linker.h"

struct layout {
   struct linker *linker;
   struct strbuf name; /* of the part being visited */
   const struct ir_variable *var;
   bool used;
   float *storage;
   struct link_tally samplers;
};

static void
add_samplers(struct layout *layout, const struct glsl_uniform *leaf)
{
   struct linker *linker = layout->linker;
   struct glsl_program *program = linker->program;
   uint32_t count = MAX2(leaf->array_length, 1);

   if (!link_tally_add(&layout->samplers, count, layout->var->loc))
      return;

   for (uint32_t i = 0; i < count; i++) {
      util_dynarray_append(linker->arena, &program->samplers,
                           (struct glsl_sampler){leaf->type, leaf->offset + i,
                                                 program->uniforms.count});
   }
}

static void
add_leaf(struct layout *layout, const char *name, const struct glsl_type *type,
         uint32_t offset)
{
   const struct ir_variable *var = layout->var;
   const struct glsl_uniform leaf = {
      .name = name,
      .type = glsl_without_array(type),
      .array_length = type->length,
      .offset = layout->used ? var->location + offset : 0,
      .used = layout->used,
      .has_initializer = var->has_initializer,
   };

   if (leaf.used && type->contains_sampler)
      add_samplers(layout, &leaf);

   for (uint32_t i = 0; leaf.used && var->value && i < type->components; i++) {
      union ir_scalar value = var->value[offset + i];

      layout->storage[leaf.offset + i] =
         leaf.type->base_type == GLSL_TYPE_FLOAT ? value.f : (float)value.i;
   }

   util_dynarray_append(layout->linker->arena,
                        &layout->linker->program->uniforms, leaf);
}

static bool
is_leaf(const struct glsl_type *type)
{
   return !glsl_type_is_struct(glsl_without_array(type));
}

static void
add_parts(struct layout *layout, const struct glsl_type *type, uint32_t offset)
{
   struct strbuf *name = &layout->name;
   uint32_t prefix = name->chars.count;

   if (is_leaf(type)) {
      add_leaf(layout, arena_strndup(name->arena, name->chars.data, prefix),
               type, offset);
      return;
   }

   for (uint32_t i = 0; i < type->length; i++) {
      name->chars.count = prefix;
      if (glsl_type_is_array(type)) {
         strbuf_printf(name, "[%u]", i);
         add_parts(layout, type->element,
                   offset + i * type->element->components);
      } else {
         strbuf_putc(name, '.');
         strbuf_puts(name, type->fields[i].name);
         add_parts(layout, type->fields[i].type,
                   offset + type->fields[i].offset);
      }
   }
}

static struct ir_variable *
uniform_in(const struct link_symbol *symbol, gl_shader_stage stage)
{
   return link_variable(symbol, stage, ir_var_uniform);
}

static const struct ir_variable *
uniform_of(const struct link_symbol *symbol)
{
   const struct ir_variable *var = uniform_in(symbol, MESA_SHADER_VERTEX);

   return var ? var : uniform_in(symbol, MESA_SHADER_FRAGMENT);
}

static void
allocate(struct linker *linker, const struct link_symbol *symbol)
{
   struct ir_variable *vertex = uniform_in(symbol, MESA_SHADER_VERTEX);
   struct ir_variable *fragment = uniform_in(symbol, MESA_SHADER_FRAGMENT);
   bool in_vertex = vertex && vertex->used;
   bool in_fragment = fragment && fragment->used;

   if (!in_vertex && !in_fragment)
      return;

   /* Programs rely on a mismatch being harmless if either stage ignores it. */
   if (in_vertex && in_fragment && vertex->precision != fragment->precision &&
       !vertex->type->contains_sampler)
      link_mismatch(linker, vertex, fragment, "precision");

   if (vertex)
      vertex->location = linker->program->storage_size;
   if (fragment)
      fragment->location = linker->program->storage_size;
   linker->program->storage_size += uniform_of(symbol)->type->components;
}

static bool
allocate_storage(struct linker *linker)
{
   struct link_tally declared = {"uniform components", GLSL_MAX_COMPONENTS};

   link_foreach_symbol(symbol, linker) {
      const struct ir_variable *var = uniform_of(symbol);

      if (var && link_tally_add(&declared, var->type->components, var->loc))
         allocate(linker, symbol);
   }
   return link_tally_check(linker, &declared);
}

void
link_uniforms(struct linker *linker)
{
   struct glsl_program *program = linker->program;
   struct layout layout = {
      linker, {linker->arena}, .samplers = {"samplers", MAX_SAMPLERS}};

   if (!allocate_storage(linker))
      return;

   layout.storage = arena_array(linker->arena, float, program->storage_size);
   program->initial_storage = layout.storage;

   link_foreach_symbol(symbol, linker) {
      const struct ir_variable *var = layout.var = uniform_of(symbol);

      if (!var)
         continue;

      layout.used = var->location != IR_NO_LOCATION;
      if (is_leaf(var->type)) {
         add_leaf(&layout, var->name, var->type, 0);
      } else {
         layout.name.chars.count = 0;
         strbuf_puts(&layout.name, var->name);
         add_parts(&layout, var->type, 0);
      }
   }
   link_tally_check(linker, &layout.samplers);
}

int
glsl_find_sampler(const struct glsl_program *program, uint32_t offset)
{
   for (uint32_t i = 0; i < program->samplers.count; i++) {
      if (program->samplers.data[i].offset == offset)
         return i;
   }
   return -1;
}
