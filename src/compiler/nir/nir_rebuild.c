/* SPDX-License-Identifier: MIT */

/* The sweep itself: instructions, ifs and limits. */

#include "compiler/nir/nir_rebuild.h"

bool
rebuild_refuse(rebuild_state *state, source_loc loc, const char *what,
               unsigned limit)
{
   if (!state->failed) {
      diag_error(state->options->log, loc, "the shader has more than %u %s",
                 limit, what);
   }
   state->failed = true;
   return false;
}

bool
rebuild_spend(rebuild_state *state, uint32_t work, source_loc loc)
{
   state->work += work;
   return state->work <= NIR_MAX_INSTRS ||
          rebuild_refuse(state, loc,
                         "operations once calls are inlined and loops unrolled",
                         NIR_MAX_INSTRS);
}

/* From the outside in, so that nested code shares its parent's condition. */
static nir_def *
guard_condition(nir_builder *b, const rebuild_guard *guard,
                const rebuild_guard *outside)
{
   if (guard == outside)
      return nir_imm_bool(b, true);

   nir_def *outer = guard_condition(b, guard->outer, outside);
   return nir_iand(b, outer,
                   guard->live_if ? guard->condition
                                  : nir_inot(b, guard->condition));
}

nir_def *
rebuild_live_condition(rebuild_state *state, const rebuild_guard *outside)
{
   return guard_condition(&state->b, state->guard, outside);
}

static nir_def *
substitute_known_uniform(rebuild_state *state, nir_def *value)
{
   const nir_options *options = state->options;

   return options->known_uniforms && value->op == nir_op_load_uniform &&
                BITSET_TEST(options->known_uniforms, value->base)
             ? nir_imm_float(&state->b, options->uniforms[value->base])
             : value;
}

static void
rebuild_kill(rebuild_state *state, const nir_instr *kill, nir_def *const *src)
{
   nir_def *live = rebuild_live_condition(state, NULL);

   nir_kill_if(&state->b, kill->op,
               kill->num_srcs ? nir_iand(&state->b, live, src[0]) : live);
}

static bool
rebuild_intrinsic(rebuild_state *state, const nir_instr *instr)
{
   nir_def *src[NIR_TEX_MAX_SRCS];
   nir_def **result = &state->map[instr->index];

   for (unsigned i = 0; i < instr->num_srcs; i++)
      src[i] = rebuild_value(state, instr->src[i]);

   switch (instr->op) {
   case nir_op_load_var:
      *result = rebuild_read_var(state, instr->base, instr->type);
      return true;
   case nir_op_store_var:
      rebuild_write_var(state, instr->base, src[0]);
      return true;
   case nir_op_load_var_indexed:
      *result = rebuild_read_indexed(state, nir_instr_array_ref(instr, src[0]),
                                     instr->type);
      return !state->failed;
   case nir_op_store_var_indexed:
      rebuild_write_indexed(state, nir_instr_array_ref(instr, src[1]), src[0]);
      return !state->failed;
   case nir_op_load_uniform:
   case nir_op_load_uniform_indexed:
      *result =
         substitute_known_uniform(state, nir_build_like(&state->b, instr, src));
      return true;
   case nir_op_call:
      return rebuild_call(state,
                          state->source->functions.data[instr->function]);
   case nir_op_break:
   case nir_op_continue:
   case nir_op_return:
      return rebuild_jump(state, instr);
   default:
      if (nir_op_is_kill(instr->op))
         rebuild_kill(state, instr, src);
      else
         *result = nir_build_like(&state->b, instr, src);
      return true;
   }
}

static nir_def *
rebuild_alu(rebuild_state *state, const nir_instr *alu)
{
   nir_def *x = rebuild_value(state, alu->src[0]);
   nir_def *y = alu->num_srcs > 1 ? rebuild_value(state, alu->src[1]) : NULL;
   nir_def *z = alu->num_srcs > 2 ? rebuild_value(state, alu->src[2]) : NULL;

   return nir_build_alu(&state->b, alu->op, x, y, z);
}

/* Its phis were settled by the if or the loop that they belong to. */
static bool
rebuild_block(rebuild_state *state, const nir_block *block)
{
   nir_foreach_instr(instr, block) {
      state->b.loc = instr->loc;
      state->b.exact = instr->exact;

      if (!rebuild_spend(state, 1, instr->loc))
         return false;
      if (nir_op_is_alu(instr->op))
         state->map[instr->index] = rebuild_alu(state, instr);
      else if (instr->op != nir_op_phi && !rebuild_intrinsic(state, instr))
         return false;
   }
   return true;
}

/* The source of a phi after an if, if the arm reaches it. */
static nir_def *
value_from_arm(rebuild_state *state, const nir_instr *phi,
               const nir_cf_list *arm)
{
   const nir_block *last = nir_last_block(arm);

   return nir_block_jump(last)
             ? nir_undef(&state->b, phi->type)
             : rebuild_value(state, nir_phi_src_from(phi, last));
}

/* For when this is the only arm that control comes out of. */
static bool
take_phis_from(rebuild_state *state, const nir_cf_list *arm)
{
   nir_foreach_phi(phi, nir_block_after(arm->parent))
      state->map[phi->index] = value_from_arm(state, phi, arm);
   return true;
}

