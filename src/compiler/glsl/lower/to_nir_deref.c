/* SPDX-License-Identifier: MIT */

/* Reading and writing variables, constants and their parts. */

#include "compiler/glsl/lower/to_nir.h"

/* A constant array that is older than this many is copied to NIR again, which
 * keeps the search for it short.
 */
#define RECENT_TABLES 32

/* Where the scalars of a deref come from. */
struct source {
   enum {
      FROM_DEFS,
      FROM_MEMORY,
      FROM_UNIFORMS,
      FROM_INPUTS,
      FROM_CONSTANT,
      FROM_CONSTANT_DATA,
      FROM_NOWHERE, /* gives zeros */
   } kind;
   uint32_t base;
   union {
      nir_def *const *defs;
      const struct ir_variable *input;
      const union ir_scalar *constant;
   };
};

nir_def **
to_nir_alloc_value(struct to_nir *t, const struct glsl_type *type,
                   nir_def *small[MAX_BASIC_COMPONENTS])
{
   if (small && type->components <= MAX_BASIC_COMPONENTS)
      return small;

   to_nir_check_size(t, type->components);
   return arena_array(t->ctx->arena, nir_def *, type->components);
}

static uint32_t
create_elements(struct to_nir *t, const struct glsl_type *type)
{
   if (t->b.shader->num_var_elements + type->components > NIR_MAX_VAR_ELEMENTS)
      to_nir_check_size(t, type->components + NIR_MAX_INSTRS);
   return nir_variable_create(t->b.shader, type->components);
}

static void
allocate(struct to_nir *t, struct storage *storage,
         const struct glsl_type *type)
{
   if (storage->allocated)
      return;

   storage->allocated = true;
   if (storage->in_memory)
      storage->base = create_elements(t, type);
   else
      storage->defs = arena_array(t->ctx->arena, nir_def *, type->components);
}

static unsigned
io_slot(const struct ir_variable *var, unsigned offset)
{
   unsigned rows = glsl_without_array(var->type)->vector_elements;
   return (var->location + offset / rows) * 4 + offset % rows;
}

/* NIR takes one index; the others become selects, so they should be short. */
static void
add_dynamic_index(struct to_nir *t, struct deref *deref,
                  struct dynamic_index index)
{
   struct arena *arena = t->ctx->arena;
   const struct dynamic_index *first = deref->indices;

   if (first && first->length > index.length) {
      struct dynamic_index longest = *first;

      index.next = first->next;
      longest.next = arena_memdup(arena, &index, sizeof(index));
      index = longest;
   } else {
      index.next = first;
   }
   deref->indices = arena_memdup(arena, &index, sizeof(index));
}

static void
deref_index(struct to_nir *t, struct deref *deref, nir_def *index)
{
   unsigned stride = deref->type->element->components;
   unsigned length = deref->type->components / stride;

   if (deref->swizzled) {
      nir_def *components[4];
      unsigned count = length;

      for (unsigned i = length = 0; i < count; i++) {
         components[i] = nir_imm_int(&t->b, deref->swizzle[i]);
         length = MAX2(length, deref->swizzle[i] + 1u);
      }
      index = nir_select_from_array(&t->b, components, count, index);
      deref->swizzled = false;
   }

   if (nir_is_const(index))
      deref->offset += stride * CLAMP(index->value.i32, 0, (int)length - 1);
   else if (length > 1)
      add_dynamic_index(t, deref,
                        (struct dynamic_index){NULL, index, stride, length});
}

static void
deref_swizzle(struct deref *deref, const struct ir_expr *expr)
{
   uint8_t swizzle[4] = {0};

   for (unsigned i = 0; i < expr->type->components; i++) {
      swizzle[i] =
         deref->swizzled ? deref->swizzle[expr->swizzle[i]] : expr->swizzle[i];
   }
   memcpy(deref->swizzle, swizzle, sizeof(swizzle));
   deref->swizzled = true;
}

