# SPDX-License-Identifier: MIT

test(
  'differential',
  executable(
    'differential',
    files('differential.c', 'generate_expr.c', 'generate_stmt.c', 'trial.c'),
    dependencies : [idep_frontends, idep_r300_driver, idep_r300_winsys],
  ),
  args : ['0', '400'],
  suite : 'frontends',
  timeout : 120,
)
