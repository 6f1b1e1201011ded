<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: MIT -->
<!-- The command processor, and the registers that the kernel lets a stream write. -->
<hardware>

<enum name="opcode" prefix="packet3" values="0x10=nop 0x28=draw_vbuf draw_immd draw_indx
      0x2f=load_vbpntr 0x32=clear_zmask indx_buffer draw_vbuf_2 draw_immd_2 draw_indx_2
      clear_hiz clear_cmask"/>
<enum name="prim" values="none points lines line_strip triangles triangle_fan triangle_strip
      12=line_loop quads quad_strip polygon"/>
<enum name="walk" values="1=indices vertex_list immediate"/>

<word name="PACKET0">
  <field name="reg" bits="12:0" doc="The address divided by 4."/>
  <field name="one_reg" bits="15"/>
  <field name="count" bits="29:16" doc="Values minus 1."/>
  <field name="type" bits="31:30"/>
</word>
<word name="PACKET3">
  <field name="opcode" bits="15:8" type="opcode"/>
  <field name="count" bits="29:16"/>
  <field name="type" bits="31:30"/>
</word>
<word name="VF_CNTL" doc="The first word of a draw.">
  <field name="prim" bits="3:0" type="prim"/>
  <field name="walk" bits="5:4" type="walk"/>
  <field name="index_32bit" bits="11"/>
  <field name="vtx_reuse_dis" bits="12"/>
  <field name="dual_index_mode" bits="13"/>
  <field name="use_alt_num_verts" bits="14"/>
  <field name="num_vertices" bits="31:16"/>
</word>
<word name="VBPNTR_COUNT" doc="The first word of LOAD_VBPNTR.">
  <field name="num_arrays" bits="4:0"/>
  <field name="force_prefetch" bits="5"/>
</word>
<word name="VBPNTR_ARRAYS" doc="Two arrays, in dwords.">
  <field name="size" bits="6:0" count="2" stride="16"/>
  <field name="stride" bits="14:8" count="2" stride="16"/>
</word>
<word name="INDX_BUFFER" doc="The first word of INDX_BUFFER.">
  <field name="reg" bits="12:0" doc="The address divided by 4."/>
  <field name="skip" bits="18:16"/>
  <field name="one_reg" bits="31"/>
</word>

<reg name="WAIT_UNTIL" at="1720">
  <field name="idle_clean_3d" bits="17"/>
</reg>
<reg name="VAP_PORT_IDX0" at="2040" chips="none"/>

<writable ranges="1720 1D98-1DAC 2080 2084 2090 2094 20B0 20B4 2134 2138 2140 2150-216C 2180-21C4
          21DC-2208 221C-226C 2284 2288 2290-22DC 4000-4008 4010 4014 401C-4024 4100 4104 4200-420C
          4214 421C 4230-4238 4260-4268 4278-4280 4288-4298 42A0-42B8 42C0-42C8 4300 4304 43A4 43A8
          43B0-43D0 43E0-43E8 4400-4604 46A4-46B4 4BC0-4BD8 4C00-4E88 4EA0 4EA4 4F00-4F08
          4F10-4F28 4F30 4F34 4F44 4F54-4F5C"/>
<writable chips="r300 r400" ranges="4310-436C 4608-469C 46C0-4ABC"/>
<writable chips="all -R300 -R350" ranges="4028"/>
<writable chips="r400" ranges="46B8 46BC 4AC0-4BBC"/>
<writable chips="r500" ranges="2088 208C 2218 2500-257C 4074-40B0 4114-4120 4250-4258 4320-435C
          4620 4624 4630-4638 4640-467C 46C0 46C4 4BE0 4EF8 4EFC 4FD4"/>
<writable chips="RV530" ranges="4BE8"/>

</hardware>