void
to_nir_deref(struct to_nir *t, const struct ir_expr *expr, struct deref *deref)
{
   if (!ir_op_selects_part(expr->op)) {
      *deref = (struct deref){expr->type, expr};
      if (expr->op != ir_op_variable && expr->op != ir_op_constant)
         deref->root_value = to_nir_expr(t, expr, NULL);
      return;
   }

   to_nir_deref(t, expr->operands[0], deref);
   if (expr->op == ir_op_field)
      deref->offset += expr->field->offset;
   else if (expr->op == ir_op_swizzle)
      deref_swizzle(deref, expr);
   else
      deref_index(t, deref, to_nir_scalar(t, expr->operands[1]));
   deref->type = expr->type;
}

static nir_def *
undefined(struct to_nir *t, nir_type type)
{
   return t->ctx->options->glsl_zero_init
             ? nir_constant(t->b.shader, type, (nir_const_value){0})
             : nir_undef(&t->b, type);
}

static inline nir_def *
load_scalar(struct to_nir *t, const struct source *from,
            const struct glsl_type *basic, uint32_t offset)
{
   nir_builder *b = &t->b;
   nir_type type = nir_type_for(basic);

   switch (from->kind) {
   case FROM_DEFS:
      return from->defs && from->defs[offset] ? from->defs[offset]
                                              : undefined(t, type);
   case FROM_MEMORY:
      return nir_load_var(b, type, from->base + offset);
   case FROM_UNIFORMS:
      if (basic->base_type == GLSL_TYPE_SAMPLER)
         return nir_imm_int(b,
                            glsl_find_sampler(t->program, from->base + offset));
      return nir_load_uniform(b, type, from->base + offset);
   case FROM_INPUTS:
      return nir_convert(b, nir_load_input(b, io_slot(from->input, offset)),
                         type);
   case FROM_CONSTANT:
      return nir_constant(b->shader, type,
                          (nir_const_value){.i32 = from->constant[offset].i});
   default:
      return nir_constant(b->shader, type, (nir_const_value){0});
   }
}

/* The samplers of a variable are numbered in the order of its storage. */
static nir_def *
load_sampler_indexed(struct to_nir *t, nir_array_ref ref)
{
   nir_builder *b = &t->b;
   int first = glsl_find_sampler(t->program, ref.base);
   int second = glsl_find_sampler(t->program, ref.base + ref.stride);
   nir_def *distance = nir_imul(b, ref.index, nir_imm_int(b, second - first));

   return nir_iadd(b, distance, nir_imm_int(b, first));
}

static nir_def *
load_indexed(struct to_nir *t, const struct source *from,
             const struct glsl_type *basic, uint32_t offset,
             const struct dynamic_index *nir_index,
             const struct dynamic_index *other)
{
   nir_builder *b = &t->b;
   nir_type type = nir_type_for(basic);

   if (other) {
      nir_def **candidates =
         arena_array(t->ctx->arena, nir_def *, other->length);

      to_nir_check_size(t, other->length);
      for (unsigned i = 0; i < other->length; i++) {
         candidates[i] = load_indexed(
            t, from, basic, offset + i * other->stride, nir_index, other->next);
      }
      return nir_select_from_array(b, candidates, other->length, other->def);
   }

   nir_array_ref ref = {nir_index->def, from->base + offset, nir_index->stride,
                        nir_index->length};
   if (from->kind == FROM_MEMORY)
      return nir_load_var_indexed(b, type, ref);
   if (from->kind == FROM_CONSTANT_DATA)
      return nir_load_constant_indexed(b, type, ref);
   if (basic->base_type == GLSL_TYPE_SAMPLER)
      return load_sampler_indexed(t, ref);
   return nir_load_uniform_indexed(b, type, ref);
}

static inline nir_def *
load_at(struct to_nir *t, const struct source *from,
        const struct glsl_type *basic, uint32_t offset,
        const struct dynamic_index *indices)
{
   return indices ? load_indexed(t, from, basic, offset, indices, indices->next)
                  : load_scalar(t, from, basic, offset);
}

