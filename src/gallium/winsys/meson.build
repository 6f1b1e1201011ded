# SPDX-License-Identifier: MIT

libr300_winsys = static_library(
  'r300_winsys',
  files('radeon_drm_winsys.c', 'radeon_sim_winsys.c'),
  dependencies : [
    idep_r300_hw,
    idep_r300_sim,
    dep_threads,
    dependency('libdrm', version : '>= 2.4.109', static : true, include_type : 'system'),
  ],
)

idep_r300_winsys = declare_dependency(
  link_with : libr300_winsys,
  dependencies : idep_r300_hw,
)
