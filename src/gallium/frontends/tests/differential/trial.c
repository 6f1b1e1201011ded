/* SPDX-License-Identifier: MIT */

#include "gallium/frontends/tests/differential/trial.h"

#include <math.h>

#include "compiler/glsl/lower/glsl_lower.h"
#include "compiler/nir/nir_interp.h"
#include "gallium/frontends/gl/gl_context.h"
#include "util/rand.h"

/* The picture is four quads of 2 x 2 pixels, each made of two triangles. */
#define PICTURE_SIZE 4
#define NUM_QUADS 4
#define QUAD_VERTICES 6
#define NUM_ATTRIBUTES 3

/* The second draw has new uniforms, so preshaders and variants must follow. */
#define NUM_DRAWS 2
#define MAX_STEPS 1000000

/* No program can give this. */
static const float background[4] = {-0x1p16f, -0x1p16f, -0x1p16f, -0x1p16f};
static const char *const attributes[NUM_ATTRIBUTES] = {"position", "a0", "a1"};

struct scene {
   struct gl_context gl;
   uint64_t seed;
   nir_interp *interpreters[MESA_SHADER_STAGES];
   float vertices[NUM_QUADS][QUAD_VERTICES][NUM_ATTRIBUTES][4];
   float texels[NUM_TEXTURES][TEXTURE_SIZE][TEXTURE_SIZE][4];
};

static void
randomise(uint64_t *seed, float *values, unsigned count)
{
   int steps = 1 << (INPUT_FORMAT.whole + INPUT_FORMAT.fraction);

   for (unsigned i = 0; i < count; i++) {
      int step = (int)util_rand_below(seed, 2 * steps + 1) - steps;
      values[i] = ldexpf(step, -(int)INPUT_FORMAT.fraction);
   }
}

static void
copy_texel(const void *data, const unsigned position[3], unsigned level,
           float rgba[4])
{
   const float *texels = data;

   memcpy(rgba, texels + (position[1] * TEXTURE_SIZE + position[0]) * 4,
          4 * sizeof(float));
}

static enum pipe_error
create_images(struct scene *scene)
{
   const struct pipe_resource templ = {
      PIPE_TEXTURE_2D,
      PIPE_FORMAT_R32G32B32A32_FLOAT,
      TEXTURE_SIZE,
      TEXTURE_SIZE,
      1,
      .bind = PIPE_BIND_SAMPLER_VIEW,
   };
   enum pipe_error error = gl_create_framebuffer(
      &scene->gl, PICTURE_SIZE, PICTURE_SIZE, templ.format, false);

   for (unsigned unit = 0; !error && unit < NUM_TEXTURES; unit++) {
      struct pipe_sampler_state *sampler =
         &gl_change_state(&scene->gl)->textures[unit].sampler;

      for (unsigned i = 0; i < TEXTURE_SIZE * TEXTURE_SIZE; i++)
         randomise(&scene->seed,
                   scene->texels[unit][i / TEXTURE_SIZE][i % TEXTURE_SIZE], 4);
      error = gl_create_texture(&scene->gl, unit, &templ, copy_texel,
                                scene->texels[unit]);
      sampler->wrap_s = sampler->wrap_t = PIPE_TEX_WRAP_REPEAT;
   }
   return error;
}

/* Corners 0 and 2 are the diagonal; 4 and 5 repeat them. */
static void
choose_vertices(struct scene *scene)
{
   for (int quad = 0; quad < NUM_QUADS; quad++) {
      float(*corners)[NUM_ATTRIBUTES][4] = scene->vertices[quad];

      for (int corner = 0; corner < 4; corner++) {
         int x = quad % 2 - (corner == 0 || corner == 3);
         int y = quad / 2 - (corner < 2);

         memcpy(corners[corner][0], (float[4]){x, y, 0, 1}, sizeof(float[4]));
         for (unsigned i = 1; i < NUM_ATTRIBUTES; i++)
            randomise(&scene->seed, corners[corner][i], 4);
      }
      memcpy(corners[4], corners[0], sizeof(corners[0]));
      memcpy(corners[5], corners[2], sizeof(corners[0]));
   }
}

static void
choose_uniforms(struct scene *scene)
{
   util_dynarray_foreach(&scene->gl.program->uniforms, uniform) {
      enum glsl_base_type base = uniform->type->base_type;

      if (!uniform->used)
         continue;

      float *value = gl_change_uniforms(&scene->gl) + uniform->offset;
      if (base == GLSL_TYPE_FLOAT)
         randomise(&scene->seed, value,
                   uniform->type->components * MAX2(uniform->array_length, 1));
      else
         *value = util_rand_below(
            &scene->seed, base == GLSL_TYPE_INT ? INT_UNIFORM_LIMIT : 2);
   }
}

