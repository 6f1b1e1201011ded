/* SPDX-License-Identifier: MIT */

/* Moves values from the fragment shader to the vertex shader, in varyings that
 * would otherwise be spare.
 *
 * Interpolation commutes with sums, and with products by what is the same at
 * every vertex. So any value that is affine in the varyings can move.
 */

#include "rc_compiler.h"

/* A vertex slot offsets two or more coordinates at once. From this many on,
 * the fragment stage saves about twice the slots that the vertex stage spends.
 */
#define MIN_HOISTED_LOOKUPS 3

struct hoisting {
   struct rc_compiler *c;
   nir_builder fs; /* at the top, where every use can see a new input */
   struct rc_outputs vs;
   nir_def **copies; /* of the fragment shader's defs, in the vertex shader */
   nir_def **inputs; /* that carry those defs back */
   unsigned num_old_defs;

   unsigned next_slot;
   unsigned spare_scalars, spare_vectors;
};

/* Colours are clamped, and may be flat. The rasteriser makes the others. */
static bool
is_plain_input(const nir_instr *instr)
{
   unsigned location = instr->slot / 4;

   return instr->op == nir_op_load_input && !rc_is_color_slot(instr->slot) &&
          location != VARYING_SLOT_FACE && location != VARYING_SLOT_PNTC;
}

static void
count_spare_varyings(struct hoisting *h)
{
   struct rc_reads reads = rc_live_varyings(h->c);
   unsigned scalars = h->c->varyings.sprite ? 4 : 0;
   unsigned vectors = h->c->varyings.sprite;

   BITSET_FOREACH_SET(slot, reads.slots, NIR_MAX_IO_SLOTS) {
      unsigned width = util_bitcount(rc_read_mask(&reads, slot / 4));

      if (!rc_is_color_slot(slot)) {
         scalars += width == 3 ? 4 : width;
         vectors++;
      }
      slot |= 3;
   }
   h->spare_scalars = R300_MAX_SETS * 4 - MIN2(scalars, R300_MAX_SETS * 4);
   h->spare_vectors =
      h->c->chip->rs_insts - MIN2(vectors, h->c->chip->rs_insts);
}

static void
begin_hoisting(struct hoisting *h, struct rc_compiler *c, nir_shader *fs)
{
   h->c = c;
   h->fs = nir_builder_at(fs, nir_before_cf_list(nir_shader_body(fs)));
   h->copies = arena_array(c->arena, nir_def *, fs->num_defs);
   h->inputs = arena_array(c->arena, nir_def *, fs->num_defs);
   h->num_old_defs = fs->num_defs;
   h->next_slot = RC_VARYING_HOISTED * 4;
   rc_outputs_init(&h->vs, c->shaders[MESA_SHADER_VERTEX].nir);
   count_spare_varyings(h);

   nir_foreach_block(block, nir_shader_body(fs)) {
      nir_foreach_instr(instr, block) {
         if (is_plain_input(instr))
            h->copies[instr->index] = rc_output_or_default(&h->vs, instr->slot);
         if (is_plain_input(instr) && instr->slot >= h->next_slot &&
             instr->slot < VARYING_SLOT_VAR0 * 4)
            h->next_slot = ALIGN_POT(instr->slot + 1, 4);
      }
   }
}

/* Makes room for `width` scalars that are to arrive in one set. */
static bool
reserve_vector(struct hoisting *h, unsigned width)
{
   unsigned padding = h->next_slot % 4 + width > 4 ? 4 - h->next_slot % 4 : 0;

   if (!h->spare_vectors || padding + width > h->spare_scalars)
      return false;
   h->spare_vectors--;
   h->spare_scalars -= padding + width;
   h->next_slot += padding;
   return h->next_slot + width <= VARYING_SLOT_VAR0 * 4;
}

static nir_def *
hoist(struct hoisting *h, const nir_def *def)
{
   h->vs.b.loc = h->fs.loc = def->loc;
   rc_set_output(&h->vs, h->next_slot,
                 nir_clone_expression(&h->vs.b, def, h->copies));
   return h->inputs[def->index] = nir_load_input(&h->fs, h->next_slot++);
}

static void
finish_hoisting(struct hoisting *h)
{
   nir_metadata_preserve(h->fs.shader,
                         nir_metadata_block_index | nir_metadata_loop_analysis);
   nir_opt_dce(h->fs.shader);
}

