/* SPDX-License-Identifier: MIT */

/* What a chip remembers of the writes made to it: the registers, and the
 * memories behind its data ports and banks.
 */

#pragma once

#include "amd/r300/r300_check.h"
#include "amd/r300/r300_reg_info.h"
#include "util/bitset.h"

#define R300_PVS_VECTORS 2048

/* What a write can affect, so that a reader need not decode it all again. */
enum r300_shadow_part {
   R300_SHADOW_VS = 1 << 0,
   R300_SHADOW_FS = 1 << 1,
   R300_SHADOW_ROUTING = 1 << 2,
};

/* About 75 KB. Zero it and set the chip to begin. */
struct r300_shadow {
   const struct r300_chip *chip;
   uint32_t regs[R300_NUM_REGS];
   BITSET_WORD written[BITSET_WORDS(R300_NUM_REGS)];
   unsigned changed; /* enum r300_shadow_part; the reader clears it */

   uint32_t pvs[R300_PVS_VECTORS][4];
   uint32_t us_insts[R300_FS_MAX_INSTS][R300_FS_INST_WORDS];
   uint32_t us_tex[R300_FS_MAX_INSTS];
   float us_consts[R300_FS_MAX_CONSTS][4];
   unsigned pvs_cursor, us_cursor; /* the data ports' places, in words */
};

/* Ignores an address beyond the 3D engine. */
void r300_shadow_write(struct r300_shadow *shadow, unsigned address,
                       uint32_t value);

/* Makes the register writes of a well-formed stream. */
void r300_shadow_write_stream(struct r300_shadow *shadow, const uint32_t *words,
                              unsigned count);

static inline uint32_t
r300_shadow_reg(const struct r300_shadow *shadow, unsigned address)
{
   return shadow->regs[address / 4];
}

#define r300_shadow_get(shadow, address, word) \
   word##_unpack(r300_shadow_reg(shadow, address))

/* These get the programs in force, which point into the shadow. They report
 * faults in the registers, and return false if there is no program to be had.
 */
bool r300_shadow_vs_code(struct r300_shadow *shadow,
                         struct r300_checker *checker,
                         struct r300_vs_code *code);
bool r300_shadow_fs_code(struct r300_shadow *shadow,
                         struct r300_checker *checker,
                         struct r300_fs_code *code);
bool r300_shadow_routing(const struct r300_shadow *shadow,
                         struct r300_checker *checker,
                         struct r300_routing *routing);

/* The rules that tie the fragment program and the routing to other state, at
 * a draw: early depth tests, the texture that TEXKILL needs, point sprites.
 */
bool r300_check_draw(struct r300_checker *checker,
                     const struct r300_shadow *shadow,
                     const struct r300_fs_code *fs, enum r300_prim prim);

/* Vectors of float bits: the first vertex constant, and the first plane. */
static inline const uint32_t *
r300_shadow_vs_consts(const struct r300_shadow *shadow)
{
   unsigned base =
      r300_shadow_get(shadow, R300_VAP_PVS_CONST_CNTL, r300_vap_pvs_const_cntl)
         .base_offset;
   return (const uint32_t *)&shadow->pvs +
          4 * (shadow->chip->vs_const_vector + base);
}

static inline const uint32_t *
r300_shadow_clip_planes(const struct r300_shadow *shadow)
{
   return (const uint32_t *)&shadow->pvs + 4 * shadow->chip->clip_plane_vector;
}
