# SPDX-License-Identifier: MIT

"""Turns a table of algebraic rules into a C function of type nir_rules.

    x, y = variables("x y")
    rules = RuleTable("my_rules", includes=["my_conditions.h"])
    rules.add(op.fsat(op.sge(x, y)), op.sge(x, y), exact=True)
    rules.add(op.fabs(x), x, exact=True, when="nir_has_range(x, NIR_RANGE_GE_ZERO)")
    rules.main()

x + y, x - y, x * y and -x stand for the float opcodes. A Python float, int or
bool is a constant of that type. `when` is C, over the variables and the builder
`b`. The first rule that matches wins; a commutative opcode matches either way
round. A replacement is built through the builder, so rules apply to it in turn:
no chain of them may lead back to where it began.

An inexact rule may change the result by more than the sign of a zero, and is
never applied to an exact value.

The script's arguments are the C file to write and, optionally, a second one
with the rules in the form that tests/nir_rule_check.h checks.
"""

from __future__ import annotations

import itertools
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Iterator, Optional, Sequence, Union

from mako.template import Template  # type: ignore[import]

from nir_opcodes import ANY, BOOL, FLOAT, INT, opcodes


class Value:
    def __add__(self, other: Operand) -> Value:
        return op.fadd(self, other)

    def __radd__(self, other: float) -> Value:
        return op.fadd(other, self)

    def __sub__(self, other: Operand) -> Value:
        return op.fadd(self, -other)

    def __rsub__(self, other: float) -> Value:
        return op.fadd(other, -self)

    def __mul__(self, other: Operand) -> Value:
        return op.fmul(self, other)

    def __rmul__(self, other: float) -> Value:
        return op.fmul(other, self)

    def __neg__(self) -> Value:
        return op.fneg(self)


Operand = Union[Value, float, int, bool]


@dataclass(frozen=True)
class Variable(Value):
    name: str
    is_constant: bool = False

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Literal(Value):
    type: str
    c_value: str

    def __str__(self) -> str:
        return self.c_value


@dataclass(frozen=True)
class Expression(Value):
    opcode: str
    srcs: tuple[Value, ...]
    used_once: bool = False

    def __str__(self) -> str:
        return f"{self.opcode}({', '.join(map(str, self.srcs))})"


def as_value(operand: Operand) -> Value:
    if isinstance(operand, Value):
        return operand
    if isinstance(operand, bool):
        return Literal(BOOL, str(operand).lower())
    if isinstance(operand, int):
        return Literal(INT, str(operand))
    return Literal(FLOAT, f"{operand + 0.0!r}f")


class Opcodes:
    """op.fadd(x, y), and so on for every ALU opcode."""

    def __getattr__(self, name: str) -> Callable[..., Value]:
        def build(*srcs: Operand) -> Value:
            if not opcodes[name].fold or len(srcs) != len(opcodes[name].srcs or ()):
                raise TypeError(f"{name} is not an ALU opcode with {len(srcs)} sources")
            return Expression(name, tuple(map(as_value, srcs)))
        return build


op = Opcodes()


def variables(names: str) -> list[Value]:
    """These match any def. The builder has taken the name b."""
    assert "b" not in names.split()
    return [Variable(name) for name in names.split()]


def constants(names: str) -> list[Value]:
    """These match any constant."""
    return [Variable(name, is_constant=True) for name in names.split()]


def once(value: Value) -> Value:
    """Matches only if nothing else uses the result. Needs use counts."""
    assert isinstance(value, Expression)
    return Expression(value.opcode, value.srcs, used_once=True)


def walk(value: Value) -> Iterator[Value]:
    yield value
    if isinstance(value, Expression):
        for src in value.srcs:
            yield from walk(src)


def opcodes_in(value: Value) -> set[str]:
    return {node.opcode for node in walk(value) if isinstance(node, Expression)}


def operand_orders(value: Value) -> list[Value]:
    """Every way to write a pattern, given that some opcodes commute."""
    if not isinstance(value, Expression):
        return [value]

    orders = list(itertools.product(*map(operand_orders, value.srcs)))
    if opcodes[value.opcode].commutative:
        orders += [srcs[::-1] for srcs in orders]
    return [Expression(value.opcode, srcs, value.used_once) for srcs in dict.fromkeys(orders)]


