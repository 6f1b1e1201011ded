# SPDX-License-Identifier: MIT

"""Writes the opcode enum, the builder helpers, and the table and evaluator."""

import sys
from pathlib import Path

from mako.template import Template  # type: ignore[import]

from nir_opcodes import ANY, BOOL, FLOAT, INT, alu_opcodes, opcodes

ENUM = """\
#pragma once

typedef enum __attribute__((packed)) {
% for op in opcodes:
   nir_op_${op.name},${f" /* {op.doc} */" if op.doc else ""}
% endfor
} nir_op;

/* The ALU opcodes come first. */
#define NIR_NUM_ALU_OPS ${len(alu_opcodes)}
#define NIR_NUM_OPS ${len(opcodes)}
"""

BUILDER = """\
#pragma once

% for op in alu_opcodes:
<% names = ["x", "y", "z"][:len(op.srcs)] %>
static inline nir_def *
nir_${op.name}(nir_builder *b, ${", ".join("nir_def *" + name for name in names)})
{
   return nir_build_alu(b, nir_op_${op.name}, ${", ".join((names + ["NULL"] * 2)[:3])});
}
% endfor
"""

TABLE = """\
#include <math.h>

#include "compiler/nir/nir.h"

const nir_op_info nir_op_infos[NIR_NUM_OPS] = {
% for op in opcodes:
   [nir_op_${op.name}] = {
      .name = "${op.name}",
      .type = nir_type_${op.dest},
      .num_srcs = ${"NIR_VARIADIC" if op.srcs is None else len(op.srcs)},
  % if op.srcs:
      .src_types = {${", ".join("nir_type_" + src for src in op.srcs)}},
  % endif
      .num_indices = ${len(op.indices)},
  % if op.indices:
      .index_names = {${", ".join(f'"{name}"' for name in op.indices)}},
  % endif
      .rank = nir_rank_${op.rank},
      .commutative = ${str(op.commutative).lower()},
      .side_effects = ${str(op.side_effects).lower()},
   },
% endfor
};

nir_const_value
nir_eval_alu(nir_op op, const nir_const_value *src)
{
   switch (op) {
% for op in alu_opcodes:
   case nir_op_${op.name}: {
  % for i, src in enumerate(op.srcs):
      ${c_types[src]} ${"abc"[i]} = src[${i}].${members[src]};
  % endfor
      return (nir_const_value){.${members[op.dest]} = ${op.fold}};
   }
% endfor
   default:
      UNREACHABLE("not an ALU opcode");
   }
}
"""


def main() -> None:
    for template, path in zip((ENUM, BUILDER, TABLE), sys.argv[1:]):
        text = Template(template).render(
            opcodes=list(opcodes.values()), alu_opcodes=alu_opcodes,
            c_types={FLOAT: "float", INT: "int32_t", BOOL: "bool", ANY: "uint32_t"},
            members={FLOAT: "f32", INT: "i32", BOOL: "u32", ANY: "u32"})
        Path(path).write_text("/* Generated from nir_opcodes.py. */\n\n" + text)


if __name__ == "__main__":
    main()
