/* SPDX-License-Identifier: MIT */

/* Counts on the CPU how long a shader's loops run for given uniforms, so that
 * a driver can tell before a draw whether R500's cap would cut one short.
 */

#pragma once

#include "util/arena.h"

#include "rc_key.h"

struct nir_shader;
struct rc_loop_counter;

/* Passes of all the loops of one vertex or fragment. */
#define RC_MAX_COUNTED_PASSES 4194304

/* The shader is as glsl_to_nir made it. NULL if it is past NIR's limits. */
struct rc_loop_counter *rc_loop_counter_create(struct arena *arena,
                                               const struct nir_shader *shader);

/* If the uniforms have a loop make more than `cap` trips, fills in a bound for
 * each loop that they decide. Returns NULL, or the reason why it cannot.
 * Allocates nothing.
 */
const char *rc_bound_loops(struct rc_loop_counter *counter,
                           const float *uniforms, unsigned cap,
                           struct rc_loop_bound bounds[RC_MAX_LOOP_BOUNDS]);
