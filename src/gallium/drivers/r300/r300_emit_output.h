/* SPDX-License-Identifier: MIT */

/* The registers of everything after the fragment program. */

#pragma once

#include "r300_context.h"

void r300_emit_framebuffer(struct r300_context *r300);
void r300_emit_scissor(struct r300_context *r300);
void r300_emit_color_output(struct r300_context *r300);
void r300_emit_depth_stencil_alpha(struct r300_context *r300);
