<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: MIT -->
<hardware>

<generation name="r300" vs_insts="256" vs_min_insts="4" vs_memory="72" vs_loop_depth="1"
            fs_alu_insts="64" fs_tex_insts="32" fs_nodes="4" fs_temps="32" fs_consts="32"
            rs_insts="8" rs_temps="32" texture_size="2048" target_size="2560"
            scissor_offset="1440" vs_const_vector="512" clip_plane_vector="1024"/>
<generation name="r400" vs_insts="256" vs_min_insts="1" vs_memory="72" vs_loop_depth="1"
            fs_alu_insts="512" fs_tex_insts="512" fs_nodes="4" fs_temps="64" fs_consts="32"
            rs_insts="8" rs_temps="32" texture_size="2048" target_size="4021"
            scissor_offset="1440" vs_const_vector="512" clip_plane_vector="1024"/>
<generation name="r500" vs_insts="1024" vs_min_insts="1" vs_memory="128" vs_loop_depth="4"
            fs_alu_insts="512" fs_tex_insts="512" fs_nodes="0" fs_temps="128" fs_consts="256"
            rs_insts="16" rs_temps="128" texture_size="4096" target_size="4096"
            scissor_offset="0" vs_const_vector="1024" clip_plane_vector="1536"/>

<!-- fpus counts the vertex engines; row_alignment is in bytes. A chip may override a limit. -->
<chip name="R300" generation="r300" fpus="4" cards="Radeon 9500, 9700; FireGL X1, Z1"
      pci="4144 4145 4146 4147 4E44 4E45 4E46 4E47"/>
<chip name="R350" generation="r300" fpus="4" cards="Radeon 9800; FireGL X2"
      pci="4148 4149 414A 414B 4E48 4E49 4E4A 4E4B"/>
<chip name="RV350" generation="r300" fpus="2" cards="Radeon 9550, 9600; Mobility 9600, 9700"
      pci="4150 4151 4152 4153 4154 4155 4156 4E50 4E51 4E52 4E53 4E54 4E56"/>
<chip name="RV370" generation="r300" fpus="2" cards="Radeon X300, X550; Mobility X300"
      pci="5460 5462 5464 5B60 5B62 5B63 5B64 5B65"/>
<chip name="RV380" generation="r300" fpus="2" cards="Radeon X600; Mobility X600"
      pci="3150 3151 3152 3154 3155 3E50 3E54"/>
<chip name="RS400" generation="r300" fpus="0" cards="Radeon Xpress 200 (Intel)"
      pci="5A41 5A42"/>
<chip name="RC410" generation="r300" fpus="0" cards="Radeon Xpress 200, 200M (Intel)"
      pci="5A61 5A62"/>
<chip name="RS480" generation="r300" fpus="0" cards="Radeon Xpress 200, 200M, 1100, 1150 (AMD)"
      pci="5954 5955 5974 5975"/>
<chip name="R420" generation="r400" fpus="6" cards="Radeon X800 (AGP); Mobility 9800"
      pci="4A48 4A49 4A4A 4A4B 4A4C 4A4D 4A4E 4A4F 4A50 4A54"/>
<chip name="R423" generation="r400" fpus="6" cards="Radeon X800 (PCIe)"
      pci="5548 5549 554A 554B 5550 5551 5552 5554 5D57"/>
<chip name="R430" generation="r400" fpus="6" cards="Radeon X800 XL; Mobility X800"
      pci="554C 554D 554E 554F 5D48 5D49 5D4A"/>
<chip name="R480" generation="r400" fpus="6" cards="Radeon X850 (PCIe)"
      pci="5D4C 5D4D 5D4E 5D4F 5D50 5D52"/>
<chip name="R481" generation="r400" fpus="6" cards="Radeon X850 (AGP)"
      pci="4B48 4B49 4B4A 4B4B 4B4C"/>
<chip name="RV410" generation="r400" fpus="6" cards="Radeon X700; Mobility X700"
      pci="564A 564B 564F 5652 5653 5657 5E48 5E4A 5E4B 5E4C 5E4D 5E4F"/>
<chip name="RS600" generation="r400" fpus="0" row_alignment="64" cards="Radeon Xpress 1250 (Intel)"
      pci="793F 7941 7942"/>
