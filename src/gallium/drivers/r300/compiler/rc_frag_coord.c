/* SPDX-License-Identifier: MIT */

/* No proven route delivers the window position. So the vertex stage sends its
 * position a second time, and the fragment stage divides that by w.
 */

#include "rc_frag_coord.h"

/* The rasteriser rounds vertices to this many steps of a pixel. */
#define SUBPIXELS 12

/* Vertices with a smaller w are clipped away, or as good as. */
#define LEAST_W 1e-6f

/* A line on the edge between two pixels covers the one at the hardware's larger
 * x or smaller y.
 */
#define LINE_BIAS (1.0f / 1024)

/* What a value has to do with x and y. */
enum derivation {
   UNRELATED,
   SCALED,  /* still between two whole numbers where they are */
   SHIFTED, /* may be meant to be whole */
};

static bool
jumps_at_whole_numbers(nir_op op)
{
   return op == nir_op_ffloor || op == nir_op_fceil || op == nir_op_ftrunc ||
          op == nir_op_ffract || op == nir_op_fmod || op == nir_op_f2i;
}

static enum derivation
derive(const nir_shader *fs, const nir_instr *instr, enum derivation of_srcs)
{
   switch (instr->op) {
   case nir_op_load_input:
      if (instr->slot > VARYING_SLOT_POS * 4 + 1)
         return UNRELATED;
      return fs->info.pixel_center_integer ? SHIFTED : SCALED;
   case nir_op_fadd:
      return of_srcs == UNRELATED ? UNRELATED : SHIFTED;
   case nir_op_fmul:
   case nir_op_fdiv:
   case nir_op_fneg:
      return of_srcs;
   default:
      return UNRELATED;
   }
}

/* The quotient is only close to the pixel's centre. That will do, except in
 * the likes of fract(x - 0.5) and x == 0.5, which the least error turns over.
 */
static bool
needs_exact_center(struct arena *arena, const nir_shader *fs)
{
   uint8_t *derivations = arena_array(arena, uint8_t, fs->num_defs);

   nir_foreach_block(block, nir_shader_body(fs)) {
      nir_foreach_instr(instr, block) {
         enum derivation of_srcs = UNRELATED;

         nir_foreach_src(src, instr)
            of_srcs = MAX2(of_srcs, derivations[src->index]);
         if (of_srcs == SHIFTED && jumps_at_whole_numbers(instr->op))
            return true;
         if (of_srcs != UNRELATED &&
             (instr->op == nir_op_feq || instr->op == nir_op_fneu))
            return true;
         derivations[instr->index] = derive(fs, instr, of_srcs);
      }
   }
   return false;
}

struct rc_frag_coord
rc_plan_frag_coord(struct rc_compiler *c, struct rc_outputs *vs)
{
   const nir_shader *fs = c->shaders[MESA_SHADER_FRAGMENT].nir;
   return (struct rc_frag_coord){c, vs, needs_exact_center(c->arena, fs)};
}

static nir_def *
viewport_scale(const struct rc_frag_coord *plan, nir_builder *b,
               unsigned component)
{
   const nir_shader *fs = plan->c->shaders[MESA_SHADER_FRAGMENT].nir;
   nir_def *scale =
      nir_load_state(b, RC_STATE_INDEX(viewport_scale) + component);

   return component == 1 && fs->info.origin_upper_left ? nir_fneg(b, scale)
                                                       : scale;
}

static nir_def *
viewport_offset(const struct rc_frag_coord *plan, nir_builder *b,
                unsigned component)
{
   const nir_shader *fs = plan->c->shaders[MESA_SHADER_FRAGMENT].nir;
   nir_def *offset =
      nir_load_state(b, RC_STATE_INDEX(viewport_offset) + component);

   if (component == 1 && fs->info.origin_upper_left) {
      nir_def *height = nir_load_state(b, RC_STATE_INDEX(framebuffer_height));
      offset = nir_fsub(b, height, offset);
   }
   return offset;
}

/* How far the rasteriser will move a vertex, in pixels times w. */
static nir_def *
subpixel_shift(const struct rc_frag_coord *plan, nir_def *scaled,
               unsigned component)
{
   nir_builder *vb = &plan->vs->b;
   nir_def *w = rc_output_or_default(plan->vs, 3);
   nir_def *inverse_w =
      nir_frcp(vb, nir_fmax(vb, w, nir_imm_float(vb, LEAST_W)));
   nir_def *offset = viewport_offset(plan, vb, component);
   nir_def *steps =
      nir_fmul_imm(vb, nir_ffma(vb, scaled, inverse_w, offset), SUBPIXELS);
   nir_def *excess =
      nir_fadd_imm(vb, nir_ffract(vb, nir_fadd_imm(vb, steps, 0.5f)), -0.5f);

   return nir_fmul(vb, nir_fmul_imm(vb, excess, -1.0f / SUBPIXELS), w);
}

