/* SPDX-License-Identifier: MIT */

/* Prints all that would go to the GPU for each .shader_test that it is given.
 */

#include <r300c/r300c.h>
#include <stdio.h>

static void
print_constants(const r300c_program *program, const struct r300c_description *d)
{
   float files[R300C_NUM_STAGES][256][4];

   r300c_program_constants(program, files[0], files[1]);
   for (unsigned stage = 0; stage < R300C_NUM_STAGES; stage++) {
      for (size_t i = 0; i < 4 * d->stages[stage].num_constants; i++) {
         /* Hosts differ in the sign of a NaN. */
         float value = files[stage][i / 4][i % 4];
         printf(" %a", value == value ? value : 0);
      }
   }
}

static void
dump(const r300c_compiler *compiler, const char *path)
{
   r300c_program *program = r300c_program_create(compiler);

   printf("%s:", path);
   r300c_program_add_file(program, R300C_SOURCE_SHADER_TEST, path);
   if (r300c_program_compile(program, NULL) == R300C_SUCCESS) {
      const struct r300c_description *d = r300c_program_describe(program);
      for (size_t i = 0; i < d->num_writes; i++)
         printf(" %x=%x", d->writes[i].address, d->writes[i].value);
      print_constants(program, d);
   } else {
      printf(" %s", r300c_program_error(program));
   }
   putchar('\n');
   r300c_program_destroy(program);
}

int
main(int argc, char **argv)
{
   static const char *const chips[] = {"rv380", "r420", "rv530"};

   for (unsigned chip = 0; chip < 3; chip++) {
      r300c_compiler *compiler = r300c_compiler_create(chips[chip]);
      for (int i = 1; i < argc; i++)
         dump(compiler, argv[i]);
      r300c_compiler_destroy(compiler);
   }
   return 0;
}
