# SPDX-License-Identifier: MIT

test(
  'lower',
  executable('lower_test', 'lower_test.c', dependencies : [idep_glsl, idep_test]),
  suite : 'glsl',
)

test(
  'lower golden',
  executable(
    'lower_golden', 'lower_golden.c', dependencies : [idep_glsl, idep_test]),
  args : files('loops.txt', 'print.txt', 'swizzle.txt', 'to_nir.txt'),
  suite : 'glsl',
)
