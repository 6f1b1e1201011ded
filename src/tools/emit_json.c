/* SPDX-License-Identifier: MIT */

/* --emit json. docs/formats.md describes the schema. */

#include <json-c/json.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>

#include "tools/cli.h"
#include "util/strbuf.h"

#define SCHEMA_VERSION 1

static json_object *
set(json_object *object, const char *key, json_object *value)
{
   if (json_object_object_add(object, key, value))
      must(NULL);
   return value;
}

static json_object *
push(json_object *array, json_object *value)
{
   if (json_object_array_add(array, value))
      must(NULL);
   return value;
}

#define object() must(json_object_new_object())
#define array() must(json_object_new_array())
#define integer(value) must(json_object_new_int64(value))

/* JSON is UTF-8, and a file's name need not be. */
static json_object *
string(const char *text)
{
   if (!text)
      return NULL;

   char *copy = must(strdup(text));
   for (char *c = copy; *c;) {
      int length = mblen(c, MB_CUR_MAX);
      if (length < 1)
         *c = '?';
      c += MAX2(length, 1);
   }

   json_object *result = must(json_object_new_string(copy));
   free(copy);
   return result;
}

/* JSON has no infinity, so those and NaN are strings. */
static json_object *
number(struct arena *arena, float value)
{
   struct strbuf text = {arena};

   strbuf_float(&text, value);
   return isfinite(value)
             ? must(json_object_new_double_s(value, strbuf_str(&text)))
             : string(strbuf_str(&text));
}

static json_object *
words(const uint32_t *values, size_t count)
{
   json_object *list = array();

   for (size_t i = 0; i < count; i++)
      push(list, integer(values[i]));
   return list;
}

static json_object *
line(const struct r300c_line *source)
{
   json_object *o = object();

   set(o, "file", string(source->file));
   set(o, "line", integer(source->number));
   return o;
}

static json_object *
operands(struct arena *arena, const struct r300c_operand *all, unsigned count)
{
   json_object *list = array();

   for (const struct r300c_operand *operand = all; operand < all + count;
        operand++) {
      json_object *o = push(list, operand->kind ? object() : NULL);

      if (operand->kind == R300C_OPERAND_LITERAL) {
         set(o, "literal", number(arena, operand->literal));
      } else if (o) {
         set(o, "value", integer(operand->index));
         set(o, "negate",
             must(json_object_new_boolean(operand->kind ==
                                          R300C_OPERAND_NEGATED_VALUE)));
      }
   }
   return list;
}

static void
add_costs(json_object *o, const struct r300c_stage_description *d)
{
   json_object *resources = set(o, "resources", object());
   for (size_t i = 0; i < d->num_usage; i++) {
      json_object *usage = set(resources, d->usage[i].resource, object());
      set(usage, "used", integer(d->usage[i].used));
      set(usage, "limit", integer(d->usage[i].limit));
   }

   json_object *costs = set(o, "line_costs", array());
   for (size_t i = 0; i < d->num_line_costs; i++) {
      set(push(costs, line(&d->line_costs[i].line)), "instructions",
          integer(d->line_costs[i].instructions));
   }

   json_object *chain = set(o, "lookup_chain", array());
   for (size_t i = 0; i < d->num_lookup_chain; i++)
      push(chain, line(&d->lookup_chain[i]));

   if (set(o, "loop_cap", d->loop_cap ? line(&d->loop_cap_line) : NULL))
      set(json_object_object_get(o, "loop_cap"), "iterations",
          integer(d->loop_cap));
}

static json_object *
stage(struct arena *arena, const struct build *build, r300c_stage index)
{
   const struct r300c_stage_description *d = &build->description->stages[index];
   struct r300c_statistics statistics;

   if (!d->present)
      return NULL;

   json_object *o = object();
   add_costs(o, d);
   if (!r300c_program_statistics(build->program, index, &statistics))
      return o;

   json_object *counts = set(o, "statistics", object());
#define SET_COUNT(name) set(counts, #name, integer(statistics.name));
   R300C_STATISTICS(SET_COUNT)

   json_object *code = set(o, "words", array());
   for (size_t i = 0; i < d->num_instructions; i++)
      push(code, words(d->words + i * d->words_per_instruction,
                       d->words_per_instruction));
   set(o, "tex_words", words(d->tex_words, d->num_tex_words));

   json_object *constants = set(o, "constants", array());
   for (size_t i = 0; i < d->num_constants; i++)
      push(constants, operands(arena, d->constants[i], 4));
   return o;
}

