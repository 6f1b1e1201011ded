# SPDX-License-Identifier: MIT

nir_opcodes = custom_target(
  input : 'nir_opcodes_gen.py',
  output : ['nir_opcodes.h', 'nir_builder_opcodes.h', 'nir_opcodes.c'],
  command : [prog_python, '-B', '@INPUT@', '@OUTPUT@'],
  depend_files : 'nir_opcodes.py',
)

libnir = static_library('nir', nir_opcodes, dependencies : idep_util)

idep_nir = declare_dependency(
  link_with : libnir,
  sources : [nir_opcodes[0], nir_opcodes[1]],
  dependencies : idep_util,
)
