/* SPDX-License-Identifier: MIT */

/* Texture units: what the sampler does itself, and what it leaves to the
 * fragment program.
 */

#pragma once

#include "r300_context.h"

struct rc_sampler_key r300_sampler_key(const struct r300_context *r300,
                                       unsigned n);

/* For unit n, which the variant reads. Also fills in its part of rc_state. */
enum pipe_error r300_validate_texture(struct r300_context *r300, unsigned n);

void r300_emit_textures(struct r300_context *r300);
