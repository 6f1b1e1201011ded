/* SPDX-License-Identifier: MIT */

/* A colour or depth buffer. */

#pragma once

#include "sim_context.h"
#include "sim_raster.h"

#define SIM_SURFACE_ALIGNMENT 32

struct sim_surface {
   uint8_t *data;
   size_t pitch, bytes; /* for a row, in pixels; and for a pixel */
};

/* Checks the kernel's rule that the buffer has whole rows as far as the
 * scissor's last, and that the pixels inside the scissor exist.
 */
static inline struct sim_surface
sim_surface_bind(struct sim_context *ctx, unsigned offset_reg, unsigned pitch,
                 unsigned bytes, const struct sim_rectangle *scissor)
{
   uint64_t pixels =
      (uint64_t)scissor->y1 * pitch + MAX2(pitch, scissor->x1 + 1u);
   uint32_t offset = r300_shadow_reg(&ctx->shadow, offset_reg);
   uint8_t *data = sim_memory(ctx, offset_reg, offset, pixels * bytes);

   if (offset % SIM_SURFACE_ALIGNMENT)
      sim_unmodelled(ctx, offset_reg);
   return (struct sim_surface){data, pitch, bytes};
}

static inline uint8_t *
sim_surface_pixel(const struct sim_surface *surface,
                  const struct sim_batch *batch, unsigned lane)
{
   return surface->data +
          (batch->y[lane] * surface->pitch + batch->x[lane]) * surface->bytes;
}