static void
load_whole(struct to_nir *t, const struct source *from,
           const struct glsl_type *type, uint32_t offset,
           const struct dynamic_index *indices, nir_def **value)
{
   if (glsl_type_is_struct(type)) {
      for (unsigned i = 0; i < type->length; i++) {
         const struct glsl_struct_field *field = &type->fields[i];
         load_whole(t, from, field->type, offset + field->offset, indices,
                    value + field->offset);
      }
   } else if (glsl_type_is_array(type)) {
      for (unsigned i = 0; i < type->components; i += type->element->components)
         load_whole(t, from, type->element, offset + i, indices, value + i);
   } else {
      for (unsigned i = 0; i < type->components; i++)
         value[i] = load_at(t, from, type, offset + i, indices);
   }
}

static struct source
storage_source(struct to_nir *t, struct storage *storage,
               const struct glsl_type *type)
{
   allocate(t, storage, type);
   return storage->in_memory
             ? (struct source){FROM_MEMORY, storage->base}
             : (struct source){FROM_DEFS, .defs = storage->defs};
}

static struct source
root_source(struct to_nir *t, const struct deref *deref)
{
   if (deref->root->op == ir_op_constant)
      return (struct source){FROM_CONSTANT, .constant = deref->root->value};
   if (deref->root->op != ir_op_variable)
      return (struct source){FROM_DEFS, .defs = deref->root_value};

   const struct ir_variable *var = deref->root->var;
   if (var->mode == ir_var_uniform)
      return (struct source){FROM_UNIFORMS, var->location};
   if (var->mode != ir_var_shader_in)
      return storage_source(t, to_nir_storage(t, var), var->type);
   if (var->location == IR_NO_LOCATION)
      return (struct source){FROM_NOWHERE};
   return (struct source){FROM_INPUTS, .input = var};
}

static uint32_t
constant_table(struct to_nir *t, const struct source *from,
               const struct glsl_type *type)
{
   unsigned count = t->constant_tables.count;

   for (unsigned i = count - MIN2(count, RECENT_TABLES); i < count; i++) {
      if (t->constant_tables.data[i].value == from->constant)
         return t->constant_tables.data[i].base;
   }

   nir_def **value = to_nir_alloc_value(t, type, NULL);
   float *floats = arena_array(t->ctx->arena, float, type->components);

   load_whole(t, from, type, 0, NULL, value);
   for (unsigned i = 0; i < type->components; i++)
      floats[i] = nir_convert(&t->b, value[i], nir_type_float)->value.f32;

   uint32_t base = nir_add_constant_data(t->b.shader, floats, type->components);
   util_dynarray_append(t->ctx->arena, &t->constant_tables,
                        (struct constant_table){from->constant, base});
   return base;
}

/* NIR can index only memory, uniforms and constant data. */
static struct source
make_indexable(struct to_nir *t, struct source from,
               const struct glsl_type *type)
{
   if (from.kind == FROM_MEMORY || from.kind == FROM_UNIFORMS)
      return from;
   if (from.kind == FROM_CONSTANT)
      return (struct source){FROM_CONSTANT_DATA,
                             constant_table(t, &from, type)};

   struct storage copy = {.in_memory = true};
   nir_def **value = to_nir_alloc_value(t, type, NULL);

   load_whole(t, &from, type, 0, NULL, value);
   to_nir_write(t, &copy, type, value);
   return storage_source(t, &copy, type);
}

static uint32_t
scalar_offset(const struct deref *deref, unsigned i)
{
   return deref->offset + (deref->swizzled ? deref->swizzle[i] : i);
}

