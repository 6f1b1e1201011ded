/* SPDX-License-Identifier: MIT */

/* A rule's variables get random leaves, of every range and rank that conditions
 * ask about. The pattern is emitted as it stands, and run beside its
 * replacement.
 */

#include "compiler/nir/tests/nir_rule_check.h"

#include <math.h>

#include "compiler/nir/nir_interp.h"
#include "compiler/nir/nir_private.h"
#include "util/rand.h"
#include "util/tests/unit.h"

#define MAX_VARIABLES 8
#define TRIALS 100 /* in which the rule applies, if that many can be found */
#define MAX_ATTEMPTS 3000

typedef struct {
   nir_builder b;
   uint64_t *seed;
   const nir_pattern_node *next;
   nir_def *variables[MAX_VARIABLES];
   nir_type open_type; /* what `any` stands for; void if it is not known yet */
} trial;

static float
random_number(uint64_t *seed)
{
   static const float edges[] = {0,  1, -1, 0.5f,  -0.5f, 2,
                                 -2, 3, 4,  0.25f, 1.5f,  -7};

   return util_rand_below(seed, 4)
             ? edges[util_rand_below(seed, ARRAY_SIZE(edges))]
             : util_rand_unit(seed) * 8 - 4;
}

static void
load_unit_vector(trial *t, nir_def *vector[3])
{
   nir_builder *b = &t->b;
   unsigned first = util_rand_below(t->seed, 2);

   for (unsigned i = 0; i < 3; i++)
      vector[i] = nir_load_input(b, first + i);

   nir_def *scale = nir_frsq(b, nir_fdot(b, 3, vector, vector));
   for (unsigned i = 0; i < 3; i++)
      vector[i] = nir_fmul(b, vector[i], scale);
}

/* Some are spoilt by a repeated component, or have one too few. */
static nir_def *
random_cosine(trial *t)
{
   nir_def *x[3], *y[3];

   load_unit_vector(t, x);
   load_unit_vector(t, y);
   for (unsigned i = util_rand_below(t->seed, 2) * 3; i < 3; i++)
      y[i] = nir_imm_float(&t->b, util_rand_unit(t->seed));
   if (!util_rand_below(t->seed, 4))
      x[0] = x[1], y[0] = y[1];
   return nir_fdot(&t->b, 2 + util_rand_below(t->seed, 2), x, y);
}

static nir_def *
random_float(trial *t, unsigned slot)
{
   nir_builder *b = &t->b;

   if (!util_rand_below(t->seed, 6))
      return random_cosine(t);

   nir_def *x = util_rand_below(t->seed, 4)
                   ? nir_load_input(b, slot)
                   : nir_load_uniform(b, nir_type_float, slot);

   for (unsigned steps = util_rand_below(t->seed, 3); steps; steps--) {
      static const nir_op shapers[] = {nir_op_fabs,  nir_op_fneg,
                                       nir_op_fsat,  nir_op_ffloor,
                                       nir_op_fsign, nir_op_fsin};
      x = nir_build_alu(b,
                        shapers[util_rand_below(t->seed, ARRAY_SIZE(shapers))],
                        x, NULL, NULL);
   }
   return x;
}

static nir_def *
build_leaf(trial *t, const nir_pattern_node *node, nir_type type)
{
   nir_builder *b = &t->b;

   if (!node->variable)
      return nir_convert(b, nir_imm_float(b, node->literal), node->type);

   assert_in_range(node->variable, 1, MAX_VARIABLES);
   nir_def **value = &t->variables[node->variable - 1];
   if (!*value) {
      bool is_constant =
         node->op == nir_op_const || !util_rand_below(t->seed, 5);
      *value =
         nir_convert(b,
                     is_constant ? nir_imm_float(b, random_number(t->seed))
                                 : random_float(t, node->variable - 1),
                     type);
      (*value)->num_uses = 1 + util_rand_below(t->seed, 3);
   }
   return *value;
}

