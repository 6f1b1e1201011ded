/* SPDX-License-Identifier: MIT */

/* Checks every rule that nir.h states, and that cached facts are not stale.
 * Text from outside passes through here, so nothing is taken on trust.
 */

#include <stdio.h>
#include <stdlib.h>

#include "compiler/nir/nir_private.h"

typedef struct {
   const nir_shader *shader;
   struct arena arena;
   const nir_function *function;
   const nir_instr **defs; /* those seen so far, by index */
   uint32_t *uses;
   uint32_t num_defs, num_blocks;
   const char *error;
   source_loc loc;
} validate_state;

static bool
check(validate_state *state, bool holds, const char *rule)
{
   if (!holds && !state->error)
      state->error = rule;
   return holds;
}

static void
validate_def(validate_state *state, const nir_def *def)
{
   const nir_shader *shader = state->shader;

   if (check(state, def->index < shader->num_defs && !state->defs[def->index],
             "each instruction has an index of its own"))
      state->defs[def->index] = def;

   check(state,
         !(shader->valid_metadata & nir_metadata_instr_index) ||
            def->index == state->num_defs++,
         "instruction indices are up to date");
}

static void
validate_use(validate_state *state, const nir_def *def, const nir_block *where)
{
   if (!check(state,
              def && def->index < state->shader->num_defs &&
                 state->defs[def->index] == def,
              "a value is defined before it is used"))
      return;

   state->uses[def->index]++;
   check(state, def->type != nir_type_void, "a source has a value");
   check(state,
         !def->block ||
            nir_cf_list_contains(def->block->cf_node.list, where->cf_node.list),
         "a value leaves an if or a loop only through a phi");
}

static bool
is_scalar(nir_type type)
{
   return type >= nir_type_float && type <= nir_type_bool;
}

static bool
is_number(nir_type type)
{
   return type == nir_type_float || type == nir_type_int;
}

static bool
src_has_right_type(const nir_instr *instr, unsigned i)
{
   nir_type type = instr->src[i]->type;

   if (instr->op == nir_op_tex)
      return i == NIR_TEX_SAMPLER_OFFSET ? is_number(type)
                                         : type == nir_type_float;
   if (nir_op_infos[instr->op].src_types[i] != nir_type_any)
      return type == nir_op_infos[instr->op].src_types[i];
   if (instr->op == nir_op_bcsel)
      return type == instr->type;
   return i == 0 && instr->type == nir_type_void ? is_scalar(type)
                                                 : is_number(type);
}

static bool
array_fits(const nir_instr *instr, uint32_t size)
{
   return instr->length &&
          instr->base + (uint64_t)instr->stride * (instr->length - 1) < size;
}

static bool
indices_are_in_range(const nir_shader *shader, const nir_instr *instr)
{
   bool is_vertex = shader->stage == MESA_SHADER_VERTEX;

   switch (instr->op) {
   case nir_op_tex:
      return instr->tex.sampler < MAX_SAMPLERS &&
             instr->num_srcs == (instr->tex.op == nir_texop_txd
                                    ? NIR_TEX_MAX_SRCS
                                    : NIR_TEX_DDX);
   case nir_op_load_input:
      return instr->slot / 4 <
             (is_vertex ? MAX_VERTEX_ATTRIBS : VARYING_SLOT_MAX);
   case nir_op_store_output:
      return instr->slot / 4 < (is_vertex ? VARYING_SLOT_MAX : FRAG_RESULT_MAX);
   case nir_op_tex_channel:
      return instr->channel < 4;
   case nir_op_load_var:
   case nir_op_store_var:
      return instr->base < shader->num_var_elements;
   case nir_op_load_var_indexed:
   case nir_op_store_var_indexed:
      return array_fits(instr, shader->num_var_elements);
   case nir_op_load_constant_indexed:
      return array_fits(instr, shader->constant_data.count);
   case nir_op_load_uniform_indexed:
      return array_fits(instr, UINT32_MAX);
   case nir_op_call:
      return instr->function && instr->function < shader->functions.count;
   default:
      return true;
   }
}

