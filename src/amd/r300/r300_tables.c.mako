## SPDX-License-Identifier: MIT
/* Generated from r300_tables.c.mako. */

#include "amd/r300/r300_reg_info.h"

const struct r300_chip r300_chips[R300_NUM_FAMILIES] = {
% for chip in hw.chips:
   {
      .name = "${chip["name"]}",
      .cards = "${chip["cards"]}",
      .family = CHIP_${chip["name"]},
      .gen = R300_GEN_${chip["generation"].upper()},
      .pci_ids = (const uint16_t[]){${"".join(f"0x{id}, " for id in chip["pci"].split())}0},
      .num_vs_fpus = ${chip["fpus"]},
      .row_alignment = ${chip.get("row_alignment", 32)},
      .features = ${hex(sum(1 << i for i, feature in enumerate(hw.features)
                            if hw.families(feature) >> loop.index & 1))},
  % for name, limit in hw.generations[chip["generation"]].items():
    % if name != "name":
      .${name} = ${chip.get(name, limit)},
    % endif
  % endfor
   },
% endfor
};

const struct r300_feature_info r300_features[R300_NUM_FEATURES] = {
% for feature in hw.features:
   {"${feature["name"]}", "${feature["doc"]}"},
% endfor
};

% for enum in hw.enums:
const char *
r300_${enum.name}_name(unsigned value)
{
   switch (value) {
  % for value in enum.values:
   case ${value.number}: return "${value.name}";
  % endfor
   default: return NULL;
   }
}

  % if enum.is_opcodes:
const struct r300_op_info r300_${enum.name}_infos[R300_MAX_OPS] = {
    % for value in enum.values:
<% feature = value.attrib.get("feature") %>\
   [${value.number}] = {"${value.name}", ${value.attrib["srcs"]}, \
R300_GEN_${value.attrib.get("since", "r300").upper()}, \
${f"R300_FEATURE_{feature.upper()}" if feature else 0}},
    % endfor
};

  % endif
% endfor
% for word in {hw.layout(register): None for register in hw.registers if hw.layout(register).fields}:
static const struct r300_field_info ${word.c_name}_fields[] = {
  % for field in word.fields:
    % for name, pieces in field.elements():
   {"${name}", {${", ".join(hex(p.mask << p.low) for p in pieces)}}, ${int(field.type == "int")}, \
${"NULL" if field.type in (None, "int") else f"r300_{field.type}_name"}},
    % endfor
  % endfor
   {0},
};

% endfor
const struct r300_reg_info r300_reg_infos[] = {
   {0},
% for register in hw.registers:
<% layout = hw.layout(register) %>\
   {"${register.name}", ${hex(register.addresses[0])}, ${register.count}, ${register.stride}, \
R300_RELOC_${register.reloc.upper()}, ${int(register.type == "float")}, \
${f"{layout.c_name}_fields" if layout.fields else "NULL"}},
% endfor
};

const uint8_t r300_reg_info_index[][R300_NUM_REGS] = {
% for generation in hw.generations:
   {
  % for index, register in enumerate(hw.registers, 1):
    % if register.families & hw.families({"chips": generation}):
      ${" ".join(f"[{hex(address)} / 4] = {index}," for address in register.addresses)}
    % endif
  % endfor
   },
% endfor
};

const uint32_t r300_reg_writers[R300_NUM_REGS] = {
% for address, families in sorted(hw.writers().items()):
   [${hex(address)} / 4] = ${hex(families)},
% endfor
};
