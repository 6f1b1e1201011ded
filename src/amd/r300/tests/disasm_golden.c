/* SPDX-License-Identifier: MIT */

/* Lists captures. The run line names a chip, or is "guess". */

#include "amd/r300/r300_disasm.h"
#include "util/tests/golden.h"

static void
list_capture(const char *run, const char *input, struct strbuf *output)
{
   struct diag_log log = {output->arena};

   r300_disasm_capture(output, &log,
                       diag_add_source(&log, "input", input, strlen(input)),
                       r300_chip_by_name(run));
   diag_print(&log, output, false);
}

int
main(int argc, char **argv)
{
   return golden_main(argc, argv, list_capture);
}
