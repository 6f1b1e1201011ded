/* SPDX-License-Identifier: MIT */

#pragma once

/* By columns, as OpenGL stores them. */
struct gl_matrix {
   float m[4][4];
};

extern const struct gl_matrix gl_identity;

/* The bounds are left, right, bottom, top, near and far. */
struct gl_matrix gl_ortho(const float bounds[6]);
struct gl_matrix gl_frustum(const float bounds[6]);

struct gl_matrix gl_transpose(struct gl_matrix matrix);
struct gl_matrix gl_inverse(struct gl_matrix matrix);
