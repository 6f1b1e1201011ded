/* SPDX-License-Identifier: MIT */

/* Vertices, indices, primitives and clipping. */

#include "fixture.h"
#include "util/rand.h"

#define COLOR_VS                                                               \
   "void main() { gl_Position = gl_Vertex; gl_FrontColor = gl_Vertex * 0.5 + " \
   "0.5;"                                                                      \
   " gl_BackColor = vec4(0, 0, 1, 1); }"
#define VARYING_FS "void main() { gl_FragColor = gl_Color; }"

static const float corners[] = {-1, -1, 0, 1, 1,  -1, 0, 1,
                                1,  1,  0, 1, -1, 1,  0, 1};

static void
use_buffer(struct fixture *f, struct pipe_resource *buffer)
{
   f->pipe->set_vertex_buffers(f->pipe, 1,
                               &(struct pipe_vertex_buffer){buffer});
}

static enum pipe_error
draw(struct fixture *f, struct pipe_draw_info info)
{
   return f->pipe->draw_vbo(f->pipe, &info);
}

static void
draws_indices_of_either_size_from_any_start(struct fixture *f)
{
   const uint16_t narrow[] = {0, 1, 2, 0, 2, 3};
   const uint32_t wide[] = {0, 1, 2, 0, 2, 3};
   struct pipe_resource *buffers[] = {make_buffer(f, narrow, 2, 6),
                                      make_buffer(f, wide, 4, 6)};

   use_buffer(f, make_buffer(f, corners, 4, ARRAY_SIZE(corners)));
   set_color(f, RED);
   for (unsigned i = 0; i < 4; i++) {
      unsigned start = i / 2 * 3;
      clear(f, BLACK);
      assert_ok(f,
                draw(f, (struct pipe_draw_info){MESA_PRIM_TRIANGLES, start, 3,
                                                2 << i % 2, buffers[i % 2]}));
      assert_pixel(f, SIZE - 2, 1, start ? BLACK : RED);
      assert_pixel(f, 1, SIZE - 2, start ? RED : BLACK);
   }
}

static void
fetches_bytes_constants_and_odd_strides(struct fixture *f)
{
   /* Three vertices of five bytes after one of padding: BGRA, and a gap. */
   const uint8_t bytes[] = {9,    0x10, 0x20, 0x30, 0x40, 9,    0x10, 0x20,
                            0x30, 0x40, 9,    0x10, 0x20, 0x30, 0x40};
   const float half = 0.5f;
   struct pipe_vertex_element elements[MAX_VERTEX_ATTRIBS] = {
      {PIPE_FORMAT_R32G32_FLOAT, .src_stride = 4 * sizeof(float)}};

   use_program(f,
               "attribute vec4 a, b; varying vec4 v;"
               " void main() { gl_Position = gl_Vertex; v = a + b.xyzy; }",
               "varying vec4 v; void main() { gl_FragColor = v; }");
   util_dynarray_foreach(&f->program->attributes, attribute) {
      if (!strcmp(attribute->name, "a"))
         elements[attribute->location] =
            (struct pipe_vertex_element){PIPE_FORMAT_B8G8R8A8_UNORM, 1, 1, 5};
      if (!strcmp(attribute->name, "b"))
         elements[attribute->location] =
            (struct pipe_vertex_element){PIPE_FORMAT_R32_FLOAT, 2};
   }
   use_elements(f, MAX_VERTEX_ATTRIBS, elements);

   const struct pipe_vertex_buffer buffers[] = {
      {.user = corners},
      {make_buffer(f, bytes, 1, sizeof(bytes))},
      {.user = &half}};
   f->pipe->set_vertex_buffers(f->pipe, ARRAY_SIZE(buffers), buffers);
   assert_ok(f, draw(f, (struct pipe_draw_info){MESA_PRIM_TRIANGLES, 0, 3}));
   assert_pixel(f, SIZE - 2, 1, 0x401020b0);
}

static void
refuses_draws_past_their_buffers(struct fixture *f)
{
   const uint16_t indices[] = {0, 1, 2};

   use_buffer(f, make_buffer(f, corners, 4, ARRAY_SIZE(corners)));
   assert_fails(f, draw(f, (struct pipe_draw_info){MESA_PRIM_TRIANGLES, 2, 3}),
                PIPE_ERROR_BAD_INPUT, "past a vertex buffer");
   assert_fails(f,
                draw(f, (struct pipe_draw_info){MESA_PRIM_TRIANGLES, 1, 3, 2,
                                                make_buffer(f, indices, 2, 3)}),
                PIPE_ERROR_BAD_INPUT, "range");
   use_elements(f, 0, NULL);
   assert_fails(f, draw_band(f, -1, 1, 0), PIPE_ERROR_BAD_INPUT, "attribute 0");
}

