# SPDX-License-Identifier: MIT

test(
  'rc_passes',
  executable(
    'rc_golden_test',
    'rc_golden_test.c',
    dependencies : [idep_r300_compiler, idep_test],
  ),
  args : files(
    'passes/branches.txt',
    'passes/builtin_inputs.txt',
    'passes/colors.txt',
    'passes/hoist.txt',
    'passes/loops.txt',
    'passes/lower_alu.txt',
    'passes/preshader.txt',
    'passes/textures.txt',
    'passes/varyings.txt',
  ),
  suite : 'compiler',
)

foreach name : ['rc_compile', 'rc_lower_alu']
  test(
    name,
    executable(
      name + '_test',
      name + '_test.c',
      dependencies : [idep_r300_compiler, idep_test],
    ),
    suite : 'compiler',
  )
endforeach
