/* SPDX-License-Identifier: MIT */

/* The names by which the front end, NIR and drivers know a shader's interface.
 *
 * Inputs and outputs are addressed by scalar: slot = location * 4 + component.
 */

#pragma once

typedef enum {
   MESA_SHADER_VERTEX,
   MESA_SHADER_FRAGMENT,
   MESA_SHADER_STAGES,
} gl_shader_stage;

#define MAX_VERTEX_ATTRIBS 16
#define MAX_TEXTURE_COORDS 8
#define MAX_SAMPLERS 16
#define MAX_DRAW_BUFFERS 4
#define MAX_CLIP_PLANES 6

/* Vertex outputs and fragment inputs. */
typedef enum {
   VARYING_SLOT_POS, /* gl_Position; gl_FragCoord */
   VARYING_SLOT_PSIZ,
   VARYING_SLOT_COL0,
   VARYING_SLOT_COL1,
   VARYING_SLOT_BFC0,
   VARYING_SLOT_BFC1,
   VARYING_SLOT_FOGC,
   VARYING_SLOT_CLIP_VERTEX,
   VARYING_SLOT_FACE, /* x is 1.0 for a front face, else 0.0 */
   VARYING_SLOT_PNTC,
   VARYING_SLOT_TEX0,
   /* For the varyings that a back end adds. */
   VARYING_SLOT_PRIVATE0 = VARYING_SLOT_TEX0 + MAX_TEXTURE_COORDS,
   /* Each vector or matrix column of a user's varying has a location of its
    * own. Packing is left to the back end, which knows what is used.
    */
   VARYING_SLOT_VAR0 = VARYING_SLOT_PRIVATE0 + 14,
   VARYING_SLOT_MAX = VARYING_SLOT_VAR0 + 128,
} gl_varying_slot;

typedef enum {
   FRAG_RESULT_DEPTH,
   FRAG_RESULT_COLOR, /* goes to every colour buffer */
   FRAG_RESULT_DATA0,
   FRAG_RESULT_MAX = FRAG_RESULT_DATA0 + MAX_DRAW_BUFFERS,
} gl_frag_result;

enum glsl_sampler_dim {
   GLSL_SAMPLER_DIM_1D,
   GLSL_SAMPLER_DIM_2D,
   GLSL_SAMPLER_DIM_3D,
   GLSL_SAMPLER_DIM_CUBE,
   GLSL_SAMPLER_DIM_RECT,
};

/* In OpenGL's order: bit 0 is less, bit 1 equal, bit 2 greater. */
enum compare_func {
   COMPARE_FUNC_NEVER,
   COMPARE_FUNC_LESS,
   COMPARE_FUNC_EQUAL,
   COMPARE_FUNC_LEQUAL,
   COMPARE_FUNC_GREATER,
   COMPARE_FUNC_NOTEQUAL,
   COMPARE_FUNC_GEQUAL,
   COMPARE_FUNC_ALWAYS,
};
