/* SPDX-License-Identifier: MIT */

/* An input of fuzz_stream: this header, then the stream's words. */

#pragma once

#include <stdint.h>

#define STREAM_MAX_BUFFERS 6
#define STREAM_MAX_BUFFER_SIZE (1 << 20)

struct stream_header {
   uint32_t family; /* enum r300_family */
   struct {
      uint32_t size;
      uint8_t start[128]; /* enough for a few vertices; the rest is zeros */
   } buffers[STREAM_MAX_BUFFERS];
};
