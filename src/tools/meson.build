# SPDX-License-Identifier: MIT

# Loading libpng, zlib and libdrm would be 5% of a run over small shaders, and
# only `r300c run` calls them. They read nothing of the user's, so they are
# linked in; the parsers stay shared, to get security updates.
deps_cli = [dep_threads, dependency('json-c'), dependency('libpng', static : true)]

r300c = executable(
  'r300c',
  files(
    'cli.c',
    'command_check.c',
    'command_chips.c',
    'command_compile.c',
    'command_disasm.c',
    'command_opt.c',
    'command_run.c',
    'command_shader_db.c',
    'emit_c.c',
    'emit_json.c',
    'inputs.c',
    'jobs.c',
    'main.c',
    'output.c',
    'report.c',
  ),
  dependencies : [idep_api, idep_r300_driver, deps_cli],
  install : true,
)

man_page = custom_target(
  input : ['man_page.py', 'r300c.1.mako', '../util/driconf.h'],
  output : 'r300c.1',
  command : [prog_python, '-B', '@INPUT@'],
  capture : true,
  install : true,
  install_dir : get_option('mandir') / 'man1',
)

install_data(
  'r300c.bash',
  rename : 'r300c',
  install_dir : get_option('datadir') / 'bash-completion/completions',
)

if with_tests
  subdir('tests')
endif
