/* SPDX-License-Identifier: MIT */

/* Blending, on the four components of a colour buffer. The last is "alpha",
 * whatever it holds.
 */

#pragma once

#include "sim_context.h"
#include "sim_format.h"

struct sim_blend {
   bool enabled, reads_destination;
   struct r300_rb3d_blendcntl equations[2]; /* for colour, and for alpha */
   float constant[4];
};

void sim_blend_decode(struct sim_context *ctx, const struct sim_format *format,
                      struct sim_blend *blend);

void sim_blend(const struct sim_blend *blend, const struct lanes src[4],
               const struct lanes dst[4], struct lanes result[restrict 4]);
