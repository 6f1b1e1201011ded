# SPDX-License-Identifier: MIT

test(
  'command',
  prog_python,
  args : ['-B', files('test_command.py'), r300c, man_page, cc.cmd_array()],
  suite : 'tools',
)

multiarch = run_command(cc.cmd_array(), '-print-multiarch', check : false).stdout().strip()
piglit = '/usr/lib' / multiarch / 'piglit'

if import('fs').is_dir(piglit / 'generated_tests')
  foreach chip : ['rv380', 'r420', 'rv530']
    args = ['-B', files('piglit/suite.py'), r300c, piglit, files('piglit' / chip + '.txt'), chip]

    # piglit feeds its inputs through uniforms, so a preshader hides most of the
    # GPU's code from it.
    foreach options : [[], ['--no-preshader']]
      test(
        ' '.join([chip] + options),
        prog_python,
        args : args + options,
        suite : 'piglit',
        timeout : 300,
      )
    endforeach
    benchmark('piglit ' + chip, prog_python, args : args, timeout : 300)
  endforeach
endif
