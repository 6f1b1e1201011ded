# SPDX-License-Identifier: MIT

libr300_driver = static_library(
  'r300_driver',
  files(
    'r300_clear.c',
    'r300_clip.c',
    'r300_context.c',
    'r300_cs.c',
    'r300_draw.c',
    'r300_emit_output.c',
    'r300_emit_state.c',
    'r300_format.c',
    'r300_prim.c',
    'r300_render.c',
    'r300_resource.c',
    'r300_screen.c',
    'r300_shader.c',
    'r300_state.c',
    'r300_swtcl.c',
    'r300_texture.c',
    'r300_validate.c',
  ),
  include_directories : inc_gallium,
  dependencies : [idep_r300_compiler, idep_r300_winsys],
)

idep_r300_driver = declare_dependency(
  link_with : libr300_driver,
  include_directories : inc_gallium,
  dependencies : [idep_r300_compiler, idep_r300_winsys],
)

if with_tests
  subdir('tests')
endif
