/* SPDX-License-Identifier: MIT */

/* Reads what nir_print() writes. Values may have any names, and # begins a
 * comment. Nothing is folded, so a test sees just what it wrote.
 */

#include <ctype.h>

#include "compiler/nir/nir_private.h"
#include "util/strtod.h"

typedef struct {
   const char *text;
   unsigned length;
} token;

/* A phi may name a value that comes later, so it is completed last. */
typedef struct {
   nir_instr *phi;
   util_dynarray(token) srcs;
} pending_phi;

typedef struct {
   token name;
   nir_def *def;
} named_def;

typedef struct {
   struct arena *arena;
   struct diag_log *log;
   const struct diag_source *source;
   const char *end;
   token token; /* the next one; empty at the end */
   bool failed;

   nir_builder b;
   named_def *names; /* open-addressed */
   uint32_t names_size;
   util_dynarray(pending_phi) phis;
   unsigned depth;
} parser;

static source_loc
loc_of(const parser *p, token at)
{
   return p->source->base + (at.text - p->source->text);
}

/* Goes to the end of the text, which ends every loop of the parser. */
static void
fail_at(parser *p, token at, const char *message)
{
   if (!p->failed)
      diag_error(p->log, loc_of(p, at), "%s", message);
   p->failed = true;
   p->token = (token){p->end};
}

static bool
is_word_char(char c)
{
   return isalnum((unsigned char)c) || (c && strchr("%_.+-", c));
}

/* Returns the token that was next. */
static token
advance(parser *p)
{
   token previous = p->token;
   const char *at = previous.text + previous.length;

   for (bool in_comment = false; at < p->end; at++) {
      in_comment = *at == '#' || (in_comment && *at != '\n' && *at != '\r');
      if (!in_comment && !isspace((unsigned char)*at))
         break;
   }

   const char *past = at;
   while (past < p->end && is_word_char(*past))
      past++;
   p->token = (token){at, MAX2(past - at, at < p->end)};
   return previous;
}

static bool
token_is(token t, const char *text)
{
   return t.length == strlen(text) && !memcmp(t.text, text, t.length);
}

static bool
accept(parser *p, const char *text)
{
   return token_is(p->token, text) && (advance(p), true);
}

static void
expect(parser *p, const char *text)
{
   if (!accept(p, text))
      fail_at(p, p->token, arena_printf(p->arena, "expected '%s'", text));
}

static bool
accept_key(parser *p, const char *key)
{
   return accept(p, key) && (expect(p, "="), true);
}

/* The position of the next token in an array of names, or -1. */
#define accept_name(p, names) \
   accept_strided_name(p, (names)[0], sizeof((names)[0]), ARRAY_SIZE(names))

static int
accept_strided_name(parser *p, const char *names, size_t stride, unsigned count)
{
   for (unsigned i = 0; i < count; i++) {
      if (accept(p, names + i * stride))
         return i;
   }
   return -1;
}

static unsigned
require_name(parser *p, int found, const char *message)
{
   if (found < 0)
      fail_at(p, p->token, message);
   return MAX2(found, 0);
}

static bool
token_to_integer(parser *p, token t, long long *value)
{
   char *end;
   *value = strtoll(arena_strndup(p->arena, t.text, t.length), &end, 10);
   return t.length && !*end;
}

static uint32_t
parse_unsigned(parser *p, uint32_t limit)
{
   long long value;
   token t = advance(p);

   if (token_to_integer(p, t, &value) && value >= 0 && value <= limit)
      return value;
   fail_at(p, t, arena_printf(p->arena, "expected a number up to %u", limit));
   return 0;
}

static float
token_to_float(parser *p, token t)
{
   char *end;
   float value = util_strtof(arena_strndup(p->arena, t.text, t.length), &end);

   if (!t.length || *end)
      fail_at(p, t, "expected a value");
   return value;
}

static named_def *
find_name(parser *p, token name)
{
   uint32_t hash = 0;
   for (unsigned i = 0; i < name.length; i++)
      hash = (hash + (uint8_t)name.text[i]) * 0x9e3779b1;

   for (uint32_t i = hash >> 8;; i++) {
      named_def *entry = &p->names[i % p->names_size];
      if (!entry->def || (entry->name.length == name.length &&
                          !memcmp(entry->name.text, name.text, name.length)))
         return entry;
   }
}

