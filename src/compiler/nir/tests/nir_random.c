/* SPDX-License-Identifier: MIT */

#include "compiler/nir/tests/nir_random.h"

#include <stdio.h>

#include "compiler/nir/nir_builder.h"
#include "util/rand.h"
#include "util/tests/unit.h"

/* The first variables, which serve both as scalars and as an array. */
#define NUM_VARIABLES NIR_RANDOM_OUTPUTS
#define MAX_VALUE 6

typedef struct {
   nir_builder b;
   uint64_t *seed;
   const nir_function *function;
   unsigned depth;
   bool in_loop;
   uint32_t counter; /* the innermost loop's */
} generator;

static uint32_t
pick(generator *g, uint32_t bound)
{
   return util_rand_below(g->seed, bound);
}

static nir_def *
clamp_value(nir_builder *b, nir_def *x, float low, float high)
{
   x = nir_fmax(b, x, nir_imm_float(b, low));
   return nir_fmin(b, x, nir_imm_float(b, high));
}

static nir_def *random_value(generator *g, unsigned depth);

static nir_array_ref
random_element(generator *g, unsigned depth)
{
   uint32_t base = pick(g, 2), stride = 1 + pick(g, 2);
   uint32_t length = (NUM_VARIABLES - 1 - base) / stride + 1;
   nir_def *index = clamp_value(&g->b, random_value(g, depth), 0, length - 1);

   return (nir_array_ref){nir_f2i(&g->b, index), base, stride, length};
}

static nir_def *
random_leaf(generator *g)
{
   nir_builder *b = &g->b;

   switch (pick(g, 6)) {
   case 0:
      return nir_imm_float(b, pick(g, 6) - 2.0f);
   case 1:
      return nir_load_input(b, pick(g, NIR_RANDOM_INPUTS));
   case 2:
      return nir_load_uniform(b, nir_type_float, pick(g, NIR_RANDOM_UNIFORMS));
   case 3:
      if (g->in_loop)
         return nir_i2f(b, nir_load_var(b, nir_type_int, g->counter));
      FALLTHROUGH;
   default:
      return nir_load_var(b, nir_type_float, pick(g, NUM_VARIABLES));
   }
}

static nir_def *
random_condition(generator *g, unsigned depth)
{
   static const nir_op tests[] = {nir_op_flt, nir_op_fge, nir_op_feq,
                                  nir_op_fneu};
   static const nir_op logic[] = {nir_op_iand, nir_op_ior, nir_op_ixor};

   bool is_logic = depth && !pick(g, 4);
   nir_def *x =
      is_logic ? random_condition(g, depth - 1) : random_value(g, depth);
   nir_def *y = is_logic ? random_condition(g, 0) : random_leaf(g);
   nir_op op = is_logic ? logic[pick(g, 3)] : tests[pick(g, 4)];

   return nir_build_alu(&g->b, op, x, y, NULL);
}

static nir_def *
random_value(generator *g, unsigned depth)
{
   nir_builder *b = &g->b;

   if (!depth--)
      return random_leaf(g);

   nir_def *x = random_value(g, depth),
           *y = random_value(g, pick(g, depth + 1));
   switch (pick(g, 16)) {
   case 0:
      return nir_bcsel(b, random_condition(g, depth), x, y);
   case 1:
      return nir_load_var_indexed(b, nir_type_float, random_element(g, depth));
   case 2:
      return nir_load_uniform_indexed(b, nir_type_float,
                                      random_element(g, depth));
   case 3:
      return nir_load_constant_indexed(b, nir_type_float,
                                       random_element(g, depth));
   case 4:
      x = nir_f2i(b, x);
      return nir_i2f(b, nir_idiv(b, x, nir_imm_int(b, 2 * pick(g, 4) - 3)));
   case 5:
   case 6:
      return nir_fsub(b, x, y);
   case 7 ... 10:
      return nir_fadd(b, x, y);
   default:
      return nir_fmul(b, x, random_leaf(g));
   }
}

static void random_statements(generator *g);

static void
random_if(generator *g)
{
   nir_if *nif = nir_push_if(&g->b, random_condition(g, 1));
   random_statements(g);
   nir_push_else(&g->b, nif);
   if (pick(g, 2))
      random_statements(g);
   nir_pop_if(&g->b, nif);
}

/* The counter steps at the top, so that a continue cannot skip it. */
static void
random_loop(generator *g)
{
   nir_builder *b = &g->b;
   generator outer = *g;
   uint32_t count = pick(g, 4);
   bool is_counted = pick(g, 3);
   nir_def *limit = is_counted
                       ? nir_imm_int(b, count)
                       : nir_f2i(b, clamp_value(b, random_leaf(g), 0, count));

   g->in_loop = true;
   g->counter = nir_variable_create(b->shader, 1);
   nir_store_var(b, g->counter, nir_imm_int(b, 0));

   nir_loop *loop = nir_push_loop(b);
   nir_def *counter = nir_load_var(b, nir_type_int, g->counter);
   nir_if *exit = nir_push_if(b, nir_ige(b, counter, limit));
   nir_jump(b, nir_op_break);
   nir_pop_if(b, exit);

   /* Some counters follow no formula. */
   nir_def *next = nir_iadd(b, counter, nir_imm_int(b, 1));
   if (!pick(g, 4))
      next = nir_bcsel(b, nir_ieq(b, counter, nir_imm_int(b, 0)),
                       nir_imm_int(b, 1), next);
   nir_store_var(b, g->counter, next);
   random_statements(g);
   nir_pop_loop(b, loop);

   /* Half the time, say what a front end would know. */
   bool is_exact = is_counted && b->cursor.block->preds.count == 1;
   nir_foreach_block(block, &loop->body)
      is_exact &= !block->last || block->last->op != nir_op_return;
   if (pick(g, 2))
      loop->info =
         (nir_loop_info){is_exact ? nir_trips_exact : nir_trips_bounded, count};

   if (pick(g, 2)) {
      nir_def *last = nir_load_var(b, nir_type_int, g->counter);
      last = nir_bcsel(b, random_condition(g, 0), last, limit);
      nir_store_var(b, pick(g, NUM_VARIABLES), nir_i2f(b, last));
   }

   g->in_loop = outer.in_loop;
   g->counter = outer.counter;
}

