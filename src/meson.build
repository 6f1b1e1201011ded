# SPDX-License-Identifier: MIT

inc_include = include_directories('../include')
inc_src = include_directories('.')
inc_gallium = include_directories('gallium/include')

subdir('util')
subdir('compiler/nir')
subdir('compiler/glsl')
subdir('amd/r300')
if with_driver or with_preload or with_tests
  subdir('amd/r300-sim')
endif
subdir('gallium/drivers/r300/compiler')
if with_driver
  subdir('gallium/winsys')
  subdir('gallium/drivers/r300')
endif
subdir('gallium/frontends')
subdir('api')
if with_cli
  subdir('tools')
endif
if with_cli and with_tests and not meson.is_cross_build()
  subdir('gallium/winsys/tests')
endif
