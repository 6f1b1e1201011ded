/* SPDX-License-Identifier: MIT */

/* Takes the place of driconf_xml.c in a build with -Dxmlconfig=false. */

#include "util/driconf.h"

bool
driconf_parse_xml(struct driconf *config, struct diag_log *log,
                  const struct diag_source *source, const char *device,
                  const char *executable)
{
   diag_error(log, SOURCE_LOC_NONE, "%s: r300c was built without xmlconfig",
              source->name);
   return false;
}
