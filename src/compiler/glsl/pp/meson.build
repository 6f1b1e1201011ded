# SPDX-License-Identifier: MIT

files_glsl_pp = []
