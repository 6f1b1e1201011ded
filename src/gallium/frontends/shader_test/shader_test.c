/* SPDX-License-Identifier: MIT */

#include "gallium/frontends/shader_test/shader_test.h"

#include "util/text.h"

static const char passthrough[] =
   "attribute vec4 piglit_vertex;\n"
   "void main() { gl_Position = piglit_vertex; }\n";

/* The next line that begins with '[', or the end. */
static const char *
find_heading(struct span text)
{
   for (const char *c = text.start; (c = memchr(c, '[', text.end - c)); c++) {
      if (c == text.start || c[-1] == '\n' || c[-1] == '\r')
         return c;
   }
   return text.end;
}

static unsigned
required_glsl_version(struct span requirements)
{
   unsigned version = 0;

   for (struct span line; span_next_statement(&requirements, &line);) {
      if (scan_words(&line, "GLSL >=") || scan_words(&line, "GLSL ES >="))
         scan_version(&line, &version);
   }
   return version;
}

static void
add_shader(struct shader_test *test, struct diag_log *log,
           gl_shader_stage stage, struct diag_source source)
{
   const struct glsl_source shader = {
      stage,
      arena_memdup(log->arena, &source, sizeof(source)),
   };
   util_dynarray_append(log->arena, &test->shaders, shader);
}

static void
add_section(struct shader_test *test, struct diag_log *log, struct span heading,
            struct span body)
{
   struct diag_source source = diag_slice(&test->file, body.start, body.end);

   if (scan_words(&heading, "[vertex shader]")) {
      add_shader(test, log, MESA_SHADER_VERTEX, source);
   } else if (scan_words(&heading, "[fragment shader]")) {
      add_shader(test, log, MESA_SHADER_FRAGMENT, source);
   } else if (scan_words(&heading, "[require]")) {
      test->requirements = body;
   } else if (scan_words(&heading, "[test]")) {
      test->commands = body;
   } else if (scan_words(&heading, "[vertex data]")) {
      test->vertex_data = body;
   } else if (scan_words(&heading, "[vertex shader passthrough]")) {
      add_shader(test, log, MESA_SHADER_VERTEX,
                 *diag_add_source(log, "<passthrough>", passthrough,
                                  strlen(passthrough)));
   } else if (!test->unknown_section.start) {
      test->unknown_section = heading;
   }
}

bool
shader_test_parse(struct shader_test *test, struct diag_log *log,
                  const struct diag_source *file)
{
   *test = (struct shader_test){0};
   if (!text_check(log, file, &test->file))
      return false;

   struct span text = {test->file.text, test->file.text + test->file.length};
   text.start = find_heading(text);
   if (text.start == text.end) {
      diag_error(log, test->file.base,
                 "not a .shader_test file: it has no [section] heading");
      return false;
   }

   for (struct span heading; span_next_line(&text, &heading);) {
      struct span body = {text.start, find_heading(text)};
      add_section(test, log, heading, body);
      text.start = body.end;
   }

   test->glsl_version = required_glsl_version(test->requirements);
   util_dynarray_foreach(&test->shaders, shader)
      shader->default_version = test->glsl_version;
   return true;
}
