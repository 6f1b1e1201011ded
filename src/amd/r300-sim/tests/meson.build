# SPDX-License-Identifier: MIT

idep_sim_scene = declare_dependency(
  link_with : static_library('sim_scene', 'scene.c', dependencies : idep_r300_sim),
  dependencies : idep_r300_sim,
)

foreach name : ['numbers', 'raster', 'vertex', 'fragment', 'stream']
  test(
    'sim ' + name,
    executable(
      'sim_@0@_test'.format(name), name + '_test.c',
      dependencies : [idep_sim_scene, idep_test],
    ),
    suite : 'sim',
  )
endforeach

benchmark(
  'sim',
  executable('sim_benchmark', 'benchmark.c', dependencies : idep_sim_scene),
  suite : 'sim',
  verbose : true,
)