static enum pipe_error
draw(struct scene *scene, struct gl_image *picture)
{
   struct gl_context *gl = &scene->gl;
   struct gl_array arrays[NUM_ATTRIBUTES];

   for (unsigned i = 0; i < NUM_ATTRIBUTES; i++)
      arrays[i] = (struct gl_array){attributes[i], scene->vertices[0][0][i], 4,
                                    4 * NUM_ATTRIBUTES};

   enum pipe_error error =
      gl->pipe->clear(gl->pipe, PIPE_CLEAR_COLOR, background, 1, 0);
   if (!error)
      error = gl_draw_arrays(gl, MESA_PRIM_TRIANGLES, 0,
                             QUAD_VERTICES * NUM_QUADS, arrays, NUM_ATTRIBUTES);
   return error
             ? error
             : gl_map_image(gl, gl->framebuffer.cbufs[0].texture, 0, picture);
}

static void
sample(void *data, const nir_instr *tex, unsigned sampler,
       const float src[NIR_TEX_MAX_SRCS], float texel[4])
{
   const struct scene *scene = data;
   unsigned unit =
      scene->gl.uniforms[scene->gl.program->samplers.data[sampler].offset];
   float scale =
      TEXTURE_SIZE /
      (nir_tex_has_src(tex, NIR_TEX_PROJECTOR) ? src[NIR_TEX_PROJECTOR] : 1);
   unsigned x =
      (unsigned)(int)floorf(src[NIR_TEX_COORD] * scale) % TEXTURE_SIZE;
   unsigned y =
      (unsigned)(int)floorf(src[NIR_TEX_COORD + 1] * scale) % TEXTURE_SIZE;

   memcpy(texel, scene->texels[unit][y][x], 4 * sizeof(float));
}

static nir_interp_status
interpret(struct scene *scene, gl_shader_stage stage, const float *inputs,
          float *outputs)
{
   const nir_interp_io io = {
      inputs,        outputs,       scene->gl.uniforms,
      .tex = sample, .data = scene, .max_steps = MAX_STEPS};

   return nir_interp_run(scene->interpreters[stage], &io);
}

/* Adds a vertex's share of the varyings. Returns false if it does not end. */
static bool
add_vertex(struct scene *scene, unsigned quad, unsigned corner, float weight,
           float *varyings)
{
   float inputs[MAX_VERTEX_ATTRIBS * 4] = {0},
                                     outputs[VARYING_SLOT_MAX * 4] = {0};

   util_dynarray_foreach(&scene->gl.program->attributes, attribute) {
      for (unsigned i = 0; i < NUM_ATTRIBUTES; i++) {
         if (attribute->location >= 0 &&
             !strcmp(attribute->name, attributes[i])) {
            memcpy(&inputs[attribute->location * 4],
                   scene->vertices[quad][corner][i], sizeof(float[4]));
         }
      }
   }

   nir_interp_status status =
      interpret(scene, MESA_SHADER_VERTEX, inputs, outputs);
   for (unsigned slot = 0; slot < ARRAY_SIZE(outputs); slot++)
      varyings[slot] += weight * outputs[slot];
   return status == NIR_INTERP_DONE;
}

static bool
expected_colour(struct scene *scene, unsigned x, unsigned y, float colour[4])
{
   /* By row, column and corner. */
   static const float weights[2][2][4] = {
      {{0.75f, 0, 0.25f, 0}, {0.25f, 0.5f, 0.25f, 0}},
      {{0.25f, 0, 0.25f, 0.5f}, {0.25f, 0, 0.75f, 0}},
   };
   float varyings[VARYING_SLOT_MAX * 4] = {0},
                                     outputs[FRAG_RESULT_MAX * 4] = {0};

   for (unsigned corner = 0; corner < 4; corner++) {
      float weight = weights[y % 2][x % 2][corner];
      if (weight &&
          !add_vertex(scene, y / 2 * 2 + x / 2, corner, weight, varyings))
         return false;
   }
   varyings[VARYING_SLOT_POS * 4] = x + 0.5f;
   varyings[VARYING_SLOT_POS * 4 + 1] = y + 0.5f;

   nir_interp_status status =
      interpret(scene, MESA_SHADER_FRAGMENT, varyings, outputs);
   memcpy(colour,
          status == NIR_INTERP_DONE ? &outputs[FRAG_RESULT_COLOR * 4]
                                    : background,
          sizeof(background));
   return status != NIR_INTERP_OUT_OF_STEPS;
}

