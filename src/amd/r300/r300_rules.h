/* SPDX-License-Identifier: MIT */

/* What the files of the checker share. */

#pragma once

#include "amd/r300/r300_check.h"

#define R300_NO_SLOT (~0u)

void r300_fault(struct r300_checker *checker, const char *rule, unsigned slot,
                const char *format, ...) PRINTFLIKE(4, 5);

/* Notes that a feature is in use, and reports it if it is not allowed. */
void r300_use_feature(struct r300_checker *checker, uint32_t feature,
                      unsigned slot);

void r300_check_opcode(struct r300_checker *checker, const char *rule,
                       unsigned slot, const struct r300_op_info *op);

/* R500's flow control and texture semaphore. */
void r500_check_flow(struct r300_checker *checker,
                     const struct r300_fs_code *code);
