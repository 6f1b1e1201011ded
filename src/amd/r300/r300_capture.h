/* SPDX-License-Identifier: MIT */

/* Command streams as text, a line for each register write or command:
 *
 *    submit                  starts a submission
 *    reloc INDEX HANDLE      one buffer of its relocation list
 *    reg ADDRESS VALUE
 *    packet3 OPCODE WORD...
 *
 * Numbers are hexadecimal. Empty lines, and those beginning with #, are
 * skipped.
 */

#pragma once

#include "amd/r300/r300_chip.h"
#include "util/diag.h"

enum r300_capture_kind {
   R300_CAPTURE_SUBMIT,
   R300_CAPTURE_RELOC,
   R300_CAPTURE_REG,
   R300_CAPTURE_PACKET3,
};

struct r300_capture_line {
   enum r300_capture_kind kind;
   source_loc loc;
   unsigned first, count; /* of the capture's numbers */
};

struct r300_capture {
   util_dynarray(struct r300_capture_line) lines;
   util_dynarray(uint32_t) numbers;
};

/* Malformed lines are errors in the log, and are left out. */
struct r300_capture r300_capture_parse(struct diag_log *log,
                                       const struct diag_source *source);

/* A chip of the generation that the writes suit best. */
const struct r300_chip *
r300_capture_guess_chip(const struct r300_capture *capture);

/* Writes the packets of a well-formed stream as lines. */
void r300_capture_print(struct strbuf *out, const uint32_t *words,
                        unsigned count);
