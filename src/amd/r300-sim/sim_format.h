/* SPDX-License-Identifier: MIT */

/* Vertex elements, texels and pixels in memory, which is little-endian. */

#pragma once

#include <endian.h>

#include "sim_lanes.h"

/* No component crosses a dword boundary. */
struct sim_format {
   uint8_t bytes; /* 0 for a format that is not modelled */
   bool is_float; /* of 16 or 32 bits; otherwise normalised */
   uint8_t bits[4], shift[4];
   uint8_t signed_components; /* a bit for each */
};

/* Components of these widths, one after another from bit 0. */
#define SIM_FORMAT(is_float, x, y, z, w)                   \
   {                                                       \
      ((x) + (y) + (z) + (w)) / 8, is_float, {x, y, z, w}, \
         {0, x, (x) + (y), (x) + (y) + (z)},               \
   }
#define SIM_UNORM(x, y, z, w) SIM_FORMAT(false, x, y, z, w)
#define SIM_FLOAT(x, y, z, w) SIM_FORMAT(true, x, y, z, w)

/* Reads 1 or 2 bytes, or else 4. */
static inline uint32_t
sim_load(const uint8_t *memory, unsigned bytes)
{
   uint32_t word;

   if (bytes <= 2)
      return memory[0] | (bytes == 2 ? memory[1] << 8 : 0);
   memcpy(&word, memory, sizeof(word));
   return le32toh(word);
}

static inline void
sim_store(uint8_t *memory, unsigned bytes, uint32_t value)
{
   uint32_t word = htole32(value);

   if (bytes > 2)
      memcpy(memory, &word, 4);
   else if (bytes == 2)
      memcpy(memory, &word, 2);
   else
      *memory = value;
}

/* The bits of a component, given the dword that holds it. */
static inline uint32_t
sim_format_extract(const struct sim_format *format, unsigned c, uint32_t word)
{
   return word >> format->shift[c] % 32 & BITFIELD_MASK(format->bits[c]);
}

float sim_half_to_float(uint16_t half);
uint16_t sim_float_to_half(float value);

/* The value of a component with these bits. */
float sim_format_decode(const struct sim_format *format, unsigned c,
                        uint32_t bits);

/* Leaves alone the components that the format lacks. */
void sim_format_unpack(const struct sim_format *format, const uint8_t *memory,
                       float value[4]);

/* Converts each lane to component c, and adds it to the dword that holds it. */
void sim_format_pack(const struct sim_format *format, unsigned c,
                     const struct lanes *restrict value,
                     uint32_t words[restrict SIM_LANES]);
