# SPDX-License-Identifier: MIT

idep_test = declare_dependency(
  link_with : static_library('golden', 'golden.c', dependencies : idep_util),
  dependencies : [idep_util, dep_cmocka],
)

test(
  'util',
  executable('util_test', 'util_test.c', dependencies : idep_test),
  suite : 'util',
)
if with_xmlconfig
  test(
    'driconf',
    executable('driconf_test', 'driconf_test.c', dependencies : idep_test),
    args : files('driconf.test'),
    suite : 'util',
  )
endif
