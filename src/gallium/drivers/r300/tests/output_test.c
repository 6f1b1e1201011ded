/* SPDX-License-Identifier: MIT */

/* What happens to fragments: tests, blending and colour buffers. */

#include "fixture.h"

static void
clears_only_what_is_asked(struct fixture *f)
{
   struct pipe_resource *zs = f->fb.zsbuf.texture;

   clear(f, RED);
   assert_ok(f, f->pipe->clear(f->pipe, PIPE_CLEAR_STENCIL, NULL, 0, 0x5a));
   assert_int_equal(read_texel(f, zs, 3, 4), 0xffffff5a);
   assert_ok(f, f->pipe->clear(f->pipe, PIPE_CLEAR_DEPTH, NULL, 0.25, 0));
   assert_int_equal(read_texel(f, zs, SIZE - 1, SIZE - 1), 0x4000005a);
   assert_int_equal(count_pixels(f, RED), SIZE * SIZE);
}

static void
scissor_cuts_draws_but_not_clears(struct fixture *f)
{
   use_rasterizer(f, (struct pipe_rasterizer_state){.scissor = true});
   f->pipe->set_scissor_state(f->pipe,
                              &(struct pipe_scissor_state){2, 3, 5, 1000});
   clear(f, BLUE);
   set_color(f, RED);
   fill(f);
   assert_int_equal(count_pixels(f, RED), 3 * (SIZE - 3));
   assert_pixel(f, 2, 3, RED);
   assert_pixel(f, 5, 3, BLUE);

   f->pipe->set_scissor_state(f->pipe, &(struct pipe_scissor_state){0});
   set_color(f, GREEN);
   fill(f);
   assert_int_equal(count_pixels(f, GREEN), 0);
}

static void
blends_colour_and_alpha_separately(struct fixture *f)
{
   clear(f, 0x40ff0000);
   use_blend(f, (struct pipe_blend_state){true, PIPE_BLEND_ADD, PIPE_BLEND_MAX,
                                          PIPE_BLENDFACTOR_SRC_ALPHA,
                                          PIPE_BLENDFACTOR_INV_SRC_ALPHA,
                                          .colormask = PIPE_MASK_RGBA});
   set_color(f, 0xc00000ff);
   fill(f);
   assert_pixel(f, 1, 1, 0xc03f00c0);
}

static void
blend_colour_and_mask_follow_the_channel_order(struct fixture *f)
{
   f->fb.cbufs[0].texture = make_target(f, PIPE_FORMAT_B8G8R8A8_UNORM);
   f->pipe->set_framebuffer_state(f->pipe, &f->fb);
   clear(f, 0x11223344);
   assert_pixel(f, 0, 0, 0x11443322);

   use_blend(f, (struct pipe_blend_state){.blend_enable = true,
                                          .rgb_src_factor =
                                             PIPE_BLENDFACTOR_CONST_COLOR,
                                          .colormask = 0x3});
   f->pipe->set_blend_color(f->pipe, (const float[]){0.8f, 0.4f, 0.2f, 1});
   set_color(f, WHITE);
   fill(f);
   assert_pixel(f, 0, 0, 0x11cc6622);
}

static void
check_depth_functions(struct fixture *f)
{
   for (enum compare_func func = 0; func <= COMPARE_FUNC_ALWAYS; func++) {
      clear(f, BLACK);
      assert_ok(f, f->pipe->clear(f->pipe, PIPE_CLEAR_DEPTH, NULL, 0.5, 0));
      use_dsa(f, (struct pipe_depth_stencil_alpha_state){true, false, func});
      set_color(f, GREEN);

      /* Less, equal and greater, from left to right. */
      for (unsigned i = 0; i < 3; i++) {
         assert_ok(
            f, draw_band(f, i * 0.5f - 1, i * 0.5f - 0.5f, i * 0.5f - 0.5f));
         assert_pixel(f, i * SIZE / 4, 0, func >> i & 1 ? GREEN : BLACK);
      }
   }
}