static nir_def *
token_to_value(parser *p, token t)
{
   nir_builder *b = &p->b;
   long long integer;

   if (t.length && t.text[0] == '%') {
      if (find_name(p, t)->def)
         return find_name(p, t)->def;
      fail_at(p, t, "no value has this name");
   }

   if (token_is(t, "true") || token_is(t, "false"))
      return nir_imm_bool(b, token_is(t, "true"));
   if (token_is(t, "undef"))
      return nir_undef(b, nir_type_float);
   if (token_is(t, "undef.int") || token_is(t, "undef.bool"))
      return nir_undef(b,
                       token_is(t, "undef.int") ? nir_type_int : nir_type_bool);
   if (token_to_integer(p, t, &integer) && integer == (int32_t)integer)
      return nir_imm_int(b, integer);
   return nir_imm_float(b, token_to_float(p, t));
}

static nir_def *
parse_value(parser *p)
{
   return token_to_value(p, advance(p));
}

static void
parse_tex_operands(parser *p, nir_instr *model, nir_def **src)
{
   for (unsigned i = 0; i < NIR_TEX_MAX_SRCS; i++) {
      src[i] = accept_key(p, nir_tex_src_names[i])
                  ? parse_value(p)
                  : nir_undef(&p->b, nir_type_float);
   }

   model->tex.dim = GLSL_SAMPLER_DIM_2D;
   if (accept_key(p, "sampler"))
      model->tex.sampler = parse_unsigned(p, MAX_SAMPLERS - 1);
   if (accept_key(p, "dim")) {
      model->tex.dim = require_name(p, accept_name(p, nir_dim_names),
                                    "expected a kind of texture");
   }
   if (accept_key(p, "texop")) {
      model->tex.op = require_name(p, accept_name(p, nir_texop_names),
                                   "expected a kind of lookup");
   }
   model->num_srcs =
      model->tex.op == nir_texop_txd ? NIR_TEX_MAX_SRCS : NIR_TEX_DDX;
}

static void
parse_operands(parser *p, nir_instr *model, nir_def **src)
{
   const nir_op_info *info = &nir_op_infos[model->op];

   model->num_srcs = info->num_srcs;
   for (unsigned i = 0; i < info->num_srcs; i++) {
      if (i)
         expect(p, ",");
      src[i] = parse_value(p);
   }

   for (unsigned i = 0; i < info->num_indices; i++) {
      expect(p, info->index_names[i]);
      expect(p, "=");
      model->const_index[i] = parse_unsigned(p, INT32_MAX);
   }
   if (accept_key(p, "range"))
      model->range = parse_unsigned(p, UINT8_MAX);
}

static nir_instr *
parse_phi(parser *p, nir_type type)
{
   nir_block *block = p->b.cursor.block;

   if (block->last && block->last->op != nir_op_phi)
      fail_at(p, p->token, "phis come first in their block");

   pending_phi pending = {nir_phi_create(p->b.shader, block, type)};
   pending.phi->loc = p->b.loc;
   do
      util_dynarray_append(p->arena, &pending.srcs, advance(p));
   while (accept(p, ","));

   util_dynarray_append(p->arena, &p->phis, pending);
   return pending.phi;
}

static nir_instr *
parse_operation(parser *p)
{
   nir_def *src[NIR_TEX_MAX_SRCS];
   nir_instr model = {0};

   p->b.exact = accept(p, "exact");
   int type = accept_name(p, nir_type_names);
   int op = accept_strided_name(p, nir_op_infos[0].name, sizeof(nir_op_info),
                                NIR_NUM_OPS);

   model.op = require_name(p, op, "expected an opcode");
   model.type = nir_op_infos[model.op].type;
   if (model.type == nir_type_any)
      model.type = type < 0 ? nir_type_float : (nir_type)type;

   if (model.op == nir_op_phi)
      return parse_phi(p, model.type);
   if (model.op == nir_op_tex)
      parse_tex_operands(p, &model, src);
   else
      parse_operands(p, &model, src);
   return p->failed ? NULL : nir_builder_emit(&p->b, &model, src);
}

static void
parse_instr(parser *p)
{
   if (p->token.text[0] != '%') {
      parse_operation(p);
      return;
   }

   token name = advance(p);
   expect(p, "=");

   nir_def *def = parse_operation(p);
   if (find_name(p, name)->def)
      fail_at(p, name, "another value has this name");
   *find_name(p, name) = (named_def){name, def};
}

static void parse_list(parser *p);

static void
parse_braced(parser *p)
{
   if (++p->depth > NIR_MAX_NESTING)
      fail_at(p, p->token, "the nesting is too deep");

   expect(p, "{");
   parse_list(p);
   expect(p, "}");
   p->depth--;
}