static json_object *
variable(json_object *list, const char *name, const char *type)
{
   json_object *o = push(list, object());

   set(o, "name", string(name));
   set(o, "type", string(type));
   return o;
}

static json_object *
bindings(const struct r300c_binding *all, size_t count, const char *index_name)
{
   json_object *list = array();

   for (size_t i = 0; i < count; i++) {
      json_object *o = variable(list, all[i].name, all[i].type);
      set(o, "element", integer(all[i].element));
      set(o, index_name, integer(all[i].index));
   }
   return list;
}

static void
add_layout(json_object *program, const struct r300c_description *d)
{
   json_object *uniforms = set(program, "uniforms", array());
   for (size_t i = 0; i < d->num_uniforms; i++) {
      json_object *o =
         variable(uniforms, d->uniforms[i].name, d->uniforms[i].type);
      set(o, "array_length", integer(d->uniforms[i].array_length));
      set(o, "offset", integer(d->uniforms[i].offset));
   }

   set(program, "samplers", bindings(d->samplers, d->num_samplers, "unit"));
   set(program, "samplers_without_lod", integer(d->samplers_without_lod));
   set(program, "attributes",
       bindings(d->attributes, d->num_attributes, "input"));

   json_object *varyings = set(program, "varyings", array());
   for (size_t n = 0; n < d->num_varyings; n++) {
      const struct r300c_varying *v = &d->varyings[n];
      json_object *outputs =
         set(variable(varyings, v->name, v->type), "outputs", array());
      for (unsigned i = 0; i < v->components; i++)
         push(outputs, v->outputs[i] < 0 ? NULL : integer(v->outputs[i]));
   }
}

static void
add_upload(struct arena *arena, json_object *program,
           const struct r300c_description *d)
{
   set(program, "num_values", integer(d->num_values));
   json_object *values = set(program, "initial_values", array());
   for (size_t i = 0; i < d->num_uniform_values; i++)
      push(values, number(arena, d->uniform_values[i]));

   json_object *preshader = set(program, "preshader", array());
   for (size_t i = 0; i < d->num_preshader_steps; i++) {
      const struct r300c_preshader_step *step = &d->preshader[i];
      json_object *o = push(preshader, object());

      set(o, "result", integer(step->result));
      set(o, "operation", string(step->operation));
      set(o, "expression", string(step->expression));
      set(o, "operands", operands(arena, step->operands, step->num_operands));
   }

   json_object *writes = set(program, "writes", array());
   for (size_t i = 0; i < d->num_writes; i++)
      push(writes,
           words((uint32_t[]){d->writes[i].address, d->writes[i].value}, 2));
}

static json_object *
program(struct arena *arena, const struct build *build)
{
   const struct r300c_description *d = build->description;
   json_object *o = object();

   set(o, "chip", string(build->chip.family));
   set(o, "fits", must(json_object_new_boolean(d && !d->refusal)));
   set(o, "error", string(r300c_program_error(build->program)));
   if (!d)
      return o;

   json_object *deciding = set(o, "deciding_uniforms", array());
   for (size_t i = 0; i < d->num_deciding_uniforms; i++)
      push(deciding, string(d->deciding_uniforms[i]));

   for (r300c_stage i = 0; i < R300C_NUM_STAGES; i++)
      set(o, stage_name(i), stage(arena, build, i));

   if (!d->refusal) {
      add_layout(o, d);
      add_upload(arena, o, d);
   }
   return o;
}

void
print_json(struct arena *arena, FILE *out, const struct build *builds,
           unsigned count)
{
   json_object *root = object();

   setlocale(LC_CTYPE, "C.UTF-8");
   set(root, "schema", integer(SCHEMA_VERSION));
   json_object *programs = set(root, "programs", array());
   for (unsigned i = 0; i < count; i++)
      push(programs, program(arena, &builds[i]));

   fprintf(out, "%s\n",
           (const char *)must((void *)json_object_to_json_string_ext(
              root, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED |
                       JSON_C_TO_STRING_NOSLASHESCAPE)));
   json_object_put(root);
}
