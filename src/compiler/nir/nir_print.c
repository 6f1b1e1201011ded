/* SPDX-License-Identifier: MIT */

/* The text form, which docs/nir.md describes. Values are numbered afresh, so
 * equal programs print alike.
 */

#include "compiler/nir/nir_private.h"

const char nir_type_names[][6] = {"void", "float", "int", "bool", "texel"};
const char nir_stage_names[][9] = {"vertex", "fragment"};
const char nir_dim_names[][5] = {"1d", "2d", "3d", "cube", "rect"};
const char nir_texop_names[][4] = {"tex", "txb", "txl", "txd"};
const char nir_trips_names[][8] = {"unknown", "uniform", "bounded", "exact"};
const char nir_tex_src_names[][11] = {
   "s",    "t",    "r",    "comparator", "projector", "lod",  "offset",
   "dsdx", "dtdx", "drdx", "dsdy",       "dtdy",      "drdy",
};

typedef struct {
   struct strbuf *out;
   const uint32_t *block_order;
   uint32_t *names;
   unsigned depth;
} print_state;

uint32_t *
nir_block_order(struct arena *arena, const nir_shader *shader)
{
   uint32_t *order = arena_array(arena, uint32_t, shader->num_blocks);
   uint32_t count = 0;

   nir_foreach_function(function, shader) {
      nir_foreach_block(block, &function->body)
         order[block->index] = count++;
   }
   return order;
}

/* An insertion sort, as they are nearly always in order already. */
uint32_t *
nir_sorted_preds(struct arena *arena, const nir_block *block,
                 const uint32_t *order)
{
   nir_block *const *preds = block->preds.data;
   uint32_t *sorted = arena_array(arena, uint32_t, block->preds.count);

   for (uint32_t i = 0; i < block->preds.count; i++) {
      uint32_t at = i;
      for (; at && order[preds[sorted[at - 1]]->index] > order[preds[i]->index];
           at--)
         sorted[at] = sorted[at - 1];
      sorted[at] = i;
   }
   return sorted;
}

static uint32_t *
name_values(struct arena *arena, const nir_shader *shader)
{
   uint32_t *names = arena_array(arena, uint32_t, shader->num_defs);
   uint32_t count = 0;

   nir_foreach_function(function, shader) {
      nir_foreach_block(block, &function->body) {
         nir_foreach_instr(instr, block) {
            if (instr->type != nir_type_void)
               names[instr->index] = count++;
         }
      }
   }
   return names;
}

static void
begin_line(const print_state *state, const char *text)
{
   strbuf_printf(state->out, "%*s%s", (int)state->depth * 3, "", text);
}

static void
print_value(const print_state *state, const nir_def *def)
{
   struct strbuf *out = state->out;

   if (nir_is_undef(def) && def->type == nir_type_float)
      strbuf_puts(out, "undef");
   else if (nir_is_undef(def))
      strbuf_printf(out, "undef.%s", nir_type_names[def->type]);
   else if (!nir_is_const(def))
      strbuf_printf(out, "%%%u", state->names[def->index]);
   else if (def->type == nir_type_float)
      strbuf_float(out, def->value.f32);
   else if (def->type == nir_type_int)
      strbuf_printf(out, "%d", def->value.i32);
   else
      strbuf_puts(out, def->value.u32 ? "true" : "false");
}

static void
print_tex_operands(const print_state *state, const nir_instr *tex)
{
   for (unsigned i = 0; i < tex->num_srcs; i++) {
      if (nir_tex_has_src(tex, i)) {
         strbuf_printf(state->out, " %s=", nir_tex_src_names[i]);
         print_value(state, tex->src[i]);
      }
   }
   strbuf_printf(state->out, " sampler=%u dim=%s texop=%s", tex->tex.sampler,
                 nir_dim_names[tex->tex.dim], nir_texop_names[tex->tex.op]);
}

