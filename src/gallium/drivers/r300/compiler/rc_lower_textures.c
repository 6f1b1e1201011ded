/* SPDX-License-Identifier: MIT */

/* Does in arithmetic what the sampler cannot: comparing depths, repeating a
 * texture whose size is not a power of two, texel coordinates before R500, and
 * projecting a lookup that also has a level of detail.
 */

#include "rc_compiler.h"

#define sampler_key(c, unit, field) rc_key_field(c, sampler[unit].field)

static unsigned
num_coords(const nir_instr *tex)
{
   switch (tex->tex.dim) {
   case GLSL_SAMPLER_DIM_1D:
      return 1;
   case GLSL_SAMPLER_DIM_2D:
   case GLSL_SAMPLER_DIM_RECT:
      return 2;
   default:
      return 3;
   }
}

/* Rectangles cannot repeat, and cube maps have no wrap mode. */
static enum rc_wrap
wrap_mode(struct rc_compiler *c, const nir_instr *tex, unsigned coord)
{
   if (tex->tex.dim == GLSL_SAMPLER_DIM_RECT ||
       tex->tex.dim == GLSL_SAMPLER_DIM_CUBE)
      return RC_WRAP_NATIVE;
   return sampler_key(c, tex->tex.sampler, wrap[coord]);
}

static bool
is_padded(struct rc_compiler *c, const nir_instr *tex)
{
   return tex->tex.dim == GLSL_SAMPLER_DIM_3D &&
          sampler_key(c, tex->tex.sampler, padded);
}

static bool
needs_scale(struct rc_compiler *c, const nir_instr *tex)
{
   return is_padded(c, tex) ||
          (tex->tex.dim == GLSL_SAMPLER_DIM_RECT && !r300_is_r500(c->chip));
}

static bool
needs_wrap(struct rc_compiler *c, const nir_instr *tex)
{
   bool wraps = false;

   for (unsigned i = 0; i < num_coords(tex); i++)
      wraps |= wrap_mode(c, tex, i) != RC_WRAP_NATIVE;
   return wraps;
}

/* Wrapping and clamping apply to s / q. And q cannot hold two things. */
static bool
needs_division(struct rc_compiler *c, const nir_instr *tex)
{
   return nir_tex_has_src(tex, NIR_TEX_PROJECTOR) &&
          (tex->tex.op != nir_texop_tex || needs_wrap(c, tex) ||
           is_padded(c, tex));
}

static bool
needs_lowering(struct rc_compiler *c, const nir_instr *tex)
{
   return nir_tex_has_src(tex, NIR_TEX_COMPARATOR) || needs_wrap(c, tex) ||
          needs_scale(c, tex) || needs_division(c, tex);
}

static nir_def *
project(nir_builder *b, const nir_instr *tex, nir_def *x)
{
   if (!nir_tex_has_src(tex, NIR_TEX_PROJECTOR))
      return x;
   return nir_fmul(b, x, nir_frcp(b, tex->src[NIR_TEX_PROJECTOR]));
}

static nir_def *
wrap(nir_builder *b, nir_def *x, enum rc_wrap mode)
{
   if (mode == RC_WRAP_NATIVE)
      return x;
   if (mode != RC_WRAP_MIRRORED_REPEAT)
      return nir_ffract(b, x);

   /* A triangle wave: |1 - 2 fract(x / 2 + 1 / 2)|. */
   nir_def *phase =
      nir_ffract(b, nir_fadd_imm(b, nir_fmul_imm(b, x, 0.5f), 0.5f));
   return nir_fabs(b, nir_fadd_imm(b, nir_fmul_imm(b, phase, -2), 1));
}

static nir_def *
wrapped_coord(struct rc_compiler *c, nir_builder *b, const nir_instr *tex,
              unsigned i)
{
   nir_def *x = tex->src[NIR_TEX_COORD + i];

   if (needs_division(c, tex))
      x = project(b, tex, x);
   return wrap(b, x, wrap_mode(c, tex, i));
}

