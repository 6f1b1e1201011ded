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

<!-- fpus counts the vertex engines; row_alignment is in bytes. -->
<chip name="R300" generation="r300" fpus="4" pci="4144" cards="Radeon 9500, 9700; FireGL X1, Z1"/>
<chip name="R350" generation="r300" fpus="4" pci="4E48" cards="Radeon 9800; FireGL X2"/>
<chip name="RV350" generation="r300" fpus="2" pci="4150" cards="Radeon 9550, 9600; Mobility 9600, 9700"/>
<chip name="RV370" generation="r300" fpus="2" pci="5460" cards="Radeon X300, X550; Mobility X300"/>
<chip name="RV380" generation="r300" fpus="2" pci="3150" cards="Radeon X600; Mobility X600"/>
<chip name="RS400" generation="r300" fpus="0" pci="5A41" cards="Radeon Xpress 200 (Intel)"/>
<chip name="RC410" generation="r300" fpus="0" pci="5A61" cards="Radeon Xpress 200, 200M (Intel)"/>
<chip name="RS480" generation="r300" fpus="0" pci="5954" cards="Radeon Xpress 200, 200M, 1100, 1150 (AMD)"/>
<chip name="R420" generation="r400" fpus="6" pci="4A48" cards="Radeon X800 (AGP); Mobility 9800"/>
<chip name="R423" generation="r400" fpus="6" pci="5548" cards="Radeon X800 (PCIe)"/>
<chip name="R430" generation="r400" fpus="6" pci="554C" cards="Radeon X800 XL; Mobility X800"/>
<chip name="R480" generation="r400" fpus="6" pci="5D4C" cards="Radeon X850 (PCIe)"/>
<chip name="R481" generation="r400" fpus="6" pci="4B48" cards="Radeon X850 (AGP)"/>
<chip name="RV410" generation="r400" fpus="6" pci="564A" cards="Radeon X700; Mobility X700"/>
<chip name="RS600" generation="r400" fpus="0" row_alignment="64" pci="793F" cards="Radeon Xpress 1250 (Intel)"/>
<chip name="RS690" generation="r400" fpus="0" row_alignment="64" pci="791E" cards="Radeon X1200, X1250, X1270"/>
<chip name="RS740" generation="r400" fpus="0" row_alignment="64" pci="796C" cards="Radeon 2100"/>
<chip name="RV515" generation="r500" fpus="2" pci="7140" cards="Radeon X1300, X1550; Mobility X1400"/>
<chip name="R520" generation="r500" fpus="8" pci="7100" cards="Radeon X1800"/>
<chip name="RV530" generation="r500" fpus="5" pci="71C0" cards="Radeon X1600, X1650; Mobility X1600, X1700"/>
<chip name="R580" generation="r500" fpus="8" pci="7240" cards="Radeon X1900, X1950"/>
<chip name="RV560" generation="r500" fpus="8" pci="7281" cards="Radeon X1650 XT"/>
<chip name="RV570" generation="r500" fpus="8" pci="7280" cards="Radeon X1950 Pro"/>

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

</hardware>