static void
validate_place(validate_state *state, const nir_instr *instr)
{
   const nir_block *block = instr->block;
   const nir_cf_node *parent = block->cf_node.list->parent;

   if (instr->op == nir_op_phi) {
      check(state, !instr->prev || instr->prev->op == nir_op_phi,
            "phis come first in their block");
      check(state,
            block->cf_node.prev || (parent && parent->type == nir_cf_node_loop),
            "a phi follows an if or a loop, or begins a loop");
      check(state, instr->num_srcs == block->preds.count,
            "a phi has one source for each way into its block");
   } else if (nir_op_is_jump(instr->op)) {
      check(state, !instr->next && !block->cf_node.next,
            "a jump is the last thing in its list");
      check(state,
            instr->op == nir_op_return ? state->function->index != 0
                                       : !!nir_enclosing_loop(&block->cf_node),
            "a jump has a loop or a called function to leave");
   } else if (instr->op == nir_op_store_output) {
      check(state, block == nir_last_block(nir_shader_body(state->shader)),
            "outputs are stored in the entry's last block");
   }
}

static void
validate_instr(validate_state *state, const nir_instr *instr)
{
   const nir_op_info *info = &nir_op_infos[instr->op];

   check(state, instr->op != nir_op_const && instr->op != nir_op_undef,
         "constants stand in no block");
   check(state, state->shader->has_op[instr->op], "has_op covers every opcode");
   check(state,
         info->type == nir_type_any ? is_scalar(instr->type)
                                    : instr->type == info->type,
         "a result has its opcode's type");
   check(state,
         info->num_srcs == NIR_VARIADIC || instr->num_srcs == info->num_srcs,
         "an instruction has its opcode's number of sources");
   check(state, indices_are_in_range(state->shader, instr),
         "constant operands are in range");
   validate_place(state, instr);

   for (unsigned i = 0; i < instr->num_srcs && instr->op != nir_op_phi; i++) {
      validate_use(state, instr->src[i], instr->block);
      if (!state->error)
         check(state, src_has_right_type(instr, i), "sources have their types");
   }
   if (!state->error && instr->op != nir_op_phi) {
      check(state, instr->rank == nir_instr_find_rank(instr),
            "ranks are up to date");
   }
   validate_def(state, instr);
}

static unsigned
count_pred(const nir_block *block, const nir_block *pred)
{
   unsigned count = 0;
   util_dynarray_foreach(&block->preds, other)
      count += *other == pred;
   return count;
}

static void
validate_edges(validate_state *state, const nir_block *block)
{
   nir_block *successors[2];
   nir_block_find_successors(block, successors);

   for (unsigned i = 0; i < 2; i++) {
      check(state, block->successors[i] == successors[i],
            "successors follow from the structure");
      check(state, !successors[i] || count_pred(successors[i], block) == 1,
            "a successor lists its predecessor once");
   }
   util_dynarray_foreach(&block->preds, pred) {
      check(state,
            (*pred)->successors[0] == block || (*pred)->successors[1] == block,
            "a predecessor lists its successor");
   }
}

static void
validate_block(validate_state *state, const nir_block *block)
{
   const nir_instr *prev = NULL;

   check(state,
         !(state->shader->valid_metadata & nir_metadata_block_index) ||
            block->index == state->num_blocks++,
         "block indices are up to date");

   nir_foreach_instr(instr, block) {
      if (state->error)
         return;
      state->loc = instr->loc;
      if (check(state, instr->block == block && instr->prev == prev,
                "instructions are linked"))
         validate_instr(state, instr);
      prev = instr;
   }
   check(state, block->last == prev, "instructions are linked");
   validate_edges(state, block);
}

static void validate_list(validate_state *state, const nir_cf_list *list,
                          const nir_cf_node *parent);

