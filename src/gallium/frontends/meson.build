# SPDX-License-Identifier: MIT

libfrontends = static_library(
  'frontends',
  files(
    'gl/gl_context.c',
    'gl/gl_draw.c',
    'gl/gl_image.c',
    'gl/gl_matrix.c',
    'gl/gl_program.c',
    'gl/gl_state_uniforms.c',
    'gl/gl_uniform.c',
    'shader_test/commands.c',
    'shader_test/compiler_test.c',
    'shader_test/draws.c',
    'shader_test/probes.c',
    'shader_test/requirements.c',
    'shader_test/runner.c',
    'shader_test/scanner.c',
    'shader_test/shader_test.c',
    'shader_test/textures.c',
  ),
  include_directories : inc_gallium,
  dependencies : [idep_glsl, idep_nir],
)

idep_frontends = declare_dependency(
  link_with : libfrontends,
  include_directories : inc_gallium,
  dependencies : [idep_glsl, idep_nir],
)

if with_tests and with_driver
  subdir('tests/differential')
endif
