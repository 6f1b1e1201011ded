/* SPDX-License-Identifier: MIT */

/* Compiles and links the context's program, and hands it to the driver. */

#include "compiler/glsl/lower/glsl_lower.h"
#include "gallium/frontends/gl/gl_context.h"

/* The fixed-function stages, with lighting, texturing and fog off. */
#define COPY_COORD(n) "   gl_TexCoord[" #n "] = gl_MultiTexCoord" #n ";\n"

/* clang-format off */
static const char *const stand_ins[MESA_SHADER_STAGES] = {
   [MESA_SHADER_VERTEX] =
      "void main()\n{\n"
      "   gl_Position = ftransform();\n"
      "   gl_FrontColor = gl_BackColor = gl_Color;\n"
      "   gl_FrontSecondaryColor = gl_BackSecondaryColor = gl_SecondaryColor;\n"
      "   gl_FogFragCoord = abs(gl_Vertex.z);\n"
      COPY_COORD(0) COPY_COORD(1) COPY_COORD(2) COPY_COORD(3)
      COPY_COORD(4) COPY_COORD(5) COPY_COORD(6) COPY_COORD(7)
      "}\n",
   [MESA_SHADER_FRAGMENT] = "void main() { gl_FragColor = gl_Color; }\n",
};
/* clang-format on */

static struct glsl_shader *
compile_stand_in(struct gl_context *gl, gl_shader_stage stage)
{
   const char *text = stand_ins[stage];
   const struct glsl_source source = {
      stage,
      diag_add_source(gl->glsl.log, "<fixed function>", text, strlen(text)),
      .is_fixed_function = true,
   };

   gl->has_stand_in[stage] = true;
   return glsl_compile(&gl->glsl, &source);
}

static enum gl_link_status
create_shaders(struct gl_context *gl, struct glsl_program *program)
{
   struct pipe_context *pipe = gl->pipe;
   struct pipe_shader_state states[MESA_SHADER_STAGES];

   glsl_optimize(&gl->glsl, program, NULL);
   for (gl_shader_stage stage = 0; stage < MESA_SHADER_STAGES; stage++) {
      states[stage].nir = glsl_to_nir(&gl->glsl, program, stage);
      states[stage].sources = gl->glsl.log;
      states[stage].num_uniforms = program->storage_size;
      if (!states[stage].nir)
         return GL_LINK_FAILED;
   }

   void **cso = gl->cso.shaders;
   void *vs = cso[MESA_SHADER_VERTEX] =
      pipe->create_vs_state(pipe, &states[MESA_SHADER_VERTEX]);
   void *fs = cso[MESA_SHADER_FRAGMENT] =
      pipe->create_fs_state(pipe, &states[MESA_SHADER_FRAGMENT]);

   enum pipe_error error =
      vs && fs ? pipe->link_shaders(pipe, vs, fs)
               : gl_error(gl, PIPE_ERROR_OUT_OF_MEMORY, "out of memory");
   if (error) {
      /* The driver's text lasts only until its next call. */
      gl->error = arena_strdup(gl->glsl.arena, gl_error_message(gl));
      return error == PIPE_ERROR_REFUSED ? GL_LINK_REFUSED
                                         : GL_LINK_DRIVER_ERROR;
   }

   pipe->bind_vs_state(pipe, vs);
   pipe->bind_fs_state(pipe, fs);
   gl->program = program;
   gl->uniforms = arena_memdup(gl->glsl.arena, program->initial_storage,
                               program->storage_size * sizeof(float));
   gl_change_state(gl)->rasterizer.point_size_per_vertex =
      program->version == GLSL_VERSION_ES;
   return GL_LINKED;
}

enum gl_link_status
gl_build_program(struct gl_context *gl, const struct glsl_source *sources,
                 unsigned num_sources)
{
   struct glsl_shader **shaders = arena_array(
      gl->glsl.arena, struct glsl_shader *, num_sources + MESA_SHADER_STAGES);
   bool has_stage[MESA_SHADER_STAGES] = {false}, es = false;
   unsigned count = 0;

   for (; count < num_sources; count++) {
      const struct glsl_source *s = &sources[count];
      if (!(shaders[count] = glsl_compile(&gl->glsl, s)))
         return GL_COMPILE_FAILED;
      has_stage[s->stage] = true;
      es |= s->default_version == GLSL_VERSION_ES;
   }

   for (gl_shader_stage stage = 0; stage < MESA_SHADER_STAGES; stage++) {
      if (has_stage[stage])
         continue;
      if (es) {
         diag_error(gl->glsl.log, SOURCE_LOC_NONE,
                    "OpenGL ES needs both a vertex and a fragment shader");
         return GL_LINK_FAILED;
      }
      if (!(shaders[count++] = compile_stand_in(gl, stage)))
         return GL_COMPILE_FAILED;
   }

   struct glsl_program *program = glsl_link(&gl->glsl, shaders, count);
   return program ? create_shaders(gl, program) : GL_LINK_FAILED;
}
