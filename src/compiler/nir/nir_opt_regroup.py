# SPDX-License-Identifier: MIT

"""Rules that pay only if they use up what they match, so they need use counts.

nir_opt_reassociate() applies them. A coefficient is a value that costs the GPU
nothing.
"""

from nir_algebraic import Operand, RuleTable, Value, constants, once, op, variables

x, y, z, c, u, v, w = variables("x y z c u v w")
k, = constants("k")

table = RuleTable("nir_regroup_rules", includes=["compiler/nir/nir_search_helpers.h"])


def free(*names: str) -> str:
    return " && ".join(f"is_coefficient_for(b, {name})" for name in names)


def costly(*names: str) -> str:
    return " && ".join(f"!is_coefficient_for(b, {name})" for name in names)


def in_then_arm(condition: Value, taken: Operand, other: Operand) -> Value:
    return op.bcsel(condition, taken, other)


def in_else_arm(condition: Value, taken: Operand, other: Operand) -> Value:
    return op.bcsel(condition, other, taken)


# Work that both arms of a flattened branch do is done once.
for unary in (op.fneg, op.fsat, op.ffloor, op.ffract, op.frcp, op.frsq, op.fsqrt, op.fexp2,
              op.flog2, op.fsin, op.fcos):
    table.add(op.bcsel(c, once(unary(x)), once(unary(y))), unary(op.bcsel(c, x, y)),
              exact=True, when=costly("x", "y"))
for binary in (op.fadd, op.fmul, op.fmin, op.fmax):
    table.add(op.bcsel(c, once(binary(x, y)), once(binary(x, z))),
              binary(x, op.bcsel(c, y, z)), exact=False, when=costly("src[1]", "src[2]"))

# An arm that updates a value selects the change instead. A vector's lanes often
# share that, and if it is uniform as well as the condition, the select is free.
for if_then in (in_then_arm, in_else_arm):
    table.add(if_then(c, once(x + once(y * z)), x), x + y * if_then(c, z, 0.0), exact=False,
              when=f"is_better_to_select(b, c, z, y) && {costly('x', 'y')}")
    table.add(if_then(c, once(x + y), x), x + if_then(c, y, 0.0), exact=False,
              when=f"is_better_to_select(b, c, y, x) && {costly('x')}")
    table.add(if_then(c, once(x * y), x), x * if_then(c, y, 1.0), exact=False,
              when=f"is_better_to_select(b, c, y, x) && {costly('x')}")
    table.add(if_then(c, x, 0.0), x * if_then(c, 1.0, 0.0), exact=False,
              when=f"{free('c')} && {costly('x')}")

# Arithmetic on a choice of coefficients is a choice of other coefficients.
for binary in (op.fadd, op.fmul):
    table.add(binary(once(op.bcsel(c, u, v)), w), op.bcsel(c, binary(u, w), binary(v, w)),
              exact=False, when=f"{free('u', 'v', 'w')} && {costly('c')}")
table.add(once(op.b2f(c)) * x, op.bcsel(c, x, 0.0), exact=False, when=costly("c"))

# A comparison subtracts, so its coefficients can meet.
for test in (op.flt, op.fge):
    table.add(test(once(x + u), v), test(x, v - u), exact=False,
              when=f"{free('u', 'v')} && {costly('x')}")
    table.add(test(v, once(x + u)), test(v - u, x), exact=False,
              when=f"{free('u', 'v')} && {costly('x')}")

# Fragment units saturate for free, and the two scales tend to merge with others.
# Any other scale would make a whole x come out just short of itself.
table.add(op.fmin(once(op.fmax(x, 0.0)), k), op.fsat(x * op.frcp(k)) * k, exact=True,
          when="!is_integral(x) && "
               "is_moderate_power_of_two(k) && b->shader->stage == MESA_SHADER_FRAGMENT")

if __name__ == "__main__":
    table.main()
