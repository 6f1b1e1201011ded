/* SPDX-License-Identifier: MIT */

/* A lone shader, with a [config] block in a comment that says whether it must
 * compile.
 */

#include "gallium/frontends/shader_test/run.h"

struct config {
   bool must_pass, check_link;
   unsigned version;
   struct span extensions;
};

/* The rest of the first line that has the key. */
static bool
find_setting(struct span block, const char *key, struct span *value)
{
   block.start = memmem(block.start, block.end - block.start, key, strlen(key));
   if (!block.start)
      return false;

   block.start += strlen(key);
   return span_next_line(&block, value);
}

static bool
read_config(const struct diag_source *file, struct config *config)
{
   struct span block = {strstr(file->text, "[config]")}, value;
   if (!block.start || !(block.end = strstr(block.start, "[end config]")))
      return false;

   if (find_setting(block, "check_link:", &value))
      config->check_link = scan_words(&value, "true");
   find_setting(block, "require_extensions:", &config->extensions);

   return find_setting(block, "glsl_version:", &value) &&
          scan_version(&value, &config->version) &&
          find_setting(block, "expect_result:", &value) &&
          ((config->must_pass = scan_words(&value, "pass")) ||
           scan_words(&value, "fail"));
}

static enum gl_link_status
build(struct run *run, const struct diag_source *file, gl_shader_stage stage,
      const struct config *config)
{
   static const char empty[] = "void main() {}";
   bool es = config->version == GLSL_VERSION_ES;
   unsigned version = es ? GLSL_VERSION_ES : 0;

   /* ES cannot link one stage alone. */
   const struct glsl_source sources[] = {
      {stage, file, version},
      {!stage, diag_add_source(&run->log, "<empty>", empty, strlen(empty)),
       version},
   };

   if (config->check_link)
      return gl_build_program(&run->gl, sources, es ? 2 : 1);
   return glsl_compile(&run->gl.glsl, sources) ? GL_LINKED : GL_COMPILE_FAILED;
}

bool
run_compiler_test(struct run *run, const struct diag_source *file,
                  gl_shader_stage stage)
{
   struct config config = {0};

   if (!read_config(file, &config)) {
      return run_end(run, PIGLIT_FAIL,
                     "no [config] block with an expect_result and a "
                     "glsl_version");
   }
   if (config.version > 120) {
      return run_end(run, PIGLIT_SKIP, "needs GLSL %u.%02u",
                     config.version / 100, config.version % 100);
   }
   for (struct span name; scan_word(&config.extensions, &name);) {
      if (!run_require_extension(run, name, config.version == GLSL_VERSION_ES))
         return false;
   }

   run->link_status = build(run, file, stage, &config);
   if (config.must_pass || run->link_status == GL_LINK_DRIVER_ERROR)
      return run_check_link(run);
   return run->link_status != GL_LINKED ||
          run_end(run, PIGLIT_FAIL, "an invalid shader was accepted");
}
