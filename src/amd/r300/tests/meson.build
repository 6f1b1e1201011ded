# SPDX-License-Identifier: MIT

foreach name : ['check', 'words']
  test(
    name,
    executable(name + '_test', name + '_test.c', dependencies : [idep_r300_hw, idep_test]),
    suite : 'hardware',
  )
endforeach

test(
  'disasm',
  executable('disasm_golden', 'disasm_golden.c', dependencies : [idep_r300_hw, idep_test]),
  args : files('disasm.txt'),
  suite : 'hardware',
)