/* Indices at an odd place make the driver take a draw apart, so the chip's own
 * assembly is the reference for winding and provoking vertices.
 */
static void
lists_draw_what_the_primitives_do(struct fixture *f)
{
   const float zigzag[] = {-.9f, -.8f, 0, 1, -.8f, .8f, 0, 1,
                           -.2f, -.9f, 0, 1, -.1f, .9f, 0, 1,
                           .8f,  -.7f, 0, 1, .9f,  .7f, 0, 1};
   const uint16_t across[] = {0, 1, 2, 3, 4, 5, 5, 0, 1, 2, 3, 4, 5};
   const uint16_t around[] = {0, 2, 4, 5, 3, 1, 1, 0, 2, 4, 5, 3, 1};
   uint32_t whole[SIZE * SIZE];

   use_program(f, COLOR_VS, VARYING_FS);
   use_rasterizer(f, (struct pipe_rasterizer_state){.flatshade = true,
                                                    .light_twoside = true,
                                                    .point_size = 2,
                                                    .line_width = 1});
   use_buffer(f, make_buffer(f, zigzag, 4, ARRAY_SIZE(zigzag)));

   for (enum mesa_prim mode = 0; mode <= MESA_PRIM_POLYGON; mode++) {
      bool is_strip =
         mode == MESA_PRIM_TRIANGLE_STRIP || mode == MESA_PRIM_QUAD_STRIP;
      struct pipe_resource *indices =
         make_buffer(f, is_strip ? across : around, 2, 13);

      for (unsigned start = 0; start <= 7; start += 7) {
         clear(f, BLACK);
         assert_ok(
            f, draw(f, (struct pipe_draw_info){mode, start, 6, 2, indices}));
         assert_true(count_pixels(f, BLACK) < SIZE * SIZE);
         for (unsigned i = 0; i < SIZE * SIZE; i++) {
            uint32_t pixel =
               read_texel(f, f->fb.cbufs[0].texture, i % SIZE, i / SIZE);
            if (start)
               assert_int_equal(pixel, whole[i]);
            whole[i] = pixel;
         }
      }
   }
}

static void
splits_draws_that_one_packet_cannot_count(struct fixture *f)
{
   const unsigned count = 70002;
   float *positions = arena_array(&f->arena, float, 4 * count);

   /* Only the last triangle has an area. */
   for (unsigned i = 0; i < count; i++)
      memcpy(&positions[4 * i],
             &corners[4 * (MAX2(i, count - 3) - (count - 3))],
             4 * sizeof(float));
   set_color(f, RED);
   assert_ok(f, draw_positions(f, MESA_PRIM_TRIANGLES, positions, count));
   assert_pixel(f, SIZE - 2, 1, RED);
   assert_pixel(f, 1, SIZE - 2, BLACK);
}

static void
culls_and_picks_colours_by_face(struct fixture *f)
{
   use_program(f, COLOR_VS, VARYING_FS);
   use_rasterizer(f,
                  (struct pipe_rasterizer_state){.front_ccw = true,
                                                 .light_twoside = true,
                                                 .cull_face = PIPE_FACE_FRONT});
   assert_ok(f, draw_band(f, -1, 0, 0));
   assert_ok(f, draw_band(f, 1, 0, 0));
   assert_pixel(f, 1, 1, BLACK);
   assert_int_equal(count_pixels(f, BLUE), SIZE * SIZE / 2);
}

static void
tells_the_facing_beside_flat_two_sided_colours(struct fixture *f)
{
   use_program(
      f, COLOR_VS,
      "void main() { gl_FragColor = vec4(gl_FrontFacing, 0, gl_Color.b, 1); }");
   use_rasterizer(
      f, (struct pipe_rasterizer_state){true, true, .front_ccw = true});
   assert_ok(f, draw_band(f, -1, 0, -1));
   assert_ok(f, draw_band(f, 1, 0, -1));
   assert_pixel(f, 1, 1, RED);
   assert_pixel(f, SIZE - 1, 1, BLUE);
}

