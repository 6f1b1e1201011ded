/* SPDX-License-Identifier: MIT */

/* Runs a shader for all vertices or fragments at once. What depends on an input
 * or a texture is unknown, and a branch on it goes both ways. So a loop runs
 * for as long as any invocation could stay in it.
 */

#include "rc_loop_counter.h"

#include "compiler/nir/nir_passes.h"

/* After this many passes, a loop that data may have ended is not followed. */
#define MAX_SPECULATIVE_PASSES 131072

#define UNCOUNTED UINT32_MAX

#define QUOTE(x) #x
#define QUOTE_VALUE(x) QUOTE(x)

struct value {
   nir_const_value bits;
   bool known;
   bool tests_counter; /* a condition with a known part that can change */
};

/* All the copies that inlining has made of one loop. */
struct source_loop {
   source_loc loc;
   bool lacks_bound;
   uint32_t trips; /* the most, or UNCOUNTED */
};

/* What one run of a loop has met. */
struct loop_run {
   bool has_counted_exit, may_have_discarded;
};

struct rc_loop_counter {
   const nir_shader *shader;
   struct value *values, *incoming; /* by def; the second for phis */
   bool *reached;                   /* by block, until it has run */
   unsigned *source_of;             /* by the first block of a loop */
   util_dynarray(struct source_loop) loops;

   const float *uniforms;
   uint32_t passes;
};

static void
add_loop(struct arena *arena, struct rc_loop_counter *c, const nir_loop *loop)
{
   unsigned i = 0;

   while (i < c->loops.count && c->loops.data[i].loc != loop->info.loc)
      i++;
   if (i == c->loops.count)
      util_dynarray_append(arena, &c->loops,
                           (struct source_loop){loop->info.loc});
   c->loops.data[i].lacks_bound |= loop->info.trips < nir_trips_bounded;
   c->source_of[nir_first_block(&loop->body)->index] = i;
}

struct rc_loop_counter *
rc_loop_counter_create(struct arena *arena, const nir_shader *shader)
{
   nir_options options = {&(struct diag_log){arena}, .flatten_all = true};
   nir_shader *nir = nir_optimize(arena, shader, &options);
   if (!nir)
      return NULL;

   nir_metadata_require(nir, nir_metadata_block_index);
   struct rc_loop_counter *c = arena_new(arena, struct rc_loop_counter);
   c->shader = nir;
   c->values = arena_array(arena, struct value, nir->num_defs);
   c->incoming = arena_array(arena, struct value, nir->num_defs);
   c->reached = arena_array(arena, bool, nir->num_blocks);
   c->source_of = arena_array(arena, unsigned, nir->num_blocks);

   util_dynarray_foreach(&nir->constants, constant)
      c->values[(*constant)->index] = (struct value){(*constant)->value, true};
   nir_foreach_block(block, nir_shader_body(nir)) {
      if (nir_block_following_loop(block))
         add_loop(arena, c, nir_block_following_loop(block));
   }
   return c;
}

static struct value
src_value(const struct rc_loop_counter *c, const nir_instr *instr, unsigned i)
{
   return c->values[instr->src[i]->index];
}

/* Whether one source settles the result, whatever the other is. */
static bool
absorbs(const nir_instr *instr, struct value src)
{
   return src.known && instr->type == nir_type_bool &&
          instr->op == (src.bits.u32 ? nir_op_ior : nir_op_iand);
}

static struct value
evaluate_alu(const struct rc_loop_counter *c, const nir_instr *instr)
{
   nir_const_value bits[3] = {0};
   struct value result = {.known = true};

   if (instr->op == nir_op_bcsel && src_value(c, instr, 0).known)
      return src_value(c, instr, src_value(c, instr, 0).bits.u32 ? 1 : 2);

   for (unsigned i = 0; i < instr->num_srcs; i++) {
      struct value src = src_value(c, instr, i);
      if (absorbs(instr, src))
         return src;
      bits[i] = src.bits;
      result.known &= src.known;
      result.tests_counter |= src.tests_counter;
   }
   if (result.known)
      result.bits = nir_eval_alu(instr->op, bits);
   return result;
}

