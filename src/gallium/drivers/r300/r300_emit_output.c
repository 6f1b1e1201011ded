/* SPDX-License-Identifier: MIT */

#include "r300_emit_output.h"

/* The maxima are exclusive here, and inclusive in the registers. */
static void
emit_rectangle(struct r300_context *r300, unsigned address,
               struct pipe_scissor_state rect)
{
   unsigned offset = r300->chip->scissor_offset;
   uint32_t *out = r300_cb_regs(&r300->cs.cb, address, 2);

   if (rect.minx >= rect.maxx || rect.miny >= rect.maxy)
      rect = (struct pipe_scissor_state){1, 1, 1, 1};
   out[0] = r300_pack(r300_sc_corner, rect.minx + offset, rect.miny + offset);
   out[1] =
      r300_pack(r300_sc_corner, rect.maxx - 1 + offset, rect.maxy - 1 + offset);
}

/* Returns the pitch, in pixels. */
static unsigned
emit_surface_offset(struct r300_context *r300, unsigned address,
                    const struct pipe_surface *surface)
{
   struct r300_resource *texture = r300_resource(surface->texture);
   const struct r300_level *level = &texture->levels[surface->level];

   texture->has_stale_padding = texture->is_padded;
   r300_cb_reg(&r300->cs.cb, address,
               level->offset + surface->layer * level->layer_stride);
   r300_cs_reloc(&r300->cs, texture->bo, true);
   return level->stride / texture->format->size;
}

static const struct r300_format *
surface_format(const struct pipe_surface *surface)
{
   return r300_resource(surface->texture)->format;
}

void
r300_emit_framebuffer(struct r300_context *r300)
{
   const struct pipe_framebuffer_state *fb = &r300->state.framebuffer;
   struct r300_cmdbuf *cb = &r300->cs.cb;

   /* What was drawn so far must reach memory first. Writing the scissor is
    * part of that: it makes the rasteriser report when it is idle.
    */
   emit_rectangle(r300, R300_SC_SCISSOR0,
                  (struct pipe_scissor_state){0, 0, fb->width, fb->height});
   r300_cb_reg(cb, R300_RB3D_DSTCACHE_CTLSTAT,
               r300_pack(r300_rb3d_dstcache_ctlstat, .flush = 2, .free = 2));
   r300_cb_reg(cb, R300_ZB_ZCACHE_CTLSTAT,
               r300_pack(r300_zb_zcache_ctlstat, .flush = true, .free = true));
   r300_cb_reg(cb, R300_WAIT_UNTIL,
               r300_pack(r300_wait_until, .idle_clean_3d = true));

   for (unsigned i = 0; i < fb->nr_cbufs; i++) {
      const struct pipe_surface *surface = &fb->cbufs[i];
      unsigned pitch =
         emit_surface_offset(r300, R300_RB3D_COLOROFFSET(i), surface);
      r300_cb_reg(cb, R300_RB3D_COLORPITCH(i),
                  r300_pack(r300_rb3d_colorpitch, .pitch = pitch,
                            .format = surface_format(surface)->color_format));
   }
   if (fb->zsbuf.texture) {
      unsigned pitch =
         emit_surface_offset(r300, R300_ZB_DEPTHOFFSET, &fb->zsbuf);
      r300_cb_reg(cb, R300_ZB_DEPTHPITCH,
                  r300_pack(r300_zb_depthpitch, .pitch = pitch));
      r300_cb_reg(
         cb, R300_ZB_FORMAT,
         r300_pack(r300_zb_format, surface_format(&fb->zsbuf)->depth_format));
   }
}

void
r300_emit_scissor(struct r300_context *r300)
{
   const struct r300_state *state = &r300->state;
   struct pipe_scissor_state rect = {0, 0, state->framebuffer.width,
                                     state->framebuffer.height};

   if (state->rasterizer->scissor) {
      rect = (struct pipe_scissor_state){
         state->scissor.minx,
         state->scissor.miny,
         MIN2(state->scissor.maxx, rect.maxx),
         MIN2(state->scissor.maxy, rect.maxy),
      };
   }
   emit_rectangle(r300, R300_SC_CLIP_A(0), rect);
}