static void
follows_a_viewport_that_is_moved_and_turned_over(struct fixture *f)
{
   use_program(
      f, PLAIN_VS,
      "varying vec2 uv; void main() {"
      " gl_FragColor = vec4(floor(gl_FragCoord.xy) / 255.0, uv.y > 0.5, 1); }");
   fill(f);
   f->pipe->set_viewport_state(
      f->pipe, &(struct pipe_viewport_state){{2, -2, 1}, {10, 4, 0}});
   fill(f);
   assert_pixel(f, 9, 2, BLUE | 2 << 8 | 9);
   assert_pixel(f, 9, 5, BLACK | 5 << 8 | 9);
   assert_pixel(f, 7, 2, BLACK | 2 << 8 | 7);
}

static void
draws_with_no_attributes_and_clamps_colours(struct fixture *f)
{
   use_program(
      f,
      "uniform vec4 color; void main() {"
      " gl_Position = vec4(0, 0, 0, 1); gl_FrontColor = color * 4.0; }",
      "void main() { gl_FragColor = gl_Color * 0.2; }");
   use_elements(f, 0, NULL);
   use_rasterizer(f, (struct pipe_rasterizer_state){.point_size = 2});
   set_color(f, WHITE);
   assert_ok(f, draw(f, (struct pipe_draw_info){MESA_PRIM_POINTS, 5, 1}));
   assert_int_equal(count_pixels(f, 0x33333333), 4);
}

static void
clips_to_the_near_plane_and_keeps_the_flat_colour(struct fixture *f)
{
   const float slope[] = {-1, -1, 0, 1, -1, 3, 0, 1, 3, -1, -4, 1};

   use_program(f, COLOR_VS, VARYING_FS);
   use_rasterizer(f, (struct pipe_rasterizer_state){.flatshade = true});
   assert_ok(f, draw_positions(f, MESA_PRIM_TRIANGLES, slope, 3));
   assert_int_equal(count_pixels(f, RED), SIZE * SIZE / 2);
   assert_pixel(f, SIZE / 2, 0, BLACK);
}

static void
clips_to_user_planes(struct fixture *f)
{
   const struct pipe_clip_state clip = {
      {[1] = {1, 0, 0, 0}, [4] = {0, -1, 0, 0.5f}}};

   f->pipe->set_clip_state(f->pipe, &clip);
   use_rasterizer(f, (struct pipe_rasterizer_state){.clip_plane_enable = 0x12});
   set_color(f, RED);
   fill(f);
   assert_int_equal(count_pixels(f, RED), SIZE / 2 * SIZE * 3 / 4);
   assert_pixel(f, SIZE - 1, 0, RED);

   use_program(f,
               "void main() { gl_Position = gl_Vertex; gl_ClipVertex = "
               "gl_Vertex * vec4(-1, 1, 1, 1); }",
               COLOR_FS);
   set_color(f, GREEN);
   fill(f);
   assert_int_equal(count_pixels(f, GREEN), SIZE / 2 * SIZE * 3 / 4);
   assert_pixel(f, 0, 0, GREEN);
}

/* Fans that reach far outside the view, and behind the eye's planes. */
static void
clipped_neighbours_leave_no_gap_and_no_overlap(struct fixture *f)
{
   uint64_t seed = 1;

   use_blend(f, (struct pipe_blend_state){
                   true, .rgb_src_factor = PIPE_BLENDFACTOR_ONE,
                   .rgb_dst_factor = PIPE_BLENDFACTOR_ONE, .colormask = 1});
   set_color(f, 0x10);
   for (unsigned round = 0; round < 20; round++) {
      float fan[6][4] = {{0, 0, 0, 1}};
      for (unsigned i = 1; i < 5; i++) {
         float w = 0.5f + util_rand_unit(&seed);
         for (unsigned c = 0; c < 2; c++)
            fan[i][c] =
               corners[4 * (i - 1) + c] * w * (2 + 5 * util_rand_unit(&seed));
         fan[i][3] = w;
      }
      memcpy(fan[5], fan[1], sizeof(*fan));

      clear(f, BLACK);
      assert_ok(
         f, draw_positions(f, MESA_PRIM_TRIANGLE_FAN, (const float *)&fan, 6));
      assert_int_equal(count_pixels(f, BLACK | 0x10), SIZE * SIZE);
   }
}

