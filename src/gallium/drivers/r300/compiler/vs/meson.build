# SPDX-License-Identifier: MIT

files_rc_vs = files(
  'vs_blocks.c',
  'vs_compile.c',
  'vs_constants.c',
  'vs_encode.c',
  'vs_from_nir.c',
  'vs_gather.c',
  'vs_ir.c',
  'vs_linearize.c',
  'vs_nir_linear.c',
  'vs_outputs.c',
  'vs_pack.c',
  'vs_phis.c',
  'vs_print.c',
  'vs_regalloc.c',
  'vs_schedule.c',
  'vs_select.c',
  'vs_sum.c',
)
