<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: MIT -->
<!-- The fragment unit (US): what the generations share, then R300 and R400, then R500. -->
<hardware>

<enum name="rgb_op" prefix="rgb">
  <value n="0" name="mad" srcs="3"/>
  <value n="1" name="dp3" srcs="2"/>
  <value n="2" name="dp4" srcs="2"/>
  <value n="3" name="d2a" srcs="3" feature="fs_d2a"/>
  <value n="4" name="min" srcs="2"/>
  <value n="5" name="max" srcs="2"/>
  <value n="7" name="cnd" srcs="3" feature="fs_cnd"/>
  <value n="8" name="cmp" srcs="3"/>
  <value n="9" name="frc" srcs="1"/>
  <value n="10" name="sop" srcs="0" doc="The alpha half's result; REPL_ALPHA before R500."/>
  <value n="11" name="mdh" srcs="3" since="r500"/>
  <value n="12" name="mdv" srcs="3" since="r500"/>
</enum>

<enum name="alpha_op" prefix="alpha">
  <value n="0" name="mad" srcs="3"/>
  <value n="1" name="dp" srcs="0" doc="The RGB half's dot product."/>
  <value n="2" name="min" srcs="2"/>
  <value n="3" name="max" srcs="2"/>
  <value n="5" name="cnd" srcs="3" feature="fs_cnd"/>
  <value n="6" name="cmp" srcs="3"/>
  <value n="7" name="frc" srcs="1"/>
  <value n="8" name="ex2" srcs="1"/>
  <value n="9" name="ln2" srcs="1"/>
  <value n="10" name="rcp" srcs="1"/>
  <value n="11" name="rsq" srcs="1"/>
  <value n="12" name="sin" srcs="1" since="r500"/>
  <value n="13" name="cos" srcs="1" since="r500"/>
  <value n="14" name="mdh" srcs="3" since="r500"/>
  <value n="15" name="mdv" srcs="3" since="r500"/>
</enum>

<enum name="tex_op" prefix="tex">
  <value n="0" name="nop" srcs="0"/>
  <value n="1" name="ld" srcs="1"/>
  <value n="2" name="kill" srcs="1"/>
  <value n="3" name="proj" srcs="1"/>
  <value n="4" name="lodbias" srcs="1"/>
  <value n="5" name="lod" srcs="1" since="r500"/>
  <value n="6" name="dxdy" srcs="3" since="r500"/>
</enum>

<enum name="sel" values="src0 src1 src2 srcp"/>
<enum name="swizzle" values="r g b a zero half one unused"/>
<enum name="mod" values="nop neg abs nab"/>
<enum name="omod" values="none mul2 mul4 mul8 div2 div4 div8 off"/>
<enum name="srcp_op" prefix="srcp" values="bias sub add inv"
      doc="1 - 2 * src0, src1 - src0, src1 + src0, 1 - src0."/>
<enum name="out_fmt" values="c4_8 c4_10 c4_10_gamma c_16 c2_16 c4_16 c_16_mpeg c2_16_mpeg c2_4
      c_3_3_2 c_6_5_6 c_11_11_10 c_10_11_11 c_2_10_10_10 15=unused c_16_fp c2_16_fp c4_16_fp
      c_32_fp c2_32_fp c4_32_fp"/>
<enum name="out_sel" values="a r g b"/>

<reg name="US_PIXSIZE" at="4604">
  <field name="max_temp" bits="6:0"/>
</reg>
<reg name="US_OUT_FMT" at="46A4" count="4">
  <field name="format" bits="4:0" type="out_fmt"/>
  <field name="sel" bits="9:8" count="4" type="out_sel"/>
  <field name="sign" bits="19:16"/>
  <field name="round_adj" bits="20"/>
</reg>
<reg name="US_W_FMT" at="46B4">
  <field name="format" bits="1:0" doc="0 always zero, 1 24-bit fixed, 2 24-bit float."/>
  <field name="from_rasterizer" bits="2"/>
</reg>
<reg name="FG_DEPTH_SRC" at="4BD8">
  <field name="from_shader" bits="0"/>
</reg>

<!-- R300 and R400 -->

