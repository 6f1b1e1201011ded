/* SPDX-License-Identifier: MIT */

/* Decides which values share a register, and which an RGB operation.
 *
 * Lookups, outputs and phis need their values in certain lanes. From there the
 * plan works backwards: like values in one register become a pack, which wants
 * each of its operands in one register, and so on. Only lookups, exports, dot
 * products and derivatives insist, and may cost a move. A pack whose wishes
 * cannot be met is split by the scheduler.
 */

#include "fs_gather.h"

static void
plan_kill(struct fs_program *p, struct fs_value *kill)
{
   struct fs_reg *reg = fs_reg_create(p, FS_REG_KILL);

   u_foreach_bit(c, kill->lookup->channels)
      fs_put(p, kill->block, kill, &kill->src[c], reg, c);
}

/* R500 can put a texel anywhere, which is of use if it is the only one. */
static void
place_texels(struct fs_program *p, struct fs_lookup *lookup)
{
   unsigned channels = 0;

   for (unsigned c = 0; c < 4; c++)
      channels |= (lookup->texel[c] != NULL) << c;
   if (!channels || (p->r500 && util_is_power_of_two(channels)))
      return;

   struct fs_reg *reg = fs_reg_create(p, FS_REG_TEMP);
   u_foreach_bit(c, channels)
      fs_set_home(lookup->texel[c], reg, c);
   if (!p->r500)
      reg->taken = FS_ALL_LANES;
}

/* Lookups choose first, as they would pay with a move. */
static void
plan_lookups(struct fs_program *p, struct fs_block *block)
{
   fs_foreach_value(value, block) {
      if (value->op != FS_LOOKUP)
         continue;

      struct fs_lookup *lookup = value->lookup;
      if (lookup->op == R300_TEX_KILL) {
         plan_kill(p, value);
         continue;
      }

      for (unsigned i = 0; i < value->num_srcs; i += 4)
         fs_gather_coordinate(p, value, &value->src[i], lookup->channels);
      place_texels(p, lookup);
   }
}

/* Gives homes to the phis that no reader has placed. Neighbours whose sources
 * are of one family are taken to be a vector. Scalars take the halves in turn.
 */
static void
place_phis(struct fs_program *p, struct fs_block *block)
{
   const struct fs_export *export = block->exports.data;
   unsigned num_scalars = 0;

   for (unsigned left = block->exports.count; left;) {
      unsigned run = 0;

      while (run < MIN2(left, 4) && !export[run].target->home &&
             export[run].src.value->family == export->src.value->family)
         run++;

      struct fs_reg *reg = run ? fs_reg_create(p, FS_REG_TEMP) : NULL;
      bool alpha = run == 1 && (num_scalars++ % 2 == 0 ||
                                fs_is_transcendental(export->src.value));
      for (unsigned i = 0; i < run; i++)
         fs_set_home(export[i].target, reg, alpha ? FS_ALPHA_LANE : i);

      export += MAX2(run, 1);
      left -= MAX2(run, 1);
   }
}

/* A loop may still need the old value of a phi when it computes the new one.
 * So the new ones go to a staging register, which the scheduler merges with
 * that of the phis if it can.
 */
static struct fs_reg *
export_reg(struct fs_program *p, struct fs_block *block,
           struct fs_value *target)
{
   struct fs_reg *reg = target->home;
   if (fs_is_sink(reg))
      return reg;

   if (!reg->staging) {
      reg->staging = fs_reg_create(p, FS_REG_STAGING);
      reg->staging->target = reg;
      util_dynarray_append(p->arena, &block->staging, reg->staging);
   }
   reg->staging->lane[target->lane] = target;
   return reg->staging;
}

/* Whether another export will have to move a value that goes to an output. */
static bool
is_moved_later(const struct fs_block *block, const struct fs_export *export)
{
   const struct fs_value *value = export->src.value;

   for (const struct fs_export *other = export + 1;
        other != block->exports.data + block->exports.count; other++) {
      if (other->src.value == value &&
          (other->target->home != export->target->home || other->src.neg ||
           other->src.abs || fs_is_derivative(value)))
         return true;
   }
   return false;
}

static void
plan_exports(struct fs_program *p, struct fs_block *block)
{
   place_phis(p, block);

   util_dynarray_foreach(&block->exports, export) {
      struct fs_reg *reg = export_reg(p, block, export->target);
      if (fs_is_sink(reg) && !fs_has(p, R300_FEATURE_FS_TEMP_AND_OUTPUT))
         export->src.value->num_uses += is_moved_later(block, export);
      fs_put(p, block, NULL, &export->src, reg, export->target->lane);
   }
   util_dynarray_foreach(&block->staging, staging)
      (*staging)->target->staging = NULL;
}

