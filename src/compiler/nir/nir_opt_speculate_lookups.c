/* SPDX-License-Identifier: MIT */

/* Shortens chains of dependent lookups by making them before they are known to
 * be needed.
 *
 * A search through a texture compares one texel to choose the next coordinate.
 * So that coordinate has only a few possible values. We split into cases at
 * each such comparison, follow every case with its outcome as a constant, and
 * select among the cases afterwards. Their lookups then no longer depend on
 * each other.
 *
 * A case that meets the same comparison again knows its outcome, so a linear
 * search of n steps has n + 1 cases. When there would be too many, the selected
 * values start a new round.
 */

#include "compiler/nir/nir_passes.h"
#include "compiler/nir/nir_private.h"

#define MAX_CASES 16

enum {
   TO_LOOKUP = 1 << 0,
   TO_FORK = 1 << 1, /* a fork is a comparison between two lookups */
};

/* What a def is in each case that there was when it was reached. */
typedef struct {
   unsigned round, num_cases;
   nir_def *values[MAX_CASES];
} by_case;

typedef struct {
   nir_instr_filter filter;
   const void *data;

   /* By def: how many lookups it waits for in turn, and what it feeds. */
   uint8_t *depths, *flags;

   unsigned round, num_cases;
   util_dynarray(by_case *) cases; /* by def */

   /* Case i parted from its parent where the condition was false. */
   struct {
      unsigned parent;
      nir_def *condition;
   } forks[MAX_CASES];
} speculation;

static bool
is_fork(const speculation *s, const nir_instr *instr)
{
   return instr->type == nir_type_bool && instr->num_srcs &&
          instr->src[0]->type != nir_type_bool && s->depths[instr->index] &&
          (s->flags[instr->index] & TO_LOOKUP);
}

/* Returns the greatest. */
static unsigned
find_depths(speculation *s, const nir_block *block)
{
   unsigned greatest = 0;

   nir_foreach_instr(instr, block) {
      unsigned depth = 0;
      nir_foreach_src(src, instr)
         depth = MAX2(depth, s->depths[src->index]);

      depth += instr->op == nir_op_tex && depth < UINT8_MAX;
      s->depths[instr->index] = depth;
      greatest = MAX2(greatest, depth);
   }
   return greatest;
}

static bool
find_forks(speculation *s, const nir_block *block)
{
   bool found = false;

   nir_foreach_instr_reverse(instr, block) {
      if (is_fork(s, instr)) {
         s->flags[instr->index] |= TO_FORK;
         found = true;
      }
      nir_foreach_src(src, instr) {
         s->flags[src->index] |=
            s->flags[instr->index] | (instr->op == nir_op_tex ? TO_LOOKUP : 0);
      }
   }
   return found;
}

/* NULL if the def is the same in every case. */
static const by_case *
cases_of(const speculation *s, const nir_def *def)
{
   const by_case *cases =
      def->index < s->cases.count ? s->cases.data[def->index] : NULL;
   return cases && cases->round == s->round ? cases : NULL;
}

static nir_def *
value_in_case(const speculation *s, nir_def *def, unsigned i)
{
   const by_case *cases = cases_of(s, def);
   if (!cases)
      return def;

   while (i >= cases->num_cases)
      i = s->forks[i].parent;
   return cases->values[i];
}

/* The condition, or its outcome if the case has met it before. */
static nir_def *
recall(const speculation *s, nir_builder *b, nir_def *condition, unsigned i)
{
   for (unsigned fork = s->num_cases - 1; fork > 0; fork--) {
      if (fork != i && s->forks[fork].parent != i)
         continue;
      if (s->forks[fork].condition == condition)
         return nir_imm_bool(b, fork != i);
      i = s->forks[fork].parent;
   }
   return condition;
}

static nir_def *
select_case(const speculation *s, nir_builder *b, by_case cases)
{
   for (unsigned i = cases.num_cases - 1; i > 0; i--) {
      nir_def **parent = &cases.values[s->forks[i].parent];
      *parent = nir_bcsel(b, s->forks[i].condition, *parent, cases.values[i]);
   }
   return cases.values[0];
}

