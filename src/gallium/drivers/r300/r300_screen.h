/* SPDX-License-Identifier: MIT */

#pragma once

#include "r300_public.h"

struct r300_screen {
   struct pipe_screen base;
   struct radeon_winsys *ws;
   struct driconf options;
};

static inline struct r300_screen *
r300_screen(struct pipe_screen *screen)
{
   return container_of(screen, struct r300_screen, base);
}
