/* SPDX-License-Identifier: MIT */

/* Registers and instruction words, generated from the files in xml/.
 *
 * <reg name="US_CONFIG"> gives the address R300_US_CONFIG (an array takes an
 * index), a struct r300_us_config with a member for each field, and:
 *
 *    uint32_t word = r300_pack(r300_us_config, .nlevel = 1);
 *    unsigned nlevel = r300_us_config_unpack(word).nlevel;
 *
 * What only R400 or R500 has begins with r400 or r500 instead.
 *
 * <enum name="omod"> gives R300_OMOD_MUL2 and so on, and r300_omod_name(),
 * which is NULL for a reserved value. Opcodes also have a table of
 * r300_op_info, such as r300_rgb_op_infos[].
 */

#pragma once

#include "amd/r300/r300_chip.h"

#define r300_pack(word, ...) word##_pack((struct word){__VA_ARGS__})

/* Once inlined, the fields that a caller leaves alone cost nothing. */
#define R300_INLINE static inline __attribute__((always_inline))

#define R300_MAX_OPS 64

struct r300_op_info {
   const char *name; /* NULL for a reserved opcode */
   uint8_t num_srcs;
   uint8_t since;    /* enum r300_generation */
   uint32_t feature; /* 0 if it is proven */
};

static inline int
r300_sign_extend(uint32_t value, unsigned bits)
{
   return (int32_t)(value << (32 - bits)) >> (32 - bits);
}

#include "amd/r300/r300_regs.h"
