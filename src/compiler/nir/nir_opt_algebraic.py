# SPDX-License-Identifier: MIT

"""The rules that the builder applies to everything it emits.

Each makes the program cheaper whoever else uses the operands, since uses are not
known yet. As in GLSL, none preserves a NaN or the sign of a zero.
"""

from nir_algebraic import (Operand, RuleTable, Value, as_value, constants, op, opcodes_in,
                           variables)

x, y, z, c, d = variables("x y z c d")
k, m = constants("k m")

table = RuleTable("nir_algebraic_rules", includes=["compiler/nir/nir_search_helpers.h"])

# Every back end has these, so bringing them in undoes no lowering.
UNIVERSAL = {"fneg", "fadd", "fmul"}


def rule(search: Value, replace: Operand, *, exact: bool, when: str = "") -> None:
    if opcodes_in(as_value(replace)) - opcodes_in(search) - UNIVERSAL:
        when = f"!b->is_lowering && ({when})" if when else "!b->is_lowering"
    table.add(search, replace, exact=exact, when=when)


# Signs
rule(-(-x), x, exact=True)
rule(op.fabs(-x), op.fabs(x), exact=True)
rule(op.fabs(x), x, exact=True, when="is_non_negative(x)")
rule(op.fabs(x), -x, exact=True, when="is_non_positive(x)")
rule(op.fsign(op.fsign(x)), op.fsign(x), exact=True)

# Sums
rule(x + 0.0, x, exact=True)
rule(x - x, 0.0, exact=True)
rule((x + k) + m, x + (k + m), exact=False, when="can_merge_addends(k, m)")
rule(m - (x + k), (m - k) - x, exact=False, when="can_merge_addends(k, m)")
rule(x - op.ffloor(x), op.ffract(x), exact=True)
rule(1.0 - op.b2f(c), op.b2f(op.inot(c)), exact=True)

# Products
rule(x * 0.0, 0.0, exact=True)
rule(x * 1.0, x, exact=True)
rule(x * -1.0, -x, exact=True)
rule(-x * -y, x * y, exact=True)
rule(op.fabs(x) * op.fabs(x), x * x, exact=True)
rule((x * k) * m, x * (k * m), exact=False, when="can_merge_factors(k, m)")
rule(op.fsqrt(x) * op.fsqrt(x), op.fabs(x), exact=False)
rule(op.fsign(x) * op.fabs(x), x, exact=True)

# Quotients, roots and powers
rule(op.fdiv(0.0, x), 0.0, exact=True)
rule(op.fdiv(x, k), x * op.frcp(k), exact=True, when="is_power_of_two(k)")
rule(op.fdiv(1.0, x), op.frcp(x), exact=True)
rule(op.fdiv(x, op.fsqrt(y)), x * op.frsq(y), exact=False)
rule(op.fdiv(x, op.frcp(y)), x * y, exact=False)
rule(op.frcp(op.frcp(x)), x, exact=False)
rule(op.frcp(op.fsqrt(x)), op.frsq(x), exact=False)
rule(op.frcp(op.fexp2(x)), op.fexp2(-x), exact=False)
rule(op.fsqrt(x * x), op.fabs(x), exact=False)
rule(op.fexp2(op.flog2(x)), x, exact=False)
rule(op.flog2(op.fexp2(x)), x, exact=False)
rule(op.flog2(op.fpow(x, y)), y * op.flog2(x), exact=False, when="is_non_negative(x)")
rule(op.fmod(x, 1.0), op.ffract(x), exact=True)
rule(op.fpow(x, 0.0), 1.0, exact=True)
rule(op.fpow(x, 1.0), x, exact=True)
rule(op.fpow(x, 2.0), x * x, exact=False)
rule(op.fpow(x, 3.0), x * x * x, exact=False)
rule(op.fpow(x, 4.0), (x * x) * (x * x), exact=False)
rule(op.fpow(x, 0.5), op.fsqrt(x), exact=False)
rule(op.fpow(x, -0.5), op.frsq(x), exact=False)
rule(op.fpow(x, -1.0), op.frcp(x), exact=False)
rule(op.fpow(k, x), op.fexp2(x * op.flog2(k)), exact=False, when="value_of(k) > 0")
rule(op.fpow(op.fexp2(x), y), op.fexp2(x * y), exact=False)
rule(op.fcos(-x), op.fcos(x), exact=True)

