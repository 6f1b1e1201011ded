# SPDX-License-Identifier: MIT

empty = executable(
  'empty',
  'empty.c',
  link_args : '-Wl,--no-as-needed',
  dependencies : [deps_cli, dep_m, dep_expat],
)

foreach name : ['start-up', 'scaling', 'threads']
  benchmark(
    name,
    prog_python,
    args : ['-B', files('command.py'), r300c, empty, name],
    timeout : 600,
  )
endforeach

benchmark(
  'interfaces',
  executable('interfaces', 'interfaces.c', dependencies : [idep_api, idep_r300_driver]),
)
