/* SPDX-License-Identifier: MIT */

/* A whole .shader_test, run through the driver on the simulator. */

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"
#include "gallium/drivers/r300/r300_public.h"
#include "gallium/frontends/shader_test/runner.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
   int file = memfd_create("input", 0);
   ssize_t written = write(file, data, size);
   char path[32];

   assert(written == (ssize_t)size);
   snprintf(path, sizeof(path), "/proc/self/fd/%d", file);

   const struct driconf options = {0};
   struct pipe_screen *screen =
      r300_screen_create(r300_sim_winsys_create(fuzz_chip(size)), &options);
   struct arena arena = {.limit = FUZZ_MEMORY_LIMIT};
   struct piglit_result result = piglit_run(
      &arena, &(struct piglit_request){screen, &options, path, true});

   assert(!result.reason == (result.status == PIGLIT_PASS));

   arena_finish(&arena);
   screen->destroy(screen);
   close(file);
   return 0;
}
