/* SPDX-License-Identifier: MIT */

#pragma once

#include "fs_order.h"
#include "fs_slot.h"

#define FS_MAX_CANDIDATES 14

/* In fs_value::halves, for a value that may take either. */
#define FS_EITHER_HALF 0
#define FS_RGB_HALF BITFIELD_BIT(R300_HALF_RGB)
#define FS_ALPHA_HALF BITFIELD_BIT(R300_HALF_ALPHA)

struct fs_scheduler {
   struct fs_program *p;
   struct fs_order order;
   unsigned phase;

   unsigned first; /* no value of a lower rank still needs a slot */
   /* Each pack that can be issued is in one of these, by its first member. The
    * candidates are the earliest in the source, sorted with the most urgent
    * first.
    */
   BITSET_WORD *ready;
   struct fs_value *candidates[FS_MAX_CANDIDATES];
   unsigned num_candidates;
   util_dynarray(struct fs_value *) ready_lookups;

   /* Homeless values in the RGB half fill this, so that readers share a port.
    */
   struct fs_reg *scratch;
};

/* Adds what fits of the candidates to an empty slot, and gives the homeless
 * among them homes. If the first to be tried does not fit even alone, returns
 * that and does nothing.
 */
struct fs_value *fs_fill_slot(struct fs_scheduler *s, struct fs_alu *alu);
