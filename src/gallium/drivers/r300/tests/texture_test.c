/* SPDX-License-Identifier: MIT */

/* Textures: their layout, the sampler, and the state that it lacks. */

#include <math.h>

#include "fixture.h"
#include "util/rand.h"

#define LOOKUP_FS(sampler, lookup)                            \
   "uniform " sampler " s; uniform vec4 at; varying vec2 uv;" \
   " void main() { gl_FragColor = " lookup "; }"

static uint32_t
texel_name(unsigned level, unsigned x, unsigned y, unsigned z)
{
   return level * 32 << 24 | z * 16 << 16 | y * 8 << 8 | x * 8;
}

/* Each texel says where it is. */
static struct pipe_resource *
make_texture(struct fixture *f, enum pipe_texture_target target, unsigned width,
             unsigned height, unsigned depth, unsigned last_level)
{
   struct pipe_resource *texture = make_resource(
      f, (struct pipe_resource){
            target, PIPE_FORMAT_R8G8B8A8_UNORM, width, height, depth,
            last_level, PIPE_BIND_SAMPLER_VIEW | PIPE_BIND_RENDER_TARGET});

   for (unsigned l = 0; l <= last_level; l++) {
      unsigned w = r300_minify(width, l), h = r300_minify(height, l);
      unsigned layers = target == PIPE_TEXTURE_CUBE ? 6 : r300_minify(depth, l);
      for (unsigned i = 0; i < w * h * layers; i++) {
         unsigned x = i % w, y = i / w % h, z = i / w / h;
         write_texel(f, texture, l, x, y, z, texel_name(l, x, y, z));
      }
   }
   return texture;
}

static void
sample_at(struct fixture *f, float x, float y, float z)
{
   set_uniform(f, "at", (const float[]){x, y, z, 0});
   fill(f);
}

static void
picks_mip_levels(struct fixture *f)
{
   struct pipe_resource *texture =
      make_texture(f, PIPE_TEXTURE_2D, 16, 4, 1, 4);

   use_program(f, PLAIN_VS, LOOKUP_FS("sampler2D", "texture2D(s, uv * at.x)"));
   use_texture(f, texture,
               (struct pipe_sampler_state){.min_mip_filter =
                                              PIPE_TEX_MIPFILTER_NEAREST});
   for (unsigned level = 0; level <= 4; level++) {
      sample_at(f, 1 << level, 0, 0);
      assert_pixel(f, 1, 0, texel_name(level, level < 4, 0, 0));
   }

   use_texture(
      f, texture,
      (struct pipe_sampler_state){.min_mip_filter = PIPE_TEX_MIPFILTER_NEAREST,
                                  .lod_bias = -2});
   sample_at(f, 8, 0, 0);
   assert_int_equal(read_texel(f, f->fb.cbufs[0].texture, 0, 0) >> 24, 32);
}

static void
a_view_chooses_levels_and_channels(struct fixture *f)
{
   struct pipe_resource *texture =
      make_texture(f, PIPE_TEXTURE_2D, 16, 16, 1, 4);
   const struct pipe_sampler_view view = {
      texture,
      2,
      3,
      {PIPE_SWIZZLE_W, PIPE_SWIZZLE_X, PIPE_SWIZZLE_0, PIPE_SWIZZLE_1}};

   use_program(f, PLAIN_VS, LOOKUP_FS("sampler2D", "texture2D(s, uv)"));
   fill(f);
   assert_pixel(f, 0, 0, BLACK);

   use_texture(f, texture, (struct pipe_sampler_state){0});
   f->pipe->set_sampler_views(f->pipe, 1, &view);
   fill(f);
   assert_pixel(f, SIZE - 1, 0, 0xff001840);
}

static void
finds_cube_faces_in_every_level(struct fixture *f)
{
   struct pipe_resource *cube = make_texture(f, PIPE_TEXTURE_CUBE, 8, 8, 1, 3);
   const struct pipe_sampler_view smallest = {cube, 3, 3, {0, 1, 2, 3}};

   use_program(f, PLAIN_VS, LOOKUP_FS("samplerCube", "textureCube(s, at.xyz)"));
   use_texture(f, cube, (struct pipe_sampler_state){0});
   f->pipe->set_sampler_views(f->pipe, 1, &smallest);
   for (unsigned face = 0; face < 6; face++) {
      float at[3] = {0};
      at[face / 2] = face % 2 ? -1 : 1;
      sample_at(f, at[0], at[1], at[2]);
      assert_pixel(f, 0, 0, texel_name(3, 0, 0, face));
   }
}

