/* SPDX-License-Identifier: MIT */

/* Which scalars can share an instruction: the rules of registers and ports. */

#include "vs_ir.h"

/* A sum this long will probably be a dot product. */
#define DOT_LIKE_TERMS 3

enum cost {
   COST_FREE = 0,
   COST_JOIN_SIBLINGS = 1,
   COST_SOURCE = 2, /* takes a source that was not in use */
   COST_JOIN = 8,
   COST_IMPOSSIBLE = 32,
};

static bool
is_unattached(const struct vs_expr *expr)
{
   return !expr || vs_op_is_math(expr->op) || expr->is_copy ||
          (expr->op == VS_OP_SUM && expr->num_srcs >= 2 * DOT_LIKE_TERMS);
}

enum vs_kinship
vs_kinship(const struct vs_value *x, const struct vs_value *y)
{
   if (x == y || x->file == VS_FILE_SELECT || y->file == VS_FILE_SELECT)
      return VS_IDENTICAL;
   if (vs_same_reg(x, y))
      return x->file == VS_FILE_LOOSE ? VS_IDENTICAL : VS_SIBLINGS;
   if (!vs_is_temp(x) || !vs_is_temp(y))
      return VS_UNRELATED;

   /* The components of a vector operation all have its place in the source. */
   if (x->expr && y->expr && x->expr->loc == y->expr->loc)
      return VS_SIBLINGS;
   return is_unattached(x->expr) || is_unattached(y->expr) ? VS_UNATTACHED
                                                           : VS_UNRELATED;
}

static bool
can_join(const struct vs_value *x, const struct vs_value *y)
{
   return vs_is_temp(x) && x->file == y->file &&
          x->reg->size + y->reg->size <= 4;
}

static bool
join(struct vs_program *p, struct vs_value *x, struct vs_value *y)
{
   if (!can_join(x, y))
      return false;

   struct vs_reg *to = x->reg, *from = y->reg;
   for (unsigned i = 0; i < from->size; i++) {
      from->member[i]->reg = to;
      from->member[i]->lane = to->size;
      to->member[to->size++] = from->member[i];
   }
   util_dynarray_append(p->arena, &p->joins, (struct vs_join){from, to});
   return true;
}

void
vs_undo_joins(struct vs_program *p, unsigned mark)
{
   while (p->joins.count > mark) {
      struct vs_join last = util_dynarray_pop(&p->joins);
      for (unsigned i = 0; i < last.from->size; i++) {
         last.from->member[i]->reg = last.from;
         last.from->member[i]->lane = i;
         last.to->member[--last.to->size] = NULL;
      }
   }
}

/* Of reading `src` through a source that reads `operand` so far. */
static inline enum cost
source_cost(struct vs_src operand, struct vs_src src, enum vs_kinship kinship)
{
   if (src.value->file == VS_FILE_SELECT)
      return COST_FREE;
   if (!operand.value)
      return COST_SOURCE;
   if (operand.abs != src.abs)
      return COST_IMPOSSIBLE;
   if (vs_same_reg(operand.value, src.value))
      return COST_FREE;
   if (!can_join(operand.value, src.value))
      return COST_IMPOSSIBLE;

   enum vs_kinship actual = vs_kinship(operand.value, src.value);
   return actual < kinship        ? COST_IMPOSSIBLE
          : actual == VS_SIBLINGS ? COST_JOIN_SIBLINGS
                                  : COST_JOIN;
}

/* The ways to order a lane's sources. A product's factors can be swapped. If
 * the second is 1, the lane is a sum, and its terms can be swapped too.
 */
static const uint8_t orders[][3] = {{0, 1, 2}, {1, 0, 2}, {2, 1, 0}, {1, 2, 0}};

static unsigned
count_orders(const struct vs_program *p, enum vs_op op, struct vs_src second)
{
   if (op == VS_OP_MAD && second.value == &p->one && !second.negate)
      return 4;
   return op >= VS_OP_MAD && op <= VS_OP_SNE ? 2 : 1;
}

static const uint8_t *
cheapest_order(const struct vs_program *p, const struct vs_instr *instr,
               const struct vs_src *src, enum vs_kinship kinship)
{
   unsigned num_orders = count_orders(p, instr->op, src[1]);
   unsigned least = COST_IMPOSSIBLE;
   const uint8_t *best = NULL;

   for (unsigned i = 0; least > COST_JOIN_SIBLINGS && i < num_orders; i++) {
      unsigned cost = 0;
      for (unsigned s = 0; cost < least && s < 3; s++)
         cost +=
            source_cost(instr->operands.src[s], src[orders[i][s]], kinship);

      if (cost < least) {
         least = cost;
         best = orders[i];
      }
   }
   return best;
}

