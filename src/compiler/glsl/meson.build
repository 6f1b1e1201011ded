# SPDX-License-Identifier: MIT

subdir('pp')
subdir('lower')

files_glsl = files(
  'glsl_types.c',
)

libglsl = static_library(
  'glsl',
  [files_glsl, files_glsl_pp, files_glsl_lower],
  dependencies : idep_util,
)

idep_glsl = declare_dependency(link_with : libglsl, dependencies : idep_util)

if with_tests
  subdir('pp/tests')
endif
