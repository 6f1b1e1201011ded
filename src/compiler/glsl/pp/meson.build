# SPDX-License-Identifier: MIT

glsl_keywords_h = custom_target(
  input : 'glsl_keywords.py',
  output : 'glsl_keywords.h',
  command : [prog_python, '@INPUT@'],
  capture : true,
)

files_glsl_pp = [glsl_keywords_h] + files(
  'glsl_condition.c',
  'glsl_directive.c',
  'glsl_expand.c',
  'glsl_lexer.c',
  'glsl_macro.c',
  'glsl_names.c',
  'glsl_number.c',
  'glsl_pp.c',
)
