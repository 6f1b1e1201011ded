/* SPDX-License-Identifier: MIT */

#include "sim_vertex.h"

/* Where vertex fetch puts each item when the vertex unit is bypassed. */
enum {
   BYPASS_POSITION = 0,
   BYPASS_COLOR = 2,
   BYPASS_SET = 6,
   BYPASS_POINT_SIZE = 15,
};

/* A program's outputs are instead numbered in order, with no gaps. */
struct output_reader {
   const struct vec4 *regs;
   bool bypass;
   unsigned next;
};

static const struct scalar *
next_item(struct output_reader *reader, unsigned bypass_location)
{
   return reader->regs[reader->bypass ? bypass_location : reader->next++].c;
}

static float
defined_value(struct sim_context *ctx, struct scalar s, const char *what)
{
   if (s.undefined)
      sim_suspect(ctx, "a never-written value reaches the vertex's %s", what);
   return s.value;
}

static void
set_varyings(struct sim_vertex *vertex, unsigned first, unsigned count,
             const struct scalar *values)
{
   for (unsigned c = 0; c < MIN2(count, 4); c++)
      sim_set_varying(vertex, first + c, values[c].value, values[c].undefined);
}

static void
read_outputs(const struct sim_vertex_stage *stage, const struct vec4 *regs,
             struct sim_vertex *vertex)
{
   const struct r300_routing *routing = stage->routing;
   struct output_reader reader = {regs, !stage->vs};
   const struct scalar *position = next_item(&reader, BYPASS_POSITION);

   *vertex = (struct sim_vertex){.undefined = UINT64_MAX};
   for (unsigned c = 0; c < 4; c++)
      vertex->position[c] = defined_value(stage->ctx, position[c], "position");

   if (routing->point_size) {
      struct scalar size = *next_item(&reader, BYPASS_POINT_SIZE);
      bool is_used = stage->source->cntl.prim == R300_PRIM_POINTS;

      vertex->point_size =
         is_used ? defined_value(stage->ctx, size, "size") : 0;
   }

   u_foreach_bit(color, routing->colors)
      set_varyings(vertex, SIM_VARYING_COLOR + 4 * color, 4,
                   next_item(&reader, BYPASS_COLOR + color));

   for (unsigned set = 0; set < R300_MAX_SETS; set++) {
      if (routing->set_size[set])
         set_varyings(vertex, sim_first_varying(routing, set),
                      routing->set_size[set],
                      next_item(&reader, BYPASS_SET + set));
   }
}

static void
shade(const struct sim_vertex_stage *stage, uint32_t index,
      struct sim_vertex *vertex)
{
   struct sim_vs *vs = stage->vs;
   struct vec4 fetched[R300_VS_MAX_INPUTS];

   sim_fetch_vertex(stage->ctx, stage->source, index,
                    vs ? vs->regs.inputs : fetched);
   if (vs)
      sim_vs_run(vs);
   read_outputs(stage, vs ? vs->regs.outputs : fetched, vertex);
}

const struct sim_vertex *
sim_vertex_get(struct sim_vertex_stage *stage, unsigned n)
{
   uint32_t index = sim_fetch_index(stage->ctx, stage->source, n);
   unsigned entry = index % SIM_REUSED_VERTICES;

   if (!(stage->valid & BITFIELD_BIT(entry)) ||
       stage->indices[entry] != index) {
      shade(stage, index, &stage->vertices[entry]);
      stage->indices[entry] = index;
      stage->valid |= BITFIELD_BIT(entry);
   }
   return &stage->vertices[entry];
}
