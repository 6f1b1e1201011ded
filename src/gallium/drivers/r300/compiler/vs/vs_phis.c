/* SPDX-License-Identifier: MIT */

/* A phi is a lane of a temporary, which each predecessor writes as it ends. */

#include "vs_from_nir.h"

static bool
is_other_phi(const nir_def *def, const nir_def *phi)
{
   def = vs_strip_modifiers(def, &(struct vs_src){0});
   if (vs_is_indexed(def)) /* whose index may be one */
      return true;
   return def->op == nir_op_phi && def->block == phi->block && def != phi;
}

static bool
any_src_is_other_phi(const nir_def *def, const nir_def *phi)
{
   nir_foreach_src(src, def) {
      if (is_other_phi(src, phi))
         return true;
   }
   return false;
}

/* The phis of a block change together. So what writes one must not read
 * another, which may have changed already.
 */
static bool
reads_other_phi(const struct vs_translator *t, const nir_def *def,
                const nir_def *phi)
{
   if (def->op == nir_op_fsat && vs_clamped_operation(t, def))
      def = def->src[0];
   if (!vs_is_sum(def))
      return any_src_is_other_phi(def, phi);

   struct rc_sum sum;
   vs_flatten(t, def, &sum);
   for (unsigned i = 0; i < sum.num_terms; i++) {
      const struct rc_term *term = &sum.term[i];
      if (term->product ? any_src_is_other_phi(term->def, phi)
                        : is_other_phi(term->def, phi))
         return true;
   }
   return false;
}

static void
add_phi_write(struct vs_translator *t, const nir_def *phi, const nir_def *src)
{
   struct vs_value *dst = t->p->values[phi->index];
   if (t->p->values[src->index] == dst)
      return;

   bool negate = src->op == nir_op_fneg && vs_only_used_here(t, src);
   const nir_def *def = negate ? src->src[0] : src;

   if (vs_only_used_here(t, def) && vs_can_compute(def, negate) &&
       !reads_other_phi(t, def, phi)) {
      vs_add_def(t, def, dst, negate);
   } else if (is_other_phi(src, phi)) {
      struct vs_value *saved = vs_value_create(t->p, VS_FILE_TEMP);
      vs_add_move(t, dst, vs_src(saved), phi->loc);
      vs_add_move(t, saved, vs_read_def(t, src), phi->loc);
   } else {
      vs_add_move(t, dst, vs_read_def(t, src), phi->loc);
   }
}

/* Only the writes to phis are to come after everything else. What they need
 * from a move or a copy of their own is brought forward with the rest.
 */
void
vs_add_phi_writes(struct vs_translator *t, const nir_block *pred)
{
   const nir_block *target = pred->successors[0];
   if (!target || !target->first || target->first->op != nir_op_phi)
      return;

   unsigned edge = nir_block_pred_index(target, pred);
   nir_foreach_phi(phi, target)
      add_phi_write(t, phi, phi->src[edge]);

   struct vs_expr **exprs = t->block->exprs.data;
   unsigned count = t->block->exprs.count, at = 0;
   struct vs_expr **mixed =
      count ? arena_memdup(t->p->arena, exprs, count * sizeof(*exprs)) : NULL;

   for (unsigned pass = 0; pass < 2; pass++) {
      for (unsigned i = 0; i < count; i++) {
         if (mixed[i]->writes_phi == !pass)
            exprs[at++] = mixed[i];
      }
   }
}
