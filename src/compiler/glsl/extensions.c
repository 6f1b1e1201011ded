/* SPDX-License-Identifier: MIT */

/* Which extensions a driver's capabilities give. */

#include "compiler/glsl/parser.h"

static const struct {
   const char *name;
   bool es;
} extensions[] = {
#define EXTENSION(name, es) {"GL_" #name, es},
   GLSL_EXTENSIONS(EXTENSION)
#undef EXTENSION
};

const char *
glsl_extension_name(enum glsl_extension extension)
{
   return extensions[extension].name;
}

uint32_t
glsl_supported_extensions(const struct glsl_caps *caps)
{
   uint32_t supported = BITFIELD_MASK(GLSL_NUM_EXTENSIONS);

   if (!caps->shader_texture_lod)
      supported &= ~BITFIELD_BIT(GLSL_ARB_shader_texture_lod);
   if (!caps->standard_derivatives)
      supported &= ~BITFIELD_BIT(GLSL_OES_standard_derivatives);
   return supported;
}

bool
glsl_has_extension(const struct glsl_caps *caps, bool es, const char *name)
{
   u_foreach_bit(i, glsl_supported_extensions(caps)) {
      if (extensions[i].es == es && !strcmp(extensions[i].name, name))
         return true;
   }
   return false;
}
