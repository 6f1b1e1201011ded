/* SPDX-License-Identifier: MIT */

/* What the libFuzzer targets share. bin/fuzz builds and runs them. */

#pragma once

#include "amd/r300/r300_chip.h"

#define FUZZ_MEMORY_LIMIT (64 << 20)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Inputs stay plain files, so a target takes its choices from their size. */
static inline const struct r300_chip *
fuzz_chip(size_t size)
{
   return r300_chip_for_generation(size % 3);
}