def required_opcode(value: Value) -> str:
    """The opcode of every def that matches, or "" if there is none."""
    if isinstance(value, Expression):
        return value.opcode
    return "" if isinstance(value, Variable) and not value.is_constant else "const"


@dataclass
class Match:
    """The C that recognises one operand order of a pattern."""
    tests: list[str] = field(default_factory=list)
    paths: dict[str, str] = field(default_factory=dict)

    def add(self, value: Value, path: str) -> None:
        if required_opcode(value):
            self.tests.append(f"{path}->op == nir_op_{required_opcode(value)}")

        if isinstance(value, Expression):
            if value.used_once:
                self.tests.append(f"{path}->num_uses <= 1")
            for i, src in enumerate(value.srcs):
                self.add(src, f"{path}->src[{i}]")
        elif isinstance(value, Literal):
            member = "f32" if value.type == FLOAT else "i32"
            self.tests.append(f"{path}->type == nir_type_{value.type}")
            self.tests.append(f"{path}->value.{member} == {value}")
        elif str(value) in self.paths:
            self.tests.append(f"{path} == {self.paths[str(value)]}")
        else:
            self.paths[str(value)] = path


def build_steps(value: Value, steps: dict[Value, str]) -> str:
    """Adds a C call for each step of a replacement, and names the result."""
    def name_of(step: Value) -> str:
        return f"t{list(steps).index(step)}"

    if isinstance(value, Literal):
        steps[value] = f"nir_imm_{value.type}(b, {value})"
    elif isinstance(value, Expression):
        srcs = [build_steps(src, steps) for src in value.srcs]
        steps[value] = f"nir_{value.opcode}(b, {', '.join(srcs)})"
    else:
        return str(value)
    return name_of(value)


@dataclass
class Rule:
    search: Expression
    replace: Value
    exact: bool
    when: list[str]

    def __str__(self) -> str:
        return f"{self.search} -> {self.replace}"

    def c_body(self, order: Value) -> list[str]:
        """Returns the replacement, or falls through."""
        assert isinstance(order, Expression)
        match = Match([] if self.exact else ["!b->exact"])
        for i, src in enumerate(order.srcs):
            match.add(src, f"src[{i}]")

        steps: dict[Value, str] = {}
        result = build_steps(self.replace, steps)
        return [
            f"/* {order} -> {self.replace} */",
            f"if ({' && '.join(match.tests) or 'true'}) {{",
            *(f"   ASSERTED nir_def *{name} = {path};" for name, path in match.paths.items()),
            f"   if ({' && '.join(self.when) or 'true'}) {{",
            *(f"      nir_def *t{i} = {call};" for i, call in enumerate(steps.values())),
            f"      return {result};",
            "   }",
            "}",
        ]

    def c_pattern(self) -> list[str]:
        """The pattern in prefix order, as nir_pattern_node initialisers."""
        names = list(dict.fromkeys(
            node.name for node in walk(self.search) if isinstance(node, Variable)))

        def nodes(value: Value, wanted: str) -> Iterator[str]:
            if isinstance(value, Expression):
                yield f"{{nir_op_{value.opcode}, nir_type_{wanted}}}"
                for src, src_type in zip(value.srcs, opcodes[value.opcode].srcs or ()):
                    yield from nodes(src, wanted if src_type == ANY else src_type)
            elif isinstance(value, Literal):
                yield f"{{nir_op_const, nir_type_{value.type}, .literal = {value}}}"
            else:
                kind = "const" if required_opcode(value) else "undef"
                yield (f"{{nir_op_{kind}, nir_type_{wanted}, "
                       f".variable = {names.index(str(value)) + 1}}}")

        return list(nodes(self.search, opcodes[self.search.opcode].dest))


