# SPDX-License-Identifier: MIT

test(
  'pp',
  executable('pp_test', 'pp_test.c', dependencies : [idep_glsl, idep_test]),
  suite : 'glsl',
)

test(
  'pp golden',
  executable('pp_golden', 'pp_golden.c', dependencies : [idep_glsl, idep_test]),
  args : files('directives.txt', 'macros.txt', 'tokens.txt'),
  suite : 'glsl',
)
