/* SPDX-License-Identifier: MIT */

/* Variables to SSA. Each element holds its present value. Within an if, stores
 * are logged, so that the work at its end follows what its arms changed and not
 * the number of variables.
 */

#include "compiler/nir/nir_rebuild.h"

void
rebuild_vars_init(rebuild_state *state)
{
   struct arena *arena = state->b.shader->arena;
   uint32_t count = state->source->num_var_elements;

   state->vars.values = arena_array(arena, nir_def *, count);
   state->vars.stamps = arena_array(arena, uint32_t, count);
}

static nir_def *
or_initial(rebuild_state *state, nir_def *value, nir_type type)
{
   const struct driconf *driconf = state->options->driconf;

   if (value)
      return nir_convert(&state->b, value, type);
   return driconf && driconf->glsl_zero_init ? nir_imm_zero(&state->b, type)
                                             : nir_undef(&state->b, type);
}

nir_def *
rebuild_read_var(rebuild_state *state, uint32_t element, nir_type type)
{
   return or_initial(state, state->vars.values[element], type);
}

void
rebuild_write_var(rebuild_state *state, uint32_t element, nir_def *value)
{
   rebuild_vars *vars = &state->vars;

   if (vars->open_ifs) {
      util_dynarray_append(state->b.shader->arena, &vars->undo,
                           (rebuild_binding){element, vars->values[element]});
   }
   vars->values[element] = value;
}

nir_def *
rebuild_read_indexed(rebuild_state *state, nir_array_ref ref, nir_type type)
{
   if (nir_names_one_element(ref) ||
       !rebuild_spend(state, 2 * ref.length, state->b.loc))
      return rebuild_read_var(state, nir_named_element(ref), type);

   nir_def **values =
      arena_array(state->b.shader->arena, nir_def *, ref.length);
   for (uint32_t i = 0; i < ref.length; i++)
      values[i] = rebuild_read_var(state, ref.base + i * ref.stride, type);
   return nir_select_from_array(&state->b, values, ref.length, ref.index);
}

void
rebuild_write_indexed(rebuild_state *state, nir_array_ref ref, nir_def *value)
{
   nir_builder *b = &state->b;
   nir_op equal = ref.index->type == nir_type_int ? nir_op_ieq : nir_op_feq;

   if (nir_names_one_element(ref) ||
       !rebuild_spend(state, 2 * ref.length, b->loc)) {
      rebuild_write_var(state, nir_named_element(ref), value);
      return;
   }

   for (uint32_t i = 0; i < ref.length; i++) {
      uint32_t element = ref.base + i * ref.stride;
      nir_def *is_named = nir_build_alu(b, equal, ref.index,
                                        nir_imm_index(b, ref.index, i), NULL);
      nir_def *old = rebuild_read_var(state, element, value->type);
      rebuild_write_var(state, element, nir_bcsel(b, is_named, value, old));
   }
}

/* Undoing an entry leaves in it what is needed to redo it, and the reverse. */
static void
undo_stores(rebuild_vars *vars, uint32_t begin, uint32_t end)
{
   while (end-- > begin) {
      rebuild_binding *entry = &vars->undo.data[end];
      SWAP(entry->value, vars->values[entry->element]);
   }
}

static void
redo_stores(rebuild_vars *vars, uint32_t begin, uint32_t end)
{
   for (; begin < end; begin++) {
      rebuild_binding *entry = &vars->undo.data[begin];
      SWAP(entry->value, vars->values[entry->element]);
   }
}

static void
close_if(rebuild_vars *vars, uint32_t log_length)
{
   vars->undo.count = --vars->open_ifs ? log_length : 0;
}

void
rebuild_begin_first_arm(rebuild_state *state, rebuild_branch *branch)
{
   branch->first_arm = state->vars.undo.count;
   state->vars.open_ifs++;
}

void
rebuild_begin_second_arm(rebuild_state *state, rebuild_branch *branch)
{
   branch->second_arm = state->vars.undo.count;
   undo_stores(&state->vars, branch->first_arm, branch->second_arm);
}

void
rebuild_drop_first_arm(rebuild_state *state, rebuild_branch *branch)
{
   undo_stores(&state->vars, branch->first_arm, state->vars.undo.count);
   close_if(&state->vars, branch->first_arm);
}

void
rebuild_drop_second_arm(rebuild_state *state, rebuild_branch *branch)
{
   undo_stores(&state->vars, branch->second_arm, state->vars.undo.count);
   redo_stores(&state->vars, branch->first_arm, branch->second_arm);
   close_if(&state->vars, branch->second_arm);
}

nir_def *
rebuild_merge(rebuild_state *state, const rebuild_branch *branch,
              nir_def *first, nir_def *second)
{
   if (!branch->first_is_then)
      SWAP(first, second);
   return branch->is_flat
             ? nir_bcsel(&state->b, branch->condition, first, second)
             : nir_if_phi(&state->b, first, second);
}

void
rebuild_merge_arms(rebuild_state *state, rebuild_branch *branch)
{
   rebuild_vars *vars = &state->vars;

   vars->stamp++;
   vars->merging.count = 0;
   for (uint32_t i = branch->first_arm; i < vars->undo.count; i++) {
      uint32_t element = vars->undo.data[i].element;
      if (vars->stamps[element] != vars->stamp) {
         vars->stamps[element] = vars->stamp;
         util_dynarray_append(
            state->b.shader->arena, &vars->merging,
            (rebuild_binding){element, vars->values[element]});
      }
   }

   rebuild_drop_second_arm(state, branch);
   rebuild_spend(state, vars->merging.count, state->b.loc);

   util_dynarray_foreach(&vars->merging, second) {
      nir_def *first = vars->values[second->element];
      if (first == second->value)
         continue;

      nir_type type = (first ? first : second->value)->type;
      first = or_initial(state, first, type);
      rebuild_write_var(state, second->element,
                        rebuild_merge(state, branch, first,
                                      or_initial(state, second->value, type)));
   }
}
