/* SPDX-License-Identifier: MIT */

/* What the parts of vs_from_nir() share. */

#pragma once

#include "vs_ir.h"

struct vs_translator {
   struct vs_program *p;
   struct vs_block *block; /* where expressions go */
   const struct rc_sum_node *sums;

   /* By def. */
   bool *negated;                  /* its value holds the negated result */
   struct vs_value **index_copies; /* for an index that is itself indexed */
};

static inline bool
vs_is_sum(const nir_def *def)
{
   return def->op == nir_op_fadd || def->op == nir_op_fmul;
}

static inline bool
vs_only_used_here(const struct vs_translator *t, const nir_def *def)
{
   return def->num_uses == 1 && def->block == t->block->nir;
}

/* Whether it takes an instruction, unlike a load or a modifier. */
bool vs_is_computed(const nir_def *def);

/* Whether vs_add_def() can give the def, or its negation. */
static inline bool
vs_can_compute(const nir_def *def, bool negate)
{
   return negate ? vs_is_sum(def) : vs_is_computed(def);
}

/* Returns the def below any fneg and fabs, and notes those in `src`. */
const nir_def *vs_strip_modifiers(const nir_def *def, struct vs_src *src);

/* The operation whose result an fsat can clamp, or NULL. */
const nir_def *vs_clamped_operation(const struct vs_translator *t,
                                    const nir_def *sat);

void vs_flatten(const struct vs_translator *t, const nir_def *def,
                struct rc_sum *sum);

static inline bool
vs_is_one_mad(const struct rc_sum *sum)
{
   return sum->num_terms == 1 ||
          (sum->num_terms == 2 &&
           !(sum->term[0].product && sum->term[1].product));
}

/* vs_gather.c: a guess at whether a sum can be one dot product. */
enum vs_dot_fit {
   VS_NO_DOT,
   VS_DOT,
   VS_DOT_OF_COPIED_INPUTS
};
enum vs_dot_fit vs_dot_fit(const struct vs_translator *t,
                           const struct rc_sum *sum);

struct vs_src vs_read_def(struct vs_translator *t, const nir_def *def);
struct vs_expr *vs_add_move(struct vs_translator *t, struct vs_value *dst,
                            struct vs_src src, source_loc loc);
void vs_add_def(struct vs_translator *t, const nir_def *def,
                struct vs_value *dst, bool negate);

void vs_add_outputs(struct vs_translator *t);
void vs_add_phi_writes(struct vs_translator *t, const nir_block *pred);
