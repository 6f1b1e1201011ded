/* SPDX-License-Identifier: MIT */

/* Programs at the edges: those that explode are refused in bounded memory,
 * large ones take memory in proportion, and division is exact where it is
 * promised.
 */

#include "compiler/nir/nir_builder.h"
#include "compiler/nir/nir_passes.h"
#include "util/rand.h"
#include "util/tests/unit.h"

static nir_builder
begin_shader(struct arena *arena)
{
   nir_shader *shader = nir_shader_create(arena, MESA_SHADER_FRAGMENT);
   return nir_builder_at(shader, nir_after_cf_list(nir_shader_body(shader)));
}

static void
assert_refused(nir_shader *shader, const char *reason)
{
   struct diag_log log = {shader->arena};

   assert_null(nir_optimize(shader->arena, shader, &(nir_options){&log}));
   assert_int_equal(log.messages.count, 1);
   assert_non_null(strstr(log.messages.data[0].text, reason));
   assert_in_range(shader->arena->size, 0, 128 << 20);
   arena_finish(shader->arena);
}

static void
test_inlining_explosion(void **state)
{
   struct arena arena = {0};
   nir_builder b = begin_shader(&arena);
   uint32_t x = nir_variable_create(b.shader, 1);

   nir_store_var(&b, x, nir_load_input(&b, 0));
   for (unsigned level = 0; level < 60; level++) {
      nir_function *callee = nir_function_create(b.shader);
      nir_call(&b, callee);
      nir_call(&b, callee);
      nir_builder_move(&b, nir_after_cf_list(&callee->body));
   }
   nir_store_var(&b, x, nir_fsin(&b, nir_load_var(&b, nir_type_float, x)));

   assert_refused(b.shader, "operations");
}

static void
test_unrolling_explosion(void **state)
{
   struct arena arena = {0};
   nir_builder b = begin_shader(&arena);
   nir_def *x = nir_load_input(&b, 0);
   nir_loop *loop = nir_push_loop(&b);

   loop->info = (nir_loop_info){nir_trips_bounded, UINT32_MAX};
   loop->unroll = true;
   nir_push_if(&b, nir_flt(&b, x, nir_imm_float(&b, 0)));
   nir_jump(&b, nir_op_break);

   assert_refused(b.shader, "operations");
}

static void
test_deep_nesting(void **state)
{
   struct arena arena = {0};
   nir_builder b = begin_shader(&arena);
   nir_def *condition =
      nir_flt(&b, nir_load_input(&b, 0), nir_imm_float(&b, 0));

   for (unsigned level = 0; level < 2 * NIR_MAX_NESTING; level++)
      nir_push_if(&b, condition);

   assert_refused(b.shader, "inside each other");
}

/* for (i = 0; i < length; i++) a[i] = x = sin(x); */
static size_t
memory_to_fill_array(uint32_t length)
{
   struct arena arena = {0};
   struct diag_log log = {&arena};
   nir_builder b = begin_shader(&arena);
   uint32_t i = nir_variable_create(b.shader, 1);
   uint32_t x = nir_variable_create(b.shader, 1);
   uint32_t array = nir_variable_create(b.shader, length);

   nir_store_var(&b, i, nir_imm_int(&b, 0));
   nir_store_var(&b, x, nir_load_input(&b, 0));

   nir_loop *loop = nir_push_loop(&b);
   nir_def *index = nir_load_var(&b, nir_type_int, i);
   nir_if *exit = nir_push_if(&b, nir_ige(&b, index, nir_imm_int(&b, length)));
   nir_jump(&b, nir_op_break);
   nir_pop_if(&b, exit);

   nir_def *value = nir_fsin(&b, nir_load_var(&b, nir_type_float, x));
   nir_store_var(&b, x, value);
   nir_store_var_indexed(&b, (nir_array_ref){index, array, 1, length}, value);
   nir_store_var(&b, i, nir_iadd(&b, index, nir_imm_int(&b, 1)));
   nir_pop_loop(&b, loop);
   loop->info = (nir_loop_info){nir_trips_exact, length};
   nir_store_output(&b, 0,
                    nir_load_var(&b, nir_type_float, array + length - 1));

   nir_options options = {&log, .max_indexing_unroll_instrs = 100000};
   nir_shader *shader = nir_optimize(&arena, b.shader, &options);
   assert_int_equal(nir_cf_list_cost(nir_shader_body(shader)).alu, length);

   size_t size = arena.size;
   arena_finish(&arena);
   return size;
}

/* The arena grows in steps, so this allows twice the factor. */
static void
test_unrolling_is_linear(void **state)
{
   assert_true(memory_to_fill_array(8000) < 20 * memory_to_fill_array(800));
}

/* Runs straight-line code as a chip that truncates after every step would. */
static float
run_truncating(const nir_shader *shader, const float *inputs,
               unsigned mantissa_bits, nir_const_value *values)
{
   uint32_t kept = ~BITFIELD_MASK(23 - mantissa_bits);

   util_dynarray_foreach(&shader->constants, constant)
      values[(*constant)->index].u32 = (*constant)->value.u32 & kept;

   const nir_instr *instr = nir_first_block(nir_shader_body(shader))->first;
   for (; instr->op != nir_op_store_output; instr = instr->next) {
      nir_const_value src[3] = {0}, *result = &values[instr->index];

      for (unsigned i = 0; i < instr->num_srcs; i++)
         src[i] = values[instr->src[i]->index];
      *result = instr->op == nir_op_load_input
                   ? (nir_const_value){inputs[instr->slot]}
                   : nir_eval_alu(instr->op, src);
      if (instr->type == nir_type_float)
         result->u32 &= kept;
   }
   return values[instr->src[0]->index].f32;
}

static void
check_division(unsigned mantissa_bits, uint32_t limit)
{
   struct arena arena = {0};
   nir_builder b = begin_shader(&arena);
   nir_def *x = nir_f2i(&b, nir_load_input(&b, 0));
   nir_def *y = nir_f2i(&b, nir_load_input(&b, 1));
   uint64_t seed = 1;

   nir_store_output(&b, 0, nir_i2f(&b, nir_idiv(&b, x, y)));
   nir_lower_int_to_float(b.shader, mantissa_bits);
   nir_const_value *values =
      arena_array(&arena, nir_const_value, b.shader->num_defs);

   /* At a multiple of the divisor and just below one, errors show soonest. */
   for (unsigned i = 0; i < 100000; i++) {
      int32_t divisor = 1 + util_rand_below(&seed, (limit >> i % 15) - 1);
      int32_t dividend =
         util_rand_below(&seed, limit) / divisor * divisor - (i & 1);

      dividend = i & 2 ? -dividend : dividend;
      divisor = i & 4 ? -divisor : divisor;
      float got = run_truncating(b.shader, (float[]){dividend, divisor},
                                 mantissa_bits, values);
      assert_int_equal((int32_t)got, dividend / divisor);
   }
   arena_finish(&arena);
}

static void
test_division_is_exact(void **state)
{
   check_division(16, 1 << 16);
   check_division(23, 1 << 21);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_inlining_explosion),
      cmocka_unit_test(test_unrolling_explosion),
      cmocka_unit_test(test_deep_nesting),
      cmocka_unit_test(test_unrolling_is_linear),
      cmocka_unit_test(test_division_is_exact),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
