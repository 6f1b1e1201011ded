# SPDX-License-Identifier: MIT

test(
  'command',
  prog_python,
  args : ['-B', files('test_command.py'), r300c, man_page, cc.cmd_array()],
  suite : 'tools',
)
