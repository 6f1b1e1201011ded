# SPDX-License-Identifier: MIT

project(
  'r300c', 'c',
  version : '0.1.0',
  license : 'MIT',
  meson_version : '>= 1.0',
  default_options : [
    'c_std=c11', 'warning_level=2', 'buildtype=release', 'b_ndebug=if-release',
  ],
)

cc = meson.get_compiler('c')

with_driver = get_option('gallium-drivers').contains('r300')
with_cli = get_option('tools').contains('r300c')
with_preload = get_option('tools').contains('sim-preload')
with_xmlconfig = get_option('xmlconfig')
with_tests = get_option('build-tests')
if with_cli and not with_driver
  error('The r300c command needs -Dgallium-drivers=r300')
endif

add_project_arguments(
  '-D_GNU_SOURCE',
  '-D_FILE_OFFSET_BITS=64',
  '-fvisibility=hidden',
  # Folded constants must have the same bits on every host.
  '-ffp-contract=off',
  '-fno-math-errno',
  '-Wmissing-prototypes',
  '-Wvla',
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  language : 'c',
)

# For x86, GCC clears even a small struct with a string instruction, which is
# slow to start. libc is quicker, and more so without a jump through the PLT.
if get_option('optimization') in ['2', '3']
  add_project_arguments(
    cc.get_supported_arguments('-mstringop-strategy=libcall', '-fno-plt'),
    language : 'c',
  )
endif

# The first python3 on PATH may be a private one that lacks Mako.
foreach name : ['python3', '/usr/bin/python3']
  prog_python = import('python').find_installation(
    name, modules : ['mako'], required : false)
  if prog_python.found()
    break
  endif
endforeach
if not prog_python.found()
  error('No python3 with Mako was found; install python3-mako')
endif

dep_m = cc.find_library('m')
dep_expat = with_xmlconfig ? dependency('expat') : []
dep_threads = dependency('threads')
if with_tests
  dep_cmocka = dependency('cmocka')
endif

subdir('src')
subdir('examples')
if with_tests
  subdir('bin')
endif
if with_tests and with_cli
  subdir('benchmarks')
endif
if with_tests and with_driver
  subdir('fuzz')
endif
