# SPDX-License-Identifier: MIT

foreach name : ['rc_constants', 'rc_regalloc']
  test(
    name,
    executable(
      name + '_test',
      name + '_test.c',
      dependencies : [idep_r300_compiler, idep_test],
    ),
    suite : 'vs',
  )
endforeach

test(
  'vs_golden',
  executable(
    'vs_golden_test',
    'vs_golden_test.c',
    dependencies : [idep_r300_compiler, idep_test],
  ),
  args : files('compose.test', 'flow.test', 'select.test'),
  suite : 'vs',
)

test(
  'vs_random',
  executable(
    'vs_random_test',
    'vs_random_test.c',
    dependencies : [idep_r300_compiler, idep_r300_sim, idep_test],
  ),
  suite : 'vs',
  timeout : 120,
)
