/* SPDX-License-Identifier: MIT */

/* The preprocessor and the lexer, as one pass that the parser pulls on. */

#pragma once

#include "compiler/glsl/pp/glsl_token.h"
#include "compiler/shader_enums.h"
#include "util/driconf.h"

#define GLSL_MAX_SOURCE_SIZE (16u << 20)
#define GLSL_MAX_TOKEN_LENGTH 65000
#define GLSL_MAX_MACRO_PARAMETERS 128
/* Of macro calls within arguments, and of operators in an #if. */
#define GLSL_MAX_PP_NESTING 200
/* The tokens that all the macro calls of a shader may read and produce. */
#define GLSL_MAX_EXPANDED_TOKENS (1u << 20)

/* EXTENSION(name, whether it is for GLSL ES). */
#define GLSL_EXTENSIONS(EXTENSION)                  \
   EXTENSION(ARB_draw_buffers, false)               \
   EXTENSION(ARB_explicit_attrib_location, false)   \
   EXTENSION(ARB_fragment_coord_conventions, false) \
   EXTENSION(ARB_shader_texture_lod, false)         \
   EXTENSION(ARB_texture_rectangle, false)          \
   EXTENSION(EXT_draw_buffers, true)                \
   EXTENSION(OES_standard_derivatives, true)

/* Bit numbers. */
enum glsl_extension {
#define EXTENSION(name, es) GLSL_##name,
   GLSL_EXTENSIONS(EXTENSION)
#undef EXTENSION
   GLSL_NUM_EXTENSIONS,
};

/* The dialect in force, as the directives read so far have set it. */
struct glsl_language {
   unsigned version; /* 100, 110 or 120; final after glsl_pp_create() */
   bool es;
   bool invariant_all;               /* #pragma STDGL invariant(all) */
   uint32_t extensions;              /* the enabled ones */
   uint32_t extensions_with_warning; /* those of them whose use is reported */
};

struct glsl_pp_options {
   gl_shader_stage stage;
   unsigned default_version; /* without a #version; 0 for the usual */
   uint32_t extensions;      /* the supported ones */
   const struct driconf *driconf;
   const char *const *defines; /* "NAME" or "NAME=VALUE" */
   unsigned num_defines;
};

struct glsl_pp;

/* Reads as far as the #version, and keeps *language up to date from then on.
 * The text need not end with a NUL.
 */
struct glsl_pp *glsl_pp_create(struct arena *arena, struct diag_log *log,
                               const struct diag_source *source,
                               const struct glsl_pp_options *options,
                               struct glsl_language *language);

/* The next token, or GLSL_TOK_EOF for ever. Bad ones are reported and skipped.
 */
void glsl_pp_next(struct glsl_pp *pp, struct glsl_token *token);

/* Whether an error cut the tokens short, so that an early end is no news. */
bool glsl_pp_gave_up(const struct glsl_pp *pp);

struct glsl_name *glsl_pp_intern(struct glsl_pp *pp, const char *text,
                                 size_t length);
