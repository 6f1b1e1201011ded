# SPDX-License-Identifier: MIT

"""Which folder may include which. docs/architecture.md gives the reasons."""

import os
import re
import unittest
from pathlib import Path

TOP = Path(__file__).parent.parent.parent

# A folder may use those listed for it, and whatever they may use.
MAY_USE = {
    "include": [],
    "src/util": [],
    "src/compiler": ["src/util"],
    "src/compiler/nir": ["src/compiler"],
    "src/compiler/glsl": ["src/compiler/nir"],
    "src/amd/r300": ["src/util"],
    "src/amd/r300-sim": ["src/amd/r300"],
    "src/gallium/include": ["src/compiler"],
    "src/gallium/drivers/r300/compiler": ["src/compiler/nir", "src/amd/r300"],
    "src/gallium/winsys": ["src/amd/r300"],
    "src/gallium/winsys/radeon_sim_winsys.c": ["src/gallium/winsys", "src/amd/r300-sim"],
    "src/gallium/drivers/r300": ["src/gallium/drivers/r300/compiler", "src/gallium/include",
                                 "src/gallium/winsys"],
    "src/gallium/frontends": ["src/compiler/glsl", "src/gallium/include"],
    "src/api": ["include", "src/gallium/frontends", "src/gallium/drivers/r300/compiler"],
    "src/tools": ["src/api", "src/gallium/drivers/r300"],
}
SEARCH_PATH = {"r300c": "include", "pipe": "src/gallium/include"}


def layer(path):
    return max((folder for folder in MAY_USE if (path + "/").startswith(folder + "/")), key=len)


def reachable(folder):
    return {folder}.union(*(reachable(other) for other in MAY_USE[folder]))


def breaches(path, text):
    for name in re.findall(r'^#\s*include (?:"|<(?=r300c/))([^">]+)', text, re.MULTILINE):
        root = name.split("/")[0]
        if root in SEARCH_PATH or (root != ".." and (TOP / "src" / root).is_dir()):
            header = f"{SEARCH_PATH.get(root, 'src')}/{name}"
        else:
            header = os.path.normpath(f"{path}/../{name}")
        if layer(header) not in reachable(layer(path)):
            yield f"{path} includes {name}"


class Layers(unittest.TestCase):
    def test_the_tree_keeps_to_its_layers(self):
        files = [file.relative_to(TOP) for folder in ("include", "src")
                 for file in (TOP / folder).rglob("*") if file.suffix in (".c", ".h", ".mako")]
        self.assertGreater(len(files), 100)
        self.assertEqual([breach for file in files if "tests" not in file.parts
                          for breach in breaches(str(file), (TOP / file).read_text())], [])

    def test_a_breach_is_seen(self):
        self.assertTrue(list(breaches("src/amd/r300-sim/a.c", '#include "compiler/nir/nir.h"')))
        self.assertTrue(list(breaches("src/compiler/nir/a.c", '#include "amd/r300/r300_chip.h"')))
        self.assertTrue(list(breaches("src/compiler/nir/a.c", '#include "../glsl/ir.h"')))


if __name__ == "__main__":
    unittest.main()
