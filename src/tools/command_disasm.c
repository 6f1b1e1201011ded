/* SPDX-License-Identifier: MIT */

/* The disassembler reads captures. Our JSON and C outputs are turned into one
 * for each chip that they hold.
 */

#include <json-c/json.h>
#include <stdlib.h>

#include "tools/cli.h"
#include "util/strbuf.h"

struct capture {
   const char *chip; /* NULL if it is to be inferred */
   struct strbuf text;
};

typedef util_dynarray(struct capture) capture_list;

static void
begin_capture(struct arena *arena, capture_list *list, const char *chip)
{
   const struct capture capture = {arena_strdup(arena, chip), {arena}};
   util_dynarray_append(arena, list, capture);
}

static void
add_write(capture_list *list, unsigned address, unsigned value)
{
   strbuf_printf(&util_dynarray_top(list).text, "reg %04x %08x\n", address,
                 value);
}

/* Both give nothing for what is not an array. */
static size_t
length(const json_object *array)
{
   return json_object_is_type(array, json_type_array)
             ? json_object_array_length(array)
             : 0;
}

static json_object *
element(const json_object *array, size_t index)
{
   return index < length(array) ? json_object_array_get_idx(array, index)
                                : NULL;
}

static void
read_json(struct arena *arena, const char *name, const char *text,
          capture_list *list)
{
   enum json_tokener_error error;
   json_object *root = json_tokener_parse_verbose(text, &error);
   if (!root)
      fatal_error("%s: bad JSON: %s", name, json_tokener_error_desc(error));

   json_object *programs = json_object_object_get(root, "programs");
   for (size_t i = 0; i < length(programs); i++) {
      json_object *chip = json_object_object_get(element(programs, i), "chip");
      json_object *writes =
         json_object_object_get(element(programs, i), "writes");

      if (chip && length(writes))
         begin_capture(arena, list, json_object_get_string(chip));
      for (size_t n = 0; chip && n < length(writes); n++) {
         add_write(list, json_object_get_int64(element(element(writes, n), 0)),
                   json_object_get_int64(element(element(writes, n), 1)));
      }
   }
   json_object_put(root);
}

static void
read_c_header(struct arena *arena, const char *text, capture_list *list)
{
   char *rest = arena_strdup(arena, text), chip[16];
   unsigned address, value;

   for (char *line; (line = strtok_r(NULL, "\r\n", &rest));) {
      if (sscanf(line, C_HEADER_CHIP "%15s", chip) == 1)
         begin_capture(arena, list, chip);
      else if (list->count &&
               sscanf(line, C_HEADER_WRITE, &address, &value) == 2)
         add_write(list, address, value);
   }
}

static capture_list
read_captures(struct cli *cli, const struct input *input)
{
   const char *start = input->text + strspn(input->text, "\xef\xbb\xbf \t\r\n");
   struct arena *arena = &cli->arena;
   capture_list list = {0};

   if (*start == '{') {
      read_json(arena, input->name, start, &list);
   } else if (*start == '/') {
      read_c_header(arena, start, &list);
   } else {
      struct capture capture = {cli->chips.count ? cli_chip(cli, NULL) : NULL,
                                {arena}};
      strbuf_append(&capture.text, input->text, input->length);
      util_dynarray_append(arena, &list, capture);
   }

   if (!list.count)
      fatal_error("%s holds no compiled program", input->name);
   return list;
}

int
command_disasm(struct cli *cli)
{
   if (cli->paths.count != 1)
      usage_error("disasm takes one file");

   struct input input = read_input(cli, cli->paths.data[0]);
   capture_list captures = read_captures(cli, &input);
   struct output output;
   FILE *out = output_open(&output, cli->output);
   bool ok = true;

   util_dynarray_foreach(&captures, capture) {
      r300c_compiler *compiler =
         cli_create_compiler(cli, capture->chip ? capture->chip : "rv530");
      r300c_program *program = must(r300c_program_create(compiler));
      const char *text =
         r300c_disassemble(program, input.name, strbuf_str(&capture->text),
                           capture->text.chars.count, !capture->chip);

      if (captures.count > 1)
         fprintf(out, "# %s\n", capture->chip);
      ok &= print_text_and_log(out, text, program);
      r300c_program_destroy(program);
      r300c_compiler_destroy(compiler);
   }

   output_close(&output, ok);
   return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
