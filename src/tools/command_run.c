/* SPDX-License-Identifier: MIT */

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <unistd.h>

#include "api/api.h"
#include "gallium/drivers/r300/r300_public.h"
#include "gallium/frontends/shader_test/runner.h"
#include "tools/cli.h"
#include "util/os_file.h"

#define TEST_MEMORY_LIMIT (256 << 20)

struct session {
   const struct cli *cli;
   const struct driconf *options;
   string_list files;
   struct pipe_screen **screens; /* one for each worker */
   unsigned totals[PIGLIT_SKIP + 1];
   bool show_progress;
};

struct outcome {
   enum piglit_status status;
   char reason[];
};

static void
save_png(const char *path, const struct piglit_result *result)
{
   png_image image = {
      .version = PNG_IMAGE_VERSION,
      .width = result->width,
      .height = result->height,
      .format = PNG_FORMAT_RGBA,
   };
   struct output output;

   /* A negative stride says that the bottom row is first. */
   if (!png_image_write_to_stdio(&image, output_open(&output, path), false,
                                 result->rgba, -4 * (int)result->width, NULL))
      fatal_error("cannot write %s: %s", path, image.message);
   output_close(&output, true);
}

static void *
run_one(void *data, unsigned worker, unsigned index)
{
   const struct session *s = data;
   const struct piglit_request request = {
      s->screens[worker],
      s->options,
      s->files.data[index],
      s->cli->png,
   };
   struct arena arena = {.limit = TEST_MEMORY_LIMIT};
   struct piglit_result result = piglit_run(&arena, &request);

   if (result.rgba)
      save_png(s->cli->png, &result);
   else if (s->cli->png)
      fprintf(stderr, "r300c: warning: the test drew no picture to save\n");

   const char *reason = result.reason ? result.reason : "";
   struct outcome *outcome =
      must(malloc(sizeof(*outcome) + strlen(reason) + 1));
   outcome->status = result.status;
   memcpy(outcome->reason, reason, strlen(reason) + 1);

   arena_finish(&arena);
   return outcome;
}

static unsigned
num_failed(const struct session *s)
{
   return s->totals[PIGLIT_FAIL] + s->totals[PIGLIT_REFUSED];
}

static void
print_one(void *data, unsigned index, void *result)
{
   static const char *const labels[] = {
      [PIGLIT_PASS] = "pass",
      [PIGLIT_FAIL] = "fail: ",
      [PIGLIT_REFUSED] = "refused: ",
      [PIGLIT_SKIP] = "skip: ",
   };
   struct session *s = data;
   struct outcome *outcome = result;

   if (s->show_progress)
      fputs("\r\033[K", stderr);

   printf("%s: %s%s\n", s->files.data[index], labels[outcome->status],
          outcome->reason);
   fflush(stdout);
   s->totals[outcome->status]++;
   free(outcome);

   if (s->show_progress && index + 1 < s->files.count)
      fprintf(stderr, "[%u/%u] %u failed", index + 1, s->files.count,
              num_failed(s));
}

/* Beside its tests, piglit has shaders that its C programs load. */
static bool
is_test(const char *path)
{
   if (!has_suffix(path, "vert") && !has_suffix(path, "frag"))
      return has_suffix(path, "shader_test");

   struct arena arena = {0};
   size_t size;
   const char *text = os_read_file(&arena, path, TEST_MEMORY_LIMIT, &size);
   bool has_config = !text || strstr(text, "[config]");

   arena_finish(&arena);
   return has_config;
}

static struct radeon_winsys *
open_device(const char *node)
{
   struct radeon_winsys *winsys = r300_drm_winsys_create(node);

   if (!winsys && errno == ENODEV)
      fatal_error("%s is not an R300, R400 or R500 Radeon", node);
   if (!winsys)
      fatal_error("%s: %m", node);
   return winsys;
}

static const char *
choose_chip(const struct cli *cli)
{
   if (!cli->device)
      return cli_chip(cli, NULL);

   struct radeon_winsys *winsys = open_device(cli->device);
   const char *found = winsys->chip->name;
   winsys->destroy(winsys);

   if (strcasecmp(cli_chip(cli, found), found) != 0)
      usage_error("%s is an %s; leave out --chip", cli->device, found);
   return found;
}

static struct pipe_screen *
create_screen(const struct cli *cli, const r300c_compiler *compiler)
{
   struct radeon_winsys *winsys =
      cli->device ? open_device(cli->device)
                  : must(r300_sim_winsys_create(compiler->chip));
   return must(r300_screen_create(winsys, &compiler->options));
}

int
command_run(struct cli *cli)
{
   struct session s = {
      .cli = cli,
      .files = find_files(cli, is_test),
      .show_progress = isatty(STDERR_FILENO),
   };
   if (cli->png && s.files.count != 1)
      usage_error("--png takes one test");

   r300c_compiler *compiler = cli_create_compiler(cli, choose_chip(cli));
   unsigned workers = cli_num_workers(cli, s.files.count);

   s.options = &compiler->options;
   s.screens = arena_array(&cli->arena, struct pipe_screen *, workers);
   for (unsigned i = 0; i < workers; i++)
      s.screens[i] = create_screen(cli, compiler);

   run_jobs(&(struct jobs){s.files.count, workers, run_one, print_one, &s});
   printf("%u passed, %u failed, %u skipped\n", s.totals[PIGLIT_PASS],
          num_failed(&s), s.totals[PIGLIT_SKIP]);

   for (unsigned i = 0; i < workers; i++)
      s.screens[i]->destroy(s.screens[i]);
   r300c_compiler_destroy(compiler);
   return num_failed(&s) ? EXIT_FAILURE : EXIT_SUCCESS;
}