static void
wraps_textures_of_any_size(struct fixture *f)
{
   use_program(f, PLAIN_VS, LOOKUP_FS("sampler2D", "texture2D(s, at.xy)"));

   for (unsigned size = 4; size <= 5; size++) {
      struct pipe_resource *texture =
         make_texture(f, PIPE_TEXTURE_2D, size, 2, 1, 0);
      const uint32_t expected[] = {
         [PIPE_TEX_WRAP_REPEAT] = texel_name(0, 1, 1, 0),
         [PIPE_TEX_WRAP_MIRROR_REPEAT] = texel_name(0, size - 2, 1, 0),
         [PIPE_TEX_WRAP_CLAMP_TO_EDGE] = texel_name(0, size - 1, 1, 0),
         [PIPE_TEX_WRAP_CLAMP_TO_BORDER] = BLUE,
      };

      for (enum pipe_tex_wrap wrap = 0; wrap < ARRAY_SIZE(expected); wrap++) {
         use_texture(
            f, texture,
            (struct pipe_sampler_state){wrap, .border_color = {0, 0, 1, 1}});
         sample_at(f, 1.3f, -0.25f, 0);
         assert_pixel(f, 0, 0, expected[wrap]);
      }
   }
}

/* The position that a linear filter reads, in texels of a row that repeats. */
static float
filtered_position(float coord, unsigned size)
{
   float x = (coord - floorf(coord)) * size - 0.5f;
   float left = floorf(x), weight = x - left;

   return fmodf(left + size, size) * (1 - weight) +
          fmodf(left + 1, size) * weight;
}

static void
blends_across_the_seam_of_any_size(struct fixture *f)
{
   const struct pipe_sampler_state linear = {
      .min_img_filter = PIPE_TEX_FILTER_LINEAR,
      .mag_img_filter = PIPE_TEX_FILTER_LINEAR};
   const char *const shaders[] = {
      LOOKUP_FS("sampler1D", "texture1D(s, at.x)"),
      LOOKUP_FS("sampler2D", "texture2DProj(s, vec3(at.xy, 1) * (uv.x + 1.0))"),
      LOOKUP_FS("sampler3D", "texture3D(s, at.xyz)")};
   const enum pipe_texture_target targets[] = {PIPE_TEXTURE_1D, PIPE_TEXTURE_2D,
                                               PIPE_TEXTURE_3D};
   uint64_t seed = 1;

   for (unsigned d = 0; d < 3; d++) {
      const unsigned size[3] = {5, d > 0 ? 4 : 1, d > 1 ? 3 : 1};

      use_program(f, PLAIN_VS, shaders[d]);
      use_texture(f, make_texture(f, targets[d], size[0], size[1], size[2], 0),
                  linear);
      for (unsigned round = 0; round < 40; round++) {
         float at[3];
         uint32_t expected = 0;

         for (unsigned c = 0; c < 3; c++) {
            at[c] = round % 4 - 2.0f + 0.6f * (util_rand_unit(&seed) - 0.5f);
            expected |=
               lrintf(filtered_position(at[c], size[c]) * (c == 2 ? 16 : 8))
               << 8 * c;
         }
         sample_at(f, at[0], at[1], at[2]);
         assert_pixel(f, 0, 0, expected);
      }
   }
}

static void
blends_only_the_coordinates_that_repeat(struct fixture *f)
{
   struct pipe_resource *texture = make_texture(f, PIPE_TEXTURE_2D, 5, 3, 1, 0);
   struct pipe_sampler_state sampler = {
      .min_img_filter = PIPE_TEX_FILTER_LINEAR,
      .mag_img_filter = PIPE_TEX_FILTER_LINEAR,
      .border_color = {0, 0, 0.5f, 0}};
   const uint32_t expected[] = {
      [PIPE_TEX_WRAP_REPEAT] = texel_name(0, 2, 1, 0),
      [PIPE_TEX_WRAP_MIRROR_REPEAT] = texel_name(0, 2, 2, 0),
      [PIPE_TEX_WRAP_CLAMP_TO_EDGE] = texel_name(0, 2, 2, 0),
      [PIPE_TEX_WRAP_CLAMP_TO_BORDER] = texel_name(0, 1, 1, 4),
   };

   use_program(f, PLAIN_VS, LOOKUP_FS("sampler2D", "texture2D(s, at.xy)"));
   for (enum pipe_tex_wrap wrap = 0; wrap < ARRAY_SIZE(expected); wrap++) {
      sampler.wrap_t = wrap;
      use_texture(f, texture, sampler);
      sample_at(f, 3, 1, 0);
      assert_pixel(f, 0, 0, expected[wrap]);
   }

   sampler.min_img_filter = PIPE_TEX_FILTER_NEAREST;
   use_texture(f, texture, sampler);
   assert_fails(f, draw_band(f, -1, 1, 0), PIPE_ERROR_BAD_INPUT,
                "filters differ");
}

