# SPDX-License-Identifier: MIT

libutil = static_library(
  'util',
  files(
    'arena.c',
    'diag.c',
    'driconf.c',
    with_xmlconfig ? 'driconf_xml.c' : 'driconf_no_xml.c',
    'os_file.c',
    'strbuf.c',
    'text.c',
  ),
  include_directories : inc_src,
  dependencies : [dep_m, dep_expat],
)

idep_util = declare_dependency(
  link_with : libutil,
  include_directories : inc_src,
  dependencies : [dep_m, dep_expat],
)

if with_tests
  subdir('tests')
endif
