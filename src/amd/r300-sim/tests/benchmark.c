/* SPDX-License-Identifier: MIT */

/* The CPU time of whole streams, each on a new simulator. */

#include <stdio.h>
#include <time.h>

#include "scene.h"

#define RUNS 20
#define LONG_PROGRAM 50

/* Every instruction writes all four channels, and depends on the one before. */
static void
use_program(struct scene *s, unsigned length)
{
   static const float constants[] = {0.3f, 0.5f, 0.7f, 0.9f};
   const struct operand value = TEMP(1, "rgba"), constant = CONST(0, "rgba");
   const struct operand negated = {value.src, "gbra", R300_MOD_NEG};
   const struct r300_fs_inst mix[] = {
      fs_mad(1, value, constant, TEMP(0, "rgba")),
      fs_alu(R300_RGB_FRC, R300_ALPHA_RSQ, 1, value, ZERO, ZERO),
      fs_mad(1, value, value, negated),
      fs_alu(R300_RGB_DP4, R300_ALPHA_DP, 1, value, constant, ZERO),
      fs_alu(R300_RGB_CMP, R300_ALPHA_MAX, 1, value, constant, negated),
   };
   struct r300_fs_inst insts[LONG_PROGRAM] = {
      fs_mad(1, TEMP(0, "rgba"), ONE, ZERO)};

   for (unsigned i = 1; i < length; i++)
      insts[i] = mix[i % ARRAY_SIZE(mix)];
   insts[length - 1] = fs_output(insts[length - 1]);
   scene_fs(s, insts, length, (struct r300_fs_code){0});
   r300_emit_fs_consts(&s->cb, s->chip, constants, 1);
}

static bool
measure(const char *chip, unsigned size, unsigned length)
{
   struct scene *s = scene_create(chip, size);
   clock_t best = 0;
   bool ok = true;

   scene_use_rgba8(s);
   use_program(s, length);
   scene_draw_coordinates(s, 0);

   for (unsigned run = 0; ok && run < RUNS; run++) {
      clock_t start = clock();
      ok = scene_run(s);
      clock_t spent = clock() - start;

      best = run ? MIN2(best, spent) : spent;
   }

   if (ok)
      printf("%s, %3u x %3u pixels, %2u instructions: %6.3f ms\n", chip, size,
             size, length, 1000.0 * best / CLOCKS_PER_SEC);
   else
      fprintf(stderr, "%s\n", s->message);
   scene_destroy(s);
   return ok;
}

int
main(void)
{
   static const char *const chips[] = {"rv380", "rv530"};

   for (unsigned i = 0; i < ARRAY_SIZE(chips); i++) {
      if (!measure(chips[i], 250, LONG_PROGRAM) || !measure(chips[i], 250, 1) ||
          !measure(chips[i], 4, LONG_PROGRAM))
         return 1;
   }
   return 0;
}
