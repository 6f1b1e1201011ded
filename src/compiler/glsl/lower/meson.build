# SPDX-License-Identifier: MIT

files_glsl_lower = files(
  'glsl_passes.c',
  'glsl_print.c',
  'glsl_to_nir.c',
  'ir_history.c',
  'ir_induction.c',
  'ir_loop_analysis.c',
  'ir_opt_swizzle.c',
  'to_nir_builtin.c',
  'to_nir_deref.c',
  'to_nir_expr.c',
  'to_nir_storage.c',
)
