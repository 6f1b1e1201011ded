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
