/* SPDX-License-Identifier: MIT */

/* The [vertex data] section, and the draw commands. */

#include "gallium/frontends/shader_test/run.h"

static bool
is_declared(const struct glsl_program *program, const char *name)
{
   util_dynarray_foreach(&program->attributes, attribute) {
      if (!strcmp(attribute->name, name))
         return true;
   }
   return false;
}

/* "name/float/3", "name/float/vec3" or, for a column, "name/float/mat4x3/1". */
static bool
read_column_heading(char *text, struct gl_array *array)
{
   array->attribute = strsep(&text, "/");
   const char *type = strsep(&text, "/"), *shape = strsep(&text, "/");
   if (!shape || !*shape || strcmp(type, "float") != 0)
      return false;

   array->components =
      strcmp(shape, "float") != 0 ? shape[strlen(shape) - 1] - '0' : 1;
   array->column = text ? *text - '0' : 0;
   return array->components >= 1 && array->components <= 4 && array->column < 4;
}

bool
run_read_vertex_data(struct run *run)
{
   struct span text = run->test.vertex_data, line, word;
   unsigned stride = 0;

   if (!run->gl.program || !span_next_statement(&text, &line))
      return true;

   while (scan_word(&line, &word)) {
      struct gl_array array = {0};
      if (!read_column_heading(span_string(run->arena, word), &array))
         return run_bad_line(run, word, "unknown kind of column");
      if (strncmp(array.attribute, "gl_", 3) != 0 &&
          !is_declared(run->gl.program, array.attribute))
         return run_bad_line(run, word, "no such attribute");

      stride += array.components;
      util_dynarray_append(run->arena, &run->arrays, array);
   }

   util_dynarray(float) values = {0};
   for (; span_next_statement(&text, &line); run->num_vertices++) {
      struct span rest = line;
      util_dynarray_reserve(run->arena, &values, stride);
      if (!scan_floats(&rest, values.data + values.count, stride) ||
          !scan_end(&rest))
         return run_bad_line(run, line, "the row does not match the headings");
      values.count += stride;
   }

   unsigned offset = 0;
   util_dynarray_foreach(&run->arrays, array) {
      array->data = values.count ? values.data + offset : NULL;
      array->stride = stride;
      offset += array->components;
   }
   return true;
}

static bool
draw_arrays(struct run *run, struct span *args)
{
   static const char *const modes[] = {
      "GL_POINTS",       "GL_LINES",     "GL_LINE_LOOP",
      "GL_LINE_STRIP",   "GL_TRIANGLES", "GL_TRIANGLE_STRIP",
      "GL_TRIANGLE_FAN", "GL_QUADS",     "GL_QUAD_STRIP",
      "GL_POLYGON",      NULL,
   };
   unsigned mode, first, count;

   if (!scan_choice(args, modes, &mode) || !scan_uint(args, &first) ||
       !scan_uint(args, &count))
      return false;
   if (run->arrays.count && first + count > run->num_vertices)
      return run_bad_line(run, run->command, "there are too few vertices");

   return run_check(run, gl_draw_arrays(&run->gl, mode, first, count,
                                        run->arrays.data, run->arrays.count));
}

/* gl_Vertex is location 0, and stands for any attribute that is put there. */
static const char *
position_attribute(const struct glsl_program *program)
{
   if (is_declared(program, "piglit_vertex"))
      return "piglit_vertex";

   util_dynarray_foreach(&program->attributes, attribute) {
      if (attribute->location == 0)
         return attribute->name;
   }
   return "gl_Vertex";
}

static bool
draw_rect(struct run *run, struct span *args)
{
   bool in_pixels = scan_words(args, "ortho");
   bool textured = scan_words(args, "tex");
   float rect[2][4] = {0}, corners[2][4][2];

   if (!scan_floats(args, rect[0], 4) ||
       (textured && !scan_floats(args, rect[1], 4)))
      return false;

   for (unsigned i = 0; in_pixels && i < 4; i++)
      rect[0][i] =
         2 * rect[0][i] / (i % 2 ? run->height : run->width) - (i < 2);

   for (unsigned r = 0; r < 2; r++) {
      for (unsigned corner = 0; corner < 4; corner++) {
         corners[r][corner][0] = rect[r][0] + (corner & 1 ? rect[r][2] : 0);
         corners[r][corner][1] = rect[r][1] + (corner & 2 ? rect[r][3] : 0);
      }
   }

   const struct gl_array arrays[] = {
      {position_attribute(run->gl.program), corners[0][0], 2, 2},
      {"gl_Vertex", corners[0][0], 2, 2},
      {"gl_MultiTexCoord0", corners[1][0], 2, 2},
      {"piglit_texcoord", corners[1][0], 2, 2},
   };
   return run_check(run, gl_draw_arrays(&run->gl, MESA_PRIM_TRIANGLE_STRIP, 0,
                                        4, arrays, ARRAY_SIZE(arrays)));
}

bool
run_draw(struct run *run, struct span *args)
{
   if (!run_check_link(run))
      return false;
   if (scan_words(args, "rect"))
      return draw_rect(run, args);
   return scan_words(args, "arrays") && draw_arrays(run, args);
}