/* Affine values */

static bool
is_affine(const BITSET_WORD *affine, const nir_def *def)
{
   return def->rank != nir_rank_varying || is_plain_input(def) ||
          (nir_op_is_alu(def->op) && BITSET_TEST(affine, def->index));
}

static bool
keeps_affine(const BITSET_WORD *affine, const nir_instr *instr)
{
   nir_def *const *src = instr->src;

   switch (instr->op) {
   case nir_op_fneg:
      return is_affine(affine, src[0]);
   case nir_op_fadd:
      return is_affine(affine, src[0]) && is_affine(affine, src[1]);
   case nir_op_fmul:
      return is_affine(affine, src[0]) && is_affine(affine, src[1]) &&
             MIN2(src[0]->rank, src[1]->rank) != nir_rank_varying;
   default:
      return false;
   }
}

static bool
is_computed(const nir_def *def)
{
   return def->rank == nir_rank_varying && nir_op_is_alu(def->op);
}

/* Whether a value takes one operation, on an input and a constant. */
static bool
is_one_step(const nir_def *def)
{
   return def->num_srcs == 2 && !is_computed(def->src[0]) &&
          !is_computed(def->src[1]) && def->src[0]->rank != def->src[1]->rank;
}

static bool
has_affine_coordinates(const BITSET_WORD *affine, const nir_instr *tex,
                       bool at_any_cost)
{
   bool computed = false;

   nir_foreach_src(src, tex) {
      if (!is_affine(affine, src) ||
          (is_computed(src) && !is_one_step(src) && !at_any_cost))
         return false;
      computed |= is_computed(src);
   }
   return computed && tex->tex.op == nir_texop_tex;
}

/* R500's rasteriser gathers from all sets, so nothing is sent twice. */
static bool
arrives_already(const struct hoisting *h, const nir_def *def)
{
   return r300_is_r500(h->c->chip) &&
          (h->c->features & R300_FEATURE_RS_SWIZZLE) &&
          (def->op == nir_op_load_input || h->inputs[def->index]);
}

static void
hoist_coordinates(struct hoisting *h, nir_instr *tex)
{
   unsigned width = 0;

   nir_foreach_src(src, tex)
      width += !nir_is_undef(src) && !arrives_already(h, src);
   if (!reserve_vector(h, width))
      return;

   for (unsigned i = 0; i < tex->num_srcs; i++) {
      nir_def *src = tex->src[i];

      if (!nir_is_undef(src) && !arrives_already(h, src))
         tex->src[i] = hoist(h, src);
      else if (h->inputs[src->index])
         tex->src[i] = h->inputs[src->index];
   }
}

/* Has an instruction read the hoisted copies of its sources of one rank. */
static void
read_hoisted(const struct hoisting *h, nir_instr *instr, nir_rank rank)
{
   for (unsigned i = 0; i < instr->num_srcs; i++) {
      const nir_def *src = instr->src[i];

      if (src->rank == rank && src->index < h->num_old_defs &&
          h->inputs[src->index])
         instr->src[i] = h->inputs[src->index];
   }
}

/* A product is not worth a varying if it is the first half of a MAD. */
static void
find_results(const BITSET_WORD *affine, const nir_shader *fs,
             BITSET_WORD *results)
{
   nir_foreach_block(block, nir_shader_body(fs)) {
      nir_foreach_instr(instr, block) {
         if (is_affine(affine, instr))
            continue;
         nir_foreach_src(src, instr) {
            if (is_computed(src) && is_affine(affine, src) &&
                src->op != nir_op_fneg &&
                !(src->op == nir_op_fmul && instr->op == nir_op_fadd))
               BITSET_SET(results, src->index);
         }
      }
   }
}

/* The scalars of a source vector have one place, and follow each other. */
static void
hoist_vector(struct hoisting *h, const nir_def *first, BITSET_WORD *results)
{
   const nir_def *vector[4];
   unsigned width = 0;

   for (const nir_def *def = first; def && def->loc == first->loc && width < 4;
        def = def->next) {
      if (BITSET_TEST(results, def->index))
         vector[width++] = def;
   }

   bool has_room = reserve_vector(h, width);
   for (unsigned i = 0; i < width; i++) {
      BITSET_CLEAR(results, vector[i]->index);
      if (has_room)
         hoist(h, vector[i]);
   }
}

