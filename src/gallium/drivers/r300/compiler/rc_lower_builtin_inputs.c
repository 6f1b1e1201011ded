/* SPDX-License-Identifier: MIT */

/* The rasteriser only interpolates what the vertex stage gives it. So the
 * window position, clip distances and (before R500) the face become varyings.
 *
 * Afterwards the vertex shader, if there is one, stores every slot that the
 * fragment shader reads, but for a generated gl_PointCoord and R500's face.
 */

#include "rc_compiler.h"
#include "rc_frag_coord.h"

#define SECONDARY_ALPHA (VARYING_SLOT_COL1 * 4 + 3)

struct linkage {
   struct rc_compiler *c;
   struct rc_outputs *vs; /* NULL if there is no vertex shader */
   struct rc_reads reads;
   struct rc_frag_coord frag_coord;

   /* The slot of a colour that is 1 in front and 0 behind, or 0 for none. */
   unsigned face_slot;
   bool alpha_displaced; /* the face has taken the secondary colour's alpha */
};

static nir_def *
load_is_front(const struct linkage *link, nir_builder *b)
{
   if (link->face_slot) {
      nir_def *half = nir_imm_float(b, 0.5f);
      return nir_flt(b, half, nir_load_input(b, link->face_slot));
   }

   nir_def *is_back = nir_load_input(b, VARYING_SLOT_FACE * 4);
   return nir_fge(b, nir_imm_float(b, 0), is_back);
}

static nir_def *
load_displaced_alpha(const struct linkage *link, nir_builder *b)
{
   nir_def *front = nir_load_input(b, RC_SLOT_FRONT_ALPHA);
   nir_def *back = nir_load_input(b, RC_SLOT_BACK_ALPHA);

   return nir_bcsel(b, load_is_front(link, b), front, back);
}

static bool
takes_uniform_colors(const struct linkage *link)
{
   const struct rc_shader *fs = &link->c->shaders[MESA_SHADER_FRAGMENT];

   return rc_has_preshader(link->c, fs) && rc_may(fs, RC_UNIFORM_VARYINGS) &&
          !link->vs->b.shader->has_op[nir_op_load_constant_indexed];
}

/* What the vertex shader stores, if the input need not be interpolated. NIR
 * has seen to the plain varyings that are written.
 */
static const nir_def *
known_value(const struct linkage *link, unsigned slot)
{
   if (!link->vs || slot / 4 == VARYING_SLOT_POS ||
       slot / 4 == VARYING_SLOT_FACE || slot / 4 == VARYING_SLOT_PNTC ||
       (rc_is_color_slot(slot) && link->c->varyings.back_colors))
      return NULL;

   const nir_def *value = rc_output_or_default(link->vs, slot);
   if (!rc_output(link->vs, slot))
      return value;
   if (!rc_is_color_slot(slot) || value->rank == nir_rank_varying)
      return NULL;
   return nir_is_const(value) || takes_uniform_colors(link) ? value : NULL;
}

static nir_def *
copy_known_value(const struct linkage *link, nir_builder *b, unsigned slot)
{
   const nir_def *value = known_value(link, slot);
   if (!value)
      return NULL;
   if (nir_is_const(value) && !rc_is_color_slot(slot))
      return nir_imm_float(b, value->value.f32);

   nir_def **copies =
      arena_array(link->c->arena, nir_def *, link->vs->b.shader->num_defs);
   return nir_fsat(b, nir_clone_expression(b, value, copies));
}

static nir_def *
lower_input(nir_builder *b, nir_instr *instr, void *data)
{
   struct linkage *link = data;

   if (instr->op != nir_op_load_input)
      return NULL;
   if (instr->slot / 4 == VARYING_SLOT_POS)
      return rc_build_frag_coord(&link->frag_coord, b, instr->slot % 4);
   if (instr->slot / 4 == VARYING_SLOT_FACE)
      return nir_b2f(b, load_is_front(link, b));
   if (instr->slot == SECONDARY_ALPHA && link->alpha_displaced)
      return load_displaced_alpha(link, b);
   return copy_known_value(link, b, instr->slot);
}

static bool
has_inputs_to_lower(const struct linkage *link)
{
   BITSET_FOREACH_SET(slot, link->reads.slots, NIR_MAX_IO_SLOTS) {
      if (known_value(link, slot))
         return true;
   }
   return rc_read_mask(&link->reads, VARYING_SLOT_POS) ||
          rc_read_mask(&link->reads, VARYING_SLOT_FACE);
}

/* Bit n is component n of the two colours, taken as eight scalars. */
static unsigned
color_reads(const struct linkage *link)
{
   return rc_read_mask(&link->reads, VARYING_SLOT_COL0) |
          rc_read_mask(&link->reads, VARYING_SLOT_COL1) << 4;
}

static bool
is_two_sided(const struct linkage *link)
{
   u_foreach_bit(i, link->vs ? color_reads(link) : 0) {
      if (rc_output(link->vs, VARYING_SLOT_BFC0 * 4 + i))
         return rc_key_field(link->c, two_sided);
   }
   return false;
}

