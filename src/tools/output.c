/* SPDX-License-Identifier: MIT */

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/cli.h"

FILE *
output_open(struct output *output, const char *path)
{
   *output = (struct output){stdout};
   if (path && strcmp(path, "-") != 0) {
      output->path = path;
      output->stream = must(open_memstream(&output->bytes, &output->size));
   }
   return output->stream;
}

static bool
write_and_close(FILE *file, const struct output *output)
{
   if (!file)
      return false;

   bool written = fwrite(output->bytes, 1, output->size, file) == output->size;
   return !fclose(file) && written;
}

/* Writes beside the file, and renames over it. */
static bool
replace_file(const char *path, mode_t mode, const struct output *output)
{
   char *temporary;
   if (asprintf(&temporary, "%s.XXXXXX", path) < 0)
      return false;

   int fd = mkstemp(temporary);
   bool ok = fd >= 0 && !fchmod(fd, mode) &&
             write_and_close(fdopen(fd, "w"), output) &&
             !rename(temporary, path);

   int error = errno;
   if (fd >= 0 && !ok)
      unlink(temporary);
   free(temporary);
   errno = error;
   return ok;
}

static bool
save(const struct output *output)
{
   struct stat old;

   if (stat(output->path, &old)) {
      mode_t mask = umask(0);
      umask(mask);
      return replace_file(output->path, DEFFILEMODE & ~mask, output);
   }

   /* A device or a pipe cannot be replaced. */
   if (!S_ISREG(old.st_mode))
      return write_and_close(fopen(output->path, "w"), output);

   char *target = realpath(output->path, NULL);
   bool ok = target && replace_file(target, old.st_mode & ACCESSPERMS, output);
   free(target);
   return ok;
}

void
output_close(struct output *output, bool keep)
{
   if (!output->path)
      return;

   if (fclose(output->stream) || (keep && !save(output)))
      fatal_error("cannot write %s: %m", output->path);
   free(output->bytes);
}
