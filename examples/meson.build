# SPDX-License-Identifier: MIT

if with_driver
  triangle = executable(
    'triangle', 'triangle.c', dependencies : [idep_glsl, idep_r300_driver])

  # It fails if the compiler, the driver or the strict simulator objects.
  test(
    'triangle',
    find_program('sh'),
    args : ['-c', '"$0" >/dev/null', triangle],
    suite : 'driver',
  )
endif
