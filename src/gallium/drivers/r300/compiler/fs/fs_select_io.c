/* SPDX-License-Identifier: MIT */

/* Selects inputs, lookups, discards and outputs. */

#include "fs_select.h"

void
fs_read_across_quad(struct fs_program *p, struct fs_value *value)
{
   p->needs_helpers |= value->op != FS_INPUT && value->op != FS_CONSTANT &&
                       !fs_producer(value, p->first_block);
}

void
fs_select_input(struct fs_selector *s, const nir_def *def)
{
   struct fs_program *p = s->p;
   unsigned index = def->slot / 4, lane = def->slot % 4;
   struct fs_input *input = s->inputs[index];

   if (!input) {
      input = s->inputs[index] = &p->inputs[p->num_inputs++];
      input->reg = fs_reg_create(p, FS_REG_TEMP);
      memset(input->slot, RC_SLOT_UNUSED, sizeof(input->slot));
      if (index < RC_INPUT_COLOR0 && p->num_spare_inputs)
         p->num_spare_inputs--;
   }

   if (!input->reg->lane[lane]) {
      struct fs_value *value = fs_value_create(p, FS_INPUT, 0, def->loc);
      value->family = fs_leaf_family(FS_INPUT, index);
      value->input_slot = input->slot[lane] = def->slot;
      fs_set_home(value, input->reg, lane);
   }
   fs_define(s, def, input->reg->lane[lane]);
}

static struct fs_value *
create_lookup(struct fs_program *p, enum r300_tex_op op, source_loc loc)
{
   struct fs_value *value =
      fs_value_create(p, FS_LOOKUP, op == R300_TEX_DXDY ? 12 : 4, loc);

   value->lookup = arena_new(p->arena, struct fs_lookup);
   value->lookup->op = op;
   fs_foreach_src(src, value)
      *src = (struct fs_src){p->zero};
   return value;
}

static enum r300_tex_op
lookup_op(const nir_instr *tex)
{
   switch (tex->tex.op) {
   case nir_texop_txb:
      return R300_TEX_LODBIAS;
   case nir_texop_txl:
      return R300_TEX_LOD;
   case nir_texop_txd:
      return R300_TEX_DXDY;
   default:
      return nir_tex_has_src(tex, NIR_TEX_PROJECTOR) ? R300_TEX_PROJ
                                                     : R300_TEX_LD;
   }
}

void
fs_select_tex(struct fs_selector *s, const nir_instr *tex)
{
   enum r300_tex_op op = lookup_op(tex);
   struct fs_value *value = create_lookup(s->p, op, tex->loc);
   struct fs_lookup *lookup = value->lookup;
   enum glsl_sampler_dim dim = tex->tex.dim;
   unsigned size = dim == GLSL_SAMPLER_DIM_1D ? 1
                   : dim == GLSL_SAMPLER_DIM_3D || dim == GLSL_SAMPLER_DIM_CUBE
                      ? 3
                      : 2;

   lookup->sampler = tex->tex.sampler;
   lookup->unscaled = dim == GLSL_SAMPLER_DIM_RECT;
   lookup->channels = BITFIELD_MASK(size);

   for (unsigned c = 0; c < size; c++) {
      value->src[c] = fs_select_src(s, tex->src[NIR_TEX_COORD + c]);
      if (op == R300_TEX_DXDY) {
         value->src[4 + c] = fs_select_src(s, tex->src[NIR_TEX_DDX + c]);
         value->src[8 + c] = fs_select_src(s, tex->src[NIR_TEX_DDY + c]);
      }
   }

   if (op != R300_TEX_LD && op != R300_TEX_DXDY) {
      nir_tex_src q = op == R300_TEX_PROJ ? NIR_TEX_PROJECTOR : NIR_TEX_LOD;
      value->src[3] = fs_select_src(s, tex->src[q]);
      lookup->channels |= BITFIELD_BIT(3);
   }

   if (op != R300_TEX_LOD && op != R300_TEX_DXDY) {
      fs_foreach_src(src, value)
         fs_read_across_quad(s->p, src->value);
   }
   fs_define(s, tex, fs_append(s, value));
}

