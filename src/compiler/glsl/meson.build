# SPDX-License-Identifier: MIT

files_glsl = files(
  'glsl_types.c',
)

libglsl = static_library(
  'glsl',
  files_glsl,
  dependencies : idep_util,
)

idep_glsl = declare_dependency(link_with : libglsl, dependencies : idep_util)
