/* SPDX-License-Identifier: MIT */

/* When the driver compiles, and when it does not. */

#include "fixture.h"

/* Needs a hardware loop, or to know n. */
#define LOOP_FS                                               \
   "uniform int n; uniform vec4 color;\n"                     \
   "void main() { vec4 sum = vec4(0, 0, 0, 1);\n"             \
   "   for (int i = 0; i < n; i++)\n"                         \
   "      sum.r = fract(sum.r + gl_FragCoord.w * color.r);\n" \
   "   gl_FragColor = sum; }"

/* Of the pair that was drawn or linked last. */
static unsigned
count_variants(struct fixture *f)
{
   return r300_context(f->pipe)->all_linked->num_variants;
}

static void
state_that_a_program_ignores_makes_no_variant(struct fixture *f)
{
   fill(f);
   use_rasterizer(f, (struct pipe_rasterizer_state){.light_twoside = true,
                                                    .clip_plane_enable = 1});
   use_texture(f, make_target(f, PIPE_FORMAT_Z16_UNORM),
               (struct pipe_sampler_state){.compare_mode = true});
   set_color(f, RED);
   fill(f);
   assert_int_equal(count_variants(f), 1);
}

static void
each_state_that_matters_is_compiled_once(struct fixture *f)
{
   struct pipe_resource *depths = make_target(f, PIPE_FORMAT_Z16_UNORM);

   use_program(f, PLAIN_VS,
               "uniform sampler2DShadow s; varying vec2 uv;"
               " void main() { gl_FragColor = shadow2D(s, uv.xyx); }");
   for (unsigned i = 0; i < 6; i++) {
      enum compare_func func = i % 2 ? COMPARE_FUNC_GREATER : COMPARE_FUNC_LESS;
      use_texture(f, depths,
                  (struct pipe_sampler_state){.compare_mode = true,
                                              .compare_func = func});
      fill(f);
      assert_pixel(f, 5, 5, i % 2 ? RED : BLACK);
   }
   /* The first was made at link time. */
   assert_int_equal(count_variants(f), 3);
}

static void
specializes_on_uniforms_only_to_fit(struct fixture *f)
{
   bool has_loops = r300_is_r500(f->chip);

   use_program(f, PLAIN_VS, LOOP_FS);
   for (unsigned i = 0; i < 6; i++) {
      set_uniform(f, "n", (const float[]){2 + i % 2});
      set_color(f, 10 + i);
      fill(f);
      assert_pixel(f, 3, 3, BLACK | (2 + i % 2) * (10 + i));
   }
   assert_int_equal(count_variants(f), has_loops ? 1 : 3);

   set_color(f, 8);
   for (unsigned n = 0; n < R300_MAX_VARIANTS + 4; n++) {
      set_uniform(f, "n", (const float[]){n});
      fill(f);
      assert_pixel(f, 3, 3, BLACK | 8 * n);
   }
   assert_int_equal(count_variants(f), has_loops ? 1 : R300_MAX_VARIANTS);
}

static void
a_refusal_names_its_line_and_draws_nothing(struct fixture *f)
{
   if (r300_is_r500(f->chip))
      return;

   use_program(f, PLAIN_VS, LOOP_FS);
   set_uniform(f, "n", (const float[]){5000});
   set_color(f, 8);
   assert_fails(f, draw_band(f, -1, 1, 0), PIPE_ERROR_REFUSED, "fs:");
   assert_int_equal(count_pixels(f, BLACK), SIZE * SIZE);

   set_uniform(f, "n", (const float[]){1});
   fill(f);
   assert_pixel(f, 0, 0, BLACK | 8);

   assert_fails(
      f,
      link_program(
         f, PLAIN_VS,
         "varying vec2 uv;\nvoid main() {\n gl_FragColor = dFdx(uv).xyxy; }"),
      PIPE_ERROR_REFUSED, "fs:3: ");
}

/* `body` adds to `sum` for each pass, and green says if that comes to `want`.
 */
static void
use_counting_program(struct fixture *f, gl_shader_stage stage, const char *body)
{
   bool in_vs = stage == MESA_SHADER_VERTEX;
   const char *code = arena_printf(
      &f->arena,
      "uniform int n; uniform float want; varying vec2 uv;"
      " float miss(float one) { float sum = 0.0; %s return abs(sum - want); }"
      " void main() { %s }",
      body,
      in_vs ? "gl_Position = gl_Vertex; uv = vec2(miss(gl_Vertex.w));"
            : "gl_FragColor = vec4(0, miss(ceil(uv.x)) < 0.5, 0, 1);");

   use_program(f, in_vs ? code : PLAIN_VS,
               in_vs ? "varying vec2 uv; void main() {"
                       " gl_FragColor = vec4(0, uv.x < 0.5, 0, 1); }"
                     : code);
}