static void
random_call(generator *g)
{
   const nir_shader *shader = g->b.shader;
   uint32_t callee = g->function->index + 1 + pick(g, 2);

   if (callee < shader->functions.count)
      nir_call(&g->b, shader->functions.data[callee]);
}

static void
random_store(generator *g, bool indexed)
{
   nir_def *value = random_value(g, pick(g, 4));

   value = clamp_value(&g->b, value, -MAX_VALUE, MAX_VALUE);
   if (indexed)
      nir_store_var_indexed(&g->b, random_element(g, 0), value);
   else
      nir_store_var(&g->b, pick(g, NUM_VARIABLES), value);
}

static void
random_kill(generator *g)
{
   static const nir_op kills[] = {nir_op_discard, nir_op_demote,
                                  nir_op_terminate};
   nir_def *condition = g->depth > 2 && pick(g, 2) ? nir_imm_bool(&g->b, true)
                                                   : random_condition(g, 1);

   nir_kill_if(&g->b, kills[pick(g, 3)], condition);
}

static void
random_statements(generator *g)
{
   g->depth++;
   for (unsigned count = pick(g, 4) + (g->depth == 1); count; count--) {
      unsigned kind = pick(g, g->depth < 5 ? 40 : 20);
      if (kind == 0)
         random_kill(g);
      else if (kind < 4)
         random_call(g);
      else if (kind < 20)
         random_store(g, kind < 7);
      else if (kind < 33)
         random_if(g);
      else
         random_loop(g);
   }

   unsigned jump = pick(g, 8);
   if (g->in_loop && jump < 3)
      nir_jump(&g->b, jump ? nir_op_break : nir_op_continue);
   else if (g->function->index && jump < 5 && jump >= 3)
      nir_jump(&g->b, nir_op_return);
   g->depth--;
}

nir_shader *
nir_random_shader(struct arena *arena, uint64_t *seed)
{
   static const float data[] = {3, -1, 4, 1, -5, 2, 6, 0};
   nir_shader *shader = nir_shader_create(arena, MESA_SHADER_FRAGMENT);
   generator g = {{shader}, seed};
   nir_builder *b = &g.b;

   nir_variable_create(shader, NUM_VARIABLES);
   nir_add_constant_data(shader, data, ARRAY_SIZE(data));
   for (unsigned count = pick(&g, 3); count; count--)
      nir_function_create(shader);

   nir_foreach_function(function, shader) {
      g.function = function;
      nir_builder_move(b, nir_after_cf_list(&function->body));

      for (unsigned i = 0; !function->index && i < NUM_VARIABLES; i++)
         nir_store_var(b, i,
                       i < NIR_RANDOM_INPUTS ? nir_load_input(b, i)
                                             : nir_imm_float(b, 1));
      random_statements(&g);
      for (unsigned i = 0; !function->index && i < NUM_VARIABLES; i++)
         nir_store_output(b, i, nir_load_var(b, nir_type_float, i));
   }
   return shader;
}

nir_random_data
nir_random_inputs(uint64_t *seed)
{
   nir_random_data data;

   for (unsigned i = 0; i < NIR_RANDOM_INPUTS; i++)
      data.inputs[i] = util_rand_below(seed, 7) - 3.0f;
   for (unsigned i = 0; i < NIR_RANDOM_UNIFORMS; i++)
      data.uniforms[i] = util_rand_below(seed, 7) - 3.0f;
   return data;
}

static nir_interp_status
run(const nir_shader *shader, const nir_random_data *data, float *outputs)
{
   nir_interp_io io = {data->inputs, outputs, data->uniforms,
                       .max_steps = 1000000};
   return nir_interp_run(nir_interp_create(shader->arena, shader), &io);
}

static void
fail_with(const nir_shader *before, const nir_shader *after, const char *why)
{
   struct strbuf text = {before->arena};

   nir_print(before, &text);
   nir_print(after, &text);
   fputs(strbuf_str(&text), stderr);
   fail_msg("%s", why);
}

void
nir_assert_same_results(const nir_shader *before, const nir_shader *after,
                        const nir_random_data *data)
{
   float expected[NIR_RANDOM_OUTPUTS] = {0}, got[NIR_RANDOM_OUTPUTS] = {0};

   assert_non_null(after);
   if (nir_validate(after))
      fail_with(before, after, nir_validate(after));

   nir_interp_status status = run(before, data, expected);
   assert_int_not_equal(status, NIR_INTERP_OUT_OF_STEPS);
   if (run(after, data, got) != status)
      fail_with(before, after, "the two end differently");

   for (unsigned i = 0; i < NIR_RANDOM_OUTPUTS && status == NIR_INTERP_DONE;
        i++) {
      if (got[i] != expected[i])
         fail_with(before, after, "an output differs");
   }
}
