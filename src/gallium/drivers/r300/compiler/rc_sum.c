/* SPDX-License-Identifier: MIT */

#include "rc_sum.h"

static struct rc_term
strip_negation(const nir_def *def, bool negate)
{
   for (; def->op == nir_op_fneg; def = def->src[0])
      negate = !negate;
   return (struct rc_term){.def = def, .negate = negate};
}

static bool
is_exact_product(const nir_def *def)
{
   def = strip_negation(def, false).def;
   return def->op == nir_op_fmul && def->exact;
}

/* Whether an exact fadd takes a source apart. */
static bool
fuses(const nir_def *add, unsigned i)
{
   return is_exact_product(add->src[i]) &&
          (i == 1 || !is_exact_product(add->src[1]));
}

/* x - fract(x) is only whole if nothing is added in between. */
static bool
rounds(const nir_def *add)
{
   const nir_def *a = strip_negation(add->src[0], false).def;
   const nir_def *b = strip_negation(add->src[1], false).def;

   return (a->op == nir_op_ffract &&
           strip_negation(a->src[0], false).def == b) ||
          (b->op == nir_op_ffract && strip_negation(b->src[0], false).def == a);
}

/* Counts a use by a sum. Once sums have all the uses of a def, returns the def
 * that is below its negations.
 */
static const nir_def *
claim(struct rc_sum_node *nodes, const nir_def *def, const nir_block *block,
      bool *shared)
{
   while (def->block == block &&
          ++nodes[def->index].uses_in_sums == def->num_uses) {
      *shared |= def->num_uses > 1;
      if (def->op != nir_op_fneg)
         return def;
      def = def->src[0];
   }
   return NULL;
}

static void
visit_add(struct rc_sum_node *nodes, const nir_def *add)
{
   unsigned num_terms = 2;

   /* From the right, so that a long sum is cut near its beginning. */
   for (unsigned i = 2; i--;) {
      if (add->exact && !fuses(add, i))
         continue;

      bool shared = false;
      const nir_def *src = claim(nodes, add->src[i], add->block, &shared);
      if (!src)
         continue;

      struct rc_sum_node *node = &nodes[src->index];
      if (src->op == nir_op_fmul) {
         node->absorbed = true;
      } else if (src->op == nir_op_fadd && !shared && !src->exact &&
                 !rounds(src) &&
                 num_terms - 1 + node->num_terms <= RC_SUM_MAX_TERMS) {
         node->absorbed = true;
         num_terms += node->num_terms - 1;
      }
   }
   nodes[add->index].num_terms = num_terms;
}

const struct rc_sum_node *
rc_find_sums(struct arena *arena, const nir_shader *shader)
{
   assert(shader->valid_metadata & nir_metadata_use_counts);

   struct rc_sum_node *nodes =
      arena_array(arena, struct rc_sum_node, shader->num_defs);

   nir_foreach_block(block, nir_shader_body(shader)) {
      nir_foreach_instr(instr, block) {
         if (instr->op == nir_op_fadd)
            visit_add(nodes, instr);
      }
   }
   return nodes;
}

/* Recurses less than RC_SUM_MAX_TERMS deep. */
static void
add_terms(const struct rc_sum_node *nodes, const nir_def *add, bool negate,
          struct rc_sum *sum)
{
   for (unsigned i = 0; i < 2; i++) {
      struct rc_term term = strip_negation(add->src[i], negate);
      bool opened =
         add->exact ? fuses(add, i) : rc_sum_absorbs(nodes, term.def);

      if (opened && term.def->op == nir_op_fadd) {
         add_terms(nodes, term.def, term.negate, sum);
      } else {
         term.product = opened;
         sum->term[sum->num_terms++] = term;
      }
   }
}

void
rc_sum_flatten(const struct rc_sum_node *nodes, const nir_def *root,
               struct rc_sum *sum)
{
   sum->num_terms = 0;
   add_terms(nodes, root, false, sum);
}
