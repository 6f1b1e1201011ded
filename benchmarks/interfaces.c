/* SPDX-License-Identifier: MIT */

/* Times each way into the compiler, on a small program and on a large one.
 * Command streams are thrown away, so that the simulator is not timed.
 */

#include <err.h>
#include <r300c/r300c.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "gallium/drivers/r300/r300_public.h"
#include "gallium/frontends/gl/gl_context.h"
#include "gallium/frontends/gl/gl_uniform.h"

#define SECONDS_EACH 0.1
#define CHIP "r420"

static const char vertex[] =
   "varying vec3 position, normal;\n"
   "void main() {\n"
   "   position = (gl_ModelViewMatrix * gl_Vertex).xyz;\n"
   "   normal = gl_NormalMatrix * gl_Normal;\n"
   "   gl_Position = ftransform();\n"
   "}\n";

/* Takes a number of lights, and an expression for the rounds of noise. */
static const char fragment[] =
   "uniform vec3 light; uniform float range; uniform int rounds;\n"
   "varying vec3 position, normal;\n"
   "void main() {\n"
   "   vec3 n = normalize(normal), sum = vec3(0.0);\n"
   "   for (int i = 0; i < %u; i++) {\n"
   "      vec3 l = light - position;\n"
   "      sum += max(dot(n, normalize(l + sum)), 0.0) * light / (range * "
   "range);\n"
   "   }\n"
   "   for (int i = 0; i < %s; i++) sum = fract(sum * n);\n"
   "   gl_FragColor = vec4(sum, 1.0);\n"
   "}\n";

struct bench {
   struct arena arena;
   struct diag_log log;
   r300c_compiler *compiler;
   const char *fragment;
   r300c_program *program;
   struct strbuf capture;
   struct gl_context gl;
   struct gl_uniform_location uniform;
   unsigned count;
};

static void
expect(bool ok)
{
   if (!ok)
      errx(EXIT_FAILURE, "a step did not do what it is here to time");
}

static r300c_program *
parse(struct bench *b)
{
   r300c_program *program = r300c_program_create(b->compiler);

   r300c_program_add_source(program, R300C_SOURCE_VERTEX, "v", vertex,
                            strlen(vertex));
   expect(!r300c_program_add_source(program, R300C_SOURCE_FRAGMENT, "f",
                                    b->fragment, strlen(b->fragment)));
   return program;
}

static void
check(struct bench *b)
{
   r300c_program_destroy(parse(b));
}

static void
compile_to(struct bench *b, r300c_status status)
{
   r300c_program *program = parse(b);
   expect(r300c_program_compile(program, NULL) == status);
   r300c_program_destroy(program);
}

static void
compile(struct bench *b)
{
   compile_to(b, R300C_SUCCESS);
}

static void
refuse(struct bench *b)
{
   compile_to(b, R300C_ERROR_DOES_NOT_FIT);
}

static void
fill_constants(struct bench *b)
{
   static float files[R300C_NUM_STAGES][256][4];

   r300c_program_set_uniform(b->program, "range", (float[]){++b->count}, 1);
   expect(!r300c_program_constants(b->program, files[0], files[1]));
}

static void
disassemble(struct bench *b)
{
   r300c_program *program = r300c_program_create(b->compiler);
   expect(r300c_disassemble(program, "c", b->capture.chars.data,
                            b->capture.chars.count, false));
   r300c_program_destroy(program);
}

static void
draw(struct bench *b)
{
   const struct pipe_draw_info info = {MESA_PRIM_TRIANGLES, 0, 3};
   expect(!b->gl.pipe->draw_vbo(b->gl.pipe, &info));
}

/* With more values than the driver keeps variants. */
static void
update_and_draw(struct bench *b)
{
   const struct pipe_constant_buffer buffer = {b->gl.uniforms,
                                               b->gl.program->storage_size};

   gl_set_uniform(b->gl.uniforms, &b->uniform, (float[]){++b->count % 1000}, 1);
   b->gl.pipe->set_constant_buffer(b->gl.pipe, &buffer);
   draw(b);
}

