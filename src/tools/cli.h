/* SPDX-License-Identifier: MIT */

/* What the subcommands of r300c share. */

#pragma once

#include <r300c/r300c.h>
#include <stdio.h>

#include "util/u_dynarray.h"

#define EXIT_USAGE 2
#define MAX_CHIPS 32

typedef util_dynarray(const char *) string_list;

struct cli {
   struct arena arena;
   const char *command;
   string_list chips, paths, defines, uniforms, driconf_files;
   string_list settings; /* a name, then its value */
   const char *application, *stage, *emit, *output, *passes, *png, *device;
   unsigned jobs;
   bool link, explain;
};

/* Each returns the exit status. */
int command_check(struct cli *cli);
int command_chips(struct cli *cli);
int command_compile(struct cli *cli);
int command_disasm(struct cli *cli);
int command_opt(struct cli *cli);
int command_run(struct cli *cli);
int command_shader_db(struct cli *cli);

/* cli.c. What goes wrong here ends the process, with a message. */

_Noreturn void usage_error(const char *format, ...) PRINTFLIKE(1, 2);
_Noreturn void fatal_error(const char *format, ...) PRINTFLIKE(1, 2);

/* For the result of an allocation. */
void *must(void *pointer);

bool use_colour(FILE *stream);
const char *stage_name(r300c_stage stage);

struct r300c_chip find_chip(const char *family);

/* The one chip that was named; if none was, the fallback unless it is NULL. */
const char *cli_chip(const struct cli *cli, const char *fallback);
r300c_compiler *cli_create_compiler(const struct cli *cli, const char *chip);

/* The text may be NULL. Returns whether the log has no error. */
bool print_text_and_log(FILE *out, const char *text, r300c_program *program);

/* inputs.c */

struct input {
   const char *name, *text;
   size_t length;
   r300c_source_kind kind;
};

bool has_suffix(const char *name, const char *suffix);

/* False if the name does not say. In "a.frag.glsl", "frag" says. */
bool kind_by_name(struct arena *arena, const char *path,
                  r300c_source_kind *kind);

struct input read_input(struct cli *cli, const char *path);

/* One for each path, with its kind from its name or from --stage. */
struct input *read_shaders(struct cli *cli);

/* Returns the status of the last. */
r300c_status add_inputs(r300c_program *program, const struct input *inputs,
                        unsigned count);

/* The paths, with each folder replaced by the wanted files under it. */
string_list find_files(struct cli *cli, bool (*wanted)(const char *path));

/* output.c */

/* A file that appears whole or not at all. NULL or "-" is standard output. */
struct output {
   FILE *stream;
   const char *path;
   char *bytes;
   size_t size;
};

FILE *output_open(struct output *output, const char *path);

/* Without `keep`, only standard output still gets what was written. */
void output_close(struct output *output, bool keep);

/* jobs.c */

/* Calls work() for each index on several threads, and finish() for each in
 * order, on one thread at a time. Workers are numbered from 0.
 */
struct jobs {
   unsigned count, num_workers;
   void *(*work)(void *data, unsigned worker, unsigned index);
   void (*finish)(void *data, unsigned index, void *result);
   void *data;
};

unsigned cli_num_workers(const struct cli *cli, unsigned num_jobs);
void run_jobs(const struct jobs *jobs);

/* The outputs of `r300c compile`, for one program on several chips. */

struct build {
   struct r300c_chip chip;
   r300c_compiler *compiler;
   r300c_program *program;
   const struct r300c_description *description; /* NULL after an error */
};

void print_report(FILE *out, const struct build *builds, unsigned count,
                  bool explain, bool colour);
void print_json(struct arena *arena, FILE *out, const struct build *builds,
                unsigned count);
void print_c_header(struct arena *arena, FILE *out, const struct build *builds,
                    unsigned count, const char *path);

/* The lines of such a header that `r300c disasm` reads back. */
#define C_HEADER_CHIP "/* For "
#define C_HEADER_WRITE "   {0x%04x, 0x%08x},"
