/* SPDX-License-Identifier: MIT */

/* State is written in atoms: groups of registers, each with the dirty bits of
 * all that it is made from.
 */

#include "amd/r300/r300_emit.h"
#include "amd/r300/r300_reg_info.h"
#include "r300_draw.h"
#include "r300_emit_output.h"
#include "r300_texture.h"

#define FLOAT_ONE 0x3f800000

/* Those that a chip does not have are left out. */
static const struct {
   uint16_t address;
   uint32_t value;
} invariant_registers[] = {
   {R300_VAP_PVS_STATE_FLUSH, 0},
   {R300_VAP_PVS_VTX_TIMEOUT, 0xffff},
   {R300_VAP_PSC_SGN_NORM_CNTL, 0xaaaaaaaa},
   {R300_VAP_VF_MIN_VTX_INDX, 0},
   {R500_VAP_INDEX_OFFSET, 0},
   {R500_VAP_TEX_TO_COLOR_CNTL, 0},

   /* No guard band. */
   {R300_VAP_GB_VERT_CLIP_ADJ, FLOAT_ONE},
   {R300_VAP_GB_VERT_DISC_ADJ, FLOAT_ONE},
   {R300_VAP_GB_HORZ_CLIP_ADJ, FLOAT_ONE},
   {R300_VAP_GB_HORZ_DISC_ADJ, FLOAT_ONE},

   /* One sample at the centre of each pixel. */
   {R300_GB_AA_CONFIG, 0},
   {R300_GB_MSPOS0, 0x66666666},
   {R300_GB_MSPOS1, 0x06666666},
   {R300_SC_SCREENDOOR, 0xffffff},
   {R300_SC_CLIP_RULE, 0xaaaa}, /* inside rectangle 0 */
   {R300_RB3D_AARESOLVE_CTL, 0},

   /* 24 bits of depth, uncompressed. */
   {R300_SU_DEPTH_SCALE, 0x4b7fffff},
   {R300_SU_DEPTH_OFFSET, 0},
   {R300_ZB_BW_CNTL, 0},
   {R300_ZB_DEPTHCLEARVALUE, 0},
   {R300_SC_HYPERZ_EN, 0x1c},
   {R300_GB_Z_PEQ_CONFIG, 0},

   /* Features that the pipe interface does not have. */
   {R300_GB_SELECT, 0},
   {R300_GA_OFFSET, 0},
   {R300_GA_POLY_MODE, 0},
   {R300_GA_LINE_STIPPLE_CONFIG, 0},
   {R300_GA_LINE_STIPPLE_VALUE, 0},
   {R500_GA_COLOR_CONTROL_PS3, 0},
   {R300_SU_POLY_OFFSET_ENABLE, 0},
   {R300_SU_TEX_WRAP, 0},
   {R500_SU_TEX_WRAP_PS3, 0},
   {R300_FG_FOG_BLEND, 0},
   {R500_FG_ALPHA_VALUE, 0},
   {R300_RB3D_ROPCNTL, 0},
   {R300_RB3D_DITHER_CTL, 0},
   {R300_RB3D_DISCARD_SRC_PIXEL_LTE_THRESHOLD, 0x01010101},
   {R300_RB3D_DISCARD_SRC_PIXEL_GTE_THRESHOLD, 0xfefefefe},
};

static void
emit_invariant(struct r300_context *r300)
{
   for (unsigned i = 0; i < ARRAY_SIZE(invariant_registers); i++) {
      unsigned address = invariant_registers[i].address;
      if (r300_reg_is_writable(r300->chip, address))
         r300_cb_reg(&r300->cs.cb, address, invariant_registers[i].value);
   }
}

