# SPDX-License-Identifier: MIT

driver_test_deps = [idep_r300_driver, idep_glsl, idep_test]
libdriver_fixture = static_library(
  'driver_fixture', 'fixture.c', dependencies : driver_test_deps)

foreach name : ['draw', 'output', 'texture', 'variant']
  test(
    name,
    executable(
      name + '_test',
      name + '_test.c',
      link_with : libdriver_fixture,
      dependencies : driver_test_deps,
    ),
    suite : 'driver',
  )
endforeach
