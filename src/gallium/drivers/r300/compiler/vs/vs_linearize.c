/* SPDX-License-Identifier: MIT */

/* Joins the blocks into one program, adding predicates, loops and address
 * loads.
 *
 * The predicate is true while a counter is 0. An if that is not taken raises
 * the counter and its end lowers it, so ifs within it stay off. Each loop has a
 * counter of its own, which a break raises for good.
 */

#include "vs_ir.h"

/* How far ahead to look for indices to load together. */
#define ADDRESS_LOOKAHEAD 64

struct construct {
   const struct vs_block *head;
   struct vs_value *counter; /* NULL where nothing is predicated */
   unsigned if_depth;        /* within the innermost loop */
   unsigned first_slot;
};

struct linearizer {
   struct vs_program *p;
   struct construct now;
   util_dynarray(struct construct) outer;

   struct vs_src address[4]; /* what A0 holds */
   unsigned num_addresses;   /* how many of its lanes can be used */
};

static int
find_src(const struct vs_src *list, unsigned count, struct vs_src src)
{
   for (unsigned i = 0; i < count; i++) {
      if (vs_same_src(list[i], src))
         return i;
   }
   return -1;
}

/* An instruction has one constant port, and so at most one index. */
static struct vs_src
index_of(const struct vs_instr *instr)
{
   for (; instr; instr = instr->math) {
      for (unsigned s = 0; s < 3; s++) {
         const struct vs_value *value = instr->operands.src[s].value;
         if (value && value->reg->address.value)
            return value->reg->address;
      }
   }
   return (struct vs_src){0};
}

static unsigned
upcoming_indices(const struct linearizer *l, struct vs_instr *const *instrs,
                 unsigned count, struct vs_src indices[4])
{
   unsigned found = 0;
   for (unsigned i = 0; i < count && found < l->num_addresses; i++) {
      struct vs_src index = index_of(instrs[i]);
      if (index.value && find_src(indices, found, index) < 0)
         indices[found++] = index;
   }
   return found;
}

/* Loads the index of the first instruction, and with it those of the next few
 * that are in the same register.
 */
static void
load_addresses(struct linearizer *l, struct vs_instr *const *instrs,
               unsigned count)
{
   struct vs_program *p = l->p;
   struct vs_src wanted[4], zero = vs_src(&p->zero);
   unsigned num_wanted =
      upcoming_indices(l, instrs, MIN2(count, ADDRESS_LOOKAHEAD), wanted);

   struct vs_instr *load = vs_instr_create(p, VS_OP_ARL, instrs[0]->loc);
   for (unsigned i = 0, lane = 0; i < num_wanted; i++) {
      const struct vs_value *value = wanted[i].value;
      if (find_src(l->address, l->num_addresses, wanted[i]) >= 0 ||
          (vs_is_temp(value) && !value->written && !value->is_phi) ||
          !vs_add_lane(p, load,
                       &(struct vs_lane){.src = {wanted[i], zero, zero}},
                       VS_IDENTICAL))
         continue;

      while (find_src(wanted, num_wanted, l->address[lane]) >= 0)
         lane++;
      l->address[lane] = wanted[i];

      struct vs_value *dst = vs_value_create(p, VS_FILE_ADDRESS);
      dst->lane = lane;
      load->lane[load->num_lanes - 1].dst = dst;
   }
   util_dynarray_append(p->arena, &p->code, load);
}

/* Appends the first of `instrs`. */
static void
append(struct linearizer *l, struct vs_instr *const *instrs, unsigned count)
{
   struct vs_instr *instr = instrs[0];
   struct vs_src index = index_of(instr);

   if (index.value) {
      if (find_src(l->address, l->num_addresses, index) < 0)
         load_addresses(l, instrs, count);
      instr->address_lane = find_src(l->address, l->num_addresses, index);
   }

   for (const struct vs_instr *half = instr; half; half = half->math) {
      for (unsigned i = 0; i < half->num_lanes && half->lane[i].dst; i++)
         half->lane[i].dst->written = true;
   }
   instr->predicated |= instr->writes_phi && l->now.counter;
   util_dynarray_append(l->p->arena, &l->p->code, instr);
}

static void
append_nop(struct linearizer *l, source_loc loc)
{
   struct vs_instr *nop = vs_instr_create(l->p, VS_OP_NOP, loc);
   append(l, &nop, 1);
}

static struct vs_instr *
set_counter(struct linearizer *l, enum vs_op op, struct vs_src a,
            struct vs_src b, source_loc loc)
{
   struct vs_lane lane = {l->now.counter, {a, b}};
   struct vs_instr *instr = vs_scalar_instr(l->p, op, lane, loc);
   append(l, &instr, 1);
   return instr;
}

/* For the opcodes that read only the counter. */
static struct vs_instr *
step_counter(struct linearizer *l, enum vs_op op, source_loc loc)
{
   return set_counter(l, op, vs_src(l->now.counter), vs_src(NULL), loc);
}

static void
push_test(struct linearizer *l, enum vs_test test, struct vs_src condition,
          source_loc loc)
{
   set_counter(l, VS_OP_PRED_PUSH + test, vs_src(l->now.counter), condition,
               loc);
}

static void
create_counter(struct linearizer *l)
{
   l->now.counter = vs_value_create(l->p, VS_FILE_TEMP);
   l->now.counter->lane = 3;
   l->now.counter->reg->whole = true;
}

