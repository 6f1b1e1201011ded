/* SPDX-License-Identifier: MIT */

/* piglit's .shader_test format, split into its sections. */

#pragma once

#include "compiler/glsl/glsl.h"
#include "gallium/frontends/shader_test/scanner.h"

struct shader_test {
   struct diag_source file;
   unsigned glsl_version; /* for shaders that state none; 0 if not given */
   util_dynarray(struct glsl_source) shaders;
   struct span requirements, vertex_data, commands;
   struct span unknown_section; /* the first heading that we do not know */
};

/* The file's text must be followed by a NUL. */
bool shader_test_parse(struct shader_test *test, struct diag_log *log,
                       const struct diag_source *file);

static inline source_loc
shader_test_loc(const struct shader_test *test, struct span span)
{
   return test->file.base + (span.start - test->file.text);
}