static bool
add_loose(struct vs_operands *operands, struct vs_value *value)
{
   for (unsigned i = 0; i < operands->num_loose; i++) {
      if (rc_constant_same_source(operands->loose[i]->constant,
                                  value->constant))
         return true;
   }
   if (operands->num_loose == 4)
      return false;

   operands->loose[operands->num_loose++] = value;
   return true;
}

static inline bool
add_operand(struct vs_program *p, struct vs_operands *operands, unsigned s,
            struct vs_src src)
{
   if (src.value->file == VS_FILE_SELECT)
      return true;
   if (src.value->file == VS_FILE_LOOSE && !add_loose(operands, src.value))
      return false;

   struct vs_value *operand = operands->src[s].value;
   if (operand)
      return vs_same_reg(operand, src.value) || join(p, operand, src.value);

   for (unsigned other = 0; other < 3; other++) {
      const struct vs_value *there = operands->src[other].value;
      if (there && vs_ports_conflict(there, src.value))
         return false;
   }
   operands->src[s] = src;
   return true;
}

/* What vs_add_lane() can change. */
struct snapshot {
   unsigned num_joins, num_lanes, num_loose;
};

static struct snapshot
save(const struct vs_program *p, const struct vs_instr *instr)
{
   return (struct snapshot){p->joins.count, instr->num_lanes,
                            instr->operands.num_loose};
}

/* Returns false, for the caller to pass on. */
static bool
restore(struct vs_program *p, struct vs_instr *instr, struct snapshot before)
{
   vs_undo_joins(p, before.num_joins);
   instr->num_lanes = before.num_lanes;
   instr->operands.num_loose = before.num_loose;

   for (unsigned s = 0; s < 3; s++) {
      bool in_use = false;
      for (unsigned i = 0; i < instr->num_lanes; i++)
         in_use |= instr->lane[i].src[s].value->file != VS_FILE_SELECT;
      if (!in_use)
         instr->operands.src[s] = vs_src(NULL);
   }
   return false;
}

bool
vs_add_lane(struct vs_program *p, struct vs_instr *instr,
            const struct vs_lane *lane, enum vs_kinship kinship)
{
   const uint8_t *order = orders[0];
   struct vs_value *dst = instr->num_lanes ? instr->lane[0].dst : NULL;

   if (instr->num_lanes &&
       (instr->num_lanes == 4 || vs_op_is_math(instr->op) ||
        !(order = cheapest_order(p, instr, lane->src, kinship))))
      return false;

   struct snapshot before = save(p, instr);
   struct vs_lane *added = &instr->lane[instr->num_lanes++];
   *added = (struct vs_lane){
      lane->dst,
      {lane->src[order[0]], lane->src[order[1]], lane->src[order[2]]}};

   bool fits = add_operand(p, &instr->operands, 0, added->src[0]) &&
               add_operand(p, &instr->operands, 1, added->src[1]) &&
               add_operand(p, &instr->operands, 2, added->src[2]) &&
               (!dst || !lane->dst || dst->reg == lane->dst->reg ||
                join(p, dst, lane->dst)) &&
               !(instr->op == VS_OP_MUX && p->economy.alternates &&
                 vs_reads_three_temps(&instr->operands));
   return fits || restore(p, instr, before);
}

bool
vs_merge(struct vs_program *p, struct vs_instr *into,
         const struct vs_instr *from)
{
   struct vs_value *dst = into->lane[0].dst, *other = from->lane[0].dst;
   if (into->op != from->op || into->op == VS_OP_DOT ||
       into->saturate != from->saturate ||
       into->num_lanes + from->num_lanes > 4 ||
       !(vs_same_reg(dst, other) || can_join(dst, other)))
      return false;

   struct snapshot before = save(p, into);

   for (unsigned i = 0; i < from->num_lanes; i++) {
      struct vs_lane lane = from->lane[i];
      if (from->op == VS_OP_MAD && lane.src[0].value == &p->one)
         SWAP(lane.src[0], lane.src[1]);

      if (!vs_add_lane(p, into, &lane, VS_UNRELATED))
         return restore(p, into, before);
   }
   into->writes_phi |= from->writes_phi;
   into->exact |= from->exact;
   return true;
}

