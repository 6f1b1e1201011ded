# SPDX-License-Identifier: MIT

"""The r300c command, as a user meets it. Usage: test_command.py R300C MAN_PAGE CC..."""

import json
import os
import pty
import re
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

R300C, MAN_PAGE = (Path(path).resolve() for path in sys.argv[1:3])
CC = sys.argv[3:]

VERTEX = "varying vec2 uv;\nvoid main() { uv = gl_Vertex.xy; gl_Position = gl_Vertex; }\n"
FRAGMENT = """\
uniform sampler2D image;
uniform float stops = 3.0;
varying vec2 uv;
void main()
{
   // Brighten.
   gl_FragColor = texture2D(image, uv) * exp2(stops);
}
"""
TOO_LONG = """\
varying vec4 v;
void main()
{
   vec4 x = v;
   for (int i = 0; i < 50; i++)
      x = fract(x.yzwx * v);
   gl_FragColor = x;
}
"""
LOOP = """\
uniform int count;
varying vec4 v;
void main()
{
   vec4 x = v;
   for (int i = 0; i < count; i++)
      x = fract(x * v);
   gl_FragColor = x;
}
"""
CHAIN = ("uniform sampler2D s;\nvarying vec2 v;\nvoid main()\n{\nvec2 p = v;\n"
         + "p = texture2D(s, p).xy;\n" * 5 + "gl_FragColor = p.xyxy;\n}\n")


def shader_test(commands, require=""):
    return (f"[require]\nGLSL >= 1.20\n{require}\n[vertex shader]\n{VERTEX}"
            f"[fragment shader]\n{FRAGMENT}[test]\n{commands}")


GREY = ("texture checkerboard 0 0 (8, 8) (0.1, 0.1, 0.1, 0.1) (0.1, 0.1, 0.1, 0.1)\n"
        "texparameter 2D wrap_s repeat\ntexparameter 2D wrap_t repeat\n"
        "uniform float stops 2\ndraw rect -1 -1 2 2\n")


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.write("a.vert", "#version 120\n" + VERTEX)
        self.write("a.frag", "#version 120\n" + FRAGMENT)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def r300c(self, *arguments, status=0, stdin=""):
        done = subprocess.run([R300C, *arguments], cwd=self.folder, input=stdin,
                              capture_output=True, text=True, errors="replace")
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertNotIn("Sanitizer", done.stderr)
        return done


