/* SPDX-License-Identifier: MIT */

/* The chips and their limits. The figures are in xml/chips.xml. */

#pragma once

#include "amd/r300/r300_families.h"
#include "util/macros.h"

/* The same on every chip. */
#define R300_VS_MAX_TEMPS 32
#define R300_VS_MAX_ALT_TEMPS 20
#define R300_VS_MAX_CONSTS 256
#define R300_VS_MAX_INPUTS 16
#define R300_VS_MAX_OUTPUTS 14
#define R300_VS_MAX_FLOW_ENTRIES 16
#define R300_VS_MAX_SLOTS 10 /* vertices that an engine holds */
#define R300_VS_MAX_CNTLRS 5 /* and that it runs interleaved */
#define R300_MAX_SETS 8      /* general-purpose vec4 varyings */
#define R300_MAX_COLORS 2 /* interpolated; the vertex has two sides of each */
#define R300_MAX_TEXTURE_UNITS 16
#define R300_MAX_TARGETS 4
#define R300_MAX_CLIP_PLANES 6
#define R300_MAX_LOOP_COUNT 255

/* The most on any chip, for sizing arrays. */
#define R300_FS_MAX_INSTS 512
#define R300_FS_MAX_NODES 4
#define R300_FS_MAX_TEMPS 128
#define R300_FS_MAX_CONSTS 256
#define R300_RS_MAX_INSTS 16

#define R500_FS_MAX_INT_CONSTS 32
#define R500_FS_MAX_LOOP_DEPTH 4
#define R500_FS_MAX_BRANCH_DEPTH 32

struct r300_chip {
   const char *name; /* "RV530" */
   const char *cards;
   enum r300_family family;
   enum r300_generation gen;
   const uint16_t *pci_ids; /* ends with 0 */
   unsigned num_vs_fpus;    /* 0: vertices are shaded on the CPU */
   unsigned row_alignment;  /* of linear textures, in bytes */
   uint32_t features;       /* enum r300_feature */

   unsigned vs_insts, vs_min_insts, vs_loop_depth;
   unsigned vs_memory; /* vectors for each of inputs, temporaries, outputs */
   /* R500 has one list of fs_alu_insts for every kind, and fs_nodes is 0. */
   unsigned fs_alu_insts, fs_tex_insts, fs_nodes, fs_temps, fs_consts;
   unsigned rs_insts, rs_temps; /* the rasteriser can fill this many */
   unsigned texture_size, target_size;

   unsigned scissor_offset;
   unsigned vs_const_vector, clip_plane_vector; /* in the vertex unit */
};

struct r300_feature_info {
   const char *name, *doc;
};

extern const struct r300_chip r300_chips[R300_NUM_FAMILIES];

/* Entry n describes the feature 1 << n. */
extern const struct r300_feature_info r300_features[R300_NUM_FEATURES];

/* Both give NULL for an unknown chip. The name may be in any letter case. */
const struct r300_chip *r300_chip_by_name(const char *name);
const struct r300_chip *r300_chip_by_pci_id(unsigned pci_id);

/* The chip that stands for a generation: RV380, R420 or RV530. */
const struct r300_chip *r300_chip_for_generation(enum r300_generation gen);

static inline bool
r300_is_r500(const struct r300_chip *chip)
{
   return chip->gen == R300_GEN_R500;
}

static inline bool
r300_has_vertex_unit(const struct r300_chip *chip)
{
   return chip->num_vs_fpus > 0;
}

/* The documented but unproven features that a compiler may use. */
static inline uint32_t
r300_chip_features(const struct r300_chip *chip, bool proven_only)
{
   return proven_only ? 0 : chip->features;
}
