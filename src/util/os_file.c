/* SPDX-License-Identifier: MIT */

#include "util/os_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/u_dynarray.h"

struct reading {
   struct arena *arena;
   int fd, error;
   size_t max_size;
   util_dynarray(char) bytes;
};

static void
read_to_end(void *data)
{
   struct reading *r = data;
   struct stat status;

   bool sized = !fstat(r->fd, &status) && S_ISREG(status.st_mode);
   size_t expected =
      sized ? MIN2((uint64_t)status.st_size, r->max_size + 1) : 0;

   while (MAX2(expected, r->bytes.count) <= r->max_size) {
      util_dynarray_reserve(r->arena, &r->bytes,
                            expected - MIN2(expected, r->bytes.count) + 1);
      ssize_t got =
         TEMP_FAILURE_RETRY(read(r->fd, r->bytes.data + r->bytes.count,
                                 r->bytes.capacity - r->bytes.count));
      r->bytes.count += MAX2(got, 0);

      /* There was room for more than the whole file, so this is its end. */
      if (got <= 0 || r->bytes.count == expected) {
         r->error = got < 0 ? errno : 0;
         r->bytes.data[r->bytes.count] = '\0';
         return;
      }
   }
   r->error = EFBIG;
}

char *
os_read_file(struct arena *arena, const char *path, size_t max_size,
             size_t *size)
{
   struct reading r = {.arena = arena, .max_size = max_size};

   r.fd =
      strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
   if (r.fd < 0)
      return NULL;

   if (!arena_try(arena, read_to_end, &r))
      r.error = ENOMEM;
   close(r.fd);

   errno = r.error;
   *size = r.bytes.count;
   return r.error ? NULL : r.bytes.data;
}
