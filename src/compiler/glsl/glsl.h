/* SPDX-License-Identifier: MIT */

/* The GLSL front end: source text to shaders, and shaders to a program.
 *
 * Everything lives in the context's arena, and every message goes to its log.
 */

#pragma once

#include "compiler/glsl/glsl_types.h"
#include "util/driconf.h"

/* Of statements, of expressions and of structures, each. */
#define GLSL_MAX_NESTING 128
/* Scalars in one array or structure, and in all of a program's uniforms. */
#define GLSL_MAX_COMPONENTS (1u << 20)
#define GLSL_MAX_FIELDS 1024    /* of one structure */
#define GLSL_MAX_OVERLOADS 1024 /* of one name */

#define GLSL_MAX_LIGHTS 8
#define GLSL_VERSION_ES 100

/* What the driver offers. */
struct glsl_caps {
   bool shader_texture_lod;   /* ARB_shader_texture_lod */
   bool standard_derivatives; /* OES_standard_derivatives */

   /* For the gl_Max* constants. The back end decides what really fits. */
   unsigned max_vertex_uniform_vectors;
   unsigned max_fragment_uniform_vectors;
   unsigned max_varying_vectors;
};

/* `name` is as in #extension: "GL_ARB_draw_buffers". */
bool glsl_has_extension(const struct glsl_caps *caps, bool es,
                        const char *name);

struct glsl_context {
   struct arena *arena;
   struct diag_log *log;
   const struct driconf *options;
   struct glsl_caps caps;
};

struct glsl_source {
   gl_shader_stage stage;
   const struct diag_source *text;
   unsigned default_version;   /* without a #version; 0 means 110 */
   const char *const *defines; /* each "NAME" or "NAME=VALUE" */
   unsigned num_defines;

   /* It stands in for the fixed-function stage, which has no user varyings: a
    * fragment shader may read some all the same, and gets zeros.
    */
   bool is_fixed_function;
};

/* NULL if the shader has errors. */
struct glsl_shader *glsl_compile(const struct glsl_context *ctx,
                                 const struct glsl_source *source);

/* One leaf, as OpenGL reports it: "s[1].m", "gl_LightSource[0].position". An
 * array of a basic or sampler type is one leaf, named without brackets.
 */
struct glsl_uniform {
   const char *name;
   const struct glsl_type *type; /* of one element */
   uint32_t array_length;        /* 0 if it is not an array */
   uint32_t offset;              /* in storage, if used */
   bool used;                    /* main can reach a mention of its variable */
   bool has_initializer;
};

/* A sampler, or one element of an array of them. Its index in the program is
 * the hardware's unit; its float in storage is the API's texture unit.
 */
struct glsl_sampler {
   const struct glsl_type *type;
   uint32_t offset;  /* in storage */
   uint32_t uniform; /* in the program's uniforms */
};

/* An attribute or a varying. Built-in ones are listed only when used. */
struct glsl_io {
   const char *name;
   const struct glsl_type *type; /* may be an array */
   int location;                 /* the first; negative if it is unused */
};

struct glsl_program {
   struct glsl_linked_shader *stages[MESA_SHADER_STAGES]; /* or NULL */
   unsigned version; /* the highest among its shaders */
   bool writes_clip_vertex;

   util_dynarray(struct glsl_uniform) uniforms;
   util_dynarray(struct glsl_sampler) samplers; /* at most MAX_SAMPLERS */
   util_dynarray(struct glsl_io) attributes;    /* gl_Vertex is location 0 */
   util_dynarray(struct glsl_io) varyings;      /* by gl_varying_slot */

   /* Both stages share one array of floats, laid out as glsl_types.h says,
    * with integers and booleans converted. This is how it starts out.
    */
   const float *initial_storage;
   uint32_t storage_size;
};

/* Links any number of shaders of each stage; either stage may be absent. This
 * uses the shaders up. NULL if there are errors.
 */
struct glsl_program *glsl_link(const struct glsl_context *ctx,
                               struct glsl_shader *const *shaders,
                               unsigned num_shaders);

/* The index of the sampler at an offset in storage, or -1. */
int glsl_find_sampler(const struct glsl_program *program, uint32_t offset);