/* Vertices shaded on the CPU arrive in window space. */
static void
emit_viewport(struct r300_context *r300)
{
   const struct pipe_viewport_state *viewport = &r300->state.viewport;
   struct r300_cmdbuf *cb = &r300->cs.cb;

   if (!r300_has_vertex_unit(r300->chip)) {
      r300_cb_reg(cb, R300_VAP_VTE_CNTL,
                  r300_pack(r300_vap_vte_cntl, .xy_fmt = true, .z_fmt = true));
      return;
   }

   uint32_t *out = r300_cb_regs(cb, R300_VAP_VPORT(0), R300_VAP_VPORT_LENGTH);
   for (unsigned i = 0; i < 3; i++) {
      *out++ = fui(viewport->scale[i]);
      *out++ = fui(viewport->translate[i]);
   }
   r300_cb_reg(cb, R300_VAP_VTE_CNTL,
               r300_pack(r300_vap_vte_cntl, .scale_ena = {true, true, true},
                         .offset_ena = {true, true, true}, .w0_fmt = true));
}

static void
emit_clip(struct r300_context *r300)
{
   struct r300_vap_clip_cntl cntl = {.clip_disable = true};

   if (r300_has_vertex_unit(r300->chip)) {
      cntl = (struct r300_vap_clip_cntl){
         .ucp_ena = r300_position_clip_planes(r300),
         .ps_ucp_mode = 3,
      };
   }
   r300_cb_reg(&r300->cs.cb, R300_VAP_CLIP_CNTL, r300_vap_clip_cntl_pack(cntl));
   r300_emit_clip_planes(&r300->cs.cb, r300->chip,
                         (const float *)&r300->state.clip.ucp,
                         util_last_bit(cntl.ucp_ena));
}

static void
emit_program(struct r300_context *r300)
{
   const struct rc_program *program = r300->variant->program;
   struct r300_cmdbuf *cb = &r300->cs.cb;

   r300_emit_vs_code(cb, r300->chip,
                     program->software_vs ? NULL : &program->vs);
   r300_emit_routing(cb, r300->chip, &program->routing);
   r300_emit_fs_code(cb, r300->chip, &program->fs);
}

/* Both have the top-left fill rule. With the second, a line between two pixels
 * covers the same one whatever its direction, which gl_FragCoord relies on.
 */
#define USUAL_EDGE_RULE 0x2da49525
#define ONE_WAY_EDGE_RULE 0x149d6525

static void
emit_edge_rule(struct r300_context *r300)
{
   const struct r300_variant *variant = r300->variant;
   bool one_way = variant->key.lines && variant->program->key_mask.lines;

   r300_cb_reg(&r300->cs.cb, R300_SC_EDGERULE,
               one_way ? ONE_WAY_EDGE_RULE : USUAL_EDGE_RULE);
}

static void
emit_constants(struct r300_context *r300)
{
   const struct rc_program *program = r300->variant->program;
   const struct rc_stage *stages = program->stages;
   float vs[R300_VS_MAX_CONSTS][4], fs[R300_FS_MAX_CONSTS][4];

   rc_fill_constants(program, r300->state.constants.values, &r300->shader_state,
                     (float(*[])[4]){vs, fs});
   r300_emit_vs_consts(&r300->cs.cb, r300->chip, (const float *)&vs,
                       stages[MESA_SHADER_VERTEX].constants.regs.count);
   r300_emit_fs_consts(&r300->cs.cb, r300->chip, (const float *)&fs,
                       stages[MESA_SHADER_FRAGMENT].constants.regs.count);
}

/* Half of a size, in twelfths of a pixel. */
static unsigned
half_size(const struct r300_context *r300, float pixels)
{
   return 6 * CLAMP(pixels, 0, r300->chip->target_size);
}

