/* SPDX-License-Identifier: MIT */

/* Composes linear maps, so that projection * (modelview * v) costs the vertex
 * unit one matrix, and the preshader multiplies the two.
 *
 * A def that is a linear function of at most four varying scalars can be one
 * dot product, however it was written. That pays unless the steps on the way
 * are needed anyway, so each step's cost is shared among its users.
 */

#include "compiler/nir/nir_builder.h"
#include "compiler/nir/nir_passes.h"

#include "vs_nir.h"

#define MAX_VARIABLES 4

/* A dot product has a slot to itself. Most other operations are on three lanes.
 */
#define DOT_COST 240
#define LANE_COST (DOT_COST / 3)

struct shape {
   const nir_def *def;
   struct shape *src[2]; /* NULL for a source that is not linear */
   uint8_t coefficients; /* a bit for each source that is one */

   const nir_def *variables[MAX_VARIABLES];
   uint8_t num_variables;
   bool has_offset;
   bool simplifies; /* multiplying it out would merge coefficients */

   uint32_t cost; /* with its share of what its sources cost */
   uint32_t lost_uses;
   bool compose, needs_form;
   struct form *form;
};

/* offset + the sum of coefficient * variable */
struct form {
   nir_def *variables[MAX_VARIABLES], *coefficients[MAX_VARIABLES], *offset;
   unsigned num_variables;
};

struct composer {
   struct shape **shapes; /* by def; NULL for one that is not linear */
   nir_rank rank;
};

static bool
is_coefficient(const struct composer *c, const nir_def *def)
{
   return def->rank <= c->rank;
}

static bool
is_computed_scalar(const struct composer *c, const nir_def *def)
{
   if (def->op == nir_op_fneg)
      def = def->src[0];
   return def->op != nir_op_load_input && !is_coefficient(c, def) &&
          !c->shapes[def->index];
}

/* A sum of two variables is better taken as one. */
static bool
is_linear(const struct composer *c, const nir_def *def)
{
   if (def->op == nir_op_fmul)
      return is_coefficient(c, def->src[0]) != is_coefficient(c, def->src[1]);
   if (def->op == nir_op_fadd && is_computed_scalar(c, def->src[0]) &&
       is_computed_scalar(c, def->src[1]))
      return false;
   return (def->op == nir_op_fadd || def->op == nir_op_fneg) &&
          !is_coefficient(c, def);
}

static bool
add_variable(struct shape *shape, const nir_def *variable)
{
   for (unsigned i = 0; i < shape->num_variables; i++) {
      if (shape->variables[i] == variable)
         return shape->simplifies = true;
   }
   if (shape->num_variables == MAX_VARIABLES)
      return false;

   shape->variables[shape->num_variables++] = variable;
   return true;
}

static void
add_offset(struct shape *shape, bool has_offset)
{
   shape->simplifies |= shape->has_offset && has_offset;
   shape->has_offset |= has_offset;
}

/* Looking through a + b into its users would double their variables. */
static bool
is_vector_sum(const struct shape *shape)
{
   if (shape->num_variables != 2 || shape->def->num_uses == 1)
      return false;

   const nir_def *x = shape->variables[0], *y = shape->variables[1];
   return x->op == nir_op_load_input && y->op == nir_op_load_input
             ? x->slot / 4 != y->slot / 4
             : x->loc != y->loc;
}

static bool
add_source(const struct composer *c, struct shape *shape, unsigned s)
{
   const nir_def *def = shape->def->src[s];
   struct shape *src = c->shapes[def->index];

   if (is_coefficient(c, def)) {
      shape->coefficients |= BITFIELD_BIT(s);
      add_offset(shape, shape->def->op == nir_op_fadd);
      return true;
   }
   if (!src || is_vector_sum(src))
      return add_variable(shape, def);

   shape->src[s] = src;
   shape->simplifies |=
      src->simplifies || (shape->def->op == nir_op_fmul && src->cost);
   add_offset(shape, src->has_offset);
   shape->cost += src->cost / MAX2(def->num_uses, 1u);
   for (unsigned i = 0; i < src->num_variables; i++) {
      if (!add_variable(shape, src->variables[i]))
         return false;
   }
   return true;
}

static bool
is_product(const nir_def *def)
{
   return (def->op == nir_op_fneg ? def->src[0] : def)->op == nir_op_fmul;
}

/* An add is free after a multiply. */
static unsigned
own_cost(const nir_def *def)
{
   return def->op == nir_op_fmul ||
                (def->op == nir_op_fadd && !is_product(def->src[0]) &&
                 !is_product(def->src[1]))
             ? LANE_COST
             : 0;
}

/* An offset and a coefficient seldom fit one constant register. */
static unsigned
composed_cost(const struct shape *shape)
{
   if (shape->num_variables == 1)
      return shape->has_offset ? LANE_COST * 3 / 2 : LANE_COST;

   unsigned terms = shape->num_variables + shape->has_offset;
   return terms > 4 ? DOT_COST + LANE_COST : MIN2(terms * LANE_COST, DOT_COST);
}

