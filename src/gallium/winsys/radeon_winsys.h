/* SPDX-License-Identifier: MIT */

/* Where command streams go: the simulator, or the kernel. A winsys may be used
 * from several threads.
 */

#pragma once

#include <stdatomic.h>

#include "amd/r300/r300_chip.h"

enum radeon_domain {
   RADEON_DOMAIN_GTT,  /* system memory, for what the CPU writes often */
   RADEON_DOMAIN_VRAM, /* the card's own */
};

/* A buffer object. It is always mapped, and starts out as zeros. */
struct radeon_bo {
   struct radeon_winsys *ws;
   uint8_t *map;
   size_t size;
   atomic_uint references;
};

struct radeon_reloc {
   struct radeon_bo *bo;
   bool is_written;
};

#define RADEON_MAX_RELOCS 256
#define RADEON_ERROR_SIZE 512

struct radeon_submission {
   const uint32_t *words;
   unsigned num_words;
   const struct radeon_reloc *relocs;
   unsigned num_relocs;
};

/* Where a function fails, it puts the reason in `error`. */
struct radeon_winsys {
   const struct r300_chip *chip;

   void (*destroy)(struct radeon_winsys *ws);

   /* Gives one reference, or NULL. */
   struct radeon_bo *(*bo_create)(struct radeon_winsys *ws, size_t size,
                                  enum radeon_domain domain);
   void (*bo_destroy)(struct radeon_bo *bo);
   /* Until the submitted streams are done with the buffer. */
   bool (*bo_wait)(struct radeon_bo *bo, char error[RADEON_ERROR_SIZE]);

   bool (*submit)(struct radeon_winsys *ws,
                  const struct radeon_submission *submission,
                  char error[RADEON_ERROR_SIZE]);
};

static inline struct radeon_bo *
radeon_bo_ref(struct radeon_bo *bo)
{
   bo->references++;
   return bo;
}

static inline void
radeon_bo_unref(struct radeon_bo *bo)
{
   if (bo && --bo->references == 0)
      bo->ws->bo_destroy(bo);
}

/* The simulator, in this process and strict. NULL if memory runs out. */
struct radeon_winsys *r300_sim_winsys_create(const struct r300_chip *chip);

/* A card, through a node such as /dev/dri/renderD128. Returns NULL and sets
 * errno on failure: ENODEV if the node is not that of a supported chip.
 */
struct radeon_winsys *r300_drm_winsys_create(const char *node);
