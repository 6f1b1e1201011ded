/* SPDX-License-Identifier: MIT */

#include "gallium/frontends/gl/gl_uniform.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

/* Whether `text` is empty or "[n]" with n within the array. */
static bool
parse_index(const char *text, unsigned array_length, uint32_t *index)
{
   *index = 0;
   if (!*text)
      return true;
   if (text[0] != '[' || !isdigit((unsigned char)text[1]))
      return false;

   char *end;
   unsigned long number = strtoul(text + 1, &end, 10);
   *index = number;
   return !strcmp(end, "]") && number < array_length;
}

bool
gl_find_uniform(const struct glsl_program *program, const char *name,
                struct gl_uniform_location *location)
{
   util_dynarray_foreach(&program->uniforms, uniform) {
      size_t length = strlen(uniform->name);
      uint32_t index, size = uniform->type->components;

      if (!strncmp(name, uniform->name, length) &&
          parse_index(name + length, uniform->array_length, &index)) {
         *location = (struct gl_uniform_location){
            .uniform = uniform,
            .offset = uniform->offset + index * size,
            .room = (MAX2(uniform->array_length, 1) - index) * size,
         };
         return true;
      }
   }
   return false;
}

float
gl_uniform_convert(const struct glsl_uniform *uniform, float value)
{
   switch (uniform->type->base_type) {
   case GLSL_TYPE_FLOAT:
      return value;
   case GLSL_TYPE_BOOL:
      return value != 0;
   default:
      return truncf(value);
   }
}

void
gl_set_uniform(float *storage, const struct gl_uniform_location *location,
               const float *values, unsigned count)
{
   assert(count <= location->room);

   for (unsigned i = 0; location->uniform->used && i < count; i++) {
      storage[location->offset + i] =
         gl_uniform_convert(location->uniform, values[i]);
   }
}
