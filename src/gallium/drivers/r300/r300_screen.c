/* SPDX-License-Identifier: MIT */

#include "r300_screen.h"

#include <stdlib.h>

#include "r300_context.h"

static void
r300_screen_destroy(struct pipe_screen *base)
{
   struct r300_screen *screen = r300_screen(base);

   screen->ws->destroy(screen->ws);
   free(screen);
}

static struct pipe_caps
get_caps(const struct r300_chip *chip)
{
   return (struct pipe_caps){
      .derivatives = r300_is_r500(chip),
      .shader_texture_lod = r300_is_r500(chip),
      .max_texture_size = chip->texture_size,
      .max_varyings = R300_MAX_SETS,
      .max_constants[MESA_SHADER_VERTEX] = R300_VS_MAX_CONSTS,
      .max_constants[MESA_SHADER_FRAGMENT] = chip->fs_consts,
   };
}

struct pipe_screen *
r300_screen_create(struct radeon_winsys *ws, const struct driconf *options)
{
   struct r300_screen *screen = malloc(sizeof(*screen));
   if (!screen) {
      ws->destroy(ws);
      return NULL;
   }

   screen->ws = ws;
   screen->options = *options;
   screen->base = (struct pipe_screen){
      .name = ws->chip->name,
      .caps = get_caps(ws->chip),
      .destroy = r300_screen_destroy,
      .context_create = r300_context_create,
      .resource_create = r300_resource_create,
      .resource_destroy = r300_resource_destroy,
   };
   return &screen->base;
}
