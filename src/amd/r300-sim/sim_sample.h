/* SPDX-License-Identifier: MIT */

/* Texture lookups: the level of detail, wrapping and filtering. */

#pragma once

#include "sim_texture.h"

struct sim_lookup {
   enum r300_tex_op op;
   bool unscaled;   /* the coordinates are in texels */
   lane_mask lanes; /* the others get no particular value */
   const struct lanes *coord[4];
   const struct lanes *gradient[2][4]; /* for R300_TEX_DXDY */
};

void sim_sample(const struct sim_texture *texture,
                const struct sim_lookup *lookup, struct lanes rgba[4]);
