/* SPDX-License-Identifier: MIT */

/* Text-in, text-out tests. A file holds any number of cases:
 *
 *    # What the case shows.
 *    run: a_pass its_option=1
 *    --- input
 *    ...
 *    --- expect
 *    ...
 *
 * The expected text ends at a line "--- end", or at the end of the file. With
 * R300C_UPDATE_GOLDEN set, it is rewritten in place; read the diff.
 */

#pragma once

#include "util/strbuf.h"

/* `run` is the rest of the "run: " line. */
typedef void (*golden_function)(const char *run, const char *input,
                                struct strbuf *output);

/* Runs the files that argv names, and returns an exit status. */
int golden_main(int argc, char **argv, golden_function function);
