/* SPDX-License-Identifier: MIT */

/* The words of R500, with the texture semaphore and the targets of jumps. */

#include "fs_slot.h"

/* Truth tables for JUMP_FUNC. */
#define JUMP_NEVER 0x00
#define JUMP_ALWAYS 0xff
#define JUMP_IF_TRUE 0xf0
#define JUMP_IF_FALSE 0x0f

/* From this depth on, branches need the full flow-control mode. */
#define DEEP_BRANCHES 4

/* Where the parts of the if or the loop that begins at a slot are. */
struct construct {
   unsigned start, middle, end;
   unsigned branch_depth; /* of a loop: the ifs that are open inside it */
   unsigned int_const;
   bool ignore_uncovered;
   struct construct *parent, *loop;
};

struct emitter {
   struct fs_program *p;
   struct r300_fs_code *code;
   struct construct **constructs; /* by slot: what each flow control is of */

   /* Lanes that lookups will write: those of the groups that have been issued
    * since the last wait.
    */
   uint8_t awaited[R300_FS_MAX_TEMPS];
   bool semaphore_held;

   /* The first flow control after a kill waits, even if something else has. */
   bool killed;
};

static void
find_constructs(struct emitter *e)
{
   struct fs_program *p = e->p;
   struct construct outermost = {0}, *open = &outermost;

   e->constructs = arena_array(p->arena, struct construct *, p->slots.count);

   for (unsigned i = 0; i < p->slots.count; i++) {
      const struct fs_flow *flow = &p->slots.data[i]->flow;
      if (p->slots.data[i]->kind != FS_SLOT_FLOW)
         continue;

      if (flow->op == FS_FLOW_IF || flow->op == FS_FLOW_LOOP) {
         struct construct *inner = arena_new(p->arena, struct construct);
         bool loop = flow->op == FS_FLOW_LOOP;

         *inner = (struct construct){
            .start = i,
            .branch_depth = loop ? 0 : open->branch_depth + 1,
            .ignore_uncovered = flow->kills || !p->needs_helpers,
            .parent = open,
            .loop = loop ? inner : open->loop,
         };
         open = inner;
      }

      e->constructs[i] = open;
      if (flow->op == FS_FLOW_ELSE) {
         open->middle = i;
      } else if (flow->op == FS_FLOW_ENDIF || flow->op == FS_FLOW_ENDLOOP) {
         open->end = i;
         open = open->parent;
      }
   }
}

static unsigned
find_int_const(struct r300_fs_code *code, unsigned passes)
{
   uint32_t word = r300_pack(r500_us_fc_int_const, .count = passes);
   unsigned i = 0;

   while (i < code->num_int_consts && code->int_consts[i] != word)
      i++;
   if (i == code->num_int_consts)
      code->int_consts[code->num_int_consts++] = word;
   return i;
}

static void
emit_branch(const struct fs_flow *flow, const struct construct *branch,
            struct r300_fs_inst *inst)
{
   inst->fc_addr.jump_addr = branch->end + 1;

   if (flow->op == FS_FLOW_IF) {
      inst->fc = (struct r500_us_fc_inst){
         .jump_func = JUMP_IF_FALSE,
         .b_op0 = R300_BRANCH_INCR,
         .b_op1 = branch->middle ? R300_BRANCH_INCR : R300_BRANCH_NONE,
         .ignore_uncovered = branch->ignore_uncovered,
      };
      if (branch->middle)
         inst->fc_addr.jump_addr = branch->middle + 1;
   } else if (flow->op == FS_FLOW_ELSE) {
      inst->fc = (struct r500_us_fc_inst){
         .b_else = true, .b_op1 = R300_BRANCH_DECR, .b_pop_cnt = 1};
   } else {
      inst->fc = (struct r500_us_fc_inst){
         .jump_any = true, .b_op0 = R300_BRANCH_DECR, .b_pop_cnt = 1};
   }
}

