#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Runs piglit tests on upstream Mesa's r300 driver, with the simulator as its card.

A PATH is a .shader_test, a folder of them, or a list. Each line of a list is a
.shader_test relative to piglit's folder, or one of piglit's programs with its
arguments. Exits with 1 unless every test passes or is skipped.
"""

import argparse
import getpass
import os
import re
import shlex
import subprocess
import sys
import sysconfig
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

ARCH = sysconfig.get_config_var("MULTIARCH")
PACKAGES = ["mesa-libgallium", "mesa-drm-shim", "libegl-mesa0", "libegl1", "libopengl0",
            "libgles2", "libgbm1"]
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
VERDICT = re.compile(r'PIGLIT: \{"result": "(\w+)"')
SUBTEST_VERDICT = re.compile(r'PIGLIT: \{"subtest": \{".*" : "(\w+)"\}\}\n')


def debian_mirror() -> str:
    uris = subprocess.check_output(
        ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"], text=True)
    for uri in uris.split():
        if uri.endswith("/debian/"):
            return uri
    sys.exit("error: apt has no Debian mirror to fetch Mesa from; give --mesa")


def fetch_mesa(root: Path) -> None:
    """Unpacks Debian unstable's Mesa with all that it needs, and installs nothing."""
    print(f"Fetching Mesa into {root}", file=sys.stderr)
    root.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=root.parent) as name:
        work = Path(name)
        (work / "partial").mkdir()
        (work / "status").touch()
        (work / "sources.list").write_text(
            f"deb [signed-by={KEYRING}] {debian_mirror()} unstable main\n")
        settings = {
            "Dir::Etc::SourceList": work / "sources.list", "Dir::Etc::SourceParts": os.devnull,
            "Dir::State::Lists": work, "Dir::State::status": work / "status",
            "Dir::Cache": work, "Dir::Cache::archives": work,
            "APT::Sandbox::User": getpass.getuser(), "Debug::NoLocking": 1,
        }
        apt = ["apt-get", "-qq", *(f"-o{key}={value}" for key, value in settings.items())]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "install", "--download-only", "--no-install-recommends", *PACKAGES],
                       check=True)
        for package in work.glob("*.deb"):
            subprocess.run(["dpkg-deb", "--extract", package, work / "root"], check=True)
        (work / "root").rename(root)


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
        libraries = args.mesa / "usr/lib" / ARCH
        loader = next(libraries.glob("ld*.so.?"), None)
        if not loader:
            sys.exit(f"error: {args.mesa} does not hold an unpacked Mesa")

        # That Mesa needs its own C library, and so its own dynamic loader.
        self.prefix = [str(loader), "--library-path", f"{libraries}:/usr/lib/{ARCH}", "--preload",
                       f"{args.preload.resolve()}:{libraries}/libradeon_noop_drm_shim.so"]
        self.programs: Path = args.piglit / "bin"
        self.timeout: float = args.timeout
        self.environment = os.environ | {
            "RADEON_GPU_ID": args.chip,
            "PIGLIT_PLATFORM": "surfaceless_egl",
            "PIGLIT_SOURCE_DIR": str(args.piglit),
            "MESA_SHADER_CACHE_DISABLE": "true",
            "__EGL_VENDOR_LIBRARY_DIRS": str(args.mesa / "usr/share/glvnd/egl_vendor.d"),
        }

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
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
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
        ("--mesa", cache / "r300c/mesa", "unpacked Mesa packages, fetched if missing"),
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
    if not args.mesa.exists():
        fetch_mesa(args.mesa)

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