struct mates {
   struct fs_value *value[3];
   unsigned count;
};

/* A value, and those in its home that could be computed along with it. */
static void
find_mates(struct fs_value *value, struct mates *mates)
{
   mates->value[0] = value;
   mates->count = 1;
   if (!(value->lanes & FS_RGB_LANES))
      return;

   for (unsigned lane = 0; lane < 3; lane++) {
      struct fs_value *other = value->home->lane[lane];
      bool suits = other && other->block == value->block && !other->planned;

      for (unsigned i = 0; suits && i < mates->count; i++)
         suits = other != mates->value[i] &&
                 fs_are_independent(other, mates->value[i]);
      if (suits)
         mates->value[mates->count++] = other;
   }
}

static bool
sums_run_parallel(const struct fs_program *p, const struct fs_value *a,
                  const struct fs_value *b)
{
   if (a->op != FS_SUM || b->op != FS_SUM || a->num_srcs != b->num_srcs)
      return false;

   for (unsigned i = 0; i < a->num_srcs; i++) {
      if (fs_affinity(p, &a->src[i], &b->src[i]) < FS_ALIKE)
         return false;
   }
   return true;
}

static void
expand_sums(struct fs_program *p, const struct mates *mates)
{
   unsigned width[3] = {1, 1, 1};

   if (mates->count == 1)
      width[0] = MAX2(mates->value[0]->num_siblings, 1);
   for (unsigned i = 1; i < mates->count; i++) {
      for (unsigned j = 0; j < i; j++) {
         bool parallel = sums_run_parallel(p, mates->value[j], mates->value[i]);

         width[i] += parallel;
         width[j] += parallel;
      }
   }

   for (unsigned i = 0; i < mates->count; i++) {
      while (mates->value[i]->op == FS_SUM)
         fs_expand_sum(p, mates->value[i], width[i]);
   }
}

/* Keeps a vector of the source together when none of its readers asks for it.
 * Its fourth component is left to the alpha half.
 */
static void
place_siblings(struct fs_program *p, struct fs_value *value)
{
   struct fs_value *run[4];
   unsigned count = 0;

   for (struct fs_value *each = value; each; each = each->sibling) {
      if (!each->home && !each->planned && each->num_uses)
         run[count++] = each;
   }
   if (count != 3 || fs_is_transcendental(value))
      return;

   struct fs_reg *reg = fs_reg_create(p, FS_REG_TEMP);
   for (unsigned i = 0; i < count; i++)
      fs_set_home(run[i], reg, count - 1 - i);
}

/* The hardware reads a derivative's operand from the lane that it writes. */
static void
plan_derivative(struct fs_program *p, struct fs_value *pack)
{
   const struct fs_value *operand = pack->src[0].value;
   struct fs_reg *reg = operand->home;

   if (!pack->home)
      fs_set_home(pack, fs_reg_create(p, FS_REG_TEMP),
                  reg ? operand->lane : FS_ALPHA_LANE);

   fs_foreach_member(member, pack) {
      const struct fs_src *src = &member->src[0];

      if (src->value->home != reg || src->value->lane != member->lane ||
          src->neg || src->abs)
         reg = NULL;
   }

   struct fs_reg *fresh = reg ? NULL : fs_reg_create(p, FS_REG_TEMP);
   fs_foreach_member(member, pack) {
      struct fs_src *src = member->src;

      if (fresh) {
         /* A second lane would not be the one that is read. */
         if (src->value->home == fresh)
            fresh = fs_reg_create(p, FS_REG_TEMP);
         fs_put(p, member->block, member, src, fresh, member->lane);
      }
      src[0].value->needs_register = true;
      src[2] = src[0];
   }
}

static struct fs_bundle
first_operand(struct fs_value *pack)
{
   struct fs_bundle bundle = {0};

   fs_foreach_member(member, pack) {
      u_foreach_bit(lane, member->lanes & FS_RGB_LANES)
         bundle.src[lane] = member->src;
   }
   return bundle;
}

static void
next_operand(struct fs_bundle *bundle)
{
   for (unsigned lane = 0; lane < 3; lane++) {
      if (bundle->src[lane])
         bundle->src[lane]++;
   }
}

static bool
can_gather_operands(struct fs_program *p, struct fs_value *pack)
{
   struct fs_bundle bundle = first_operand(pack);

   for (unsigned i = 0; i < pack->num_srcs; i++, next_operand(&bundle)) {
      if (!fs_can_gather(p, &bundle))
         return false;
   }
   return true;
}

