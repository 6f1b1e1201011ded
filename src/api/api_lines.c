/* SPDX-License-Identifier: MIT */

/* Ties instructions to the source lines that they came from. */

#include <stdlib.h>

#include "amd/r300/r300_disasm.h"
#include "api/api.h"

/* Generated shaders can be one enormous line. */
#define MAX_LINE_TEXT 200

struct r300c_line
api_line(r300c_program *program, source_loc loc)
{
   struct diag_position at = diag_locate(&program->log, loc);
   if (!at.source)
      return (struct r300c_line){NULL, 0, ""};

   return (struct r300c_line){
      at.source->name,
      at.line,
      arena_strndup(&program->result.arena, at.line_text,
                    MIN2(at.line_length, MAX_LINE_TEXT)),
   };
}

static source_loc
line_start(const r300c_program *program, source_loc loc)
{
   struct diag_position at = diag_locate(&program->log, loc);
   return at.source ? loc - (at.column - 1) : SOURCE_LOC_NONE;
}

struct tally {
   source_loc line;
   unsigned instructions;
};

static int
by_cost_then_place(const void *a, const void *b)
{
   const struct tally *x = a, *y = b;

   if (x->instructions != y->instructions)
      return x->instructions > y->instructions ? -1 : 1;
   return (x->line > y->line) - (x->line < y->line);
}

static void
describe_costs(r300c_program *program, const struct rc_stage *stage,
               struct r300c_stage_description *d)
{
   struct arena *arena = &program->result.arena;
   size_t slots = 0, lines = 0;
   struct tally *tallies = arena_array(
      arena, struct tally, stage->slot_locs.count + stage->tex_slot_locs.count);

   util_dynarray_foreach(&stage->slot_locs, loc)
      tallies[slots++] = (struct tally){line_start(program, *loc), 1};
   util_dynarray_foreach(&stage->tex_slot_locs, loc)
      tallies[slots++] = (struct tally){line_start(program, *loc), 1};

   qsort(tallies, slots, sizeof(*tallies), by_cost_then_place);
   for (size_t i = 0; i < slots; i++) {
      if (lines && tallies[lines - 1].line == tallies[i].line)
         tallies[lines - 1].instructions++;
      else
         tallies[lines++] = tallies[i];
   }
   qsort(tallies, lines, sizeof(*tallies), by_cost_then_place);

   struct r300c_line_cost *costs =
      arena_array(arena, struct r300c_line_cost, lines);
   for (size_t i = 0; i < lines; i++) {
      costs[i].line = api_line(program, tallies[i].line);
      costs[i].instructions = tallies[i].instructions;
   }
   d->line_costs = costs;
   d->num_line_costs = lines;
}

void
api_describe_lines(r300c_program *program, const struct rc_stage *stage,
                   struct r300c_stage_description *d)
{
   struct r300c_line *chain = arena_array(
      &program->result.arena, struct r300c_line, stage->lookup_chain.count);

   d->lookup_chain = chain;
   util_dynarray_foreach(&stage->lookup_chain, loc)
      chain[d->num_lookup_chain++] = api_line(program, *loc);

   d->loop_cap = stage->loop_cap;
   d->loop_cap_line = api_line(program, stage->loop_cap_loc);
   describe_costs(program, stage, d);
}

/* Before R500, each node's lookups run before its ALU slots. */
static source_loc
fragment_slot_loc(const struct rc_program *result, unsigned slot)
{
   const struct rc_stage *stage = &result->stages[MESA_SHADER_FRAGMENT];

   for (unsigned i = 0; i < result->fs.num_nodes; i++) {
      const struct r300_fs_node *node = &result->fs.nodes[i];

      if (slot < node->num_tex)
         return stage->tex_slot_locs.data[node->first_tex + slot];
      slot -= node->num_tex;
      if (slot < node->num_alu)
         return stage->slot_locs.data[node->first_alu + slot];
      slot -= node->num_alu;
   }
   return stage->slot_locs.data[slot];
}

static void
print_line_if_new(r300c_program *program, struct strbuf *out, source_loc loc,
                  source_loc *previous)
{
   source_loc start = line_start(program, loc);
   if (start == *previous)
      return;

   struct r300c_line line = api_line(program, loc);
   if (!line.file)
      return;

   strbuf_printf(out, "# %s:%u: ", line.file, line.number);
   for (const char *c = line.text + strspn(line.text, " \t"); *c; c++)
      strbuf_putc(out, (unsigned char)*c < ' ' ? ' ' : *c);
   strbuf_putc(out, '\n');
   *previous = start;
}

void
api_print_assembly(r300c_program *program, struct strbuf *out, bool with_source)
{
   const struct rc_program *result = program->result.program;
   const struct rc_stage *vertex = &result->stages[MESA_SHADER_VERTEX];
   bool has_fragment = result->stages[MESA_SHADER_FRAGMENT].present;
   source_loc line = SOURCE_LOC_NONE;

   if (vertex->present) {
      strbuf_puts(out, result->software_vs ? "vertex program: on the CPU\n"
                                           : "vertex program:\n");
   }
   for (unsigned i = 0; i < result->vs.num_insts; i++) {
      if (with_source)
         print_line_if_new(program, out, vertex->slot_locs.data[i], &line);
      r300_disasm_vs_slot(out, &result->vs, i);
   }

   if (vertex->present && has_fragment) {
      strbuf_puts(out, "routing:\n");
      r300_disasm_routing(out, &result->routing);
   }

   if (has_fragment)
      strbuf_puts(out, "fragment program:\n");
   for (unsigned i = 0; i < r300_fs_num_slots(&result->fs); i++) {
      if (with_source)
         print_line_if_new(program, out, fragment_slot_loc(result, i), &line);
      r300_disasm_fs_slot(out, &result->fs, i);
   }
}
