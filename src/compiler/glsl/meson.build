# SPDX-License-Identifier: MIT

subdir('pp')
subdir('lower')

glsl_builtins_c = custom_target(
  input : ['glsl_builtins.py', 'builtins.txt'],
  output : 'glsl_builtins.c',
  command : [prog_python, '@INPUT@'],
  capture : true,
)

files_glsl = [glsl_builtins_c] + files(
  'check_access.c',
  'check_call.c',
  'check_constructor.c',
  'check_operator.c',
  'extensions.c',
  'glsl_types.c',
  'link_functions.c',
  'link_globals.c',
  'link_locations.c',
  'link_uniforms.c',
  'link_varyings.c',
  'linker.c',
  'parse_decl.c',
  'parse_expr.c',
  'parse_function.c',
  'parse_stmt.c',
  'parse_type.c',
  'parser.c',
  'symbols.c',
)

libglsl = static_library(
  'glsl',
  [files_glsl, files_glsl_pp, files_glsl_lower],
  dependencies : idep_nir,
)

idep_glsl = declare_dependency(link_with : libglsl, dependencies : idep_nir)

if with_tests
  subdir('tests')
  subdir('pp/tests')
  subdir('lower/tests')
endif