<!-- The argument selects, as source_swizzle. There are no other swizzles. -->
<enum name="rgb_sel" values="src0_rgb src0_rrr src0_ggg src0_bbb src1_rgb src1_rrr src1_ggg src1_bbb
      src2_rgb src2_rrr src2_ggg src2_bbb src0_aaa src1_aaa src2_aaa
      srcp_rgb srcp_rrr srcp_ggg srcp_bbb srcp_aaa zero one half
      src0_gbr src1_gbr src2_gbr src0_brg src1_brg src2_brg src0_abg src1_abg src2_abg"/>
<enum name="alpha_sel" values="src0_r src0_g src0_b src1_r src1_g src1_b src2_r src2_g src2_b
      src0_a src1_a src2_a srcp_r srcp_g srcp_b srcp_a zero one half"/>

<reg name="US_CONFIG" at="4600" chips="r300 r400">
  <field name="nlevel" bits="1:0" doc="Nodes minus 1."/>
  <field name="first_tex" bits="3"/>
</reg>
<reg name="US_CODE_OFFSET" at="4608" chips="r300 r400">
  <field name="alu_offset" bits="5:0"/>
  <field name="alu_size" bits="11:6"/>
  <field name="tex_offset" bits="27:24,17:13"/>
  <field name="tex_size" bits="31:28,22:18"/>
</reg>
<reg name="US_CODE_ADDR" at="4610" count="4" chips="r300 r400">
  <field name="alu_start" bits="5:0"/>
  <field name="alu_size" bits="11:6"/>
  <field name="tex_start" bits="27:24,16:12"/>
  <field name="tex_size" bits="31:28,21:17"/>
  <field name="rgba_out" bits="22"/>
  <field name="w_out" bits="23"/>
</reg>
<reg name="US_CODE_BANK" at="46B8" chips="r400">
  <field name="bank" bits="3:0"/>
  <field name="r390_mode" bits="4"/>
</reg>
<reg name="US_CODE_EXT" at="46BC" chips="r400" doc="Bits 8:6 of the ALU numbers.">
  <field name="alu_offset" bits="2:0"/>
  <field name="alu_size" bits="5:3"/>
  <field name="node_start" bits="8:6" count="4" stride="6"/>
  <field name="node_size" bits="11:9" count="4" stride="6"/>
</reg>
<reg name="US_TEX_INST" at="4620" count="32" chips="r300 r400">
  <field name="src" bits="19,4:0"/>
  <field name="dst" bits="20,10:6"/>
  <field name="unit" bits="14:11"/>
  <field name="op" bits="17:15" type="tex_op"/>
</reg>
<reg name="US_ALU_RGB_ADDR" at="46C0" count="64" chips="r300 r400">
  <field name="addr" bits="4:0" count="3" stride="6"/>
  <field name="is_const" bits="5" count="3" stride="6"/>
  <field name="dst" bits="22:18"/>
  <field name="wmask" bits="25:23"/>
  <field name="omask" bits="28:26"/>
  <field name="target" bits="30:29"/>
</reg>
<reg name="US_ALU_ALPHA_ADDR" at="47C0" count="64" chips="r300 r400">
  <field name="addr" bits="4:0" count="3" stride="6"/>
  <field name="is_const" bits="5" count="3" stride="6"/>
  <field name="dst" bits="22:18"/>
  <field name="wmask" bits="23"/>
  <field name="omask" bits="24"/>
  <field name="target" bits="26:25"/>
  <field name="write_depth" bits="27"/>
</reg>
<word name="US_ALU_INST" doc="US_ALU_RGB_INST and US_ALU_ALPHA_INST.">
  <field name="sel" bits="4:0" count="3" stride="7" doc="An rgb_sel or an alpha_sel."/>
  <field name="mod" bits="6:5" count="3" stride="7" type="mod"/>
  <field name="srcp_op" bits="22:21" type="srcp_op"/>
  <field name="op" bits="26:23"/>
  <field name="omod" bits="29:27" type="omod"/>
  <field name="clamp" bits="30"/>
  <field name="nop" bits="31" doc="In the RGB word only."/>
