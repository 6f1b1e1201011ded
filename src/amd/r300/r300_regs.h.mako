## SPDX-License-Identifier: MIT
/* Generated from r300_regs.h.mako. Include r300_pack.h instead. */

#pragma once

<%def name="comment(doc)">${f" /* {doc} */" if doc else ""}</%def>\
% for enum in hw.enums:
enum r300_${enum.name} {${comment(enum.doc)}
  % for value in enum.values:
   ${enum.prefix}_${value.name.upper()} = ${value.number},${comment(value.attrib.get("doc"))}
  % endfor
};
const char *r300_${enum.name}_name(unsigned value);
  % if enum.is_opcodes:
extern const struct r300_op_info r300_${enum.name}_infos[R300_MAX_OPS];
  % endif

% endfor
% for word in hw.words:
<% macro = word.c_name.upper() %>\
  % if word.count > 1:
#define ${macro}(n) (${hex(word.addresses[0])} + ${word.stride} * (n))${comment(word.doc)}
#define ${macro}_LENGTH ${word.count}
  % elif word.addresses:
#define ${macro} ${hex(word.addresses[0])}${comment(word.doc)}
  % elif word.doc:
/* ${word.doc} */
  % endif
  % if word.fields:
#define ${macro}_DEFINED_BITS ${hex(word.mask)}u

struct ${word.c_name} {
    % for field in word.fields:
   ${field.c_type} ${field.name}${f"[{field.count}]" if field.count > 1 else ""};${comment(field.doc)}
    % endfor
};

R300_INLINE uint32_t
${word.c_name}_pack(struct ${word.c_name} fields)
{
   uint32_t word = 0;
    % for field in word.fields:
      % for name, pieces in field.elements():
        % if field.c_type == "int":
   assert(r300_sign_extend(fields.${name}, ${field.width}) == fields.${name});
        % elif field.c_type == "unsigned":
   assert(fields.${name} <= ${hex((1 << field.width) - 1)});
        % endif
        % for p in pieces:
          % if len(pieces) > 1 or field.c_type == "int":
   word |= ((uint32_t)fields.${name} >> ${p.shift} & ${hex(p.mask)}) << ${p.low};
          % else:
   word |= (uint32_t)fields.${name} << ${p.low};
          % endif
        % endfor
      % endfor
    % endfor
   return word;
}

R300_INLINE struct ${word.c_name}
${word.c_name}_unpack(uint32_t word)
{
   return (struct ${word.c_name}){
    % for field in word.fields:
      % for name, pieces in field.elements():
<% bits = " | ".join(f"(word >> {p.low} & {hex(p.mask)})" + f" << {p.shift}" * bool(p.shift)
                     for p in pieces) %>\
      .${name} = ${f"r300_sign_extend({bits}, {field.width})" if field.c_type == "int" else bits},
      % endfor
    % endfor
   };
}
  % endif

% endfor