# Rounding
for rounding in (op.ffloor, op.fceil, op.ftrunc):
    rule(rounding(x), x, exact=True, when="is_integral(x)")
rule(op.ftrunc(x), op.ffloor(x), exact=True, when="is_non_negative(x)")
rule(op.ffract(x), 0.0, exact=True, when="is_integral(x)")
rule(op.ffract(op.ffract(x)), op.ffract(x), exact=False)  # -1e-9 gives 1.0, then 0.0

# Clamps
rule(op.fsat(x), x, exact=True, when="is_unit(x)")
rule(op.fsat(x), 0.0, exact=True, when="is_non_positive(x)")
rule(op.fsat(op.fmax(x, k)), op.fsat(x), exact=True, when="value_of(k) <= 0")
rule(op.fsat(op.fmin(x, k)), op.fsat(x), exact=True, when="value_of(k) >= 1")
for extreme, opposite in ((op.fmin, op.fmax), (op.fmax, op.fmin)):
    rule(extreme(x, x), x, exact=True)
    rule(extreme(extreme(x, y), y), extreme(x, y), exact=True)
    rule(extreme(extreme(x, k), m), extreme(x, extreme(k, m)), exact=True)
    rule(extreme(opposite(x, y), y), y, exact=True)
rule(op.fmin(x, y), x, exact=True, when="is_at_most(x, y)")
rule(op.fmax(x, y), y, exact=True, when="is_at_most(x, y)")
rule(op.fmax(x, -x), op.fabs(x), exact=True)
rule(op.fmin(x, 1.0), op.fsat(x), exact=True, when="is_non_negative(x)")
rule(op.fmax(x, 0.0), op.fsat(x), exact=True, when="is_at_most_one(x)")
rule(op.fmax(x, 0.0), op.fsat(x), exact=False,
     when="b->shader->stage == MESA_SHADER_FRAGMENT && nir_is_cosine(x)")
rule(op.frsq(x), 1.0, exact=False, when="nir_is_square_of_unit_vector(x)")

# Comparisons
for less, at_least, equal, unequal in ((op.flt, op.fge, op.feq, op.fneu),
                                       (op.ilt, op.ige, op.ieq, op.ine)):
    for test, inverse, of_same in ((less, at_least, False), (at_least, less, True),
                                   (equal, unequal, True), (unequal, equal, False)):
        rule(test(x, x), of_same, exact=True)
        rule(op.inot(test(x, y)), inverse(x, y), exact=True)
        rule(test(op.bcsel(c, k, m), y), op.bcsel(c, test(k, y), test(m, y)), exact=True,
             when="nir_is_const(y)")
        rule(op.iand(test(x, y), inverse(x, y)), False, exact=True)
        rule(op.ior(test(x, y), inverse(x, y)), True, exact=True)

for test in (op.flt, op.fge, op.feq, op.fneu):
    rule(test(op.b2f(c), k), op.bcsel(c, test(1.0, k), test(0.0, k)), exact=True)
    rule(test(-x, -y), test(y, x), exact=True)
for test in (op.flt, op.fge):
    rule(test(k, op.b2f(c)), op.bcsel(c, test(k, 1.0), test(k, 0.0)), exact=True)
    rule(test(k, op.bcsel(c, m, y)), op.bcsel(c, test(k, m), test(k, y)), exact=True,
         when="nir_is_const(y)")
    rule(test(op.fsqrt(x), k), test(x, k * k), exact=False, when="value_of(k) >= 0")
    rule(test(k, op.fsqrt(x)), test(k * k, x), exact=False, when="value_of(k) >= 0")
    rule(test(0.0, op.fmax(x, 0.0)), test(0.0, x), exact=True)
    rule(test(0.0, op.fsat(x)), test(0.0, x), exact=True)
rule(op.flt(x, y), False, exact=True, when="is_at_most(y, x)")
rule(op.fge(x, y), True, exact=True, when="is_at_most(y, x)")
for test in (op.feq, op.fneu):
    rule(test(-x, 0.0), test(x, 0.0), exact=True)
    rule(test(op.fabs(x), 0.0), test(x, 0.0), exact=True)

