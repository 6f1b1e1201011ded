## SPDX-License-Identifier: MIT
/* Generated from r300_families.h.mako. Include r300_chip.h instead. */

#pragma once

enum r300_generation {
% for name in hw.generations:
   R300_GEN_${name.upper()},
% endfor
};

enum r300_family {
% for chip in hw.chips:
   CHIP_${chip["name"]},
% endfor
   R300_NUM_FAMILIES,
};

enum r300_feature {
% for feature in hw.features:
   /* ${feature["doc"]}. */
   R300_FEATURE_${feature["name"].upper()} = 1 << ${loop.index},
% endfor
};

#define R300_NUM_FEATURES ${len(hw.features)}
