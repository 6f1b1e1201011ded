/* SPDX-License-Identifier: MIT */

/* --emit c: a header with all that a program needs to load the shaders. */

#include <ctype.h>
#include <math.h>

#include "tools/cli.h"
#include "util/strbuf.h"

struct header {
   struct arena *arena;
   FILE *out;
   const char *prefix;
   const struct r300c_description *d;
};

/* The user's text becomes an identifier, and so cannot become code. */
static char *
identifier(struct arena *arena, const char *text)
{
   struct strbuf name = {arena};

   strbuf_puts(&name, isalpha((unsigned char)*text) ? "" : "s");
   for (const char *c = text; *c; c++) {
      if (*c != ']')
         strbuf_putc(&name, isalnum((unsigned char)*c) ? *c : '_');
   }
   return name.chars.data;
}

static const char *
literal(struct arena *arena, float value)
{
   struct strbuf text = {arena};

   if (!isfinite(value))
      return isnan(value) ? "NAN" : value < 0 ? "-INFINITY" : "INFINITY";

   strbuf_float(&text, value);
   strbuf_putc(&text, 'f');
   return strbuf_str(&text);
}

static const char *
operand(struct arena *arena, const struct r300c_operand *o)
{
   if (o->kind == R300C_OPERAND_UNUSED || o->kind == R300C_OPERAND_LITERAL)
      return literal(arena, o->literal);
   return arena_printf(arena, "%svalues[%u]",
                       o->kind == R300C_OPERAND_NEGATED_VALUE ? "-" : "",
                       o->index);
}

/* A name that flattening has changed, such as "s[1].m", gets its number too, in
 * case the shader also has an "s_1_m".
 */
static void
print_enumerator(const struct header *h, const char *kind, const char *name,
                 const char *type, unsigned value)
{
   const char *flat =
      identifier(h->arena, arena_printf(h->arena, "%s_%s", kind, name));

   fprintf(h->out, "   %s_%s", h->prefix, flat);
   if (strpbrk(name, "[."))
      fprintf(h->out, "__%u", value);
   fprintf(h->out, " = %u, /* %s */\n", value, type);
}

static void
print_bindings(const struct header *h, const char *kind,
               const struct r300c_binding *all, size_t count)
{
   for (const struct r300c_binding *b = all; b < all + count; b++) {
      const char *name =
         b->element ? arena_printf(h->arena, "%s[%u]", b->name, b->element)
                    : b->name;
      print_enumerator(h, kind, name, b->type, b->index);
   }
}

static void
print_layout(const struct header *h)
{
   const struct r300c_description *d = h->d;

   fputs(
      "\n/* Offsets in the values, texture units, input registers, sizes. */\n"
      "enum {\n",
      h->out);
   for (size_t i = 0; i < d->num_uniforms; i++) {
      const struct r300c_uniform *u = &d->uniforms[i];
      const char *type =
         u->array_length
            ? arena_printf(h->arena, "%s[%u]", u->type, u->array_length)
            : u->type;
      print_enumerator(h, "uniform", u->name, type, u->offset);
   }
   print_bindings(h, "sampler", d->samplers, d->num_samplers);
   print_bindings(h, "attribute", d->attributes, d->num_attributes);

   fprintf(h->out, "   %s_samplers_without_lod = 0x%x,\n", h->prefix,
           d->samplers_without_lod);

   for (r300c_stage stage = 0; stage < R300C_NUM_STAGES; stage++) {
      fprintf(h->out, "   %s_num_%s_constants = %zu,\n", h->prefix,
              stage_name(stage), d->stages[stage].num_constants);
   }
   fprintf(h->out, "   %s_num_values = %zu,\n   %s_num_writes = %zu\n};\n",
           h->prefix, d->num_values, h->prefix, d->num_writes);
}

static void
print_writes(const struct header *h)
{
   fprintf(h->out,
           "\n/* Registers and their values, in order: both programs and their "
           "routing. */\nstatic const uint32_t %s_writes[][2] = {\n",
           h->prefix);
   for (size_t i = 0; i < h->d->num_writes; i++)
      fprintf(h->out, C_HEADER_WRITE "\n", h->d->writes[i].address,
              h->d->writes[i].value);
   fputs("};\n", h->out);
}

static void
print_init(const struct header *h)
{
   fprintf(
      h->out,
      "\n/* Gives every uniform its initial value. */\n"
      "static inline void\n%s_init(float *values)\n{\n"
      "   for (int i = 0; i < %s_num_values; i++)\n      values[i] = 0.0f;\n",
      h->prefix, h->prefix);
   for (size_t i = 0; i < h->d->num_uniform_values; i++) {
      float value = h->d->uniform_values[i];
      if (fui(value))
         fprintf(h->out, "   values[%zu] = %s;\n", i, literal(h->arena, value));
   }
   fputs("}\n", h->out);
}

static void
print_constants(const struct header *h)
{
   const struct r300c_description *d = h->d;

   fprintf(
      h->out,
      "\n/* Runs the preshader, and fills the constant files. */\n"
      "static inline void\n%s_constants(float *values, float (*vertex)[4], "
      "float (*fragment)[4])\n{\n   float a = 0, b = 0, c = 0;\n\n",
      h->prefix);

   for (size_t i = 0; i < d->num_preshader_steps; i++) {
      const struct r300c_preshader_step *step = &d->preshader[i];

      fputs("  ", h->out);
      for (unsigned n = 0; n < step->num_operands; n++)
         fprintf(h->out, " %c = %s;", 'a' + n,
                 operand(h->arena, &step->operands[n]));
      fprintf(h->out, " values[%u] = (float)(%s);\n", step->result,
              step->expression);
   }

   for (r300c_stage stage = 0; stage < R300C_NUM_STAGES; stage++) {
      for (size_t i = 0; i < 4 * d->stages[stage].num_constants; i++) {
         fprintf(h->out, "   %s[%zu][%zu] = %s;\n", stage_name(stage), i / 4,
                 i % 4,
                 operand(h->arena, &d->stages[stage].constants[i / 4][i % 4]));
      }
   }
   fputs("   (void)a, (void)b, (void)c, (void)values, (void)vertex, "
         "(void)fragment;\n}\n",
         h->out);
}

void
print_c_header(struct arena *arena, FILE *out, const struct build *builds,
               unsigned count, const char *path)
{
   const char *file = basename(path);
   const char *name =
      identifier(arena, arena_strndup(arena, file, strcspn(file, ".")));

   fprintf(out,
           "/* Generated by r300c %s. */\n\n#include <math.h>\n#include "
           "<stdint.h>\n",
           r300c_version());

   for (const struct build *build = builds; build < builds + count; build++) {
      char *family = arena_strdup(arena, build->chip.family);
      for (char *c = family; *c; c++)
         *c = tolower((unsigned char)*c);

      struct header h = {
         arena,
         out,
         arena_printf(arena, "%s_%s", name, family),
         build->description,
      };
      fprintf(out, "\n" C_HEADER_CHIP "%s */\n#ifndef %s_h\n#define %s_h\n",
              build->chip.family, h.prefix, h.prefix);
      print_layout(&h);
      print_writes(&h);
      print_init(&h);
      print_constants(&h);
      fputs("\n#endif\n", out);
   }
}
