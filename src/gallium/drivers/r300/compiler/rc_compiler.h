/* SPDX-License-Identifier: MIT */

/* One attempt to compile a program, and the passes that work on it. */

#pragma once

#include "compiler/nir/nir_builder.h"
#include "compiler/nir/nir_passes.h"

#include "rc_backend.h"
#include "rc_preshader.h"
#include "rc_varyings.h"

/* Optimisations that spend one resource to save another. When a program runs
 * out of the first, the next attempt does without.
 */
enum rc_tradeoff {
   RC_PRESHADER = 1 << 0,          /* constants for instructions */
   RC_REASSOCIATION = 1 << 1,      /* likewise */
   RC_REPEATED_CONSTANTS = 1 << 2, /* likewise: a scalar in several registers */
   RC_UNIFORM_VARYINGS = 1 << 3,   /* fragment constants for vertex slots */
   RC_SPARE_VARYINGS = 1 << 4,     /* fragment constants for varyings */
   RC_HOISTING = 1 << 5,           /* vertex slots for fragment slots */
   RC_SHORT_VERTEX_STAGE = 1 << 6, /* fragment slots for vertex slots */
   RC_OPTIONAL_UNROLLING = 1 << 7, /* slots for clocks */
   RC_OPTIONAL_LOOPS = 1 << 8,     /* hardware loops for slots */
   RC_MOST_SPARE_VARYINGS = 1 << 9, /* as RC_SPARE_VARYINGS, for all but one */
};

/* A loop with more iterations than the chip seems to have room for. */
struct rc_long_loop {
   source_loc loc;
   unsigned iterations, room;
};

/* The pipeline's state for one stage. */
struct rc_shader {
   nir_shader *nir; /* NULL if the program lacks the stage */
   nir_options options;

   uint32_t forgone; /* enum rc_tradeoff: those that must not be made */
   uint32_t made;    /* those that were */
   unsigned num_preshader_ops;

   struct rc_long_loop long_loop;
};

/* Why an attempt failed. */
struct rc_refusal {
   const char *reason; /* NULL if it has not */
   const char *advice; /* may be NULL */
   gl_shader_stage stage;
   source_loc loc;
   bool logged; /* NIR has reported it already */
};

struct rc_compiler {
   struct arena *arena;
   struct diag_log *log;
   const struct rc_request *request;
   const struct r300_chip *chip;
   uint32_t features;

   struct rc_shader shaders[MESA_SHADER_STAGES];
   struct rc_varyings varyings;
   struct rc_fs_inputs fs_inputs;
   struct rc_preshader *preshader;

   struct rc_program *program;
   struct rc_refusal refusal;
};

void rc_compiler_init(struct rc_compiler *c, struct arena *arena,
                      struct diag_log *log, const struct rc_request *request,
                      const uint32_t forgone[MESA_SHADER_STAGES]);

/* Stops the attempt after the running pass. The first reason stands. */
void rc_refuse(struct rc_compiler *c, const struct rc_shader *shader,
               source_loc loc, const char *reason, const char *advice);

void rc_refuse_usage(struct rc_compiler *c, const struct rc_shader *shader,
                     source_loc loc, enum rc_resource resource,
                     struct rc_usage usage);

/* Makes the refusal final. */
void rc_log_refusal(struct rc_compiler *c);

/* Flattens and unrolls the nodes that ask for it. */
void rc_rebuild(struct rc_compiler *c, struct rc_shader *shader);

/* The varyings that are read; with no fragment shader, all that could be. */
struct rc_reads rc_live_varyings(const struct rc_compiler *c);

/* A slot does about four scalar operations, as most pair up into MADs. */
static inline unsigned
rc_estimate_slots(const nir_cost *cost)
{
   return DIV_ROUND_UP(cost->alu, 4) + cost->tex + cost->derivatives +
          cost->kills;
}

static inline gl_shader_stage
rc_stage_of(const struct rc_compiler *c, const struct rc_shader *shader)
{
   return shader - c->shaders;
}

/* Whether the stage runs on the CPU. */
static inline bool
rc_is_software(const struct rc_compiler *c, const struct rc_shader *shader)
{
   return rc_stage_of(c, shader) == MESA_SHADER_VERTEX &&
          !r300_has_vertex_unit(c->chip);
}

static inline bool
rc_is_over(struct rc_usage usage)
{
   return usage.limit && usage.used > usage.limit;
}

static inline bool
rc_may(const struct rc_shader *shader, enum rc_tradeoff tradeoff)
{
   return !(shader->forgone & tradeoff);
}

static inline bool
rc_has_preshader(const struct rc_compiler *c, const struct rc_shader *shader)
{
   return !c->request->options->no_preshader && rc_may(shader, RC_PRESHADER);
}

static inline bool
rc_loop_is_bounded(const nir_loop *loop)
{
   return loop->info.trips == nir_trips_exact ||
          loop->info.trips == nir_trips_bounded;
}

/* Reads a field of the key, and records that the variant depends on it. */
#define rc_key_field(c, field) \
   ((c)->program->key_mask.field = UINT8_MAX, (c)->request->key.field)

/* Every pass has this form. Those that change both stages run as passes of the
 * stage that they are mostly about.
 */
typedef void rc_pass(struct rc_compiler *c, struct rc_shader *shader);

rc_pass rc_optimize, rc_speculate_lookups, rc_settle_loops, rc_flatten_branches,
   rc_lower_discard, rc_complete_colors, rc_lower_textures,
   rc_lower_builtin_inputs, rc_lower_indexing, rc_lower_integers,
   rc_compose_linear_maps, rc_reassociate, rc_hoist_affine, rc_hoist_uniforms,
   rc_remove_unused_outputs, rc_pack_varyings, rc_pack_attributes, rc_lower_alu,
   rc_extract_preshader, rc_emit;

/* Refuses a finished program that breaks a rule of the silicon. */
void rc_check_legality(struct rc_compiler *c);

/* Fills in program->deciding_uniforms for the stage that was refused. */
void rc_find_deciding_uniforms(struct rc_compiler *c);
