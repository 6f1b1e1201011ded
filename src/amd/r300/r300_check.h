/* SPDX-License-Identifier: MIT */

/* The rules that silicon enforces and a plain interpreter would not. */

#pragma once

#include "amd/r300/r300_program.h"

/* Fill in the first four members. Each check returns whether it found nothing
 * wrong, and copes with any words at all.
 */
struct r300_checker {
   const struct r300_chip *chip;
   uint32_t allowed_features; /* enum r300_feature */
   /* `rule` is a name such as "vs-read-ports"; the message names the slot. */
   void (*report)(void *data, const char *rule, const char *message);
   void *data;

   unsigned num_faults;
   uint32_t used_features;
};

bool r300_check_vs(struct r300_checker *checker,
                   const struct r300_vs_code *code);
bool r300_check_fs(struct r300_checker *checker,
                   const struct r300_fs_code *code);

/* Either program may be NULL. */
bool r300_check_routing(struct r300_checker *checker,
                        const struct r300_routing *routing,
                        const struct r300_vs_code *vs,
                        const struct r300_fs_code *fs);
