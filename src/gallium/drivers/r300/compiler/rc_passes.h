/* SPDX-License-Identifier: MIT */

/* radeon_compiler's passes by name, for `r300c opt` and tests. Calls and
 * variables are lowered first.
 */

#pragma once

#include "compiler/nir/nir_passes.h"

#include "radeon_compiler.h"

extern const nir_pass rc_passes[];

/* The passes' arguments are gen=300, 400 or 500; the options proven_only,
 * no_preshader, max_loop_iterations and glsl_zero_derivatives; and the key's
 * two_sided, flat_shade, points, clip_planes and, for sampler 0,
 * wrap_s, wrap_t, wrap_r and padded. The request points at `options`.
 */
void rc_request_from_arguments(struct rc_request *request,
                               struct driconf *options, const char *arguments);
