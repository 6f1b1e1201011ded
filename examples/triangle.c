/* SPDX-License-Identifier: MIT */

/* Draws a textured triangle through pipe_context, on the simulator, and writes
 * it to standard output as a PPM picture.
 *
 *    triangle [CHIP] > triangle.ppm
 *
 * To stay short, it takes it that memory does not run out.
 */

#include <stdio.h>
#include <stdlib.h>

#include "compiler/glsl/lower/glsl_lower.h"
#include "gallium/drivers/r300/r300_public.h"
#include "pipe/p_context.h"

#define SIZE 256
#define TEXTURE_SIZE 8

static const char *const sources[MESA_SHADER_STAGES] = {
   "varying vec2 uv;\n"
   "void main() { gl_Position = gl_Vertex; uv = gl_Vertex.xy * 0.5 + 0.5; }\n",

   "uniform sampler2D board;\n"
   "varying vec2 uv;\n"
   "void main() { gl_FragColor = texture2D(board, uv) * vec4(uv, 1, 1); }\n",
};

static void
check(struct pipe_context *pipe, enum pipe_error error)
{
   if (error != PIPE_OK) {
      fprintf(stderr, "triangle: %s\n", pipe->get_error_message(pipe));
      exit(1);
   }
}

static struct glsl_program *
compile(const struct glsl_context *glsl)
{
   struct glsl_shader *shaders[MESA_SHADER_STAGES];
   struct strbuf messages = {glsl->arena};

   for (gl_shader_stage stage = 0; stage < MESA_SHADER_STAGES; stage++) {
      const char *text = sources[stage];
      const struct glsl_source source = {
         stage, diag_add_source(glsl->log, "triangle", text, strlen(text))};
      shaders[stage] = glsl_compile(glsl, &source);
   }

   struct glsl_program *program =
      glsl->log->num_errors ? NULL
                            : glsl_link(glsl, shaders, MESA_SHADER_STAGES);
   if (!program) {
      diag_print(glsl->log, &messages, false);
      fputs(strbuf_str(&messages), stderr);
      exit(1);
   }
   glsl_optimize(glsl, program, NULL);
   return program;
}

static struct pipe_resource *
create_image(struct pipe_screen *screen, unsigned size, enum pipe_bind bind)
{
   const struct pipe_resource templ = {
      PIPE_TEXTURE_2D, PIPE_FORMAT_R8G8B8A8_UNORM, size, size, 1, .bind = bind};
   return screen->resource_create(screen, &templ);
}

static void
paint_chessboard(struct pipe_context *pipe, struct pipe_resource *texture)
{
   struct pipe_transfer texels;

   check(pipe, pipe->transfer_map(pipe, texture, 0, &texels));
   for (unsigned y = 0; y < TEXTURE_SIZE; y++) {
      uint8_t *row = (uint8_t *)texels.data + y * texels.stride;
      for (unsigned x = 0; x < TEXTURE_SIZE; x++)
         memset(row + 4 * x, (x + y) % 2 ? 0xff : 0x60, 4);
   }
}

/* The shaders are bound already. */
static void
draw(struct pipe_context *pipe, struct pipe_resource *texture,
     struct pipe_resource *target)
{
   static const float corners[] = {-0.9f, -0.9f, 0.9f, -0.9f, 0, 0.9f};
   static const float background[] = {0.1f, 0.1f, 0.1f, 1};
   const struct pipe_vertex_element position = {
      PIPE_FORMAT_R32G32_FLOAT, .src_stride = 2 * sizeof(float)};
   const struct pipe_sampler_view view = {
      texture, .swizzle = {PIPE_SWIZZLE_X, PIPE_SWIZZLE_Y, PIPE_SWIZZLE_Z,
                           PIPE_SWIZZLE_W}};
   const float half = SIZE / 2.0f;

   void *blend = pipe->create_blend_state(
      pipe, &(struct pipe_blend_state){.colormask = PIPE_MASK_RGBA});
   void *dsa = pipe->create_depth_stencil_alpha_state(
      pipe, &(struct pipe_depth_stencil_alpha_state){0});
   void *rasterizer =
      pipe->create_rasterizer_state(pipe, &(struct pipe_rasterizer_state){0});
   void *sampler =
      pipe->create_sampler_state(pipe, &(struct pipe_sampler_state){0});
   void *elements = pipe->create_vertex_elements_state(pipe, 1, &position);

