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
#include "compiler/nir/nir_private.h"
#include "compiler/nir/nir_usage.h"

typedef struct {
   nir_rank free_rank; /* first, for the rules */
   nir_usage *usage;   /* of the defs from before the pass */
   uint32_t num_old_defs;
   nir_polynomial forms[2];
} reassociate_state;

/* Whether the shared values in a tree would die if all their users, like this
 * one, looked through them.
 */
static bool
has_absorbable_factor(const reassociate_state *state, const nir_polynomial *p)
{
   for (unsigned i = 0; i < p->num_terms; i++) {
      const nir_def *factor = p->terms[i].factors[0];
      if (p->terms[i].num_factors == 1 && nir_op_is_in_trees(factor->op) &&
          factor->index < state->num_old_defs &&
          !(state->usage[factor->index].flags & NIR_USED_UNSCALED))
         return true;
   }
   return false;
}

/* The form that saves most, or NULL. */
static const nir_polynomial *
weigh_forms(reassociate_state *state, nir_def *root, unsigned usage)
{
   nir_polynomial *best = &state->forms[0], *wider = &state->forms[1];

   if (!nir_polynomial_flatten(best, root, state->free_rank, NIR_EXPAND_LOCAL))
      return NULL;

   int saving = 2 * (best->old_cost - best->cost);
   bool met_shared = best->met_shared;

   /* A tie is a gain if the shared values die. For a position it is taken in
    * any case, so that it does not depend on what else the shader computes.
    */
   bool take_ties = met_shared && ((usage & NIR_USED_AS_POSITION) ||
                                   has_absorbable_factor(state, best));

   for (nir_expansion how = best->met_scaled_sum ? NIR_EXPAND_SCALED
                                                 : NIR_EXPAND_SHARED;
        how <= (met_shared ? NIR_EXPAND_SHARED : NIR_EXPAND_SCALED); how++) {
      if (!nir_polynomial_flatten(wider, root, state->free_rank, how))
         break;

      int wider_saving = 2 * (wider->old_cost - wider->cost) +
                         (how == NIR_EXPAND_SHARED && take_ties);
      met_shared |= wider->met_shared;
      if (wider_saving > saving) {
         saving = wider_saving;
         SWAP(best, wider);
      }
   }
   return saving > 0 ? best : NULL;
}

static inline const nir_polynomial *
choose_form(reassociate_state *state, nir_def *root, unsigned usage)
{
   return usage & NIR_TREE_MAY_IMPROVE ? weigh_forms(state, root, usage) : NULL;
}

/* (v * a) * b becomes v * (a * b), which all the lanes of v share. */
static nir_def *
group_shared_pair(reassociate_state *state, nir_builder *b, nir_instr *product)
{
   int inner = nir_inner_product(product, state->free_rank);
   unsigned shared = state->usage[product->index].shared_operand - 1;
   if (inner < 0)
      return product;

   nir_def *x = product->src[inner]->src[shared], *y = product->src[!inner];
   nir_def *own = product->src[inner]->src[!shared];

   /* It is better still for coefficients to meet. */
   if (own->rank <= state->free_rank &&
       MIN2(x->rank, y->rank) <= state->free_rank)
      return product;

   /* The next product looks for it in the outer operand's place. */
   nir_def *pair = nir_fmul(b, x, y);
   pair->num_uses += 2;
   return inner ? nir_fmul(b, pair, own) : nir_fmul(b, own, pair);
}

static bool
is_movable(const reassociate_state *state, const nir_instr *instr)
{
   return nir_op_is_in_trees(instr->op) && instr->rank > state->free_rank &&
          !instr->exact &&
          !(state->usage[instr->index].flags & NIR_USED_AT_AN_EDGE);
}

static nir_def *
reassociate_instr(nir_builder *b, nir_instr *instr, void *data)
{
   reassociate_state *state = data;
   if (!is_movable(state, instr))
      return NULL;

   unsigned usage = state->usage[instr->index].flags;
   nir_def *result = instr;
   if (instr->op == nir_op_fdiv)
      result = nir_fmul(b, instr->src[0], nir_frcp(b, instr->src[1]));
   else if (state->usage[instr->index].shared_operand)
      result = group_shared_pair(state, b, instr);

   const nir_polynomial *form = choose_form(state, result, usage);
   if (form)
      result = nir_polynomial_build(b, form);
   if (result == instr)
      return NULL;

   /* Later trees ask this of the value that now stands for this one. */
   if (result->index < state->num_old_defs)
      state->usage[result->index].flags |= usage;
   return result;
}

/* Whether a rule of nir_regroup_rules could begin here or at its user. */
static bool
may_regroup(const nir_instr *instr)
{
   switch (instr->op) {
   case nir_op_bcsel:
   case nir_op_b2f:
      return true;
   case nir_op_flt:
   case nir_op_fge:
      return instr->src[0]->op == nir_op_fadd ||
             instr->src[1]->op == nir_op_fadd;
   case nir_op_fmin:
      return instr->src[0]->op == nir_op_fmax ||
             instr->src[1]->op == nir_op_fmax;
   default:
      return false;
   }
}

/* Looking costs much less than a sweep. Trees that are found to be at their
 * best are not weighed again.
 */
static bool
finds_work(reassociate_state *state, const nir_shader *shader)
{
   nir_foreach_block(block, nir_shader_body(shader)) {
      nir_foreach_instr(instr, block) {
         nir_usage *usage = &state->usage[instr->index];

         if (!is_movable(state, instr)) {
            if (instr->rank > state->free_rank && may_regroup(instr))
               return true;
         } else if (usage->shared_operand || instr->op == nir_op_fdiv ||
                    choose_form(state, instr, usage->flags)) {
            return true;
         } else {
            usage->flags &= ~NIR_TREE_MAY_IMPROVE;
         }
      }
   }
   return false;
}

bool
nir_opt_reassociate(nir_shader *shader, const nir_options *options)
{
   reassociate_state storage, *state = &storage;

   nir_metadata_require(shader, nir_metadata_use_counts);
   state->free_rank =
      options->uniform_math_is_free ? nir_rank_uniform : nir_rank_constant;
   state->usage = nir_find_usage(shader, state->free_rank);
   state->num_old_defs = shader->num_defs;
   if (!finds_work(state, shader))
      return false;

   nir_instr_pass pass = {
      .instr = reassociate_instr, .optimize = nir_regroup_rules, .data = state};
   if (!nir_shader_instructions_pass(shader, &pass))
      return false;

   nir_opt_dce(shader);
   return true;
}
