/* SPDX-License-Identifier: MIT */

/* An output cannot be read. So a value is computed straight into one only if
 * it has no other use; otherwise it is moved there, or computed again.
 */

#include "vs_from_nir.h"

struct store {
   const nir_instr *instr;
   struct vs_value *dst;
   const nir_def *def; /* below a negation */
   bool negate;
};

struct output {
   struct store store[4];
   unsigned count;
};

/* By def. */
struct store_counts {
   uint8_t uses; /* by stores, and by negations that are only stored */
   uint8_t stores;
   bool moved; /* so it is in a temporary */
};

static struct vs_value *
create_lane(struct vs_program *p, struct output *output, unsigned slot)
{
   struct vs_reg *reg = output->count ? output->store[0].dst->reg
                                      : arena_new(p->arena, struct vs_reg);
   reg->index = slot / 4;
   reg->size = ++output->count;
   return reg->member[reg->size - 1] =
             vs_value_in(p, VS_FILE_OUTPUT, reg, slot % 4);
}

static void
gather(struct vs_program *p, struct output *output, struct store_counts *counts,
       const nir_instr *instr)
{
   const nir_def *src = instr->src[0];
   bool negate = src->op == nir_op_fneg;
   const nir_def *def = negate ? src->src[0] : src;

   if (++counts[src->index].uses == src->num_uses && negate)
      counts[def->index].uses++;

   for (unsigned i = 0; i < output->count; i++) {
      if (output->store[i].instr->src[0] == src) {
         output->store[i].dst->more_lanes |= BITFIELD_BIT(instr->slot % 4);
         return;
      }
   }

   struct store *store = &output->store[output->count];
   *store =
      (struct store){instr, create_lane(p, output, instr->slot), def, negate};
   counts[def->index].stores++;
}

static bool
is_only_stored(const struct vs_translator *t, const struct store *store,
               const struct store_counts *counts)
{
   const nir_def *def = store->def;
   return counts[def->index].uses == def->num_uses &&
          def->block == t->block->nir && vs_can_compute(def, store->negate);
}

/* The stores of components of the same vector, as a mask. */
static unsigned
siblings(const struct output *output, const nir_def *def)
{
   unsigned mask = 0;
   for (unsigned i = 0; i < output->count; i++)
      mask |= (output->store[i].def->loc == def->loc) << i;
   return mask;
}

/* Whether it takes one slot, as the move would. */
static bool
is_cheap(const struct vs_translator *t, const nir_def *def, bool is_alone)
{
   if (!vs_is_sum(def))
      return is_alone && def->op != nir_op_fsat;

   struct rc_sum sum;
   vs_flatten(t, def, &sum);
   return vs_is_one_mad(&sum) || (is_alone && vs_dot_fit(t, &sum) != VS_NO_DOT);
}

/* If a component is moved anyway, its siblings are best computed beside it. */
static void
choose_moves(const struct vs_translator *t, const struct output *output,
             struct store_counts *counts)
{
   unsigned shared = 0, moves = 0;
   for (unsigned i = 0; i < output->count; i++)
      shared |= (counts[output->store[i].def->index].stores > 1) << i;

   for (unsigned i = 0; i < output->count; i++) {
      const struct store *store = &output->store[i];
      unsigned vector = siblings(output, store->def), bit = BITFIELD_BIT(i);

      if (!vs_is_computed(store->def))
         moves |= bit;
      else if (!is_only_stored(t, store, counts) ||
               (shared & bit &&
                !is_cheap(t, store->def, (vector & shared) == bit)))
         moves |= vector;
   }

   u_foreach_bit(i, moves)
      counts[output->store[i].def->index].moved = true;
}

static void
add_output(struct vs_translator *t, const struct output *output,
           const struct store_counts *counts)
{
   for (unsigned i = output->count; i--;) {
      const struct store *store = &output->store[i];
      const nir_def *def = store->def;

      if (counts[def->index].moved) {
         vs_add_move(t, store->dst, vs_read_def(t, store->instr->src[0]),
                     store->instr->loc);
      } else if (counts[def->index].stores > 1) {
         vs_add_def(t, def, store->dst, store->negate);
      } else {
         /* It is left in its place, so that its operands die early. */
         t->p->values[def->index] = store->dst;
         t->negated[def->index] = store->negate;
      }
   }
}

void
vs_add_outputs(struct vs_translator *t)
{
   struct vs_program *p = t->p;
   struct store_counts *counts =
      arena_array(p->arena, struct store_counts, p->shader->num_defs);

   struct output outputs[R300_VS_MAX_OUTPUTS];
   for (unsigned reg = 0; reg < R300_VS_MAX_OUTPUTS; reg++)
      outputs[reg].count = 0;

   nir_foreach_instr(instr, t->block->nir) {
      if (instr->op == nir_op_store_output)
         gather(p, &outputs[instr->slot / 4], counts, instr);
   }
   for (unsigned reg = 0; reg < R300_VS_MAX_OUTPUTS; reg++)
      choose_moves(t, &outputs[reg], counts);
   for (unsigned reg = R300_VS_MAX_OUTPUTS; reg--;)
      add_output(t, &outputs[reg], counts);
}
