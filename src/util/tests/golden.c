/* SPDX-License-Identifier: MIT */

#include "util/tests/golden.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "util/os_file.h"

/* The text from *cursor to the marker, or to the end if the marker is optional
 * and absent. Moves the cursor past both.
 */
static const char *
take_until(struct arena *arena, const char **cursor, const char *marker,
           bool optional)
{
   const char *start = *cursor, *found = strstr(start, marker);
   if (!found && !optional)
      errx(EXIT_FAILURE, "a case lacks \"%s\" after:\n%.200s", marker, start);

   size_t length = found ? (size_t)(found - start) : strlen(start);
   *cursor += length + (found ? strlen(marker) : 0);
   return arena_strndup(arena, start, length);
}

static void
run_file(const char *path, golden_function function, unsigned *passed,
         unsigned *failed)
{
   struct arena arena = {0};
   struct strbuf updated = {&arena};
   size_t size;

   const char *cursor = os_read_file(&arena, path, INT32_MAX, &size);
   if (!cursor)
      err(EXIT_FAILURE, "%s", path);

   do {
      const char *comment = take_until(&arena, &cursor, "run: ", false);
      const char *run = take_until(&arena, &cursor, "\n--- input\n", false);
      const char *input = take_until(&arena, &cursor, "--- expect\n", false);
      const char *expected = take_until(&arena, &cursor, "--- end\n", true);

      struct strbuf output = {&arena};
      function(run, input, &output);

      bool same = !strcmp(strbuf_str(&output), expected);
      ++*(same ? passed : failed);
      if (!same) {
         printf("%s:\n%srun: %s\n--- expect\n%s--- got\n%s\n", path, comment,
                run, expected, strbuf_str(&output));
      }
      strbuf_printf(&updated, "%srun: %s\n--- input\n%s--- expect\n%s%s",
                    comment, run, input, strbuf_str(&output),
                    *cursor ? "--- end\n" : "");
   } while (*cursor);

   if (getenv("R300C_UPDATE_GOLDEN")) {
      FILE *file = fopen(path, "w");
      if (!file || fputs(strbuf_str(&updated), file) < 0 || fclose(file))
         err(EXIT_FAILURE, "%s", path);
   }
   arena_finish(&arena);
}

int
golden_main(int argc, char **argv, golden_function function)
{
   unsigned passed = 0, failed = 0;

   for (int i = 1; i < argc; i++)
      run_file(argv[i], function, &passed, &failed);

   printf("%u passed, %u failed\n", passed, failed);
   return failed || !passed ? EXIT_FAILURE : EXIT_SUCCESS;
}