<chip name="RS690" generation="r400" fpus="0" row_alignment="64" cards="Radeon X1200, X1250, X1270"
      pci="791E 791F"/>
<chip name="RS740" generation="r400" fpus="0" row_alignment="64" cards="Radeon 2100"
      pci="796C 796D 796E 796F"/>
<chip name="RV515" generation="r500" fpus="2" cards="Radeon X1300, X1550; Mobility X1400"
      pci="7140 7141 7142 7143 7144 7145 7146 7147 7149 714A 714B 714C 714D 714E 714F 7151
           7152 7153 715E 715F 7180 7181 7183 7186 7187 7188 718A 718B 718C 718D 718F 7193
           7196 719B 719F 7200 7210 7211"/>
<!-- R520 needs a second copy of a texture's size, whose form is known up to 2048. -->
<chip name="R520" generation="r500" fpus="8" texture_size="2048" cards="Radeon X1800"
      pci="7100 7101 7102 7103 7104 7105 7106 7108 7109 710A 710B 710C 710E 710F"/>
<chip name="RV530" generation="r500" fpus="5" cards="Radeon X1600, X1650; Mobility X1600, X1700"
      pci="71C0 71C1 71C2 71C3 71C4 71C5 71C6 71C7 71CD 71CE 71D2 71D4 71D5 71D6 71DA 71DE"/>
<chip name="R580" generation="r500" fpus="8" cards="Radeon X1900, X1950"
      pci="7240 7243 7244 7245 7246 7247 7248 7249 724A 724B 724C 724D 724E 724F 7284"/>
<chip name="RV560" generation="r500" fpus="8" cards="Radeon X1650 XT"
      pci="7281 7283 7287 7290 7291 7293 7297"/>
<chip name="RV570" generation="r500" fpus="8" cards="Radeon X1950 Pro"
      pci="7280 7288 7289 728B 728C"/>

<!-- What AMD documents, or another project runs, but Mesa has never emitted. -->
<feature name="fs_d2a" doc="D2A: a two-term dot product plus a scalar"/>
<feature name="fs_cnd" doc="CND: select on C &gt; 0.5"/>
<feature name="fs_temp_and_output" doc="One instruction writes a temporary and an output"/>
<feature name="fs_predication" chips="r500" doc="Predicate bits and predicated writes"/>
<feature name="fs_conditional_break" chips="r500" doc="A break or continue that tests a condition itself"/>
<feature name="fs_counted_loop" chips="r500" doc="REP, and loops on integer constants other than the first"/>
<feature name="fs_loop_index" chips="r500" doc="Addressing relative to aL"/>
<feature name="fs_static_bool" chips="r500" doc="Branches on the boolean constants"/>
<feature name="fs_merged_endif" chips="r500" doc="One instruction closes several ifs"/>
<feature name="fs_kill_mask" chips="r500" doc="TEXKILL tests only the channels of its write mask"/>
<feature name="fs_derivative_literal" chips="r500" doc="MDH and MDV take B from a literal or a constant"/>
<feature name="vs_alt_temps" doc="The alternate temporaries"/>
<feature name="vs_dual_math" doc="A math operation issued beside a vector one"/>
<feature name="vs_a0_yzw" doc="Addressing by the y, z and w of A0"/>
<feature name="vs_extra_ops" doc="MULTIPLYX2_ADD, MULTIPLY_CLAMP, ME_MULTIPLY, EXP_BASEE and the clamped powers"/>
<feature name="vs_extra_tests" chips="r500" doc="Selects, comparisons and predicate tests beyond Mesa's, and predicate sense 0"/>
<feature name="rs_swizzle" doc="Any selection of components by the rasteriser, and more vectors than sets"/>
<feature name="rs_short_sets" doc="Texture sets of two or three components"/>
<feature name="rs_color_format" doc="Colours with components replaced by 0 or 1"/>
<feature name="rs_color_clamp" chips="r500" doc="The rasteriser clamps colours, as it always does before R500"/>
<feature name="sc_line_edge_rule" doc="Fill rules for lines that break ties one way, for gl_FragCoord"/>

</hardware>
