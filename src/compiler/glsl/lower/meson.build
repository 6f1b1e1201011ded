# SPDX-License-Identifier: MIT

files_glsl_lower = files(
  'glsl_to_nir.c',
  'to_nir_builtin.c',
  'to_nir_deref.c',
  'to_nir_expr.c',
  'to_nir_storage.c',
)
