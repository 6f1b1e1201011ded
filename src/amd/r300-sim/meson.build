# SPDX-License-Identifier: MIT

libr300_sim = static_library(
  'r300_sim',
  files(
    'r300_sim.c',
    'sim_alu.c',
    'sim_assemble.c',
    'sim_blend.c',
    'sim_clip.c',
    'sim_color.c',
    'sim_context.c',
    'sim_depth.c',
    'sim_fetch.c',
    'sim_flow.c',
    'sim_format.c',
    'sim_fs.c',
    'sim_hazard.c',
    'sim_interpolate.c',
    'sim_kernel.c',
    'sim_pipeline.c',
    'sim_raster.c',
    'sim_sample.c',
    'sim_setup.c',
    'sim_texture.c',
    'sim_vertex.c',
    'sim_vs.c',
    'sim_vs_ops.c',
  ),
  # The loops over pixels vectorise only so, and debug builds run whole test
  # suites on them too.
  c_args : '-fno-trapping-math',
  override_options : 'optimization=3',
  dependencies : idep_r300_hw,
)

idep_r300_sim = declare_dependency(
  link_with : libr300_sim,
  dependencies : idep_r300_hw,
)

if with_preload or (with_cli and with_tests)
  libr300_sim_preload = shared_library(
    'r300-sim-preload',
    'preload.c',
    dependencies : [
      idep_r300_sim,
      dependency('libdrm').partial_dependency(compile_args : true),
      dependency('dl'),
      dep_threads,
    ],
    install : with_preload,
  )
endif

if with_tests
  subdir('tests')
endif
