/* SPDX-License-Identifier: MIT */

/* Runs "pp", or "pp -DNAME=VALUE". */

#include "compiler/glsl/pp/tests/pp_test_util.h"
#include "util/tests/golden.h"

static void
run_case(const char *run, const char *input, struct strbuf *output)
{
   const char *define = strstr(run, "-D");

   preprocess(input, strlen(input), define ? define + 2 : NULL, output);
}

int
main(int argc, char **argv)
{
   return golden_main(argc, argv, run_case);
}