class Compile(Case):
    def test_the_report_covers_three_generations(self):
        text = self.r300c("compile", "a.vert", "a.frag").stdout
        self.assertRegex(text, r"RV380 \(R300\) +R420 \(R400\) +RV530 \(R500\)\n( +fits){3}\n")
        self.assertRegex(text, r"fragment ALU instructions +1 / +64 +1 / +512 +-\n")
        self.assertNotIn("\033", text)

    def test_a_refusal_names_the_resource_and_the_costly_line(self):
        done = self.r300c("compile", self.write("long.frag", TOO_LONG), status=1)
        self.assertRegex(done.stderr, r"long.frag:\d+:\d+: error: .*needs \d+ ALU instructions; "
                                      r"RV380 has 64")
        self.assertRegex(done.stdout, r"does not fit +fits +fits")
        self.assertRegex(done.stdout, r"instructions\n +\d\d+  long.frag:6: x = fract")

    def test_too_many_indirections_show_the_chain(self):
        done = self.r300c("compile", "--chip", "R420", self.write("chain.fs", CHAIN), status=1)
        self.assertEqual(re.findall(r"\d\. chain.fs:(\d+)", done.stdout), "6 7 8 9 10".split())

    def test_the_uniform_that_is_named_makes_it_fit(self):
        command = ("compile", "--chip", "rv380", self.write("loop.fsh", LOOP))
        self.assertIn("--uniform count=VALUE", self.r300c(*command, status=1).stdout)
        self.r300c(*command, "--uniform", "count=3")
        self.assertIn("no uniform 'cuont'",
                      self.r300c(*command, "--uniform=cuont=3", status=1).stderr)
        self.assertIn("takes 1 value", self.r300c(*command, "--uniform=count=3,4", status=1).stderr)

    def test_each_error_is_shown_once_with_its_place(self):
        name = self.write("bad.frag", "void main()\n{\n   int a = b;\n   c = 1;\n}\n")
        for command in ("check", "compile"):
            errors = self.r300c(command, name, status=1).stderr
            self.assertEqual(re.findall(r"bad.frag:(\d+:\d+): error", errors), ["3:12", "4:4"])
            self.assertIn("   int a = b;\n           ^\n", errors)

    def test_check_links_on_request(self):
        name = self.write("b.frag", "varying vec3 uv; void main() { gl_FragColor = uv.xyzz; }")
        self.r300c("check", "a.vert", name)
        self.assertIn("'uv'", self.r300c("check", "--link", "a.vert", name, status=1).stderr)

    def test_standard_input_and_macros(self):
        source = "void main() { gl_FragColor = vec4(LEVEL); }"
        self.r300c("compile", "-", stdin=source, status=2)
        text = self.r300c("compile", "--stage", "frag", "-DLEVEL=0.375", "--emit", "nir", "-",
                          stdin=source).stdout
        self.assertIn("0.375", text)

    def test_assembly_can_show_its_source(self):
        text = self.r300c("compile", "--emit", "asm", "--explain", "a.vert", "a.frag").stdout
        self.assertEqual(text.count("# a.frag:8: gl_FragColor = texture2D"), 3)

    def test_driconf_applies_to_its_application(self):
        self.write("drirc", '<driconf><device driver="r300"><application executable="game">\n'
                            '<option name="max_loop_iterations" value="4"/>\n'
                            '</application></device></driconf>')
        name = self.write("w.frag", "varying vec4 v; void main() { vec4 x = v;\n"
                                    "while (x.x < 9.0) x *= v; gl_FragColor = x; }")
        command = ("compile", "--chip", "rv380", "--driconf", "drirc", name)
        self.assertIn("w.frag:2:", self.r300c(*command, status=1).stderr)
        self.r300c(*command, "--application", "game")

    def test_colour_needs_a_terminal_and_no_objection(self):
        for no_color, expected in (("", True), ("1", False)):
            parent, child = pty.openpty()
            subprocess.run([R300C, "compile", "a.frag"], cwd=self.folder, stdout=child, check=True,
                           env={**os.environ, "TERM": "xterm", "NO_COLOR": no_color})
            self.assertEqual(b"\033[" in os.read(parent, 4096), expected)
            os.close(parent)
            os.close(child)