/* Returns whether the def is cheaper composed. */
static bool
find_shape(struct composer *c, struct arena *arena, const nir_def *def)
{
   struct shape shape = {.def = def, .cost = own_cost(def)};
   for (unsigned s = 0; s < def->num_srcs; s++) {
      if (!add_source(c, &shape, s))
         return false;
   }

   if (!def->exact && composed_cost(&shape) < shape.cost) {
      shape.cost = composed_cost(&shape);
      shape.compose = shape.simplifies;
   }
   c->shapes[def->index] = arena_memdup(arena, &shape, sizeof(shape));
   return shape.compose;
}

/* Drops the compositions that only serve others, and marks the defs whose
 * coefficients are needed.
 */
static void
settle(struct shape *shape)
{
   bool dead = shape->lost_uses == shape->def->num_uses;
   shape->compose &= !dead;
   shape->needs_form |= shape->compose;

   for (unsigned s = 0; s < 2; s++) {
      if (shape->src[s]) {
         shape->src[s]->lost_uses += dead || shape->compose;
         shape->src[s]->needs_form |= shape->needs_form;
      }
   }
}

/* In these, NULL is 0 as a term and 1 as a factor: most are one or the other.
 */
static nir_def *
add(nir_builder *b, nir_def *x, nir_def *y)
{
   return x && y ? nir_fadd(b, x, y) : x ? x : y;
}

static nir_def *
multiply(nir_builder *b, nir_def *x, nir_def *y)
{
   return x && y ? nir_fmul(b, x, y) : x ? x : y;
}

static nir_def *
or_one(nir_builder *b, nir_def *factor)
{
   return factor ? factor : nir_imm_float(b, 1);
}

static void
add_term(nir_builder *b, struct form *form, nir_def *coefficient,
         nir_def *variable)
{
   for (unsigned i = 0; i < form->num_variables; i++) {
      if (form->variables[i] == variable) {
         nir_def *before = or_one(b, form->coefficients[i]);
         form->coefficients[i] = nir_fadd(b, before, or_one(b, coefficient));
         return;
      }
   }
   form->variables[form->num_variables] = variable;
   form->coefficients[form->num_variables++] = coefficient;
}

static void
add_scaled(nir_builder *b, struct form *form, const struct form *src,
           nir_def *scale)
{
   for (unsigned i = 0; i < src->num_variables; i++)
      add_term(b, form, multiply(b, scale, src->coefficients[i]),
               src->variables[i]);
   if (src->offset)
      form->offset = add(b, form->offset, multiply(b, scale, src->offset));
}

static struct form *
build_form(nir_builder *b, const struct shape *shape, const nir_instr *instr)
{
   struct form *form = arena_new(b->shader->arena, struct form);

   for (unsigned s = 0; s < instr->num_srcs; s++) {
      if (shape->coefficients & BITFIELD_BIT(s)) {
         if (instr->op == nir_op_fadd)
            form->offset = add(b, form->offset, instr->src[s]);
         continue;
      }

      nir_def *scale = instr->op == nir_op_fmul   ? instr->src[!s]
                       : instr->op == nir_op_fneg ? nir_imm_float(b, -1)
                                                  : NULL;
      if (shape->src[s])
         add_scaled(b, form, shape->src[s]->form, scale);
      else
         add_term(b, form, scale, instr->src[s]);
   }
   return form;
}

static nir_def *
compose(nir_builder *b, nir_instr *instr, void *data)
{
   const struct composer *c = data;
   struct shape *shape = c->shapes[instr->index];
   if (!shape || !shape->needs_form)
      return NULL;

   b->exact = false;
   struct form *form = shape->form = build_form(b, shape, instr);
   b->exact = instr->exact;
   if (!shape->compose)
      return NULL;

   nir_def *sum = NULL;
   for (unsigned i = 0; i < form->num_variables; i++)
      sum = add(b, sum, multiply(b, form->coefficients[i], form->variables[i]));
   return add(b, sum, form->offset);
}

bool
vs_nir_compose_linear_maps(nir_shader *shader, nir_rank rank)
{
   nir_metadata_require(shader, nir_metadata_use_counts);
   struct composer c = {
      .shapes = arena_array(shader->arena, struct shape *, shader->num_defs),
      .rank = rank,
   };

   bool pays = false;
   nir_foreach_block(block, nir_shader_body(shader)) {
      nir_foreach_instr(instr, block) {
         if (is_linear(&c, instr))
            pays |= find_shape(&c, shader->arena, instr);
      }
   }
   if (!pays)
      return false;

   nir_foreach_block_reverse(block, nir_shader_body(shader)) {
      nir_foreach_instr_reverse(instr, block) {
         if (c.shapes[instr->index])
            settle(c.shapes[instr->index]);
      }
   }
   nir_shader_instructions_pass(
      shader, &(nir_instr_pass){.instr = compose, .data = &c});
   nir_opt_dce(shader);
   return true;
}
