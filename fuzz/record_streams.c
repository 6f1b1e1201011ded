/* SPDX-License-Identifier: MIT */

/* record_streams STREAM_DIR CAPTURE_DIR TEST...
 *
 * Runs shader tests on each generation, and saves what the driver submits as
 * seeds for fuzz_stream and fuzz_capture.
 */

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "amd/r300/r300_capture.h"
#include "gallium/drivers/r300/r300_public.h"
#include "gallium/frontends/shader_test/runner.h"
#include "stream_file.h"

static struct {
   struct arena arena;
   const char *stream_dir, *capture_dir;
   unsigned count;
   bool (*submit)(struct radeon_winsys *ws,
                  const struct radeon_submission *submission,
                  char error[RADEON_ERROR_SIZE]);
} recorder;

static void
save(const char *dir, const struct strbuf *bytes)
{
   const char *path =
      arena_printf(&recorder.arena, "%s/%u", dir, recorder.count);
   FILE *file = fopen(path, "wb");

   if (!file || fwrite(bytes->chars.data, bytes->chars.count, 1, file) != 1 ||
       fclose(file))
      err(EXIT_FAILURE, "%s", path);
}

static bool
record(struct radeon_winsys *ws, const struct radeon_submission *submission,
       char error[RADEON_ERROR_SIZE])
{
   struct stream_header header = {ws->chip->family};
   struct strbuf stream = {&recorder.arena}, capture = {&recorder.arena};

   for (unsigned i = 0; i < MIN2(submission->num_relocs, STREAM_MAX_BUFFERS);
        i++) {
      const struct radeon_bo *bo = submission->relocs[i].bo;

      header.buffers[i].size = bo->size;
      memcpy(header.buffers[i].start, bo->map,
             MIN2(bo->size, sizeof(header.buffers[i].start)));
   }

   strbuf_append(&stream, (const char *)&header, sizeof(header));
   strbuf_append(&stream, (const char *)submission->words,
                 submission->num_words * sizeof(*submission->words));
   save(recorder.stream_dir, &stream);

   r300_capture_print(&capture, submission->words, submission->num_words);
   save(recorder.capture_dir, &capture);

   recorder.count++;
   return recorder.submit(ws, submission, error);
}

int
main(int argc, char **argv)
{
   const struct driconf options = {0};

   if (argc < 3)
      errx(2, "usage: record_streams STREAM_DIR CAPTURE_DIR TEST...");
   recorder.stream_dir = argv[1];
   recorder.capture_dir = argv[2];

   for (enum r300_generation gen = R300_GEN_R300; gen <= R300_GEN_R500; gen++) {
      struct radeon_winsys *ws =
         r300_sim_winsys_create(r300_chip_for_generation(gen));

      recorder.submit = ws->submit;
      ws->submit = record;

      struct pipe_screen *screen = r300_screen_create(ws, &options);

      for (int i = 3; i < argc; i++) {
         piglit_run(&recorder.arena,
                    &(struct piglit_request){screen, &options, argv[i]});
         arena_finish(&recorder.arena);
      }
      screen->destroy(screen);
   }
   return EXIT_SUCCESS;
}
