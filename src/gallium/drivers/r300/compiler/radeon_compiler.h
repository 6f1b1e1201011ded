/* SPDX-License-Identifier: MIT */

/* radeon_compiler: the NIR of a linked program in, microcode out. */

#pragma once

#include "amd/r300/r300_chip.h"
#include "amd/r300/r300_program.h"
#include "util/bitset.h"
#include "util/driconf.h"

#include "rc_constants.h"
#include "rc_key.h"

struct nir_shader;

enum rc_resource {
   RC_INSTRUCTIONS,     /* vertex programs, and fragment programs on R500 */
   RC_ALU_INSTRUCTIONS, /* these three: fragment programs before R500 */
   RC_TEX_INSTRUCTIONS,
   RC_INDIRECTIONS,
   RC_TEMPORARIES,
   RC_CONSTANTS,
   RC_VARYINGS, /* texture sets; counted in the fragment stage */
   RC_LOOPS,
   RC_LOOP_NESTING,
   RC_BRANCH_NESTING,
   RC_PRESHADER_OPS,
   RC_NUM_RESOURCES,
};

/* A plural noun, such as "ALU instructions". */
const char *rc_resource_name(enum rc_resource resource);

/* The limit is 0 for a resource that the stage does not have on this chip. */
struct rc_usage {
   unsigned used, limit;
};

typedef util_dynarray(source_loc) rc_loc_array;

/* What a stage needs. It is filled in as far as possible even if it does not
 * fit.
 */
struct rc_stage {
   bool present;
   const struct nir_shader *nir; /* what the back end was given, or NULL */
   struct rc_usage usage[RC_NUM_RESOURCES];

   /* The source of each instruction. Fragment programs before R500 have their
    * TEX instructions in a list of their own.
    */
   rc_loc_array slot_locs, tex_slot_locs;

   /* Before R500: a longest chain of dependent lookups, first one first. */
   rc_loc_array lookup_chain;

   /* A loop with no provable bound is stopped after loop_cap iterations; this
    * is the lowest such cap. It is 0 if there is no such loop.
    */
   unsigned loop_cap;
   source_loc loop_cap_loc;

   /* The id of a lane that is neither a literal nor a uniform is a state
    * index: see rc_preshader.h.
    */
   struct rc_constants constants;
};

struct rc_request {
   const struct r300_chip *chip;
   const struct driconf *options;

   /* As glsl_to_nir made them. Either may be NULL. They are not changed. */
   const struct nir_shader *shaders[MESA_SHADER_STAGES];

   struct rc_key key;

   /* Uniform storage, and the offsets in it to compile in as literals. Both
    * are NULL for none; otherwise both cover the whole storage.
    */
   const float *uniforms;
   const BITSET_WORD *known_uniforms;

   /* Receives what options->dump_passes asks for. May be NULL. */
   struct strbuf *dump;
};

struct rc_varying {
   uint16_t slot;  /* a gl_varying_slot * 4 + component, rising */
   uint8_t output; /* register * 4 + component */
};

struct rc_program {
   /* NULL if the program fits. Otherwise the first reason why not, which is
    * also in the log: "needs 76 ALU instructions; RV380 has 64".
    */
   const char *refusal;
   gl_shader_stage refused_stage;

   /* On refusal: the storage offsets, rising, of the uniforms that decide
    * loops, branches and indices. With those known, the program may fit.
    */
   util_dynarray(uint32_t) deciding_uniforms;

   /* All ones in the fields that mattered: this variant serves every key for
    * which rc_keys_agree(key, &request->key, &key_mask).
    */
   struct rc_key key_mask;

   struct rc_stage stages[MESA_SHADER_STAGES];
   const struct rc_preshader *preshader; /* serves both stages */

   struct r300_vs_code vs;
   struct r300_fs_code fs;
   struct r300_routing routing; /* if both stages are present */

   /* Where the vertex stage puts each scalar that is interpolated. */
   util_dynarray(struct rc_varying) varyings;

   /* The attribute locations that are read. The lowest is fetched into input
    * register 0, the next into 1, and so on.
    */
   uint32_t attributes;

   /* Replaces `vs` on a chip with no vertex unit. Its input and output slots
    * are register * 4 + component, just as the vertex unit would have them.
    * It reads uniform storage, and the floats of an rc_state by load_state.
    */
   const struct nir_shader *software_vs;

   uint32_t samplers;      /* a bit for each texture unit that is read */
   uint32_t rect_samplers; /* those that are declared as rectangles */
   bool writes_point_size;
   bool color_broadcast; /* gl_FragColor: target 0 goes to every buffer */

   /* The program applies key.clip_planes to gl_ClipVertex itself, so the
    * hardware's planes must be off.
    */
   bool clips;
};

/* Never returns NULL. Everything is allocated from the arena, and the result
 * does not refer to the request.
 */
struct rc_program *rc_compile(struct arena *arena, struct diag_log *log,
                              const struct rc_request *request);

/* Runs the preshader, and fills constants.regs.count registers for each stage
 * whose file is not NULL.
 */
void rc_fill_constants(const struct rc_program *program, const float *uniforms,
                       const struct rc_state *state,
                       float (*const files[MESA_SHADER_STAGES])[4]);
