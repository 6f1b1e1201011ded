# SPDX-License-Identifier: MIT

fs_golden_test = executable(
  'fs_golden_test',
  'fs_golden_test.c',
  dependencies : [idep_r300_compiler, idep_test],
)

foreach name : ['alu', 'flow', 'lookups']
  test('fs_' + name, fs_golden_test, args : files(name + '.txt'), suite : 'fs')
endforeach

test(
  'fs_limits',
  executable(
    'fs_limits_test',
    'fs_limits_test.c',
    dependencies : [idep_r300_compiler, idep_test],
  ),
  suite : 'fs',
)
