# SPDX-License-Identifier: MIT

"""Usage: man_page.py TEMPLATE DRICONF_H. Fills in the compiler options."""

import re
import sys
from pathlib import Path
from typing import NamedTuple

from mako.template import Template  # type: ignore[import]

DECLARATION = re.compile(r'(BOOL|UINT|LIST)\([\s\\]*(\w+),[\s\\\d,]*"(.+?)"\)', re.DOTALL)
STRING_BREAK = re.compile(r'"[\s\\]*"')
ARGUMENTS = {"BOOL": "", "UINT": r" \fIN\fR", "LIST": r" \fILIST\fR"}


class Option(NamedTuple):
    flag: str
    help: str


def main() -> None:
    template, header = (Path(path).read_text() for path in sys.argv[1:])
    options = [Option(r"\-\-" + name.replace("_", r"\-") + ARGUMENTS[kind],
                      STRING_BREAK.sub("", f"{text[0].upper()}{text[1:]}."))
               for kind, name, text in DECLARATION.findall(header)]
    print(Template(template).render(options=options), end="")


if __name__ == "__main__":
    main()