static void
compares_depth_in_both_formats(struct fixture *f)
{
   check_depth_functions(f);
   f->fb.zsbuf.texture = make_target(f, PIPE_FORMAT_Z16_UNORM);
   f->pipe->set_framebuffer_state(f->pipe, &f->fb);
   check_depth_functions(f);
}

static void
rejected_fragments_leave_depth_alone(struct fixture *f)
{
   use_dsa(f, (struct pipe_depth_stencil_alpha_state){
                 true, true, COMPARE_FUNC_LESS, .alpha_enabled = true,
                 .alpha_func = COMPARE_FUNC_GREATER, .alpha_ref_value = 0.5f});
   use_program(f, PLAIN_VS,
               "varying vec2 uv; void main() { if (uv.x < 0.5) discard;"
               " gl_FragColor = vec4(1, 0, 0, uv.y); }");
   fill(f);

   struct pipe_resource *zs = f->fb.zsbuf.texture;
   assert_int_equal(read_texel(f, zs, 2, 12) >> 24, 0xff);
   assert_int_equal(read_texel(f, zs, 12, 2) >> 24, 0xff);
   assert_int_equal(read_texel(f, zs, 12, 12) >> 24, 0x80);
   assert_int_equal(count_pixels(f, BLACK), SIZE * SIZE * 3 / 4);
}

static void
takes_depth_from_the_shader_with_no_colour_buffer(struct fixture *f)
{
   f->fb.nr_cbufs = 0;
   f->pipe->set_framebuffer_state(f->pipe, &f->fb);
   use_dsa(f, (struct pipe_depth_stencil_alpha_state){true, true,
                                                      COMPARE_FUNC_LESS});
   use_program(f, PLAIN_VS, "void main() { gl_FragDepth = 0.25; }");
   fill(f);
   assert_int_equal(read_texel(f, f->fb.zsbuf.texture, 5, 5), 0x40000000);
   assert_int_equal(count_pixels(f, BLACK), SIZE * SIZE);
}

static void
stencils_each_face_by_its_own_rule(struct fixture *f)
{
   struct pipe_depth_stencil_alpha_state dsa = {
      .stencil = {
         {true, COMPARE_FUNC_ALWAYS, .zpass_op = PIPE_STENCIL_OP_INCR,
          .writemask = 0xff},
         {true, COMPARE_FUNC_ALWAYS, .zpass_op = PIPE_STENCIL_OP_DECR_WRAP,
          .writemask = 0xff},
      }};

   use_dsa(f, dsa);
   set_color(f, BLACK);
   assert_ok(f, draw_band(f, -1, 0.5f, 0));
   assert_ok(f, draw_band(f, 1, -0.5f, 0));
   assert_int_equal(read_texel(f, f->fb.zsbuf.texture, 0, 0) & 0xff, 1);
   assert_int_equal(read_texel(f, f->fb.zsbuf.texture, SIZE - 1, 0) & 0xff,
                    0xff);

   dsa.stencil[0] =
      (struct pipe_stencil_state){true, COMPARE_FUNC_EQUAL, .valuemask = 0xff};
   use_dsa(f, dsa);
   set_color(f, GREEN);
   if (!r300_is_r500(f->chip)) {
      assert_fails(f, draw_band(f, -1, 1, 0), PIPE_ERROR_BAD_INPUT,
                   "stencil reference");
      dsa.stencil[1].enabled = false;
      use_dsa(f, dsa);
   }
   fill(f);
   assert_int_equal(count_pixels(f, GREEN), SIZE * SIZE / 2);
}

