/* SPDX-License-Identifier: MIT */

/* Regroups sums and products so that coefficients meet, and so leave the GPU.
 * x * a * b becomes x * (a * b); and P * (M * v) becomes (P * M) * v, as each
 * row of it is linear in v with no more terms than before.
 *
 * A tree is rebuilt only if that takes fewer multiply-adds, so the shape that
 * the author gave it survives otherwise.
 */

#include "compiler/nir/nir_passes.h"
#include "compiler/nir/nir_polynomial.h"

/* What the users of a value do with it. */
enum {
   USED_AS_ROOT = 1 << 0,    /* something other than a tree reads it */
   USED_UNSCALED = 1 << 1,   /* not every user multiplies it by a coefficient */
   USED_AT_AN_EDGE = 1 << 2, /* in floor() or ==, where one bit matters */
   USED_AS_POSITION = 1 << 3,
};

typedef struct {
   nir_rank free_rank;
   uint8_t *usage; /* by def, for those from before the pass */
   uint32_t num_old_defs;
   nir_polynomial forms[2];
} reassociate_state;

static bool
is_tree_op(nir_op op)
{
   return op == nir_op_fadd || op == nir_op_fmul || op == nir_op_fneg ||
          op == nir_op_fdiv;
}

static bool
has_edges(nir_op op)
{
   switch (op) {
   case nir_op_ffloor:
   case nir_op_fceil:
   case nir_op_ftrunc:
   case nir_op_ffract:
   case nir_op_fmod:
   case nir_op_fsign:
   case nir_op_f2i:
   case nir_op_feq:
   case nir_op_fneu:
   case nir_op_load_uniform_indexed:
   case nir_op_load_constant_indexed:
      return true;
   default:
      return false;
   }
}

static unsigned
usage_of_src(const reassociate_state *state, const nir_instr *user, unsigned i)
{
   if (!is_tree_op(user->op)) {
      bool is_position =
         user->op == nir_op_store_output && user->slot / 4 == VARYING_SLOT_POS;
      return USED_AS_ROOT | USED_UNSCALED |
             (has_edges(user->op) ? USED_AT_AN_EDGE : 0) |
             (is_position ? USED_AS_POSITION : 0);
   }

   const nir_def *src = user->src[i];
   unsigned usage =
      state->usage[user->index] & (USED_AT_AN_EDGE | USED_AS_POSITION);
   bool is_product = user->op == nir_op_fmul || user->op == nir_op_fdiv;
   bool is_divisor = user->op == nir_op_fdiv && i == 1;

   if (!is_product || is_divisor || user->src[!i]->rank > state->free_rank)
      usage |= USED_UNSCALED;
   if (src->num_uses > 1 || src->block != user->block || user->exact ||
       is_divisor || (is_product && src->op == nir_op_fadd))
      usage |= USED_AS_ROOT;
   return usage;
}

static void
find_usage(reassociate_state *state, const nir_shader *shader)
{
   nir_foreach_block_reverse(block, nir_shader_body(shader)) {
      nir_foreach_instr_reverse(instr, block) {
         for (unsigned i = 0; i < instr->num_srcs; i++)
            state->usage[instr->src[i]->index] |= usage_of_src(state, instr, i);
      }
   }
}

/* Whether the shared values in a tree would die if all their users, like this
 * one, looked through them.
 */
static bool
has_absorbable_factor(const reassociate_state *state, const nir_polynomial *p)
{
   for (unsigned i = 0; i < p->num_terms; i++) {
      const nir_def *factor = p->terms[i].factors[0];
      if (p->terms[i].num_factors == 1 && is_tree_op(factor->op) &&
          factor->index < state->num_old_defs &&
          !(state->usage[factor->index] & USED_UNSCALED))
         return true;
   }
   return false;
}

/* The form that saves most, or NULL. */
static const nir_polynomial *
choose_form(reassociate_state *state, nir_def *root, unsigned usage)
{
   nir_polynomial *best = &state->forms[0], *wider = &state->forms[1];

   if (!nir_polynomial_flatten(best, root, state->free_rank, NIR_EXPAND_LOCAL))
      return NULL;

   int saving = 2 * (best->old_cost - nir_polynomial_cost(best));
   bool met_shared = best->met_shared;

   /* A tie is a gain if the shared values die. For a position it is taken in
    * any case, so that it does not depend on what else the shader computes.
    */
   bool take_ties = met_shared && ((usage & USED_AS_POSITION) ||
                                   has_absorbable_factor(state, best));

   for (nir_expansion how = best->met_scaled_sum ? NIR_EXPAND_SCALED
                                                 : NIR_EXPAND_SHARED;
        how <= (met_shared ? NIR_EXPAND_SHARED : NIR_EXPAND_SCALED); how++) {
      if (!nir_polynomial_flatten(wider, root, state->free_rank, how))
         break;

      int wider_saving = 2 * (wider->old_cost - nir_polynomial_cost(wider)) +
                         (how == NIR_EXPAND_SHARED && take_ties);
      met_shared |= wider->met_shared;
      if (wider_saving > saving) {
         saving = wider_saving;
         SWAP(best, wider);
      }
   }
   return saving > 0 ? best : NULL;
}

static nir_def *
reassociate_instr(nir_builder *b, nir_instr *instr, void *data)
{
   reassociate_state *state = data;
   unsigned usage = state->usage[instr->index];

   if (!is_tree_op(instr->op) || instr->rank <= state->free_rank ||
       instr->exact || (usage & USED_AT_AN_EDGE))
      return NULL;

   nir_def *result = instr;
   if (instr->op == nir_op_fdiv)
      result = nir_fmul(b, instr->src[0], nir_frcp(b, instr->src[1]));

   const nir_polynomial *form =
      usage & USED_AS_ROOT ? choose_form(state, result, usage) : NULL;
   if (form)
      result = nir_polynomial_build(b, form);
   if (result == instr)
      return NULL;

   /* Later trees ask these of the value that now stands for this one. */
   result->num_uses += instr->num_uses;
   if (result->index < state->num_old_defs)
      state->usage[result->index] |= usage;
   return result;
}

bool
nir_opt_reassociate(nir_shader *shader, const nir_options *options)
{
   if (!shader->has_op[nir_op_fadd] && !shader->has_op[nir_op_fmul] &&
       !shader->has_op[nir_op_fdiv])
      return false;

   nir_metadata_require(shader, nir_metadata_use_counts);

   reassociate_state *state = arena_alloc(shader->arena, sizeof(*state));
   state->free_rank =
      options->uniform_math_is_free ? nir_rank_uniform : nir_rank_constant;
   state->num_old_defs = shader->num_defs;
   state->usage = arena_array(shader->arena, uint8_t, shader->num_defs);
   find_usage(state, shader);

   nir_instr_pass pass = {.instr = reassociate_instr, .data = state};
   if (!nir_shader_instructions_pass(shader, &pass))
      return false;

   nir_opt_dce(shader);
   return true;
}