void
fs_select_texel(struct fs_selector *s, const nir_def *def)
{
   struct fs_value *source = s->defs[def->src[0]->index].value;
   struct fs_value **texel = &source->lookup->texel[def->channel];

   if (!*texel) {
      *texel = fs_value_create(s->p, FS_TEXEL, 0, def->loc);
      (*texel)->source = source;
      (*texel)->family = fs_leaf_family(FS_TEXEL, source->index);
   }
   fs_define(s, def, *texel);
}

static bool
is_never_negative_zero(const struct fs_src *src)
{
   if (fs_is_constant(src))
      return src->value->constant->scalar.kind == RC_CONSTANT_LITERAL;
   return !src->neg && src->abs;
}

static bool
suits_kill(const struct fs_value *value)
{
   if (value->op == FS_CMP || value->op == FS_CND)
      return is_never_negative_zero(&value->src[0]) &&
             is_never_negative_zero(&value->src[1]);
   return value->op == FS_MAD && is_never_negative_zero(&value->src[2]);
}

void
fs_flush_kills(struct fs_selector *s)
{
   unsigned count = s->num_pending_kills;
   if (!count)
      return;

   struct fs_value *kill = create_lookup(s->p, R300_TEX_KILL, s->kills[0]->loc);
   bool masked = s->p->r500 && fs_has(s->p, R300_FEATURE_FS_KILL_MASK);

   /* A lone condition leaves the RGB half free, if it can be tested alone. */
   kill->lookup->channels = !masked      ? FS_ALL_LANES
                            : count == 1 ? BITFIELD_BIT(FS_ALPHA_LANE)
                                         : BITFIELD_MASK(count);
   u_foreach_bit(c, kill->lookup->channels)
      kill->src[c].value = s->kills[MIN2(c, count - 1)];

   fs_append(s, kill);
   s->num_pending_kills = 0;
}

void
fs_select_discard(struct fs_selector *s, const nir_instr *instr)
{
   struct fs_value *value;

   if (instr->op == nir_op_discard) {
      value =
         fs_append_move(s, (struct fs_src){s->p->one, .neg = true}, instr->loc);
   } else {
      const nir_def *less = instr->src[0];

      value =
         less->num_uses == 1
            ? fs_select_own(s, less->src[0], instr->loc)
            : fs_append_move(s, fs_select_src(s, less->src[0]), instr->loc);
      if (!suits_kill(value))
         value = fs_append_move(s, (struct fs_src){value}, instr->loc);
   }

   s->num_kills++;
   s->kills[s->num_pending_kills++] = value;
   if (s->num_pending_kills == ARRAY_SIZE(s->kills))
      fs_flush_kills(s);
}

void
fs_export(struct fs_program *p, struct fs_value *target, struct fs_src src)
{
   util_dynarray_append(p->arena, &p->last_block->exports,
                        (struct fs_export){target, src});
}

void
fs_export_to_lane(struct fs_program *p, struct fs_reg *reg, unsigned lane,
                  struct fs_src src, source_loc loc)
{
   struct fs_value *target = fs_value_create(p, FS_PHI, 0, loc);

   fs_set_home(target, reg, lane);
   fs_export(p, target, src);
}

void
fs_select_output(struct fs_selector *s, const nir_instr *store)
{
   const nir_def *def = store->src[0];
   unsigned result = store->slot / 4;
   bool depth = result == FRAG_RESULT_DEPTH;
   struct fs_reg **reg = &s->outputs[result];

   if (nir_is_undef(def))
      return;

   if (!*reg) {
      *reg = fs_reg_create(s->p, depth ? FS_REG_DEPTH : FS_REG_COLOR);
      if (result > FRAG_RESULT_DATA0)
         (*reg)->render_target = result - FRAG_RESULT_DATA0;
   }

   struct fs_src src = fs_select_src(s, def);
   if (src.neg && s->defs[def->index].exclusive)
      src = (struct fs_src){fs_select_own(s, def, store->loc)};
   fs_export_to_lane(s->p, *reg, depth ? FS_ALPHA_LANE : store->slot % 4, src,
                     store->loc);
}
