/* SPDX-License-Identifier: MIT */

#include "r300_resource.h"

#include <stdlib.h>

#define NUM_CUBE_FACES 6

static bool
is_valid_texture(const struct r300_chip *chip, const struct pipe_resource *t)
{
   unsigned uses =
      r300_format(chip, t->format)->bind & ~PIPE_BIND_VERTEX_BUFFER;
   unsigned limit =
      t->bind & PIPE_BIND_SAMPLER_VIEW ? chip->texture_size : chip->target_size;
   unsigned longest = MAX2(MAX2(t->width0, t->height0), t->depth0);

   return uses && !(t->bind & ~uses) && t->width0 && t->height0 && t->depth0 &&
          longest <= limit && t->last_level < util_last_bit(longest) &&
          (t->target == PIPE_TEXTURE_3D || t->depth0 == 1) &&
          (t->target != PIPE_TEXTURE_1D || t->height0 == 1) &&
          (t->target != PIPE_TEXTURE_CUBE || t->width0 == t->height0);
}

/* The sampler finds each level by itself, so these are its rules. Returns the
 * size of all the levels.
 */
static uint64_t
lay_out_texture(const struct r300_chip *chip, struct r300_resource *texture)
{
   const struct pipe_resource *t = &texture->base;
   const unsigned size0[3] = {t->width0, t->height0, t->depth0};
   bool is_3d = t->target == PIPE_TEXTURE_3D;
   bool is_cube = t->target == PIPE_TEXTURE_CUBE;
   uint64_t total = 0;

   for (unsigned l = 0; l <= t->last_level; l++) {
      struct r300_level *level = &texture->levels[l];
      for (unsigned i = 0; i < 3; i++) {
         unsigned stored = is_3d ? util_next_power_of_two(size0[i]) : size0[i];
         texture->is_padded |= stored != size0[i];
         level->size[i] = r300_minify(stored, l);
      }

      unsigned rows = t->last_level || is_cube
                         ? util_next_power_of_two(level->size[1])
                         : level->size[1];
      level->offset = total;
      level->stride =
         ALIGN_POT(level->size[0] * texture->format->size, chip->row_alignment);
      level->layer_stride = level->stride * rows;
      level->num_layers = is_cube ? NUM_CUBE_FACES : level->size[2];
      total += (uint64_t)level->layer_stride * level->num_layers;
   }
   return total;
}

struct pipe_resource *
r300_resource_create(struct pipe_screen *screen,
                     const struct pipe_resource *templ)
{
   struct radeon_winsys *ws = r300_screen(screen)->ws;
   struct r300_resource layout = {*templ, r300_format(ws->chip, templ->format)};
   bool is_buffer = templ->target == PIPE_BUFFER;

   if (is_buffer ? !templ->width0 || templ->last_level
                 : !is_valid_texture(ws->chip, templ))
      return NULL;

   /* Buffers are read by the dword. */
   uint64_t size = is_buffer ? ALIGN_POT((uint64_t)templ->width0, 4)
                             : lay_out_texture(ws->chip, &layout);
   if (size > R300_MAX_RESOURCE_SIZE)
      return NULL;

   layout.bo = ws->bo_create(
      ws, size, is_buffer ? RADEON_DOMAIN_GTT : RADEON_DOMAIN_VRAM);
   struct r300_resource *resource = layout.bo ? malloc(sizeof(layout)) : NULL;
   if (!resource) {
      radeon_bo_unref(layout.bo);
      return NULL;
   }
   *resource = layout;
   return &resource->base;
}

void
r300_resource_destroy(struct pipe_screen *screen,
                      struct pipe_resource *resource)
{
   radeon_bo_unref(r300_resource(resource)->bo);
   free(r300_resource(resource));
}

/* Copies the last of `count` items to the place after it, if there is one. */
static void
repeat_last(uint8_t *items, unsigned item_size, unsigned count, unsigned room)
{
   if (count < room)
      memcpy(items + count * item_size, items + (count - 1) * item_size,
             item_size);
}

void
r300_resource_fill_padding(struct r300_resource *resource)
{
   const struct pipe_resource *t = &resource->base;

   for (unsigned l = 0; l <= t->last_level; l++) {
      const struct r300_level *level = &resource->levels[l];
      unsigned height = r300_minify(t->height0, l);
      unsigned depth = r300_minify(t->depth0, l);
      uint8_t *image = resource->bo->map + level->offset;

      for (unsigned z = 0; z < depth; z++) {
         uint8_t *slice = image + z * level->layer_stride;
         for (unsigned y = 0; y < height; y++) {
            repeat_last(slice + y * level->stride, resource->format->size,
                        r300_minify(t->width0, l), level->size[0]);
         }
         repeat_last(slice, level->stride, height, level->size[1]);
      }
      repeat_last(image, level->layer_stride, depth, level->size[2]);
   }
   resource->has_stale_padding = false;
}