/* Returns NULL if the choice of the open type does not suit the rule. */
static nir_def *
build_pattern(trial *t)
{
   const nir_pattern_node *node = t->next++;
   nir_type type = node->type == nir_type_any ? t->open_type : node->type;

   if (!nir_op_is_alu(node->op)) {
      nir_def *leaf = build_leaf(t, node, type);
      return leaf->type == type ? leaf : NULL;
   }

   const nir_op_info *info = &nir_op_infos[node->op];
   nir_instr model = {.op = node->op, .num_srcs = info->num_srcs};
   nir_def *src[3] = {0};

   for (unsigned i = 0; i < info->num_srcs; i++) {
      if (!(src[i] = build_pattern(t)))
         return NULL;
   }

   model.type = info->type == nir_type_any ? type : info->type;
   if (model.type != type || (node->op == nir_op_bcsel &&
                              (src[1]->type != type || src[2]->type != type)))
      return NULL;
   return nir_builder_emit(&t->b, &model, src);
}

/* Every step is an output, so that undefined arithmetic can be told. */
static unsigned
store_results(nir_builder *b, nir_def *pattern, nir_def *replacement)
{
   unsigned slot = 0;

   assert_int_equal(pattern->type, replacement->type);
   nir_store_output(b, slot++, nir_convert(b, replacement, nir_type_float));
   nir_store_output(b, slot++, nir_convert(b, pattern, nir_type_float));
   for (nir_instr *step = pattern->prev; step; step = step->prev) {
      if (step->type == nir_type_float)
         nir_store_output(b, slot++, step);
   }
   return slot;
}

static void
compare_results(const nir_rule_case *rule, trial *t, unsigned num_outputs)
{
   nir_shader *shader = t->b.shader;
   nir_interp *interp = nir_interp_create(shader->arena, shader);
   float inputs[MAX_VARIABLES];
   float *outputs = arena_array(shader->arena, float, num_outputs);

   for (unsigned run = 0; run < 8; run++) {
      for (unsigned i = 0; i < MAX_VARIABLES; i++)
         inputs[i] = random_number(t->seed);
      nir_interp_run(interp, &(nir_interp_io){inputs, outputs, inputs});

      bool is_defined = true;
      for (unsigned i = 1; i < num_outputs; i++)
         is_defined &= isfinite(outputs[i]);

      float tolerance = rule->exact ? 0 : 1e-4f * (1 + fabsf(outputs[1]));
      if (is_defined && !(fabsf(outputs[0] - outputs[1]) <= tolerance))
         fail_msg("%s turns %.9g into %.9g", rule->text, outputs[1],
                  outputs[0]);
   }
}

static bool
try_rule(const nir_rule_case *rule, const void *lower_data, uint64_t *seed)
{
   struct arena arena = {0};
   nir_shader *shader =
      nir_shader_create(&arena, util_rand_below(seed, MESA_SHADER_STAGES));
   trial t = {
      nir_builder_at(shader, nir_after_cf_list(nir_shader_body(shader))),
      seed,
      rule->pattern,
      .open_type = nir_type_float + util_rand_below(seed, 3),
   };
   t.b.lower_data = lower_data;

   nir_def *pattern = build_pattern(&t);

   /* Only this rule is on trial, so no inexact one may follow it up. */
   t.b.exact = rule->exact;
   nir_def *replacement =
      pattern ? rule->apply(&t.b, pattern->op, pattern->src) : NULL;
   if (replacement) {
      t.b.exact = true;
      shader->stage = MESA_SHADER_VERTEX; /* which has outputs enough */
      compare_results(rule, &t, store_results(&t.b, pattern, replacement));
      assert_null(nir_validate(shader));
   }

   arena_finish(&arena);
   return replacement;
}

void
nir_check_rules(const nir_rule_case *cases, const void *lower_data)
{
   for (const nir_rule_case *rule = cases; rule->text; rule++) {
      uint64_t seed = 1;
      unsigned applied = 0;

      for (unsigned i = 0; i < MAX_ATTEMPTS && applied < TRIALS; i++)
         applied += try_rule(rule, lower_data, &seed);
      if (!applied)
         fail_msg("%s never applies", rule->text);
   }
}