static nir_def *
lower_coord(struct rc_compiler *c, nir_builder *b, const nir_instr *tex,
            unsigned i, bool flip)
{
   nir_def *x = wrapped_coord(c, b, tex, i);

   if (flip)
      x = nir_fadd_imm(b, nir_fneg(b, x), 1);
   if (is_padded(c, tex))
      x = nir_fsat(b, x);
   if (needs_scale(c, tex)) {
      uint32_t scale = RC_STATE_INDEX(texture_scale) + tex->tex.sampler * 3 + i;
      x = nir_fmul(b, x, nir_load_state(b, scale));
   }
   return x;
}

/* The lookup that the sampler can do, without any comparison. The coordinates
 * in the mask `flipped` are measured from the far edge.
 */
static nir_def *
native_lookup(struct rc_compiler *c, nir_builder *b, const nir_instr *tex,
              unsigned flipped)
{
   nir_def *src[NIR_TEX_MAX_SRCS] = {0};
   enum glsl_sampler_dim dim = tex->tex.dim;

   memcpy(src, tex->src, tex->num_srcs * sizeof(nir_def *));
   src[NIR_TEX_COMPARATOR] = NULL;
   if (needs_division(c, tex))
      src[NIR_TEX_PROJECTOR] = NULL;
   for (unsigned i = 0; i < num_coords(tex); i++)
      src[NIR_TEX_COORD + i] =
         lower_coord(c, b, tex, i, flipped & BITFIELD_BIT(i));

   if (dim == GLSL_SAMPLER_DIM_RECT && needs_scale(c, tex))
      dim = GLSL_SAMPLER_DIM_2D;
   return nir_tex(b, tex->tex.op, dim, tex->tex.sampler, src);
}

/* A bit for each coordinate in which the filter reaches across the edge. */
static unsigned
find_seams(struct rc_compiler *c, const nir_instr *tex)
{
   unsigned seams = 0;

   for (unsigned i = 0; i < num_coords(tex); i++)
      seams |= (wrap_mode(c, tex, i) == RC_WRAP_REPEAT_LINEAR) << i;
   return seams;
}

/* One half on the seam, falling to 0 half a texel away. */
static nir_def *
far_edge_weight(struct rc_compiler *c, nir_builder *b, const nir_instr *tex,
                unsigned i)
{
   nir_def *x = wrapped_coord(c, b, tex, i);
   nir_def *inward =
      nir_fadd_imm(b, nir_fabs(b, nir_fadd_imm(b, x, -0.5f)), -0.5f);
   nir_def *size = nir_load_state(b, RC_STATE_INDEX(texture_size) +
                                        tex->tex.sampler * 3 + i);

   return nir_fsat(b, nir_fadd_imm(b, nir_fmul(b, inward, size), 0.5f));
}

/* Within half a texel of a seam the sampler gives the edge texel alone, and the
 * flipped coordinate gives that of the far edge. Each seam doubles the lookups.
 */
static nir_def *
blend_seams(struct rc_compiler *c, nir_builder *b, const nir_instr *tex,
            unsigned channel, unsigned seams, unsigned flipped)
{
   if (!seams)
      return nir_tex_channel(b, native_lookup(c, b, tex, flipped), channel);

   unsigned i = __builtin_ctz(seams), others = seams & ~BITFIELD_BIT(i);
   nir_def *near = blend_seams(c, b, tex, channel, others, flipped);
   nir_def *far =
      blend_seams(c, b, tex, channel, others, flipped | BITFIELD_BIT(i));

   return nir_flrp(b, near, far, far_edge_weight(c, b, tex, i));
}

static nir_def *
filtered_channel(struct rc_compiler *c, nir_builder *b, const nir_instr *tex,
                 unsigned channel)
{
   return blend_seams(c, b, tex, channel, find_seams(c, tex), 0);
}

