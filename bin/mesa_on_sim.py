#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Runs piglit tests on upstream Mesa's r300 driver, with the simulator as its card.

A PATH is a .shader_test, a folder of them, or a list. Each line of a list is a
.shader_test relative to piglit's folder, or one of piglit's programs with its
arguments. Exits with 1 unless every test passes or is skipped.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from upstream_mesa import ARCH, DEFAULT_ROOT, launcher

VERDICT = re.compile(r'PIGLIT: \{"result": "(\w+)"')
SUBTEST_VERDICT = re.compile(r'PIGLIT: \{"subtest": \{".*" : "(\w+)"\}\}\n')


@dataclass
class Test:
    name: str
    program: str
    arguments: list[str]


@dataclass
class Result:
    test: Test
    verdict: str
    output: str


def shader_test(name: str, path: Path) -> Test:
    is_es = re.search(r"^GL ES\b", path.read_text(errors="replace"), re.MULTILINE)
    return Test(name, "shader_runner_gles2" if is_es else "shader_runner", [str(path.resolve())])


def find_tests(path: Path, piglit: Path) -> Iterator[Test]:
    if path.is_dir():
        yield from (shader_test(str(file), file) for file in sorted(path.rglob("*.shader_test")))
    elif path.suffix == ".shader_test":
        yield shader_test(str(path), path)
    else:
        for line in path.read_text().splitlines():
            if line.endswith(".shader_test"):
                yield shader_test(line, piglit / line)
            elif words := shlex.split(line, comments=True):
                yield Test(line, words[0], words[1:])


def make_batches(tests: list[Test], size: int) -> Iterator[list[Test]]:
    """Starting Mesa takes longer than most tests, and shader_runner can take many."""
    for program, group in groupby(tests, lambda test: test.program):
        members = list(group)
        step = size if program.startswith("shader_runner") else 1
        yield from (members[i:i + step] for i in range(0, len(members), step))


class Mesa:
    def __init__(self, args: argparse.Namespace) -> None:
        self.prefix, self.environment = launcher(args.mesa, args.chip, args.preload)
        self.environment["PIGLIT_PLATFORM"] = "surfaceless_egl"
        self.environment["PIGLIT_SOURCE_DIR"] = str(args.piglit)
        self.programs: Path = args.piglit / "bin"
        self.timeout: float = args.timeout

    def run(self, program: str, arguments: list[str]) -> tuple[str, str]:
        """Returns the verdict and the output."""
        command = [*self.prefix, str(self.programs / program), *arguments, "-auto", "-fbo"]
        try:
            output = subprocess.run(command, env=self.environment, timeout=self.timeout, text=True,
                                    errors="replace", stdout=subprocess.PIPE,
                                    stderr=subprocess.STDOUT).stdout
        except subprocess.TimeoutExpired:
            return "timeout", ""
        verdict = VERDICT.search(output)
        return verdict[1] if verdict else "crash", output

    def run_batch(self, tests: list[Test]) -> list[Result]:
        """The tests that a crash or a timeout leaves without a verdict run alone."""
        results = []
        if len(tests) > 1:
            files = [test.arguments[0] for test in tests]
            parts = SUBTEST_VERDICT.split(self.run(tests[0].program,
                                                   [*files, "-report-subtests"])[1])
            results = [Result(*fields) for fields in zip(tests, parts[1::2], parts[::2])]
        return results + [Result(test, *self.run(test.program, test.arguments))
                          for test in tests[len(results):]]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", metavar="PATH", type=Path, nargs="+")
    parser.add_argument("--chip", required=True, help="a family, such as rv380, r420 or rv530")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count(), metavar="N")
    parser.add_argument("-v", "--verbose", action="store_true",
                        help="show all output, and not just the simulator's reports")
    parser.add_argument("--batch", type=int, default=50, metavar="N",
                        help="shader tests in one process (default: %(default)s)")
    parser.add_argument("--timeout", type=float, default=120, metavar="SECONDS",
                        help="for each process (default: %(default)s)")
    for name, default, meaning in [
        ("--preload", Path("build/src/amd/r300-sim/libr300-sim-preload.so"), "the simulator"),
        ("--piglit", Path("/usr/lib", ARCH, "piglit"), "piglit's folder"),
        ("--mesa", DEFAULT_ROOT, "unpacked Mesa packages, fetched if missing"),
    ]:
        parser.add_argument(name, type=Path, default=default, metavar="PATH",
                            help=f"{meaning} (default: %(default)s)")

    args = parser.parse_args()
    if args.jobs < 1 or args.batch < 1:
        parser.error("--jobs and --batch must be at least 1")
    for path in (args.preload, args.piglit, *args.paths):
        if not path.exists():
            parser.error(f"{path} does not exist")
    return args


def main() -> int:
    args = parse_arguments()
    tests = [test for path in args.paths for test in find_tests(path, args.piglit)]
    counts: Counter[str] = Counter()
    with ThreadPoolExecutor(args.jobs) as pool:
        for results in pool.map(Mesa(args).run_batch, make_batches(tests, args.batch)):
            for result in results:
                counts[result.verdict] += 1
                print(f"{result.test.name}: {result.verdict}", flush=True)
                for line in dict.fromkeys(result.output.splitlines()):
                    if args.verbose or line.startswith("r300-sim: "):
                        print(f"    {line}")

    failed = len(tests) - counts["pass"] - counts["skip"]
    print(f"{counts['pass']} passed, {failed} failed, {counts['skip']} skipped")
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
