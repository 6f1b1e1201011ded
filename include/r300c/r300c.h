/* SPDX-License-Identifier: MIT */

/* r300c: compiles GLSL to microcode for R300, R400 and R500 Radeons.
 *
 *    r300c_compiler *compiler = r300c_compiler_create("rv380");
 *    r300c_program *program = r300c_program_create(compiler);
 *    r300c_program_add_file(program, R300C_SOURCE_VERTEX, "a.vert");
 *    r300c_program_add_file(program, R300C_SOURCE_FRAGMENT, "a.frag");
 *    if (r300c_program_compile(program, NULL) != R300C_SUCCESS)
 *       fputs(r300c_program_log(program, false), stderr);
 *
 * The library has no global state, and never prints or exits. Once it is set
 * up, a compiler may be shared by threads; a program belongs to one thread at
 * a time. What a function returns lasts until its object is destroyed or
 * compiled again.
 */

#ifndef R300C_H
#define R300C_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <r300c/r300c_description.h>

#ifdef __cplusplus
extern "C" {
#endif

#define R300C_API __attribute__((visibility("default")))

typedef enum {
   R300C_SUCCESS,
   R300C_ERROR_SOURCE,       /* a file cannot be read, compiled or linked */
   R300C_ERROR_DOES_NOT_FIT, /* the program is valid, but not for this chip */
   R300C_ERROR_ARGUMENT,     /* a bad name or value, or calls out of order */
   R300C_ERROR_MEMORY,
} r300c_status;

typedef struct r300c_compiler r300c_compiler;
typedef struct r300c_program r300c_program;

R300C_API const char *r300c_version(void);

/* Chips and options. Both functions return false past the last one. */

struct r300c_chip {
   const char *family;     /* "RV380" */
   const char *generation; /* "R300", "R400" or "R500" */
   const char *cards;

   /* All 0 if there is no vertex unit. */
   unsigned vertex_instructions, vertex_temporaries, vertex_constants;

   /* On R500 the ALU limit covers every kind of instruction, and the limits
    * on TEX instructions and indirections are 0.
    */
   unsigned alu_instructions, tex_instructions, indirections;
   unsigned fragment_temporaries, fragment_constants;
};

struct r300c_option {
   const char *name; /* as in a driconf file */
   const char *help;
   const char *argument; /* "N" or "LIST"; NULL if it is true or false */
};

R300C_API bool r300c_get_chip(unsigned index, struct r300c_chip *chip);
R300C_API bool r300c_get_option(unsigned index, struct r300c_option *option);

/* What a program can run out of, as r300c_usage names it; NULL past the last.
 */
R300C_API const char *r300c_get_resource(unsigned index);

/* A compiler: a chip, options and macros. */

/* The family may be in any letter case. Returns NULL with errno set to EINVAL
 * if there is no such family, or to ENOMEM.
 */
R300C_API r300c_compiler *r300c_compiler_create(const char *family);
R300C_API void r300c_compiler_destroy(r300c_compiler *compiler);

R300C_API r300c_status r300c_compiler_set_option(r300c_compiler *compiler,
                                                 const char *name,
                                                 const char *value);

/* Applies what a drirc file says for this chip and an executable, or NULL. */
R300C_API r300c_status r300c_compiler_read_driconf(r300c_compiler *compiler,
                                                   const char *path,
                                                   const char *executable);

/* "NAME" or "NAME=VALUE". */
R300C_API r300c_status r300c_compiler_define(r300c_compiler *compiler,
                                             const char *macro);

/* Errors and warnings, as a compiler prints them; "" if there are none. */
R300C_API const char *r300c_compiler_log(r300c_compiler *compiler, bool colour);

/* A program: add its sources, then link or compile it. An error in a source
 * makes every later step fail, so it is enough to check the last.
 */

typedef enum {
   R300C_SOURCE_VERTEX,
   R300C_SOURCE_FRAGMENT,
   R300C_SOURCE_SHADER_TEST, /* the shaders of a piglit .shader_test */
} r300c_source_kind;

/* The compiler must outlive the program. NULL if memory runs out. */
R300C_API r300c_program *r300c_program_create(const r300c_compiler *compiler);
R300C_API void r300c_program_destroy(r300c_program *program);

/* Both check the source at once. The text is copied; the name is for messages.
 * The path "-" is standard input.
 */
R300C_API r300c_status r300c_program_add_source(r300c_program *program,
                                                r300c_source_kind kind,
                                                const char *name,
                                                const char *text,
                                                size_t length);
R300C_API r300c_status r300c_program_add_file(r300c_program *program,
                                              r300c_source_kind kind,
                                              const char *path);

/* Either stage may be absent. The steps below link if need be. */
R300C_API r300c_status r300c_program_link(r300c_program *program);

/* Sets a uniform, or elements of an array from "name[n]" on. Matrices go by
 * columns. A sampler's unit is fixed: see r300c_description::samplers.
 */
R300C_API r300c_status r300c_program_set_uniform(r300c_program *program,
                                                 const char *name,
                                                 const float *values,
                                                 size_t count);

/* The same, and later compiles take the values as literals. */
R300C_API r300c_status r300c_program_specialize(r300c_program *program,
                                                const char *name,
                                                const float *values,
                                                size_t count);

typedef enum {
   R300C_WRAP_NATIVE,
   R300C_WRAP_REPEAT, /* these three: of a size that is not a power of two */
   R300C_WRAP_MIRRORED_REPEAT,
   R300C_WRAP_REPEAT_LINEAR, /* repeat with a linear filter */
} r300c_wrap;

/* The state that the code must make up for. All zeros is the usual. */
struct r300c_variant {
   struct {
      r300c_wrap wrap[3];
      unsigned compare_func; /* GL_NEVER to GL_ALWAYS; 0 for GL_LEQUAL */
      bool uses_lod; /* it has mipmaps, or minifies with another filter */
   } samplers[R300C_MAX_SAMPLERS];
   bool two_sided, flat_shade;
   bool points;         /* needed for gl_PointCoord */
   bool lines;          /* one pixel wide; needed for gl_FragCoord */
   uint8_t clip_planes; /* a bit for each that is enabled */
};

/* May be called again for another variant, which parses nothing again. */
R300C_API r300c_status r300c_program_compile(
   r300c_program *program, const struct r300c_variant *variant);

R300C_API const char *r300c_program_log(r300c_program *program, bool colour);

/* The first error, as one line with no place; NULL if there is none. */
R300C_API const char *r300c_program_error(const r300c_program *program);

/* Counted from the final words. False if the stage has none. */
R300C_API bool r300c_program_statistics(const r300c_program *program,
                                        r300c_stage stage,
                                        struct r300c_statistics *statistics);

/* After a compile, even one that did not fit. Otherwise NULL. */
R300C_API const struct r300c_description *
r300c_program_describe(r300c_program *program);

/* Runs the preshader on the uniforms as they are set, and fills each stage's
 * num_constants registers. Either file may be NULL.
 */
R300C_API r300c_status r300c_program_constants(const r300c_program *program,
                                               float (*vertex)[4],
                                               float (*fragment)[4]);

typedef enum {
   R300C_TEXT_GLSL_IR, /* these two need no compile */
   R300C_TEXT_NIR,
   R300C_TEXT_RC, /* the lowered NIR that the back ends were given */
   R300C_TEXT_ASSEMBLY,
   R300C_TEXT_ASSEMBLY_AND_SOURCE,
   R300C_TEXT_DUMP, /* what the dump_passes option asked for */
} r300c_text_kind;

/* NULL after an error. */
R300C_API const char *r300c_program_text(r300c_program *program,
                                         r300c_text_kind kind);

/* Tools for work on the compiler. They use a program for its memory and its
 * log, and return NULL after an error.
 */

R300C_API bool r300c_get_pass(unsigned index, const char **name,
                              const char **help);

/* Runs "pass,pass argument=1,..." on the NIR in a file or, if the path is NULL,
 * on the program's own shaders, and prints the result.
 */
R300C_API const char *r300c_run_passes(r300c_program *program,
                                       const char *passes,
                                       const char *nir_path);

/* Disassembles and checks the programs of a captured command stream, whose
 * lines are "reg ADDRESS VALUE" and "packet3 OPCODE WORD...". The chip is the
 * compiler's unless it is to be inferred.
 */
R300C_API const char *r300c_disassemble(r300c_program *program,
                                        const char *name, const char *text,
                                        size_t length, bool infer_chip);

#ifdef __cplusplus
}
#endif

#endif