</word>
<reg name="US_ALU_RGB_INST" at="48C0" count="64" chips="r300 r400"/>
<reg name="US_ALU_ALPHA_INST" at="49C0" count="64" chips="r300 r400"/>
<reg name="US_ALU_EXT_ADDR" at="4AC0" count="64" chips="r400" doc="Bit 5 of each temporary.">
  <field name="rgb_addr" bits="0" count="3"/>
  <field name="rgb_dst" bits="3"/>
  <field name="alpha_addr" bits="4" count="3"/>
  <field name="alpha_dst" bits="7"/>
</reg>
<reg name="US_ALU_CONST" at="4C00" count="128" chips="r300 r400" doc="32 vectors of fp24."/>

<!-- R500 -->

<enum name="inst_type" prefix="inst" values="alu out fc tex"/>
<enum name="pred_sel" prefix="pred" values="none rgba rrrr gggg bbbb aaaa"/>
<enum name="test" values="eq lt ge ne" doc="Against zero."/>
<enum name="fc_op" prefix="fc" values="jump loop endloop rep endrep breakloop breakrep continue"/>
<enum name="address_op" prefix="address" values="none pop push"/>
<enum name="branch_op" prefix="branch" values="none decr incr"/>
<enum name="jump_func" prefix="jump" values="never 0x0f=if_not_result 0x33=if_not_predicate
      0x55=if_not_bool 0xaa=if_bool 0xcc=if_predicate 0xf0=if_result 0xff=always"/>

<word name="US_CMN_INST" prefix="r500" doc="Word 0 of every instruction.">
  <field name="type" bits="1:0" type="inst_type"/>
  <field name="tex_sem_wait" bits="2"/>
  <field name="rgb_pred_sel" bits="5:3" type="pred_sel"/>
  <field name="rgb_pred_inv" bits="6"/>
  <field name="write_inactive" bits="7"/>
  <field name="last" bits="8"/>
  <field name="nop" bits="9"/>
  <field name="alu_wait" bits="10"/>
  <field name="wmask" bits="14:11"/>
  <field name="omask" bits="18:15"/>
  <field name="rgb_clamp" bits="19"/>
  <field name="alpha_clamp" bits="20"/>
  <field name="result_from_alpha" bits="21"/>
  <field name="alpha_pred_inv" bits="22"/>
  <field name="result_test" bits="24:23" type="test"/>
  <field name="alpha_pred_sel" bits="27:25" type="pred_sel"/>
  <field name="stat_we" bits="31:28"/>
</word>
<word name="US_ALU_ADDR" prefix="r500" doc="ALU word 1 (RGB) and word 2 (alpha).">
  <field name="addr" bits="7:0" count="3" stride="10"/>
  <field name="is_const" bits="8" count="3" stride="10"/>
  <field name="relative" bits="9" count="3" stride="10"/>
  <field name="srcp_op" bits="31:30" type="srcp_op"/>
</word>
<word name="US_ALU_RGB_INST" prefix="r500" doc="ALU word 3: arguments A and B.">
  <field name="sel" bits="1:0" count="2" stride="13" type="sel"/>
  <field name="red" bits="4:2" count="2" stride="13" type="swizzle"/>
  <field name="green" bits="7:5" count="2" stride="13" type="swizzle"/>
  <field name="blue" bits="10:8" count="2" stride="13" type="swizzle"/>
  <field name="mod" bits="12:11" count="2" stride="13" type="mod"/>
  <field name="omod" bits="28:26" type="omod"/>
  <field name="target" bits="30:29"/>
  <field name="write_result" bits="31"/>
</word>
<word name="US_ALU_ALPHA_INST" prefix="r500" doc="ALU word 4: arguments A and B.">
  <field name="op" bits="3:0" type="alpha_op"/>
  <field name="dst" bits="10:4"/>
  <field name="dst_relative" bits="11"/>
  <field name="sel" bits="13:12" count="2" stride="7" type="sel"/>
  <field name="swizzle" bits="16:14" count="2" stride="7" type="swizzle"/>
  <field name="mod" bits="18:17" count="2" stride="7" type="mod"/>
  <field name="omod" bits="28:26" type="omod"/>
  <field name="target" bits="30:29"/>
  <field name="write_depth" bits="31"/>
