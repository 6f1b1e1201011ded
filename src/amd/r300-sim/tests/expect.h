/* SPDX-License-Identifier: MIT */

/* Assertions about scenes. */

#pragma once

#include <math.h>

#include "scene.h"
#include "util/tests/unit.h"

#define foreach_pixel(x, y)                  \
   for (unsigned y = 0; y < SCENE_SIZE; y++) \
      for (unsigned x = 0; x < SCENE_SIZE; x++)

static inline void
expect_success(struct scene *scene)
{
   bool ok = scene_run(scene);

   assert_string_equal(scene->message, "");
   assert_true(ok);
}

/* Destroys the scene too. */
static inline void
expect_error(struct scene *scene, const char *part)
{
   bool ok = scene_run(scene);

   if (!strstr(scene->message, part))
      fail_msg("expected \"%s\" in \"%s\"", part, scene->message);
   assert_false(ok);
   scene_destroy(scene);
}

static inline float
pixel(const struct scene *scene, unsigned x, unsigned y, unsigned channel)
{
   return scene_load(scene, SCENE_COLOR, 4 * (y * scene->size + x) + channel);
}

/* Within what 24-bit floats can lose in a few steps. */
static inline void
expect_pixel(const struct scene *scene, unsigned x, unsigned y,
             const float rgba[4])
{
   for (unsigned c = 0; c < 4; c++) {
      float value = pixel(scene, x, y, c);

      if (!(fabsf(value - rgba[c]) <= 1e-4f * MAX2(fabsf(rgba[c]), 1)))
         fail_msg("%c at (%u, %u) is %g, not %g", "rgba"[c], x, y, value,
                  rgba[c]);
   }
}

#define VEC(...) ((const float[4]){__VA_ARGS__})
