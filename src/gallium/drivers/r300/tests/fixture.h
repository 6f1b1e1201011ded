/* SPDX-License-Identifier: MIT */

/* A context on the strict simulator, drawing into a small colour and depth
 * buffer. Each test runs once on a chip of every kind.
 */

#pragma once

#include "compiler/glsl/glsl.h"
#include "gallium/drivers/r300/r300_context.h"
#include "util/tests/unit.h"

#define SIZE 16

/* Colours are written 0xAABBGGRR. */
#define BLACK 0xff000000
#define RED 0xff0000ff
#define GREEN 0xff00ff00
#define BLUE 0xffff0000
#define WHITE 0xffffffff

/* Passes gl_Vertex on, and gives `uv` from 0 to 1 over the whole target. */
#define PLAIN_VS                                             \
   "varying vec2 uv; void main() { gl_Position = gl_Vertex;" \
   " uv = gl_Vertex.xy * 0.5 + 0.5; }"
#define COLOR_FS "uniform vec4 color; void main() { gl_FragColor = color; }"

struct fixture {
   struct arena arena;
   struct diag_log log;
   const struct r300_chip *chip;
   struct driconf options;
   struct pipe_screen *screen;
   struct pipe_context *pipe;
   struct pipe_framebuffer_state fb;

   const struct glsl_program *program;
   float *uniforms;

   util_dynarray(struct pipe_resource *) resources;
   util_dynarray(struct state_object) objects;
};

struct driver_test {
   const char *name;
   void (*run)(struct fixture *f);
};

#define DRIVER_TEST(function) \
   {                          \
#function, function     \
   }

int run_driver_tests(const struct driver_test *tests, unsigned count);

#define assert_ok(f, call) check_ok(f, call, __FILE__, __LINE__)
void check_ok(struct fixture *f, enum pipe_error error, const char *file,
              int line);

/* Checks the kind of error, and that the message holds a phrase. */
void assert_fails(struct fixture *f, enum pipe_error error,
                  enum pipe_error expected, const char *phrase);

/* These create an object and bind it. The fixture deletes it in the end. */
enum pipe_error link_program(struct fixture *f, const char *vs, const char *fs);
void use_program(struct fixture *f, const char *vs, const char *fs);
void use_blend(struct fixture *f, struct pipe_blend_state state);
void use_dsa(struct fixture *f, struct pipe_depth_stencil_alpha_state state);
void use_rasterizer(struct fixture *f, struct pipe_rasterizer_state state);
void use_elements(struct fixture *f, unsigned count,
                  const struct pipe_vertex_element *elements);
void use_texture(struct fixture *f, struct pipe_resource *texture,
                 struct pipe_sampler_state sampler);

void set_uniform(struct fixture *f, const char *name, const float *values);
void set_color(struct fixture *f, uint32_t color);

struct pipe_resource *make_resource(struct fixture *f,
                                    struct pipe_resource templ);
struct pipe_resource *make_target(struct fixture *f, enum pipe_format format);
/* The items are written little-endian. */
struct pipe_resource *make_buffer(struct fixture *f, const void *items,
                                  unsigned item_size, unsigned count);

/* A 32-bit texel, in memory that the CPU may use until the next draw. */
void write_texel(struct fixture *f, struct pipe_resource *texture,
                 unsigned level, unsigned x, unsigned y, unsigned z,
                 uint32_t value);
uint32_t read_texel(struct fixture *f, struct pipe_resource *texture,
                    unsigned x, unsigned y);

/* Positions are xyzw, in user memory. */
enum pipe_error draw_positions(struct fixture *f, enum mesa_prim mode,
                               const float *positions, unsigned count);
/* Anticlockwise if x0 < x1, and of the full height. */
enum pipe_error draw_band(struct fixture *f, float x0, float x1, float z);
void fill(struct fixture *f);
void clear(struct fixture *f, uint32_t color);

/* Each channel may be off by one. */
#define assert_pixel(f, x, y, color)                                           \
   check_color(read_texel(f, (f)->fb.cbufs[0].texture, x, y), color, __FILE__, \
               __LINE__)
void check_color(uint32_t got, uint32_t expected, const char *file, int line);

unsigned count_pixels(struct fixture *f, uint32_t color);
