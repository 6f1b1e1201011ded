/* SPDX-License-Identifier: MIT */

/* A device: what it can do, and the memory that it owns. */

#pragma once

#include "pipe/p_state.h"

struct pipe_caps {
   bool derivatives;
   bool shader_texture_lod;
   unsigned max_texture_size;
   unsigned max_varyings; /* vec4 */
   unsigned max_constants[MESA_SHADER_STAGES];
};

struct pipe_screen {
   const char *name;
   struct pipe_caps caps;

   void (*destroy)(struct pipe_screen *screen);

   /* These two return NULL on failure. */
   struct pipe_context *(*context_create)(struct pipe_screen *screen);
   struct pipe_resource *(*resource_create)(struct pipe_screen *screen,
                                            const struct pipe_resource *templ);

   /* Commands already queued may still use the resource. */
   void (*resource_destroy)(struct pipe_screen *screen,
                            struct pipe_resource *resource);
};