static struct r300_rb3d_blendcntl
translate_equation(enum pipe_blend_func func, enum pipe_blendfactor src,
                   enum pipe_blendfactor dst)
{
   static const enum r300_comb_fcn functions[] = {
      [PIPE_BLEND_ADD] = R300_COMB_ADD_CLAMP,
      [PIPE_BLEND_SUBTRACT] = R300_COMB_SUB_CLAMP,
      [PIPE_BLEND_REVERSE_SUBTRACT] = R300_COMB_RSUB_CLAMP,
      [PIPE_BLEND_MIN] = R300_COMB_MIN,
      [PIPE_BLEND_MAX] = R300_COMB_MAX,
   };
   static_assert(R300_BLEND_ZERO + PIPE_BLENDFACTOR_INV_CONST_ALPHA ==
                    R300_BLEND_INV_CONST_ALPHA,
                 "the factors are in the same order");

   if (func == PIPE_BLEND_MIN || func == PIPE_BLEND_MAX)
      src = dst = PIPE_BLENDFACTOR_ONE;
   return (struct r300_rb3d_blendcntl){
      .comb_fcn = functions[func],
      .src = R300_BLEND_ZERO + src,
      .dst = R300_BLEND_ZERO + dst,
   };
}

static void
emit_blend_color(struct r300_context *r300, const struct r300_format *format)
{
   bool r500 = r300_is_r500(r300->chip);
   unsigned lane[4];

   for (unsigned c = 0; c < 4; c++)
      lane[format->channels[c]] =
         r300_unorm(r300->state.blend_color[c], r500 ? 10 : 8);

   if (r500) {
      uint32_t *out =
         r300_cb_regs(&r300->cs.cb, R500_RB3D_CONSTANT_COLOR_AR, 2);
      out[0] = r300_pack(r500_rb3d_constant_color_ar, lane[2], lane[3]);
      out[1] = r300_pack(r500_rb3d_constant_color_gb, lane[0], lane[1]);
   } else {
      r300_cb_reg(&r300->cs.cb, R300_RB3D_CONSTANT_COLOR,
                  r300_pack(r300_rb3d_constant_color,
                            {lane[0], lane[1], lane[2], lane[3]}));
   }
}

static void
emit_blend(struct r300_context *r300, const struct r300_format *format,
           const struct pipe_blend_state *blend)
{
   uint32_t *out = r300_cb_regs(&r300->cs.cb, R300_RB3D_BLENDCNTL, 3);
   unsigned lanes = 0;

   u_foreach_bit(c, blend->colormask & PIPE_MASK_RGBA)
      lanes |= BITFIELD_BIT(format->channels[c]);
   out[0] = out[1] = 0;
   out[2] = r300_pack(r300_rb3d_color_channel_mask, {lanes});
   if (!blend->blend_enable)
      return;

   struct r300_rb3d_blendcntl rgb = translate_equation(
      blend->rgb_func, blend->rgb_src_factor, blend->rgb_dst_factor);
   rgb.enable = rgb.separate_alpha = rgb.read_enable = true;
   out[0] = r300_rb3d_blendcntl_pack(rgb);
   out[1] = r300_rb3d_blendcntl_pack(translate_equation(
      blend->alpha_func, blend->alpha_src_factor, blend->alpha_dst_factor));
   emit_blend_color(r300, format);
}

static uint32_t
translate_output_format(const struct r300_format *format)
{
   static const enum r300_out_sel sels[] = {R300_OUT_SEL_R, R300_OUT_SEL_G,
                                            R300_OUT_SEL_B, R300_OUT_SEL_A};
   struct r300_us_out_fmt out = {format->out_fmt};

   for (unsigned c = 0; c < 4; c++)
      out.sel[format->channels[c]] = sels[c];
   return r300_us_out_fmt_pack(out);
}

/* Buffers that the program has no output for are left alone. */
void
r300_emit_color_output(struct r300_context *r300)
{
   static const struct pipe_blend_state no_color = {0};
   const struct pipe_framebuffer_state *fb = &r300->state.framebuffer;
   unsigned num_outputs = MIN2(r300->variant->num_targets, fb->nr_cbufs);
   bool broadcasts = num_outputs && r300->variant->program->color_broadcast;
   const struct r300_format *format =
      fb->nr_cbufs ? surface_format(&fb->cbufs[0])
                   : r300_format(r300->chip, PIPE_FORMAT_R8G8B8A8_UNORM);

   r300_cb_reg(&r300->cs.cb, R300_RB3D_CCTL,
               r300_pack(r300_rb3d_cctl,
                         .num_multiwrites = broadcasts ? fb->nr_cbufs - 1 : 0,
                         .independent_format = r300_is_r500(r300->chip)));

   /* The alpha test needs output 0 even if it is not stored. */
   uint32_t *out =
      r300_cb_regs(&r300->cs.cb, R300_US_OUT_FMT(0), R300_MAX_TARGETS);
   for (unsigned i = 0; i < R300_MAX_TARGETS; i++) {
      out[i] = i < MAX2(num_outputs, 1) ? translate_output_format(format)
                                        : R300_OUT_FMT_UNUSED;
   }
   emit_blend(r300, format, num_outputs ? r300->state.blend : &no_color);
}

