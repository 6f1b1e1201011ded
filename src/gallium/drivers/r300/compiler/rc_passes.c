/* SPDX-License-Identifier: MIT */

/* The passes by name, each run alone on one shader. */

#include "rc_passes.h"
#include "rc_compiler.h"

#define PASSES(X)                                                            \
   X(rc_settle_loops, "unroll or keep each loop, as the chip's slots allow") \
   X(rc_flatten_branches, "flatten the ifs that R500 gains nothing from")    \
   X(rc_lower_discard, "leave an unbounded loop after a discard")            \
   X(rc_complete_colors, "write zero to the channels that are left out")     \
   X(rc_lower_textures, "lower shadow, rectangle and emulated lookups")      \
   X(rc_lower_builtin_inputs, "lower gl_FragCoord and gl_FrontFacing")       \
   X(rc_lower_indexing, "lower the indexing that the unit cannot do")        \
   X(rc_pack_varyings, "pack varyings into sets, and renumber them")         \
   X(rc_pack_attributes, "give the attributes the lowest registers")         \
   X(rc_lower_alu, "leave only the opcodes that the unit has")               \
   X(rc_extract_preshader, "move arithmetic on uniforms to the CPU")

static struct rc_sampler_key
parse_sampler_key(const char *arguments)
{
   return (struct rc_sampler_key){
      .wrap = {nir_pass_argument(arguments, "wrap_s", RC_WRAP_NATIVE),
               nir_pass_argument(arguments, "wrap_t", RC_WRAP_NATIVE),
               nir_pass_argument(arguments, "wrap_r", RC_WRAP_NATIVE)},
      .padded = nir_pass_argument(arguments, "padded", 0),
   };
}

void
rc_request_from_arguments(struct rc_request *request, struct driconf *options,
                          const char *arguments)
{
   unsigned generation = nir_pass_argument(arguments, "gen", 300);

   *options = (struct driconf){
      .proven_only = nir_pass_argument(arguments, "proven_only", 0),
      .no_preshader = nir_pass_argument(arguments, "no_preshader", 0),
      .max_loop_iterations =
         nir_pass_argument(arguments, "max_loop_iterations", 0),
      .glsl_zero_derivatives =
         nir_pass_argument(arguments, "glsl_zero_derivatives", 0),
   };
   *request = (struct rc_request){
      r300_chip_for_generation(generation >= 500   ? R300_GEN_R500
                               : generation >= 400 ? R300_GEN_R400
                                                   : R300_GEN_R300),
      options,
      .key.sampler[0] = parse_sampler_key(arguments),
      .key.two_sided = nir_pass_argument(arguments, "two_sided", 0),
      .key.flat_shade = nir_pass_argument(arguments, "flat_shade", 0),
      .key.points = nir_pass_argument(arguments, "points", 0),
      .key.clip_planes = nir_pass_argument(arguments, "clip_planes", 0),
   };
}

static nir_shader *
run_alone(rc_pass *pass, nir_shader *nir, const char *arguments,
          struct diag_log *log)
{
   struct driconf options;
   struct rc_request request;
   struct rc_compiler c;

   rc_request_from_arguments(&request, &options, arguments);
   request.shaders[nir->stage] = nir;
   rc_compiler_init(&c, nir->arena, log, &request,
                    (uint32_t[MESA_SHADER_STAGES]){0});

   struct rc_shader *shader = &c.shaders[nir->stage];
   if (nir->num_var_elements || nir->functions.count > 1)
      rc_rebuild(&c, shader);
   if (!c.refusal.reason && pass == rc_lower_alu)
      rc_lower_integers(&c, shader);
   if (!c.refusal.reason)
      pass(&c, shader);
   if (!c.refusal.reason)
      return shader->nir;

   rc_log_refusal(&c);
   return NULL;
}

#define DEFINE_RUN(pass, help)                                           \
   static nir_shader *run_##pass(nir_shader *nir, const char *arguments, \
                                 struct diag_log *log)                   \
   {                                                                     \
      return run_alone(pass, nir, arguments, log);                       \
   }
PASSES(DEFINE_RUN)

#define ENTRY(pass, help) {#pass, help, run_##pass},
const nir_pass rc_passes[] = {PASSES(ENTRY){NULL}};
