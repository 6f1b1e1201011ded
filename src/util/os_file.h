/* SPDX-License-Identifier: MIT */

#pragma once

#include "util/arena.h"

/* Reads a whole file, or standard input for "-", and adds a NUL. Returns NULL
 * and sets errno on failure; EFBIG if there are more than max_size bytes.
 */
char *os_read_file(struct arena *arena, const char *path, size_t max_size,
                   size_t *size);
