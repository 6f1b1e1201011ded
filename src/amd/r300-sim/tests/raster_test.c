/* SPDX-License-Identifier: MIT */

#include "amd/r300-sim/sim_raster.h"
#include "expect.h"
#include "util/rand.h"

#define SIDE 80 /* more than one mask of columns */
#define TOP_LEFT_RULE 5

static void
count_pixels(void *data, const struct sim_batch *batch)
{
   uint8_t(*counts)[SIDE] = data;

   foreach_lane_in(i, batch->covered) {
      assert_in_range(batch->x[i], 0, SIDE - 1);
      assert_in_range(batch->y[i], 0, SIDE - 1);
      assert_int_equal(batch->x[i] % 2 + batch->y[i] % 2 * 2, i % 4);
      counts[batch->y[i]][batch->x[i]]++;
   }
}

/* Four triangles around a random hub. Half-pixel steps put many centres on
 * the edges.
 */
static void
draw_fan(const struct sim_window *window, unsigned rule, uint64_t *seed,
         uint8_t counts[SIDE][SIDE])
{
   const int low = -5 * SIM_SUBPIXELS, high = (SIDE + 5) * SIM_SUBPIXELS;
   const struct sim_point rim[] = {
      {low, low}, {high, low}, {high, high}, {low, high}};
   struct sim_point hub;

   hub.x = util_rand_below(seed, 2 * SIDE) * SIM_SUBPIXELS / 2;
   hub.y = util_rand_below(seed, 2 * SIDE) * SIM_SUBPIXELS / 2;
   for (unsigned i = 0; i < 4; i++) {
      unsigned flip = util_rand_below(seed, 2);
      struct sim_polygon triangle = {
         3, {hub, rim[(i + flip) % 4], rim[(i + !flip) % 4]}, rule};

      sim_rasterize(window, &triangle, count_pixels, counts);
   }
}

static bool
contains(const struct sim_rectangle *r, int x, int y)
{
   return x >= r->x0 && x <= r->x1 && y >= r->y0 && y <= r->y1;
}

static struct sim_rectangle
random_rectangle(uint64_t *seed)
{
   int n[4];

   for (unsigned i = 0; i < 4; i++)
      n[i] = util_rand_below(seed, SIDE / 2) + (i >= 2) * SIDE / 2;
   return (struct sim_rectangle){n[0], n[1], n[2], n[3]};
}

static void
a_mesh_covers_each_pixel_of_the_window_once(void **state)
{
   static const unsigned rules[] = {TOP_LEFT_RULE, 9, 22, 26};
   uint64_t seed = 3;

   for (unsigned round = 0; round < 200; round++) {
      struct sim_window window = {random_rectangle(&seed)};
      uint8_t counts[SIDE][SIDE] = {0};

      window.clip_rule = util_rand(&seed);
      for (unsigned n = 0; n < 4; n++)
         window.clip[n] = random_rectangle(&seed);
      draw_fan(&window, rules[round % 4], &seed, counts);

      for (int i = 0; i < SIDE * SIDE; i++) {
         int x = i % SIDE, y = i / SIDE, entry = 0;

         for (unsigned n = 0; n < 4; n++)
            entry |= contains(&window.clip[n], x, y) << n;
         assert_int_equal(counts[y][x], contains(&window.scissor, x, y) &&
                                           (window.clip_rule >> entry & 1));
      }
   }
}

/* A square with its corners on four centres keeps just one of them. */
static void
each_rule_keeps_its_own_edges(void **state)
{
   static const struct {
      unsigned rule, x, y;
   } cases[] = {{TOP_LEFT_RULE, 0, 0}, {9, 1, 0}, {26, 1, 0}, {22, 1, 1}};
   const struct sim_window window = {{0, 0, 1, 1}, .clip_rule = 0xffff};

   for (unsigned i = 0; i < ARRAY_SIZE(cases); i++) {
      struct sim_polygon square = {
         4, {{6, 6}, {18, 6}, {18, 18}, {6, 18}}, cases[i].rule};
      uint8_t counts[SIDE][SIDE] = {0};

      sim_rasterize(&window, &square, count_pixels, counts);
      assert_int_equal(counts[cases[i].y][cases[i].x], 1);
      assert_int_equal(
         counts[0][0] + counts[0][1] + counts[1][0] + counts[1][1], 1);
   }
}