static void
draws_sprites_of_the_size_asked_for(struct fixture *f)
{
   const float centre[] = {0, 0, 0, 1};
   struct pipe_rasterizer_state state = {.point_size = 4};

   use_program(f,
               "void main() { gl_Position = gl_Vertex; gl_PointSize = 8.0; }",
               "#version 120\nvoid main() { gl_FragColor = vec4(step(0.5, "
               "gl_PointCoord), 1, 1); }");
   use_rasterizer(f, state);
   assert_ok(f, draw_positions(f, MESA_PRIM_POINTS, centre, 1));
   assert_int_equal(count_pixels(f, BLACK), SIZE * SIZE - 16);
   assert_pixel(f, 9, 9, WHITE);

   state.point_size_per_vertex = state.sprite_coord_upper_left = true;
   use_rasterizer(f, state);
   assert_ok(f, draw_positions(f, MESA_PRIM_POINTS, centre, 1));
   assert_int_equal(count_pixels(f, BLACK), SIZE * SIZE - 64);
   assert_pixel(f, 9, 6, WHITE);
}

#define FRAG_COORD_FS                                                       \
   "void main() {\n gl_FragColor = vec4(gl_FragCoord.xy * 8.0 / 255.0, 1, " \
   "1); }"

/* Each pixel that is drawn must know where it is. Returns how many there are.
 */
static unsigned
check_places(struct fixture *f)
{
   for (unsigned i = 0; i < SIZE * SIZE; i++) {
      unsigned x = i % SIZE, y = i / SIZE;
      if (read_texel(f, f->fb.cbufs[0].texture, x, y) != BLACK)
         assert_pixel(f, x, y, BLUE | (8 * y + 4) << 8 | (8 * x + 4));
   }
   return SIZE * SIZE - count_pixels(f, BLACK);
}

static void
frag_coord_follows_the_size_that_a_point_is_drawn_at(struct fixture *f)
{
   static const struct {
      bool per_vertex;
      float written;
      unsigned pixels;
   } cases[] = {{false, 8, 16}, {true, 8, 64}, {true, 0.125f, 1}};
   const float place[] = {0.25f / SIZE, 0.25f / SIZE, 0, 1};

   use_program(f,
               "uniform float size; void main() { gl_Position = gl_Vertex;"
               " gl_PointSize = size; }",
               FRAG_COORD_FS);
   for (unsigned i = 0; i < ARRAY_SIZE(cases); i++) {
      clear(f, BLACK);
      use_rasterizer(f, (struct pipe_rasterizer_state){.point_size = 4,
                                                       .point_size_per_vertex =
                                                          cases[i].per_vertex});
      set_uniform(f, "size", &cases[i].written);
      assert_ok(f, draw_positions(f, MESA_PRIM_POINTS, place, 1));
      assert_int_equal(check_places(f), cases[i].pixels);
   }
}

/* Every other line has its ends on the corners of pixels, and so meets edges.
 */
static void
frag_coord_is_the_centre_on_thin_lines(struct fixture *f)
{
   uint64_t seed = 1;
   unsigned drawn = 0;

   use_rasterizer(f, (struct pipe_rasterizer_state){.line_width = 1});
   use_program(f, PLAIN_VS, FRAG_COORD_FS);
   if (f->options.proven_only) {
      const float ends[] = {-1, 0, 0, 1, 1, 0, 0, 1};
      assert_int_equal(draw_positions(f, MESA_PRIM_LINES, ends, 2),
                       PIPE_ERROR_REFUSED);
      return;
   }

   for (unsigned round = 0; round < 100; round++) {
      float ends[8] = {0};

      for (unsigned i = 0; i < 8; i += 4) {
         ends[i + 3] = 0.5f + util_rand_unit(&seed);
         for (unsigned c = 0; c < 2; c++) {
            float pixels = (SIZE - 2) * (util_rand_unit(&seed) - 0.5f);
            ends[i + c] =
               (round % 2 ? (int)pixels : pixels) * 2 / SIZE * ends[i + 3];
         }
      }
      clear(f, BLACK);
      assert_ok(f, draw_positions(f, MESA_PRIM_LINES, ends, 2));
      drawn += check_places(f);
   }
   assert_true(drawn > 400);
}

