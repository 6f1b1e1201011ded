/* SPDX-License-Identifier: MIT */

/* The [test] section: which commands there are, and those that set state. */

#include "gallium/frontends/gl/gl_uniform.h"
#include "gallium/frontends/shader_test/run.h"

static bool
clear(struct run *run, struct span *args)
{
   struct pipe_context *pipe = run->gl.pipe;

   if (scan_words(args, "color")) {
      run->clear_buffers |= PIPE_CLEAR_COLOR;
      return scan_floats(args, run->clear_color, 4);
   }
   if (scan_words(args, "depth")) {
      run->clear_buffers |= run->has_depth ? PIPE_CLEAR_DEPTH : 0;
      return scan_floats(args, &run->clear_depth, 1);
   }
   return !run->clear_buffers ||
          run_check(run, pipe->clear(pipe, run->clear_buffers, run->clear_color,
                                     run->clear_depth, 0));
}

static bool
clip_plane(struct run *run, struct span *args)
{
   unsigned plane;
   return scan_uint(args, &plane) && plane < MAX_CLIP_PLANES &&
          scan_floats(args, gl_change_state(&run->gl)->clip_planes[plane], 4);
}

static bool
color(struct run *run, struct span *args)
{
   return scan_floats(args, gl_change_state(&run->gl)->color, 4);
}

static bool
set_capability(struct run *run, struct span *args, bool on)
{
   static const char *const planes[] = {
      "GL_CLIP_PLANE0",
      "GL_CLIP_PLANE1",
      "GL_CLIP_PLANE2",
      "GL_CLIP_PLANE3",
      "GL_CLIP_PLANE4",
      "GL_CLIP_PLANE5",
      NULL,
   };
   struct gl_state *state = gl_change_state(&run->gl);
   unsigned plane;

   if (scan_choice(args, planes, &plane)) {
      state->rasterizer.clip_plane_enable &= ~BITFIELD_BIT(plane);
      state->rasterizer.clip_plane_enable |= on << plane;
   } else if (scan_words(args, "GL_DEPTH_TEST")) {
      state->depth_stencil_alpha.depth_enabled = on && run->has_depth;
   } else if (scan_words(args, "GL_VERTEX_PROGRAM_TWO_SIDE")) {
      state->rasterizer.light_twoside = on;
   } else if (scan_words(args, "GL_PROGRAM_POINT_SIZE")) {
      state->rasterizer.point_size_per_vertex = on;
   } else {
      return false;
   }
   return true;
}

static bool
enable(struct run *run, struct span *args)
{
   return set_capability(run, args, true);
}

static bool
disable(struct run *run, struct span *args)
{
   return set_capability(run, args, false);
}

static bool
frustum(struct run *run, struct span *args)
{
   float bounds[6];
   if (!scan_floats(args, bounds, 6))
      return false;

   gl_change_state(&run->gl)->projection = gl_frustum(bounds);
   return true;
}

static bool
ortho(struct run *run, struct span *args)
{
   float bounds[6] = {0, run->width, 0, run->height, -1, 1};
   if (!scan_end(args) && !scan_floats(args, bounds, 4))
      return false;

   gl_change_state(&run->gl)->projection = gl_ortho(bounds);
   return true;
}

/* The chips have one way to do each thing, so a hint changes nothing. */
static bool
hint(struct run *run, struct span *args)
{
   struct span target, mode;
   return scan_word(args, &target) && scan_word(args, &mode);
}

static bool
light(struct run *run, struct span *args)
{
   static const char *const parameters[] = {
      "GL_AMBIENT", "GL_DIFFUSE", "GL_SPECULAR", "GL_POSITION", NULL,
   };
   unsigned n, parameter;

   return scan_uint(args, &n) && n < GL_NUM_LIGHTS &&
          scan_choice(args, parameters, &parameter) &&
          scan_words(args, "float") &&
          scan_floats(args, gl_change_state(&run->gl)->lights[n][parameter], 4);
}

static bool
link_error(struct run *run, struct span *args)
{
   run->link_error_expected = true;
   return run->link_status != GL_LINKED ||
          run_end(run, PIGLIT_FAIL, "an invalid program was linked");
}

static bool
link_success(struct run *run, struct span *args)
{
   return run_check_link(run);
}

static bool
shade_model(struct run *run, struct span *args)
{
   bool flat = scan_words(args, "flat");

   gl_change_state(&run->gl)->rasterizer.flatshade = flat;
   return flat || scan_words(args, "smooth");
}

static bool
tolerance(struct run *run, struct span *args)
{
   return scan_floats(args, run->tolerance, 4);
}

/* Integers are read apart: in hexadecimal they are not a float's bits. */
static bool
scan_uniform_value(struct span *args, bool is_int, float *value)
{
   int whole;

   if (!is_int)
      return scan_floats(args, value, 1);
   if (!scan_int(args, &whole))
      return false;
   *value = whole;
   return true;
}

static bool
uniform(struct run *run, struct span *args)
{
   struct gl_uniform_location location;
   struct span type, name;
   float values[16] = {0}; /* some tests leave out the last ones */

   if (!run_check_link(run) || !scan_word(args, &type) ||
       !scan_word(args, &name))
      return false;
   if (!gl_find_uniform(run->gl.program, span_string(run->arena, name),
                        &location))
      return run_bad_line(run, run->command, "no such uniform");

   unsigned count = location.uniform->type->components;
   for (unsigned i = 0; i < count && (!i || !scan_end(args)); i++) {
      if (!scan_uniform_value(args, *type.start == 'i', &values[i]))
         return false;
   }
   gl_set_uniform(gl_change_uniforms(&run->gl), &location, values, count);
   return true;
}

static const struct {
   const char *name;
   run_command *function;
} commands[] = {
   {"uniform", uniform},
   {"draw", run_draw},
   {"probe", run_probe},
   {"relative probe", run_relative_probe},
   {"clear", clear},
   {"clip plane", clip_plane},
   {"color", color},
   {"disable", disable},
   {"enable", enable},
   {"frustum", frustum},
   {"hint", hint},
   {"light", light},
   {"link error", link_error},
   {"link success", link_success},
   {"ortho", ortho},
   {"shade model", shade_model},
   {"texparameter", run_texparameter},
   {"texture", run_texture},
   {"tolerance", tolerance},
};

static bool
run_one_command(struct run *run)
{
   struct span args = run->command;

   for (unsigned i = 0; i < ARRAY_SIZE(commands); i++) {
      if (!scan_words(&args, commands[i].name))
         continue;
      if (commands[i].function(run, &args) && scan_end(&args))
         return true;
      return run->result.status == PIGLIT_PASS &&
             run_bad_line(run, run->command, "unknown or malformed command");
   }
   return run_bad_line(run, run->command, "unknown command");
}

bool
run_commands(struct run *run)
{
   struct span text = run->test.commands;

   while (span_next_statement(&text, &run->command)) {
      if (!run_one_command(run))
         return false;
   }
   return true;
}
