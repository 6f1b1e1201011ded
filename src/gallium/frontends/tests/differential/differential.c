/* SPDX-License-Identifier: MIT */

/* Usage: differential FIRST_SEED COUNT
 *
 * Tries a random program for each seed on each generation, and prints those
 * that fail, cut down, as shader tests. With a COUNT of 0 it only prints the
 * first program, which helps when the compiler crashes on it.
 */

#include <err.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "gallium/drivers/r300/r300_public.h"
#include "gallium/frontends/tests/differential/trial.h"

#define NUM_OPTION_SETS 4
#define MAX_FAILURES 5

/* The last has no vertex unit. */
static const char *const chips[] = {"rv380", "r420", "rv530", "rs690"};

struct target {
   const char *chip;
   struct driconf options[NUM_OPTION_SETS];
   struct pipe_screen *screens[NUM_OPTION_SETS];
   unsigned verdicts[NUM_VERDICTS];
};

/* Names the trial in progress, for a crash as well as for a failure. */
static char heading[100];

static void
report_crash(int number)
{
   ssize_t written = write(STDERR_FILENO, heading, strlen(heading));

   signal(number, SIG_DFL);
   raise(written < 0 ? SIGABRT : number);
}

static void
create_screens(struct target *target, const char *chip)
{
   target->chip = chip;
   for (unsigned i = 0; i < NUM_OPTION_SETS; i++) {
      struct radeon_winsys *winsys =
         r300_sim_winsys_create(r300_chip_by_name(chip));

      target->options[i] =
         (struct driconf){.proven_only = i & 1, .no_preshader = i & 2};
      target->screens[i] =
         winsys ? r300_screen_create(winsys, &target->options[i]) : NULL;
      if (!target->screens[i])
         errx(EXIT_FAILURE, "no screen for %s", chip);
   }
}

static bool
still_differs(const struct trial *trial)
{
   struct arena arena = {0};
   const char *reason;
   enum verdict verdict = run_trial(&arena, trial, &reason);

   arena_finish(&arena);
   return verdict == VERDICT_DIFFERENT;
}

/* Backwards, so that a declaration is tried after its uses have gone. */
static void
reduce(struct arena *arena, const struct trial *trial,
       const struct random_shader *shader)
{
   for (unsigned i = shader->statements.count; i--;) {
      char *start = shader->text + shader->statements.data[i].start;
      size_t length = shader->text + shader->statements.data[i].end - start;
      const char *saved = arena_memdup(arena, start, length);

      memset(start, '\n', length);
      if (!still_differs(trial))
         memcpy(start, saved, length);
   }
}

static void
print_program(const struct random_shader *shaders)
{
   for (unsigned stage = 0; stage < MESA_SHADER_STAGES; stage++) {
      printf("[%s shader]\n",
             stage == MESA_SHADER_VERTEX ? "vertex" : "fragment");
      for (const char *c = shaders[stage].text; *c; c++) {
         if (c[0] != '\n' || c[1] != '\n')
            putchar(*c);
      }
   }
}

/* Returns whether it passed. The options take turns, from seed to seed. */
static bool
try_program(struct target *target, uint64_t seed)
{
   struct random_shader shaders[MESA_SHADER_STAGES];
   unsigned set = seed % NUM_OPTION_SETS;
   const struct trial trial = {target->screens[set], &target->options[set],
                               shaders, seed};
   struct arena arena = {0};
   const char *reason;

   snprintf(heading, sizeof(heading), "# seed %llu, --chip %s%s%s\n",
            (unsigned long long)seed, target->chip,
            trial.options->proven_only ? " --proven-only" : "",
            trial.options->no_preshader ? " --no-preshader" : "");
   generate_program(&arena, seed, shaders);
   enum verdict verdict = run_trial(&arena, &trial, &reason);
   target->verdicts[verdict]++;

   if (verdict == VERDICT_DIFFERENT) {
      reduce(&arena, &trial, &shaders[MESA_SHADER_FRAGMENT]);
      reduce(&arena, &trial, &shaders[MESA_SHADER_VERTEX]);
      run_trial(&arena, &trial, &reason);
   }
   if (verdict >= VERDICT_INVALID) {
      printf("%s# %s\n", heading, reason);
      print_program(shaders);
      fflush(stdout);
   }
   arena_finish(&arena);
   return verdict < VERDICT_INVALID;
}

/* Returns whether enough programs fitted for the run to mean something. */
static bool
finish_target(struct target *target)
{
   const unsigned *verdicts = target->verdicts;

   for (unsigned i = 0; i < NUM_OPTION_SETS; i++)
      target->screens[i]->destroy(target->screens[i]);

   printf("%s: %u same, %u refused, %u failed\n", target->chip,
          verdicts[VERDICT_SAME], verdicts[VERDICT_REFUSED],
          verdicts[VERDICT_INVALID] + verdicts[VERDICT_DIFFERENT]);
   return verdicts[VERDICT_SAME] + 1 >= verdicts[VERDICT_REFUSED];
}

static void
show_program(uint64_t seed)
{
   struct random_shader shaders[MESA_SHADER_STAGES];
   struct arena arena = {0};

   generate_program(&arena, seed, shaders);
   print_program(shaders);
   arena_finish(&arena);
}

int
main(int argc, char **argv)
{
   struct target targets[ARRAY_SIZE(chips)] = {0};
   unsigned failures = 0;

   if (argc != 3)
      errx(2, "usage: differential FIRST_SEED COUNT");

   uint64_t first = strtoull(argv[1], NULL, 0),
            count = strtoull(argv[2], NULL, 0);
   if (!count) {
      show_program(first);
      return EXIT_SUCCESS;
   }

   signal(SIGABRT, report_crash);
   signal(SIGSEGV, report_crash);
   for (unsigned i = 0; i < ARRAY_SIZE(chips); i++)
      create_screens(&targets[i], chips[i]);

   for (uint64_t seed = first; seed - first < count && failures < MAX_FAILURES;
        seed++) {
      for (unsigned i = 0; i < ARRAY_SIZE(chips); i++)
         failures += !try_program(&targets[i], seed);
   }

   for (unsigned i = 0; i < ARRAY_SIZE(chips); i++)
      failures += !finish_target(&targets[i]);
   return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
