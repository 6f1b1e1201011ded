/* SPDX-License-Identifier: MIT */

/* Chips, options, and the compiler object that holds a choice of them. */

#include <errno.h>
#include <stdlib.h>

#include "api/api.h"
#include "compiler/glsl/pp/glsl_pp.h"
#include "util/os_file.h"

const char *
r300c_version(void)
{
   return PACKAGE_VERSION;
}

bool
r300c_get_chip(unsigned index, struct r300c_chip *info)
{
   static const char *const generations[] = {"R300", "R400", "R500"};

   if (index >= R300_NUM_FAMILIES)
      return false;

   const struct r300_chip *chip = &r300_chips[index];
   bool has_unit = r300_has_vertex_unit(chip);
   *info = (struct r300c_chip){
      .family = chip->name,
      .generation = generations[chip->gen],
      .cards = chip->cards,
      .vertex_instructions = has_unit ? chip->vs_insts : 0,
      .vertex_temporaries = has_unit ? R300_VS_MAX_TEMPS : 0,
      .vertex_constants = has_unit ? R300_VS_MAX_CONSTS : 0,
      .alu_instructions = chip->fs_alu_insts,
      .tex_instructions = r300_is_r500(chip) ? 0 : chip->fs_tex_insts,
      .indirections = chip->fs_nodes,
      .fragment_temporaries = chip->fs_temps,
      .fragment_constants = chip->fs_consts,
   };
   return true;
}

bool
r300c_get_option(unsigned index, struct r300c_option *info)
{
   static const char *const arguments[] = {
      [DRICONF_BOOL] = NULL,
      [DRICONF_UINT] = "N",
      [DRICONF_LIST] = "LIST",
   };
   const struct driconf_option *option = driconf_option(index);

   if (option)
      *info = (struct r300c_option){option->name, option->help,
                                    arguments[option->type]};
   return option != NULL;
}

const char *
r300c_get_resource(unsigned index)
{
   return index < RC_NUM_RESOURCES ? rc_resource_name(index) : NULL;
}

r300c_compiler *
r300c_compiler_create(const char *family)
{
   const struct r300_chip *chip = r300_chip_by_name(family);
   if (!chip) {
      errno = EINVAL;
      return NULL;
   }

   r300c_compiler *compiler = malloc(sizeof(*compiler));
   if (compiler)
      *compiler = (r300c_compiler){.log = {&compiler->arena}, .chip = chip};
   return compiler;
}

void
r300c_compiler_destroy(r300c_compiler *compiler)
{
   if (compiler)
      arena_finish(&compiler->arena);
   free(compiler);
}

void
api_report_too_large(struct diag_log *log, const char *name)
{
   diag_error(log, SOURCE_LOC_NONE, "%s is larger than the limit of %u MB",
              name, GLSL_MAX_SOURCE_SIZE >> 20);
}

const struct diag_source *
api_read_file(struct diag_log *log, const char *path)
{
   const char *name = strcmp(path, "-") != 0 ? path : "<stdin>";
   size_t size;
   const char *text =
      os_read_file(log->arena, path, GLSL_MAX_SOURCE_SIZE, &size);

   if (text)
      return diag_add_source(log, arena_strdup(log->arena, name), text, size);

   if (errno == EFBIG)
      api_report_too_large(log, name);
   else
      diag_error(log, SOURCE_LOC_NONE, "%s: %m", name);
   return NULL;
}

struct setting {
   r300c_compiler *compiler;
   const char *name, *value;
   r300c_status status;
};

static r300c_status
apply(void (*job)(void *), r300c_compiler *compiler, const char *name,
      const char *value)
{
   struct setting setting = {compiler, name, value};
   return arena_try(&compiler->arena, job, &setting) ? setting.status
                                                     : R300C_ERROR_MEMORY;
}

static void
set_option(void *data)
{
   struct setting *s = data;
   struct arena *arena = &s->compiler->arena;
   const struct driconf_option *option = driconf_find(s->name);

   const char *wrong =
      option ? driconf_set(&s->compiler->options, option, s->value, arena)
             : arena_printf(arena, "unknown option '%s'", s->name);
   if (wrong) {
      diag_error(&s->compiler->log, SOURCE_LOC_NONE, "%s", wrong);
      s->status = R300C_ERROR_ARGUMENT;
   }
}

r300c_status
r300c_compiler_set_option(r300c_compiler *compiler, const char *name,
                          const char *value)
{
   return apply(set_option, compiler, name, value);
}

static void
read_driconf(void *data)
{
   struct setting *s = data;
   r300c_compiler *compiler = s->compiler;
   unsigned errors_before = compiler->log.num_errors;
   const struct diag_source *source = api_read_file(&compiler->log, s->name);

   if (!source || !driconf_parse_xml(&compiler->options, &compiler->log, source,
                                     compiler->chip->name, s->value)) {
      s->status = compiler->log.num_errors > errors_before ? R300C_ERROR_SOURCE
                                                           : R300C_ERROR_MEMORY;
   }
}

r300c_status
r300c_compiler_read_driconf(r300c_compiler *compiler, const char *path,
                            const char *executable)
{
   return apply(read_driconf, compiler, path, executable);
}

static void
define(void *data)
{
   struct setting *s = data;
   struct arena *arena = &s->compiler->arena;

   util_dynarray_append(arena, &s->compiler->defines,
                        arena_strdup(arena, s->name));
}

r300c_status
r300c_compiler_define(r300c_compiler *compiler, const char *macro)
{
   return apply(define, compiler, macro, NULL);
}

struct printing {
   const struct diag_log *log;
   bool colour;
   struct strbuf text;
};

static void
print_log(void *data)
{
   struct printing *p = data;
   diag_print(p->log, &p->text, p->colour);
}

const char *
api_log_text(struct diag_log *log, bool colour)
{
   struct printing printing = {log, colour, {log->arena}};

   return arena_try(log->arena, print_log, &printing)
             ? strbuf_str(&printing.text)
             : "error: out of memory\n";
}

const char *
r300c_compiler_log(r300c_compiler *compiler, bool colour)
{
   return api_log_text(&compiler->log, colour);
}
