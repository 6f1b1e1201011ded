/* SPDX-License-Identifier: MIT */

/* NIR's own passes, with the options that suit the chip. */

#include "rc_compiler.h"
#include "vs/vs_nir.h"

/* NIR unrolls what clearly pays; rc_settle_loops() weighs the rest. */
#define MAX_UNROLL_INSTRS 64
#define MAX_INDEXING_UNROLL_INSTRS 1024

/* The same for ifs and rc_flatten_branches(), which saves it a sweep. */
#define MAX_FLATTEN_INSTRS 120

/* Of a float in the fragment unit before R500, and everywhere else. */
#define FP24_MANTISSA_BITS 16
#define FP32_MANTISSA_BITS 23

static void
replace_nir(struct rc_compiler *c, struct rc_shader *shader, nir_shader *nir)
{
   if (nir) {
      shader->nir = nir;
      return;
   }
   rc_refuse(c, shader, SOURCE_LOC_NONE,
             util_dynarray_top(&c->log->messages).text, NULL);
   c->refusal.logged = true;
}

void
rc_optimize(struct rc_compiler *c, struct rc_shader *shader)
{
   gl_shader_stage stage = rc_stage_of(c, shader);
   nir_options options = shader->options;

   options.max_flatten_instrs = MAX_FLATTEN_INSTRS;
   options.max_unroll_instrs = MAX_UNROLL_INSTRS;
   options.max_indexing_unroll_instrs = MAX_INDEXING_UNROLL_INSTRS;

   /* Colours are clamped, and may be flat or two-sided: those are not plain. */
   if (stage == MESA_SHADER_FRAGMENT && rc_may(shader, RC_UNIFORM_VARYINGS)) {
      options.producer = c->shaders[MESA_SHADER_VERTEX].nir;
      options.plain_builtin_varyings =
         BITFIELD_BIT(VARYING_SLOT_FOGC) | BITFIELD_MASK(MAX_TEXTURE_COORDS)
                                              << VARYING_SLOT_TEX0;
      shader->made |= RC_UNIFORM_VARYINGS;
   }
   replace_nir(c, shader, nir_optimize(c->arena, shader->nir, &options));
}

void
rc_rebuild(struct rc_compiler *c, struct rc_shader *shader)
{
   replace_nir(c, shader, nir_rebuild(c->arena, shader->nir, &shader->options));
   if (!c->refusal.reason)
      nir_opt_dce(shader->nir);
}

static bool
ignores_lod(const nir_instr *tex, const void *data)
{
   const struct rc_compiler *c = data;

   return !nir_tex_has_src(tex, NIR_TEX_SAMPLER_OFFSET) &&
          !rc_key_field(c, sampler[tex->tex.sampler].uses_lod);
}

/* Only for a chain of lookups that could not fit otherwise. */
void
rc_speculate_lookups(struct rc_compiler *c, struct rc_shader *shader)
{
   if (!r300_is_r500(c->chip))
      nir_opt_speculate_lookups(shader->nir, R300_FS_MAX_NODES, ignores_lod, c);
}

/* The vertex unit has an address register, and the preshader can index the
 * uniforms. Everything else must compare the index with each element's.
 */
static bool
needs_selects(const nir_instr *load, const void *data)
{
   const struct rc_shader *shader = data;

   if (load->rank == nir_rank_uniform && shader->options.uniform_math_is_free)
      return load->op != nir_op_load_uniform_indexed;
   return shader->nir->stage == MESA_SHADER_FRAGMENT;
}

void
rc_lower_indexing(struct rc_compiler *c, struct rc_shader *shader)
{
   nir_lower_indexed_loads(shader->nir, needs_selects, shader);
}

void
rc_lower_integers(struct rc_compiler *c, struct rc_shader *shader)
{
   bool fp24 =
      shader->nir->stage == MESA_SHADER_FRAGMENT && !r300_is_r500(c->chip);

   nir_lower_int_to_float(shader->nir,
                          fp24 ? FP24_MANTISSA_BITS : FP32_MANTISSA_BITS);
}

void
rc_compose_linear_maps(struct rc_compiler *c, struct rc_shader *shader)
{
   nir_rank free_rank =
      rc_has_preshader(c, shader) ? nir_rank_uniform : nir_rank_constant;

   if (rc_may(shader, RC_REASSOCIATION) &&
       vs_nir_compose_linear_maps(shader->nir, free_rank))
      shader->made |= RC_REASSOCIATION;
}

void
rc_reassociate(struct rc_compiler *c, struct rc_shader *shader)
{
   if (rc_may(shader, RC_REASSOCIATION) &&
       nir_opt_reassociate(shader->nir, &shader->options))
      shader->made |= RC_REASSOCIATION;
}
