# SPDX-License-Identifier: MIT

"""How each operation that a unit lacks is made of those that it has.

Operands are lowered before their users, so a rule only meets lowered forms.
"""

from math import pi

from nir_algebraic import Operand, RuleTable, Value, constants, op, variables

x, y, z, c, d = variables("x y z c d")
k, m = constants("k m")

table = RuleTable("rc_lower_rules", includes=["gallium/drivers/r300/compiler/rc_lower_rules.h"])

SELECT = "unit(b)->select"
NO_SELECT = "!unit(b)->select"
COMPARE = "unit(b)->compare"


def lower(search: Value, replace: Operand, *conditions: str) -> None:
    """A lowering applies to exact values too: every program gets the same one."""
    table.add(search, replace, exact=True, when=" && ".join(conditions))


# Rounding
lower(op.ffloor(x), x - op.ffract(x))
lower(op.fceil(x), x + op.ffract(-x))
lower(op.ftrunc(x), op.fcsel_ge(x, op.ffloor(op.fabs(x)), -op.ffloor(op.fabs(x))), SELECT)
lower(op.ftrunc(x), op.ffloor(x + op.slt(x, 0.0) * op.ffract(-x)))

# Signs and clamps
lower(op.fsign(x), op.fcsel_ge(-x, op.fcsel_ge(x, 0.0, -1.0), 1.0), SELECT)
lower(op.fsign(x), op.slt(0.0, x) - op.slt(x, 0.0))
lower(op.fabs(x), op.fmax(x, -x), NO_SELECT)
lower(op.fsat(x), op.fmin(op.fmax(x, 0.0), 1.0), NO_SELECT)

# Quotients, roots and powers. Zero times infinity is zero on these chips.
lower(op.fdiv(x, y), x * op.frcp(y))
lower(op.fsqrt(x), x * op.frsq(x))
lower(op.fpow(x, y), op.fexp2(op.flog2(x) * y))
lower(op.fmod(x, k), op.ffract(x * op.frcp(k)) * k, "is_power_of_two(k)")
# The reciprocal is inexact, so a whole multiple could come out just short.
lower(op.fmod(x, y), x - y * op.ffloor(x * op.frcp(y) + op.frcp(y) * 0.5),
      "is_integral(x)", "is_integral(y)", "is_non_negative(y)")
lower(op.fmod(x, y), x - y * op.ffloor(x * op.frcp(y)))


def horner(variable: Value, *coefficients: float) -> Operand:
    """The polynomial with these coefficients, the constant one first."""
    first, *rest = coefficients
    return variable * horner(variable, *rest) + first if rest else first


def phase(turns_ahead: float) -> Value:
    """The angle x as a part of one turn."""
    return op.ffract(x * (0.5 / pi) + turns_ahead)


def sine_by_abs(turn: Value) -> Value:
    """Two parabolas, bent to within 8e-6 of the sine. Six slots in all."""
    centred = turn * -2.0 + 1.0
    parabola = centred - centred * op.fabs(centred)
    return parabola * horner(op.fabs(parabola), 3.14221717, 3.12655546, 1.21780331)


def cosine_without_abs(turn: Value) -> Operand:
    """Within 5e-5 of the cosine, in seven slots."""
    return horner(turn - turn * turn,
                  0.999959878, 0.00791231452, -19.9881422, -36.7574448, -45.6457715)


for wave, in_turns, reduced, turns_ahead in ((op.fsin, op.fsin_turns, op.fsin_reduced, 0.0),
                                             (op.fcos, op.fcos_turns, op.fcos_reduced, 0.25)):
    lower(wave(x), in_turns(phase(0.0)), "unit(b)->sin_turns")
    lower(wave(x), reduced(x), "unit(b)->sin_reduced", "is_within_one(x)")
    lower(wave(x), reduced(phase(0.5) * (2 * pi) - pi), "unit(b)->sin_reduced")
    lower(wave(x), sine_by_abs(phase(turns_ahead)), SELECT)
    lower(wave(x), cosine_without_abs(phase(turns_ahead - 0.25)))