void
to_nir_load(struct to_nir *t, const struct deref *deref, nir_def **value)
{
   struct source from = root_source(t, deref);

   if (deref->indices)
      from = make_indexable(t, from, deref->root->type);

   if (!glsl_type_is_basic(deref->type)) {
      load_whole(t, &from, deref->type, deref->offset, deref->indices, value);
      return;
   }
   for (unsigned i = 0; i < deref->type->components; i++) {
      value[i] = load_at(t, &from, deref->type, scalar_offset(deref, i),
                         deref->indices);
   }
}

/* Stores only if `selected`, which is NULL for always. */
static void
store_indexed(struct to_nir *t, uint32_t element, nir_def *value,
              const struct dynamic_index *nir_index,
              const struct dynamic_index *other, nir_def *selected)
{
   nir_builder *b = &t->b;

   if (other) {
      to_nir_check_size(t, other->length);
      for (unsigned i = 0; i < other->length; i++) {
         nir_def *is_this = nir_ieq(b, other->def, nir_imm_int(b, i));
         store_indexed(t, element + i * other->stride, value, nir_index,
                       other->next,
                       selected ? nir_iand(b, selected, is_this) : is_this);
      }
      return;
   }

   nir_array_ref ref = {nir_index->def, element, nir_index->stride,
                        nir_index->length};
   if (selected) {
      value = nir_bcsel(b, selected, value,
                        nir_load_var_indexed(b, value->type, ref));
   }
   nir_store_var_indexed(b, ref, value);
}

/* Outputs that the shader never writes must not be stored. */
static void
note_written(struct to_nir *t, const struct deref *deref, uint32_t offset,
             nir_def *value)
{
   const struct ir_variable *var = deref->root->var;
   struct storage *storage = to_nir_storage(t, var);

   if (!storage->defs)
      storage->defs = to_nir_alloc_value(t, var->type, NULL);

   storage->defs[offset] = value;
   for (unsigned i = 0; deref->indices && i < var->type->components; i++)
      storage->defs[i] = value;
}

void
to_nir_store(struct to_nir *t, const struct deref *deref, nir_def *const *value)
{
   const struct ir_variable *var = deref->root->var;
   const struct dynamic_index *indices = deref->indices;
   struct storage *storage = to_nir_storage(t, var);

   allocate(t, storage, var->type);
   for (unsigned i = 0; i < deref->type->components; i++) {
      uint32_t offset = scalar_offset(deref, i);

      if (!storage->in_memory) {
         storage->defs[offset] = value[i];
         continue;
      }

      if (indices)
         store_indexed(t, storage->base + offset, value[i], indices,
                       indices->next, NULL);
      else
         nir_store_var(&t->b, storage->base + offset, value[i]);
      if (var->mode == ir_var_shader_out)
         note_written(t, deref, offset, value[i]);
   }
}

void
to_nir_read(struct to_nir *t, struct storage *storage,
            const struct glsl_type *type, nir_def **value)
{
   struct source from = storage_source(t, storage, type);

   load_whole(t, &from, type, 0, NULL, value);
}

void
to_nir_write(struct to_nir *t, struct storage *storage,
             const struct glsl_type *type, nir_def *const *value)
{
   nir_def *small[MAX_BASIC_COMPONENTS];

   if (!value) {
      nir_def **unset = to_nir_alloc_value(t, type, small);
      load_whole(t, &(struct source){FROM_DEFS}, type, 0, NULL, unset);
      value = unset;
   }

   allocate(t, storage, type);
   for (unsigned i = 0; i < type->components; i++) {
      if (storage->in_memory)
         nir_store_var(&t->b, storage->base + i, value[i]);
      else
         storage->defs[i] = value[i];
   }
}

void
to_nir_store_output(struct to_nir *t, const struct ir_variable *var)
{
   struct storage *storage = to_nir_storage(t, var);

   for (unsigned i = 0; storage->defs && i < var->type->components; i++) {
      nir_def *value = storage->defs[i];

      if (value && storage->in_memory)
         value = nir_load_var(&t->b, nir_type_float, storage->base + i);
      if (value)
         nir_store_output(&t->b, io_slot(var, i), value);
   }
}
