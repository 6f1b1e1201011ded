## SPDX-License-Identifier: MIT
<%
    names = {enum.name: [value.name for value in enum.values] for enum in hw.enums}
    sources, swizzles = names["sel"], names["swizzle"]

    def parse(name, channels):
        """A select's source (None for a literal) and its swizzle."""
        source, _, letters = name.rpartition("_")
        return source or None, list(letters) if source else [letters] * channels

    def bits(flags):
        return hex(sum(flag << i for i, flag in enumerate(flags)))

    rgb = [parse(name, 3) for name in names["rgb_sel"]]
    alpha = [parse(name, 1) for name in names["alpha_sel"]]
%>\
/* Generated from r300_selects.h.mako: the argument selects of R300 and R400. */

#pragma once

% for half, selects in (("rgb", rgb), ("alpha", alpha)):
static const struct r300_alu_arg r300_${half}_selects[32] = {
  % for source, swizzle in selects + [(None, ["unused"])] * (32 - len(selects)):
   {R300_SEL_${(source or "src0").upper()}, {${", ".join(f"R300_SWIZZLE_{s.upper()}" for s in swizzle)}}},
  % endfor
};

% endfor
/* A bit for each RGB select that suits a source, or one channel's swizzle. */
static const uint32_t r300_rgb_sels_of_source[4] = {
   ${", ".join(bits(source in (None, wanted) for source, _ in rgb) for wanted in sources)},
};

static const uint32_t r300_rgb_sels_of_swizzle[3][8] = {
% for c in range(3):
   {${", ".join(bits(wanted in ("unused", swizzle[c]) for _, swizzle in rgb) for wanted in swizzles)}},
% endfor
};

static const uint8_t r300_alpha_sel_of[4][8] = {
% for source in sources:
   {${", ".join(str(alpha.index((source, [s]) if len(s) == 1 else (None, [s.replace("unused", "zero")])))
                for s in swizzles)}},
% endfor
};