static void
emit_points_and_lines(struct r300_context *r300)
{
   const struct pipe_rasterizer_state *state = r300->state.rasterizer;
   struct r300_cmdbuf *cb = &r300->cs.cb;
   unsigned size = half_size(r300, state->point_size);
   struct r300_ga_point_minmax limits = {size, size};

   if (state->point_size_per_vertex) {
      limits = (struct r300_ga_point_minmax){
         half_size(r300, 1), half_size(r300, r300->chip->target_size)};
   }
   r300_cb_reg(cb, R300_GA_POINT_SIZE,
               r300_pack(r300_ga_point_size, size, size));
   r300_cb_reg(cb, R300_GA_POINT_MINMAX, r300_ga_point_minmax_pack(limits));
   r300_cb_reg(cb, R300_GA_LINE_CNTL,
               r300_pack(r300_ga_line_cntl, half_size(r300, state->line_width),
                         R300_LINE_END_SQUARE));

   uint32_t *out = r300_cb_regs(cb, R300_GA_POINT_S0, 4);
   out[0] = fui(0);
   out[1] = fui(state->sprite_coord_upper_left ? 0 : 1);
   out[2] = fui(1);
   out[3] = fui(state->sprite_coord_upper_left ? 1 : 0);
}

static void
emit_rasterizer(struct r300_context *r300)
{
   const struct pipe_rasterizer_state *state = r300->state.rasterizer;
   struct r300_cmdbuf *cb = &r300->cs.cb;
   unsigned mode = state->flatshade ? R300_SHADING_FLAT : R300_SHADING_SMOOTH;
   /* Then the vertex program clamps them instead. */
   bool unclamped =
      r300_is_r500(r300->chip) &&
      !(r300_chip_features(r300->chip, r300->options->proven_only) &
        R300_FEATURE_RS_COLOR_CLAMP);

   r300_cb_reg(cb, R300_GA_COLOR_CONTROL,
               r300_pack(r300_ga_color_control,
                         .rgb_shading = {mode, mode, mode, mode},
                         .alpha_shading = {mode, mode, mode, mode},
                         .provoking = R300_PROVOKING_LAST));
   r300_cb_reg(cb, R300_GA_ROUND_MODE,
               r300_pack(r300_ga_round_mode, .geometry_round = 1,
                         .rgb_unclamped = unclamped,
                         .alpha_unclamped = unclamped));
   r300_cb_reg(cb, R300_SU_CULL_MODE,
               r300_pack(r300_su_cull_mode,
                         .cull_front = state->cull_face & PIPE_FACE_FRONT,
                         .cull_back = state->cull_face & PIPE_FACE_BACK,
                         .face = state->front_ccw));
   emit_points_and_lines(r300);
}

#define DIRTY(name) R300_DIRTY_##name

/* clang-format off */
static const struct {
   void (*emit)(struct r300_context *r300);
   uint32_t inputs;
} atoms[] = {
   {r300_emit_framebuffer,         DIRTY(FRAMEBUFFER)},
   {emit_invariant,                DIRTY(STREAM)},
   {r300_emit_depth_stencil_alpha, DIRTY(DSA) | DIRTY(FRAMEBUFFER) | DIRTY(VARIANT)},
   {r300_emit_color_output,        DIRTY(BLEND) | DIRTY(FRAMEBUFFER) | DIRTY(VARIANT)},
   {r300_emit_scissor,             DIRTY(SCISSOR) | DIRTY(FRAMEBUFFER) | DIRTY(RASTERIZER)},
   {emit_viewport,                 DIRTY(VIEWPORT)},
   {r300_emit_vertex_format,       DIRTY(VERTEX_ELEMENTS) | DIRTY(VARIANT)},
   {emit_program,                  DIRTY(VARIANT)},
   {emit_edge_rule,                DIRTY(VARIANT)},
   {emit_constants,                R300_DIRTY_CONSTANT_INPUTS},
   {emit_clip,                     DIRTY(CLIP) | DIRTY(RASTERIZER) | DIRTY(VARIANT)},
   {emit_rasterizer,               DIRTY(RASTERIZER)},
   {r300_emit_textures,            DIRTY(TEXTURES) | DIRTY(FRAMEBUFFER) | DIRTY(VARIANT)},
};
/* clang-format on */

void
r300_emit_state(struct r300_context *r300)
{
   for (unsigned i = 0; r300->dirty && i < ARRAY_SIZE(atoms); i++) {
      if (r300->dirty & atoms[i].inputs)
         atoms[i].emit(r300);
   }
   r300->dirty = 0;
}
