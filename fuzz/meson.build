# SPDX-License-Identifier: MIT

if with_cli
  foreach chip : ['rv380', 'r420', 'rv530']
    test(
      'seeds ' + chip,
      r300c,
      args : ['run', '--chip', chip, meson.current_source_dir() / 'seeds'],
      suite : 'fuzz',
    )
  endforeach
endif

# Of the compilers, only clang has libFuzzer.
if not cc.links(
  'int LLVMFuzzerTestOneInput(const char *data, unsigned long size) { return 0; }',
  args : '-fsanitize=fuzzer',
  name : 'libFuzzer',
)
  subdir_done()
endif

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
