/* SPDX-License-Identifier: MIT */

#pragma once

#include "util/diag.h"

/* Gives the source without its byte-order mark and trailing NULs. If it is not
 * 8-bit text, reports what it is instead and returns false.
 */
bool text_check(struct diag_log *log, const struct diag_source *source,
                struct diag_source *clean);