@dataclass
class Group:
    """Up to 64 patterns of one opcode. The sources' opcodes select among them."""
    name: str
    opcode: str
    cases: list[tuple[Rule, Expression]]
    is_first: bool
    rest: Optional[Group]  # to try if none of these applies

    def masks(self, src: int) -> dict[str, int]:
        masks = {"": 0}
        for bit, (_, order) in enumerate(self.cases):
            opcode = required_opcode(order.srcs[src])
            masks[opcode] = masks.get(opcode, 0) | 1 << bit
        return masks


HEADER = """\
/* Generated by nir_algebraic.py. */

% for include in table.includes:
#include "${include}"
% endfor
"""

MATCHER = HEADER + """\
#include "compiler/nir/nir_builder.h"
% for group in groups:

static inline uint64_t
${group.name}_cases(nir_def *const *src)
{
   uint64_t cases = ${hex(2 ** len(group.cases) - 1)};
  % for i in range(len(group.cases[0][1].srcs)):
<% masks = group.masks(i); wild = masks.pop("") %>\\
    % if masks:
   static const uint64_t by_src${i}[NIR_NUM_OPS] = {
      % for opcode, mask in masks.items():
      [nir_op_${opcode}] = ${hex(mask)},
      % endfor
   };
   cases &= by_src${i}[src[${i}]->op] | ${hex(wild)};
    % endif
  % endfor
   return cases;
}

/* Out of line, so that an operation with no candidate saves no registers. */
__attribute__((noinline)) static nir_def *
${group.name}(nir_builder *b, nir_def *const *src, uint64_t cases)
{
   for (; cases; cases &= cases - 1) {
      switch (__builtin_ctzll(cases)) {
  % for bit, (rule, order) in enumerate(group.cases):
      case ${bit}:
    % for line in rule.c_body(order):
         ${line}
    % endfor
         break;
  % endfor
      }
   }
  % if group.rest:
   return ${group.rest.name}(b, src, ${group.rest.name}_cases(src));
  % else:
   return NULL;
  % endif
}
% endfor

nir_def *${table.name}(nir_builder *b, nir_op op, nir_def *const *src);

nir_def *
${table.name}(nir_builder *b, nir_op op, nir_def *const *src)
{
   uint64_t cases;

   switch (op) {
% for group in groups:
  % if group.is_first:
   case nir_op_${group.opcode}:
      cases = ${group.name}_cases(src);
      return ${"true" if group.rest else "cases"} ? ${group.name}(b, src, cases) : NULL;
  % endif
% endfor
   default:
      return NULL;
   }
}
"""

CHECKS = HEADER + """\
#include "compiler/nir/tests/nir_rule_check.h"
% for number, rule in enumerate(table.rules):

static nir_def *
rule_${number}(nir_builder *b, nir_op op, nir_def *const *src)
{
  % for line in rule.c_body(rule.search):
   ${line}
  % endfor
   return NULL;
}
% endfor

const nir_rule_case ${table.name}_cases[] = {
% for number, rule in enumerate(table.rules):
   {"${rule}", rule_${number}, ${str(rule.exact).lower()},
    (const nir_pattern_node[]){${", ".join(rule.c_pattern())}}},
% endfor
   {NULL},
};
"""


@dataclass
class RuleTable:
    name: str
    includes: Sequence[str] = ()
    rules: list[Rule] = field(default_factory=list)

    def add(self, search: Value, replace: Operand, *, exact: bool, when: str = "") -> None:
        assert isinstance(search, Expression)
        term = f"({when})" if "||" in when or "?" in when else when
        self.rules.append(Rule(search, as_value(replace), exact, [term] if when else []))

    def groups(self) -> Iterator[Group]:
        cases: dict[str, list[tuple[Rule, Expression]]] = {}
        for rule in self.rules:
            for order in operand_orders(rule.search):
                assert isinstance(order, Expression)
                cases.setdefault(order.opcode, []).append((rule, order))

        for opcode, of_opcode in cases.items():
            group = None
            for start in reversed(range(0, len(of_opcode), 64)):
                group = Group(f"{opcode}_from_{start}", opcode, of_opcode[start:start + 64],
                              start == 0, group)
                yield group

    def main(self) -> None:
        for template, path in zip((MATCHER, CHECKS), sys.argv[1:]):
            Path(path).write_text(
                Template(template).render(table=self, groups=list(self.groups())))
