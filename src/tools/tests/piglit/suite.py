# SPDX-License-Identifier: MIT

"""Runs piglit's GLSL tests on one chip, against the list of expected failures.

Usage: suite.py R300C PIGLIT LIST CHIP [--no-preshader]

In a list, each paragraph is a comment that gives a cause, and then lines of
"fail|refused|imprecise TEST", to which "only-preshader" or "only-no-preshader" may be added.

An imprecise test fails only because the chip computes in 24 bits. That is checked: it must
pass once its tolerance is widened to suit them.
"""

import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

SPECIFICATIONS = ["glsl-1.10", "glsl-1.20", "glsl-es-1.00", "arb_fragment_coord_conventions",
                  "arb_shader_texture_lod", "arb_texture_rectangle", "oes_standard_derivatives"]
FOLDERS = ["tests/glslparsertest", "tests/shaders",
           *(f"{top}/spec/{name}" for top in ("tests", "generated_tests")
             for name in SPECIFICATIONS)]

# piglit allows a relative error of 1e-5, and the last bit of a 24-bit float is worth up to 1.5e-5.
TOLERANCE = re.compile(r"^(uniform float tolerance )(\S+)", re.MULTILINE)
# Such errors add up over a function such as refract().
WIDENING = 64


def read_expectations(path: Path, mode: str) -> dict[str, str]:
    expected = {}
    for paragraph in path.read_text().split("\n\n"):
        if not paragraph.startswith("#"):
            sys.exit(f"{path}: no cause is given for:\n{paragraph}")
        for line in paragraph.splitlines():
            if not line.startswith("#"):
                outcome, test, *modes = line.split()
                if not modes or mode in modes:
                    expected[test] = outcome
    return expected


def run(command: list[str], folder: str | Path, tests: list[str]) -> dict[str, str]:
    """Each test's line of output, without its name."""
    output = subprocess.run([*command, *tests], cwd=folder, stdout=subprocess.PIPE, text=True,
                            errors="replace").stdout
    *lines, summary = output.splitlines()
    if not re.fullmatch(r"[1-9]\d* passed, \d+ failed, \d+ skipped", summary):
        sys.exit(f"the run ended with: {summary}")
    return dict(line.split(": ", 1) for line in lines)


def run_widened(command: list[str], piglit: str, tests: list[str]) -> dict[str, str]:
    def widen(match: re.Match[str]) -> str:
        return f"{match[1]}{float(match[2]) * WIDENING}"

    with tempfile.TemporaryDirectory() as folder:
        for test in tests:
            Path(folder, test).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, test).write_text(TOLERANCE.sub(widen, Path(piglit, test).read_text()))
        return run(command, folder, tests) if tests else {}


def main() -> int:
    r300c, piglit, expectations, chip, *options = sys.argv[1:]
    command = [str(Path(r300c).resolve()), "run", "--chip", chip, *options]
    expected = read_expectations(Path(expectations),
                                 "only-no-preshader" if options else "only-preshader")

    results = run(command, piglit, [name for name in FOLDERS if Path(piglit, name).is_dir()])
    suspects = [test for test, result in results.items()
                if result.startswith("fail") and expected.get(test) == "imprecise"]
    for test, result in run_widened(command, piglit, suspects).items():
        results[test] = "imprecise" if result == "pass" else result

    outcomes = {test: result.split(":")[0] for test, result in results.items()}
    surprises = [test for test, outcome in outcomes.items()
                 if outcome not in ([expected[test]] if test in expected else ["pass", "skip"])]
    for test in surprises:
        print(f"{test}: {results[test]} (expected: {expected.get(test, 'pass')})")

    print(f"{chip}: {dict(Counter(outcomes.values()))}; {len(surprises)} not as expected")
    return 1 if surprises else 0


if __name__ == "__main__":
    sys.exit(main())
