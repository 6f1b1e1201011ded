/* SPDX-License-Identifier: MIT */

#include "vs_ir.h"

struct vs_value *
vs_value_create(struct vs_program *p, enum vs_file file)
{
   struct vs_reg *reg = arena_alloc(p->arena, sizeof(*reg));
   struct vs_value *value = vs_value_in(p, file, reg, 0);
   *reg = (struct vs_reg){.size = 1, .member = {value}};
   return value;
}

struct vs_value *
vs_input(struct vs_program *p, unsigned slot)
{
   struct vs_reg **reg = &p->input_regs[slot / 4];
   if (!*reg) {
      *reg = arena_new(p->arena, struct vs_reg);
      (*reg)->index = slot / 4;
   }
   return vs_value_in(p, VS_FILE_INPUT, *reg, slot % 4);
}

struct vs_value *
vs_loose_constant(struct vs_program *p, struct rc_constant constant)
{
   struct vs_value *value = vs_value_in(p, VS_FILE_LOOSE, &p->loose_reg, 0);
   value->constant = constant;
   return value;
}

static struct vs_expr *
append_expr(struct vs_program *p, struct vs_block *block, enum vs_op op,
            struct vs_value *dst, const struct vs_src *src, unsigned num_srcs,
            source_loc loc)
{
   struct vs_expr *expr =
      arena_alloc(p->arena, sizeof(*expr) + num_srcs * sizeof(*src));
   *expr = (struct vs_expr){.op = op,
                            .num_srcs = num_srcs,
                            .writes_phi = dst->is_phi,
                            .loc = loc,
                            .block = block,
                            .dst = dst};
   for (unsigned s = 0; s < num_srcs; s++) {
      expr->src[s] = src[s];
      vs_awaited(src[s].value)->uses++;
   }

   if (!dst->is_phi)
      dst->expr = expr;
   util_dynarray_append(p->arena, &block->exprs, expr);
   return expr;
}

static bool
has_copy(const struct vs_value *value, const struct vs_block *block)
{
   return value->copy && value->copy->block == block;
}

void
vs_read_copy(struct vs_program *p, struct vs_expr *reader, unsigned s)
{
   struct vs_value *value = reader->src[s].value;
   vs_awaited(value)->uses--;
   if (has_copy(value, reader->block)) {
      util_dynarray_append(p->arena, &reader->block->exprs, value->copy);
   } else {
      struct vs_src move[] = {vs_src(value), vs_src(&p->one)};
      value->copy =
         append_expr(p, reader->block, VS_OP_SUM,
                     vs_value_create(p, VS_FILE_TEMP), move, 2, reader->loc);
      value->copy->is_copy = true;
   }
   reader->src[s].value = value->copy->dst;
   value->copy->dst->uses++;
}

/* The choice must be the same for every lane of a vector operation. */
static bool
better_copied(const struct vs_value *x, const struct vs_value *y,
              const struct vs_block *block)
{
   if (has_copy(x, block) != has_copy(y, block))
      return has_copy(x, block);
   if (!x->reg->address.value != !y->reg->address.value)
      return !x->reg->address.value;
   return x->reg->index > y->reg->index;
}

static inline void
separate(struct vs_program *p, struct vs_expr *expr, unsigned a, unsigned b)
{
   const struct vs_value *x = expr->src[a].value, *y = expr->src[b].value;
   if (vs_ports_conflict(x, y))
      vs_read_copy(p, expr, better_copied(x, y, expr->block) ? a : b);
}

struct vs_expr *
vs_expr_create(struct vs_program *p, struct vs_block *block, enum vs_op op,
               struct vs_value *dst, const struct vs_src *src,
               unsigned num_srcs, source_loc loc)
{
   struct vs_expr *expr = append_expr(p, block, op, dst, src, num_srcs, loc);

   /* The terms of a sum can go to different instructions. */
   for (unsigned s = 0; s + 1 < num_srcs; s += 2)
      separate(p, expr, s, s + 1);
   if (num_srcs == 3) {
      separate(p, expr, 0, 2);
      separate(p, expr, 1, 2);
   }

   return expr;
}

struct vs_instr *
vs_instr_create(struct vs_program *p, enum vs_op op, source_loc loc)
{
   struct vs_instr *instr = arena_alloc(p->arena, sizeof(*instr));
   memset(instr, 0, offsetof(struct vs_instr, lane));
   instr->op = op;
   instr->loc = loc;
   return instr;
}

struct vs_instr *
vs_scalar_instr(struct vs_program *p, enum vs_op op, struct vs_lane lane,
                source_loc loc)
{
   for (unsigned s = 0; s < 3; s++) {
      if (!lane.src[s].value)
         lane.src[s].value = &p->zero;
   }

   struct vs_instr *instr = vs_instr_create(p, op, loc);
   ASSERTED bool added = vs_add_lane(p, instr, &lane, VS_UNRELATED);
   assert(added);
   return instr;
}
