/* SPDX-License-Identifier: MIT */

/* NIR's text form. What parses must be valid, must survive being printed and
 * parsed again, and must get through the optimiser.
 */

#include "compiler/nir/nir_passes.h"
#include "fuzz.h"

struct job {
   struct arena arena;
   const char *text;
   size_t size;
};

static nir_shader *
parse(struct diag_log *log, const char *text, size_t size)
{
   return nir_parse(log->arena, log, diag_add_source(log, "input", text, size));
}

static const char *
print(struct arena *arena, const nir_shader *shader)
{
   struct strbuf text = {arena};

   nir_print(shader, &text);
   return strbuf_str(&text);
}

static void
run(void *data)
{
   struct job *job = data;
   struct arena *arena = &job->arena;
   struct diag_log log = {arena};
   const nir_shader *shader =
      parse(&log, arena_strndup(arena, job->text, job->size), job->size);

   assert(!shader == (log.num_errors > 0));
   if (!shader) {
      diag_print(&log, &(struct strbuf){arena}, false);
      return;
   }
   assert(!nir_validate(shader));

   const char *text = print(arena, shader);
   const nir_shader *copy = parse(&log, text, strlen(text));

   assert(copy && !strcmp(print(arena, copy), text));

   const nir_options options = {
      .log = &log,
      .uniform_math_is_free = job->size & 1,
      .flatten_all = job->size & 2,
      .max_unroll_instrs = 64,
      .max_indexing_unroll_instrs = 512,
   };
   nir_optimize(arena, shader, &options);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
   struct job job = {{.limit = FUZZ_MEMORY_LIMIT}, (const char *)data, size};

   arena_try(&job.arena, run, &job);
   arena_finish(&job.arena);
   return 0;
}