/* Once the hardware picks sides, every colour needs two. */
static void
supply_both_sides(struct linkage *link, bool two_sided)
{
   u_foreach_bit(i, color_reads(link)) {
      unsigned slot = VARYING_SLOT_COL0 * 4 + i;
      nir_def *front = rc_output_or_default(link->vs, slot);

      rc_set_output(link->vs, slot, front);
      if (!two_sided || !rc_output(link->vs, rc_back_slot(slot)))
         rc_set_output(link->vs, rc_back_slot(slot), front);
   }
}

/* Frees a component of the colours, by sending both its sides in a set. */
static void
displace_alpha(struct linkage *link)
{
   struct rc_outputs *vs = link->vs;
   nir_def *front = rc_output(vs, SECONDARY_ALPHA);
   nir_def *back = rc_output(vs, rc_back_slot(SECONDARY_ALPHA));

   if (rc_key_field(link->c, flat_shade) &&
       (front->rank == nir_rank_varying || back->rank == nir_rank_varying))
      rc_refuse(link->c, &link->c->shaders[MESA_SHADER_FRAGMENT], front->loc,
                "needs 9 flat-shaded colour components; the chips have 8",
                "gl_FrontFacing takes one of them");

   rc_set_output(vs, RC_SLOT_FRONT_ALPHA, nir_fsat(&vs->b, front));
   rc_set_output(vs, RC_SLOT_BACK_ALPHA, nir_fsat(&vs->b, back));
   link->alpha_displaced = true;
}

static void
send_face_as_color(struct linkage *link)
{
   unsigned unread = ~color_reads(link) & 0xff;

   link->face_slot =
      unread ? VARYING_SLOT_COL0 * 4 + __builtin_ctz(unread) : SECONDARY_ALPHA;
   if (!link->vs)
      return;

   if (!unread)
      displace_alpha(link);
   rc_set_output(link->vs, link->face_slot, nir_imm_float(&link->vs->b, 1));
   rc_set_output(link->vs, rc_back_slot(link->face_slot),
                 nir_imm_float(&link->vs->b, 0));
}

/* R500 has a facing flag, but locks up if that meets two-sided colour. */
static void
choose_sides(struct linkage *link)
{
   bool two_sided = is_two_sided(link);
   bool face_as_color = rc_read_mask(&link->reads, VARYING_SLOT_FACE) &&
                        (two_sided || !r300_is_r500(link->c->chip));

   link->c->varyings.back_colors = two_sided || face_as_color;
   if (link->vs && link->c->varyings.back_colors)
      supply_both_sides(link, two_sided);
   if (face_as_color)
      send_face_as_color(link);
}

/* Only points have a gl_PointCoord. Other primitives may see any value. */
static void
supply_point_coord(struct linkage *link)
{
   u_foreach_bit(i, rc_read_mask(&link->reads, VARYING_SLOT_PNTC)) {
      if (rc_key_field(link->c, points))
         link->c->varyings.sprite = true;
      else if (link->vs)
         rc_set_output(link->vs, VARYING_SLOT_PNTC * 4 + i,
                       nir_imm_float(&link->vs->b, 0));
   }
}

/* The hardware's planes can only be applied to the position. */
static void
clip_to_clip_vertex(struct linkage *link, nir_shader *fs)
{
   nir_builder b = nir_builder_at(fs, nir_after_cf_list(nir_shader_body(fs)));
   nir_builder *vb = &link->vs->b;
   unsigned slot = RC_VARYING_CLIP_DIST * 4;

   link->c->program->clips = true;
   b.loc = vb->loc =
      rc_output_store(link->vs, VARYING_SLOT_CLIP_VERTEX * 4)->loc;

   u_foreach_bit(p, rc_key_field(link->c, clip_planes) &
                       BITFIELD_MASK(MAX_CLIP_PLANES)) {
      nir_def *vertex[4], *plane[4];

      for (unsigned i = 0; i < 4; i++) {
         vertex[i] =
            rc_output_or_default(link->vs, VARYING_SLOT_CLIP_VERTEX * 4 + i);
         plane[i] = nir_load_state(vb, RC_STATE_INDEX(clip_plane) + p * 4 + i);
      }
      rc_set_output(link->vs, slot, nir_fdot(vb, 4, vertex, plane));

      nir_def *distance = nir_load_input(&b, slot++);
      nir_discard_if(&b, nir_flt(&b, distance, nir_imm_float(&b, 0)));
   }
}

void
rc_lower_builtin_inputs(struct rc_compiler *c, struct rc_shader *shader)
{
   nir_shader *vs = c->shaders[MESA_SHADER_VERTEX].nir;
   struct rc_outputs outputs;
   struct linkage link = {c, vs ? &outputs : NULL, rc_live_varyings(c)};

   if (vs)
      rc_outputs_init(&outputs, vs);

   if (rc_read_mask(&link.reads, VARYING_SLOT_POS))
      link.frag_coord = rc_plan_frag_coord(c, link.vs);
   choose_sides(&link);
   supply_point_coord(&link);
   if (has_inputs_to_lower(&link)) {
      nir_shader_instructions_pass(
         shader->nir, &(nir_instr_pass){.instr = lower_input, .data = &link});
      nir_opt_dce(shader->nir);
   }
   if (vs && rc_output(&outputs, VARYING_SLOT_CLIP_VERTEX * 4))
      clip_to_clip_vertex(&link, shader->nir);
}
