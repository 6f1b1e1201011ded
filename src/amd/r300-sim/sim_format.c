/* SPDX-License-Identifier: MIT */

#include "sim_format.h"

#include <math.h>

#include "amd/r300/r300_pack.h"

#define HALF_SIGN 0x8000
#define HALF_INFINITY 0x7c00
#define HALF_NAN 0x7e00

float
sim_half_to_float(uint16_t half)
{
   int exponent = half >> 10 & 0x1f, fraction = half & 0x3ff;
   float magnitude;

   if (exponent == 0x1f)
      magnitude = fraction ? NAN : INFINITY;
   else if (exponent)
      magnitude = ldexpf(0x400 + fraction, exponent - 25);
   else
      magnitude = ldexpf(fraction, -24);
   return half & HALF_SIGN ? -magnitude : magnitude;
}

uint16_t
sim_float_to_half(float value)
{
   unsigned sign = signbit(value) ? HALF_SIGN : 0;
   float magnitude = fabsf(value);

   if (!(magnitude < 65520.0f))
      return sign | (isnan(value) ? HALF_NAN : HALF_INFINITY);

   /* The leading 1 of a normal number carries into the exponent field. */
   int exponent = ilogbf(MAX2(magnitude, 0x1p-14f));
   return sign |
          (((exponent + 14) << 10) + lrintf(ldexpf(magnitude, 10 - exponent)));
}

float
sim_format_decode(const struct sim_format *format, unsigned c, uint32_t bits)
{
   unsigned width = format->bits[c];

   if (format->is_float)
      return width == 32 ? uif(bits) : sim_half_to_float(bits);
   if (format->signed_components & BITFIELD_BIT(c)) {
      float value = (float)r300_sign_extend(bits, width) /
                    MAX2(BITFIELD_MASK(width - 1), 1);
      return MAX2(value, -1.0f);
   }
   return (float)bits / BITFIELD_MASK(width);
}

void
sim_format_unpack(const struct sim_format *format, const uint8_t *memory,
                  float value[4])
{
   for (unsigned c = 0; c < 4; c++) {
      if (!format->bits[c])
         continue;

      uint32_t word =
         sim_load(memory + format->shift[c] / 32 * 4, format->bytes);
      value[c] =
         sim_format_decode(format, c, sim_format_extract(format, c, word));
   }
}

void
sim_format_pack(const struct sim_format *format, unsigned c,
                const struct lanes *restrict value,
                uint32_t words[restrict SIM_LANES])
{
   unsigned width = format->bits[c], shift = format->shift[c] % 32;
   uint32_t mask = BITFIELD_MASK(width);

   if (width == 32) {
      memcpy(words, value->v, sizeof(value->v));
   } else if (format->is_float) {
      foreach_lane(i)
         words[i] |= (uint32_t)sim_float_to_half(value->v[i]) << shift;
   } else if (format->signed_components & BITFIELD_BIT(c)) {
      foreach_lane(i) {
         float scaled = CLAMP(value->v[i], -1.0f, 1.0f) * (mask >> 1);
         words[i] |= (lrintf(scaled) & mask) << shift;
      }
   } else {
      foreach_lane(i) {
         float scaled = CLAMP(value->v[i], 0.0f, 1.0f) * mask;
         words[i] |= (uint32_t)(int32_t)(scaled + 0.5f) << shift;
      }
   }
}