   pipe->bind_blend_state(pipe, blend);
   pipe->bind_depth_stencil_alpha_state(pipe, dsa);
   pipe->bind_rasterizer_state(pipe, rasterizer);
   pipe->bind_sampler_states(pipe, 1, &sampler);
   pipe->bind_vertex_elements_state(pipe, elements);
   pipe->set_sampler_views(pipe, 1, &view);
   pipe->set_vertex_buffers(pipe, 1,
                            &(struct pipe_vertex_buffer){.user = corners});
   pipe->set_framebuffer_state(
      pipe, &(struct pipe_framebuffer_state){SIZE, SIZE, 1, {{target}}});
   /* A picture file begins with its top row, so y is turned over. */
   pipe->set_viewport_state(pipe, &(struct pipe_viewport_state){
                                     {half, -half, 0.5f}, {half, half, 0.5f}});

   check(pipe, pipe->clear(pipe, PIPE_CLEAR_COLOR, background, 0, 0));
   check(pipe, pipe->draw_vbo(pipe, &(struct pipe_draw_info){
                                       MESA_PRIM_TRIANGLES, .count = 3}));

   pipe->delete_blend_state(pipe, blend);
   pipe->delete_depth_stencil_alpha_state(pipe, dsa);
   pipe->delete_rasterizer_state(pipe, rasterizer);
   pipe->delete_sampler_state(pipe, sampler);
   pipe->delete_vertex_elements_state(pipe, elements);
}

static void
write_picture(struct pipe_context *pipe, struct pipe_resource *target)
{
   struct pipe_transfer pixels;

   check(pipe, pipe->transfer_map(pipe, target, 0, &pixels));
   printf("P6 %d %d 255\n", SIZE, SIZE);
   for (unsigned y = 0; y < SIZE; y++) {
      for (unsigned x = 0; x < SIZE; x++)
         fwrite((uint8_t *)pixels.data + y * pixels.stride + 4 * x, 3, 1,
                stdout);
   }
}

static void
render(struct pipe_screen *screen, const struct glsl_context *glsl)
{
   struct pipe_context *pipe = screen->context_create(screen);
   struct pipe_resource *texture =
      create_image(screen, TEXTURE_SIZE, PIPE_BIND_SAMPLER_VIEW);
   struct pipe_resource *target =
      create_image(screen, SIZE, PIPE_BIND_RENDER_TARGET);
   struct glsl_program *program = compile(glsl);
   struct pipe_shader_state shader = {NULL, glsl->log, program->storage_size};

   shader.nir = glsl_to_nir(glsl, program, MESA_SHADER_VERTEX);
   void *vs = pipe->create_vs_state(pipe, &shader);
   shader.nir = glsl_to_nir(glsl, program, MESA_SHADER_FRAGMENT);
   void *fs = pipe->create_fs_state(pipe, &shader);
   pipe->bind_vs_state(pipe, vs);
   pipe->bind_fs_state(pipe, fs);
   pipe->set_constant_buffer(
      pipe, &(struct pipe_constant_buffer){program->initial_storage,
                                           program->storage_size});

   paint_chessboard(pipe, texture);
   draw(pipe, texture, target);
   write_picture(pipe, target);

   pipe->delete_vs_state(pipe, vs);
   pipe->delete_fs_state(pipe, fs);
   screen->resource_destroy(screen, texture);
   screen->resource_destroy(screen, target);
   pipe->destroy(pipe);
}

int
main(int argc, char **argv)
{
   const struct r300_chip *chip =
      r300_chip_by_name(argc > 1 ? argv[1] : "rv380");
   if (!chip || argc > 2) {
      fputs("usage: triangle [CHIP] > triangle.ppm\n", stderr);
      return 2;
   }

   const struct driconf options = {0};
   struct arena arena = {0};
   struct diag_log log = {&arena};
   struct pipe_screen *screen =
      r300_screen_create(r300_sim_winsys_create(chip), &options);

   render(screen, &(struct glsl_context){&arena, &log, &options});
   screen->destroy(screen);
   arena_finish(&arena);
   return 0;
}