static void
emit_loop(struct emitter *e, const struct fs_flow *flow, struct construct *loop,
          struct r300_fs_inst *inst)
{
   inst->fc.ignore_uncovered = loop->ignore_uncovered;

   if (flow->op == FS_FLOW_LOOP) {
      loop->int_const = find_int_const(e->code, flow->passes);
      inst->fc.op = R300_FC_LOOP;
      inst->fc.jump_func = JUMP_NEVER;
      inst->fc_addr.jump_addr = loop->end + 1;
   } else {
      inst->fc.op = R300_FC_ENDLOOP;
      inst->fc.jump_func = JUMP_ALWAYS;
      inst->fc.jump_any = true;
      inst->fc_addr.jump_addr = loop->start + 1;
   }
   inst->fc_addr.int_addr = loop->int_const;
}

static void
emit_jump(const struct fs_flow *flow, const struct construct *around,
          struct r300_fs_inst *inst)
{
   bool leaves = flow->op == FS_FLOW_BREAK;

   inst->fc = (struct r500_us_fc_inst){
      .op = leaves ? R300_FC_BREAKLOOP : R300_FC_CONTINUE,
      .jump_func = flow->conditional ? JUMP_IF_TRUE : JUMP_ALWAYS,
      .b_op1 = R300_BRANCH_DECR,
      .b_pop_cnt = around->branch_depth,
      .ignore_uncovered = around->loop->ignore_uncovered,
   };
   inst->fc_addr.jump_addr = around->loop->end + leaves;
}

static void
emit_flow(struct emitter *e, unsigned i, struct r300_fs_inst *inst)
{
   const struct fs_flow *flow = &e->p->slots.data[i]->flow;

   memset(inst, 0, sizeof(*inst));
   inst->type = R300_INST_FC;
   inst->alu_wait = true;
   inst->tex_sem_wait = e->semaphore_held || e->killed;
   e->killed = false;

   if (flow->op == FS_FLOW_LOOP || flow->op == FS_FLOW_ENDLOOP)
      emit_loop(e, flow, e->constructs[i], inst);
   else if (flow->op == FS_FLOW_BREAK || flow->op == FS_FLOW_CONTINUE)
      emit_jump(flow, e->constructs[i], inst);
   else
      emit_branch(flow, e->constructs[i], inst);
}

static struct r300_tex_operand
emit_coordinate(const struct emitter *e, const struct fs_value *lookup,
                unsigned which, struct r300_fs_inst *inst)
{
   unsigned lanes, channels = lookup->lookup->channels;
   struct r300_tex_operand operand = {
      fs_physical(e->p, fs_lookup_src(e->p, lookup, which, &lanes))};

   inst->tex_sem_wait |= (e->awaited[operand.index] & lanes) != 0;
   for (unsigned c = 0; c < 4; c++) {
      unsigned read = channels >> c & 1 ? c : 0;

      operand.swizzle[c] = lookup->lookup->op == R300_TEX_KILL
                              ? c
                              : lookup->src[4 * which + read].value->lane;
   }
   return operand;
}

static void
emit_lookup(struct emitter *e, const struct fs_slot *slot,
            struct r300_fs_inst *inst)
{
   const struct fs_lookup *lookup = slot->lookup->lookup;
   unsigned lanes;
   const struct fs_reg *dest = fs_lookup_dest(e->p, lookup, &lanes);

   memset(inst, 0, sizeof(*inst));
   inst->type = R300_INST_TEX;
   inst->wmask = dest ? lanes : lookup->channels;
   inst->tex.op = lookup->op;
   inst->tex.unit = lookup->sampler;
   inst->tex.unscaled = lookup->unscaled;
   inst->tex.sem_acquire = inst->tex_sem_wait = slot->ends_group;

   e->killed |= lookup->op == R300_TEX_KILL;

   inst->tex.src = emit_coordinate(e, slot->lookup, 0, inst);
   if (lookup->op == R300_TEX_DXDY) {
      inst->tex.dx = emit_coordinate(e, slot->lookup, 1, inst);
      inst->tex.dy = emit_coordinate(e, slot->lookup, 2, inst);
   }

