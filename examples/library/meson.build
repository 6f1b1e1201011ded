# SPDX-License-Identifier: MIT

# A project of its own. It finds an installed r300c, or a subproject.
project('fit', 'c')

executable('fit', 'fit.c', dependencies : dependency('r300c', fallback : 'r300c'))
