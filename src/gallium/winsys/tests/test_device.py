# SPDX-License-Identifier: MIT

"""r300c run --device on a fake kernel. Usage: test_device.py R300C SIM_PRELOAD FAKE_KERNEL"""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

R300C, *LIBRARIES = (str(Path(path).resolve()) for path in sys.argv[1:4])

RV380, R420, RS690, RV530, R600 = "0x3150", "0x4a48", "0x791e", "0x71c4", "0x9400"

TEXTURED = """\
[require]
GLSL >= 1.10
[vertex shader]
varying vec2 uv;
void main() { uv = gl_Vertex.xy * 0.5 + 0.5; gl_Position = gl_Vertex; }
[fragment shader]
uniform sampler2D image;
varying vec2 uv;
void main() { gl_FragColor = texture2D(image, uv).bgra; }
[test]
texture rgbw 0 (8, 8)
draw rect -1 -1 2 2
relative probe rgb (0.25, 0.25) (0.0, 0.0, 1.0)
relative probe rgb (0.25, 0.75) (1.0, 0.0, 0.0)
"""


class Device(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        for name in "abc":
            (self.folder / f"{name}.shader_test").write_text(TEXTURED)

    def run_on(self, node: str | None, *options: str) -> tuple[int, str]:
        """Gives the exit status and all that was printed."""
        if node is not None:
            (self.folder / "node").write_text(node + "\n")
        environment = os.environ | {
            "LD_PRELOAD": " ".join(LIBRARIES),
            "R300_SIM_STRICT": "1",
            "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
        }
        result = subprocess.run(
            [R300C, "run", "--device", "node", *options, "."], cwd=self.folder, env=environment,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=60, check=False)
        self.assertNotIn("never closed", result.stdout)
        return result.returncode, result.stdout

    def assert_fails(self, node: str | None, phrase: str, *options: str) -> None:
        status, output = self.run_on(node, *options)
        self.assertGreater(status, 0, output)
        self.assertIn(phrase, output)

    def test_draws_on_each_kind_of_chip(self) -> None:
        for pci_id in RV380, R420, RS690, RV530:
            status, output = self.run_on(f"radeon {pci_id} none", "-j2")
            self.assertIn("3 passed, 0 failed", output)
            self.assertEqual(status, 0)

    def test_says_what_is_wrong_with_the_node(self) -> None:
        self.assert_fails(None, "node: No such file or directory")
        for node in "", f"amdgpu {RV530} none", f"radeon {R600} none":
            self.assert_fails(node, "node is not an R300, R400 or R500 Radeon")
        self.assert_fails(f"radeon {RV530} none", "node is an RV530", "--chip", "r420")

    def test_reports_what_the_kernel_refuses(self) -> None:
        for fault, phrase in [
            ("create", "out of memory"),
            ("map", "out of memory"),
            ("wait", "waiting for the card failed: Input/output error"),
            ("submit", "the kernel refused a command stream: Invalid argument"),
        ]:
            with self.subTest(fault):
                self.assert_fails(f"radeon {RV530} {fault}", phrase)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
