/* SPDX-License-Identifier: MIT */

/* Programs and constants as register writes, in the order the chip needs. */

#pragma once

#include "amd/r300/r300_packet.h"
#include "amd/r300/r300_program.h"

/* A NULL code sets the vertex unit up to be bypassed. */
void r300_emit_vs_code(struct r300_cmdbuf *cb, const struct r300_chip *chip,
                       const struct r300_vs_code *code);
void r300_emit_fs_code(struct r300_cmdbuf *cb, const struct r300_chip *chip,
                       const struct r300_fs_code *code);
void r300_emit_routing(struct r300_cmdbuf *cb, const struct r300_chip *chip,
                       const struct r300_routing *routing);

/* `count` vectors of four floats, from the first register on. */
void r300_emit_vs_consts(struct r300_cmdbuf *cb, const struct r300_chip *chip,
                         const float *values, unsigned count);
void r300_emit_fs_consts(struct r300_cmdbuf *cb, const struct r300_chip *chip,
                         const float *values, unsigned count);
void r300_emit_clip_planes(struct r300_cmdbuf *cb, const struct r300_chip *chip,
                           const float *values, unsigned count);
