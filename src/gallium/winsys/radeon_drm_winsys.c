/* SPDX-License-Identifier: MIT */

/* Submits streams to the kernel's radeon driver. */

#include <errno.h>
#include <fcntl.h>
#include <radeon_drm.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xf86drm.h>

#include "gallium/winsys/radeon_winsys.h"

#define BO_ALIGNMENT 4096

struct drm_winsys {
   struct radeon_winsys base;
   int fd;
};

struct drm_bo {
   struct radeon_bo base;
   uint32_t handle, domain;
};

static int
device_fd(struct radeon_winsys *ws)
{
   return container_of(ws, struct drm_winsys, base)->fd;
}

static struct drm_bo *
drm_bo(struct radeon_bo *bo)
{
   return container_of(bo, struct drm_bo, base);
}

static void *
map_handle(int fd, uint32_t handle, size_t size)
{
   struct drm_radeon_gem_mmap args = {.handle = handle, .size = size};

   if (drmCommandWriteRead(fd, DRM_RADEON_GEM_MMAP, &args, sizeof(args)))
      return MAP_FAILED;
   return mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd,
               args.addr_ptr);
}

static struct radeon_bo *
drm_bo_create(struct radeon_winsys *ws, size_t size, enum radeon_domain domain)
{
   int fd = device_fd(ws);
   struct drm_radeon_gem_create args = {
      .size = size,
      .alignment = BO_ALIGNMENT,
      .initial_domain = domain == RADEON_DOMAIN_VRAM ? RADEON_GEM_DOMAIN_VRAM
                                                     : RADEON_GEM_DOMAIN_GTT,
   };
   if (drmCommandWriteRead(fd, DRM_RADEON_GEM_CREATE, &args, sizeof(args)))
      return NULL;

   struct drm_bo *bo = malloc(sizeof(*bo));
   void *map = bo ? map_handle(fd, args.handle, size) : MAP_FAILED;
   if (map == MAP_FAILED) {
      drmCloseBufferHandle(fd, args.handle);
      free(bo);
      return NULL;
   }

   /* The kernel does not clear video memory. */
   memset(map, 0, size);
   *bo = (struct drm_bo){{ws, map, size, 1}, args.handle, args.initial_domain};
   return &bo->base;
}

static void
drm_bo_destroy(struct radeon_bo *bo)
{
   munmap(bo->map, bo->size);
   drmCloseBufferHandle(device_fd(bo->ws), drm_bo(bo)->handle);
   free(drm_bo(bo));
}

/* libdrm returns a negated errno. */
static bool
check_result(int result, const char *what, char error[RADEON_ERROR_SIZE])
{
   if (result) {
      snprintf(error, RADEON_ERROR_SIZE, "%s: %s; dmesg may say more", what,
               strerror(-result));
   }
   return !result;
}

static bool
drm_bo_wait(struct radeon_bo *bo, char error[RADEON_ERROR_SIZE])
{
   struct drm_radeon_gem_wait_idle args = {.handle = drm_bo(bo)->handle};
   int result;

   /* The kernel gives up after a while, even on a card that is just slow. */
   do {
      result = drmCommandWrite(device_fd(bo->ws), DRM_RADEON_GEM_WAIT_IDLE,
                               &args, sizeof(args));
   } while (result == -EBUSY);
   return check_result(result, "waiting for the card failed", error);
}

static bool
drm_submit(struct radeon_winsys *ws, const struct radeon_submission *submission,
           char error[RADEON_ERROR_SIZE])
{
   const uint32_t flags[] = {RADEON_CS_KEEP_TILING_FLAGS, RADEON_CS_RING_GFX};
   struct drm_radeon_cs_reloc relocs[RADEON_MAX_RELOCS];

   for (unsigned i = 0; i < submission->num_relocs; i++) {
      const struct drm_bo *bo = drm_bo(submission->relocs[i].bo);
      relocs[i] = (struct drm_radeon_cs_reloc){
         .handle = bo->handle,
         .read_domains = bo->domain,
         .write_domain = submission->relocs[i].is_written ? bo->domain : 0,
      };
   }

   const struct drm_radeon_cs_chunk chunks[] = {
      {RADEON_CHUNK_ID_IB, submission->num_words, (uintptr_t)submission->words},
      {RADEON_CHUNK_ID_RELOCS, submission->num_relocs * sizeof(*relocs) / 4,
       (uintptr_t)relocs},
      {RADEON_CHUNK_ID_FLAGS, ARRAY_SIZE(flags), (uintptr_t)flags},
   };
   const uint64_t pointers[] = {(uintptr_t)&chunks[0], (uintptr_t)&chunks[1],
                                (uintptr_t)&chunks[2]};
   struct drm_radeon_cs args = {
      .num_chunks = ARRAY_SIZE(pointers),
      .chunks = (uintptr_t)pointers,
   };

   int result =
      drmCommandWriteRead(device_fd(ws), DRM_RADEON_CS, &args, sizeof(args));
   return check_result(result, "the kernel refused a command stream", error);
}

static void
drm_destroy(struct radeon_winsys *ws)
{
   close(device_fd(ws));
   free(container_of(ws, struct drm_winsys, base));
}

static const struct r300_chip *
identify_chip(int fd)
{
   drmVersion *version = drmGetVersion(fd);
   bool is_radeon = version && !strcmp(version->name, "radeon");
   uint32_t pci_id = 0;
   struct drm_radeon_info args = {
      .request = RADEON_INFO_DEVICE_ID,
      .value = (uintptr_t)&pci_id,
   };

   drmFreeVersion(version);
   if (!is_radeon ||
       drmCommandWriteRead(fd, DRM_RADEON_INFO, &args, sizeof(args)))
      return NULL;
   return r300_chip_by_pci_id(pci_id);
}

struct radeon_winsys *
r300_drm_winsys_create(const char *node)
{
   int fd = open(node, O_RDWR | O_CLOEXEC);
   if (fd < 0)
      return NULL;

   const struct r300_chip *chip = identify_chip(fd);
   struct drm_winsys *ws = chip ? malloc(sizeof(*ws)) : NULL;
   if (!ws) {
      close(fd);
      errno = chip ? ENOMEM : ENODEV;
      return NULL;
   }

   ws->fd = fd;
   ws->base = (struct radeon_winsys){
      .chip = chip,
      .destroy = drm_destroy,
      .bo_create = drm_bo_create,
      .bo_destroy = drm_bo_destroy,
      .bo_wait = drm_bo_wait,
      .submit = drm_submit,
   };
   return &ws->base;
}