static struct value
load_element(const struct rc_loop_counter *c, const nir_instr *load,
             const float *array)
{
   struct value index = src_value(c, load, 0);
   if (!index.known)
      return (struct value){0};

   uint32_t i = nir_clamp_index(load->src[0]->type, index.bits, load->length);
   return (struct value){{.f32 = array[load->base + load->stride * i]}, true};
}

static struct value
evaluate(const struct rc_loop_counter *c, const nir_instr *instr)
{
   switch (instr->op) {
   case nir_op_phi:
      return c->incoming[instr->index];
   case nir_op_load_uniform:
      return (struct value){{.f32 = c->uniforms[instr->base]}, true};
   case nir_op_load_uniform_indexed:
      return load_element(c, instr, c->uniforms);
   case nir_op_load_constant_indexed:
      return load_element(c, instr, c->shader->constant_data.data);
   default:
      return nir_op_is_alu(instr->op) ? evaluate_alu(c, instr)
                                      : (struct value){0};
   }
}

/* A phi is known if every edge that is taken brings the same value. */
static void
take_edge(struct rc_loop_counter *c, const nir_block *from, const nir_block *to)
{
   nir_foreach_phi(phi, to) {
      struct value *merged = &c->incoming[phi->index];
      struct value value = src_value(c, phi, nir_block_pred_index(to, from));

      if (c->reached[to->index])
         merged->known &= value.known && value.bits.u32 == merged->bits.u32;
      else
         *merged = (struct value){value.bits, value.known};
   }
   c->reached[to->index] = true;
}

/* Returns whether any invocation lives to the end of the block. */
static bool
run_instrs(struct rc_loop_counter *c, const nir_block *block,
           struct loop_run *run)
{
   nir_foreach_instr(instr, block) {
      struct value value = evaluate(c, instr);

      value.tests_counter =
         instr->type == nir_type_bool &&
         (value.known ? instr->rank == nir_rank_varying : value.tests_counter);
      c->values[instr->index] = value;
      if (!nir_op_is_kill(instr->op))
         continue;

      struct value kills = instr->num_srcs ? src_value(c, instr, 0)
                                           : (struct value){{.u32 = 1}, true};
      run->has_counted_exit |= kills.tests_counter;
      run->may_have_discarded |= !kills.known || kills.bits.u32;
      if (kills.known && kills.bits.u32)
         return false;
   }
   return true;
}

static void
run_block(struct rc_loop_counter *c, const nir_block *block,
          struct loop_run *run)
{
   const nir_if *nif = nir_block_following_if(block);
   struct value condition = {{.u32 = 1}, true};

   if (!c->reached[block->index])
      return;
   c->reached[block->index] = false;
   if (!run_instrs(c, block, run))
      return;

   /* Flattening has left no if but around a loop or a jump. */
   if (nif) {
      condition = c->values[nif->condition->index];
      run->has_counted_exit |= condition.tests_counter;
   }
   for (unsigned i = 0; i < 2; i++) {
      if (block->successors[i] &&
          (!condition.known || i == !condition.bits.u32))
         take_edge(c, block, block->successors[i]);
   }
}

static void run_list(struct rc_loop_counter *c, const nir_cf_list *list,
                     struct loop_run *run);

/* One pass with nothing known at the top stands for all that are left. */
static void
skip_other_passes(struct rc_loop_counter *c, const nir_loop *loop,
                  struct loop_run *run)
{
   const nir_block *header = nir_first_block(&loop->body);

   nir_foreach_phi(phi, header)
      c->incoming[phi->index].known = false;
   run_list(c, &loop->body, run);
   c->reached[header->index] = false;
}

