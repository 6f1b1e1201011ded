/* SPDX-License-Identifier: MIT */

/* What `r300c compile` prints by default: whether the program fits, at a
 * glance, and where its slots go.
 */

#include <ctype.h>

#include "tools/cli.h"

#define LABEL_WIDTH 29
#define COLUMN_WIDTH 15
#define COSTLY_LINES 8
#define LINE_WIDTH 72

#define GREEN "\033[1;32m"
#define RED "\033[1;31m"

struct report {
   FILE *out;
   const struct build *builds, *end;
   bool colour;
};

static void
print_cell(const struct report *r, const char *style, const char *text)
{
   bool styled = r->colour && style;
   fprintf(r->out, "%s%*s%s", styled ? style : "", COLUMN_WIDTH, text,
           styled ? "\033[m" : "");
}

static const struct r300c_usage *
find_usage(const struct build *build, r300c_stage stage, const char *resource)
{
   const struct r300c_description *d = build->description;

   for (size_t i = 0; d && i < d->stages[stage].num_usage; i++) {
      if (!strcmp(d->stages[stage].usage[i].resource, resource))
         return &d->stages[stage].usage[i];
   }
   return NULL;
}

static void
print_resource(const struct report *r, r300c_stage stage, const char *resource)
{
   bool any_used = false;
   for (const struct build *build = r->builds; build < r->end; build++) {
      const struct r300c_usage *usage = find_usage(build, stage, resource);
      any_used |= usage && usage->used;
   }
   if (!any_used)
      return;

   fprintf(r->out, "%-9s%-*s", stage_name(stage), LABEL_WIDTH - 9, resource);
   for (const struct build *build = r->builds; build < r->end; build++) {
      const struct r300c_usage *usage = find_usage(build, stage, resource);
      bool over = usage && usage->used > usage->limit;
      char cell[32] = "-";

      if (usage) {
         snprintf(cell, sizeof(cell), "%u %c %4u", usage->used,
                  over ? '>' : '/', usage->limit);
      }
      print_cell(r, over ? RED : NULL, cell);
   }
   fputc('\n', r->out);
}

static void
print_table(const struct report *r)
{
   fprintf(r->out, "%*s", LABEL_WIDTH, "");
   for (const struct build *build = r->builds; build < r->end; build++) {
      char cell[32];
      snprintf(cell, sizeof(cell), "%s (%s)", build->chip.family,
               build->chip.generation);
      print_cell(r, NULL, cell);
   }

   fprintf(r->out, "\n%*s", LABEL_WIDTH, "");
   for (const struct build *build = r->builds; build < r->end; build++) {
      if (!build->description)
         print_cell(r, RED, "has errors");
      else if (build->description->refusal)
         print_cell(r, RED, "does not fit");
      else
         print_cell(r, GREEN, "fits");
   }
   fputc('\n', r->out);

   for (r300c_stage stage = 0; stage < R300C_NUM_STAGES; stage++) {
      for (unsigned i = 0; r300c_get_resource(i); i++)
         print_resource(r, stage, r300c_get_resource(i));
   }
}

static void
print_line(FILE *out, const struct r300c_line *line)
{
   if (!line->file) {
      fputs("(no source line)\n", out);
      return;
   }

   const char *text = line->text + strspn(line->text, " \t");
   fprintf(out, "%s:%u: ", line->file, line->number);
   for (int i = 0; text[i]; i++) {
      bool inside_character = (text[i] & 0xc0) == 0x80;
      if (i >= LINE_WIDTH && !inside_character) {
         fputs("...", out);
         break;
      }
      fputc(iscntrl((unsigned char)text[i]) ? ' ' : text[i], out);
   }
   fputc('\n', out);
}

static void
explain_stage(FILE *out, const struct build *build, r300c_stage stage,
              bool on_request)
{
   const struct r300c_stage_description *d = &build->description->stages[stage];
   const struct r300c_usage *nodes =
      find_usage(build, stage, "texture indirections");

   if (d->num_line_costs) {
      fprintf(out, "\n%s: the lines that take the most %s instructions\n",
              build->chip.family, stage_name(stage));
   }
   for (size_t i = 0; i < MIN2(d->num_line_costs, COSTLY_LINES); i++) {
      fprintf(out, "%6u  ", d->line_costs[i].instructions);
      print_line(out, &d->line_costs[i].line);
   }

   if (d->num_lookup_chain > 1 &&
       (on_request || (nodes && nodes->used > nodes->limit))) {
      fprintf(out, "\n%s: each of these lookups must wait for the one before\n",
              build->chip.family);
      for (size_t i = 0; i < d->num_lookup_chain; i++) {
         fprintf(out, "%6zu. ", i + 1);
         print_line(out, &d->lookup_chain[i]);
      }
   }
}

static void
explain_build(FILE *out, const struct build *build, bool on_request)
{
   const struct r300c_description *d = build->description;

   if (d->stages[R300C_STAGE_VERTEX].present &&
       !build->chip.vertex_instructions)
      fprintf(out, "\n%s: vertices are shaded on the CPU\n",
              build->chip.family);

   for (r300c_stage stage = 0; stage < R300C_NUM_STAGES; stage++) {
      if (on_request || (d->refusal && d->refused_stage == stage))
         explain_stage(out, build, stage, on_request);

      if (d->stages[stage].loop_cap) {
         fprintf(out,
                 "\n%s: this %s loop has no provable bound, and is stopped "
                 "after %u iterations\n        ",
                 build->chip.family, stage_name(stage),
                 d->stages[stage].loop_cap);
         print_line(out, &d->stages[stage].loop_cap_line);
      }
   }

   if (d->samplers_without_lod && !d->refusal) {
      fprintf(
         out,
         "\n%s: this fits by looking ahead in a search through a texture,\n"
         "which must have no mipmaps, and the same filter both ways\n",
         build->chip.family);
   }

   if (d->num_deciding_uniforms) {
      fprintf(out,
              "\n%s: the program may fit once these uniforms are known; the "
              "driver\ntries that at each draw\n",
              build->chip.family);
   }
   for (size_t i = 0; i < d->num_deciding_uniforms; i++)
      fprintf(out, "        --uniform %s=VALUE\n", d->deciding_uniforms[i]);
}

void
print_report(FILE *out, const struct build *builds, unsigned count,
             bool explain, bool colour)
{
   print_table(&(struct report){out, builds, builds + count, colour});

   for (unsigned i = 0; i < count; i++) {
      if (builds[i].description)
         explain_build(out, &builds[i], explain);
   }
}
