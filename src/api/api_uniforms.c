/* SPDX-License-Identifier: MIT */

/* Setting uniforms and pipeline state, and getting constants from them. */

#include "api/api.h"
#include "gallium/frontends/gl/gl_uniform.h"

#define STATE(member, type, components, array_length)                          \
   {                                                                           \
      "r300c_" #member, type, components, array_length, RC_STATE_INDEX(member) \
   }

const struct r300c_uniform api_state_uniforms[] = {
   STATE(viewport_scale, "vec3", 3, 0),
   STATE(viewport_offset, "vec3", 3, 0),
   STATE(framebuffer_height, "float", 1, 0),
   STATE(y_direction, "float", 1, 0),
   STATE(point_size, "float", 1, 0),
   STATE(point_coord_direction, "float", 1, 0),
   STATE(clip_plane, "vec4", 4, MAX_CLIP_PLANES),
   STATE(texture_scale, "vec3", 3, MAX_SAMPLERS),
   STATE(texture_size, "vec3", 3, MAX_SAMPLERS),
};
const unsigned api_num_state_uniforms = ARRAY_SIZE(api_state_uniforms);

struct assignment {
   const char *name;
   const float *values;
   size_t count;
   bool specialize;
};

static bool
check_count(r300c_program *program, const struct assignment *a,
            unsigned components, unsigned room)
{
   if (a->count && a->count <= room && a->count % components == 0)
      return true;

   if (room == components) {
      diag_error(&program->log, SOURCE_LOC_NONE,
                 "'%s' takes %u value%s, not %zu", a->name, room,
                 room > 1 ? "s" : "", a->count);
   } else {
      diag_error(&program->log, SOURCE_LOC_NONE,
                 "'%s' takes up to %u values, %u for each element, not %zu",
                 a->name, room, components, a->count);
   }
   return false;
}

static r300c_status
assign_state(r300c_program *program, const struct assignment *a)
{
   for (unsigned i = 0; !a->specialize && i < api_num_state_uniforms; i++) {
      const struct r300c_uniform *state = &api_state_uniforms[i];
      if (strcmp(state->name, a->name) != 0)
         continue;

      if (!check_count(program, a, state->components,
                       state->components * MAX2(state->array_length, 1)))
         return R300C_ERROR_ARGUMENT;
      memcpy((char *)&program->state + state->offset * sizeof(float), a->values,
             a->count * sizeof(float));
      return R300C_SUCCESS;
   }

   diag_error(&program->log, SOURCE_LOC_NONE, "there is no uniform '%s'",
              a->name);
   return R300C_ERROR_ARGUMENT;
}

static r300c_status
assign(r300c_program *program, void *data)
{
   const struct assignment *a = data;
   struct gl_uniform_location at;

   r300c_status status = api_link(program);
   if (status)
      return status;
   if (!gl_find_uniform(program->linked, a->name, &at))
      return assign_state(program, a);
   if (!check_count(program, a, at.uniform->type->components, at.room))
      return R300C_ERROR_ARGUMENT;

   gl_set_uniform(program->uniforms, &at, a->values, a->count);
   if (!a->specialize || !at.uniform->used)
      return R300C_SUCCESS;

   if (!program->known_uniforms) {
      program->known_uniforms =
         arena_array(&program->arena, BITSET_WORD,
                     BITSET_WORDS(program->linked->storage_size));
   }
   for (size_t i = 0; i < a->count; i++)
      BITSET_SET(program->known_uniforms, at.offset + i);
   return R300C_SUCCESS;
}

r300c_status
r300c_program_set_uniform(r300c_program *program, const char *name,
                          const float *values, size_t count)
{
   return api_run(program, assign, &(struct assignment){name, values, count});
}

r300c_status
r300c_program_specialize(r300c_program *program, const char *name,
                         const float *values, size_t count)
{
   return api_run(program, assign,
                  &(struct assignment){name, values, count, true});
}

r300c_status
r300c_program_constants(const r300c_program *program, float (*vertex)[4],
                        float (*fragment)[4])
{
   const struct rc_program *result = program->result.program;
   float(*const files[])[4] = {vertex, fragment};

   if (!result || result->refusal)
      return R300C_ERROR_ARGUMENT;

   rc_fill_constants(result, program->uniforms, &program->state, files);
   return R300C_SUCCESS;
}
