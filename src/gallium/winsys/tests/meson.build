# SPDX-License-Identifier: MIT

fake_kernel = shared_library(
  'fake-kernel',
  'fake_kernel.c',
  dependencies : [
    idep_util.partial_dependency(compile_args : true, includes : true),
    dependency('libdrm').partial_dependency(compile_args : true),
    dep_threads,
  ],
)

test(
  'device',
  prog_python,
  args : ['-B', files('test_device.py'), r300c, libr300_sim_preload, fake_kernel],
  suite : 'driver',
)