static nir_def *
compare(nir_builder *b, enum compare_func func, nir_def *x, nir_def *y)
{
   switch (func) {
   case COMPARE_FUNC_LESS:
      return nir_flt(b, x, y);
   case COMPARE_FUNC_EQUAL:
      return nir_feq(b, x, y);
   case COMPARE_FUNC_LEQUAL:
      return nir_fge(b, y, x);
   case COMPARE_FUNC_GREATER:
      return nir_flt(b, y, x);
   case COMPARE_FUNC_NOTEQUAL:
      return nir_fneu(b, x, y);
   case COMPARE_FUNC_GEQUAL:
      return nir_fge(b, x, y);
   default:
      return nir_imm_bool(b, func == COMPARE_FUNC_ALWAYS);
   }
}

static nir_def *
shadow_channel(struct rc_compiler *c, nir_builder *b, const nir_instr *tex,
               unsigned channel)
{
   unsigned unit = tex->tex.sampler;
   enum rc_shadow_channel source =
      channel == 3 ? RC_SHADOW_ONE : RC_SHADOW_RESULT;
   enum compare_func func = COMPARE_FUNC_LEQUAL;

   if (sampler_key(c, unit, has_shadow_state)) {
      source = sampler_key(c, unit, channel[channel]);
      func = sampler_key(c, unit, compare_func);
   }
   if (source != RC_SHADOW_RESULT)
      return nir_imm_float(b, source == RC_SHADOW_ONE ? 1 : 0);

   nir_def *depth = filtered_channel(c, b, tex, 0);
   if (sampler_key(c, unit, compare_off))
      return depth;

   nir_def *reference = project(b, tex, tex->src[NIR_TEX_COMPARATOR]);
   return nir_b2f(b, compare(b, func, nir_fsat(b, reference), depth));
}

/* Whether it is replaced channel by channel. Value numbering merges the copies
 * of the lookups that this makes.
 */
static bool
needs_channels(struct rc_compiler *c, const nir_instr *tex)
{
   return nir_tex_has_src(tex, NIR_TEX_COMPARATOR) || find_seams(c, tex);
}

static nir_def *
lower_lookup(nir_builder *b, nir_instr *instr, void *data)
{
   struct rc_compiler *c = data;

   if (instr->op == nir_op_tex_channel && needs_channels(c, instr->src[0])) {
      return nir_tex_has_src(instr->src[0], NIR_TEX_COMPARATOR)
                ? shadow_channel(c, b, instr->src[0], instr->channel)
                : filtered_channel(c, b, instr->src[0], instr->channel);
   }
   if (instr->op == nir_op_tex && !needs_channels(c, instr) &&
       needs_lowering(c, instr))
      return native_lookup(c, b, instr, 0);
   return NULL;
}

static void
check_lookup(struct rc_compiler *c, const struct rc_shader *shader,
             const nir_instr *tex)
{
   if (rc_stage_of(c, shader) == MESA_SHADER_VERTEX)
      rc_refuse(c, shader, tex->loc,
                arena_printf(c->arena,
                             "needs a texture in the vertex stage; %s has none",
                             c->chip->name),
                NULL);
   else if (nir_tex_has_src(tex, NIR_TEX_SAMPLER_OFFSET))
      rc_refuse(c, shader, tex->loc,
                arena_printf(c->arena,
                             "chooses a sampler at run time; %s cannot",
                             c->chip->name),
                "make the index a constant, or give the uniforms behind it");
}

void
rc_lower_textures(struct rc_compiler *c, struct rc_shader *shader)
{
   bool lower = false;

   if (!shader->nir->has_op[nir_op_tex])
      return;

   nir_foreach_block(block, nir_shader_body(shader->nir)) {
      nir_foreach_instr(instr, block) {
         if (instr->op != nir_op_tex)
            continue;

         check_lookup(c, shader, instr);
         if (c->refusal.reason)
            return;
         c->program->samplers |= BITFIELD_BIT(instr->tex.sampler);
         if (instr->tex.dim == GLSL_SAMPLER_DIM_RECT)
            c->program->rect_samplers |= BITFIELD_BIT(instr->tex.sampler);
         lower |= needs_lowering(c, instr);
      }
   }
   if (lower) {
      nir_shader_instructions_pass(
         shader->nir, &(nir_instr_pass){.instr = lower_lookup, .data = c});
      nir_opt_dce(shader->nir);
   }
}
