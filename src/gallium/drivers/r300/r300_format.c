/* SPDX-License-Identifier: MIT */

#include "r300_format.h"

#define CHANNELS(r, g, b, a)                                       \
   .channels = {R300_SELECT_##r, R300_SELECT_##g, R300_SELECT_##b, \
                R300_SELECT_##a}

#define VERTEX PIPE_BIND_VERTEX_BUFFER
#define TEXTURE PIPE_BIND_SAMPLER_VIEW
#define TARGET PIPE_BIND_RENDER_TARGET
#define DEPTH PIPE_BIND_DEPTH_STENCIL

/* clang-format off */
static const struct r300_format formats[PIPE_FORMAT_COUNT] = {
   [PIPE_FORMAT_R8G8B8A8_UNORM] = {
      4, VERTEX | TEXTURE | TARGET, CHANNELS(X, Y, Z, W),
      R300_DATA_TYPE_BYTE, R300_TX_FORMAT_8_8_8_8,
      R300_COLOR_FORMAT_ARGB8888, R300_OUT_FMT_C4_8,
   },
   [PIPE_FORMAT_B8G8R8A8_UNORM] = {
      4, VERTEX | TEXTURE | TARGET, CHANNELS(Z, Y, X, W),
      R300_DATA_TYPE_BYTE, R300_TX_FORMAT_8_8_8_8,
      R300_COLOR_FORMAT_ARGB8888, R300_OUT_FMT_C4_8,
   },
   [PIPE_FORMAT_R32_FLOAT] = {
      4, VERTEX | TEXTURE, .is_float = true, CHANNELS(X, ZERO, ZERO, ONE),
      R300_DATA_TYPE_FLOAT_1, R300_TX_FORMAT_32F,
   },
   [PIPE_FORMAT_R32G32_FLOAT] = {
      8, VERTEX | TEXTURE, .is_float = true, CHANNELS(X, Y, ZERO, ONE),
      R300_DATA_TYPE_FLOAT_2, R300_TX_FORMAT_32F_32F,
   },
   [PIPE_FORMAT_R32G32B32_FLOAT] = {
      12, VERTEX, .is_float = true, CHANNELS(X, Y, Z, ONE),
      R300_DATA_TYPE_FLOAT_3,
   },
   [PIPE_FORMAT_R32G32B32A32_FLOAT] = {
      16, VERTEX | TEXTURE | TARGET, .is_float = true, CHANNELS(X, Y, Z, W),
      R300_DATA_TYPE_FLOAT_4, R300_TX_FORMAT_32F_32F_32F_32F,
      R300_COLOR_FORMAT_ARGB32323232, R300_OUT_FMT_C4_32_FP,
   },
   [PIPE_FORMAT_Z16_UNORM] = {
      2, TEXTURE | DEPTH, CHANNELS(X, ZERO, ZERO, ONE),
      .tx_format = R300_TX_FORMAT_16, .depth_format = R300_DEPTH_16,
   },
   [PIPE_FORMAT_S8_UINT_Z24_UNORM] = {
      4, TEXTURE | DEPTH, CHANNELS(X, ZERO, ZERO, ONE),
      .tx_format = R300_TX_FORMAT_24_8, .depth_format = R300_DEPTH_24_8,
   },
};

/* Before R500, only the upper 16 bits of a depth can be sampled. */
static const struct r300_format truncated_z24 = {
   4, TEXTURE | DEPTH, CHANNELS(Y, ZERO, ZERO, ONE),
   .tx_format = R300_TX_FORMAT_16_16, .depth_format = R300_DEPTH_24_8,
};
/* clang-format on */

const struct r300_format *
r300_format(const struct r300_chip *chip, enum pipe_format format)
{
   if (format == PIPE_FORMAT_S8_UINT_Z24_UNORM && !r300_is_r500(chip))
      return &truncated_z24;
   return &formats[format < PIPE_FORMAT_COUNT ? format : PIPE_FORMAT_NONE];
}
