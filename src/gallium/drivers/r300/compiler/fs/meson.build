# SPDX-License-Identifier: MIT

files_rc_fs = files(
  'fs_allocate.c',
  'fs_block_end.c',
  'fs_constants.c',
  'fs_count_uses.c',
  'fs_emit_alu.c',
  'fs_emit_r300.c',
  'fs_emit_r500.c',
  'fs_gather.c',
  'fs_ir.c',
  'fs_order.c',
  'fs_plan.c',
  'fs_print.c',
  'fs_schedule.c',
  'fs_select.c',
  'fs_select_flow.c',
  'fs_signs.c',
  'fs_slot.c',
  'fs_sums.c',
  'rc_fs.c',
)