static enum verdict
compare(struct scene *scene, const struct gl_image *picture,
        const char **reason)
{
   for (unsigned i = 0; i < PICTURE_SIZE * PICTURE_SIZE; i++) {
      unsigned x = i % PICTURE_SIZE, y = i / PICTURE_SIZE;
      float expected[4], got[4];

      if (!expected_colour(scene, x, y, expected)) {
         *reason = "the program does not end";
         return VERDICT_INVALID;
      }

      gl_read_pixel(picture, x, y, got);
      for (unsigned c = 0; c < 4; c++) {
         if (got[c] != expected[c]) {
            *reason = arena_printf(scene->gl.glsl.arena,
                                   "%c at (%u, %u) is %.9g, not %.9g",
                                   "rgba"[c], x, y, got[c], expected[c]);
            return VERDICT_DIFFERENT;
         }
      }
   }
   return VERDICT_SAME;
}

/* Linking is deterministic, so this has the layout of the context's program. */
static bool
build_reference(struct scene *scene, const struct glsl_source *sources)
{
   const struct glsl_context *ctx = &scene->gl.glsl;
   struct glsl_shader *shaders[MESA_SHADER_STAGES];

   for (unsigned stage = 0; stage < MESA_SHADER_STAGES; stage++) {
      if (!(shaders[stage] = glsl_compile(ctx, &sources[stage])))
         return false;
   }

   const struct glsl_program *program =
      glsl_link(ctx, shaders, MESA_SHADER_STAGES);
   for (unsigned stage = 0; program && stage < MESA_SHADER_STAGES; stage++)
      scene->interpreters[stage] =
         nir_interp_create(ctx->arena, glsl_to_nir(ctx, program, stage));
   return program;
}

static enum verdict
driver_verdict(struct scene *scene, bool refused, const char **reason)
{
   *reason = arena_strdup(scene->gl.glsl.arena, gl_error_message(&scene->gl));

   /* That is how the compiler refuses code of its own that is illegal. */
   return refused && !strstr(*reason, "internal error") ? VERDICT_REFUSED
                                                        : VERDICT_DIFFERENT;
}

static enum verdict
build(struct scene *scene, const struct random_shader *shaders,
      const char **reason)
{
   struct diag_log *log = scene->gl.glsl.log;
   struct glsl_source sources[MESA_SHADER_STAGES];

   for (unsigned stage = 0; stage < MESA_SHADER_STAGES; stage++) {
      const char *text = shaders[stage].text;
      sources[stage] = (struct glsl_source){
         stage, diag_add_source(log, stage ? "fragment" : "vertex", text,
                                strlen(text))};
   }

   if (!build_reference(scene, sources)) {
      struct strbuf messages = {log->arena};
      diag_print(log, &messages, false);
      *reason = strbuf_str(&messages);
      return VERDICT_INVALID;
   }

   enum gl_link_status status =
      gl_build_program(&scene->gl, sources, MESA_SHADER_STAGES);
   return status == GL_LINKED
             ? VERDICT_SAME
             : driver_verdict(scene, status == GL_LINK_REFUSED, reason);
}

static enum verdict
play(struct scene *scene, const struct random_shader *shaders,
     const char **reason)
{
   enum verdict verdict = build(scene, shaders, reason);

   if (verdict == VERDICT_SAME && create_images(scene))
      return driver_verdict(scene, false, reason);

   for (unsigned i = 0; verdict == VERDICT_SAME && i < NUM_DRAWS; i++) {
      struct gl_image picture;

      choose_vertices(scene);
      choose_uniforms(scene);

      enum pipe_error error = draw(scene, &picture);
      verdict = error
                   ? driver_verdict(scene, error == PIPE_ERROR_REFUSED, reason)
                   : compare(scene, &picture, reason);
   }
   return verdict;
}

enum verdict
run_trial(struct arena *arena, const struct trial *trial, const char **reason)
{
   struct scene scene = {.seed = trial->seed};
   struct diag_log log = {arena};
   enum verdict verdict =
      gl_context_init(&scene.gl, trial->screen, trial->options, &log)
         ? driver_verdict(&scene, false, reason)
         : play(&scene, trial->shaders, reason);

   gl_context_finish(&scene.gl);
   return verdict;
}
