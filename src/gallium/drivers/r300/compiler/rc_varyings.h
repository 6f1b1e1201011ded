/* SPDX-License-Identifier: MIT */

/* What passes from the vertex stage to the fragment stage, and where. */

#pragma once

#include "compiler/nir/nir_builder.h"
#include "compiler/nir/nir_passes.h"

#include "rc_backend.h"

/* The locations of the varyings that the compiler adds. */
enum {
   RC_VARYING_WINDOW_POS = VARYING_SLOT_PRIVATE0,
   RC_VARYING_CLIP_DIST, /* two locations */
   RC_VARYING_EXTRAS = RC_VARYING_CLIP_DIST + 2,
   RC_VARYING_HOISTED, /* and all that follow */
};

/* The components of RC_VARYING_EXTRAS. */
enum {
   RC_SLOT_POINT_SIZE = RC_VARYING_EXTRAS * 4,
   RC_SLOT_FRONT_ALPHA,
   RC_SLOT_BACK_ALPHA,
};

struct rc_varyings {
   /* Decided by rc_lower_builtin_inputs(). */
   bool back_colors; /* the hardware picks a side */
   bool sprite;      /* it generates gl_PointCoord */

   /* Decided by rc_pack_varyings(). A sprite has set 0. */
   bool point_size;
   bool face;
   uint8_t num_colors, num_sets;
   uint8_t set_size[R300_MAX_SETS];
};

static inline bool
rc_is_color_slot(unsigned slot)
{
   return slot / 4 == VARYING_SLOT_COL0 || slot / 4 == VARYING_SLOT_COL1;
}

/* The back colour that goes with a slot of a front colour. */
static inline unsigned
rc_back_slot(unsigned slot)
{
   return slot + (VARYING_SLOT_BFC0 - VARYING_SLOT_COL0) * 4;
}

/* The vertex output register of a colour (2 and 3 are the back), or a set. */
static inline unsigned
rc_color_register(const struct rc_varyings *varyings, unsigned color)
{
   return 1 + varyings->point_size + color;
}

static inline unsigned
rc_set_register(const struct rc_varyings *varyings, unsigned set)
{
   unsigned colors = varyings->back_colors ? 4 : varyings->num_colors;
   return rc_color_register(varyings, colors) + set - varyings->sprite;
}

/* The slots that a fragment shader reads. */
struct rc_reads {
   BITSET_WORD slots[BITSET_WORDS(NIR_MAX_IO_SLOTS)];
};

/* A bit for each component of a location that is read. */
static inline unsigned
rc_read_mask(const struct rc_reads *reads, unsigned location)
{
   return reads->slots[location / 8] >> (location % 8 * 4) & 0xf;
}

/* A shader's outputs, with a builder at its end to compute more. */
struct rc_outputs {
   nir_builder b;
   BITSET_WORD stored[BITSET_WORDS(NIR_MAX_IO_SLOTS)];
   nir_instr *stores[NIR_MAX_IO_SLOTS]; /* valid where `stored` says so */
};

void rc_outputs_init(struct rc_outputs *outputs, nir_shader *shader);

/* NULL if the output is not stored. */
static inline nir_instr *
rc_output_store(const struct rc_outputs *outputs, unsigned slot)
{
   return BITSET_TEST(outputs->stored, slot) ? outputs->stores[slot] : NULL;
}

/* NULL if the output is never given a value. */
nir_def *rc_output(const struct rc_outputs *outputs, unsigned slot);

/* The same, but the value of an unset output is that of (0, 0, 0, 1). */
nir_def *rc_output_or_default(struct rc_outputs *outputs, unsigned slot);

void rc_set_output(struct rc_outputs *outputs, unsigned slot, nir_def *value);

/* The registers that take the packed varyings to the back end's temporaries. */
void rc_route_varyings(const struct r300_chip *chip,
                       const struct rc_varyings *varyings,
                       const struct rc_fs_inputs *inputs,
                       struct r300_routing *routing);
