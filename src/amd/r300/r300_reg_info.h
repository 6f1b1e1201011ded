/* SPDX-License-Identifier: MIT */

/* What a reader of command streams needs to know about an address. */

#pragma once

#include "amd/r300/r300_pack.h"

/* Every register of the 3D engine lies below R300_NUM_REGS * 4. */
#define R300_NUM_REGS (0x5000 / 4)

enum r300_reloc_kind {
   R300_RELOC_NONE,
   R300_RELOC_ADDRESS, /* an offset into the buffer that the next NOP names */
   R300_RELOC_PITCH,   /* a NOP may follow, for the kernel to set the tiling */
};

struct r300_field_info {
   const char *name;
   uint32_t masks[2]; /* of its low part and, if it is split, its high part */
   bool is_signed;
   const char *(*value_name)(unsigned value);
};

struct r300_reg_info {
   const char *name;
   uint16_t address, count, stride;
   enum r300_reloc_kind reloc;
   bool is_float;
   const struct r300_field_info *fields; /* NULL, or ends with a NULL name */
};

extern const struct r300_reg_info r300_reg_infos[];
extern const uint8_t r300_reg_info_index[][R300_NUM_REGS];
extern const uint32_t r300_reg_writers[R300_NUM_REGS];

/* Never NULL: an address that the XML does not name gets a NULL name. */
static inline const struct r300_reg_info *
r300_reg_info(const struct r300_chip *chip, unsigned address)
{
   unsigned reg = address / 4;
   return &r300_reg_infos[reg < R300_NUM_REGS
                             ? r300_reg_info_index[chip->gen][reg]
                             : 0];
}

/* Whether the kernel lets a command stream write the register. */
static inline bool
r300_reg_is_writable(const struct r300_chip *chip, unsigned address)
{
   return address / 4 < R300_NUM_REGS &&
          (r300_reg_writers[address / 4] & BITFIELD_BIT(chip->family));
}
