/* SPDX-License-Identifier: MIT */

/* As much of the kernel's radeon driver as the winsys uses, to be preloaded
 * behind libr300-sim-preload.so, which does the drawing.
 *
 * The device node is a plain file. It starts with a line "DRIVER PCI_ID FAULT",
 * where the fault is create, map, wait, submit or none. Buffers follow.
 */

#include <errno.h>
#include <pthread.h>
#include <radeon_drm.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "util/macros.h"

#define MAX_HANDLES 4096

struct node {
   char driver[16], pci_id[16], fault[16];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct buffer {
   uint64_t offset, size; /* the size is 0 if the handle is free */
   bool is_busy;
} buffers[MAX_HANDLES];

static struct buffer *
find_buffer(uint32_t handle)
{
   return handle < MAX_HANDLES && buffers[handle].size ? &buffers[handle]
                                                       : NULL;
}

static void
copy_string(char *to, __kernel_size_t *length, const char *from)
{
   if (to)
      strncpy(to, from, *length);
   *length = strlen(from);
}

static int
get_version(const struct node *node, struct drm_version *version)
{
   copy_string(version->name, &version->name_len, node->driver);
   copy_string(version->date, &version->date_len, "0");
   copy_string(version->desc, &version->desc_len, "fake");
   return 0;
}

static int
get_info(const struct node *node, const struct drm_radeon_info *info)
{
   if (info->request != RADEON_INFO_DEVICE_ID)
      return EINVAL;
   *(uint32_t *)(uintptr_t)info->value = strtoul(node->pci_id, NULL, 0);
   return 0;
}

static int
create_buffer(int fd, struct drm_radeon_gem_create *create)
{
   uint64_t offset =
      ALIGN_POT((uint64_t)lseek(fd, 0, SEEK_END), (uint64_t)getpagesize());

   for (create->handle = 1; find_buffer(create->handle);)
      create->handle++;
   if (create->handle == MAX_HANDLES || ftruncate(fd, offset + create->size))
      return ENOMEM;
   buffers[create->handle] = (struct buffer){offset, create->size};
   return 0;
}

static int
map_buffer(struct drm_radeon_gem_mmap *map)
{
   const struct buffer *buffer = find_buffer(map->handle);

   if (!buffer || map->size > buffer->size)
      return ENOENT;
   map->addr_ptr = buffer->offset;
   return 0;
}

static int
close_buffer(const struct drm_gem_close *args)
{
   if (!find_buffer(args->handle))
      return EINVAL;
   buffers[args->handle].size = 0;
   return 0;
}

/* The first wait after a stream times out, as on a slow card. */
static int
wait_for_buffer(const struct drm_radeon_gem_wait_idle *args)
{
   struct buffer *buffer = find_buffer(args->handle);
   if (!buffer)
      return ENOENT;

   bool was_busy = buffer->is_busy;
   buffer->is_busy = false;
   return was_busy ? EBUSY : 0;
}

static int
use_buffers(const struct drm_radeon_cs_chunk *chunk)
{
   const struct drm_radeon_cs_reloc *relocs =
      (void *)(uintptr_t)chunk->chunk_data;

   for (size_t i = 0; i < chunk->length_dw / (sizeof(*relocs) / 4); i++) {
      struct buffer *buffer = find_buffer(relocs[i].handle);

      if (!buffer || !(relocs[i].read_domains | relocs[i].write_domain))
         return EINVAL;
      buffer->is_busy = true;
   }
   return 0;
}

static int
submit(const struct drm_radeon_cs *cs)
{
   const uint64_t *chunks = (void *)(uintptr_t)cs->chunks;

   for (unsigned i = 0; i < cs->num_chunks; i++) {
      const struct drm_radeon_cs_chunk *chunk = (void *)(uintptr_t)chunks[i];
      if (chunk->chunk_id == RADEON_CHUNK_ID_RELOCS)
         return use_buffers(chunk);
   }
   return EINVAL;
}

/* Returns an errno. */
static int
serve(int fd, uint32_t request, void *argument)
{
   char line[64] = {0};
   struct node node;

   if (pread(fd, line, sizeof(line) - 1, 0) < 0 ||
       sscanf(line, "%15s %15s %15s", node.driver, node.pci_id, node.fault) !=
          3)
      return ENOTTY;

   switch (request) {
   case DRM_IOCTL_VERSION:
      return get_version(&node, argument);
   case DRM_IOCTL_RADEON_INFO:
      return get_info(&node, argument);
   case DRM_IOCTL_RADEON_GEM_CREATE:
      return strcmp(node.fault, "create") ? create_buffer(fd, argument)
                                          : ENOMEM;
   case DRM_IOCTL_RADEON_GEM_MMAP:
      return strcmp(node.fault, "map") ? map_buffer(argument) : ENOMEM;
   case DRM_IOCTL_GEM_CLOSE:
      return close_buffer(argument);
   case DRM_IOCTL_RADEON_GEM_WAIT_IDLE:
      return strcmp(node.fault, "wait") ? wait_for_buffer(argument) : EIO;
   case DRM_IOCTL_RADEON_CS:
      return strcmp(node.fault, "submit") ? submit(argument) : EINVAL;
   default:
      return ENOTTY;
   }
}

__attribute__((visibility("default"))) int
ioctl(int fd, unsigned long request, ...)
{
   va_list args;

   va_start(args, request);
   void *argument = va_arg(args, void *);
   va_end(args);

   pthread_mutex_lock(&lock);
   int error = serve(fd, request, argument);
   pthread_mutex_unlock(&lock);
   if (error)
      errno = error;
   return error ? -1 : 0;
}

__attribute__((destructor)) static void
report_leaks(void)
{
   for (unsigned handle = 0; handle < MAX_HANDLES; handle++) {
      if (find_buffer(handle))
         fprintf(stderr, "buffer %u was never closed\n", handle);
   }
}
