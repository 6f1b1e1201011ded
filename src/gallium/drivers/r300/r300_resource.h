/* SPDX-License-Identifier: MIT */

/* Buffers and textures. Every image is linear: the order of bytes in a tiled
 * one is something that no simulator has been able to check.
 */

#pragma once

#include "r300_format.h"
#include "r300_screen.h"

#define R300_MAX_LEVELS 13
#define R300_MAX_RESOURCE_SIZE (1u << 29)

struct r300_level {
   unsigned size[3]; /* as stored: a 3D texture is padded to powers of two */
   unsigned offset, stride, layer_stride; /* in bytes */
   unsigned num_layers;
};

struct r300_resource {
   struct pipe_resource base;
   const struct r300_format *format;
   struct radeon_bo *bo;
   struct r300_level levels[R300_MAX_LEVELS];
   bool is_padded, has_stale_padding;
};

static inline struct r300_resource *
r300_resource(struct pipe_resource *resource)
{
   return container_of(resource, struct r300_resource, base);
}

static inline unsigned
r300_minify(unsigned size, unsigned level)
{
   return MAX2(size >> level, 1);
}

struct pipe_resource *r300_resource_create(struct pipe_screen *screen,
                                           const struct pipe_resource *templ);
void r300_resource_destroy(struct pipe_screen *screen,
                           struct pipe_resource *resource);

/* Repeats the edge texels into the padding, where filtering can reach. */
void r300_resource_fill_padding(struct r300_resource *resource);