static void
a_line_has_its_first_pixel_and_not_its_last(struct fixture *f)
{
   const float middle = 1.0f / SIZE, length = 8.0f / SIZE;
   const int steps[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

   use_rasterizer(f, (struct pipe_rasterizer_state){.line_width = 1});
   set_color(f, RED);
   for (unsigned i = 0; i < ARRAY_SIZE(steps); i++) {
      float ends[] = {middle, middle, 0, 1, middle, middle, 0, 1};

      ends[4] += steps[i][0] * length;
      ends[5] += steps[i][1] * length;
      clear(f, BLACK);
      assert_ok(f, draw_positions(f, MESA_PRIM_LINES, ends, 2));
      assert_pixel(f, SIZE / 2, SIZE / 2, RED);
      assert_int_equal(count_pixels(f, RED), 4);
   }
}

static void
refuses_a_place_on_a_wide_line_but_not_a_depth(struct fixture *f)
{
   const float ends[] = {-1, 0, 0.5f, 1, 1, 0, 0.5f, 1};

   use_rasterizer(f, (struct pipe_rasterizer_state){.line_width = 4});
   use_program(f, PLAIN_VS, FRAG_COORD_FS);
   assert_fails(f, draw_positions(f, MESA_PRIM_LINE_STRIP, ends, 2),
                PIPE_ERROR_REFUSED,
                "fs:2: needs gl_FragCoord.xy on a wide line");
   fill(f);
   assert_int_equal(check_places(f), SIZE * SIZE);

   clear(f, BLACK);
   use_program(f, PLAIN_VS,
               "void main() { gl_FragColor = gl_FragCoord.zwww; }");
   assert_ok(f, draw_positions(f, MESA_PRIM_LINES, ends, 2));
   assert_pixel(f, 3, SIZE / 2 + 1, 0xffffffbf);
}

static void
repeats_no_state_that_is_unchanged(struct fixture *f)
{
   const struct r300_cmdbuf *cb = &r300_context(f->pipe)->cs.cb;

   fill(f);
   unsigned before = cb->words.count;
   fill(f);
   assert_in_range(cb->words.count - before, 1, 10);
}

/* Each stream has to set all its state again, and name its own buffers. */
static void
carries_on_when_a_stream_is_full(struct fixture *f)
{
   use_blend(f, (struct pipe_blend_state){
                   true, .rgb_src_factor = PIPE_BLENDFACTOR_ONE,
                   .rgb_dst_factor = PIPE_BLENDFACTOR_ONE, .colormask = 3});
   for (unsigned i = 0; i < 2000; i++) {
      set_color(f, i % 10 == 0);
      fill(f);
   }
   for (unsigned i = 0; i < 400; i++) {
      set_color(f, (i % 2) << 8);
      use_buffer(f, make_buffer(f, corners, 4, ARRAY_SIZE(corners)));
      assert_ok(f, draw(f, (struct pipe_draw_info){MESA_PRIM_QUADS, 0, 4}));
   }
   assert_int_equal(count_pixels(f, BLACK | 200 << 8 | 200), SIZE * SIZE);
}

int
main(void)
{
   static const struct driver_test tests[] = {
      DRIVER_TEST(draws_indices_of_either_size_from_any_start),
      DRIVER_TEST(fetches_bytes_constants_and_odd_strides),
      DRIVER_TEST(refuses_draws_past_their_buffers),
      DRIVER_TEST(lists_draw_what_the_primitives_do),
      DRIVER_TEST(splits_draws_that_one_packet_cannot_count),
      DRIVER_TEST(culls_and_picks_colours_by_face),
      DRIVER_TEST(tells_the_facing_beside_flat_two_sided_colours),
      DRIVER_TEST(follows_a_viewport_that_is_moved_and_turned_over),
      DRIVER_TEST(draws_with_no_attributes_and_clamps_colours),
      DRIVER_TEST(clips_to_the_near_plane_and_keeps_the_flat_colour),
      DRIVER_TEST(clips_to_user_planes),
      DRIVER_TEST(clipped_neighbours_leave_no_gap_and_no_overlap),
      DRIVER_TEST(draws_sprites_of_the_size_asked_for),
      DRIVER_TEST(frag_coord_follows_the_size_that_a_point_is_drawn_at),
      DRIVER_TEST(frag_coord_is_the_centre_on_thin_lines),
      DRIVER_TEST(a_line_has_its_first_pixel_and_not_its_last),
      DRIVER_TEST(refuses_a_place_on_a_wide_line_but_not_a_depth),
      DRIVER_TEST(repeats_no_state_that_is_unchanged),
      DRIVER_TEST(carries_on_when_a_stream_is_full),
   };
   return run_driver_tests(tests, ARRAY_SIZE(tests));
}