static void
begin_if(struct linearizer *l, const struct vs_block *head)
{
   util_dynarray_append(l->p->arena, &l->outer, l->now);
   l->now.if_depth++;

   if (l->now.counter) {
      push_test(l, head->test, head->condition, head->loc);
   } else {
      create_counter(l);
      set_counter(l, VS_OP_PRED_SET + head->test, head->condition, vs_src(NULL),
                  head->loc);
   }
}

static void
end_if(struct linearizer *l, source_loc loc)
{
   l->now = util_dynarray_pop(&l->outer);
   if (l->now.counter)
      step_counter(l, VS_OP_PRED_POP, loc);
}

/* The no-ops give each entry of the flow table a slot of its own to fire on. */
static void
begin_loop(struct linearizer *l, const struct vs_block *head)
{
   struct vs_program *p = l->p;
   struct vs_value *outer = l->now.counter;
   util_dynarray_append(p->arena, &l->outer, l->now);

   if (!head->counted) {
      create_counter(l);
      if (outer)
         set_counter(l, VS_OP_MAD, vs_src(outer), vs_src(&p->one), head->loc);
      else
         set_counter(l, VS_OP_PRED_SET + VS_TEST_EQ, vs_src(NULL), vs_src(NULL),
                     head->loc);
   }
   for (unsigned i = 0; i < head->passes.depth; i++)
      append_nop(l, head->loc);

   l->now.head = head;
   l->now.if_depth = 0;
   l->now.first_slot = p->code.count;

   /* A continue leaves an if that wraps the whole body. */
   if (head->has_continue)
      push_test(l, VS_TEST_NE, vs_src(&p->one), head->loc);
}

static void
end_loop(struct linearizer *l)
{
   struct vs_program *p = l->p;
   const struct vs_block *head = l->now.head;

   if (head->has_continue)
      step_counter(l, VS_OP_PRED_POP, head->loc);
   if (p->code.count == l->now.first_slot)
      append_nop(l, head->loc);

   for (unsigned i = 0; i < head->passes.depth; i++) {
      struct vs_loop loop = {l->now.first_slot - i, p->code.count - 1,
                             head->passes.count[i]};
      util_dynarray_append(p->arena, &p->loops, loop);
      append_nop(l, head->loc);
   }

   struct vs_value *outer = util_dynarray_top(&l->outer).counter;
   if (outer && !head->counted)
      set_counter(l, VS_OP_PRED_RESTORE, vs_src(outer), vs_src(NULL),
                  head->loc);
   l->now = util_dynarray_pop(&l->outer);
}

/* Raises the counter once for each if that is left. A dot product adds up to
 * three ones to it without needing a constant. The opcode that follows every
 * continue brings the predicate up to date.
 */
static void
append_continue(struct linearizer *l, source_loc loc)
{
   struct vs_program *p = l->p;
   struct vs_src one = vs_src(&p->one);
   struct vs_lane term = {.src = {one, one, vs_src(&p->zero)}};

   for (unsigned levels = l->now.if_depth + 1; levels;) {
      struct vs_instr *add =
         set_counter(l, VS_OP_DOT, vs_src(l->now.counter), one, loc);
      add->predicated = true;
      while (levels && vs_add_lane(p, add, &term, VS_IDENTICAL))
         levels--;
   }
}

static void
append_flow(struct linearizer *l, const struct vs_block *block)
{
   switch (block->flow) {
   case VS_FLOW_NONE:
      break;
   case VS_FLOW_IF:
      begin_if(l, block);
      break;
   case VS_FLOW_ELSE:
      step_counter(l, VS_OP_PRED_INVERT, block->loc);
      break;
   case VS_FLOW_ENDIF:
      end_if(l, block->loc);
      break;
   case VS_FLOW_LOOP:
      begin_loop(l, block);
      break;
   case VS_FLOW_ENDLOOP:
      end_loop(l);
      break;
   case VS_FLOW_BREAK:
      step_counter(l, VS_OP_PRED_CLEAR, block->loc)->predicated = true;
      break;
   case VS_FLOW_BREAK_UNLESS:
      push_test(l, block->test, block->condition, block->loc);
      break;
   case VS_FLOW_CONTINUE:
      append_continue(l, block->loc);
      break;
   }
}

static bool
is_empty_else(struct vs_block *const *at)
{
   return at[0]->flow == VS_FLOW_ELSE && !at[1]->instrs.count &&
          at[1]->flow == VS_FLOW_ENDIF;
}

bool
vs_linearize(struct vs_program *p)
{
   struct linearizer l = {
      .p = p,
      .num_addresses = vs_has_feature(p, R300_FEATURE_VS_A0_YZW) ? 4 : 1,
   };

   util_dynarray_foreach(&p->blocks, at) {
      const vs_instr_array *instrs = &(*at)->instrs;
      util_dynarray_reserve(p->arena, &p->code, instrs->count);
      for (unsigned i = 0; i < instrs->count; i++)
         append(&l, &instrs->data[i], instrs->count - i);

      /* A phi that is an index may have changed, here or on another pass. */
      memset(l.address, 0, sizeof(l.address));
      if (!is_empty_else(at))
         append_flow(&l, *at);
      memset(l.address, 0, sizeof(l.address));
   }

   while (p->code.count < p->target->chip->vs_min_insts)
      append_nop(&l, SOURCE_LOC_NONE);

   rc_loc_array *locs = &p->stage->slot_locs;
   *locs = (rc_loc_array){0};
   util_dynarray_reserve(p->arena, locs, p->code.count);
   util_dynarray_foreach(&p->code, instr)
      locs->data[locs->count++] = (*instr)->loc;

   return vs_needs(p, RC_INSTRUCTIONS, p->code.count);
}
