# SPDX-License-Identifier: MIT

foreach name : ['layers', 'shader_db_report']
  test(name, prog_python, args : ['-B', files('tests/test_' + name + '.py')], suite : 'bin')
endforeach