</word>
<word name="US_ALU_RGBA_INST" prefix="r500" doc="ALU word 5: the RGB operation and both Cs.">
  <field name="op" bits="3:0" type="rgb_op"/>
  <field name="dst" bits="10:4"/>
  <field name="dst_relative" bits="11"/>
  <field name="rgb_sel" bits="13:12" type="sel"/>
  <field name="rgb_swizzle" bits="16:14" count="3" type="swizzle"/>
  <field name="rgb_mod" bits="24:23" type="mod"/>
  <field name="alpha_sel" bits="26:25" type="sel"/>
  <field name="alpha_swizzle" bits="29:27" type="swizzle"/>
  <field name="alpha_mod" bits="31:30" type="mod"/>
</word>
<word name="US_TEX_INST" prefix="r500" doc="TEX word 1.">
  <field name="unit" bits="19:16"/>
  <field name="op" bits="24:22" type="tex_op"/>
  <field name="sem_acquire" bits="25"/>
  <field name="ignore_uncovered" bits="26"/>
  <field name="unscaled" bits="27"/>
</word>
<word name="US_TEX_OPERAND" prefix="r500" doc="Half of a US_TEX_ADDR.">
  <field name="index" bits="6:0"/>
  <field name="relative" bits="7"/>
  <field name="swizzle" bits="9:8" count="4"/>
</word>
<word name="US_TEX_ADDR" prefix="r500" doc="TEX word 2 (source, destination) and word 3 (dx, dy).">
  <field name="operand" bits="15:0" count="2"/>
</word>
<word name="US_FC_INST" prefix="r500" doc="FC word 2.">
  <field name="op" bits="2:0" type="fc_op"/>
  <field name="b_else" bits="4"/>
  <field name="jump_any" bits="5"/>
  <field name="a_op" bits="7:6" type="address_op"/>
  <field name="jump_func" bits="15:8" type="jump_func"/>
  <field name="b_pop_cnt" bits="20:16"/>
  <field name="b_op0" bits="25:24" type="branch_op" doc="When not jumping."/>
  <field name="b_op1" bits="27:26" type="branch_op" doc="When jumping."/>
  <field name="ignore_uncovered" bits="28"/>
</word>
<word name="US_FC_ADDR" prefix="r500" doc="FC word 3.">
  <field name="bool_addr" bits="4:0"/>
  <field name="int_addr" bits="12:8"/>
  <field name="jump_addr" bits="24:16"/>
  <field name="jump_global" bits="31"/>
</word>

<reg name="GA_US_VECTOR_INDEX" at="4250" chips="r500">
  <field name="index" bits="8:0"/>
  <field name="is_const" bits="16"/>
  <field name="clamp" bits="17"/>
</reg>
<reg name="GA_US_VECTOR_DATA" at="4254" chips="r500"/>
<reg name="US_CONFIG" at="4600" chips="r500">
  <field name="zero_times_anything" bits="1"/>
</reg>
<reg name="US_FC_BOOL_CONST" at="4620" chips="r500"/>
<reg name="US_FC_CTRL" at="4624" chips="r500">
  <field name="test_en" bits="30"/>
  <field name="full_fc_en" bits="31"/>
</reg>
<reg name="US_CODE_ADDR" at="4630" chips="r500">
  <field name="start" bits="8:0"/>
  <field name="end" bits="24:16"/>
</reg>
<reg name="US_CODE_RANGE" at="4634" chips="r500">
  <field name="addr" bits="8:0"/>
  <field name="size" bits="24:16"/>
</reg>
<reg name="US_CODE_OFFSET" at="4638" chips="r500">
  <field name="offset" bits="8:0"/>
</reg>
<reg name="US_FORMAT0" at="4640" count="16" chips="r500">
  <field name="width" bits="10:0"/>
  <field name="height" bits="21:11"/>
  <field name="depth" bits="25:22"/>
</reg>
<reg name="US_FC_INT_CONST" at="4C00" count="32" chips="r500">
  <field name="count" bits="7:0"/>
  <field name="init" bits="15:8"/>
  <field name="step" bits="23:16" type="int"/>
</reg>

</hardware>
