/* SPDX-License-Identifier: MIT */

/* The values of the gl_* uniforms. State that nothing here can change has
 * OpenGL's initial value.
 */

#include <fnmatch.h>

#include "gallium/frontends/gl/gl_context.h"

#define MATERIAL_AMBIENT 0.2f
#define MATERIAL_DIFFUSE 0.8f
#define SCENE_AMBIENT 0.2f
#define GREY(value)          \
   {                         \
      value, value, value, 1 \
   }

/* What no pattern matches is zero. */
static const struct {
   const char *pattern;
   float value[9];
} initial_values[] = {
   {"gl_NormalMatrix", {1, 0, 0, 0, 1, 0, 0, 0, 1}},
   {"gl_NormalScale", {1}},
   {"gl_DepthRange.far", {1}},
   {"gl_DepthRange.diff", {1}},
   {"gl_Point.size", {1}},
   {"gl_Point.sizeMax", {1}},
   {"gl_Point.fadeThresholdSize", {1}},
   {"gl_Point.distanceConstantAttenuation", {1}},
   {"gl_*Material.ambient", GREY(MATERIAL_AMBIENT)},
   {"gl_*Material.diffuse", GREY(MATERIAL_DIFFUSE)},
   {"gl_*Material.emission", GREY(0)},
   {"gl_*Material.specular", GREY(0)},
   {"gl_LightSource*.halfVector", {0, 0, 1, 1}},
   {"gl_LightSource*.spotDirection", {0, 0, -1}},
   {"gl_LightSource*.spotCutoff", {180}},
   {"gl_LightSource*.spotCosCutoff", {-1}},
   {"gl_LightSource*.constantAttenuation", {1}},
   {"gl_LightModel.ambient", GREY(SCENE_AMBIENT)},
   {"gl_*LightModelProduct.sceneColor", GREY(SCENE_AMBIENT *MATERIAL_AMBIENT)},
   {"gl_*PlaneS", {1, 0, 0, 0}},
   {"gl_*PlaneT", {0, 1, 0, 0}},
   {"gl_Fog.density", {1}},
   {"gl_Fog.end", {1}},
   {"gl_Fog.scale", {1}},
};

static bool
matches(const char *name, const char *pattern)
{
   return !fnmatch(pattern, name, 0);
}

static void
get_matrix(const struct gl_state *state, const char *name, float *value)
{
   struct gl_matrix matrix =
      strstr(name, "Projection") ? state->projection : gl_identity;

   if (strstr(name, "Inverse"))
      matrix = gl_inverse(matrix);
   if (strstr(name, "Transpose"))
      matrix = gl_transpose(matrix);
   memcpy(value, &matrix, sizeof(matrix));
}

/* A member of gl_LightSource[n], or its product with the material. */
static bool
get_light(const struct gl_state *state, const char *name, float *value)
{
   static const struct {
      const char *pattern;
      float material;
   } members[GL_NUM_LIGHT_PARAMETERS] = {
      [GL_LIGHT_AMBIENT] = {"gl_*Light*].ambient", MATERIAL_AMBIENT},
      [GL_LIGHT_DIFFUSE] = {"gl_*Light*].diffuse", MATERIAL_DIFFUSE},
      [GL_LIGHT_SPECULAR] = {"gl_*Light*].specular", 0},
      [GL_LIGHT_POSITION] = {"gl_*Light*].position"},
   };

   for (unsigned i = 0; i < ARRAY_SIZE(members); i++) {
      if (!matches(name, members[i].pattern))
         continue;

      const float *light = state->lights[strchr(name, '[')[1] - '0'][i];
      bool product = strstr(name, "Product");
      for (unsigned c = 0; c < 4; c++)
         value[c] = light[c] * (product && c < 3 ? members[i].material : 1);
      return true;
   }
   return false;
}

static void
get_element(const struct gl_state *state, const struct glsl_uniform *uniform,
            unsigned element, float *value)
{
   const char *name = uniform->name;
   size_t size = uniform->type->components * sizeof(float);

   if (uniform->type->components == 16) {
      get_matrix(state, name, value);
   } else if (!strcmp(name, "gl_ClipPlane")) {
      memcpy(value, state->clip_planes[element], size);
   } else if (!get_light(state, name, value)) {
      for (unsigned i = 0; i < ARRAY_SIZE(initial_values); i++) {
         if (matches(name, initial_values[i].pattern))
            memcpy(value, initial_values[i].value, size);
      }
   }
}

void
gl_update_state_uniforms(struct gl_context *gl)
{
   util_dynarray_foreach(&gl->program->uniforms, uniform) {
      if (!uniform->used || strncmp(uniform->name, "gl_", 3) != 0)
         continue;

      float *value = gl_change_uniforms(gl) + uniform->offset;
      for (unsigned i = 0; i < MAX2(uniform->array_length, 1); i++)
         get_element(&gl->state, uniform, i,
                     value + i * uniform->type->components);
   }
}
