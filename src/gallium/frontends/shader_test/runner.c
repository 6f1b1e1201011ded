/* SPDX-License-Identifier: MIT */

#include <errno.h>

#include "compiler/glsl/pp/glsl_pp.h"
#include "gallium/frontends/shader_test/run.h"
#include "util/os_file.h"

bool
run_end(struct run *run, enum piglit_status status, const char *format, ...)
{
   struct strbuf reason = {run->arena};
   va_list args;

   va_start(args, format);
   strbuf_vprintf(&reason, format, args);
   va_end(args);

   util_dynarray_foreach(&reason.chars, c)
      *c = (unsigned char)*c < ' ' ? ' ' : *c;
   run->result.status = status;
   run->result.reason = strbuf_str(&reason);
   return false;
}

bool
run_bad_line(struct run *run, struct span line, const char *why)
{
   source_loc loc = shader_test_loc(&run->test, line);

   return run_end(run, PIGLIT_FAIL, "line %u: %s: %.*s",
                  diag_locate(&run->log, loc).line, why,
                  (int)MIN2(line.end - line.start, 200), line.start);
}

bool
run_check(struct run *run, enum pipe_error error)
{
   return !error ||
          run_end(run,
                  error == PIPE_ERROR_REFUSED ? PIGLIT_REFUSED : PIGLIT_FAIL,
                  "%s", gl_error_message(&run->gl));
}

static bool
fail_with_first_error(struct run *run)
{
   const struct diag_message *error = run->log.messages.data;
   while (error->severity != DIAG_ERROR)
      error++;

   struct diag_position at = diag_locate(&run->log, error->loc);
   if (!at.source)
      return run_end(run, PIGLIT_FAIL, "%s", error->text);
   return run_end(run, PIGLIT_FAIL, "line %u: %s", at.line, error->text);
}

bool
run_check_link(struct run *run)
{
   switch (run->link_status) {
   case GL_LINKED:
      return true;
   case GL_LINK_REFUSED:
      return run_check(run, PIPE_ERROR_REFUSED);
   case GL_LINK_DRIVER_ERROR:
      return run_check(run, PIPE_ERROR_DEVICE);
   default:
      return fail_with_first_error(run);
   }
}

static bool
build_program(struct run *run)
{
   run->link_status = gl_build_program(&run->gl, run->test.shaders.data,
                                       run->test.shaders.count);

   /* A link error may be what the test is for. */
   return run->link_status == GL_LINK_FAILED ||
          run->link_status == GL_LINK_REFUSED || run_check_link(run);
}

static void
keep_picture(struct run *run)
{
   struct pipe_resource *buffer = run->gl.framebuffer.cbufs[0].texture;
   struct gl_image image;
   size_t row_size = run->width * 4;

   if (!buffer || gl_map_image(&run->gl, buffer, 0, &image))
      return;

   run->result.width = run->width;
   run->result.height = run->height;
   run->result.rgba = arena_array(run->arena, uint8_t, row_size * run->height);
   for (size_t y = 0; y < run->height; y++) {
      memcpy(run->result.rgba + y * row_size,
             (char *)image.memory.data + y * image.memory.stride, row_size);
   }
}

static bool
run_shader_test(struct run *run, const struct diag_source *file)
{
   struct gl_context *gl = &run->gl;

   if (!shader_test_parse(&run->test, &run->log, file))
      return fail_with_first_error(run);
   if (!run_requirements(run))
      return false;
   if (run->test.unknown_section.start)
      return run_bad_line(run, run->test.unknown_section, "unknown section");

   return build_program(run) && run_read_vertex_data(run) &&
          run_check(run, gl_create_framebuffer(gl, run->width, run->height,
                                               PIPE_FORMAT_R8G8B8A8_UNORM,
                                               run->has_depth)) &&
          run_commands(run) && run_check(run, gl->pipe->flush(gl->pipe)) &&
          (run->link_error_expected || run_check_link(run));
}

static void
run_file(void *data)
{
   struct run *run = data;
   const struct piglit_request *request = run->request;
   size_t size;

   const char *text =
      os_read_file(run->arena, request->path, GLSL_MAX_SOURCE_SIZE, &size);
   if (!text) {
      run_end(run, PIGLIT_FAIL, "%s", strerror(errno));
      return;
   }

   if (!run_check(run, gl_context_init(&run->gl, request->screen,
                                       request->options, &run->log)))
      return;

   const struct diag_source *file =
      diag_add_source(&run->log, request->path, text, size);
   const char *suffix = strrchr(request->path, '.');

   if (suffix && !strcmp(suffix, ".vert"))
      run_compiler_test(run, file, MESA_SHADER_VERTEX);
   else if (suffix && !strcmp(suffix, ".frag"))
      run_compiler_test(run, file, MESA_SHADER_FRAGMENT);
   else
      run_shader_test(run, file);

   if (request->keep_picture)
      keep_picture(run);
}

struct piglit_result
piglit_run(struct arena *arena, const struct piglit_request *request)
{
   struct run run = {
      .request = request,
      .arena = arena,
      .log = {arena},
      .width = 250,
      .height = 250,
      .tolerance = {0.01f, 0.01f, 0.01f, 0.01f},
   };

   if (!arena_try(arena, run_file, &run))
      run.result = (struct piglit_result){PIGLIT_FAIL, "out of memory"};
   gl_context_finish(&run.gl);
   return run.result;
}
