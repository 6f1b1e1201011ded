# SPDX-License-Identifier: MIT

r300_xml = files(
  'xml/chips.xml', 'xml/fragment.xml', 'xml/memory.xml', 'xml/packets.xml',
  'xml/raster.xml', 'xml/vertex.xml',
)

r300_generated = {}
foreach name : ['r300_families.h', 'r300_regs.h', 'r300_selects.h', 'r300_tables.c']
  r300_generated += {name : custom_target(
    name,
    input : ['r300_gen.py', name + '.mako', r300_xml],
    output : name,
    command : [prog_python, '-B', '@INPUT@'],
    depend_files : 'r300_xml.py',
    capture : true,
  )}
endforeach
r300_headers = [r300_generated['r300_families.h'], r300_generated['r300_regs.h']]

libr300_hw = static_library(
  'r300_hw',
  files(
    'r300_capture.c',
    'r300_check.c',
    'r300_check_fs.c',
    'r300_check_routing.c',
    'r300_check_vs.c',
    'r300_chip.c',
    'r300_disasm_capture.c',
    'r300_disasm_fs.c',
    'r300_disasm_vs.c',
    'r300_emit.c',
    'r300_fs_encode.c',
    'r300_packet.c',
    'r300_program.c',
    'r300_shadow.c',
    'r300_stats.c',
    'r300_usage.c',
    'r500_check_flow.c',
    'r500_fs_encode.c',
  ),
  r300_headers,
  r300_generated['r300_selects.h'],
  r300_generated['r300_tables.c'],
  dependencies : idep_util,
)

idep_r300_hw = declare_dependency(
  sources : r300_headers,
  link_with : libr300_hw,
  dependencies : idep_util,
)

if with_tests
  subdir('tests')
endif
