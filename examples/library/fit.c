/* SPDX-License-Identifier: MIT */

/* Compiles a shader through the installed library, and prints what a driver
 * would upload.
 *
 *    cc fit.c $(pkg-config --cflags --libs r300c)
 */

#include <r300c/r300c.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char shader[] =
   "uniform sampler2D image;\n"
   "uniform float stops;\n"
   "varying vec2 uv;\n"
   "void main() { gl_FragColor = texture2D(image, uv) * exp2(stops); }\n";

static void
print_upload(r300c_program *program)
{
   const struct r300c_description *d = r300c_program_describe(program);
   float constants[256][4];

   for (size_t i = 0; i < d->num_writes; i++)
      printf("reg %04x %08x\n", d->writes[i].address, d->writes[i].value);

   /* exp2(stops) is worked out here, once, and not for each pixel. */
   r300c_program_set_uniform(program, "stops", (float[]){3}, 1);
   r300c_program_constants(program, NULL, constants);
   for (size_t i = 0; i < d->stages[R300C_STAGE_FRAGMENT].num_constants; i++) {
      printf("c%zu = %g %g %g %g\n", i, constants[i][0], constants[i][1],
             constants[i][2], constants[i][3]);
   }
}

int
main(void)
{
   r300c_compiler *compiler = r300c_compiler_create("rv380");
   r300c_program *program = compiler ? r300c_program_create(compiler) : NULL;
   if (!program) {
      perror("r300c");
      return EXIT_FAILURE;
   }

   r300c_program_add_source(program, R300C_SOURCE_FRAGMENT, "expose.frag",
                            shader, strlen(shader));
   r300c_status status = r300c_program_compile(program, NULL);
   fputs(r300c_program_log(program, false), stderr);
   if (status == R300C_SUCCESS)
      print_upload(program);

   r300c_program_destroy(program);
   r300c_compiler_destroy(compiler);
   return status == R300C_SUCCESS ? EXIT_SUCCESS : EXIT_FAILURE;
}
