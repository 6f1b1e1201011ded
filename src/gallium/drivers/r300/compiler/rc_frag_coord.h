/* SPDX-License-Identifier: MIT */

/* gl_FragCoord, made of varyings and state. */

#pragma once

#include "rc_compiler.h"

struct rc_frag_coord {
   struct rc_compiler *c;
   struct rc_outputs *vs; /* NULL if there is no vertex shader */
   bool snap;             /* x and y must be the pixel's centre exactly */
};

struct rc_frag_coord rc_plan_frag_coord(struct rc_compiler *c,
                                        struct rc_outputs *vs);

/* Emits a component in the fragment shader, and the outputs that it needs. */
nir_def *rc_build_frag_coord(const struct rc_frag_coord *plan, nir_builder *b,
                             unsigned component);