   inst->tex.dst = (struct r300_tex_operand){
      .index = dest ? fs_physical(e->p, dest) : 0, .swizzle = {0, 1, 2, 3}};
   for (unsigned c = 0; c < 4; c++) {
      if (lookup->texel[c])
         inst->tex.dst.swizzle[lookup->texel[c]->lane] = c;
   }
}

static bool
reads_awaited(const struct emitter *e, const struct fs_alu *alu,
              const struct r300_fs_inst *inst)
{
   for (unsigned h = 0; h < 2; h++) {
      for (unsigned n = 0; n < FS_NUM_PORTS; n++) {
         const struct fs_port *port = &alu->half[h].port[n];

         if (port->file == FS_FILE_TEMP &&
             e->awaited[inst->alu.half[h].src[n].index] & port->lanes)
            return true;
      }
   }
   return false;
}

static bool
takes_derivative(const struct fs_alu *alu)
{
   for (unsigned h = 0; h < 2; h++) {
      if (alu->half[h].value && fs_is_derivative(alu->half[h].value))
         return true;
   }
   return false;
}

static void
emit_alu(struct emitter *e, unsigned i, struct r300_fs_inst *inst)
{
   const struct fs_alu *alu = &e->p->slots.data[i]->alu;
   const struct fs_slot *next = fs_slot_after(e->p, i);

   fs_emit_alu(e->p, alu, inst);
   inst->tex_sem_wait = e->semaphore_held && reads_awaited(e, alu, inst);
   e->code->writes_depth |= inst->alu.write_depth;

   if (!next) {
      inst->type = R300_INST_OUT;
      inst->tex_sem_wait = true;
   } else if (next->kind == FS_SLOT_ALU) {
      inst->nop =
         fs_alu_must_wait(alu, &next->alu) || takes_derivative(&next->alu);
   }

   if (inst->alu.write_result) {
      while (e->p->slots.data[i]->kind != FS_SLOT_FLOW)
         i++;
      inst->alu.result_test = e->p->slots.data[i]->flow.test;
   }
}

/* The lookups from slot `last` back have been issued. */
static void
acquire(struct emitter *e, unsigned last)
{
   struct fs_slot *const *slots = e->p->slots.data;

   e->semaphore_held = true;
   do {
      unsigned lanes;
      const struct fs_reg *dest =
         fs_lookup_dest(e->p, slots[last]->lookup->lookup, &lanes);

      if (dest)
         e->awaited[fs_physical(e->p, dest)] |= lanes;
   } while (last-- && slots[last]->kind == FS_SLOT_LOOKUP &&
            !slots[last]->ends_group);
}

void
fs_emit_r500(struct fs_program *p, struct r300_fs_code *code)
{
   const struct rc_usage *usage = p->stage->usage;
   struct emitter e = {p, code};

   code->num_insts = p->slots.count;
   code->insts = arena_alloc(p->arena, code->num_insts * sizeof(*code->insts));
   code->full_flow_control = usage[RC_LOOP_NESTING].used ||
                             usage[RC_BRANCH_NESTING].used >= DEEP_BRANCHES;
   code->max_temp = MAX2(code->max_temp, code->full_flow_control);
   if (p->first_block->next)
      find_constructs(&e);

   for (unsigned i = 0; i < p->slots.count; i++) {
      const struct fs_slot *slot = p->slots.data[i];
      struct r300_fs_inst inst;

      if (slot->kind == FS_SLOT_ALU)
         emit_alu(&e, i, &inst);
      else if (slot->kind == FS_SLOT_LOOKUP)
         emit_lookup(&e, slot, &inst);
      else
         emit_flow(&e, i, &inst);

      if (inst.tex_sem_wait && e.semaphore_held) {
         memset(e.awaited, 0, sizeof(e.awaited));
         e.semaphore_held = false;
      }
      if (slot->ends_group)
         acquire(&e, i);

      r500_inst_encode(&inst, code->insts[i]);
   }
}