static void
hoist_results(struct hoisting *h, const BITSET_WORD *affine)
{
   nir_shader *fs = h->fs.shader;
   BITSET_WORD *results =
      arena_array(h->c->arena, BITSET_WORD, BITSET_WORDS(fs->num_defs));

   find_results(affine, fs, results);
   nir_foreach_block(block, nir_shader_body(fs)) {
      nir_foreach_instr(instr, block) {
         if (instr->index >= h->num_old_defs)
            continue;
         if (BITSET_TEST(results, instr->index) && !h->inputs[instr->index])
            hoist_vector(h, instr, results);
         if (!is_affine(affine, instr))
            read_hoisted(h, instr, nir_rank_varying);
      }
   }
}

/* A lookup straight from a varying needs no slot, and before R500 no node. If
 * the fragment shader does not fit otherwise, all else that can move does too.
 */
void
rc_hoist_affine(struct rc_compiler *c, struct rc_shader *shader)
{
   struct rc_shader *vs = &c->shaders[MESA_SHADER_VERTEX];
   nir_shader *fs = shader->nir;
   bool at_any_cost = !rc_may(shader, RC_SHORT_VERTEX_STAGE);
   util_dynarray(nir_instr *) lookups = {0};

   if (!vs->nir || !rc_may(vs, RC_HOISTING))
      return;
   shader->made |= RC_SHORT_VERTEX_STAGE;
   if (!at_any_cost && (rc_is_software(c, vs) || !fs->has_op[nir_op_tex]))
      return;

   BITSET_WORD *affine =
      arena_array(c->arena, BITSET_WORD, BITSET_WORDS(fs->num_defs));
   nir_foreach_block(block, nir_shader_body(fs)) {
      nir_foreach_instr(instr, block) {
         if (keeps_affine(affine, instr))
            BITSET_SET(affine, instr->index);
         else if (instr->op == nir_op_tex &&
                  has_affine_coordinates(affine, instr, at_any_cost))
            util_dynarray_append(c->arena, &lookups, instr);
      }
   }
   if (lookups.count < MIN_HOISTED_LOOKUPS && !at_any_cost)
      return;

   struct hoisting h;
   begin_hoisting(&h, c, fs);
   util_dynarray_foreach(&lookups, tex)
      hoist_coordinates(&h, *tex);
   if (at_any_cost)
      hoist_results(&h, affine);
   finish_hoisting(&h);
   vs->made |= RC_HOISTING;
}

/* Uniforms */

/* Whole numbers must stay so, and interpolation is not exact. */
static bool
starts_uniform_vec3(const nir_instr *instr)
{
   for (unsigned i = 0, base = instr->base; i < 3; i++, instr = instr->next) {
      if (!instr || instr->op != nir_op_load_uniform ||
          instr->base != base + i || nir_has_range(instr, NIR_RANGE_INTEGRAL))
         return false;
   }
   return true;
}

/* A last resort for a full constant file: each vec3 frees a register and takes
 * a vertex slot, so one is tried before all.
 */
void
rc_hoist_uniforms(struct rc_compiler *c, struct rc_shader *shader)
{
   struct hoisting h;

   if (!c->shaders[MESA_SHADER_VERTEX].nir)
      return;
   shader->made |= RC_SPARE_VARYINGS | RC_MOST_SPARE_VARYINGS;

   bool only_one = rc_may(shader, RC_MOST_SPARE_VARYINGS);
   if (only_one && rc_may(shader, RC_SPARE_VARYINGS))
      return;

   begin_hoisting(&h, c, shader->nir);
   if (only_one)
      h.spare_vectors = MIN2(h.spare_vectors, 1);
   nir_foreach_block(block, nir_shader_body(shader->nir)) {
      nir_foreach_instr(instr, block) {
         if (starts_uniform_vec3(instr) && !h.inputs[instr->index] &&
             reserve_vector(&h, 3)) {
            hoist(&h, instr);
            hoist(&h, instr->next);
            hoist(&h, instr->next->next);
         }
         if (instr->rank == nir_rank_varying &&
             (instr->op == nir_op_fadd || instr->op == nir_op_fmul))
            read_hoisted(&h, instr, nir_rank_uniform);
      }
   }
   finish_hoisting(&h);
}
