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

/* The kernel's rule: the buffer has whole rows as far as the scissor's last. */
static inline struct sim_surface
sim_surface_bind(struct sim_context *ctx, unsigned offset_reg, unsigned pitch,
                 unsigned bytes, const struct sim_rectangle *scissor)
{
   uint32_t offset = r300_shadow_reg(&ctx->shadow, offset_reg);
   uint8_t *data = sim_memory(ctx, offset_reg, offset,
                              (uint64_t)(scissor->y1 + 1) * pitch * bytes);

   if (offset % SIM_SURFACE_ALIGNMENT)
      sim_unmodelled(ctx, offset_reg);
   return (struct sim_surface){data, pitch, bytes};
}

/* Keeps a draw inside the rows. Mesa's split clear of a narrow buffer is not.
 */
static inline void
sim_surface_trim_scissor(struct sim_context *ctx,
                         const struct sim_surface *surface,
                         struct sim_rectangle *scissor)
{
   if (scissor->x1 >= (int)surface->pitch) {
      sim_suspect(ctx, "the scissor reaches column %d of rows of %zu pixels",
                  scissor->x1, surface->pitch);
      scissor->x1 = (int)surface->pitch - 1;
   }
}

static inline uint8_t *
sim_surface_pixel(const struct sim_surface *surface,
                  const struct sim_batch *batch, unsigned lane)
{
   return surface->data +
          (batch->y[lane] * surface->pitch + batch->x[lane]) * surface->bytes;
}
