/* SPDX-License-Identifier: MIT */

/* Optimising one stage by what the other does. */

#include "compiler/nir/nir_passes.h"
#include "compiler/nir/nir_private.h"

void
nir_gather_io_slots(const nir_shader *shader, nir_op op, BITSET_WORD *slots)
{
   nir_foreach_block(block, nir_shader_body(shader)) {
      nir_foreach_instr(instr, block) {
         if (instr->op == op)
            BITSET_SET(slots, instr->slot);
      }
   }
}

bool
nir_remove_unused_outputs(nir_shader *shader, const BITSET_WORD *used)
{
   bool progress = false;

   nir_foreach_instr_safe(instr, nir_last_block(nir_shader_body(shader))) {
      if (instr->op == nir_op_store_output && !BITSET_TEST(used, instr->slot)) {
         nir_instr_remove(shader, instr);
         progress = true;
      }
   }

   if (progress)
      nir_opt_dce(shader);
   return progress;
}

/* An output that the consumer has no need to read. */
typedef struct {
   const nir_def *value;
   uint32_t slot, same_as; /* equal if the consumer can compute the value */
} known_output;

typedef struct {
   util_dynarray(known_output) outputs;
   nir_def **copies; /* of the producer's defs */
   BITSET_WORD coordinates[BITSET_WORDS(NIR_MAX_IO_SLOTS)];
} link_state;

static bool
is_plain(const nir_options *options, uint32_t slot)
{
   return slot / 4 >= VARYING_SLOT_VAR0 ||
          options->plain_builtin_varyings & BITFIELD_BIT(slot / 4);
}

static bool
is_free_to_consumer(const nir_options *options, const nir_def *value)
{
   const nir_shader *producer = options->producer;

   if (nir_is_const(value) || value->op == nir_op_load_uniform)
      return true;
   return value->rank == nir_rank_uniform && options->uniform_math_is_free &&
          !producer->has_op[nir_op_load_constant_indexed] &&
          !producer->has_op[nir_op_load_uniform_indexed];
}

static void
find_known_outputs(link_state *state, struct arena *arena,
                   const nir_options *options)
{
   const nir_shader *producer = options->producer;
   uint16_t *first_slot = arena_array(arena, uint16_t, producer->num_defs);

   nir_foreach_instr(store, nir_last_block(nir_shader_body(producer))) {
      if (store->op != nir_op_store_output || !is_plain(options, store->slot))
         continue;

      known_output output = {store->src[0], store->slot, store->slot};
      uint16_t *first = &first_slot[output.value->index];

      if (is_free_to_consumer(options, output.value)) {
         util_dynarray_append(arena, &state->outputs, output);
      } else if (*first) {
         output.same_as = *first - 1;
         util_dynarray_append(arena, &state->outputs, output);
      } else {
         *first = store->slot + 1;
      }
   }
}

/* A lookup straight from a varying needs no arithmetic to gather its
 * coordinates, so those stay where they are.
 */
static void
find_coordinates(link_state *state, const nir_shader *shader)
{
   nir_foreach_block(block, nir_shader_body(shader)) {
      nir_foreach_instr(instr, block) {
         if (instr->op != nir_op_tex)
            continue;
         nir_foreach_src(src, instr) {
            if (src->op == nir_op_load_input)
               BITSET_SET(state->coordinates, src->slot);
         }
      }
   }
}

static nir_def *
replace_input(nir_builder *b, nir_instr *load, void *data)
{
   link_state *state = data;

   if (load->op != nir_op_load_input ||
       BITSET_TEST(state->coordinates, load->slot))
      return NULL;

   util_dynarray_foreach(&state->outputs, output) {
      if (output->slot == load->slot) {
         return output->same_as == load->slot
                   ? nir_clone_expression(b, output->value, state->copies)
                   : nir_load_input(b, output->same_as);
      }
   }
   return NULL;
}

/* At the top of the shader, so that every use can see them. */
static void
copy_known_values(link_state *state, nir_shader *shader)
{
   nir_builder b =
      nir_builder_at(shader, nir_before_cf_list(nir_shader_body(shader)));

   util_dynarray_foreach(&state->outputs, output) {
      b.loc = output->value->loc;
      if (output->same_as == output->slot)
         nir_clone_expression(&b, output->value, state->copies);
   }
}

bool
nir_link_opt_varyings(nir_shader *shader, const nir_options *options)
{
   link_state state = {0};

   find_known_outputs(&state, shader->arena, options);
   if (!state.outputs.count)
      return false;

   state.copies =
      arena_array(shader->arena, nir_def *, options->producer->num_defs);
   find_coordinates(&state, shader);
   copy_known_values(&state, shader);

   nir_instr_pass pass = {.instr = replace_input, .data = &state};
   return nir_shader_instructions_pass(shader, &pass);
}