static void
measure(struct bench *b, const char *name, void (*step)(struct bench *))
{
   clock_t start = clock();
   unsigned steps = 0;
   double seconds = 0;

   for (unsigned batch = 1; seconds < SECONDS_EACH; batch *= 2) {
      for (unsigned i = 0; i < batch; i++, steps++)
         step(b);
      seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
   }
   printf("   %-40s%10.2f us\n", name, 1e6 * seconds / steps);
}

static bool
discard_stream(struct radeon_winsys *ws,
               const struct radeon_submission *submission,
               char error[RADEON_ERROR_SIZE])
{
   return true;
}

static void
measure_driver(struct bench *b, const char *uniform, const char *name)
{
   const struct driconf options = {0};
   struct radeon_winsys *ws = r300_sim_winsys_create(r300_chip_by_name(CHIP));
   struct pipe_screen *screen = r300_screen_create(ws, &options);
   const struct glsl_source sources[] = {
      {MESA_SHADER_VERTEX,
       diag_add_source(&b->log, "v", vertex, strlen(vertex))},
      {MESA_SHADER_FRAGMENT,
       diag_add_source(&b->log, "f", b->fragment, strlen(b->fragment))},
   };

   ws->submit = discard_stream;
   expect(!gl_context_init(&b->gl, screen, &options, &b->log) &&
          !gl_create_framebuffer(&b->gl, 64, 64, PIPE_FORMAT_R8G8B8A8_UNORM,
                                 false) &&
          !gl_build_program(&b->gl, sources, 2) &&
          gl_find_uniform(b->gl.program, uniform, &b->uniform) &&
          !gl_draw_arrays(&b->gl, MESA_PRIM_TRIANGLES, 0, 3, NULL, 0));

   measure(b, name, update_and_draw);
   if (!strcmp(uniform, "range"))
      measure(b, "driver: a draw with unchanged state", draw);
   gl_context_finish(&b->gl);
   screen->destroy(screen);
}

static void
measure_program(struct bench *b, unsigned lights)
{
   struct r300c_statistics statistics;

   b->fragment = arena_printf(&b->arena, fragment, lights, "0");
   b->program = parse(b);
   expect(
      !r300c_program_compile(b->program, NULL) &&
      r300c_program_statistics(b->program, R300C_STAGE_FRAGMENT, &statistics));
   printf("%u fragment instructions on " CHIP "\n", statistics.inst);

   const struct r300c_description *d = r300c_program_describe(b->program);
   b->capture = (struct strbuf){&b->arena};
   for (size_t i = 0; i < d->num_writes; i++)
      strbuf_printf(&b->capture, "reg %04x %08x\n", d->writes[i].address,
                    d->writes[i].value);

   measure(b, "API: check", check);
   measure(b, "API: compile", compile);
   measure(b, "API: a uniform update and its preshader", fill_constants);
   measure(b, "API: disassemble and check the code", disassemble);
   measure_driver(b, "range", "driver: a uniform update and a draw");
   r300c_program_destroy(b->program);

   b->fragment = arena_printf(&b->arena, fragment, lights, "rounds / 500");
   measure(b, "API: refuse a loop with no bound", refuse);
   measure_driver(b, "rounds", "driver: a draw that compiles a variant");

   b->fragment = arena_printf(&b->arena, fragment, lights, "270");
   measure(b, "API: refuse 540 more instructions", refuse);
}

int
main(void)
{
   struct bench b = {.log = {&b.arena},
                     .compiler = r300c_compiler_create(CHIP)};

   measure_program(&b, 1);
   measure_program(&b, 40);
   r300c_compiler_destroy(b.compiler);
   arena_finish(&b.arena);
   return EXIT_SUCCESS;
}
