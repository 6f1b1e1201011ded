/* SPDX-License-Identifier: MIT */

/* What each unit of the chip calls a format. */

#pragma once

#include "amd/r300/r300_pack.h"
#include "pipe/p_defines.h"

struct r300_format {
   unsigned size; /* in bytes */
   unsigned bind; /* enum pipe_bind: the uses that it has */
   bool is_float;
   /* Where red, green, blue and alpha, or depth, are: enum r300_select. */
   uint8_t channels[4];

   enum r300_data_type data_type;
   enum r300_tx_format tx_format;
   enum r300_color_format color_format;
   enum r300_out_fmt out_fmt;
   enum r300_depth_format depth_format;
};

const struct r300_format *r300_format(const struct r300_chip *chip,
                                      enum pipe_format format);

/* A value from 0 to 1 as an integer of this many bits. */
static inline uint32_t
r300_unorm(double value, unsigned bits)
{
   return CLAMP(value, 0.0, 1.0) * BITFIELD_MASK(bits) + 0.5;
}