/* The clip-space position. Scaling it here costs no more than copying it. */
static nir_def *
load_window_pos(const struct rc_frag_coord *plan, nir_builder *b,
                unsigned component)
{
   unsigned slot = RC_VARYING_WINDOW_POS * 4 + component;

   if (plan->vs) {
      nir_builder *vb = &plan->vs->b;
      nir_def *value = rc_output_or_default(plan->vs, component);

      vb->loc = b->loc;
      if (component < 3)
         value = nir_fmul(vb, value, viewport_scale(plan, vb, component));
      if (component < 2 && rc_key_field(plan->c, lines))
         value = nir_fadd(vb, value, subpixel_shift(plan, value, component));
      rc_set_output(plan->vs, slot, value);
   }
   return nir_load_input(b, slot);
}

static nir_def *
load_point_size(const struct rc_frag_coord *plan, nir_builder *b)
{
   nir_def *size = plan->vs ? rc_output(plan->vs, VARYING_SLOT_PSIZ * 4) : NULL;

   if (!size || rc_key_field(plan->c, fixed_point_size))
      return nir_load_state(b, RC_STATE_INDEX(point_size));

   /* The rasteriser draws nothing smaller than a pixel. */
   nir_builder *vb = &plan->vs->b;
   rc_set_output(plan->vs, RC_SLOT_POINT_SIZE,
                 nir_fmax(vb, size, nir_imm_float(vb, 1)));
   return nir_load_input(b, RC_SLOT_POINT_SIZE);
}

/* Varyings are constant over a point, so they only tell where its centre is. */
static nir_def *
distance_from_point_center(const struct rc_frag_coord *plan, nir_builder *b,
                           unsigned component)
{
   nir_def *size = load_point_size(plan, b);
   nir_def *coord = nir_load_input(b, VARYING_SLOT_PNTC * 4 + component);

   if (component == 1) {
      size = nir_fmul(b, size,
                      nir_load_state(b, RC_STATE_INDEX(point_coord_direction)));
      if (b->shader->info.origin_upper_left)
         size = nir_fneg(b, size);
   }
   plan->c->varyings.sprite = true;
   return nir_fmul(b, nir_fadd_imm(b, coord, -0.5f), size);
}

/* Varyings are constant across a line, so they tell where its middle is. That
 * lies in the pixel, or on its edge, only if the line is thin.
 */
static nir_def *
nudge_into_pixel(struct rc_compiler *c, nir_builder *b, unsigned component)
{
   if (rc_key_field(c, wide_lines))
      rc_refuse(c, &c->shaders[MESA_SHADER_FRAGMENT], b->loc,
                arena_printf(c->arena,
                             "needs gl_FragCoord.xy on a wide line; %s has it "
                             "only on lines of one pixel",
                             c->chip->name),
                NULL);
   if (!(c->features & R300_FEATURE_SC_LINE_EDGE_RULE))
      rc_refuse(
         c, &c->shaders[MESA_SHADER_FRAGMENT], b->loc,
         "needs gl_FragCoord.xy on a line, which takes an unproven edge rule",
         "leave out --proven-only");
   if (component == 0)
      return nir_imm_float(b, LINE_BIAS);
   return nir_fmul_imm(b, nir_load_state(b, RC_STATE_INDEX(y_direction)),
                       b->shader->info.origin_upper_left ? LINE_BIAS
                                                         : -LINE_BIAS);
}

nir_def *
rc_build_frag_coord(const struct rc_frag_coord *plan, nir_builder *b,
                    unsigned component)
{
   nir_def *inverse_w = nir_frcp(b, load_window_pos(plan, b, 3));
   if (component == 3)
      return inverse_w;

   nir_def *scaled = load_window_pos(plan, b, component);
   nir_def *offset = viewport_offset(plan, b, component);
   if (component < 2 && rc_key_field(plan->c, points))
      offset =
         nir_fadd(b, offset, distance_from_point_center(plan, b, component));

   bool on_line = component < 2 && rc_key_field(plan->c, lines);
   if (on_line)
      offset = nir_fadd(b, offset, nudge_into_pixel(plan->c, b, component));

   nir_def *value = nir_ffma(b, scaled, inverse_w, offset);
   if (component == 2)
      return value;
   if (plan->snap || on_line)
      value = nir_fadd_imm(b, nir_ffloor(b, value), 0.5f);
   return nir_fadd_imm(b, value,
                       b->shader->info.pixel_center_integer ? -0.5f : 0);
}