/* Splits each case that does not know the outcome, or starts a new round. */
static void
split_cases(speculation *s, nir_builder *b, by_case *conditions)
{
   unsigned needed = s->num_cases;
   for (unsigned i = 0; i < s->num_cases; i++)
      needed += !nir_is_const(conditions->values[i]);

   if (needed > MAX_CASES) {
      s->round++;
      s->num_cases = 1;
      return;
   }

   for (unsigned i = 0; i < conditions->num_cases; i++) {
      if (!nir_is_const(conditions->values[i])) {
         s->forks[s->num_cases].parent = i;
         s->forks[s->num_cases].condition = conditions->values[i];
         conditions->values[i] = nir_imm_bool(b, true);
         conditions->values[s->num_cases++] = nir_imm_bool(b, false);
      }
   }
   conditions->num_cases = s->num_cases;
}

static by_case *
build_in_each_case(const speculation *s, nir_builder *b, const nir_instr *instr)
{
   by_case *cases = arena_new(b->shader->arena, by_case);

   *cases = (by_case){s->round, s->num_cases};
   for (unsigned i = 0; i < s->num_cases; i++) {
      nir_def *src[NIR_TEX_MAX_SRCS];
      for (unsigned j = 0; j < instr->num_srcs; j++)
         src[j] = value_in_case(s, instr->src[j], i);
      cases->values[i] = recall(s, b, nir_build_like(b, instr, src), i);
   }
   return cases;
}

static bool
should_follow(const speculation *s, const nir_instr *instr)
{
   bool differs = false;
   nir_foreach_src(src, instr)
      differs |= !!cases_of(s, src);

   if (instr->op == nir_op_tex_channel)
      return differs;
   if (!(s->flags[instr->index] & TO_FORK))
      return false;
   if (instr->op == nir_op_tex)
      return differs && (!s->filter || s->filter(instr, s->data));
   return nir_op_is_alu(instr->op) && (differs || is_fork(s, instr));
}

static nir_def *
speculate_instr(nir_builder *b, nir_instr *instr, void *data)
{
   speculation *s = data;

   if (!should_follow(s, instr) || b->shader->num_defs > NIR_MAX_INSTRS)
      return NULL;

   /* A lookup itself stays, and dies once its channels are selected. */
   by_case *cases = build_in_each_case(s, b, instr);
   nir_def *result = instr->op == nir_op_tex
                        ? nir_build_like(b, instr, instr->src)
                        : select_case(s, b, *cases);
   if (is_fork(s, instr))
      split_cases(s, b, cases);

   while (s->cases.count <= result->index)
      util_dynarray_append(b->shader->arena, &s->cases, NULL);
   if (result->block)
      s->cases.data[result->index] = cases;
   return result;
}

static bool
may_have_forks(const nir_shader *shader)
{
   return shader->has_op[nir_op_tex] &&
          (shader->has_op[nir_op_flt] || shader->has_op[nir_op_fge] ||
           shader->has_op[nir_op_feq] || shader->has_op[nir_op_fneu]);
}

bool
nir_opt_speculate_lookups(nir_shader *shader, unsigned max_depth,
                          nir_instr_filter filter, const void *data)
{
   if (!may_have_forks(shader) || shader->has_ifs || shader->has_loops)
      return false;

   nir_block *block = nir_first_block(nir_shader_body(shader));
   speculation s = {
      filter,
      data,
      arena_array(shader->arena, uint8_t, shader->num_defs),
      arena_array(shader->arena, uint8_t, shader->num_defs),
      .num_cases = 1,
   };
   if (find_depths(&s, block) <= max_depth || !find_forks(&s, block))
      return false;

   nir_shader_instructions_pass(
      shader, &(nir_instr_pass){.instr = speculate_instr, .data = &s});
   nir_opt_dce(shader);
   return true;
}
