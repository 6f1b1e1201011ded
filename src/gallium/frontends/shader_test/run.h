/* SPDX-License-Identifier: MIT */

/* One test being run. Every function that returns a bool returns false when
 * the test is over.
 */

#pragma once

#include "gallium/frontends/gl/gl_context.h"
#include "gallium/frontends/shader_test/runner.h"
#include "gallium/frontends/shader_test/shader_test.h"

struct run {
   const struct piglit_request *request;
   struct arena *arena;
   struct diag_log log;
   struct gl_context gl;
   struct piglit_result result;

   struct shader_test test;
   unsigned width, height;
   bool has_depth;
   enum gl_link_status link_status;
   bool link_error_expected;

   util_dynarray(struct gl_array) arrays;
   unsigned num_vertices;

   struct span command; /* the line being run */
   float tolerance[4];
   unsigned clear_buffers;
   float clear_color[4], clear_depth;
   unsigned active_texture;
};

bool run_end(struct run *run, enum piglit_status status, const char *format,
             ...) PRINTFLIKE(3, 4);

/* Fails the test for what is wrong with a line of it. */
bool run_bad_line(struct run *run, struct span line, const char *why);

/* Ends the test if the GL layer gave an error. */
bool run_check(struct run *run, enum pipe_error error);

/* Ends the test unless the program was built. */
bool run_check_link(struct run *run);

/* Skips the test unless the extension is there or, after '!', is not. */
bool run_require_extension(struct run *run, struct span name, bool es);

bool run_requirements(struct run *run);
bool run_read_vertex_data(struct run *run);
bool run_commands(struct run *run);
bool run_compiler_test(struct run *run, const struct diag_source *file,
                       gl_shader_stage stage);

/* A command gets the rest of its line. If it returns false without ending the
 * test, its arguments were malformed.
 */
typedef bool run_command(struct run *run, struct span *args);

run_command run_draw, run_probe, run_relative_probe, run_texture,
   run_texparameter;
