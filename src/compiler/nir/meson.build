# SPDX-License-Identifier: MIT

nir_opcodes = custom_target(
  input : 'nir_opcodes_gen.py',
  output : ['nir_opcodes.h', 'nir_builder_opcodes.h', 'nir_opcodes.c'],
  command : [prog_python, '-B', '@INPUT@', '@OUTPUT@'],
  depend_files : 'nir_opcodes.py',
)

# What a table of rules needs, in this folder or another.
nir_algebraic_depends = files('nir_algebraic.py', 'nir_opcodes.py')
nir_algebraic_env = {'PYTHONPATH' : meson.current_source_dir()}

nir_rules = []
nir_rule_cases = []
foreach table : ['nir_opt_algebraic', 'nir_opt_regroup']
  generated = custom_target(
    input : table + '.py',
    output : [table + '.c', table + '_cases.c'],
    command : [prog_python, '-B', '@INPUT@', '@OUTPUT@'],
    depend_files : nir_algebraic_depends,
  )
  nir_rules += generated[0]
  nir_rule_cases += generated[1]
endforeach

files_nir = files(
  'nir.c',
  'nir_builder.c',
  'nir_builder_intrinsics.c',
  'nir_clone.c',
  'nir_control_flow.c',
  'nir_discard.c',
  'nir_instr_pass.c',
  'nir_interp.c',
  'nir_linking.c',
  'nir_loop_analyze.c',
  'nir_loop_simulate.c',
  'nir_loop_summary.c',
  'nir_lower_indexed_loads.c',
  'nir_lower_int_to_float.c',
  'nir_metadata.c',
  'nir_opt_dce.c',
  'nir_opt_flatten.c',
  'nir_opt_reassociate.c',
  'nir_opt_speculate_lookups.c',
  'nir_optimize.c',
  'nir_parse.c',
  'nir_pass_table.c',
  'nir_polynomial.c',
  'nir_print.c',
  'nir_range.c',
  'nir_rebuild.c',
  'nir_rebuild_keep_loop.c',
  'nir_rebuild_loops.c',
  'nir_rebuild_unroll.c',
  'nir_rebuild_vars.c',
  'nir_trip_count.c',
  'nir_unit_vectors.c',
  'nir_usage.c',
  'nir_validate.c',
)

libnir = static_library(
  'nir',
  [files_nir, nir_opcodes, nir_rules],
  dependencies : idep_util,
)

idep_nir = declare_dependency(
  link_with : libnir,
  sources : [nir_opcodes[0], nir_opcodes[1]],
  dependencies : idep_util,
)

if with_tests
  subdir('tests')
endif