static void
print_operands(const print_state *state, const nir_instr *instr)
{
   const nir_op_info *info = &nir_op_infos[instr->op];
   const uint32_t *order =
      instr->op == nir_op_phi
         ? nir_sorted_preds(state->out->arena, instr->block, state->block_order)
         : NULL;

   for (unsigned i = 0; i < instr->num_srcs; i++) {
      strbuf_puts(state->out, i ? ", " : " ");
      print_value(state, instr->src[order ? order[i] : i]);
   }
   for (unsigned i = 0; i < info->num_indices; i++) {
      strbuf_printf(state->out, " %s=%u", info->index_names[i],
                    instr->const_index[i]);
   }
   if (instr->range && !nir_op_is_alu(instr->op))
      strbuf_printf(state->out, " range=%u", instr->range);
}

static void
print_instr(const print_state *state, const nir_instr *instr)
{
   const nir_op_info *info = &nir_op_infos[instr->op];

   begin_line(state, "");
   if (instr->type != nir_type_void) {
      print_value(state, instr);
      strbuf_puts(state->out, " = ");
   }
   if (instr->exact && nir_op_is_alu(instr->op))
      strbuf_puts(state->out, "exact ");
   if (info->type == nir_type_any && instr->type != nir_type_float)
      strbuf_printf(state->out, "%s ", nir_type_names[instr->type]);

   strbuf_puts(state->out, info->name);
   if (instr->op == nir_op_tex)
      print_tex_operands(state, instr);
   else
      print_operands(state, instr);
   strbuf_putc(state->out, '\n');
}

static void print_list(print_state *state, const nir_cf_list *list);

static void
print_braced(print_state *state, const nir_cf_list *list)
{
   strbuf_puts(state->out, " {\n");
   state->depth++;
   print_list(state, list);
   state->depth--;
   begin_line(state, "}");
}

static void
print_if(print_state *state, const nir_if *nif)
{
   begin_line(state, "if ");
   print_value(state, nif->condition);
   strbuf_puts(state->out, nif->flatten ? " flatten" : "");
   print_braced(state, &nif->then_list);

   if (!nir_cf_list_is_empty(&nif->else_list)) {
      strbuf_puts(state->out, " else");
      print_braced(state, &nif->else_list);
   }
   strbuf_putc(state->out, '\n');
}

static void
print_loop(print_state *state, const nir_loop *loop)
{
   begin_line(state, "loop");
   if (loop->info.trips != nir_trips_unknown)
      strbuf_printf(state->out, " %s", nir_trips_names[loop->info.trips]);
   if (loop->info.trips >= nir_trips_bounded)
      strbuf_printf(state->out, "=%u", loop->info.trip_count);
   strbuf_puts(state->out, loop->unroll ? " unroll" : "");
   print_braced(state, &loop->body);
   strbuf_putc(state->out, '\n');
}

static void
print_list(print_state *state, const nir_cf_list *list)
{
   nir_foreach_cf_node(node, list) {
      if (node->type == nir_cf_node_if) {
         print_if(state, nir_cf_node_as_if(node));
      } else if (node->type == nir_cf_node_loop) {
         print_loop(state, nir_cf_node_as_loop(node));
      } else {
         nir_foreach_instr(instr, nir_cf_node_as_block(node))
            print_instr(state, instr);
      }
   }
}

static void
print_header(const nir_shader *shader, struct strbuf *out)
{
   strbuf_printf(out, "shader %s", nir_stage_names[shader->stage]);
   if (shader->num_var_elements)
      strbuf_printf(out, " variables=%u", shader->num_var_elements);
   if (shader->info.origin_upper_left)
      strbuf_puts(out, " origin_upper_left");
   if (shader->info.pixel_center_integer)
      strbuf_puts(out, " pixel_center_integer");

   for (uint32_t i = 0; i < shader->constant_data.count; i++) {
      strbuf_puts(out, i % 8 ? ", " : "\ndata ");
      strbuf_float(out, shader->constant_data.data[i]);
   }
   strbuf_putc(out, '\n');
}

void
nir_print(const nir_shader *shader, struct strbuf *out)
{
   print_state state = {out, nir_block_order(out->arena, shader),
                        name_values(out->arena, shader)};

   print_header(shader, out);
   print_list(&state, nir_shader_body(shader));

   for (uint32_t i = 1; i < shader->functions.count; i++) {
      strbuf_printf(out, "function %u", i);
      print_braced(&state, &shader->functions.data[i]->body);
      strbuf_putc(out, '\n');
   }
}
