/* SPDX-License-Identifier: MIT */

/* The [require] section. As in piglit, a line that is none of the forms here
 * is commentary.
 */

#include "gallium/frontends/shader_test/run.h"

static bool
skip(struct run *run, struct span requirement)
{
   return run_end(run, PIGLIT_SKIP, "needs %s",
                  span_string(run->arena, requirement));
}

bool
run_require_extension(struct run *run, struct span name, bool es)
{
   /* These say no more than that GLSL is there. */
   static const char *const implied[] = {
      "GL_ARB_fragment_shader",
      "GL_ARB_shader_objects",
      "GL_ARB_shading_language_100",
      "GL_ARB_vertex_shader",
      NULL,
   };
   bool wanted = *name.start != '!';
   struct span bare = {name.start + !wanted, name.end};
   unsigned which;

   bool present = glsl_has_extension(&run->gl.glsl.caps, es,
                                     span_string(run->arena, bare)) ||
                  scan_choice(&bare, implied, &which);
   return present == wanted || skip(run, name);
}

static bool
compare(struct run *run, struct span line, struct span rest, unsigned have,
        bool is_version)
{
   /* In the order of enum compare_func, from LESS. */
   static const char *const operators[] = {"<",  "==", "<=", ">",
                                           "!=", ">=", NULL};
   unsigned op, want;

   if (!scan_choice(&rest, operators, &op) ||
       !(is_version ? scan_version(&rest, &want) : scan_uint(&rest, &want)))
      return run_bad_line(run, line, "malformed requirement");

   enum compare_func outcome = have < want    ? COMPARE_FUNC_LESS
                               : have == want ? COMPARE_FUNC_EQUAL
                                              : COMPARE_FUNC_GREATER;
   return ((COMPARE_FUNC_LESS + op) & outcome) || skip(run, line);
}

static bool
require(struct run *run, struct span line)
{
   const struct glsl_caps *caps = &run->gl.glsl.caps;
   const struct {
      const char *name;
      unsigned value;
      bool is_version;
   } quantities[] = {
      {"GL ES", 200, true},
      {"GL COMPAT", 210, true},
      {"GL CORE", 0, true},
      {"GL", 210, true},
      {"GLSL ES", 100, true},
      {"GLSL", 120, true},
      {"GL_MAX_VERTEX_UNIFORM_COMPONENTS",
       4 * caps->max_vertex_uniform_vectors},
      {"GL_MAX_FRAGMENT_UNIFORM_COMPONENTS",
       4 * caps->max_fragment_uniform_vectors},
      {"GL_MAX_VARYING_COMPONENTS", 4 * caps->max_varying_vectors},
      {"GL_MAX_VERTEX_ATTRIBS", MAX_VERTEX_ATTRIBS},
   };
   struct span rest = line, word;

   for (unsigned i = 0; i < ARRAY_SIZE(quantities); i++) {
      if (scan_words(&rest, quantities[i].name)) {
         return compare(run, line, rest, quantities[i].value,
                        quantities[i].is_version);
      }
   }

   if (scan_words(&rest, "SIZE")) {
      return (scan_uint(&rest, &run->width) &&
              scan_uint(&rest, &run->height)) ||
             run_bad_line(run, line, "malformed requirement");
   }

   run->has_depth |= scan_words(&rest, "depthbuffer");
   if (scan_word(&rest, &word) &&
       !strncmp(word.start + (*word.start == '!'), "GL_", 3)) {
      return run_require_extension(run, word,
                                   run->test.glsl_version == GLSL_VERSION_ES);
   }
   return true;
}

bool
run_requirements(struct run *run)
{
   struct span text = run->test.requirements;

   for (struct span line; span_next_statement(&text, &line);) {
      if (!require(run, line))
         return false;
   }
   return true;
}
