/* SPDX-License-Identifier: MIT */

/* Groups a draw's vertices into primitives, flattens their colours and clips
 * them.
 */

#pragma once

#include "sim_vertex.h"

/* Gets a point, a line or a triangle. */
typedef void sim_primitive_func(void *data,
                                const struct sim_vertex *const *vertices,
                                unsigned count);

void sim_assemble(struct sim_vertex_stage *stage, sim_primitive_func *emit,
                  void *data);
