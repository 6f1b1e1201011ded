/* SPDX-License-Identifier: MIT */

/* libr300-sim-preload.so: goes in front of Mesa's no-op DRM shim, which already
 * allocates memory, and runs the command streams that the shim would drop.
 *
 * A program has one ioctl(), so this has one device. Its lock is needed because
 * Mesa submits from a thread of its own.
 */

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <radeon_drm.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include "amd/r300/r300_packet.h"
#include "r300_sim.h"

#define NAME "r300-sim"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct {
   struct r300_sim *sim;
   struct r300_sim_buffer *buffers; /* by handle; mapped on first use */
   size_t num_handles;
} device;

static int
next_ioctl(int fd, unsigned long request, void *argument)
{
   int (*next)(int, unsigned long, ...) = dlsym(RTLD_NEXT, "ioctl");
   return next(fd, request, argument);
}

static int
fail(int error, const char *why)
{
   fprintf(stderr, NAME ": error: %s\n", why);
   errno = error;
   return -1;
}

static void *
user_pointer(uint64_t address)
{
   return (void *)(uintptr_t)address;
}

static void
report(void *data, enum r300_sim_severity severity, const char *message)
{
   fprintf(stderr, NAME ": %s: %s\n",
           severity == R300_SIM_ERROR ? "error" : "warning", message);
}

static struct r300_sim *
create_simulator(int fd)
{
   uint32_t pci_id = 0;
   struct drm_radeon_info info = {RADEON_INFO_DEVICE_ID,
                                  .value = (uintptr_t)&pci_id};
   const char *strict = getenv("R300_SIM_STRICT");

   next_ioctl(fd, DRM_IOCTL_RADEON_INFO, &info);

   struct r300_sim_options options = {r300_chip_by_pci_id(pci_id),
                                      strict && !strcmp(strict, "1"), report};
   return options.chip ? r300_sim_create(&options) : NULL;
}

/* No later call reveals the size. */
static int
create_buffer(int fd, struct drm_radeon_gem_create *create)
{
   if (next_ioctl(fd, DRM_IOCTL_RADEON_GEM_CREATE, create))
      return -1;

   if (create->handle >= device.num_handles) {
      size_t count = 2 * (size_t)create->handle + 1;
      struct r300_sim_buffer *grown =
         reallocarray(device.buffers, count, sizeof(*grown));

      if (!grown)
         return fail(ENOMEM, "out of memory");
      memset(grown + device.num_handles, 0,
             (count - device.num_handles) * sizeof(*grown));
      device.buffers = grown;
      device.num_handles = count;
   }
   device.buffers[create->handle] =
      (struct r300_sim_buffer){NULL, create->size};
   return 0;
}

static int
close_buffer(int fd, struct drm_gem_close *close)
{
   if (close->handle < device.num_handles) {
      struct r300_sim_buffer *buffer = &device.buffers[close->handle];

      if (buffer->data)
         munmap(buffer->data, buffer->size);
      *buffer = (struct r300_sim_buffer){0};
   }
   return next_ioctl(fd, DRM_IOCTL_GEM_CLOSE, close);
}

static bool
map_buffer(int fd, uint32_t handle, struct r300_sim_buffer *mapped)
{
   if (handle >= device.num_handles)
      return false;

   struct r300_sim_buffer *buffer = &device.buffers[handle];
   struct drm_radeon_gem_mmap map = {handle, .size = buffer->size};

   if (buffer->size && !buffer->data &&
       !next_ioctl(fd, DRM_IOCTL_RADEON_GEM_MMAP, &map)) {
      void *data = mmap(NULL, buffer->size, PROT_READ | PROT_WRITE, MAP_SHARED,
                        fd, map.addr_ptr);
      buffer->data = data == MAP_FAILED ? NULL : data;
   }
   *mapped = *buffer;
   return buffer->data;
}

/* One that is missing is empty. */
static struct drm_radeon_cs_chunk
find_chunk(const struct drm_radeon_cs *cs, uint32_t id)
{
   const uint64_t *chunks = user_pointer(cs->chunks);

   for (unsigned i = 0; i < cs->num_chunks; i++) {
      const struct drm_radeon_cs_chunk *chunk = user_pointer(chunks[i]);

      if (chunk->chunk_id == id)
         return *chunk;
   }
   return (struct drm_radeon_cs_chunk){0};
}

static bool
run_chunks(int fd, const struct drm_radeon_cs *cs)
{
   struct drm_radeon_cs_chunk stream = find_chunk(cs, RADEON_CHUNK_ID_IB);
   struct drm_radeon_cs_chunk list = find_chunk(cs, RADEON_CHUNK_ID_RELOCS);
   const struct drm_radeon_cs_reloc *relocs = user_pointer(list.chunk_data);
   size_t count = list.length_dw / R300_RELOC_WORDS;
   struct r300_sim_buffer *buffers = calloc(count + 1, sizeof(*buffers));
   bool ok = buffers;

   for (size_t i = 0; ok && i < count; i++)
      ok = map_buffer(fd, relocs[i].handle, &buffers[i]);

   ok = ok && r300_sim_submit(device.sim, user_pointer(stream.chunk_data),
                              stream.length_dw, buffers, count);
   free(buffers);
   return ok;
}

/* The stream is passed on too, for any library that records streams. */
static int
submit(int fd, struct drm_radeon_cs *cs)
{
   if (!device.sim && !(device.sim = create_simulator(fd)))
      return fail(ENODEV, "the device is not an R300, R400 or R500");

   int result = next_ioctl(fd, DRM_IOCTL_RADEON_CS, cs);
   return run_chunks(fd, cs) ? result
                             : fail(EINVAL, "a command stream was refused");
}

static int
run_locked(int fd, uint32_t request, void *argument)
{
   pthread_mutex_lock(&lock);
   int result = request == DRM_IOCTL_RADEON_GEM_CREATE
                   ? create_buffer(fd, argument)
                : request == DRM_IOCTL_GEM_CLOSE ? close_buffer(fd, argument)
                                                 : submit(fd, argument);
   pthread_mutex_unlock(&lock);
   return result;
}

__attribute__((visibility("default"))) int
ioctl(int fd, unsigned long request, ...)
{
   va_list args;

   va_start(args, request);
   void *argument = va_arg(args, void *);
   va_end(args);

   /* Some callers pass the request as a signed int. */
   switch ((uint32_t)request) {
   case DRM_IOCTL_RADEON_GEM_CREATE:
   case DRM_IOCTL_GEM_CLOSE:
   case DRM_IOCTL_RADEON_CS:
      return run_locked(fd, request, argument);
   case DRM_IOCTL_RADEON_GEM_BUSY: /* a stream has ended when submit() returns
                                    */
      return 0;
   default:
      return next_ioctl(fd, request, argument);
   }
}
