/* SPDX-License-Identifier: MIT */

/* A command stream as text, through the disassembler and the checker. */

#include <r300c/r300c.h>

#include "fuzz.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
   r300c_compiler *compiler = r300c_compiler_create(fuzz_chip(size)->name);
   r300c_program *program = r300c_program_create(compiler);

   r300c_disassemble(program, "input", (const char *)data, size, size & 1);
   r300c_program_log(program, false);

   r300c_program_destroy(program);
   r300c_compiler_destroy(compiler);
   return 0;
}
