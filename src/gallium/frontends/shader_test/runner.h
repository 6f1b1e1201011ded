/* SPDX-License-Identifier: MIT */

/* Runs piglit's tests on a Gallium driver. */

#pragma once

#include "pipe/p_screen.h"
#include "util/driconf.h"

enum piglit_status {
   PIGLIT_PASS,
   PIGLIT_FAIL,
   PIGLIT_REFUSED, /* a valid program that does not fit the chip */
   PIGLIT_SKIP,    /* it asks for more than the chip has */
};

struct piglit_result {
   enum piglit_status status;
   const char *reason; /* one line; NULL for a pass */

   /* The last picture, if it was asked for and there is one. */
   unsigned width, height;
   uint8_t *rgba; /* bottom row first */
};

struct piglit_request {
   struct pipe_screen *screen;
   const struct driconf *options;
   const char *path; /* a .shader_test, or a .vert or .frag with a [config] */
   bool keep_picture;
};

/* The result is in the arena. */
struct piglit_result piglit_run(struct arena *arena,
                                const struct piglit_request *request);