static bool
rebuild_only_arm(rebuild_state *state, const nir_cf_list *arm)
{
   return rebuild_list(state, arm) && take_phis_from(state, arm);
}

/* `copy` is NULL for an if that is flattened. */
static bool
rebuild_arm(rebuild_state *state, const nir_cf_list *arm, bool is_then,
            nir_def *condition, nir_if *copy)
{
   rebuild_guard guard = {state->guard, condition, is_then};

   if (copy) {
      state->b.cursor =
         nir_after_cf_list(is_then ? &copy->then_list : &copy->else_list);
   } else {
      state->guard = &guard;
   }

   bool goes_on = rebuild_list(state, arm);

   state->guard = guard.outer;
   if (copy)
      nir_pop_if(&state->b, copy);
   return goes_on;
}

/* Moves an arm to after its if, where its values are in sight. */
static void
hoist_arm(nir_builder *b, nir_cf_list *arm)
{
   nir_cf_list *code = nir_cf_extract(b->shader, nir_before_cf_list(arm),
                                      nir_after_cf_list(arm));
   b->cursor = nir_cf_reinsert(b->shader, code, b->cursor);
}

/* An arm that jumps goes first. The other then needs no if and no guard. */
static bool
rebuild_both_arms(rebuild_state *state, const nir_if *nif, nir_def *condition,
                  nir_if *copy)
{
   bool then_first = nir_block_jump(nir_last_block(&nif->then_list)) ||
                     !nir_block_jump(nir_last_block(&nif->else_list));
   const nir_cf_list *first = then_first ? &nif->then_list : &nif->else_list;
   const nir_cf_list *second = then_first ? &nif->else_list : &nif->then_list;
   rebuild_branch branch = {
      .condition = condition, .first_is_then = then_first, .is_flat = !copy};

   rebuild_begin_first_arm(state, &branch);
   if (!rebuild_arm(state, first, then_first, condition, copy)) {
      rebuild_drop_first_arm(state, &branch);
      return !state->failed && rebuild_only_arm(state, second);
   }

   rebuild_begin_second_arm(state, &branch);
   if (!rebuild_arm(state, second, !then_first, condition, copy)) {
      rebuild_drop_second_arm(state, &branch);
      if (copy)
         hoist_arm(&state->b, then_first ? &copy->then_list : &copy->else_list);
      return !state->failed && take_phis_from(state, first);
   }

   state->b.loc = nif->loc;
   state->b.exact = condition->exact;
   rebuild_merge_arms(state, &branch);
   nir_foreach_phi(phi, nir_block_after(&nif->cf_node)) {
      nir_def *from_first = value_from_arm(state, phi, first);
      state->map[phi->index] = rebuild_merge(
         state, &branch, from_first, value_from_arm(state, phi, second));
   }
   return !state->failed;
}

static bool
rebuild_if(rebuild_state *state, const nir_if *nif)
{
   nir_def *condition = rebuild_condition(state, nif);
   if (!condition->block) {
      return rebuild_only_arm(state, condition->value.u32 ? &nif->then_list
                                                          : &nif->else_list);
   }

   bool is_flat = nif->flatten || state->options->flatten_all ||
                  rebuild_must_flatten(state, nif) ||
                  nir_if_is_short(state->source, nif, state->options);
   state->b.loc = nif->loc;
   return rebuild_spend(state, 4, nif->loc) &&
          rebuild_both_arms(state, nif, condition,
                            is_flat ? NULL : nir_push_if(&state->b, condition));
}

static bool
rebuild_node(rebuild_state *state, const nir_cf_node *node)
{
   switch (node->type) {
   case nir_cf_node_block:
      return rebuild_block(state, nir_cf_node_as_block(node));
   case nir_cf_node_if:
      return rebuild_if(state, nir_cf_node_as_if(node));
   default:
      return rebuild_loop_node(state, nir_cf_node_as_loop(node));
   }
}

bool
rebuild_list(rebuild_state *state, const nir_cf_list *list)
{
   if (state->depth > NIR_MAX_NESTING) {
      return rebuild_refuse(state, state->b.loc,
                            "ifs, loops and calls inside each other",
                            NIR_MAX_NESTING);
   }

   bool goes_on = rebuild_spend(state, 1, state->b.loc);

   state->depth++;
   for (nir_cf_node *node = list->first; node && goes_on; node = node->next)
      goes_on = rebuild_node(state, node);
   state->depth--;
   return goes_on;
}

nir_shader *
nir_rebuild(struct arena *arena, const nir_shader *source,
            const nir_options *options)
{
   nir_shader *shader = nir_shader_create_like(arena, source);
   rebuild_state state = {
      .b = nir_builder_at(shader, nir_after_cf_list(nir_shader_body(shader))),
      .source = source,
      .options = options,
      .map = arena_array(arena, nir_def *, source->num_defs),
   };
   rebuild_vars_init(&state);
   rebuild_list(&state, nir_shader_body(source));

   if (state.failed)
      return NULL;
   nir_pass_done(shader, options, "nir_rebuild", true);
   return shader;
}
