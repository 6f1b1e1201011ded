<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: MIT -->
<!-- The vertex unit (PVS): instructions, then registers. -->
<hardware>

<enum name="pvs_vector_op" prefix="ve">
  <value n="0" name="no_op" srcs="0"/>
  <value n="1" name="dot_product" srcs="2"/>
  <value n="2" name="multiply" srcs="2"/>
  <value n="3" name="add" srcs="2"/>
  <value n="4" name="multiply_add" srcs="3"/>
  <value n="5" name="distance_vector" srcs="2"/>
  <value n="6" name="fraction" srcs="1"/>
  <value n="7" name="maximum" srcs="2"/>
  <value n="8" name="minimum" srcs="2"/>
  <value n="9" name="set_greater_than_equal" srcs="2"/>
  <value n="10" name="set_less_than" srcs="2"/>
  <value n="11" name="multiplyx2_add" srcs="3" feature="vs_extra_ops"/>
  <value n="12" name="multiply_clamp" srcs="3" feature="vs_extra_ops"/>
  <value n="13" name="flt2fix_dx" srcs="1"/>
  <value n="14" name="flt2fix_dx_rnd" srcs="1"/>
  <value n="15" name="pred_set_eq_push" srcs="2" since="r500" feature="vs_extra_tests"/>
  <value n="16" name="pred_set_gt_push" srcs="2" since="r500" feature="vs_extra_tests"/>
  <value n="17" name="pred_set_gte_push" srcs="2" since="r500" feature="vs_extra_tests"/>
  <value n="18" name="pred_set_neq_push" srcs="2" since="r500"/>
  <value n="19" name="cond_write_eq" srcs="2" since="r500" feature="vs_extra_tests"/>
  <value n="20" name="cond_write_gt" srcs="2" since="r500" feature="vs_extra_tests"/>
  <value n="21" name="cond_write_gte" srcs="2" since="r500" feature="vs_extra_tests"/>
  <value n="22" name="cond_write_neq" srcs="2" since="r500" feature="vs_extra_tests"/>
  <value n="23" name="cond_mux_eq" srcs="3" since="r500" feature="vs_extra_tests"/>
  <value n="24" name="cond_mux_gt" srcs="3" since="r500" feature="vs_extra_tests"/>
  <value n="25" name="cond_mux_gte" srcs="3" since="r500"/>
  <value n="26" name="set_greater_than" srcs="2" since="r500" feature="vs_extra_tests"/>
  <value n="27" name="set_equal" srcs="2" since="r500"/>
  <value n="28" name="set_not_equal" srcs="2" since="r500"/>
</enum>

<enum name="pvs_macro_op" prefix="macro">
  <value n="0" name="2clk_madd" srcs="3"/>
  <value n="1" name="2clk_m2x_add" srcs="3" feature="vs_extra_ops"/>
</enum>

<!-- The math engine reads the w of each swizzled source. -->
<enum name="pvs_math_op" prefix="me">
  <value n="0" name="no_op" srcs="0"/>
  <value n="1" name="exp_base2_dx" srcs="1"/>
  <value n="2" name="log_base2_dx" srcs="1"/>
  <value n="3" name="exp_basee_ff" srcs="1" feature="vs_extra_ops"/>
  <value n="4" name="light_coeff_dx" srcs="3"/>
  <value n="5" name="power_func_ff" srcs="3"/>
  <value n="6" name="recip_dx" srcs="1"/>
  <value n="7" name="recip_ff" srcs="1"/>
  <value n="8" name="recip_sqrt_dx" srcs="1"/>
  <value n="9" name="recip_sqrt_ff" srcs="1"/>
  <value n="10" name="multiply" srcs="3" feature="vs_extra_ops"/>
  <value n="11" name="exp_base2_full_dx" srcs="1"/>
  <value n="12" name="log_base2_full_dx" srcs="1"/>
  <value n="13" name="power_func_ff_clamp_b" srcs="3" feature="vs_extra_ops"/>
  <value n="14" name="power_func_ff_clamp_b1" srcs="3" feature="vs_extra_ops"/>
  <value n="15" name="power_func_ff_clamp_01" srcs="3" feature="vs_extra_ops"/>
  <value n="16" name="sin" srcs="1" since="r400"/>
  <value n="17" name="cos" srcs="1" since="r400"/>
  <value n="18" name="log_base2_ieee" srcs="1" since="r500"/>
  <value n="19" name="recip_ieee" srcs="1" since="r500"/>
  <value n="20" name="recip_sqrt_ieee" srcs="1" since="r500"/>
  <value n="21" name="pred_set_eq" srcs="1" since="r500"/>
  <value n="22" name="pred_set_gt" srcs="1" since="r500" feature="vs_extra_tests"/>
  <value n="23" name="pred_set_gte" srcs="1" since="r500" feature="vs_extra_tests"/>
  <value n="24" name="pred_set_neq" srcs="1" since="r500"/>
  <value n="25" name="pred_set_clr" srcs="0" since="r500"/>
  <value n="26" name="pred_set_inv" srcs="1" since="r500"/>
  <value n="27" name="pred_set_pop" srcs="1" since="r500"/>
  <value n="28" name="pred_set_restore" srcs="1" since="r500"/>
</enum>