static void
padding_of_a_volume_does_not_show(struct fixture *f)
{
   const enum pipe_tex_wrap edge = PIPE_TEX_WRAP_CLAMP_TO_EDGE;

   use_program(f, PLAIN_VS, LOOKUP_FS("sampler3D", "texture3D(s, at.xyz)"));
   use_texture(f, make_texture(f, PIPE_TEXTURE_3D, 3, 5, 6, 0),
               (struct pipe_sampler_state){edge, edge, edge,
                                           PIPE_TEX_FILTER_LINEAR,
                                           PIPE_TEX_FILTER_LINEAR});
   sample_at(f, 2, 1, 1);
   assert_pixel(f, 0, 0, texel_name(0, 2, 4, 5));
   sample_at(f, 0.5f, 0.5f, 0.25f);
   assert_pixel(f, 0, 0, texel_name(0, 1, 2, 1));

   /* Nor after its last slice has been drawn to. */
   const struct pipe_framebuffer_state slice = {
      3, 5, 1, {{r300_context(f->pipe)->state.views[0].texture, .layer = 5}}};
   f->pipe->set_framebuffer_state(f->pipe, &slice);
   clear(f, GREEN);
   f->pipe->set_framebuffer_state(f->pipe, &f->fb);
   sample_at(f, 2, 1, 1);
   assert_pixel(f, 0, 0, GREEN);
}

static void
addresses_rectangles_in_texels(struct fixture *f)
{
   const enum pipe_tex_wrap edge = PIPE_TEX_WRAP_CLAMP_TO_EDGE;

   use_program(f, PLAIN_VS,
               "#extension GL_ARB_texture_rectangle : enable\n" LOOKUP_FS(
                  "sampler2DRect", "texture2DRect(s, gl_FragCoord.xy)"));
   use_texture(f, make_texture(f, PIPE_TEXTURE_RECT, 11, 7, 1, 0),
               (struct pipe_sampler_state){edge, edge});
   fill(f);
   assert_pixel(f, 9, 3, texel_name(0, 9, 3, 0));
   assert_pixel(f, 15, 15, texel_name(0, 10, 6, 0));
}

static void
compares_with_depth_that_was_just_drawn(struct fixture *f)
{
   struct pipe_resource *depths = f->fb.zsbuf.texture;

   assert_ok(f, f->pipe->clear(f->pipe, PIPE_CLEAR_DEPTH, NULL, 0.5, 0));
   f->fb.zsbuf.texture = NULL;
   f->pipe->set_framebuffer_state(f->pipe, &f->fb);
   use_program(f, PLAIN_VS,
               LOOKUP_FS("sampler2DShadow", "shadow2D(s, vec3(uv, uv.x))"));

   use_texture(f, depths,
               (struct pipe_sampler_state){
                  .compare_mode = true, .compare_func = COMPARE_FUNC_GREATER});
   fill(f);
   assert_pixel(f, 7, 0, BLACK);
   assert_pixel(f, 8, 0, RED);

   use_program(f, PLAIN_VS, LOOKUP_FS("sampler2D", "texture2D(s, uv)"));
   fill(f);
   assert_pixel(f, 0, 0, BLACK | 0x80);
}

