/* SPDX-License-Identifier: MIT */

/* Runs the cases in passes/. "run: a_pass x=1" applies one pass to one shader.
 * "run: rc_compile x=1" compiles one or two, and shows what the back ends got.
 */

#include "gallium/drivers/r300/compiler/rc_passes.h"
#include "gallium/drivers/r300/compiler/rc_preshader.h"
#include "util/tests/golden.h"

static nir_shader *
parse(struct diag_log *log, const char *text, size_t length)
{
   return nir_parse(log->arena, log,
                    diag_add_source(log, "input", text, length));
}

static void
print_preshader(const struct rc_preshader *preshader, struct strbuf *out)
{
   unsigned result = RC_STATE_COUNT;

   util_dynarray_foreach(&preshader->ops, op) {
      strbuf_printf(out, "state[%u] = %s", result++, nir_op_infos[op->op].name);
      for (unsigned i = 0; i < nir_op_infos[op->op].num_srcs; i++) {
         struct rc_constant src = op->src[i];

         strbuf_puts(out, src.negate ? " -" : " ");
         if (src.kind == RC_CONSTANT_LITERAL)
            strbuf_float(out, uif(src.id));
         else
            strbuf_printf(out, "%s[%u]",
                          src.kind == RC_CONSTANT_STATE ? "state" : "uniform",
                          src.id);
      }
      strbuf_putc(out, '\n');
   }
}

static void
print_routing(const struct r300_routing *routing, struct strbuf *out)
{
   strbuf_printf(out, "colours out 0x%x, interpolated %u; sets",
                 routing->colors, routing->num_colors);
   for (unsigned set = 0; set < R300_MAX_SETS; set++) {
      if (routing->set_source[set])
         strbuf_puts(out, " sprite");
      else if (routing->set_size[set])
         strbuf_printf(out, " %u", routing->set_size[set]);
   }
   strbuf_putc(out, '\n');
}

static void
print_key_mask(const struct rc_key *mask, struct strbuf *out)
{
   strbuf_printf(out, "%s%s%s%s",
                 mask->two_sided ? "depends on two_sided\n" : "",
                 mask->flat_shade ? "depends on flat_shade\n" : "",
                 mask->points ? "depends on points\n" : "",
                 mask->clip_planes ? "depends on clip_planes\n" : "");
}

static void
print_program(const struct rc_program *program, struct strbuf *out)
{
   util_dynarray_foreach(&program->deciding_uniforms, offset)
      strbuf_printf(out, "uniform[%u] decides\n", *offset);
   if (program->refusal)
      return;

   for (unsigned stage = 0; stage < MESA_SHADER_STAGES; stage++) {
      if (program->stages[stage].nir)
         nir_print(program->stages[stage].nir, out);
   }
   print_preshader(program->preshader, out);
   if (program->routing.num_moves)
      print_routing(&program->routing, out);
   print_key_mask(&program->key_mask, out);
}

/* The argument uniform0=N makes that uniform known. */
static void
run_compile(const char *run, const char *input, struct strbuf *out)
{
   struct diag_log log = {out->arena};
   struct driconf options;
   struct rc_request request;
   const char *fs = strstr(input, "shader fragment");
   uint32_t uniform0 = nir_pass_argument(run, "uniform0", UINT32_MAX);
   float uniforms[32] = {(float)uniform0};
   BITSET_WORD known = uniform0 != UINT32_MAX;

   rc_request_from_arguments(&request, &options, run);
   request.uniforms = uniforms;
   request.known_uniforms = &known;
   if (fs != input)
      request.shaders[MESA_SHADER_VERTEX] =
         parse(&log, input, fs ? (size_t)(fs - input) : strlen(input));
   if (fs)
      request.shaders[MESA_SHADER_FRAGMENT] = parse(&log, fs, strlen(fs));

   const struct rc_program *program =
      log.num_errors ? NULL : rc_compile(out->arena, &log, &request);
   diag_print(&log, out, false);
   if (program)
      print_program(program, out);
}

static void
run_pass(const nir_pass *pass, const char *run, const char *input,
         struct strbuf *out)
{
   struct diag_log log = {out->arena};
   nir_shader *shader = parse(&log, input, strlen(input));

   if (shader)
      shader = pass->run(shader, run, &log);
   if (shader && nir_validate(shader))
      diag_error(&log, SOURCE_LOC_NONE, "invalid: %s", nir_validate(shader));

   diag_print(&log, out, false);
   if (shader)
      nir_print(shader, out);
}

static void
run_case(const char *run, const char *input, struct strbuf *out)
{
   const char *name = arena_strndup(out->arena, run, strcspn(run, " "));
   const nir_pass *pass = nir_find_pass(rc_passes, name);

   if (pass)
      run_pass(pass, run, input, out);
   else if (!strcmp(name, "rc_compile"))
      run_compile(run, input, out);
   else
      strbuf_printf(out, "no pass is named %s\n", name);
}

int
main(int argc, char **argv)
{
   return golden_main(argc, argv, run_case);
}
