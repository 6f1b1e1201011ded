# SPDX-License-Identifier: MIT

"""Reads shader-db logs, from r300c or from Mesa."""

import re

# {(stage, field): count}, such as {("FS", "inst"): 12}; None if the program was refused.
Counts = dict[tuple[str, str], int]
Log = dict[str, Counts | None]

LINE = re.compile(r"^(.+?) - (?:(VS|FS) shader|error): (.*)$", re.MULTILINE)


def parse(text: str) -> Log:
    log: Log = {}
    for name, stage, rest in LINE.findall(text):
        counts = log.setdefault(name, {})
        if not stage:
            log[name] = None
        elif counts is not None:
            counts.update({(stage, field): int(n) for n, field in re.findall(r"(\d+) (\w+)", rest)})
    return log


def fit_in_both(first: Log, second: Log) -> dict[str, tuple[Counts, Counts]]:
    return {name: (a, b) for name in sorted(first)
            if (a := first[name]) and (b := second.get(name))}
