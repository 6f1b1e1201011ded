# SPDX-License-Identifier: MIT

"""Every NIR opcode, once.

A row yields the enum, the information table that the printer, parser and
validator read and, for an ALU opcode, the builder helper and the evaluator that
both the constant folder and the interpreter use.
"""

from dataclasses import dataclass
from typing import Optional, Sequence

FLOAT, INT, BOOL, TEXEL, VOID = "float", "int", "bool", "texel", "void"
ANY = "any"  # chosen per instruction; sources of this type match the result


@dataclass(frozen=True)
class Opcode:
    name: str
    dest: str
    srcs: Optional[Sequence[str]]  # None if the number varies
    doc: str
    fold: str = ""  # C, over the sources a, b and c
    commutative: bool = False
    indices: Sequence[str] = ()  # names of the constant operands
    rank: str = "constant"  # the least rank of the result
    side_effects: bool = False


opcodes: dict[str, Opcode] = {}


def alu(name: str, dest: str, srcs: Sequence[str], fold: str, doc: str = "",
        commutative: bool = False) -> None:
    opcodes[name] = Opcode(name, dest, srcs, doc, fold, commutative)


def unop(name: str, fold: str, doc: str = "") -> None:
    alu(name, FLOAT, [FLOAT], fold, doc)


def binop(name: str, fold: str, doc: str = "", commutative: bool = False) -> None:
    alu(name, FLOAT, [FLOAT, FLOAT], fold, doc, commutative)


def value(name: str, dest: str, srcs: Optional[Sequence[str]], indices: Sequence[str],
          rank: str, doc: str) -> None:
    opcodes[name] = Opcode(name, dest, srcs, doc, indices=indices, rank=rank)


def effect(name: str, srcs: Sequence[str], indices: Sequence[str], doc: str) -> None:
    opcodes[name] = Opcode(name, VOID, srcs, doc, indices=indices, rank="varying",
                           side_effects=True)


# Functions that libm does not round exactly are worked out in double, so that
# every host folds them to the same float.
unop("fneg", "-a")
unop("fabs", "fabsf(a)")
unop("fsat", "CLAMP(a, 0.0f, 1.0f)", "Clamps to [0, 1].")
unop("fsign", "(a > 0) - (a < 0)")
unop("ffloor", "floorf(a)")
unop("fceil", "ceilf(a)")
unop("ftrunc", "truncf(a)")
unop("ffract", "a - floorf(a)")
unop("frcp", "1.0f / a")
unop("frsq", "1.0 / sqrt(a)")
unop("fsqrt", "sqrtf(a)")
unop("fexp2", "exp2(a)")
unop("flog2", "log2(a)")
unop("fsin", "sin(a)")
unop("fcos", "cos(a)")
binop("fadd", "a + b", commutative=True)
binop("fmul", "a == 0 || b == 0 ? 0.0f : a * b", "Zero times anything is zero.", True)
binop("fdiv", "a == 0 ? 0.0f : a / b")
binop("fmod", "a - b * floorf(a / b)")
binop("fmin", "a < b ? a : b", commutative=True)
binop("fmax", "a >= b ? a : b", commutative=True)
binop("fpow", "pow(a, b)")

# Integers wrap, so that folding is defined for every input.
alu("ineg", INT, [INT], "-(uint32_t)a")
alu("iadd", INT, [INT, INT], "(uint32_t)a + b", commutative=True)
alu("imul", INT, [INT, INT], "(uint32_t)a * b", commutative=True)
alu("idiv", INT, [INT, INT], "b ? (int64_t)a / b : 0", "Rounds towards zero.")

for prefix, operand, unequal in (("f", FLOAT, "neu"), ("i", INT, "ne")):
    alu(prefix + "lt", BOOL, [operand] * 2, "a < b")
    alu(prefix + "ge", BOOL, [operand] * 2, "a >= b")
    alu(prefix + "eq", BOOL, [operand] * 2, "a == b", commutative=True)
    alu(prefix + unequal, BOOL, [operand] * 2, "a != b", commutative=True)

