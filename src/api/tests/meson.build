# SPDX-License-Identifier: MIT

test(
  'api',
  executable('api_test', 'api_test.c', dependencies : [idep_api, idep_test, dep_threads]),
  suite : 'api',
)

test(
  'limits',
  executable(
    'limits_test',
    'limits_test.c',
    dependencies : [idep_api, idep_test, dep_threads],
  ),
  suite : 'api',
  timeout : 300,
)
