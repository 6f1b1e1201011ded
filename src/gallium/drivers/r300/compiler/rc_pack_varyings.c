/* SPDX-License-Identifier: MIT */

/* Packs the varyings that are read into texture sets, and renumbers both stages
 * to the slots of rc_backend.h.
 *
 * What the source has in one vector stays in one set, in its order: that is
 * how both back ends will want to compute with it.
 */

#include "rc_compiler.h"

struct packing {
   struct rc_compiler *c;
   struct rc_varyings *varyings;
   nir_shader *fs; /* either may be NULL */
   struct rc_outputs *vs;

   struct rc_reads unplaced;
   uint8_t place[NIR_MAX_IO_SLOTS]; /* a slot of an rc_input */
   uint8_t taken[RC_NUM_INPUTS];    /* a bit for each component */
   unsigned num_left_out;
   bool changed_clamp;
};

static void
place(struct packing *p, unsigned slot, enum rc_input input, unsigned lane)
{
   p->place[slot] = input * 4 + lane;
   p->taken[input] |= BITFIELD_BIT(lane);
   BITSET_CLEAR(p->unplaced.slots, slot);
}

static void
place_whole(struct packing *p, unsigned location, enum rc_input input)
{
   u_foreach_bit(i, rc_read_mask(&p->unplaced, location))
      place(p, location * 4 + i, input, i);
}

static unsigned
free_lanes(const struct packing *p, enum rc_input input)
{
   return ~p->taken[input] & 0xf;
}

/* The first set with room, or R300_MAX_SETS. */
static unsigned
find_set(const struct packing *p, unsigned lanes)
{
   unsigned set = 0;

   while (set < R300_MAX_SETS && util_bitcount(free_lanes(p, set)) < lanes)
      set++;
   return set;
}

static void
place_fixed(struct packing *p)
{
   place_whole(p, VARYING_SLOT_COL0, RC_INPUT_COLOR0);
   place_whole(p, VARYING_SLOT_COL1, RC_INPUT_COLOR1);
   place_whole(p, VARYING_SLOT_FACE, RC_INPUT_FACE);
   if (p->varyings->sprite) {
      place_whole(p, VARYING_SLOT_PNTC, RC_INPUT_SET0);
      p->taken[RC_INPUT_SET0] = 0xf;
   }
}

static unsigned
count_unplaced(const struct packing *p)
{
   unsigned count = 0;

   BITSET_FOREACH_SET(slot, p->unplaced.slots, NIR_MAX_IO_SLOTS)
      count++;
   return count;
}

/* A colour is clamped to 0..1, and has only some 12 bits. So it is a last
 * resort, for values in that range.
 */
static void
spill_to_colors(struct packing *p)
{
   unsigned room = (R300_MAX_SETS - p->varyings->sprite) * 4;
   unsigned count = count_unplaced(p);

   if (count <= room || !p->vs || p->varyings->back_colors ||
       rc_key_field(p->c, flat_shade))
      return;

   BITSET_FOREACH_SET(slot, p->unplaced.slots, NIR_MAX_IO_SLOTS) {
      enum rc_input color =
         free_lanes(p, RC_INPUT_COLOR0) ? RC_INPUT_COLOR0 : RC_INPUT_COLOR1;

      if (count > room && free_lanes(p, color) &&
          nir_has_range(rc_output_or_default(p->vs, slot), NIR_RANGE_UNIT)) {
         place(p, slot, color, __builtin_ctz(free_lanes(p, color)));
         count--;
      }
   }
}

static bool
is_unplaced_input(const struct packing *p, const nir_def *def)
{
   return def->op == nir_op_load_input &&
          BITSET_TEST(p->unplaced.slots, def->slot);
}