# Logic
rule(op.inot(op.inot(c)), c, exact=True)
for both, either, neutral in ((op.iand, op.ior, True), (op.ior, op.iand, False)):
    rule(both(c, neutral), c, exact=True)
    rule(both(c, not neutral), not neutral, exact=True)
    rule(both(c, c), c, exact=True)
    rule(both(c, op.inot(c)), not neutral, exact=True)
    rule(both(both(c, d), d), both(c, d), exact=True)
    rule(both(either(c, d), d), d, exact=True)
    rule(both(either(c, op.inot(d)), d), both(c, d), exact=True)
rule(op.ixor(c, False), c, exact=True)
rule(op.ixor(c, True), op.inot(c), exact=True)
rule(op.ixor(c, c), False, exact=True)

# The exits of an unrolled loop that counts to a variable imply each other.
for less, at_least in ((op.flt, op.fge), (op.ilt, op.ige)):
    rule(op.ior(at_least(k, x), at_least(m, x)), at_least(op.bcsel(less(k, m), m, k), x),
         exact=True)
    rule(op.ior(less(x, k), less(x, m)), less(x, op.bcsel(less(k, m), m, k)), exact=True)

# Selects
rule(op.bcsel(True, x, y), x, exact=True)
rule(op.bcsel(False, x, y), y, exact=True)
rule(op.bcsel(c, x, x), x, exact=True)
rule(op.bcsel(op.inot(c), x, y), op.bcsel(c, y, x), exact=True)
rule(op.bcsel(c, op.bcsel(c, x, y), z), op.bcsel(c, x, z), exact=True)
rule(op.bcsel(c, x, op.bcsel(c, y, z)), op.bcsel(c, x, z), exact=True)
rule(op.bcsel(op.ior(c, d), op.bcsel(c, x, y), z), op.bcsel(c, x, op.bcsel(d, y, z)), exact=True)
rule(op.bcsel(c, True, d), op.ior(c, d), exact=True)
rule(op.bcsel(c, d, False), op.iand(c, d), exact=True)
rule(op.bcsel(c, False, d), op.iand(op.inot(c), d), exact=True)
rule(op.bcsel(c, d, True), op.ior(op.inot(c), d), exact=True)
rule(op.bcsel(c, d, c), op.iand(c, d), exact=True)
rule(op.bcsel(c, c, d), op.ior(c, d), exact=True)
rule(op.bcsel(op.flt(x, y), x, y), op.fmin(x, y), exact=True)
rule(op.bcsel(op.flt(x, y), y, x), op.fmax(x, y), exact=True)
rule(op.bcsel(op.fge(x, y), x, y), op.fmax(x, y), exact=True)
rule(op.bcsel(op.fge(x, y), y, x), op.fmin(x, y), exact=True)
rule(op.bcsel(op.flt(x, 0.0), -x, x), op.fabs(x), exact=True)
rule(op.bcsel(op.fge(x, 0.0), x, -x), op.fabs(x), exact=True)
rule(op.bcsel(op.flt(0.0, x), x, -x), op.fabs(x), exact=True)
for select, is_taken in ((op.fcsel, "value_of(k) != 0"), (op.fcsel_ge, "value_of(k) >= 0"),
                         (op.fcsel_gt_half, "value_of(k) > 0.5f")):
    rule(select(c, x, x), x, exact=True)
    rule(select(k, x, y), x, exact=True, when=is_taken)
    rule(select(k, x, y), y, exact=True, when=f"!({is_taken})")
rule(op.fcsel_ge(c, x, y), x, exact=True, when="is_non_negative(c)")

# Integers
rule(op.ineg(op.ineg(x)), x, exact=True)
rule(op.iadd(x, 0), x, exact=True)
rule(op.iadd(x, op.ineg(x)), 0, exact=True)
rule(op.iadd(op.iadd(x, k), m), op.iadd(x, op.iadd(k, m)), exact=True)
rule(op.imul(x, 0), 0, exact=True)
rule(op.imul(x, 1), x, exact=True)
rule(op.imul(x, -1), op.ineg(x), exact=True)
rule(op.imul(op.imul(x, k), m), op.imul(x, op.imul(k, m)), exact=True)
rule(op.idiv(x, 1), x, exact=True)
rule(op.i2f(op.f2i(x)), op.ftrunc(x), exact=True)
rule(op.f2i(op.i2f(x)), x, exact=True)

if __name__ == "__main__":
    table.main()
