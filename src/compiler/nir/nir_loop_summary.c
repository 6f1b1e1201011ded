/* SPDX-License-Identifier: MIT */

/* Weighs a loop before anything is copied, and finds what it stores to. */

#include "compiler/nir/nir_rebuild.h"

/* Sizes stop growing here, so that products of them cannot overflow. */
#define HUGE_SIZE (1u << 30)

typedef struct {
   struct arena *arena;
   const nir_shader *shader;
   uint32_t *stamps, stamp;
   uint64_t *function_sizes; /* 0 until the function has been seen */
   unsigned depth;
   nir_body_summary summary;
} summary_state;

static uint64_t list_size(summary_state *state, const nir_cf_list *list);

static void
add_store(summary_state *state, uint32_t element, nir_type type)
{
   if (state->stamps[element] != state->stamp) {
      state->stamps[element] = state->stamp;
      util_dynarray_append(state->arena, &state->summary.stores,
                           (nir_stored_element){element, type});
   }
}

static uint64_t
function_size(summary_state *state, uint32_t function)
{
   const nir_shader *shader = state->shader;

   if (!state->function_sizes) {
      state->function_sizes =
         arena_array(state->arena, uint64_t, shader->functions.count);
      state->summary.work += shader->functions.count / 8;
   }

   uint64_t *size = &state->function_sizes[function];
   if (!*size) {
      *size = 1;
      *size += list_size(state, &shader->functions.data[function]->body);
   }
   return *size;
}

static uint64_t
instr_size(summary_state *state, const nir_instr *instr)
{
   nir_body_summary *summary = &state->summary;

   summary->work++;
   switch (instr->op) {
   case nir_op_call:
      return function_size(state, instr->function);
   case nir_op_store_var:
      add_store(state, instr->base, instr->src[0]->type);
      return 0;
   case nir_op_store_var_indexed:
      summary->work += instr->length / 8;
      for (uint32_t i = 0; i < instr->length && summary->work < NIR_MAX_INSTRS;
           i++)
         add_store(state, instr->base + i * instr->stride, instr->src[0]->type);
      FALLTHROUGH;
   case nir_op_load_var_indexed:
   case nir_op_load_uniform_indexed:
   case nir_op_load_constant_indexed:
      summary->indexes_arrays = true;
      return 1;
   case nir_op_tex:
      summary->indexes_samplers |=
         nir_tex_has_src(instr, NIR_TEX_SAMPLER_OFFSET);
      return 1;
   default:
      return nir_op_is_alu(instr->op);
   }
}

static uint64_t
node_size(summary_state *state, const nir_cf_node *node)
{
   uint64_t size = 0;

   if (node->type == nir_cf_node_block) {
      nir_foreach_instr(instr, nir_cf_node_as_block(node))
         size += instr_size(state, instr);
   } else if (node->type == nir_cf_node_if) {
      size += list_size(state, &nir_cf_node_as_if(node)->then_list);
      size += list_size(state, &nir_cf_node_as_if(node)->else_list);
   } else {
      const nir_loop *loop = nir_cf_node_as_loop(node);
      size = list_size(state, &loop->body);
      if (loop->info.trips == nir_trips_exact)
         size *= MAX2(loop->info.trip_count, 1);
   }
   return size;
}

/* Nesting past the limit is left out: the rebuild refuses it if it is live. */
static uint64_t
list_size(summary_state *state, const nir_cf_list *list)
{
   uint64_t size = 0;

   if (state->depth++ <= NIR_MAX_NESTING) {
      nir_foreach_cf_node(node, list) {
         size += node_size(state, node);
         size = MIN2(size, HUGE_SIZE);
      }
   }
   state->depth--;
   return size;
}

nir_body_summary
nir_summarize_body(struct arena *arena, const nir_shader *shader,
                   const nir_cf_list *body, uint32_t *stamps, uint32_t stamp)
{
   summary_state state = {arena, shader, stamps, stamp};
   uint64_t size = list_size(&state, body);

   state.summary.size = size;
   return state.summary;
}

uint32_t
nir_unrolled_size(const nir_loop *loop, const nir_body_summary *body,
                  const nir_options *options)
{
   uint32_t count = loop->info.trip_count;
   uint64_t size = (body->size + 1) * count;
   uint32_t limit = options->max_unroll_instrs;

   if (loop->info.trips < nir_trips_bounded)
      return 0;

   /* No chip can index its samplers, so for them a bound will do. */
   if (body->indexes_samplers)
      limit = NIR_MAX_INSTRS / 4;
   else if (loop->info.trips != nir_trips_exact && count)
      return 0;
   else if (body->indexes_arrays)
      limit = MAX2(limit, options->max_indexing_unroll_instrs);

   return size <= limit ? size + 1 : 0;
}
