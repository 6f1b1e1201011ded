# SPDX-License-Identifier: MIT

idep_test = declare_dependency(
  link_with : static_library('golden', 'golden.c', dependencies : idep_util),
  dependencies : [idep_util, dep_cmocka],
)
