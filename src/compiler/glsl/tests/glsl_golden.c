/* SPDX-License-Identifier: MIT */

/* The input is one or more shaders, each under [vertex], [fragment] or
 * [vertex fixed]. The output is their messages, by line and column of the
 * input. On the run line:
 *
 *    compile    does no more
 *    link       also links
 *    layout     also prints what the linker laid out
 *    lenient    sets allow_glsl_es_nonconstant_initializers
 *    basic      turns the optional extensions off
 */

#include "compiler/glsl/ir.h"
#include "util/tests/golden.h"

#define MAX_SHADERS 8

static unsigned
compile_sections(const struct glsl_context *ctx, const char *input,
                 struct glsl_shader **shaders)
{
   const struct diag_source *file =
      diag_add_source(ctx->log, "", input, strlen(input));
   unsigned count = 0;

   for (const char *heading = input; heading && count < MAX_SHADERS;) {
      const char *text = strchr(heading, '\n') + 1;
      const char *end = strstr(text - 1, "\n[");
      struct diag_source *section = arena_new(ctx->arena, struct diag_source);
      *section = diag_slice(file, text, end ? end + 1 : strchr(text, '\0'));

      const struct glsl_source source = {
         heading[1] == 'v' ? MESA_SHADER_VERTEX : MESA_SHADER_FRAGMENT,
         section,
         .is_fixed_function = !strncmp(heading, "[vertex fixed]", 14),
      };

      shaders[count++] = glsl_compile(ctx, &source);
      heading = end ? end + 1 : NULL;
   }
   return count;
}

static void
print_messages(const struct diag_log *log, struct strbuf *out)
{
   static const char *const severities[] = {"error", "warning", "note"};

   util_dynarray_foreach(&log->messages, message) {
      struct diag_position at = diag_locate(log, message->loc);

      strbuf_printf(out, "%u:%u: %s: %s\n", at.line, at.column,
                    severities[message->severity], message->text);
   }
}

static void
print_uniform(const struct glsl_program *program,
              const struct glsl_uniform *uniform, struct strbuf *out)
{
   uint32_t size = uniform->type->components * MAX2(uniform->array_length, 1);

   strbuf_printf(out, "uniform %s %s", uniform->type->name, uniform->name);
   if (uniform->array_length)
      strbuf_printf(out, "[%u]", uniform->array_length);

   if (!uniform->used) {
      strbuf_puts(out, " unused\n");
      return;
   }

   strbuf_printf(out, " at %u", uniform->offset);
   for (uint32_t i = 0; uniform->has_initializer && i < size; i++) {
      strbuf_puts(out, i ? ", " : " = ");
      strbuf_float(out, program->initial_storage[uniform->offset + i]);
   }
   strbuf_putc(out, '\n');
}

static void
print_io(const char *kind, const struct glsl_io *io, struct strbuf *out)
{
   strbuf_printf(out, "%s %s %s", kind, glsl_type_name(out->arena, io->type),
                 io->name);
   if (io->location < 0)
      strbuf_puts(out, " unused\n");
   else
      strbuf_printf(out, " at %d\n", io->location);
}

static void
print_stage(const struct glsl_linked_shader *stage, struct strbuf *out)
{
   bool vertex = stage->stage == MESA_SHADER_VERTEX;

   strbuf_puts(out, vertex ? "vertex functions:" : "fragment functions:");
   util_dynarray_foreach(&stage->functions, function)
      strbuf_printf(out, " %s", (*function)->name);
   strbuf_putc(out, '\n');

   util_dynarray_foreach(&stage->globals, global) {
      const struct ir_variable *var = *global;

      if (!vertex && var->mode == ir_var_shader_out)
         print_io("output",
                  &(struct glsl_io){var->name, var->type, var->location}, out);
      if (var->invariant)
         strbuf_printf(out, "invariant %s\n", var->name);
   }
}

static void
print_layout(const struct glsl_program *program, struct strbuf *out)
{
   util_dynarray_foreach(&program->uniforms, uniform)
      print_uniform(program, uniform, out);
   util_dynarray_foreach(&program->samplers, sampler) {
      strbuf_printf(out, "sampler %d is %s at %u\n",
                    glsl_find_sampler(program, sampler->offset),
                    program->uniforms.data[sampler->uniform].name,
                    sampler->offset);
   }
   util_dynarray_foreach(&program->attributes, attribute)
      print_io("attribute", attribute, out);
   util_dynarray_foreach(&program->varyings, varying)
      print_io("varying", varying, out);

   for (gl_shader_stage stage = 0; stage < MESA_SHADER_STAGES; stage++) {
      if (program->stages[stage])
         print_stage(program->stages[stage], out);
   }
}

static void
run_case(const char *run, const char *input, struct strbuf *out)
{
   bool extended = !strstr(run, "basic");
   struct diag_log log = {out->arena};
   const struct driconf options = {
      .allow_glsl_es_nonconstant_initializers = strstr(run, "lenient"),
   };
   const struct glsl_context ctx = {
      out->arena,
      &log,
      &options,
      {extended, extended, 256, 32, 10},
   };
   struct glsl_shader *shaders[MAX_SHADERS];
   unsigned num_shaders = compile_sections(&ctx, input, shaders);
   const struct glsl_program *program = NULL;

   if (!log.num_errors && !strstr(run, "compile"))
      program = glsl_link(&ctx, shaders, num_shaders);

   print_messages(&log, out);
   if (program && strstr(run, "layout"))
      print_layout(program, out);
   else if (!log.num_errors)
      strbuf_puts(out, "accepted\n");
}

int
main(int argc, char **argv)
{
   return golden_main(argc, argv, run_case);
}