static void
samples_a_level_and_face_that_were_just_drawn(struct fixture *f)
{
   struct pipe_resource *cube = make_texture(f, PIPE_TEXTURE_CUBE, 8, 8, 1, 1);
   const struct pipe_framebuffer_state face = {
      4, 4, 1, {{cube, .level = 1, .layer = 2}}};
   const struct pipe_sampler_view view = {cube, 1, 1, {0, 1, 2, 3}};

   use_program(f, PLAIN_VS,
               LOOKUP_FS("samplerCube", "textureCube(s, vec3(0, 1, 0))"));
   use_texture(f, cube, (struct pipe_sampler_state){0});
   f->pipe->set_sampler_views(f->pipe, 1, &view);
   fill(f);

   f->pipe->set_framebuffer_state(f->pipe, &face);
   clear(f, GREEN);
   f->pipe->set_framebuffer_state(f->pipe, &f->fb);
   fill(f);
   assert_pixel(f, 0, 0, GREEN);
}

static void
refuses_what_the_sampler_cannot_do(struct fixture *f)
{
   struct pipe_resource too_large = {PIPE_TEXTURE_2D,
                                     PIPE_FORMAT_R8G8B8A8_UNORM,
                                     f->chip->texture_size + 1,
                                     1,
                                     1,
                                     .bind = PIPE_BIND_SAMPLER_VIEW};
   assert_null(f->screen->resource_create(f->screen, &too_large));

   use_program(f, PLAIN_VS, LOOKUP_FS("sampler2D", "texture2D(s, uv)"));
   use_texture(f, make_texture(f, PIPE_TEXTURE_2D, 6, 6, 1, 1),
               (struct pipe_sampler_state){.min_mip_filter =
                                              PIPE_TEX_MIPFILTER_NEAREST});
   assert_fails(f, draw_band(f, -1, 1, 0), PIPE_ERROR_BAD_INPUT,
                "cannot mipmap");

   use_texture(
      f, make_target(f, PIPE_FORMAT_R32G32B32A32_FLOAT),
      (struct pipe_sampler_state){.mag_img_filter = PIPE_TEX_FILTER_LINEAR});
   assert_fails(f, draw_band(f, -1, 1, 0), PIPE_ERROR_BAD_INPUT,
                "cannot filter");

   struct pipe_resource *floats =
      make_target(f, PIPE_FORMAT_R32G32B32A32_FLOAT);
   struct pipe_sampler_state bordered = {PIPE_TEX_WRAP_CLAMP_TO_BORDER,
                                         .border_color = {0, 2, 0, 1}};
   use_program(f, PLAIN_VS, LOOKUP_FS("sampler2D", "texture2D(s, uv + 2.0)"));
   use_texture(f, floats, bordered);
   assert_fails(f, draw_band(f, -1, 1, 0), PIPE_ERROR_BAD_INPUT, "a border");
   bordered.border_color[1] = 1;
   use_texture(f, floats, bordered);
   fill(f);
   assert_pixel(f, 0, 0, GREEN);
}

static void
reaches_the_far_end_of_the_widest_texture(struct fixture *f)
{
   unsigned width = f->chip->texture_size;
   struct pipe_resource *texture = make_resource(
      f, (struct pipe_resource){PIPE_TEXTURE_1D, PIPE_FORMAT_B8G8R8A8_UNORM,
                                width, 1, 1, .bind = PIPE_BIND_SAMPLER_VIEW});

   write_texel(f, texture, 0, width - 1, 0, 0, RED);
   use_program(f, PLAIN_VS, LOOKUP_FS("sampler1D", "texture1D(s, at.x)"));
   use_texture(f, texture, (struct pipe_sampler_state){0});
   sample_at(f, 1 - 0.5f / width, 0, 0);
   assert_pixel(f, 0, 0, BLUE);
}

int
main(void)
{
   static const struct driver_test tests[] = {
      DRIVER_TEST(picks_mip_levels),
      DRIVER_TEST(a_view_chooses_levels_and_channels),
      DRIVER_TEST(finds_cube_faces_in_every_level),
      DRIVER_TEST(wraps_textures_of_any_size),
      DRIVER_TEST(blends_across_the_seam_of_any_size),
      DRIVER_TEST(blends_only_the_coordinates_that_repeat),
      DRIVER_TEST(padding_of_a_volume_does_not_show),
      DRIVER_TEST(addresses_rectangles_in_texels),
      DRIVER_TEST(compares_with_depth_that_was_just_drawn),
      DRIVER_TEST(samples_a_level_and_face_that_were_just_drawn),
      DRIVER_TEST(refuses_what_the_sampler_cannot_do),
      DRIVER_TEST(reaches_the_far_end_of_the_widest_texture),
   };
   return run_driver_tests(tests, ARRAY_SIZE(tests));
}
