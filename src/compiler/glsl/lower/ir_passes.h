/* SPDX-License-Identifier: MIT */

/* The passes over GLSL IR. glsl_passes.c lists them. */

#pragma once

#include "compiler/glsl/ir.h"

void ir_opt_swizzle(const struct glsl_context *ctx,
                    struct glsl_linked_shader *shader);
void ir_analyze_loops(const struct glsl_context *ctx,
                      struct glsl_linked_shader *shader);
