/* SPDX-License-Identifier: MIT */

#pragma once

#include "compiler/glsl/lower/glsl_lower.h"

static inline struct glsl_context
test_context(struct arena *arena)
{
   struct diag_log *log = arena_new(arena, struct diag_log);

   log->arena = arena;
   return (struct glsl_context){
      .arena = arena,
      .log = log,
      .options = arena_new(arena, struct driconf),
      .caps.shader_texture_lod = true,
   };
}

/* One GLSL 1.20 shader by itself. NULL if it has errors. */
static inline struct glsl_program *
test_link(const struct glsl_context *ctx, gl_shader_stage stage,
          const char *text)
{
   struct glsl_source source = {
      .stage = stage,
      .text = diag_add_source(ctx->log, "in", text, strlen(text)),
      .default_version = 120,
   };
   struct glsl_shader *shader = glsl_compile(ctx, &source);

   return shader ? glsl_link(ctx, &shader, 1) : NULL;
}
