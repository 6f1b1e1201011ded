/* SPDX-License-Identifier: MIT */

/* What the selection of instructions and of control flow share. */

#pragma once

#include "gallium/drivers/r300/compiler/rc_sum.h"

#include "fs_ir.h"

#define FS_NUM_RECENT 32

struct fs_selected {
   struct fs_value *value;
   bool neg, abs;
   bool exclusive; /* nothing else reads the value, so it may be changed */
};

struct fs_selector {
   struct fs_program *p;
   const struct rc_sum_node *sums;
   struct fs_selected *defs;

   struct fs_value *recent[FS_NUM_RECENT]; /* by family */
   uint32_t operation_start; /* the first index with the current place */
   struct fs_input *inputs[RC_NUM_INPUTS];
   struct fs_reg *outputs[FRAG_RESULT_MAX];

   /* The block's discards, which are tested together at its end. */
   struct fs_value *kills[4];
   unsigned num_pending_kills, num_kills;

   unsigned num_counted_loops;
};

static inline uint32_t
fs_leaf_family(enum fs_op op, uint32_t vector)
{
   uint32_t hash = (vector << 8 | op) * 0x9e3779b1;
   return hash ^ hash >> 16;
}

static inline void
fs_define(struct fs_selector *s, const nir_def *def, struct fs_value *value)
{
   s->defs[def->index] =
      (struct fs_selected){value, .exclusive = def->num_uses == 1};
}

/* fs_select.c */

void fs_select_instr(struct fs_selector *s, const nir_instr *instr);

/* Append to the current block. */
struct fs_value *fs_append(struct fs_selector *s, struct fs_value *value);
struct fs_value *fs_append_move(struct fs_selector *s, struct fs_src src,
                                source_loc loc);

/* For a def that has been selected, a constant or a phi. */
struct fs_src fs_select_src(struct fs_selector *s, const nir_def *def);

/* The same with no modifiers. The result may be changed. */
struct fs_value *fs_select_own(struct fs_selector *s, const nir_def *def,
                               source_loc loc);

/* fs_select_io.c */

void fs_select_input(struct fs_selector *s, const nir_def *def);
void fs_select_tex(struct fs_selector *s, const nir_instr *tex);
void fs_select_texel(struct fs_selector *s, const nir_def *def);
void fs_select_discard(struct fs_selector *s, const nir_instr *instr);
void fs_select_output(struct fs_selector *s, const nir_instr *store);
void fs_flush_kills(struct fs_selector *s);

/* Notes that neighbouring pixels read a value. */
void fs_read_across_quad(struct fs_program *p, struct fs_value *value);

void fs_export(struct fs_program *p, struct fs_value *target,
               struct fs_src src);
void fs_export_to_lane(struct fs_program *p, struct fs_reg *reg, unsigned lane,
                       struct fs_src src, source_loc loc);
