# SPDX-License-Identifier: MIT

test(
  'glsl golden',
  executable(
    'glsl_golden', 'glsl_golden.c', dependencies : [idep_glsl, idep_test]),
  args : files(
    'declarations.txt',
    'es.txt',
    'expressions.txt',
    'functions.txt',
    'layout.txt',
    'link.txt',
    'recovery.txt',
  ),
  suite : 'glsl',
)

test(
  'glsl limits',
  executable(
    'glsl_limits_test',
    'glsl_limits_test.c',
    dependencies : [idep_glsl, idep_test, dep_threads],
  ),
  suite : 'glsl',
)
