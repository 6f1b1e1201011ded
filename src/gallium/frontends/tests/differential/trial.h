/* SPDX-License-Identifier: MIT */

/* Draws one random program twice: through the driver, and on the interpreter
 * from NIR that no pass has touched.
 */

#pragma once

#include "gallium/frontends/tests/differential/random_program.h"
#include "pipe/p_screen.h"
#include "util/driconf.h"

enum verdict {
   VERDICT_SAME,
   VERDICT_REFUSED, /* it does not fit the chip */
   VERDICT_INVALID, /* the program is at fault, or else the front end */
   VERDICT_DIFFERENT,
   NUM_VERDICTS,
};

struct trial {
   struct pipe_screen *screen;
   const struct driconf *options;
   const struct random_shader *shaders;
   uint64_t seed; /* of the attributes and uniforms */
};

/* For any verdict but the first, *reason says more; it is in the arena. */
enum verdict run_trial(struct arena *arena, const struct trial *trial,
                       const char **reason);