static void
gather_operands(struct fs_program *p, struct fs_value *pack)
{
   struct fs_bundle bundle = first_operand(pack);

   for (unsigned i = 0; i < pack->num_srcs; i++, next_operand(&bundle))
      fs_gather(p, &bundle);
}

/* Adds all of the values to a pack of one, or none. Before R500, like
 * operations may still lack a swizzle in common.
 */
static bool
try_join(struct fs_program *p, struct fs_value *pack,
         struct fs_value *const *mates, unsigned count)
{
   for (unsigned i = 0; i < count; i++) {
      mates[i]->pack = pack->pack;
      pack->pack = mates[i];
   }

   bool joined = p->r500 || can_gather_operands(p, pack);
   for (unsigned i = 0; i < count; i++) {
      mates[i]->planned = joined;
      if (!joined)
         mates[i]->pack = mates[i];
   }
   if (!joined)
      pack->pack = pack;
   return joined;
}

static void
form_pack(struct fs_program *p, struct fs_value *value)
{
   if (!value->home && value->num_siblings > 2)
      place_siblings(p, value);

   struct mates mates;
   find_mates(value, &mates);
   expand_sums(p, &mates);
   value->planned = true;

   struct fs_value *like[2];
   unsigned count = 0;
   for (unsigned i = 1; i < mates.count; i++) {
      if (fs_align(p, value, mates.value[i]))
         like[count++] = mates.value[i];
   }
   if (count && !try_join(p, value, like, count) && count == 2 &&
       !try_join(p, value, like, 1))
      try_join(p, value, like + 1, 1);

   if (fs_is_derivative(value))
      plan_derivative(p, value);
   else if (value->pack != value)
      gather_operands(p, value);
}

/* All the lanes of a presubtract have one form. */
static bool
subtracts_from_one(const struct fs_program *p, const struct fs_value *pack)
{
   fs_foreach_member(member, pack) {
      const struct fs_src *src = member->src;

      if (src[2].value != p->one || src[2].neg == src[1].neg)
         return false;
   }
   return true;
}

/* Sees whether a MAD is one of the presubtract forms, or its negation. */
static void
find_presubtract(const struct fs_program *p, struct fs_value *value)
{
   const struct fs_src *a = &value->src[0], *b = a + 1, *c = a + 2;

   if (value->op != FS_MAD || value->scale || value->saturate ||
       !fs_is_constant(b) || fs_is_constant(a) || a->abs || c->abs)
      return;

   bool unit = b->value == p->one;
   if ((unit || fs_has_magnitude(b, 2)) && subtracts_from_one(p, value)) {
      value->presubtract = unit ? FS_PRESUB_INV : FS_PRESUB_BIAS;
      value->negate_presubtract = c->neg;
   } else if (unit && c->value != p->zero) {
      bool adds = fs_is_constant(c) || c->neg == b->neg;

      value->presubtract = adds ? FS_PRESUB_ADD : FS_PRESUB_SUB;
      value->negate_presubtract = adds ? b->neg : c->neg;
   }
}

static void
plan_value(struct fs_program *p, struct fs_value *value)
{
   if (!value->planned)
      form_pack(p, value);
   if (!value->needs_register && !value->escapes)
      find_presubtract(p, value);

   fs_foreach_src(src, value) {
      src->value->needs_register |= value->presubtract != FS_PRESUB_NONE;
   }
}

/* Lone texels that no reader has placed fill registers between them. */
static void
place_lone_texel(struct fs_program *p, const struct fs_lookup *lookup,
                 struct fs_reg **reg)
{
   for (unsigned c = 0; c < 4; c++) {
      if (!lookup->texel[c] || lookup->texel[c]->home)
         continue;

      if (!*reg || (*reg)->taken == FS_ALL_LANES)
         *reg = fs_reg_create(p, FS_REG_TEMP);
      fs_set_home(lookup->texel[c], *reg,
                  util_last_bit(~(*reg)->taken & FS_ALL_LANES) - 1);
   }
}

void
fs_plan(struct fs_program *p)
{
   struct fs_reg *lone_texels = NULL;

   fs_foreach_block(block, p) {
      if (block->num_lookups)
         plan_lookups(p, block);
   }

   fs_foreach_block_reverse(block, p) {
      plan_exports(p, block);

      fs_foreach_value_reverse(value, block) {
         if (value->op == FS_LOOKUP)
            place_lone_texel(p, value->lookup, &lone_texels);
         else
            plan_value(p, value);
      }
   }
}
