# SPDX-License-Identifier: MIT

"""Shaders for the benchmarks: one shape for each way in which an input can grow."""

from typing import Callable

VERTEX = """\
uniform mat4 mvp;
varying vec4 v;
void main() { v = gl_MultiTexCoord0 * 0.5 + gl_Color; gl_Position = mvp * gl_Vertex; }
"""


def program(body: str, declarations: str = "") -> str:
    """A .shader_test whose fragment shader works `body` on the vec4 x."""
    return (f"[require]\nGLSL >= 1.20\n[vertex shader]\n{VERTEX}[fragment shader]\n"
            f"uniform vec4 k;\nuniform sampler2D s;\nvarying vec4 v;\n{declarations}\n"
            f"void main()\n{{\nvec4 x = v;\n{body}\ngl_FragColor = x;\n}}\n")


def lines(count: int, template: str) -> str:
    return "\n".join(template.format(i=i, j=i + 1) for i in range(count))


def straight_line(n: int) -> str:
    return program(lines(n, "x = fract(x.yzwx * v + k);"))


def functions(n: int) -> str:
    return program(lines(n, "x = f{i}(x);"),
                   lines(n, "vec4 f{i}(vec4 a) {{ return max(a.wxyz * v, k); }}"))


def variables(n: int) -> str:
    return program("vec4 a0 = x;\n" + lines(n, "vec4 a{j} = a{i}.yxwz * v + k;") + f"\nx = a{n};")


def macros(n: int) -> str:
    return program(lines(n, "M{i}(x)"), lines(n, "#define M{i}(a) a = min(a.zwyx * v, k);"))


def nesting(n: int) -> str:
    return program(lines(n, "if (x.x > v.y) {{ x = x.yzwx * v + k;") + "}" * n)


def array_size(n: int) -> str:
    return program(f"vec4 a[{n}];\n" + lines(n, "a[{i}] = x = x.yzwx * v + k;")
                   + "\nx = a[int(v.x)];")


def unrolled_iterations(n: int) -> str:
    return program(f"for (int i = 0; i < {n}; i++) x = fract(x.yzwx * v + float(i));")


# Each shape, with sizes n at which both n and 10 n are within the compiler's limits.
SHAPES: list[tuple[Callable[[int], str], list[int]]] = [
    (straight_line, [30, 300]),
    (functions, [30, 300]),
    (variables, [30, 300]),
    (macros, [30, 300]),
    (nesting, [5]),
    (array_size, [30, 300]),
    (unrolled_iterations, [30, 300]),
]