static void
parse_if(parser *p)
{
   nir_if *nif = nir_push_if(&p->b, parse_value(p));

   nif->flatten = accept(p, "flatten");
   parse_braced(p);
   nir_push_else(&p->b, nif);
   if (accept(p, "else"))
      parse_braced(p);
   nir_pop_if(&p->b, nif);
}

static void
parse_loop(parser *p)
{
   nir_loop *loop = nir_push_loop(&p->b);
   int trips = accept_name(p, nir_trips_names);

   loop->info.trips = MAX2(trips, nir_trips_unknown);
   if (trips >= nir_trips_bounded) {
      expect(p, "=");
      loop->info.trip_count = parse_unsigned(p, UINT32_MAX);
   }
   loop->unroll = accept(p, "unroll");
   parse_braced(p);

   if (nir_first_block(&loop->body)->preds.count > NIR_MAX_LOOP_JUMPS ||
       nir_block_after(&loop->cf_node)->preds.count > NIR_MAX_LOOP_JUMPS)
      fail_at(p, p->token, "the loop before this has too many jumps");
   nir_pop_loop(&p->b, loop);
}

static void
parse_list(parser *p)
{
   while (p->token.length && !token_is(p->token, "}") &&
          !token_is(p->token, "function")) {
      p->b.loc = loc_of(p, p->token);

      if (nir_builder_has_jumped(&p->b))
         fail_at(p, p->token, "nothing can follow a jump");
      else if (accept(p, "if"))
         parse_if(p);
      else if (accept(p, "loop"))
         parse_loop(p);
      else
         parse_instr(p);
   }
}

static nir_shader *
parse_header(parser *p)
{
   expect(p, "shader");
   nir_shader *shader = nir_shader_create(
      p->arena, require_name(p, accept_name(p, nir_stage_names),
                             "expected 'vertex' or 'fragment'"));

   shader->is_raw = true;
   if (accept_key(p, "variables"))
      nir_variable_create(shader, parse_unsigned(p, NIR_MAX_VAR_ELEMENTS));
   shader->info.origin_upper_left = accept(p, "origin_upper_left");
   shader->info.pixel_center_integer = accept(p, "pixel_center_integer");

   while (accept(p, "data") ||
          (shader->constant_data.count && accept(p, ","))) {
      float value = token_to_float(p, advance(p));
      nir_add_constant_data(shader, &value, 1);
   }
   return shader;
}

static void
complete_phis(parser *p)
{
   const uint32_t *order = nir_block_order(p->arena, p->b.shader);

   util_dynarray_foreach(&p->phis, pending) {
      nir_instr *phi = pending->phi;
      if (pending->srcs.count != phi->num_srcs) {
         fail_at(p, pending->srcs.data[0],
                 "a phi has one source for each way into its block");
         return;
      }

      const uint32_t *preds = nir_sorted_preds(p->arena, phi->block, order);
      for (unsigned i = 0; i < phi->num_srcs; i++)
         phi->src[preds[i]] = token_to_value(p, pending->srcs.data[i]);
   }
}

static void
parse_functions(parser *p, nir_shader *shader)
{
   p->b = nir_builder_at(shader, nir_after_cf_list(nir_shader_body(shader)));
   parse_list(p);

   while (accept(p, "function")) {
      nir_function *function = nir_function_create(shader);
      expect(p, arena_printf(p->arena, "%u", function->index));
      nir_builder_move(&p->b, nir_after_cf_list(&function->body));
      parse_braced(p);
   }
   if (p->token.length)
      fail_at(p, p->token, "expected a function or the end");
}

nir_shader *
nir_parse(struct arena *arena, struct diag_log *log,
          const struct diag_source *source)
{
   parser p = {
      arena, log, source, source->text + source->length, {source->text}};

   /* Each definition takes more than four characters. */
   p.names_size = source->length / 4 + 1;
   p.names = arena_array(arena, named_def, p.names_size);

   advance(&p);
   nir_shader *shader = parse_header(&p);
   parse_functions(&p, shader);
   if (!p.failed)
      complete_phis(&p);
   if (p.failed)
      return NULL;

   source_loc loc;
   const char *broken_rule = nir_validate_at(shader, &loc);
   if (broken_rule)
      diag_error(log, loc, "this breaks the rule that %s", broken_rule);
   return broken_rule ? NULL : shader;
}