static void
validate_if(validate_state *state, const nir_if *nif)
{
   state->loc = nif->loc;
   check(state, state->shader->has_ifs, "has_ifs is set");
   validate_use(state, nif->condition, nir_cf_node_as_block(nif->cf_node.prev));
   if (!state->error)
      check(state, nif->condition->type == nir_type_bool, "an if tests a bool");

   validate_list(state, &nif->then_list, &nif->cf_node);
   validate_list(state, &nif->else_list, &nif->cf_node);
}

static void
validate_loop(validate_state *state, const nir_loop *loop)
{
   const nir_block *header = nir_first_block(&loop->body);

   state->loc = loop->info.loc;
   check(state, state->shader->has_loops, "has_loops is set");
   check(state,
         header->preds.count &&
            &header->preds.data[0]->cf_node == loop->cf_node.prev,
         "the way into a loop is its header's first predecessor");
   check(state, !loop->unroll || loop->info.trips >= nir_trips_bounded,
         "a loop to unroll has a bound");
   validate_list(state, &loop->body, &loop->cf_node);
}

static void
validate_list(validate_state *state, const nir_cf_list *list,
              const nir_cf_node *parent)
{
   const nir_cf_node *prev = NULL;

   check(state, list->parent == parent, "lists know their parents");
   nir_foreach_cf_node(node, list) {
      bool is_block = node->type == nir_cf_node_block;
      check(state, node->list == list && node->prev == prev,
            "nodes are linked");
      check(state, is_block != (prev && prev->type == nir_cf_node_block),
            "blocks alternate with other nodes");
      check(state, node->next || (is_block && list->last == node),
            "a list ends with a block");
      if (state->error)
         return;

      if (is_block)
         validate_block(state, nir_cf_node_as_block(node));
      else if (node->type == nir_cf_node_if)
         validate_if(state, nir_cf_node_as_if(node));
      else
         validate_loop(state, nir_cf_node_as_loop(node));
      prev = node;
   }
}

/* A source is used at the end of its predecessor, so this comes last. */
static void
validate_phi_sources(validate_state *state, const nir_instr *phi)
{
   for (unsigned i = 0; i < phi->num_srcs && !state->error; i++) {
      state->loc = phi->loc;
      validate_use(state, phi->src[i], phi->block->preds.data[i]);
      if (!state->error)
         check(state, phi->src[i]->type == phi->type, "a phi has one type");
   }
}

static void
validate_shader(void *data)
{
   validate_state *state = data;
   const nir_shader *shader = state->shader;

   state->defs = arena_array(&state->arena, const nir_def *, shader->num_defs);
   state->uses = arena_array(&state->arena, uint32_t, shader->num_defs);
   util_dynarray_foreach(&shader->constants, constant)
      validate_def(state, *constant);

   nir_foreach_function(function, shader) {
      state->function = function;
      validate_list(state, &function->body, NULL);
      if (state->error)
         return;

      nir_foreach_block(block, &function->body) {
         nir_foreach_phi(phi, block)
            validate_phi_sources(state, phi);
      }
   }

   if (!(shader->valid_metadata & nir_metadata_use_counts))
      return;
   for (uint32_t i = 0; i < shader->num_defs; i++) {
      check(state,
            !state->defs[i] || state->defs[i]->num_uses == state->uses[i],
            "use counts are up to date");
   }
}

const char *
nir_validate_at(const nir_shader *shader, source_loc *loc)
{
   validate_state state = {.shader = shader};

   if (!arena_try(&state.arena, validate_shader, &state))
      state.error = "there is memory to validate with";
   arena_finish(&state.arena);

   *loc = state.loc;
   return state.error;
}

const char *
nir_validate(const nir_shader *shader)
{
   source_loc loc;
   return nir_validate_at(shader, &loc);
}

#ifndef NDEBUG
void
nir_assert_valid(const nir_shader *shader)
{
   const char *broken_rule = nir_validate(shader);
   if (!broken_rule)
      return;

   struct strbuf text = {shader->arena};
   fprintf(stderr, "NIR breaks the rule that %s:\n", broken_rule);
   nir_print(shader, &text);
   fputs(strbuf_str(&text), stderr);
   abort();
}
#endif
