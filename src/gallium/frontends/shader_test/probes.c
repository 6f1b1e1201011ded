/* SPDX-License-Identifier: MIT */

/* The commands that compare pixels with what the test expects. */

#include <math.h>

#include "gallium/frontends/shader_test/run.h"

struct probe {
   float rect[4]; /* x, y, width, height */
   unsigned channels;
   float expected[4];
   bool is_depth;
};

static const char *
format_values(struct run *run, const float *values, unsigned count)
{
   struct strbuf text = {run->arena};

   for (unsigned i = 0; i < count; i++)
      strbuf_printf(&text, "%s%.3f", i ? " " : "", values[i]);
   return strbuf_str(&text);
}

static bool
check_pixel(struct run *run, const struct probe *probe,
            const struct gl_image *image, unsigned x, unsigned y)
{
   float got[4];
   gl_read_pixel(image, x, y, got);

   for (unsigned c = 0; c < probe->channels; c++) {
      if (!(fabsf(got[c] - probe->expected[c]) <= run->tolerance[c])) {
         return run_end(run, PIGLIT_FAIL,
                        "probe at (%u, %u): expected %s, got %s", x, y,
                        format_values(run, probe->expected, probe->channels),
                        format_values(run, got, probe->channels));
      }
   }
   return true;
}

static bool
check(struct run *run, const struct probe *probe)
{
   const struct pipe_framebuffer_state *fb = &run->gl.framebuffer;
   struct pipe_resource *buffer =
      probe->is_depth ? fb->zsbuf.texture : fb->cbufs[0].texture;
   float left = truncf(probe->rect[0]), right = left + truncf(probe->rect[2]);
   float bottom = truncf(probe->rect[1]), top = bottom + truncf(probe->rect[3]);
   struct gl_image image;

   if (!buffer)
      return run_bad_line(run, run->command, "[require] has no depthbuffer");
   if (!(0 <= left && left < right && right <= fb->width && 0 <= bottom &&
         bottom < top && top <= fb->height))
      return run_bad_line(run, run->command, "the probe is outside the window");
   if (!run_check(run, gl_map_image(&run->gl, buffer, 0, &image)))
      return false;

   for (unsigned y = bottom; y < (unsigned)top; y++) {
      for (unsigned x = left; x < (unsigned)right; x++) {
         if (!check_pixel(run, probe, &image, x, y))
            return false;
      }
   }
   return true;
}

/* "[rect] rgb|rgba|depth PLACE VALUES", where PLACE has `place_size` numbers.
 */
static bool
read_probe(struct span *args, struct probe *probe, unsigned place_size)
{
   probe->is_depth = scan_words(args, "depth");
   probe->channels = probe->is_depth            ? 1
                     : scan_words(args, "rgb")  ? 3
                     : scan_words(args, "rgba") ? 4
                                                : 0;
   if (!probe->channels || !scan_floats(args, probe->rect, place_size) ||
       !scan_floats(args, probe->expected, probe->channels))
      return false;

   /* Some tests give an alpha to an RGB probe. */
   float unused;
   if (probe->channels == 3)
      scan_floats(args, &unused, 1);
   return true;
}

bool
run_probe(struct run *run, struct span *args)
{
   struct probe probe = {.rect = {0, 0, 1, 1}};
   unsigned place_size = scan_words(args, "rect") ? 4 : 2;
   bool advisory = scan_words(args, "warn");

   if (scan_words(args, "all")) {
      probe.rect[2] = run->width;
      probe.rect[3] = run->height;
      place_size = 0;
   }

   /* "probe warn" is for what GL only recommends, and cannot fail a test. */
   return read_probe(args, &probe, place_size) &&
          (advisory || check(run, &probe));
}

bool
run_relative_probe(struct run *run, struct span *args)
{
   struct probe probe = {.rect = {0, 0, 1, 1}};
   unsigned place_size = scan_words(args, "rect") ? 4 : 2;

   if (!read_probe(args, &probe, place_size))
      return false;

   for (unsigned i = 0; i < place_size; i++) {
      float size = i % 2 ? run->height : run->width;
      probe.rect[i] = MIN2(probe.rect[i] * size, size - (i < 2));
   }
   return check(run, &probe);
}