static enum r300_zs_func
translate_func(enum compare_func func)
{
   static const enum r300_zs_func funcs[] = {
      [COMPARE_FUNC_NEVER] = R300_ZS_FUNC_NEVER,
      [COMPARE_FUNC_LESS] = R300_ZS_FUNC_LESS,
      [COMPARE_FUNC_EQUAL] = R300_ZS_FUNC_EQUAL,
      [COMPARE_FUNC_LEQUAL] = R300_ZS_FUNC_LEQUAL,
      [COMPARE_FUNC_GREATER] = R300_ZS_FUNC_GREATER,
      [COMPARE_FUNC_NOTEQUAL] = R300_ZS_FUNC_NOTEQUAL,
      [COMPARE_FUNC_GEQUAL] = R300_ZS_FUNC_GEQUAL,
      [COMPARE_FUNC_ALWAYS] = R300_ZS_FUNC_ALWAYS,
   };
   return funcs[func];
}

static uint32_t
translate_refmask(const struct pipe_stencil_state *stencil)
{
   return r300_pack(r300_zb_stencilrefmask, stencil->ref_value,
                    stencil->valuemask, stencil->writemask);
}

static void
emit_depth_stencil(struct r300_context *r300)
{
   const struct pipe_depth_stencil_alpha_state *dsa = r300->state.dsa;
   const struct pipe_surface *zsbuf = &r300->state.framebuffer.zsbuf;
   bool depth = zsbuf->texture && dsa->depth_enabled;
   bool stencil = zsbuf->texture && dsa->stencil[0].enabled &&
                  surface_format(zsbuf)->depth_format == R300_DEPTH_24_8;
   bool two_sided = stencil && dsa->stencil[1].enabled;
   struct r300_zb_zstencilcntl ops = {
      .z_func = depth ? translate_func(dsa->depth_func) : R300_ZS_FUNC_ALWAYS,
   };

   /* Gallium and the chip number the operations alike. */
   for (unsigned face = 0; face < 2; face++) {
      ops.stencil_func[face] = translate_func(dsa->stencil[face].func);
      ops.fail[face] = dsa->stencil[face].fail_op;
      ops.zpass[face] = dsa->stencil[face].zpass_op;
      ops.zfail[face] = dsa->stencil[face].zfail_op;
   }

   uint32_t *out = r300_cb_regs(&r300->cs.cb, R300_ZB_CNTL, 3);
   out[0] =
      r300_pack(r300_zb_cntl, .z_enable = depth || stencil,
                .z_write = depth && dsa->depth_writemask,
                .stencil_enable = stencil, .stencil_front_back = two_sided,
                .refmask_front_back = two_sided && r300_is_r500(r300->chip));
   out[1] = r300_zb_zstencilcntl_pack(ops);
   out[2] = translate_refmask(&dsa->stencil[0]);
   if (r300_is_r500(r300->chip)) {
      r300_cb_reg(&r300->cs.cb, R500_ZB_STENCILREFMASK_BF,
                  translate_refmask(&dsa->stencil[1]));
   }
}

void
r300_emit_depth_stencil_alpha(struct r300_context *r300)
{
   const struct pipe_depth_stencil_alpha_state *dsa = r300->state.dsa;
   const struct r300_variant *variant = r300->variant;
   /* With no colour output, alpha is undefined, so every fragment may pass. */
   bool tests_alpha = dsa->alpha_enabled && variant->num_targets;
   bool can_test_early =
      !tests_alpha && !variant->has_kill && !variant->program->fs.writes_depth;

   r300_cb_reg(&r300->cs.cb, R300_ZB_ZTOP,
               r300_pack(r300_zb_ztop, can_test_early));
   r300_cb_reg(&r300->cs.cb, R300_FG_ALPHA_FUNC,
               r300_pack(r300_fg_alpha_func, .enable = tests_alpha,
                         .func = dsa->alpha_func,
                         .ref = r300_unorm(dsa->alpha_ref_value, 8),
                         .compare_8bit = r300_is_r500(r300->chip)));
   emit_depth_stencil(r300);
}
