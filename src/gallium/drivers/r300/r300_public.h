/* SPDX-License-Identifier: MIT */

#pragma once

#include "gallium/winsys/radeon_winsys.h"
#include "pipe/p_screen.h"
#include "util/driconf.h"

/* The screen takes over the winsys, even if it fails and returns NULL. The
 * options are copied.
 */
struct pipe_screen *r300_screen_create(struct radeon_winsys *ws,
                                       const struct driconf *options);
