/* SPDX-License-Identifier: MIT */

#include "fixture.h"

#include <endian.h>
#include <stdlib.h>

#include "compiler/glsl/lower/glsl_lower.h"

typedef void (*state_function)(struct pipe_context *pipe, void *state);

struct state_object {
   void *state;
   state_function destroy;
};

static void *
keep(struct fixture *f, void *state, state_function destroy)
{
   assert_non_null(state);
   util_dynarray_append(&f->arena, &f->objects,
                        (struct state_object){state, destroy});
   return state;
}

#define USE(f, kind, ...)                                               \
   (f)->pipe->bind_##kind##_state(                                      \
      (f)->pipe,                                                        \
      keep(f, (f)->pipe->create_##kind##_state((f)->pipe, __VA_ARGS__), \
           (f)->pipe->delete_##kind##_state))

void
check_ok(struct fixture *f, enum pipe_error error, const char *file, int line)
{
   if (error != PIPE_OK) {
      print_error("%s\n", f->pipe->get_error_message(f->pipe));
      _fail(file, line);
   }
}

void
assert_fails(struct fixture *f, enum pipe_error error, enum pipe_error expected,
             const char *phrase)
{
   const char *message = f->pipe->get_error_message(f->pipe);

   assert_int_equal(error, expected);
   if (!strstr(message, phrase))
      fail_msg("\"%s\" lacks \"%s\"", message, phrase);
}

enum pipe_error
link_program(struct fixture *f, const char *vs, const char *fs)
{
   const struct glsl_context glsl = {&f->arena, &f->log, &f->options};
   const char *texts[] = {vs, fs}, *names[] = {"vs", "fs"};
   struct glsl_shader *shaders[MESA_SHADER_STAGES];

   for (gl_shader_stage s = 0; s < MESA_SHADER_STAGES; s++) {
      const struct glsl_source source = {
         s, diag_add_source(&f->log, names[s], texts[s], strlen(texts[s]))};
      shaders[s] = glsl_compile(&glsl, &source);
      assert_non_null(shaders[s]);
   }
   struct glsl_program *program = glsl_link(&glsl, shaders, MESA_SHADER_STAGES);
   assert_non_null(program);
   glsl_optimize(&glsl, program, NULL);

   struct pipe_shader_state state = {NULL, &f->log, program->storage_size};
   state.nir = glsl_to_nir(&glsl, program, MESA_SHADER_VERTEX);
   USE(f, vs, &state);
   void *vs_state = util_dynarray_top(&f->objects).state;
   state.nir = glsl_to_nir(&glsl, program, MESA_SHADER_FRAGMENT);
   USE(f, fs, &state);

   f->program = program;
   f->uniforms = arena_array(&f->arena, float, program->storage_size);
   f->pipe->set_constant_buffer(
      f->pipe,
      &(struct pipe_constant_buffer){f->uniforms, program->storage_size});
   return f->pipe->link_shaders(f->pipe, vs_state,
                                util_dynarray_top(&f->objects).state);
}

void
use_program(struct fixture *f, const char *vs, const char *fs)
{
   assert_ok(f, link_program(f, vs, fs));
}

void
use_blend(struct fixture *f, struct pipe_blend_state state)
{
   USE(f, blend, &state);
}

void
use_dsa(struct fixture *f, struct pipe_depth_stencil_alpha_state state)
{
   USE(f, depth_stencil_alpha, &state);
}

void
use_rasterizer(struct fixture *f, struct pipe_rasterizer_state state)
{
   USE(f, rasterizer, &state);
}

void
use_elements(struct fixture *f, unsigned count,
             const struct pipe_vertex_element *elements)
{
   USE(f, vertex_elements, count, elements);
}

void
use_texture(struct fixture *f, struct pipe_resource *texture,
            struct pipe_sampler_state sampler)
{
   const struct pipe_sampler_view view = {
      texture,
      0,
      texture->last_level,
      {PIPE_SWIZZLE_X, PIPE_SWIZZLE_Y, PIPE_SWIZZLE_Z, PIPE_SWIZZLE_W}};
   void *state = keep(f, f->pipe->create_sampler_state(f->pipe, &sampler),
                      f->pipe->delete_sampler_state);

   f->pipe->bind_sampler_states(f->pipe, 1, &state);
   f->pipe->set_sampler_views(f->pipe, 1, &view);
}

static const struct glsl_uniform *
find_uniform(const struct glsl_program *program, const char *name)
{
   util_dynarray_foreach(&program->uniforms, uniform) {
      if (!strcmp(uniform->name, name))
         return uniform;
   }
   return NULL;
}

void
set_uniform(struct fixture *f, const char *name, const float *values)
{
   const struct glsl_uniform *uniform = find_uniform(f->program, name);

   memcpy(f->uniforms + uniform->offset, values,
          uniform->type->components * sizeof(float));
   f->pipe->set_constant_buffer(
      f->pipe,
      &(struct pipe_constant_buffer){f->uniforms, f->program->storage_size});
}

static void
unpack_color(uint32_t color, float rgba[4])
{
   for (unsigned c = 0; c < 4; c++)
      rgba[c] = (color >> 8 * c & 0xff) / 255.0f;
}

void
set_color(struct fixture *f, uint32_t color)
{
   float rgba[4];
   unpack_color(color, rgba);
   set_uniform(f, "color", rgba);
}

struct pipe_resource *
make_resource(struct fixture *f, struct pipe_resource templ)
{
   struct pipe_resource *resource =
      f->screen->resource_create(f->screen, &templ);

   assert_non_null(resource);
   util_dynarray_append(&f->arena, &f->resources, resource);
   return resource;
}

struct pipe_resource *
make_target(struct fixture *f, enum pipe_format format)
{
   unsigned uses =
      r300_format(f->chip, format)->bind & ~PIPE_BIND_VERTEX_BUFFER;
   return make_resource(f, (struct pipe_resource){PIPE_TEXTURE_2D, format, SIZE,
                                                  SIZE, 1, .bind = uses});
}

static uint8_t *
map_texel(struct fixture *f, struct pipe_resource *resource, unsigned level,
          unsigned x, unsigned y, unsigned z)
{
   struct pipe_transfer memory;

   assert_ok(f, f->pipe->transfer_map(f->pipe, resource, level, &memory));
   return (uint8_t *)memory.data + z * memory.layer_stride + y * memory.stride +
          4 * x;
}

struct pipe_resource *
make_buffer(struct fixture *f, const void *items, unsigned item_size,
            unsigned count)
{
   struct pipe_resource *buffer = make_resource(
      f, (struct pipe_resource){PIPE_BUFFER, .width0 = item_size * count});
   uint8_t *bytes = map_texel(f, buffer, 0, 0, 0, 0);
   unsigned flip = BYTE_ORDER == BIG_ENDIAN ? item_size - 1 : 0;

   for (unsigned i = 0; i < buffer->width0; i++)
      bytes[i] = ((const uint8_t *)items)[i ^ flip];
   return buffer;
}

void
write_texel(struct fixture *f, struct pipe_resource *texture, unsigned level,
            unsigned x, unsigned y, unsigned z, uint32_t value)
{
   *(uint32_t *)map_texel(f, texture, level, x, y, z) = htole32(value);
}

uint32_t
read_texel(struct fixture *f, struct pipe_resource *texture, unsigned x,
           unsigned y)
{
   return le32toh(*(uint32_t *)map_texel(f, texture, 0, x, y, 0));
}

enum pipe_error
draw_positions(struct fixture *f, enum mesa_prim mode, const float *positions,
               unsigned count)
{
   f->pipe->set_vertex_buffers(f->pipe, 1,
                               &(struct pipe_vertex_buffer){.user = positions});
   return f->pipe->draw_vbo(f->pipe, &(struct pipe_draw_info){mode, 0, count});
}

enum pipe_error
draw_band(struct fixture *f, float x0, float x1, float z)
{
   const float positions[] = {x0, -1, z, 1, x1, -1, z, 1,
                              x0, 1,  z, 1, x1, 1,  z, 1};
   return draw_positions(f, MESA_PRIM_TRIANGLE_STRIP, positions, 4);
}

void
fill(struct fixture *f)
{
   assert_ok(f, draw_band(f, -1, 1, 0));
}

void
clear(struct fixture *f, uint32_t color)
{
   float rgba[4];

   unpack_color(color, rgba);
   assert_ok(f, f->pipe->clear(f->pipe,
                               PIPE_CLEAR_COLOR | PIPE_CLEAR_DEPTH |
                                  PIPE_CLEAR_STENCIL,
                               rgba, 1, 0));
}

void
check_color(uint32_t got, uint32_t expected, const char *file, int line)
{
   for (unsigned shift = 0; shift < 32; shift += 8) {
      if (abs((int)(got >> shift & 0xff) - (int)(expected >> shift & 0xff)) > 1)
         _assert_int_equal(got, expected, file, line);
   }
}

unsigned
count_pixels(struct fixture *f, uint32_t color)
{
   unsigned count = 0;

   for (unsigned i = 0; i < SIZE * SIZE; i++)
      count +=
         read_texel(f, f->fb.cbufs[0].texture, i % SIZE, i / SIZE) == color;
   return count;
}

struct test_case {
   struct fixture fixture;
   const struct driver_test *test;
};

static int
set_up(void **state)
{
   struct fixture *f = &((struct test_case *)*state)->fixture;
   const float half = SIZE / 2.0f;

   f->log.arena = &f->arena;
   f->screen = r300_screen_create(r300_sim_winsys_create(f->chip), &f->options);
   f->pipe = f->screen->context_create(f->screen);
   f->fb = (struct pipe_framebuffer_state){SIZE, SIZE, 1};
   f->fb.cbufs[0].texture = make_target(f, PIPE_FORMAT_R8G8B8A8_UNORM);
   f->fb.zsbuf.texture = make_target(f, PIPE_FORMAT_S8_UINT_Z24_UNORM);

   f->pipe->set_framebuffer_state(f->pipe, &f->fb);
   f->pipe->set_viewport_state(
      f->pipe,
      &(struct pipe_viewport_state){{half, half, 0.5f}, {half, half, 0.5f}});
   use_blend(f, (struct pipe_blend_state){.colormask = PIPE_MASK_RGBA});
   use_dsa(f, (struct pipe_depth_stencil_alpha_state){0});
   use_rasterizer(f, (struct pipe_rasterizer_state){.front_ccw = true});
   use_elements(f, 1,
                &(struct pipe_vertex_element){PIPE_FORMAT_R32G32B32A32_FLOAT,
                                              .src_stride = 4 * sizeof(float)});
   use_program(f, PLAIN_VS, COLOR_FS);
   clear(f, BLACK);
   return 0;
}

static void
run_case(void **state)
{
   struct test_case *test_case = *state;
   struct fixture *f = &test_case->fixture;

   test_case->test->run(f);
   assert_ok(f, f->pipe->flush(f->pipe));
}

static int
tear_down(void **state)
{
   struct fixture *f = &((struct test_case *)*state)->fixture;

   util_dynarray_foreach(&f->objects, object)
      object->destroy(f->pipe, object->state);
   util_dynarray_foreach(&f->resources, resource)
      f->screen->resource_destroy(f->screen, *resource);
   f->pipe->destroy(f->pipe);
   f->screen->destroy(f->screen);
   arena_finish(&f->arena);
   return 0;
}

int
run_driver_tests(const struct driver_test *tests, unsigned count)
{
   static const struct {
      enum r300_family family;
      bool proven_only;
   } devices[] = {{CHIP_R300},  {CHIP_R420},        {CHIP_RS690},
                  {CHIP_RV530}, {CHIP_RS480, true}, {CHIP_R520, true}};
   unsigned total = count * ARRAY_SIZE(devices);
   struct arena arena = {0};
   struct CMUnitTest *units = arena_array(&arena, struct CMUnitTest, total);
   struct test_case *cases = arena_array(&arena, struct test_case, total);

   for (unsigned i = 0; i < total; i++) {
      const struct r300_chip *chip = &r300_chips[devices[i / count].family];
      cases[i] = (struct test_case){{.chip = chip}, &tests[i % count]};
      cases[i].fixture.options.proven_only = devices[i / count].proven_only;
      units[i] = (struct CMUnitTest){
         arena_printf(&arena, "%s on %s", cases[i].test->name, chip->name),
         run_case, set_up, tear_down, &cases[i]};
   }

   int failures = _cmocka_run_group_tests("driver", units, total, NULL, NULL);
   arena_finish(&arena);
   return failures > 0;
}