static void
writes_several_targets(struct fixture *f)
{
   for (f->fb.nr_cbufs = 1; f->fb.nr_cbufs < 4; f->fb.nr_cbufs++)
      f->fb.cbufs[f->fb.nr_cbufs].texture =
         make_target(f, PIPE_FORMAT_R8G8B8A8_UNORM);
   f->pipe->set_framebuffer_state(f->pipe, &f->fb);
   set_color(f, WHITE);
   fill(f);

   use_program(f, PLAIN_VS,
               "void main() { gl_FragData[0] = vec4(1, 0, 0, 1);"
               " gl_FragData[1] = vec4(0, 1, 0, 1); gl_FragData[2] = vec4(0, "
               "0, 1, 1); }");
   assert_ok(f, draw_band(f, -1, 0, 0));

   const uint32_t expected[] = {RED, GREEN, BLUE, WHITE};
   for (unsigned i = 0; i < 4; i++) {
      assert_int_equal(read_texel(f, f->fb.cbufs[i].texture, 0, 0),
                       expected[i]);
      assert_int_equal(read_texel(f, f->fb.cbufs[i].texture, SIZE - 1, 0),
                       WHITE);
   }
}

/* What such programs leave unwritten is undefined, but they are valid. */
static void
runs_programs_that_skip_outputs(struct fixture *f)
{
   f->fb.cbufs[f->fb.nr_cbufs++].texture =
      make_target(f, PIPE_FORMAT_R8G8B8A8_UNORM);
   f->pipe->set_framebuffer_state(f->pipe, &f->fb);

   use_program(f, PLAIN_VS, "void main() { gl_FragData[1].g = 1.0; }");
   fill(f);
   assert_int_equal(read_texel(f, f->fb.cbufs[1].texture, 0, 0) & 0xff00,
                    0xff00);

   use_program(f, PLAIN_VS, "void main() { gl_FragData[3] = vec4(1); }");
   fill(f);

   use_dsa(f, (struct pipe_depth_stencil_alpha_state){
                 true, true, COMPARE_FUNC_ALWAYS, .alpha_enabled = true,
                 .alpha_func = COMPARE_FUNC_LEQUAL, .alpha_ref_value = 1});
   use_program(f, PLAIN_VS, "void main() {}");
   fill(f);
   assert_int_equal(read_texel(f, f->fb.zsbuf.texture, 0, 0) >> 24, 0x80);
}

static void
stores_floats_unclamped_but_cannot_blend_them(struct fixture *f)
{
   f->fb.cbufs[0].texture = make_target(f, PIPE_FORMAT_R32G32B32A32_FLOAT);
   f->pipe->set_framebuffer_state(f->pipe, &f->fb);
   set_uniform(f, "color", (const float[]){-2.5f, 1000, 0, 1});
   fill(f);
   assert_int_equal(read_texel(f, f->fb.cbufs[0].texture, 0, 7), fui(-2.5f));
   assert_int_equal(read_texel(f, f->fb.cbufs[0].texture, 1, 7), fui(1000));

   use_blend(f, (struct pipe_blend_state){true, .colormask = PIPE_MASK_RGBA});
   assert_fails(f, draw_band(f, -1, 1, 0), PIPE_ERROR_BAD_INPUT, "blend");
}

static void
refuses_a_framebuffer_larger_than_its_buffers(struct fixture *f)
{
   f->fb.height++;
   f->pipe->set_framebuffer_state(f->pipe, &f->fb);
   assert_fails(f, draw_band(f, -1, 1, 0), PIPE_ERROR_BAD_INPUT,
                "does not suit");
}

int
main(void)
{
   static const struct driver_test tests[] = {
      DRIVER_TEST(clears_only_what_is_asked),
      DRIVER_TEST(scissor_cuts_draws_but_not_clears),
      DRIVER_TEST(blends_colour_and_alpha_separately),
      DRIVER_TEST(blend_colour_and_mask_follow_the_channel_order),
      DRIVER_TEST(compares_depth_in_both_formats),
      DRIVER_TEST(rejected_fragments_leave_depth_alone),
      DRIVER_TEST(takes_depth_from_the_shader_with_no_colour_buffer),
      DRIVER_TEST(stencils_each_face_by_its_own_rule),
      DRIVER_TEST(writes_several_targets),
      DRIVER_TEST(runs_programs_that_skip_outputs),
      DRIVER_TEST(stores_floats_unclamped_but_cannot_blend_them),
      DRIVER_TEST(refuses_a_framebuffer_larger_than_its_buffers),
   };
   return run_driver_tests(tests, ARRAY_SIZE(tests));
}
