/* SPDX-License-Identifier: MIT */

/* Random edits of random programs. Each edit changes the blocks and edges but
 * not the meaning, so it must leave a valid program with the same results.
 */

#include "compiler/nir/nir_builder.h"
#include "compiler/nir/nir_passes.h"
#include "compiler/nir/tests/nir_random.h"
#include "util/rand.h"
#include "util/tests/unit.h"

typedef struct {
   nir_shader *shader;
   uint64_t seed;
} editor;

static uint32_t
pick(editor *e, uint32_t bound)
{
   return util_rand_below(&e->seed, bound);
}

static nir_cursor
random_cursor_in(editor *e, nir_block *block, nir_instr *from)
{
   nir_cursor cursor = {block, from};

   while (cursor.next && !nir_op_is_jump(cursor.next->op) && pick(e, 4))
      cursor.next = cursor.next->next;
   return cursor;
}

static nir_cursor
random_cursor(editor *e)
{
   nir_block *chosen = NULL;
   unsigned seen = 0;

   nir_foreach_block(block, nir_shader_body(e->shader)) {
      if (!pick(e, ++seen))
         chosen = block;
   }
   return random_cursor_in(e, chosen, nir_before_block(chosen).next);
}

/* In the same list, and not before `begin`. */
static nir_cursor
random_cursor_from(editor *e, nir_cursor begin)
{
   while (begin.block->cf_node.next && pick(e, 2))
      begin = nir_after_cf_node(begin.block->cf_node.next);
   return random_cursor_in(e, begin.block, begin.next);
}

static nir_def *
imm_bool(editor *e, bool value)
{
   return nir_constant(e->shader, nir_type_bool,
                       (nir_const_value){.u32 = value});
}

static void
insert_somehow(editor *e, nir_cursor cursor, nir_cf_node *node)
{
   nir_cf_node *block = &cursor.block->cf_node;
   unsigned how = pick(e, 5);

   if (how == 0)
      nir_cf_node_insert_begin(e->shader, block->list, node);
   else if (how == 1)
      nir_cf_node_insert_end(e->shader, block->list, node);
   else if (how == 2)
      nir_cf_node_insert_before(e->shader, block, node);
   else if (how == 3 && block->prev)
      nir_cf_node_insert_after(e->shader, block->prev, node);
   else
      nir_cf_node_insert(e->shader, cursor, node);
}

/* A jump that is never taken adds an edge, and with it sources to phis. */
static nir_cf_node *
insert_idle_if(editor *e)
{
   nir_if *nif = nir_if_create(e->shader, imm_bool(e, false));

   insert_somehow(e, random_cursor(e), &nif->cf_node);
   if (nir_enclosing_loop(&nif->cf_node)) {
      nir_builder b =
         nir_builder_at(e->shader, nir_after_cf_list(&nif->then_list));
      nir_jump(&b, pick(e, 2) ? nir_op_break : nir_op_continue);
   }
   return &nif->cf_node;
}

static nir_cf_node *
insert_idle_loop(editor *e)
{
   nir_builder b = nir_builder_at(e->shader, random_cursor(e));
   nir_loop *loop = nir_push_loop(&b);

   nir_jump(&b, nir_op_break);
   return &loop->cf_node;
}

/* A jump that is extracted loses its phis' sources, so those stay put. */
static bool
jumps_out(nir_cursor begin, nir_cursor end)
{
   nir_loop *loop = nir_enclosing_loop(&begin.block->cf_node);

   for (nir_block *block = begin.block; block != end.block;
        block = nir_block_cf_tree_next(block)) {
      if (nir_block_jump(block) && nir_enclosing_loop(&block->cf_node) == loop)
         return true;
   }
   return false;
}

static void
redirect_uses(nir_shader *shader, nir_def *const *remap, uint32_t count)
{
   nir_foreach_block(block, nir_shader_body(shader)) {
      nir_if *nif = nir_block_following_if(block);
      if (nif && nif->condition->index < count && remap[nif->condition->index])
         nif->condition = remap[nif->condition->index];

      nir_foreach_instr(instr, block) {
         for (unsigned i = 0; i < instr->num_srcs; i++) {
            if (instr->src[i]->index < count && remap[instr->src[i]->index])
               instr->src[i] = remap[instr->src[i]->index];
         }
      }
   }
}

static void
extract_and_put_back(editor *e, bool as_clone)
{
   nir_cursor begin = random_cursor(e), end = random_cursor_from(e, begin);
   if (jumps_out(begin, end))
      return;

   nir_cf_list *list = nir_cf_extract(e->shader, begin, end);
   uint32_t count = e->shader->num_defs;
   nir_def **remap = arena_array(e->shader->arena, nir_def *, count);

   if (as_clone)
      list = nir_cf_list_clone(e->shader, list, remap);
   nir_cf_reinsert(e->shader, list, (nir_cursor){begin.block, end.next});
   redirect_uses(e->shader, remap, count);
}

static void
edit(editor *e)
{
   unsigned kind = pick(e, 4);

   if (kind < 2) {
      extract_and_put_back(e, kind);
      return;
   }

   nir_cf_node *node = kind == 2 ? insert_idle_if(e) : insert_idle_loop(e);
   if (pick(e, 2)) {
      assert_null(nir_validate(e->shader));
      nir_cf_node_remove(e->shader, node);
   }
}

/* Outputs must stay in the last block, so variables stand in for them. */
static nir_shader *
editable_copy(const nir_shader *source, const nir_options *options)
{
   nir_shader *shader = nir_optimize(source->arena, source, options);

   nir_variable_create(shader, NIR_RANDOM_OUTPUTS);
   shader->has_op[nir_op_store_var] = true;
   nir_foreach_instr(instr, nir_last_block(nir_shader_body(shader))) {
      if (instr->op == nir_op_store_output)
         instr->op = nir_op_store_var;
   }
   return shader;
}

static void
check_results(editor *e, const nir_shader *source)
{
   nir_cf_list *body = nir_shader_body(e->shader);
   nir_builder b = nir_builder_at(e->shader, nir_after_cf_list(body));
   nir_instr *last = b.cursor.block->last;
   nir_random_data data = nir_random_inputs(&e->seed);

   for (unsigned i = 0; i < NIR_RANDOM_OUTPUTS; i++)
      nir_store_output(&b, i, nir_load_var(&b, nir_type_float, i));
   nir_assert_same_results(source, e->shader, &data);

   while (b.cursor.block->last != last)
      nir_instr_remove(e->shader, b.cursor.block->last);
}

static void
test_random_edits(void **state)
{
   for (uint64_t program = 0; program < 150; program++) {
      struct arena arena = {0};
      struct diag_log log = {&arena};
      editor e = {.seed = program};
      nir_shader *source = nir_random_shader(&arena, &e.seed);

      e.shader = editable_copy(source, &(nir_options){&log});
      for (unsigned i = 0; i < 20; i++) {
         edit(&e);
         nir_metadata_require(e.shader, pick(&e, 8));
         assert_null(nir_validate(e.shader));
         check_results(&e, source);
      }
      arena_finish(&arena);
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {cmocka_unit_test(test_random_edits)};
   return cmocka_run_group_tests(tests, NULL, NULL);
}