static void
every_chip_draws_half_a_square(void **state)
{
   const struct scene_vertex triangle[] = {
      {{-1, -1, 0, 1}, {0, 1, 0, 1}},
      {{1, -1, 0, 1}, {0, 1, 0, 1}},
      {{-1, 1, 0, 1}, {0, 1, 0, 1}},
   };

   for (unsigned i = 0; i < R300_NUM_FAMILIES; i++) {
      struct scene *s = scene_create(r300_chips[i].name, SCENE_SIZE);

      scene_draw(s, R300_PRIM_TRIANGLES, triangle, 3);
      expect_success(s);
      foreach_pixel(x, y)
         expect_pixel(s, x, y,
                      x + y < SCENE_SIZE - 1 ? VEC(0, 1, 0, 1) : VEC(0));
      scene_destroy(s);
   }
}

/* The attribute is the clip position, so it must project to the pixel. One
 * vertex is behind the eye.
 */
static void
clipped_triangles_keep_their_perspective(void **state)
{
   const struct scene_vertex triangle[] = {
      {{-9, -4, 0, 3}, {-9, -4, 0, 3}},
      {{9, -4, 0, 4}, {9, -4, 0, 4}},
      {{0, 9, 0, -0.5f}, {0, 9, 0, -0.5f}},
   };
   struct scene *s = scene_create("rv530", SCENE_SIZE);

   r300_emit_clip_planes(&s->cb, s->chip, VEC(-1, 0, 0, 0.5f), 1);
   scene_set(s, R300_VAP_CLIP_CNTL, r300_vap_clip_cntl, .ucp_ena = 1);
   scene_draw(s, R300_PRIM_TRIANGLES, triangle, 3);
   expect_success(s);

   foreach_pixel(x, y) {
      float w = pixel(s, x, y, 3);

      assert_int_equal(w > 0, x < SCENE_SIZE * 3 / 4);
      if (w > 0) {
         assert_float_equal((pixel(s, x, y, 0) / w + 1) * SCENE_SIZE / 2,
                            x + 0.5, 0.05);
         assert_float_equal((pixel(s, x, y, 1) / w + 1) * SCENE_SIZE / 2,
                            y + 0.5, 0.05);
      }
   }
   scene_destroy(s);
}

static void
a_line_leaves_out_its_last_pixel(void **state)
{
   const float first = -1 + 1.0f / SCENE_SIZE, fifth = -1 + 9.0f / SCENE_SIZE;
   const struct scene_vertex ends[] = {{{fifth, first, 0, 1}, {5}},
                                       {{first, first, 0, 1}, {1}}};
   struct scene *s = scene_create("rv380", SCENE_SIZE);

   scene_draw(s, R300_PRIM_LINES, ends, 2);
   expect_success(s);
   foreach_pixel(x, y)
      expect_pixel(s, x, y, VEC(y == 0 && x >= 1 && x <= 4 ? x + 1 : 0));
   scene_destroy(s);
}

/* A generated set comes before a short one, and the move gathers from both. */
static void
the_rasteriser_swizzles_sprites_and_short_sets(void **state)
{
   const struct r300_routing routing = {
      .set_size = {0, 3},
      .set_source = {R300_TEX_SOURCE_ST},
      .num_components = 5,
      .moves = {{.write_tex = true, .tex = {1, 4, R300_RS_ONE, 2}}, {0}},
      .num_moves = 2,
   };
   const struct scene_vertex centre = {{0, 0, 0, 1}, {7, 8, 9, 10}};
   struct scene *s = scene_create("r420", SCENE_SIZE);

   r300_emit_routing(&s->cb, s->chip, &routing);
   scene_set(s, R300_GA_POINT_SIZE, r300_ga_point_size, 6 * SCENE_SIZE,
             6 * SCENE_SIZE);
   for (unsigned i = 0; i < 4; i++)
      scene_reg(s, R300_GA_POINT_S0 + 4 * i, fui(VEC(0, SCENE_SIZE, 1, 0)[i]));
   scene_draw(s, R300_PRIM_POINTS, &centre, 1);
   expect_success(s);
   foreach_pixel(x, y)
      expect_pixel(s, x, y, VEC(y + 0.5f, 9, 1, 7));
   scene_destroy(s);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_mesh_covers_each_pixel_of_the_window_once),
      cmocka_unit_test(each_rule_keeps_its_own_edges),
      cmocka_unit_test(every_chip_draws_half_a_square),
      cmocka_unit_test(clipped_triangles_keep_their_perspective),
      cmocka_unit_test(a_line_leaves_out_its_last_pixel),
      cmocka_unit_test(the_rasteriser_swizzles_sprites_and_short_sets),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
