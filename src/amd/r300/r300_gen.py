# SPDX-License-Identifier: MIT
"""Usage: r300_gen.py TEMPLATE XML...  Prints the template, filled in from the XML."""

import sys
from pathlib import Path

from mako.template import Template  # type: ignore[import]

from r300_xml import Hardware

if __name__ == "__main__":
    template = Template(Path(sys.argv[1]).read_text())
    sys.stdout.write(template.render(hw=Hardware(sys.argv[2:])))
