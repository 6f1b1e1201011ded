# SPDX-License-Identifier: MIT

"""Emits each opcode's meaning as C that needs nothing but <math.h>."""

import math
import os
import re
import sys

from mako.template import Template  # type: ignore[import]

TEMPLATE = """\
#include "api/api.h"

const char *const api_op_expressions[NIR_NUM_OPS] = {
% for op in opcodes:
   [nir_op_${op.name}] = "${standalone(op.fold)}",
% endfor
};
"""


def standalone(fold: str) -> str:
    fold = re.sub(r"CLAMP\((\w+), ([^,]+), ([^)]+)\)", r"fminf(fmaxf(\1, \2), \3)", fold)
    return fold.replace("M_PI", repr(math.pi))


def main() -> None:
    sys.path.insert(0, os.path.dirname(sys.argv[1]))
    from nir_opcodes import alu_opcodes

    print(Template(TEMPLATE).render(opcodes=alu_opcodes, standalone=standalone), end="")


if __name__ == "__main__":
    main()
