# SPDX-License-Identifier: MIT

subdir('fs')
subdir('vs')

rc_lower_rules = custom_target(
  input : 'rc_lower_rules.py',
  output : 'rc_lower_rules.c',
  command : [prog_python, '-B', '@INPUT@', '@OUTPUT@'],
  depend_files : nir_algebraic_depends,
  env : nir_algebraic_env,
)

files_rc = files(
  'radeon_compiler.c',
  'rc_branches.c',
  'rc_compiler.c',
  'rc_complete_colors.c',
  'rc_constants.c',
  'rc_deciding_uniforms.c',
  'rc_emit.c',
  'rc_frag_coord.c',
  'rc_hoist.c',
  'rc_loop_counter.c',
  'rc_loops.c',
  'rc_lower_alu.c',
  'rc_lower_builtin_inputs.c',
  'rc_lower_textures.c',
  'rc_optimize.c',
  'rc_outputs.c',
  'rc_pack_attributes.c',
  'rc_pack_varyings.c',
  'rc_passes.c',
  'rc_preshader.c',
  'rc_regalloc.c',
  'rc_routing.c',
  'rc_sum.c',
)

libr300_compiler = static_library(
  'r300_compiler',
  [files_rc, files_rc_fs, files_rc_vs, rc_lower_rules],
  dependencies : [idep_nir, idep_r300_hw],
)

idep_r300_compiler = declare_dependency(
  link_with : libr300_compiler,
  dependencies : [idep_nir, idep_r300_hw],
)

if with_tests
  subdir('fs/tests')
  subdir('vs/tests')
  subdir('tests')
endif
