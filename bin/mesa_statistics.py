# SPDX-License-Identifier: MIT

"""Compiles .shader_test files on the OpenGL driver that this process finds.

Prints the driver's shader-db lines, and "FILE - time: N us" for the best of three
compiles and links. compare_with_mesa.py runs this under Mesa.
"""

import re
import sys
import time
from ctypes import CDLL, CFUNCTYPE, byref, c_char_p, c_int, c_void_p, create_string_buffer
from pathlib import Path

EGL_NONE, EGL_CONTEXT_CLIENT_VERSION = 0x3038, 0x3098
EGL_OPENGL_ES_API, EGL_OPENGL_API = 0x30A0, 0x30A2
GL_DONT_CARE, GL_DEBUG_OUTPUT_SYNCHRONOUS, GL_DEBUG_OUTPUT = 0x1100, 0x8242, 0x92E0
GL_FRAGMENT_SHADER, GL_VERTEX_SHADER, GL_LINK_STATUS = 0x8B30, 0x8B31, 0x8B82

PASSTHROUGH = b"attribute vec4 piglit_vertex; void main() { gl_Position = piglit_vertex; }"

egl, gl = CDLL("libEGL.so.1"), CDLL("libOpenGL.so.0")
egl.eglGetDisplay.restype = egl.eglCreateContext.restype = c_void_p
messages: list[str] = []


def remember(source: int, kind: int, name: int, severity: int, length: int, text: bytes) -> None:
    messages.append(text.decode(errors="replace"))


on_message = CFUNCTYPE(None, c_int, c_int, c_int, c_int, c_int, c_char_p)(remember)


def create_context(display: c_void_p, es: bool) -> c_void_p:
    egl.eglBindAPI(EGL_OPENGL_ES_API if es else EGL_OPENGL_API)
    attributes = (c_int * 3)(EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE) if es else None
    context = c_void_p(egl.eglCreateContext(display, None, None, attributes))
    if not context or not egl.eglMakeCurrent(display, None, None, context):
        sys.exit("cannot create an OpenGL context")

    gl.glEnable(GL_DEBUG_OUTPUT)
    gl.glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS)
    gl.glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, None, True)
    gl.glDebugMessageCallback(on_message, None)
    return context


def read_shaders(path: str) -> tuple[bool, list[tuple[int, c_char_p]]]:
    """Whether the program is for OpenGL ES, and each shader's stage and text."""
    text = Path(path).read_bytes()
    required = re.search(rb"^GLSL (ES )?>= (\d)\.(\d\d)", text, re.MULTILINE)
    version = b"#version %s%s\n" % (required[2], required[3]) if required else b""

    parts = re.split(rb"^\[(.*)\].*\n", text, flags=re.MULTILINE)
    shaders = []
    for heading, body in zip(parts[1::2], parts[2::2]):
        if re.match(rb"(vertex|fragment) shader", heading):
            source = PASSTHROUGH if heading.endswith(b"passthrough") else body
            shaders.append((GL_VERTEX_SHADER if heading[0] == ord("v") else GL_FRAGMENT_SHADER,
                            c_char_p(source if b"#version" in source else version + source)))
    return bool(required and required[1]), shaders


def build(shaders: list[tuple[int, c_char_p]]) -> tuple[float, str | None]:
    """The seconds taken, and the error if there was one."""
    linked, log = c_int(), create_string_buffer(200)
    messages.clear()

    start = time.thread_time()
    program = gl.glCreateProgram()
    for stage, source in shaders:
        shader = gl.glCreateShader(stage)
        gl.glShaderSource(shader, 1, byref(source), None)
        gl.glCompileShader(shader)
        gl.glAttachShader(program, shader)
        gl.glDeleteShader(shader)
    gl.glLinkProgram(program)
    gl.glGetProgramiv(program, GL_LINK_STATUS, byref(linked))
    seconds = time.thread_time() - start

    gl.glGetProgramInfoLog(program, len(log), None, log)
    gl.glDeleteProgram(program)
    return seconds, None if linked else " ".join(log.value.decode(errors="replace").split())


def main() -> None:
    display = c_void_p(egl.eglGetDisplay(None))
    if not egl.eglInitialize(display, None, None):
        sys.exit("cannot initialise EGL")
    contexts = [create_context(display, es) for es in (False, True)]

    for path in sys.argv[1:]:
        es, shaders = read_shaders(path)
        egl.eglMakeCurrent(display, None, None, contexts[es])
        seconds, error = min(build(shaders) for _ in range(3))

        lines = [message for message in messages if " inst, " in message]
        if error is not None:
            lines.append(f"error: {error}")
        for line in [*lines, f"time: {seconds * 1e6:.0f} us"]:
            print(f"{path} - {line}")


if __name__ == "__main__":
    main()
