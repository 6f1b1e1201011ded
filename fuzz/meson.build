# SPDX-License-Identifier: MIT

# The targets check with assert(), whatever the build type.
foreach name : ['capture', 'glsl', 'nir', 'shader_test', 'stream']
  executable(
    'fuzz_' + name,
    'fuzz_' + name + '.c',
    name == 'glsl' ? ['mutate_glsl.c'] : [],
    link_args : '-fsanitize=fuzzer',
    dependencies : [idep_api, idep_r300_driver, idep_r300_sim],
    override_options : 'b_ndebug=false',
  )
endforeach

executable(
  'record_streams',
  'record_streams.c',
  dependencies : [idep_frontends, idep_r300_driver],
)
