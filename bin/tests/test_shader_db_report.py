# SPDX-License-Identifier: MIT

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).parent.parent / "shader-db-report"


def line(name, stage, inst):
    return f"{name} - {stage} shader: {inst} inst, 1 vinst, 2 temps, 3 consts, {inst} cycles\r\n"


def report(before, after):
    with tempfile.TemporaryDirectory() as folder:
        logs = [Path(folder, name) for name in ("before", "after")]
        logs[0].write_text(before)
        logs[1].write_text(after)
        return subprocess.run([sys.executable, SCRIPT, "-v", *logs], capture_output=True, text=True)


class Report(unittest.TestCase):
    def test_totals_leave_out_what_either_side_refused(self):
        # Mesa prints a vertex line even when the fragment shader is refused.
        before = (line("a", "FS", 10) + line("b c", "FS", 10) + line("lost", "FS", 64)
                  + line("gained", "VS", 5) + "gained - error: too long\na - time: 9 us\n")
        after = (line("a", "FS", 4) + line("b c", "FS", 11) + "lost - error: too long\n"
                 + line("gained", "VS", 5) + line("gained", "FS", 60))
        text = report(before, after).stdout

        self.assertIn("FS instructions: 20 -> 15 (-25.00%); helped 1, HURT 1\n", text)
        self.assertIn("HURT   b c: 10 -> 11 (+10.00%)\n", text)
        self.assertIn("VS instructions: 0 -> 0;", text)
        self.assertRegex(text, r"LOST: +1\n   lost\nGAINED: +1\n   gained\n$")

    def test_a_file_that_is_no_log_is_an_error(self):
        result = report("hello\n", line("a", "FS", 1))
        self.assertEqual(result.returncode, 1)
        self.assertIn("has no shader-db lines", result.stderr)


if __name__ == "__main__":
    unittest.main()