/* Returns how often control went back to the top, or UNCOUNTED. */
static uint32_t
run_loop(struct rc_loop_counter *c, const nir_loop *loop, struct loop_run *run)
{
   const nir_block *header = nir_first_block(&loop->body);
   const nir_block *after = nir_block_after(&loop->cf_node);
   bool has_bound = loop->info.trips >= nir_trips_bounded;

   for (uint32_t trips = 0; c->passes <= RC_MAX_COUNTED_PASSES; trips++) {
      run_list(c, &loop->body, run);
      if (!c->reached[header->index])
         return trips;

      bool is_optional =
         has_bound || run->may_have_discarded || c->reached[after->index];
      c->passes++;
      if (is_optional &&
          (!run->has_counted_exit || c->passes > MAX_SPECULATIVE_PASSES)) {
         skip_other_passes(c, loop, run);
         return has_bound ? loop->info.trip_count : UNCOUNTED;
      }
   }
   return UNCOUNTED;
}

/* Recurses at most NIR_MAX_NESTING deep. */
static void
run_list(struct rc_loop_counter *c, const nir_cf_list *list,
         struct loop_run *run)
{
   nir_foreach_cf_node(node, list) {
      if (node->type == nir_cf_node_block) {
         run_block(c, nir_cf_node_as_block(node), run);
      } else if (node->type == nir_cf_node_if) {
         run_list(c, &nir_cf_node_as_if(node)->then_list, run);
         run_list(c, &nir_cf_node_as_if(node)->else_list, run);
      } else {
         const nir_loop *loop = nir_cf_node_as_loop(node);
         unsigned header = nir_first_block(&loop->body)->index;
         struct source_loop *source = &c->loops.data[c->source_of[header]];
         struct loop_run inner = {0};
         uint32_t trips = run_loop(c, loop, &inner);

         source->trips = MAX2(source->trips, trips);
         run->may_have_discarded |= inner.may_have_discarded;
      }
   }
}

/* Returns whether a loop that only the uniforms bound outlasts the cap. */
static bool
count_trips(struct rc_loop_counter *c, const float *uniforms, unsigned cap)
{
   const nir_cf_list *body = nir_shader_body(c->shader);
   bool outlasts = false;

   c->uniforms = uniforms;
   c->passes = 0;
   util_dynarray_foreach(&c->loops, loop)
      loop->trips = 0;
   memset(c->reached, 0, c->shader->num_blocks * sizeof(*c->reached));
   c->reached[nir_first_block(body)->index] = true;
   run_list(c, body, &(struct loop_run){0});

   util_dynarray_foreach(&c->loops, loop)
      outlasts |=
         loop->lacks_bound && loop->trips != UNCOUNTED && loop->trips > cap;
   return outlasts;
}

/* Like counts share a variant, and a float counter that rounds otherwise on the
 * chip has a trip to spare.
 */
static uint32_t
round_up_trips(uint32_t trips)
{
   return util_next_power_of_two(MIN2(trips, INT32_MAX - 1) + 2) - 1;
}

const char *
rc_bound_loops(struct rc_loop_counter *c, const float *uniforms, unsigned cap,
               struct rc_loop_bound bounds[RC_MAX_LOOP_BOUNDS])
{
   bool outlasts = count_trips(c, uniforms, cap);
   unsigned count = 0;

   if (c->passes > RC_MAX_COUNTED_PASSES)
      return "with these uniforms, its loops run more than " QUOTE_VALUE(
         RC_MAX_COUNTED_PASSES) " times";
   if (!outlasts)
      return NULL;

   /* Short loops get a bound too, as the long one may lower their cap. */
   util_dynarray_foreach(&c->loops, loop) {
      if (!loop->lacks_bound || loop->trips == UNCOUNTED)
         continue;
      if (count == RC_MAX_LOOP_BOUNDS)
         return "with these uniforms, a loop outlasts the hardware's cap, and "
                "too many others depend on uniforms";
      bounds[count++] =
         (struct rc_loop_bound){loop->loc, round_up_trips(loop->trips)};
   }
   return NULL;
}
