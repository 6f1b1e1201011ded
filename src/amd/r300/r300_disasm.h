/* SPDX-License-Identifier: MIT */

/* Programs and command streams as text. docs/hardware.md has the notation. */

#pragma once

#include "amd/r300/r300_program.h"
#include "util/diag.h"

/* One slot, with its number and whatever heading comes before it. */
void r300_disasm_vs_slot(struct strbuf *out, const struct r300_vs_code *code,
                         unsigned slot);
void r300_disasm_fs_slot(struct strbuf *out, const struct r300_fs_code *code,
                         unsigned slot);

void r300_disasm_vs(struct strbuf *out, const struct r300_vs_code *code);
void r300_disasm_fs(struct strbuf *out, const struct r300_fs_code *code);
void r300_disasm_routing(struct strbuf *out,
                         const struct r300_routing *routing);

/* Lists a stream in the form of r300_capture.h. Each draw is shown with its
 * programs, and so are programs that no draw follows. The generation is
 * inferred if chip is NULL. Malformed lines and broken rules are errors in the
 * log; returns whether there were none.
 */
bool r300_disasm_capture(struct strbuf *out, struct diag_log *log,
                         const struct diag_source *source,
                         const struct r300_chip *chip);