/* Gives a lookup's coordinates a set, in the lanes that the sampler reads. */
static void
place_coordinates(struct packing *p, const nir_instr *tex)
{
   static const nir_tex_src sources[4] = {NIR_TEX_COORD, NIR_TEX_COORD + 1,
                                          NIR_TEX_COORD + 2, NIR_TEX_PROJECTOR};
   unsigned set = find_set(p, 4);

   for (unsigned lane = 0; lane < 4; lane++) {
      if (nir_tex_has_src(tex, sources[lane]) &&
          !is_unplaced_input(p, tex->src[sources[lane]]))
         return;
   }
   for (unsigned lane = 0; lane < 4 && set < R300_MAX_SETS; lane++) {
      if (is_unplaced_input(p, tex->src[sources[lane]]))
         place(p, tex->src[sources[lane]]->slot, set, lane);
   }
}

/* Before R500 a lookup cannot swizzle, so someone else must line it up. */
static void
place_all_coordinates(struct packing *p)
{
   if (!p->fs || r300_is_r500(p->c->chip) ||
       (p->c->features & R300_FEATURE_RS_SWIZZLE))
      return;

   nir_foreach_instr(instr, nir_first_block(nir_shader_body(p->fs))) {
      if (instr->op == nir_op_tex)
         place_coordinates(p, instr);
   }
}

/* A scalar goes last, where the alpha unit finds it. */
static void
place_scalar(struct packing *p, unsigned slot)
{
   unsigned set = find_set(p, 1);

   if (set < R300_MAX_SETS)
      place(p, slot, set, util_last_bit(free_lanes(p, set)) - 1);
   else
      p->num_left_out++;
}

static void
place_vector(struct packing *p, unsigned location, unsigned mask)
{
   unsigned set = find_set(p, util_bitcount(mask));

   if (set == R300_MAX_SETS || util_bitcount(mask) == 1) {
      u_foreach_bit(i, mask)
         place_scalar(p, location * 4 + i);
   } else if (!(mask & p->taken[set])) {
      place_whole(p, location, set);
   } else {
      u_foreach_bit(i, mask)
         place(p, location * 4 + i, set, __builtin_ctz(free_lanes(p, set)));
   }
}

/* First fit, widest first. */
static void
place_vectors(struct packing *p)
{
   uint8_t locations[VARYING_SLOT_MAX];
   unsigned count = 0;

   BITSET_FOREACH_SET(slot, p->unplaced.slots, NIR_MAX_IO_SLOTS) {
      locations[count++] = slot / 4;
      slot |= 3;
   }
   for (unsigned width = 4; width > 0; width--) {
      for (unsigned i = 0; i < count; i++) {
         unsigned mask = rc_read_mask(&p->unplaced, locations[i]);

         if (util_bitcount(mask) == width)
            place_vector(p, locations[i], mask);
      }
   }
}

static void
record_layout(struct packing *p)
{
   struct rc_varyings *varyings = p->varyings;
   bool short_sets = p->c->features & R300_FEATURE_RS_SHORT_SETS;

   varyings->point_size = p->vs && rc_output(p->vs, VARYING_SLOT_PSIZ * 4);
   varyings->face = p->taken[RC_INPUT_FACE];
   varyings->num_colors = p->taken[RC_INPUT_COLOR1]   ? 2
                          : p->taken[RC_INPUT_COLOR0] ? 1
                                                      : 0;
   varyings->back_colors &= varyings->num_colors > 0;

   for (unsigned set = 0; set < R300_MAX_SETS && p->taken[set]; set++) {
      varyings->set_size[set] =
         short_sets ? MAX2(util_last_bit(p->taken[set]), 2) : 4;
      varyings->num_sets++;
   }
   varyings->num_sets += DIV_ROUND_UP(p->num_left_out, 4);
}

static void
renumber_inputs(const struct packing *p)
{
   nir_foreach_block(block, nir_shader_body(p->fs)) {
      nir_foreach_instr(instr, block) {
         if (instr->op == nir_op_load_input)
            instr->slot = p->place[instr->slot];
      }
   }
}

static bool
is_clamp_at(const nir_def *def, nir_op op, float bound)
{
   return def->op == op && (nir_is_float(def->src[0], bound) ||
                            nir_is_float(def->src[1], bound));
}