alu("inot", BOOL, [BOOL], "!a")
alu("iand", BOOL, [BOOL, BOOL], "a && b", commutative=True)
alu("ior", BOOL, [BOOL, BOOL], "a || b", commutative=True)
alu("ixor", BOOL, [BOOL, BOOL], "a != b", commutative=True)
alu("bcsel", ANY, [BOOL, ANY, ANY], "a ? b : c")

alu("b2f", FLOAT, [BOOL], "a")
alu("i2f", FLOAT, [INT], "a")
alu("f2i", INT, [FLOAT], "fabsf(a) < 0x1p31f ? (int32_t)a : a > 0 ? INT32_MAX : INT32_MIN",
    "Rounds towards zero.")

# Forms that back ends lower to.
binop("slt", "a < b", "1.0 if a < b, else 0.0.")
binop("sge", "a >= b")
binop("seq", "a == b", commutative=True)
binop("sne", "a != b", commutative=True)
alu("fcsel", FLOAT, [FLOAT] * 3, "a != 0 ? b : c", "a != 0 ? b : c")
alu("fcsel_ge", FLOAT, [FLOAT] * 3, "a >= 0 ? b : c", "a >= 0 ? b : c")
alu("fcsel_gt_half", FLOAT, [FLOAT] * 3, "a > 0.5f ? b : c", "a > 0.5 ? b : c")
unop("fsin_turns", "sin(a * (2 * M_PI))", "sin(2 pi a)")
unop("fcos_turns", "cos(a * (2 * M_PI))")
unop("fsin_reduced", "sin(a)", "fsin of an angle in [-pi, pi].")
unop("fcos_reduced", "cos(a)")

ARRAY = ["base", "stride", "length"]

value("const", ANY, [], [], "constant", "In no block; one per value and shader.")
value("undef", ANY, [], [], "constant", "Any value will do. In no block.")
value("phi", ANY, None, [], "varying", "src[i] if control came from preds[i].")
value("fddx", FLOAT, [FLOAT], [], "varying", "")
value("fddy", FLOAT, [FLOAT], [], "varying", "")
value("tex", TEXEL, None, ["sampler", "dim", "texop"], "varying", "See nir_tex_src.")
value("tex_channel", FLOAT, [TEXEL], ["channel"], "varying", "")
value("load_input", FLOAT, [], ["slot"], "varying", "")
value("load_uniform", FLOAT, [], ["base"], "uniform", "Uniform storage[base].")
value("load_uniform_indexed", FLOAT, [ANY], ARRAY, "uniform",
      "Uniform storage[base + stride * src[0]].")
value("load_constant_indexed", FLOAT, [ANY], ARRAY, "constant",
      "The same in nir_shader::constant_data.")
value("load_state", FLOAT, [], ["base"], "uniform", "A value that the driver supplies.")
value("load_var", ANY, [], ["base"], "varying", "One element of variable storage.")
value("load_var_indexed", ANY, [ANY], ARRAY, "varying", "")

effect("store_var", [ANY], ["base"], "")
effect("store_var_indexed", [ANY, ANY], ARRAY, "The sources are the value and the index.")
effect("store_output", [FLOAT], ["slot"], "Once a slot, in the entry's last block.")
effect("call", [], ["function"], "Arguments and results pass through variables.")
for kill, meaning in (("discard", "Either of the next two, as the back end likes."),
                      ("demote", "Drops the pixel, which runs on for derivatives."),
                      ("terminate", "Drops the pixel, and stops it.")):
    effect(kill, [], [], meaning)
    effect(kill + "_if", [BOOL], [], "")
for jump in ("break", "continue", "return"):
    effect(jump, [], [], "")

alu_opcodes = [op for op in opcodes.values() if op.fold]
