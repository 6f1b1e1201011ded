# SPDX-License-Identifier: MIT

"""Times the r300c command: its start-up, its growth with the input, and its threads.

Usage: command.py R300C EMPTY_PROGRAM start-up|scaling|threads
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import generate

CHIPS = ("rv380", "r420", "rv530")


class Cost(NamedTuple):
    wall: float
    cpu: float


def run(*command: str | Path) -> Cost:
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"{command[0]} exited with {child.returncode}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime)


def peak_megabytes(*command: str | Path) -> float:
    """Measured by time(1): a child of Python would start out as large as Python."""
    done = subprocess.run(["/usr/bin/time", "-f", "%M", *command], stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, text=True, check=True)
    return int(done.stderr.split()[-1]) / 1024


def start_up(r300c: str, empty: str, file: Path) -> None:
    file.write_text(generate.straight_line(3))
    pairs = [(run(r300c, "compile", file).wall, run(empty).wall) for _ in range(300)]
    ours, nothing = (statistics.median(times) for times in zip(*pairs))
    print(f"r300c compile, three chips: {ours * 1e3:.2f} ms; an empty program: "
          f"{nothing * 1e3:.2f} ms; ratio {ours / nothing:.2f}")
    print(f"peak memory: {peak_megabytes(r300c, 'compile', file):.1f} MB")


def scaling(r300c: str, empty: str, file: Path) -> None:
    def measure(text: str, chip: str, copies: int) -> tuple[float, float]:
        file.write_text(text)
        command = [r300c, "shader-db", "-j1", "--chip", chip]
        return (min(run(*command, *[file] * copies).cpu for _ in range(3)) / copies,
                peak_megabytes(*command, file))

    print("Ten times the size: the factor on the time and on the peak memory")
    print(f"{'':32}" + "".join(f"{chip:>20}" for chip in CHIPS))
    for shape, sizes in generate.SHAPES:
        for n in sizes:
            row = f"{shape.__name__.replace('_', ' '):20}{n:4} ->{10 * n:5}"
            for chip in CHIPS:
                small = measure(shape(n), chip, 3000 // n)
                large = measure(shape(10 * n), chip, 300 // n)
                row += f"{large[0] / small[0]:13.1f}x{large[1] / small[1]:5.1f}x"
            print(row)


def threads(r300c: str, empty: str, file: Path) -> None:
    file.write_text(generate.straight_line(20))
    one, two = (min(run(r300c, "shader-db", "--chip", "r420", jobs, *[file] * 2000).wall
                    for _ in range(5)) for jobs in ("-j1", "-j2"))
    print(f"shader-db -j1: {one:.3f} s; -j2: {two:.3f} s; speed-up {one / two:.2f}")


def main() -> None:
    r300c, empty, name = sys.argv[1:]
    benchmark = {"start-up": start_up, "scaling": scaling, "threads": threads}[name]
    with tempfile.TemporaryDirectory() as folder:
        benchmark(r300c, empty, Path(folder, "a.shader_test"))


if __name__ == "__main__":
    main()