<enum name="pvs_dst_file" prefix="pvs_dst" values="temp a0 out out_repl_x alt_temp input"/>
<enum name="pvs_src_file" prefix="pvs_src" values="temp input const alt_temp"/>
<enum name="pvs_addr_mode" prefix="pvs_addr" values="absolute a0 loop_index"/>
<enum name="select" values="x y z w zero one 7=unused"/>
<enum name="pvs_flow_op" prefix="pvs_flow" values="none jump loop jsr"/>

<word name="PVS_DST" doc="Word 0 of a vertex instruction.">
  <field name="opcode" bits="5:0"/>
  <field name="math" bits="6"/>
  <field name="macro" bits="7"/>
  <field name="file" bits="11:8" type="pvs_dst_file"/>
  <field name="addr_mode" bits="12,31" type="pvs_addr_mode"/>
  <field name="index" bits="19:13"/>
  <field name="writemask" bits="23:20"/>
  <field name="ve_sat" bits="24"/>
  <field name="me_sat" bits="25"/>
  <field name="pred_enable" bits="26"/>
  <field name="pred_sense" bits="27"/>
  <field name="dual_math" bits="28" doc="Word 3 is a PVS_DUAL_MATH."/>
  <field name="addr_sel" bits="30:29"/>
</word>

<word name="PVS_SRC" doc="Words 1 to 3 of a vertex instruction.">
  <field name="file" bits="1:0" type="pvs_src_file"/>
  <field name="abs" bits="3"/>
  <field name="addr_mode" bits="31,4" type="pvs_addr_mode"/>
  <field name="index" bits="12:5"/>
  <field name="swizzle" bits="15:13" count="4" type="select"/>
  <field name="negate" bits="28:25" doc="A bit for each component."/>
  <field name="addr_sel" bits="30:29"/>
</word>

<word name="PVS_DUAL_MATH">
  <field name="file" bits="1:0" type="pvs_src_file"/>
  <field name="opcode" bits="2,24:21" type="pvs_math_op"/>
  <field name="abs" bits="3"/>
  <field name="addr_mode" bits="31,4" type="pvs_addr_mode"/>
  <field name="index" bits="12:5"/>
  <field name="swizzle" bits="15:13" count="2" type="select"/>
  <field name="dst_index" bits="20:19" doc="An alternate temporary."/>
  <field name="negate" bits="26:25"/>
  <field name="dst_component" bits="28:27"/>
  <field name="addr_sel" bits="30:29"/>
</word>

<reg name="VAP_CNTL" at="2080">
  <field name="num_slots" bits="3:0"/>
  <field name="num_cntlrs" bits="7:4"/>
  <field name="num_fpus" bits="11:8"/>
  <field name="no_render" bits="17"/>
  <field name="vf_max_vtx_num" bits="21:18"/>
  <field name="dx_clip_space" bits="22"/>
  <field name="tcl_state_optimization" bits="23"/>
</reg>
<reg name="VAP_CNTL_STATUS" at="2140">
  <field name="vc_swap" bits="1:0"/>
  <field name="pvs_bypass" bits="8"/>
</reg>
<reg name="VAP_PVS_VECTOR_INDX" at="2200">
  <field name="offset" bits="10:0"/>
</reg>
<reg name="VAP_PVS_VECTOR_DATA" at="2204"/>
<reg name="VAP_PVS_VECTOR_DATA_128" at="2208"/>
<reg name="VAP_PVS_STATE_FLUSH" at="2284"/>
<reg name="VAP_PVS_VTX_TIMEOUT" at="2288"/>
<reg name="VAP_PVS_CODE_CNTL_0" at="22D0">
  <field name="first_inst" bits="9:0"/>
  <field name="xyzw_valid_inst" bits="19:10"/>
  <field name="last_inst" bits="29:20"/>
</reg>
<reg name="VAP_PVS_CONST_CNTL" at="22D4">
  <field name="base_offset" bits="7:0"/>
  <field name="max_const_addr" bits="23:16"/>
</reg>
<reg name="VAP_PVS_CODE_CNTL_1" at="22D8">
  <field name="last_vtx_src_inst" bits="9:0"/>
</reg>
<reg name="VAP_PVS_FLOW_CNTL_OPC" at="22DC">
  <field name="op" bits="1:0" count="16" type="pvs_flow_op"/>
</reg>
<reg name="VAP_PVS_FLOW_CNTL_ADDRS" at="2230" count="16" chips="r300 r400">
  <field name="act_addr" bits="7:0"/>
  <field name="count_or_target" bits="15:8"/>
  <field name="last_inst" bits="23:16"/>
  <field name="return_inst" bits="31:24"/>
</reg>
<reg name="VAP_PVS_FLOW_CNTL_ADDRS_LW" at="2500" count="16" stride="8" chips="r500">
  <field name="act_addr" bits="15:0"/>
  <field name="count_or_target" bits="31:16"/>
</reg>
<reg name="VAP_PVS_FLOW_CNTL_ADDRS_UW" at="2504" count="16" stride="8" chips="r500">
  <field name="last_inst" bits="15:0"/>
  <field name="return_inst" bits="31:16"/>
</reg>
<reg name="VAP_PVS_FLOW_CNTL_LOOP_INDEX" at="2290" count="16">
  <field name="init" bits="7:0"/>
  <field name="step" bits="15:8" type="int"/>
  <field name="repeat_no_fli" bits="31"/>
</reg>

</hardware>
