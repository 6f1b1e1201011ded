# SPDX-License-Identifier: MIT

api_expressions_c = custom_target(
  input : ['api_expressions.py', '../compiler/nir/nir_opcodes.py'],
  output : 'api_expressions.c',
  command : [prog_python, '-B', '@INPUT@'],
  capture : true,
)

libapi = static_library(
  'api',
  api_expressions_c,
  files(
    'api_compiler.c',
    'api_describe.c',
    'api_lines.c',
    'api_passes.c',
    'api_program.c',
    'api_text.c',
    'api_uniforms.c',
  ),
  c_args : '-DPACKAGE_VERSION="@0@"'.format(meson.project_version()),
  include_directories : inc_include,
  dependencies : [idep_frontends, idep_r300_compiler],
)

idep_api = declare_dependency(
  link_with : libapi,
  include_directories : inc_include,
  dependencies : [idep_frontends, idep_r300_compiler],
)

# The libraries export nothing but r300c_*, so that they can share a process
# with Mesa, whose internal names are much like ours. An archive would expose
# every name, so the code is first linked into one object, in which the rest
# can be made local.
prelinked = custom_target(
  input : [libapi, libfrontends, libr300_compiler, libglsl, libnir, libr300_hw, libutil],
  output : 'prelinked.o',
  command : [
    cc.cmd_array(), '-r', '-nostdlib', '-o', '@OUTPUT@',
    '-Wl,--force-group-allocation', '-Wl,--whole-archive', '@INPUT@',
  ],
)

r300c_object = custom_target(
  input : prelinked,
  output : 'r300c.o',
  command : [find_program('objcopy'), '--localize-hidden', '@INPUT@', '@OUTPUT@'],
)

libr300c = both_libraries(
  'r300c',
  r300c_object,
  dependencies : [dep_m, dep_expat],
  link_language : 'c',
  version : meson.project_version(),
  install : true,
)

r300c_dep = declare_dependency(link_with : libr300c, include_directories : inc_include)
meson.override_dependency('r300c', r300c_dep)

install_subdir('../../include/r300c', install_dir : get_option('includedir'))

import('pkgconfig').generate(
  libr300c,
  description : 'A GLSL compiler for R300, R400 and R500 Radeons',
)

if with_tests
  subdir('tests')
endif
