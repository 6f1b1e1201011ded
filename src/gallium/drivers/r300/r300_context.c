/* SPDX-License-Identifier: MIT */

#include "r300_context.h"

#include <stdio.h>
#include <stdlib.h>

#include "r300_draw.h"

/* One row of any texture. */
#define ZEROS_SIZE 64

enum pipe_error
r300_fail(struct r300_context *r300, enum pipe_error error, const char *format,
          ...)
{
   va_list args;

   va_start(args, format);
   vsnprintf(r300->error, sizeof(r300->error), format, args);
   va_end(args);
   return error;
}

enum pipe_error
r300_out_of_memory(struct r300_context *r300)
{
   return r300_fail(r300, PIPE_ERROR_OUT_OF_MEMORY, "out of memory");
}

static const char *
r300_get_error_message(struct pipe_context *pipe)
{
   return r300_context(pipe)->error;
}

enum pipe_error
r300_flush(struct pipe_context *pipe)
{
   struct r300_context *r300 = r300_context(pipe);

   /* Other programs may use the chip before the next stream. */
   r300->dirty = R300_DIRTY_ALL;
   return r300_cs_submit(&r300->cs, r300->ws, r300->error) ? PIPE_OK
                                                           : PIPE_ERROR_DEVICE;
}

enum pipe_error
r300_wait_for_resource(struct r300_context *r300,
                       const struct r300_resource *resource)
{
   if (r300_cs_uses(&r300->cs, resource->bo) &&
       r300_flush(&r300->base) != PIPE_OK)
      return PIPE_ERROR_DEVICE;
   return r300->ws->bo_wait(resource->bo, r300->error) ? PIPE_OK
                                                       : PIPE_ERROR_DEVICE;
}

static enum pipe_error
r300_transfer_map(struct pipe_context *pipe, struct pipe_resource *base,
                  unsigned level, struct pipe_transfer *transfer)
{
   struct r300_context *r300 = r300_context(pipe);
   struct r300_resource *resource = r300_resource(base);

   if (level > base->last_level)
      return r300_fail(r300, PIPE_ERROR_BAD_INPUT, "there is no level %u",
                       level);
   if (r300_wait_for_resource(r300, resource) != PIPE_OK)
      return PIPE_ERROR_DEVICE;

   resource->has_stale_padding = resource->is_padded;
   r300->dirty |= R300_DIRTY_TEXTURES;
   *transfer = (struct pipe_transfer){
      .data = resource->bo->map + resource->levels[level].offset,
      .stride = resource->levels[level].stride,
      .layer_stride = resource->levels[level].layer_stride,
   };
   return PIPE_OK;
}

static enum pipe_error
r300_link_shaders(struct pipe_context *pipe, void *vs, void *fs)
{
   return r300_precompile(r300_context(pipe), vs, fs);
}

/* Commands that were never flushed are dropped. */
static void
r300_context_destroy(struct pipe_context *pipe)
{
   struct r300_context *r300 = r300_context(pipe);

   r300_cs_reset(&r300->cs);
   r300_forget_shader(r300, NULL);
   arena_finish(&r300->arena);
   radeon_bo_unref(r300->zeros);
   radeon_bo_unref(r300->vertex_uploader.bo);
   radeon_bo_unref(r300->index_uploader.bo);
   free(r300);
}

struct pipe_context *
r300_context_create(struct pipe_screen *screen)
{
   struct radeon_winsys *ws = r300_screen(screen)->ws;
   struct r300_context *r300 = malloc(sizeof(*r300));
   if (!r300)
      return NULL;

   memset(r300, 0, offsetof(struct r300_context, cs));
   r300_cs_init(&r300->cs);
   r300->chip = ws->chip;
   r300->options = &r300_screen(screen)->options;
   r300->ws = ws;
   r300->dirty = R300_DIRTY_ALL;
   r300->base = (struct pipe_context){
      .screen = screen,
      .destroy = r300_context_destroy,
      .link_shaders = r300_link_shaders,
      .clear = r300_clear,
      .draw_vbo = r300_draw_vbo,
      .flush = r300_flush,
      .transfer_map = r300_transfer_map,
      .get_error_message = r300_get_error_message,
   };
   r300_init_state_functions(&r300->base);

   r300->zeros = ws->bo_create(ws, ZEROS_SIZE, RADEON_DOMAIN_GTT);
   if (!r300->zeros) {
      r300_context_destroy(&r300->base);
      return NULL;
   }
   return &r300->base;
}