static void
assert_sum(struct fixture *f, float n, float want)
{
   clear(f, BLACK);
   set_uniform(f, "n", &n);
   set_uniform(f, "want", &want);
   assert_ok(f, draw_band(f, -1, -1 + 2.0f / SIZE, 0));
   assert_pixel(f, 0, 3, GREEN);
}

static void
a_vertex_loop_runs_as_long_as_its_uniforms_say(struct fixture *f)
{
   static const struct {
      const char *body;
      float n, want;
   } cases[] = {
      {"for (int i = 0; i < n; i++) sum += one;", 512, 512},
      {"for (int i = 0; i < n && sum < 900.0; i++) sum += one;", 1000, 900},
      {"for (int i = 0; i < n; i++) for (int j = i; j < n && j < i + 2; j++)"
       " sum += one;",
       200, 399},
      {"for (int i = 0; i < n; i++) { if (sum < 0.0) continue; sum += one; }",
       700, 700},
      {"for (int i = 1; i * i < n; i++) sum += one;", 1e6f, 999},
      {"int i = 0; do sum += one; while (++i < n);", 2000, 2000},
      {"while (sum < 5.0) sum += one; for (int i = 0; i < n; i++) sum += one;",
       600, 605},
      {"for (int i = 0; i < n && sum < 9.0; i++) sum += one;", 1e9f, 9},
   };

   for (unsigned i = 0; r300_is_r500(f->chip) && i < ARRAY_SIZE(cases); i++) {
      use_counting_program(f, MESA_SHADER_VERTEX, cases[i].body);
      assert_sum(f, cases[i].n, cases[i].want);
   }
}

static void
only_a_loop_past_its_cap_makes_a_variant(struct fixture *f)
{
   if (f->chip->family != CHIP_RV530)
      return;

   use_counting_program(f, MESA_SHADER_VERTEX,
                        "for (int i = 0; i < n; i++) sum += one;");
   assert_sum(f, 511, 511);
   assert_int_equal(count_variants(f), 1);
   for (unsigned n = 1000; n < 1003; n++)
      assert_sum(f, n, n);
   assert_int_equal(count_variants(f), 2);

   /* Nothing but the uniforms changes between these draws. */
   for (unsigned n = 3; n < 30000; n *= 20) {
      set_uniform(f, "n", (const float[]){n});
      set_uniform(f, "want", (const float[]){n});
      fill(f);
      assert_pixel(f, 3, 3, GREEN);
   }

   set_uniform(f, "n", (const float[]){1e7f});
   assert_fails(f, draw_band(f, -1, 1, 0), PIPE_ERROR_REFUSED,
                "run more than 4194304 times");
   assert_sum(f, 2, 2);
}

static void
a_fragment_loop_runs_as_long_as_its_uniforms_say(struct fixture *f)
{
   if (f->chip->family != CHIP_RV530)
      return;

   use_counting_program(f, MESA_SHADER_FRAGMENT,
                        "for (int i = 0; i < n; i++) sum += one;");
   assert_sum(f, 66000, 66000);

   use_counting_program(f, MESA_SHADER_FRAGMENT,
                        "for (int i = 0; i < n / 150; i++)"
                        " for (int j = 0; j < n / 100; j++)"
                        " for (int k = 0; k < n; k++) sum += one;");
   assert_sum(f, 300, 1800);
}

static void
refuses_too_small_a_constant_buffer(struct fixture *f)
{
   f->pipe->set_constant_buffer(f->pipe,
                                &(struct pipe_constant_buffer){f->uniforms, 3});
   assert_fails(f, draw_band(f, -1, 1, 0), PIPE_ERROR_BAD_INPUT,
                "constant buffer");
}

int
main(void)
{
   static const struct driver_test tests[] = {
      DRIVER_TEST(state_that_a_program_ignores_makes_no_variant),
      DRIVER_TEST(each_state_that_matters_is_compiled_once),
      DRIVER_TEST(specializes_on_uniforms_only_to_fit),
      DRIVER_TEST(a_refusal_names_its_line_and_draws_nothing),
      DRIVER_TEST(a_vertex_loop_runs_as_long_as_its_uniforms_say),
      DRIVER_TEST(only_a_loop_past_its_cap_makes_a_variant),
      DRIVER_TEST(a_fragment_loop_runs_as_long_as_its_uniforms_say),
      DRIVER_TEST(refuses_too_small_a_constant_buffer),
   };
   return run_driver_tests(tests, ARRAY_SIZE(tests));
}