# Logic in terms of `and` and `or`. NIR's own rules invert comparisons.
lower(op.ixor(c, d), op.ior(op.iand(c, op.inot(d)), op.iand(op.inot(c), d)))
lower(op.bcsel(c, x, y), op.ior(op.iand(c, x), op.iand(op.inot(c), y)),
      "x->type == nir_type_bool")

# In the vertex unit a conditional addend is a MAD, which can share its slot.
lower(op.bcsel(c, x + y, x), op.b2f(c) * y + x, COMPARE)
lower(op.bcsel(c, x, x + y), op.b2f(op.inot(c)) * y + x, COMPARE)


# With a select, a boolean is the sign of a float.
def negative(value: Value) -> Value:
    return op.flt(value, 0.0)


def not_negative(value: Value) -> Value:
    return op.fge(value, 0.0)


lower(op.flt(x, y), negative(x - y), SELECT, "!nir_is_float(y, 0)")
lower(op.fge(x, y), not_negative(x - y), SELECT, "!nir_is_float(y, 0)")
lower(op.feq(x, y), not_negative(-op.fabs(x - y)), SELECT)
lower(op.fneu(x, y), negative(-op.fabs(x - y)), SELECT)
lower(op.inot(negative(x)), not_negative(x))
lower(op.inot(not_negative(x)), negative(x))

# Not fmin and fmax: a side that does not matter may be a NaN.
lower(op.iand(negative(x), negative(y)), negative(op.fcsel_ge(x, 0.0, y)))
lower(op.iand(not_negative(x), negative(y)), negative(op.fcsel_ge(x, y, 0.0)))
lower(op.iand(not_negative(x), not_negative(y)), not_negative(op.fcsel_ge(x, y, -1.0)))
lower(op.ior(negative(x), negative(y)), negative(op.fcsel_ge(x, y, -1.0)))
lower(op.ior(not_negative(x), negative(y)), negative(op.fcsel_ge(x, -1.0, y)))
lower(op.ior(not_negative(x), not_negative(y)), not_negative(op.fcsel_ge(x, 0.0, y)))

lower(op.bcsel(negative(c), x, y), op.fcsel_ge(c, y, x))
lower(op.bcsel(not_negative(c), x, y), op.fcsel_ge(c, x, y))
lower(op.fcsel_ge(0.5 - c, x, y), op.fcsel_gt_half(c, y, x), "unit(b)->select_gt_half")

for test, by_order, by_equality in ((negative, op.slt, op.sne), (not_negative, op.sge, op.seq)):
    lower(op.b2f(test(-op.fabs(x + y))), by_equality(x, -y), COMPARE)
    lower(op.b2f(test(x + y)), by_order(x, -y), COMPARE)
    lower(op.b2f(test(x)), op.bcsel(test(x), 1.0, 0.0))
lower(op.fcsel_ge(-c, 0.0, 1.0), c, "is_zero_or_one(c)")


# Without one, it is 0.0 or 1.0.
def true(value: Value) -> Value:
    return op.fneu(value, 0.0)


lower(op.flt(x, y), true(op.slt(x, y)), NO_SELECT)
lower(op.fge(x, y), true(op.sge(x, y)), NO_SELECT)
lower(op.feq(x, 0.0), true(1.0 - x), "is_zero_or_one(x)")
lower(op.feq(x, y), true(op.sge(x, y) * op.sge(y, x)))
lower(true(x), true(op.slt(0.0, x)), "is_non_negative(x)", "!is_zero_or_one(x)")
lower(op.fneu(x, y), true(op.fmax(op.slt(x, y), op.slt(y, x))),
      "!is_truth_test(x, y)", "!is_truth_test(y, x)")
lower(op.inot(true(x)), true(1.0 - x))
lower(op.iand(true(x), true(y)), true(x * y))
lower(op.ior(true(x), true(y)), true(op.fmax(x, y)))
lower(op.b2f(true(x)), x)
lower(1.0 - op.slt(x, y), op.sge(x, y))
lower(1.0 - op.sge(x, y), op.slt(x, y))

lower(op.bcsel(true(c), k, m), c * (k - m) + m, "is_exact_step(k, m)")
# Not y + c * (x - y): the choice not taken may be huge.
lower(op.bcsel(true(c), x, y), c * x + (1.0 - c) * y)

if __name__ == "__main__":
    table.main()