/* OpenGL clamps colours. Where the rasteriser does, the shader need not. */
static nir_def *
clamp_color(const struct packing *p, nir_def *value)
{
   if (r300_is_r500(p->c->chip) &&
       !(p->c->features & R300_FEATURE_RS_COLOR_CLAMP))
      return nir_fsat(&p->vs->b, value);

   if (value->op == nir_op_fsat)
      return value->src[0];
   if (is_clamp_at(value, nir_op_fmax, 0) || is_clamp_at(value, nir_op_fmin, 1))
      return value->src[nir_is_const(value->src[0])];
   return value;
}

/* Stores a varying at a hardware slot. Its old store has been removed. */
static void
store(struct packing *p, unsigned slot, unsigned reg, unsigned lane,
      bool is_color)
{
   nir_builder *b = &p->vs->b;
   nir_def *value = rc_output_or_default(p->vs, slot);

   const nir_instr *old = rc_output_store(p->vs, slot);
   b->loc = old ? old->loc : SOURCE_LOC_NONE;
   nir_def *stored = is_color ? clamp_color(p, value) : value;

   p->changed_clamp |= stored != value;
   nir_store_output(b, reg * 4 + lane, stored);
}

static void
store_varying(struct packing *p, unsigned slot)
{
   unsigned input = p->place[slot] / 4, lane = p->place[slot] % 4;
   if (input == RC_INPUT_FACE ||
       (input == RC_INPUT_SET0 && p->varyings->sprite))
      return;

   bool is_color = input >= RC_INPUT_COLOR0;
   unsigned reg = is_color
                     ? rc_color_register(p->varyings, input - RC_INPUT_COLOR0)
                     : rc_set_register(p->varyings, input);

   store(p, slot, reg, lane, is_color);
   if (is_color && p->varyings->back_colors)
      store(p, rc_back_slot(slot), reg + R300_MAX_COLORS, lane, true);
   util_dynarray_append(p->c->arena, &p->c->program->varyings,
                        (struct rc_varying){slot, reg * 4 + lane});
}

static void
renumber_outputs(struct packing *p, const struct rc_reads *reads)
{
   nir_foreach_instr_safe(instr, p->vs->b.cursor.block) {
      if (instr->op == nir_op_store_output)
         nir_instr_remove(p->vs->b.shader, instr);
   }

   for (unsigned i = 0; i < 4; i++)
      store(p, VARYING_SLOT_POS * 4 + i, 0, i, false);
   if (p->varyings->point_size)
      store(p, VARYING_SLOT_PSIZ * 4, 1, 0, false);
   BITSET_FOREACH_SET(slot, reads->slots, NIR_MAX_IO_SLOTS)
      store_varying(p, slot);
   if (p->changed_clamp)
      nir_opt_dce(p->vs->b.shader);
}

static source_loc
find_left_out(const struct packing *p)
{
   nir_shader *nir = p->fs ? p->fs : p->vs->b.shader;
   nir_op op = p->fs ? nir_op_load_input : nir_op_store_output;

   nir_foreach_block(block, nir_shader_body(nir)) {
      nir_foreach_instr(instr, block) {
         if (instr->op == op && BITSET_TEST(p->unplaced.slots, instr->slot))
            return instr->loc;
      }
   }
   return SOURCE_LOC_NONE;
}

void
rc_pack_varyings(struct rc_compiler *c, struct rc_shader *shader)
{
   nir_shader *vs = c->shaders[MESA_SHADER_VERTEX].nir;
   struct rc_reads reads = rc_live_varyings(c);
   struct rc_outputs outputs;
   struct packing p = {c, &c->varyings, c->shaders[MESA_SHADER_FRAGMENT].nir,
                       vs ? &outputs : NULL, reads};

   if (vs)
      rc_outputs_init(&outputs, vs);

   place_fixed(&p);
   spill_to_colors(&p);
   place_all_coordinates(&p);
   place_vectors(&p);
   record_layout(&p);

   if (p.num_left_out) {
      rc_refuse_usage(c, shader, find_left_out(&p), RC_VARYINGS,
                      (struct rc_usage){c->varyings.num_sets, R300_MAX_SETS});
      return;
   }
   if (p.fs)
      renumber_inputs(&p);
   if (p.vs)
      renumber_outputs(&p, &reads);
}
