/* SPDX-License-Identifier: MIT */

#pragma once

#include "fs_ir.h"

struct fs_edge {
   struct fs_value *user;
   struct fs_edge *next;
};

struct fs_order {
   struct fs_value **values; /* by rank: by phase, then in source order */
   struct fs_value **roots;  /* those that wait for nothing */
   unsigned count, num_roots, last_phase;
   bool spread; /* lookups are held back, to save registers */
};

/* Also fills in users, waiting, phase, height and rank of each value. */
struct fs_order fs_order_block(struct fs_program *p, struct fs_block *block);

/* Makes `user` wait for `value`. */
static inline void
fs_add_edge(struct fs_program *p, struct fs_value *value, struct fs_value *user)
{
   struct fs_edge *edge = arena_alloc(p->arena, sizeof(*edge));

   *edge = (struct fs_edge){user, value->users};
   value->users = edge;
   user->waiting++;
}