enum vs_mad_form
vs_mad_form(const struct vs_program *p, const struct vs_instr *instr)
{
   bool multiplies = false, adds = false;
   for (unsigned i = 0; i < instr->num_lanes; i++) {
      const struct vs_src *src = instr->lane[i].src;
      multiplies |= src[1].value != &p->one || src[1].negate;
      adds |= src[2].value != &p->zero;
   }
   return !multiplies ? VS_MAD_ADD : !adds ? VS_MAD_MULTIPLY : VS_MAD_FULL;
}

static bool
are_three_temps(const struct vs_value *a, const struct vs_value *b,
                const struct vs_value *c)
{
   return a && b && c && a->file == VS_FILE_TEMP && b->file == VS_FILE_TEMP &&
          c->file == VS_FILE_TEMP && a->reg != b->reg && a->reg != c->reg &&
          b->reg != c->reg;
}

bool
vs_reads_three_temps(const struct vs_operands *operands)
{
   const struct vs_src *src = operands->src;
   return are_three_temps(src[0].value, src[1].value, src[2].value);
}

static bool
reads_alternate(const struct vs_operands *operands)
{
   for (unsigned s = 0; s < 3; s++) {
      const struct vs_value *value = operands->src[s].value;
      if (value && value->file == VS_FILE_ALT)
         return true;
   }
   return false;
}

static bool
alternate_port_is_busy(const struct vs_instr *instr)
{
   while (instr->merged_into)
      instr = instr->merged_into;
   return reads_alternate(&instr->operands) ||
          (instr->math && reads_alternate(&instr->math->operands));
}

bool
vs_move_to_alternates(struct vs_value *value)
{
   const struct vs_reg *reg = value->reg;
   if (value->file != VS_FILE_TEMP)
      return value->file == VS_FILE_ALT;

   for (unsigned i = 0; i < reg->size; i++) {
      if (reg->member[i]->beside_math)
         return false;

      for (struct vs_reader *r = reg->member[i]->readers; r; r = r->next) {
         if (alternate_port_is_busy(r->instr))
            return false;
      }
   }
   for (unsigned i = 0; i < reg->size; i++)
      reg->member[i]->file = VS_FILE_ALT;
   return true;
}

/* The third source word is where a dual-issued operation goes. */
bool
vs_can_host_math(const struct vs_program *p, const struct vs_instr *instr)
{
   if (instr->op == VS_OP_MAD ? vs_mad_form(p, instr) == VS_MAD_FULL
                              : instr->op >= VS_OP_MUX)
      return false;
   return !instr->writes_phi && instr->lane[0].dst->file != VS_FILE_ALT;
}

/* The math engine has one source, from which it can multiply two lanes. It may
 * round differently from the vector engine.
 */
bool
vs_suits_math_engine(const struct vs_program *p, const struct vs_instr *instr)
{
   const struct vs_lane *lane = &instr->lane[0];
   if (instr->num_lanes > 1 || instr->writes_phi || !vs_is_temp(lane->dst))
      return false;
   if (instr->op != VS_OP_MAD)
      return vs_op_is_math(instr->op);

   return vs_has_feature(p, R300_FEATURE_VS_EXTRA_OPS) && !instr->exact &&
          lane->src[2].value == &p->zero &&
          source_cost(lane->src[0], lane->src[1], VS_IDENTICAL) == COST_FREE;
}

static bool
share_ports(struct vs_operands *host, const struct vs_operands *math)
{
   const struct vs_value *value = math->src[0].value;
   if (!value)
      return true;

   const struct vs_value *a = host->src[0].value;
   const struct vs_value *b = host->src[host->src[1].value ? 1 : 2].value;
   if ((a && vs_ports_conflict(a, value)) ||
       (b && vs_ports_conflict(b, value)) || are_three_temps(a, b, value))
      return false;

   for (unsigned i = 0; i < math->num_loose; i++) {
      if (!add_loose(host, math->loose[i]))
         return false;
   }
   return true;
}

bool
vs_dual_issue(struct vs_instr *host, struct vs_instr *math)
{
   struct vs_operands operands = host->operands;
   if (!share_ports(&operands, &math->operands))
      return false;

   host->math = math;
   host->lane[0].dst->beside_math = true;
   math->merged_into = host;
   if (vs_move_to_alternates(math->lane[0].dst)) {
      host->operands = operands;
      return true;
   }

   host->math = NULL;
   host->lane[0].dst->beside_math = false;
   math->merged_into = NULL;
   return false;
}
