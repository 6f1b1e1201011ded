# SPDX-License-Identifier: MIT

# For the tests of any table of rules.
idep_nir_test = declare_dependency(
  link_with : static_library(
    'nir_test',
    ['nir_random.c', 'nir_rule_check.c'],
    dependencies : [idep_nir, idep_test],
  ),
  dependencies : [idep_nir, idep_test],
)

foreach name, generated : {
  'nir_algebraic' : nir_rule_cases,
  'nir_control_flow' : [],
  'nir_limits' : [],
  'nir_pipeline' : [],
  'nir_speculate' : [],
  'nir_trip_count' : [],
}
  test(
    name,
    executable(
      name + '_test', [name + '_test.c', generated],
      dependencies : idep_nir_test,
    ),
    suite : 'nir',
  )
endforeach

test(
  'nir_passes',
  executable(
    'nir_golden_test', 'nir_golden_test.c', dependencies : idep_nir_test),
  args : files(
    'passes/dce.txt',
    'passes/linking.txt',
    'passes/loops.txt',
    'passes/lowering.txt',
    'passes/reassociate.txt',
    'passes/rebuild.txt',
    'passes/text.txt',
  ),
  suite : 'nir',
)
