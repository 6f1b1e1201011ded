/* SPDX-License-Identifier: MIT */

/* run: DEVICE EXECUTABLE. Prints the messages and the options that are set. */

#include <stdio.h>

#include "util/driconf.h"
#include "util/tests/golden.h"

static void
read_file(const char *run, const char *input, struct strbuf *output)
{
   char device[32] = "", executable[32] = "";
   sscanf(run, "%31s %31s", device, executable);

   struct diag_log log = {output->arena};
   struct driconf config = {0};
   const struct diag_source *source =
      diag_add_source(&log, "drirc", input, strlen(input));

   bool ok = driconf_parse_xml(&config, &log, source, device, executable);
   diag_print(&log, output, false);
   strbuf_printf(output, "%s: max_loop_iterations=%u proven_only=%d\n",
                 ok ? "accepted" : "rejected", config.max_loop_iterations,
                 config.proven_only);
}

int
main(int argc, char **argv)
{
   return golden_main(argc, argv, read_file);
}