class Outputs(Case):
    def test_json_has_the_words_and_the_layout(self):
        document = json.loads(self.r300c("compile", "--emit", "json", "a.vert", "a.frag").stdout)
        self.assertEqual(document["schema"], 1)
        self.assertEqual([p["chip"] for p in document["programs"]], ["RV380", "R420", "RV530"])

        program = document["programs"][2]
        self.assertEqual([len(words) for words in program["fragment"]["words"]], [6, 6])
        self.assertEqual(program["fragment"]["statistics"]["tex"], 1)
        self.assertEqual(program["samplers"][0]["name"], "image")
        self.assertEqual(program["attributes"][0]["name"], "gl_Vertex")
        self.assertEqual([n // 4 for n in program["varyings"][0]["outputs"]], [1, 1])
        self.assertEqual(program["initial_values"][program["uniforms"][0]["offset"]], 3)
        self.assertEqual([step["operation"] for step in program["preshader"]], ["fexp2"])

    def test_any_file_name_stays_text(self):
        name = self.write(os.fsdecode(b'"\xe9*\\\n.frag'), "#version 120\n" + FRAGMENT)
        document = json.loads(self.r300c("compile", "--emit", "json", name).stdout)
        costs = document["programs"][0]["fragment"]["line_costs"]
        self.assertEqual(costs[0]["file"], '"?*\\\n.frag')
        self.assertNotIn('"', self.r300c("compile", "--emit", "c", name).stdout)

    def test_a_program_may_have_no_uniforms_or_varyings(self):
        name = self.write("plain.frag", "void main() { gl_FragColor = vec4(1.0); }")
        program = json.loads(self.r300c("compile", "--emit", "json", name).stdout)["programs"][0]
        self.assertEqual((program["uniforms"], program["varyings"]), ([], []))
        self.assertNotIn("_uniform_", self.r300c("compile", "--emit", "c", name).stdout)

    def test_the_c_header_runs_the_preshader(self):
        self.r300c("compile", "--emit", "c", "-o", "glow.h", "a.vert", "a.frag")
        self.write("main.c", """#include <stdio.h>
            #include "glow.h"
            int main(void) {
               float values[glow_rv380_num_values], fs[glow_rv380_num_fragment_constants][4];
               glow_rv380_init(values);
               values[glow_rv380_uniform_stops] += 1;
               glow_rv380_constants(values, NULL, fs);
               printf("%g", fs[0][0] + fs[0][1] + fs[0][2] + fs[0][3]);
            }""")
        subprocess.run([*CC, "-std=c99", "-Wall", "-Wextra", "-Werror", "main.c", "-lm"],
                       cwd=self.folder, check=True)
        self.assertIn(float(subprocess.check_output(self.folder / "a.out")), (16, 32, 48, 64))

    def test_disasm_reads_our_own_output(self):
        command = ("compile", "--chip", "r420", "a.vert", "a.frag", "--emit")
        slots = re.findall(r"^ +\d+\b.*", self.r300c(*command, "asm").stdout, re.MULTILINE)
        self.assertGreater(len(slots), 2)
        for form in ("json", "c"):
            text = self.r300c("disasm", "-", stdin=self.r300c(*command, form).stdout).stdout
            self.assertEqual([slot for slot in slots if slot not in text], [])

    def test_a_failure_leaves_the_old_file(self):
        self.write("out.h", "old")
        name = self.write("long.frag", TOO_LONG)
        for form in ("c", "json", "asm"):
            self.r300c("compile", "--emit", form, "-o", "out.h", name, status=1)
        self.assertEqual((self.folder / "out.h").read_text(), "old")
        self.assertEqual(list(self.folder.glob("out.h?*")), [])
        self.assertIn("cannot write", self.r300c("compile", "-o", "/dev/full", "a.frag",
                                                 status=1).stderr)

    def test_opt_reads_what_it_prints(self):
        nir = self.r300c("opt", "--passes", "nir_optimize", "a.vert", "a.frag").stdout
        self.assertIn("fexp2", nir)
        self.assertEqual(self.r300c("opt", "--passes", "nir_opt_dce", "-", stdin=nir).stdout, nir)
        self.assertIn("no pass", self.r300c("opt", "--passes", "x", "a.frag", status=1).stderr)


class Files(Case):
    def test_files_as_people_save_them(self):
        for name, text in (("f.frag", "#version 120\n" + FRAGMENT),
                           ("f.shader_test", shader_test(""))):
            clean = text.encode()
            command = ("compile", "--emit", "json", name)
            self.write(name, clean)
            expected = self.r300c(*command).stdout

            for saved in (clean.replace(b"\n", b"\r\n"), clean.replace(b"\n", b"\r"),
                          b"\xef\xbb\xbf" + clean, clean.replace(b"Brighten", b"\xc9clair\xe9"),
                          clean.replace(b"Brighten", "Éclairé".encode()),
                          clean.replace(b"   ", b"\t"), clean + b"\0\0", clean.rstrip()):
                self.write(name, saved)
                self.assertEqual(self.r300c(*command).stdout, expected, saved)

    def test_what_is_not_a_shader_is_named(self):
        (self.folder / "folder").mkdir()
        for name, cause in ((self.write("u.frag", FRAGMENT.encode("utf-16")), "UTF-16"),
                            (self.write("u.shader_test", FRAGMENT.encode("utf-16-be")), "UTF-16"),
                            (self.write("b.frag", b"\x7fELF\2\1\1\0\0\0\3"), "binary"),
                            ("folder", "Is a directory"), ("gone.frag", "No such file")):
            self.assertIn(cause, self.r300c("compile", name, status=1).stderr)


class Batches(Case):
    def test_shader_db_is_the_same_on_any_number_of_threads(self):
        for i in range(12):
            self.write(f"db/{i:02}.shader_test", shader_test(""))
        self.write("db/long.shader_test", "[fragment shader]\n" + TOO_LONG)
        self.write("db/notes.txt", "")

        text = self.r300c("shader-db", "--chip", "rv380", "-j1", "db").stdout
        self.assertEqual(self.r300c("shader-db", "--chip", "rv380", "-j4", "db").stdout, text)
        self.assertEqual(len(text.splitlines()), 25)
        self.assertIn("db/00.shader_test - FS shader: 2 inst, 1 vinst, 1 sinst, 0 predicate, "
                      "0 flowcontrol, 0 loops, 1 tex, 0 presub, 0 omod, 1 temps, 1 consts, 0 lits, "
                      "32 cycles\n", text)
        self.assertRegex(text, r"long.shader_test - error: needs \d+ ALU instructions; RV380 has")

    def test_shader_db_fails_only_for_a_file_that_it_cannot_read(self):
        command = ("shader-db", "--chip", "r420")
        self.r300c(*command, self.write("bad.shader_test", "[fragment shader]\nx"))
        self.assertIn("No such file", self.r300c(*command, "gone.shader_test", status=1).stdout)

    def test_run_tells_the_four_outcomes_apart(self):
        config = "// [config]\n// expect_result: fail\n// glsl_version: 1.10\n// [end config]\n"
        self.write("t/1.shader_test", shader_test(GREY + "probe all rgba 0.41 0.41 0.41 0.41\n"))
        self.write("t/2.shader_test", shader_test(GREY + "probe rgb 23 37 0.41 0.5 0.41\n"))
        self.write("t/3.shader_test", shader_test("draw compute 1 1 1\n"))
        self.write("t/4.shader_test", shader_test("", "GL_ARB_shader_texture_lod"))
        self.write("t/5.shader_test", "[vertex shader]\nvarying vec4 v;\n"
                   "void main() { gl_Position = v = gl_Vertex; }\n[fragment shader]\n" + TOO_LONG)
        self.write("t/6.frag", config + "void main() { x; }")
        self.write("t/7.frag", config + "void main() { }")
        self.write("t/not-a-test.frag", "")

        lines = self.r300c("run", "--chip", "rv380", "t", status=1).stdout.splitlines()
        for line, pattern in zip(lines, (
                "1.shader_test: pass$", r"2.shader_test: fail: probe at \(23, 37\): expected ",
                "3.shader_test: fail: .*: draw compute 1 1 1$",
                "4.shader_test: skip: needs GL_ARB_shader_texture_lod$",
                "5.shader_test: refused: .*ALU instructions", "6.frag: pass$", "7.frag: fail: ",
                "^2 passed, 4 failed, 1 skipped$"), strict=True):
            self.assertRegex(line, pattern)

    def test_a_test_with_no_shader_draws_with_the_stand_ins(self):
        name = self.write("t.shader_test", "[test]\ncolor 0 1 0 1\ndraw rect -1 -1 2 2\n"
                                           "probe all rgba 0 1 0 1\n")
        self.r300c("run", "--chip", "rv380", name)

    def test_run_saves_a_picture(self):
        name = self.write("t.shader_test", shader_test(GREY, "SIZE 20 10"))
        self.r300c("run", "--chip", "rv530", "--png", "t.png", name)
        self.assertEqual(struct.unpack(">4sII", (self.folder / "t.png").read_bytes()[12:24]),
                         (b"IHDR", 20, 10))


class Usage(Case):
    def test_wrong_usage_is_status_2(self):
        for arguments in ("", "build a.frag", "compile", "compile --chip r600 a.frag",
                          "compile --emit pdf a.frag", "compile --bogus a.frag", "shader-db .",
                          "check --png x a.frag", "run -j0 --chip r300 a.frag",
                          "compile --max-loop-iterations many a.frag"):
            self.assertIn("r300c" if "many" not in arguments else "number",
                          self.r300c(*arguments.split(), status=2).stderr)

    def test_the_manual_has_every_option(self):
        manual = MAN_PAGE.read_text().replace("\\-", "-")
        options = set(re.findall(r"--[a-z-]+", self.r300c("--help").stdout))
        self.assertIn("--proven-only", options)
        self.assertEqual([option for option in options if option not in manual], [])

    def test_chips_and_version(self):
        self.assertRegex(self.r300c("chips").stdout, r"\nRV380 +R300 +256 +32 +256 +64 +32 +4 ")
        self.assertRegex(self.r300c("--version").stdout, r"^r300c \d+\.\d+")

    def test_completion(self):
        script = (f"source {Path(__file__).parent.parent / 'r300c.bash'}; COMP_CWORD=$1;"
                  '_r300c "$0" "$2" "$3"; echo "${COMPREPLY[*]}"')
        for words, expected in ((["1", "sh", ""], "shader-db"), (["3", "rv53", "--chip"], "rv530"),
                                (["2", "--pro", "compile"], "--proven-only")):
            self.assertEqual(subprocess.check_output(["bash", "-c", script, R300C, *words],
                                                     text=True), expected + "\n")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
